"""Takes out the sentences that ask for a taxi, a hotel or the weather, so that they give the table nothing."""

from itertools import pairwise

from core.reading.capitals import is_capital
from core.reading.message import Message
from core.reading.remarks import ABOUT_A_TABLE, ASKS_FOR, CHANGES, DETAILS
from core.reading.statements import has_a_verb


def drop_other_errands(message: Message) -> bool:
    """Whether there were any. With nothing for the table beside them, they stay, and the message is off topic."""
    if not message.has("cue.elsewhere"):
        return False
    errands: list[range] = []
    is_for_a_table = follows_one = False
    for part in _parts(message):
        follows_one = _is_an_errand(message, part) or (follows_one and _carries_on(message, part))
        if follows_one:
            errands.append(part)
        elif not _is_elsewhere(message, part):
            is_for_a_table |= _asks_for_a_table(message, part) or _answers(message, part)
    for part in errands if is_for_a_table else ():
        message.take(part.start, part.stop)
        message.guessed = True
    return is_for_a_table and bool(errands)


def _parts(message: Message) -> list[range]:
    """The sentences, cut again before "and can you also"."""
    joined = (clause.start for clause in message.clauses[1:] if message.after(clause.start, "link.next_request"))
    edges = {len(message.tokens), *joined, *(sentence.start for sentence in message.sentences())}
    return [range(*ends) for ends in pairwise(sorted(edges))]


def _kinds(message: Message, part: range) -> set[str]:
    """Without the restaurant of "a taxi to the restaurant", which only says where."""
    phrases = list(message.within(part))
    errand = next((p.start for p in phrases if p.kind == "cue.elsewhere" and "soft" not in p), part.stop)
    way = next((link.start for link in message.find("link.on_the_way", range(errand, part.stop))), part.stop)
    return {phrase.kind for phrase in phrases if phrase.kind != "cue.place" or phrase.start < way}


def _is_about_a_table(message: Message, part: range) -> bool:
    kinds = _kinds(message, part)
    counts = any(phrase.kind == "value.party" or "party" in phrase for phrase in message.within(part))
    books_for_some = counts and bool(kinds & {"cue.book", "act.book_this", "act.yes"})
    return books_for_some or bool(kinds & {*ABOUT_A_TABLE, "cue.booking"})


def _is_elsewhere(message: Message, part: range) -> bool:
    cues = [phrase for phrase in message.within(part) if phrase.kind == "cue.elsewhere"]
    return any("soft" not in cue for cue in cues) or (bool(cues) and not _is_about_a_table(message, part))


def _matters(message: Message, part: range) -> bool:
    kinds = _kinds(message, part)
    return bool(kinds & {*ABOUT_A_TABLE, *CHANGES, "cue.propose"}) or any(kind.startswith("note.") for kind in kinds)


def _is_an_errand(message: Message, part: range) -> bool:
    is_asked = any(message.find(kind, part) for kind in ASKS_FOR) or message.tokens[part.stop - 1].key == "?"
    is_asked |= any("asked" in phrase for phrase in message.within(part))
    is_asked |= bool(message.after(part.start, "link.next_request")) and not has_a_verb(message, part)
    return is_asked and _is_elsewhere(message, part) and not _matters(message, part)


def _carries_on(message: Message, part: range) -> bool:
    """The second sentence of "I need a taxi. It should come at 6" is the taxi's too."""
    is_for_a_table = _matters(message, part) or (_is_about_a_table(message, part) and not _is_elsewhere(message, part))
    is_pointed_at = any(message.find(f"link.{kind}", part) for kind in ("food", "harm", "guest_before", "correction"))
    return not is_for_a_table and not is_pointed_at and not _kinds(message, part) & {"cue.book", "cue.free"}


def _asks_for_a_table(message: Message, part: range) -> bool:
    kinds = _kinds(message, part)
    has_the_details = {"cue.book", "value.time"} <= kinds and bool(kinds & {"value.party", "value.number"})
    return has_the_details or (_is_about_a_table(message, part) and bool(kinds & {*ASKS_FOR, *DETAILS, "act.yes"}))


def _answers(message: Message, part: range) -> bool:
    """With a question open, a value or a name needs no word about a table."""
    kinds, asked = _kinds(message, part), message.context.asked
    may_name = "restaurant" in asked or "cue.propose" in kinds
    names = may_name and any(is_capital(message, index) and message.is_strange(index) for index in part)
    return bool(asked) and (names or bool(kinds & {*DETAILS}))
