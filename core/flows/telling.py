"""Sends news that somebody counts on: to the staff channel, else to each of the staff, else word that it failed."""

from dataclasses import replace

from core import outbox
from core.book.enquiries import Enquiry
from core.flows.turn import UnitOfWork
from core.messages import Card, Place, Reply, Route, alias
from core.replies.staff import StaffNotice, reaches_staff


def tell_staff(work: UnitOfWork, notice: StaffNotice) -> None:
    """With no staff channel, only what cannot wait for the sheet is sent.

    Where `reaches_staff` is false this only writes to the log, and the turn's own card must say so.
    """
    venue, actor = notice.venue, notice.actor
    if not venue.staff_channel and not notice.urgent:
        return
    if notice.enquiry:
        Enquiry.keep(work.tx, actor, venue)
    others = tuple(user for user in venue.staff if user != actor.user)
    route = Route(others, staff_of=venue.name, code=notice.code)
    if not reaches_staff(work.book, venue):
        outbox.give_up(work.tx, route)
        return
    if notice.if_unheard and actor.place and actor.user not in venue.staff:
        route = replace(route, unheard=_to_actor(actor.user, actor.place, Card(notice.if_unheard)))
    about = tuple(dict.fromkeys(map(alias, notice.people)))
    platform, _, channel = (venue.staff_channel or "").partition(":")
    if channel and work.tx.is_served(platform):
        work.post(Reply(Place(platform, channel), notice.card, about=about, route=route, subject=notice.subject))
    elif others:
        outbox.post_to_others(work.tx, notice.card, route, about, notice.subject)


def tell(work: UnitOfWork, reply: Reply) -> None:
    """A reply for a platform that nobody serves waits for it, but whoever counts on it hears so at once."""
    if reply.route and not work.tx.is_served(reply.place.platform):
        outbox.give_up(work.tx, reply.route)
        reply = replace(reply, route=None)
    work.post(reply)


def _to_actor(user: str, place: Place, card: Card) -> Reply:
    """At a channel's top level they acted by a command or under a private list, which others have not seen."""
    return Reply(place, card, ping=user) if place.thread else Reply(place, card, only_for=user)
