"""Answers in the shapes that the reading workflows ask for, to script `OpenAIServer` with."""

from core.reading.workflows.agent_answer import FinalAnswer
from core.reading.workflows.schemas import Route, verbs_of
from tests.fakes.openai_server import Calls

_USUAL = {"safety": "ok", "language": "en", "workers": []}


def said(*commands, shape=Route, **fields):
    """Each command is (do, words) or (do, words, value). Those that `shape` has no place for are left out."""
    allowed = verbs_of(shape)
    listed = [{"words": words, "do": do, "value": next(iter(value), None)} for do, words, *value in commands]
    fields = _USUAL | fields | {"commands": [command for command in listed if command["do"] in allowed]}
    return {name: fields.get(name) for name in shape.model_fields}


def final(*commands, **fields):
    """The agent's call of its answer tool."""
    return Calls(("answer", said(*commands, shape=FinalAnswer, **fields)))


def written(answer):
    """An answer from its short form: "do:words=value | ...", which ends in "other" for a foreign language."""
    parts = [part.partition(":") for part in answer.split(" | ")]
    commands = [(do, *rest.split("=")) for do, _, rest in parts if rest]
    return said(*commands, language="other" if answer.endswith("| other") else "en")


async def play(bot, server, turns):
    """A turn is ann's text, followed by " => " and the model's answer if it is to be asked. Gives the last reply."""
    bot.services.track_record.add("thorough")  # it has done well before, so a slip may be forgiven
    for text, _, answer in (turn.partition(" => ") for turn in turns):
        if answer:
            server.script(Route, written(answer))
        reply = await bot.say("ann", text)
        assert reply.model_calls == bool(answer), text
    return reply
