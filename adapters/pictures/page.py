"""The white page with a heading that the charts share."""

from PIL import Image, ImageDraw

from adapters.pictures.lettering import SANS, Lettering

WIDTH, MARGIN = 1080, 32
PAPER, INK, SOFT_INK, RULE, STRIPE, GREEN = "#ffffff", "#1c2321", "#59625f", "#cfd5d2", "#f3f5f4", "#1f5145"

_HEADING, _LEADING = Lettering(SANS, 40, bold=True), 54


def page(heading: str, body_height: int, width: int = WIDTH) -> tuple[Image.Image, ImageDraw.ImageDraw, int]:
    """With its pen, and the height at which the body starts."""
    lines = _HEADING.wrap(heading, width - 2 * MARGIN, 2)
    top = MARGIN + len(lines) * _LEADING + 16
    image = Image.new("RGB", (width, top + body_height + MARGIN), PAPER)
    pen = ImageDraw.Draw(image)
    for index, line in enumerate(lines):
        _HEADING.draw(pen, MARGIN, MARGIN + (index + 0.5) * _LEADING, line, INK)
    return image, pen, top
