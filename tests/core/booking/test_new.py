import re

import pytest

from tests.harness import venue

ROOM = (("Two", 2), ("Four", 4, "Six"), ("Six", 6))


async def test_nothing_is_written_until_the_read_back_is_confirmed(bot):
    asked = await bot.say("ann", "could I get a table for three on Saturday at 6:45pm")
    assert (asked.flow, asked.asking) == ("new", ["confirm"])
    assert all(part in asked.text for part in ("Hinoki", "Sat 11 May", "18:45", "3 people"))
    assert "confirmed" not in asked.text
    assert await bot.bookings() == []

    done = await bot.tap("ann", asked.buttons["Confirm"])
    (booking,) = await bot.bookings()
    assert (booking.status, booking.starts_at.isoformat()) == ("confirmed", "2030-05-11T09:45:00+00:00")
    assert re.fullmatch(r"[A-Z]{3}-\d{3}", booking.code)
    assert booking.code in done.text
    assert (done.asking, done.draft) == ([], None)


async def test_one_question_lists_all_that_is_missing_and_answers_add_up(bot):
    first = await bot.say("ann", "I need a reservation")
    assert "the day, the time, and how many" in first.text
    assert (await bot.say("ann", "8pm", mention=False)).asking == ["date", "party_size"]
    await bot.restart()
    assert (await bot.say("ann", "two people", mention=False)).asking == ["date"]
    last = await bot.say("ann", "Sunday", mention=False)
    assert last.draft == {"restaurant": "Hinoki", "date": "2030-05-12", "time": "20:00", "party_size": 2, "notes": []}


async def test_a_draft_lapses_after_a_day(bot):
    asked = await bot.say("ann", "table for 2 on Sunday at 7pm")
    await bot.wait(hours=24, minutes=1)
    assert "nothing waiting" in (await bot.say("ann", "yes", mention=False)).text
    assert "out of date" in (await bot.tap("ann", asked.buttons["Confirm"])).only_for("ann")
    assert await bot.bookings() == []


async def test_a_button_works_after_a_restart_once_and_for_its_owner(bot):
    confirm = (await bot.say("ann", "table for 2 on Sunday at 7pm")).buttons["Confirm"]
    await bot.restart()
    stranger = await bot.tap("ben", confirm, thread="ann")
    assert "somebody else" in stranger.only_for("ben")
    assert not stranger.public
    assert await bot.bookings() == []
    await bot.tap("ann", confirm)
    assert "out of date" in (await bot.tap("ann", confirm)).only_for("ann")
    assert len(await bot.bookings()) == 1


async def test_an_outdated_card_confirms_nothing(bot):
    old = await bot.say("ann", "table for 2 on Sunday at 7pm")
    await bot.say("ann", "make that 3 people")
    assert "out of date" in (await bot.tap("ann", old.buttons["Confirm"])).text
    assert await bot.bookings() == []


@pytest.mark.parametrize("button", ["", "yes", "yes:", "nonsense:1:2:3", "take:KTR-479", "pick:x:y", "host_seat:x"])
async def test_a_button_that_was_never_shown_does_nothing(bot, button):
    await bot.say("ann", "table for 2 on Sunday at 7pm")
    answer = await bot.tap("ann", button)
    assert not answer.public
    assert answer.only_for("ann") or "error" in answer.line
    assert await bot.bookings() == []


async def test_the_smallest_table_that_fits_is_taken_and_tables_are_joined_last(open_bot):
    bot = await open_bot(venue(tables=ROOM))
    assert (await bot.book("ann", "2 people Thursday 7pm")).tables == ("Two",)
    assert (await bot.book("ben", "2 people Thursday 7pm")).tables == ("Four",)
    assert (await bot.book("cy", "5 people Saturday 7pm")).tables == ("Six",)
    assert (await bot.book("dee", "9 people Sunday 7pm")).tables == ("Four", "Six")


@pytest.mark.parametrize(
    ("text", "field", "reason", "kept"),
    [
        ("3 people on Monday at 7pm", "date", "closed on Mon 13 May", {"time": "19:00", "party_size": 3}),
        ("3 people on Sunday at 11am", "time", "17:00–22:00", {"date": "2030-05-12", "party_size": 3}),
        ("3 people yesterday at 7pm", "date", "in the past", {"time": "19:00", "party_size": 3}),
        ("3 people today at 8am", "time", "in the past", {"date": "2030-05-08", "party_size": 3}),
        ("12 people on Sunday at 7pm", "party_size", "at most 4", {"date": "2030-05-12", "time": "19:00"}),
        ("3 people on 30 February at 7pm", "date", "no such date", {"time": "19:00", "party_size": 3}),
        ("3 people on 2050-05-05 at 7pm", "date", "too far", {"time": "19:00", "party_size": 3}),
    ],
)
async def test_a_refusal_names_its_reason_and_keeps_the_rest(bot, text, field, reason, kept):
    answer = await bot.say("ann", f"a table for {text}")
    assert answer.asking == [field]
    assert reason in answer.text
    assert answer.draft[field] is None
    assert kept.items() <= answer.draft.items()


async def test_several_refusals_come_together_with_one_apology(bot):
    answer = await bot.say("ann", "a table for 12 on Monday at 11am")
    assert answer.asking == ["date", "time", "party_size"]
    assert answer.text.count("Sorry") == 1


async def test_a_full_time_offers_three_near_it_and_a_tap_takes_one(bot):
    await bot.book("ann", "2 people Thursday 7:30pm")
    full = await bot.say("ben", "2 people Thursday 7pm")
    assert "full" in full.text
    assert list(full.buttons) == ["17:00", "17:30", "21:30", "Join the waitlist"]
    picked = await bot.tap("ben", full.buttons["21:30"])
    assert (picked.asking, picked.draft["time"]) == (["confirm"], "21:30")


async def test_an_offer_can_be_taken_by_its_place_in_the_list(bot):
    await bot.book("ann", "2 people Thursday 7:30pm")
    await bot.say("ben", "2 people Thursday 7pm")
    assert (await bot.say("ben", "the second one", mention=False)).draft["time"] == "17:30"


async def test_a_time_that_was_full_is_tried_again_on_another_day(bot):
    await bot.book("ann", "2 people Thursday 7pm")
    await bot.say("ben", "2 people Thursday 7pm")
    answer = await bot.say("ben", "Sunday then", mention=False)
    assert (answer.asking, answer.draft["date"], answer.draft["time"]) == (["confirm"], "2030-05-12", "19:00")


async def test_a_closed_day_offers_the_same_time_on_the_days_after(bot):
    answer = await bot.say("ann", "2 people Monday 7pm")
    assert list(answer.buttons) == [f"{day} May at 19:00" for day in ("Tue 14", "Wed 15", "Thu 16")]


async def test_a_read_back_holds_no_table(bot):
    await bot.say("ann", "2 people Thursday 7pm")
    await bot.book("ben", "2 people Thursday 8pm")
    answer = await bot.say("ann", "yes")
    assert answer.asking == ["time"]
    assert [booking.owner for booking in await bot.bookings()] == ["terminal:ben"]


async def test_a_read_back_whose_time_has_passed_is_refused(bot):
    await bot.say("ann", "2 people today 5pm")
    await bot.wait(hours=9)
    assert "in the past" in (await bot.say("ann", "yes")).text
    assert await bot.bookings() == []


async def test_stays_are_rounded_outward_to_five_minutes(bot):
    await bot.book("ann", "2 people Thursday 17:02")
    assert (await bot.say("ben", "2 people Thursday 19:03")).asking == ["time"]
    assert (await bot.say("ben", "19:05")).asking == ["confirm"]


@pytest.mark.parametrize("when", ["Friday at 12:30am", "Saturday at 00:30", "金曜の24時半"])
async def test_a_table_after_midnight_is_on_the_evening_before(bot, when):
    booking = await bot.book("ann", f"2 people {when}")
    assert (str(booking.day), f"{booking.local:%a %H:%M}") == ("2030-05-10", "Sat 00:30")


async def test_a_bare_hour_is_asked_about_only_where_both_can_be_booked(open_bot):
    bot = await open_bot(venue(hours="08:00-22:00"))
    assert (await bot.say("ben", "table for 2 on Sunday at 7")).draft["time"] == "19:00"
    answer = await bot.say("ann", "table for 2 on Sunday at 9")
    assert (answer.asking, list(answer.buttons)) == (["time"], ["09:00", "21:00"])
    assert (await bot.say("ann", "in the evening", mention=False)).draft["time"] == "21:00"


async def test_a_time_that_the_clocks_skip_is_refused(open_bot):
    bot = await open_bot(
        venue(hours="00:00-22:00").replace("Asia/Tokyo", "Europe/London").replace("00:00-01:00", "17:00-23:00")
    )
    answer = await bot.say("ann", "2 people on 30 March 2031 at 1:30am")
    assert answer.asking == ["time"]
    assert "clocks go forward" in answer.text


async def test_with_several_venues_the_bot_asks_which(open_bot):
    bot = await open_bot(venue() + venue(name="Juniper Room"))
    answer = await bot.say("ann", "table for 2 on Sunday at 7pm")
    assert (answer.asking, list(answer.buttons)) == (["restaurant"], ["Hinoki", "Juniper Room"])
    assert (await bot.tap("ann", answer.buttons["Juniper Room"])).asking == ["confirm"]


async def test_tomorrow_is_the_named_venues_tomorrow(open_bot):
    bot = await open_bot(venue() + venue(name="Juniper").replace("Asia/Tokyo", "America/Los_Angeles"))
    assert (await bot.say("ann", "table for 2 at Juniper tomorrow at 7pm")).draft["date"] == "2030-05-08"
    assert (await bot.say("ben", "table for 2 at Hinoki tomorrow at 7pm")).draft["date"] == "2030-05-09"


async def test_an_unlisted_restaurant_is_a_request_in_a_named_zone(bot):
    booking = await bot.book("ann", "book Chez Odile for 30 on Monday at 3pm")
    assert (booking.status, booking.restaurant, booking.tables) == ("requested", "Chez Odile", ())
    assert "somebody must phone" in bot.last.text
    assert "15:00 (Japan Time)" in bot.last.text
    assert "confirmed" not in bot.last.text


async def test_unlisted_restaurants_can_be_refused(open_bot):
    bot = await open_bot("outside_requests = false\n" + venue())
    answer = await bot.say("ann", "book Chez Odile for 2 on Sunday at 7pm")
    assert (answer.asking, list(answer.buttons)) == (["restaurant"], ["Hinoki"])
    assert (await bot.say("ann", "Hinoki")).asking == ["confirm"]


async def test_a_second_booking_at_the_same_time_is_pointed_out(open_bot):
    bot = await open_bot(venue(tables=ROOM))
    await bot.book("ann", "2 people Thursday 7pm")
    assert "already have" in (await bot.say("ann", "book a table for 2 Thursday 8pm", thread="other")).text
