"""Wording that once became a note, a new booking or silence."""

import pytest

from tests.core.team.conftest import Team
from tests.harness import venue

TWO = venue(tables=(("A", 8),)) + venue(tables=(("A", 8),), name="炉端かもめ")


@pytest.fixture
async def two(open_bot):
    return Team(await open_bot(TWO))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("金曜19時にかもめ6名でお願いします", "炉端かもめ"),
        ("かもめで送別会をします。金曜19時に6名", "炉端かもめ"),
        ("金曜19時に6名、お店はカモメね", "炉端かもめ"),
        ("金曜19時に「鮨かもめ」を6名で予約して", "鮨かもめ"),
    ],
)
async def test_a_venue_goes_by_the_kana_that_end_its_name(two, text, expected):
    assert (await two.ask(text)).draft["restaurant"] == expected


async def test_a_venues_name_does_not_change_the_language(two):
    await two.ask("6 people at Hinoki on Friday at 7pm")
    assert "Shall I book" in (await two.ask("no, 炉端かもめ instead")).text


async def test_another_restaurant_is_no_allergy(two):
    await two.ask("6 people at Hinoki on Friday at 7pm, one of us is coeliac")
    answer = await two.ask("hm, Kamomeya instead")
    assert answer.draft["notes"] == ["one of us is coeliac"]


async def test_a_call_for_people_with_no_booking_counts_heads(two):
    await two.ask("5/14の19時にかもめで歓迎会。メンバー募集して")
    await two.say("ben", "ぜひ！")
    await two.say("cy", "行きます。新人の子も連れて行っていいですか？")
    await two.say("dee", "参加します")
    await two.say("dee", "甥の分も含めて2名で")
    assert "ann, ben, cy +1, dee +1" in two.card.replace("、", ", ")


async def test_asking_the_bot_for_a_seat_starts_no_booking(team):
    await team.bot.book("ann", "2 people on Sunday at 7pm", thread="team")
    await team.ask("open it to the thread")
    assert list((await team.ask("is there space for one more?", user="ben")).buttons) == ["In", "Out"]


async def test_an_order_and_an_absence_in_one_message(team):
    await team.ask("find a date for dinner: May 14 or 15, at 7pm")
    for name in ("ben", "cy"):
        await team.say(name, "both work")
    await team.ask("Ben is ill so he won't be joining. Book the 15th")
    await team.ask("yes")
    booking = await team.booking()
    assert (booking.day.day, [member.name for member in booking.members]) == (15, ["cy"])


async def test_putting_a_booking_under_a_colleague_offers_it(team):
    await team.bot.book("ann", "2 people on Sunday at 7pm", thread="team")
    await team.ask("please put the booking under <@ben>'s name")
    await team.say("ben", "I'll take it")
    assert (await team.booking()).owner.endswith("ben")


async def test_guests_who_cannot_be_counted_are_asked_about(team):
    await team.ask("find a date for dinner: May 14 or 15, at 7pm")
    assert "how many" in (await team.say("ben", "Wednesday works, I'll bring some trainees")).only_for("ben")
    await team.say("ben", "plus 2")
    assert "ben +2" in team.card


async def test_adding_a_day_leaves_a_new_organisers_answers_alone(team):
    await team.ask("find a date for dinner: May 14 or 15, at 7pm")
    await team.say("ben", "the 15th works")
    await team.ask("hand the poll over to <@ben>")
    await team.say("ben", "I'll take it")
    await team.ask("add the 16th", user="ben")
    fourteenth, later = team.card.split("Wed 15 May")
    assert "○ ann\n" in fourteenth and later.count("ben") == 2


@pytest.mark.parametrize(
    "texts",
    [["開始を20時に遅らせてください"], ["something hush-hush for the boss please", "no, move it to 8pm"]],
)
async def test_a_new_time_leaves_no_note(team, texts):
    await team.bot.book("ann", "2 people on Sunday at 7pm", thread="team")
    for text in (*texts, "yes"):
        await team.ask(text)
    booking = await team.booking()
    assert (booking.minute, booking.notes) == (20 * 60, ())
