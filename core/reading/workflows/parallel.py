"""The basics and the special requests are extracted at once, and merged."""

from core.model import ModelError
from core.reading.workflows import prompts
from core.reading.workflows.enquiry import Enquiry, Proposal, at_once
from core.reading.workflows.schemas import Basics, Requests


async def parallel(enquiry: Enquiry) -> Proposal:
    basics, requests = await at_once(
        enquiry.ask("parallel.basics", prompts.BASICS, Basics),
        enquiry.ask("parallel.requests", prompts.REQUESTS, Requests),
    )
    if isinstance(basics, ModelError) and isinstance(requests, ModelError):
        raise basics
    return Proposal.of(*(half for half in (basics, requests) if not isinstance(half, ModelError)))
