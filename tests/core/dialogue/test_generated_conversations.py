"""Over generated conversations, no allergy is lost and a lone writer is never met by silence."""

from random import Random

import pytest

FOODS = {
    "en": ["lupin", "celery", "kiwi", "mustard", "quince", "tamarind", "buckwheat", "sumac"],
    "ja": ["くるみ", "そば", "キウイ", "山芋", "セロリ", "いちじく", "松の実", "あわび"],
}
ALLERGIES = {
    "en": ["I'm allergic to {}", "my wife has a {} allergy", "one of us can't eat {}", "{} allergy btw", "allergy: {}"],
    "ja": ["{}アレルギーがあります", "息子が{}アレルギーです", "1名、{}が食べられません", "アレルギー：{}"],
}
OPENINGS = {
    "en": ["table for 3 on Friday at 7pm", "book a table", "can we come on Saturday?", "dinner for two, please"],
    "ja": ["金曜19時に3名", "予約したいです", "土曜に予約できますか", "2名でお願いします"],
}
OTHER_TALK = {
    "en": [
        *("Friday", "8pm", "4 of us", "make it 5", "an hour later", "Monday", "at 3am", "not Friday", "yes", "ok"),
        *("is there parking?", "what's free on Sunday?", "my bookings", "a window seat please", "forget the window"),
        *("hmm", "thanks!", "hello", "🙂", "what's the capital of Peru?", "my aunt is bringing her accordion", "help"),
    ],
    "ja": [
        *("金曜で", "20時", "4名です", "5人に変更", "1時間遅らせて", "月曜は？", "はい", "了解です", "こんにちは"),
        *("駐車場はありますか", "日曜の空きは？", "予約を確認したい", "窓際希望です", "窓際はなしで", "うーん"),
        *("ありがとう", "明日の天気は？", "叔母が三味線を持ってきます"),
    ],
}
ANSWERS = {"date": "Friday", "time": "7pm", "party_size": "3 people", "confirm": "yes", "booking": "the first one"}


def conversation(random):
    """Messages, and the foods that they name. An allergy stands alone, or before or after other words."""
    language = random.choice(["en", "ja"])
    texts = [random.choice(OPENINGS[language]), *random.choices(OTHER_TALK[language], k=random.randint(2, 7))]
    foods = random.sample(FOODS[language], random.randint(1, 3))
    for food in foods:
        allergy, place = random.choice(ALLERGIES[language]).format(food), random.randrange(len(texts))
        if random.random() < 0.5:
            texts.insert(place + 1, allergy)
        else:
            joint = random.choice({"en": [". ", ", ", "\n"], "ja": ["。", "、", "\n"]}[language])
            texts[place] = joint.join(random.sample([texts[place], allergy], 2))
    return texts, foods


@pytest.mark.parametrize("seed", range(150))
async def test_no_allergy_is_lost_and_nobody_is_ignored(thread, seed):
    texts, foods = conversation(Random(seed))
    for text in texts:
        assert (await thread.say(text)).in_thread("dinner"), (text, texts)
    for _ in range(12):  # the guest answers whatever is still open
        if thread.last.asking:
            assert (await thread.say(ANSWERS[thread.last.asking[0]])).in_thread("dinner"), texts
    stored = [note.text for booking in await thread.bot.bookings() for note in booking.notes if note.kind == "allergy"]
    assert [food for food in foods if food not in " ".join(stored)] == [], (texts, stored)
