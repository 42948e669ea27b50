"""Cuts a message into the pieces that a vote is made of: days, answers, and the words between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from core.reading.capitals import is_capital
from core.reading.chart import Phrase, Slots, best_cover
from core.reading.dates import fits, resolve_date, resolve_span
from core.reading.message import Message
from core.reading.poll_cues import is_part_of_a_word

ANSWERS = ("yes", "maybe", "no")
TARGETS = ("days", "all", "none", "rest")

_WORDS = (
    *ANSWERS, "all", "none", "rest", "except", "except_last", "but", "only", "to", "onwards", "after", "before",
    "guests", "same", "condition", "filler", "other",
)  # fmt: skip
_KINDS = {
    **dict.fromkeys(("value.date", "value.span", "vote.day", "vote.places", "digits"), "days"),
    **{f"vote.{word}": word for word in _WORDS},
    "value.time": "filler",
    "value.other": "unknown",
}
_MARKS = {
    **dict.fromkeys([*"○◯〇◎⭕✅✔✓☑🙆🆗o", ":o:", ":white_check_mark:", ":heavy_check_mark:", ":ok:"], "yes"),
    **dict.fromkeys([*"△▲🔺🤔🤷❓", ":small_red_triangle:", ":thinking_face:", ":shrug:", ":question:"], "maybe"),
    **dict.fromkeys([*"×✕✖✗✘☓❌❎🙅🆖x", ":x:", ":heavy_multiplication_x:", ":no_good:", ":ng:"], "no"),
}
_THUMBS = {"👍": "yes", ":+1:": "yes", ":thumbsup:": "yes", "👎": "no", ":-1:": "no", ":thumbsdown:": "no"}
_RAISED_HANDS = frozenset({"🙋", "✋", ":raising_hand:", ":raised_hand:", ":hand:"})
_SIGNS = {**dict.fromkeys(".!;\n", "stop"), ",": "comma", "?": "question", "-": "to", "~": "to"}
_BARE = frozenset({"day", "weekday", "ordinal", "spelt", "morning", "lunch", "evening"})


@dataclass(frozen=True)
class Piece:
    kind: str
    start: int
    end: int
    flags: frozenset[str] = frozenset()
    """The slots of its rule. A `loose` piece is only what it seems in a clause with no unknown word."""
    days: frozenset[date] = frozenset()
    """Those of the poll that it names."""
    outside: date | None = None
    """A date that the poll does not offer."""
    number: int = 0


def pieces_of(message: Message, offered: Sequence[date]) -> list[Piece]:
    """In order, covering every token."""
    found = {phrase: piece for phrase in _phrases(message) if (piece := _piece(message, phrase, offered))}
    # Of two ways to cut "the 11th may work", the one that names a day of the poll wins.
    rivals = {replace(p, context=p.context + bool(piece.days), rank=_rank(piece)): piece for p, piece in found.items()}
    starting = {phrase.start: rivals[phrase] for phrase in best_cover(rivals, len(message.tokens))}
    pieces: list[Piece] = []
    while (index := pieces[-1].end if pieces else 0) < len(message.tokens):
        pieces.append(starting.get(index) or _single(message, index))
    pieces = _with_halves_joined(_with_hyphens([p for p in pieces if p.kind != "filler"], message), message)
    pieces = _with_ranges(pieces, offered)
    return [piece for piece in _with_open_ends(pieces, message, offered) if piece.kind != "to"]


def _phrases(message: Message) -> Iterator[Phrase]:
    for kind in _KINDS:
        for index in range(len(message.tokens)):
            yield from filter(None, (message.after(index, kind), message.before(index + 1, kind)))
    # "+1" and "50/50" are in no language, so no word file is loaded for them.
    for index, token in enumerate(message.tokens):
        if [each.key for each in message.tokens[index : index + 3]] == ["50", "/", "50"]:
            yield Phrase("vote.maybe", index, index + 3, {"firm": 1, "sure": 1})
        if token.key == "+" and (number := message.after(index + 1, "digits")):
            yield Phrase("vote.guests", index, number.end, {**number.slots, "loose": 1})
        if (brings := message.after(index, "vote.brings")) and _is_a_first_name(message, brings.end):
            yield Phrase("vote.guests", index, brings.end + 1, {"n": 1})
        if (is_in := message.after(index, "vote.is_in")) and _is_a_town(message, is_in.end):
            yield Phrase("vote.no", index, is_in.end + 1, {"firm": 1, "mine": 1})


def _is_a_town(message: Message, index: int) -> bool:
    return (
        message.is_strange(index) and is_capital(message, index) and message.after(index + 1, "value.date") is not None
    )


def _is_a_first_name(message: Message, index: int) -> bool:
    """One capitalised word that ends its clause."""
    is_last = index + 1 == len(message.tokens) or (index + 1 < len(message.tokens) and message.is_stop(index + 1))
    return message.is_strange(index) and is_last and is_capital(message, index)


def _rank(piece: Piece) -> int:
    return list(_KINDS.values()).index(piece.kind) if piece.kind != "days" or piece.days else len(_KINDS)


def _piece(message: Message, phrase: Phrase, offered: Sequence[date]) -> Piece | None:
    piece = Piece(_KINDS[phrase.kind], phrase.start, phrase.end, frozenset(phrase.slots), number=phrase.get("n"))
    if piece.kind != "days":
        return piece
    if phrase.kind == "vote.day" and is_part_of_a_word(message, phrase):
        return None
    if phrase.kind == "vote.places":
        days = frozenset(_by_place(phrase, offered))
        return replace(piece, days=days, flags=frozenset({"loose"})) if days and len(offered) > 1 else None
    if phrase.kind == "value.span":
        first, last = resolve_span(phrase.slots, message.context.now.date())
        return replace(piece, days=frozenset(day for day in offered if first <= day <= last))
    slots = {"day": phrase.get("n")} if phrase.kind == "digits" else phrase.slots
    meant = _meant(message, slots, offered)
    days = frozenset(meant).intersection(offered)
    if phrase.kind != "value.date":
        return replace(piece, days=days, flags=frozenset({*slots, "loose"})) if days else None
    is_on_the_calendar = bool(slots.keys() & {"day", "first"})
    return replace(piece, days=days, outside=meant[0] if meant and not days and is_on_the_calendar else None)


def _by_place(phrase: Phrase, offered: Sequence[date]) -> Sequence[date]:
    """ "The first two", "the last one", "weekdays"."""
    if "to_weekday" in phrase:
        is_clear = "half" not in phrase or offered[0].isocalendar().week == offered[-1].isocalendar().week
        weekdays = range(phrase.get("from_weekday"), phrase.get("to_weekday") + 1)
        return [day for day in offered if day.weekday() in weekdays and is_clear]
    if "middle" in phrase:
        return offered[1:-1]
    if "nth" in phrase:
        return offered[phrase.get("nth") - 1 : phrase.get("nth")]
    return offered[: phrase.get("first")] if "first" in phrase else offered[-phrase.get("last") :]


def _meant(message: Message, slots: Slots, offered: Sequence[date]) -> list[date]:
    """A bare "Thursday" is every Thursday of the poll."""
    if "other_day" in slots:
        one = {name: value for name, value in slots.items() if name != "other_day"}
        return [*_meant(message, {**one, "day": slots["other_day"]}, offered), *_meant(message, one, offered)]
    if slots.keys() <= _BARE and (fitting := [day for day in offered if fits(day, slots)]):
        return fitting
    today = message.context.now.date()
    is_a_number = "day" in slots and slots.keys() <= _BARE
    days = resolve_date(slots, max(today, offered[0].replace(day=1)) if is_a_number else today, None)
    both = [day for day in offered if day.day in (slots.get("first"), slots.get("second"))]
    return both if len(both) == 2 and set(days).isdisjoint(offered) else days  # "11/12" may be two days


def _single(message: Message, index: int) -> Piece:
    token = message.tokens[index]
    if token.key in _MARKS:
        flags = {"mark", "loose"} if token.shape == "word" else {"mark", "firm"}
        return Piece(_MARKS[token.key], index, index + 1, frozenset(flags))
    if token.key in _RAISED_HANDS:
        return Piece("yes", index, index + 1, frozenset({"attends"}))
    kind = _THUMBS.get(token.key) or _SIGNS.get(token.key) or ("filler" if token.shape == "mark" else "unknown")
    return Piece(kind, index, index + 1)


def _with_hyphens(pieces: list[Piece], message: Message) -> list[Piece]:
    """That of "Mon-Wed" is no token."""
    done = pieces[:1]
    for last, piece in pairwise(pieces):
        gap = message.text[message.tokens[last.end - 1].end : message.tokens[piece.start].start]
        is_a_range = gap == "-" and last.end == piece.start and last.kind == piece.kind == "days"
        done += [Piece("to", piece.start, piece.start), piece] if is_a_range else [piece]
    return done


def _with_halves_joined(pieces: list[Piece], message: Message) -> list[Piece]:
    """ "Thu 11" and 11(木) are one day, not every Thursday and the 11th."""
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else piece
        are_halves = last is not piece and ("day" in last.flags) != ("day" in piece.flags)
        between = {token.key for token in message.tokens[last.end : piece.start]}
        if are_halves and last.days & piece.days and between <= {"(", ")"}:
            flags = (last.flags | piece.flags) - {"loose"}
            joined[-1] = replace(last, end=piece.end, days=last.days & piece.days, flags=flags)
        else:
            joined.append(piece)
    return joined


def _with_ranges(pieces: list[Piece], offered: Sequence[date]) -> list[Piece]:
    """ "11-18", "after the 12th" and 12日以降 each become one piece."""
    done: list[Piece] = []
    for piece in pieces:
        last, before_last = [None, None, *done][:-3:-1]
        edge = _edges(piece)
        if edge and last and last.kind == "to" and before_last and (opening := _edges(before_last)):
            days = frozenset(day for day in offered if opening[0] <= day <= edge[0])
            flags = before_last.flags | {"range"}
            done[-2:] = [replace(before_last, end=piece.end, flags=flags, days=days | piece.days, outside=None)]
        elif edge and last and last.kind in ("after", "before"):
            days = frozenset(day for day in offered if (day > edge[1] if last.kind == "after" else day < edge[0]))
            done[-1] = Piece("days", last.start, piece.end, days=days)
        elif piece.kind == "onwards" and last and (opening := _edges(last)):
            done[-1] = Piece("days", last.start, piece.end, days=frozenset(d for d in offered if d >= opening[0]))
        else:
            done.append(piece)
    return [replace(p, kind="unknown") if p.kind in ("after", "before", "onwards") else p for p in done]


def _with_open_ends(pieces: list[Piece], message: Message, offered: Sequence[date]) -> list[Piece]:
    """ "Till Wednesday" and 水曜まで take in the earlier days, "from Thursday" and 木曜から the later ones."""
    done: list[Piece] = []
    for n, piece in enumerate(pieces):
        edge, is_closed = _edges(piece), bool(piece.flags & {"range", "morning", "lunch", "evening"})
        is_led = bool(done) and done[-1].end == piece.start and done[-1].kind in ("to", "unknown")
        since = is_led and message.before(piece.start, "vote.since")
        until = is_led and message.before(piece.start, "vote.until")
        is_last = [each.kind for each in pieces[n + 1 : n + 3]] != ["to", "days"]
        if edge and since:
            done.pop()
        if edge and not is_closed and (since or (is_last and message.after(piece.end, "vote.since_last"))):
            piece = replace(piece, days=frozenset(day for day in offered if day >= edge[0]), outside=None)
        elif piece.kind == "days" and not is_closed and (until or message.after(piece.end, "vote.until_last")):
            # Whoever is "not free until Thursday" is free on Thursday.
            resumes = until and len(done) > 1 and message.find("vote.not_yet", range(done[-2].start, done[-2].end))
            if edge and edge[0] == edge[1]:
                days = frozenset(day for day in offered if day < edge[0] or (day == edge[0] and not resumes))
                piece = replace(piece, days=days, outside=None)
            elif until:  # which Tuesday?
                done[-1] = replace(done[-1], kind="unknown")
        done.append(piece)
    return done


def _edges(piece: Piece) -> tuple[date, date] | None:
    days = piece.days or ([piece.outside] if piece.outside else [])
    return (min(days), max(days)) if days else None
