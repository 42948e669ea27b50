"""Lays a model's proposal over the built-in reading.

The model only adds. It fills fields that the reader left empty, and names the intent where the words did not state
one. It cannot change a day, a time or a party, take a note away, or supply an act such as "yes".
"""

from dataclasses import replace

from core.reading.reading import Context, Intent, Reading
from core.reading.workflows import relevance
from core.reading.workflows.enquiry import BOOKING, Enquiry, Proposal
from core.reading.workflows.resolve import Resolver, gives

_SMALL_TALK = {"greeting", "thanks", "no"}


def merge(enquiry: Enquiry, proposal: Proposal) -> Reading:
    builtin, context = enquiry.builtin, enquiry.context
    if proposal.safety != "ok":
        # A model that was talked round is not to be believed; but its verdict may be a mistake, too.
        understood = relevance.plainly_booking(builtin, context) or builtin.acts - _SMALL_TALK or builtin.questions
        return builtin if understood else replace(builtin, refusal=proposal.safety)
    resolver = Resolver(enquiry.text, context)
    reading, found = builtin, resolver.fields(proposal)
    for field, parts in found.items():
        if not gives(builtin, field) and field not in builtin.rejected | builtin.impossible:
            reading = replace(reading, **parts)
    if _may_hold_notes(builtin, context, proposal.intent):
        reading = replace(reading, notes=resolver.notes(proposal, builtin.notes))
    if builtin.restaurant and resolver.is_misnamed(builtin.restaurant, reading.notes[len(builtin.notes) :]):
        reading = replace(reading, restaurant=found.get("restaurant", {}).get("restaurant"))
    reading = replace(
        reading, unread=tuple(words for words in builtin.unread if not resolver.explains(words.text, reading.notes))
    )
    reading = _with_findings(reading, proposal, context)
    reading = _with_intent(reading, enquiry, proposal, resolver)
    # The agent has answered "what is free?" already, and what is left is to propose it.
    return replace(reading, intent="new") if proposal.slot and reading.intent == "availability" else reading


def _may_hold_notes(builtin: Reading, context: Context, proposed: Intent | None) -> bool:
    """Mid-conversation, even a remark that seems beside the point may be about an allergy."""
    return proposed in (None, *BOOKING) or relevance.plainly_booking(builtin, context) or context.stage != "opening"


def _with_findings(reading: Reading, proposal: Proposal, context: Context) -> Reading:
    """What the agent found with its tools fills only what the guest left open. Two live readings are still asked."""
    reading = replace(reading, code=reading.code or proposal.code)
    if not (slot := proposal.slot):
        return reading
    return replace(
        reading,
        restaurant=reading.restaurant or (slot.restaurant if len(context.listed) > 1 else None),
        dates=reading.dates or (slot.day,),
        times=reading.times or (slot.minute,),
        span=None,
    )


def _with_intent(reading: Reading, enquiry: Enquiry, proposal: Proposal, resolver: Resolver) -> Reading:
    builtin, context, intent = enquiry.builtin, enquiry.context, proposal.intent
    gained = reading.gives_details and reading != builtin
    if builtin.stated:
        return reading
    # From here on, the reader's intent is only a default. Details alone read as `new`, whoever found them.
    fallback = replace(reading, intent="new") if gained and builtin.intent in ("help", "off_topic") else reading
    if intent is None or relevance.answers(builtin, context) or builtin.acts - _SMALL_TALK:
        return fallback
    if intent == "cancel" and context.asked:
        return fallback  # it would discard the open draft, allergies and all, and that has no read-back
    if intent in BOOKING:
        if intent == "new" and (context.stage != "opening" or builtin.acts - {"greeting"}):
            return fallback  # more talk about the booking in hand, not a request for another
        return replace(reading, intent=intent, stated=True)
    if relevance.plainly_booking(reading if reading.has_allergy else builtin, context):
        return fallback
    if intent == "question":
        return replace(builtin, intent=intent, stated=True, questions=(resolver.question(proposal.about),))
    if intent in ("battle", "plan"):
        subject = resolver.words(proposal.about)  # with none, the flow shows how to ask for one
        asked_for = subject or context.stage == "opening"
        return replace(builtin, intent=intent, stated=True, subject=subject) if asked_for else builtin
    if not relevance.check(builtin, context, intent).passed:
        return builtin if builtin.acts else replace(reading, intent="off_topic", notes=builtin.notes)
    return replace(builtin, intent="help", stated=not builtin.acts)
