"""Sets aside the clauses that only give a reason or a remark, so that they do not hide the request beside them."""

from core.reading.message import Message
from core.reading.reading import Reading
from core.reading.statements import asks, has_a_verb
from core.reading.unread import is_read, is_reason

ASKS_FOR = (
    *("cue.book", "cue.cancel", "cue.change", "cue.make_it", "cue.lookup", "cue.free", "cue.check"),
    *("cue.want", "cue.propose", "cue.ask", "cue.enquire"),
)
ABOUT_A_TABLE = ("cue.table", "cue.dine", "cue.place", "value.venue", "value.meal")
CHANGES = ("cue.change", "cue.cancel", "cue.make_it", "value.shift", "value.change", "value.late", "act.late")
DETAILS = ("value.date", "value.time", "value.party", "value.number")


def drop_reasons(message: Message) -> None:
    """In "my flight lands at 6, so make it 8pm", neither the flight nor its time is asked for."""
    elsewhere = message.clauses_with("cue.elsewhere")
    asking = message.clauses_with(*ASKS_FOR)
    reasons = {
        clause for clause in elsewhere - asking if message.find("link.tells", clause) or _states(message, clause)
    }
    if not reasons or reasons != elsewhere:
        return
    rest = [phrase.kind for clause in message.clauses if clause not in reasons for phrase in message.within(clause)]
    in_talk = message.context.stage != "opening"
    has_details = sum(kind in rest for kind in DETAILS) >= 2
    changes = any(kind in rest for kind in CHANGES) and (message.context.has_bookings or "cue.mine" in rest)
    asks_for_a_table = any(kind in rest for kind in ABOUT_A_TABLE) and (has_details or "cue.book" in rest)
    asks_for_a_table |= {"value.party", "value.time"} <= {*rest}
    if not (in_talk or changes or asks_for_a_table):
        return
    skips = any("skips" in cue for cue in message.all("cue.cancel"))  # "..., so skip that week"
    gives_its_own = any(kind in rest for kind in (*DETAILS, "value.shift"))
    for phrase in [phrase for clause in reasons for phrase in message.within(clause)]:
        is_incidental = phrase.kind in ("value.time", "value.date", "value.number") and (gives_its_own or in_talk)
        keeps_its_day = phrase.kind == "value.date" and (gives_its_own or skips) and "value.date" not in rest
        is_the_reason = phrase.kind == "act.late" and gives_its_own  # 電車が遅れているので
        if phrase.kind == "cue.elsewhere" or is_the_reason:
            message.drop(phrase)
        elif is_incidental and not keeps_its_day:
            message.recast(phrase, "value.passing")


def _states(message: Message, clause: range) -> bool:
    return has_a_verb(message, clause) and not asks(message, clause)


def drop_cues_in_reasons(message: Message) -> None:
    """In "Priya can't make it, so 3 of us", nobody asks to cancel."""
    for clause in message.clauses if message.context.stage != "opening" or message.context.has_bookings else ():
        later = [
            p.kind
            for p in message.all("value.party", "value.change", "value.number", "note.")
            if p.start >= clause.stop
        ]
        later += [link.kind for link in message.find("link.withdraw", range(clause.stop, len(message.tokens)))]
        if not later or not is_reason(message, clause):
            continue
        resizes = {"value.party", "value.change", "value.number"} & {*later}
        for phrase in list(message.within(clause)):
            if phrase.kind == "cue.different" or (phrase.kind == "cue.cancel" and resizes and "firm" not in phrase):
                message.drop(phrase)


def drop_lateness_as_reason(message: Message) -> None:
    """In "I'll be late, so 8pm", said in answer to a question, the delay is only the reason for the new time."""
    if message.context.asked and message.has("value.time") and not message.has("value.late"):
        for phrase in message.all("act.late"):
            message.drop(phrase)


def pass_over_remarks(message: Message, reading: Reading) -> None:
    """Whole clauses of unread words become notes, so they are no sign that the other clauses are idle talk."""
    remarks = [clause for clause in message.clauses if not any(is_read(message, reading, index) for index in clause)]
    given = sum(map(bool, (reading.dates, reading.times, reading.party_size)))
    in_talk = message.context.stage != "opening" or message.context.has_bookings
    if len(remarks) == len(message.clauses) or not (in_talk or given >= 2):
        return
    for clause in remarks:
        kinds = {phrase.kind for phrase in message.within(clause)}
        # In 子供が3人いるので大変, the count is only the reason for the remark.
        has_a_reason = "cue.aside" in kinds and message.before(clause.start, "link.closes")
        if message.unknown(clause) and "cue.elsewhere" not in kinds and not has_a_reason:
            message.guessed = True
            message.claim(clause.start, clause.stop)
            for phrase in [phrase for phrase in message.within(clause) if phrase.kind == "cue.aside"]:
                message.drop(phrase)
