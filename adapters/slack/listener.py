"""The Bolt app: store what is heard, and only then acknowledge it."""

import asyncio
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import Json, sdk_logger
from adapters.slack.events import Heard, from_command, from_message, from_tap
from adapters.slack.people import People
from adapters.slack.recent import Recent
from adapters.slack.tokens import Identity
from core.messages import COMMANDS
from core.platform import Inbox

log = logging.getLogger(__name__)

_ANYTHING = re.compile("")


class Intake:
    """Stores each conversation's messages in the order of their arrival, however long their lookups take."""

    def __init__(self, inbox: Inbox, people: People) -> None:
        self._inbox = inbox
        self._people = people
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._stored: Recent[bool] = Recent(2000)

    async def store(self, heard: Heard | None) -> None:
        if heard is None:
            return
        # Begun before the queue, so that the waits of a thread's messages overlap and do not add up.
        lookup = asyncio.create_task(self._people.find(heard.people))
        async with self._queues.setdefault(heard.draft.place.key, asyncio.Lock()):
            people = await lookup
            if not self._stored.get(heard.draft.id):  # spares the database every mention's twin
                await self._inbox.receive(heard.completed(people))
                self._stored.put(heard.draft.id, True)


def bolt_app(client: AsyncWebClient, me: Identity, intake: Intake) -> AsyncApp:
    """`client` must have no token. With one, Bolt calls auth.test itself, and drops the message if that fails."""

    async def authorize() -> AuthorizeResult:
        return AuthorizeResult(enterprise_id=None, team_id=me.team, bot_user_id=me.user, bot_id=me.bot)

    with _hiding("SLACK_BOT_TOKEN", "SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET"):
        app = AsyncApp(
            name=__name__ + ".bolt",
            client=client,
            authorize=authorize,
            logger=sdk_logger(),
            process_before_response=True,  # otherwise the acknowledgement goes out before the listener runs
            request_verification_enabled=False,  # a socket's payloads are not signed
            attaching_conversation_kwargs_enabled=False,
        )

    @app.event(_ANYTHING)  # Slack sends again whatever no listener takes
    async def on_event(event: Json) -> None:
        if event["type"] in ("message", "app_mention"):
            await intake.store(from_message(event, me))

    @app.command(re.compile(f"^/({'|'.join(COMMANDS)})$"))
    async def on_command(command: Json, ack: AsyncAck) -> None:
        await intake.store(from_command(command, me))
        await ack()

    @app.action({"type": "block_actions", "action_id": _ANYTHING})
    async def on_tap(body: Json, ack: AsyncAck) -> None:
        await intake.store(from_tap(body, me))
        await ack()

    @app.error
    async def on_error(error: Exception) -> None:
        # Only the type: a database's error can quote what it was given.
        log.error("a Slack message was not stored, and so not acknowledged", extra={"cause": type(error).__name__})

    return app


@contextmanager
def _hiding(*names: str) -> Iterator[None]:
    """Bolt reads these for itself, and with a client id and secret it turns into a multi-workspace OAuth app."""
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)
