"""Cards drawn for a person, with numbered buttons."""

import re
from pathlib import Path

from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from adapters.terminal.platform import Shown, name_of
from core.catalogue import Catalogue
from core.messages import COLOURS, Button, Card, FormField

WIDTH = 88
_BUTTON_STYLES = {"plain": "bold", "primary": "bold green", "danger": "bold red"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Screen:
    def __init__(self, console: Console, say: Catalogue, files: Path) -> None:
        self._console = console
        self.say = say
        self._files = files
        self._buttons: list[Button] = []

    def button(self, number: int) -> Button | None:
        """Numbers count up through the whole chat, so that an older card's buttons stay within reach."""
        return self._buttons[number - 1] if 1 <= number <= len(self._buttons) else None

    def note(self, text: str) -> None:
        self._console.print(_text(text, "dim"))

    def show(self, shown: Shown) -> None:
        delivery, card = shown.delivery, shown.delivery.card
        if delivery.edit and 1 <= len(card.facts) <= 3 and not (card.persona or card.sections):
            self.note(" · ".join(f"{label} {value}" for label, value in card.facts))  # a scoreboard, moving on
            return
        speaker = f"{card.persona.emoji} {card.persona.name}" if card.persona else "Maitre"
        if delivery.only_for:
            speaker += f" · {self.say('terminal.only_for', name=name_of(delivery.only_for))}"
        elif not delivery.place.thread:
            speaker += f" · #{delivery.place.channel}"
        rgb = card.persona.colour if card.persona else COLOURS.get(card.tone)
        colour = "cyan" if rgb is None else f"#{rgb:06x}"
        width = min(WIDTH, self._console.width)
        title = _text(speaker, f"bold {colour}")
        parts = Group(*self._parts(card.signed(), shown.png))
        self._console.print(Panel(parts, title=title, title_align="left", border_style=colour, width=width))

    def field(self, field: FormField) -> None:
        """What there is to know before a form's field is filled in."""
        options = "  ".join(f"[#{number} {label}]" for number, (_, label) in enumerate(field.options, 1))
        for line in filter(None, (field.hint, options)):
            self.note(line)

    def _parts(self, card: Card, png: bytes | None) -> list[RenderableType]:
        parts: list[RenderableType] = [
            _text(text, style) for text, style in ((card.lead, "bold"), (card.title, "bold"), (card.text, "")) if text
        ]
        if card.facts:
            facts = Table.grid(padding=(0, 2))
            facts.add_column(style="dim")
            facts.add_column(overflow="fold")
            for label, value in card.facts:
                facts.add_row(_text(label), _text(value))
            parts.append(facts)
        for section in card.sections:
            parts += ["", _text(section.heading, "bold"), _text(section.text)]
        if card.footer:
            parts.append(_text(card.footer, "dim"))
        if card.attachment:
            path = self._files / card.attachment.name
            path.write_bytes(card.attachment.text.encode())
            parts.append(_text(f"📎 {path}", "dim"))
        if card.picture and png:
            path = self._files / card.picture.name
            path.write_bytes(png)
            parts.append(_text(f"🖼  {path}", "dim"))
        if card.link and self._console.is_terminal:
            parts.append(_text(card.link.label, f"underline link {card.link.url}"))
        for choice in card.choices:
            parts.append(Text("  ").join([_text(choice.label, "dim"), *map(self._numbered, choice.options)]))
        if card.buttons:
            parts.append(Text("  ").join(self._numbered(button) for button in card.buttons))
        return parts

    def _numbered(self, button: Button) -> Text:
        if button not in self._buttons:
            self._buttons.append(button)
        label = f"[#{self._buttons.index(button) + 1} {button.label}]"
        return _text(label.replace(" ", "\N{NO-BREAK SPACE}"), _BUTTON_STYLES[button.style])


def _text(text: str, style: str = "") -> Text:
    """Neither rich's markup nor the terminal's escape codes can come in through a card."""
    return Text(_CONTROL.sub("", text), style)
