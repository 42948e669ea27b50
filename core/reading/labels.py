"""A button's label, typed out, means what the button does, whatever the reader would make of it."""

from dataclasses import replace
from functools import cache

from core.catalogue import catalogue, languages
from core.reading.reading import Act, Reading


def _act(*acts: Act) -> Reading:
    return Reading("help", acts=frozenset(acts), complete=True)


_MEANINGS = {
    "confirm": _act("yes"),
    "discard": _act("never_mind"),
    "keep_booking": _act("no"),
    "keep_as_was": _act("no"),
    "waitlist": replace(_act("waitlist"), intent="new"),
    "take": replace(_act("yes"), intent="new", stated=True),  # 予約する also opens a booking
    "pass": _act("no"),
    "still_coming": _act("still_coming"),
    "open_group": _act("open_group"),
    "in": _act("in"),
    "out": _act("out"),
    "diet": _act("my_diet"),
    "claim": _act("claim_call"),
    "rang_yes": _act("they_confirmed"),
    "rang_other": replace(_act("they_confirmed"), rejected=frozenset({"time"})),
    "rang_no": _act("they_declined"),
    "forget": _act("forget_me", "yes"),
}


def typed_label(text: str) -> Reading | None:
    return _by_label().get(text.casefold().strip(" .!。！"))


@cache
def _by_label() -> dict[str, Reading]:
    return {
        catalogue(language)(f"button.{key}").casefold(): replace(meaning, language=language)
        for language in languages()
        for key, meaning in _MEANINGS.items()
    }
