"""The way of one message: it is stored, read, and then answered in one transaction."""

import asyncio
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial

from pydantic import TypeAdapter

from core.book.store import BookTransaction
from core.book.visits import last_visit
from core.catalogue import DEFAULT_LANGUAGE, catalogue
from core.dialogue import commands as c
from core.dialogue.audience import from_the_audience
from core.dialogue.briefing import brief
from core.dialogue.buttons import interpret_tap
from core.dialogue.commands import Command
from core.dialogue.dead_ends import is_a_dead_end
from core.dialogue.interpret import interpret, interpret_edit
from core.dialogue.scene import Scene
from core.dialogue.slash import interpret_slash, slash_command
from core.flows.message_order import MessageOrder
from core.flows.turn import Turn, UnitOfWork
from core.flows.turn_end import end_turn
from core.flows.turn_start import load_scene, open_turn, speak, spoken_by
from core.guardrails.rules import MAX_LENGTH, screen
from core.guardrails.verdict import Verdict
from core.lookup import Lookup
from core.messages import Card, Flow, Incoming, Reply
from core.platform import TryLater
from core.reading.builtin import language_of
from core.reading.context import Context
from core.reading.edited import read_edit
from core.reading.parts import read_parts
from core.reading.reading import Reading
from core.reading.workflows.enquiry import Enquiry
from core.reading.workflows.understand import understand
from core.router import route
from core.services import Services
from core.store import Job, Transaction

MESSAGE = "message"
_INCOMING = TypeAdapter(Incoming)
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LONG_MESSAGE = 300
"""Reading one longer than this would hold up the event loop."""

Thinking = Callable[[Incoming], AbstractAsyncContextManager[None]]
"""Shows the writer that an answer is on its way."""


@dataclass(frozen=True)
class Heard:
    readings: tuple[Reading, ...] = ()
    verdict: Verdict | None = None
    """Set if the message has been screened already, as it is before a model is asked."""
    foreign: bool = False
    """It is in a language that the bot does not speak."""


def accept(tx: Transaction, message: Incoming) -> bool:
    """Queue a message behind the others of its conversation; false if it is a redelivery."""
    if not tx.first_sight(f"{message.place.platform}:{message.id}"):
        return False
    payload = _INCOMING.dump_python(_only_text(message), mode="json", exclude_defaults=True)
    return tx.jobs.add(MESSAGE, message.place.platform, payload, lane=f"in:{message.place.key}")


def _only_text(message: Incoming) -> Incoming:
    """Without control characters and halves of characters, which a database may refuse."""
    clean = partial(_NOT_TEXT.sub, "")
    return replace(
        message,
        text=clean(message.text),
        name=clean(message.name),
        values=message.values and {key: clean(value) for key, value in message.values.items()},
        mentions=tuple((user, clean(name)) for user, name in message.mentions),
    )


async def answer(
    job: Job, services: Services, thinking: Thinking = lambda _: nullcontext()
) -> tuple[Incoming, Flow | None]:
    message = _INCOMING.validate_python(job.payload)
    order = await MessageOrder.after_own_messages(job, message, services.store)
    heard = Heard() if message.press is not None else await _read(message, services, order, thinking)

    def play(tx: BookTransaction) -> Flow | None:
        turn = open_turn(tx, services, message)
        commands = _commands(turn.scene, heard.readings)
        if c.AskAgain("too_early") in commands and turn.scene.card == "on_its_way" and message.order:
            # It may be on the guest's screen already. Its place in the order is known once the send is recorded.
            raise TryLater(min(0.05 * job.attempts, 5))
        if commands:
            _choose_language(turn, heard)
        if commands and not (verdict := _verdict(turn, heard)).passed:
            _turn_away(turn, verdict)
        else:
            route(turn, commands)
        return turn.flow

    return message, await services.store.finish(job, play)


def apologise(work: UnitOfWork, job: Job) -> None:
    """For a message that was set aside. Whatever made it fail is left alone, so nothing is read or loaded again."""
    message = _INCOMING.validate_python(job.payload)
    words = command.words if (command := slash_command(message.text)) else message.text
    say = catalogue(language_of(words) or spoken_by(work.tx, message))
    only_for = message.user if message.press is not None or message.text.startswith("/") else None
    work.post(Reply(message.place, Card(say("talk.sorry")), only_for=only_for, via=message.via))


async def _read(message: Incoming, services: Services, order: MessageOrder, thinking: Thinking) -> Heard:
    """The book is not locked meanwhile. The writer's later messages wait, so what was asked stays asked."""
    scene = await services.store.peek(lambda tx: load_scene(services.book(tx, message.zone), message))
    text = order.words_to_read(scene)
    if text is None:
        return Heard()
    long = len(text) > _LONG_MESSAGE
    readings, context = await asyncio.to_thread(_read_builtin, text, scene) if long else _read_builtin(text, scene)
    await order.after_colleagues(scene, readings)
    if not services.model or scene.hearing not in ("always", "owner") or message.edits:
        return Heard(readings)
    if not any(reading.needs_model for reading in readings) and is_a_dead_end(_commands(scene, readings), scene):
        readings = tuple(replace(reading, second_look=True) for reading in readings)
    if not any(reading.text and reading.needs_model for reading in readings) or from_the_audience(readings, scene):
        return Heard(readings)
    await order.let_others_pass()
    if not (verdict := await services.store.run(lambda tx: _screen(tx, services, message))).passed:
        return Heard(readings, verdict)
    briefing = brief(scene, await services.store.peek(lambda tx: last_visit(tx, message.user)))
    enquiry = Enquiry(text, context, readings, briefing, services.model, Lookup(services, message.user))
    async with thinking(message) if scene.hearing == "always" else nullcontext():
        understood = await understand(enquiry, services.options.workflow)
    return Heard(understood.readings, Verdict(understood.refusal), understood.foreign)


def _read_builtin(text: str, scene: Scene) -> tuple[tuple[Reading, ...], Context]:
    text, context = text[:MAX_LENGTH], scene.context()
    if scene.message.edits:
        earlier = scene.transcript.find(scene.message.edits)
        asked = frozenset(earlier.asked if earlier else ())
        context = replace(context, asked=asked, stage="answer" if asked else "followup")
        return (read_edit(earlier.text if earlier else "", text, context),), context
    readings = read_parts(text, context)
    if named := next((reading.restaurant for reading in readings if reading.restaurant), None):
        # "Tomorrow" is the tomorrow of the restaurant that the same message names.
        there = scene.context(named)
        if (there.now.tzinfo, there.date_order) != (context.now.tzinfo, context.date_order):
            return read_parts(text, there), there
    return readings, context


def _commands(scene: Scene, readings: Sequence[Reading]) -> list[Command]:
    if scene.message.press is not None:
        return interpret_tap(scene.message.press, scene)
    if scene.message.edits:
        return interpret_edit(readings[0], scene) if readings else []
    if slash_command(scene.message.text):
        return interpret_slash(readings, scene)
    return interpret(readings, scene) if readings else []


def _choose_language(turn: Turn, heard: Heard) -> None:
    text = turn.message.text.strip()[:MAX_LENGTH]
    if command := slash_command(text):
        speak(turn, language_of(command.words))
    elif heard.foreign:
        speak(turn, DEFAULT_LANGUAGE)
    elif heard.readings and not (turn.scene.top and text.isascii() and text.isalpha()):  # "yes", in any language's talk
        speak(turn, language_of(text, (name for venue in turn.directory.venues for name in venue.names)))


def _screen(tx: Transaction, services: Services, message: Incoming) -> Verdict:
    return screen(tx, services.options, message, is_staff=bool(services.directory.staffed_by(message.user)))


def _verdict(turn: Turn, heard: Heard) -> Verdict:
    return heard.verdict or _screen(turn.tx, turn.services, turn.message)


def _turn_away(turn: Turn, verdict: Verdict) -> None:
    message = turn.message
    if not verdict.silent and turn.scene.hearing == "always":
        turn.flow = "off_topic" if verdict.reason in ("override", "harmful", "blocked") else "help"
        turn.answer(verdict.reply(turn.say), private=message.press is not None or message.text.startswith("/"))
    end_turn(turn)
