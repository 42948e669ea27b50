"""Draws pictures as PNG files, with the fonts in `fonts/` and no others."""

import io
import threading

from adapters.pictures.bars import draw_bars
from adapters.pictures.evening import draw_evening
from adapters.pictures.menu import draw_menu
from core.pictures import BarChart, EveningPicture, MenuPicture, Picture

__all__ = ["draw"]

_FONTS_IN_USE = threading.Lock()  # they are cached, and a FreeType face serves one thread at a time


def draw(picture: Picture) -> bytes:
    """Takes a noticeable fraction of a second, so call it in a thread."""
    with _FONTS_IN_USE:
        match picture.shows:
            case MenuPicture() as menu:
                image = draw_menu(menu)
            case EveningPicture() as evening:
                image = draw_evening(evening)
            case BarChart() as chart:
                image = draw_bars(chart)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=4)
    return file.getvalue()
