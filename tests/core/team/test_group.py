import pytest


@pytest.fixture
async def buttons(team):
    """Ann has booked for two, and Ben and Cy have joined."""
    await team.bot.book("ann", "2 people on Sunday at 7pm", thread="team")
    buttons = (await team.say("ann", "open it to the thread")).buttons
    await team.tap("ben", buttons["In"])
    await team.say("cy", "count me in")
    return buttons


async def size(team):
    return (await team.booking()).party_size


async def test_guests_come_and_go_with_their_host(team, buttons):
    joined = await team.say("dee", "I'm in, bringing 2 friends")
    assert [reply["only_for"] for reply in joined.posted if reply["thread"] == "team"] == ["dee"]
    assert "file" in joined.replies[0] and "ann, ben, cy, dee +2" in team.card
    await team.tap("ben", buttons["+1 guest"])
    assert await size(team) == 8
    assert "no room" in (await team.say("cy", "plus one")).text
    await team.say("ben", "my plus one can't come")
    await team.say("dee", "欠席します")
    assert await size(team) == 4 and "dee" not in team.card


@pytest.mark.parametrize("chatter", ["I'm in a meeting", "no", "love that place"])
async def test_chatter_changes_no_table(team, buttons, chatter):
    assert (await team.say("dee", chatter)).replies == []
    assert await size(team) == 4


async def test_who_is_coming_lists_names_and_no_diets(team, buttons):
    await team.say("cy", "I'm allergic to kiwi")
    for question in ("who's coming?", "誰が来ますか？"):
        listed = await team.say("dee", question)
        assert "ben" in listed.public and "cy" in listed.public and "kiwi" not in listed.text


async def test_a_party_below_its_members_is_pointed_out_and_nobody_is_subtracted_twice(team, buttons):
    assert "3 people are coming" in (await team.say("ann", "make it 2 people")).text
    assert "3 people are coming" in (await team.say("ann", "yes")).text
    assert "3 people are coming" in team.card
    assert "taken off already" in (await team.tap("ben", buttons["Out"])).text
    await team.tap("cy", buttons["Out"])
    assert await size(team) == 2
    await team.tap("cy", buttons["In"])
    await team.tap("cy", buttons["Out"])
    assert await size(team) == 2


@pytest.mark.parametrize(
    ("user", "lines", "news"),
    [
        ("ann", ("move my booking to 8pm", "yes"), "19:00 → 20:00"),
        ("ann", ("cancel my booking", "yes"), "cancelled"),
        ("ann", ("forget me", "yes"), "cancelled"),
        ("host", ("/host cancel {code}", "/host yes"), "cancelled"),
        ("host", ("/host close Sunday", "/host yes"), "cancelled"),
    ],
)
async def test_members_hear_by_any_route_with_a_calendar_file(team, buttons, user, lines, news):
    code = (await team.booking()).code
    for line in lines:
        answer = await team.bot.say(user, line.format(code=code), thread="elsewhere")
    told = {reply["only_for"] for reply in answer.replies if news in reply["text"] and "file" in reply}
    assert {"ben", "cy"} <= told
    assert any(reply.get("edit") and reply["thread"] == "team" for reply in answer.replies)


async def test_members_are_reminded_and_can_drop_out_there(team, buttons):
    reminders = await team.bot.wait(days=3, hours=11)
    assert "reminder" in reminders.only_for("ben") and "reminder" in reminders.only_for("cy")
    await team.bot.tap("ben", reminders.buttons["Out"], thread="dm")
    assert await size(team) == 3


async def test_staff_hear_only_what_a_join_has_changed(team, buttons):
    await team.say("cy", "I'm allergic to kiwi")
    notice = (await team.say("dee", "I'm in, I'm allergic to sesame")).in_thread("staff")
    assert "sesame" in notice and "kiwi" not in notice


@pytest.mark.parametrize("question", ["can you ask who's coming on Sunday?", "出欠を取ってください"])
async def test_asking_who_comes_to_a_booked_table_opens_it_and_starts_no_poll(team, question):
    await team.bot.book("ann", "2 people on Sunday at 7pm", thread="team")
    await team.tap("ben", (await team.say("ann", question)).buttons["In"])
    assert await size(team) == 3


@pytest.mark.parametrize("words", ["+1", "yes", "sunday works", "50/50", "行けるかも"])
async def test_what_may_be_an_answer_changes_no_table_and_gets_the_buttons_once(team, buttons, words):
    nudged = await team.say("dee", words)
    assert nudged.only_for("dee") and not nudged.public and len(nudged.buttons) == 2
    assert (await team.say("dee", words)).replies == []
    assert await size(team) == 4


async def test_a_guest_drops_out_and_their_host_stays(team, buttons):
    await team.say("ben", "I'm bringing 2 friends")
    await team.say("ben", "すみません、後輩来れなくなりました。自分は行きます")
    assert "ben +1" in team.card and await size(team) == 5


async def test_only_the_owner_takes_a_member_off_and_they_are_told(team, buttons):
    await team.say("cy", "<@ben> is out")
    assert await size(team) == 4
    removed = await team.say("ann", "<@ben> is out")
    assert "ann has taken you off" in removed.only_for("ben") and await size(team) == 3
    await team.bot.tap("ben", removed.buttons["In"], thread="dm")
    assert await size(team) == 4


@pytest.mark.parametrize("question", ["who's coming?", "誰が来ますか？"])
async def test_wondering_who_is_coming_invites_nobody(team, question):
    await team.bot.book("ann", "2 people on Sunday at 7pm", thread="team")
    (opening,) = (await team.say("ann", question)).buttons.values()
    assert (await team.booking()).group is None
    await team.tap("ann", opening)
    await team.say("ben", "count me in")
    assert await size(team) == 3
