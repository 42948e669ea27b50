"""A message gets one reply, however many things it did."""

from collections.abc import Sequence
from dataclasses import replace

from core.messages import Card, Section


def joined(cards: Sequence[Card]) -> Card:
    """Plain sentences lead the first card that has facts. Whatever follows that becomes sections of it.

    The last tone counts, since a card ends with its question. A lead speaks for the whole only if it has no rival.
    """
    leads = [card.lead for card in cards if card.lead]
    if len(leads) > 1:
        cards = [replace(card, lead="", text="\n".join(filter(None, (card.lead, card.text)))) for card in cards]
    whole, *rest = cards
    for card in rest:
        if whole.facts or whole.sections or whole.footer:
            facts = "\n".join(f"{label}: {value}" for label, value in card.facts)
            words = "\n".join(filter(None, (card.title, card.text)))
            lead = Section(words, facts) if facts and "\n" not in words else Section("", f"{words}\n{facts}".strip())
            merged = replace(
                whole, sections=(*whole.sections, lead, *card.sections), footer=card.footer or whole.footer
            )
        else:
            merged = replace(card, text="\n".join(filter(None, (whole.text, card.text))))
        buttons = tuple(dict.fromkeys((*whole.buttons, *card.buttons)))
        whole = replace(
            merged,
            buttons=buttons,
            choices=tuple(dict.fromkeys((*whole.choices, *card.choices))),
            lead=whole.lead or card.lead,
            tone=whole.tone if card.tone == "plain" else card.tone,
            attachment=whole.attachment or card.attachment,
            link=whole.link or card.link,
            picture=whole.picture or card.picture,
        )
    return whole
