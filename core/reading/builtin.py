"""The built-in reader: normalise, tokenise, recognise, resolve. docs/reading.md has the whole picture."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from core.book.notes import allergies_in
from core.reading import names
from core.reading.acts import all_mild, read_acts
from core.reading.allergy_words import read_unnamed_allergies, with_bare_mentions_joined
from core.reading.chart import Phrase
from core.reading.context import Context
from core.reading.errands import drop_other_errands
from core.reading.grammar import languages_in
from core.reading.guest_names import cued_guest, leftover_guest
from core.reading.intents import is_change, read_intent
from core.reading.leavers import take_leavers, without_leavers
from core.reading.literals import code_in
from core.reading.message import Message
from core.reading.name_evidence import Evidence
from core.reading.name_mentions import is_another_place
from core.reading.notes import read_notes, with_restaurants_number
from core.reading.numbers import settle_numbers
from core.reading.party import read_party
from core.reading.passing import set_aside_later_moments, weigh_passing_values
from core.reading.questions import read_questions
from core.reading.reading import REPORTS, Field, Hint, Reading, Retraction, picked
from core.reading.remarks import (
    drop_cues_in_reasons,
    drop_lateness_as_reason,
    drop_reasons,
    pass_over_remarks,
)
from core.reading.retractions import read_retractions, replaced_number
from core.reading.revisions import picking, take_double_negatives
from core.reading.schedule import read_schedule
from core.reading.second_look import is_worth_a_second_look
from core.reading.series import read_series
from core.reading.tokens import tokenise
from core.reading.unread import read_unread
from core.reading.wish_words import is_a_phone_number
from core.reading.wishes import read_wish
from core.reading.zones import on_the_venues_clock, with_timestamps_spelt

_DAYS = ("value.date", "value.span", "month")
_FIELDS: tuple[Field, ...] = ("restaurant", "date", "time", "party_size")


def read(text: str, context: Context) -> Reading:
    """The text as one request. `parts.read_parts` also takes a list, or several requests."""
    return read_message(Message(with_timestamps_spelt(text, context.now), context))


def read_message(message: Message) -> Reading:
    reading = _command(message) or _booking_talk(message)
    return replace(reading, text=message.text, language=message.language.code if message.language else None)


def language_of(text: str, names: Iterable[str] = ()) -> str | None:
    """None when the text does not show it, as with "19:00" or "ok". The venues' `names` are in nobody's language."""
    for name in names:
        text = text.replace(name, " ")
    _, language = languages_in(tokenise(text))
    return language.code if language else None


def _command(message: Message) -> Reading | None:
    """A battle or a plan, whose subject is free text."""
    words = [index for index, token in enumerate(message.tokens) if token.shape != "mark"]
    if not words or message.after(words[0], "command.none"):
        return None
    for intent in ("battle", "plan"):
        if opening := message.after(words[0], f"command.{intent}"):
            subject = message.text[message.tokens[opening.end - 1].end :]
        elif closing := message.before(words[-1] + 1, f"command.{intent}_last"):
            subject = message.quote(words[0], closing.start)
        else:
            continue
        return Reading(intent, stated=True, subject=subject.strip(" \n\u3000:：,、"), complete=True)
    return None


def _booking_talk(message: Message) -> Reading:
    # Each step takes its words out of play, so the surest go first: a name after "at" before a note can swallow it,
    # and a note before its allergen can be guessed to be a name.
    strange = set(filter(message.is_strange, range(len(message.tokens))))
    take_double_negatives(message)
    drop_cues_in_reasons(message)
    retractions, corrected = read_retractions(message)
    leavers = take_leavers(message)
    has_other_errand = drop_other_errands(message)
    drop_reasons(message)
    drop_lateness_as_reason(message)
    set_aside_later_moments(message)
    guest = cued_guest(message)
    least = Evidence.NAMED if message.has("value.venue") else Evidence.OFFERED
    restaurant = names.direct_answer(message) or names.unlisted_restaurant(message, least)
    notes = (*corrected, *read_notes(message))
    retractions += replaced_number(message, notes)
    notes = tuple(note for note in notes if Retraction(note) not in retractions or not is_a_phone_number(note))
    taken_back = (retraction.note for retraction in retractions if retraction.note)
    after_allergy = message.context.after_allergy or bool(allergies_in((*notes, *taken_back)))
    notes = with_bare_mentions_joined(message, notes + read_unnamed_allergies(message, after_allergy=after_allergy))
    hints = _hints(message)
    if has_other_errand:
        hints |= {"other_errand"}
    restaurant = restaurant or names.listed_restaurant(message)
    questions = read_questions(message, restaurant)
    if message.context.by_staff:
        guest = guest or leftover_guest(message)
    repeat = None if message.context.by_staff else read_series(message)
    either = settle_numbers(message)
    reading = Reading(
        guest_name=guest,
        notes=notes,
        questions=questions,
        either=either,
        retractions=retractions,
        hints=hints,
        repeat=repeat,
    )

    old = picking(message) if is_change(message) else set()
    weigh_passing_values(message, restaurant, old)
    reading = read_wish(message, on_the_venues_clock(message, read_schedule(message, reading, old)))
    reading = without_leavers(message, read_party(message, reading, old), leavers)
    reading = replace(reading, restaurant=restaurant or names.unlisted_restaurant(message, Evidence.GUESS))
    if questions and is_another_place(message, reading.restaurant):
        message.unsure.add("restaurant")  # to ask about it is not yet to choose it
    if reading.restaurant and "restaurant" not in message.unsure and not message.has("value.venue"):
        notes = with_restaurants_number(message, notes, reading.restaurant)
    reading = replace(reading, notes=notes, unsure=frozenset(message.unsure))
    if reading.times or reading.party_size or reading.restaurant:
        names.pass_over_areas(message)
    reading = _with_references(message, reading)
    reading = replace(reading, acts=read_acts(message, reading), mild=all_mild(message))

    unread = read_unread(message, reading, with_values=True)
    whole_clauses = read_unread(message, reading, with_values=False) if unread else ()
    pass_over_remarks(message, reading)
    intent, stated = read_intent(message, reading)
    if intent == "availability" and reading.wish and reading.wish.lean != "usual" and reading.party_size:
        intent = "new"  # "what's your latest table for two?" is answered by proposing it
    reading = replace(reading, unread=unread if intent != "off_topic" else () if stated else whole_clauses)
    if intent in ("cancel", "lookup"):
        reading = replace(reading, which_dates=reading.dates or reading.which_dates, which_times=reading.times)
    may_want_a_table = message.has("value.meal", "cue.dine", "cue.table", "cue.place")
    understood = (
        intent != "off_topic" or (stated and not may_want_a_table) or not message.all("value.", "cue.", "act.", "note.")
    )
    understood &= stated or intent != "off_topic" or not any(token.shape == "glyph" for token in message.tokens)
    hedged = any("vague" in phrase for phrase in message.all("value.", "cue.", "act."))
    complete = understood and not hedged and not message.guessed and not message.unknown()
    names_booking = intent != "new" and message.has("cue.mine", "cue.booking", "value.code")
    reading = replace(reading, intent=intent, stated=stated, names_booking=names_booking, complete=complete)
    says_more = "they_declined" in reading.acts and any(each.kind != "chatter" for each in reading.unread)
    may_be_an_hour = not reading.times and message.holds("link.for_a_bare_figure")  # "they've put us in for 7"
    if says_more or (reading.acts & REPORTS and (reading.unread or may_be_an_hour) and reading.party_size):
        reading = replace(reading, hints=reading.hints | {"unclear_report"})
    return replace(reading, second_look=complete and is_worth_a_second_look(message, reading, strange))


def _hints(message: Message) -> frozenset[Hint]:
    everything = range(len(message.tokens))
    hints: set[Hint] = set()
    explained: list[Phrase] = []
    for hint in get_args(Hint):
        if hint == "revives" and "confirm" in message.context.asked:
            continue  # the same words are a yes to the card
        for link in message.find(f"link.{hint}", everything):
            if "after_day" in link and not any(message.before(link.start, kind) for kind in _DAYS):
                continue
            owner = message.owner[link.start]
            in_a_value = "explains" in link and owner is not None and owner.kind == "value.party"  # 全部で7人
            is_shared = any((link.start, link.end) == (other.start, other.end) for other in explained)
            if is_shared or not (message.claimed[link.start] or in_a_value):  # "the same day and time" is two hints
                hints.add(hint)
                if "explains" in link:
                    message.take(link.start, link.end, but=message.all("cue.cancel", "value.meal"))
                    explained.append(link)
    days = message.all("value.date")
    if any(message.before(day.start, "link.to") or message.after(day.end, "link.into") for day in days):
        hints.add("new_day")
    return frozenset(hints)


def _with_references(message: Message, reading: Reading) -> Reading:
    """Add what points at something else: a code, a place in a list, a delay, or a field that should be different."""
    code = next((code_in(message.tokens[p.start : p.end]) for p in message.all("value.code")), None)
    choice = next((phrase.get("n") for phrase in message.all("value.choice")), None)
    offered = message.context.offered_dates
    if choice and offered and message.all("value.choice")[0].slots.keys() & {"by_time", "extreme"}:
        choice = offered.index(min(offered) if choice > 0 else max(offered)) + 1  # the likeliest day is offered first
    dates = reading.dates or picked(offered, choice)
    given = {
        "restaurant": reading.restaurant,
        "date": dates or reading.span or reading.day_shift,
        "time": reading.times or reading.time_shift or reading.wish,
        "party_size": reading.party_size or reading.party_change,
    }
    unwanted = {field for cue in message.all("cue.different", "cue.change") for field in _FIELDS if field in cue}
    if message.has("value.venue"):
        unwanted.add("restaurant")
    late = next((p.get("hours") * 60 + p.get("minutes") for p in message.all("value.late")), None)
    rejected = reading.rejected | {field for field in unwanted if not given[field]} - reading.impossible
    return replace(reading, code=code, choice=choice, dates=dates, late_minutes=late, rejected=rejected)
