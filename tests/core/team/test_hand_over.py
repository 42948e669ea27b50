import pytest


@pytest.fixture
async def booking(team):
    return await team.bot.book("ann", "4 people on Sunday at 7pm, I have a sesame allergy", thread="team")


async def owner(team):
    return (await team.booking()).owner.removeprefix("terminal:")


@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("please hand this over to <@ben>", "I'll take it"),
        ("I'm away then. Can you transfer my booking to <@ben>?", "sure"),
        ("<@ben> is taking over", "yes"),
        ("make <@ben> the organiser", "accept"),
        ("この予約を<@ben>さんに引き継いでください", "引き受けます"),
        ("幹事を<@ben>さんに交代します", "はい"),
    ],
)
async def test_a_booking_is_theirs_once_they_accept(team, booking, offer, answer):
    assert "@ben" in (await team.say("ann", offer)).public
    assert (await team.say("cy", answer)).replies == []
    assert (await team.say("ben", "what a week")).replies == []
    assert await owner(team) == "ann"
    await team.say("ben", answer)
    taken = await team.booking()
    assert (await owner(team), taken.guest_name, taken.asked) == ("ben", "ben", booking.asked)
    assert (await team.ask(f"cancel {booking.code}")).asking == []
    assert (await team.say("ben", "cancel it")).asking == ["confirm"]


async def test_an_offer_can_be_declined_withdrawn_or_left_to_run_out(team, booking):
    async def offer():
        return (await team.say("ann", "hand it over to <@ben>")).buttons

    buttons = await offer()
    await team.tap("cy", buttons["Take it over"])
    assert "@ann ben won't" in (await team.say("ben", "no thanks")).public
    await team.tap("ann", (await offer())["Withdraw the offer"])
    assert "no longer stands" in (await team.tap("ben", buttons["Take it over"])).text
    await offer()
    await team.bot.wait(days=8)
    assert "no longer stands" in (await team.tap("ben", buttons["Take it over"])).text
    assert await owner(team) == "ann"


async def test_only_the_owner_offers_and_to_one_person(team, booking):
    assert "Take it over" not in (await team.ask(f"transfer {booking.code} to <@cy>", user="ben")).buttons
    assert "one colleague" in (await team.say("ann", "hand it over to <@ben> or <@cy>")).text


async def test_the_givers_words_stay_theirs_to_erase(team, booking):
    await team.say("ann", "hand it over to <@ben>")
    await team.say("ben", "yes")
    assert [note.author_name for note in (await team.booking()).allergies] == ["ann"]
    await team.ask("forget me")
    await team.say("ann", "yes")
    kept = await team.booking()
    assert (kept.status, kept.notes, kept.guest_name) == ("confirmed", (), "ben")


async def test_a_member_who_takes_over_changes_places_with_the_owner(team, booking):
    await team.say("ann", "open it to the thread")
    await team.say("ben", "I'm in +1")
    await team.say("ann", "hand it over to <@ben>")
    await team.say("ben", "yes")
    assert "ben +1, ann" in team.card and (await team.booking()).party_size == 6
    await team.say("ann", "count me out")
    assert (await team.booking()).party_size == 5


@pytest.mark.parametrize("offer", ["hand the poll over to <@ben>", "日程調整を<@ben>さんに引き継いで"])
async def test_a_poll_is_handed_over_with_its_votes(team, offer):
    await team.ask("find a date: May 14 or 15 at 7pm")
    await team.say("cy", "15th")
    await team.say("ann", offer)
    await team.say("ben", "yes")
    assert "Only ben" in (await team.say("ann", "book the winner")).text
    await team.say("ben", "book the winner")
    await team.say("ben", "yes")
    assert (await owner(team), (await team.booking()).party_size) == ("ben", 3)
