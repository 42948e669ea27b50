"""A bar chart. The bars lie flat, so that their labels can be read on a phone."""

from PIL import Image

from adapters.pictures.lettering import SANS, Lettering
from adapters.pictures.page import GREEN, INK, MARGIN, RULE, SOFT_INK, WIDTH, page
from core.pictures import BarChart

_MOST_BARS = 100
_PALE_GREEN = "#8db5a9"


def draw_bars(chart: BarChart) -> Image.Image:
    bars = chart.bars[:_MOST_BARS]
    left_out = len(chart.bars) - len(bars)
    step, text = (64, Lettering(SANS, 32)) if len(bars) <= 24 else (42, Lettering(SANS, 26))
    image, pen, top = page(chart.heading, (len(bars) + bool(left_out)) * step)
    labels = [text.shorten(label, 380) for label, _ in bars]
    figures = [text.shorten(f"{value:,}", 300) for _, value in bars]
    left = MARGIN + max(map(text.width, labels), default=0) + 20
    room = WIDTH - MARGIN - left - max(map(text.width, figures), default=0) - 14
    largest = max((value for _, value in bars), default=0)
    for index, (_, value) in enumerate(bars):
        middle = top + (index + 0.5) * step
        length = max(3, room * (value / largest)) if value > 0 else 0
        if length:
            box = (left, middle - step * 0.34, left + length, middle + step * 0.34)
            pen.rectangle(box, GREEN if value == largest else _PALE_GREEN)
        text.draw(pen, left - 20, middle, labels[index], INK, "right")
        text.draw(pen, left + length + 14, middle, figures[index], INK if value else SOFT_INK)
    pen.line((left - 1, top, left - 1, top + len(bars) * step), RULE, 2)
    if left_out:
        text.draw(pen, left, top + (len(bars) + 0.5) * step, f"… +{left_out}", SOFT_INK)
    return image
