"""Questions about a venue. Its facts, hours, areas and menus are the only source."""

from collections.abc import Iterator

from core.book.notes import PERSONAL, allergies_in
from core.book.venue import Venue
from core.dialogue.commands import AskForStaff, AskVenue
from core.dialogue.frames import NewBooking
from core.flows.bills import extras_meant
from core.flows.draft.best_table import with_best_table
from core.flows.fact_sums import is_about_cancelling, worked_out
from core.flows.hours_questions import about_the_hours
from core.flows.price_questions import about_a_sum, about_service
from core.flows.room_questions import about_the_room, where_they_sit, with_their_seats
from core.flows.table_in_hand import table_in_hand
from core.flows.telling import tell_staff
from core.flows.turn import Turn
from core.reading.builtin import read
from core.reading.fact_terms import price_a_head
from core.reading.message import Message
from core.reading.reading import Question
from core.reading.topics import foods_in, holds, speaks_of, things_in
from core.replies import cards
from core.replies.staff import passed_on, reaches_staff

_TOO_WIDE = ("menu", "price", "phone", "vegetarian", "pets", "payment", "drinks", "children")
"""A fact on one of these must have the guest's very word: a vegetarian menu is no vegan one."""


def answer(turn: Turn, command: AskVenue) -> None:
    turn.enter("question")
    _settle_the_wish(turn)
    turn.answer("\n".join(_answers(turn, command)))


def _settle_the_wish(turn: Turn) -> None:
    """ "As early as you can. When would we be done?" is about the time that the card goes on to propose."""
    if type(draft := turn.frame) is NewBooking and draft.wish and not draft.browsing:
        turn.update(with_best_table(turn, draft, None))


def _without_repeats(answers: list[str]) -> Iterator[str]:
    """Their lines, but for those of an earlier answer. A fact is still quoted as it stands."""
    seen: set[str] = set()
    for lines in map(str.splitlines, dict.fromkeys(answers)):
        yield from (line for line in lines if line not in seen)
        seen.update(filter(None, lines))


def _answers(turn: Turn, command: AskVenue) -> list[str]:
    say, restaurant = turn.say, command.restaurant
    venues = _meant(turn, restaurant)
    if not venues:
        return [say("question.unlisted", restaurant=restaurant) if restaurant else say("question.no_venue")]
    said, unknown, may_fall_short, is_repeated = [], [], False, False
    for question in _without_idle_totals(turn, command, venues):
        known = [(venue, text) for venue in venues if (text := _answer(turn, venue, question, command))]
        said += [f"{venue.name}: {text}" if turn.directory.venues[1:] else text for venue, text in known]
        if not known and question.topic == "allergens":
            said += (*_facts_on_their_diet(turn, venues, command), say("question.allergens"))
        elif not known:
            if near := list(filter(None, [_fact_in_their_words(turn, venues)])) or _facts_on_access(turn, venues):
                said += near
                may_fall_short = True
            else:
                unknown.append(question.words)
        facts = ((venue.facts.get(question.topic or "", ""), text) for venue, text in known)
        if question.is_near and known:  # a model may have had no room to be shown the fact
            telling = _fact_in_their_words(turn, venues)
            may_fall_short |= not (telling and any(telling in text for _, text in known))
        is_repeated |= any(fact in text and _was_just_said(turn, fact, text) for fact, text in facts)
    # Two venues may well have a line in common.
    said = list(_without_repeats(said)) if len(venues) == 1 else list(dict.fromkeys(said))
    if unknown:
        topics = say.all_of(say("question.topic", words=words) for words in unknown if words)
        said.append(say("question.unknown_topic", topics=topics) if topics else say("question.unknown"))
    elif is_repeated:
        said.append(say("question.no_more"))
    is_unsettled = any(
        say(f"question.{key}") in text for key in ("allergens", "last_orders", "closing") for text in said
    )
    if (unknown or is_repeated or may_fall_short or is_unsettled) and len(venues) == 1 and venues[0].staff_channel:
        only_in_case = may_fall_short and not (unknown or is_repeated)
        said[-1] = say.sentences(said[-1], _ask_the_staff(turn, venues[0], only_in_case=only_in_case))
    return said


def _ask_the_staff(turn: Turn, venue: Venue, *, only_in_case: bool) -> str:
    _pass_to_staff(turn, venue, "question")
    if not reaches_staff(turn.book, venue):
        return turn.say("unheard.question", restaurant=venue.name)
    return turn.say("question.in_case" if only_in_case else "question.passed_on")


def _without_idle_totals(turn: Turn, command: AskVenue, venues: tuple[Venue, ...]) -> list[Question]:
    """The "how much in all?" that follows "is there a deposit?" is not about the menus."""
    facts = (venue.facts.get(question.topic or "", "") for venue in venues for question in command.questions)
    extras = (extras_meant(turn, each, command, table_in_hand(turn, each, command)[0]) for each in venues)
    has_a_sum = any(map(price_a_head, facts)) and not any(extras)
    return [each for each in dict.fromkeys(command.questions) if not (has_a_sum and each == Question("price", ""))]


def fetch_person(turn: Turn, command: AskForStaff) -> None:
    turn.enter("help")
    turn.lets_it_rest = bool(turn.scene.draft and turn.scene.top and turn.scene.top.asking != ("confirm",))
    if command.complains:
        turn.answer(turn.say("person.sorry"))
    turn.answer(_fetch_person(turn, command))


def _fetch_person(turn: Turn, command: AskForStaff) -> str:
    say = turn.say
    venues = _meant(turn, command.restaurant)
    if len(venues) > 1:
        return say("person.which", venues=say.any_of(venue.name for venue in venues))
    if not venues:
        return say("person.nobody")
    _pass_to_staff(turn, venues[0], "person")
    if not reaches_staff(turn.book, venues[0]):
        return say("person.nobody")
    has_a_matter = command.complains or not read(turn.message.text, turn.scene.context()).acts & {"person"}
    return say("person.passed_on" if has_a_matter else "person.told", restaurant=venues[0].name)


def _pass_to_staff(turn: Turn, venue: Venue, kind: str) -> None:
    """ "Yes, ask them" means nothing without the messages that led up to it."""
    before = (each.text for each in turn.scene.transcript.exchanges[-2:] if not each.is_a_command)
    words = "\n".join((*before, turn.message.text))
    tell_staff(turn, passed_on(venue, turn.actor(), kind, words))


def _meant(turn: Turn, restaurant: str | None) -> tuple[Venue, ...]:
    venue = turn.directory.find(restaurant)
    return (venue,) if venue else () if restaurant else turn.directory.venues


def _answer(turn: Turn, venue: Venue, question: Question, command: AskVenue) -> str | None:
    topic, text = question.topic or "", turn.message.text
    is_about_service = speaks_of(venue.facts.get(topic, ""), "service_charge") and holds(text, "link.a_charge")
    if (is_about_service or topic == "service_charge") and (service := about_service(turn, venue, topic, command)):
        return service
    if speaks_of(topic, "pets") and _has_a_working_dog(turn, venue, command):
        return turn.say.sentences(turn.say("question.working_dog"), where_they_sit(turn, venue))
    if topic == "allergens" and _asks_if_staff_know(turn, venue, command):
        return turn.say("question.allergy_passed_on")
    if fact := venue.facts.get(topic):
        return "\n".join(filter(None, (with_their_seats(turn, venue, fact), worked_out(turn, venue, topic, command))))
    if topic == "who_counts" and (size := table_in_hand(turn, venue, command)[0].party_size):
        return turn.say("question.party_counts", party=cards.party(turn.say, size))
    if topic == "changes":
        terms = (fact for key, fact in venue.facts.items() if is_about_cancelling(key))
        return "\n".join(terms if holds(text, "cue.cancel") else (turn.say("question.changes"), *terms))
    if not topic and venue.approve_from and holds(text, "link.approval"):
        return turn.say("question.approval", least=venue.approve_from)
    if topic in ("", "hours") and venue.max_days_ahead is not None and holds(text, "link.how_far_ahead"):
        return turn.say("question.days_ahead", days=venue.max_days_ahead)
    if topic in ("hours", "last_orders"):
        return about_the_hours(turn, venue, command)
    is_open = not topic and not any(each.terms.items for each in command.questions)  # the sum is another's answer
    is_about_menus = is_open or topic in ("price", "menu") or venue.menus_named([topic])
    answer: str | None = about_a_sum(turn, venue, command) if is_about_menus else None
    answer = answer or about_the_room(turn, venue, question, command)
    return answer or "\n".join(with_their_seats(turn, venue, each) for each in _facts_on(venue, question))


def _has_a_working_dog(turn: Turn, venue: Venue, command: AskVenue) -> bool:
    texts = (turn.message.text, *(note.text for note in table_in_hand(turn, venue, command)[0].notes))
    is_told = any(holds(fact, "link.working_dog") for fact in venue.facts.values())
    return not is_told and any(holds(text, "link.working_dog") for text in texts)


def _asks_if_staff_know(turn: Turn, venue: Venue, command: AskVenue) -> bool:
    is_noted = allergies_in(table_in_hand(turn, venue, command)[0].notes) and reaches_staff(turn.book, venue)
    return bool(is_noted) and holds(turn.message.text, "link.is_told")


def _facts_on(venue: Venue, question: Question) -> list[str]:
    """Corkage may be told under "drinks"."""
    topic, words = question.topic or "", question.words.casefold()
    facts = [fact for fact in venue.facts.values() if topic != "allergens" and speaks_of(fact, topic)]
    return [fact for fact in facts if topic not in _TOO_WIDE or (words and words in fact.casefold())]


def _fact_in_their_words(turn: Turn, venues: tuple[Venue, ...]) -> str:
    """One that has two of the things that they ask about. A model may have had no room to be shown it."""
    terms = things_in(Message(turn.message.text, turn.scene.context()))
    facts = venues[0].facts.values() if len(venues) == 1 else ()
    return next((fact for fact in facts if sum(term in fact.casefold() for term in terms) > 1), "")


def _facts_on_access(turn: Turn, venues: tuple[Venue, ...]) -> list[str]:
    """What is known of steps helps with a pram or a lift, even if it does not settle it."""
    is_about_access = holds(turn.message.text, "link.needs_level") or speaks_of(turn.message.text, "access")
    facts = venues[0].facts if len(venues) == 1 and is_about_access else {}
    return [fact for key, fact in facts.items() if speaks_of(key, "access")]


def _facts_on_their_diet(turn: Turn, venues: tuple[Venue, ...], command: AskVenue) -> list[str]:
    """Those that name a food which the question names, or which somebody at the table must avoid. A peanut is a nut."""
    if len(venues) != 1:
        return []
    notes = (note.text for note in table_in_hand(turn, venues[0], command)[0].notes if note.kind in PERSONAL)
    foods = {food for text in (turn.message.text, *notes) for food in foods_in(text)}
    facts = venues[0].facts.values()
    return [fact for fact in facts if any(ours in food for food in foods for ours in foods_in(fact))]


def _was_just_said(turn: Turn, fact: str, answer: str) -> bool:
    """Then it has not told the guest what they want to know, unless a sum that is new follows it."""
    asked, unasked = turn.message.text, turn.say("question.by_the_way", fact=fact)
    answers = (last.answer for last in turn.scene.transcript.exchanges[-1:] if last.text != asked)
    sums = [line for line in answer.replace(fact, "").splitlines() if any(map(str.isdigit, line))]
    return any(fact and all(each in last for each in (fact, *sums)) and unasked not in last for last in answers)
