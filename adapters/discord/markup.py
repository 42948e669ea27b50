"""Plain text made safe for Discord's markdown, and cut to size."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

_GAP = "\u200b"  # a zero-width space, for what a backslash does not disarm

_INLINE = re.compile(r"[\\*_~`|\[\]<]|:(?=//)")
_LINE_START = re.compile(r"^([ \t]*(?:\d+(?=\. ))?)([#>+-]|(?<=\d)\.)", re.MULTILINE)
_BROADCAST = re.compile(r"@(?=everyone|here)")
# Invitations and gifts become links even without a scheme.
_BARE_LINK = re.compile(r"discord(?:app)?(?=\.\w+/)", re.IGNORECASE)
_BREAKS = ("\n", "。", " ")


def escape(text: str) -> str:
    """Reads as it was written: no formatting, no link, no mention."""
    text = _LINE_START.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", text))
    return _BARE_LINK.sub(rf"\g<0>{_GAP}", _BROADCAST.sub(f"@{_GAP}", text))


def bold(text: str) -> str:
    return f"**{escape(' '.join(text.split()))}**" if text.strip() else ""


def code_block(text: str) -> str:
    # Backslashes are literal in a block, so backticks are parted instead, and cannot close it.
    return "```\n" + re.sub("`(?=`)", f"`{_GAP}", text) + "\n```"


def width(text: str) -> int:
    """In UTF-16 units, which is never less than Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shorten(text: str, limit: int) -> str:
    return text if width(text) <= limit else text[: _fitting(text, str, limit - 1)] + "…"


def split(text: str, mark_up: Callable[[str], str], limit: int) -> Iterator[str]:
    """Marked-up pieces of at most `limit`. The cut comes first, so it never parts an escape or a fence."""
    while text.strip():
        end = _fitting(text, mark_up, limit)
        if end < len(text):
            breaks = (text.rfind(mark, end // 2, end) + 1 for mark in _BREAKS)
            end = next(filter(None, breaks), end)
        piece, text = text[:end].strip("\n"), text[end:]
        if piece.strip():
            yield mark_up(piece)


def _fitting(text: str, mark_up: Callable[[str], str], limit: int) -> int:
    """How many of the first characters fit."""
    ends = range(1, min(len(text), limit) + 1)
    return bisect_right(ends, limit, key=lambda end: width(mark_up(text[:end])))
