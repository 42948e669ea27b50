"""Names that no "at" or "book" points to, where the talk is of restaurants that are not listed."""

from collections.abc import Iterator
from dataclasses import replace

from core.reading.capitals import is_capital, is_title_case
from core.reading.message import Message
from core.reading.name_evidence import FIELDS, Evidence, Name, is_area, is_shaped
from core.reading.questions import is_question
from core.reading.topics import holds

_MOST_WORDS = 4
_STEERING = frozenset({"cue.propose", "cue.want", "cue.make_it", "cue.change", "cue.book", "cue.free", "cue.table"})


def is_choosing_a_place(message: Message) -> bool:
    """At a listed venue, a stray name is far more often a friend's."""
    context = message.context
    is_unlisted = context.restaurant_in_hand not in (None, *(venue.name for venue in context.listed))
    return (not context.listed or is_unlisted) and not context.by_staff and not context.poll_days


def is_in_hand(message: Message, name: str) -> bool:
    """Whatever its capitals, and with or without its article."""
    shorter, longer = sorted((name.casefold(), (message.context.restaurant_in_hand or "").casefold()), key=len)
    article, _, rest = longer.partition(" ")
    return shorter == longer or (shorter == rest != "" and holds(article, "word.particle"))


def is_another_place(message: Message, name: str | None) -> bool:
    """A draft for an unlisted restaurant is open, and this is a different one."""
    context = message.context
    is_open = context.asked and context.restaurant_in_hand and not context.has_bookings and is_choosing_a_place(message)
    return bool(name and is_open and not is_in_hand(message, name))


def as_a_mention(message: Message, name: Name) -> Name:
    """A proper name is a restaurant's unless its neighbours make it a person's, a town's or something else's."""
    start, end = name.start, name.end
    if name.evidence >= Evidence.LOCATED or not _is_a_proper_name(message, start, end):
        return name
    end = next((index for index in range(start + 1, end) if _begins_a_remark(message, index, end)), end)
    evidence = _evidence(message, start, end)
    return Name(start, end, max(evidence, name.evidence))


def _begins_a_remark(message: Message, index: int, end: int) -> bool:
    """The "gets" of "Noma gets busy", though not the "moon" of "Pasta moon"."""
    endings = tuple(ending for language in message.spoken for ending in language.verb_endings)
    is_everyday = message.words[index] is not None or message.tokens[index].key.endswith(endings)
    return is_everyday and message.quote(index, end).islower() and not message.before(end, "cue.place")


def _evidence(message: Message, start: int, end: int) -> Evidence:
    clause, context = message.clause_of[start], message.context
    kinds = {phrase.kind for phrase in message.within(clause)}
    if "cue.elsewhere" in kinds or message.after(end, "link.is_no_name") or message.before(end, "link.is_served"):
        return Evidence.NONE
    if message.before(start, "link.asks_about") or message.before(start, "link.picks"):
        return Evidence.NONE if message.after(end, "link.is_a_person") else Evidence.HINTED
    if _is_something_else(message, start, end) or any(kind.startswith("note.") for kind in kinds):
        return Evidence.NONE
    is_long = sum(is_capital(message, i) for i in range(start + 1, end)) > 0 or is_shaped(message, start, end)
    has_one = context.stage != "opening" and "restaurant" not in context.asked
    if (picked := message.after(end, "link.is_picked")) and (is_long or not has_one or "weak" not in picked):
        may_be_a_dish = has_one and not is_long and not is_capital(message, start) and message.has(*FIELDS)
        return Evidence.NONE if may_be_a_dish else Evidence.HINTED
    is_bare = message.unknown(clause) <= message.unknown(range(start, end))
    steers = bool(kinds & _STEERING) or is_question(message, clause)
    if not has_one:
        is_sure = is_long and is_bare and (steers or message.has(*FIELDS))
        return (
            Evidence.HINTED if is_sure else Evidence.GUESS if is_long or is_capital(message, start) else Evidence.NONE
        )
    if start == 0 or message.before(start, "link.opinion"):  # it may be the guest's own name, or a dish
        return Evidence.NONE
    if is_long and is_bare:
        is_chosen = bool(kinds & _STEERING) or is_shaped(message, start, end)
        return Evidence.HINTED if is_chosen or (steers and not message.has(*FIELDS)) else Evidence.GUESS
    return Evidence.GUESS if is_long or (steers and is_bare and is_capital(message, start)) else Evidence.NONE


def in_small_letters(message: Message) -> Iterator[Name]:
    """With no capitals to go by, a name fills the gap in a set phrase: "the address of ...", "... is fine"."""
    for clause in message.clauses:
        for link in message.find("link.asks_about", clause) + message.find("link.takes", clause):
            rest = message.clause_of[min(link.end, len(message.tokens) - 1)]  # the link may end in a comma
            end = _end_of_name(message, link.end, rest)
            is_closed = end == rest.stop or message.is_stop(end) or message.after(end, "link.ends_a_name")
            if is_closed or message.before(end, "word.particle"):
                yield from _if_a_name(message, link.end, end)
        for link in message.find("link.is_picked", clause)[:1]:
            lead = message.after(clause.start, "link.preamble") or message.after(clause.start, "act.yes")
            start = lead.end if lead else clause.start
            is_free = all(_may_be_in_a_name(message, index) for index in range(start, link.start))
            if is_free and link.start - start > 1 and "weak" not in link:
                yield from _if_a_name(message, start, link.start)


def put_forward(message: Message) -> Iterator[Name]:
    """The same for "let's do ...". With "instead" after it, it may take the place of the restaurant in hand."""
    for link in message.find("link.swaps_to", range(len(message.tokens))):
        clause = message.clause_of[link.start]
        end = _end_of_name(message, link.end, clause)
        is_instead = bool(message.after(end, "link.is_instead"))
        is_closed = is_instead or end == clause.stop or message.is_stop(end)
        is_a_thing = any(message.find(f"link.{kind}", range(link.end, end)) for kind in ("for_the_table", "a_person"))
        if (
            is_closed
            and not is_a_thing
            and ("weak" not in link or "restaurant" in message.context.asked or message.has("cue.negation"))
        ):
            for name in _if_a_name(message, link.end, end):
                yield replace(name, evidence=Evidence.HINTED) if is_instead else name


def in_place_of_the_first(message: Message, name: Name) -> Name:
    """Unread words that are all that a clause puts forward may be another restaurant, and must not be passed over."""
    start, end = name.start, name.end
    clause, text = message.clause_of[start], message.quote(start, end)
    if not is_another_place(message, text) or not _may_be_a_second_name(message, start, end):
        return name
    is_tried = message.before(start, "link.tries") or message.after(end, "link.is_tried")
    said = range(min(start, is_tried.start), max(end, is_tried.end)) if is_tried else range(start, end)
    is_bare = not message.unknown(index for index in clause if index not in said)
    if not text.islower():
        if is_tried and _is_a_proper_name(message, start, end) and not message.before(start, "link.opinion"):
            return replace(name, evidence=max(name.evidence, Evidence.HINTED if is_bare else Evidence.GUESS))
        is_offered = _is_brought_up(message, start, end)
    else:
        types_names_so = (message.context.restaurant_in_hand or "").islower()
        is_alone = len(message.clauses) == 1 and _is_all_of_its_clause(message, start, end)
        is_offered = bool(is_tried) or (is_alone and types_names_so)
    return replace(name, evidence=max(name.evidence, Evidence.GUESS)) if is_offered else name


def _is_brought_up(message: Message, start: int, end: int) -> bool:
    """A name beside an answer is most often the guest's own. Beside a change, or in a question, it may be a place."""
    if message.before(start, "link.is_put_forward") or message.before(start, "link.turns_to"):
        return True
    if not _is_a_proper_name(message, start, end) or _is_something_else(message, start, end):
        return False
    if is_question(message, message.clause_of[start]):
        return not message.all("note.")
    changes_the_time = message.has("value.time") and "time" not in message.context.asked
    changes_the_time &= len(message.sentences()) == 1 and not message.all("cue.")  # unlike "Shucks, try 8pm"
    is_a_place = changes_the_time or message.holds("link.passes_up") or message.words[start] == "word.particle"
    return is_a_place and _is_all_of_its_clause(message, start, end)


def _may_be_a_second_name(message: Message, start: int, end: int) -> bool:
    words = range(start, end)
    is_a_thing = any(message.find(f"link.{kind}", words) for kind in ("for_the_table", "food", "laughter"))
    is_a_thing |= any(topic.start in words for topic in message.topics) or bool(message.before(end, "link.is_served"))
    is_a_word = message.quote(start, end).islower() and all(map(message.is_ordinary, words))
    is_other = bool(message.before(start, "link.no_name")) or is_area(message, start, end)
    is_other |= any(message.after(end, f"link.{kind}") for kind in ("is_no_name", "is_a_person"))
    is_spaced = message.tokens[start].shape == "word" and end - start <= _MOST_WORDS
    return is_spaced and not (is_a_thing or is_a_word or is_other)


def _is_all_of_its_clause(message: Message, start: int, end: int) -> bool:
    others = (index for index in message.clause_of[start] if not start <= index < end)
    return all(message.tokens[index].shape == "mark" or message.words[index] == "word.particle" for index in others)


def is_passed_up(message: Message, start: int, end: int) -> bool:
    """ "We usually go to Luigi's, but it's shut" does not ask for Luigi's."""
    opens_with_it = message.after(start, "link.passes_up") and not is_capital(message, start)  # "Forget Luigi's"
    return bool(opens_with_it or message.before(start, "link.passes_up") or message.after(end, "link.is_passed_up"))


def _is_a_proper_name(message: Message, start: int, end: int) -> bool:
    words = [index for index in range(start, end) if message.tokens[index].shape == "word"]
    if not words or is_title_case(message, start) or message.quote(start, end).isupper():
        return False
    if any(is_capital(message, index) for index in words):
        return message.quote(start, end)[0].isupper() or message.tokens[start].shape == "digits"
    return message.quote(start, end)[0].isupper() and message.is_strange(start) and not message.is_ordinary(start)


def _is_something_else(message: Message, start: int, end: int) -> bool:
    before = any(message.before(start, f"link.{kind}") for kind in ("no_name", "somebody", "a_person", "a_town"))
    follows_a_town = start > 1 and message.before(start, "link.comma") and is_capital(message, start - 2)
    return bool(before or follows_a_town or message.after(end, "link.is_a_person") or is_area(message, start, end))


def _end_of_name(message: Message, start: int, clause: range) -> int:
    end = start
    while end < clause.stop and _may_be_in_a_name(message, end) and not message.after(end, "link.ends_a_name"):
        end += 1
    return end


def _may_be_in_a_name(message: Message, index: int) -> bool:
    phrase = message.owner[index]
    is_free = phrase is None or phrase.kind in ("cue.place", "cue.dine")
    if message.after(index, "link.opens_a_name") and message.is_strange(index + 1):
        return not message.claimed[index]
    is_little = message.words[index] == "word.filler" and phrase is None
    return is_free and not is_little and not message.claimed[index] and message.tokens[index].shape == "word"


def _if_a_name(message: Message, start: int, end: int) -> Iterator[Name]:
    while start < end and message.words[start] == "word.particle":
        start += 1
    while start < end and message.words[end - 1] == "word.particle":
        end -= 1
    has_a_name = any(map(message.is_strange, range(start, end))) and message.quote(start, end).islower()
    is_a_kind = message.after(end, "link.is_no_name") or message.before(end, "link.cuisine")
    if has_a_name and end - start <= _MOST_WORDS and not is_a_kind:
        yield Name(start, end, Evidence.OFFERED)
