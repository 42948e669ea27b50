"""Answers in the shapes that the reading workflows ask for, to script `OpenAIServer` with."""

from core.reading.workflows.agent_answer import FinalAnswer
from core.reading.workflows.schemas import Route
from tests.fakes.openai_server import Calls

_NOTHING = {"safety": "ok", "intent": "new", "allergies": [], "requests": [], "workers": []}


def said(shape=Route, **fields):
    """An answer that finds nothing but `fields`, of which those that `shape` lacks are left out."""
    return {name: fields.get(name, _NOTHING.get(name)) for name in shape.model_fields}


def final(**fields):
    """The agent's call of its answer tool."""
    return Calls(("answer", said(FinalAnswer, **fields)))
