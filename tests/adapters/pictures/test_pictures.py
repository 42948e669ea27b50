import io
from itertools import combinations

import pytest
from PIL import Image

from adapters.pictures import draw
from adapters.pictures.lettering import SANS, SERIF, Lettering
from core.pictures import BarChart, EveningPicture, MenuPicture, Picture, Stay

TEXT = Lettering(SERIF, 40)


def drawn(shows):
    return Image.open(io.BytesIO(draw(Picture("picture.png", "", shows))))


def evening(*stays, now=None):
    return drawn(EveningPicture("Friday", (("T1", stays),), (), now))


@pytest.mark.parametrize(
    "words",
    [
        "",
        " \n",
        "\0\x1b[31m\u202e\ud800",
        "👩‍🍳🍜",
        "W" * 100_000,
        "鰤の照り焼き。" * 9000,
        "e" + "\u0301" * 5000,
        "مرحبا",
    ],
    ids=["empty", "blank", "control", "emoji", "one word", "japanese", "accents", "no glyphs"],
)
def test_any_text_gives_a_picture_of_bounded_size(words):
    for shows in (
        MenuPicture(words, words, words, words, ((words, words),) * 20, words, words),
        EveningPicture(words, ((words, (Stay(1080, 1200, words),)),), (("seated", words),) * 20, 1100),
        BarChart(words, ((words, 3), (words, 0), (words, -1))),
    ):
        image = drawn(shows)
        assert (image.format, image.width) == ("PNG", 1080)
        assert image.height < 4000


def test_english_breaks_between_words():
    words = "Slow-roasted celeriac with brown butter, hazelnuts and a little too much black truffle"
    lines = TEXT.wrap(words, 500, 9)
    assert len(lines) > 1 and all(TEXT.width(line) <= 500 for line in lines)
    assert " ".join(lines).replace("- ", "-") == words


@pytest.mark.parametrize("width", range(300, 700, 50))
def test_japanese_breaks_neither_before_a_stop_nor_inside_a_word(width):
    words = "炭火で焼いた鰆に、「焦がしバター」のソースを添えて。シャンパーニュと、ゆっくりどうぞ。"
    lines = TEXT.wrap(words, width, 20)
    assert "".join(lines) == words and all(TEXT.width(line) <= width for line in lines)
    assert not any(line[0] in "、。」ーャっ" or line[-1] == "「" for line in lines)
    assert any("シャンパーニュ" in line for line in lines)


def test_what_does_not_fit_ends_in_an_ellipsis():
    lines = TEXT.wrap("and more " * 90, 400, 2)
    assert len(lines) == 2 and lines[1].endswith("…") and TEXT.width(lines[1]) <= 400


@pytest.mark.parametrize("faces", [SANS, SERIF])
def test_names_keep_their_letters_and_lose_their_emoji(faces):
    assert Lettering(faces, 30).printable("髙﨑\n🎂 Nguyễn\0 Jose\u0301 김") == "髙﨑 Nguyễn José □"


def test_states_differ_in_black_and_white():
    states = ("expected", "seated", "over", "overdue", "held", "blocked")
    stays = [*(Stay(1080, 1200, "Ito", state) for state in states), Stay(1080, 1200, "Ito", allergy=True)]
    prints = [evening(stay).convert("L").point(lambda grey: 255 * (grey > 128)).tobytes() for stay in stays]
    assert all(one != other for one, other in combinations(prints, 2))


def test_only_stays_that_overlap_take_a_second_lane():
    first = Stay(1080, 1200, "Ito")
    assert evening(first).height == evening(first, Stay(1200, 1260, "Abe")).height
    assert evening(first).height < evening(first, Stay(1140, 1260, "Abe")).height


def test_now_is_marked_only_when_it_is_near():
    stay = Stay(1080, 1200, "Ito")
    assert evening(stay, now=1100).tobytes() != evening(stay).tobytes() == evening(stay, now=300).tobytes()


def test_a_huge_room_and_impossible_times_stay_bounded():
    rows = (("odd", (Stay(0, 10**9, "long"), Stay(900, 100, "backwards"))), *((str(n), ()) for n in range(5000)))
    image = drawn(EveningPicture("Friday", rows, ()))
    assert image.width < 3600 and image.height < 13_000


def test_a_japanese_title_breaks_at_its_own_space():
    lettering, title = Lettering(SERIF, 40), "月夜の豆腐と茸の煮込み 柚子を添えて"
    assert lettering.wrap(title, lettering.width(title) * 0.8, 2) == title.split()
