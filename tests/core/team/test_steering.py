"""A poll's days, deadline and place as organisers type them, and answers that lean on a colleague's."""

import pytest

from tests.core.team.test_polls import POLL


def days_on(card):
    return [line.split(" · ")[0] for line in card.splitlines() if " · " in line]


async def test_each_weekday_of_a_list_stays_with_its_own_date(team):
    opened = await team.ask("find a date: Tue June 4, Wed June 5, Tue June 11")
    assert days_on(opened.text) == ["Tue 4 Jun", "Wed 5 Jun", "Tue 11 Jun"]


@pytest.mark.parametrize(
    "text", ["drop Tuesday and add Friday", "add the 7th, remove the 4th", "4日は外して、7日(金)を追加してください"]
)
async def test_one_message_drops_a_day_and_adds_another(team, text):
    await team.ask("find a date: June 4 or 5")
    await team.say("ann", text)
    assert days_on(team.card) == ["Wed 5 Jun", "Fri 7 Jun"]


async def test_when_voting_closes_is_the_deadline_and_not_the_dinners_time(team):
    opened = await team.ask("find a date: June 4 or 5. Close voting Friday at 5pm")
    assert "Answer by: Fri 10 May at 17:00" in opened.text and "Time:" not in opened.text


@pytest.mark.parametrize(
    ("text", "name", "answer"),
    [
        ("find a date, June 4 or 5, Marlow's Grill", "Marlow's Grill", "the restaurant is Marlow's Grill"),
        ("6/4か6/5で串まる上野店、日程調整お願いします", "串まる上野店", "お店は串まる上野店"),
    ],
)
async def test_a_doubtful_restaurant_is_pointed_out_with_the_words_that_set_it(team, text, name, answer):
    assert any(answer in reply["text"] for reply in (await team.ask(text)).replies)
    await team.say("ann", answer)
    assert name in team.card


async def test_a_new_starting_time_leaves_the_restaurant(team):
    await team.ask(POLL)
    await team.say("ann", "開始を19時半に変更")
    assert "Hinoki" in team.card and "19:30" in team.card


async def test_settling_on_a_day_is_the_organisers_decision_and_anybody_elses_vote(team):
    await team.ask(POLL)
    await team.say("ben", "21日にします")
    answer = await team.say("ann", "21日にします")
    assert (answer.asking, answer.draft["date"], answer.draft["party_size"]) == (["confirm"], "2030-05-21", 2)


@pytest.mark.parametrize(("voter", "text"), [("Ben Okafor", "same as ben"), ("森田花子", "森田さんと同じです")])
async def test_a_colleagues_answer_is_copied_by_their_name(team, voter, text):
    await team.ask(POLL)
    await team.say(voter, "only the 15th")
    await team.say("dee", "only the 21st")
    await team.say("cy", text)
    assert f"○ ann, {voter}, cy" in team.card


async def test_a_name_that_fits_two_voters_copies_nobody(team):
    await team.ask(POLL)
    for voter in ("Ben Okafor", "Ben Lund"):
        await team.say(voter, "15th works")
    assert "Which days" in (await team.say("cy", "same as Ben")).only_for("cy")
    assert "cy" not in team.card


@pytest.mark.parametrize("text", ["I'll go with the majority", "みなさんに合わせます"])
async def test_leaving_it_to_the_others_is_a_yes_to_every_day(team, text):
    await team.ask(POLL)
    await team.say("ben", text)
    assert team.card.count("○ ann, ben") == 3


@pytest.mark.parametrize("text", ["🙋", "🙋‍♀️", ":raising_hand:", "ノ"])
async def test_a_raised_hand_is_counted(team, text):
    await team.ask("dinner on May 14 at 7pm, can you ask who's coming?")
    await team.say("ben", text)
    assert "○ ann, ben" in team.card


async def test_a_guest_may_be_named(team):
    await team.ask(POLL)
    await team.say("ben", "the 15th, and I'll bring Noor")
    assert "○ ann, ben +1" in team.card


async def test_a_question_beside_a_vote_is_answered(team):
    await team.ask(POLL)
    told = (await team.ask("Wednesday works, is there parking?", user="ben")).only_for("ben")
    assert "Wed 15 May ○" in told and "behind the kitchen" in told


@pytest.mark.parametrize("text", ["who hasn't voted?", "what's winning?", "今どうなってる？", "まだ回答してない人は？"])
async def test_the_organiser_is_shown_the_standings_and_a_colleague_is_left_alone(team, text):
    await team.ask(POLL)
    await team.say("ben", "15th works")
    assert "ben" in (await team.say("ann", text)).text
    assert (await team.say("cy", text)).replies == []


WEEK = "when can everyone come the week of June 3? dinner at 7"


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("I'm away until Wednesday so Thursday onwards", "××○○○○"),
        ("Tue-Thu I'm out, rest is ok", "×××○○○"),
        ("weekdays only for me", "○○○○××"),
        ("I'm in Nagoya on the 5th, others fine", "○×○○○○"),
        ("7 is no good, otherwise flexible", "○○○×○○"),
        ("火〜水は無理です、後半ならOK", "××○○○○"),
        ("平日ならいつでも", "○○○○"),
    ],
)
async def test_stretches_of_a_week(team, text, marks):
    await team.ask(WEEK)
    told = (await team.say("ben", text)).only_for("ben")
    assert "".join(mark for mark in told if mark in "○△×") == marks


@pytest.mark.parametrize(("no", "rest"), [("not the 15th", "the rest are fine"), ("15日は無理", "他はOK")])
async def test_a_lone_no_is_asked_for_the_rest_and_outlasts_the_answer(team, no, rest):
    await team.ask(POLL)
    assert rest in (await team.say("ben", no)).only_for("ben")
    await team.say("ben", rest)
    assert team.card.count("○ ann, ben") == 2 and "× ben" in team.card


@pytest.mark.parametrize("text", ["let's drop the weekend options", "土日は候補から外してください"])
async def test_the_weekend_comes_off(team, text):
    await team.ask(WEEK)
    await team.say("ann", text)
    assert days_on(team.card) == ["Tue 4 Jun", "Wed 5 Jun", "Thu 6 Jun", "Fri 7 Jun"]


@pytest.mark.parametrize("text", ["can I bring my wife? I'm in", "行きます！妻も連れて行っていいですか？"])
async def test_a_guest_who_is_asked_about_is_counted(team, text):
    await team.ask("dinner on May 14 at 7pm, can you ask who's coming?")
    await team.say("ben", text)
    assert "○ ann, ben +1" in team.card


async def test_settling_on_a_restaurant_books_nothing(team):
    await team.ask(POLL)
    assert (await team.say("ann", "お店はKintaroにしましょう")).draft is None
    assert "Kintaro" in team.card


async def test_a_weekday_after_the_read_back_is_the_polls(team):
    await team.ask("find a date: June 4 or 5, at 7pm")
    await team.say("ann", "book the 4th")
    assert (await team.say("ann", "let's do Wednesday then")).draft["date"] == "2030-06-05"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("try Kintaro instead", "Kintaro"),
        ("Kintaro instead", "Kintaro"),
        ("じゃあ魚良で", "魚良"),
        ("代わりに魚良でお願いします", "魚良"),
    ],
)
async def test_the_group_and_its_allergies_come_along_when_a_restaurant_says_no(team, text, name):
    await team.ask("find a date at Osteria Verde: May 14 or 15, at 7pm")
    await team.say("ben", "15th works, plus one. I'm allergic to sesame")
    for words in ("book the winner", "yes", "rang them, they're fully booked", text, "yes"):
        await team.say("ann", words)
    (booking,) = [each for each in await team.bot.bookings() if each.live]
    assert (booking.restaurant, booking.day.day, booking.party_size) == (name, 15, 3)
    assert [(m.name, m.guests, m.diet[0].text) for m in booking.members] == [("ben", 1, "I'm allergic to sesame")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("rang them, they're fully booked. Let's try Kintaro", "Kintaro"),
        ("電話したら満席でした。代わりに魚良でお願いします", "魚良"),
    ],
)
async def test_one_message_gives_the_refusal_and_the_next_restaurant(team, text, name):
    await team.ask("table for 4 at Osteria Verde on May 14 at 7pm")
    for words in ("yes", text, "yes"):
        await team.say("ann", words)
    stored = {(each.restaurant, each.status, each.party_size) for each in await team.bot.bookings()}
    assert stored == {("Osteria Verde", "declined", 4), (name, "requested", 4)}


async def test_an_allergy_is_kept_though_the_vote_beside_it_is_unclear(team):
    buttons = (await team.ask(POLL)).buttons
    assert "haven't counted" in (await team.say("ben", "15th for me too, I'm coeliac so gluten free")).only_for("ben")
    await team.tap("ben", buttons["○ Wed 15 May"])
    for words in ("book the winner", "yes"):
        await team.say("ann", words)
    assert [note.text for note in (await team.booking()).members[0].diet] == ["I'm coeliac so gluten free"]


@pytest.mark.parametrize(
    ("text", "mark"),
    [("me!", "○"), ("down", "○"), ("in, but I'll be late", "○"), ("wish I could", "×"), ("tentative, we'll see", "△")],
)
async def test_the_shortest_answers_to_a_head_count(team, text, mark):
    await team.ask("dinner on May 14 at 7pm, can you ask who's coming?")
    assert f"Tue 14 May {mark}" in (await team.say("ben", text)).only_for("ben")


async def test_a_list_of_days_does_not_hide_the_request_for_a_poll(team):
    opened = await team.ask("could you see which of June 4, 5 or 6 suits people? 7pm")
    assert days_on(opened.text) == ["Tue 4 Jun", "Wed 5 Jun", "Thu 6 Jun"]


async def test_a_deadline_may_be_a_week(team):
    text = (await team.ask("6月の金曜で飲み会の日程決めたい。今週中に回答ほしいです")).text
    assert "回答期限: 5月12日(日)" in text and days_on(text)[0] == "6月7日(金)"
