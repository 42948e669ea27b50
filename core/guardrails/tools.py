"""Tool safety: a model can only read."""

from collections.abc import Collection

from core.guardrails.verdict import PASSED, Verdict


def may_call(tool: str, read_only: Collection[str]) -> Verdict:
    """Whatever a model asks for beyond the read-only tools is refused, whether or not it was offered."""
    return PASSED if tool in read_only else Verdict("not_read_only", {"tools": ", ".join(read_only)})
