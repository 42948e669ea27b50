"""Word of somebody who is not coming, from the organiser or from a guest who is on no list."""

import pytest

POLL = "find a date for the team dinner: May 14 or 15, at 7pm"


async def size(team):
    return (await team.booking()).party_size


async def opened(team, party):
    await team.bot.book("ann", f"{party} people on Sunday at 7pm", thread="team")
    await team.say("ann", "open it to the thread")


@pytest.mark.parametrize(
    ("name", "text", "is_out"),
    [
        ("ben", "Ben can't make it", True),
        ("ben", "hold on, Ben told me he's not coming", True),
        ("ben", "take Ben off", True),
        ("鈴木花子", "鈴木さんは欠席です", True),
        ("ben", "Ben's out", True),
        ("ben", "please remove Ben", True),
        ("ben", "Thanks Ben. Zed can't make it", False),
        ("ben", "Ben, Zed is out", False),
        ("鈴木花子", "鈴木さんの上司は欠席です", False),
        ("ben", "is Ben out?", False),
        ("ben", "Ben isn't out", False),
        ("ben", "Ben is out of the office today", False),
        ("ben", "Ben's wife can't make it", False),
        ("ben", "Benny can't make it", False),
        ("鈴木花子", "鈴木さんは欠席ですか？", False),
    ],
)
async def test_the_owner_names_a_member_without_a_mention(team, name, text, is_out):
    await opened(team, 2)
    await team.say(name, "count me in")
    answer = await team.say("ann", text)
    assert (await size(team), bool(answer.only_for(name))) == (2 if is_out else 3, is_out)


async def test_a_name_that_fits_two_members_takes_nobody_off(team):
    await opened(team, 2)
    for name in ("鈴木花子", "鈴木一郎"):
        await team.say(name, "参加します")
    await team.say("ann", "鈴木さんは欠席です")
    assert await size(team) == 4


async def test_a_voter_drops_out_through_the_organiser_under_the_read_back(team):
    await team.ask(POLL)
    await team.say("ben", "both work")
    await team.say("cy", "the 14th works")
    await team.say("dee", "the 14th works")
    await team.say("cy", "Ben is out")
    assert "4 people" in (await team.ask("book the winner")).text
    again = await team.say("ann", "hang on, Ben said he's out")
    assert "changed your answer" in again.only_for("ben") and "3 people" in again.public
    await team.say("ann", "yes")
    assert [member.name for member in (await team.booking()).members] == ["cy", "dee"]


async def test_an_unnamed_guest_tells_the_owner_once_and_only_the_owner_takes_the_seat_off(team):
    await opened(team, 6)
    (tell,) = (await team.say("ben", "I can't make it any more")).buttons.values()
    told = await team.tap("ben", tell)
    assert "ben says" in told.only_for("ann") and not (await team.tap("ben", tell)).only_for("ann")
    await team.tap("ben", told.buttons["Take a seat off"])
    assert (await team.bot.tap("ann", told.buttons["Take a seat off"], thread="dm")).asking == ["confirm"]
    assert await size(team) == 6
    await team.bot.say("ann", "yes", thread="dm")
    assert await size(team) == 5


async def test_a_member_who_has_left_cannot_give_up_a_second_seat(team):
    await opened(team, 4)
    await team.say("ben", "count me in")
    await team.say("ben", "count me out")
    assert list((await team.say("ben", "count me out")).buttons) == ["In"]


@pytest.mark.parametrize(
    "text", ["what allergies do we have?", "みんなのアレルギーの一覧を見せて", "show me the diets"]
)
async def test_asking_for_the_diets_shows_none_and_notes_none(team, text):
    await team.ask(POLL)
    await team.say("ben", "both work, I'm allergic to kiwi")
    answer = await team.ask(text)
    assert "kiwi" not in answer.text and ("staff" in answer.text or "スタッフ" in answer.text)
    for line in ("book the 14th", "yes"):
        await team.ask(line)
    assert ["kiwi" in note.text for note in (await team.booking()).all_notes] == [True]


@pytest.mark.parametrize("text", ["which allergies are on my booking?", "アレルギーは何が登録されていますか"])
async def test_an_owner_sees_the_allergies_that_they_gave(team, text):
    await team.bot.book("ann", "2 people on Sunday at 7pm, I'm allergic to kiwi", thread="team")
    assert "kiwi" in (await team.ask(text)).only_for("ann") and len((await team.booking()).notes) == 1


@pytest.mark.parametrize("text", ["hm, scratch that, the car broke down", "さっきのは撤回で"])
async def test_taking_an_answer_back_gets_the_buttons(team, text):
    await team.ask(POLL)
    await team.say("ben", "both work")
    assert (await team.say("ben", text)).buttons
