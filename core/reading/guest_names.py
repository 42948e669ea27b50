"""Finds the name that a table is to be under."""

from rapidfuzz import fuzz

from core.reading.message import Message
from core.reading.name_runs import name_runs, take_name

_DETAILS = ("value.time", "value.party")


def cued_guest(message: Message) -> str | None:
    runs = list(name_runs(message))
    if corrected := _corrected_guest(message, runs) or _respelt_guest(message, runs):
        return corrected
    for start, end in runs:
        link = message.before(start, "link.guest_before") or message.after(end, "link.guest_after")
        if link and link.start == end and message.after(link.end, "link.plus"):  # 佐々木様と is who they come with
            continue
        if link and "any" in link and "restaurant" in message.context.asked and not message.has(*_DETAILS):
            continue
        if message.before(start, "link.called"):
            continue
        if link and ("staff" not in link or message.context.by_staff):
            message.claim(link.start, link.end)
            for tail in message.find("link.renamed", range(end, min(end + 1, len(message.tokens)))):
                message.claim(tail.start, tail.end)
            return take_name(message, _after_the_old_name(message, start, end), end)
    return _self_introduction(message)


def _after_the_old_name(message: Message, start: int, end: int) -> int:
    """Only the second of "from Smith to Jones" is the name."""
    links = [link for link in message.find("link.former_name", range(start + 1, end)) if link.end < end]
    message.take(start, links[-1].end if links else start)
    return links[-1].end if links else start


def _self_introduction(message: Message) -> str | None:
    """A family name that stands by itself, as Japanese guests close a request with."""
    if "restaurant" in message.context.asked:
        return None
    for name in message.find("link.surname", range(len(message.tokens))):
        opens = not message.touches(name.start) or name.start == message.clause_of[name.start].start
        role = message.before(name.start, "link.role")
        link = message.after(name.end, "link.introduces")
        is_alone = name.end == len(message.tokens) or message.is_stop(name.end) or not message.touches(name.end)
        is_free = not any(message.owner[i] or message.claimed[i] for i in range(name.start, name.end))
        if (
            (opens or role)
            and is_free
            and (is_alone or link)
            and (message.context.listed or (link and "weak" not in link))
        ):
            if link and "weak" not in link:
                message.take(link.start, link.end)
            if role:
                message.take(role.start, role.end)
            return take_name(message, name.start, name.end)
    return None


def _corrected_guest(message: Message, runs: list[tuple[int, int]]) -> str | None:
    """ "Smyth, not Smith", where the booking is under Smith."""
    known = message.context.guest_name.casefold()
    for old in runs:
        if not (cue := message.before(old[0], "link.guest_before")) and message.quote(*old).casefold() != known:
            continue
        link = message.before(old[0], "link.unsay") or message.after(old[1], "link.unsaid")
        others = sorted((run for run in runs if run != old), key=lambda run: abs(run[0] - old[1]))
        if link and others:
            message.take(min((cue or link).start, old[0]), max(link.end, old[1]))
            return take_name(message, *others[0])
    return None


def _respelt_guest(message: Message, runs: list[tuple[int, int]]) -> str | None:
    """ "She spells it Cheng, with a g" replaces the word of the name that is most like it."""
    words = message.context.guest_name.split()
    for start, end in runs if words else ():
        if link := message.before(start, "link.respelt"):
            message.take(message.clause_of[link.start].start, end)
            if hint := message.after(end, "link.spelling_hint"):
                message.take(end, message.clause_of[hint.end - 1].stop)
            new = message.quote(start, end)
            old = max(words, key=lambda word: fuzz.ratio(word.casefold(), new.casefold()))
            return new if " " in new else " ".join(new if word is old else word for word in words)
    return None


def leftover_guest(message: Message) -> str | None:
    runs = (run for run in name_runs(message) if not message.before(run[0], "link.at"))
    return next((take_name(message, *run) for run in runs), None)
