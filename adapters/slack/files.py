"""A card's file. The card is already posted, so a failure here must never fail, and so repeat, the delivery."""

import logging
from collections.abc import Awaitable, Callable

from slack_sdk.errors import SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception_type,
    stop_after_attempt,
    stop_before_delay,
    wait_exponential,
)

from adapters.slack.api import Failed, Refused, sorting_failures
from core.messages import Attachment, Place
from core.platform import TryLater

log = logging.getLogger(__name__)

ATTEMPTS = 5
_RETRY_FOR = 10
"""Seconds. The thread's next replies wait meanwhile."""
_BACK_OFF = wait_exponential(0.2)
_PASSING = (Failed, TryLater, SlackRequestError)


async def upload(
    client: AsyncWebClient,
    file: Attachment,
    find_place: Callable[[], Awaitable[Place]],
    has_arrived: Callable[[], Awaitable[bool]] | None = None,
) -> None:
    """`has_arrived` is asked before another attempt, since only the answer to the last one may have been lost."""
    retrying = AsyncRetrying(
        retry=retry_if_exception_type(_PASSING),
        wait=_pause,
        stop=stop_after_attempt(ATTEMPTS) | stop_before_delay(_RETRY_FOR),
        reraise=True,
    )
    try:
        async for attempt in retrying:
            with attempt, sorting_failures():
                if attempt.retry_state.attempt_number > 1 and has_arrived and await has_arrived():
                    return
                place = await find_place()
                await client.files_upload_v2(
                    channel=place.channel, thread_ts=place.thread or None, filename=file.name, content=file.text
                )
    except (Refused, *_PASSING) as error:
        # The SDK's message holds the upload's address.
        cause = "the upload was not taken" if isinstance(error, SlackRequestError) else str(error)
        log.warning("a card went without its file", extra={"cause": cause})


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return error.seconds if isinstance(error, TryLater) else _BACK_OFF(state)
