import re

import discord
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.discord.markup import code_block, escape, split, width
from adapters.discord.render import render
from core.messages import Attachment, Button, Card, Persona, Section
from tests.fakes.discord_world import check_limits

ALCHEMIST = Persona("Alchemist", "🧪", "test_tube", 0x9B59B6)
AWKWARD = st.lists(st.sampled_from([*"*_`\\<[#-。 \n🍅a味", "1. ", "@here", "https://"])).map("".join)
LONG = st.tuples(AWKWARD, st.sampled_from([1, 30, 300])).map(lambda pair: pair[0] * pair[1])


def as_read(text):
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("[menu](https://a.example)", r"\[menu\](https\://a.example)"),
        (r"\[menu](x)", r"\\\[menu\](x)"),
        ("<@701> <@&801> <#901> <t:0:F> </host:1>", r"\<@701> \<@&801> \<#901> \<t:0:F> \</host:1>"),
        ("# a\n-# b\n> c\n  - d\n12. e", "\\# a\n\\-# b\n\\> c\n  \\- d\n12\\. e"),
        ("@everyone @here", "@\u200beveryone @\u200bhere"),
        ("Discord.gg/abc discord.com/invite/abc", "Discord\u200b.gg/abc discord\u200b.com/invite/abc"),
        ("Fri 5 Mar, 19:00-21:00 (T1+T2)\n1.5 kg", "Fri 5 Mar, 19:00-21:00 (T1+T2)\n1.5 kg"),
    ],
)
def test_markup_links_and_mentions_are_disarmed(text, escaped):
    assert escape(text) == escaped


@given(AWKWARD)
def test_escaped_text_reads_as_it_was_written(text):
    assert as_read(escape(text)) == text


@given(AWKWARD)
def test_nothing_closes_a_code_block_early(text):
    assert code_block(text).count("```") == 2


@given(AWKWARD, st.integers(12, 40))
def test_splitting_keeps_every_word_within_the_limit(text, limit):
    pieces = list(split(text, escape, limit))
    assert all(width(piece) <= limit for piece in pieces)
    assert "".join("".join(map(as_read, pieces)).split()) == "".join(text.split())


def test_a_cut_falls_at_the_end_of_a_line_or_a_word():
    assert list(split("first line\nsecond line goes on", escape, 16)) == ["first line", "second line ", "goes on"]


@settings(deadline=None, max_examples=40)
@given(LONG, LONG, LONG, LONG, st.booleans(), st.integers(0, 60))
def test_any_card_fits_discords_limits(text, title, other, footer, embeds, count):
    buttons = tuple(Button(f"pick:{number % 40}", "x" * 90) for number in range(count))
    sections = (Section(title, other, fixed_width=True), Section(other, text))
    card = Card(text, title, ((title, other), (footer, "")), sections, footer, buttons, ALCHEMIST)
    parts = render(card, ping=2**63, allowed=discord.Permissions(embed_links=embeds))
    for part in parts:
        check_limits({"content": part.content + f"<@{2**63}> ", "embeds": [part.embed.to_dict()] if part.embed else []})
        assert len(part.buttons) <= 25
    assert sum(len(part.buttons) for part in parts) == min(count, 40)


def test_a_card_is_laid_out_in_order_under_its_persona():
    sections = (Section("Steps", "Stir *well*"), Section("Tables", "T1 |##|", fixed_width=True))
    facts = (("When", "19:00"), ("Party", "4"))
    [part] = render(Card("Hello", "Round_1", facts, sections, "Untested *", persona=ALCHEMIST))
    assert (part.embed.author.name, part.embed.colour.value) == ("🧪 Alchemist", 0x9B59B6)
    assert (part.embed.title, part.embed.footer.text) == (r"Round\_1", "Untested *")
    assert part.embed.description.split("\n\n") == [
        "Hello",
        "**When**: 19:00\n**Party**: 4",
        "**Steps**\nStir \\*well\\*",
        "**Tables**\n```\nT1 |##|\n```",
    ]


def test_every_part_of_a_long_turn_keeps_its_speaker_and_the_last_has_the_buttons():
    parts = render(Card("word " * 2000, persona=ALCHEMIST, buttons=(Button("stop:1", "Stop"),)), ping=701)
    assert [part.embed.author.name for part in parts] == ["🧪 Alchemist"] * 3
    assert [(part.ping, len(part.buttons)) for part in parts] == [(701, 0), (None, 0), (None, 1)]
    assert sum(part.embed.description.count("word") for part in parts) == 2000


def test_without_leave_to_embed_or_attach_the_words_still_arrive():
    card = Card("See you", "Confirmed", (("Party", "4"),), attachment=Attachment("a.ics", "BEGIN"))
    [part] = render(card, allowed=discord.Permissions(send_messages=True))
    assert (part.content, part.embed, part.attachment) == ("**Confirmed**\n\nSee you\n\n**Party**: 4", None, None)
