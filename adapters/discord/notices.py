"""The few things that the adapter says on its own account, when the core cannot."""

from adapters.discord.render import Part, render
from core.catalogue import DEFAULT_LANGUAGE, catalogue
from core.messages import Card
from core.reading.builtin import language_of

_SAMPLE = 500


def notice(key: str, *, locale: str = "", like: str = "", ping: int | None = None) -> list[Part]:
    """In the language of the user's `locale` or, since only interactions have one, of the text `like`."""
    language = locale.partition("-")[0] or language_of(like[:_SAMPLE]) or DEFAULT_LANGUAGE
    return render(Card(catalogue(language)(f"discord.{key}")), ping=ping)
