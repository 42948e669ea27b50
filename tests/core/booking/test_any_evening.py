"""Whatever guests and staff do, in whatever order, the book stays sound."""

import asyncio
from collections import Counter
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from adapters.storage.schema import holds, jobs, metadata
from core.book import tables
from core.book.actor import Actor
from core.book.booking import slots
from core.book.floor import Closure
from tests.harness import Bot, venue

SEATS = {"A": 2, "B": 4, "C": 4, "Counter": 5}
ROOM = venue("approve_from = 6\nstay_by_party = { 5 = 150 }", (("A", 2), ("B", 4, "C"), ("C", 4)))
ROOM += """
[[venue.table]]
name = "Counter"
seats = 5
shared = true
area = "counter"
[[venue.menu]]
name = "Long menu"
minutes = 180
min_party = 3
"""
HOST = Actor("terminal:host", "staff")
wishes = st.sampled_from(["", "", ", at the counter", ", with the long menu"])
days = st.sampled_from(["10 May", "10 May", "10 May", "11 May"])
times = st.sampled_from(["18:00", "19:00", "19:07", "20:00", "21:00"])
sizes = st.sampled_from([2, 2, 3, 4, 6])
picks = st.integers(0, 50)
met = Counter()


class Evening(RuleBasedStateMachine):
    def __init__(self, location):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.bot = Bot(Path(self.folder.name), ROOM, db=location)
        self.runner.run(self.bot.restart())
        self.guests, self.pins, self.just_blocked = 0, {}, False

    def seat_a_party_in_the_end(self):
        """Few runs wait long enough by themselves."""
        for booking in [b for b in self.bookings() if b.status == "confirmed" and b.starts_at > self.bot.now][:1]:
            self.wait((booking.starts_at - self.bot.now).total_seconds() / 60)
            self.say("host", f"/host seat {booking.code}")
            self.the_book_is_sound()

    def teardown(self):
        self.seat_a_party_in_the_end()
        for booking in self.bookings():
            history = self.look(lambda tx, code=booking.code: tx.bookings.history(code))
            met.update(event.what for event in history)
            met.update(["menu"] * len(booking.menus) + ["counter"] * bool(booking.counter_seats))
        for table in reversed(metadata.sorted_tables):
            self.look(lambda tx, table=table: tx.connection.execute(table.delete()).rowcount)
        self.runner.run(self.bot.close())
        self.runner.close()
        self.folder.cleanup()

    def say(self, user, text):
        answer = self.runner.run(self.bot.say(user, text))
        return self.runner.run(self.bot.say(user, "yes")) if answer.asking == ["confirm"] else answer

    def look(self, work):
        return self.runner.run(self.bot.services.store.run(work))

    def bookings(self):
        return sorted(self.runner.run(self.bot.bookings()), key=lambda booking: booking.owner)

    def pick(self, n, *statuses):
        found = [b for b in self.bookings() if b.status in statuses] or self.bookings()
        return found[n % len(found)]

    @initialize(requests=st.lists(st.tuples(times, sizes, wishes), min_size=6, max_size=8))
    def fill_up(self, requests):
        for request in requests:
            self.book("10 May", *request)

    @rule(day=days, time=times, size=sizes, wish=wishes)
    def book(self, day, time, size, wish):
        self.guests += 1
        guest = f"guest{self.guests:02}"
        answer = self.say(guest, f"table for {size} people on {day} at {time}{wish}")
        if button := answer.buttons.get("Join the waitlist"):
            self.runner.run(self.bot.tap(guest, button))

    @rule(n=picks, to=st.one_of(days, times, sizes.map("{} people".format)), by_staff=st.booleans())
    def change(self, n, to, by_staff):
        booking = self.pick(n, "confirmed", "pending", "waitlisted", "seated")
        user, verb = ("host", "/host change") if by_staff else (booking.guest_name, "change")
        self.say(user, f"{verb} {booking.code} to {to}")
        self.say(user, "never mind")

    @rule(n=picks, words=st.sampled_from(["we'd like the long menu", "drop the long menu", "we'd like the counter"]))
    def change_a_wish(self, n, words):
        guest = self.pick(n, "confirmed", "pending").guest_name
        self.say(guest, words)
        self.say(guest, "never mind")

    @rule(n=picks, table=st.sampled_from(list(SEATS)))
    def pin(self, n, table):
        booking = self.pick(n, "confirmed", "seated")
        self.look(lambda tx: tables.move(self.bot.services.book(tx), HOST, booking, [table]))

    @rule(n=picks)
    def extend(self, n):
        booking = self.pick(n, "confirmed", "seated")
        self.look(lambda tx: tables.extend(self.bot.services.book(tx), HOST, booking, 45))

    @rule(n=picks)
    def cancel(self, n):
        booking = self.pick(n, "confirmed", "pending")
        self.say(booking.guest_name, f"cancel {booking.code}")

    @rule(n=picks, answer=st.sampled_from(["yes", "yes", "no"]))
    def answer_an_offer(self, n, answer):
        self.say(self.pick(n, "waitlisted").guest_name, answer)

    @rule(n=picks, verb=st.sampled_from(["approve", "decline"]))
    def decide(self, n, verb):
        self.say("host", f"/host {verb} {self.pick(n, 'pending').code}")

    @rule(n=picks, verb=st.sampled_from(["seat", "done", "noshow"]))
    def serve(self, n, verb):
        self.say("host", f"/host {verb} {self.pick(n, 'confirmed', 'seated', 'no_show').code}")

    @rule(day=days, what=st.sampled_from(["block A", "block B", "unblock A", "unblock B", "open", "open", "close"]))
    def close_or_open(self, day, what):
        self.just_blocked = what.startswith("block")
        self.say("host", f"/host {what} {day}")

    @rule(minutes=st.sampled_from([10, 31, 31, 600, 1700]))
    def wait(self, minutes):
        self.runner.run(self.bot.wait(minutes=minutes))

    @invariant()
    def the_book_is_sound(self):
        live = [booking for booking in self.bookings() if booking.live]
        taken, rows = Counter(), Counter()
        for booking in live:
            for table in booking.tables:
                for slot in slots(booking.starts_at, booking.ends_at):
                    taken[table, slot] += booking.party_size if table == "Counter" else SEATS[table]
                    rows[booking.code, slot, table] = booking.party_size if table == "Counter" else 1
            if booking.menus and booking.tables:
                assert booking.ends_at - booking.starts_at >= timedelta(minutes=180)
                assert booking.party_size >= 3
            if booking.status != "waitlisted" or booking.offer_until:
                assert sum(SEATS[table] for table in booking.tables) >= booking.party_size
            if booking.status != "seated" and booking.ends_at > self.bot.now:
                the_venue = self.bot.services.directory.venues[0]
                closure = self.look(lambda tx, v=the_venue, day=booking.day: Closure.load(tx, v, day))
                assert not closure.whole_day
                assert not set(closure.tables) & set(booking.tables)
        assert all(seats <= SEATS[table] for (table, _), seats in taken.items())
        stored = self.look(lambda tx: tx.connection.execute(sa.select(holds)).all())
        assert Counter((row.code, row.slot, row.table_name.partition("\x1f")[0]) for row in stored) == rows
        assert self.look(lambda tx: tx.connection.scalar(sa.select(jobs.c.kind).where(jobs.c.due_at.is_(None)))) is None

    @invariant()
    def a_pinned_party_is_re_seated_only_off_a_blocked_table(self):
        was, self.pins = self.pins, {b.code: b for b in self.bookings() if b.pinned and b.live}
        for booking in (b for b in self.bookings() if b.code in was and b.tables != was[b.code].tables):
            last = self.look(lambda tx, code=booking.code: tx.bookings.history(code))[-1]
            assert last.what != "reseated" or self.just_blocked
        self.just_blocked = False


def test_no_seat_has_two_guests_and_no_party_lacks_a_table(location):
    met.clear()
    limits = settings(
        max_examples=15, stateful_step_count=30, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(2030)(lambda: Evening(location)), settings=limits)
    assert {"changed", "cancelled", "approved", "offered", "lapsed", "reseated", "closed", "seated"} <= set(met)
    assert {"moved", "extended", "menu", "counter"} <= set(met)
