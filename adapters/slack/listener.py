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

from adapters.recent import Recent
from adapters.slack import forms
from adapters.slack.api import Json, sdk_logger, sorting_failures
from adapters.slack.edits import Editor
from adapters.slack.events import Heard, from_command, from_message, from_tap
from adapters.slack.home import AFTER_A_TAP, Home
from adapters.slack.origin import Origin
from adapters.slack.people import People
from adapters.slack.tokens import Identity
from core.messages import COMMANDS, OPENS_FORM
from core.platform import Inbox

log = logging.getLogger(__name__)

_ANYTHING = re.compile("")
OPEN_WITHIN = 2.2
"""Seconds, of the three for which a tap may open a modal and must be acknowledged."""


class Intake:
    """Stores each conversation's messages in the order of their arrival, however long their lookups take."""

    def __init__(self, client: AsyncWebClient, inbox: Inbox, people: People) -> None:
        self._client = client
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

    async def open_form(self, heard: Heard, trigger: str) -> bool:
        """False if there is none to show, or it could not be shown in time."""
        if not (heard.draft.press or "").startswith(OPENS_FORM):
            return False
        try:
            async with asyncio.timeout(OPEN_WITHIN):
                tap = heard.completed(await self._people.find(heard.people))
                if form := await self._inbox.views.form(tap):
                    with sorting_failures():
                        await self._client.views_open(trigger_id=trigger, view=forms.modal(form, tap))
                return form is not None
        except Exception as error:
            log.warning("a form could not be opened", extra={"cause": getattr(error, "code", type(error).__name__)})
            return False


def bolt_app(client: AsyncWebClient, me: Identity, intake: Intake, editor: Editor, home: Home) -> AsyncApp:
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
        elif event["type"] == "app_home_opened" and event.get("tab") == "home":
            home.show(event["user"], event["channel"])

    @app.command(re.compile(f"^/({'|'.join(COMMANDS)})$"))
    async def on_command(command: Json, ack: AsyncAck) -> None:
        await intake.store(from_command(command, me))
        await ack()

    @app.action({"type": "block_actions", "action_id": _ANYTHING})
    async def on_tap(body: Json, ack: AsyncAck) -> None:
        editor.note_tap(body)
        if (heard := from_tap(body, me)) and not await intake.open_form(heard, body["trigger_id"]):
            await store_tap(heard)
        await ack()

    @app.view(forms.CALLBACK)
    async def on_form(body: Json, ack: AsyncAck) -> None:
        await store_tap(forms.from_submission(body, me))  # unacknowledged, the modal stays open with its values
        await ack()

    async def store_tap(heard: Heard) -> None:
        if (origin := Origin.from_via(heard.draft.via)) and origin.home:
            home.show(origin.user, origin.home, after=AFTER_A_TAP)  # first, so that an answer takes its place
        await intake.store(heard)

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
