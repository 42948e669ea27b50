"""Reasons, ranges and casting votes. The sentences are model-written."""

from datetime import date

import pytest

from tests.core.team.test_phrasings import each
from tests.core.team.test_votes import marks, talk

TUESDAY_TO_FRIDAY = tuple(date(2030, 5, day) for day in (14, 15, 16, 17))
POLL = "find a date for the team dinner: May 14, 15 or 16"

VOTES = {
    "xoo-": [
        "火曜は塾の送迎あるんで水木なら大丈夫", "火曜は会議があるので、水曜か木曜なら行けます",
        "wednesday or thursday for me, tuesday I have choir", "I've got football on tuesday but wed and thu work",
    ],
    "-o--": [
        "火曜は歯医者で水曜は大丈夫", "火曜はちょっと、水曜なら行けます", "火曜は通院だけど水曜は行けます",
        "水曜は会議あるけど行けます",
    ],
    "--o-": ["火曜は水泳で木曜なら行けます"],
    "oo--": ["火曜もしくは水曜なら行けます", "free until wednesday", "水曜までなら大丈夫", "火水OK"],
    "x---": ["I have a class on tuesday", "火曜は研修があります"],
    "xxoo": ["on holiday until wed, available from thu onwards", "水曜まで出張です、木曜からなら行けます"],
    "xx--": ["I'm not free until thursday"],
    "-xx-": ["I'm away from wed to thu", "水曜から木曜まで不在です"],
    "--x-": ["oh crap, scratch thursday, physio", "remove me from thursday"],
    "oooo": ["happy with whatever"],
    "xxox": ["thursday is the only day I can make", "木曜一択で"],
    "----": [
        "I have time on tuesday", "I have nothing on tuesday", "火曜は時間あります", "I have a question about friday",
        "tuesday, wednesday I have the kids", "whatever", "火曜は何かありますか", "Bob has a class on tuesday",
        "I have a class on tuesday, wednesday too", "火曜は研修があります。水曜もです", "I have a slot on tuesday",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(VOTES))
def test_only_a_clear_yes_is_a_yes(text, wanted):
    assert marks(text, TUESDAY_TO_FRIDAY) == wanted


def test_asking_leave_for_a_guest_is_no_maybe():
    vote = talk("coming, plus my husband if that's alright", TUESDAY_TO_FRIDAY[:1]).vote
    assert (list(vote.answers.values()), vote.guests) == (["yes"], 1)


@pytest.mark.parametrize(
    "text", ["候補日 5/23か5/24の19時、投票お願いします", "23日と24日どちらが良いかアンケートとって"]
)
def test_the_words_of_a_request_are_no_day_and_no_note(text):
    proposal = talk(text, ()).proposal
    assert ([day.day for day in proposal.days], proposal.notes) == ([23, 24], ())


async def test_words_that_name_a_day_are_answered_every_time(team):
    await team.ask(POLL)
    for text in ("wednesday is a nightmare", "thursday is a whole saga"):
        assert (await team.say("ben", text)).only_for("ben").count("haven't counted") == 1


@pytest.mark.parametrize(
    ("text", "day"),
    [("a tie, great. I'm calling it: thursday", 16), ("同数かあ、なら早い方の日で", 15), ("the later one then", 16)],
)
async def test_the_organiser_breaks_a_tie_in_words(team, text, day):
    await team.ask(f"{POLL} at 7pm")
    await team.say("ben", "15th or 16th")
    await team.say("ann", "close the poll")
    assert "which day to book" in (await team.say("ann", "I can't do the 14th")).only_for("ann")
    assert (await team.say("ann", text)).asking == ["confirm"]
    await team.say("ann", "yes")
    assert (await team.booking()).asked == (date(2030, 5, day), 1140, 2)


@pytest.mark.parametrize(
    ("orders", "party"),
    [(["book the 15th for 7"], 2), (["book the 15th for 2", "7pm"], 2), (["book the 15th for 6 people", "7pm"], 6)],
)
async def test_a_bare_number_does_not_overrule_the_votes(team, orders, party):
    await team.ask(POLL)
    await team.say("ben", "15th")
    for text in (*orders, "yes"):
        await team.say("ann", text)
    assert (await team.booking()).asked == (date(2030, 5, 15), 1140, party)


async def test_a_number_that_is_neither_the_count_nor_the_hour_is_asked_about(team):
    await team.ask(f"{POLL} at 7pm")
    await team.say("ben", "15th")
    asked = await team.say("ann", "book the 15th for 6")
    assert {"18:00", "6 people"} <= set(asked.buttons)
    await team.tap("ann", asked.buttons["6 people"])
    await team.say("ann", "yes")
    assert (await team.booking()).asked == (date(2030, 5, 15), 1140, 6)
