import pytest

from tests.fakes.channel import Channel
from tests.fakes.openai_server import OpenAIServer
from tests.harness import ONE_TABLE


@pytest.fixture
def server():
    with OpenAIServer() as server:
        yield server


@pytest.fixture
async def channel(tmp_path, server):
    channel = Channel(tmp_path, server)
    await channel.open(ONE_TABLE)
    yield channel
    await channel.close()
