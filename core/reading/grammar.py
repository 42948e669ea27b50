"""Loads `locales/<language>/words/*.toml`, and tells which languages a message is in."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rapidfuzz.distance import OSA

from core.book.venue import DateOrder
from core.reading.patterns import Node, State, compile_rule, reachable
from core.reading.tokens import Token, script_of

_SHORTEST_TYPO = 5
_LONG_WORD = 9
_DRAWN_OUT = re.compile(r"(.)\1{2,}")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    scripts: frozenset[str]
    date_order: DateOrder | None
    """Set if the language has only one."""
    weight: float
    """What one token counts for when a message mixes languages."""
    borrowed: frozenset[str]
    """Words that speakers of any language type, such as "ok"."""
    spellings: tuple[str, ...]
    """The words that typos are corrected to."""
    endings: tuple[str, ...]
    """Endings that mark an unknown word as an ordinary one, not a name."""
    verb_endings: tuple[str, ...]
    """Endings with which an unknown word may be the verb of a statement."""
    rules: tuple[Node, ...]
    vocabulary: frozenset[str]


@cache
def languages() -> tuple[Language, ...]:
    folders = sorted((files("core") / "locales").iterdir(), key=lambda folder: folder.name)
    return tuple(
        load_language(folder.name, [file.read_text("utf-8") for file in sorted(words.iterdir(), key=str)])
        for folder in folders
        if (words := folder / "words").is_dir()
    )


def load_language(code: str, sources: Sequence[str]) -> Language:
    tables = [tomllib.loads(source) for source in sources]
    about = {key: value for table in tables for key, value in table.pop("language", {}).items()}
    lines = [line for table in tables for line in _lines(table)]
    rules = tuple(node for rank, (kind, line) in enumerate(lines) for node in compile_rule(kind, line, rank))
    return Language(
        code=code,
        scripts=frozenset(about.get("scripts", ())),
        date_order=about.get("date_order"),
        weight=about.get("weight", 1),
        borrowed=frozenset(about.get("borrowed", "").split()),
        spellings=tuple(about.get("spellings", "").split()),
        endings=tuple(about.get("endings", "").split()),
        verb_endings=tuple(about.get("verb_endings", "").split()),
        rules=rules,
        vocabulary=frozenset(node.label for node in reachable(rules) if isinstance(node.label, str)),
    )


@cache
def automaton(spoken: tuple[Language, ...]) -> State:
    """The rules of these languages together, so that one phrase may mix them."""
    return State(node for language in (*spoken, _symbols()) for node in language.rules)


def languages_in(tokens: Sequence[Token]) -> tuple[tuple[Language, ...], Language | None]:
    """The best language for each script in a message, and the one that it is written in, if that shows."""
    by_script: dict[str, list[str]] = {}
    for token in tokens:
        if token.shape in ("word", "glyph"):
            by_script.setdefault(script_of(token), []).append(token.key)
    evidence: dict[Language, float] = {}
    for script, keys in by_script.items():
        telling = [key for key in keys if len(key) > 1 or script != "LATIN" or len(by_script) == 1]  # not the k of おk
        known = {
            language: sum(key in language.vocabulary and key not in language.borrowed for key in telling)
            for language in languages()
            if script in language.scripts
        }
        if known:
            best = max(known, key=known.__getitem__)
            # A name in Latin letters may stand in any language's sentence; other scripts speak for themselves.
            count = known[best] if script == "LATIN" else len(keys)
            evidence[best] = evidence.get(best, 0) + count * best.weight
    main = max(evidence, key=evidence.__getitem__, default=None)
    return tuple(each for each in languages() if each in evidence), main if main and evidence[main] else None


def respell(token: Token, spoken: tuple[Language, ...]) -> Token:
    # A word that has lost an apostrophe, such as "Chang's", was typed with care.
    if token.shape != "word" or token.end - token.start != len(token.key):
        return token
    return token._replace(key=_respelt(token.key, spoken))


def is_typo(typed: str, word: str) -> bool:
    slips = 2 if min(len(typed), len(word)) >= _LONG_WORD else 1
    if typed[0] != word[0] or len(typed) < _SHORTEST_TYPO:
        return False
    return OSA.distance(typed, word, score_cutoff=slips) <= slips


@lru_cache(maxsize=4096)
def _respelt(key: str, spoken: tuple[Language, ...]) -> str:
    if any(key in language.vocabulary for language in spoken):
        return key
    for squeezed in (_DRAWN_OUT.sub(r"\1", key), _DRAWN_OUT.sub(r"\1\1", key)):
        if any(squeezed in language.vocabulary for language in spoken):
            return squeezed
    return next((word for language in spoken for word in language.spellings if is_typo(key, word)), key)


@cache
def _symbols() -> Language:
    return load_language("", [(files("core.reading") / "symbols.toml").read_text("utf-8")])


def _lines(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _lines(entry, f"{name}.")
        else:
            lines = (line.strip() for line in entry.splitlines())
            yield from ((prefix + name, line) for line in lines if line and not line.startswith("#"))
