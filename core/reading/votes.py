"""Reads a vote: which of a poll's days somebody can make, and whom they bring."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby
from typing import cast

from core.book.polls import Answer
from core.reading.message import Message
from core.reading.votes_clauses import Clause, clauses_of
from core.reading.votes_pieces import ANSWERS, TARGETS, Piece, pieces_of

_OPPOSITE: dict[Answer, Answer] = {"yes": "no", "no": "yes"}
_MOST_WORDS_IN_A_NAME = 2


@dataclass(frozen=True)
class Vote:
    answers: Mapping[date, Answer] = field(default_factory=dict)
    guests: int | None = None
    bare_plus: bool = False
    """It is only "+1", which from somebody who has not answered means "me too"."""
    firm: bool = False
    """It says "works for me" or the like, where a bare yes could have been meant for a colleague."""
    attends: bool = False
    """It speaks of coming, as "I'm in" and 欠席します do, and not only of being free."""
    outside: tuple[date, ...] = ()
    """Dates that it answers for, and the poll does not offer."""
    unclear: bool = False
    """It is an answer, but does not say for which days."""
    other_words: str = ""
    one_fewer: bool = False
    """One guest stays away, and any others still come."""
    same: bool = False
    """It is "same here", so the answer is somebody else's."""
    same_as: str = ""
    """Whose it is, if they are named."""
    goes_along: bool = False
    """It leaves the choice to the others, and so is a yes to every day."""
    fills_in: bool = False
    """It leaves earlier answers as they are: a maybe that names no day, or only "the rest are fine"."""

    may_bring: bool = False
    """It speaks of bringing somebody, but not so that they could be counted."""

    def guests_after(self, before: int) -> int:
        return max(before - 1, 0) if self.one_fewer else before if self.guests is None else self.guests


def read_vote(message: Message, offered: Sequence[date]) -> Vote | None:
    if colleague := _copied_colleague(message):
        return Vote(same=True, same_as=colleague)
    clauses = clauses_of(message, pieces_of(message, offered))
    voting = [piece for clause in clauses if clause.votes for piece in clause.pieces]
    is_clean = not any(clause.unread for clause in clauses)
    answers = [piece for piece in voting if piece.kind in ANSWERS]
    firm = any("firm" in piece.flags or piece.kind == "only" for piece in voting)
    unread = (message.quote(words.start, words.stop) for clause in clauses for words in clause.unread)
    attends = any("attends" in piece.flags for piece in answers)
    goes_along = any("goes_along" in piece.flags for piece in voting)
    vote = Vote(firm=firm, attends=attends, goes_along=goes_along, other_words=", ".join(filter(None, unread)))
    if guests := [piece for piece in voting if piece.kind == "guests"]:
        number = guests[-1].number - ("total" in guests[-1].flags)
        is_bare = len(voting) == 1 and message.tokens[voting[0].start].key == "+"
        vote = replace(vote, guests=number, bare_plus=is_bare, one_fewer="fewer" in guests[-1].flags)
    elif any(message.find("vote.with_somebody", words) for clause in clauses for words in clause.unread):
        vote = replace(vote, may_bring=True)
    if any(_is_target(piece, clause) for clause in clauses for piece in clause.pieces):
        tally = _Tally(offered)
        for clause in clauses:
            tally.read(clause)
        # A date by itself is a yes, unless words that were not understood may say otherwise.
        tally.finish(bare_is_yes=is_clean or firm or _only_notes_are_unread(message, clauses))
        if any("later" in piece.flags for piece in answers) and not firm:  # "should be ok, will confirm tomorrow"
            tally.answers = {day: "maybe" if answer == "yes" else answer for day, answer in tally.answers.items()}
        only_the_rest = all(piece.kind == "rest" for piece in voting if piece.kind in TARGETS)
        vote = replace(vote, answers=tally.answers, outside=tuple(tally.outside), fills_in=only_the_rest)
    elif len(answers) == len(offered) > 1 and all("mark" in piece.flags for piece in answers):
        vote = replace(vote, answers={day: _answer([mark]) for day, mark in zip(offered, answers, strict=True)})
    elif meant := [piece for piece in answers if "weak" not in piece.flags and "brief" not in piece.flags]:
        vote = _for_every_day(vote, meant, offered, is_clean or _only_notes_are_unread(message, clauses))
    if (
        (is_clean or _only_notes_are_unread(message, clauses))
        and not vote.answers
        and any(piece.kind == "same" for piece in voting)
    ):
        vote = replace(vote, same=True, unclear=False)
    return vote if vote.answers or vote.outside or vote.unclear or vote.same or vote.guests is not None else None


def may_be_a_vote(message: Message, offered: Sequence[date]) -> bool:
    """For words that were not read as one. Questions, remarks and talk of other people are not."""
    if message.holds("vote.takes_back"):
        return True
    clauses = clauses_of(message, pieces_of(message, offered))
    for clause in clauses:
        is_about_others = any(not piece.flags & {"after_answer", "after_day"} for piece in clause.of_kind("other"))
        if message.find("vote.may_i", clause.tokens):
            return True
        if clause.asks or is_about_others or message.find("vote.remark", clause.tokens):
            continue
        answers = [piece for piece in clause.of_kind(*ANSWERS) if "weak" not in piece.flags]
        names_a_day = any(piece.days and "loose" not in piece.flags for piece in clause.pieces)
        is_bare_answer = answers and not any(each.unread for each in clauses)
        if names_a_day or is_bare_answer or any("firm" in piece.flags for piece in answers):
            return True
        if message.find("vote.hint", clause.tokens):
            return True
    return False


def days_named(message: Message, offered: Sequence[date]) -> tuple[date, ...]:
    """A bare number is too often something else."""
    pieces = pieces_of(message, offered)
    return tuple(sorted({day for piece in pieces if not piece.flags >= {"loose", "day"} for day in piece.days}))


def day_picked(message: Message, offered: Sequence[date]) -> date | None:
    """The one day that the words settle on, whatever else they say: "a tie, so let's say Tuesday"."""
    pieces, days = pieces_of(message, offered), days_named(message, offered)
    everything = range(len(message.tokens))
    in_days = {index for piece in pieces if piece.days for index in range(piece.start, piece.end)}
    is_put_off = any(cue.start not in in_days for cue in message.find("poll.later", everything))
    is_hedged = any(piece.kind in ("no", "maybe", "question", "except", "except_last") for piece in pieces)
    is_talk = message.find("vote.remark", everything) or message.find("vote.has", everything)
    return days[0] if len(days) == 1 and not (is_put_off or is_hedged or is_talk) else None


def _copied_colleague(message: Message) -> str:
    """The name in "same as Bob" and 佐藤さんと同じ, where the message says nothing else."""
    words = [index for index, token in enumerate(message.tokens) if token.shape != "mark"]
    opening = message.after(words[0], "vote.same_as") if words else None
    closing = message.before(words[-1] + 1, "vote.same_as_last") if words else None
    name = range(opening.end, words[-1] + 1) if opening else range(words[0], closing.start) if closing else range(0)
    is_a_name = any(map(message.is_strange, name)) and message.unknown(name) <= _MOST_WORDS_IN_A_NAME
    return message.quote(name.start, name.stop) if is_a_name and len(message.clauses) == 1 else ""


def _is_target(piece: Piece, clause: Clause) -> bool:
    return piece.kind in TARGETS and (clause.votes or (piece.kind == "days" and "loose" not in piece.flags))


def _only_notes_are_unread(message: Message, clauses: list[Clause]) -> bool:
    noted = {cue.start for cue in message.all("note.allergy", "note.diet", "note.access")}
    return all(noted.intersection(words) for clause in clauses for words in clause.unread)


def _for_every_day(vote: Vote, pieces: list[Piece], offered: Sequence[date], is_clean: bool) -> Vote:
    """An answer that names no day."""
    firm = [piece for piece in pieces if "firm" in piece.flags]
    # "I'm in, will let you know about my wife" is a yes, and 多分無理 a no.
    hedges = [piece for piece in pieces if piece.kind == "maybe" and not (firm and "later" in piece.flags)]
    answer = _answer([*(firm or pieces), *hedges])
    is_sure = bool(firm) and (answer != "maybe" or is_clean or any("sure" in piece.flags for piece in firm))
    if (len(offered) == 1 and (is_sure or is_clean)) or (vote.attends and answer == "no" and not hedges):
        return replace(vote, answers=dict.fromkeys(offered, answer))
    if answer == "maybe" and is_sure:
        return replace(vote, answers=dict.fromkeys(offered, answer), fills_in=True)
    return replace(vote, unclear=vote.attends and answer == "yes")


def _answer(pieces: Sequence[Piece]) -> Answer:
    """Several in a row are one: "maybe ok" is a maybe, and 多分無理 a no."""
    kinds = {piece.kind for piece in pieces}
    return cast(Answer, next(kind for kind in reversed(ANSWERS) if kind in kinds))


class _Tally:
    """Gives each answer to the days that it stands before or after."""

    def __init__(self, offered: Sequence[date]) -> None:
        self.answers: dict[date, Answer] = {}
        self.outside: list[date] = []
        self._offered = offered
        self._waiting: list[Piece] = []
        """Days that have had no answer yet."""
        self._only_mentioned = False
        """Those stood among unknown words, so they need an answer of their own."""
        self._leading: list[Piece] = []
        """The answer that a list of days is following."""
        self._for_all: Answer | None = None
        self._for_the_rest: Answer | None = None
        self._only: Piece | None = None

    def read(self, clause: Clause) -> None:
        if not clause.votes:
            if named := [piece for piece in clause.pieces if _is_target(piece, clause)]:
                self._waiting, self._only_mentioned, self._leading = named, True, []
            return
        pieces = self._with_exceptions(clause)
        runs = [list(run) for _, run in groupby(pieces, key=lambda piece: piece.kind in ANSWERS)]
        has_days, has_answer = bool(clause.of_kind(*TARGETS)), bool(clause.of_kind(*ANSWERS))
        is_whole = any(piece.kind == "all" and "loose" not in piece.flags for piece in self._waiting[-1:])  # いつでも、
        goes_on = (clause.follows == "comma" and not is_whole) or (has_days and runs[0][0].kind == "excepted")
        if has_days and (self._only_mentioned or not goes_on or runs[0][0].kind in ANSWERS):
            self._settle_waiting(bare_is_yes=True)
        self._only = next(iter(clause.of_kind("only") or [p for p in pieces if "only" in p.flags]), self._only)
        is_a_correction = clause.follows == "comma" and any("brief" in piece.flags for piece in self._leading)
        if has_answer or clause.of_kind("only") or clause.follows == "but" or (is_a_correction and len(pieces) == 1):
            self._leading = []  # "not the 11th, the 12th"
        for n, run in enumerate(runs):
            if run[0].kind in ANSWERS:
                self._take_answers(run, runs[n - 1] if n else [], days_follow=n + 1 < len(runs))
            elif self._leading:
                self._give(run, _answer(self._leading))
            else:
                self._waiting += run

    def finish(self, *, bare_is_yes: bool) -> None:
        self._settle_waiting(bare_is_yes=bare_is_yes)
        if rest := self._for_the_rest or self._for_all:
            self.answers = dict.fromkeys(self._offered, rest) | self.answers

    def _with_exceptions(self, clause: Clause) -> list[Piece]:
        """Only answers and days, with those that are excepted marked so."""
        is_all = self._for_all or any(piece.kind in ("all", "none") for piece in self._waiting)
        opens_with_days = clause.pieces[0].kind == "days"
        is_unanswered = not self._for_all or not clause.of_kind(*ANSWERS)
        excepting = bool(clause.follows == "but" and is_all and opens_with_days and is_unanswered)
        pieces: list[Piece] = []
        for piece in clause.pieces:
            if piece.kind == "except_last":
                first = max((n + 1 for n, each in enumerate(pieces) if each.kind != "days"), default=0)
                while len(pieces) > first + 1 and pieces[first].days > pieces[-1].days:  # 平日なら月曜以外
                    first += 1
                pieces[first:] = (replace(each, kind="excepted") for each in pieces[first:])
                self._waiting = [replace(p, kind="excepted") if p.days and not first else p for p in self._waiting]
            elif piece.kind in (*ANSWERS, *TARGETS):
                pieces.append(replace(piece, kind="excepted") if excepting and piece.kind == "days" else piece)
            excepting = piece.kind == "except" or (excepting and piece.kind == "days")
        return pieces

    def _take_answers(self, run: list[Piece], before: list[Piece], *, days_follow: bool) -> None:
        if self._only_mentioned and all("weak" in piece.flags for piece in run):
            return
        if self._waiting and not (days_follow and "leads" in run[0].flags):
            # In "11th works maybe 12th", the last answer is the next day's.
            starts_anew = days_follow and len(run) > 1 and (run[-1].kind != run[0].kind or "leads" in run[-1].flags)
            self._give(self._waiting, _answer(run[:-1] if starts_anew else run))
            self._waiting, self._only_mentioned, self._leading = [], False, run[-1:] if starts_anew else []
        elif days_follow or not before:
            self._settle_waiting(bare_is_yes=True)
            self._leading = run[-1:] if "firm" in run[-1].flags and run[0].kind != "maybe" else run
        elif before[-1].kind == "days" and len(before) > 1:  # "can't do the 11th 12th works"
            self._give(before[-1:], _answer(run))
        else:  # "maybe the 12th works"
            self._give(before, _answer([*self._leading, *run]))

    def _settle_waiting(self, *, bare_is_yes: bool) -> None:
        waiting = self._waiting
        is_loose = all(piece.kind in ("all", "rest") and piece.flags & {"loose"} for piece in waiting)
        excepts = any(piece.kind == "excepted" for piece in waiting)
        if excepts and self._for_all:  # "all fine except the 12th"
            self._give(waiting, self._for_all)
        elif bare_is_yes and not self._only_mentioned and not is_loose:
            self._give([piece for piece in waiting if piece.kind != "rest" or "yes" in piece.flags], "yes")
        self._waiting, self._only_mentioned = [], False

    def _give(self, targets: list[Piece], answer: Answer) -> None:
        if self._only and "negates" in self._only.flags:  # 12日しか行けない
            answer = _OPPOSITE.get(answer, answer)
        if any(piece.kind == "none" for piece in targets):
            answer = "no"
        named = frozenset[date]().union(*(piece.days for piece in targets if piece.kind == "days"))
        if any(piece.kind == "days" for piece in targets):  # "the 11th or 18th, both work"
            targets = [piece for piece in targets if piece.kind not in ("all", "none")]
        for piece in targets:
            if piece.kind == "days":
                self.answers |= dict.fromkeys(piece.days, answer)
                self.outside += [piece.outside] if piece.outside and answer != "no" else []
            elif piece.kind == "rest":
                self._for_the_rest = answer
            elif not piece.days & named:  # "weekdays except Tuesday" says nothing of Saturday
                self._for_all = answer
            if piece.kind == "excepted" and answer in _OPPOSITE:
                self.answers |= dict.fromkeys(piece.days, _OPPOSITE[answer])
        if self._only and answer == "no" and self.answers.keys() > named and named:  # "weekdays, only not Tuesday"
            self._only = None
        if self._only and any(piece.days for piece in targets):
            self._for_the_rest, self._only = self._for_the_rest or _OPPOSITE.get(answer, "no"), None
