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


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Saturday night, Kinara, 4 people", "Kinara"),
        ("Table for 2 on Friday at 7pm. Blue Fig would be nice", "Blue Fig"),
        ("We usually go to Luigi's but it's shut, so book Blue Fig for 2 on Friday at 7pm", "Blue Fig"),
        ("book a table at the tram stop cafe for 2 on Friday at 7pm", "tram stop cafe"),
        ("Sarah recommended Bistro Vivant, can you try Friday at 7pm for 2?", "Bistro Vivant"),
        ("I'd rather go to Sushi Hana honestly. Friday 7pm for 2", "Sushi Hana"),
        ("金曜19時に鳥よしの渋谷店、5人で予約お願いします", "鳥よしの渋谷店"),
        ("かもめ亭を金曜の19時に予約したいです", "かもめ亭"),
        ("金曜19時、銀座の魚正で2名お願いします", "銀座の魚正"),
        ("table for 2 on Friday at 7pm with Priya Nair", None),
        ("table for 2 on Friday at 7pm, somewhere in the theatre district", None),
    ],
)
async def test_a_name_needs_no_at(thread, text, name):
    assert (await thread.say(text)).draft["restaurant"] == name


async def test_a_bare_name_may_be_the_guest_and_is_asked_about(thread):
    answer = await thread.say(ENGLISH, "Marta Kowalski")
    assert answer.asking == ["restaurant"] and "Osteria Verde" in answer.buttons


async def test_a_settled_head_count_is_no_word_from_the_restaurant(thread):
    await thread.say(JAPANESE, "はい", "人数確定しました、6人です", "はい")
    assert [(booking.status, booking.party_size) for booking in await thread.bot.bookings()] == [("requested", 6)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("she prefers thai. can we do bangkok house instead, same time", "bangkok house"),
        ("actually let's go to curry leaf instead, heard it's better", "curry leaf"),
        ("how about portofino instead? it was so loud last time", "portofino"),
    ],
)
async def test_a_name_in_small_letters_replaces_the_first_with_an_instead(thread, text, name):
    assert (await thread.say(ENGLISH, text)).draft["restaurant"] == name


@pytest.mark.parametrize(
    ("text", "name"), [("make it hanami, and 7:30", "hanami"), ("can we switch to le jardin?", "le jardin")]
)
async def test_with_no_instead_it_is_offered(thread, text, name):
    assert {name, "Osteria Verde"} <= (await thread.say(ENGLISH, text)).buttons.keys()


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (["kids are at grandma's this weekend! saturday 7pm at ember, me and hubby"], "ember"),
        (["table for 2 on Friday", "umm let's say kinara, 7ish"], "kinara"),
        (["金曜19時に4名", "鳥よしです"], "鳥よし"),
        (["最初は魚正にしようと思ったんだけど、やっぱり川松で。金曜19時に4名"], "川松"),
    ],
)
async def test_the_words_round_a_name_are_no_part_of_it(thread, texts, name):
    assert (await thread.say(*texts)).draft["restaurant"] == name
