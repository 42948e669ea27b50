"""Replies wait in the database until their platform has taken them."""

import secrets
from dataclasses import replace
from datetime import timedelta

from pydantic import TypeAdapter

from core.catalogue import catalogue, languages
from core.messages import Card, Place, Reply
from core.platform import Delivery, Platform, Posted
from core.store import Job, Store, Transaction

SEND = "send"
_REPLY = TypeAdapter(Reply)
_KEEP_REFERENCES = timedelta(days=7)


def post(tx: Transaction, reply: Reply) -> None:
    """Queue a reply. Those for one place go out in the order in which they were queued."""
    payload = _REPLY.dump_python(reply, mode="json", exclude_defaults=True)
    tx.jobs.add(SEND, reply.place.platform, payload, key=secrets.token_hex(10), lane=f"out:{reply.place.key}")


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

    await store.finish(job, remember)


def try_elsewhere(tx: Transaction, job: Job) -> None:
    """For a reply that was set aside. News for one person goes to them directly; anything else gets an apology."""
    reply = _REPLY.validate_python(job.payload)
    # The card does not say which language its reader speaks.
    sorry = Card("\n".join(catalogue(language)("talk.unsent") for language in languages()))
    if reply.ping and not reply.only_for:
        post(tx, Reply(Place.direct(reply.ping), reply.card, only_for=reply.ping))
    elif reply.card != sorry and not reply.replaces and not reply.ref:
        post(tx, replace(reply, card=sorry))
