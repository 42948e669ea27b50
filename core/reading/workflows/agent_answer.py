"""The agent's last call, checked against the message and against what its tools returned."""

from dataclasses import replace

from core.catalogue import clock_time
from core.reading.reading import MEALS, Reading
from core.reading.workflows.agent_tools import Mistake, Toolbox
from core.reading.workflows.enquiry import Enquiry, Proposal, Slot
from core.reading.workflows.merge import merge
from core.reading.workflows.schemas import Route


class FinalAnswer(Route):
    proposed_day: str | None
    proposed_time: str | None


def accept(answer: FinalAnswer, enquiry: Enquiry, toolbox: Toolbox) -> Proposal:
    """Raises `Mistake`, with everything that the model should fix."""
    proposal = Proposal.of(answer)
    understood = merge(enquiry, proposal)
    if understood.faults:
        raise Mistake(*understood.faults)
    if answer.proposed_day or answer.proposed_time:
        return replace(proposal, slot=_slot(answer, understood.readings[0], toolbox))
    return proposal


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
    if wanted.wish and (windows := wanted.wish.windows):
        fits = any(first <= slot.minute <= last for first, last in windows)
        return None if fits else f"a time from {clock_time(windows[0][0])} to {clock_time(windows[0][1])}"
    if wanted.times and slot.minute not in wanted.times:
        return " or ".join(map(clock_time, wanted.times))
    if wanted.meal and not wanted.times and slot.minute not in MEALS[wanted.meal]:
        return wanted.meal
    return None
