"""Compiles the rules of the word files into one automaton. docs/reading.md describes the notation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from core.reading.tokens import tokenise

CLAUSE_START, CLAUSE_END, TOUCHING, LOOK_AHEAD = ANCHORS = ("^", "$", "+", ">>")

_PIECE = re.compile(r"<[^<>]+>|>>|[()\[\]|^$+]|(?:\\.|[^()\[\]|^$+<>\\])+")
_REFERENCE = re.compile(r"<([\w.]+)(?::(\w+))?(?: (\d+)-(\d+))?>")
_CLOSERS = {"(": ")", "[": "]"}


class Reference(NamedTuple):
    """`<number:hour 1-12>`: a phrase of another kind, whose `n` must be in range and is renamed."""

    kind: str
    slot: str | None = None
    bounds: range | None = None


class Rule(NamedTuple):
    kind: str
    slots: Mapping[str, int]
    rank: int
    """Of two rules that match the same words, the earlier one wins."""


@dataclass(eq=False)
class Node:
    """A token's key, a reference, or the rule that has been matched once this node is reached."""

    label: str | Reference | Rule
    following: list["Node"]


_Choice = list[list["str | Reference | _Choice"]]


class State:
    """Every place in every rule that the same words lead to. Its exits are worked out on first use."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._nodes = list(dict.fromkeys(nodes))

    @cached_property
    def rules(self) -> list[Rule]:
        return [node.label for node in self._nodes if isinstance(node.label, Rule)]

    @cached_property
    def words(self) -> dict[str, "State"]:
        return {label: state for label, state in self._exits.items() if isinstance(label, str)}

    @cached_property
    def references(self) -> dict[str, list[tuple[Reference, "State"]]]:
        by_kind = defaultdict(list)
        for label, state in self._exits.items():
            if isinstance(label, Reference):
                by_kind[label.kind].append((label, state))
        return dict(by_kind)

    @cached_property
    def _exits(self) -> dict[str | Reference, "State"]:
        following: defaultdict[str | Reference, list[Node]] = defaultdict(list)
        for node in self._nodes:
            if not isinstance(node.label, Rule):
                following[node.label] += node.following
        return {label: State(nodes) for label, nodes in following.items()}


def compile_rule(kind: str, line: str, rank: int) -> list[Node]:
    """The nodes at which a line such as `half past <hour> => minute=30` can start."""
    pattern, _, settings = line.partition("=>")
    slots = {name: int(value or 1) for name, _, value in (setting.partition("=") for setting in settings.split())}
    try:
        if "\\\\" in pattern:  # the sign after it would be left unescaped, and the rule would never match
            raise ValueError("a backslash is doubled")
        choice = _parse(_PIECE.findall(pattern)[::-1], closer=None)
    except ValueError as error:
        raise ValueError(f"{error} in this rule for {kind}: {line}") from None
    return _link(choice, [Node(Rule(kind, slots, rank), [])])


def reachable(nodes: Iterable[Node]) -> set[Node]:
    seen, waiting = set(), list(nodes)
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            waiting += node.following
    return seen


def _parse(pieces: list[str], closer: str | None) -> _Choice:
    choice: _Choice = [[]]
    while pieces:
        piece = pieces.pop()
        if piece == closer:
            return [*choice, []] if closer == "]" else choice
        if piece == "|":
            choice.append([])
        elif piece in _CLOSERS:
            choice[-1].append(_parse(pieces, _CLOSERS[piece]))
        elif piece in _CLOSERS.values():
            raise ValueError(f"A stray {piece}")
        elif piece in ANCHORS:
            choice[-1].append(Reference(piece))
        elif piece.startswith("<"):
            choice[-1].append(_reference(piece))
        else:
            choice[-1] += _keys(piece)
    if closer:
        raise ValueError(f"A missing {closer}")
    return choice


def _reference(piece: str) -> Reference:
    if not (found := _REFERENCE.fullmatch(piece)):
        raise ValueError(f"A malformed {piece}")
    return Reference(found[1], found[2], range(int(found[3]), int(found[4]) + 1) if found[3] else None)


@cache
def _keys(literal: str) -> tuple[str, ...]:
    return tuple(token.key for token in tokenise(literal.replace("\\", "")))


def _link(choice: _Choice, following: list[Node]) -> list[Node]:
    firsts = []
    for sequence in choice:
        nodes = following
        for item in reversed(sequence):
            nodes = _link(item, nodes) if isinstance(item, list) else [Node(item, nodes)]
        firsts += nodes
    return firsts
