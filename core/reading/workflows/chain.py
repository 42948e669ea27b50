"""Detect the intent, stop if it is no booking, then extract."""

from core.model import ModelError
from core.reading.workflows import prompts
from core.reading.workflows.enquiry import Enquiry, Proposal
from core.reading.workflows.schemas import Details, Triage


async def chain(enquiry: Enquiry) -> Proposal:
    triage = await enquiry.ask("chain.intent", prompts.TRIAGE, Triage)
    if not enquiry.is_booking(triage):
        return Proposal.of(triage)
    try:
        return Proposal.of(triage, await enquiry.ask("chain.extract", prompts.DETAILS, Details))
    except ModelError:
        return Proposal.of(triage)  # the intent is still worth having
