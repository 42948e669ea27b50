"""What a model makes of the answer to the bot's question: a yes, a no, an option, or giving up."""

from dataclasses import replace

from core.reading.reading import Hint, Reading
from core.reading.wish_words import is_a_phone_number
from core.reading.workflows.briefing import is_slight
from core.reading.workflows.claim import WISHES
from core.reading.workflows.opinion import Opinion


def with_answer(reading: Reading, opinion: Opinion) -> Reading:
    if not opinion.thorough or opinion.evidence.context.stage == "opening":
        return reading
    if choices := opinion.all("choose"):
        has_its_own = reading.choice and not opinion.evidence.has_unknown(choices[0].spans)
        hints = reading.hints - {"closest", "middle"}
        meal = None if opinion.flawless else reading.meal  # "the earliest evening one" is among the options
        return (
            reading
            if has_its_own and not reading.meal
            else replace(reading, choice=int(choices[0].value), hints=hints, meal=meal)
        )
    if opinion.flawless and opinion.all("list") and not (reading.gives_values or opinion.all("affirm")):
        return replace(reading, acts=reading.acts - {"no"})  # "no, I'm asking about the one that I have"
    if opinion.all("discard") and opinion.evidence.context.stage == "followup" and not opinion.briefing.is_waiting:
        return reading  # there is no draft to give up, and the booking is not one
    if opinion.all("discard") and can_discard(reading, opinion):
        means_only_the_draft = opinion.flawless and opinion.briefing.has_a_new_draft and not opinion.all("cancel")
        return given_up(_naming_no_booking(reading) if means_only_the_draft else reading)
    if opinion.flawless and _leaves_it_open(reading, opinion):
        reading = replace(reading, intent="help", stated=False) if reading.intent == "cancel" else reading
        hint: Hint = "gives_up" if opinion.all("discard") else "pause"
        return replace(reading, acts=reading.acts - {"yes", "no", "never_mind"}, hints=reading.hints | {hint})
    if opinion.all("deny") or (opinion.all("discard") and not reading.gives_details):
        return replace(reading, acts=(reading.acts - {"yes"}) | {"no"})
    if opinion.flawless and opinion.all("affirm") and "no" in reading.acts and not reading.gives_details:
        return replace(reading, acts=(reading.acts - {"no"}) | {"yes"})  # they disagree, so the guest is asked again
    if not opinion.all("affirm") or not _is_a_plain_yes(reading, opinion):
        return reading
    # Only a reading that is complete counts as a yes, and nothing else that a model says makes it so. Where a yes
    # would lose something, the guest is told that it takes the button or a plain one.
    counts = opinion.briefing.may_affirm or _is_the_readers_own(opinion)
    is_heard = counts or opinion.briefing.question
    return replace(reading, acts=reading.acts | {"yes"}, complete=counts, unread=()) if is_heard else reading


def _leaves_it_open(reading: Reading, opinion: Opinion) -> bool:
    """They need time; or they give up a draft that keeps its allergy, in case they come back to it."""
    gives_up = opinion.all("discard") and opinion.briefing.has_a_new_draft and not reading.gives_details
    return bool(gives_up) or any(claim.value == "wait" for claim in opinion.all("deny"))


def _is_the_readers_own(opinion: Opinion) -> bool:
    """The first sentence is a plain yes by itself, and the rest only asks about the venue's facts."""
    evidence, (yes, *rest) = opinion.evidence, opinion.claims
    first = evidence.original.text[: rest[0].hull.start].rstrip() if rest else ""
    if not (opinion.flawless and opinion.briefing.draft and first.endswith((".", "!", "。", "！"))):
        return False
    own = evidence.as_answer(first, "confirm")
    is_plain = own.complete and own.acts - {"thanks"} == {"yes"} and not (own.mild or own.gives_details)
    asks = all(claim.do == "ask" and claim.value not in ("", "allergens") for claim in rest)
    return is_plain and yes.do == "affirm" and asks and not evidence.foods(opinion.span)


def can_discard(reading: Reading, opinion: Opinion) -> bool:
    """A draft goes with no read-back, so a model cannot by itself drop one that holds an allergy."""
    goes_on = reading.gives_values or reading.has_allergy or opinion.all(*WISHES, "affirm") or opinion.failed
    return (opinion.briefing.may_discard or _plainly_gives_up(opinion)) and not goes_on


def _plainly_gives_up(opinion: Opinion) -> bool:
    builtin = opinion.builtin
    return opinion.briefing.has_a_new_draft and ("never_mind" in builtin.acts or builtin.intent == "cancel")


def given_up(reading: Reading) -> Reading:
    """Whatever else the message says is the reason."""
    return replace(reading, acts=(reading.acts - {"yes"}) | {"never_mind"}, notes=(), unread=())


def _naming_no_booking(reading: Reading) -> Reading:
    """ "No need for a third table, the others are booked" cancels none of them."""
    return replace(reading, names_booking=False, choice=None, which_dates=(), which_times=())


def _is_a_plain_yes(reading: Reading, opinion: Opinion) -> bool:
    """Not against a no that the reader found, nor with words that nobody has explained."""
    others = tuple(each for each in reading.retractions if not (each.note and is_a_phone_number(each.note)))
    takes_back = replace(reading, retractions=others).takes_back
    objects = reading.acts & {"no", "never_mind", "forget_me"} or takes_back or reading.rejected
    cancels = opinion.all("discard", "cancel") or (reading.stated and reading.intent == "cancel")
    says_more = any(each.kind != "chatter" or not is_slight(each.text) for each in reading.unread)
    return not (objects or cancels or says_more or reading.rivals or opinion.failed or _is_hedged(reading, opinion))


def _is_hedged(reading: Reading, opinion: Opinion) -> bool:
    """By a question, unless that follows it and sets no condition; or by a "hang on", unless the yes comes last."""
    evidence, yes = opinion.evidence, opinion.all("affirm")[-1].hull
    questions = [ask.hull for ask in opinion.all("ask")]
    asked_about = [day for day in opinion.all("date") if any(each.holds(day.hull) for each in questions)]
    later = {claim.do for claim in opinion.claims if claim.hull.start >= yes.end and claim not in asked_about}
    follows = later - {"chat"}
    asks, waits = evidence.original[opinion.span].rstrip().endswith(("?", "？")), "pause" in reading.hints
    if opinion.flawless:
        asks &= not follows or not follows <= {"ask", "list"} or evidence.sets_a_condition()
        waits &= bool(later) or "pause" in evidence.alone(evidence.original[yes]).hints
    return asks or waits
