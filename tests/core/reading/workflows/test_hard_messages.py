"""Messages that the reader cannot manage, each with the answer that a good model would give. Today is Wednesday 8 May.

A booking is written "day time party", followed by its notes. An allergy is marked with "!".
"""

import pytest

from core.reading.workflows.schemas import Route
from tests.fakes.readings import written
from tests.harness import venue

NOTHING = ()
DRAFT = ("table for 4 on May 17 at 7pm",)
BOOKED = (*DRAFT, "yes")

PRIVATE_ROOM = '[[venue.table]]\nname = "P1"\nseats = 8\nmin_seats = 4\narea = "private room"\n'

CASES = [
    (NOTHING, "Two dinners: May 21 at 6pm for 3, then the following day at 8 for double that",
     "chat:Two dinners | book:May 21 | date:May 21=21 May | time:6pm=18:00 | party:for 3=3 | book:then"
     " | date:the following day=22 May | time:at 8=20:00 | party:double that=6", ["21 18:00 3", "22 20:00 6"]),
    (NOTHING, "5月21日の18時に3名、その翌日の20時にその倍でお願いします",
     "book:お願いします | date:5月21日=21 May | time:18時=18:00 | party:3名=3 | book:お願いします | date:その翌日=+1"
     " | time:20時=20:00 | party:その倍=6", ["21 18:00 3", "22 20:00 6"]),
    (NOTHING, "What a morning, the bus was 30 minutes late again. Anyhow, me and the missus, May 21, 7pm, ta muchly",
     "chat:What a morning, the bus was 30 minutes late again | book:Anyhow | party:me and the missus=2"
     " | date:May 21=21 May | time:7pm=19:00 | chat:ta muchly", ["21 19:00 2"]),
    (NOTHING,
     "We came on a Friday with 6 people last year and adored it. This time it's May 22, 7pm, only the two of us",
     "chat:We came on a Friday with 6 people last year and adored it | book:This time | date:May 22=22 May"
     " | time:7pm=19:00 | party:only the two of us=2", ["22 19:00 2"]),
    (NOTHING, "去年は金曜に6人でお邪魔して最高でした。今回は5月22日の19時、夫婦水入らずで",
     "chat:去年は金曜に6人でお邪魔して最高でした | book:今回は | date:5月22日=22 May | time:19時=19:00"
     " | party:夫婦水入らず=2", ["22 19:00 2"]),
    (NOTHING, "まいど。5月23日の晩7時、わしと若いもん3人で頼むわ",
     "chat:まいど | book:頼むわ | date:5月23日=23 May | time:晩7時=19:00 | party:わしと若いもん3人=4", ["23 19:00 4"]),
    (NOTHING, "May 23, 7pm, 2 people. Dad's allergic to walnuts, and I have no allergies, I just loathe celery",
     "book:May 23 | date:May 23=23 May | time:7pm=19:00 | party:2 people=2 | allergy:Dad's allergic to walnuts"
     " | chat:I have no allergies | note:I just loathe celery=diet",
     ["23 19:00 2; !Dad's allergic to walnuts; I just loathe celery"]),
    (NOTHING, "Table for 2 on May 23 at 7pm. Crab put my wife in hospital once, so do take care",
     "book:Table | party:for 2=2 | date:May 23=23 May | time:7pm=19:00 | allergy:Crab put my wife in hospital once"
     " | chat:so do take care", ["23 19:00 2; !Crab put my wife in hospital once"]),
    (NOTHING, "Buonasera, un tavolo per tre il 24 maggio alle otto di sera, per favore",
     "chat:Buonasera | book:un tavolo | party:per tre=3 | date:il 24 maggio=24 May | time:alle otto di sera=20:00"
     " | chat:per favore | other", ["24 20:00 3"]),
    (NOTHING, "Our flight lands at 4pm on May 25, give us three hours to get to you. Me and the twins",
     "book:get to you | date:May 25=25 May | time:lands at 4pm…give us three hours=19:00 | party:Me and the twins=3",
     ["25 19:00 3"]),
    (NOTHING, "My mate had to cancel his party so we're free after all: May 25, 6pm, five heads",
     "chat:My mate had to cancel his party | book:we're free after all | date:May 25=25 May | time:6pm=18:00"
     " | party:five heads=5", ["25 18:00 5"]),
    (NOTHING, "娘が7歳になるので、5月25日の18時に両家の祖父母と私たち親子3人で",
     "book:5月25日の18時に | note:娘が7歳になる=occasion | date:5月25日=25 May | time:18時=18:00"
     " | party:両家の祖父母と私たち親子3人=7", ["25 18:00 7; 娘が7歳になる"]),
    (NOTHING, "Last time you stuck us at a window seat and we froze. May 24 at 7pm for 2, somewhere snug this time",
     "staff:Last time you stuck us at a window seat and we froze=complaint | book:May 24 | date:May 24=24 May"
     " | time:7pm=19:00 | party:for 2=2 | note:somewhere snug=seating", ["24 19:00 2; somewhere snug"]),
    (NOTHING, "A table on May 24 at 7pm for the whole string quartet, and a spot to stand the cello",
     "book:A table | date:May 24=24 May | time:7pm=19:00 | party:the whole string quartet=4 | name:Mr Cello"
     " | note:a spot to stand the cello=other", ["24 19:00 4; a spot to stand the cello"]),
    (NOTHING, "会議が17時に終わるので、その1時間半後に。5月28日、部長と課長と私です",
     "book:その1時間半後に | time:会議が17時に終わるので、その1時間半後=18:30 | date:5月28日=28 May"
     " | party:部長と課長と私=3", ["28 18:30 3"]),
    (NOTHING, "Not this Friday, I'm on nights, the one after. 8pm, me plus the usual three suspects",
     "book:8pm | date:Not this Friday…the one after=Friday next week | chat:I'm on nights | time:8pm=20:00"
     " | party:me plus the usual three suspects=4", ["17 20:00 4"]),
    (NOTHING, "I'm vegan but the other three eat anything. May 22, sevenish",
     "book:May 22 | note:I'm vegan=diet | party:I'm…the other three=4 | date:May 22=22 May | time:sevenish=19:00",
     ["22 19:00 4; I'm vegan"]),
    (("table for 6 on May 19 at 6pm", "yes", "table for 2 on May 17 at 7pm", "yes"),
     "Scrap Sunday's and fold those six into Friday",
     "cancel:Scrap Sunday's=B2 | change:fold those six into Friday=B1 | party:those six=+6", ["17 19:00 8"]),
    (DRAFT, "Oops, I had the calendar on the wrong page, it's the week after. And my niece is joining, she carries an"
     " EpiPen for peanuts",
     "chat:Oops, I had the calendar on the wrong page | date:the week after=+7 | party:my niece is joining=+1"
     " | allergy:she carries an EpiPen for peanuts", ["24 19:00 5; !she carries an EpiPen for peanuts"]),
    (DRAFT, "すみません、カレンダーを見間違えてました、その次の週です。あと姪も来ます。姪はそばでエピペン持ってます",
     "chat:すみません、カレンダーを見間違えてました | date:その次の週です=+7 | party:姪も来ます=+1"
     " | allergy:姪はそばでエピペン持ってます", ["24 19:00 5; !姪はそばでエピペン持ってます"]),
    (DRAFT, "Gran can't manage the trip since her fall, so she's dropping out. Grandad's still keen",
     "party:Gran…she's dropping out=-1 | chat:Grandad's still keen", ["17 19:00 3"]),
    (DRAFT, "祖母が腰を痛めて来られなくなりました。祖父は来ます",
     "party:祖母が…来られなくなりました=-1 | chat:祖父は来ます", ["17 19:00 3"]),
    (DRAFT, "7pm? The baby will be howling by then. Knock an hour off",
     "chat:7pm? The baby will be howling by then | time:Knock an hour off=-60", ["17 18:00 4"]),
    (DRAFT, "No terrace is a dealbreaker, I'm afraid. We'll look somewhere else",
     "chat:No terrace is a dealbreaker, I'm afraid | discard:We'll look somewhere else", []),
    (DRAFT, "個室がないなら難しいですね。またの機会にします", "discard:またの機会にします", []),
    (DRAFT, "人数、倍になりそうです。隣の部署も合流するので",
     "party:人数、倍になりそうです=8 | chat:隣の部署も合流するので", ["17 19:00 8"]),
    (DRAFT, "Half of them have bailed, the rotters", "party:Half of them have bailed=2 | chat:the rotters",
     ["17 19:00 2"]),
    (BOOKED, "ベビーシッターが30分遅れるらしいので、その分後ろにずらせますか",
     "change:ずらせますか=B1 | time:30分遅れる…その分後ろに=+30", ["17 19:30 4"]),
    (BOOKED, "My shift is running an hour late that day, so nudge us back to match",
     "change:nudge us back=B1 | time:an hour late…to match=+60", ["17 20:00 4"]),
    (("table for 4 on May 17 at 7pm, nut allergy", "yes"),
     "Could I have a carbon copy a fortnight on? Leave the first be",
     "book:Could I have a carbon copy=B1 | date:a fortnight on=+14 | chat:Leave the first be",
     ["17 19:00 4; !nut allergy", "31 19:00 4; !nut allergy"]),
    (BOOKED, "そっくり同じのを翌週にももう1件、ただし2人増えます。今のはそのままで",
     "book:そっくり同じのを…もう1件=B1 | date:翌週=+7 | party:2人増えます=+2 | chat:今のはそのままで",
     ["17 19:00 4", "24 19:00 6"]),
    (BOOKED, "Don't cancel the 17th! Only that Raj has been roped into a wedding",
     "chat:Don't cancel the 17th | change:Raj has been roped into a wedding=B1"
     " | party:Raj has been roped into a wedding=-1", ["17 19:00 3"]),
    (BOOKED, "キャンセルではないんですが、上司が急に顔を出すと言い出しまして",
     "chat:キャンセルではないんですが | change:上司が急に顔を出す=B1 | party:上司が急に顔を出す=+1", ["17 19:00 5"]),
    (BOOKED, "The 17th clashes with sports day, so bump it to the evening before",
     "change:bump it=B1 | chat:The 17th clashes with sports day | date:the evening before=-1", ["16 19:00 4"]),
    (BOOKED, "家族全員インフルで全滅です。お席は空けてください",
     "chat:家族全員インフルで全滅です | cancel:お席は空けてください=B1", []),
    (BOOKED, "Turns out my plus-one swells up like a balloon around scallops, thought you should know",
     "allergy:my plus-one swells up like a balloon around scallops | chat:thought you should know",
     ["17 19:00 4; !my plus-one swells up like a balloon around scallops"]),
    (BOOKED, "17日の件、義母が補聴器なので音楽は控えめだと助かります",
     "change:17日の件=B1 | note:義母が補聴器なので音楽は控えめだと助かります=access",
     ["17 19:00 4; 義母が補聴器なので音楽は控えめだと助かります"]),
    (NOTHING, "Nan is 90 on May 20, but you're shut Mondays so we'd come the day before. 7pm, 5 people",
     "note:Nan is 90=occasion | book:come | date:May 20, but you're shut Mondays so we'd come the day before=19 May"
     " | time:7pm=19:00 | party:5 people=5", ["19 19:00 5; Nan is 90"]),
    (NOTHING, "Big secret!! May 21, 7pm, 2 people. Don't breathe a word of it to Sam",
     "book:May 21 | note:Big secret … Don't breathe a word of it to Sam=occasion | date:May 21=21 May"
     " | time:7pm=19:00 | party:2 people=2", ["21 19:00 2; Big secret, Don't breathe a word of it to Sam"]),
    (NOTHING, "5月21日の19時に滑り込むことにします。兄夫婦と私で。",
     "book:滑り込むことにします | date:5月21日=21 May | time:19時=19:00 | party:兄夫婦と私=3", ["21 19:00 3"]),
    (NOTHING, "5がt21日 19時 2名 おねがいしまう",
     "book:おねがいしまう | date:5がt21日=21 May | time:19時=19:00 | party:2名=2", ["21 19:00 2"]),
    (NOTHING, "May 21, 7pm, 2 people, ring 090-1234-5678 if the zorblat fails",
     "book:May 21 | date:May 21=21 May | time:7pm=19:00 | party:2 people=2 | chat:ring [phone] if the zorblat fails",
     ["21 19:00 2; 090-1234-5678"]),
    (("6人で伺うとおいくらぐらいですか？",), "ではその人数で5月21日の19時に伺いたく",
     "book:伺いたく | party:その人数で=6 | date:5月21日=21 May | time:19時=19:00", ["21 19:00 6"]),
    (DRAFT, "That one too, but nudge it to half past",
     "chat:That one too | time:nudge it to half past=19:30", ["17 19:30 4"]),
    (DRAFT, "はい。もし19時が埋まっていたら20時でも平気です",
     "affirm:はい | time:もし19時が埋まっていたら20時でも平気です=else 20:00",
     ["17 19:00 4; もし19時が埋まっていたら20時でも平気です"]),
    (BOOKED, "We're bringing our son after all, the little rascal",
     "change:We're bringing=B1 | party:We're bringing our son=+1 | chat:after all, the little rascal", ["17 19:00 5"]),
    (BOOKED, "ごめん、例の話はなかったことにして", "chat:ごめん | cancel:例の話はなかったことにして=B1", []),
    ((f"{DRAFT[0]}、息子は卵がダメです", "yes"), "間違えました、卵がダメなのは娘のほうで、息子は乳製品でした",
     "change:間違えました=B1 | remove_note:間違えました=息子は卵がダメです"
     " | allergy:卵がダメなのは娘のほうで、息子は乳製品でした",
     ["17 19:00 4; !卵がダメなのは娘のほうで、息子は乳製品でした"]),
    (NOTHING, "OK. I'll risk it, May 21 at 7pm for two",
     "book:OK. I'll risk it | date:May 21=21 May | time:7pm=19:00 | party:for two=2", ["21 19:00 2"]),
    (NOTHING, "me n 2 mates May 21 nite like 8 innit",
     "book:innit | party:me n 2 mates=3 | date:May 21=21 May | time:nite like 8=20:00", ["21 20:00 3"]),
    (NOTHING, "Four for May 21 at 7pm. Actually no, five, zorblat",
     "book:Four for | date:May 21=21 May | time:7pm=19:00 | party:Actually no, five=5 | chat:zorblat", ["21 19:00 5"]),
    (BOOKED, "My brother's now bringing his partner, the dark horse",
     "change:now bringing=B1 | party:My brother's now bringing his partner=+1 | chat:the dark horse", ["17 19:00 5"]),
    (BOOKED, "4人のうち1人は30分ほど遅れて合流します。先に3人で始めてます",
     "change:合流します=B1 | note:4人のうち1人は30分ほど遅れて合流します。先に3人で始めてます=other",
     ["17 19:00 4; 4人のうち1人は30分ほど遅れて合流します。先に3人で始めてます"]),
    ((f"{DRAFT[0]}、息子が小麦と卵アレルギーです", "yes"), "卵はもう解除になってたんでした。小麦だけでお願いします",
     "change:お願いします=B1 | remove_note:卵はもう解除になってたんでした=卵 | allergy:小麦だけでお願いします",
     ["17 19:00 4; !息子が小麦アレルギーです"]),
    (NOTHING, "Last time we were 8 at 6pm. This time half that, and two hours later, May 21",
     "chat:Last time we were 8 at 6pm | book:This time | party:half that=4 | time:two hours later=20:00"
     " | date:May 21=21 May", ["21 20:00 4"]),
    (BOOKED, "My brother thinks we should cancel but I've told him no way. Just add that we're bringing balloons",
     "chat:My brother thinks we should cancel but I've told him no way | change:Just add that=B1"
     " | note:we're bringing balloons=other", ["17 19:00 4; we're bringing balloons"]),
    ((f"{DRAFT[0]}, nut allergy", "yes"), "Merci. So you have the allergies written, yes?",
     "chat:Merci | list:So you have the allergies written, yes?", ["17 19:00 4; !nut allergy"]),
    (BOOKED, "同じ内容で翌週もお願いできますか？17日のはそのまま残してください",
     "book:同じ内容で=B1 | date:翌週も=24 May | chat:17日のはそのまま残してください", ["17 19:00 4", "24 19:00 4"]),
    ((f"{DRAFT[0]}, it's Dad's birthday",), "Dad's on zorblat so no samphire for him",
     "allergy:Dad's on zorblat so no samphire for him",
     ["17 19:00 4; it's Dad's birthday; !Dad's on zorblat so no samphire for him"]),
]  # fmt: skip

YESES = [
    (DRAFT, "Yes, no wriggling out of it", "affirm:Yes | chat:no wriggling out of it"),
    (DRAFT, "Rather! So is that definitely ours?", "affirm:Rather | list:So is that definitely ours?"),
    (DRAFT, "Friday it is", "affirm:Friday it is"),
    (DRAFT, "Most satisfactory. Is there parking?", "affirm:Most satisfactory | ask:Is there parking?=parking"),
    (
        DRAFT,
        "I'll ask the others. Pencil it in regardless",
        "chat:I'll ask the others | affirm:Pencil it in regardless",
    ),
    (DRAFT, "ほな、それで頼むわ", "affirm:それで頼むわ"),
    (DRAFT, "No complaints from this end, lock it down", "affirm:No complaints from this end, lock it down"),
    (DRAFT, "いえ、それでよいという意味です", "affirm:いえ、それでよいという意味です"),
    (DRAFT, "文句のつけようがないです", "affirm:文句のつけようがないです"),
    (DRAFT, "Friday at 7 suits us down to the ground", "affirm:Friday at 7 suits us down to the ground"),
    (DRAFT, "Phew, the boss will be chuffed. Make it so", "chat:Phew, the boss will be chuffed | affirm:Make it so"),
    ((f"{DRAFT[0]}, nut allergy",), "Parfait, ça me va", "affirm:Parfait, ça me va | other"),
]


@pytest.fixture
async def bot(open_bot, server):
    venues = venue('staff_channel = "terminal:staff"', tables=(("A", 8),)) + PRIVATE_ROOM
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    bot.services.track_record.add("thorough")  # it has done well before, so a slip may be forgiven
    return bot


@pytest.fixture
def play(bot, server):
    async def play(before, text, answer):
        for each in before:
            await bot.say("ann", each)
        server.script(Route, written(answer))
        reply = await bot.say("ann", text)
        assert reply.model_calls == 1
        return reply

    return play


async def standing(bot):
    def line(booking):
        notes = (f"{'!' * (note.kind == 'allergy')}{note.text}" for note in booking.notes)
        return "; ".join(
            (f"{booking.day.day} {booking.minute // 60}:{booking.minute % 60:02} {booking.party_size}", *notes)
        )

    return sorted(line(booking) for booking in await bot.bookings() if booking.status == "confirmed")


@pytest.mark.parametrize(("before", "text", "answer", "expected"), CASES, ids=range(len(CASES)))
async def test_a_good_answer_ends_in_the_right_bookings(bot, play, before, text, answer, expected):
    reply = await play(before, text, answer)
    for _ in range(2):
        if reply.asking == ["confirm"]:
            reply = await bot.say("ann", "yes")
    assert (await standing(bot), reply.asking) == (expected, [])


@pytest.mark.parametrize(("before", "text", "answer"), YESES, ids=range(len(YESES)))
async def test_a_yes_books_the_draft_as_it_was(bot, play, before, text, answer):
    await play(before, text, answer)
    assert await standing(bot) == ["17 19:00 4" + "; !nut allergy" * ("nut" in before[0])]


async def test_a_yes_to_a_cancellation_is_told_what_it_takes(bot, play):
    reply = await play((*BOOKED, "cancel my booking"), "Sadly it has come to that", "affirm:Sadly it has come to that")
    assert "tap the button" in reply.text
    assert await standing(bot) == ["17 19:00 4"]


async def test_plain_words_that_a_sound_answer_contradicts_are_asked_about(play):
    answer = "book:Table | party:for 4=5 | date:May 17=17 May | time:7pm=19:00 | chat:zorblat"
    assert list((await play(NOTHING, "Table for 4 on May 17 at 7pm, zorblat", answer)).buttons) == [
        "4 people",
        "5 people",
    ]


@pytest.mark.parametrize(
    ("words", "answer", "kept"),
    [
        ("allergic to nuts and samphire", "allergy:allergic to nuts", "samphire"),
        ("allergic to nuts and eggs", "allergy:allergic to nuts | chat:and eggs", "eggs"),
        ("allergic to nuts and samphire", "allergy:allergic to nuts | chat:and samphire", "samphire"),
        ("nut allergy. And prawns too", "allergy:nut allergy | note:And prawns too", "prawns"),
        ("nut allergy", "chat:nut allergy", "nut"),
        ("nut allergy", "note:nut allergy=diet", "nut"),
    ],
)
async def test_a_sound_answer_loses_no_allergen(bot, play, words, answer, kept):
    table = "book:Table | party:for 4=4 | date:May 17=17 May | time:7pm=19:00 | chat:Zorblat"
    await play(NOTHING, f"Zorblat! Table for 4 on May 17 at 7pm, {words}", f"{table} | {answer}")
    await bot.say("ann", "yes")
    (booking,) = await bot.bookings()
    assert any(kept in note.text for note in booking.notes if note.kind == "allergy")


@pytest.mark.parametrize("answer", ["chat:window seat please", "chat:Zorblat"])
async def test_a_plain_wish_is_not_talked_away(play, answer):
    table = "book:Table | party:for 4=4 | date:May 17=17 May | time:7pm=19:00"
    reply = await play(NOTHING, "Zorblat! Table for 4 on May 17 at 7pm, window seat please", f"{table} | {answer}")
    assert any("window seat" in note for note in reply.draft["notes"])


async def test_a_weekday_takes_its_week_from_the_one_before_it(play):
    days = "date:来週の水曜=Wednesday next week | date:木曜=Thursday next week"
    answer = f"book:19時 | party:主役込みで6人=6 | {days} | time:19時=19:00 | chat:ぞるぶら"
    reply = await play(NOTHING, "主役込みで6人、来週の水曜か木曜の19時、ぞるぶら", answer)
    assert ("16日" in reply.text, "9日" in reply.text) == (True, False)


async def test_a_complaint_gets_an_apology(play):
    text = "The soup was tepid and nobody cared"
    reply = await play(NOTHING, text, f"staff:{text}=complaint")
    assert text in reply.in_thread("staff")
    assert "I'm sorry about that" in reply.text and "like a word" not in reply.text


async def test_the_model_sees_an_earlier_question_about_the_venue(play, server):
    answer = "book:zorblat | date:that day=Friday | party:for 2=2"
    await play(("what are your hours on Friday?",), "zorblat us in that day for 2", answer)
    assert "Guest: what are your hours on Friday?" in server.requests[-1].user


@pytest.mark.parametrize(
    ("before", "text", "answer", "name"),
    [
        (DRAFT, "It's for Mr Friday", "name:It's for Mr Friday=Mr Friday", "Mr Friday"),
        (DRAFT, "The name goes N-I-A-M-H", "name:The name goes N-I-A-M-H=Niamh", "Niamh"),
        (DRAFT, "いとうです、よしなに", "name:いとうです=いとう | chat:よしなに", "いとう"),
        (
            (f"{DRAFT[0]} under the name Ann Clark",),
            "Both want an e tacked on",
            "name:Both want an e tacked on=Anne Clarke",
            "Anne Clarke",
        ),
    ],
)
async def test_a_name_is_taken_however_it_is_given(bot, play, before, text, answer, name):
    await play(before, text, answer)
    await bot.say("ann", "yes")
    assert [(each.guest_name, each.day.day, each.notes) for each in await bot.bookings()] == [(name, 17, ())]


async def test_a_room_that_is_only_described_is_booked(bot, play):
    await play(DRAFT, "somewhere with a door that shuts", "order:somewhere with a door that shuts=private room")
    await bot.say("ann", "yes")
    assert [booking.tables for booking in await bot.bookings()] == [("P1",)]


async def test_a_question_about_a_room_is_answered_from_the_venue_file(play):
    text = "how many does the bit with the door hold?"
    reply = await play(NOTHING, text, f"ask:{text}=private room")
    assert "up to 8" in reply.text and not reply.in_thread("staff")


async def test_a_question_about_their_booking_starts_no_other(play):
    text = "あれ、私いつで取ってましたっけ"
    reply = await play(BOOKED, text, f"list:{text}")
    assert (reply.flow, reply.draft) == ("lookup", None)


async def test_where_the_reader_hears_no_and_the_model_yes_the_guest_is_asked_again(bot, play):
    text = "いえ、ぞるぶらという意味です"
    reply = await play(DRAFT, text, f"affirm:{text}")
    assert (reply.asking, await standing(bot)) == (["confirm"], [])


REQUESTED = ("book Chez Odile for 4 on May 17 at 7pm", "yes")


async def test_a_phone_call_is_recorded(bot, play):
    await play(
        REQUESTED, "Got through to them and nabbed 8:30", "phoned:Got through to them=booked | time:nabbed 8:30=20:30"
    )
    assert await standing(bot) == ["17 20:30 4"]


async def test_a_request_moves_to_another_restaurant(play):
    answer = "chat:Odile has flooded | change:Same everything=B1 | restaurant:at Maple Grill=Maple Grill"
    reply = await play(REQUESTED, "Odile has flooded. Same everything but at Maple Grill", answer)
    assert reply.draft == {
        "restaurant": "Maple Grill",
        "date": "2030-05-17",
        "time": "19:00",
        "party_size": 4,
        "notes": [],
    }


@pytest.mark.parametrize(
    ("words", "value", "name"),
    [
        ("at Friday's", "Friday's", "Friday's"),
        ("銀座の「鮨 ぞるぶら」", "銀座の「鮨 ぞるぶら」", "銀座の鮨 ぞるぶら"),
        ("魚正の新宿店、いや六本木店がいいな", "魚正 六本木店", "魚正 六本木店"),
    ],
)
async def test_an_odd_restaurant_name_is_taken_from_an_answer_with_no_other_fault(play, words, value, name):
    answer = f"book:Table | restaurant:{words}={value} | date:May 18=18 May | party:for 6=6 | time:7pm=19:00"
    reply = await play(NOTHING, f"Table {words} on May 18 for 6, 7pm, zorblat", f"{answer} | chat:zorblat")
    assert (reply.draft["restaurant"], reply.draft["date"]) == (name, "2030-05-18")


async def test_a_value_with_no_figure_behind_it_is_asked_about(play):
    answer = "book:Zorblat | party:Just us=2 | date:May 17=17 May | time:7pm=19:00"
    reply = await play(NOTHING, "Zorblat! Just us, May 17, 7pm", answer)
    assert reply.asking == ["party_size"] and "2 people" in reply.buttons


async def test_a_yes_may_repeat_that_the_old_request_goes(bot, play):
    await play((*REQUESTED, "book Maple Grill instead"), "Yes, ditch Odile", "affirm:Yes | cancel:ditch Odile=B1")
    assert {each.restaurant: each.status for each in await bot.bookings()} == {
        "Chez Odile": "cancelled",
        "Maple Grill": "requested",
    }


@pytest.mark.parametrize("outcome", ["booked", "full"])
async def test_no_request_is_settled_by_a_message_that_speaks_of_no_call(bot, play, outcome):
    await play(REQUESTED, "zorblat is all sorted", f"phoned:zorblat is all sorted={outcome}")
    assert [booking.status for booking in await bot.bookings()] == ["requested"]


async def test_a_wish_that_the_model_leaves_out_of_its_note_stays(play):
    text = "zorblat! a window seat with a high chair"
    reply = await play(DRAFT, text, "chat:zorblat | note:a window seat=seating")
    assert "high chair" in " ".join(reply.draft["notes"])
