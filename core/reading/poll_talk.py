"""What a message says about a dinner that a team is arranging: a poll, a vote, or a hand-over."""

import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Literal

from core.book.notes import PERSONAL, Note, Notes, added, allergies_in
from core.reading.builtin import read, read_message
from core.reading.context import Context
from core.reading.dates import Span
from core.reading.message import Message
from core.reading.poll_cues import asks_when_people_can, covered, cues, has, other_words
from core.reading.poll_days import Offered, read_offered, with_lists_spelt
from core.reading.reading import Details, Either, Reading
from core.reading.times import resolve_time
from core.reading.votes import Vote, days_named, read_vote

Topic = Literal[
    "open", "who", "diets", "standings", "book", "close", "drop", "add", "remove", "correct", "vote",
    "hand_over", "accept", "decline",
]  # fmt: skip

_MENTION = re.compile(r"<@[^<>]*>")
_ORDERS: tuple[Topic, ...] = ("drop", "book", "close", "add", "remove")
_REQUEST = ("open", "who", "word", "when", "crowd")
_A_FEW_LINES = 2
_SPARE_WORDS = 1
_LAST_HOUR = 12
_SPARE_IN_AN_ORDER = 3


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
    dropped: tuple[date, ...] = ()
    """Days that come off a running poll."""
    doubtful_name: str | None = None
    """Words that may name the restaurant. The poll does not take them, and says so."""

    def after(self, earlier: "Proposal") -> "Proposal":
        """With whatever was said earlier, and is not said again."""
        days = self if self.days or self.spans or self.impossible else earlier
        details = replace(
            self.details,
            restaurant=self.details.restaurant or earlier.details.restaurant,
            times=self.details.times or earlier.details.times,
            meal=self.details.meal or earlier.details.meal,
        )
        title, deadline = earlier.title or self.title, self.deadline or earlier.deadline
        return replace(days, title=title, deadline=deadline, details=details, notes=added(earlier.notes, self.notes))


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
    if "<@" in message.text and has(message, "hand_over") and (offer := _hand_over(message)):
        return offer
    if _asks_for_the_diets(message):
        return _reading(message, "diets")
    if days and (order := _order(message)):
        return order
    if not days and (request := _request(message)):
        return request
    if days and has(message, "standings") and other_words(message, "standings") <= _SPARE_WORDS:
        return _reading(message, "standings")
    says_who = message.has("value.party") or message.text.count("\n") > _A_FEW_LINES
    if has(message, "who") and not says_who and other_words(message, "who") <= _SPARE_WORDS:
        return _reading(message, "who")
    if days and (vote := read_vote(message, days)) and ("<@" not in message.text or vote.same):
        return _vote(message, vote)
    for topic in ("accept", "decline"):
        if has(message, topic) and not message.all("value.") and other_words(message, topic) <= _SPARE_WORDS:
            return _reading(message, topic)
    return _request(message) if days else None


def read_request(text: str, context: Context) -> Proposal:
    """Of words that ask for a poll, whatever question the bot had put."""
    message = Message(text, _afresh(context))
    if (spelt := with_lists_spelt(message)) != text:
        message = Message(spelt, message.context)
    return _proposal(message, *_REQUEST)


def _asks_for_the_diets(message: Message) -> bool:
    """Words that may name an allergen are left to become a note."""
    if not (message.context.has_bookings or message.context.poll_days) or not has(message, "diets"):
        return False
    return not message.holds("link.food") and not other_words(message, "diets", "who")


def _proposal(message: Message, *topics: str) -> Proposal:
    offered = read_offered(message)
    titles = cues(message, "title")
    words = _rest(message, offered, *topics)
    rest = read(words, replace(_afresh(message.context), seeks_a_table=True))
    restaurant = None if "restaurant" in rest.unsure else rest.restaurant
    title = message.quote(titles[0].start, titles[0].end) if titles else ""
    wishes = (Note(unread.text) for unread in rest.unread if unread.kind == "wish")
    # Taking the request out leaves の歓迎会の of 5月の歓迎会の日程調整.
    notes = (replace(n, text=n.text.strip("の")) if title and title in n.text else n for n in (*rest.notes, *wishes))
    return Proposal(
        title=title,
        days=tuple(offered.days),
        spans=tuple(offered.spans),
        impossible=tuple(offered.impossible),
        deadline=offered.deadline,
        details=Details(restaurant=restaurant, times=rest.times, meal=rest.meal, party_size=rest.party_size),
        doubtful_name=None if restaurant else rest.restaurant or _shaped_name(words, message.context),
        notes=tuple(notes),
    )


def _shaped_name(words: str, context: Context) -> str | None:
    """A name with nothing that points at it, but with a sort of place in it, such as 店 or Grill.

    With no venue listed, any name is likely to be the restaurant's.
    """
    asking = replace(_afresh(context), stage="answer", asked=frozenset({"restaurant"}))
    name = read(words, asking).restaurant
    return name if name and (not context.listed or Message(name, asking).holds("cue.place")) else None


def _rest(message: Message, offered: Offered, *topics: str) -> str:
    """What is said besides the days and the request itself: a time, a restaurant, notes."""
    text = list(message.text)
    particles = (message.after(index + 1, "link.parts") for index in offered.used)  # the で of 12日で鳥よし
    trailing = {p.start for p in particles if p and p.end == p.start + 1 and not message.owner[p.start]}
    for index in offered.used | trailing | covered(message, *topics, "filler"):
        token = message.tokens[index]
        text[token.start : token.end] = ",".ljust(token.end - token.start)
    return re.sub(r"(?:\s*[,、・]\s*)+", ", ", "".join(text)).strip(", ")


def _afresh(context: Context) -> Context:
    return replace(context, stage="opening", asked=frozenset(), poll_days=(), after_allergy=False)


def _request(message: Message) -> TeamReading | None:
    """ "Find a date" opens a poll. So does any talk of asking people, if it names days or follows a request."""
    context = message.context
    names_days = message.has("value.date", "value.span")
    recruits = message.has("act.open_group") and context.stage == "opening"
    asks_who = recruits or (has(message, "who") and not has(message, "who", "asks"))
    asks_who = asks_who and names_days and not context.poll_days
    found = cues(message, "open") + ([] if context.poll_days else cues(message, "word"))
    if has(message, "not_asked") or not (found or asks_who or asks_when_people_can(message)):
        return None
    proposal = read_request(message.text, context)
    is_weak = all("weak" in cue for cue in found)
    if is_weak and proposal.details.party_size and (asks_who or len(proposal.days) < 2):
        return None  # they know how many they are, and want a table
    if proposal.details.party_size and message.holds("link.not") and not has(message, "a_poll"):
        return None  # they know who comes, and which days will not do
    holds_off = message.has("act.they_offered", "act.they_declined", "act.they_confirmed", "act.no", "act.never_mind")
    if is_weak and (holds_off or (message.holds("link.pause") and not names_days)):
        return None  # "they can do Sunday, so I'll ask the others"
    says_more = message.has("value.change") or other_words(message, *_REQUEST, "filler") > _SPARE_IN_AN_ORDER
    is_in_passing = is_weak or message.has("value.change") or not has(message, "open")
    if context.day_in_hand and says_more and is_in_passing and len(proposal.days) < 2:
        return None  # it is about the table in hand
    lists_people = len(message.all("value.member")) > 1 or message.text.count("\n") > _A_FEW_LINES
    if is_weak and lists_people and len(proposal.days) < 2:
        return None  # "headcount: me, Ann and her mum"
    has_subject = proposal.days or proposal.spans or proposal.title or context.asked
    if not has_subject and not has(message, "open") and other_words(message, *_REQUEST, "able"):
        return None  # "who should I vote for?"
    counts_heads = asks_who or any("heads" in cue for cue in found)
    return replace(_reading(message, "open", firm=not asks_who, proposal=proposal), counts_heads=counts_heads)


def _order(message: Message) -> TeamReading | None:
    """What only a poll's organiser may ask for. From anybody else, the same words may be a vote."""
    if has(message, "own") and not has(message, "book"):
        return None
    if not (found := _correction(message) or _decision(message)):
        return None
    topic, firm, proposal = found
    vote = None if "<@" in message.text else read_vote(message, message.context.poll_days)
    reading = _vote(message, vote) if vote else _reading(message, topic)
    return replace(reading, topic=topic, firm=firm, proposal=proposal, complete=reading.complete or firm)


def _decision(message: Message) -> tuple[Topic, bool, Proposal] | None:
    if has(message, "later"):
        return None
    for_the_winner = has(message, "book", "firm") or (has(message, "book") and has(message, "winner"))
    if message.has("cue.negation", "cue.doubt", "cue.ask") and not for_the_winner and not has(message, "remove"):
        return None
    for topic in _ORDERS:
        firm = topic == "drop" or has(message, topic, "firm") or (topic == "book" and for_the_winner)
        names_days = message.has("value.date") or (topic == "remove" and message.holds("vote.places"))
        if not has(message, topic) or (topic in ("add", "remove") and not names_days):
            continue
        if topic == "book" and not firm and message.has("cue.cancel", "cue.change", "cue.lookup", "cue.mine"):
            continue
        proposal = _proposal(message, *_ORDERS, "winner")
        if topic in ("book", "remove") and (named := days_named(message, message.context.poll_days)):
            proposal = replace(proposal, days=named)  # "Friday" is the poll's Friday
        only_names_a_place = proposal.details.restaurant and not (firm or proposal.days or message.has("cue.book"))
        if topic == "book" and only_names_a_place:  # "let's go with Sakura"
            return "correct", False, proposal
        if topic == "book":
            proposal = replace(proposal, details=_with_hour_or_party(message, proposal.details))
        if topic == "close" and len(proposal.days) == 1:  # "close it on Friday"
            return None
        is_brief = other_words(message, *_ORDERS, "winner") <= _SPARE_IN_AN_ORDER
        if firm or proposal.details.restaurant or proposal.notes or is_brief:
            removal = replace(proposal, days=(), spans=(), dropped=proposal.days)
            return topic, firm, removal if topic == "remove" else proposal
    return None


def _with_hour_or_party(message: Message, details: Details) -> Details:
    """The votes give the party, so the 7 of "book it for 7" may well be the hour."""
    size = details.party_size
    if not size or size > _LAST_HOUR or details.times or message.has("value.party"):
        return details
    return replace(details, party_size=None, either=Either(size, tuple(resolve_time({"hour": size}, details.meal))))


def _correction(message: Message) -> tuple[Topic, bool, Proposal] | None:
    """A new deadline, or other days in place of some that are offered."""
    adds_and_removes = has(message, "add") and has(message, "remove")
    if not (adds_and_removes or cues(message, "deadline", "deadline_last", "due", "swap", "all_days", "not_a_day")):
        return None
    offered, proposal = message.context.poll_days, _proposal(message, "swap", "all_days", "not_a_day", *_ORDERS)
    named = days_named(message, offered)
    if has(message, "not_a_day") and named:
        return "correct", False, Proposal(deadline=proposal.deadline, dropped=named[:1])
    if proposal.deadline and not proposal.days:
        is_meant = has(message, "due") or other_words(message, "deadline", "deadline_last") <= _SPARE_WORDS
        return ("correct", False, Proposal(deadline=proposal.deadline)) if is_meant else None
    new = tuple(day for day in proposal.days if day not in offered)
    if adds_and_removes and new and named:
        return "correct", False, replace(proposal, days=new, dropped=named)
    if has(message, "all_days") and len(proposal.days) > 1 and not has(message, "add") and not has(message, "remove"):
        return "correct", False, replace(proposal, dropped=tuple(day for day in offered if day not in proposal.days))
    if has(message, "swap") and new and (named or len(offered) == 1) and not message.has("cue.mine"):
        is_brief = other_words(message, "swap") <= _SPARE_IN_AN_ORDER
        return ("correct", False, replace(proposal, days=new, dropped=named or offered)) if is_brief else None
    return None


def _vote(message: Message, vote: Vote) -> TeamReading:
    others = read(vote.other_words, _afresh(message.context)).notes if vote.other_words else ()
    reading = _reading(message, "vote", vote=vote)
    notes = tuple(note for note in others if note.kind in PERSONAL)
    missed = () if allergies_in(notes) else allergies_in(reading.notes)
    return replace(reading, own_notes=(*notes, *missed))


def _hand_over(message: Message) -> TeamReading | None:
    """The verb must stand by the mention: "give <@bob> a lift" hands nothing over."""
    if has(message, "hand_over", "sure") and not message.has("cue.negation"):
        return _reading(message, "hand_over", firm=has(message, "a_poll"))
    mention = _MENTION.search(message.text)
    after = next((n for n, token in enumerate(message.tokens) if mention and token.start >= mention.end()), None)
    clause = message.clause_of[max((len(message.tokens) if after is None else after) - 1, 0)]
    known = covered(message, "hand_over", "a_poll", "title", "filler")
    if not known.intersection(clause) and after is not None:
        clause = message.clause_of[after]
    words = [index for index in clause if index not in known]
    is_negated = any(cue.start in words for cue in message.all("cue.negation"))
    if not message.find("poll.hand_over", clause) or is_negated or message.unknown(words) > _spare(message, clause):
        return None
    return _reading(message, "hand_over", firm=has(message, "a_poll"))


def _spare(message: Message, clause: range) -> float:
    """Japanese verbs end in many ways, so a few glyphs may be left over."""
    return 2 if any(message.tokens[index].shape == "glyph" for index in clause) else 0


def _reading(
    message: Message, topic: Topic, *, firm: bool = False, proposal: Proposal | None = None, vote: Vote | None = None
) -> TeamReading:
    ordinary = read_message(message)
    is_settled = topic in ("open", "who", "diets", "standings", "hand_over") or firm or (vote is not None and vote.firm)
    fields = vars(replace(ordinary, complete=ordinary.complete or is_settled))
    return TeamReading(**fields, topic=topic, firm=firm, proposal=proposal or Proposal(), vote=vote or Vote())
