"""What a message says about a dinner that a team is arranging: a poll, a vote, or a hand-over."""

import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Literal

from core.book.notes import Notes, allergies_in
from core.reading.builtin import read, read_message
from core.reading.dates import Span
from core.reading.message import Message
from core.reading.poll_days import Offered, read_offered
from core.reading.reading import Context, Details, Reading
from core.reading.votes import Vote, read_vote
from core.reading.votes_pieces import pieces_of

Topic = Literal[
    "open", "who", "book", "close", "drop", "add", "remove", "deadline", "vote", "hand_over", "accept", "decline"
]
PERSONAL = ("allergy", "diet", "access")

_MENTION = re.compile(r"<@[^<>]*>")
_ORDERS: tuple[Topic, ...] = ("drop", "book", "close", "add", "remove")
_SPARE_WORDS = 1


@dataclass(frozen=True)
class Proposal:
    """What an organiser says of the dinner."""

    title: str = ""
    days: tuple[date, ...] = ()
    spans: tuple[Span, ...] = ()
    impossible: tuple[str, ...] = ()
    deadline: datetime | None = None
    details: Details = Details()
    notes: Notes = ()


@dataclass(frozen=True, kw_only=True)
class TeamReading(Reading):
    """The ordinary reading still stands, for where the topic turns out not to apply."""

    topic: Topic
    firm: bool = False
    """The words can mean nothing else."""
    counts_heads: bool = False
    """It asks who is coming, not when."""
    proposal: Proposal = field(default_factory=Proposal)
    vote: Vote = field(default_factory=Vote)
    own_notes: Notes = ()
    """The voter's diet and allergies, without the words of the vote."""


def read_team_talk(message: Message) -> TeamReading | None:
    """With None, the message is left as it was."""
    days = message.context.poll_days
    if "<@" in message.text and _has(message, "hand_over") and (offer := _hand_over(message)):
        return offer
    if days and (order := _order(message)):
        return order
    if not days and (request := _request(message)):
        return request
    if _has(message, "who") and _is_all_said(message, "who"):
        return _reading(message, "who")
    if days and "<@" not in message.text and (vote := read_vote(message, days)):
        return _vote(message, vote)
    for topic in ("accept", "decline"):
        if _has(message, topic) and not message.all("value.") and _is_all_said(message, topic):
            return _reading(message, topic)
    return _request(message) if days else None


def read_proposal(message: Message, *cues: str) -> Proposal:
    offered = read_offered(message)
    everything = range(len(message.tokens))
    titles = message.find("poll.title", everything)
    rest = _rest(message, offered, *cues)
    title = message.quote(titles[0].start, titles[0].end) if titles else ""
    return Proposal(
        title=title,
        days=tuple(offered.days),
        spans=tuple(offered.spans),
        impossible=tuple(offered.impossible),
        deadline=offered.deadline,
        details=Details(restaurant=rest.restaurant, times=rest.times, meal=rest.meal, party_size=rest.party_size),
        # Taking the request out leaves 歓迎会の of 歓迎会の日程調整.
        notes=tuple(replace(n, text=title) if title and n.text[:-1] == title else n for n in rest.notes),
    )


def _has(message: Message, topic: str, slot: str = "") -> bool:
    return any(not slot or slot in cue for cue in message.find(f"poll.{topic}", range(len(message.tokens))))


def _covered(message: Message, *topics: str) -> set[int]:
    cues = (cue for topic in topics for cue in message.find(f"poll.{topic}", range(len(message.tokens))))
    return {index for cue in cues for index in range(cue.start, cue.end)}


def _is_all_said(message: Message, *topics: str, spare: float = _SPARE_WORDS) -> bool:
    covered = _covered(message, *topics, "filler", "title", "a_poll")
    return message.unknown(index for index in range(len(message.tokens)) if index not in covered) <= spare


def _rest(message: Message, offered: Offered, *cues: str) -> Reading:
    """What is said besides the days and the request itself: a time, a restaurant, notes."""
    text = list(message.text)
    for index in offered.used | _covered(message, *cues, "filler"):
        token = message.tokens[index]
        text[token.start : token.end] = ",".ljust(token.end - token.start)
    words = re.sub(r"(?:\s*[,、・]\s*)+", ", ", "".join(text)).strip(", ")
    return read(words, _afresh(message.context))


def _afresh(context: Context) -> Context:
    return replace(context, stage="opening", asked=frozenset(), poll_days=(), after_allergy=False)


def _request(message: Message) -> TeamReading | None:
    """ "Find a date" opens a poll. So does "who's coming?", if it names the day."""
    names_a_day = message.has("value.date")
    asks_who = _has(message, "who") and not _has(message, "who", "asks") and names_a_day
    if not _has(message, "open") and not (asks_who and not message.context.poll_days):
        return None
    is_weak = all("weak" in cue for cue in message.find("poll.open", range(len(message.tokens))))
    proposal = read_proposal(message, "open", "who")
    if is_weak and proposal.details.party_size and (asks_who or len(proposal.days) < 2):
        return None  # they know how many they are, and want a table
    counts_heads = asks_who or _has(message, "open", "heads")
    return replace(_reading(message, "open", firm=not asks_who, proposal=proposal), counts_heads=counts_heads)


def _order(message: Message) -> TeamReading | None:
    """What only a poll's organiser may ask for."""
    if message.has("cue.negation", "cue.doubt", "act.no", "cue.ask") and not _has(message, "book", "firm"):
        return None
    for topic in _ORDERS:
        firm = topic in ("drop", "close") or _has(message, topic, "firm")
        if not _has(message, topic) or (topic in ("add", "remove") and not message.has("value.date")):
            continue
        if topic == "book" and not firm and message.has("cue.cancel", "cue.change", "cue.lookup", "cue.mine"):
            continue
        proposal = read_proposal(message, *_ORDERS)
        if topic in ("book", "remove"):  # "Friday" is the poll's Friday
            named = {day for piece in pieces_of(message, message.context.poll_days) for day in piece.days}
            proposal = replace(proposal, days=tuple(sorted(named)) if named and proposal.days else proposal.days)
        if topic == "close" and proposal.deadline:
            break
        if firm or proposal.details.restaurant or proposal.notes or _is_all_said(message, *_ORDERS):
            return _reading(message, topic, firm=firm and not message.has("act.no"), proposal=proposal)
    if (_has(message, "deadline") or _has(message, "deadline_last")) and _is_all_said(
        message, "deadline", "deadline_last"
    ):
        proposal = read_proposal(message)
        return _reading(message, "deadline", proposal=proposal) if proposal.deadline and not proposal.days else None
    return None


def _vote(message: Message, vote: Vote) -> TeamReading:
    others = read(vote.other_words, _afresh(message.context)).notes if vote.other_words else ()
    reading = _reading(message, "vote", vote=vote)
    notes = tuple(note for note in others if note.kind in PERSONAL)
    missed = () if allergies_in(notes) else allergies_in(reading.notes)
    return replace(reading, own_notes=(*notes, *missed))


def _hand_over(message: Message) -> TeamReading | None:
    """The verb must stand by the mention: "give <@bob> a lift" hands nothing over."""
    mention = _MENTION.search(message.text)
    after = next((n for n, token in enumerate(message.tokens) if mention and token.start >= mention.end()), None)
    clause = message.clause_of[max((len(message.tokens) if after is None else after) - 1, 0)]
    covered = _covered(message, "hand_over", "a_poll", "title", "filler")
    if not covered.intersection(clause) and after is not None:
        clause = message.clause_of[after]
    words = [index for index in clause if index not in covered]
    is_negated = any(cue.start in words for cue in message.all("cue.negation"))
    if not message.find("poll.hand_over", clause) or is_negated or message.unknown(words) > _spare(message, clause):
        return None
    return _reading(message, "hand_over", firm=_has(message, "a_poll"))


def _spare(message: Message, clause: range) -> float:
    """Japanese verbs end in many ways, so a few glyphs may be left over."""
    return 2 if any(message.tokens[index].shape == "glyph" for index in clause) else 0


def _reading(
    message: Message, topic: Topic, *, firm: bool = False, proposal: Proposal | None = None, vote: Vote | None = None
) -> TeamReading:
    ordinary = read_message(message)
    is_settled = topic in ("open", "who", "hand_over") or firm or (vote is not None and vote.firm)
    fields = vars(replace(ordinary, complete=ordinary.complete or is_settled))
    return TeamReading(**fields, topic=topic, firm=firm, proposal=proposal or Proposal(), vote=vote or Vote())
