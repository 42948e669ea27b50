"""The bots that Maitre is measured against: `python plain_bots.py echo|chain`."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from typing import Any

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp, AsyncSay
from slack_sdk.web.async_client import AsyncWebClient

Answerer = Callable[[str], Awaitable[str]]


def echo() -> Answerer:
    async def answer(text: str) -> str:
        return text

    return answer


def chain() -> Answerer:
    from openai import AsyncOpenAI

    client = AsyncOpenAI()

    async def answer(text: str) -> str:
        for step in ("Detect the intent.", "Extract the booking's fields.", "Word the reply."):
            completion = await client.chat.completions.create(
                model=os.environ["OPENAI_MODEL"],
                messages=[{"role": "system", "content": step}, {"role": "user", "content": text}],
            )
            text = completion.choices[0].message.content or ""
        return text

    return answer


async def serve(answer: Answerer) -> None:
    app = AsyncApp(client=AsyncWebClient(os.environ["SLACK_BOT_TOKEN"], os.environ["SLACK_API_URL"]))

    @app.event("app_mention")
    async def on_mention(event: dict[str, Any], say: AsyncSay) -> None:
        await say(await answer(event["text"]), thread_ts=event.get("thread_ts", event["ts"]))

    @app.event("message")
    async def on_twin() -> None:
        """Acknowledges the mention's second event."""

    await AsyncSocketModeHandler(app).start_async()


if __name__ == "__main__":
    asyncio.run(serve({"echo": echo, "chain": chain}[sys.argv[1]]()))
