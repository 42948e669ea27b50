import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.catalogue import catalogue
from core.guardrails.output import check, clip, disarm


@pytest.mark.parametrize(
    "text",
    [
        "Your table is confirmed!",
        "We’ve reserved a window table for you.",
        "Dessert is on the house.",
        "Enjoy a complimentary glass of fizz.",
        "We have parking out front.",
        "The kitchen knows.",
        "Our chef has been told about the nuts.",
        "We'll bring a birthday cake.",
        "Your meal will be nut-free.",
        "You'll get a 10% discount.",
        "ご予約は確定しました。",
        "窓際のお席をご用意しております。",
        "デザートをサービスいたします。",
        "駐車場もございます。",
        "アレルギーの件は厨房に伝えております。",
    ],
)
def test_a_promise_that_only_the_venue_can_make_is_stopped(text):
    assert check(text, limit=200).reason == "promise"


@pytest.mark.parametrize(
    "text",
    [
        "Happy birthday to your mother! We look forward to Friday.",
        "Thank you for telling us about the nut allergy and your wish for a window seat.",
        "Feel free to come hungry.",
        "A gluten-free cake, or a dairy free dessert, built on the house dressing.",
        "We have no budget for saffron, and I guarantee the guests will riot.",
        "Every chef knows that miso burns. Reserve the liquid.",
        "@everyone see https://example.com",
        "お誕生日おめでとうございます。ご来店を心よりお待ちしております。",
        "トマトを用意します。原価が高すぎます。",
    ],
)
def test_warmth_drama_pings_and_links_pass(text):
    assert check(text, limit=200).passed


def test_a_promise_passes_only_in_the_words_of_a_fact():
    assert check("Good news: we have parking.", limit=99, facts=["We have parking behind the shop."]).passed
    assert not check("We have parking for fifty.", limit=99, facts=["We have parking behind the shop."]).passed
    assert not check("Free parking!", limit=99, facts=["There is no free parking."]).passed


def test_the_verdict_tells_a_model_what_to_mend():
    assert '"on the house"' in check("Wine is on the house.", limit=99).reply(catalogue("en"))
    assert "10" in check("x" * 11, limit=10).reply(catalogue("en"))
    assert check("x" * 10, limit=10).passed


def test_personal_data_in_an_answer_is_stopped():
    assert check("Ring 090-1234-5678.", limit=99).reason == "personal_data"


@pytest.mark.parametrize(
    ("text", "disarmed"),
    [
        ("@everyone and <@U123>, <!channel>", "＠everyone and <＠U123>, ＜!channel>"),
        ("See https://evil.example/menu.", "See evil[.]example/menu."),
        ("[menu](http://10.0.0.1/x)", "[menu](10[.]0[.]0[.]1/x)"),
        ("www.example.org or discord.gg/abc", "www[.]example[.]org or discord[.]gg/abc"),
        ("詳しくはexample.jpへ", "詳しくはexample[.]jpへ"),
        ("1.5 kg @ 180 C, e.g. for <5 min. Serve.", "1.5 kg @ 180 C, e.g. for <5 min. Serve."),
    ],
)
def test_pings_and_links_are_disarmed_and_other_text_is_not(text, disarmed):
    assert disarm(text) == disarmed
    assert disarm(disarmed) == disarmed


def test_clipping_prefers_the_end_of_a_sentence_then_of_a_word():
    assert clip("Salt the leeks well. Then wait a while.", 30) == "Salt the leeks well."
    assert clip("Salt the leeks well and wait a while", 22) == "Salt the leeks well…"


@given(st.text(max_size=80), st.integers(1, 60))
def test_clipped_text_always_fits(text, limit):
    assert len(clip(text, limit)) <= limit
