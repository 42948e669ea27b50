"""Replies wait in the database until their platform has taken them."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import ClassVar, Literal

from pydantic import TypeAdapter

from core.catalogue import catalogue, languages
from core.messages import Card, Incoming, Place, Reply, Route
from core.platform import Delivery, Platform, Posted
from core.store import Job, Store, Transaction

log = logging.getLogger(__name__)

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


@dataclass(frozen=True)
class Copies:
    """One piece of news that went to several people."""

    kind: ClassVar[str] = "copies"

    left: int
    """How many have not been given up on."""


def post(tx: Transaction, reply: Reply) -> str:
    """Queue a reply, and give its key. Those for one place go out in the order in which they were queued."""
    key = secrets.token_hex(10)
    tx.jobs.add(SEND, reply.place.platform, _payload(reply), key=key, lane=f"out:{reply.place.key}")
    return key


def post_to_others(tx: Transaction, card: Card, route: Route, about: tuple[str, ...]) -> None:
    """A direct message to each of the route's people who can be reached. One that arrives is enough."""
    users = [user for user in route.others if tx.is_served(Place.direct(user).platform)]
    if not users:
        give_up(tx, route)
        return
    route = replace(route, others=(), copies=secrets.token_hex(10))
    tx.records.put(route.copies, Copies(len(users)), until=tx.now + _KEEP_REFERENCES)
    for user in users:
        post(tx, Reply(Place.direct(user), card, only_for=user, about=about, route=route))


def give_up(tx: Transaction, route: Route) -> None:
    """Nobody has heard, so say so in the log and to whoever counts on it."""
    if route.staff_of:
        log.error("no staff could be told; run `maitre doctor`", extra={"venue": route.staff_of, "booking": route.code})
    else:
        log.error("a guest could not be told", extra={"booking": route.code})
    if route.unheard:
        post(tx, route.unheard)


def revise(tx: Transaction, change: Callable[[Reply], Reply | None]) -> None:
    """Go through the replies that are waiting. One for which `change` gives None is withdrawn."""
    for key, payload in tx.jobs.payloads(SEND).items():
        reply = _REPLY.validate_python(payload)
        if (revised := change(reply)) is None:
            tx.jobs.withdraw(key)
        elif revised != reply:
            tx.jobs.rewrite(key, _payload(revised))


def _payload(reply: Reply) -> dict[str, object]:
    return dict(_REPLY.dump_python(reply, mode="json", exclude_defaults=True))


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
    """For a reply that was set aside. News goes to its readers directly; anything else gets an apology."""
    reply = _REPLY.validate_python(job.payload)
    # The card does not say which language its reader speaks.
    sorry = Card("\n".join(catalogue(language)("talk.unsent") for language in languages()))
    if route := reply.route:
        if (copies := tx.records.get(Copies, route.copies)) and copies.left > 1:
            tx.records.put(route.copies, Copies(copies.left - 1), until=tx.now + _KEEP_REFERENCES)
        else:
            post_to_others(tx, reply.card, route, reply.about)
    elif reply.ping and not reply.only_for:
        post(tx, Reply(Place.direct(reply.ping), reply.card, only_for=reply.ping, about=reply.about))
    elif reply.card != sorry and not reply.replaces and not reply.ref:
        post(tx, replace(reply, card=sorry, asks=False))
