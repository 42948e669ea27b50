"""Replies wait in the database until their platform has taken them."""

import secrets
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import ClassVar, Literal

from pydantic import TypeAdapter

from core.catalogue import catalogue, languages
from core.messages import Card, Incoming, Place, Reply
from core.platform import Delivery, Platform, Posted
from core.store import Job, Store, Transaction

SEND = "send"
_REPLY = TypeAdapter(Reply)
_KEEP_REFERENCES = timedelta(days=7)


CardState = Literal["seen", "too_late", "on_its_way", "lost"]
"""Where a card stands to a message: it was there before it, it came after it, or it has not arrived."""


@dataclass(frozen=True)
class Shown:
    """A card that asks something has arrived."""

    kind: ClassVar[str] = "shown"

    order: int | None = None


def post(tx: Transaction, reply: Reply) -> str:
    """Queue a reply, and give its key. Those for one place go out in the order in which they were queued."""
    key, payload = secrets.token_hex(10), _REPLY.dump_python(reply, mode="json", exclude_defaults=True)
    tx.jobs.add(SEND, reply.place.platform, payload, key=key, lane=f"out:{reply.place.key}")
    return key


def card_state(tx: Transaction, key: str, message: Incoming) -> CardState:
    """Where the platform gives no order, as for a Slack slash command, it is enough that the card has arrived."""
    if not (shown := tx.records.get(Shown, key)):
        return "on_its_way" if tx.jobs.is_queued(key) else "lost"
    return "too_late" if shown.order and message.order and message.order < shown.order else "seen"


async def deliver(job: Job, store: Store[Transaction], platform: Platform) -> None:
    reply = _REPLY.validate_python(job.payload)
    place, edit = reply.place, None
    if ref := reply.under or reply.replaces:
        earlier = await store.run(lambda tx: tx.records.get(Posted, ref))
        if earlier and reply.replaces:
            place, edit = earlier.place, earlier.id
        elif earlier:
            place = earlier.thread
        elif reply.replaces:  # it never arrived, so there is nothing to edit
            await store.finish(job, lambda tx: None)
            return
    posted = await platform.send(
        Delivery(
            job.key,
            place,
            reply.card,
            only_for=reply.only_for,
            ping=reply.ping,
            via=reply.via,
            edit=edit,
            parent=reply.ref is not None,
            unsure=job.attempts > 1,
        )
    )

    def remember(tx: Transaction) -> None:
        if reply.ref:
            tx.records.put(reply.ref, posted, until=tx.now + _KEEP_REFERENCES)
        if reply.asks:
            tx.records.put(job.key, Shown(posted.order), until=tx.now + _KEEP_REFERENCES)

    await store.finish(job, remember)


def try_elsewhere(tx: Transaction, job: Job) -> None:
    """For a reply that was set aside. News for one person goes to them directly; anything else gets an apology."""
    reply = _REPLY.validate_python(job.payload)
    # The card does not say which language its reader speaks.
    sorry = Card("\n".join(catalogue(language)("talk.unsent") for language in languages()))
    if reply.ping and not reply.only_for:
        post(tx, Reply(Place.direct(reply.ping), reply.card, only_for=reply.ping))
    elif reply.card != sorry and not reply.replaces and not reply.ref:
        post(tx, replace(reply, card=sorry, asks=False))
