"""The search for tables, against trying every set of them."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from core.book.layout import Layout, Table
from core.book.seating import Party, Room


@st.composite
def rooms(draw):
    seats = draw(st.lists(st.integers(1, 8), min_size=1, max_size=7))
    earlier = [draw(st.sets(st.sampled_from(range(n)), max_size=3)) if n else () for n in range(len(seats))]
    return [Table(str(n), each, tuple(map(str, earlier[n]))) for n, each in enumerate(seats)]


def stand_together(tables):
    reached = [tables[0]]
    for one in reached:
        reached += [t for t in tables if t not in reached and (t.name in one.joins or one.name in t.joins)]
    return len(reached) == len(tables)


@settings(max_examples=150, deadline=None, database=None, derandomize=True)
@given(rooms(), st.integers(1, 24))
def test_a_party_takes_the_fewest_seats_whatever_the_joins(tables, size):
    groups = (group for n in range(len(tables)) for group in combinations(tables, n + 1) if stand_together(group))
    fewest = min((seats for group in groups if (seats := sum(t.seats for t in group)) >= size), default=0)
    layout = Layout(tables)
    found = layout.smallest(sum(layout.table), size)
    assert layout.seats(found) == fewest
    assert not found or stand_together([table for table in tables if table.name in layout.names(found)])


def test_in_a_hall_where_everything_joins_no_seat_is_wasted():
    layout = Layout([Table(str(n), (4, 6, 9)[n % 3], tuple(map(str, range(n)))) for n in range(200)])
    assert [layout.seats(layout.smallest(sum(layout.table), size)) for size in (11, 13, 61, 997)] == [12, 13, 61, 997]


def test_parties_move_in_a_chain_unless_one_of_them_is_pinned():
    layout = Layout([Table("A", 2), Table("B", 4), Table("C", 6)])
    everywhere, stay = sum(layout.table), range(24)
    parties = {
        "two": Party("two", 2, stay, everywhere, layout.named("B")),
        "four": Party("four", 4, stay, everywhere, layout.named("C")),
    }
    six = Party("six", 6, stay, everywhere)
    plan = Room(layout, parties).seat(six)
    assert {name: layout.names(party.tables) for name, party in plan.items()} == {
        "two": ("A",),
        "four": ("B",),
        "six": ("C",),
    }
    assert Room(layout, parties | {"two": parties["two"]._replace(movable=False)}).seat(six) is None
