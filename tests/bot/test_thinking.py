from tests.fakes.channel import Channel
from tests.fakes.openai_server import OpenAIServer
from tests.harness import ONE_TABLE


async def test_the_platform_shows_that_the_bot_is_thinking_only_when_a_model_is_asked(tmp_path):
    vague = "might we squeeze the whole gang in somewhere after the match"
    with OpenAIServer() as server:
        channel = Channel(tmp_path, server)
        await channel.open(ONE_TABLE)
        try:
            await channel.play("a table for 2 on Friday at 7pm")
            await channel.play(vague, user="bob")
        finally:
            await channel.close()
    assert [message.text for message in channel.thought_about] == [vague]
