from tests.harness import venue


async def wait_for(bot, user, text):
    assert (await bot.say(user, text)).asking == ["time"]
    await bot.say(user, "add me to the waitlist", mention=False)
    return next(booking for booking in await bot.bookings() if booking.owner == f"terminal:{user}")


async def cancel(bot, user):
    await bot.say(user, "cancel my booking")
    return await bot.say(user, "yes")


async def test_a_freed_table_is_held_for_the_first_party_that_fits(open_bot):
    bot = await open_bot(venue(tables=(("A", 2), ("B", 4))))
    await bot.book("ann", "2 people Sunday 7pm")
    await bot.book("ben", "4 people Sunday 7pm")
    too_large, first, second = [
        await wait_for(bot, u, f"{n} people Sunday 7pm") for u, n in (("x", 4), ("z", 2), ("y", 2))
    ]
    offer = await cancel(bot, "ann")
    assert "come free" in offer.in_thread("z")
    assert [(await bot.booking(b)).tables for b in (too_large, first, second)] == [(), ("A",), ()]
    assert (await bot.say("cy", "2 people Sunday 7pm")).asking == ["time"]
    assert "somebody else" in (await bot.tap("y", offer.buttons["Take it"], thread="z")).text
    await bot.tap("z", offer.buttons["Take it"])
    assert (await bot.booking(first)).status == "confirmed"


async def test_an_offer_passes_on_when_it_runs_out_even_across_a_restart(bot):
    await bot.book("ann", "2 people Sunday 7pm")
    first, second = [await wait_for(bot, user, "2 people Sunday 7pm") for user in ("ben", "cy")]
    offer = await cancel(bot, "ann")
    await bot.restart()
    assert (await bot.wait(minutes=29)).replies == []
    lapsed = await bot.wait(minutes=1)
    assert "off the waitlist" in lapsed.in_thread("ben")
    assert "come free" in lapsed.in_thread("cy")
    assert "out of date" in (await bot.tap("ben", offer.buttons["Take it"])).text
    await bot.say("cy", "yes please", mention=False)
    assert [(await bot.booking(b)).status for b in (first, second)] == ["cancelled", "confirmed"]
    assert (await bot.wait(hours=1)).replies == []


async def test_saying_no_passes_the_table_on_at_once(bot):
    await bot.book("ann", "2 people Sunday 7pm")
    for user in ("ben", "cy"):
        await wait_for(bot, user, "2 people Sunday 7pm")
    await cancel(bot, "ann")
    assert "come free" in (await bot.say("ben", "no thanks", mention=False)).in_thread("cy")


async def test_a_move_and_an_early_finish_free_tables_too(bot):
    first = await bot.book("ann", "2 people today 5pm")
    await bot.book("ben", "2 people Sunday 7pm")
    await wait_for(bot, "cy", "2 people today 6:30pm")
    await wait_for(bot, "dee", "2 people Sunday 7pm")
    await bot.say("ben", "move it to Saturday")
    assert "come free" in (await bot.say("ben", "yes")).in_thread("dee")
    await bot.wait(hours=9)
    assert "come free" in (await bot.say("host", f"/host done {first.code}")).in_thread("cy")


async def test_a_large_party_from_the_waitlist_still_waits_for_staff(open_bot):
    bot = await open_bot(venue("approve_from = 4"))
    await bot.book("ann", "2 people Sunday 7pm")
    waiting = await wait_for(bot, "ben", "4 people Sunday 7pm")
    await cancel(bot, "ann")
    await bot.say("ben", "yes")
    assert (await bot.booking(waiting)).status == "pending"


async def test_a_wait_ends_when_its_time_comes(bot):
    await bot.book("ann", "2 people today 7pm")
    waiting = await wait_for(bot, "ben", "2 people today 7pm")
    assert "no table came free" in (await bot.wait(hours=10)).in_thread("ben")
    assert (await bot.booking(waiting)).status == "cancelled"


async def test_nobody_waits_for_a_time_that_is_free(bot):
    answer = await bot.say("ann", "put me on the waitlist for 2 on Sunday at 7pm")
    assert answer.asking == ["confirm"]
    assert await bot.bookings() == []


async def test_one_reminder_comes_a_day_ahead_and_still_coming_reaches_the_sheet(bot):
    await bot.book("ann", "2 people Friday 7pm")
    await bot.restart()
    assert (await bot.wait(hours=33, minutes=59)).replies == []
    reminder = await bot.wait(minutes=1)
    assert list(reminder.buttons) == ["Still coming", "Cancel"]
    await bot.restart()
    await bot.tap("ann", reminder.buttons["Still coming"])
    assert (await bot.wait(hours=5)).replies == []
    assert "still coming" in (await bot.say("host", "/host sheet Friday")).text
    assert (await bot.tap("ann", reminder.buttons["Cancel"])).asking == ["confirm"]


async def test_a_reminder_follows_a_change_and_dies_with_a_cancellation(bot):
    await bot.book("ann", "2 people Friday 7pm")
    await bot.book("ben", "2 people Saturday 7pm")
    await bot.say("ann", "move it to Sunday")
    await bot.say("ann", "yes")
    await cancel(bot, "ben")
    assert (await bot.wait(hours=81)).replies == []
    assert "Sun 12 May" in (await bot.wait(hours=1)).in_thread("ann")


async def test_a_change_of_party_after_the_reminder_brings_no_second_one(bot):
    await bot.book("ann", "2 people Friday 7pm")
    assert (await bot.wait(hours=34)).replies
    await bot.say("ann", "make it 3 people")
    await bot.say("ann", "yes")
    assert (await bot.wait(hours=20)).replies == []


async def test_no_reminder_for_a_booking_made_inside_the_day_or_already_past(bot):
    await bot.book("ann", "2 people today 9pm")
    await bot.book("ben", "2 people Friday 7pm")
    assert (await bot.wait(hours=1)).replies == []
    assert (await bot.wait(days=4)).replies == []


async def test_running_late_reaches_staff_and_moves_nothing(bot):
    booking = await bot.book("ann", "2 people today 7pm")
    answer = await bot.say("ann", "we're running 20 minutes late", mention=False)
    assert "20 minutes late" in answer.only_for("host")
    assert "told the staff" in answer.in_thread("ann")
    assert (await bot.booking(booking)).starts_at == booking.starts_at
    assert "20 min late" in (await bot.say("host", "/host sheet")).text


async def test_running_late_for_an_unlisted_restaurant_says_to_phone(bot):
    await bot.book("ann", "book Chez Odile for 2 today at 7pm")
    assert "please phone" in (await bot.say("ann", "running 10 minutes late")).text
