"""A card as Block Kit.

Words go in `rich_text` blocks, whose text is literal: `mrkdwn` has no way to escape `*`, `_` or a backtick.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from adapters.slack.api import Json
from adapters.slack.markup import disarm, escape
from core.messages import Button, Card, Link

PAGE = 3000
"""The most characters in one message. Slack takes a few more, but folds them out of sight."""
_ONE_MESSAGE = 12_000  # somewhat past 13,000, Slack answers msg_blocks_too_long
_FALLBACK = 4000  # chat.update takes no more
_LABEL = 75
_BUTTONS_IN_A_BLOCK = 25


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
    unfinished = replace(card, buttons=(), link=None)
    return [
        _message(card if page is pages[-1] else unfinished, page, thread, ping if page is pages[0] else None)
        for page in pages
    ]


def one_message(card: Card, *, thread: str) -> Json:
    """For an edit, which cannot add messages: what does not fit is cut off."""
    page, *rest = _paginate(card, _ONE_MESSAGE)
    return _message(card, [*page, _Paragraph("…")] if rest else page, thread, None)


def thread_of(action: Json) -> str | None:
    """The thread that a tapped button's card was sent to. An ephemeral card may be shown outside it."""
    kind, _, rest = str(action.get("block_id", "")).partition(":")
    return rest.partition(":")[0] if kind == "thread" else None


def _paragraphs(card: Card) -> Iterator[_Paragraph]:
    yield _Paragraph("", card.title)
    yield _Paragraph(card.text)
    for label, value in card.facts:
        yield _Paragraph(value, f"{label}: ")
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
    words = words or " / ".join(disarm(button.label) for button in card.buttons) or "…"
    mention = f"<@{ping}> " if ping else ""
    top = [{"type": "section", "text": {"type": "mrkdwn", "text": mention.strip(), "verbatim": True}}] if ping else []
    message: Json = {"text": mention + _fit(words, _FALLBACK - len(mention)), "mrkdwn": False, "parse": "none"}
    if not (persona := card.persona):
        return {**message, "blocks": [*top, *_body(page), *_link(card.link), *_actions(card.buttons, thread)]}
    # Only an attachment has a colour. One block must stay outside it, or Slack shows the fallback text as well.
    titled = bool(page) and page[0] == _Paragraph("", disarm(card.title))
    heading, page = (page[0], page[1:]) if titled else (_Paragraph(disarm(persona.name), style="small"), page)
    coloured = [*_body(page), *_link(card.link), *_actions(card.buttons, thread)]
    attachment = {"color": f"#{persona.colour:06x}", "fallback": message["text"], "blocks": coloured}
    return {**message, "blocks": [*top, *_body([heading])], "attachments": [attachment] if coloured else []}


def _body(page: Sequence[_Paragraph]) -> list[Json]:
    """Short lines share a block. A headed section starts a new one, which gives it air."""
    blocks: list[Json] = []
    for paragraph in page:
        if paragraph.style == "small" and len(escape(paragraph.text)) <= PAGE:
            blocks.append({"type": "context", "elements": [_label(paragraph.text, PAGE)]})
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


def _actions(buttons: Sequence[Button], thread: str) -> list[Json]:
    elements = [
        {"type": "button", "action_id": f"button-{number}", "value": button.id}
        | {"text": _label(disarm(button.label), _LABEL)}
        | ({} if button.style == "plain" else {"style": button.style})
        for number, button in enumerate(buttons)
    ]
    return [
        {"type": "actions", "block_id": f"thread:{thread}:{at}", "elements": elements[at : at + _BUTTONS_IN_A_BLOCK]}
        for at in range(0, len(elements), _BUTTONS_IN_A_BLOCK)
    ]


def _label(text: str, limit: int) -> Json:
    return {"type": "plain_text", "text": _fit(text, limit) or "…", "emoji": False}


def _fit(text: str, limit: int) -> str:
    """Escaped, and cut short where need be, though never inside an entity."""
    escaped = escape(text)
    if len(escaped) <= limit:
        return escaped
    kept = escaped[: limit - 1]
    return (kept[: kept.rfind("&")] if kept.rfind("&") > kept.rfind(";") else kept) + "…"
