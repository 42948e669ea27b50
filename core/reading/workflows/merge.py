"""Turns a model's commands into readings, by laying them over the built-in ones.

A reading is only ever changed where a command speaks of it, so whatever a model has no command for stays.
"""

import logging
from dataclasses import replace

from core.reading.reading import Reading
from core.reading.workflows import relevance, values
from core.reading.workflows.checks import MOST_COMMANDS, Checker
from core.reading.workflows.earlier_turns import quotes_a_turn, with_earlier
from core.reading.workflows.enquiry import Enquiry, Proposal, Slot, Understood
from core.reading.workflows.evidence import Evidence
from core.reading.workflows.fields import with_fields
from core.reading.workflows.guesses import without_guesses
from core.reading.workflows.intents import SMALL_TALK, with_meaning
from core.reading.workflows.notes import with_notes
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.requests import share_out
from core.track_record import Grade

log = logging.getLogger(__name__)


def merge(enquiry: Enquiry, proposal: Proposal, *, believed: bool = True) -> Understood:
    """Unless `believed`, the answer counts as nonsense however well it passes the checks."""
    builtin, context, briefing = enquiry.builtin, enquiry.context, enquiry.briefing
    evidence = Evidence(enquiry.text, context)
    foreign = believed and proposal.language == "other" and evidence.could_be_foreign
    checker = Checker(evidence, briefing, foreign=foreign)
    earlier = [
        command for command in proposal.commands[:MOST_COMMANDS] if quotes_a_turn(command, evidence.original, briefing)
    ]
    checker.check([command for command in proposal.commands if command not in earlier])
    if checker.faults:
        log.debug("some of a model's commands were set aside", extra={"count": len(checker.faults)})
    sound = believed and checker.sound
    grade: Grade = "thorough" if sound else "nonsense"
    if proposal.safety != "ok":
        # A model that was talked round is not to be believed; but its verdict may be a mistake, too.
        is_understood = any(
            relevance.plainly_booking(each, context) or each.acts - SMALL_TALK or each.questions for each in builtin
        )
        refuses = believed and not checker.faults and not is_understood
        return Understood(builtin, refusal=proposal.safety if refuses else None, grade=grade)
    readings: list[Reading] = []
    for part in share_out(builtin, checker.claims, evidence, briefing, sound=sound, in_order=proposal.in_order):
        opinion = Opinion(
            part.builtin, part.span, part.claims, part.evidence, briefing, sound, foreign and sound, checker.failed
        )
        reading = _merged(opinion)
        if sound and not opinion.thorough and part.builtin.needs_model:
            grade = "patchy"
        if readings and readings[-1].intent == reading.intent == "new":  # "and another table the day after"
            reading = values.counted_from(reading, values.as_table(readings[-1]))
        is_beside_the_draft = readings and briefing.draft and ("yes" in readings[-1].acts or not readings[-1].stated)
        if is_beside_the_draft and opinion.all("book"):  # "yes, and also…"
            reading = replace(reading, intent="new", stated=True, hints=reading.hints | {"another"})
        if _moves_on(opinion):
            readings.append(Reading("help", acts=frozenset({"never_mind"}), text=reading.text))
            reading = replace(reading, acts=reading.acts - {"no", "never_mind"})
        readings.append(reading)
    if grade == "thorough":
        readings[-1] = with_earlier(readings[-1], earlier, context, briefing)
    if proposal.slot and believed:
        readings[0] = _with_slot(readings[0], proposal.slot, several_venues=len(context.listed) > 1)
    return Understood(tuple(readings), foreign, faults=tuple(checker.faults), grade=grade, slipped=checker.slipped)


def _merged(opinion: Opinion) -> Reading:
    """A part that the reader understood was read without the rest, so a model may still say which table it is for."""
    builtin = opinion.builtin
    says_which = opinion.thorough and opinion.all("book", "change", "cancel") and not builtin.acts
    is_an_aside = builtin.stated and len(opinion.all("chat")) == len(opinion.claims)
    if builtin.complete and not says_which and not ((builtin.second_look or is_an_aside) and opinion.flawless):
        return builtin
    if builtin.complete and _agrees_with_its_yes(opinion) and not (builtin.unread and opinion.briefing.may_affirm):
        only_remarks = builtin.intent in ("availability", "lookup") and opinion.flawless  # "so it is free. Yes, then"
        return replace(builtin, intent="help", stated=False) if only_remarks else builtin
    opinion = replace(opinion, builtin=without_guesses(opinion))
    return with_meaning(with_notes(with_fields(replace(opinion.builtin, complete=False), opinion), opinion), opinion)


def _agrees_with_its_yes(opinion: Opinion) -> bool:
    """The reader's own yes may lose something, where a model's may not."""
    builtin, in_hand = opinion.builtin, opinion.briefing.in_hand
    yeses = [*opinion.all("affirm"), *(claim for claim in opinion.all("cancel") if claim.value in ("", in_hand))]
    says_nothing_else = len(yeses) + len(opinion.all("chat")) == len(opinion.claims) and not builtin.gives_details
    is_a_yes = "yes" in builtin.acts or (builtin.stated and builtin.intent == "cancel")
    return "confirm" in opinion.evidence.context.asked and is_a_yes and bool(yeses) and says_nothing_else


def _moves_on(opinion: Opinion) -> bool:
    """It gives up the draft, and goes on to a booking that stands or to a whole new one."""
    goes_on = opinion.all("phoned") or any(claim.value for claim in opinion.all("change", "cancel", "list"))
    goes_on = goes_on or all(opinion.all(verb) for verb in ("book", "date", "time", "party"))
    is_open = opinion.briefing.draft and opinion.briefing.may_discard
    gives_up = opinion.all("discard") or (
        opinion.briefing.changes_a_booking and opinion.all("deny") and opinion.all("cancel")
    )
    return bool(opinion.flawless and is_open and gives_up and goes_on)


def _with_slot(reading: Reading, slot: Slot, *, several_venues: bool) -> Reading:
    """What the agent found with its tools fills only what the guest left open. Two live readings are still asked."""
    has_own_time = reading.times and not (reading.wish and reading.wish.windows)
    return replace(
        reading,
        # The agent has answered "what is free?" already, and what is left is to propose it.
        intent="new" if reading.intent == "availability" else reading.intent,
        restaurant=reading.restaurant or (slot.restaurant if several_venues else None),
        dates=reading.dates or (slot.day,),
        times=reading.times if has_own_time else (slot.minute,),
        span=None,
        wish=None,
    )
