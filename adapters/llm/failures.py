"""What a failed request means: whether to try again, when, and what to tell the operator."""

import math
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import openai
from tenacity import RetryCallState, wait_exponential, wait_random

from core.model import ModelError

_BILLING = {
    "insufficient_quota",
    "credit_balance_exhausted",
    "organization_usage_limit_exceeded",
    "organization_spend_limit_exceeded",
    "project_spend_limit_exceeded",
}
_MEANINGS = {
    401: "the key was refused; check OPENAI_API_KEY",
    403: "the key may not use this model; check OPENAI_API_KEY and OPENAI_MODEL",
    404: "no such model or address; check OPENAI_MODEL, and that OPENAI_BASE_URL ends in /v1",
    429: "the provider's rate limit was reached",
}
_BACK_OFF = wait_exponential(0.25, max=4) + wait_random(0, 0.25)


def out_of_credit(error: BaseException) -> bool:
    """Billing faults share status 429 with rate limits, but no wait will fix them."""
    return isinstance(error, openai.APIStatusError) and bool({str(error.type), error.code} & _BILLING)


def cap_reached(error: openai.APIStatusError) -> bool:
    """OpenAI and Azure may answer so in place of a truncated completion, as when reasoning used up the cap."""
    return error.status_code == 400 and "output limit was reached" in str(error.body)


def is_outage(error: BaseException) -> bool:
    """Whether the next call would probably fail too. A fault of one prompt or one answer must not stop the others."""
    if isinstance(error, openai.APIStatusError):
        return error.status_code not in (400, 413, 422)
    return not isinstance(error, ModelError) or error.cause == "unavailable"


def retryable(error: BaseException) -> bool:
    if isinstance(error, openai.APIStatusError):
        passing = error.status_code in (408, 409, 429) or (error.status_code >= 500 and error.status_code != 501)
        return passing and not out_of_credit(error)
    return isinstance(error, openai.APIConnectionError)


def pause(state: RetryCallState) -> float:
    """Seconds until the next attempt: what the server asked for, or else a growing wait."""
    error = state.outcome.exception() if state.outcome else None
    asked = _retry_after(error) if isinstance(error, openai.APIStatusError) else None
    return max(asked, 0) if asked is not None and math.isfinite(asked) else _BACK_OFF(state)


def explain(error: openai.OpenAIError) -> ModelError:
    """The server's own message is left out, because it may quote the prompt or the key."""
    if isinstance(error, openai.APITimeoutError):
        return ModelError("timeout", "the server did not answer")
    if isinstance(error, openai.APIConnectionError):
        return ModelError("unavailable", "the server could not be reached; check OPENAI_BASE_URL")
    if not isinstance(error, openai.APIStatusError):
        return ModelError("unavailable", type(error).__name__)
    if error.code == "content_filter":
        return ModelError("refused", "the provider's content filter stopped the prompt")
    if out_of_credit(error):
        meaning = "the account is out of credit or over its spending limit; see the provider's billing page"
    elif "support tools" in str(error.body):
        meaning = "this model cannot call tools; choose another MAITRE_WORKFLOW"
    else:
        named = ", ".join(str(part)[:60] for part in (error.code, error.param) if part)
        fallback = "the server failed" if error.status_code >= 500 else "the request was turned down"
        meaning = _MEANINGS.get(error.status_code, f"{fallback} ({named})" if named else fallback)
    return ModelError("unavailable", f"HTTP {error.status_code}, {meaning}")


def _retry_after(error: openai.APIStatusError) -> float | None:
    headers = error.response.headers
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        try:
            return float(headers[name]) / per_second
        except (KeyError, ValueError):
            continue
    try:
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    except (KeyError, ValueError, TypeError):
        return None
