"""Tables by time. Each state has its own outline, pattern or mark as well as its colour."""

import re
from dataclasses import dataclass

from PIL import Image, ImageDraw

from adapters.pictures.lettering import SANS, Lettering, is_japanese
from adapters.pictures.page import GREEN, INK, MARGIN, PAPER, RULE, SOFT_INK, STRIPE, WIDTH, page
from core.pictures import EveningPicture, Stay

_RED, _AMBER = "#b3261e", "#ffc53d"
_COLOURS = {  # the fill, the outline and the text
    "expected": ("#e6f2ee", GREEN, INK),
    "seated": (GREEN, GREEN, PAPER),
    "over": ("#e4e6e5", "#e4e6e5", SOFT_INK),
    "overdue": ("#fde9e7", _RED, _RED),
    "overstay": (_RED, _RED, PAPER),
    "held": (PAPER, SOFT_INK, INK),
    "blocked": (STRIPE, SOFT_INK, INK),
}
_SMALL = Lettering(SANS, 26)
_AXIS_HEIGHT, _KEY_HEIGHT, _LEAST_HOUR_WIDTH = 44, 46, 108
_SMALLEST_NAME = 21
_LANES_PER_AXIS = 20
"""The hours are repeated, so that they stay in sight on a phone."""
_MOST_HOURS, _MOST_LANES, _MOST_STAYS, _MOST_ON_A_ROW = 30, 300, 1500, 120
_PARTY_SIZE = re.compile(r" [×(]?\d{1,3}[名人)]?$")

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class _Row:
    name: str
    lanes: list[list[Stay]]
    """Stays that overlap are in different lanes."""


@dataclass(frozen=True)
class _Scale:
    hours: range
    left: int
    hour_width: float
    now: int | None

    def x(self, minute: int) -> int:
        """A time that is off the chart is at its edge."""
        return round(self.left + min(max(minute / 60 - self.hours.start, 0), len(self.hours)) * self.hour_width)


def draw_evening(evening: EveningPicture) -> Image.Image:
    rows = _rows(evening)
    roomy = sum(len(row.lanes) for row in rows) <= 40
    lane_height, text = (58, Lettering(SANS, 27)) if roomy else (40, Lettering(SANS, 23))
    names = [text.shorten(row.name, 220) for row in rows]
    left = MARGIN + round(max([30, *map(text.width, names)])) + 20
    hours = _hours(rows, evening.now)
    width = max(WIDTH, left + len(hours) * _LEAST_HOUR_WIDTH + MARGIN)
    now = evening.now if evening.now is not None and hours.start * 60 <= evening.now <= hours.stop * 60 else None
    scale = _Scale(hours, left, (width - MARGIN - left) / len(hours), now)

    keys = _keys(evening.legend, width)
    y = keys[-1][1] + _KEY_HEIGHT + 10 if keys else 0
    axes, tops, since_axis = [], [], _LANES_PER_AXIS
    for index, row in enumerate(rows):
        if since_axis >= _LANES_PER_AXIS and (index == 0 or len(rows) - index > 5):
            axes.append(y)
            y, since_axis = y + _AXIS_HEIGHT, 0
        tops.append(y)
        y, since_axis = y + len(row.lanes) * lane_height, since_axis + len(row.lanes)
    left_out = len(evening.rows) - len(rows)

    image, pen, top = page(evening.heading, y + _AXIS_HEIGHT * bool(left_out), width)
    for x, key_top, state, name in keys:
        _draw_key(pen, x, top + key_top, state, name)
    for axis_top in axes:
        _draw_axis(pen, scale, top + axis_top)
    for index, row in enumerate(rows):
        row_top = top + tops[index]
        _draw_grid(pen, scale, row_top, row_top + len(row.lanes) * lane_height, STRIPE if index % 2 else PAPER)
        text.draw(pen, MARGIN, row_top + lane_height / 2, names[index], INK)
        for number, lane in enumerate(row.lanes):
            lane_top = row_top + number * lane_height
            for stay in lane:
                start, end = scale.x(stay.first) + 2, scale.x(stay.last) - 2
                _draw_stay(pen, (start, lane_top + 5, max(end, start + 8), lane_top + lane_height - 5), stay, text)
    if left_out:
        text.draw(pen, MARGIN, top + y + _AXIS_HEIGHT / 2, f"… +{left_out}", SOFT_INK)
    return image


def _rows(evening: EveningPicture) -> list[_Row]:
    """As many as fit in one picture."""
    rows, lanes_left, stays_left = [], _MOST_LANES, _MOST_STAYS
    for name, stays in evening.rows:
        lanes: list[list[Stay]] = []
        for stay in sorted(stays[:_MOST_ON_A_ROW], key=lambda stay: stay.first):
            if free := next((lane for lane in lanes if lane[-1].last <= stay.first), None):
                free.append(stay)
            else:
                lanes.append([stay])
        lanes_left, stays_left = lanes_left - max(1, len(lanes)), stays_left - sum(map(len, lanes))
        if lanes_left < 0 or stays_left < 0:
            break
        rows.append(_Row(name, lanes or [[]]))
    return rows


def _hours(rows: list[_Row], now: int | None) -> range:
    """Those of the parties, since a table may be blocked from midnight to midnight."""
    stays = [stay for row in rows for lane in row.lanes for stay in lane]
    parties = [stay for stay in stays if stay.state != "blocked"] or stays
    first = min((stay.first for stay in parties), default=17 * 60)
    last = max((stay.last for stay in parties), default=23 * 60)
    if now is not None and first - 60 <= now <= last + 60:
        first, last = min(first, now), max(last, now)
    start = first // 60
    return range(start, start + min(max(-(-last // 60) - start, 4), _MOST_HOURS))


def _keys(legend: tuple[tuple[str, str], ...], width: int) -> list[tuple[int, int, str, str]]:
    """Where each entry of the legend goes."""
    keys, x, y = [], MARGIN, 0
    for state, words in legend[: len(_COLOURS) + 1]:
        name = _SMALL.shorten(words, 400)
        length = 62 + round(_SMALL.width(name))
        if x + length > width - MARGIN:
            x, y = MARGIN, y + _KEY_HEIGHT
        keys.append((x, y, state, name))
        x += length + 30
    return keys


def _draw_key(pen: ImageDraw.ImageDraw, x: int, top: int, state: str, name: str) -> None:
    if state in _COLOURS:
        _draw_box(pen, (x, top + 4, x + 52, top + 38), state)
    else:
        _draw_allergy(pen, x + 36, top + 21)
    _SMALL.draw(pen, x + 62, top + 21, name, INK)


def _draw_axis(pen: ImageDraw.ImageDraw, scale: _Scale, top: int) -> None:
    middle = top + _AXIS_HEIGHT // 2
    now_x = None if scale.now is None else scale.x(scale.now)
    for hour in scale.hours:
        x = scale.x(hour * 60)
        if now_x is None or abs(x - now_x) > 90:
            label = f"{hour % 24}:00"
            _SMALL.draw(pen, x, middle, label, SOFT_INK, "centre")
    if scale.now is not None and now_x is not None:
        x = min(now_x, scale.x(scale.hours.stop * 60) - 24)
        pen.rounded_rectangle((x - 52, top + 4, x + 52, top + _AXIS_HEIGHT - 4), 18, _RED)
        pen.line((now_x, top + _AXIS_HEIGHT - 6, now_x, top + _AXIS_HEIGHT), _RED, 4)
        _SMALL.draw(pen, x, middle, f"{scale.now // 60 % 24}:{scale.now % 60:02}", PAPER, "centre")


def _draw_grid(pen: ImageDraw.ImageDraw, scale: _Scale, top: int, bottom: int, colour: str) -> None:
    pen.rectangle((MARGIN - 12, top, scale.x(scale.hours.stop * 60), bottom), colour)
    for minute in range(scale.hours.start * 60, scale.hours.stop * 60 + 1, 30):
        pen.line((scale.x(minute), top, scale.x(minute), bottom), RULE, 1 if minute % 60 else 2)
    if scale.now is not None:  # behind the stays, where it strikes out no name
        pen.line((scale.x(scale.now), top, scale.x(scale.now), bottom), _RED, 4)


def _draw_stay(pen: ImageDraw.ImageDraw, box: Box, stay: Stay, text: Lettering) -> None:
    left, top, right, bottom = box
    middle = (top + bottom) // 2
    start = _draw_box(pen, box, stay.state)
    if stay.allergy:
        _draw_allergy(pen, max(right - 20, (left + right) // 2), middle)
    room = right - start - (38 if stay.allergy else 6)
    if text.width(text.printable(stay.label[:120])) > room:
        text = text.sized(_SMALLEST_NAME)
    label = _label(text, stay.label, room)
    fill, _, ink = _COLOURS[stay.state]
    if label and stay.state == "blocked":
        pen.rectangle((start - 4, top + 4, start + text.width(label) + 4, bottom - 4), fill)
    text.draw(pen, start, middle, label, ink)


def _label(text: Lettering, label: str, room: int) -> str:
    """Where space is short, a name in Latin letters goes by its last word, and then the party's size is left out."""
    label = text.printable(label[:120])
    size = match[0] if (match := _PARTY_SIZE.search(label)) else ""
    name = label.removesuffix(size)
    name = name.rpartition(" ")[2] if size and not is_japanese(name) else name
    return next((each for each in (label, name + size) if text.width(each) <= room), text.shorten(name, room))


def _draw_box(pen: ImageDraw.ImageDraw, box: Box, state: str) -> int:
    """Returns where its label may start."""
    left, top, right, bottom = box
    middle = (top + bottom) // 2
    fill, outline, ink = _COLOURS[state]
    pen.rounded_rectangle(box, 0 if state in ("held", "blocked") else 6, fill, outline, 4 if state == "overdue" else 2)
    if state == "held":
        for x in range(left + 8, right - 7, 14):
            pen.rectangle((x, top, x + 5, bottom), fill)
    elif state == "blocked":
        for x in range(left - (bottom - top), right, 14):
            start, end = max(x, left), min(x + bottom - top, right)
            pen.line((start, bottom - (start - x), end, bottom - (end - x)), "#9aa29f", 2)
    elif state == "over" and right - left > 34:
        pen.line((left + 9, middle, left + 15, middle + 7, left + 26, middle - 8), ink, 3)
        return left + 32
    elif state == "overdue" and right - left > 34:
        pen.rounded_rectangle((left, top, left + 24, bottom), 6, outline)
        Lettering(SANS, 24, bold=True).draw(pen, left + 13, middle, "!", PAPER, "centre")
        return left + 31
    return left + 10


def _draw_allergy(pen: ImageDraw.ImageDraw, x: int, middle: int) -> None:
    pen.polygon((x, middle - 13, x + 14, middle + 11, x - 14, middle + 11), _AMBER, INK)
    pen.rectangle((x - 1, middle - 5, x + 1, middle + 3), INK)
    pen.rectangle((x - 1, middle + 6, x + 1, middle + 8), INK)
