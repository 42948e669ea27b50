"""A message that is sent twice agrees to nothing, and one that is edited corrects its draft."""

import pytest

TABLE = "table for 4 on Friday at 7pm"


@pytest.mark.parametrize("text", ["cancel my booking", "予約をキャンセルして", "forget me"])
async def test_a_request_sent_twice_is_no_yes(thread, text):
    assert (await thread.say(TABLE, "yes", text, text)).asking == ["confirm"]
    assert await thread.stored() == [("Fri 19:00", 4, "")]
    await thread.say("yes")
    assert await thread.stored() == []


async def test_a_yes_that_changes_the_card_shows_it_again(thread):
    assert (await thread.say(TABLE, "yes, but 5 of us")).draft["party_size"] == 5
    assert await thread.stored() == []


async def test_an_edit_corrects_only_what_it_changed(thread):
    await thread.say(TABLE, id="first")
    await thread.say("make it 8pm")
    await thread.say("table for 6 on Friday at 7pm", edits="first")
    await thread.say("yes")
    assert await thread.stored() == [("Fri 20:00", 6, "")]


async def test_an_edit_leaves_a_stored_booking_alone_but_for_an_allergy(thread):
    await thread.say(TABLE, id="first")
    await thread.say("yes")
    assert (await thread.say("table for 6 on Friday at 7pm", edits="first")).replies == []
    await thread.say(f"{TABLE}, lupin allergy", edits="first")
    assert await thread.stored() == [("Fri 19:00", 4, "lupin allergy")]
