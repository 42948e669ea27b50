"""The many ways in which colleagues answer, ask for a poll and steer it. The sentences are model-written."""

from dataclasses import replace

import pytest

from core.reading.message import Message
from core.reading.poll_cues import says_somebody_is_out
from core.reading.votes import may_be_a_vote
from tests.core.team.test_votes import DAYS, OPENING, marks, talk


def each(table):
    return [(text, wanted) for wanted, texts in table.items() for text in texts]


def message(text):
    return Message(text, replace(OPENING, poll_days=DAYS))


HEAD_COUNT = {
    "o": [
        "yep, me + wife", "ooh I'll come", "oh nice, I'll be there!", "wouldn't miss it", "save me a seat",
        "hell yes", "sure thing", "I'd love to", "sounds fun, I'm down", "100% in", "put me down", "see you there",
        "meeting got moved so I can come after all", "I'll tag along", "we're both in", "yes please",
        "I'm in but might be late", "absolutely", "good news, I can make it", "i'm game", "count me in obviously",
        "行きまーす", "行けることになりました！", "ぜひ参加させてください", "参加で！", "行く行く", "もちろん行きます",
        "喜んで参加します", "顔出します", "私も混ぜてください", "いきます〜", "予定が空いたので参加します",
        "参加しまーす", "少し遅れますが参加します", "やっぱり行けるようになりました", "お、いいですね！行きます",
    ],
    "?": [
        "50/50, will let you know", "on the fence", "can't commit yet", "put me down as a maybe", "I'll try to come",
        "not sure yet, depends on the kids", "will let you know", "might be able to make it", "need to check my diary",
        "まだ分からないです", "五分五分です", "わかり次第連絡します",
        "行けるか微妙です", "今のところ未定で", "たぶん行けます",
    ],
    "x": [
        "gonna have to pass, sorry", "sorry something came up, we're both out", "I'll sit this one out",
        "have to bail, sorry guys", "it's a no from me", "have fun without me", "I'd love to but I can't",
        "ugh I won't be able to make it", "kid is sick so I can't come", "need to drop out", "neither of us can come",
        "nah, next time", "take me off the list", "I'm out, sorry!", "afraid I have other plans", "skipping this one",
        "今回は遠慮しておきます", "ごめんなさい、行けなくなっちゃいました", "体調不良で欠席します", "今回はパスで",
        "すみません、その日は先約があります", "また今度誘ってください",
        "行きたいけど無理です", "今回は見送らせてください",
        "急用で行けなくなりました", "残念ですが不参加で", "やめときます",
    ],
    "-": [
        "I'll be there in 5 minutes", "can't make it to the standup", "Bob can't come", "I'll come by your desk",
        "I'd love to but it's my mum's birthday", "pass the salt", "is Priya coming?", "会議に参加します",
        "トイレ行きます", "行ける人いますか", "佐藤さんは欠席です",
        "行きたいけど仕事が終わらなそう", "I'm down a laptop",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(HEAD_COUNT))
def test_coming_or_not(text, wanted):
    assert marks(text, DAYS[:1]) == wanted


DAY_BY_DAY = {
    "oo-": ["the first two", "first two work for me", "最初の2つなら行けます", "first 2 are fine"],
    "-oo": ["the last two", "後ろの2つで"],
    "--o": ["the last one", "最後の日なら大丈夫", "option 3"],
    "oox": ["any but the last one"],
    "-o-": ["the middle one works", "the second one", "2つ目がいいです", "ooh wednesday is perfect", "水曜いけまーす"],
    "-x-": [
        "ugh actually scratch wednesday for me", "cross off the 15th for me", "wed is a no go", "take me off the 15th",
        "I've got a thing on wednesday", "15日は予定入っちゃいました", "やっぱ水曜きついです", "私は15日なしで",
    ],
    "???": ["not sure yet", "50/50"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(DAY_BY_DAY))
def test_days(text, wanted):
    assert marks(text) == wanted


GUESTS = {
    3: ["I'm bringing 3 friends"],
    1: [
        "yep, me + wife", "me & my partner", "my husband is coming too", "後輩も連れて行きます", "夫と参加します",
        "すみません、後輩来れなくなりました。自分は行きます", "my wife can't make it but I'm still in",
        "one of my friends dropped out", "妻が行けなくなりました",
    ],
    0: ["it'll be just me", "my guests can't come", "やっぱり一人で行きます"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(GUESTS))
def test_guests_of_somebody_who_had_two(text, wanted):
    vote = talk(text, DAYS[:1]).vote
    assert vote.guests_after(2) == wanted and "no" not in vote.answers.values()


DOUBTS = {
    True: [
        "wednesday is a nightmare", "I'd love to but it's my mum's birthday", "depends on the babysitter",
        "can I bring my wife?", "行きたいけど仕事が終わらなそう", "15日は子どものお迎えが…", "予定見てみないと",
    ],
    False: [
        "the 15th is my birthday", "lol", "great idea", "I'm in a meeting", "did anyone watch the game on tuesday",
        "is the 15th ok for everyone?", "love that place", "15日は給料日ですね",
        "田中さんは15日無理らしいです", "楽しみです",
        "no idea what to wear", "I can't believe it's nearly the 21st", "thanks for organising", "お腹すいた",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(DOUBTS))
def test_what_may_be_an_answer(text, wanted):
    assert marks(text) == "---" and may_be_a_vote(message(text), DAYS) == wanted


REQUESTS = {
    "14 15 21": [
        "hey we need a night for the team dinner, thinking May 14, 15 or 21 around 7pm. can you poll ppl?",
        "no no, I want a poll. may 14, 15 or 21", "set up a poll for may 14/15/21", "poll for 14, 15 or 21",
        "could you ask everyone whether may 14, 15 or 21 is better", "let people vote: 14th/15th/21st",
        "May 14, 15, 21 - which suits everyone?", "check with the team about the 14th, 15th and 21st",
        "need everyone's availability for may 14, 15 and 21", "5/14、5/15、5/21でみんなに聞いて",
        "14日か15日か21日、どれがいいか投票で決めたい", "飲み会の候補は14日、15日、21日。アンケートよろしく",
    ],
    "14 16": [
        "来週の火曜か木曜で飲み会やりたいんで投票お願い。19時半スタート、金曜の昼までに回答で",
        "drinks tue or thu next week, see what the team prefers by vote", "来週火曜と木曜、みんなどっちが都合いい？",
    ],
    "17": [
        "team dinner on the 17th at 7pm, find out who's up for it", "who's up for dinner on may 17?",
        "get RSVPs for may 17", "see how many people can do the 17th", "anyone keen for ramen on the 17th?",
        "17日に飲み会やるので来れる人聞いて", "5/17の送別会、出欠お願い", "17日行ける人募って",
    ],
    "20-26": [
        "when's everyone free the week after next? want to do a team dinner",
        "what night suits the team the week after next",
        "再来週どこかでチームごはん行きたい、みんなの都合きいて", "再来週みんないつ空いてる？",
        "再来週で全員の予定を確認して",
    ],
    "": ["I mean ask the team which day works", "can you poll the team", "みんなの都合を聞いてほしい"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(REQUESTS))
def test_asking_for_a_poll(text, wanted):
    proposal = talk(text, ()).proposal
    days = [*(str(day.day) for day in proposal.days), *(f"{a.day}-{b.day}" for a, b in proposal.spans)]
    assert (" ".join(days), proposal.details.restaurant) == (wanted, None)


@pytest.mark.parametrize(
    "text",
    [
        "team dinner for 8 on friday at 7pm", "book friday 7pm, everyone is vegetarian",
        "table for the team on the 17th",
        "is there a table free for everyone on friday?", "we had a vote and friday won, 6 people at 7",
        "friday for 6, I'll ask everyone about allergies", "headcount is 6 for friday",
        "who should I vote for in the election",
        "friday 7pm works for everyone, book it", "can you check if friday is free for the team",
        "金曜19時にみんなで6名", "チームの飲み会を金曜に予約したい", "投票の結果、金曜になりました。6名で",
        "みんなの都合がいいので金曜19時で予約", "金曜で。人数はみんなに聞いてみます", "都合が悪くなったので金曜に変更",
    ],
)  # fmt: skip
def test_a_booking_that_speaks_of_people_is_no_poll(text):
    assert talk(text, ()) is None


ORDERS = {
    "book": [
        "alright go ahead and book whichever won", "ok let's lock in the one with the most votes", "book it",
        "close it and book the best day", "looks like wednesday wins, book it please", "let's do the 15th",
        "the 15th it is", "go with the majority", "can you grab us a table for the winning date?",
        "そろそろ締めて、多いほうで予約お願い", "一番人気の日で押さえて", "じゃあ15日に決めよう",
        "15日でいきましょう", "多い日で確定して",
    ],
    "close": ["ok let's wrap it up", "close voting please", "time's up folks", "そろそろ締めます", "投票終了で"],
    "remove": [
        "scrap the 14th", "let's drop wednesday, the boss can't do it", "take the 21st off",
        "14日はなしで", "21日は候補から外そう",
    ],
    "add": ["can we add the 22nd too?", "throw in the 23rd as well", "22日も候補に入れて"],
    "correct": [
        "金曜は候補じゃなくて締切です", "friday is the deadline",
        "extend it to monday", "I meant the 16th not the 15th",
        "swap the 21st for the 22nd", "21日じゃなくて22日でした",
        "the dates should be the 14th and the 16th", "締切を月曜まで延長",
    ],
    None: [
        "don't book yet", "I'll book once everyone has answered",
        "揃ったら予約します", "great book, that one, read it twice on holiday",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(ORDERS))
def test_an_organisers_orders(text, wanted):
    reading = talk(text)
    assert (reading and reading.topic) == wanted


HAND_OVERS = {
    True: [
        "I'm swamped, can <@nina> run this poll from here?", "<@nina> will take it from here",
        "passing this to <@nina>",
        "put <@nina> in charge of the dinner", "<@nina> can you take over?", "handing over to <@nina>",
        "この調整、<@noa>さんに引き継ぎたいです", "幹事は<@noa>さんにお願いします", "あとは<@noa>さんに任せます",
        "<@noa>さんに幹事を代わってもらいます",
    ],
    False: ["<@nina> can you run the standup?", "<@nina> pass me the link", "<@noa>さん、資料の引き継ぎありがとう"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(HAND_OVERS))
def test_a_hand_over(text, wanted):
    reading = talk(text)
    assert (reading is not None and reading.topic == "hand_over") == wanted


OUT = {
    True: [
        "<@ben> is out", "<@ben> can't make it anymore", "please remove <@ben>", "take <@ben> off the list",
        "fyi <@ben> dropped out", "<@ben>さん欠席です", "<@ben>さん来れなくなりました", "<@ben>さんを外して",
    ],
    False: [
        "is <@ben> out?", "<@ben> is out of coffee", "<@ben> your wife can't come",
        "<@ben> thanks", "don't remove <@ben>",
        "<@ben>さん欠席かも", "<@ben> I can't make it", "<@ben> remove the old logo from the slides",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "wanted"), each(OUT))
def test_a_member_is_out(text, wanted):
    assert says_somebody_is_out(message(text)) == wanted
