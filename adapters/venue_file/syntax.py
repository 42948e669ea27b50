"""TOML, forgiving what a Japanese keyboard or a word processor does to it."""

import re
import tomllib
import unicodedata
from typing import Any

_PIECE = re.compile(
    r"""(?P<kept>"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#[^\n]*)"""
    r"""|＃(?P<comment>[^\n]*)"""
    r"""|["“”＂](?P<curly>[^"“”＂\n]*)["“”＂]"""
    r"""|(?P<bare>[^"'\#＃“”＂]+)""",
    re.DOTALL,
)
_KEY = re.compile(r"[^\s=.,{}\[\]]+(?=[ \t]*=)")
_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def parse(text: str) -> dict[str, Any]:
    """Raises `ValueError` with the line and its fault."""
    text = unicodedata.normalize("NFC", text)  # a name pasted from a Mac's file list has its accents apart
    try:
        return tomllib.loads(_PIECE.sub(_straighten, text))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explain(str(error), text.rstrip().split("\n"))) from None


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
        mend = "It repeats a key or a heading. Start each venue with [[venue]], and each table with [[venue.table]]."
    else:
        mend = f'{fault}. Write key = value, with text in quotes and lists in brackets: fri = ["17:00-21:30"].'
    return f"line {number} ({lines[number - 1].strip()[:80]}): {mend}"
