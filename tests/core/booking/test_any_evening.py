"""Whatever guests and staff do, in whatever order, the book stays sound."""

import asyncio
from collections import Counter
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from adapters.storage.bookings import holds_of
from adapters.storage.schema import holds, jobs
from core.book.floor import Closure
from tests.harness import Bot, venue

SEATS = {"A": 2, "B": 4, "C": 4}
ROOM = venue("approve_from = 6\nstay_by_party = { 5 = 150 }", (("A", 2), ("B", 4, "C"), ("C", 4)))
days = st.sampled_from(["10 May", "10 May", "10 May", "11 May"])
times = st.sampled_from(["18:00", "19:00", "19:07", "20:00", "21:00"])
sizes = st.sampled_from([2, 2, 3, 4, 6])
picks = st.integers(0, 50)
met = Counter()


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.bot = Bot(Path(self.folder.name), ROOM)
        self.runner.run(self.bot.restart())
        self.guests = 0

    def teardown(self):
        for booking in self.bookings():
            history = self.look(lambda tx, code=booking.code: tx.bookings.history(code))
            met.update(event.what for event in history)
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

    @initialize(requests=st.lists(st.tuples(times, sizes), min_size=4, max_size=6))
    def fill_up(self, requests):
        for time, size in requests:
            self.book("10 May", time, size)

    @rule(day=days, time=times, size=sizes)
    def book(self, day, time, size):
        self.guests += 1
        guest = f"guest{self.guests:02}"
        answer = self.say(guest, f"table for {size} people on {day} at {time}")
        if button := answer.buttons.get("Join the waitlist"):
            self.runner.run(self.bot.tap(guest, button))

    @rule(n=picks, to=st.one_of(days, times, sizes.map("{} people".format)), by_staff=st.booleans())
    def change(self, n, to, by_staff):
        booking = self.pick(n, "confirmed", "pending", "waitlisted", "seated")
        user, verb = ("host", "/host change") if by_staff else (booking.guest_name, "change")
        self.say(user, f"{verb} {booking.code} to {to}")
        self.say(user, "never mind")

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
        self.say("host", f"/host {what} {day}")

    @rule(minutes=st.sampled_from([10, 31, 31, 600, 1700]))
    def wait(self, minutes):
        self.runner.run(self.bot.wait(minutes=minutes))

    @invariant()
    def the_book_is_sound(self):
        live = [booking for booking in self.bookings() if booking.live]
        for one, other in combinations(live, 2):
            together = one.starts_at < other.ends_at and other.starts_at < one.ends_at
            assert not (together and set(one.tables) & set(other.tables))
        for booking in live:
            if booking.status != "waitlisted" or booking.offer_until:
                assert sum(SEATS[table] for table in booking.tables) >= booking.party_size
            if booking.status != "seated" and booking.ends_at > self.bot.now:
                the_venue = self.bot.services.directory.venues[0]
                closure = self.look(lambda tx, v=the_venue, day=booking.day: Closure.load(tx, v, day))
                assert not closure.whole_day
                assert not set(closure.tables) & set(booking.tables)
        stored = self.look(lambda tx: {tuple(row) for row in tx.connection.execute(sa.select(holds))})
        assert stored == {tuple(row.values()) for booking in live for row in holds_of(booking)}
        assert self.look(lambda tx: tx.connection.scalar(sa.select(jobs.c.kind).where(jobs.c.due_at.is_(None)))) is None


def test_no_table_has_two_parties_and_no_party_lacks_one():
    limits = settings(
        max_examples=25, stateful_step_count=30, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(2030)(Evening), settings=limits)
    assert {"changed", "cancelled", "approved", "offered", "lapsed", "reseated", "closed", "seated"} <= set(met)
