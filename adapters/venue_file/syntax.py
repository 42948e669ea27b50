"""TOML, forgiving what a Japanese keyboard or a word processor does to it."""

import re
import tomllib
import unicodedata
from typing import Any

from adapters.venue_file.limits import MAX_DEPTH

# A quote that is never closed takes the rest with it, so that no text is scanned over and over.
_PIECE = re.compile(
    r"""(?P<kept>"{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#[^\n]*)"""
    r"""|＃(?P<comment>[^\n]*)"""
    r"""|["“”＂](?P<curly>(?:\\[^\n]|[^"“”＂\\\n])*)["“”＂]"""
    r"""|(?P<bare>[^"'\#＃“”＂]+)"""
    r"""|["“”＂][^\n]*""",
    re.DOTALL,
)
_KEY = re.compile(r"(?<![^\s=.,{}\[\]])[^\s=.,{}\[\]]++(?=[ \t]*=)")
_MARK = re.compile(r"[\[\]{}.,=\n]")
_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def parse(text: str) -> dict[str, Any]:
    """Raises `ValueError` with the line and its fault."""
    text = unicodedata.normalize("NFC", text)  # a name pasted from a Mac's file list has its accents apart
    straight = _PIECE.sub(_straighten, text)
    _check_depth(straight)
    try:
        return tomllib.loads(straight)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explain(str(error), text.rstrip().split("\n"))) from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise ValueError("a number has thousands of digits. Shorten it, or put it in quotes.") from None


def _check_depth(text: str) -> None:
    """tomllib recurses into brackets, and takes quadratic time over a dotted key."""
    unquoted = _PIECE.sub(lambda piece: piece["bare"] or "\n" * piece[0].count("\n"), text)
    line, brackets, dots = 1, 0, 0
    for mark in _MARK.findall(unquoted):
        line += mark == "\n"
        brackets += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0
        if max(brackets, dots + 1) > MAX_DEPTH:
            raise ValueError(
                f"line {line}: brackets or dotted keys nest deeper than the limit of {MAX_DEPTH}."
                " Close each bracket, and put text in quotes."
            )


def _straighten(piece: re.Match[str]) -> str:
    """What stands inside quotes is the venue's own text, and stays as it is. No line moves."""
    if piece["comment"] is not None:
        return f"#{piece['comment']}"
    if piece["curly"] is not None:
        return f'"{piece["curly"]}"'
    if piece["bare"]:
        plain = unicodedata.normalize("NFKC", piece["bare"]).replace("、", ",")
        return _KEY.sub(lambda key: key[0] if key[0].isascii() else f'"{key[0]}"', plain)
    return piece[0]


def _explain(message: str, lines: list[str]) -> str:
    where = _WHERE.search(message)
    number = min(int(where[1]), len(lines)) if where and where[1] else len(lines)
    fault = _WHERE.sub("", message)
    if fault.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate")):
        fix = "It repeats a key or a heading. Start each venue with [[venue]], and each table with [[venue.table]]."
    else:
        fix = f'{fault}. Write key = value, with text in quotes and lists in brackets: fri = ["17:00-21:30"].'
    return f"line {number} ({lines[number - 1].strip()[:80]}): {fix}"
