"""One call gives the guardrails' verdicts and every command."""

from core.reading.workflows import prompts
from core.reading.workflows.enquiry import Enquiry, Proposal
from core.reading.workflows.schemas import Route


async def routing(enquiry: Enquiry) -> Proposal:
    # No second try: a message costs one chat call at most, and the built-in reading is there to fall back on.
    return Proposal.of(await enquiry.ask("routing", prompts.ROUTE, Route, retry=False))
