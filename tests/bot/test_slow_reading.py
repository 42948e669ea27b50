"""While one person's message waits for a model, other people in the thread go on, and what depends on order holds."""

import threading
from dataclasses import replace
from itertools import count

import pytest

from bot import worker
from core.messages import Incoming, Place
from tests.fakes.channel import Channel
from tests.fakes.openai_server import ANY, Failure, OpenAIServer
from tests.harness import every_booking, venue

THREAD = Place("chat", "general", "1")
NEEDS_MODEL = "a table for 2 on Thursday where the moonlight falls just so"
PLAIN = "table for 3 on Saturday at 7pm"


class Room(Channel):
    """Its model hangs until `release`, and then fails, so that the built-in reading stands."""

    def __init__(self, folder, server):
        super().__init__(folder, server)
        self.gate, self.numbers = threading.Event(), count()

        def hang(request):
            self.gate.wait()
            return Failure(400)

        server.script(ANY, hang)

    async def leave(self, user, text="", place=THREAD, **more):
        """Does not wait for an answer. Gives the name by which `answers` finds it."""
        name = f"left{next(self.numbers)}"
        await self.worker.receive(Incoming(name, place, f"chat:{user}", text, via=name, name=user, **more))
        return name

    async def leave_for_model(self, user, text=NEEDS_MODEL, **more):
        before = len(self.server.requests)
        name = await self.leave(user, text, **more)
        await self.until(lambda: len(self.server.requests) > before)
        return name

    def answers(self, *names):
        return [sent for sent in self.sent if sent.via in names and not sent.edit]

    async def release(self):
        self.gate.set()
        await self.settle()


@pytest.fixture
async def room(tmp_path, location):
    async with OpenAIServer() as server:
        room = Room(tmp_path, server)
        try:
            await room.open(venue(tables=(("A", 4), ("B", 4))), db=location, model_timeout=3600)
            yield room
        finally:
            room.gate.set()
            await room.close()


async def test_other_people_write_and_tap_while_one_waits(room):
    slow = await room.leave_for_model("ann")
    read_back = await room.write(PLAIN, user="ben", place=THREAD)
    await room.write(user="ben", place=THREAD, press=read_back.card.buttons[0].id)
    assert [(b.owner, b.status) for b in await every_booking(room.services.store)] == [("chat:ben", "confirmed")]
    assert not room.answers(slow)
    await room.release()
    assert len(room.answers(slow)) == 1


async def test_the_waiting_persons_own_messages_keep_their_order_and_are_heard_as_when_they_were_written(room):
    own = [await room.leave_for_model("ann")]
    own += [await room.leave("ann", text, addressed=False) for text in ("7pm", "make it 4 people")]
    await room.write(PLAIN, user="ben", place=THREAD)
    assert not room.answers(*own)
    await room.release()
    assert [sent.via for sent in room.answers(*own)] == own
    assert "19:00" in (last := room.answers(*own)[-1].card.plain()) and "4 people" in last


async def test_somebody_who_was_alone_is_answered_although_another_has_joined_since(room):
    await room.play("hello", place=THREAD)
    slow = await room.leave_for_model("ann", addressed=False)
    await room.write("hello", user="ben", place=THREAD)
    await room.release()
    assert len(room.answers(slow)) == 1


async def test_the_waiting_person_counts_as_having_written_in_the_thread(room):
    await room.leave_for_model("ann")
    await room.write("hello", user="ben", place=THREAD)
    aside = await room.leave("ben", "thanks", addressed=False)
    await room.write("help", user="ben", place=THREAD)
    assert not room.answers(aside)


async def test_a_colleagues_allergy_reaches_a_draft_that_was_still_being_read(room):
    await room.leave_for_model("ann", f"{NEEDS_MODEL}, at 7pm")
    await room.leave("ben", "I'm allergic to peanuts", addressed=False)
    await room.write("hello", user="cy", place=THREAD)
    await room.release()
    await room.play("yes", place=THREAD)
    (booking,) = await every_booking(room.services.store)
    assert ["peanut" in note.text for note in booking.allergies] == [True]


async def test_a_colleagues_small_talk_does_not_make_them_wait(room):
    await room.leave_for_model("ann")
    await room.leave("ben", "sounds lovely, cannot wait", addressed=False)
    assert "19:00" in (await room.write(PLAIN, user="ben", place=THREAD)).card.plain()


async def test_a_yes_that_waited_behind_its_request_does_not_answer_the_later_card(room, monkeypatch):
    send, order = room.send, count(100)

    async def send_in_order(delivery):
        return replace(await send(delivery), order=next(order))

    monkeypatch.setattr(room, "send", send_in_order)
    await room.leave_for_model("ann", f"{NEEDS_MODEL}, at 7pm", order=1)
    await room.leave("ann", "yes", order=2)
    await room.release()
    assert await every_booking(room.services.store) == []
    await room.play("yes", place=THREAD, order=1000)
    assert len(await every_booking(room.services.store)) == 1


async def test_the_order_holds_across_a_restart(room, location, monkeypatch):
    monkeypatch.setattr(worker, "DRAIN_SECONDS", 0)
    own = [await room.leave_for_model("ann"), await room.leave("ann", "7pm")]
    await room.open(venue(), db=location, model_timeout=3600)
    own.append(await room.leave("ann", "make it 4 people"))
    await room.write("hello", user="ben", place=THREAD)
    await room.release()
    assert [sent.via for sent in room.answers(*own)] == own


async def test_messages_that_wait_for_a_model_leave_room_for_those_that_do_not(room, monkeypatch):
    monkeypatch.setattr(worker, "MOST_AT_ONCE", 6)
    slow = [await room.leave(f"poet{n}", NEEDS_MODEL, Place("chat", "general", f"t{n}")) for n in range(12)]
    await room.until(lambda: len(room.server.requests) >= 3)
    await room.write(PLAIN, user="ben", place=THREAD)
    await room.write("yes", user="ben", place=THREAD)
    assert len(await every_booking(room.services.store)) == 1
    assert not room.answers(*slow)
    await room.release()
    assert len(room.answers(*slow)) == len(slow)
