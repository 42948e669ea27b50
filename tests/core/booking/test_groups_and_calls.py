import pytest

from core.catalogue import catalogue, languages
from tests.harness import venue

OUTSIDE = "book Chez Odile for 2 on Sunday at 7pm, I have a sesame allergy"


async def dinner(bot, text="2 people Sunday 7pm"):
    booking = await bot.book("ann", text)
    return booking, (await bot.tap("ann", bot.last.buttons["Open to the thread"])).buttons


async def test_the_party_and_its_table_follow_in_and_out(open_bot):
    bot = await open_bot(venue(tables=(("A", 2), ("B", 4))))
    booking, buttons = await dinner(bot)
    await bot.tap("ben", buttons["In"], thread="ann")
    assert "already" in (await bot.tap("ben", buttons["In"], thread="ann")).only_for("ben")
    await bot.say("cy", "count me in", thread="ann", mention=False)
    grown = await bot.booking(booking)
    assert (grown.party_size, grown.tables) == (4, ("B",))

    refused = await bot.tap("dee", buttons["In"], thread="ann")
    assert "stays at 4 people" in refused.text
    assert await bot.booking(booking) == grown

    await bot.tap("ben", buttons["Out"], thread="ann")
    await bot.say("cy", "count me out", thread="ann", mention=False)
    await bot.tap("dee", buttons["Out"], thread="ann")
    shrunk = await bot.booking(booking)
    assert (shrunk.party_size, shrunk.tables) == (2, ("A",))


async def test_a_group_gives_nobody_a_say_over_the_booking(bot):
    booking, buttons = await dinner(bot)
    await bot.tap("ben", buttons["In"], thread="ann")
    assert (await bot.say("ben", "make it 8pm", thread="ann", mention=False)).replies == []
    assert (await bot.say("ben", f"cancel {booking.code}", thread="ann")).asking == []
    assert not (await bot.tap("cy", buttons["In"], thread="elsewhere")).public
    assert (await bot.booking(booking)).party_size == 3


async def test_only_the_owner_opens_a_booking_and_nobody_joins_before(bot):
    booking = await bot.book("ann", "2 people Sunday 7pm")
    await bot.tap("ben", bot.last.buttons["Open to the thread"], thread="ann")
    await bot.tap("ben", f"in:{booking.code}", thread="ann")
    assert await bot.booking(booking) == booking


async def test_a_members_diet_reaches_staff_and_not_the_thread(bot):
    _, buttons = await dinner(bot)
    await bot.tap("ben", buttons["In"], thread="ann")
    choices = await bot.tap("ben", buttons["My diet"], thread="ann")
    answers = [
        choices,
        await bot.tap("ben", choices.buttons["Vegan"], thread="ann"),
        await bot.say("ben", "I'm allergic to kiwi", thread="dm"),
    ]
    assert not any(answer.public for answer in answers)
    assert "kiwi" not in (await bot.say("ann", "/bookings")).text
    sheet = await bot.say("host", "/host sheet Sunday")
    assert "ben: Vegan" in sheet.text
    assert "kiwi" in sheet.text
    read = await bot.tap("host", next(iter(sheet.buttons.values())))
    assert "have read" in read.only_for("ben")
    assert not read.only_for("ann")


async def test_a_group_hears_of_a_cancellation_made_elsewhere(bot):
    await dinner(bot)
    await bot.say("ann", "cancel my booking", thread="other")
    assert "cancelled" in (await bot.say("ann", "yes", thread="other")).in_thread("ann")


async def test_a_request_comes_with_its_call_sheet(bot):
    await bot.book("ann", OUTSIDE)
    assert "Ask for a table for 2 people on Sun 12 May at 19:00" in bot.last.text
    sheet = await bot.tap("ann", bot.last.buttons["I'll phone"])
    assert "sesame" in sheet.only_for("ann")
    assert not sheet.public


async def test_a_volunteer_sees_the_sheet_only_once_the_owner_accepts(bot):
    booking = await bot.book("ann", OUTSIDE)
    claim = bot.last.buttons["I'll phone"]
    asked = await bot.tap("ben", claim, thread="ann")
    assert "sesame" not in asked.text
    assert "ben has already" in (await bot.tap("cy", claim, thread="ann")).only_for("cy")
    await bot.tap("ben", asked.buttons["Yes, please"], thread="ann")
    await bot.say("ben", "I phoned and they confirmed", thread="ann")
    assert (await bot.booking(booking)).status == "requested"

    sheet = await bot.tap("ann", asked.buttons["Yes, please"])
    assert "sesame" in sheet.only_for("ben")
    done = await bot.tap("ben", sheet.buttons["They confirmed"], thread="dm")
    assert "as recorded by ben" in done.in_thread("ann")
    assert (await bot.booking(booking)).status == "confirmed"


@pytest.mark.parametrize(
    ("words", "status", "minute"),
    [
        ("I rang and they confirmed", "confirmed", 1140),
        ("I called, they confirmed for 8pm", "confirmed", 1200),
        ("they can only do 8:30pm", "requested", 1230),
        ("I phoned but they're fully booked", "declined", 1140),
        ("電話して予約が取れました", "confirmed", 1140),
    ],
)
async def test_the_owner_may_just_say_what_the_restaurant_said(bot, words, status, minute):
    booking = await bot.book("ann", OUTSIDE)
    assert (await bot.say("ann", words, mention=False)).asking == []
    recorded = await bot.booking(booking)
    assert (recorded.status, recorded.minute) == (status, minute)


async def test_another_time_is_asked_for_and_recorded(bot):
    booking = await bot.book("ann", OUTSIDE)
    sheet = await bot.say("ann", "I'll phone them")
    assert (await bot.tap("ann", sheet.buttons["Booked for another time"])).asking == ["time"]
    await bot.say("ann", "8", mention=False)
    recorded = await bot.booking(booking)
    assert (recorded.status, recorded.minute) == ("confirmed", 1200)


async def test_a_listed_venue_is_never_confirmed_by_a_guests_word(open_bot):
    bot = await open_bot(venue("approve_from = 2"))
    booking = await bot.book("ann", "2 people Sunday 7pm")
    await bot.say("ann", "I phoned and they confirmed")
    assert (await bot.booking(booking)).status == "pending"


async def test_a_change_needs_another_call_and_outdates_the_sheet(bot):
    booking = await bot.book("ann", OUTSIDE)
    sheet = await bot.say("ann", "I'll phone them")
    await bot.tap("ann", sheet.buttons["They confirmed"])
    await bot.say("ann", "make it 5 people")
    await bot.say("ann", "yes")
    assert "out of date" in (await bot.tap("ann", sheet.buttons["They confirmed"])).text
    assert (await bot.booking(booking)).status == "requested"
    await bot.say("ann", "cancel my booking")
    assert "somebody must phone" in (await bot.say("ann", "yes")).text


async def test_the_bot_nudges_once_and_only_if_nobody_has_phoned(bot):
    await bot.book("ann", OUTSIDE)
    await bot.book("ben", OUTSIDE)
    await bot.say("ben", "I rang and they confirmed")
    await bot.restart()
    assert [reply["thread"] for reply in (await bot.wait(hours=3)).replies] == ["ann"]
    assert (await bot.wait(hours=24)).replies == []


async def test_forget_me_waits_for_a_yes_and_then_leaves_no_trace(open_bot):
    bot = await open_bot(venue(tables=(("A", 4), ("B", 4))))
    shared, buttons = await dinner(bot)
    await bot.tap("zephyrine", buttons["In"], thread="ann")
    await bot.say("zephyrine", "I'm allergic to lupin", thread="dm")
    past = await bot.book("zephyrine", "2 people today 5pm, quinoa allergy", thread="t1")
    coming = await bot.book("zephyrine", "2 people Saturday 5pm, lychee allergy", thread="t2")
    await bot.wait(hours=12)
    await bot.say("zephyrine", "明日2名、キウイアレルギーです", thread="t3")

    asked = await bot.say("zephyrine", "forget me", thread="dm")
    assert (asked.asking, asked.public) == (["confirm"], "")
    assert (await bot.booking(coming)).status == "confirmed"
    await bot.say("zephyrine", "yes", thread="dm")

    after = [await bot.booking(booking) for booking in (past, coming, shared)]
    assert [(b.status, b.party_size) for b in after] == [("confirmed", 2), ("cancelled", 2), ("confirmed", 2)]

    def traces(*words):
        stored = b"".join(file.read_bytes() for file in bot.venue_file.parent.glob("maitre.db*") if file.is_file())
        return [word for word in words if word.encode() in stored]

    assert traces("lupin", "quinoa", "lychee", "キウイ", "Hinoki") == ["Hinoki"]
    await bot.wait(minutes=10)  # the farewell itself had to be addressed to them
    assert traces("zephyrine") == []


@pytest.mark.parametrize("language", languages())
async def test_each_button_can_be_typed(bot, language):
    async def types(user, key, thread=None):
        return await bot.say(user, catalogue(language)(f"button.{key}"), thread=thread, mention=False)

    request = await bot.book("ann", OUTSIDE)
    await types("ann", "open_group")
    await types("ben", "in", "ann")
    assert (await types("ben", "diet", "ann")).buttons
    await types("ben", "claim", "ann")
    await types("ann", "let_call")
    assert (await types("ben", "rang_other", "ann")).asking == ["time"]
    await bot.say("ben", "20:00", thread="ann", mention=False)
    recorded = await bot.booking(request)
    assert (recorded.status, recorded.party_size, recorded.minute) == ("confirmed", 3, 1200)

    await bot.book("cy", "2 people Thursday 7pm")
    for user in ("dee", "eli"):
        await bot.say(user, "2 people Thursday 7pm")
        await types(user, "waitlist")
    await bot.say("cy", "forget me")
    for user, key in (("cy", "forget"), ("dee", "pass"), ("eli", "take")):
        await types(user, key)
    assert [b.owner for b in await bot.bookings() if b.live and b.tables] == ["terminal:eli"]
