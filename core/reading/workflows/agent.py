"""One prompt with numbered steps and read-only tools. It ends by calling `answer`, and only ever proposes a draft."""

import asyncio
import json
import logging
from dataclasses import replace

from pydantic import ValidationError

from core.model import ModelError, Tool, ToolRound
from core.reading.workflows import prompts
from core.reading.workflows.agent_answer import FinalAnswer, accept
from core.reading.workflows.agent_tools import READ_ONLY, Mistake, Toolbox, explain
from core.reading.workflows.enquiry import Enquiry, Proposal

log = logging.getLogger(__name__)

MOST_STEPS = 6
MOST_CALLS_A_STEP = 4
_ANSWER = Tool("answer", "Give your reading of the message. This ends the work, and books nothing.", FinalAnswer)


async def agent(enquiry: Enquiry) -> Proposal:
    toolbox = Toolbox(enquiry.lookup)
    prompt = enquiry.prompt("agent", prompts.AGENT)
    prompt = replace(prompt, max_tokens=prompt.max_tokens + 120)
    rounds: list[ToolRound] = []
    for step in range(1, MOST_STEPS + 1):
        choice = await enquiry.model.choose_tools(replace(prompt, step=f"agent.{step}"), (*READ_ONLY, _ANSWER), rounds)
        if not choice.calls:
            raise ModelError("invalid", "the model called no tool")
        results = []
        for call in choice.calls[:MOST_CALLS_A_STEP]:
            try:
                if call.name == _ANSWER.name:
                    answer = FinalAnswer.model_validate_json(call.arguments)
                    return await asyncio.to_thread(accept, answer, enquiry, toolbox)
                result = await toolbox.run(call)
            except (Mistake, ValidationError) as error:
                log.debug("the agent's call was sent back", extra={"step": f"agent.{step}"})
                result = {"errors": explain(error)}
            results.append((call, json.dumps(result, ensure_ascii=False)))
        rounds.append(ToolRound(tuple(results)))
    raise ModelError("invalid", f"the agent had no valid answer after {MOST_STEPS} steps")
