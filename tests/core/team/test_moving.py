"""A dinner goes to another restaurant."""

import pytest

from tests.core.team.conftest import ROOMY, Team
from tests.harness import venue


@pytest.fixture
async def team(open_bot):
    """Ann has a table at Hinoki, and Ben has joined it."""
    team = Team(await open_bot(ROOMY + venue(name="Kamome", tables=(("K", 6),))))
    await team.bot.book("ann", "Hinoki, 2 people on Sunday at 7pm, window seat please", thread="team")
    await team.say("ann", "open it to the thread")
    await team.say("ben", "I'm in, allergic to prawns")
    return team


async def live(team):
    return {booking.restaurant: booking for booking in await team.bot.bookings() if booking.live}


@pytest.mark.parametrize(
    "text",
    ["can we move it to Kamome?", "book Kamome instead", "お店をKamomeに変更してください", "代わりにKamomeを予約"],
)
async def test_one_yes_moves_the_table_with_its_group_and_notes(team, text):
    assert "Hinoki" in (await team.ask(text)).text and list(await live(team)) == ["Hinoki"]
    moved = await team.say("ann", "yes")
    ((name, booking),) = (await live(team)).items()
    assert (name, booking.day.day, booking.minute, booking.party_size) == ("Kamome", 12, 19 * 60, 3)
    assert [note.text for note in booking.all_notes] == ["window seat please", "allergic to prawns"]
    assert "The dinner is still on: Kamome" in moved.only_for("ben") and "dinner is cancelled" not in moved.text
    files = [reply["file"]["text"] for reply in moved.replies if reply["thread"] == "ben"]
    assert ["METHOD:CANCEL" in file for file in files] == [False, True]


async def test_a_full_restaurant_costs_no_table(team):
    await team.ask("move it to Kamome")
    await team.bot.book("zed", "Kamome, 6 people on Sunday at 7pm")
    assert "full" in (await team.say("ann", "yes")).text
    assert (await live(team))["Hinoki"].party_size == 3


async def test_a_sure_table_stays_while_the_next_is_only_requested(team):
    assert "stands until you cancel it" in (await team.ask("switch it to Osteria Verde")).text
    await team.say("ann", "yes")
    old = (await live(team))["Hinoki"]
    await team.ask(f"cancel {old.code}")
    assert "still on: Osteria Verde" in (await team.say("ann", "yes")).only_for("ben")


async def test_both_can_be_kept(team):
    await team.tap("ann", (await team.ask("move it to Kamome")).buttons["Keep both"])
    await team.say("ann", "yes")
    assert set(await live(team)) == {"Hinoki", "Kamome"}


async def test_a_table_at_another_time_is_not_taken_for_a_move(team):
    await team.ask("actually, book Kamome for 2 on Saturday at 6pm")
    await team.say("ann", "yes")
    assert set(await live(team)) == {"Hinoki", "Kamome"}


async def test_naming_the_first_restaurant_again_changes_its_booking(team):
    code = (await live(team))["Hinoki"].code
    for words in ("move it to Kamome", "no, Hinoki at 8pm", "yes"):
        await team.ask(words)
    assert [(b.code, b.minute) for b in (await live(team)).values()] == [(code, 20 * 60)]


async def test_who_joins_and_what_is_noted_before_the_yes_comes_along(team):
    await team.ask("move it to Kamome")
    await team.say("cy", "count me in")
    await team.say("dee", "I'm allergic to celery")
    assert (await team.say("ann", "yes")).asking == ["confirm"] and list(await live(team)) == ["Hinoki"]
    await team.say("ann", "yes")
    booking = (await live(team))["Kamome"]
    assert booking.party_size == 4 and "I'm allergic to celery" in [note.text for note in booking.allergies]


async def test_a_move_from_elsewhere_shows_no_notes_there_and_keeps_the_groups_thread(team):
    asked = await team.bot.say("ann", "move my booking to Kamome", thread="other")
    done = await team.bot.say("ann", "yes", thread="other")
    showing = [r for r in (*asked.replies, *done.replies) if r["thread"] == "other" and "window" in r["text"]]
    assert {reply["only_for"] for reply in showing} == {"ann"}
    await team.say("cy", "count me in")
    assert (await live(team))["Kamome"].party_size == 4


async def test_the_group_waits_along_and_may_leave_meanwhile(team):
    full = await team.bot.book("zed", "Kamome, 6 people on Sunday at 7pm")
    await team.say("cy", "count me in")
    await team.ask("move it to Kamome")
    waiting = await team.say("ann", "put us on the waitlist")
    assert "stands until you cancel it" in waiting.public
    out = next(reply for reply in waiting.replies if reply["thread"] == "cy")["buttons"][0]["id"]
    await team.bot.tap("cy", out)
    await team.bot.say("zed", f"cancel {full.code}")
    await team.bot.say("zed", "yes")
    assert "now confirmed" in (await team.say("ann", "yes")).only_for("ben")
    booking = (await live(team))["Kamome"]
    assert (booking.status, booking.party_size, [m.name for m in booking.members]) == ("confirmed", 3, ["ben"])


async def test_a_refusal_on_the_phone_does_not_call_the_dinner_off(team):
    for words in ("switch it to Osteria Verde", "yes"):
        await team.ask(words)
    assert "Osteria Verde has no table" in (await team.ask("they're fully booked")).only_for("ben")
