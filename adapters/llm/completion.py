"""A chat completion's body, read with no trust in the server's manners."""

import json
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from core.model import ModelError, Shape, ToolCall


class _Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] = "{}"  # some servers send the object, not its JSON


class _Call(BaseModel):
    id: str | None = None
    function: _Function


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    total_tokens: int | None = None


class Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None

    @classmethod
    def of(cls, body: bytes) -> "Completion":
        try:
            return cls.model_validate_json(body)
        except ValidationError:
            raise ModelError("unavailable", "the reply is not a chat completion; check OPENAI_BASE_URL") from None

    @classmethod
    def cut_off(cls, request: object, cap: int) -> "Completion":
        """For an answer that used up its cap, where the server sent an error in its place."""
        usage = _Usage(total_tokens=len(str(request).encode()) // 4 + cap)
        return cls(choices=[_Choice(message=_Message(), finish_reason="length")], usage=usage)

    @property
    def truncated(self) -> bool:
        return self.choices[0].finish_reason == "length"

    def tokens(self, request: object) -> int:
        """As the server counted them, or else by a rule of thumb, so that the daily budget still holds."""
        if self.usage and self.usage.total_tokens:
            return self.usage.total_tokens
        return len(f"{request}{self.choices[0].message.model_dump_json()}".encode()) // 4

    def value(self, shape: type[Shape]) -> Shape:
        content = self._message().content or ""
        if not content.strip():
            raise ModelError("invalid", "the answer was empty")
        # A server that does not enforce the schema lets the model think aloud first, or fence its JSON.
        if not content.lstrip().startswith("{"):
            content = content.rpartition("</think>")[2]
        try:
            return shape.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
        except ValidationError as error:
            kinds = ", ".join(sorted({fault["type"] for fault in error.errors()}))
            raise ModelError("invalid", f"the answer does not fit {shape.__name__} ({kinds})") from None

    def tool_calls(self) -> tuple[ToolCall, ...]:
        return tuple(
            ToolCall(call.id or f"call_{number}", call.function.name, _as_json(call.function.arguments))
            for number, call in enumerate(self._message().tool_calls or ())
        )

    def _message(self) -> _Message:
        choice = self.choices[0]
        if self.truncated:
            raise ModelError("truncated", "the answer outran its cap, even after that was doubled")
        if choice.finish_reason == "content_filter":
            raise ModelError("refused", "the provider's content filter stopped the answer")
        if choice.message.refusal:
            raise ModelError("refused", "the model declined")
        return choice.message


def _as_json(arguments: str | dict[str, Any]) -> str:
    return (arguments or "{}") if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
