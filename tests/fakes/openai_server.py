"""A scripted OpenAI server on loopback, for the real SDK to talk to.

It runs in threads of its own, so it serves async tests, plain ones and subprocesses (pass them `server.env`) alike.

    with OpenAIServer() as server:                          # or `async with`
        server.script("Verdict", {"consensus": 40}, {"consensus": 90})    # by schema name, in turn; the last repeats
        server.script("Pitch", lambda request: {"pitch": request.user})   # or by function
        server.script("Audit", Failure(500), Reply({"cost": "dear"}, delay=0.1))
        server.script(TOOLS, Calls(("free_times", {...})), Calls(("answer", {...})))
        model = server.model()                              # an OpenAIModel; `async with` closes it for you
        ...
        assert server.names == ["Pitch", "Audit", "Audit", "Verdict"]

An answer is a dict or a pydantic model (sent as JSON), a str (sent as it is), a `Reply`, `Calls`, a `Failure`, or a
function from the `Request` to any of these. A function runs in the request's own thread, so it may block.
"""

import asyncio
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pydantic import BaseModel

from adapters.llm.openai_model import OpenAIModel
from tests.fakes.strict_schema import faults

ANY = "*"
"""Scripts every chat request that has no script of its own."""
TOOLS = "tools"
"""The name of a request that offers tools."""
MODERATION = "moderation"
"""Script it with True, False or a `Failure`. Unscripted, it flags nothing."""
PATIENCE = 30


@dataclass
class Request:
    name: str
    path: str
    headers: dict
    body: dict
    started: float = field(default_factory=time.monotonic)
    ended: float | None = None

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def user(self):
        return self.body["messages"][1]["content"]

    @property
    def tool_results(self):
        return [message["content"] for message in self.body["messages"] if message["role"] == "tool"]

    @property
    def schemas(self):
        if "response_format" in self.body:
            return [self.body["response_format"]["json_schema"]["schema"]]
        return [tool["function"]["parameters"] for tool in self.body.get("tools", ())]


@dataclass
class Reply:
    answer: object = None
    delay: float = 0
    wait_for: threading.Event | threading.Barrier | None = None
    """Held until the event is set, or until as many requests as the barrier wants are open at once."""
    finish_reason: str = "stop"
    refusal: str | None = None
    tokens: int | None = 100
    """None leaves the usage out."""


class Calls:
    """Tool calls, each a (name, arguments) pair."""

    def __init__(self, *calls):
        self.calls = calls


@dataclass
class Failure:
    status: int = 500
    """0 drops the connection."""
    code: str | None = None
    type: str = "error"
    message: str = "scripted failure"
    param: str | None = None
    headers: dict = field(default_factory=dict)
    body: str | None = None
    """Sent in place of the usual error object."""


class OpenAIServer:
    def __init__(self):
        self.requests = []
        """Chat requests, in order of arrival."""
        self.moderations = []
        self._scripts = {MODERATION: [False]}
        self._models = []
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.respond = self._respond
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        self.env = {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": "sk-test", "OPENAI_MODEL": "scripted"}

    def script(self, name, *answers):
        """`name` is a schema's name or class, `TOOLS`, `MODERATION` or `ANY`. It replaces an earlier script."""
        with self._lock:
            self._scripts[getattr(name, "__name__", name)] = list(answers)

    def model(self, **settings):
        self._models.append(OpenAIModel(**{"api_key": "sk-test", "base_url": self.url, "model": "scripted"} | settings))
        return self._models[-1]

    @property
    def names(self):
        return [request.name for request in self.requests]

    def named(self, name):
        return [request for request in self.requests if request.name == getattr(name, "__name__", name)]

    async def received(self, name, count=1):
        """Wait until `count` requests of this name have arrived, answered or not."""
        async with asyncio.timeout(PATIENCE):
            while len(self.named(name)) < count:  # noqa: ASYNC110 - they arrive in other threads
                await asyncio.sleep(0.005)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    async def __aenter__(self):
        return self.__enter__()

    async def __aexit__(self, *_):
        for model in self._models:
            await model.close()
        self.__exit__()

    def _respond(self, path, headers, body):
        schema = body.get("response_format", {}).get("json_schema", {}).get("name")
        request = Request(MODERATION if path.endswith("/moderations") else schema or TOOLS, path, headers, body)
        with self._lock:
            (self.moderations if request.name == MODERATION else self.requests).append(request)
            script = self._scripts.get(request.name) or self._scripts.get(ANY) or [Failure(400, code="unscripted")]
            answer = script.pop(0) if len(script) > 1 else script[0]
        if broken := [fault for schema in request.schemas for fault in faults(schema)]:
            answer = Failure(400, code="invalid_json_schema", param=broken[0])
        try:
            return self._play(answer, request)
        finally:
            request.ended = time.monotonic()

    def _play(self, answer, request):
        answer = answer(request) if callable(answer) else answer
        reply = answer if isinstance(answer, Reply) else Reply(answer)
        if reply.wait_for:
            reply.wait_for.wait(PATIENCE)
        self._closing.wait(reply.delay)
        answer = reply.answer(request) if callable(reply.answer) else reply.answer
        if isinstance(answer, Failure):
            error = {"message": answer.message, "type": answer.type, "code": answer.code, "param": answer.param}
            return answer.status, answer.headers, json.dumps({"error": error}) if answer.body is None else answer.body
        if request.name == MODERATION:
            return 200, {}, json.dumps({"id": "modr-1", "model": "omni", "results": [{"flagged": answer}]})
        return 200, {}, json.dumps(_completion(answer, reply, request))


def _completion(answer, reply, request):
    message = {"role": "assistant", "content": None, "refusal": reply.refusal}
    if isinstance(answer, Calls):
        turn = len(request.body["messages"])
        message["tool_calls"] = [
            {"id": f"call_{turn}_{n}", "type": "function", "function": {"name": name, "arguments": _text(arguments)}}
            for n, (name, arguments) in enumerate(answer.calls)
        ]
    elif answer is not None:
        message["content"] = _text(answer)
    usage = reply.tokens and {"prompt_tokens": reply.tokens - 1, "completion_tokens": 1, "total_tokens": reply.tokens}
    choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
    envelope = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": request.body["model"]}
    return {**envelope, "choices": [choice], "usage": usage}


def _text(answer):
    if isinstance(answer, BaseModel):
        return answer.model_dump_json()
    return answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)


class _Http(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(length := int(self.headers["content-length"]))
        if len(sent) < length:  # the client gave up half way
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        status, extra, text = self.server.respond(self.path, headers, json.loads(sent))
        if status:
            with suppress(ConnectionError):  # the client timed out
                self.send_response(status)
                usual = {"content-type": "application/json", "content-length": len(text.encode())}
                for name, value in (usual | extra).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
