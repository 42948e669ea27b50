"""Weighs a message's cues and details to decide what the guest wants."""

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.name_mentions import is_another_place
from core.reading.reading import REPORTS, Intent, Reading

_SPARE_WORDS = 1
_SPARE_WORDS_IN_AN_ANSWER = 3
_WHOLE_REQUEST = 3
_BOOKING = ("cue.mine", "cue.booking", "cue.table", "value.code")
_REPORTS = REPORTS | {"late", "claim_call"}
_ACT_INTENTS: dict[str, Intent] = {"waitlist": "new", "book_this": "new"}


def is_change(message: Message) -> bool:
    """Known before the details are read, because in a change some of them only pick the booking."""
    verbs = message.all("cue.change", "cue.make_it", "cue.cancel")
    if verbs and verbs[-1].kind == "cue.cancel":
        return False
    only_counts = message.holds("link.formerly") and not (message.context.has_bookings or message.has("cue.mine"))
    is_altered = message.has("value.shift") or (message.has("value.change") and not only_counts)
    if message.has("cue.change") or (is_altered and message.has(*_BOOKING)):
        return True
    return message.has("cue.make_it") and (message.has("cue.mine", "value.code") or not message.has("cue.book"))


def read_intent(message: Message, reading: Reading) -> tuple[Intent, bool]:
    """The intent, and whether the words themselves state it."""
    if _is_elsewhere(message, reading):
        return "off_topic", True
    revives = "revives" in reading.hints and not (message.context.asked or message.context.day_in_hand)
    if (revives or "as_last_time" in reading.hints) and not message.has("cue.cancel", "cue.change", "cue.lookup"):
        return "new", True
    if intent := _stated(message, reading):
        return intent, True
    tells = _answers(message, reading) or reading.party_size or reading.notes or _tells_before_asking(message)
    tells = tells or is_another_place(message, reading.restaurant)
    if message.find("link.asks_leave", range(len(message.tokens))) and not tells:
        return "question", True
    if _asks_about_a_place(message, reading):
        return "new", False
    if reading.questions and not tells:
        return "question", True
    resizes = reading.party_change or ("party_size" in reading.rejected and message.has("value.change"))
    if resizes or reading.time_shift or reading.day_shift:
        if message.unknown() <= _SPARE_WORDS_IN_AN_ANSWER and not message.has("cue.aside"):
            return "modify", False
    elif _is_booking_talk(message, reading):
        return "new", False
    if reading.questions:
        return "question", True
    if message.has("cue.help") and message.unknown() <= _SPARE_WORDS:
        return "help", True
    if acted := next((_ACT_INTENTS[act] for act in sorted(reading.acts) if act in _ACT_INTENTS), None):
        return acted, False
    pleasantry = (reading.acts or reading.retractions) and message.unknown() <= _SPARE_WORDS
    if pleasantry or reading.acts - {"greeting", "thanks"}:
        return "help", False
    return "off_topic", False


def _is_elsewhere(message: Message, reading: Reading) -> bool:
    cues = message.all("cue.elsewhere")
    if not cues or any("weak" not in phrase for phrase in message.find("cue.table", range(len(message.tokens)))):
        return False
    if message.has("cue.book", "cue.want") and any("firm" in phrase for phrase in message.all("cue.dine", "cue.place")):
        return False  # "a place to eat near the museum"
    if all("soft" in cue for cue in cues):
        # A meeting may be the reason for a dinner, or for being late to one.
        about_a_meal = message.has("cue.mine", "cue.booking", "value.venue")
        about_a_meal |= bool(reading.meal or message.has("cue.place")) and message.has("cue.book")
        about_a_meal |= any(message.before(cue.start, "link.keeps_away") for cue in message.all("cue.cancel"))
        follows = any(message.before(time.start, "link.consequence") for time in message.all("value.time"))
        steers = message.has("cue.make_it", "cue.propose") or reading.acts or (reading.meal and reading.times)
        in_talk = message.context.stage != "opening" and (steers or follows)
        return not (about_a_meal or in_talk or "late" in reading.acts or (_answers(message, reading) and reading.times))
    return "late" not in reading.acts


def _stated(message: Message, reading: Reading) -> Intent | None:
    unknown = message.unknown()
    booking = message.has(*_BOOKING)
    dining = bool(message.has("cue.dine", "cue.place", "value.venue") or reading.meal in ("lunch", "evening"))
    details = _details(reading) - bool(reading.either and unknown)
    ours = booking or unknown <= _SPARE_WORDS * bool(details)
    if reading.acts & {*_REPORTS, "forget_me"}:
        return None
    cancels = [cue for cue in message.all("cue.cancel") if not _only_turns_down(message, cue)]
    stands_alone = any("whole" in cue or not message.unknown(message.clause_of[cue.start]) for cue in cancels)
    stands_alone |= any(message.before(cue.start, "link.keeps_away") for cue in cancels)  # 熱が出て行けない
    ours |= stands_alone and message.context.has_bookings
    ours |= bool(cancels and reading.dates) and message.context.has_bookings and not message.has("cue.aside")
    if any(booking if "weak" in cue else ours or (dining and unknown <= _SPARE_WORDS_IN_AN_ANSWER) for cue in cancels):
        # As in "cancel that, make it 8", and "can't make it Friday, how about Saturday?"
        instead = (is_change(message) and details) or any(message.claimed[cue.end - 1] for cue in cancels)
        return "modify" if instead and not all("firm" in cue for cue in cancels) else "cancel"
    if message.has("cue.change") and (ours or (details and message.context.stage != "opening")):
        return "modify"
    if message.has("cue.lookup") and (booking or unknown <= _SPARE_WORDS_IN_AN_ANSWER):
        return "lookup"
    if (
        message.has("cue.check")
        and message.has("cue.mine", "cue.booking", "value.code")
        and not message.has("cue.book")
    ):
        return None if "yes" in reading.acts else "lookup"
    if is_change(message) and details and unknown <= _SPARE_WORDS_IN_AN_ANSWER:
        return "modify"
    if message.has("cue.free") and (dining or ours or reading.party_size or (reading.restaurant and details > 1)):
        return "new" if message.has("cue.book") else "availability"
    if "no" in reading.acts and message.context.has_bookings and not reading.gives_details:  # 予約はそのままで
        return None
    if books := message.all("cue.book"):
        firm = any("firm" in cue for cue in books)
        is_named = reading.restaurant and "restaurant" not in reading.unsure and not reading.restaurant.islower()
        if firm or booking or dining or is_named or reading.party_size or unknown <= _SPARE_WORDS * bool(details):
            return "new"
    if message.has("cue.mine", "value.code") and not reading.acts - {"greeting", "thanks"} and not reading.questions:
        if reading.party_change or reading.time_shift or reading.day_shift or reading.notes:
            return "modify"
        return "lookup" if message.context.stage == "opening" or not details else "new"
    return "new" if _is_request(message, reading, dining) else None


def _only_turns_down(message: Message, cue: Phrase) -> bool:
    """With nothing to cancel, "I don't want anywhere loud. Book Blue Fig" asks for a table."""
    goes_on = any(book.start >= cue.end for book in message.all("cue.book"))
    return "weak" in cue and goes_on and not message.context.has_bookings and not message.has("cue.mine")


def _is_request(message: Message, reading: Reading, dining: bool) -> bool:
    """A request with no verb of booking: "table for two", "we'd like to eat out"."""
    if reading.questions and not reading.party_size:
        return False
    unknown = message.unknown()
    wish = message.has("cue.want", "cue.propose") and not message.has("cue.aside")
    if message.has("cue.table", "cue.booking"):
        details = _details(reading)
        return bool(
            unknown <= _SPARE_WORDS or reading.party_size or (wish and (details or dining or message.has("cue.table")))
        )
    places = message.all("cue.dine", "cue.place")
    if not places or message.has("cue.aside"):
        return False
    firm = any("firm" in phrase for phrase in places)
    return bool(reading.party_size or (wish and (firm or unknown <= _SPARE_WORDS_IN_AN_ANSWER)))


def _asks_about_a_place(message: Message, reading: Reading) -> bool:
    """Nothing is known of an unlisted restaurant, but whoever names one is likely to want a table there."""
    is_unlisted = reading.restaurant not in (None, *(venue.name for venue in message.context.listed))
    is_a_restaurant = message.has("cue.place", "cue.dine") and "restaurant" not in reading.unsure
    return is_unlisted and is_a_restaurant and message.context.stage == "opening" and not message.context.has_bookings


def _details(reading: Reading) -> int:
    when = reading.dates or reading.span or reading.which_dates or reading.day_shift or reading.repeat
    groups = (
        when,
        reading.times or reading.meal or reading.time_shift or reading.wish,
        reading.party_size or reading.party_change,
    )
    return sum(map(bool, (*groups, reading.restaurant, reading.notes, reading.rejected or reading.impossible)))


def _answers(message: Message, reading: Reading) -> bool:
    given = {
        "date": (reading.dates or reading.span or reading.repeat) and not reading.questions,
        "time": reading.times and not reading.questions,
        "party_size": reading.party_size,
        "restaurant": reading.restaurant,
        "booking": reading.choice or reading.code or reading.dates or reading.times,
    }
    return any(given.get(field) for field in message.context.asked)


def _tells_before_asking(message: Message) -> bool:
    """The day of "Sunday, then. Is there parking?" is an answer; that of "Is there parking on Sunday?" is not."""
    stops = [index for index, token in enumerate(message.tokens) if token.key in ".!?" and message.is_stop(index)]
    told = stops[0] if stops and message.tokens[stops[0]].key != "?" and stops[0] + 1 < len(message.tokens) else 0
    values = message.all("value.date", "value.time")
    return message.context.stage != "opening" and any(p.end <= told and not message.claimed[p.start] for p in values)


def _puts_a_place_forward(message: Message, reading: Reading) -> bool:
    """What is unread is the name that it replaces, or its town."""
    towns = message.find("link.town", range(len(message.tokens)))
    is_placed = any(message.quote(0, town.start) == reading.restaurant for town in towns if town.start)
    return "instead" in reading.hints or (is_placed and len(message.clauses) == 1 and not message.has("cue.aside"))


def _has_a_plain_value(message: Message) -> bool:
    """Some clause is a day, a time or a party and nothing else, as the last of "gym first, so 7:30" is."""
    clauses = message.clauses_with("value.date", "value.time", "value.party")
    return any(not message.unknown(clause) for clause in clauses)


def _is_booking_talk(message: Message, reading: Reading) -> bool:
    """Details with no verb. The more of them, and the more they were expected, the more stray words are forgiven."""
    details = _details(reading) + bool(reading.choice or reading.guest_name)
    if reading.has_allergy or any(retraction.note for retraction in reading.retractions):
        return True
    if reading.guest_name and message.context.stage != "opening":
        return True
    is_named = reading.restaurant and "restaurant" not in reading.unsure and not reading.restaurant.islower()
    if is_named and (message.context.stage != "opening" or (details > 1 and not message.has("cue.ask"))):
        return not reading.acts & _REPORTS
    if not details or reading.acts & _REPORTS:
        return False
    if message.has("cue.aside", "cue.ask") and message.context.stage == "opening" and not reading.party_size:
        return False
    if is_another_place(message, reading.restaurant) and not (reading.restaurant or "").islower():
        return True
    if "restaurant" in message.context.asked and reading.restaurant and not reading.restaurant.islower():
        return True  # however much is said around the name
    proposes = message.has("cue.want", "cue.propose") and not message.has("cue.aside")
    if proposes and reading.restaurant and "restaurant" not in reading.unsure and message.context.stage != "opening":
        return True
    if reading.restaurant and message.context.stage != "opening" and _puts_a_place_forward(message, reading):
        return True
    if message.context.asked and (reading.restaurant or _has_a_plain_value(message)) and not message.has("cue.aside"):
        return True
    unknown = message.unknown()
    expected = message.context.stage != "opening"
    steers = message.has("cue.propose", "cue.want", "cue.make_it", "cue.different") or reading.acts & {"yes", "no"}
    if message.has("cue.aside"):
        answers = _answers(message, reading) and (reading.restaurant or reading.party_size)
        in_reply = message.context.asked and (steers or answers) and unknown <= _SPARE_WORDS_IN_AN_ANSWER
        return bool(in_reply or (reading.party_size and details > 1))
    allowed = details - 1 + bool(reading.party_size) + expected * bool(reading.times or reading.party_size)
    allowed += _SPARE_WORDS_IN_AN_ANSWER * _answers(message, reading)
    if expected and (steers or (message.context.asked and reading.party_size and not reading.either)):
        allowed += _SPARE_WORDS_IN_AN_ANSWER
    return unknown <= allowed or details >= _WHOLE_REQUEST
