"""Each part of a card, from the outbox to the screen and back to the core."""

from dataclasses import replace

import pytest

from adapters import drawing
from core import outbox
from core.flows import views
from core.messages import COLOURS, SIGNS, Button, Card, Choice, Persona, Place, Reply, Section
from core.pictures import BarChart, Picture
from tests.fakes.files import PNG
from tests.fakes.views import FORM

BUTTONS = (Button("a:1", "One"), Button("a:2", "Two"))
TIMES = Choice("Time", tuple(Button(f"at:{hour}", f"{hour}:00") for hour in range(25)))
ASKING = Card(
    "Which?", facts=(("Day", "Friday"),), buttons=BUTTONS, choices=(TIMES,), tone="question", lead="Fri 5 Mar"
)
CHART = Picture("covers.png", "Covers by day: Friday 12", BarChart("Covers", (("Friday", 12),)))
WITH_A_FORM = Card("Your table", buttons=(Button("form:open", "Change"),))


@pytest.fixture
def post(chat):
    """Posts a card in a thread of Ann's, or as she asks. Gives its key, and its messages."""

    async def post(card, how="in a thread", **more):
        await (chat.command("ann", "bookings") if how == "ephemeral" else chat.mention("ann", "help"))
        asked, keys = chat.heard[-1], []
        reply = {
            "in a thread": Reply(asked.place, card),
            "at the top": Reply(replace(asked.place, thread=""), card),
            "ephemeral": Reply(asked.place, card, asked.user, via=asked.via),
            "by DM": Reply(Place.direct(asked.user), card, asked.user),
        }[how]
        messages = await chat.run(lambda tx: keys.append(outbox.post(tx, replace(reply, **more))))
        return keys[0], messages

    return post


def edit(tx, place, text):
    outbox.post(tx, Reply(place, Card(text, buttons=BUTTONS), replaces="poll"))


async def test_each_tone_has_its_own_colour_and_sign_before_the_lead(chat, post):
    for tone, sign in SIGNS.items():
        _, [card] = await post(replace(ASKING, tone=tone, title="Sakura"))
        assert card.text.splitlines()[:3] == [f"{sign} Fri 5 Mar", "Sakura", "Which?"]
        assert card.colour == COLOURS[tone]
    assert len(set(SIGNS.values())) == len(set(COLOURS.values())) == 4


async def test_a_picked_option_reaches_the_core_as_a_tap_in_the_cards_thread(chat, post):
    _, [card] = await post(ASKING)
    thread = chat.heard[-1].place
    assert (len(card.options), card.buttons) == (25, ("One", "Two"))
    await chat.tap("bob", card, "19:00")
    assert (chat.heard[-1].press, chat.heard[-1].user, chat.heard[-1].place) == (
        "at:19",
        chat.driver.user("bob"),
        thread,
    )


async def test_more_lists_and_buttons_than_a_message_holds_all_arrive_and_are_all_retired(chat, post):
    lists = tuple(Choice("Long " * 50, (Button(f"in:{n}", f"{n} " + "long " * 50),)) for n in range(6))
    buttons = tuple(Button(f"b:{n}", str(n)) for n in range(30))
    key, parts = await post(Card("A line. " * 700, buttons=buttons, choices=lists))
    assert (sum(len(part.options) for part in parts), sum(len(part.buttons) for part in parts)) == (6, 30)
    await chat.run(lambda tx: outbox.retire(tx, key))
    left = [message for message in chat.driver.seen() if message.id >= parts[0].id]
    assert not any(part.buttons or part.options for part in left)
    assert sum(part.text.count("line") for part in left) == 700


@pytest.mark.parametrize("how", ["in a thread", "at the top", "by DM"])
@pytest.mark.parametrize("restart", [False, True])
async def test_a_retired_card_keeps_its_words_and_loses_its_buttons(chat, post, how, restart):
    key, [card] = await post(ASKING, how)
    if restart:
        await chat.restart()
    assert await chat.run(lambda tx: outbox.retire(tx, key)) == []
    assert chat.again(card) == replace(card, buttons=(), options=())


@pytest.mark.parametrize("how", ["in a thread", "ephemeral"])
async def test_a_card_that_was_tapped_is_retired(chat, post, how):
    key, [card] = await post(ASKING, how)
    await chat.tap("ann", card, "One")
    await chat.run(lambda tx: outbox.retire(tx, key))
    assert chat.again(card) == replace(card, buttons=(), options=())


async def test_cards_are_retired_by_their_subject_and_an_edit_brings_no_button_back(chat, post):
    _, [first] = await post(ASKING, subject="booking", ref="poll")
    place = chat.heard[-1].place
    _, [second] = await post(ASKING, "by DM", subject="booking")
    _, [other] = await post(ASKING, subject="another")
    await chat.run(lambda tx: (outbox.retire_all(tx, "booking"), edit(tx, place, "Later words")))
    assert [chat.again(card).buttons for card in (first, second, other)] == [(), (), ("One", "Two")]
    assert chat.again(first).text == "Later words"


async def test_an_edited_card_keeps_its_new_words_when_it_is_retired(chat, post):
    key, [card] = await post(ASKING, ref="poll")
    place = chat.heard[-1].place
    await chat.tap("ann", card, "One")
    await chat.run(lambda tx: edit(tx, place, "One vote"))
    await chat.run(lambda tx: outbox.retire(tx, key))
    assert (chat.again(card).text, chat.again(card).buttons) == ("One vote", ())


async def test_a_flood_of_edits_ends_on_the_last(chat, post):
    _, [card] = await post(ASKING, ref="poll")
    place = chat.heard[-1].place
    assert await chat.run(lambda tx: [edit(tx, place, f"{votes} votes") for votes in range(1, 61)]) == []
    assert (chat.again(card).text, chat.again(card).buttons) == ("60 votes", ("One", "Two"))


@pytest.mark.parametrize("how", ["in a thread", "ephemeral", "by DM"])
async def test_a_form_opens_filled_in_and_its_values_reach_the_core_after_a_restart(chat, post, monkeypatch, how):
    opened_by = []
    monkeypatch.setattr(views, "FORMS", (lambda turn: opened_by.append(turn.message) or FORM,))
    _, [card] = await post(WITH_A_FORM, how)
    assert await chat.tap("ann", card, "Change") == []
    held = {"Day": "2027-03-06", "Time": "19:00", "Area": "Anywhere", "Name": "Ann & <Bob>", "Notes": "no nuts"}
    assert chat.driver.form("ann") == held

    await chat.driver.submit("ann", {"Time": "20:15", "Notes": "卵アレルギー\nwindow <please>"})
    await chat.restart()
    await chat.run(lambda tx: None)
    [tap], sent = opened_by, chat.heard[-1]
    assert (tap.press, sent.press, sent.user, sent.place) == ("form:open", FORM.id, tap.user, tap.place)
    changed = {"time": "1215", "notes": "卵アレルギー\nwindow <please>"}
    assert sent.values == {"day": "2027-03-06", "area": "", "name": "Ann & <Bob>"} | changed


async def test_a_tap_for_which_there_is_no_form_is_answered_like_any_other(chat, post):
    _, [card] = await post(WITH_A_FORM)
    [answer] = await chat.tap("bob", card, "Change")
    assert not chat.driver.form("bob") and answer.only_for == "bob"
    assert (chat.heard[-1].press, chat.heard[-1].values) == ("form:open", None)


@pytest.mark.parametrize("how", ["in a thread", "ephemeral"])
async def test_a_picture_comes_with_its_description_to_whoever_sees_the_card(chat, post, how):
    _, messages = await post(Card("Friday: 12", title="Covers", picture=CHART), how)
    [picture] = [message for message in messages if message.files]
    assert picture.files["covers.png"].startswith(PNG) and picture.alt == CHART.alt
    assert {message.only_for for message in messages} == {"ann" if how == "ephemeral" else None}


async def test_a_picture_that_cannot_be_drawn_costs_no_card(chat, post, monkeypatch):
    monkeypatch.setattr(drawing, "_draw", lambda picture: 1 / 0)
    _, [card] = await post(Card("Friday: 12", picture=CHART))
    assert (card.text, card.files) == ("Friday: 12", {})


async def test_an_over_long_card_arrives_whole_under_its_speakers_name(chat, post):
    speaker = Persona("Accountant", "🧮", "abacus", 0x336699)
    _, parts = await post(Card(sections=(Section("Audit", "The ledger weeps. " * 400),), persona=speaker))
    assert len(parts) > 1 and all("Accountant" in part.speaker for part in parts)
    assert sum(part.text.count("weeps") for part in parts) == 400


async def test_the_core_learns_who_was_mentioned(chat):
    bob = chat.driver.user("bob")
    await chat.mention("ann", f"help, says <@{bob.partition(':')[2]}>")
    [(name, user)] = chat.heard[-1].mentions
    assert user == bob and f"<@{name}>" in chat.heard[-1].text
