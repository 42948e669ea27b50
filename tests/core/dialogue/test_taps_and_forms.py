"""Booking without typing: drop-down lists, the form, and cards that lose their buttons."""

import pytest


def lists(answer):
    choices = answer.replies[0].get("choices", ())
    return {choice["label"]: {option["label"]: option["id"] for option in choice["options"]} for choice in choices}


async def opened(thread, label):
    form = (await thread.tap(label)).line["form"]
    return form["id"], {field["name"]: field["value"] for field in form["fields"]}


async def send(thread, form, values, user="ann"):
    thread.last = await thread.bot.send(user=user, thread=thread.name, press=form, values=values)
    return thread.last


async def test_a_table_is_booked_by_taps_alone_from_what_is_really_free(open_bot):
    bot = await open_bot()
    await bot.book("ben", "table for 4 tomorrow at 5pm")
    asked = await bot.tap("ann", (await bot.say("ann", "hello")).buttons["Book a table"])
    assert list(lists(asked)) == ["Date", "Party"]
    assert "Mon 13 May" not in lists(asked)["Date"] and list(lists(asked)["Party"])[-1] == "4 people"
    asked = await bot.tap("ann", lists(asked)["Date"]["Thu 9 May"])
    asked = await bot.tap("ann", lists(asked)["Party"]["3 people"])
    assert min(lists(asked)["Time"]) == "19:00"
    read_back = await bot.tap("ann", lists(asked)["Time"]["20:30"])
    await bot.tap("ann", read_back.buttons["Confirm"])
    assert [b.asked[1:] for b in await bot.bookings() if b.owner == "terminal:ann"] == [(20 * 60 + 30, 3)]


async def test_each_kind_of_card_has_its_own_tone(thread):
    texts = ("a table for 2", "Monday at 7pm", "Friday at 7pm", "yes")
    tones = [(await thread.say(text)).replies[0]["tone"] for text in texts]
    assert tones == ["question", "refusal", "read_back", "done"]


async def test_the_form_edits_a_draft_with_its_notes(thread):
    await thread.say("table for 2 on Friday at 7pm, by the window. I'm allergic to crab")
    form, values = await opened(thread, "Edit")
    assert (values["date"], values["time"], values["party_size"]) == ("2030-05-10", "19:00", "2")
    typed = {"date": "Saturday", "time": "8pm", "allergies": values["allergies"] + "\nlupin", "notes": "a high chair"}
    assert (await send(thread, form, values | typed)).asking == ["confirm"] and not await thread.stored()
    await thread.say("yes")
    assert await thread.stored() == [("Sat 20:00", 2, "I'm allergic to crab / lupin / a high chair")]
    assert await thread.allergies() == "I'm allergic to crab / lupin"


async def test_in_a_bookings_form_a_new_allergy_counts_at_once_and_a_removed_one_needs_a_yes(thread):
    await thread.say("table for 2 on Friday at 7pm. I'm allergic to crab", "yes")
    form, values = await opened(thread, "Change")
    answer = await send(thread, form, values | {"allergies": "kiwi", "party_size": "３名"})
    assert "take off" in answer.text and await thread.allergies() == "I'm allergic to crab / kiwi"
    await thread.say("yes")
    assert await thread.stored() == [("Fri 19:00", 3, "kiwi")]


@pytest.mark.parametrize("nothing", ["none", "No allergies", "なし"])
async def test_none_in_the_allergy_field_is_no_allergy(thread, nothing):
    await thread.say("table for 2 on Friday at 7pm")
    form, values = await opened(thread, "Edit")
    await send(thread, form, values | {"allergies": nothing})
    await thread.say("yes")
    assert await thread.notes() == ""


async def test_a_field_that_cannot_be_read_is_named_and_the_others_are_kept(thread):
    await thread.say("table for 2 on Friday at 7pm")
    form, values = await opened(thread, "Edit")
    answer = await send(thread, form, values | {"time": "blue", "party_size": "4", "allergies": "kiwi"})
    assert '"blue" as a time' in answer.text and answer.asking == ["time"]
    await thread.say("8pm", "yes")
    assert await thread.stored() == [("Fri 20:00", 4, "kiwi")]


async def test_the_form_of_a_booking_is_its_owners_alone(thread):
    await thread.say("table for 2 on Friday at 7pm. I'm allergic to crab", "yes")
    change = thread.last.buttons["Change"]
    tapped = await thread.bot.tap("ben", change, thread=thread.name)
    sent = await send(thread, change, {"party_size": "4", "allergies": "kiwi"}, user="ben")
    assert "form" not in tapped.line and "crab" not in tapped.text + sent.text and sent.asking == []
    assert await thread.stored() == [("Fri 19:00", 2, "I'm allergic to crab")]


async def test_words_after_a_comma_add_an_allergy_and_take_none_off(thread):
    await thread.say("金曜19時に2名、かにアレルギーです", "はい")
    form, values = await opened(thread, "変更")
    answer = await send(thread, form, values | {"allergies": values["allergies"] + "、ごま", "date": "6/7"})
    assert answer.draft["date"] == "2030-06-07" and "取り消す" not in answer.text
    await thread.say("はい")
    assert await thread.allergies() == "かにアレルギーです / ごま"
