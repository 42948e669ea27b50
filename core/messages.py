"""What comes in and what goes out, in no platform's terms.

Every string here but a `Link`'s address is plain text. An adapter escapes all of it, so nothing that
a person or a model wrote can become markup, a link or a ping.
"""

import hashlib
from dataclasses import dataclass, replace
from typing import Literal

from core.pictures import Picture

Flow = Literal[
    "new", "modify", "cancel", "lookup", "availability", "question", "battle", "plan", "host", "help", "off_topic",
    "poll",
]  # fmt: skip

COMMANDS = ("battle", "plan", "bookings", "host")
"""The slash commands that a platform registers."""

OPENS_FORM = "form:"
"""A button whose id starts with this opens a form. See `Views.form`."""
MOST_OPTIONS = 25
MOST_FIELDS = 5
LONGEST_VALUE = 1000


def alias(user: str) -> str:
    """Stands for a user where their id should not, as in a button's id."""
    return hashlib.sha256(user.encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Place:
    """One conversation: a thread, a DM, or the top level of a channel."""

    platform: str
    channel: str
    thread: str = ""
    """Empty in a DM, and at a channel's top level, which is where slash commands arrive."""

    @classmethod
    def direct(cls, user: str) -> "Place":
        """For a reply that is `only_for` this user and belongs to no conversation."""
        return cls(user.partition(":")[0], user.partition(":")[2])

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.channel}:{self.thread}"


@dataclass(frozen=True)
class Incoming:
    """A message, a slash command, a tap on a button, or a form that was filled in."""

    id: str
    """The same for every delivery of one message, and unique on its platform."""
    place: Place
    user: str
    """With its platform, as in `slack:U024BE7LH`."""
    text: str = ""
    """Without the bot's own mention. Other people appear as `<@name>`; a slash command as `/name words`."""
    press: str | None = None
    """The id of the button that was tapped, the option that was picked, or the form that was sent."""
    addressed: bool = True
    """True for a mention, a DM, a command or a tap; false for other talk in a thread."""
    name: str = ""
    """What to call the user in front of other people."""
    locale: str = ""
    """The user's own setting, such as `en-GB`, where the platform tells."""
    zone: str = ""
    """The user's IANA time zone, where the platform tells."""
    via: str = ""
    """The adapter's own note on how to answer this message; it comes back on the direct replies."""
    order: int | None = None
    """Its position among the platform's messages: a later one has a larger number. See `Posted.order`."""
    edits: str | None = None
    """Set when the writer has edited an earlier message: that one's `id`. `text` is then its whole new text."""
    thread_starter: str = ""
    """The person who wrote the thread's first message, where the platform tells. Never the bot."""
    values: dict[str, str] | None = None
    """Set only for a form: what each field held, by its name. Like typed words, a value may be anything."""
    mentions: tuple[tuple[str, str], ...] = ()
    """(name, user) of each person whom `text` shows as `<@name>`. Never a bot or a role."""
    commands_work: bool = True
    """False if slash commands cannot be typed where the answer will appear, so it must not suggest any."""


Style = Literal["plain", "primary", "danger"]
Tone = Literal["plain", "question", "read_back", "done", "refusal"]

SIGNS: dict[Tone, str] = {"question": "❓", "read_back": "📝", "done": "✅", "refusal": "🚫"}
"""Shown with the colour, which not everybody can tell apart."""
COLOURS: dict[Tone, int] = {"question": 0x3B82F6, "read_back": 0xF2A516, "done": 0x2EA66B, "refusal": 0xD9423F}


@dataclass(frozen=True)
class Button:
    id: str
    """At most 80 ASCII characters, written and read by `dialogue/buttons.py`."""
    label: str
    style: Style = "plain"


@dataclass(frozen=True)
class Choice:
    """A drop-down list. Picking an option is the same as tapping it as a button."""

    label: str
    options: tuple[Button, ...]
    """At most `MOST_OPTIONS`."""


@dataclass(frozen=True)
class FormField:
    name: str
    """ASCII. The key in `Incoming.values`."""
    label: str
    value: str = ""
    """What it holds at first. At most `LONGEST_VALUE` characters, like what comes back."""
    hint: str = ""
    required: bool = True
    kind: Literal["line", "paragraph", "date"] = "line"
    """A date is YYYY-MM-DD. Where the platform has no calendar it is typed, and may come back as any words."""
    options: tuple[tuple[str, str], ...] = ()
    """At most `MOST_OPTIONS` (value, label) pairs, which make the field a drop-down list."""


@dataclass(frozen=True)
class Form:
    id: str
    """Like a button's. It comes back as `Incoming.press`, with the `values`."""
    title: str
    """Cut short after 24 characters, as is `submit`."""
    fields: tuple[FormField, ...]
    submit: str

    def __post_init__(self) -> None:
        if not 1 <= len(self.fields) <= MOST_FIELDS:
            raise ValueError(f"a form has 1 to {MOST_FIELDS} fields, not {len(self.fields)}")


@dataclass(frozen=True)
class Section:
    heading: str
    text: str
    fixed_width: bool = False


@dataclass(frozen=True)
class Persona:
    """Who speaks, when it is not the bot in its own name."""

    name: str
    emoji: str
    emoji_name: str
    """The short code of the emoji, without colons."""
    colour: int
    """0xRRGGBB"""


@dataclass(frozen=True)
class Attachment:
    name: str
    text: str


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    """Built by code, with anybody's words percent-encoded. At most 1,800 characters, so that it fits a message."""


@dataclass(frozen=True)
class Card:
    """One message from the bot. Its words are shown in the order of `plain`."""

    text: str = ""
    title: str = ""
    """Shown above the text."""
    facts: tuple[tuple[str, str], ...] = ()
    """Short (label, value) pairs."""
    sections: tuple[Section, ...] = ()
    footer: str = ""
    buttons: tuple[Button, ...] = ()
    persona: Persona | None = None
    attachment: Attachment | None = None
    link: Link | None = None
    picture: Picture | None = None
    """An extra: the card's text says all that it shows."""
    tone: Tone = "plain"
    lead: str = ""
    """The gist in one line, such as "Fri 5 Mar, 19:00, 4 people". It is what a notification shows."""
    choices: tuple[Choice, ...] = ()
    """Shown above the buttons."""

    @property
    def taps(self) -> tuple[Button, ...]:
        """All that can be picked or tapped."""
        return (*(option for choice in self.choices for option in choice.options), *self.buttons)

    def retired(self) -> "Card":
        return replace(self, buttons=(), choices=())

    def signed(self) -> "Card":
        """With its tone's sign before its first line."""
        sign = SIGNS.get(self.tone)
        if sign and self.lead:
            return replace(self, lead=f"{sign} {self.lead}")
        if sign and self.title:
            return replace(self, title=f"{sign} {self.title}")
        return replace(self, text=f"{sign} {self.text}".rstrip()) if sign else self

    def plain(self) -> str:
        """The whole card as plain text, without its buttons and its link."""
        speaker = f"{self.persona.emoji} {self.persona.name}" if self.persona else ""
        facts = (f"{label}: {value}" for label, value in self.facts)
        sections = (part for section in self.sections for part in (section.heading, section.text))
        return "\n".join(filter(None, (speaker, self.lead, self.title, self.text, *facts, *sections, self.footer)))


@dataclass(frozen=True)
class Route:
    """For news that somebody was promised would arrive: what to do if it does not."""

    others: tuple[str, ...] = ()
    """Who gets it as a direct message instead."""
    unheard: "Reply | None" = None
    """Takes the promise back, once nobody is left to try."""
    staff_of: str = ""
    """The venue, if it is a notice to staff."""
    code: str = ""
    """The booking that it is about, if any."""
    copies: str = ""
    """Set where several people are sent it at once, to the name under which the outbox counts them."""


@dataclass(frozen=True)
class Reply:
    """A card and where it goes."""

    place: Place
    card: Card
    only_for: str | None = None
    """The one user who may see it."""
    ping: str | None = None
    """The one user to notify. This is the only ping that the bot ever sends."""
    via: str = ""
    """Copied from the message that this answers; empty when the bot speaks unasked."""
    ref: str | None = None
    """A name for this message, by which later replies can go `under` it or replace it."""
    under: str | None = None
    """Post in the thread of the message with this `ref`."""
    replaces: str | None = None
    """Edit the message with this `ref`, and post nothing new."""
    asks: bool = False
    """It puts a question, so its position is remembered: only a later message can answer it."""
    about: tuple[str, ...] = ()
    """The `alias` of each user whose name or words it holds, so that "forget me" finds it while it waits."""
    route: Route | None = None
    subject: str = ""
    """What its buttons are about, such as a booking, so that `outbox.retire_all` finds it."""
    retires: bool = False
    """Set by `outbox.retire`: the message that it `replaces` keeps its words, and only loses its buttons."""
