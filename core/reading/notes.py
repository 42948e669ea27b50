"""Keeps allergies and wishes in the guest's own words."""

from core.book.notes import Kind, Note, Notes
from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.questions import is_question
from core.reading.wish_words import is_a_phone_number, is_the_number_to_ring, is_their_number, number_of

# Where one stretch of words holds several kinds, the first of these names it.
_KINDS: dict[str, Kind] = {
    "note.allergy": "allergy",
    "note.diet": "diet",
    "note.access": "access",
    "note.seating": "seating",
    "note.occasion": "occasion",
    "note.other": "other",
}
_BARRIERS = frozenset(
    {f"value.{kind}" for kind in ("date", "time", "party", "change", "span", "soon", "shift", "venue", "code", "phone")}
    | {f"cue.{kind}" for kind in ("book", "cancel", "change", "make_it", "lookup", "free", "none")}
    | {"act.thanks", "act.greeting", "act.waitlist", "act.in", "act.person"}
)
_NO_SYMPTOM = ("value.date", "value.time", "value.party", "value.venue", "cue.table")
_PEOPLE = ("value.party", "value.member", "value.number")
_BOOKING_TALK = ("cue.book", "cue.table", "cue.want", "cue.propose", "value.party", "value.time", "value.number")
_PERSONAL = ("note.allergy", "note.diet", "note.access")
_SMALL_TALK = ("note.seating", "note.occasion", "note.other")
_ROUND_A_NUMBER = ' \u3000"」』(（'
_CHATTER = 3
_FURTHEST_ALLERGEN = 20


def read_notes(message: Message) -> tuple[Note, ...]:
    cues = _cues(message)
    foreign = [message.is_strange(index) for index in range(len(message.tokens))]
    _release_counts(message, cues)
    booking_talk = message.has(*_BOOKING_TALK)
    notes: list[tuple[int, Note]] = []
    for cue in sorted(cues, key=lambda cue: list(_KINDS).index(cue.kind)):
        if message.claimed[cue.start]:
            continue
        start, end = _trimmed(message, _reach(message, cue, -1), _reach(message, cue, 1), cue)
        strange = message.unknown(range(start, end))
        if not booking_talk and strange > (0 if "weak" in cue else _CHATTER) and cue.kind in _SMALL_TALK:
            message.drop(cue)
            continue
        spans_clauses = strange and message.clause_of[start] is not message.clause_of[end - 1]
        is_a_condition = message.find("link.only_if", range(start, end))
        message.guessed |= bool(strange > _CHATTER or spans_clauses or is_a_condition)
        _take(message, start, end)
        names_a_food = any(foreign[start:end]) or "whole" in cue or message.find("link.food", range(start, end))
        if cue.kind == "note.allergy" and not names_a_food:
            start, end = _with_allergen(message, start, end)
        if cue.kind == "note.allergy" and not message.find("link.food", range(start, end)):
            start = _back_to_its_food(message, start)
        notes.append((start, Note(message.quote_with_subject(start, end), _KINDS[cue.kind])))
    notes += ((phrase.start, _phone_note(message, phrase)) for phrase in message.all("value.phone"))
    return tuple(dict.fromkeys(note for _, note in sorted(notes, key=lambda placed: placed[0])))


def _phone_note(message: Message, phone: Phrase) -> Note:
    """A bare number is the guest's, so the restaurant's keeps the words that say so."""
    start = message.clause_of[phone.start].start
    is_alone = not any(phrase.kind.startswith("value.") for phrase in message.within(range(start, phone.start)))
    if not (is_alone and start < phone.start and is_their_number(message.quote(start, phone.start))):
        return Note(message.quote(phone.start, phone.end))
    message.take(start, phone.start)
    return Note(message.quote(start, phone.end))


def with_restaurants_number(message: Message, notes: Notes, restaurant: str) -> Notes:
    """A number that stands right after a restaurant's name, or after "the number is", is the one to ring."""

    def is_theirs(note: Note) -> bool:
        lead_in = message.text.partition(note.text)[0]
        return lead_in.rstrip(_ROUND_A_NUMBER).endswith(restaurant) or is_the_number_to_ring(lead_in, note.text)

    return tuple(
        number_of(restaurant, note.text) if is_a_phone_number(note) and is_theirs(note) else note for note in notes
    )


def _cues(message: Message) -> list[Phrase]:
    """A question such as "is there a terrace?" orders nothing. An allergy is kept even from a question."""
    topical = {message.clause_of[topic.start] for topic in message.topics}
    enquiries = message.clauses_with("cue.enquire") | (message.clauses_with("cue.ask") & topical)
    enquiries -= message.clauses_with("cue.free", "cue.make_it", *_BOOKING_TALK, "value.date")
    enquiries = {clause for clause in enquiries if not any(message.after(index, "link.request") for index in clause)}
    if message.context.stage == "opening" and not message.has(*_BOOKING_TALK):
        enquiries |= {clause for clause in message.clauses if message.find("link.asks_leave", clause)}
    cues = message.all("note.")
    return [
        cue
        for cue in cues
        if (
            not _asks_in_general(message, cue)
            if cue.kind == "note.allergy"
            else message.clause_of[cue.start] not in enquiries
        )
    ]


def _asks_in_general(message: Message, cue: Phrase) -> bool:
    """ "Any allergies?" and "can you cater for allergies?" name no food and nobody who has one."""
    clause, everything = message.clause_of[cue.start], range(len(message.tokens))
    asks = is_question(message, clause) or message.find("link.asks_about_allergies", clause)
    is_general = message.after(cue.start, "link.any_allergy") and not message.find("link.food", everything)
    names_one = message.is_strange(cue.start - 1) and not message.find("link.asks_about_allergies", clause)
    if message.find("link.asks_after_it", clause) and not message.find("link.food", everything):
        return True
    return bool(asks and is_general) and not names_one and not message.find("link.has_one", everything)


def _with_allergen(message: Message, start: int, end: int) -> tuple[int, int]:
    """The note names no food, as in "an allergy for tomorrow: kiwi". Reach for the nearest unexplained words."""
    ahead = range(end, min(end + _FURTHEST_ALLERGEN, len(message.tokens)))
    behind = range(max(start - _FURTHEST_ALLERGEN, 0), start)
    if found := [index for index in ahead if message.is_strange(index)]:
        end = found[-1] + 1
    elif found := [index for index in behind if message.is_strange(index)]:
        start = found[0]
    for index in found:
        message.claim(index, index + 1)
        message.guessed = True
    return start, end


def _back_to_its_food(message: Message, start: int) -> int:
    """Words that look like a request may stand between a food and what it does, in one clause."""
    before = range(message.clause_of[start].start, start)
    foods = [food for food in message.find("link.food", before) if not message.claimed[food.start]]
    if not foods or any(each.kind in _NO_SYMPTOM for each in message.within(range(foods[0].start, start))):
        return start
    message.take(foods[0].start, start)
    return foods[0].start


def _release_counts(message: Message, cues: list[Phrase]) -> None:
    """The people of "two of us are vegan" belong to the note, and are not the party."""
    clauses = {message.clause_of[cue.start] for cue in cues}
    personal = {message.clause_of[c.start] for c in cues if c.kind in _PERSONAL}
    counts = message.all(*_PEOPLE)
    largest = max((p.get("people") or p.get("n") for p in counts), default=0)
    for phrase in counts:
        clause, size = message.clause_of[phrase.start], phrase.get("people") or phrase.get("n")
        if _heads_a_note(message, phrase, personal) and (size < largest or _party_is_known(message)):
            message.drop(phrase)
            continue
        if clause not in clauses or (("party" in phrase or "total" in phrase) and size == largest):
            continue
        following = message.owner[phrase.end] if phrase.end < len(message.tokens) else None
        counted = phrase.kind == "value.number" and following is not None and following.kind in _PERSONAL
        subject = message.after(phrase.end, "link.has") or message.before(phrase.start, "link.of_whom")
        some = phrase.kind != "value.member" and (size < largest or size == 1)
        some |= _party_is_known(message) and bool(message.after(phrase.end, "link.of_the_party"))
        if counted or (clause in personal and (subject or some)):
            message.drop(phrase)


def _heads_a_note(message: Message, count: Phrase, personal: set[range]) -> bool:
    """The 1名 of 1名、えびアレルギーです stands by itself, with only a comma before the note."""
    clause = message.clause_of[count.start]
    is_alone = (count.start, count.end + 1) == (clause.start, clause.stop) and message.tokens[count.end].key == ","
    return (
        is_alone
        and count.end - count.start > 1
        and "party" not in count
        and any(c.start == clause.stop for c in personal)
    )


def _party_is_known(message: Message) -> bool:
    return message.context.stage != "opening" and "party_size" not in message.context.asked


def _reach(message: Message, cue: Phrase, step: int) -> int:
    """The last token of the note in one direction."""
    index = cue.start if step < 0 else cue.end - 1
    while 0 <= (ahead := index + step) < len(message.tokens) and not message.claimed[ahead]:
        phrase = message.owner[ahead]
        if phrase and _is_barrier(message, phrase, cue):
            break
        if message.clause_of[ahead] is not message.clause_of[index] and not _goes_on(message, cue, ahead, step):
            break
        if message.after(ahead, "link.plus") and _other_note_follows(message, cue, ahead, step):
            break
        index = ahead
    return index


def _is_barrier(message: Message, phrase: Phrase, cue: Phrase) -> bool:
    if phrase.kind == "value.number":
        return "party" in phrase or cue.kind != "note.allergy" or phrase.start < cue.start
    if phrase.kind == "value.member":
        return (
            "group" in phrase
            or "with" in phrase
            or bool(message.before(phrase.start, "link.plus") and _listed(message, phrase))
            or (cue.kind in _SMALL_TALK and cue.end <= phrase.start and _opens_the_party(message, phrase))
        )
    if phrase.kind == "value.venue" and cue.kind == "note.allergy":
        # A venue may be named after a food.
        after_cue = phrase.start >= cue.end and not message.before(phrase.start, "link.at")
        link = message.after(phrase.end, "link.has")
        return not (
            cue.start in (phrase.end, link and link.end) or (after_cue and phrase.start in message.clause_of[cue.start])
        )
    if phrase.kind == "note.seating" and cue.kind == "note.allergy":
        return phrase.start >= cue.end and not message.before(phrase.start, "link.to")
    if phrase.kind in ("act.yes", "act.no"):
        return phrase.start == 0 and phrase.end < cue.start and phrase.kind == "act.yes"
    return phrase.kind in _BARRIERS or (phrase.kind == "cue.table" and cue.kind in ("note.allergy", "note.diet"))


def _listed(message: Message, member: Phrase) -> bool:
    link = message.before(member.start, "link.plus")
    return bool(link and message.before(link.start, "value.member"))


def _opens_the_party(message: Message, member: Phrase) -> bool:
    """As the wife of "a window table for my wife and me" does."""
    others = (each for each in message.all("value.member") if each.start >= member.end)
    listed = (each for each in others if each.start == member.end or message.joins(member, each, "link.plus"))
    second = next(listed, None)
    return second is not None and ("me" in member or "me" in second) and not _party_is_known(message)


def _goes_on(message: Message, cue: Phrase, ahead: int, step: int) -> bool:
    """A list of allergens runs over commas, and "it is severe" belongs to it too."""
    clause = message.clause_of[ahead]
    if cue.kind not in ("note.allergy", "note.diet") or is_question(message, clause):
        return False
    if cue.kind == "note.diet" and message.find("link.food", clause) and message.find("link.harm", clause):
        return False  # an allergy of its own
    if message.find("link.pass_it_on", clause) and not message.find("link.food", clause) and step > 0:
        return False
    if step < 0 and clause in message.clauses_with("act.in") and not message.find("link.food", clause):
        return False
    if step < 0 and _is_other_talk(message, clause, message.clause_of[cue.start]):
        return False
    unknown = False
    for index in clause[::step]:
        if phrase := message.owner[index]:
            if phrase.kind in ("cue.enquire", "cue.ask") or (phrase.kind in _KINDS and phrase.kind != cue.kind):
                return False
            if phrase.kind in _BARRIERS or phrase.kind in ("cue.table", "value.other"):
                break
        if message.after(index, "topic.price") or message.before(index + 1, "topic.price"):
            break
        unknown |= message.is_unknown(index)
    return unknown


def _is_other_talk(message: Message, earlier: range, own: range) -> bool:
    """A sentence before one that names its food is no part of the allergy, unless it speaks of food or a person."""
    is_apart = not any(earlier.start in sentence and own.start in sentence for sentence in message.sentences())
    bears_on_it = any(message.find(kind, earlier) for kind in ("link.food", "link.harm", "value.member"))
    adds_to_a_list = message.after(own.start, "link.and_also") and not message.find("link.ends_a_remark", earlier)
    turns_to_it = message.after(own.start, "link.by_the_way") and not adds_to_a_list
    ends_in = message.tokens[earlier.stop - 1].key
    is_set_off = turns_to_it or (is_apart and ends_in == "!") or ends_in == "~"
    return bool(is_set_off and message.find("link.food", own)) and not bears_on_it


def _other_note_follows(message: Message, cue: Phrase, index: int, step: int) -> bool:
    """Whether this "and" joins two different notes, as against two allergens."""
    clause = message.clause_of[index]
    index += step
    while index in clause and not message.after(index, "link.plus"):
        if (phrase := message.owner[index]) and phrase.kind in _KINDS:
            return phrase.kind != cue.kind
        index += step
    return False


def _trimmed(message: Message, first: int, last: int, cue: Phrase) -> tuple[int, int]:
    start, end = first, last + 1
    while start < cue.start:
        if link := message.after(start, "link.lead_in"):
            start = min(link.end, cue.start)
        elif message.tokens[start].shape == "mark" or _is_stray_particle(message, start):
            start += 1
        else:
            break
    runs_into_more = end < len(message.tokens) and message.tokens[last].shape != "mark"
    while end > cue.end:
        if runs_into_more and (link := message.before(end, "link.lead_out")):
            end = max(link.start, cue.end)
        elif message.tokens[end - 1].shape == "mark" and not _closes(message, start, end):
            end -= 1
        else:
            break
    return start, end


def _closes(message: Message, start: int, end: int) -> bool:
    return message.tokens[end - 1].key == ")" and any(token.key == "(" for token in message.tokens[start:end])


def _is_stray_particle(message: Message, index: int) -> bool:
    """The で of 4名で窓際, but not the か of かにアレルギー."""
    follows = bool(message.owner[index - 1]) or message.claimed[index - 1]
    return message.touches(index) and follows and bool(message.after(index, "link.parts"))


def _take(message: Message, start: int, end: int) -> None:
    kept = ("value.meal", "cue.table", "cue.dine", "cue.mine", "cue.booking")
    message.take(start, end, but=[phrase for phrase in message.within(range(start, end)) if phrase.kind in kept])
