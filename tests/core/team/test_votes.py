"""The poll is for Tuesday 14, Wednesday 15 and Tuesday 21 May 2030."""

from dataclasses import replace
from datetime import date

import pytest

from core.reading.context import Context, Listed
from core.reading.message import Message
from core.reading.poll_talk import read_team_talk
from tests.harness import WEDNESDAY

DAYS = (date(2030, 5, 14), date(2030, 5, 15), date(2030, 5, 21))
OPENING = Context(WEDNESDAY, listed=(Listed("Hinoki", ("ひのき",)),))
MARKS = {"yes": "o", "maybe": "?", "no": "x", None: "-"}


def talk(text, days=DAYS):
    return read_team_talk(Message(text, replace(OPENING, poll_days=days)))


def marks(text, days=DAYS):
    reading = talk(text, days)
    return "".join(MARKS[reading.vote.answers.get(day) if reading else None] for day in days)


VOTES = {
    "oo-": [
        "14th or 15th works for me", "14, 15", "I can do the 14th and the 15th", "may 14 and 15 are fine", "14-15",
        "14th, 15th work", "14th or 15th, both good", "either the 14th or the 15th", "can do 14/15",
        "14日と15日なら大丈夫です", "14、15行けます", "5/14 5/15 OK", "before the 21st",
    ],
    "-o-": [
        "15th", "wednesday", "Wed works!", "the 15th is good for me", "15", "I'm free on the 15th", "15th 👍",
        "+1 for the 15th", "no problem with the 15th", "I'd prefer wednesday", "15th works, can't wait",
        "15日で", "15日なら行けます", "水曜がいいです", "15日でお願いします", "１５日〇", "15(水)○", "15日希望です",
        "yes the 15th works after 7pm", "お疲れ様です。15日参加できます。よろしくお願いします",
    ],
    "xo?": [
        "14日× 15日○ 21日△", "×○△", "x o △", "5/14 ❌ 5/15 ⭕ 5/21 🔺", "14th no, 15th yes, 21st maybe",
        "14 no 15 yes 21 maybe", "no: 14\nyes: 15\nmaybe: 21", "5/14 ×\n5/15 ○\n5/21 △", "×14 ○15 △21",
        "can't do the 14th, 15th is fine, might make the 21st", "14日は無理、15日はOK、21日は微妙です",
        "14日NG 15日OK 21日未定", "14: x, 15: o, 21: maybe", "Tue 14 no / Wed 15 yes / Tue 21 maybe",
        "14日は無理ですが15日は行けます。21日は行けるかも", "14 :x: 15 :o: 21 :thinking_face:",
    ],
    "xox": [
        "any but Tuesday", "only the 15th sorry", "I can only do wednesday", "none except the 15th", "火曜以外",
        "15日だけ行けます", "15日しか行けません", "15日以外は無理です", "15th yes, the rest no", "15日○ 他は×",
        "actually the 15th instead", "just the 15th", "15日のみ",
    ],
    "oxo": [
        "any day except the 15th", "all fine but the 15th", "anything but wednesday works", "15日以外",
        "15日以外ならどれでもOK", "15日だけ無理です", "all good apart from wed", "all but the 15th",
        "can't do the 15th, the others are fine", "15日はNG、それ以外は大丈夫です", "any, just not the 15th",
    ],
    "ooo": [
        "all fine", "any day works", "all of them work for me", "whenever", "どれでもOK", "いつでも大丈夫です",
        "全部○", "I can do any of those", "they all work", "全日程参加可能です", "どの日でもいいです", "either is fine",
        "im flexible", "happy with any of these",
    ],
    "xxx": [
        "none work", "none of those work for me, sorry", "can't do any of them", "count me out", "全部無理です",
        "どれも行けません", "今回は不参加で", "I can't make it", "全滅です", "neither",
    ],
    "-?-": [
        "maybe the 15th", "15th maybe", "not sure about the 15th yet", "the 15th might work",
        "15日は微妙", "15日はたぶん大丈夫", "15th works if we start late", "maybe the 15th works", "15日△",
    ],
    "-x-": [
        "not the 15th", "can't make the 15th anymore", "the 15th doesn't work", "I'm away on the 15th",
        "15th? no", "can't do the 15th got a wedding", "15日は出張なので無理です", "出張で15日は行けません",
        "すみません、15日行けなくなりました", "15日は予定があります", "15th is out for me", "wednesday I can't",
        "I can't do the 15th any more",
    ],
    "xx-": ["can't do 14th, 15th", "14日、15日は厳しいです", "busy on the 14th and 15th"],
    "xo-": ["not the 14th, the 15th", "can do the 15th but not the 14th", "15th not 14th"],
    "o?-": ["14th works, maybe the 15th", "14th works maybe 15th", "14th, maybe 15th"],
    "-oo": ["15日以降なら大丈夫", "anything after the 14th"],
    "o?o": ["all fine but the 15th is tight", "all good except maybe the 15th"],
    "---": [
        "the 15th is my birthday", "is the 15th ok for everyone?", "Bob can't do the 15th", "she is free on the 15th",
        "the report is due on the 14th", "I can't believe it's nearly the 21st", "the 15th works for Priya", "lol",
        "yes", "no way", "sounds good", "thanks all", "I'm in a meeting", "I can do the slides on the 15th",
        "<@bob> the 15th works", "did anyone watch the game on tuesday", "I have 15 tickets left", "I'm out of coffee",
        "15日は給料日ですね", "田中さんは15日無理らしいです", "15日は大丈夫ですか？",
        "15日の会議は大丈夫です", "楽しみです",
        "了解です", "よろしくお願いします", "how about the 15th", "any news?", "the 15th, that's the release",
        "I'm busy", "難しいですね", "15日は行けなくはないです",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), [(text, wanted) for wanted, texts in VOTES.items() for text in texts])
def test_a_vote(text, wanted):
    assert marks(text) == wanted


@pytest.mark.parametrize(
    ("text", "answer", "guests"),
    [
        ("I'm in", "o", None), ("yes", "o", None), ("im in +2", "o", 2), ("count me in, plus one", "o", 1),
        ("I'll be there with my wife", "o", 1), ("in, bringing 2 friends", "o", 2), ("maybe", "?", None),
        ("sorry, can't make it", "x", None), ("my plus one can't come", "-", 0), ("I'm in, just me", "o", 0),
        ("参加します", "o", None), ("2名で参加します", "o", 1), ("妻も参加します", "o", 1), ("参加 +1", "o", 1),
        ("友人を2人連れて行きます", "-", 2), ("欠席します", "x", None), ("行けたら行きます", "?", None),
        ("同伴はなしで", "-", 0), ("ok", "-", None), ("+1 to that idea", "-", None), ("no idea", "-", None),
    ],
)  # fmt: skip
def test_an_answer_to_a_head_count(text, answer, guests):
    reading = talk(text, DAYS[:1])
    assert (marks(text, DAYS[:1]), reading and reading.vote.guests) == (answer, guests)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("15th works, I'm allergic to cashews", "cashews"),
        ("15th, and I'm vegan", "vegan"),
        ("I have a sesame allergy. The 15th is fine", "sesame"),
        ("15日○ そばアレルギーです", "そば"),
        ("15日で。卵アレルギーがあります", "卵"),
    ],
)
def test_a_diet_beside_a_vote_is_kept_without_the_vote(text, note):
    (kept,) = talk(text).own_notes
    assert marks(text) == "-o-"
    assert note in kept.text and "15" not in kept.text


@pytest.mark.parametrize(
    ("text", "days", "minute"),
    [
        ("Find a date for the team dinner: May 14, 15 or 21", "5/14 5/15 5/21", None),
        ("start a poll: 11, 12 or 18 June, 7:30pm", "6/11 6/12 6/18", 1170),
        ("which day works for everyone, tue or thu next week? lunch at 12", "5/14 5/16", 720),
        ("poll for drinks on the 30th, 31st or 4th at 6pm", "5/30 5/31 6/4", 1080),
        ("pick a date for the offsite dinner, Fridays in June", "6/7 6/14 6/21 6/28", None),
        ("dinner on may 17 at 7pm, who's coming?", "5/17", 1140),
        ("find a day: june 4, 5 or 6. vote by friday", "6/4 6/5 6/6", None),
        ("送別会の日程調整をしたいです。5/14、15、21の18時半から", "5/14 5/15 5/21", 1110),
        ("日程調整 6月4日・5日・11日 19時 締切は金曜", "6/4 6/5 6/11", 1140),
        ("来週の火・木で日程調整お願いします", "5/14 5/16", None),
        ("5/17 19時の飲み会、出欠を取ってください", "5/17", 1140),
    ],
)
def test_a_request_for_a_poll(text, days, minute):
    proposal = talk(text, ()).proposal
    assert " ".join(f"{day.month}/{day.day}" for day in proposal.days) == days
    assert (next(iter(proposal.details.times), None), proposal.details.restaurant) == (minute, None)


@pytest.mark.parametrize(
    "text",
    ["find a day between May 13 and May 15", "find a date, mon-wed next week", "5月13日から15日で日程調整"],
)
def test_a_range_of_days(text):
    assert talk(text, ()).proposal.spans == ((date(2030, 5, 13), date(2030, 5, 15)),)


@pytest.mark.parametrize(
    "text",
    [
        "table for 4 on friday",
        "find a day next week for 2 people",
        "the headcount is 6",
        "give <@bob> the time",
        "日程を変更",
    ],
)
def test_ordinary_talk_is_left_alone(text):
    assert talk(text, ()) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm out Tuesday and the weekend, otherwise free", "xox"),
        ("can't do Tuesday, other two are fine", "xoo"),
        ("火曜は厳しいです、それ以外なら", "xoo"),
        ("平日ならいつでも！あ、火曜だけダメでした", "xo-"),
        ("どれも大丈夫です〜 えびアレルギーがあります", "ooo"),
        ("14th or 15th, either's fine", "oo-"),
        ("飲み会は水曜でお願いします", "-o-"),
        ("水曜！あ、火曜は無理", "xo-"),
        ("both work", "ooo"),
        ("all work!", "ooo"),
        ("the 14th and the 15th both work", "oo-"),
        ("weekdays except Tuesday", "xo-"),
        ("平日なら火曜以外は大丈夫です", "xo-"),
        ("the 15th would be a bit tough", "-?-"),
        ("Wednesday should be fine, I'll confirm tonight", "-?-"),
        ("Wednesday works, will let you know about my wife", "-o-"),
    ],
)
def test_an_answer_says_no_more_than_its_words(text, expected):
    assert marks(text, (*DAYS[:2], date(2030, 5, 18))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("行きます、先輩も1人連れて行きます", ("o", 1)),
        ("私と同期の2人で参加します", ("o", 1)),
        ("行きます。新人2人も連れていきます", ("o", 2)),
        ("行きます。田中さんが2人連れて行きます", ("o", None)),
        ("その日は用事がありまして", ("x", None)),
        ("遅くなりましたが、参加したいです", ("o", None)),
        ("出張が入ってしまい欠席します", ("x", None)),
        ("その日は休みなので人数から外してください", ("x", None)),
    ],
)
def test_a_head_count_in_japanese_keeps_its_guests_and_survives_a_reason(text, expected):
    assert (marks(text, DAYS[:1]), talk(text, DAYS[:1]).vote.guests) == expected
