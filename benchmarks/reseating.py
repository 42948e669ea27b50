"""How many more covers re-seating wins: the same seeded requests, seated three ways."""

import random
from collections.abc import Callable
from dataclasses import replace
from zoneinfo import ZoneInfo

from benchmarks.figure import Figure
from core.book.seating import Party, Plan, seat
from core.book.venue import Table, Venue

ROOM = Venue(
    "Simulated",
    ZoneInfo("UTC"),
    {},
    (
        *(Table(f"F{n}", 4, (f"F{n + 1}",) if n % 2 else ()) for n in range(1, 5)),
        *(Table(f"T{n}", 2, (f"T{n + 1}",) if n % 2 else ()) for n in range(1, 7)),
        *(Table(f"S{n}", 6) for n in range(1, 3)),
    ),
)
EVENINGS = 200
SIZES = {1: 4, 2: 42, 3: 14, 4: 22, 5: 6, 6: 7, 7: 2, 8: 3}
"""Parties in a hundred."""


def first_fit(party: Party, others: list[Party]) -> Plan | None:
    """The first free table in the file's order that is large enough, then joined ones."""
    order = [table.name for table in ROOM.tables]
    taken = {table for other in others if other.meets(party) for table in other.tables}
    options = sorted(ROOM.seatings_for(party.size), key=lambda s: (len(s.tables), order.index(s.tables[0])))
    return next(({party.id: s.tables} for s in options if taken.isdisjoint(s.tables)), None)


WAYS: dict[str, Callable[[Party, list[Party]], Plan | None]] = {
    "first fit": first_fit,
    "smallest fit": lambda party, others: seat(ROOM, party, [replace(other, movable=False) for other in others]),
    "re-seating": lambda party, others: seat(ROOM, party, others),
}


def covers(evenings: int, requests: int, seed: int = 1) -> dict[str, int]:
    dice = random.Random(seed)
    won = dict.fromkeys(WAYS, 0)
    for _ in range(evenings):
        wanted = [_request(dice, str(n)) for n in range(requests)]
        for name, way in WAYS.items():
            seated: list[Party] = []
            for party in wanted:
                if plan := way(party, seated):
                    seated = [replace(each, tables=plan.get(each.id, each.tables)) for each in (*seated, party)]
            won[name] += sum(party.size for party in seated)
    return won


def _request(dice: random.Random, name: str) -> Party:
    """Arrivals on the quarter hour from 17:00 to 21:30, most near 19:00; 90 minutes for two, else 120."""
    size = dice.choices(list(SIZES), list(SIZES.values()))[0]
    start = 3 * round(dice.triangular(0, 18, 8))
    return Party(name, size, range(start, start + (18 if size <= 2 else 24)))


def measure() -> list[Figure]:
    figures = []
    for requests in (20, 30, 45):
        won = covers(EVENINGS, requests)
        figures += [Figure(f"{requests} requests, {way}", n / EVENINGS, "covers an evening") for way, n in won.items()]
    return figures
