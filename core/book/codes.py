"""Booking codes: short, random and easy to say on the phone."""

import re
import secrets

# No vowels, so no words; and no two symbols that look alike (0 O, 1 I L, 5 S, 2 Z, 8 B).
_LETTERS = "CDFGHJKMNPRTVWX"
_DIGITS = "23456789"
_SHAPE = re.compile(r"([A-Z]{3})-?([0-9]{3})")


def new_code() -> str:
    """A code such as `KTR-479`."""
    letters, digits = ("".join(secrets.choice(symbols) for _ in range(3)) for symbols in (_LETTERS, _DIGITS))
    return f"{letters}-{digits}"


def as_code(word: str) -> str | None:
    """The printed form of a word that is shaped like a code, whatever its case and with or without its hyphen."""
    match = _SHAPE.fullmatch(word.upper())
    return f"{match[1]}-{match[2]}" if match and set(match[1]) <= set(_LETTERS) else None
