"""The order in which a thread's messages are answered.

They share one lane, so they are answered as they came. A message that has to wait for a model moves to its writer's
own slow lane, which lets other people's go ahead. The writer's later messages follow it there.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from core.book.notes import allergies_in
from core.dialogue import slash
from core.dialogue.hearing import Thread
from core.dialogue.scene import Scene
from core.messages import Incoming, alias
from core.platform import TryLater
from core.reading.reading import Reading
from core.store import SLOW_LANE, Job, Store, Transaction


@dataclass(frozen=True)
class MessageOrder:
    """A message's place in its thread. The async methods raise `TryLater` if it must wait."""

    job: Job
    message: Incoming
    store: Store[Transaction]
    ahead: set[str]
    """The thread's slow lanes that hold an earlier message."""

    @classmethod
    async def after_own_messages(cls, job: Job, message: Incoming, store: Store[Transaction]) -> "MessageOrder":
        ahead = await store.peek(lambda tx: tx.jobs.lanes_ahead(job, _slow_lanes(message)))
        order = cls(job, message, store, ahead)
        if _slow_lane(message) in ahead:
            await order.let_others_pass()
        return order

    def words_to_read(self, scene: Scene) -> str | None:
        """Talk in a thread with no dinner is skipped, unless a waiting message may be about to start one."""
        return scene.message.text.strip() if self.ahead and scene.is_idle else slash.words_to_read(scene)

    async def after_colleagues(self, scene: Scene, readings: Sequence[Reading]) -> None:
        """An allergy or an RSVP would be lost if it overtook the message that starts its dinner."""
        if self.ahead and any(_needs_a_dinner(reading, scene) for reading in readings):
            await self.let_others_pass()
            raise TryLater(min(0.05 * self.job.attempts, 1))

    async def let_others_pass(self) -> None:
        """Returns only if the message is in its slow lane already."""
        if self.job.lane != _slow_lane(self.message):
            await self.store.run(self._move)
            raise TryLater(0)

    def _move(self, tx: Transaction) -> None:
        """Who has written in the thread is settled now, while the message still has its place."""
        message = self.message
        tx.jobs.move(self.job, _slow_lane(message))
        if not message.place.thread or message.press is not None or message.edits:
            return
        thread = Thread.load(tx, message.place).after(message)
        thread.save(tx, message.place)
        if not thread.shared and "<@" not in message.text:
            # The writer is alone with the bot, whoever may join them before this is answered.
            tx.jobs.rewrite(self.job.key, {**self.job.payload, "addressed": True})


def _slow_lanes(message: Incoming) -> str:
    return f"{SLOW_LANE}{message.place.key}|"


def _slow_lane(message: Incoming) -> str:
    return _slow_lanes(message) + alias(message.user)


def _needs_a_dinner(reading: Reading, scene: Scene) -> bool:
    """Whether the words are for somebody else's dinner, and the thread has none yet."""
    asks_for_a_table = (reading.stated and reading.intent != "question") or reading.party_size
    if scene.frame or scene.here or not scene.message.place.thread:
        return False
    if reading.acts & {"in", "out", "my_diet"} and not any(booking.group for booking in scene.in_thread):
        return True
    if scene.others_here or scene.others_drafting or (asks_for_a_table and scene.hearing == "always"):
        return False
    return bool(allergies_in(reading.notes) or (scene.hearing == "always" and reading.notes))
