"""Which words are taken for a restaurant, with no venue listed."""

import pytest

from tests.core.dialogue.conftest import Thread

ENGLISH = "book Osteria Verde on Friday at 7pm for 4"
JAPANESE = "「三日月」を金曜19時に4名で予約"


@pytest.fixture
async def thread(open_bot):
    return Thread(await open_bot(""), "dinner")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("let's do Fennel for Ann's birthday, Friday 7pm, 6 people", "Fennel"),
        ("book K2 on Friday at 7pm for 2", "K2"),
        ("My train gets in at 6pm. Book Osteria Verde for 2 on Friday", "Osteria Verde"),
        ("金曜19時に4名、魚正で", "魚正"),
        ("魚正で送別会をしたいです。金曜19時に8名", "魚正"),
        ("金曜19時に8名、送別会を魚正で", "魚正"),
        ("銀座魚正で金曜19時に8名で予約", "銀座魚正"),
        ("新宿で送別会をしたいです。金曜19時に8名", None),
        ("金曜19時に4名、現金で", None),
    ],
)
async def test_a_request_names_its_restaurant(thread, text, name):
    assert (await thread.say(text)).draft["restaurant"] == name


@pytest.mark.parametrize(
    "text",
    ["I like Blue Fig", "the place I had in mind is Blue Fig", "hmm, Blue Fig in Leeds", "let's do Blue Fig instead"],
)
async def test_a_name_that_is_put_forward_replaces_the_first(thread, text):
    assert (await thread.say(ENGLISH, text)).draft["restaurant"] == "Blue Fig"


@pytest.mark.parametrize(
    ("first", "text", "names"),
    [
        (ENGLISH, "Fennel in Leeds", {"Fennel", "Osteria Verde"}),
        (ENGLISH, "rosa's in leeds", {"rosa's", "Osteria Verde"}),
        (ENGLISH, "We love the Dover Sole there", {"Dover Sole", "Osteria Verde"}),
        (JAPANESE, "やっぱり魚正で", {"魚正", "三日月"}),
        (JAPANESE, "魚正に変更してください", {"魚正", "三日月"}),
    ],
)
async def test_a_doubtful_second_name_is_offered_beside_the_first(thread, first, text, names):
    answer = await thread.say(first, text)
    assert answer.asking == ["restaurant"] and names <= answer.buttons.keys()


@pytest.mark.parametrize(
    ("first", "text"),
    [
        (ENGLISH, "I work at Acme"),
        (ENGLISH, "actually Priya is coming too"),
        (ENGLISH, "with Priya and Tom"),
        (ENGLISH, "Priya in accounts is vegan"),
        (ENGLISH, "I'd like the Tasting Menu"),
        (JAPANESE, "やっぱり和室で"),
    ],
)
async def test_a_person_a_workplace_or_a_wish_leaves_the_restaurant(thread, first, text):
    restaurant = (await thread.say(first)).draft["restaurant"]
    assert (await thread.say(text)).draft["restaurant"] == restaurant
