"""The few things that the adapter says on its own account, when the core cannot."""

from functools import cache

from adapters.discord.render import Part, render
from core.catalogue import DEFAULT_LANGUAGE, catalogue, languages
from core.messages import Card

_TELLING_SHARE = 0.25  # less may be only a name


def notice(key: str, *, locale: str = "", like: str = "", ping: int | None = None) -> list[Part]:
    """In the language of the user's `locale` or, since only interactions have one, of the text `like`."""
    language = locale.partition("-")[0] or _language_of(like)
    return render(Card(catalogue(language)(f"discord.{key}")), ping=ping)


def _language_of(text: str) -> str:
    letters = [character for character in text if character.isalpha()]
    for language in languages():
        telling = _letters(language) - _letters(DEFAULT_LANGUAGE)
        if sum(letter in telling for letter in letters) > len(letters) * _TELLING_SHARE:
            return language
    return DEFAULT_LANGUAGE


@cache
def _letters(language: str) -> frozenset[str]:
    return frozenset(letter for text in catalogue(language).entries.values() for letter in text if not letter.isascii())
