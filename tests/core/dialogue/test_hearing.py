"""Who gets an answer without mentioning the bot."""

import pytest

TABLE = "table for 4 on Friday at 7pm"


@pytest.mark.parametrize(("greeting", "text"), [("hello", "4 of us on Friday"), ("こんにちは", "金曜に4名")])
async def test_the_answer_to_a_greeting_is_heard(thread, greeting, text):
    assert (await thread.say(greeting, text)).asking == ["time"]


@pytest.mark.parametrize("text", ["hmm", "what a week", "🙂", "うーん", "?"])
async def test_a_lone_writer_is_always_answered(thread, text):
    assert len((await thread.say(TABLE, "yes", text)).replies) == 1


async def test_other_people_are_met_with_silence(thread):
    await thread.say(TABLE, "yes")
    for text in ("sounds fun", "cancel it", "make it 8pm", "yes"):
        assert (await thread.say(text, user="ben")).replies == []
    assert await thread.stored() == [("Fri 19:00", 4, "")]


async def test_among_others_the_owner_is_answered_for_clear_requests_only(thread):
    await thread.say(TABLE, "yes")
    await thread.say("nice one", user="ben")
    assert (await thread.say("I hear their new chef trained in Lyon")).public == ""
    assert (await thread.say("make it 8pm")).asking == ["confirm"]


async def test_an_open_question_is_heard_among_others(thread):
    await thread.say("table for 4 on Friday")
    await thread.say("hope it's early", user="ben")
    assert (await thread.say("6")).draft["time"] == "18:00"


async def test_words_to_somebody_else_are_met_with_silence(thread):
    assert (await thread.say(TABLE, "<@ben> does 8pm suit you better?")).replies == []
    await thread.say("yes")
    assert await thread.stored() == [("Fri 19:00", 4, "")]
