"""Everyday words that look like something else. Today is Wednesday 8 May."""

import pytest

from core.dialogue.booking_filter import is_called

TABLE = "table for 6 on Friday at 7pm"


async def notes(thread):
    return [[(note.kind, note.text) for note in booking.notes] for booking in await thread.bot.bookings()]


@pytest.mark.parametrize("words", ["use my number 020 7946 0111", "\nTel: 020 7946 0111\nName: Ann"])
async def test_a_phone_number_is_kept_by_itself(thread, words):
    await thread.say(f"{TABLE}, {words}", "yes")
    assert await notes(thread) == [[("other", "020 7946 0111")]]


async def test_one_phone_number_does_for_two_tables(thread):
    await thread.say("table for 2 on Friday at 7pm and for 4 on Saturday at 6pm, 07700 900116", "yes", "yes")
    assert await notes(thread) == [[("other", "07700 900116")]] * 2


async def test_counted_needs_in_a_form_are_different_peoples(thread):
    await thread.say(f"{TABLE}\nDietary: 2x vegan, 1x sesame (severe, has an epipen)", "yes")
    assert await notes(thread) == [[("diet", "2x vegan"), ("allergy", "1x sesame (severe, has an epipen)")]]


@pytest.mark.parametrize(
    ("turns", "size"),
    [
        ((TABLE, "number six has dropped out"), 5),
        (("table on Friday at 7pm for me and both my parents",), 3),
        (("table on Friday at 7pm for me and both of my kids",), 3),
    ],
)
async def test_the_party(thread, turns, size):
    await thread.say(*turns, "yes")
    assert [booking.party_size for booking in await thread.bot.bookings()] == [size]


async def test_a_vote_that_is_only_mentioned_opens_no_poll(thread):
    reply = await thread.say(TABLE, "we had to vote twice since nobody could agree on anything, make it 8pm")
    assert (reply.flow, reply.draft["time"]) == ("new", "20:00")


async def test_whoever_changes_a_booking_that_is_not_there_is_told(thread):
    assert "ご予約が見つからない" in (await thread.say("時間を19時に変えたいです")).text


async def test_the_time_that_a_booking_has_is_no_change(thread):
    reply = await thread.say(TABLE, "yes", "やっぱり7時でしたね")
    assert (reply.asking, reply.draft) == ([], None)


@pytest.mark.parametrize(
    ("text", "said"), [("how long can we stay?", "until 21:00"), ("時間制限はありますか？", "21:00まで")]
)
async def test_how_long_the_table_is_theirs(thread, text, said):
    assert said in (await thread.say(TABLE, "yes", text)).text


async def test_lateness_beside_a_name_keeps_both(thread):
    await thread.say(TABLE, "Put it under Okafor, and we might be ten minutes late", "yes")
    assert [booking.guest_name for booking in await thread.bot.bookings()] == ["Okafor"]
    assert await notes(thread) == [[("other", "we might be ten minutes late")]]


@pytest.mark.parametrize(
    ("words", "is_it"), [("Mao Dockside", True), ("Mao", True), ("Moa Dockside", True), ("Roya Dockside", False)]
)
def test_a_shared_district_is_no_shared_name(words, is_it):
    assert is_called("Mao Dockside", words) == is_it


@pytest.mark.parametrize(
    "text",
    [
        "娘2人連れて夫婦で、金曜19時",
        "娘2人を連れて4人で、金曜19時",
        "夫婦と子ども2人で金曜19時",
        "孫2人連れて妻と、金曜19時",
    ],
)
async def test_whoever_is_brought_along_is_counted(thread, text):
    assert (await thread.say(text)).draft["party_size"] == 4


async def test_good_friday_is_not_this_friday(thread):
    reply = await thread.say("table for 2, this Good Friday, 7pm")
    assert "Apr" in reply.text


async def test_checking_with_a_partner_is_no_note(thread):
    await thread.say(TABLE, "let me check with my partner", "yes")
    assert await notes(thread) == [[]]


async def test_a_partner_is_one_of_the_couple(thread):
    assert (await thread.say("妻と一緒に夫婦で金曜19時")).draft["party_size"] == 2


@pytest.mark.parametrize(
    "text", ["それだと一人いくら？", "お一人あたりの料金は？", "6 people for now", "we'll bring two bottles"]
)
async def test_words_that_are_no_new_party_day_or_time(thread, text):
    draft = (await thread.say(TABLE, text)).draft
    assert (draft["date"], draft["time"], draft["party_size"]) == ("2030-05-10", "19:00", 6)


async def test_a_stated_total_takes_in_whoever_is_brought(thread):
    assert (await thread.say("金曜19時、後輩2人連れて私と3人で")).draft["party_size"] == 3


@pytest.mark.parametrize("text", ["七回忌の会食を金曜19時に6名で", "転送します\n-----\n金曜19時に6名\n-----"])
async def test_one_table_is_booked_with_no_stray_note(thread, text):
    await thread.say(text, "はい")
    assert [
        [note for note in each if "回忌" not in note[1] and "転送" not in note[1]] for each in await notes(thread)
    ] == [[]]


async def test_a_series_may_run_for_the_rest_of_a_month(thread):
    await thread.say("table for 2 at 7pm every Friday for the rest of May", "yes")
    assert sorted(booking.day.day for booking in await thread.bot.bookings()) == [10, 17, 24, 31]


@pytest.mark.parametrize("yes", ["go", "That is in order."])
async def test_a_curt_or_formal_yes(thread, yes):
    await thread.say(TABLE, yes)
    assert len(await thread.bot.bookings()) == 1


async def test_a_count_that_has_been_taken_opens_no_sign_up(thread):
    assert "募集して" not in (await thread.say(TABLE, "yes", "出欠取れた。5人で")).text


@pytest.mark.parametrize(
    "turns",
    [
        (f"{TABLE}, under the name Okafor", "put it under my name"),
        (f"{TABLE}, under the name Okafor", "yes", "予約名は私で"),
        ("金曜19時に2名、取引先の中島様と",),
    ],
)
async def test_the_table_is_in_the_writers_name(thread, turns):
    await thread.say(*turns, "yes")
    assert [booking.guest_name for booking in await thread.bot.bookings()] == ["ann"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("「三日月」を金曜19時に2名。電話は03-5555-0100", "三日月 03-5555-0100"),
        ("「三日月」を金曜19時に2名。電話は090-5555-0100", "090-5555-0100"),
        ("「三日月」を金曜19時に2名。私の電話は03-5555-0100", "03-5555-0100"),
        ('book "Chez Odile" for 2 on Friday at 7pm, the number is 020 7946 0111', "Chez Odile 020 7946 0111"),
    ],
)
async def test_whose_number_it_is(thread, text, note):
    await thread.say(text, "yes")
    assert await notes(thread) == [[("other", note)]]
