"""Tells the clauses of a message that vote from those that only talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.reading.message import Message
from core.reading.votes_pieces import ANSWERS, TARGETS, Piece

_BREAKS = ("stop", "comma", "question", "but")
_UNREAD = ("unknown", "other", "condition")


@dataclass(frozen=True)
class Clause:
    tokens: range
    pieces: tuple[Piece, ...]
    follows: str
    """The kind of break before it."""
    asks: bool = False
    votes: bool = True
    unread: tuple[range, ...] = ()
    """Its other words, which may give a reason or an allergy."""

    def of_kind(self, *kinds: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind in kinds]


def clauses_of(message: Message, pieces: list[Piece]) -> list[Clause]:
    but = max((piece.start for piece in pieces if piece.kind == "but"), default=0)  # "I'd love to, but"
    pieces = [replace(p, kind="unknown") if "wish" in p.flags and p.start < but else p for p in pieces]
    clauses = [_judged(message, clause) for clause in _split(message, pieces) if clause.pieces]
    return [_among_others(message, clauses, n) for n in range(len(clauses))]


def _split(message: Message, pieces: list[Piece]) -> Iterator[Clause]:
    held: list[Piece] = []
    start, follows = 0, "stop"
    for piece in pieces:
        turns = message.clause_of[piece.start].start
        if piece.kind in _BREAKS:
            yield Clause(range(start, piece.start), tuple(held), follows, asks=piece.kind == "question")
            is_an_interjection = not held and piece.kind == "comma" and follows == "stop"  # 水曜！あ、火曜は無理
            held, start, follows = [], piece.end, follows if is_an_interjection else piece.kind
        elif held and turns >= held[-1].end:  # "and I", "because", ので
            yield Clause(range(start, turns), tuple(held), follows)
            held, start, follows = [piece], turns, "comma"
        elif (piece.kind == "days" and _leaves_a_day_behind(message, held)) or _goes_on_apart(message, held, piece):
            yield Clause(range(start, piece.start), tuple(held), follows)
            held, start, follows = [piece], piece.start, "comma"
        else:
            held.append(piece)
    yield Clause(range(start, len(message.tokens)), tuple(held), follows)


def _goes_on_apart(message: Message, held: list[Piece], piece: Piece) -> bool:
    """After an answer in Japanese, a space or a 〜 does the work of a full stop."""
    if not held or held[-1].kind not in ANSWERS or piece.kind != "unknown":
        return False
    is_apart = not message.touches(piece.start) or message.tokens[piece.start - 1].shape == "mark"
    return is_apart and message.tokens[piece.start].shape == "glyph"


def _leaves_a_day_behind(message: Message, held: list[Piece]) -> bool:
    """In 火曜は歯医者で水曜なら行けます, the yes is not Tuesday's."""
    if not held or message.tokens[held[-1].end - 1].shape != "glyph":
        return False
    if held[-1].kind == "days":
        return bool(message.after(held[-1].end, "vote.topic"))
    said = _understood(held)
    is_own = not any(piece.kind == "other" for piece in said)
    return held[-1].kind == "unknown" and is_own and bool(said) and said[-1].kind == "days"


def _understood(pieces: Sequence[Piece]) -> list[Piece]:
    """The の of 火曜の会議 changes the subject. That of 塾の送迎 is one more unknown word."""
    day_ends = {piece.end for piece in pieces if piece.kind == "days"}
    return [p for p in pieces if p.kind != "unknown" and ("after_day" not in p.flags or p.start in day_ends)]


def _among_others(message: Message, clauses: list[Clause], n: int) -> Clause:
    """What a clause with days and no answer means depends on the clauses around it."""
    clause, is_last = clauses[n], n + 1 == len(clauses)
    days = clause.of_kind("days")
    if not days or clause.of_kind(*ANSWERS) or not (is_last or clauses[n + 1].of_kind(*TARGETS)):
        return clause  # "I have a class on Tuesday, but I can come"
    if clause.votes:
        trails_off = not is_last and clause.pieces[-1] is days[-1] and message.after(days[-1].end, "vote.topic")
        return replace(clause, votes=False, unread=(clause.tokens,)) if trails_off else clause  # 火曜はちょっと、
    beside = clauses[n - 1 if n and clause.follows == "comma" else n : n + 2]
    if any(_is_only_days(message, each) for each in beside):  # "Tuesday, Wednesday I have the kids"
        return clause
    if not _tells_of_a_clash(message, clause):
        return clause
    no = Piece("no", clause.tokens.start, clause.tokens.stop, frozenset({"firm"}))
    return replace(clause, pieces=(*days, no), follows="stop", votes=True)


def _is_only_days(message: Message, clause: Clause) -> bool:
    return len(clause.of_kind("days")) == len(clause.pieces) and not message.find("vote.chosen", clause.tokens)


def _tells_of_a_clash(message: Message, clause: Clause) -> bool:
    """ "Tuesday I have the kids", 火曜はお迎えがある."""
    days = clause.of_kind("days")
    is_a_note = any(p.kind in ("note.allergy", "note.diet") for p in message.within(clause.tokens))
    is_more = _understood(clause.pieces) != days
    if clause.asks or is_a_note or is_more or all("loose" in piece.flags for piece in days):
        return False
    at_an_end = days in (list(clause.pieces[: len(days)]), list(clause.pieces[-len(days) :]))
    has = message.find("vote.has", clause.tokens)
    names_it = any(not cue.start <= p.start < cue.end for cue in has[:1] for p in clause.of_kind("unknown"))
    return at_an_end and names_it and not message.find("vote.no_clash", clause.tokens)


def _judged(message: Message, clause: Clause) -> Clause:
    talk = replace(clause, votes=False, unread=(clause.tokens,))
    brought = [piece for piece in clause.of_kind("guests") if "sure" in piece.flags]
    is_own = all("after_day" in piece.flags for piece in clause.of_kind("other"))
    if (
        brought
        and is_own
        and all(piece.kind in (*ANSWERS, "guests") for piece in clause.pieces if piece.end >= brought[0].end)
    ):
        # Unknown words before 1人連れて行きます only say who that is.
        said = [piece for piece in clause.pieces if piece.kind not in _UNREAD]
        return replace(clause, pieces=tuple(said), unread=(range(clause.tokens.start, brought[0].start),))
    may_ask = clause.of_kind("maybe") or any("asks" in piece.flags for piece in clause.of_kind("guests"))
    if clause.asks and not (may_ask and not clause.of_kind(*_UNREAD)):
        return talk
    if not clause.of_kind(*_UNREAD):
        return clause
    body, tail = _without_tail(clause.pieces)
    said = [piece for piece in body if piece.kind not in _UNREAD]
    is_vote = said and (_is_plain(message, body, said) or _is_sure(message, body, said, tail))
    if not is_vote or (tail and not _may_follow(message, body[-1], tail[0])):
        return talk
    unread = [range(clause.tokens.start, said[0].start)] if body[0] is not said[0] else []
    if tail:
        unread.append(range(body[-1].end, clause.tokens.stop))
    if clause.of_kind("condition"):
        said = [replace(piece, kind="maybe") if piece.kind == "yes" else piece for piece in said]
    return replace(clause, pieces=tuple(said), unread=tuple(unread))


def _without_tail(pieces: tuple[Piece, ...]) -> tuple[tuple[Piece, ...], tuple[Piece, ...]]:
    """The tail is whatever follows a finished vote, as in "can't do the 12th got a wedding"."""
    last_day = max((n for n, piece in enumerate(pieces) if piece.days and "loose" not in piece.flags), default=0)
    for n, piece in enumerate(pieces):
        if n > last_day and piece.kind in _UNREAD and any(p.kind in (*ANSWERS, "guests") for p in pieces[:n]):
            opens_it = pieces[n - 1].kind == "no" and "firm" not in pieces[n - 1].flags  # the "no" of "no nuts"
            return pieces[: n - opens_it], pieces[n - opens_it :]
    return pieces, ()


def _is_plain(message: Message, body: tuple[Piece, ...], said: list[Piece]) -> bool:
    """Among unknown words, only a firm answer about a named day counts, and only if it is the writer's own."""
    if any(piece.kind == "other" or message.after(piece.start, "cue.negation") for piece in body if piece not in said):
        return False
    if all(piece.kind == "guests" or "firm" in piece.flags for piece in said) and len(said) == len(body):
        return any(piece.kind == "guests" and "loose" not in piece.flags for piece in said)
    answers = [piece for piece in said if piece.kind in ANSWERS and "firm" in piece.flags]
    has_marks = any("mark" in piece.flags for piece in answers)
    if not answers or not any(p.kind in TARGETS and (has_marks or "loose" not in p.flags) for p in said):
        return False
    # Japanese puts the reason before the answer. In English, words there make it about something else.
    words = [piece for piece in body if piece not in said and message.tokens[piece.start].shape != "glyph"]
    is_own = any("mine" in piece.flags for piece in answers)
    return all(is_own and piece.start < said[0].start for piece in words)


def _is_sure(message: Message, body: tuple[Piece, ...], said: list[Piece], tail: tuple[Piece, ...]) -> bool:
    """ "Count me in" and 欠席します need no day, unless the words around them name another subject or another event."""
    sure = next((piece for piece in said if "sure" in piece.flags), None)
    words = [piece for piece in body if piece not in said]
    if not sure or any(piece.kind == "other" for piece in words):
        return False
    if message.tokens[sure.start].shape == "glyph":
        is_left_open = any(piece.start == sure.end for piece in tail)  # 行ける人
        return not is_left_open and (not words or bool(message.before(sure.start, "vote.reason")))
    if tail and message.after(body[-1].end, "vote.elsewhere"):
        return False
    is_negated = any(message.after(piece.start, "cue.negation") for piece in words)
    return not words or ("mine" in sure.flags and not is_negated)


def _may_follow(message: Message, last: Piece, first: Piece) -> bool:
    """Not "works for Bob", 行けますか or 行けなくはない."""
    if first.kind == "other":
        return "after_answer" in first.flags and last.kind not in ANSWERS
    return not (message.touches(first.start) and message.after(first.start, "cue.negation"))
