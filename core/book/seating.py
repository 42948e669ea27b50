"""Finds tables for a party, moving others who have not sat down if that is what it takes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from core.book.venue import Venue

Plan = dict[str, tuple[str, ...]]
"""Tables by party."""

MOST_TRIES = 200
"""Bounds the search, so that a full evening is refused as quickly as an empty one is booked."""


@dataclass(frozen=True)
class Party:
    id: str
    size: int
    slots: range
    tables: tuple[str, ...] = ()
    movable: bool = True
    barred: Collection[str] = ()
    """Tables that are blocked on its day."""

    def meets(self, other: "Party") -> bool:
        return self.slots.start < other.slots.stop and other.slots.start < self.slots.stop


def seat(venue: Venue, newcomer: Party, others: Sequence[Party]) -> Plan | None:
    """Tables for the newcomer and for everybody who must move; None if there is no way."""
    tries = MOST_TRIES

    def place(standing: list[Party], plan: Plan) -> Plan | None:
        nonlocal tries
        if not standing:
            return plan
        party, *rest = standing
        waiting = {other.id for other in rest}
        near = [o for o in (newcomer, *others) if o is not party and o.id not in waiting and o.meets(party)]
        for tables, ousted in _options(venue, party, near, plan):
            if (tries := tries - 1) < 0:
                break
            if found := place([*rest, *ousted], plan | {party.id: tables}):
                return found
        return None

    return place([newcomer], {})


def _options(
    venue: Venue, party: Party, near: Sequence[Party], plan: Mapping[str, tuple[str, ...]]
) -> list[tuple[tuple[str, ...], list[Party]]]:
    """Where the party could sit and whom that would oust: free tables first, the smallest first."""
    users: dict[str, list[Party]] = {}
    for other in near:
        for table in plan.get(other.id, other.tables):
            users.setdefault(table, []).append(other)
    options = []
    for seating in venue.seatings_for(party.size):
        ousted = list({other.id: other for table in seating.tables for other in users.get(table, ())}.values())
        stuck = any(other.id in plan or not other.movable for other in ousted)
        if not stuck and not any(table in party.barred for table in seating.tables):
            options.append((seating.tables, ousted))
    return sorted(options, key=lambda option: len(option[1]))
