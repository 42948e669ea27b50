"""Slack on loopback: Socket Mode and the Web API, with Slack's habits and with faults on request.

    async with SlackServer.running() as slack:
        platform = SlackPlatform(BOT_TOKEN, APP_TOKEN, slack.api_url)
        ...
        sent = await slack.mention("UANN", "table for two")
        await slack.until(lambda: slack.replies(sent.message))

Like Slack, it announces a mention twice, sends each envelope to any one connection, and sends again
an event that was not acknowledged, though never a command or a tap. It is quicker about that than Slack.
"""

import asyncio
import itertools
import json
import random
import time
from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from adapters.slack.manifest import SCOPES
from tests.fakes import slack_blocks
from tests.fakes.slack_blocks import SlackError
from tests.fakes.slack_workspace import (
    APP_TOKEN,
    BOT_ID,
    BOT_TOKEN,
    BOT_USER,
    CHANNEL,
    TEAM,
    USER_TOKEN,
    Message,
    Workspace,
    direct_channel,
)

RATE_LIMIT, OUTAGE, LOST_ANSWER = "429", "503", "lost"
"""Faults, beside any of Slack's error codes. With `LOST_ANSWER` the call takes effect, and then the line drops."""


@dataclass(eq=False)
class Envelope:
    type: str
    payload: dict
    tries: int = 0
    first_sent: float = 0.0
    last_sent: float = 0.0
    acked_at: float | None = None
    socket: object = None
    ack: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class Sent:
    envelopes: list
    message: Message | None = None
    at: float = field(default_factory=time.perf_counter)

    @property
    def acked(self):
        return all(envelope.acked_at for envelope in self.envelopes)


class SlackServer(Workspace):
    def __init__(self, seed=0):
        super().__init__(SCOPES)
        self.resend_after = 3.0
        self.retry_after = 1
        self.lists_scopes = True
        self.faults = defaultdict(deque)
        """By method, what befalls its next calls. None lets one through."""
        self.chaos = lambda method: None
        """Picks a fault, or None, for a call that has none waiting."""
        self.gates = {}
        """By method, an `asyncio.Event` for which its calls wait."""
        self.latency = 0.0
        """The longest that an answer takes to travel back, after its call has taken effect."""
        self.calls = Counter()
        self.sockets = {}
        self.connections = 0
        self.envelopes = []
        self._unacked = {}
        self._tickets = set()
        self._response_urls = {}
        self._ids = itertools.count(1)
        self._random = random.Random(seed)
        self._changed = asyncio.Event()
        self._answers = defaultdict(asyncio.Queue)

    @classmethod
    @asynccontextmanager
    async def running(cls, seed=0):
        slack, app = cls(seed), web.Application()
        app.router.add_route("*", "/api/{method}", slack._serve_api)
        app.router.add_get("/socket/{ticket}", slack._serve_socket)
        app.router.add_post("/upload/{file}", slack._serve_upload)
        app.router.add_post("/respond/{id}", slack._serve_response_url)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        slack.address = f"127.0.0.1:{runner.addresses[0][1]}"
        slack.api_url = f"http://{slack.address}/api/"
        resending = asyncio.create_task(slack._keep_resending())
        try:
            yield slack
        finally:
            resending.cancel()
            await runner.cleanup()

    async def until(self, condition, patience=30):
        """Wait for `condition()` to be true, and give its value."""
        async with asyncio.timeout(patience):
            while not (value := condition()):
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.05):  # it may depend on more than this server
                        await self._changed.wait()
        return value

    async def acked(self, sent, patience=30):
        async with asyncio.timeout(patience):
            for envelope in sent.envelopes:
                await envelope.ack.wait()
        return sent

    async def next_answer(self, user, patience=30):
        """The bot's next message in a thread that `user` began, or for their eyes only. Cheap even for a crowd."""
        return await asyncio.wait_for(self._answers[user].get(), patience)

    def add(self, channel, user, body, thread="", **more):
        message, root = super().add(channel, user, body, thread, **more), self._by_ts.get((channel, thread))
        if user == BOT_USER and not message.files and (reader := message.only_for or (root and root.user)):
            self._answers[reader].put_nowait(message)
        return message

    # What people do

    async def say(self, user, text, *, thread="", channel=CHANNEL, **more):
        message = self.add(channel, user, {"text": text}, thread)
        event = {**self._as_event(message), "channel": channel, **more}
        events = [{**event, "type": "message", "channel_type": "im" if channel[0] == "D" else "channel"}]
        if f"<@{BOT_USER}>" in text and channel[0] != "D":
            events.insert(self._random.randrange(2), {**event, "type": "app_mention"})
        sent = Sent([], message)
        sent.envelopes += [await self.event(event) for event in events]
        return sent

    async def mention(self, user, text, **where):
        return await self.say(user, f"<@{BOT_USER}> {text}", **where)

    async def dm(self, user, text, **more):
        return await self.say(user, text, channel=direct_channel(user), **more)

    async def edit(self, message, text):
        before = self._as_event(message)
        message.body = {"text": text}
        message.edited = {"user": message.user, "ts": self.next_ts().partition(".")[0] + ".000000"}
        events = [self._change(message, before)]
        if f"<@{BOT_USER}>" in text and message.channel[0] != "D":
            twin = {**self._as_event(message), "type": "app_mention", "channel": message.channel}
            events.insert(self._random.randrange(2), twin)
        return Sent([await self.event(event) for event in events], message)

    async def command(self, user, name, text="", *, channel=CHANNEL):
        payload = {"command": f"/{name}", "text": text, "team_id": TEAM, "channel_id": channel}
        payload |= {"user_id": user, "user_name": user[1:].lower(), **self._interaction(channel, user, "")}
        return Sent([await self._offer("slash_commands", payload)])

    async def tap(self, user, message, label):
        """A button, or an option of a drop-down list."""
        button = _action(message.body, label)
        thread = {"thread_ts": message.thread} if message.thread else {}
        container = {"type": "message", "channel_id": message.channel, "message_ts": message.ts, **thread}
        payload = {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": user, "username": user[1:].lower(), "team_id": TEAM},
            "channel": {"id": message.channel},
            "container": container | {"is_ephemeral": bool(message.only_for)},
            "actions": [button | {"action_ts": self.next_ts()}],
            **self._interaction(message.channel, user, message.thread, message),
        }
        if not message.only_for:  # Slack does not keep an ephemeral message, so it cannot quote one
            own_thread = {"thread_ts": message.ts} if self.threads[message.channel, message.ts] else {}
            payload["message"] = {"ts": message.ts, **own_thread, **self._under(message)}
        return Sent([await self._offer("interactive", payload)])

    async def open_home(self, user, tab="home"):
        event = {"type": "app_home_opened", "user": user, "channel": direct_channel(user), "tab": tab}
        return Sent([await self.event(event)])

    async def tap_at_home(self, user, label):
        action = _action(self.homes[user], label) | {"action_ts": self.next_ts()}
        payload = {"type": "block_actions", "container": {"type": "view"}, "actions": [action]}
        return await self._in_a_view(user, self.homes[user], payload)

    async def submit(self, user, typed):
        """Send the open modal, with what was `typed` or picked by each field's label."""
        view = self.modals[user]
        values = {block["block_id"]: _state(block, typed) for block in view["blocks"]}
        return await self._in_a_view(user, view | {"state": {"values": values}}, {"type": "view_submission"})

    async def _in_a_view(self, user, view, payload):
        who = {"team": {"id": TEAM}, "user": {"id": user, "username": user[1:].lower(), "team_id": TEAM}}
        trigger = self._interaction("", user, "")["trigger_id"]
        return Sent([await self._offer("interactive", payload | who | {"view": view, "trigger_id": trigger})])

    # What Slack does

    async def event(self, event):
        payload = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{next(self._ids)}", "event": event}
        return await self._offer("events_api", payload)

    async def change(self, message, **fields):
        """Announce a change that leaves the text alone, such as an unfurled link."""
        return Sent([await self.event(self._change(message, self._as_event(message), **fields))], message)

    async def again(self, sent):
        """Deliver it once more, though it was acknowledged."""
        return Sent([await self._offer(envelope.type, envelope.payload) for envelope in sent.envelopes], sent.message)

    async def drop_sockets(self, how="abort"):
        """`abort` cuts the line, `close` says goodbye, and `refresh` asks for a new connection."""
        for socket, transport in list(self.sockets.items()):
            if how == "refresh":
                await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})
            elif how == "close":
                await socket.close()
            else:
                transport.abort()

    def _under(self, message):
        root = self._by_ts.get((message.channel, message.thread))
        thread = {"thread_ts": message.thread} if message.thread else {}
        return thread | ({"parent_user_id": root.user} if root else {})

    def _as_event(self, message):
        event = {"type": "message", "user": message.user, "text": message.body.get("text", ""), "ts": message.ts}
        if replies := self.threads[message.channel, message.ts]:
            event |= {"thread_ts": message.ts, "reply_users": list(dict.fromkeys(reply.user for reply in replies))}
        return event | self._under(message) | ({"edited": message.edited} if message.edited else {})

    def _change(self, message, before, **fields):
        change = {"type": "message", "subtype": "message_changed", "channel": message.channel, "ts": self.next_ts()}
        return change | {"hidden": True, "message": self._as_event(message) | fields, "previous_message": before}

    def _interaction(self, channel, user, thread, tapped=None):
        number = next(self._ids)
        self.triggers[f"{number}.trigger"] = user, time.monotonic()
        self._response_urls[str(number)] = {
            "uses": 0,
            "channel": channel,
            "user": user,
            "thread": thread,
            "tapped": tapped,
        }
        return {"trigger_id": f"{number}.trigger", "response_url": f"http://{self.address}/respond/{number}"}

    async def _offer(self, kind, payload):
        envelope, number = Envelope(kind, payload), str(next(self._ids))
        self.envelopes.append(envelope)
        self._unacked[number] = envelope
        await self._transmit(number, envelope)
        return envelope

    async def _transmit(self, number, envelope):
        if not self.sockets:
            return
        envelope.socket = self._random.choice(list(self.sockets))
        envelope.last_sent = time.perf_counter()
        envelope.first_sent = envelope.first_sent or envelope.last_sent
        frame = {"type": envelope.type, "envelope_id": number, "payload": envelope.payload}
        frame |= {"retry_attempt": envelope.tries, "retry_reason": "timeout" if envelope.tries else ""}
        envelope.tries += 1
        with suppress(ConnectionError):
            await envelope.socket.send_json(frame)

    async def _resend(self):
        for number, envelope in list(self._unacked.items()):
            late = time.perf_counter() - envelope.last_sent > self.resend_after
            if envelope.type == "events_api" and (late or envelope.socket not in self.sockets):
                await self._transmit(number, envelope)

    async def _keep_resending(self):
        while True:
            await asyncio.sleep(0.05)
            await self._resend()

    def _notify(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def _serve_socket(self, request):
        if request.match_info["ticket"] not in self._tickets or len(self.sockets) >= 10 or self._fault("socket"):
            self._tickets.discard(request.match_info["ticket"])
            return web.Response(status=400)
        self._tickets.remove(request.match_info["ticket"])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets[socket] = request.transport
        self.connections += 1
        try:
            with suppress(ConnectionError):
                await socket.send_json({"type": "hello", "num_connections": len(self.sockets)})
                await self._resend()
                self._notify()
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT and (done := self._unacked.pop(frame.json()["envelope_id"], None)):
                        done.acked_at = time.perf_counter()
                        done.ack.set()
                        self._notify()
        finally:
            del self.sockets[socket]
            self._notify()
        return socket

    def _fault(self, method):
        return self.faults[method].popleft() if self.faults[method] else self.chaos(method)

    async def _serve_api(self, request):
        method = request.match_info["method"]
        try:
            body = await request.json() if request.content_type == "application/json" else await request.post()
        except ConnectionError:  # the caller was killed
            return web.Response(status=400)
        args = {**request.query, **body}
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        self.calls[method] += 1
        self._notify()
        if method in self.gates:
            await self.gates[method].wait()
        fault = self._fault(method)
        too_many = method == "chat.update" and len(self.updates) >= 50 and time.monotonic() - self.updates[-50] < 59
        if fault == RATE_LIMIT or too_many:
            headers = {"Retry-After": str(self.retry_after)}
            return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers=headers)
        if fault == OUTAGE:
            return web.Response(status=503, text="<h1>Server Error</h1>", content_type="text/html")
        try:
            if fault not in (None, LOST_ANSWER):
                raise SlackError(fault)
            answer = {"ok": True, **self._answer(method, args, token)}
        except SlackError as error:
            answer = {"ok": False, "error": str(error)}
        self._notify()
        if self.latency:
            await asyncio.sleep(self._random.uniform(0, self.latency))
        if fault == LOST_ANSWER and request.transport:
            request.transport.abort()
        headers = {"x-oauth-scopes": ",".join(sorted(self.scopes))} if self.lists_scopes else {}
        return web.json_response(answer, headers=headers)

    def _answer(self, method, args, token):
        if token not in (BOT_TOKEN, APP_TOKEN, USER_TOKEN):
            raise SlackError("invalid_auth" if token else "not_authed")
        if (token == APP_TOKEN) != (method == "apps.connections.open"):
            raise SlackError("not_allowed_token_type")
        if method == "auth.test":
            bot = {"bot_id": BOT_ID} if token == BOT_TOKEN else {}
            return {"team_id": TEAM, "team": "Loopback", "user_id": BOT_USER, **bot}
        if method == "apps.connections.open":
            self._tickets.add(ticket := str(next(self._ids)))
            return {"url": f"ws://{self.address}/socket/{ticket}"}
        if isinstance(args.get("files"), str):
            args["files"] = json.loads(args["files"])
        answer = self.answer(method, args)
        if "file_id" in answer:
            answer["upload_url"] = f"http://{self.address}/upload/{answer['file_id']}"
        return answer

    async def _serve_upload(self, request):
        if self._fault("upload"):
            return web.Response(status=500, text="no")
        with suppress(ConnectionError):
            self.receive_upload(request.match_info["file"], await request.read())
        return web.Response(text="OK")

    async def _serve_response_url(self, request):
        url, body = self._response_urls[request.match_info["id"]], await request.json()
        url["uses"] += 1
        if url["uses"] > 5 or self._fault("response_url"):
            return web.Response(status=404, text="used_url")
        if body.get("delete_original"):
            self.posts.remove(url["tapped"])
            return web.Response(text="ok")
        slack_blocks.check(body)
        if body.get("replace_original"):
            url["tapped"].body |= body
            return web.Response(text="ok")
        only_for = None if body.get("response_type") == "in_channel" else url["user"]
        self.add(url["channel"], BOT_USER, body, url["thread"], only_for=only_for)
        self._notify()
        return web.Response(text="ok")


def _action(body, label):
    return ({slack_blocks.label(each): each for each in slack_blocks.buttons(body)} | slack_blocks.options(body))[label]


def _state(block, typed):
    element, text = block["element"], typed.get(slack_blocks.label({"text": block["label"]}))
    if element["type"] == "static_select":
        by_label = {slack_blocks.label(option): option for option in element["options"]}
        key, value = "selected_option", element.get("initial_option") if text is None else by_label[text]
    elif element["type"] == "datepicker":
        key, value = "selected_date", element.get("initial_date") if text is None else text
    else:
        key, value = "value", element.get("initial_value") if text is None else text
    assert value or block["optional"], "Slack would not send it"
    return {element["action_id"]: {"type": element["type"], key: value or None}}
