"""Drafts, waitlist offers, reminders and offers to phone become open questions on a conversation's stack.

No table changes. The JSON is written out here, so that later changes to the core's classes cannot alter this step.
"""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]

_records = sa.table(
    "records", *(sa.column(name) for name in ("kind", "key", "owner", "data")), sa.column("until", sa.DateTime)
)
_bookings = sa.table(
    "bookings", *(sa.column(name) for name in ("code", "status", "owner", "details")), sa.column("ends_at", sa.DateTime)
)
_jobs = sa.table("jobs", *(sa.column(name) for name in ("id", "kind", "payload", "set_aside_at")))
_DETAILS = (
    *("restaurant", "dates", "span", "times", "time_choice", "time_shift", "meal", "party_size", "party_change"),
    *("guest_name", "rejected", "impossible"),
)


def upgrade() -> None:
    connection = op.get_bind()
    conversations: dict[str, Json] = {}
    interrupted: set[str] = set()
    rows: list[Json] = []

    for row in connection.execute(sa.select(_records).where(_records.c.kind == "draft")):
        draft = json.loads(row.data)
        question = _question(_frame(draft), row.until, draft["token"], draft["asking"], list(_options(draft)))
        conversations[row.key] = _conversation(draft["user"], draft["place"], draft["heard"], question)
        interrupted |= {row.key} if draft["interrupted"] else set()

    live = _bookings.c.status.in_(("confirmed", "requested", "pending", "waitlisted"))
    shared_threads: dict[str, datetime] = {}
    for row in connection.execute(sa.select(_bookings).where(live).order_by(_bookings.c.ends_at.desc())):
        booking = json.loads(row.details)
        place = "{platform}:{channel}:{thread}".format(**booking["place"])
        if booking["group"] and booking["group"]["members"]:
            shared_threads.setdefault(place, row.ends_at)
        for kind in _unanswered(row.status, booking):
            question = _question({"type": kind, "code": row.code}, row.ends_at, f"{kind}:{row.code}", [], [])
            key = f"{place}|{row.owner}"
            stack = conversations.setdefault(key, _conversation(row.owner, booking["place"], ""))["stack"]
            is_under_a_draft = bool(conversations[key]["heard"]) and key not in interrupted
            stack.insert(len(stack) - is_under_a_draft, question)

    for key, conversation in conversations.items():
        until = max(datetime.fromisoformat(q["until"]) for q in conversation["stack"]).replace(tzinfo=None)
        rows.append(_row("conversation", key, conversation, until, conversation["user"]))
        rows += (_row("shown", question["card"], {}, until) for question in conversation["stack"])
    rows += (_row("thread", key, {"shared": True, "bot_has_spoken": True}, end) for key, end in shared_threads.items())
    connection.execute(_records.delete().where(_records.c.kind == "draft"))
    if rows:
        connection.execute(_records.insert(), rows)
    _order_queued_messages(connection)


def _order_queued_messages(connection: sa.Connection) -> None:
    """They were written before any card that is sent from now on, so none of them is a yes to one."""
    queued = sa.select(_jobs).where(_jobs.c.kind == "message", _jobs.c.set_aside_at.is_(None))
    for job in connection.execute(queued).all():
        payload = json.dumps({"order": 1} | json.loads(job.payload), ensure_ascii=False)
        connection.execute(_jobs.update().where(_jobs.c.id == job.id).values(payload=payload))


def _row(kind: str, key: str, data: Json, until: datetime, owner: str | None = None) -> Json:
    return {"kind": kind, "key": key, "owner": owner, "until": until, "data": json.dumps(data, ensure_ascii=False)}


def _conversation(user: str, place: Json, heard: str, *stack: Json) -> Json:
    return {"user": user, "place": place, "heard": heard, "stack": list(stack)}


def _question(frame: Json, until: datetime, token: str, asking: list[str], options: list[Json]) -> Json:
    ends = until.replace(tzinfo=UTC).isoformat()
    return {"frame": frame, "until": ends, "asking": asking, "options": options, "token": token, "card": token}


def _unanswered(status: str, booking: Json) -> Iterator[str]:
    if status != "waitlisted" and booking["reminded"] and not booking["still_coming"]:
        yield "Reminder"
    if status == "requested" and booking["call"] and booking["call"]["volunteer"]:
        yield "Volunteer"
    if status == "waitlisted" and booking["offer_until"]:
        yield "TableOffer"


def _frame(draft: Json) -> Json:
    purpose, code, as_staff = draft["purpose"], draft["code"], draft["by_staff"]
    if draft["asking"] == ["booking"]:
        codes = [offer["code"] for offer in draft["offers"]]
        return {"type": "WhichBooking", "question": {"purpose": purpose, "codes": codes, "then": _held_over(draft, "")}}
    was = dict(zip(("day", "minute", "party_size"), draft["was"] or (), strict=False), restaurant=draft["restaurant"])
    match purpose:
        case "cancel":
            return {"type": "Cancellation", "code": code, "was": was, "as_staff": as_staff}
        case "call_time":
            return {"type": "CallTime", "code": code}
        case "forget":
            return {"type": "Erasure", "codes": draft["terms"].split()}
        case "closure":
            return {"type": "Closing", **{name: draft[name] for name in ("restaurant", "day", "table", "terms")}}
    request = {name: draft[name] for name in ("restaurant", "day", "minute", "party_size")}
    kept = {name: draft[name] for name in ("notes", "day_options", "time_options", "meal", "full_at")}
    frame = {**request, **kept, "checked": request, "name": draft["guest_name"], "as_staff": as_staff}
    return {"type": "Change", "code": code, "was": was, **frame} if code else {"type": "NewBooking", **frame}


def _options(draft: Json) -> Iterator[Json]:
    """In their old order, which is what the buttons' ids count. Their labels were not stored."""
    for offer in draft["offers"]:
        commands: list[Json]
        if offer["code"]:
            commands = [{"type": "Discard", "quietly": True}, *_held_over(draft, offer["code"])]
        elif offer["acts"]:
            commands = [{"type": "JoinWaitlist" if "waitlist" in offer["acts"] else "AskAgain"}]
        else:
            commands = [_set_details(offer)]
        yield {"label": "", "commands": commands, "listed": not offer["acts"]}


def _held_over(draft: Json, code: str) -> list[Json]:
    """What was asked for, while the guest says which booking is meant."""
    held = draft["held_over"] or {}
    allergies = [note for note in held.get("notes", ()) if note["kind"] == "allergy"]
    noted = [{"type": "AddOwnNotes", "code": code, "notes": allergies}] if allergies else []
    if draft["purpose"] == "cancel":
        return [*noted, {"type": "StartCancel", "code": code}]
    wishes = [note for note in held.get("notes", ()) if note["kind"] != "allergy"]
    change = {"type": "StartChange", "code": code}
    return [change, _set_details(held | {"restaurant": None}), *noted, {"type": "AddNotes", "notes": wishes}]


def _set_details(reading: Json) -> Json:
    return {"type": "SetDetails", "details": {name: reading[name] for name in _DETAILS if name in reading}}
