"""What an unlisted restaurant said, told early, late or with more in the same breath. Today is Wednesday 8 May."""

import pytest

DRAFT = "book Chez Odile for 4 on Friday at 7pm"
REQUESTED = (DRAFT, "yes")


async def book(thread):
    return [f"{b.local:%a %H:%M} {b.party_size} {b.status}" for b in await thread.bot.bookings()]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ((DRAFT, "I phoned and they confirmed", "yes"), ["Fri 19:00 4 confirmed"]),
        ((DRAFT, "電話して予約が取れました", "はい"), ["Fri 19:00 4 confirmed"]),
        ((DRAFT, "they confirmed", "they confirmed"), ["Fri 19:00 4 confirmed"]),
        ((DRAFT, "they confirmed", "at Maple Grill", "yes"), ["Fri 19:00 4 requested"]),
        (("I phoned Chez Odile and they confirmed Friday at 7pm for 4", "yes"), ["Fri 19:00 4 confirmed"]),
        ((*REQUESTED, "they confirmed", "they confirmed for 8pm", "yes"), ["Fri 20:00 4 confirmed"]),
        ((*REQUESTED, "they confirmed", "they confirmed"), ["Fri 19:00 4 confirmed"]),
        ((*REQUESTED, "they confirmed", "they're full", "no"), ["Fri 19:00 4 confirmed"]),
        ((*REQUESTED, "they confirmed", "the restaurant had to cancel our table", "yes"), ["Fri 19:00 4 declined"]),
        ((*REQUESTED, "they confirmed", "お店からキャンセルされました", "はい"), ["Fri 19:00 4 declined"]),
        ((*REQUESTED, "they can only do 6pm or 9pm", "9pm"), ["Fri 21:00 4 requested"]),
        ((*REQUESTED, "they're full", "try Saturday", "yes"), ["Fri 19:00 4 declined", "Sat 19:00 4 requested"]),
        ((*REQUESTED, "they're full", "they confirmed", "yes"), ["Fri 19:00 4 declined", "Fri 19:00 4 confirmed"]),
        ((*REQUESTED, "They offered Sunday, I said I'd check with the others"), ["Sun 19:00 4 requested"]),
        ((*REQUESTED, "they can do Saturday at 6pm or 9pm", "9pm"), ["Sat 21:00 4 requested"]),
        ((*REQUESTED, "they can only do 6 or 9", "the later one"), ["Fri 21:00 4 requested"]),
        ((*REQUESTED, "they can only do 6 or 9", "遅いほうで取れました"), ["Fri 21:00 4 confirmed"]),
        ((*REQUESTED, "they can only do 6 or 9", "they confirmed", "6pm"), ["Fri 18:00 4 confirmed"]),
        ((*REQUESTED, "they can only do 9pm", "Yes, it's booked"), ["Fri 21:00 4 confirmed"]),
        ((*REQUESTED, "we're on the waitlist"), ["Fri 19:00 4 requested"]),
    ],
)
async def test_a_report_ends_in_what_the_restaurant_has(thread, turns, expected):
    last = await thread.say(*turns)
    assert (sorted(await book(thread)), last.asking) == (sorted(expected), [])


@pytest.mark.parametrize(("answer", "status"), [("yes", "declined"), ("no", "requested")])
async def test_a_refusal_among_unread_words_is_checked(thread, answer, status):
    asked = await thread.say(*REQUESTED, "they're full, but the zorblat annexe would take us")
    assert "Did Chez Odile turn this down?" in asked.text
    assert await book(thread) == ["Fri 19:00 4 requested"]
    await thread.say(answer)
    assert await book(thread) == [f"Fri 19:00 4 {status}"]


async def test_thanks_are_not_told_that_a_request_is_all_set(thread):
    assert "stays a request" in (await thread.say(*REQUESTED, "ok")).text


async def test_the_restaurants_own_number_heads_the_sheet(thread):
    sheet = await thread.say(f"{DRAFT}, their number is 03-1234-5678", "yes", "I'll phone them")
    assert sheet.text.index("their number is 03-1234-5678") < sheet.text.index("Ask for")


async def test_a_bare_number_is_not_said_to_be_the_guests(thread):
    assert "Phone number: 03-1234-5678" in (await thread.say(f"{DRAFT}, 03-1234-5678", "yes")).text


async def test_that_they_can_cope_with_an_allergy_does_not_take_it_off(thread):
    last = await thread.say(f"{DRAFT}, nut allergy", "yes", "7 is fine and they can handle the nut allergy")
    assert "take off" not in last.text and "nut allergy" in await thread.allergies()


async def test_a_restaurants_number_does_not_follow_to_the_next(thread):
    turns = f"{DRAFT}, nut allergy, their number is 03-1234-5678", "yes", "they're full", "try Maple Grill instead"
    assert (await thread.say(*turns)).draft["notes"] == ["nut allergy"]


@pytest.mark.parametrize(
    "turns",
    [
        ("book Chez Odile (03-1234-5678) for 4 on Friday at 7pm",),
        ("「Chez Odile」03-1234-5678 に金曜19時、4名で予約お願い",),
        (f"{DRAFT}, 03-1234-5678", "that is the restaurant's number"),
        (f"{DRAFT}, 03-1234-5678", "それはお店の番号です"),
    ],
)
async def test_a_number_that_goes_with_the_restaurant_is_not_the_guests(thread, turns):
    await thread.say(*turns, "yes")
    (booking,) = await thread.bot.bookings()
    assert ([note.text for note in booking.notes], booking.phone) == (["Chez Odile 03-1234-5678"], "")


@pytest.mark.parametrize("plea", ["can you call them for me?", "代わりに電話してもらえる？"])
async def test_a_plea_to_phone_is_no_note(thread, plea):
    assert (await thread.say(f"{DRAFT}. {plea}")).draft["notes"] == []


async def test_a_note_that_comes_with_their_yes_needs_no_further_call(thread):
    turns = *REQUESTED, "they confirmed. Put it under Okafor, and we need a high chair", "yes"
    last = await thread.say(*turns)
    assert "won't know" not in last.text and await book(thread) == ["Fri 19:00 4 confirmed"]


@pytest.mark.parametrize(
    ("when", "choices"),
    [
        ("on Friday at 7pm, or 8pm if they're full", "20:00"),
        ("on Friday between 7 and 8pm", "19:00–20:00"),
        ("on Friday, otherwise Saturday, at 7pm", "Sat 11 May"),
        ("on Friday at 7pm, otherwise Saturday at 6pm", "Sat 11 May 18:00"),
    ],
)
async def test_whoever_phones_is_told_what_else_would_do(thread, when, choices):
    reply = await thread.say(f"book Chez Odile for 4 {when}")
    assert f"ask for {choices}." in reply.text
    await thread.say("yes")
    assert await book(thread) == ["Fri 19:00 4 requested"]


@pytest.mark.parametrize("when", ["before 8pm", "after 6pm"])
async def test_a_wish_with_one_end_is_given_no_other(thread, when):
    reply = await thread.say(f"book Chez Odile for 4 on Friday {when}")
    assert (reply.asking, "ask for" in reply.text) == (["confirm"], False)
