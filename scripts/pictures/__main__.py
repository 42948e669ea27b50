"""Draws the README's pictures from what the bot really answers: `.venv/bin/python -m scripts.pictures`.

The clock is fixed, so only the booking's random code differs between runs.
"""

import asyncio
from pathlib import Path

from PIL import Image

from scripts.pictures import scenes
from scripts.pictures.thread import draw_thread

FOLDER = Path(__file__).parents[2] / "docs/pictures"


def main() -> None:
    booking, poll = asyncio.run(scenes.booking()), asyncio.run(scenes.poll())
    height = max(draw_thread(booking).height, draw_thread(poll).height)  # they stand side by side
    pictures = {
        "booking": draw_thread(booking, height),
        "poll": draw_thread(poll, height),
        "sheet": asyncio.run(scenes.sheet()),
        "menu": asyncio.run(scenes.menu(FOLDER / "battle.json")),
    }
    for name, picture in pictures.items():
        small = picture.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        small.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
