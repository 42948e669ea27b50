import pytest

from tests.fakes.openai_server import OpenAIServer


@pytest.fixture
async def server():
    async with OpenAIServer() as server:
        yield server
