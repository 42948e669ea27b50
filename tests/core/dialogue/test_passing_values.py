"""A day, a time or a party that a message only mentions is dropped or asked about."""

import pytest

ENGLISH = "table for 4 on Friday at 7pm"
JAPANESE = "金曜19時に4名で予約"


async def booked(thread):
    await thread.say("yes")
    return [(moment, party) for moment, party, _ in await thread.stored()]


@pytest.mark.parametrize(
    "text",
    [
        "I get paid tomorrow, so a table for 4 on Friday at 7pm",
        "table for 4 on Friday at 7pm before the concert starts at 9pm",
        "We came last Tuesday with six people. Table for 4 on Friday at 7pm",
        "table for 4 on Friday at 7pm, Tom joins at 8pm",
        "table for 4 on Friday at 7pm, we need to leave by 9pm",
        "table for 2 adults and 2 kids on Friday at 7pm, the kids are 7 and 9",
        "table for 4 at 7pm Friday leaving by 9pm",
        "table for 4 on Friday at 7pm for my 30th",
        "明日は給料日なので、金曜19時に4名で予約",
        "映画が21時に始まるので、金曜19時に4名で予約",
        "前回は6名でした。金曜19時に4名で予約",
    ],
)
async def test_the_requests_own_value_outweighs_one_in_passing(thread, text):
    assert (await thread.say(text)).asking == ["confirm"]
    assert await booked(thread) == [("Fri 19:00", 4)]


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("My exam ends on Friday. Table for 4 at 7pm", "date"),
        ("table for 4 on Friday, my shift ends at 7pm", "time"),
        ("table on Friday at 7pm. Our office has 4 people", "party_size"),
        ("金曜に給料が入ります。19時に4名で予約", "date"),
    ],
)
async def test_a_value_given_only_in_passing_is_asked_about_and_a_yes_takes_it(thread, text, field):
    assert (await thread.say(text)).asking == [field]
    assert (await thread.say("yes")).asking == ["confirm"]
    assert await booked(thread) == [("Fri 19:00", 4)]


async def test_one_yes_settles_a_doubtful_day_and_its_time(thread):
    assert (await thread.say("My niece performs on Friday at 7pm. Book a table for 4")).asking == ["date", "time"]
    await thread.say("yes")
    assert await booked(thread) == [("Fri 19:00", 4)]


@pytest.mark.parametrize(
    ("first", "remark", "field", "kept"),
    [
        (ENGLISH, "my sister lands at 6pm", "time", "19:00"),
        (ENGLISH, "2 people will drive", "party_size", "4"),
        (JAPANESE, "妹が20時に着きます", "time", "19:00"),
        (JAPANESE, "2名は車で来ます", "party_size", "4"),
    ],
)
async def test_a_remark_is_offered_beside_the_value_in_hand(thread, first, remark, field, kept):
    assert (await thread.say(first, remark)).asking == [field]
    await thread.tap(kept)
    assert await booked(thread) == [("Fri 19:00", 4)]


@pytest.mark.parametrize(
    ("first", "remark"),
    [
        (ENGLISH, "I'll confirm tomorrow"),
        (ENGLISH, "we have to be out by 9"),
        (ENGLISH, "my son is 8"),
        (ENGLISH, "it's my 30th"),
        (JAPANESE, "明日また連絡します"),
        (JAPANESE, "21時には出ます"),
    ],
)
async def test_a_value_that_is_plainly_not_the_tables_changes_nothing(thread, first, remark):
    draft = (await thread.say(first)).draft
    after = (await thread.say(remark)).draft
    assert [after[key] for key in ("date", "time", "party_size")] == [draft["date"], "19:00", 4]


@pytest.mark.parametrize(
    ("first", "change", "expected"),
    [
        (ENGLISH, "my wife prefers 8pm", ("Fri 20:00", 4)),
        (ENGLISH, "I finish work at 7, so 8pm", ("Fri 20:00", 4)),
        (ENGLISH, "I guess 8pm will suffice", ("Fri 20:00", 4)),
        (ENGLISH, "I've settled on Saturday", ("Sat 19:00", 4)),
        (JAPANESE, "20時が理想です", ("Fri 20:00", 4)),
        (ENGLISH, "I live in Leeds and we will come at 8pm", ("Fri 20:00", 4)),
        (ENGLISH, "Saturday suits us better", ("Sat 19:00", 4)),
        (ENGLISH, "the group has grown to 6 people", ("Fri 19:00", 6)),
        (JAPANESE, "20時に着きます", ("Fri 20:00", 4)),
        (JAPANESE, "6名になりました", ("Fri 19:00", 6)),
    ],
)
async def test_a_statement_about_the_table_changes_it(thread, first, change, expected):
    await thread.say(first, change)
    assert await booked(thread) == [expected]


async def test_the_day_of_an_occasion_is_the_tables(thread):
    await thread.say("it's her birthday on Friday, table for 4 at 7pm")
    assert await booked(thread) == [("Fri 19:00", 4)]


async def test_the_restaurant_is_told_when_the_party_must_leave(thread):
    await thread.say(f"{ENGLISH}, we need to leave by 9pm", "yes")
    assert "leave by 9pm" in await thread.notes()
