from datetime import date

import pytest

POLL = "find a date for the team dinner: May 14, 15 or 21 at 7pm"


async def test_votes_edit_one_card_and_the_winner_is_booked_for_its_voters(team):
    opened = await team.ask(POLL)
    assert opened.flow == "poll" and len(opened.replies) == 1
    for user, vote in (("ben", "any but Tuesday"), ("cy", "14日× 15日○ 21日△"), ("dee", "15th, plus one")):
        assert [reply["only_for"] for reply in (await team.say(user, vote)).posted] == [user]
    assert "Wed 15 May · 5 people · table free · in the lead\n○ ann, ben, cy, dee +1" in team.card
    assert (await team.say("eli", "the 15th is my birthday")).replies == []

    assert "Only ann" in (await team.say("ben", "book the winner")).only_for("ben")
    assert "haven't counted" in (await team.say("ben", "let's go with the 21st")).only_for("ben")
    assert (await team.say("ann", "book the winner")).asking == ["confirm"]
    booked = await team.say("ann", "yes")
    booking = await team.booking()
    assert (booking.day, booking.minute, booking.party_size) == (date(2030, 5, 15), 1140, 5)
    assert [(member.name, member.guests) for member in booking.members] == [("ben", 0), ("cy", 0), ("dee", 1)]
    assert {reply["only_for"] for reply in booked.replies if "file" in reply} == {None, "ben", "cy", "dee"}
    assert "has been booked" in (await team.tap("eli", opened.buttons["All work"])).only_for("eli")

    await team.say("dee", "sorry, can't make it")
    assert (await team.booking()).party_size == 3


async def test_buttons_vote_and_anybody_may_change_their_mind(team):
    buttons = (await team.ask(POLL)).buttons
    await team.tap("ben", buttons["All work"])
    await team.tap("ben", buttons["△ Wed 15 May"])
    await team.tap("ben", buttons["+1 guest"])
    mine = await team.tap("ben", buttons["× Tue 21 May"])
    assert mine.only_for("ben") == "Your answers: Tue 14 May ○, Wed 15 May △, Tue 21 May ×. You're bringing 1 guest."
    await team.tap("ben", mine.buttons["One guest fewer"])
    await team.say("ann", "I can't do the 14th after all")
    assert "Tue 14 May · 1 person · table free\n○ ben\n× ann" in team.card
    assert not (await team.bot.tap("cy", buttons["All work"], thread="elsewhere")).public


async def test_a_day_that_is_not_on_offer_is_pointed_out(team):
    await team.ask("find a date: June 4 or 5")
    assert "doesn't offer Sun 9 Jun" in (await team.say("ben", "the 9th works")).only_for("ben")
    assert team.card == ""


async def test_an_edited_vote_replaces_what_it_said(team):
    await team.ask(POLL)
    await team.say("ben", "14th", id="first")
    await team.say("ben", "21st", edits="first")
    assert team.card.count("ben") == 1 and "Tue 21 May · 2 people" in team.card


async def test_a_span_offers_its_open_days_in_lists(team):
    opened = await team.ask("来週で懇親会の日程調整をお願いします")
    yes, _, _ = opened.replies[0]["choices"]
    assert [option["label"] for option in yes["options"]][::5] == ["○ 5月14日(火)", "○ 5月19日(日)"]
    await team.tap("ben", yes["options"][2]["id"])
    assert (await team.say("ann", "締め切って予約してください")).asking == ["time"]
    await team.say("ann", "19時")
    await team.say("ann", "はい")
    assert (await team.booking()).asked == (date(2030, 5, 16), 1140, 2)


async def test_a_request_with_no_days_is_asked_for_them(team):
    assert (await team.ask("when can everyone come for dinner at 7?")).asking == ["date"]
    assert "up to 10" in (await team.say("ann", "june 1, 2, 4, 5, 6, 7, 8, 9, 11, 12, 13")).text
    assert "no such day" in (await team.say("ann", "june 31")).text
    opened = await team.say("ann", "june 4, 5 or 6")
    assert opened.asking == [] and "19:00" in opened.text and "○ Thu 6 Jun" in opened.buttons


async def test_a_tie_is_asked_about(team):
    await team.ask(POLL)
    await team.say("ben", "14th or 21st, +1")
    asked = await team.say("ann", "book the winner")
    assert "tie" in asked.text and asked.asking == ["date"]
    await team.say("ann", "the 21st")
    await team.say("ann", "yes")
    assert (await team.booking()).asked == (date(2030, 5, 21), 1140, 3)


async def test_a_winner_with_no_table_offers_the_runners_up(team):
    await team.bot.book("zed", "8 people on May 15 at 7pm")
    await team.ask(POLL)
    await team.say("ben", "15th, +2")
    await team.say("cy", "15th and 21st")
    assert "Wed 15 May · 5 people · no table" in team.card
    asked = await team.say("ann", "book the winner")
    assert "confirm" not in asked.asking
    read_back = await team.tap("ann", asked.buttons["Tue 21 May (2 people)"])
    assert read_back.asking == ["confirm"]
    assert (read_back.draft["date"], read_back.draft["time"], read_back.draft["party_size"]) == (
        "2030-05-21",
        "19:00",
        2,
    )


async def test_a_vote_after_the_read_back_is_read_back_too(team):
    await team.ask(POLL)
    await team.say("ben", "15th")
    await team.say("ann", "book it")
    await team.say("cy", "15th")
    again = await team.say("ann", "yes")
    assert "answers have changed" in again.text and await team.bot.bookings() == []
    await team.say("ann", "yes")
    assert (await team.booking()).party_size == 3


async def test_an_organiser_who_cannot_come_takes_no_seat(team):
    await team.ask(POLL)
    for user, vote in (("ann", "not the 15th"), ("ben", "15th"), ("cy", "15th"), ("ann", "book it"), ("ann", "yes")):
        await team.say(user, vote)
    assert (await team.booking()).party_size == 2
    await team.say("ben", "count me out")
    assert (await team.booking()).party_size == 1


async def test_the_maybes_are_asked_once(team):
    await team.ask(POLL)
    for user, vote in (("ben", "15th"), ("cy", "maybe the 15th, +1"), ("dee", "15日△"), ("ann", "book it")):
        await team.say(user, vote)
    asked = [reply["text"][:4] for reply in (await team.say("ann", "yes")).replies if "said maybe" in reply["text"]]
    assert asked == ["@cy ", "@dee"]
    await team.say("cy", "yes")
    await team.say("dee", "no")
    assert "aren't counted in" in (await team.say("dee", "yes")).only_for("dee")
    assert (await team.booking()).party_size == 4


async def test_a_deadline_closes_the_poll_across_a_restart(team):
    await team.ask(f"{POLL}, vote by Friday 5pm")
    await team.say("ben", "21st")
    await team.bot.restart()
    assert (await team.bot.wait(days=2, hours=7)).replies == []
    closed = await team.bot.wait(hours=1)
    assert "@ann The poll is closed. Tue 21 May is best, with 2 people." in closed.text
    assert "closed" in (await team.say("cy", "21st works")).only_for("cy")
    await team.tap("ann", closed.buttons["Book the winner"])
    await team.say("ann", "yes")
    assert (await team.booking()).party_size == 2


async def test_the_card_is_still_edited_weeks_later(team):
    await team.ask("find a date: July 2 or 3")
    await team.bot.wait(days=40)
    await team.say("ben", "july 3")
    assert "ann, ben" in team.card


async def test_a_head_count_lists_names_and_keeps_diets_for_the_booking(team):
    await team.ask("dinner on May 17 at 7pm, can you ask who's coming?")
    await team.say("ben", "+1")
    assert "cashews" in (await team.say("cy", "I'm in, I'm allergic to cashews")).only_for("cy")
    await team.say("dee", "I have a kiwi allergy")
    listed = await team.say("ben", "who's coming?")
    assert "ann, ben, cy" in listed.public and "cashews" not in listed.text + team.card
    assert "cashews" not in (await team.say("ann", "book it")).text
    assert "cashews" in (await team.say("ann", "yes")).in_thread("staff")
    await team.say("dee", "count me in")
    assert [note.author_name for note in (await team.booking()).allergies] == ["cy", "dee"]


async def test_a_voter_can_take_an_allergy_back(team):
    await team.ask(POLL)
    await team.say("ben", "15th works, I'm allergic to cashews")
    assert (await team.say("ben", "remove my cashew allergy")).asking == ["confirm"]
    for user, text in (("ben", "yes"), ("ann", "book it"), ("ann", "yes")):
        await team.say(user, text)
    assert (await team.booking()).allergies == ()


@pytest.mark.parametrize(
    ("words", "shown", "gone"),
    [
        ("add the 22nd", "Wed 22 May", None),
        ("22日も追加して", "Wed 22 May", None),
        ("delete the 14th", "Wed 15 May", "Tue 14 May"),
        ("make it 8pm", "20:00", "19:00"),
        ("at Chez Odile", "Chez Odile", "table free"),
        ("お店はシェ・オディールで", "シェ・オディール", "table free"),
        ("deadline is friday", "Fri 10 May at 23:59", None),
        ("close the poll", "is closed", None),
        ("cancel the poll", "called off", "ben"),
        ("日程調整を中止します", "called off", "ben"),
    ],
)
async def test_only_the_organiser_amends_the_poll(team, words, shown, gone):
    await team.ask(POLL)
    await team.say("ben", "15th")
    before = team.card
    await team.say("ben", words)
    assert team.card == before
    await team.say("ann", words)
    assert team.card != before and shown in team.card and (gone is None or gone not in team.card)


async def test_forget_me_clears_votes_names_and_polls(team):
    def stored(word):
        return any(
            word.encode() in file.read_bytes()
            for file in team.bot.venue_file.parent.glob("maitre.db*")
            if file.is_file()
        )

    await team.ask(POLL, user="ottoline")
    await team.say("zephyrine", "15th works, I'm allergic to lupin")
    await team.say("ben", "15th")
    assert stored("lupin")
    await team.ask("forget me", user="zephyrine")
    await team.say("zephyrine", "yes")
    assert "○ ottoline, ben" in team.card
    assert "calls off" in (await team.ask("forget me", user="ottoline")).text
    await team.say("ottoline", "yes")
    assert "called off" in team.card
    await team.bot.wait(minutes=10)
    assert not any(map(stored, ("zephyrine", "lupin", "ottoline")))


async def test_a_typed_answer_is_acknowledged_in_its_language_and_can_be_corrected(team):
    await team.ask(POLL)
    told = await team.say("ben", "15日いけまーす")
    assert "ご回答" in told.only_for("ben")
    await team.tap("ben", told.buttons["× 5月15日(水)"])
    assert "Wed 15 May · 1 person" in team.card


async def test_a_tap_from_somebody_who_has_never_written_is_answered_in_the_polls_language(team):
    await team.bot.say("cy", "what are your opening hours?", thread="elsewhere")
    everything = (await team.ask("5/14か5/15で日程調整お願いします")).buttons["どの日もOK"]
    assert "ご回答" in (await team.tap("ben", everything)).only_for("ben")
    assert "Your answers" in (await team.tap("cy", everything)).only_for("cy")


async def test_words_that_may_be_an_answer_get_the_buttons_once(team):
    await team.ask(POLL)
    nudged = await team.say("ben", "wednesday is a nightmare")
    assert "haven't counted" in nudged.only_for("ben") and team.card == ""
    assert (await team.say("ben", "depends on the babysitter")).replies == []
    await team.tap("ben", nudged.buttons["All work"])
    assert "haven't counted" in (await team.say("ben", "hm wednesday looks hairy")).only_for("ben")


async def test_same_here_copies_the_last_answer_and_a_general_maybe_overwrites_none(team):
    await team.ask(POLL)
    for user, text in (("ben", "only the 15th"), ("cy", "the 21st"), ("dee", "same here"), ("eli", "same as <@ben>")):
        await team.say(user, text)
    assert "○ ann, ben, eli" in team.card and "○ ann, cy, dee" in team.card
    assert "Wed 15 May △, Tue 21 May ○" in (await team.say("cy", "not sure yet")).text


async def test_dropping_a_day_is_a_vote_unless_the_organiser_says_it(team):
    await team.ask(POLL)
    await team.say("ben", "scratch the 14th")
    assert "× ben" in team.card
    await team.say("ann", "scratch the 14th")
    assert "14 May" not in team.card


@pytest.mark.parametrize("words", ["so what now, pick one?", "get on with the booking thing whenever you feel like it"])
async def test_an_order_that_is_not_understood_gets_the_polls_buttons(team, words):
    await team.ask(POLL)
    await team.say("ben", "15th")
    offered = await team.say("ann", words)
    assert (await team.tap("ann", offered.buttons["Book the winner"])).asking == ["confirm"]


async def test_a_poll_replaces_a_draft_and_keeps_what_was_said_for_it(team):
    await team.ask("team dinner May 14, 15 or 21 around 7pm, somewhere quiet")
    opened = await team.say("ann", "no no, I want a poll")
    assert opened.asking == [] and "19:00" in opened.text and "○ Tue 21 May" in opened.buttons
    await team.say("ben", "15th")
    assert "somewhere quiet" in (await team.say("ann", "book the winner")).text


async def test_a_day_turns_out_to_be_the_deadline(team):
    await team.ask("日程調整 5/10、5/14、5/15")
    await team.say("ann", "金曜は候補じゃなくて締切です")
    assert "回答期限: 5月10日(金) 23:59" in team.card and team.card.count("5月10日") == 1


async def test_a_closed_polls_card_has_no_buttons(team):
    await team.ask(POLL)
    closed = await team.say("ann", "close the poll")
    (card,) = (reply for reply in closed.replies if reply.get("edit"))
    assert not card.get("buttons") and list(closed.buttons) == ["Book the winner"]
