"""A planner names the workers that a message needs. Each works out its own field, and all run at once."""

from core.model import ModelError
from core.reading.workflows import prompts
from core.reading.workflows.enquiry import Enquiry, Proposal, at_once
from core.reading.workflows.schemas import Party, Plan, Requests, Schema, When, Where, Worker

WORKERS: dict[Worker, tuple[str, type[Schema]]] = {
    "date_and_time": (prompts.WHEN, When),
    "party": (prompts.PARTY, Party),
    "restaurant": (prompts.WHERE, Where),
    "special_requests": (prompts.REQUESTS, Requests),
}


async def orchestrator(enquiry: Enquiry) -> Proposal:
    plan = await enquiry.ask("orchestrator.plan", prompts.PLAN, Plan)
    needed = [name for name in WORKERS if name in plan.workers] if enquiry.is_booking(plan) else []
    answers = await at_once(*(enquiry.ask(f"orchestrator.{name}", *WORKERS[name]) for name in needed))
    return Proposal.of(plan, *(answer for answer in answers if not isinstance(answer, ModelError)))
