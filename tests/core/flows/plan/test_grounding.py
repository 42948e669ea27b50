from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from core.book.venue import Directory, Table, Venue
from core.flows.plan.grounding import Grounds
from core.flows.plan.openings import Opening
from core.flows.plan.plan import Plan, Wish
from core.flows.runs.answers import tidy
from core.flows.runs.caller import Unfit

NOW = datetime(2027, 3, 3, 1, tzinfo=UTC)
FRIDAY = date(2027, 3, 5)
SAKURA = Venue("Sakura", ZoneInfo("Asia/Tokyo"), {}, (Table("T1", 12),), aliases=("さくら",))
OLIVE = Venue("Olive Tree", ZoneInfo("Asia/Tokyo"), {}, (Table("T1", 12),))
WISH = Wish(dates=(FRIDAY,), times=(19 * 60,), party_size=12)


def grounds(free=(19 * 60, 20 * 60), **changes):
    plan = Plan("farewell dinner for Mika on Friday at 7pm, 12 people", WISH)
    openings = changes.pop("openings", (Opening(SAKURA, {FRIDAY: free}),))
    return Grounds(plan, openings, Directory((SAKURA, OLIVE)), NOW, **changes)


@pytest.mark.parametrize(
    "sentence",
    [
        "Hold the dinner at Sakura.",
        "Keep Olive Tree as the fallback.",
        "Collect 5,000 yen each, which makes 60,000 yen for 12 people.",
        "Keep the food at 4,000 yen a head.",
        "Ask Sakura whether it has a vegan course.",
        "Check if a private room is available.",
        "Tell the restaurant about the two vegans.",
        "Ask the restaurant for its set menu.",
        "Give Mika a card signed by everyone, and toast Mika's next job.",
        "Send the invitations by Thursday.",
        "Choose Italian-style sharing plates.",
        "Meet at Sakura on Friday at 7pm.",
        "Allow 2 hours, with speeches after 90 minutes.",
        "会場はさくらにしましょう。",
        "さくらにヴィーガン対応ができるか確認しましょう。",
        "予算は1人5000円、2時間を目安にします。",
        "寄せ書きに「ありがとう」と書いて渡しましょう。",
        "予約時にアレルギーを伝えましょう。",
    ],
)
def test_ordinary_advice_is_kept(sentence):
    assert grounds().sound(tidy(sentence)) == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "Book Trattoria Bella for the evening.",
        "For dessert, walk over to Luigi's.",
        'Try "Green Leaf" if that fails.',
        "Gonpachi serves fine skewers.",
        "Chez Marcel is close by.",
        "Go to a bistro called nopi.",
        "Sakura is good, but so is Le Jardin.",
        "二次会は「鳥よし」で行いましょう。",
        "レストラン・ベルヴューがおすすめです。",
        "松風亭を予約しましょう。",
    ],
)
def test_a_restaurant_that_nobody_listed_is_left_out(sentence):
    assert grounds().sound(sentence) == ""


@pytest.mark.parametrize(
    "sentence",
    [
        "Sakura has a private room.",
        "Sakura offers a vegan course for 4,000 yen.",
        "Enjoy Sakura's famous tempura.",
        "Order the tasting menu at Sakura.",
        "Go to Sakura, a cosy spot by the river.",
        "The restaurant will bring a cake.",
        "Your table is booked.",
        "The tofu is safe for the guest with the allergy.",
        "Ask if it is open late; the kitchen knows about your allergy.",
        "さくらには個室があります。",
        "さくらのヴィーガンコースを頼みましょう。",
        "アレルギーがあっても安心して召し上がれます。",
    ],
)
def test_what_only_the_venue_can_say_is_left_out(sentence):
    assert grounds().sound(tidy(sentence)) == ""


@pytest.mark.parametrize(
    "sentence", ["Meet at 6:15pm.", "Sit down at 9.", "Go to Sakura on Saturday.", "18時半に集合しましょう。"]
)
def test_a_day_or_time_of_the_models_own_is_left_out(sentence):
    assert grounds().sound(sentence) == ""


def test_the_guests_own_time_is_left_out_once_it_is_taken():
    assert grounds(free=(20 * 60,)).sound("Meet at 7pm. Bring a card.") == "Bring a card."


def test_a_name_that_the_model_gave_as_its_venue_is_found_in_any_spelling():
    assert grounds(suspect="とり吉").sound("とり吉に集まります。花束を用意します。") == "花束を用意します。"


def test_headings_may_have_capitals_but_no_invented_place():
    titles = ["Menu And Dietary Needs", "Drinks at Bar Lupin", "Dinner at Sakura"]
    assert grounds().headings("parts", titles) == ("Menu And Dietary Needs", "Dinner at Sakura")


def test_an_answer_with_nothing_sound_in_it_goes_back_to_the_model():
    with pytest.raises(Unfit, match="not listed"):
        grounds().prose("summary", "Book Trattoria Bella.")


@pytest.mark.parametrize(
    ("picked", "free_at_sakura", "chosen"),
    [("さくら", True, SAKURA), ("Sakura", False, OLIVE), ("Trattoria Bella", True, None), (None, False, OLIVE)],
)
def test_the_models_pick_counts_only_if_it_is_listed_and_has_room(picked, free_at_sakura, chosen):
    openings = (Opening(SAKURA, {FRIDAY: (1140,)} if free_at_sakura else {}), Opening(OLIVE, {FRIDAY: (1140,)}))
    opening = grounds(openings=openings).choose(picked)
    assert (opening and opening.venue) is chosen
