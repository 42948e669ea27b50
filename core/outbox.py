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
from core.platform import Delivery, Platform, Posted, Undeliverable
from core.store import Job, Store, Transaction

log = logging.getLogger(__name__)

SEND = "send"
_REPLY = TypeAdapter(Reply)
_KEEP_REFERENCES = timedelta(days=7)
_KEEP_EDITABLE = timedelta(days=400)
"""After a message was posted or last edited. A poll or a confirmation may stand for months."""
_MOST_OF_A_SUBJECT = 50
_WAITING = "w-"
"""Starts the key of an edit that has moved to its message's own lane."""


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


@dataclass(frozen=True)
class Tappable:
    """A card that has buttons, by its key."""

    kind: ClassVar[str] = "tappable"

    place: Place
    ref: str


@dataclass(frozen=True)
class Subject:
    kind: ClassVar[str] = "subject"

    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Edits:
    """What is going on with one message, by its `ref`."""

    kind: ClassVar[str] = "edits"

    retired: bool = False
    last_waiting: str = ""
    """The key of the last job in the message's own lane."""
    newest: str = ""
    """The key of the one there that has the newest words."""


def post(tx: Transaction, reply: Reply) -> str:
    """Queue a reply, and give its key. Those for one place go out in the order in which they were queued."""
    key = secrets.token_hex(10)
    tx.jobs.add(SEND, reply.place.platform, _payload(reply), key=key, lane=f"out:{reply.place.key}")
    if reply.card.taps and not reply.replaces:
        until = tx.now + _kept_for(reply)
        tx.records.put(key, Tappable(reply.place, reply.ref or key), owner=reply.only_for, until=until)
        if reply.subject:
            keys = (*(tx.records.get(Subject, reply.subject) or Subject()).keys, key)
            tx.records.put(reply.subject, Subject(keys[-_MOST_OF_A_SUBJECT:]), until=until)
    return key


def retire(tx: Transaction, key: str) -> None:
    """The card that `post` gave this key for loses its buttons for good. Harmless if it has none."""
    if card := tx.records.get(Tappable, key):
        tx.records.delete(Tappable, key)
        if card.ref != key:  # an edit must not bring them back
            _note_edits(tx, card.ref, replace(_edits(tx, card.ref), retired=True))
        post(tx, Reply(card.place, Card(), replaces=card.ref, retires=True))


def retire_all(tx: Transaction, subject: str) -> None:
    """Every card that has been posted with this `subject` so far."""
    if cards := tx.records.get(Subject, subject):
        tx.records.delete(Subject, subject)
        for key in cards.keys:
            retire(tx, key)


def post_to_others(tx: Transaction, card: Card, route: Route, about: tuple[str, ...], subject: str = "") -> None:
    """A direct message to each of the route's people who can be reached. One that arrives is enough."""
    users = [user for user in route.others if tx.is_served(Place.direct(user).platform)]
    if not users:
        give_up(tx, route)
        return
    route = replace(route, others=(), copies=secrets.token_hex(10))
    tx.records.put(route.copies, Copies(len(users)), until=tx.now + _KEEP_REFERENCES)
    for user in users:
        post(tx, Reply(Place.direct(user), card, only_for=user, about=about, route=route, subject=subject))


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
    if reply.replaces:
        await _edit(job, reply, reply.replaces, store, platform)
        return
    place, under = reply.place, reply.under or ""
    if under and (parent := await store.run(lambda tx: tx.records.get(Posted, under))):
        place = parent.thread
    posted = await platform.send(_delivery(job, reply, place))

    def remember(tx: Transaction) -> None:
        until = tx.now + _kept_for(reply)
        if reply.ref:
            tx.records.put(reply.ref, posted, until=until)
        elif reply.card.taps:
            tx.records.put(job.key, posted, owner=reply.only_for, until=until)
        if reply.asks:
            tx.records.put(job.key, Shown(posted.order), until=tx.now + _KEEP_REFERENCES)

    await store.finish(job, remember)


def _delivery(job: Job, reply: Reply, place: Place) -> Delivery:
    is_parent, unsure = reply.ref is not None, job.attempts > 1
    return Delivery(job.key, place, reply.card, reply.only_for, reply.ping, reply.via, parent=is_parent, unsure=unsure)


def _kept_for(reply: Reply) -> timedelta:
    return _KEEP_EDITABLE if reply.ref or reply.subject else _KEEP_REFERENCES


async def _edit(job: Job, reply: Reply, ref: str, store: Store[Transaction], platform: Platform) -> None:
    """An edit that cannot go at once moves to a lane of its message's own, so that it holds up no conversation.

    Of those that wait there, only the newest is sent.
    """

    def look(tx: Transaction) -> tuple[Posted | None, Edits, bool]:
        edits = _edits(tx, ref)
        ahead = edits.newest if is_waiting else edits.last_waiting
        return tx.records.get(Posted, ref), edits, ahead not in ("", job.key) and tx.jobs.is_queued(ahead)

    def wait(tx: Transaction) -> None:
        key, edits = _WAITING + secrets.token_hex(9), _edits(tx, ref)
        tx.jobs.add(SEND, job.platform, job.payload, key=key, lane=f"edit:{ref}")
        _note_edits(tx, ref, replace(edits, last_waiting=key, newest=edits.newest if reply.retires else key))

    is_waiting = job.key.startswith(_WAITING)
    posted, edits, others_wait = await store.run(look)
    if posted is None or (is_waiting and others_wait and not reply.retires):  # it never arrived, or is outdated
        await store.finish(job, lambda tx: None)
        return
    if others_wait and not is_waiting:
        await store.finish(job, wait)
        return
    try:
        if reply.retires:
            await platform.retire(posted)
        else:
            card = reply.card.retired() if edits.retired else reply.card
            await platform.send(replace(_delivery(job, reply, posted.place), card=card, edit=posted.id))
    except Undeliverable as error:
        if not reply.retires:
            raise
        log.info("a card keeps its buttons", extra={"cause": str(error)})
    except Exception:
        if is_waiting:
            raise
        await store.finish(job, wait)
        return

    def keep(tx: Transaction) -> None:
        if not reply.retires:
            tx.records.put(ref, posted, until=tx.now + _KEEP_EDITABLE)

    await store.finish(job, keep)


def _edits(tx: Transaction, ref: str) -> Edits:
    return tx.records.get(Edits, ref) or Edits()


def _note_edits(tx: Transaction, ref: str, edits: Edits) -> None:
    tx.records.put(ref, edits, until=tx.now + _KEEP_EDITABLE)


def try_elsewhere(tx: Transaction, job: Job) -> None:
    """For a reply that was set aside. News goes to its readers directly; anything else gets an apology."""
    reply = _REPLY.validate_python(job.payload)
    # The card does not say which language its reader speaks.
    sorry = Card("\n".join(catalogue(language)("talk.unsent") for language in languages()))
    if route := reply.route:
        if (copies := tx.records.get(Copies, route.copies)) and copies.left > 1:
            tx.records.put(route.copies, Copies(copies.left - 1), until=tx.now + _KEEP_REFERENCES)
        else:
            post_to_others(tx, reply.card, route, reply.about, reply.subject)
    elif reply.ping and not reply.only_for:
        post(tx, Reply(Place.direct(reply.ping), reply.card, reply.ping, about=reply.about, subject=reply.subject))
    elif reply.card != sorry and not reply.replaces and not reply.ref:
        post(tx, replace(reply, card=sorry, asks=False))
