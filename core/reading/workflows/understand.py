"""The one way in: run a workflow with moderation beside it, and merge what survives the checks."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from core.guardrails import moderation
from core.lookup import Lookup
from core.model import Model, ModelError
from core.reading.reading import Context, Reading
from core.reading.workflows.agent import agent
from core.reading.workflows.chain import chain
from core.reading.workflows.enquiry import Enquiry, Proposal
from core.reading.workflows.merge import merge
from core.reading.workflows.orchestrator import orchestrator
from core.reading.workflows.parallel import parallel
from core.reading.workflows.routing import routing

log = logging.getLogger(__name__)

WORKFLOWS: Mapping[str, Callable[[Enquiry], Awaitable[Proposal]]] = {
    workflow.__name__: workflow for workflow in (routing, chain, parallel, orchestrator, agent)
}


async def understand(
    text: str, context: Context, builtin: Reading, *, model: Model, workflow: str, lookup: Lookup, asker: str
) -> Reading:
    """`builtin`, with whatever the model could add. If the model fails, `builtin` stands and the log says why."""
    reading, _ = await consult(Enquiry(text, context, builtin, model, lookup, asker), workflow)
    return reading


async def consult(enquiry: Enquiry, workflow: str) -> tuple[Reading, ModelError | None]:
    """Like `understand`, and also gives the model's failure, for those who measure it."""
    if enquiry.builtin.complete:
        return enquiry.builtin, None
    if seconds := enquiry.lookup.services.options.reading_timeout:
        enquiry = replace(enquiry, deadline=time.monotonic() + seconds)
    reading, failure = enquiry.builtin, None
    async with asyncio.TaskGroup() as group:
        moderated = group.create_task(moderation.check(enquiry.model, enquiry.text))
        try:
            # The checks read the message many times over, and a long one must not hold up other guests.
            reading = await asyncio.to_thread(merge, enquiry, await WORKFLOWS[workflow](enquiry))
        except ModelError as error:
            log.warning("the model added nothing to a reading", extra={"workflow": workflow, "reason": str(error)})
            failure = error
    # Words like "a trace of nuts could kill her" trip filters for violence, and are the last that may be lost.
    if not moderated.result().passed and not reading.has_allergy:
        reading = replace(enquiry.builtin, refusal="harmful")
    if reading.refusal:
        log.info("a message was refused", extra={"reason": reading.refusal})
    return reading, failure
