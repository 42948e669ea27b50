"""Which request parameters a server takes. "OpenAI-compatible" servers agree on little beyond the messages."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import openai

DEFAULT_MODEL = "gpt-6-luna"
OPENAI_URL = "https://api.openai.com/v1"
ROOM_TO_REASON = 4000
"""Reasoning counts against the cap on an answer, so a model that may reason gets this much more."""

_AZURE_HOSTS = (".azure.com", ".azure.us", ".azure.cn")
_OPTIONAL = ("max_tokens", "max_completion_tokens", "reasoning_effort", "store", "safety_identifier", "tool_choice")


def is_azure(base_url: str) -> bool:
    return (urlsplit(base_url).hostname or "").endswith(_AZURE_HOSTS)


def endpoint(base_url: str | None) -> str:
    """Azure's portal shows the resource's address without the path that its v1 API needs."""
    if base_url and is_azure(base_url) and not urlsplit(base_url).path.strip("/"):
        return f"{base_url.rstrip('/')}/openai/v1/"
    return base_url or OPENAI_URL


@dataclass
class Dialect:
    """Starts from what the address suggests, and remembers each parameter that the server turns down."""

    base_url: str
    model: str
    effort: str | None = None
    unsupported: set[str] = field(default_factory=set)
    refused_efforts: set[tuple[str, bool]] = field(default_factory=set)
    """Each with whether tools were offered. A model takes some efforts and not others, and fewer beside tools."""

    def parameters(self, max_tokens: int, asker: str, *, tools: bool) -> dict[str, Any]:
        # OpenAI's reasoning models refuse `max_tokens`, and Ollama silently ignores its successor.
        at_openai = is_azure(self.base_url) or f".{urlsplit(self.base_url).hostname}".endswith(".openai.com")
        modern = "max_tokens" in self.unsupported or (at_openai and "max_completion_tokens" not in self.unsupported)
        effort = self._effort(tools=tools, modern=modern)
        may_reason = effort != "none" and (modern or effort is not None)
        wanted = {
            "max_completion_tokens" if modern else "max_tokens": max_tokens + ROOM_TO_REASON * may_reason,
            "reasoning_effort": effort,
            "store": False,
            "safety_identifier": hashlib.sha256(f"maitre:{asker}".encode()).hexdigest()[:32] if asker else None,
            "tool_choice": "required" if tools else None,
        }
        return {name: value for name, value in wanted.items() if value is not None and name not in self.unsupported}

    def learn(self, error: openai.APIStatusError, sent: dict[str, Any], *, tools: bool) -> list[str]:
        """The optional parameters that `error` objects to. They are not sent again, or an effort not at that value."""
        if error.status_code not in (400, 422) or error.code in ("content_filter", "context_length_exceeded"):
            return []
        complaint = error.param or str(error.body)
        if re.search(r"too (large|long)|context (length|window)", str(error.body)):  # about the size, not the name
            return []
        named = [name for name in _OPTIONAL if name in sent and re.search(rf"\b{name}\b", complaint)]
        if "reasoning_effort" in named:
            self.refused_efforts.add((sent["reasoning_effort"], tools))
        self.unsupported.update(set(named) - {"reasoning_effort"})
        return [f"{name}={sent[name]}" if name == "reasoning_effort" else name for name in named]

    def _effort(self, *, tools: bool, modern: bool) -> str | None:
        if tools and (modern or self.model == DEFAULT_MODEL):
            wanted = ["none", self.effort]  # most models take function tools on Chat Completions only without reasoning
        else:
            # Left alone, the default model reasons at medium effort, which a waiting guest has no use for.
            wanted = [self.effort or ("none" if self.model == DEFAULT_MODEL else None)]
        return next((effort for effort in wanted if (effort, tools) not in self.refused_efforts), None)
