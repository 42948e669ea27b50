import pytest

from core.dialogue.host.verbs import VERBS
from tests.harness import venue

ROOM = (("A", 2), ("B", 4, "C"), ("C", 4))
CHANNEL = 'staff_channel = "terminal:staff"'


@pytest.fixture
async def bot(open_bot):
    return await open_bot(venue("approve_from = 7", ROOM))


async def test_anybody_else_is_refused_every_command_and_button(bot):
    booking = await bot.book("ann", "8 people Thursday 7pm, lupin allergy")
    buttons = bot.last.buttons
    for verb in VERBS:
        answer = await bot.say("ann", f"/host {verb} {booking.code} Thursday A")
        assert (answer.text, answer.public) == ("Only the venue's staff can do that.", "")
    await bot.tap("ann", buttons[f"Approve {booking.code}"])
    assert await bot.booking(booking) == booking


async def test_staff_of_one_venue_have_no_say_at_another(open_bot):
    bot = await open_bot(venue() + venue(name="Juniper").replace("terminal:host", "terminal:other"))
    booking = await bot.book("ann", "2 people at Juniper Thursday 7pm")
    assert "no booking" in (await bot.say("host", f"/host cancel {booking.code}")).text
    assert "Only the venue's staff" in (await bot.say("host", "/host sheet Juniper Thursday")).text


async def test_after_midnight_the_sheet_is_still_the_evenings(bot):
    booking = await bot.book("ann", "2 people Friday 11:30pm")
    await bot.wait(days=2, hours=15, minutes=30)
    assert booking.code in (await bot.say("host", "/host sheet")).text


async def test_staff_speak_japanese_too(bot):
    booking = await bot.book("host", "/host 予約 森様 明日19時 2名")
    sheet = await bot.say("host", "/host 予約表 明日")
    assert "予約1件、計2名です。" in sheet.text
    assert "森" in booking.guest_name


async def test_a_phone_guest_is_booked_by_name_and_gaps_are_filled_by_command(bot):
    assert (await bot.say("host", "/host book Okafor Thursday 7pm")).asking == ["party_size"]
    assert (await bot.say("host", "/host 8 people")).asking == ["confirm"]
    assert not (await bot.say("host", "/host yes")).public
    (booking,) = await bot.bookings()
    assert (booking.guest_name, booking.status, booking.tables) == ("Okafor", "confirmed", ("B", "C"))
    assert "no upcoming" in (await bot.say("host", "/bookings")).text
    assert (await bot.wait(hours=12)).replies == []


async def test_a_walk_in_is_for_now(bot):
    await bot.wait(hours=9, minutes=7)
    booking = await bot.book("host", "/host book Okafor for 2")
    assert f"{booking.local:%a %H:%M}" == "Wed 18:07"


@pytest.mark.parametrize(
    ("verb", "status", "word"), [("approve", "confirmed", "approved"), ("decline", "declined", "declined")]
)
async def test_a_large_party_holds_its_tables_until_staff_answer(bot, verb, status, word):
    booking = await bot.book("ann", "7 people Thursday 7pm")
    assert booking.status == "pending"
    assert "approval" in bot.last.only_for("host")
    assert (await bot.say("ben", "4 people Thursday 7pm")).asking == ["time"]
    answer = await bot.say("host", f"/host {verb} {booking.code.lower().replace('-', '')}")
    assert word in answer.in_thread("ann")
    assert (await bot.booking(booking)).status == status
    assert "nothing has changed" in (await bot.say("host", f"/host {verb} {booking.code}")).text


async def test_growing_needs_approval_and_shrinking_does_not(bot):
    booking = await bot.book("ann", "4 people Thursday 7pm")
    statuses = []
    for size in (8, 7):
        await bot.say("ann", f"make it {size} people")
        await bot.say("ann", "yes")
        statuses.append((await bot.booking(booking)).status)
        await bot.say("host", f"/host approve {booking.code}")
    assert statuses == ["pending", "confirmed"]


async def test_an_approval_of_older_terms_approves_nothing(bot):
    booking = await bot.book("ann", "7 people Thursday 7pm")
    approve = bot.last.buttons[f"Approve {booking.code}"]
    await bot.say("ann", "make it 8 people")
    await bot.say("ann", "yes")
    assert "in the meantime" in (await bot.tap("host", approve)).text
    assert (await bot.booking(booking)).status == "pending"


async def test_staff_change_and_cancel_with_the_guest_told_and_all_in_the_history(bot):
    booking = await bot.book("ann", "明日19時に2名で予約")
    await bot.say("host", f"/host change {booking.code} to 8pm")
    assert "19:00 → 20:00" in (await bot.say("host", "yes", mention=False)).in_thread("ann")
    await bot.wait(minutes=5)
    asked = await bot.say("host", f"/host cancel {booking.code}")
    assert "キャンセルしました" in (await bot.tap("host", asked.buttons["Cancel booking"])).in_thread("ann")
    assert (await bot.say("host", f"/host show {booking.code}")).text.splitlines()[-3:] == [
        "Wed 8 May 09:00 · ann · booked 2030-05-09 19:00 ×2 A",
        "Wed 8 May 09:00 · terminal:host · changed 2030-05-09 19:00 ×2 A → 2030-05-09 20:00 ×2 A",
        "Wed 8 May 09:05 · terminal:host · cancelled",
    ]


async def test_seat_done_and_noshow(open_bot):
    bot = await open_bot()
    first = await bot.book("ann", "2 people today 5pm")
    second = await bot.book("ben", "2 people today 8pm")
    await bot.wait(hours=8)
    await bot.tap("host", (await bot.say("host", "/host sheet")).buttons["Seat ann"])
    assert "already seated" in (await bot.say("ann", "cancel my booking")).text
    assert (await bot.say("cy", "2 people today 6pm")).asking == ["time"]
    await bot.say("host", f"/host done {first.code}")
    assert (await bot.say("cy", "6pm")).asking == ["confirm"]
    await bot.wait(hours=3, minutes=15)
    await bot.say("host", f"/host noshow {second.code}")
    assert [(await bot.booking(b)).status for b in (first, second)] == ["finished", "no_show"]
    await bot.book("dee", "2 people today 9pm")
    assert "gone to another party" in (await bot.say("host", f"/host seat {second.code}")).text


async def test_an_allergy_is_noted_until_read_and_a_new_one_is_unread_again(bot):
    booking = await bot.book("ann", "2 people Thursday 7pm, lupin allergy")
    assert "Allergy (noted)" in (await bot.say("ann", "/bookings")).text
    button = (await bot.say("host", "/host sheet Thursday")).buttons["Allergy read ann"]
    told = await bot.tap("host", button)
    assert "have read" in told.only_for("ann")
    assert "safe" not in told.text
    assert "Allergy (read by staff)" in (await bot.say("ann", "/bookings")).text
    await bot.say("ann", "also allergic to celery")
    await bot.say("ann", "yes")
    await bot.tap("host", button)
    assert (await bot.booking(booking)).unread_allergy


async def test_closing_a_day_shows_who_is_affected_before_anything_happens(bot):
    first = await bot.book("ann", "2 people Thursday 7pm")
    phoned = await bot.book("host", "/host book Okafor for 2 Thursday 7pm")
    asked = await bot.say("host", "/host close Thursday")
    assert first.code in asked.only_for("host")
    assert all(booking.live for booking in await bot.bookings())

    latecomer = await bot.book("ben", "2 people Thursday 9pm")
    again = await bot.tap("host", asked.buttons["Confirm"])
    assert latecomer.code in again.text
    assert all(booking.live for booking in await bot.bookings())

    done = await bot.tap("host", again.buttons["Confirm"])
    assert all("closed that day" in done.in_thread(guest) for guest in ("ann", "ben"))
    assert phoned.code in done.only_for("host").partition("tell them yourself")[2]
    await bot.restart()
    assert "closed" in (await bot.say("cy", "2 people Thursday 7pm")).text
    await bot.say("host", "/host open Thursday")
    assert (await bot.say("cy", "Thursday")).asking == ["confirm"]


async def test_blocking_a_table_moves_whom_it_can_and_tells_the_rest(bot):
    movable = await bot.book("ann", "4 people Thursday 5pm")
    stuck = await bot.book("ben", "6 people Thursday 8pm")
    await bot.say("host", "/host block b Thursday")
    done = await bot.say("host", "yes", mention=False)
    assert ((await bot.booking(movable)).tables, (await bot.booking(stuck)).status) == (("C",), "cancelled")
    assert "at that time after all" in done.in_thread("ben")
    assert not done.in_thread("ann")
    assert (await bot.say("cy", "4 people Thursday 5pm")).asking == ["time"]
    await bot.say("cy", "waitlist please")
    assert "come free" in (await bot.say("host", "/host unblock B Thursday")).in_thread("cy")


@pytest.mark.parametrize(
    ("command", "hint"),
    [
        ("", "/host sheet [day]"),
        ("frobnicate", "/host help"),
        ("seat", "which booking"),
        ("seat KTR-222", "no booking KTR-222"),
        ("close", "which day"),
        ("sheet whenever", "as a day"),
        ("close yesterday", "in the past"),
        ("block Z9", "A, B, C"),
        ("open Monday", "venue file"),
    ],
)
async def test_a_command_that_cannot_run_says_why(bot, command, hint):
    assert hint in (await bot.say("host", f"/host {command}")).only_for("host")


async def test_the_staff_channel_hears_of_bookings_questions_and_calls_for_a_person(open_bot):
    bot = await open_bot(venue(CHANNEL))
    await bot.book("ann", "2 people Thursday 7pm")
    assert "New booking: ann" in bot.last.in_thread("staff")
    await bot.say("ann", "move it to 8pm")
    assert "19:00 → 20:00" in (await bot.say("ann", "yes")).in_thread("staff")
    assert not (await bot.say("ann", "do you have parking?")).in_thread("staff")
    assert "corkage" in (await bot.say("ann", "do you charge corkage?")).in_thread("staff")
    assert "ann would like to talk" in (await bot.say("ann", "can I speak to a human")).in_thread("staff")
