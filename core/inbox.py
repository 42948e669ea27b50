"""A stored message, answered in one transaction. A model is only ever asked between transactions."""

import re
from dataclasses import replace

from pydantic import TypeAdapter

from core.book.store import BookTransaction
from core.conversation.people import open_turn, speak
from core.flows.events import publish
from core.flows.turn import UnitOfWork
from core.lookup import Lookup
from core.messages import Flow, Incoming
from core.reading.builtin import language_of
from core.reading.reading import Reading
from core.reading.workflows.understand import understand
from core.router import NeedsModel, route
from core.services import Services
from core.store import Job, Transaction

MESSAGE = "message"
_INCOMING = TypeAdapter(Incoming)
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def accept(tx: Transaction, message: Incoming) -> bool:
    """Queue a message behind the others of its conversation; false if it is a redelivery."""
    if not tx.first_sight(f"{message.place.platform}:{message.id}"):
        return False
    message = replace(message, text=_NOT_TEXT.sub("", message.text), name=_NOT_TEXT.sub("", message.name))
    payload = _INCOMING.dump_python(message, mode="json", exclude_defaults=True)
    return tx.jobs.add(MESSAGE, message.place.platform, payload, lane=f"in:{message.place.key}")


async def answer(job: Job, services: Services) -> tuple[Incoming, Flow | None]:
    message = _INCOMING.validate_python(job.payload)

    def turn_with(tx: BookTransaction, understood: Reading | None) -> Flow | None:
        turn = open_turn(tx, services, message)
        route(turn, understood)
        publish(turn)
        return turn.flow

    try:
        return message, await services.store.finish(job, lambda tx: turn_with(tx, None))
    except NeedsModel as need:
        text, context, builtin = need.text, need.context, need.builtin
    assert services.model
    reading = await understand(
        text,
        context,
        builtin,
        model=services.model,
        workflow=services.options.workflow,
        lookup=Lookup(services, message.user),
        asker=message.user,
    )
    return message, await services.store.finish(job, lambda tx: turn_with(tx, reading))


def apologise(work: UnitOfWork, job: Job) -> None:
    """For a message that was set aside. Whatever made it fail is left alone, so the text is not read again."""
    message = _INCOMING.validate_python(job.payload)
    turn = open_turn(work.tx, work.services, message)
    speak(turn, language_of(message.text))
    turn.answer(turn.say("talk.sorry"), private=message.press is not None or message.text.startswith("/"))
