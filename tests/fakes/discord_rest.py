"""Discord's REST API, with the refusals that simcord lacks: nonces, archived threads, second threads."""

import json
import time
from dataclasses import dataclass
from fnmatch import fnmatch

from aiohttp import web

from tests.fakes.discord_world import (
    BOT,
    EPHEMERAL,
    GUILD,
    LOADING,
    PEOPLE,
    TEXT,
    THREAD,
    Refusal,
    World,
    check_limits,
    check_response,
    member,
    user,
)

TOKEN = "discord-test-token"
_CONTENT_INTENT = 1 << 19


@dataclass
class Fault:
    call: str
    status: int
    code: int
    times: int
    after_acting: bool


class Rest(World):
    def __init__(self):
        super().__init__()
        self.token = TOKEN
        self.content_intent = True
        self.in_guild = True
        self.public = False
        self.identifies_left = 1000
        self.closed_dms = set()
        self.commands = []
        self.interactions = {}
        self.calls = []
        self._faults = []
        self._nonces = {}

    async def dispatch(self, event, data):
        raise NotImplementedError

    def fail(self, call, status, code=0, *, times=1, after_acting=False):
        """Refuse calls that match, such as `POST /channels/*/messages`."""
        self._faults.append(Fault(call, status, code, times, after_acting))

    def routes(self):
        message, hook = "/channels/{channel}/messages/{id}", "/webhooks/{_}/{token}"
        table = {
            "GET /users/@me": self._me,
            "GET /users/@me/guilds": self._guilds,
            "GET /users/{id}": self._user,
            "GET /guilds/{_}": self._guild,
            "GET /guilds/{_}/members/{id}": self._member,
            "GET /oauth2/applications/@me": self._application,
            "GET /gateway/bot": self._gateway,
            "PUT /applications/{_}/commands": self._register,
            "POST /users/@me/channels": self._open_dm,
            "GET /channels/{channel}": self._get_channel,
            "PATCH /channels/{channel}": self._edit_thread,
            "GET /channels/{channel}/messages": self._history,
            "POST /channels/{channel}/messages": self._post,
            "POST /channels/{channel}/typing": self._type,
            f"GET {message}": self._get,
            f"PATCH {message}": self._edit,
            f"DELETE {message}": self._delete,
            f"POST {message}/threads": self._open_thread,
            f"PUT {message}/reactions/{{emoji}}/@me": self._react,
            "POST /interactions/{_}/{token}/callback": self._defer,
            f"POST {hook}": self._follow_up,
            f"GET {hook}/messages/{{id}}": self._get_answer,
            f"PATCH {hook}/messages/{{id}}": self._edit_answer,
            f"DELETE {hook}/messages/{{id}}": self._delete_answer,
        }
        return [
            web.route(call.split()[0], f"/api/v10{call.split()[1]}", self._serving(handler))
            for call, handler in table.items()
        ]

    def _serving(self, handler):
        async def serve(request):
            call = f"{request.method} {request.path.removeprefix('/api/v10')}"
            self.calls.append(call)
            body, path = await _body(request), {k: v for k, v in request.match_info.items() if k != "_"}
            fault = next((fault for fault in self._faults if fault.times and fnmatch(call, fault.call)), None)
            try:
                if "token" not in path and request.headers.get("Authorization") != f"Bot {self.token}":
                    raise Refusal(401, 0)
                if fault:
                    fault.times -= 1
                    if fault.after_acting:
                        await handler(body, **path)
                    raise Refusal(fault.status, fault.code)
                status, answer = 200, await handler(body, **path)
            except Refusal as refusal:
                # A 429's wait is given in place of a code.
                status, answer = refusal.status, {"code": refusal.code, "message": "No", "retry_after": refusal.code}
            # discord.py cannot read a content type with a charset, and takes a 429 without Via for a ban.
            headers = {"Content-Type": "application/json", "Via": "1.1 google"}
            return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

        return serve

    async def _me(self, body):
        return user(BOT)

    async def _guilds(self, body):
        return [{"id": GUILD, "name": "Club"}] if self.in_guild else []

    async def _user(self, body, id):
        if id not in PEOPLE.values():
            raise Refusal(404, 10013)
        return user(id)

    async def _guild(self, body):
        return {key: value for key, value in self.guild().items() if key not in ("members", "channels", "threads")}

    async def _member(self, body, id):
        return member(id)

    async def _application(self, body):
        blank = dict.fromkeys(("description", "icon", "bot_public", "bot_require_code_grant", "verify_key"))
        flags = _CONTENT_INTENT if self.content_intent else 0
        return blank | {
            "bot_public": self.public,
            "id": BOT,
            "name": "Maitre",
            "owner": user(PEOPLE["host"]),
            "flags": flags,
        }

    async def _gateway(self, body):
        limit = {"total": 1000, "remaining": self.identifies_left, "reset_after": 3_600_000, "max_concurrency": 1}
        return {"url": "", "shards": 1, "session_start_limit": limit}

    async def _register(self, body):
        self.commands = body
        return body

    async def _open_dm(self, body):
        return self.dm(str(body["recipient_id"]))

    async def _get_channel(self, body, channel):
        return self.channel(channel)

    async def _edit_thread(self, body, channel):
        self.channel(channel)["thread_metadata"] |= body
        return self.channel(channel)

    async def _history(self, query, channel):
        shown = [m for m in self.messages.values() if m["channel_id"] == channel and not m["flags"] & EPHEMERAL]
        limit = int(query["limit"])
        if "after" in query:
            return [m for m in shown if int(m["id"]) > int(query["after"])][:limit][::-1]
        return [m for m in shown if int(m["id"]) < int(query.get("before", 2**64))][::-1][:limit]

    async def _post(self, body, channel):
        where = self.channel(channel)
        if any(recipient["username"] in self.closed_dms for recipient in where.get("recipients", ())):
            raise Refusal(403, 50007)
        if where["type"] == THREAD:
            if where["thread_metadata"].get("locked"):
                raise Refusal(403, 160005)
            where["thread_metadata"]["archived"] = False
        check_limits(body)
        if not any(body.get(part) for part in ("content", "embeds", "components", "files")):
            raise Refusal(400, 50006)
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            reply_to = str(body.pop("message_reference", {}).get("message_id"))
            self._nonces[body["nonce"]] = self.add_message(channel, BOT, reply_to=reply_to, **_stored(body))
            await self.dispatch("MESSAGE_CREATE", self._nonces[body["nonce"]])
        return self._nonces[body["nonce"]]

    async def _type(self, body, channel):
        self.channel(channel)

    async def _get(self, body, channel, id):
        return self.message(channel, id)

    async def _edit(self, body, channel, id):
        message = self.message(channel, id)
        if self.channel(channel).get("thread_metadata", {}).get("archived"):
            raise Refusal(400, 50083)
        check_limits(body)
        if not any((message | _stored(body)).get(part) for part in ("content", "embeds", "components", "files")):
            raise Refusal(400, 50006)
        message |= _stored(body)
        return message

    async def _delete(self, body, channel, id):
        del self.messages[self.message(channel, id)["id"]]

    async def _react(self, body, channel, id, emoji):
        self.message(channel, id)["reacted"] = emoji

    async def _open_thread(self, body, channel, id):
        self.message(channel, id)
        if self.channel(channel)["type"] != TEXT:
            raise Refusal(400, 50024)
        if id in self.channels:
            raise Refusal(400, 160004)
        if not 1 <= len(body["name"]) <= 100:
            raise Refusal(400, 50035)
        await self.dispatch("THREAD_CREATE", self.add_thread(channel, id, body["name"]))
        return self.channels[id]

    async def _defer(self, body, token):
        interaction = self.interactions[token]
        if time.monotonic() - interaction["at"] > 3:
            raise Refusal(404, 10062)
        check_response(body)
        if interaction.setdefault("response", body) is not body:
            raise Refusal(400, 40060)
        if body["type"] == 6:
            interaction["@original"] = interaction["message"]
        if body["type"] == 5:
            flags = body.get("data", {}).get("flags", 0) | LOADING
            interaction["@original"] = self.add_message(interaction["channel_id"], BOT, flags=flags, webhook_id=BOT)
        return {"interaction": {"id": interaction["id"], "type": interaction["type"]}}

    def _answering(self, token):
        interaction = self.interactions[token]
        if interaction.get("expired"):
            raise Refusal(401, 50027)
        if "response" not in interaction:
            raise Refusal(404, 10015)
        return interaction

    async def _follow_up(self, body, token):
        interaction = self._answering(token)
        check_limits(body)
        return self.add_message(interaction["channel_id"], BOT, webhook_id=BOT, **_stored(body))

    async def _get_answer(self, body, token, id):
        interaction = self._answering(token)
        return self.message(interaction["channel_id"], interaction.get(id, {"id": id})["id"])

    async def _edit_answer(self, body, token, id):
        message = await self._get_answer(body, token, id)
        check_limits(body)
        message |= _stored(body) | {"flags": message["flags"] & ~LOADING}
        return message

    async def _delete_answer(self, body, token, id):
        del self.messages[(await self._get_answer(body, token, id))["id"]]


def _stored(body):
    fields = {name: body[name] or [] for name in ("embeds", "components") if name in body}
    kept = {name: body[name] for name in ("flags", "files", "allowed_mentions") if name in body}
    if body.get("attachments") == []:  # an edit lists the files to keep
        kept["files"] = {}
    return fields | kept | ({"content": body["content"] or ""} if "content" in body else {})


async def _body(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        uploads = (field for field in form.values() if isinstance(field, web.FileField))
        return json.loads(form["payload_json"]) | {
            "files": {up.filename: up.file.read().decode(errors="replace") for up in uploads}
        }
    return await request.json() if request.can_read_body else dict(request.query)
