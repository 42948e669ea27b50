import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.slack.blocks import messages, one_message
from adapters.slack.markup import plain_text
from core.messages import Button, Card, Persona, Section
from tests.fakes import slack_blocks

JUDGE = Persona("Judge", "⚖️", "scales", 0xF1C40F)
_PIECES = ["word ", "。", "味噌", "\n", "&", "<!channel>", "<@U1>", "@here ", "*", "```", "https://a.example "]
texts = st.builds(
    lambda pieces, times: "".join(pieces) * times,
    st.lists(st.sampled_from(_PIECES), max_size=4),
    st.sampled_from([1, 1, 1, 40, 700, 1500]),
)
cards = st.builds(
    Card,
    text=texts,
    title=texts,
    facts=st.lists(st.tuples(texts, texts), max_size=3),
    sections=st.lists(st.builds(Section, texts, texts, st.booleans()), max_size=3),
    footer=texts,
    buttons=st.lists(st.builds(Button, st.just("go:1"), texts), max_size=3),
    persona=st.none() | st.just(JUDGE),
    attachment=st.none(),
)


def ink(text):
    return "".join(text.split())


@settings(deadline=None, derandomize=True, max_examples=150)
@given(cards)
def test_any_card_fits_slacks_limits_with_every_word_and_no_ping(card):
    parts = messages(card, thread="1.1")
    for message in (*parts, one_message(card, thread="1.1")):
        slack_blocks.check(message)
        assert not slack_blocks.pings(message)
        assert len(message["text"]) <= 4000
        assert "https://" not in json.dumps(message)
    shown = "".join(slack_blocks.shown(part) for part in parts).replace("Judge", "")
    assert ink(shown) == ink(card.plain().removeprefix("⚖️ Judge")) or not ink(card.plain().removeprefix("⚖️ Judge"))
    assert len(slack_blocks.buttons(parts[-1])) == len(card.buttons)


def test_many_sections_and_buttons_stay_within_the_block_limits():
    card = Card(sections=(Section("a", "b"),) * 200, buttons=(Button("go:1", "Go"),) * 60)
    (message,) = messages(card, thread="")
    slack_blocks.check(message)
    assert len(slack_blocks.buttons(message)) == 60


def test_only_the_first_part_pings():
    parts = messages(Card("word " * 2000), thread="", ping="UANN")
    assert [slack_blocks.pings(part) for part in parts] == [{"UANN"}, set(), set(), set()]


def test_markup_characters_are_literal_and_a_grid_keeps_its_spaces():
    grid = "   17 18\nT1 ```##"
    (message,) = messages(Card("*not bold* _nor this_", sections=(Section("Tables", grid, True),)), thread="")
    prose, heading, fixed = message["blocks"][0]["elements"]
    assert prose["elements"] == [{"type": "text", "text": "*not bold* _nor this_"}]
    assert heading["elements"][0]["style"] == {"bold": True}
    assert fixed == {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": grid}]}


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("<@UBOT> table for two", "table for two"),
        ("<@UBOT|maitre>: hello", "hello"),
        ("<@UBOT>、明日の予約", "明日の予約"),
        ("<@UBOT>:wave:", ":wave:"),
        ("hello <@UBOT> there", "hello there"),
        ("<@UBOT>", ""),
        ("ask <@UBOB> or <@UCY|cy> or <@UDI>", "ask <@Bob> or <@cy> or <@UDI>"),
        ("<https://a.example/x?a=1&amp;b=2> <http://b.example|b.example>", "https://a.example/x?a=1&b=2 b.example"),
        ("<mailto:a@b.example> <tel:0312345678|03-1234-5678>", "a@b.example 03-1234-5678"),
        ("<!here> <!subteam^S1|@cooks> <#C1|dining>", "@here @cooks #dining"),
        ("&lt;b&gt; &amp;lt;", "<b> &lt;"),
        ("from 19:00:00", "from 19:00:00"),
    ],
)
def test_incoming_markup_is_unwrapped(sent, typed):
    assert plain_text(sent, bot="UBOT", names={"UBOB": "Bob"}) == typed


def test_emoji_become_characters_where_slack_says_which():
    emoji = [{"type": "emoji", "name": "+1", "unicode": "1f44d"}, {"type": "emoji", "name": "our_logo"}]
    blocks = [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": emoji}]}]
    assert plain_text(":+1::skin-tone-2: :our_logo:", bot="UBOT", names={}, blocks=blocks) == "👍 :our_logo:"
