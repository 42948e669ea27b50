"""The one way in: run a workflow with moderation beside it, and merge what survives the checks."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from core.guardrails import moderation
from core.model import ModelError
from core.reading.workflows.agent import agent
from core.reading.workflows.chain import chain
from core.reading.workflows.enquiry import Enquiry, Proposal, Understood
from core.reading.workflows.merge import merge
from core.reading.workflows.orchestrator import orchestrator
from core.reading.workflows.parallel import parallel
from core.reading.workflows.routing import routing
from core.reading.zones import with_timestamps_spelt

log = logging.getLogger(__name__)

WORKFLOWS: Mapping[str, Callable[[Enquiry], Awaitable[Proposal]]] = {
    workflow.__name__: workflow for workflow in (routing, chain, parallel, orchestrator, agent)
}


async def understand(enquiry: Enquiry, workflow: str) -> Understood:
    """If the model fails, the built-in readings stand and the log says why."""
    if not any(reading.needs_model for reading in enquiry.builtin):
        return Understood(enquiry.builtin)
    # The reader's parts have Discord's timestamps spelt out, and a model could do nothing with the raw ones.
    enquiry = replace(enquiry, text=with_timestamps_spelt(enquiry.text, enquiry.context.now))
    if seconds := enquiry.lookup.services.options.reading_timeout:
        enquiry = replace(enquiry, deadline=time.monotonic() + seconds)
    async with asyncio.TaskGroup() as group:
        moderated = group.create_task(moderation.check(enquiry.model, enquiry.text))
        try:
            understood = await _weighed(enquiry, await WORKFLOWS[workflow](enquiry))
        except ModelError as error:
            log.warning("the model added nothing to a reading", extra={"workflow": workflow, "reason": str(error)})
            understood = Understood(enquiry.builtin, failure=error)
    # Words like "a trace of nuts could kill her" trip filters for violence, and are the last that may be lost.
    if not moderated.result().passed and not any(reading.has_allergy for reading in understood.readings):
        understood = Understood(enquiry.builtin, refusal="harmful", failure=understood.failure)
    if understood.refusal:
        log.info("a message was refused", extra={"reason": understood.refusal})
    return understood


async def _weighed(enquiry: Enquiry, proposal: Proposal) -> Understood:
    """The checks read the message many times over, and a long one must not hold up other guests."""
    record = enquiry.lookup.services.track_record
    was_good, is_known = record.is_good, record.has_done_well
    understood = await asyncio.to_thread(merge, enquiry, proposal)
    record.add(understood.grade)
    if record.is_good and (is_known or not understood.slipped):
        return understood
    if was_good and not record.is_good:
        log.warning("too many of the model's answers fail their checks, so only allergies are taken from it for now")
    return await asyncio.to_thread(merge, enquiry, proposal, believed=False)
