"""Days, times, parties and restaurants that are easily misread. Today is Wednesday 8 May 2030, in Tokyo."""

import pytest


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Friday 7pm for me, Ravi, Mei and her husband", "party_size", 4),
        ("Friday 7pm for me, <@ben> and <@mia>", "party_size", 3),
        ("Friday 7pm, 4 of us plus 3 spouses", "party_size", 7),
        ("we were meant to be 7 but one pulled out. Friday 7pm?", "party_size", 6),
        ("Friday 7pm, 6 people, two dropped out", "party_size", 6),
        ("table for 6 on Friday at 7pm, sorry it's 3 not 6", "party_size", 3),
        ("金曜19時、同僚3人と後輩2人で", "party_size", 5),
        ("金曜19時、私と夫と、夫の両親で", "party_size", 4),
        ("金曜19時、当初は7名でしたが1名減りました", "party_size", 6),
        ("4 people on Friday at 7pm, 2 may arrive first", "date", "2030-05-10"),
        ("4 people, Friday 24 at 7pm", "date", "2030-05-24"),
        ("4 people at 7pm, two Fridays from now", "date", "2030-05-17"),
        ("table for 4 Jun. 7 at 7pm", "date", "2030-06-07"),
        ("4 people at 7pm, a table out of the sun", "date", None),
        ("日曜の前日の19時に4名", "date", "2030-05-11"),
        ("R12/6/7の19時に4名", "date", "2030-06-07"),
        ("一時的に東京にいるので金曜に4名で予約したい", "time", None),
        ("4 people on Friday at 20 to 7", "time", "18:40"),
        ("4 people on Friday at 11:30am UTC", "time", "20:30"),
        ("4 people on Friday at 12:00 UTC+2", "time", "19:00"),
        ("4 people on Friday at 6am EST", "time", "19:00"),
        ("4 people on Friday at 7pm Tokyo time", "time", "19:00"),
        ("4 people on <t:1904637600:F>", "time", "19:00"),
        ("4 people on <t:1904637600:D>", "time", None),
        ("4 people on Friday at 7pm, write to me at ines@example.org", "restaurant", "Hinoki"),
        ("来週の後半に4人で19時から予約したい", "restaurant", "Hinoki"),
    ],
)
async def test_a_request_is_read_right(thread, text, field, value):
    assert (await thread.say(text)).draft[field] == value


async def test_a_zone_may_move_the_day(thread):
    draft = (await thread.say("4 people on Thursday at 11pm PST")).draft
    assert draft["date"] == "2030-05-10"


async def test_two_days_of_one_month_are_asked_about(thread):
    assert list((await thread.say("4 people on 21 or 23 May at 7pm")).buttons) == ["Tue 21 May", "Thu 23 May"]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("move it a week later", "24"),
        ("push it back two days", "19"),
        ("a day earlier please", "16"),
        ("1週間延期できますか", "24"),
        ("1日早めてください", "16"),
    ],
)
async def test_a_booking_is_shifted_from_its_own_day(thread, text, day):
    assert (await thread.say("4 people on 17 May at 7pm", "yes", text)).draft["date"] == f"2030-05-{day}"


async def test_a_count_before_an_allergy_is_not_the_party(thread):
    await thread.say("金曜19時に5名", "2名、卵アレルギーがあります", "はい")
    assert await thread.stored() == [("Fri 19:00", 5, "2名、卵アレルギーがあります")]


@pytest.mark.parametrize(
    "text", ["book a Lebanese restaurant", "we want to eat in the north", "book a place to eat in the centre of town"]
)
async def test_a_cuisine_or_an_area_is_no_restaurant(open_bot, text):
    bot = await open_bot("")
    assert (await bot.say("ann", f"{text}, 4 people on Friday at 7pm")).asking == ["restaurant"]


@pytest.mark.parametrize(
    "name", ["the station hotel brasserie", "bistro three four", "Thai Orchid", "odile city centre"]
)
async def test_a_direct_answer_is_the_name(open_bot, name):
    bot = await open_bot("")
    await bot.say("ann", "book a table for 4 on Friday at 7pm")
    draft = (await bot.say("ann", name)).draft
    assert (draft["restaurant"], draft["party_size"], draft["time"]) == (name, 4, "19:00")


async def test_a_new_name_replaces_the_old_and_an_exclamation_does_not(open_bot):
    bot = await open_bot("")
    await bot.say("ann", "table for 2 at Osteria Verde on Friday at 7pm")
    assert "Osteria Verde" in (await bot.say("ann", "Phew")).text
    answer = await bot.say("ann", "Kintaro")
    assert "Kintaro" in answer.text and "Verde" not in answer.text


async def test_a_doubtful_name_is_asked_about_beside_the_listed_venue(thread):
    answer = await thread.say("book bramley's for 2 on Friday at 7pm")
    assert answer.asking == ["restaurant"] and list(answer.buttons)[:2] == ["bramley's", "Hinoki"]
    await thread.tap("Hinoki")
    await thread.say("yes")
    assert [booking.status for booking in await thread.bot.bookings()] == ["confirmed"]


async def test_another_errand_is_declined_and_the_table_is_read_back(thread):
    answer = await thread.say("Table for 2 on Friday at 7pm. And can you get me a taxi at 6pm?")
    assert answer.asking == ["confirm"] and "only help with the table" in answer.text and "18:00" not in answer.text


@pytest.mark.parametrize(
    ("request_", "question"), [("table for 9 at 7pm", "Do you mean Thu 9 May?"), ("19時に9名", "5月9日(木)でよろしい")]
)
async def test_a_bare_day_that_equals_the_party_is_asked_about(open_bot, request_, question):
    bot = await open_bot("")
    await bot.say("ann", request_)
    await bot.say("ann", "Kintaro")
    assert question in (await bot.say("ann", "9")).text
    assert (await bot.say("ann", "yes")).draft["date"] == "2030-05-09"


@pytest.mark.parametrize("text", ["It's for Miriam", "I'm going with Miriam"])
async def test_a_companion_does_not_replace_the_restaurant(open_bot, text):
    bot = await open_bot("")
    await bot.say("ann", "table for 2 at Kintaro on Friday")
    assert (await bot.say("ann", text)).draft["restaurant"] == "Kintaro"


async def test_a_number_ends_a_name_once_the_party_is_known(open_bot):
    bot = await open_bot("")
    await bot.say("ann", "table for 2 at Kintaro at 7pm")
    draft = (await bot.say("ann", "actually, book it at Quay 6.")).draft
    assert (draft["restaurant"], draft["party_size"], draft["date"]) == ("Quay 6", 2, None)


async def test_a_bare_day_may_be_in_the_month_of_a_later_booking(thread):
    answer = await thread.say("4 people on 18 July at 7pm", "make it the 17th")
    assert list(answer.buttons)[:2] == ["Wed 17 Jul", "Fri 17 May"]


async def test_the_week_after_counts_from_the_table_in_hand(thread):
    answer = await thread.say("2 people on 31 May at 7pm", "yes", "same again the week after")
    assert (answer.flow, answer.draft["date"], answer.draft["time"]) == ("new", "2030-06-07", "19:00")


@pytest.mark.parametrize("text", ["book Kintaro, same day and time", "同じ日時でKintaroを予約"])
async def test_another_restaurant_at_the_same_day_and_time_takes_the_party_too(thread, text):
    draft = (await thread.say("3 people on 17 May at 7pm", "yes", text)).draft
    assert [draft[key] for key in ("restaurant", "date", "time", "party_size")] == ["Kintaro", "2030-05-17", "19:00", 3]


@pytest.mark.parametrize(
    "text", ["懇親会は中止になりました", "our team dinner is off", "have to call this off, work emergency"]
)
async def test_an_occasion_that_is_off_is_a_cancellation(thread, text):
    assert (await thread.say("3 people on 17 May at 7pm", "yes", text)).flow == "cancel"


async def test_a_second_requests_own_restaurant_is_not_passed_over(open_bot):
    bot = await open_bot("")
    await bot.say("ann", "Osteria Verde for 2 on Friday at 7pm, and Kintaro for 6 on Saturday at noon")
    assert list((await bot.say("ann", "yes")).buttons)[-2:] == ["Kintaro", "Osteria Verde"]
    for text in ("Kintaro", "yes"):
        await bot.say("ann", text)
    assert [booking.restaurant for booking in await bot.bookings()] == ["Osteria Verde", "Kintaro"]
