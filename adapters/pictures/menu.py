"""A battle's dish as the card of a fine restaurant."""

import math
import re
from dataclasses import dataclass, field

from PIL import Image, ImageDraw

from adapters.pictures.lettering import ITALIC, SERIF, Lettering, is_japanese
from core.pictures import MenuPicture

_WIDTH, _LEAST_HEIGHT = 1080, 1350
_CENTRE, _TEXT_WIDTH, _MARGIN = _WIDTH // 2, 780, 130
_COVER, _PAPER, _INK, _SOFT_INK, _GOLD = "#16302b", "#faf5e9", "#211d18", "#574e42", "#96742f"
_MOST_FACTS = 8
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_SMOOTH = 3
"""Ornaments are drawn this many times too large and then reduced, as Pillow does not smooth edges."""


@dataclass
class _Column:
    """What stands on the card, from the top down. Its height must be known before any of it is drawn."""

    height: float = 0
    lines: list[tuple[Lettering, float, float, str, str]] = field(default_factory=list)
    ornaments: list[tuple[Image.Image, float]] = field(default_factory=list)

    def text(
        self, lettering: Lettering, text: str, colour: str, *, gap: int, most_lines: int = 1, leading: float = 1.35
    ) -> None:
        lines = lettering.wrap(_APOSTROPHE.sub("’", text), _TEXT_WIDTH, most_lines)
        self.height += gap if lines else 0
        for line in lines:
            self.lines.append((lettering, _CENTRE, self.height + lettering.size * leading / 2, line, colour))
            self.height += lettering.size * leading

    def ornament(self, shape: Image.Image, *, gap: int) -> None:
        self.ornaments.append((shape, self.height + gap))
        self.height += gap + shape.height

    def facts(self, facts: tuple[tuple[str, str], ...]) -> None:
        """Short ones stand side by side, and a long one has lines of its own."""
        label, value = Lettering(SERIF, 25, spacing=4), Lettering(SERIF, 42)
        short = [fact for fact in facts if value.width(value.printable(fact[1])) <= 240]
        abreast = 2 if len(short) == 4 else 3
        for row in (short[start : start + abreast] for start in range(0, len(short), abreast)):
            share = min(340, 820 / len(row))
            for index, (name, figure) in enumerate(row):
                x = _CENTRE + (index - (len(row) - 1) / 2) * share
                self.lines.append((label, x, self.height + 52, label.shorten(name.upper(), share - 16), _GOLD))
                self.lines.append((value, x, self.height + 98, value.printable(figure), _INK))
            self.height += 122
        for name, words in (fact for fact in facts if fact not in short):
            self.text(label, name.upper(), _GOLD, gap=36)
            self.text(value.sized(35), words, _INK, gap=4, most_lines=3)


def draw_menu(menu: MenuPicture) -> Image.Image:
    column = _set(menu)
    height = max(_LEAST_HEIGHT, round(column.height) + 2 * _MARGIN)
    image = Image.new("RGB", (_WIDTH, height), _COVER)
    pen = ImageDraw.Draw(image)
    _frame(pen, height)
    top = (height - column.height) / 2
    for lettering, x, y, line, colour in column.lines:
        lettering.draw(pen, x, top + y, line, colour, "centre")
    for shape, y in column.ornaments:
        image.paste(_GOLD, (_CENTRE - shape.width // 2, round(top + y)), shape)
    return image


def _set(menu: MenuPicture) -> _Column:
    column = _Column()
    column.ornament(_crest(), gap=0)
    column.text(Lettering(SERIF, 29, spacing=8), menu.heading.upper(), _GOLD, gap=26, most_lines=2)
    column.text(_dish_lettering(menu.dish), menu.dish, _INK, gap=52, most_lines=4, leading=1.16)
    column.text(Lettering(ITALIC, 40), menu.description, _SOFT_INK, gap=32, most_lines=8, leading=1.42)
    column.text(Lettering(SERIF, 50, spacing=2), menu.price, _INK, gap=34, most_lines=2)
    if menu.facts or menu.quote:
        column.ornament(_rule(), gap=42)
    column.facts(menu.facts[:_MOST_FACTS])
    quote = Lettering(ITALIC, 38)
    if words := quote.printable(menu.quote):
        marks = "「」" if is_japanese(words) else "“”"
        marked = words if words[0] in '“"「' else marks[0] + words + marks[1]
        column.text(quote, marked, _INK, gap=56, most_lines=5, leading=1.42)
        column.text(Lettering(SERIF, 25, spacing=4), menu.quote_by.upper(), _GOLD, gap=14)
    return column


def _dish_lettering(dish: str) -> Lettering:
    """The longer the name, the smaller."""
    lettering = Lettering(SERIF, 100)
    length = lettering.width(lettering.printable(dish)) / _TEXT_WIDTH
    return lettering.sized(100 if length < 1.6 else 82 if length < 3 else 62)


def _frame(pen: ImageDraw.ImageDraw, height: int) -> None:
    """Paper in a dark cover, with two gold lines. The inner one steps around a square in each corner."""
    pen.rectangle((26, 26, _WIDTH - 27, height - 27), _PAPER)
    pen.rectangle((52, 52, _WIDTH - 53, height - 53), outline=_GOLD, width=3)
    near, far = 64, 88
    pen.rectangle((near, far, _WIDTH - 1 - near, height - 1 - far), outline=_GOLD)
    pen.rectangle((far, near, _WIDTH - 1 - far, height - 1 - near), outline=_GOLD)
    pen.rectangle((far, far, _WIDTH - 1 - far, height - 1 - far), _PAPER)
    for x in (near, _WIDTH - near - 15):
        for y in (near, height - near - 15):
            pen.rectangle((x, y, x + 14, y + 14), outline=_GOLD)


def _crest() -> Image.Image:
    """A serving dome between two laurel branches."""
    shape = Image.new("L", (220 * _SMOOTH, 150 * _SMOOTH))
    pen = ImageDraw.Draw(shape)

    def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [((110 + x) * _SMOOTH, (70 + y) * _SMOOTH) for x, y in points]

    def towards(start: tuple[float, float], degrees: float, length: float) -> tuple[float, float]:
        return start[0] + length * math.sin(math.radians(degrees)), start[1] + length * math.cos(math.radians(degrees))

    pen.arc(at((-36, -18), (36, 54)), 180, 360, 255, 2 * _SMOOTH)
    pen.arc(at((-28, -10), (28, 46)), 200, 250, 255, _SMOOTH)
    pen.ellipse(at((-4, -26), (4, -18)), 255)
    pen.line(at((-44, 19), (44, 19)), 255, 2 * _SMOOTH)
    pen.line(at((-32, 25), (32, 25)), 255, _SMOOTH)
    for side in (-1, 1):
        pen.line(at(*(towards((0, 0), side * angle, 68) for angle in range(-8, 132, 2))), 255, _SMOOTH + 1)
        for angle, turn in [*((angle, turn) for angle in range(14, 130, 15) for turn in (62, 132)), (130, 98)]:
            stem, heading = towards((0, 0), side * angle, 68), side * (angle + turn)
            outline = [
                towards(towards(stem, heading, 2 * step), heading + edge, 3.4 * math.sin(step * math.pi / 10))
                for edge, steps in ((90, range(11)), (-90, range(10, -1, -1)))
                for step in steps
            ]
            pen.polygon(at(*outline), 255)
    return shape.reduce(_SMOOTH)


def _rule() -> Image.Image:
    """Two tapering lines, with diamonds between them."""
    shape = Image.new("L", (440 * _SMOOTH, 20 * _SMOOTH))
    pen = ImageDraw.Draw(shape)
    for left, widest, right, half in ((0, 180, 184, 1), (192, 197, 202, 4), (210, 220, 230, 9)):
        corners = [(left, 10), (widest, 10 - half), (right, 10), (widest, 10 + half)]
        pen.polygon([(x * _SMOOTH, y * _SMOOTH) for x, y in corners], 255)
        pen.polygon([((440 - x) * _SMOOTH, y * _SMOOTH) for x, y in corners], 255)
    return shape.reduce(_SMOOTH)
