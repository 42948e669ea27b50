"""Finds tables for a party, moving others who have not sat down if that is what it takes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from core.book.layout import Layout, TableSet, each

MOST_MOVED = (1, 3, 8)
"""The search runs once for each, so that it finds a way that moves few parties before one that moves many."""
MOST_TRIES = 150
"""In each run, so that a full evening is refused about as quickly as an empty one is booked."""
TRIES_IN_ALL = 600
"""Asked about many times or parties in a row, a room then looks only for the `EASY_TRIES` first single moves."""
EASY_TRIES = 10
MOST_JOINS = 40
"""Of the ways to join tables that others are on, how many are weighed."""
COUNTER_PARTY = 2
"""A larger party would rather face each other, and gets a counter only when no table is free."""


class Party(NamedTuple):
    id: str
    size: int
    slots: range
    allowed: TableSet
    """What it may be given."""
    tables: TableSet = 0
    movable: bool = True

    def meets(self, slots: range) -> bool:
        return self.slots.start < slots.stop and slots.start < self.slots.stop


Plan = Mapping[str, Party]
"""The parties that the search has moved, on their new tables. One that is still standing has none."""


class Room:
    """The parties of a day on their tables. It never changes, so what it has worked out is kept."""

    def __init__(self, layout: Layout, parties: Mapping[str, Party]) -> None:
        self._layout = layout
        self._parties = parties
        self._tries_left = TRIES_IN_ALL
        self._near = cache(self._find_near)
        self._users = cache(self._find_users)
        self._crowd = cache(self._find_crowd)
        self._choices = cache(self._find_choices)
        self.seat = cache(self._seat)

    def free_tables(self, party: Party, plan: Plan) -> TableSet:
        """The fewest seats that hold the party and move nobody; 0 if there are none."""
        layout = self._layout
        tables = layout.smallest(party.allowed & ~layout.counters & ~self._taken(party.slots, plan), party.size)
        if not tables or (party.size <= COUNTER_PARTY and layout.seats(tables) > party.size):
            counters = (one for one in each(party.allowed & layout.counters) if not self.in_the_way(party, one, plan))
            return next((one for one in counters if layout.seats(one) >= party.size), tables)
        return tables

    def in_the_way(self, party: Party, tables: TableSet, plan: Plan) -> list[Party]:
        """Who is on these tables during the party's stay. At a counter with seats enough for all, nobody."""
        users = self._users(party.slots)
        there = {other.id: other for table in each(tables) for other in users.get(table, ()) if other.id not in plan}
        others = [
            *there.values(),
            *(other for other in plan.values() if other.tables & tables and other.meets(party.slots)),
        ]
        return [] if tables & self._layout.counters and self._can_share(tables, party, others) else others

    def _seat(self, newcomer: Party) -> Plan | None:
        """Tables for the newcomer and for all who must move; None if there is no way. It keeps tables that it has."""
        wanted = newcomer.tables or self.free_tables(newcomer, {})
        if wanted and not (newcomer.tables and self.in_the_way(newcomer, wanted, {})):
            return {newcomer.id: newcomer._replace(tables=wanted)}
        if not newcomer.tables and self._overfull(newcomer):
            return None
        runs = [(most, MOST_TRIES) for most in MOST_MOVED] if self._tries_left > 0 else [(1, EASY_TRIES)]
        plans = (self._search(newcomer, most_moved, tries) for most_moved, tries in runs)
        return next(filter(None, plans), None)

    def _search(self, newcomer: Party, most_moved: int, tries: int) -> Plan | None:
        give_up_at = self._tries_left - tries

        def place(standing: list[Party], plan: Plan) -> Plan | None:
            if not standing:
                return plan
            party, *rest = standing
            for tables, ousted in self._options(party, plan, may_oust=len(plan) <= most_moved):
                self._tries_left -= 1
                if self._tries_left < give_up_at:
                    break
                stuck = any(other.id in plan or not other.movable for other in ousted)
                if stuck or len(plan) + len(ousted) > most_moved + 1:
                    continue
                up = {other.id: other._replace(tables=0) for other in ousted}
                if found := place([*rest, *up.values()], {**plan, **up, party.id: party._replace(tables=tables)}):
                    return found
            return None

        return place([newcomer], {newcomer.id: newcomer._replace(tables=0)})

    def _options(self, party: Party, plan: Plan, *, may_oust: bool) -> Iterator[tuple[TableSet, list[Party]]]:
        """Where the party could sit, and whom that would oust: free tables first."""
        if not party.tables and (free := self.free_tables(party, plan)):
            yield free, []
        if not may_oust:
            return
        for tables in (party.tables,) if party.tables else self._choices(party.size, party.slots, party.allowed):
            ousted = self.in_the_way(party, tables, plan)
            if tables & self._layout.counters:
                movable = [other for other in ousted if other.movable and other.id not in plan]
                for some in (*([other] for other in movable), movable):
                    if self._can_share(tables, party, [other for other in ousted if other not in some]):
                        yield tables, some
            else:
                yield tables, ousted

    def _find_choices(self, size: int, slots: range, allowed: TableSet) -> list[TableSet]:
        """Tables that could be cleared for such a party: those with the fewest to move, then the fewest seats."""
        layout, users = self._layout, self._users(slots)
        for other in self._near(slots)[0]:
            if not other.movable:
                allowed &= ~other.tables | layout.counters
        joined = islice(layout.joined(allowed, size, preferred=~self._near(slots)[1]), MOST_JOINS)

        def cost(tables: TableSet) -> tuple[int, int]:
            return len({other.id for table in each(tables) for other in users.get(table, ())}), layout.seats(tables)

        return sorted(dict.fromkeys(chain(each(allowed & layout.holding(size)), joined)), key=cost)

    def _taken(self, slots: range, plan: Plan) -> TableSet:
        taken = self._near(slots)[1]
        for moved in plan.keys() & self._parties.keys():
            for table in each(self._parties[moved].tables & taken):
                if all(other.id in plan for other in self._users(slots)[table]):
                    taken ^= table
        for party in plan.values():
            if party.meets(slots):
                taken |= party.tables
        return taken

    def _can_share(self, counter: TableSet, party: Party, others: Iterable[Party]) -> bool:
        others = list(others)
        arrivals = {max(other.slots.start, party.slots.start) for other in others}
        most = max((sum(other.size for other in others if slot in other.slots) for slot in arrivals), default=0)
        return most == 0 or most + party.size <= self._layout.seats(counter)

    def _overfull(self, newcomer: Party) -> bool:
        """Whether at some moment there would be more parties of some size and up than the room has places for."""
        layout = self._layout
        for slot in newcomer.slots[::3]:
            sizes, usable = self._crowd(slot)
            usable |= newcomer.allowed
            if sum(size * count for size, count in sizes.items()) + newcomer.size > layout.seats(usable):
                return True
            tables = usable & ~layout.counters
            for least in {newcomer.size, *(size for size in sizes if size < newcomer.size)}:
                large = layout.holding(least)
                places = (tables & large).bit_count() + (tables & layout.joinable & ~large).bit_count() // 2
                places += layout.seats(usable & layout.counters) // least
                if sum(count for size, count in sizes.items() if size >= least) >= places:
                    return True
        return False

    def _find_crowd(self, slot: int) -> tuple[Counter[int], TableSet]:
        """How many parties of each size are in the room, and the tables that any of them is on or could be."""
        there = [party for party in self._parties.values() if slot in party.slots and party.tables]
        usable = 0
        for party in there:
            usable |= party.tables | party.allowed
        return Counter(party.size for party in there), usable

    def _find_near(self, slots: range) -> tuple[list[Party], TableSet]:
        """Who is in the room during a stay, and the tables that they are on."""
        near = [party for party in self._parties.values() if party.meets(slots)]
        taken = 0
        for party in near:
            taken |= party.tables
        return near, taken

    def _find_users(self, slots: range) -> dict[TableSet, list[Party]]:
        users: dict[TableSet, list[Party]] = {}
        for party in self._near(slots)[0]:
            for table in each(party.tables):
                users.setdefault(table, []).append(party)
        return users
