"""A card's picture, drawn as the card is sent."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from core.pictures import Picture

log = logging.getLogger(__name__)

PATIENCE = 30.0
_PAINTER = ThreadPoolExecutor(1, "pictures")
"""One at a time, since each takes tens of megabytes while it is drawn."""


async def drawn(picture: Picture | None) -> bytes | None:
    """A PNG; or None, for whatever reason, since the card's words say all that it shows."""
    if picture is None:
        return None
    try:
        return await asyncio.wait_for(asyncio.get_running_loop().run_in_executor(_PAINTER, _draw, picture), PATIENCE)
    except Exception as error:
        # Only the type: the message may quote the picture's words.
        log.error("a card goes without its picture", extra={"cause": type(error).__name__})
        return None


def _draw(picture: Picture) -> bytes:
    from adapters.pictures import draw  # loading Pillow would slow every start

    return draw(picture)
