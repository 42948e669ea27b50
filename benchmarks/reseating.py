"""How many more covers re-seating wins: the same seeded requests, seated three ways."""

import random
from collections.abc import Callable
from zoneinfo import ZoneInfo

from benchmarks.figure import Figure
from core.book.seating import Party, Plan, Room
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


def first_fit(party: Party, seated: Plan) -> Plan | None:
    """The first free table in the file's order that is large enough, then the first pair."""
    layout, room = ROOM.layout, Room(ROOM.layout, seated)
    singles = [[table.name] for table in ROOM.tables]
    pairs = [[table.name, other] for table in ROOM.tables for other in table.joins]
    large = (tables for tables in map(layout.named, singles + pairs) if layout.seats(tables) >= party.size)
    return next(({party.id: party._replace(tables=t)} for t in large if not room.in_the_way(party, t, {})), None)


def smallest_fit(party: Party, seated: Plan) -> Plan | None:
    tables = Room(ROOM.layout, seated).free_tables(party, {})
    return {party.id: party._replace(tables=tables)} if tables else None


WAYS: dict[str, Callable[[Party, Plan], Plan | None]] = {
    "first fit": first_fit,
    "smallest fit": smallest_fit,
    "re-seating": lambda party, seated: Room(ROOM.layout, seated).seat(party),
}


def covers(evenings: int, requests: int, seed: int = 1) -> dict[str, int]:
    dice = random.Random(seed)
    won = dict.fromkeys(WAYS, 0)
    for _ in range(evenings):
        wanted = [_request(dice, str(n)) for n in range(requests)]
        for name, way in WAYS.items():
            seated: Plan = {}
            for party in wanted:
                if plan := way(party, seated):
                    seated = {**seated, **plan}
            won[name] += sum(party.size for party in seated.values())
    return won


def _request(dice: random.Random, name: str) -> Party:
    """Arrivals on the quarter hour from 17:00 to 21:30, most near 19:00; 90 minutes for two, else 120."""
    size = dice.choices(list(SIZES), list(SIZES.values()))[0]
    start = 3 * round(dice.triangular(0, 18, 8))
    return Party(name, size, range(start, start + (18 if size <= 2 else 24)), sum(ROOM.layout.table))


def measure() -> list[Figure]:
    figures = []
    for requests in (20, 30, 45):
        won = covers(EVENINGS, requests)
        figures += [Figure(f"{requests} requests, {way}", n / EVENINGS, "covers an evening") for way, n in won.items()]
    return figures
