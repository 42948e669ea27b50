"""What a guest is told without asking: the venue's facts that bear on a wish."""

from core.book.notes import Note, Notes, wishes_in
from core.book.venue import Venue
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Change, Draft
from core.flows.draft.needs import is_about_a_working_dog
from core.flows.room_questions import where_they_sit, with_their_seats
from core.flows.stay_questions import about_the_stay
from core.flows.turn import Turn
from core.reading import wish_words
from core.reading.fact_terms import things_on_sale
from core.reading.reading import MEALS
from core.reading.topics import holds, named, phrases_in, speaks_of


def mention_facts(turn: Turn, notes: Notes) -> None:
    """Whoever asks for three high chairs should hear that there are two. No fact is told twice."""
    draft = turn.frame
    if not isinstance(draft, Draft) or draft.as_staff or not (venue := turn.directory.find(draft.restaurant)):
        return
    wishes = [note for note in wishes_in(notes) if note in draft.notes and not _rewords_one(note, draft)]
    wishes = [note for note in wishes if not is_about_a_working_dog(note, draft.notes)]
    is_new_for_the_evening = not isinstance(draft, Change) and draft.minute in MEALS["evening"]
    is_late_for_a_child = is_new_for_the_evening and holds(turn.message.text, "link.a_child")
    if not (wishes or is_late_for_a_child):
        return
    told = "".join((*(e.answer for e in turn.scene.transcript.exchanges), *(card.plain() for card in turn.outcomes)))
    for key, fact in venue.facts.items():
        is_a_curfew = speaks_of(key, "children") and holds(fact, "value.time") and not _is_a_price(fact)
        is_due = is_a_curfew and is_late_for_a_child
        if fact not in told and (is_due or any(_bears_on(note, key, fact) for note in wishes)):
            is_asked_later = sum(not question.token for question in turn.stack) > 1  # the card is another table's
            needs_no_seats = is_asked_later or where_they_sit(turn, venue) in told
            said = fact if needs_no_seats else with_their_seats(turn, venue, fact)
            turn.answer(turn.say("question.by_the_way", fact=said))
    if any(holds(note.text, "link.stays_on") for note in wishes):
        stay = about_the_stay(turn, venue, AskVenue((), venue.name))
        if stay not in told:
            turn.answer(stay)
    if any(_awaits_an_answer(turn, venue, note) for note in wishes):
        turn.answer(turn.say("question.passed_on_as_a_wish"))


def _is_a_price(fact: str) -> bool:
    """Whether all that looks like a time in it is a price, as £7.50 is."""
    prices = phrases_in(fact, "link.money")
    return all(any(p.start < time.end <= p.end for p in prices) for time in phrases_in(fact, "value.time"))


def _rewords_one(wish: Note, draft: Draft) -> bool:
    """ "No cake after all" needs no word on what a cake costs."""
    return any(named(wish.text, "link.on_sale") & named(old.text, "link.on_sale") for old in draft.removed)


def _awaits_an_answer(turn: Turn, venue: Venue, wish: Note) -> bool:
    """Whoever asks "could you keep the flowers for us?" should not take a bare read-back for a yes."""
    is_asked = holds(wish.text, "link.asks_a_favour") or wish.text.endswith("？")
    is_asked &= wish.kind in ("occasion", "diet", "other")
    said = "".join(card.plain() for card in turn.outcomes)
    answers = (*venue.facts.values(), turn.say("question.passed_on"))
    is_an_order = any(mention.stance == "want" for mention in wish_words.read(venue, wish).mentions)
    return is_asked and not (is_an_order or any(answer in said for answer in answers))


def _bears_on(wish: Note, key: str, fact: str) -> bool:
    """A rule about pets does not bind a guide dog, which is an access need."""
    topics = ("access",) if wish.kind == "access" else ("pets", "corkage")
    is_its_topic = any(speaks_of(wish.text, topic) and speaks_of(key, topic) for topic in topics)
    is_its_topic |= speaks_of(key, "access") and holds(wish.text, "link.needs_level")
    is_its_topic |= holds(wish.text, "link.receipt") and holds(fact, "link.receipt")
    is_on_sale = bool(named(wish.text, "link.on_sale") & things_on_sale(key, fact))
    is_for_children = speaks_of(key, "children")  # their plate is no dessert plate
    is_on_sale &= holds(wish.text, "link.a_child") if is_for_children else not holds(wish.text, "link.kids_plate")
    return is_its_topic or is_on_sale or (holds(wish.text, "link.high_chair") and holds(fact, "link.high_chair"))
