"""A card as one or more Discord messages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord

from adapters.discord.markup import bold, code_block, escape, shorten, split, width
from core.messages import COLOURS, Attachment, Button, Card, Choice

_CONTENT = 2000 - 30  # leaves room for a ping
_DESCRIPTION = 4096
_TITLE = 256
_FOOTER = 1024  # Discord allows 2,048, but an embed's parts together must stay within 6,000
_LABEL = 80
_OPTION = 100
_PLACEHOLDER = 150
_ALT = 1024
_ROWS = 5
_IN_A_ROW = 5
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}


@dataclass(frozen=True)
class Image:
    name: str
    alt: str
    png: bytes


@dataclass(frozen=True)
class Part:
    """One message, within all of Discord's limits."""

    content: str = ""
    embed: discord.Embed | None = None
    buttons: tuple[Button, ...] = ()
    attachment: Attachment | None = None
    ping: int | None = None
    choices: tuple[Choice, ...] = ()
    image: Image | None = None

    def to_send(self) -> dict[str, Any]:
        """Arguments for `send`. Sending uses a file up, so ask again for each attempt."""
        arguments = self.to_edit()
        arguments["files"] = arguments.pop("attachments", None)
        return {name: value for name, value in arguments.items() if value}

    def to_edit(self) -> dict[str, Any]:
        """Arguments for `edit`. What this part lacks is cleared, but for a file, which stays with its message."""
        users = [discord.Object(self.ping)] if self.ping else []
        files = [discord.File(BytesIO(self.attachment.text.encode()), self.attachment.name)] if self.attachment else []
        if image := self.image:
            files.append(discord.File(BytesIO(image.png), image.name, description=shorten(image.alt, _ALT)))
        return {
            "content": f"<@{self.ping}> {self.content}".rstrip() if self.ping else self.content,
            "embed": self.embed,
            "view": _view(self.choices, self.buttons) if self.choices or self.buttons else None,
            **({"attachments": files} if files else {}),
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users),
        }


def render(
    card: Card, *, ping: int | None = None, allowed: discord.Permissions | None = None, png: bytes | None = None
) -> list[Part]:
    """Mere words go as a plain message, and anything richer as an embed, as far as `allowed` lets it."""
    card = card.signed()
    if card.lead:  # it takes the title's slot, and the title becomes the first line
        card = replace(card, title=card.lead, text="\n".join(filter(None, (card.title, card.text))))
    rich = card.title or card.facts or card.sections or card.footer or card.persona or card.tone != "plain"
    if rich and (allowed is None or allowed.embed_links):
        parts = [Part(embed=embed) for embed in _embeds(card)]
    else:
        speaker = f"{card.persona.emoji} {card.persona.name}" if card.persona else ""
        headings = (piece for heading in (speaker, card.title) for piece in split(heading, bold, _CONTENT))
        parts = [Part(page) for page in _pages([*headings, *_blocks(card, _CONTENT)], _CONTENT)] or [Part()]

    may_attach = allowed is None or allowed.attach_files
    first, *spilled = _controls(card)
    attachment = card.attachment if may_attach else None
    parts[-1] = replace(parts[-1], buttons=first.buttons, choices=first.choices, attachment=attachment)
    image = Image(card.picture.name, card.picture.alt, png) if card.picture and png and may_attach else None
    if image and parts[0].embed:
        parts[0].embed.set_image(url=f"attachment://{image.name}")
    parts[0] = replace(parts[0], ping=ping, image=image)
    return [*parts, *spilled]


def _controls(card: Card) -> Iterator[Part]:
    """At least one part. A list takes a whole row. Discord refuses a message in which two buttons share an id."""
    choices = tuple(choice for choice in card.choices if choice.options)
    buttons = _distinct(card.buttons)
    while True:
        room = max(_ROWS - len(choices), 0) * _IN_A_ROW
        yield Part(choices=choices[:_ROWS], buttons=buttons[:room])
        choices, buttons = choices[_ROWS:], buttons[room:]
        if not choices and not buttons:
            return


def _distinct(buttons: Iterable[Button]) -> tuple[Button, ...]:
    return tuple({button.id: button for button in buttons}.values())


def _embeds(card: Card) -> list[discord.Embed]:
    """A title or a footer that is too long for its slot goes into the description, so that no word is lost."""
    title = escape(card.title) if width(escape(card.title)) <= _TITLE else ""
    footer = card.footer if width(card.footer) <= _FOOTER else ""
    long_title = () if title else split(card.title, bold, _DESCRIPTION)
    blocks = _blocks(replace(card, footer="") if footer else card, _DESCRIPTION)
    embeds = [discord.Embed(description=page) for page in _pages([*long_title, *blocks], _DESCRIPTION)]
    embeds = embeds or [discord.Embed()]
    embeds[0].title = title or None
    if footer:
        embeds[-1].set_footer(text=footer)  # Discord shows footers and authors as plain text
    for embed in embeds:
        embed.colour = COLOURS.get(card.tone)
        if persona := card.persona:
            embed.colour = persona.colour
            embed.set_author(name=shorten(f"{persona.emoji} {persona.name}", _TITLE))
    return embeds


def _blocks(card: Card, limit: int) -> Iterator[str]:
    """The card below its title, as paragraphs of at most `limit`."""
    yield from split(card.text, escape, limit)
    facts = (line for label, value in card.facts for line in _headed(label, ": ", split(value, escape, limit), limit))
    yield from _pages(facts, limit, "\n")
    for section in card.sections:
        text = split(section.text, code_block if section.fixed_width else escape, limit)
        yield from _headed(section.heading, "\n", text, limit)
    yield from split(card.footer, escape, limit)
    if card.link:  # not a button, whose address may have only 512 characters. The angle brackets stop a preview.
        yield f"[{escape(card.link.label)}](<{card.link.url}>)"


def _headed(heading: str, joint: str, pieces: Iterable[str], limit: int) -> Iterator[str]:
    first, *rest = list(pieces) or [""]
    yield from _pages([*split(heading, bold, limit), first], limit, joint)
    yield from rest


def _pages(blocks: Iterable[str], limit: int, joint: str = "\n\n") -> Iterator[str]:
    page = ""
    for block in filter(None, blocks):
        if page and width(page + joint + block) > limit:
            yield page
            page = ""
        page = page + joint + block if page else block
    if page:
        yield page


def _view(choices: Iterable[Choice], buttons: Iterable[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, choice in enumerate(choices):
        options = [
            discord.SelectOption(label=shorten(option.label, _OPTION), value=option.id)
            for option in _distinct(choice.options)
        ]
        placeholder = shorten(choice.label, _PLACEHOLDER)
        view.add_item(discord.ui.Select(custom_id=f"choice-{number}", placeholder=placeholder, options=options))
    for button in buttons:
        label = shorten(button.label, _LABEL)
        view.add_item(discord.ui.Button(custom_id=button.id, label=label, style=_STYLES[button.style]))
    # Taps are read from the gateway by id, whoever sent the message. A stopped view is not kept in memory.
    view.stop()
    return view
