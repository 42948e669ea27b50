"""Draws a thread of messages and cards in a plain style that is no platform's."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from adapters.pictures.lettering import SANS, Lettering
from adapters.pictures.page import GREEN, INK, PAPER, RULE, SOFT_INK, STRIPE
from core.messages import COLOURS, Card

WIDTH, MARGIN, PADDING = 1000, 32, 26
LEFT, RIGHT = 150, WIDTH - MARGIN
BODY, BOLD, SMALL = Lettering(SANS, 26), Lettering(SANS, 27, bold=True), Lettering(SANS, 22)


@dataclass(frozen=True)
class Post:
    writer: str
    says: str | Card


def draw_thread(posts: list[Post], least_height: int = 0) -> Image.Image:
    image = Image.new("RGB", (WIDTH, 4000), STRIPE)
    pen, y = ImageDraw.Draw(image), MARGIN
    for post in posts:
        if isinstance(post.says, Card):
            _write(pen, MARGIN, y + PADDING, post.writer, BOLD, GREEN)
            y = _card(pen, y, post.says) + 20
        else:
            _write(pen, MARGIN, y, post.writer, BOLD)
            y = _write(pen, LEFT, y, post.says) + 20
    return image.crop((0, 0, WIDTH, max(y + MARGIN - 20, least_height)))


def _card(pen: ImageDraw.ImageDraw, top: int, card: Card) -> int:
    """Like the functions below, gives the height at which it ends."""
    bottom = _contents(pen, top + PADDING, card) + PADDING  # once to measure, and again over the background
    edge = f"#{COLOURS[card.tone]:06x}" if card.tone in COLOURS else RULE
    pen.rounded_rectangle((LEFT, top, LEFT + 40, bottom), 12, edge)
    pen.rounded_rectangle((LEFT + 9, top, RIGHT, bottom), 12, PAPER, RULE, corners=(False, True, True, False))
    _contents(pen, top + PADDING, card)
    return bottom


def _contents(pen: ImageDraw.ImageDraw, y: int, card: Card) -> int:
    x = LEFT + 9 + PADDING
    for heading in (card.lead, card.title):
        y = _write(pen, x, y, heading, BOLD)
    y = _write(pen, x, y, card.text)
    column = x + max((round(BODY.width(label)) for label, _ in card.facts), default=0) + 28
    for label, value in card.facts:
        _write(pen, x, y, label, BODY, SOFT_INK)
        y = _write(pen, column, y, value)
    for section in card.sections:
        y = _write(pen, x, _write(pen, x, y + 14, section.heading, BOLD.sized(24)), section.text)
    if card.footer:
        y = _write(pen, x, y + 14, card.footer, SMALL, SOFT_INK)
    if card.link:
        y = _write(pen, x, y + 6, card.link.label, SMALL, "#1d5fc2")
    return _buttons(pen, x, y + 16, card) if card.buttons else y


def _buttons(pen: ImageDraw.ImageDraw, left: int, y: int, card: Card) -> int:
    x, height = left, 48
    for button in card.buttons:
        width = round(SMALL.width(button.label)) + 36
        if x + width > RIGHT - PADDING:
            x, y = left, y + height + 10
        fill, ink = (GREEN, PAPER) if button.style == "primary" else (PAPER, INK)
        pen.rounded_rectangle((x, y, x + width, y + height), 8, fill, RULE, 2)
        SMALL.draw(pen, x + 18, y + height / 2, SMALL.printable(button.label), ink)
        x += width + 10
    return y + height


def _write(pen: ImageDraw.ImageDraw, x: int, y: int, text: str, lettering: Lettering = BODY, ink: str = INK) -> int:
    leading = round(lettering.size * 1.5)
    for paragraph in text.splitlines():
        for line in lettering.wrap(paragraph, RIGHT - PADDING - x, 20):
            lettering.draw(pen, x, y + leading / 2, line, ink)
            y += leading
    return y
