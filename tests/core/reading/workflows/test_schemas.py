"""Every schema that any part of the bot sends must be one that all servers take."""

import importlib
import pkgutil
from datetime import date

import openai
import pytest
from pydantic import BaseModel, Field, create_model

import core
from adapters.llm.checkup import Ready
from tests.fakes.strict_schema import faults


def _shapes():
    """The core uses pydantic models for nothing else, so a new one is tested without being listed."""
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(core.__path__, "core.")]
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, BaseModel) and value.__module__ == module.__name__
    ]


def as_sent(shape):
    return openai.pydantic_function_tool(shape)["function"]["parameters"]


def test_the_search_reaches_every_user_of_a_model():
    packages = {part for shape in _shapes() for part in shape.__module__.split(".")}
    assert packages >= {"reading", "battle", "plan", "voice"}


@pytest.mark.parametrize("shape", [Ready, *_shapes()], ids=lambda shape: f"{shape.__module__}.{shape.__name__}")
def test_the_schema_is_in_the_strict_subset(shape):
    assert faults(as_sent(shape)) == []


@pytest.mark.parametrize(
    "field",
    [
        (bool, ...),
        (float, ...),
        (date, ...),
        (dict[str, str], ...),
        (set[str], ...),
        (tuple[int, int], ...),
        (str, "default"),
        (int, Field(le=100)),
        (str, Field(max_length=9)),
    ],
)
def test_the_check_catches_what_the_sdk_lets_through(field):
    assert faults(as_sent(create_model("Loose", value=field)))
