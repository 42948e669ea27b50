import pytest

from benchmarks.reseating import covers
from tests.harness import venue

ROOM = (("A", 4), ("B", 4), ("C", 6))


async def test_a_larger_party_stays_longer(open_bot):
    bot = await open_bot(venue("stay_minutes = 60\nstay_by_party = { 4 = 150 }"))
    small, large = await bot.book("ann", "3 people Thursday 5pm"), await bot.book("ben", "4 people Sunday 5pm")
    assert [(b.ends_at - b.starts_at).seconds // 60 for b in (small, large)] == [60, 150]


async def test_arrivals_are_paced_by_the_quarter_hour(open_bot):
    bot = await open_bot(venue("max_covers_per_quarter = 5", ROOM))
    await bot.book("ann", "4 people Thursday 7pm")
    assert (await bot.say("ben", "2 people Thursday 7:10pm")).asking == ["time"]
    assert (await bot.say("ben", "7:15pm")).asking == ["confirm"]
    assert (await bot.say("cy", "6 people Thursday 8pm")).asking == ["confirm"]


@pytest.mark.parametrize(
    ("rule", "text", "reason"),
    [
        ("min_notice_minutes = 600", "today 6pm", "600 minutes' notice"),
        ("max_days_ahead = 3", "Sunday 6pm", "up to Sat 11 May 2030"),
        ("closed_dates = [2030-05-12]", "Sunday 6pm", "closed on Sun 12 May"),
    ],
)
async def test_a_house_rule_refuses_by_name(open_bot, rule, text, reason):
    bot = await open_bot(venue(rule))
    assert reason in (await bot.say("ann", f"2 people {text}")).text
    assert (await bot.say("ben", "2 people Saturday 6pm")).asking == ["confirm"]


async def test_staff_are_not_held_to_notice_or_distance(open_bot):
    bot = await open_bot(venue("min_notice_minutes = 600\nmax_days_ahead = 3"))
    for when in ("today 6pm", "Sunday 6pm"):
        assert (await bot.book("host", f"/host book Mori for 2 {when}")).status == "confirmed"


async def test_the_limit_on_live_bookings_holds_across_threads(open_bot):
    bot = await open_bot(venue("max_bookings_per_guest = 1"))
    await bot.say("ann", "2 people Sunday 7pm", thread="early")
    await bot.book("ann", "2 people Thursday 7pm")
    assert "one at a time" in (await bot.say("ann", "yes", thread="early")).text
    assert (await bot.say("ann", "move it to 8pm")).asking == ["confirm"]
    assert len(await bot.bookings()) == 1


async def crowd(bot):
    """Leaves A taken early and B taken late, so that nobody fits in between without a move."""
    early = await bot.book("ann", "2 people Thursday 5pm")
    await bot.book("filler", "2 people Thursday 7pm")
    late = await bot.book("ben", "2 people Thursday 7pm")
    await bot.say("filler", "cancel my booking")
    await bot.say("filler", "yes")
    assert (early.tables, late.tables) == (("A",), ("B",))
    return early, late


async def test_unseated_parties_are_moved_to_make_room(open_bot):
    bot = await open_bot(venue(tables=ROOM[:2]))
    early, late = await crowd(bot)
    between = await bot.book("cy", "2 people Thursday 6pm")
    assert (await bot.booking(early)).tables == (await bot.booking(late)).tables != between.tables
    assert len(bot.last.replies) == 1
    shown = [(await bot.say("host", f"/host show {b.code}")).text for b in (early, late)]
    assert "moved to" in "".join(shown)


async def test_seated_parties_are_never_moved(open_bot):
    bot = await open_bot(venue(tables=ROOM[:2]))
    bookings = await crowd(bot)
    await bot.wait(days=1)
    for booking in bookings:
        await bot.say("host", f"/host seat {booking.code}")
    assert (await bot.say("cy", "2 people today 6pm")).asking == ["time"]


def test_reseating_wins_covers_over_first_fit():
    won = covers(evenings=5, requests=45)
    assert won["re-seating"] > won["first fit"]
