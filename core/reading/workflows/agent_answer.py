"""The agent's last call, checked against the message and against what its tools returned."""

from dataclasses import replace

from core.catalogue import clock_time
from core.reading.reading import Reading
from core.reading.workflows.agent_tools import Mistake, Toolbox
from core.reading.workflows.enquiry import Enquiry, Proposal, Slot
from core.reading.workflows.merge import merge
from core.reading.workflows.quotes import Original
from core.reading.workflows.schemas import Route

_MEALS = {"morning": range(12 * 60), "lunch": range(11 * 60, 16 * 60), "evening": range(16 * 60, 48 * 60)}


class FinalAnswer(Route):
    proposed_day: str | None
    proposed_time: str | None
    booking_code: str | None


def accept(answer: FinalAnswer, enquiry: Enquiry, toolbox: Toolbox) -> Proposal:
    """Raises `Mistake`, with everything that the model should mend."""
    proposal, message = Proposal.of(answer), Original(enquiry.text)
    quoted = {"restaurant": answer.restaurant, "date": answer.date, "time": answer.time, "party": answer.party}
    quotes = [*quoted.items(), *(("allergies", words) for words in answer.allergies)]
    errors = [
        f"{name}: these words are not in the message. Copy them exactly, or leave them out."
        for name, words in quotes
        if words and not message.places(words)
    ]
    if answer.booking_code and answer.booking_code not in toolbox.codes:
        errors.append("booking_code: my_bookings did not return this code.")
    if errors:
        raise Mistake(*errors)
    slot = _slot(answer, merge(enquiry, proposal), toolbox) if answer.proposed_day or answer.proposed_time else None
    return replace(proposal, slot=slot, code=answer.booking_code or None)


def _slot(answer: FinalAnswer, wanted: Reading, toolbox: Toolbox) -> Slot:
    proposed = (answer.proposed_day, answer.proposed_time)
    free = [slot for slot in toolbox.slots if (slot.day.isoformat(), clock_time(slot.minute)) == proposed]
    if not free:
        raise Mistake("proposed_day, proposed_time: free_times did not return this. Pick one that it did, or null.")
    for slot in free:
        if not _misfit(slot, wanted):
            return slot
    raise Mistake(f"proposed_day, proposed_time: the message asks for {_misfit(free[0], wanted)}. Look again, or null.")


def _misfit(slot: Slot, wanted: Reading) -> str | None:
    """What the guest asked for that this slot is not."""
    if wanted.restaurant not in (None, slot.restaurant):
        return f"the restaurant {wanted.restaurant}"
    if wanted.party_size not in (None, slot.party_size):
        return f"a party of {wanted.party_size}"
    if wanted.dates and slot.day not in wanted.dates:
        return " or ".join(map(str, wanted.dates))
    if wanted.span and not wanted.dates and not wanted.span[0] <= slot.day <= wanted.span[1]:
        return f"a day from {wanted.span[0]} to {wanted.span[1]}"
    if wanted.times and slot.minute not in wanted.times:
        return " or ".join(map(clock_time, wanted.times))
    if wanted.meal and not wanted.times and slot.minute not in _MEALS[wanted.meal]:
        return wanted.meal
    return None
