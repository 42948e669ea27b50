import threading
from datetime import timedelta

import pytest

from core.messages import Place
from tests.fakes.openai_server import Failure, Reply
from tests.fakes.planners import GOOD, OUTLINE, SHORT, agent_of, part_of, script_plan
from tests.harness import ONE_TABLE, venue

PLAN = "/plan farewell dinner for 4 tomorrow, two vegans, one nut allergy, 5000 yen each"
ATTEMPT = ["IdeaAnswer", "IdeaAnswer", "MergeAnswer"]
ELSEWHERE = Place("chat", "general", "elsewhere")


def sections(card):
    return {section.heading: section.text for section in card.sections}


async def final(channel, task=PLAN):
    return channel.under(await channel.play(task))[-1]


async def test_one_message_for_each_part_and_then_the_plan(channel, server):
    script_plan(server)
    parent = await channel.play(PLAN)
    food, gift, plan = channel.under(parent)
    assert server.names == ["PartsAnswer", *ATTEMPT, *ATTEMPT, "OutlineAnswer"]
    assert (food.title, food.text, gift.title) == ("1/2  Food", "Share the dishes.", "2/2  Gift")
    assert "A logical idea." in server.requests[3].user and "A creative idea." in server.requests[3].user
    assert "Decided, Food: Share the dishes." in server.requests[4].user
    assert (plan.text, sections(plan)["To do"]) == ("A relaxed send-off.", "1. Collect the money.\n2. Sign the card.")
    assert "Nothing is booked" in plan.footer
    assert channel.versions(parent)[-1].text.endswith("✓ Food\n✓ Gift")


async def test_the_two_agents_work_at_once(channel, server):
    both = threading.Barrier(2)
    script_plan(server)
    server.script("IdeaAnswer", Reply({"idea": "Tofu."}, wait_for=both))
    await channel.play(PLAN)
    assert not both.broken
    assert sorted(map(agent_of, server.named("IdeaAnswer"))) == ["creative", "creative", "logical", "logical"]


async def test_no_more_than_four_parts_are_worked_on(channel, server):
    script_plan(server, parts="abcdef")
    await channel.play(PLAN)
    assert list(map(part_of, server.named("MergeAnswer"))) == list("abcd")


async def test_a_merge_that_falls_short_brings_each_agent_its_own_advice(channel, server):
    script_plan(server, parts=["Food"])
    server.script("MergeAnswer", SHORT, GOOD)
    part, _ = channel.under(await channel.play(PLAN))
    assert server.names == ["PartsAnswer", *ATTEMPT, "AdviceAnswer", *ATTEMPT, "OutlineAnswer"]
    assert "It ignores the vegans." in server.named("AdviceAnswer")[0].user
    advised = {agent_of(request): request.user.rpartition(": ")[2] for request in server.named("IdeaAnswer")[2:]}
    assert advised == {"logical": "Count the vegans.", "creative": "Surprise the vegans."}
    assert part.text == "Share the dishes."


async def test_after_three_rounds_of_advice_a_part_is_open_and_the_others_go_on(channel, server):
    script_plan(server)
    server.script("MergeAnswer", lambda request: SHORT if part_of(request) == "Food" else GOOD)
    food, gift, plan = channel.under(await channel.play(PLAN))
    assert len(server.named("AdviceAnswer")) == 3
    assert food.text == "I couldn't settle this part, so it stays open. It ignores the vegans."
    assert gift.text == "Share the dishes."
    assert sections(plan)["Still open"] == "Food"


async def test_the_longest_honest_plan_fits_within_the_cap(channel, server):
    script_plan(server, parts="abcd")
    server.script("MergeAnswer", SHORT)
    assert sections(await final(channel))["Still open"] == "a, b, c, d"
    assert len(server.requests) == 62


async def test_one_agents_failure_loses_only_its_idea(channel, server):
    script_plan(server, parts=["Food"])
    server.script("IdeaAnswer", lambda request: {"idea": "Tofu." if agent_of(request) == "logical" else ""})
    part, _ = channel.under(await channel.play(PLAN))
    assert part.text == "Share the dishes."
    assert "creative planner:" not in server.named("MergeAnswer")[0].user


@pytest.mark.parametrize("garbled", ["IdeaAnswer", "MergeAnswer", "AdviceAnswer"])
async def test_a_part_that_cannot_be_repaired_is_open(channel, server, garbled):
    script_plan(server, parts=["Food"])
    server.script("MergeAnswer", SHORT)
    server.script(garbled, "not json")
    assert sections(await final(channel))["Still open"] == "Food"


@pytest.mark.parametrize(
    ("schema", "failure", "says"),
    [
        ("PartsAnswer", {"parts": []}, "unusable answer twice"),
        ("IdeaAnswer", Failure(401), "can't reach the model"),
        ("OutlineAnswer", Failure(401), "can't reach the model"),
    ],
)
async def test_a_plan_that_cannot_go_on_says_so_and_cannot_be_booked(channel, server, schema, failure, says):
    script_plan(server)
    server.script(schema, failure)
    ending = await final(channel)
    assert says in ending.text and "nothing was booked" in ending.text
    assert ending.buttons == ()


async def test_when_the_write_up_cannot_be_repaired_the_settled_parts_are_the_plan(channel, server):
    script_plan(server, parts=["Food"], summary="Book Trattoria Bella.")
    plan = await final(channel)
    assert "couldn't write this up" in plan.text
    assert "Share the dishes." not in plan.plain() and plan.buttons[0].label == "Book this"
    assert "parking" not in server.named("PartsAnswer")[0].user


async def test_the_free_times_are_those_of_the_book_when_the_plan_is_posted(channel, server):
    gate = threading.Event()
    script_plan(server)
    server.script("OutlineAnswer", Reply(OUTLINE, wait_for=gate))
    parent = await channel.write(PLAN)
    await server.received("OutlineAnswer")
    await channel.write("table for 2 tomorrow at 7pm", user="bo", place=ELSEWHERE)
    await channel.write("yes", user="bo", place=ELSEWHERE)
    gate.set()
    await channel.settle()
    assert sections(channel.under(parent)[-1])["Free times at Hinoki"] == "Thu 9 May  17:00, 21:00, 21:30, 22:00"


@pytest.mark.parametrize(
    ("task", "says"),
    [
        ("team dinner for 9 tomorrow", "largest party it can seat is 4"),
        ("team dinner for 4 on 13 May", "None that suit on the days"),
        ("team lunch for 4", "None that suit in the next seven days"),
        ("a team dinner", "once I know how many"),
        ("team dinner for 4", "Wed 8 May  18:00, 18:30, 19:00, 19:30\nThu 9 May"),
    ],
)
async def test_the_plan_says_what_the_book_allows(channel, server, task, says):
    script_plan(server)
    assert says in sections(await final(channel, f"/plan {task}"))["Free times at Hinoki"]


async def test_the_model_cannot_add_a_restaurant_a_time_or_a_promise(channel, server):
    script_plan(
        server,
        parts=["Food", "Drinks at Bar Lupin"],
        summary="A fine night. Trattoria Bella is lovely. Hinoki has a private room.",
        steps=["Arrive at 4pm.", "Sign the card."],
        venue="Trattoria Bella",
        topics=["Parking", "karaoke"],
    )
    server.script("MergeAnswer", GOOD | {"summary": "Share the dishes. We have reserved a table."})
    part, plan = channel.under(await channel.play(PLAN))
    assert (part.text, plan.text, dict(plan.facts)["Where"]) == ("Share the dishes.", "A fine night.", "Hinoki")
    assert sections(plan)["To do"] == "1. Sign the card."
    assert sections(plan)["About Hinoki"] == "Two spaces behind the kitchen."


async def test_the_model_may_choose_among_listed_venues(channel, server):
    await channel.open(venue() + venue(name="Kaede"))
    script_plan(server, venue="kaede")
    plan = await final(channel)
    assert [heading for heading in sections(plan) if "Free" in heading] == ["Free times at Kaede"]
    assert "Kaede" in (await channel.write(press=plan.buttons[0].id, place=ELSEWHERE)).card.plain()


async def test_a_place_of_the_guests_own_gets_no_free_times(channel, server):
    script_plan(server, venue="Hinoki")
    plan = await final(channel, "/plan dinner for 4 tomorrow at Casa Lola")
    assert "can't see the tables at Casa Lola" in plan.footer
    assert list(sections(plan)) == ["To do"]


@pytest.mark.parametrize("typed", [False, True])
async def test_book_this_opens_a_draft_with_the_guests_own_needs(open_bot, server, typed):
    script_plan(server)
    bot = await open_bot(openai_base_url=server.url)
    button = (await bot.say("ann", PLAN)).buttons["Book this"]
    await bot.restart()
    opened = await (bot.say("ann", "book this", mention=False) if typed else bot.tap("ann", button))
    assert [opened.draft[field] for field in ("restaurant", "date", "party_size")] == ["Hinoki", "2030-05-09", 4]
    assert "vegans" in str(opened.draft["notes"]) and "nut allergy" in str(opened.draft["notes"])
    assert (opened.asking, await bot.bookings()) == (["time"], [])


async def test_book_this_is_for_the_starter_while_the_plan_is_kept(channel, server):
    script_plan(server)
    button = (await final(channel)).buttons[0].id
    stranger = await channel.write(press=button, user="bo")
    channel.now += timedelta(days=4)
    late = await channel.write(press=button)
    assert stranger.only_for == "chat:bo"
    assert stranger.card.text == late.card.text and "too old" in late.card.text


async def test_a_restart_resumes_at_the_part_that_was_in_hand_and_stop_ends_it(channel, server):
    gate = threading.Event()
    script_plan(server)
    server.script("MergeAnswer", GOOD, Reply(GOOD, wait_for=gate))
    parent = await channel.write(PLAN)
    await server.received("MergeAnswer", 2)
    await channel.open(ONE_TABLE)
    await server.received("MergeAnswer", 3)
    stopped = await channel.write("stop", place=channel.thread(parent))
    gate.set()
    await channel.settle()
    assert list(map(part_of, server.named("MergeAnswer"))) == ["Food", "Gift", "Gift"]
    assert stopped.card.text == "I've stopped planning."
    assert [card.title for card in channel.under(parent)] == ["1/2  Food"]


async def test_a_stop_in_the_middle_of_a_step_saves_its_remaining_calls(channel, server):
    gate = threading.Event()
    script_plan(server)
    server.script("IdeaAnswer", Reply({"idea": "Tofu."}, wait_for=gate))
    parent = await channel.write(PLAN)
    await server.received("IdeaAnswer", 2)
    await channel.write(press=parent.card.buttons[0].id)
    gate.set()
    await channel.settle()
    assert (server.named("MergeAnswer"), channel.under(parent)) == ([], [])


async def test_a_japanese_task_gets_a_japanese_plan(channel, server):
    script_plan(server, parts=["料理"], summary="和やかな送別会にしましょう。")
    plan = await final(channel, "/plan 明日4人で送別会、卵アレルギーが1人")
    assert (dict(plan.facts)["人数"], plan.buttons[0].label) == ("4名", "このプランで予約")
    assert "卵アレルギー" in dict(plan.facts)["ご要望"]
    assert all("Write in Japanese" in request.system for request in server.requests)


async def test_an_empty_task_is_asked_for(channel, server):
    assert "What shall I plan?" in (await channel.play("/plan")).card.text
    assert server.requests == []


async def test_the_last_card_does_not_repeat_the_parts(channel, server):
    script_plan(server, summary="A relaxed send-off. Share the dishes!", steps=["Share the dishes", "Sign the card."])
    plan = await final(channel)
    assert (plan.text, sections(plan)["To do"]) == ("A relaxed send-off.", "1. Sign the card.")


async def test_what_costs_nothing_is_dropped_only_if_a_venue_would_be_giving_it(channel, server):
    script_plan(server, steps=["Borrow a camera at no charge.", "Dessert comes at no charge."])
    assert sections(await final(channel))["To do"] == "1. Borrow a camera at no charge."
