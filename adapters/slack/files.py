"""A card's file and picture. The card is already posted, so a failure here must never fail, and so repeat, it."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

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

from adapters.drawing import drawn
from adapters.slack.api import Failed, Refused, sorting_failures
from core.messages import Card, Place
from core.platform import TryLater

log = logging.getLogger(__name__)

ATTEMPTS = 5
_ALT = 1000
_RETRY_FOR = 10
"""Seconds. The thread's next replies wait meanwhile."""
_BACK_OFF = wait_exponential(0.2)
_PASSING = (Failed, TryLater, SlackRequestError)


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    alt: str | None = None


async def files_of(card: Card) -> list[File]:
    files = [File(card.attachment.name, card.attachment.text.encode())] if card.attachment else []
    if card.picture and (png := await drawn(card.picture)):
        files.append(File(card.picture.name, png, card.picture.alt[:_ALT]))
    return files


async def upload(
    client: AsyncWebClient,
    file: File,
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
                    channel=place.channel,
                    thread_ts=place.thread or None,
                    filename=file.name,
                    content=file.content,
                    alt_txt=file.alt,
                )
    except (Refused, *_PASSING) as error:
        # The SDK's message holds the upload's address.
        cause = "the upload was not taken" if isinstance(error, SlackRequestError) else str(error)
        log.warning("a card went without its file", extra={"cause": cause})


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return error.seconds if isinstance(error, TryLater) else _BACK_OFF(state)
