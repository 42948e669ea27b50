"""A venue's tables, and which of them can be pushed together to hold a party."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal, get_args

TableSet = int
"""A bit for each table of a `Layout`, so that a room of hundreds is searched with a few integer operations."""

MonthDay = tuple[int, int]

Need = Literal["step_free", "children", "pets"]
"""What may keep a party out of an area. Each is also a key of a table."""
NEEDS: tuple[Need, ...] = get_args(Need)

_MOST_STEPS = 5000
"""The best join is a subset sum on a graph. Past this many steps, the best so far will do."""


@dataclass(frozen=True)
class Table:
    name: str
    seats: int
    joins: tuple[str, ...] = ()
    """Tables that can be pushed against this one. Either of the two may name the other."""
    aliases: tuple[str, ...] = ()
    area: str = ""
    season: tuple[MonthDay, MonthDay] | None = None
    """The first and the last day of each year on which it is out. They may lie either side of the new year."""
    min_seats: int = 1
    shared: bool = False
    """A counter, whose seats go to several parties."""
    online: bool = True
    """False if only staff may give it out."""
    step_free: bool = True
    children: bool = True
    pets: bool = False

    def meets(self, need: Need) -> bool:
        return {"step_free": self.step_free, "children": self.children, "pets": self.pets}[need]

    def in_season(self, day: date) -> bool:
        if self.season is None:
            return True
        (first, last), today = self.season, (day.month, day.day)
        return first <= today <= last if first <= last else not last < today < first

    def suits(self, party_size: int | None, day: date | None, areas: Collection[str], *, staff: bool) -> bool:
        """Whether the party may be given it, alone or joined to others. What is not known yet stands in no way."""
        return (
            (self.online or staff)
            and (party_size is None or party_size >= self.min_seats)
            and (day is None or self.in_season(day))
            and (not areas or self.area in areas)
        )


def each(tables: TableSet) -> Iterator[TableSet]:
    """One by one, the smallest first."""
    while tables:
        yield (table := tables & -tables)
        tables ^= table


class Layout:
    def __init__(self, tables: Collection[Table]) -> None:
        by_size = sorted(tables, key=lambda table: (table.seats, bool(table.area), table.name))
        self.table = {1 << n: table for n, table in enumerate(by_size)}
        self._bit = {name: bit for bit, table in self.table.items() for name in (table.name, *table.aliases)}
        self._in_file_order = {self._bit[table.name]: n for n, table in enumerate(tables)}
        self._neighbours = dict.fromkeys(self.table, 0)
        self._with_seats: dict[int, TableSet] = {}
        for bit, table in reversed(self.table.items()):
            self._with_seats[table.seats] = self._with_seats.get(table.seats, 0) | bit
            for other in table.joins:
                self._neighbours[bit] |= self._bit[other]
                self._neighbours[self._bit[other]] |= bit
        self.counters = sum(bit for bit, table in self.table.items() if table.shared)
        self.joinable = sum(bit for bit, others in self._neighbours.items() if others)
        self.smallest = lru_cache(maxsize=4096)(self._smallest)
        self.suiting = lru_cache(maxsize=4096)(self._suiting)

    def named(self, names: Iterable[str]) -> TableSet:
        """Old names count. Those of tables that are gone do not."""
        return sum({self._bit.get(name, 0) for name in names})

    def names(self, tables: TableSet) -> tuple[str, ...]:
        return tuple(self.table[bit].name for bit in sorted(each(tables), key=self._in_file_order.__getitem__))

    def seats(self, tables: TableSet) -> int:
        return sum(seats * (tables & alike).bit_count() for seats, alike in self._with_seats.items())

    def holding(self, party_size: int) -> TableSet:
        """The tables that are large enough by themselves."""
        return sum(alike for seats, alike in self._with_seats.items() if seats >= party_size)

    def largest_party(self, tables: TableSet) -> int:
        return max(map(self.seats, self.runs(tables)), default=0)

    def runs(self, tables: TableSet) -> Iterator[TableSet]:
        """The largest groups into which they can be joined."""
        while tables:
            run = edge = tables & -tables
            while edge:
                table = edge & -edge
                reached = self._neighbours[table] & tables & ~run
                run, edge = run | reached, edge ^ table | reached
            yield run
            tables &= ~run

    def joined(self, tables: TableSet, party_size: int, preferred: TableSet) -> Iterator[TableSet]:
        """Ways to hold the party on several of these tables, with none to spare. There may be very many."""
        for run in self._runs_for(tables, party_size):
            stack = [(0, run, run)]
            for _ in range(_MOST_STEPS):
                if not stack:
                    break
                group, edge, rest = stack.pop()
                if self.seats(group) >= party_size:
                    yield self.smallest(group, party_size)
                elif edge and self.seats(group | rest) >= party_size:
                    stack += self._without_and_with(next(each(edge & preferred or edge)), group, edge, rest)

    def _suiting(self, party_size: int | None, day: date | None, areas: tuple[str, ...], staff: bool) -> TableSet:
        return sum(bit for bit, table in self.table.items() if table.suits(party_size, day, areas, staff=staff))

    def _smallest(self, tables: TableSet, party_size: int) -> TableSet:
        """The table, or the joined tables, with the fewest seats that hold the party; 0 if there are none."""
        best = next(each(tables & self.holding(party_size)), 0)
        fewest, steps = self.seats(best) or _TOO_MANY, 0
        for run in self._runs_for(tables, party_size):
            stack = [(0, run, run)]
            while stack and (steps < _MOST_STEPS or not best):
                group, edge, rest = stack.pop()
                steps, seats = steps + 1, self.seats(group)
                if seats + self._least_sum(rest, party_size - seats) >= fewest:
                    continue
                if seats >= party_size:
                    best, fewest = group, seats
                elif edge:
                    stack += self._without_and_with(self._best_next(edge, rest, party_size - seats), group, edge, rest)
        return best

    def _runs_for(self, tables: TableSet, party_size: int) -> Iterator[TableSet]:
        too_small = tables & self.joinable & ~self.holding(party_size)
        return (run for run in self.runs(too_small) if self.seats(run) >= party_size)

    def _without_and_with(
        self, table: TableSet, group: TableSet, edge: TableSet, rest: TableSet
    ) -> list[tuple[TableSet, TableSet, TableSet]]:
        """The two ways on from a `group`, to which the `edge` can be joined now, and the `rest` in time."""
        rest ^= table
        reach = (edge if group else 0) | self._neighbours[table]
        return [(group, edge & rest, rest), (group | table, reach & rest, rest)]

    def _best_next(self, edge: TableSet, rest: TableSet, needed: int) -> TableSet:
        """The largest table that leaves the way open to the fewest seats."""
        one_of_each = ((seats, next(each(edge & alike))) for seats, alike in self._with_seats.items() if edge & alike)
        return min(one_of_each, key=lambda pair: pair[0] + self._least_sum(rest ^ pair[1], needed - pair[0]))[1]

    def _least_sum(self, tables: TableSet, needed: int) -> int:
        """The fewest seats, from `needed` up, that some of the tables would give if all could be joined."""
        if needed <= 0:
            return 0
        sums = 1
        for seats, alike in self._with_seats.items():
            for _ in range(min((tables & alike).bit_count(), needed // seats + 1)):
                sums |= sums << seats
        enough = sums >> needed
        return needed + (enough & -enough).bit_length() - 1 if enough else _TOO_MANY


_TOO_MANY = 10**9
