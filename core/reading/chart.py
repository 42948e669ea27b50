"""Recognises phrases: first everything that any rule matches, then the best set that do not overlap."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from core.reading.patterns import CLAUSE_END, CLAUSE_START, LOOK_AHEAD, TOUCHING, Reference, State
from core.reading.tokens import Token

Slots = Mapping[str, int]

_LONGEST_NUMBER = 15


@dataclass(eq=False, slots=True)
class Phrase:
    kind: str
    start: int
    end: int
    slots: Slots
    rank: int = 0
    context: int = 0
    """How many more tokens its rule looked at. Of two rules, the one that looked further knows better."""

    def __contains__(self, slot: str) -> bool:
        return slot in self.slots

    def get(self, slot: str) -> int:
        return self.slots.get(slot, 0)


class Chart:
    """Every phrase of a message. Rules are not recursive, so the work at each token is bounded."""

    def __init__(self, tokens: Sequence[Token], root: State) -> None:
        self._tokens = tokens
        self.starting: list[dict[str, list[Phrase]]] = [{} for _ in range(len(tokens) + 1)]
        self._anchors = [self._anchors_at(index) for index in range(len(tokens) + 1)]
        self._start = 0
        self._fresh: list[Phrase] = []
        # From the right, so that whatever a rule needs after its first part is already there.
        for start in reversed(range(len(tokens))):
            self._fill(start, root)

    def _fill(self, start: int, root: State) -> None:
        self._start = start
        token = self._tokens[start]
        if token.shape == "digits":
            slots = {"n": int(token.key[:_LONGEST_NUMBER])}
            kinds = ["digits", f"digits{len(token.key)}", *(["padded"] if token.key[0] == "0" else [])]
            self._fresh += (Phrase(kind, start, start + 1, slots) for kind in kinds)
        roots = [root, *(state for name in self._anchors[start] for _, state in root.references.get(name, ()))]
        for state in roots:
            if following := state.words.get(token.key):
                self._advance(following, start + 1, {}, None)
        while self._fresh:
            phrase = self._fresh.pop()
            # Several rules often say the same thing, and each copy would be built upon again.
            alike = self.starting[start].setdefault(phrase.kind, [])
            if alike and (twin := next((p for p in alike if p.end == phrase.end and p.slots == phrase.slots), None)):
                twin.rank, twin.context = min(twin.rank, phrase.rank), max(twin.context, phrase.context)
                continue
            alike.append(phrase)
            for state in roots:
                for reference, following in state.references.get(phrase.kind, ()):
                    if (taken := _take({}, reference, phrase)) is not None:
                        self._advance(following, phrase.end, taken, None)

    def _advance(self, state: State, at: int, slots: Slots, end: int | None) -> None:
        """Follow every rule from `state`. Once `end` is set, the rule is only looking ahead."""
        for rule in state.rules:
            stop = end or at
            self._fresh.append(Phrase(rule.kind, self._start, stop, _add(slots, rule.slots), rule.rank, at - stop))
        if at < len(self._tokens) and (following := state.words.get(self._tokens[at].key)):
            self._advance(following, at + 1, slots, end)
        anchors, ahead = self._anchors[at], self.starting[at]
        for kind, exits in state.references.items():
            if kind in anchors:
                self._advance(exits[0][1], at, slots, at if kind == LOOK_AHEAD else end)
            for phrase in ahead.get(kind, ()):
                for reference, following in exits:
                    if (taken := _take(slots, reference, phrase)) is not None:
                        self._advance(following, phrase.end, slots if end else taken, end)

    def _anchors_at(self, index: int) -> list[str]:
        left = self._tokens[index - 1] if index else None
        right = self._tokens[index] if index < len(self._tokens) else None
        anchors = [LOOK_AHEAD]
        if left is None or self._breaks(index - 1):
            anchors.append(CLAUSE_START)
        if right is None or self._breaks(index):
            anchors.append(CLAUSE_END)
        if left and right and left.end >= right.start:
            anchors.append(TOUCHING)
        return anchors

    def _breaks(self, index: int) -> bool:
        """Any mark may end a clause, except the hyphen of 3-1 and its like."""
        around = self._tokens[max(index - 1, 0) : index + 2]
        in_number = [token.shape for token in around] == ["digits", "mark", "digits"] and around[1].key != ","
        return self._tokens[index].shape == "mark" and not (in_number and around[0].end + 1 == around[2].start)


def best_cover(phrases: Iterable[Phrase], length: int) -> list[Phrase]:
    """The phrases that cover most tokens; among equals the fewest, then the best informed, then the earliest rules."""
    starting: list[list[Phrase]] = [[] for _ in range(length)]
    for phrase in phrases:
        starting[phrase.start].append(phrase)
    scores = [(0, 0, 0, 0)] * (length + 1)
    chosen: list[Phrase | None] = [None] * length
    for index in reversed(range(length)):
        scores[index] = scores[index + 1]
        for phrase in starting[index]:
            covered, count, context, rank = scores[phrase.end]
            score = (covered + phrase.end - index, count - 1, context + phrase.context, rank - phrase.rank)
            if score > scores[index]:
                scores[index], chosen[index] = score, phrase
    cover, index = [], 0
    while index < length:
        if best := chosen[index]:
            cover.append(best)
        index = best.end if best else index + 1
    return cover


def _take(slots: Slots, reference: Reference, phrase: Phrase) -> Slots | None:
    if reference.bounds and phrase.get("n") not in reference.bounds:
        return None
    if reference.slot is None:
        return _add(slots, phrase.slots)
    return _add(slots, {reference.slot if name == "n" else name: value for name, value in phrase.slots.items()})


def _add(first: Slots, second: Slots) -> Slots:
    """Slots of the same name add up, which is all that "twenty two" and 二十二 need."""
    if not first or not second:
        return first or second
    return {**first, **{name: first.get(name, 0) + value for name, value in second.items()}}
