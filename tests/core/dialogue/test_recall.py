"""What was said before a booking began is not asked for again. Today is Wednesday 8 May."""

import pytest

from tests.core.dialogue.conftest import Thread


@pytest.fixture
async def anywhere(open_bot):
    return Thread(await open_bot(""), "dinner")


@pytest.mark.parametrize(
    ("earlier", "name"),
    [
        ("what's the address of Blue Fig?", "Blue Fig"),
        ("can you tell me about the copper ladle please", "copper ladle"),
        ("Is Osteria Verde any good?", "Osteria Verde"),
    ],
)
async def test_a_restaurant_that_was_asked_about_is_the_one_to_book(anywhere, earlier, name):
    answer = await anywhere.say(earlier, "book it for 2 on Friday at 7pm")
    assert (answer.draft["restaurant"], answer.asking) == (name, ["confirm"])


async def test_the_request_has_the_last_word(anywhere):
    answer = await anywhere.say("what's the address of Blue Fig?", "book Osteria Verde for 2 on Friday at 7pm")
    assert answer.draft["restaurant"] == "Osteria Verde"


async def test_it_is_forgotten_after_an_hour(anywhere):
    await anywhere.say("what's the address of Blue Fig?")
    await anywhere.bot.wait(minutes=61)
    assert (await anywhere.say("book it for 2 on Friday at 7pm")).asking == ["restaurant"]


async def test_a_mention_takes_nobody_away_from_a_listed_venue_unasked(thread):
    answer = await thread.say("what's the address of Blue Fig?", "book a table for 2 on Friday at 7pm")
    assert answer.asking == ["restaurant"] and {"Blue Fig", "Hinoki"} <= answer.buttons.keys()


async def test_the_same_day_is_the_one_that_was_named_last(thread):
    answer = await thread.say("what are your hours on Saturday?", "table for 2 at 7pm the same day")
    assert answer.draft["date"] == "2030-05-11"


@pytest.mark.parametrize("text", ["the same again next week", "その次の週も同じ時間と人数で。名前は同じで"])
async def test_a_table_is_repeated_a_week_on(thread, text):
    await thread.say("table for 2 on Friday at 7pm under the name Okafor", "yes", text, "yes")
    bookings = sorted(await thread.bot.bookings(), key=lambda booking: booking.starts_at)
    assert [(f"{b.local:%d %H:%M}", b.party_size, b.guest_name) for b in bookings] == [
        ("10 19:00", 2, "Okafor"),
        ("17 19:00", 2, "Okafor"),
    ]


DROPPED = ("table for 3 on Friday at 7pm, nut allergy", "never mind")


@pytest.mark.parametrize(
    "text", ["can we have that table after all?", "book what I said before", "さっきの内容でお願いします"]
)
async def test_a_dropped_draft_is_taken_up_again_whole(thread, text):
    assert (await thread.say(*DROPPED, text)).asking == ["confirm"]
    await thread.say("yes")
    assert await thread.stored() == [("Fri 19:00", 3, "nut allergy")]


async def test_any_other_request_starts_afresh(thread):
    assert (await thread.say(*DROPPED, "table on Saturday at 8pm")).asking == ["party_size"]


@pytest.mark.parametrize("is_erased", [False, True])
async def test_a_dropped_draft_goes_after_an_hour_or_with_forget_me(thread, is_erased):
    await thread.say(*DROPPED)
    await (thread.beside("other").say("forget me", "yes") if is_erased else thread.bot.wait(minutes=61))
    assert (await thread.say("book it after all")).draft["notes"] == []
