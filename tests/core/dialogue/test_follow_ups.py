"""Short messages that lean on a draft or a booking, with no model. Today is Wednesday 8 May."""

import pytest

DRAFT = ("table for 4 on Friday at 7pm",)
BOOKED = (*DRAFT, "yes")


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (
            (*DRAFT, "言うの忘れてました、卵アレルギーです", "はい"),
            [("Fri 19:00", 4, "言うの忘れてました、卵アレルギーです")],
        ),
        ((*DRAFT, "蟹だめです、アレルギーで", "はい"), [("Fri 19:00", 4, "蟹だめです、アレルギーで")]),
        ((*DRAFT, "two of them are vegetarian", "yes"), [("Fri 19:00", 4, "two of them are vegetarian")]),
        ((*BOOKED, "1時間後にしてください", "はい、変更お願いします"), [("Fri 20:00", 4, "")]),
        ((*BOOKED, "is there room at 8pm instead?", "yes"), [("Fri 20:00", 4, "")]),
        ((*BOOKED, "make it 4 people"), [("Fri 19:00", 4, "")]),
        ((*BOOKED, "キャンセルしたい", "いえ、予約はそのままで"), [("Fri 19:00", 4, "")]),
        ((*DRAFT, "never mind", "ok, 8pm then", "yes"), [("Fri 20:00", 4, "")]),
        ((*DRAFT, "結構です。それで"), [("Fri 19:00", 4, "")]),
        (("Friday at 7pm, my team of three and me", "yes"), [("Fri 19:00", 4, "")]),
        (("金曜の19時に、夫と子ども2人と行きます", "はい"), [("Fri 19:00", 4, "")]),
        (("Friday at 7pm for him, me and two colleagues", "yes"), [("Fri 19:00", 4, "")]),
        (("Friday at 7pm, my team of five plus me", "yes"), [("Fri 19:00", 6, "")]),
        ((*DRAFT, "nut allergy", "yes", "keep the allergy"), [("Fri 19:00", 4, "nut allergy")]),
        (("Friday at 7pm, three couples plus two kids", "yes"), [("Fri 19:00", 8, "")]),
        (("table on Friday at 7pm", "six, with the kids", "yes"), [("Fri 19:00", 6, "")]),
        ((*BOOKED, "please cancel one person", "yes"), [("Fri 19:00", 3, "")]),
        ((*BOOKED, "+1 vegan", "yes"), [("Fri 19:00", 5, "vegan")]),
        (("金曜の夜8時前くらいに2名", "はい"), [("Fri 19:45", 2, "")]),
        (("any evening next week apart from Tuesday or Wednesday, 7pm, 2 people", "yes"), [("Thu 19:00", 2, "")]),
        (("Hello! How are you today?",), []),
        (("金曜19時、私と姉夫婦とその娘、あと母で", "はい"), [("Fri 19:00", 5, "")]),
        ((*DRAFT, "Nah, I need to check with the others first", "never mind"), []),
        ((*BOOKED, "金曜の予約はキャンセルせずにお願いします"), [("Fri 19:00", 4, "")]),
        (
            ("ヴィーガンの友人がいるんですが対応できますか？", *BOOKED),
            [("Fri 19:00", 4, "ヴィーガンの友人がいるんです")],
        ),
        ((*DRAFT, "we can't get there before 8", "yes"), [("Fri 20:00", 4, "")]),
        (("the first evening sitting on Friday for 2", "yes"), [("Fri 17:00", 2, "")]),
        (("金曜19時に2名 09012345678", "はい"), [("Fri 19:00", 2, "09012345678")]),
        ((*DRAFT, "090-1234-5678", "yes", "sorry, it's 090-1234-5679", "yes"), [("Fri 19:00", 4, "090-1234-5679")]),
        ((*BOOKED, "is there room for 6?", "yes"), [("Fri 19:00", 6, "")]),
        ((*DRAFT, "ya go 4 it"), [("Fri 19:00", 4, "")]),
        (
            (*DRAFT, "090-1234-5678", "yes", "I gave you the wrong number, it ends 5679 not 5678", "yes"),
            [("Fri 19:00", 4, "090-1234-5679")],
        ),
        (
            (*DRAFT, "090-1234-5678", "電話番号を間違えていました。末尾は5679です", "はい"),
            [("Fri 19:00", 4, "090-1234-5679")],
        ),
        (("Friday at 7pm, between 4 and 6 of us", "yes"), [("Fri 19:00", 6, "")]),
        (("table for 2 at 7pm on Thursday or Friday, preferably Friday", "yes"), [("Fri 19:00", 2, "")]),
        (("木曜か金曜の19時に2名、できれば金曜で", "はい"), [("Fri 19:00", 2, "")]),
        (("table for 2 every Friday at 7pm", "no, May 18 at 6pm for 3", "yes"), [("Sat 18:00", 3, "")]),
        (("Friday at 7pm for 2, needs to be done by 9", "yes"), [("Fri 19:00", 2, "needs to be done by 9")]),
        (("木曜、一番遅い時間で2名いけますか？", "はい"), [("Thu 22:00", 2, "")]),
        (
            ("5/15と5/16の19時に2名、卵アレルギー", "木曜だけ3名にしてください", "はい", "はい"),
            [("Wed 19:00", 2, "卵アレルギー"), ("Thu 19:00", 3, "卵アレルギー")],
        ),
        (
            ("table for 2 at 7pm on May 15 and May 16", "make the 16th 8pm", "yes", "yes"),
            [("Wed 19:00", 2, ""), ("Thu 20:00", 2, "")],
        ),
    ],
)
async def test_the_book_ends_as_the_guest_meant(thread, turns, expected):
    last = await thread.say(*turns)
    assert (await thread.stored(), last.asking) == (expected, []), last


@pytest.mark.parametrize("text", ["table for 2 on a weekday next week at 7pm", "来週の平日、19時に2名"])
async def test_a_weekday_is_not_the_weekend(thread, text):
    reply = await thread.say(text)
    assert ("17" in str(reply.buttons.keys()), "18" in str(reply.buttons.keys())) == (True, False)


async def test_a_name_signs_for_both_tables(thread):
    await thread.say("table for 2 on Friday at 7pm and for 4 on Saturday at 6pm, under the name Okafor", "yes", "yes")
    assert [booking.guest_name for booking in await thread.bot.bookings()] == ["Okafor", "Okafor"]


async def test_a_friends_name_stays_on_the_friends_table(thread):
    both = "table for 4 on Friday at 7pm. My friend wants her own table for 2 on Saturday at 6pm, under the name Okafor"
    await thread.say(both, "yes", "yes")
    assert {b.party_size: b.guest_name for b in await thread.bot.bookings()} == {4: "ann", 2: "Okafor"}


async def test_somebody_who_would_like_to_host_opens_no_poll(thread):
    assert (await thread.say("I write for Dr. Marsh, who would like to host lunch on Tuesday")).flow != "poll"


@pytest.mark.parametrize("text", ["そば処やまびこってとこで", "そば処やまびこってとこ", "そば処やまびこというお店です"])
async def test_a_place_called_so_is_named_without_those_words(open_bot, text):
    bot = await open_bot("")
    await bot.say("ann", "金曜19時に2名")
    assert (await bot.say("ann", text)).draft["restaurant"] == "そば処やまびこ"


async def test_a_head_count_that_has_been_taken_opens_no_other(thread):
    assert (await thread.say(*BOOKED, "出欠を取ったら2人増えました")).draft["party_size"] == 6
