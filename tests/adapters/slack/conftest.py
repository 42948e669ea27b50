import pytest

from adapters.slack.platform import SlackPlatform
from tests.fakes.slack_server import SlackServer
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN
from tests.fakes.views import FixedViews


class ListInbox:
    """Keeps every delivery, doubles too. A test may replace `before_storing` to delay or fail one."""

    def __init__(self):
        self.messages = []
        self.views = FixedViews()

    async def before_storing(self, message):
        pass

    async def receive(self, message):
        await self.before_storing(message)
        self.messages.append(message)
        return True


@pytest.fixture
async def slack():
    async with SlackServer.running() as server:
        yield server


@pytest.fixture
def inbox():
    return ListInbox()


@pytest.fixture
async def start(slack, inbox):
    """Starts an adapter that remembers nothing, as after a restart."""
    started = []

    async def start(bot_token=BOT_TOKEN, app_token=APP_TOKEN, api_url=None):
        for earlier in started:
            await earlier.close()
        await slack.until(lambda: not slack.sockets)
        started.append(SlackPlatform(bot_token, app_token, api_url or slack.api_url))
        await started[-1].start(inbox)
        await slack.until(lambda: slack.sockets)
        return started[-1]

    yield start
    for platform in started:
        await platform.close()


@pytest.fixture
async def platform(start):
    return await start()


@pytest.fixture
def hear(slack, inbox, platform):
    """Awaits something that a person does, and gives the `Incoming` that was stored for it."""

    async def hear(action):
        before = len(inbox.messages)
        await slack.acked(await action)
        (message,) = inbox.messages[before:]
        return message

    return hear
