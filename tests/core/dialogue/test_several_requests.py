"""A message may do several things, and one thing may interrupt another."""

import pytest

FRIDAY, SATURDAY = "table for 4 on Friday at 7pm", "table for 2 on Saturday at 6pm"


@pytest.mark.parametrize(
    "text",
    ["a table for 4 on Friday at 7pm and one for 2 on Saturday at 6pm", "金曜19時に4名と、土曜18時に2名でお願いします"],
)
async def test_two_bookings_are_asked_about_in_turn(thread, text):
    first = await thread.say(text)
    assert (len(first.replies), first.draft["party_size"]) == (1, 4)
    await thread.say("yes", "yes")
    assert await thread.stored() == [("Fri 19:00", 4, ""), ("Sat 18:00", 2, "")]


async def test_a_second_booking_does_not_overwrite_the_first(thread):
    await thread.say(f"{FRIDAY}, I'm allergic to lupin", f"I also need a {SATURDAY}", "yes", "yes")
    assert await thread.stored() == [("Fri 19:00", 4, "I'm allergic to lupin"), ("Sat 18:00", 2, "")]


@pytest.mark.parametrize("text", ["cancel Friday and move Saturday to 8pm", "金曜はキャンセルで、土曜は20時に変更して"])
async def test_one_is_cancelled_and_another_changed(thread, text):
    await thread.beside("a").say(FRIDAY, "yes")
    await thread.beside("b").say(SATURDAY, "yes")
    await thread.say(text, "yes", "yes")
    assert await thread.stored() == [("Sat 20:00", 2, "")]


async def test_late_and_one_more(thread):
    await thread.say("table for 3 tonight at 7pm", "yes")
    await thread.bot.wait(hours=9, minutes=50)
    answer = await thread.say("running 15 minutes late and there's one more of us")
    assert "15" in answer.in_thread("staff")
    await thread.say("yes")
    assert [party for _, party, _ in await thread.stored()] == [4]


@pytest.mark.parametrize("errand", [["is there parking?"], ["cancel my Saturday booking", "yes"], ["my bookings"]])
async def test_a_draft_resumes_with_its_notes_after_an_errand(thread, errand):
    await thread.beside("b").say(SATURDAY, "yes")
    await thread.say("table for 4 on Friday, I'm allergic to lupin", *errand, "7pm", "yes")
    assert (await thread.stored())[0] == ("Fri 19:00", 4, "I'm allergic to lupin")


@pytest.mark.parametrize(
    "text", ["my train gets in at 7, so please move it to 8pm", "電車が遅れているので、1時間遅らせてください"]
)
async def test_a_reason_does_not_hide_the_request(thread, text):
    await thread.say(FRIDAY, "yes", text, "yes")
    assert [when for when, _, _ in await thread.stored()] == ["Fri 20:00"]


@pytest.mark.parametrize(
    ("wish", "day"), [("table for 2 at 7pm the week after next", "Thursday"), ("再来週の19時に2名", "木曜で")]
)
async def test_an_answer_is_read_within_what_was_offered(thread, wish, day):
    assert (await thread.say(wish, day)).draft["date"] == "2030-05-23"


@pytest.mark.parametrize(
    ("texts", "when"),
    [
        (["what's free on Saturday for 2?", "the earliest one"], ("2030-05-11", "17:00")),
        (["土曜、2名で空いてますか", "いちばん遅い時間で"], ("2030-05-11", "22:00")),
        (["table for 2 on Saturday at 11pm", "as late as possible"], ("2030-05-11", "22:00")),
        (["土曜23時に2名", "一番近いので"], ("2030-05-11", "22:00")),
        (["table for 2 on Monday at 7pm", "erm, tricky", "the middle one"], ("2030-05-15", "19:00")),
        (["table for 2 on Monday at 7pm", "the day after then"], ("2030-05-14", "19:00")),
    ],
)
async def test_an_option_is_picked_by_its_place_among_the_others(thread, texts, when):
    draft = (await thread.say(*texts)).draft
    assert (draft["date"], draft["time"]) == when


async def test_the_party_carries_over_to_every_later_request(thread):
    await thread.say("table for 2 Thursday 7pm and Friday 7pm and Saturday 7pm", "yes", "yes", "yes")
    assert [party for _, party, _ in await thread.stored()] == [2, 2, 2]


@pytest.mark.parametrize(
    "texts",
    [
        ["申し訳ありません、今回は見合わせます"],
        ["never mind"],
        ["ditch the Friday one"],
        ["my uncle plays the tuba", "no, cancel"],
    ],
)
async def test_a_roundabout_cancellation_is_read_back(thread, texts):
    asked = await thread.say(FRIDAY, "yes", *texts)
    assert (asked.flow, asked.asking) == ("cancel", ["confirm"])


@pytest.mark.parametrize("text", ["a meeting overran, make it 8pm", "仕事が長引きそうなので、20時に変更してください"])
async def test_being_busy_elsewhere_is_no_note(thread, text):
    await thread.say(FRIDAY, "yes", text, "yes")
    assert await thread.stored() == [("Fri 20:00", 4, "")]


@pytest.mark.parametrize(
    ("texts", "party"),
    [
        (["金曜19時に4名", "1人行けないそうです"], 3),
        (["金曜19時に、先方3名が来られるので当方2名と合わせてお願いします"], 5),
        (["金曜19時に予約", "3、4人です。ひとまず4で"], 4),
    ],
)
async def test_people_are_counted_in_and_out(thread, texts, party):
    draft = (await thread.say(*texts)).draft
    assert (draft["time"], draft["party_size"]) == ("19:00", party)


async def test_a_latin_letter_does_not_switch_the_language(thread):
    assert "確定" in (await thread.say("金曜19時に4名", "おk")).text
