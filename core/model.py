"""The port to a language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, Protocol, TypeVar

from pydantic import BaseModel

Shape = TypeVar("Shape", bound=BaseModel)
Cause = Literal["timeout", "unavailable", "refused", "invalid", "truncated", "budget"]


class ModelError(Exception):
    """A call gave no usable answer. The message is safe to log: it holds no prompt and no answer."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause: Cause = cause


@dataclass(frozen=True)
class Prompt:
    step: str
    """Names the call in logs and traces, as in `battle.judge`."""
    system: str
    user: str
    max_tokens: int
    """The longest answer that is wanted."""
    asker: str = ""
    """The user on whose behalf the call is made. Only a hash leaves the process."""
    checker: bool = False
    """Use the checking model, where the operator has set one."""
    deadline: float | None = None
    """When a waiting guest must have their answer, by `time.monotonic`. It can only shorten the model's time-out."""


@dataclass(frozen=True)
class Answer(Generic[Shape]):
    value: Shape
    tokens: int


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON, as the model wrote it."""


@dataclass(frozen=True)
class ToolRound:
    """The calls of one step, each with what it returned."""

    results: tuple[tuple[ToolCall, str], ...]


@dataclass(frozen=True)
class ToolChoice:
    calls: tuple[ToolCall, ...]
    tokens: int


class Model(Protocol):
    async def ask(self, prompt: Prompt, shape: type[Shape]) -> Answer[Shape]:
        """One structured call. Raises `ModelError`."""

    async def choose_tools(self, prompt: Prompt, tools: Sequence[Tool], so_far: Sequence[ToolRound]) -> ToolChoice:
        """One step of a tool loop. Raises `ModelError`."""

    async def flags(self, text: str) -> bool:
        """Whether the provider's moderation objects. False where it has none, or cannot be reached."""
