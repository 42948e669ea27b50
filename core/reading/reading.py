"""What a message was understood to say, by the built-in reader or with a model's help."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date
from decimal import Decimal
from typing import Literal, TypeVar

from core.book.notes import Note, Notes

_Item = TypeVar("_Item")

Field = Literal["restaurant", "date", "time", "party_size", "booking", "confirm"]
Intent = Literal["new", "modify", "cancel", "lookup", "availability", "question", "battle", "plan", "help", "off_topic"]

Meal = Literal["morning", "lunch", "evening"]
UnreadKind = Literal["wish", "statement", "question", "chatter"]
"""A wish names something that a restaurant could provide. Chatter is a stray word, a laugh or a hesitation."""
Hint = Literal[
    "another",  # "and a second table", 二次会も
    "for_another",  # "my friend wants her own table"
    "instead",  # "actually", "instead", やっぱり
    "every",  # "both of them", 全部
    "new_day",  # its day is one to move to, as in "to Friday"
    "looks_forward",  # its day is only one that the writer looks forward to
    "middle",  # of the options that were offered
    "closest",
    "own_name",  # "under my name"
    "as_last_time",  # "the usual", いつもの
    "revives",  # "that table after all", さっきの内容で
    "agrees_to_lose",  # "yes, scrap it"
    "pause",  # "hang on, I'll ask the others"
    "gives_up",  # on a draft that only they can discard
    "other_errand",  # it also asks for something that is no table, such as a taxi
    "complaint",  # what they want a person for
    "not_booked_yet",  # the restaurant has given no answer
    "unclear_report",  # what a restaurant is said to have answered is only a guess
    "the_rest",  # of a series
    "onwards",  # "from the 23rd on", 今後は
    "extends",  # "two more weeks", 延長
    "keeps",  # its day is the one of a series that is not called off
    "same_day",
    "same_time",
    "same_party",
]

MEALS: dict[Meal, range] = {
    "morning": range(4 * 60, 12 * 60 + 1),
    "lunch": range(11 * 60, 16 * 60),
    "evening": range(16 * 60, 48 * 60),
}
A_SITTING = 4 * 60
"""How far "before 8" and "after 8" reach. Lunch is not what "before 8pm" asks for."""

Act = Literal[
    "yes",  # "sounds good", "confirm", お願いします, 👍; also the "yes" of "yes but make it 5"
    "no",  # also the "no" of "no, at 8"
    "never_mind",  # "forget it", "discard", やっぱりやめます
    "thanks",
    "greeting",
    "waitlist",  # "put me on the waitlist", キャンセル待ち
    "late",  # "running 15 minutes late"
    "still_coming",
    "person",  # "can I talk to a human?"
    "forget_me",
    "open_group",  # "open it to the thread", 参加者を募集
    "in",  # "I'm in", 参加します
    "out",  # "count me out", 不参加
    "my_diet",  # asks for the list of diets
    "claim_call",  # "I'll phone them", 私が電話します
    "they_confirmed",  # "I phoned and they confirmed", 電話して予約が取れました
    "they_declined",  # "I rang, they're full", 断られました
    "they_offered",  # "they can only do 8pm", 20時なら空いているそうです
    "stop",  # ends a battle or a plan
    "book_this",  # turns a plan into a draft
]
REPORTS: frozenset[Act] = frozenset({"they_confirmed", "they_declined", "they_offered"})


@dataclass(frozen=True)
class Terms:
    """What a question about a cost or a stay supposes."""

    items: tuple[tuple[str, int | None], ...] = ()
    """Menus and the keys of facts, each with its count if that is not the whole party."""
    payers: int | None = None
    paid: Decimal | None = None
    """By somebody else, before the rest is split."""
    budget: Decimal | None = None
    """For each person."""


@dataclass(frozen=True)
class Question:
    topic: str | None
    """`hours`, `parking`, one of `Listed.topics`, ... or None if the topic is not known."""
    words: str
    """The guest's own words for the topic, such as 駐車場; empty if there are none to point at."""
    terms: Terms = Terms()
    is_near: bool = False
    """The topic bears on it, but may not settle it."""


@dataclass(frozen=True)
class Either:
    """A bare number that could be a party or an hour. The likelier of the two is also in the reading's own field."""

    party_size: int
    times: tuple[int, ...]
    instead_of: int | None = None
    """The 7 of "not 7, 8"."""


@dataclass(frozen=True)
class Wish:
    """What a guest leaves to the bot, in place of a day or a time."""

    windows: tuple[tuple[int, int], ...] = ()
    """The first and the last minute that would do. With several, the likeliest is first."""
    lean: Literal["usual", "early", "late"] = "usual"
    any_day: bool = False
    """Any of the span, or the first free one of the dates."""
    any_time: bool = False
    near: int | None = None
    """The minute that would suit them best."""

    @property
    def is_wide(self) -> bool:
        """No table in it is plainly the best, as in "some time in the afternoon"."""
        is_long = all(last - first > A_SITTING for first, last in self.windows)
        return is_long and self.lean == "usual" and self.near is None

    @property
    def settles(self) -> set[Field]:
        left_open: dict[Field, bool] = {"date": self.any_day, "time": self.any_time}
        return {name for name, is_open in left_open.items() if is_open}


@dataclass(frozen=True)
class Repeat:
    """Several dates that are all wanted: a list, or a rule. What was not said is empty."""

    days: tuple[date, ...] = ()
    every: int = 0
    """So many weeks, or months."""
    monthly: bool = False
    weekdays: tuple[int, ...] = ()
    nth: int | None = None
    """With `monthly`, which of the month's such weekdays. -1 is the last."""
    first: date | None = None
    until: date | None = None
    count: int | None = None
    skip: tuple[date, ...] = ()

    @property
    def has_end(self) -> bool:
        return bool(self.days or self.until or self.count)

    @property
    def only_skips(self) -> bool:
        return self == Repeat(skip=self.skip)


@dataclass(frozen=True)
class Unread:
    """Words that nothing explained, as they were written."""

    text: str
    kind: UnreadKind


@dataclass(frozen=True)
class Retraction:
    note: Note | None
    """The one that is taken back. None if the words fit no note."""
    rest: Note | None = None
    """What is left of it, where it listed several things."""
    denies_allergy: bool = False
    """The words say that there is no allergy, which needs no note to be true."""


@dataclass(frozen=True, kw_only=True)
class Details:
    """What a message says of a table."""

    restaurant: str | None = None
    """A listed venue's own name, or an unlisted name as the guest wrote it."""
    dates: tuple[date, ...] = ()
    """More than one means that the guest must be asked. The likeliest is first."""
    span: tuple[date, date] | None = None
    """A stretch of days such as "next week" or "this weekend", both ends included."""
    times: tuple[int, ...] = ()
    """Minutes from the midnight that starts the day, so 25時 and "midnight" are 1500 and 1440.

    A bare hour gives both readings. The first is the one to take where no opening hours can decide.
    """
    time_choice: bool = False
    """The times are the guest's own alternatives ("7 or 8pm"), so they are asked about even without hours."""
    time_shift: int | None = None
    """Minutes, as in "half an hour later"."""
    day_shift: int | None = None
    """Days, as in "a week later"."""
    wish: Wish | None = None
    repeat: Repeat | None = None
    meal: Meal | None = None
    """From "lunch", "tonight" and the like."""
    party_size: int | None = None
    party_change: int | None = None
    """As in "two more" and "one fewer"."""
    either: Either | None = None
    guest_name: str | None = None
    """From "under the name Tanaka" and 田中様."""
    rejected: frozenset[Field] = frozenset()
    """Fields that the guest turns down with no new value: "not Friday", "a different time"."""
    impossible: frozenset[Field] = frozenset()
    """Fields given a value that cannot be: 30 February, 19:75, a party of 0."""
    unsure: frozenset[Field] = frozenset()
    """Fields whose words may be about something else: no name at all, or a value that is mentioned in passing."""
    rivals: tuple["Details", ...] = ()
    """Each holds another reading of the restaurant, the dates, the times or the party. The guest is asked which."""

    @property
    def gives_values(self) -> bool:
        """Whether it holds anything that would change a draft."""
        values = (self.restaurant, self.dates, self.times, self.time_shift, self.party_size, self.party_change)
        others = (self.day_shift, self.wish, self.repeat, self.span, self.guest_name, self.rejected, self.impossible)
        return any((*values, *others))

    @property
    def is_whole_request(self) -> bool:
        return bool(self.dates and self.times and self.party_size)


@dataclass(frozen=True)
class Reading(Details):
    """What a message says. `dialogue` works out what that means in its conversation."""

    intent: Intent = "off_topic"
    """Fields alone ("4 of us on Friday") read as `new`; an act alone ("thanks") as `help`."""
    stated: bool = False
    """The words themselves state the intent ("book a table", "a flight to Rome"); it is not a mere default."""
    text: str = field(default="", compare=False)
    """The message, or the part of it that this is."""
    language: str | None = None
    """None when the text does not show it, as with "4" or "19:00"."""
    acts: frozenset[Act] = frozenset()
    mild: bool = False
    """The yes is one that can also mean "no need", as 大丈夫です does. It agrees to a booking, not to losing one."""

    notes: Notes = ()
    unread: tuple[Unread, ...] = ()
    retractions: tuple[Retraction, ...] = ()
    hints: frozenset[Hint] = frozenset()

    names_booking: bool = False
    """It says "my booking" or 予約を, where "it" or nothing could have meant a draft."""
    code: str | None = None
    """A booking code, in its printed form."""
    choice: int | None = None
    """A place in a list, from 1, or -1 for the last: "the second one", or a bare number when `booking` was asked."""
    which_dates: tuple[date, ...] = ()
    """In a change, the words that pick the booking: the Tuesday of "push my Tuesday table to Friday"."""
    which_times: tuple[int, ...] = ()
    bare_weekday: bool = False
    """Its day is given only as "Friday"."""
    late_minutes: int | None = None
    questions: tuple[Question, ...] = ()
    subject: str = ""
    """What follows "battle" or "plan"."""

    complete: bool = False
    """Every word is accounted for, and nothing was settled by a guess."""
    second_look: bool = False
    """Even so, it is a kind of message that a model reads better."""

    @property
    def needs_model(self) -> bool:
        return self.second_look or not self.complete

    @property
    def has_question_mark(self) -> bool:
        return bool({"?", "？"} & set(self.text))

    @property
    def has_allergy(self) -> bool:
        return any(note.kind == "allergy" for note in self.notes)

    @property
    def takes_back(self) -> bool:
        """It withdraws a note, or means to. A plain "no allergies" does not."""
        return any(each.note or not each.denies_allergy for each in self.retractions)

    @property
    def gives_details(self) -> bool:
        return self.gives_values or bool(self.notes)

    @property
    def details(self) -> Details:
        return Details(**{each.name: getattr(self, each.name) for each in fields(Details)})

    def without_details(self) -> "Reading":
        return replace(self, **vars(Details()))


def picked(items: Sequence[_Item], choice: int | None) -> tuple[_Item, ...]:
    """The one that a `Reading.choice` means, if there is such a one."""
    return tuple(items[choice - 1 if choice > 0 else -1 :][:1]) if choice else ()
