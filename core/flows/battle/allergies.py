"""What a battle in a dinner's thread must keep out of its dish. It is looked up for each step, and never stored."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.book.store import BookTransaction
from core.flows.battle.foods import allergens_in, allergens_of_recipe, find, kinds_in, plain
from core.messages import Place

_WORD = re.compile(r"[a-zà-ÿ]{3,}|[ァ-ヶー]{2,}|[一-龥]+|(?<![一-龥ぁ-ん])[ぁ-ん]{3,}?(?=[のがはと]?(?:アレルギ|\s|$))")
_FREE = re.compile(r"\bfree\b|フリー|不使用")


@dataclass(frozen=True)
class Avoided:
    allergens: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    """The notes' other words, for a food that no list has. One may be a name, so no model is shown them."""

    def __bool__(self) -> bool:
        return bool(self.allergens or self.kinds or self.words)

    @classmethod
    def at(cls, tx: BookTransaction, place: Place) -> "Avoided":
        dinners = tx.bookings.upcoming(place=place.key) if place.thread else []
        return cls.of(note.text for dinner in dinners for note in dinner.allergies)

    @classmethod
    def of(cls, notes: Iterable[str]) -> "Avoided":
        text = _FREE.sub(" ", plain(";\n".join(notes)))  # "gluten free" in a note names the allergen
        rest = list(text)
        for found in find("note", text):
            rest[found.start : found.end] = " " * (found.end - found.start)
        allergens = frozenset(key for found in find("allergen", text) for key in found.keys)
        return cls(allergens, kinds_in(text), _words("".join(rest)) - allergens_in(text).keys())

    def found_in(self, ingredients: Sequence[str], steps: Sequence[str] = ()) -> list[str]:
        """The foods that must go, in the recipe's own words."""
        text = plain(";\n".join((*ingredients, *steps)))
        own = _words(text)
        found = (
            *(word for word, keys in allergens_of_recipe(ingredients, steps).items() if keys & self.allergens),
            *(food.word for food in find("kind", text) if food.keys & (self.kinds - self.allergens)),
            *(word for word in sorted(self.words) if word in own or (_is_compounded(word) and word in text)),
        )
        return list(dict.fromkeys(found))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.sub("(?<=[a-z]{3})s$", "", word) for word in _WORD.findall(text))


def _is_compounded(word: str) -> bool:
    """Japanese joins a food to the next word, as in マンゴーソース. A single character would be found everywhere."""
    return not word.isascii() and len(word) > 1
