"""Tool safety: a model can only read, and nothing is written without its owner's yes."""

from collections.abc import Collection

from core.guardrails.verdict import PASSED, Verdict


def consent(user: str, owner: str, shown: str | None, confirmed: str | None) -> Verdict:
    """Whether `user` has agreed to a write.

    `shown` identifies the read-back as it last stood, and `confirmed` the one that the yes or the tap answers.
    """
    if user != owner:
        return Verdict("not_owner")
    if shown is None or confirmed is None:
        return Verdict("unconfirmed")
    return PASSED if confirmed == shown else Verdict("outdated")


def may_call(tool: str, read_only: Collection[str]) -> Verdict:
    """Whatever a model asks for beyond the read-only tools is refused, whether or not it was offered."""
    return PASSED if tool in read_only else Verdict("not_read_only", {"tools": ", ".join(read_only)})
