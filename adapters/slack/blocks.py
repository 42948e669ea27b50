"""A card as Block Kit.

Words go in `rich_text` blocks, whose text is literal: `mrkdwn` has no way to escape `*`, `_` or a backtick.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from adapters.slack.api import Json
from adapters.slack.controls import actions, fit, label
from adapters.slack.markup import disarm, escape
from core.messages import COLOURS, Card, Link

PAGE = 3000
"""The most characters in one message. Slack takes a few more, but folds them out of sight."""
_ONE_MESSAGE = 12_000  # somewhat past 13,000, Slack answers msg_blocks_too_long
_FALLBACK = 4000  # chat.update takes no more
_UNFOLDED = 700  # Slack hides the rest of a longer attachment behind "Show more"
_HEADER = 150


@dataclass(frozen=True)
class _Paragraph:
    text: str
    lead: str = ""
    """In bold, before the text."""
    style: Literal["prose", "fixed", "small"] = "prose"

    def __len__(self) -> int:
        return len(self.lead) + len(self.text) + 1


def messages(card: Card, *, thread: str, ping: str | None = None) -> list[Json]:
    """As many messages as the card needs. The first has the ping, and the last the link and buttons."""
    pages = _paginate(card, PAGE)
    unfinished = replace(card.retired(), link=None)
    return [
        _message(card if page is pages[-1] else unfinished, page, thread, ping if page is pages[0] else None)
        for page in pages
    ]


def one_message(card: Card, *, thread: str) -> Json:
    """For an edit, which cannot add messages: what does not fit is cut off."""
    page, *rest = _paginate(card, _ONE_MESSAGE)
    return _message(card, [*page, _Paragraph("…")] if rest else page, thread, None)


def in_a_view(card: Card, name: str) -> list[Json]:
    """For the Home tab, which has headers and no attachments."""
    header = [{"type": "header", "text": label(disarm(card.title), _HEADER)}] if card.title else []
    body = [block for page in _paginate(replace(card, title=""), PAGE) for block in _body(page)]
    return [*header, *body, *_link(card.link), *actions(card, "", name)]


def _paragraphs(card: Card) -> Iterator[_Paragraph]:
    card = card.signed()
    yield _Paragraph("", card.lead)
    yield _Paragraph("", card.title)
    yield _Paragraph(card.text)
    for name, value in card.facts:
        yield _Paragraph(value, f"{name}: ")
    for section in card.sections:
        if section.fixed_width:
            yield _Paragraph("", section.heading)
            yield _Paragraph(section.text, style="fixed")
        else:
            yield _Paragraph(section.text, f"{section.heading}\n" if section.heading else "")
    yield _Paragraph(card.footer, style="small")


def _paginate(card: Card, size: int) -> list[list[_Paragraph]]:
    pages: list[list[_Paragraph]] = [[]]
    room = size
    for whole in _paragraphs(card):
        paragraph = replace(whole, text=disarm(whole.text), lead=disarm(whole.lead))
        if len(paragraph.lead) > size // 4:  # too long to be a heading
            paragraph = replace(paragraph, lead="", text=paragraph.lead + paragraph.text)
        while len(paragraph) > room:
            if len(paragraph) > size and room > size // 2:
                head, tail = _cut(paragraph.text, room - len(paragraph.lead) - 1)
                pages[-1].append(replace(paragraph, text=head))
                paragraph = replace(paragraph, lead="", text=tail)
            pages.append([])
            room = size
        if (paragraph.lead + paragraph.text).strip():
            pages[-1].append(paragraph)
            room -= len(paragraph)
    return [page for page in pages if page] or [[]]


def _cut(text: str, length: int) -> tuple[str, str]:
    """At the end of a line if one is near, else of a sentence, else of a word."""
    for mark in ("\n", "。", ". ", " "):
        if (found := text.rfind(mark, length // 2, length)) != -1:
            length = found + len(mark)
            break
    return text[:length].rstrip(), text[length:]


def _message(card: Card, page: list[_Paragraph], thread: str, ping: str | None) -> Json:
    words = "\n".join(paragraph.lead + paragraph.text for paragraph in page)
    words = words or " / ".join(disarm(button.label) for button in card.taps) or "…"
    mention = f"<@{ping}> " if ping else ""
    top = [{"type": "section", "text": {"type": "mrkdwn", "text": mention.strip(), "verbatim": True}}] if ping else []
    message: Json = {"text": mention + fit(words, _FALLBACK - len(mention)), "mrkdwn": False, "parse": "none"}
    link, controls = _link(card.link), actions(card, thread)
    # Only an attachment has a colour. One block must stay outside it, or Slack shows the fallback text as well.
    if persona := card.persona:
        titled = bool(page) and not page[0].text and page[0].lead in (disarm(card.lead), disarm(card.title))
        heading, page = (page[0], page[1:]) if titled else (_Paragraph(disarm(persona.name), style="small"), page)
        colour = persona.colour
    elif card.tone in COLOURS and page and len(words) <= _UNFOLDED:
        heading, page, colour = page[0], page[1:], COLOURS[card.tone]
    else:
        return {**message, "blocks": [*top, *_body(page), *link, *controls]}
    # The buttons have an attachment of their own, so that they are never folded away with the words.
    coloured = filter(None, ([*_body(page), *link], controls))
    attachments = [{"color": f"#{colour:06x}", "fallback": message["text"], "blocks": part} for part in coloured]
    return {**message, "blocks": [*top, *_body([heading])], "attachments": attachments}


def _body(page: Sequence[_Paragraph]) -> list[Json]:
    """Short lines share a block. A headed section starts a new one, which gives it air."""
    blocks: list[Json] = []
    for paragraph in page:
        if paragraph.style == "small" and len(escape(paragraph.text)) <= PAGE:
            blocks.append({"type": "context", "elements": [label(paragraph.text, PAGE)]})
            continue
        if not blocks or (paragraph.lead.endswith("\n") and len(blocks) < 15):
            blocks.append({"type": "rich_text", "elements": []})
        lead = [{"type": "text", "text": paragraph.lead, "style": {"bold": True}}] if paragraph.lead else []
        text = [{"type": "text", "text": paragraph.text}] if paragraph.text else []
        kind = "rich_text_preformatted" if paragraph.style == "fixed" else "rich_text_section"
        blocks[-1]["elements"].append({"type": kind, "elements": [*lead, *text]})
    return blocks


def _link(link: Link | None) -> list[Json]:
    if not link:
        return []
    section = {"type": "rich_text_section", "elements": [{"type": "link", "url": link.url, "text": link.label}]}
    return [{"type": "rich_text", "elements": [section]}]
