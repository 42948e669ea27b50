"""A conversation's last turns are kept only while they are of use."""

from core.dialogue.conversation import MOST_TURNS, Transcript
from core.reading.workflows.schemas import Route
from tests.fakes.openai_server import OpenAIServer
from tests.fakes.readings import said
from tests.harness import ONE_TABLE


async def kept(bot):
    transcripts = await bot.services.store.run(lambda tx: tx.records.all(Transcript, owner="terminal:ann"))
    return [exchange.text for transcript in transcripts for exchange in transcript.exchanges]


async def test_only_the_last_turns_are_kept_and_only_while_a_question_is_open(thread):
    texts = ["table for 2 on Friday", *(f"at 7:{minute}pm" for minute in range(10, 20))]
    await thread.say(*texts)
    assert await kept(thread.bot) == texts[-MOST_TURNS:]
    await thread.say("yes")
    assert await kept(thread.bot) == []


async def test_the_text_goes_before_the_draft_does(open_bot):
    bot = await open_bot(ONE_TABLE, keep_text_hours=1)
    await bot.say("ann", "table for 2 on Friday")
    assert await kept(bot)
    await bot.wait(minutes=61)
    assert await kept(bot) == []
    assert (await bot.say("ann", "7pm")).asking == ["confirm"]


async def test_forget_me_erases_the_turns_of_every_thread(thread):
    await thread.say("table for 2 on Friday")
    await thread.beside("other").say("forget me", "yes")
    assert await kept(thread.bot) == []


async def test_a_question_about_the_venue_is_kept_for_an_hour_or_until_forget_me(thread):
    question = "what are your hours on Friday?"
    await thread.say(question)
    assert await kept(thread.bot) == [question]
    await thread.bot.wait(minutes=61)
    assert await kept(thread.bot) == []
    await thread.say(question)
    await thread.beside("other").say("forget me", "yes")
    assert await kept(thread.bot) == []


async def test_a_model_looks_back_on_finished_talk_for_an_hour_without_the_bots_side(open_bot):
    async with OpenAIServer() as server:
        server.script(Route, said(), said())
        bot = await open_bot(ONE_TABLE, openai_base_url=server.url, openai_model="scripted")
        await bot.book("ann", "table for 2 on Friday at 7pm")
        await bot.say("ann", "zorblat")
        await bot.wait(minutes=61)
        await bot.say("ann", "zorblat again")
    soon, late = (request.user for request in server.requests)
    assert "Guest: table for 2 on Friday at 7pm" in soon and "Bot:" not in soon
    assert "Guest:" not in late
