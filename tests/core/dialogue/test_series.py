"""Several dates with one yes. It is Wednesday 8 May 2030, and the venue is closed on Mondays."""

from datetime import datetime

import pytest
from icalendar import Calendar

from tests.harness import venue


async def days(thread):
    return [f"{booking.local:%m-%d}" for booking in await thread.bot.bookings() if booking.live]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dinner for 4 every Thursday at 7pm until May 23", "05-09 05-16 05-23"),
        ("Thursdays at 7pm for 4 until the 23rd", "05-09 05-16 05-23"),
        ("Friday 7pm for 4, for the next 3 weeks", "05-10 05-17 05-24"),
        ("4 of us at 7pm every other Tuesday, 3 times", "05-14 05-28 06-11"),
        ("every Tuesday and Thursday at 7pm for 4 until May 16", "05-09 05-14 05-16"),
        ("weekly from May 21 until June 11 except May 28, 7pm, 4 people", "05-21 06-04 06-11"),
        ("the last Friday of every month until the end of July, 4 people at 7pm", "05-31 06-28 07-26"),
        ("for 4 second Friday of every month at 7pm, June through August", "06-14 07-12 08-09"),
        ("second Friday of every month at 7pm for 4, for the next 2 months", "05-10 06-14"),
        ("毎月第2金曜の19時に4名、6月まで定例で予約したい", "05-10 06-14"),
        ("table for 4 at 7pm on May 14, 21 and 28", "05-14 05-21 05-28"),
        ("table for 4 at 7pm on Friday and Saturday", "05-10 05-11"),
        ("毎週金曜の19時に4名、5月24日まで", "05-10 05-17 05-24"),
        ("隔週木曜19時から4名で3回お願いします", "05-09 05-23 06-06"),
        ("毎月第2水曜の19時に4名、2回", "06-12 07-10"),
        ("5/14、5/21、5/28の19時に4名", "05-14 05-21 05-28"),
        ("5/14、21、6/4、それぞれ19時から4人でお願いします", "05-14 05-21 06-04"),
        ("6月4日と11日の19時に4名", "06-04 06-11"),
    ],
)
async def test_a_rule_or_a_list_is_booked_with_one_yes(thread, text, expected):
    assert (await thread.say(text)).asking == ["confirm"] and not await days(thread)
    confirmation = await thread.say("yes")
    assert await days(thread) == expected.split()
    assert {(b.minute, b.party_size, b.notes) for b in await thread.bot.bookings()} == {(19 * 60, 4, ())}
    assert len(Calendar.from_ical(confirmation.replies[0]["file"]["text"]).events) == len(expected.split())


@pytest.mark.parametrize(
    "text", ["table for 4 at 7pm on May 14 or May 21", "5/14か5/21の19時に4名", "4 of us, May 14, 21 or 22 around 7pm"]
)
async def test_alternatives_are_no_series(thread, text):
    answer = await thread.say(text)
    assert (answer.asking, answer.draft["party_size"]) == (["date"], 4) and "21" in answer.text


@pytest.mark.parametrize("end", ["until May 23", "the 23rd", "3 times", "5月23日まで", "3回"])
async def test_the_end_is_asked_for_with_the_limit(thread, end):
    asked = await thread.say("every Thursday at 7pm for 4")
    assert asked.asking == ["date"] and "20" in asked.text
    await thread.say(end, "yes")
    assert await days(thread) == ["05-09", "05-16", "05-23"]


async def test_too_many_dates_are_refused_by_name(thread):
    answer = await thread.say("every Thursday at 7pm for 4 for the next 900 weeks")
    assert answer.asking == ["date"] and "more than 20" in answer.text


async def test_a_full_date_is_marked_and_a_yes_is_only_to_the_dates_shown(open_bot):
    bot = await open_bot()
    await bot.book("ben", "table for 4 on May 16 at 7pm")
    shown = await bot.say("ann", "every Thursday at 7pm for 4 until May 30")
    assert "✗ Thu 16 May: full" in shown.text and "3 dates" in shown.text
    await bot.book("cy", "table for 4 on May 23 at 7pm")
    again = await bot.say("ann", "yes")
    assert again.asking == ["confirm"] and "✗ Thu 23 May: full" in again.text and len(await bot.bookings()) == 2
    await bot.say("ann", "yes")
    assert [b.day.day for b in await bot.bookings() if b.owner == "terminal:ann"] == [9, 30]


async def test_one_date_is_skipped_or_changed_and_the_rest_cancelled(thread):
    await thread.beside("other").say("table for 2 on June 20 at 6pm", "yes")
    await thread.say("every Thursday at 7pm for 4 until June 6", "skip the 16th", "yes")
    await thread.say("skip the 23rd", "yes", "make the 30th 2 people", "yes", "I'm allergic to sesame")
    series = [booking for booking in await thread.bot.bookings() if booking.live and booking.series]
    assert [(b.day.day, b.party_size, len(b.allergies)) for b in series] == [(9, 4, 1), (30, 2, 1), (6, 4, 1)]
    assert (await thread.say("cancel the rest")).asking == ["confirm"] and len(await days(thread)) == 4
    await thread.say("yes")
    assert await days(thread) == ["06-20"]


async def test_the_local_time_is_kept_across_a_clock_change(open_bot):
    bot = await open_bot(venue().replace("Asia/Tokyo", "Europe/London"))
    bot.now = datetime.fromisoformat("2030-10-20T09:00:00+01:00")
    await bot.say("ann", "every Thursday at 7pm for 2, 2 times")
    await bot.say("ann", "yes")
    assert [(b.local.hour, b.starts_at.timestamp() // 3600 % 24) for b in await bot.bookings()] == [(19, 18), (19, 19)]


@pytest.mark.parametrize(
    "texts",
    [
        ["every other Thursday at 7pm for 4, starting next week, 2 times"],
        ["来週から隔週木曜の19時に4名で2回"],
        ["every other Thursday at 7pm for 4, 2 times", "I said starting next week"],
        ["隔週木曜の19時に4名で2回", "16日スタートで"],
        ["5/16と30、どれも19時から4人で取れます？"],
    ],
)
async def test_it_starts_when_the_guest_says(thread, texts):
    await thread.say(*texts, "yes")
    assert await days(thread) == ["05-16", "05-30"] and not any(b.notes for b in await thread.bot.bookings())


@pytest.mark.parametrize(
    "text",
    ["drop the 16th, we don't need it", "no dinner on the 16th, we're at a workshop", "16日は研修があるのでなしで"],
)
async def test_one_date_is_dropped_in_other_words(thread, text):
    asked = await thread.say("every Thursday at 7pm for 4 until May 23", "yes", text)
    await thread.say("yes")
    assert await days(thread) == ["05-09", "05-23"] and not asked.in_thread("staff")


@pytest.mark.parametrize(
    "text",
    [
        "table for 4 at 7pm on Friday, after our weekly meeting",
        "monthly team dinner: May 10, 7pm, 4 people",
        "4 of us at 7pm on the second Friday of the month",
        "I'm a regular, table for 4 on Friday at 7pm",
        "毎週お世話になっています。5月10日の19時に4名",
    ],
)
async def test_a_habit_that_is_only_mentioned_makes_no_series(thread, text):
    await thread.say(text, "yes")
    assert await days(thread) == ["05-10"]


@pytest.mark.parametrize(
    "texts",
    [
        ["cancel the ones after May 16"],
        ["cancel everything from May 23 on"],
        ["make the 16th 2 people", "yes", "and drop everything after that one"],
        ["5/16は2名で", "はい", "それより後の回は全部キャンセルで"],
        ["5/23以降はキャンセルして"],
    ],
)
async def test_the_dates_after_one_are_cancelled_and_that_one_is_kept(thread, texts):
    await thread.say("毎週木曜の19時に4名、今月いっぱい", "はい", *texts, "yes")
    assert await days(thread) == ["05-09", "05-16"]


MONTHLY = "table for 4 at 7pm on the second Friday of every month, June to August"


@pytest.mark.parametrize("text", ["move the July one to the 10th", "7月の分を10日に変更してください"])
async def test_a_month_picks_the_date_that_is_moved(thread, text):
    await thread.say(MONTHLY, "yes", text, "yes")
    assert sorted(await days(thread)) == ["06-14", "07-10", "08-09"]


@pytest.mark.parametrize("text", ["cancel the May ones", "5月の分はキャンセルで"])
async def test_the_dates_of_one_month_are_cancelled_with_one_yes(thread, text):
    await thread.say("every Friday at 7pm for 4, from May 24 until June 7", "yes", text, "yes")
    assert await days(thread) == ["06-07"]


async def test_months_that_are_not_neighbours_leave_the_one_between(thread):
    await thread.say(MONTHLY, "yes", "cancel June and August", "yes")
    assert await days(thread) == ["07-12"]


async def test_just_once_ends_a_series_at_its_first_date(thread):
    await thread.say("every Friday at 7pm for 4", "just once", "yes")
    assert await days(thread) == ["05-10"]


WEEKLY = "every Friday at 7pm for 4, from May 17 until June 7"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("6月以降は全部キャンセルで", "05-17 05-24 05-31"),
        ("cancel everything from June on", "05-17 05-24 05-31"),
        ("keep the 24th but cancel all the others", "05-24"),
        ("来週の分だけ残して他はキャンセル", "05-17"),
        ("we're stopping after May, cancel the remaining ones", "05-17 05-24 05-31"),
        ("6月以降はもうやめます", "05-17 05-24 05-31"),
        ("drop everything in May", "06-07"),
        ("we're away on May 24 so no dinner that day", "05-17 05-31 06-07"),
        ("cancel the last one", "05-17 05-24 05-31"),
        ("来週の分は木曜にずらして", "05-16 05-24 05-31 06-07"),
        ("move the last one to the Saturday", "05-17 05-24 05-31 06-08"),
    ],
)
async def test_dates_are_picked_by_month_week_or_place(thread, text, left):
    await thread.say(WEEKLY, "yes", text, "yes")
    assert sorted(await days(thread)) == left.split()


THREE_THURSDAYS = ("every Thursday at 7pm for 4 until May 23", "yes")


async def dates(thread):
    live = sorted((b for b in await thread.bot.bookings() if b.live), key=lambda b: b.starts_at)
    return ", ".join(f"{b.local:%d %H:%M} {b.party_size}" for b in live)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["move all the remaining ones to 7:30pm"], "09 19:30 4, 16 19:30 4, 23 19:30 4"),
        (["残りの回は全部20時にしてください"], "09 20:00 4, 16 20:00 4, 23 20:00 4"),
        (["from the 16th on we'll be 6"], "09 19:00 4, 16 19:00 6, 23 19:00 6"),
        (["16日以降は18時でお願いします"], "09 19:00 4, 16 18:00 4, 23 18:00 4"),
        (["今後は毎回5名でお願いします"], "09 19:00 5, 16 19:00 5, 23 19:00 5"),
        (["move them all to Fridays"], "10 19:00 4, 17 19:00 4, 24 19:00 4"),
        (["move them all to 8pm", "no, 6pm", "except the 23rd"], "09 18:00 4, 16 18:00 4, 23 19:00 4"),
        (["make the 9th 3 people", "not just that one, all three"], "09 19:00 3, 16 19:00 3, 23 19:00 3"),
        (["we're at the conference on the 16th so skip that week"], "09 19:00 4, 23 19:00 4"),
        (["we don't need the dinners any more"], ""),
        (["stop the weekly dinner"], ""),
        (["9日と23日は6人に増えます"], "09 19:00 6, 16 19:00 4, 23 19:00 6"),
        (["企画が終わったので残りのディナーはキャンセルで"], ""),
        (["16日は研修なのでお休みにしてください"], "09 19:00 4, 23 19:00 4"),
        (["16日は出張なのでその週はお休みで"], "09 19:00 4, 23 19:00 4"),
        (["the 9th and the 23rd will be 6 people"], "09 19:00 6, 16 19:00 4, 23 19:00 6"),
        (["9日と16日は6名に増やしてください"], "09 19:00 6, 16 19:00 6, 23 19:00 4"),
        (["make the one on the 16th 6pm and 5 people"], "09 19:00 4, 16 18:00 5, 23 19:00 4"),
        (
            ["book a table on the 16th", "no, change my booking on the 16th to 6pm"],
            "09 19:00 4, 16 18:00 4, 23 19:00 4",
        ),
    ],
)
async def test_several_dates_are_changed_with_one_yes(thread, texts, expected):
    await thread.say(*THREE_THURSDAYS)
    before = await dates(thread)
    assert (await thread.say(*texts)).asking == ["confirm"] and await dates(thread) == before
    await thread.say("yes")
    assert await dates(thread) == expected


async def test_a_date_that_cannot_change_stays_and_says_why(thread):
    await thread.beside("other").say("table for 8 on May 16 at 7pm", "yes", user="bob")
    await thread.beside("third").say("table for 4 on May 16 at 7pm", "yes", user="cy")
    assert "(full)" in (await thread.say(*THREE_THURSDAYS, "make all of them 7 people")).text
    await thread.say("yes")
    assert [b.party_size for b in await thread.bot.bookings() if b.series and b.day.day == 16] == [4]
    assert sorted(b.party_size for b in await thread.bot.bookings() if b.series) == [4, 7, 7]


async def test_a_yes_changes_only_the_dates_that_were_read_back(thread):
    await thread.say(*THREE_THURSDAYS, "make all of them 7 people")
    await thread.beside("other").say("table for 8 on May 16 at 7pm", "yes", user="bob")
    await thread.beside("third").say("table for 4 on May 16 at 7pm", "yes", user="cy")
    again = await thread.say("yes")
    assert again.asking == ["confirm"] and "changed nothing yet" in again.text
    assert {b.party_size for b in await thread.bot.bookings() if b.series} == {4}


@pytest.mark.parametrize(
    ("rule", "more", "expected"),
    [
        ("every Thursday at 7pm for 4 until May 16", "add two more weeks", "05-09 05-16 05-23 05-30"),
        ("second Friday of every month at 7pm for 4, 2 times", "extend it through July", "05-10 06-14 07-12"),
        ("last Friday of every month at 7pm for 4, 2 times", "extend it through July", "05-31 06-28 07-26"),
        ("隔週木曜19時から4名で2回", "あと1回追加して", "05-09 05-23 06-06"),
    ],
)
async def test_a_series_is_extended_in_its_own_pattern(thread, rule, more, expected):
    await thread.say(rule, "yes", more, "yes")
    assert await days(thread) == expected.split()
    await thread.say("cancel the rest", "yes")
    assert not await days(thread)


async def test_an_extension_leaves_out_a_change_to_one_date(thread):
    await thread.say(*THREE_THURSDAYS, "make the 23rd 8pm", "yes", "keep it going through May too", "yes")
    assert await dates(thread) == "09 19:00 4, 16 19:00 4, 23 20:00 4, 30 19:00 4"
