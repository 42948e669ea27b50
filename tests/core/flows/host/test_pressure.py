"""What a host types in the middle of a service."""

import re
from datetime import timedelta
from pathlib import Path

import pytest

from core.flows.views import BookViews
from core.messages import Incoming, Place
from core.outbox import Subject
from core.replies.staff import subject_of
from tests.harness import venue

ROOM = (
    venue('staff_channel = "terminal:staff"\napprove_from = 7', (("7", 2), ("12", 4), ("14", 4)), hours="12:00-22:00")
    + """
[[venue.table]]
name = "個室"
aliases = ["Den"]
seats = 4
min_seats = 3
area = "private room"
[[venue.table]]
name = "30"
seats = 8
shared = true
area = "bar"
online = false
[[venue.menu]]
name = "鍋コース"
price = 4000
[[venue.menu]]
name = "2時間飲み放題"
aliases = ["飲放"]
[[venue.menu]]
name = "Tasting menu"
"""
)


@pytest.fixture
async def bot(open_bot):
    return await open_bot(ROOM)


async def host(bot, words):
    return await bot.say("host", f"/host {words}")


async def phoned(bot, words):
    return await bot.book("host", f"/host {words}")


async def statuses(bot, *bookings):
    return [(await bot.booking(booking)).status for booking in bookings]


async def test_which_booking_is_answered_by_number_name_day_time_or_code(bot):
    await phoned(bot, "book Al Ito for 2 today 7pm")
    second = await phoned(bot, "book Bea Ito for 2 Saturday 8pm")
    for words in ("2", "２番", "#2", "the second one", "bea", "Saturday", "土曜", "8pm", second.code.lower()):
        assert (await host(bot, "show Ito")).asking == ["booking"]
        assert (await host(bot, "0")).asking == (await host(bot, "yes")).asking == ["booking"]
        shown = await host(bot, words)
        assert (shown.asking, second.code in shown.text) == ([], True), words


@pytest.mark.parametrize(
    "question",
    [
        *("seat Ito", "change Ito to 9pm", "cancel Ito", "extend Ito 30", "move Ito to table 14", "reply Ito: hi"),
        *("move Al to 7", "walkin Ito 3", "close today", "book Kim", "cancel Al", "move Bea to table 7"),
    ],
)
async def test_no_typed_answer_to_any_question_fails(bot, caplog, question):
    await phoned(bot, "book Al Ito for 2 today 7pm")
    await phoned(bot, "book Bea Ito for 3 today 7pm")
    for words in ("99", "?", "いいえ", "Bea", "7pm", "1", "yes"):
        await host(bot, question)
        assert (await host(bot, words)).replies
        await host(bot, "cancel")
    assert "job failed" not in caplog.text


@pytest.mark.parametrize(
    ("words", "menus", "allergy"),
    [
        ("予約 森様 金曜 夜8時 4名 090-1111-2222 鍋コース 飲放 1人えびアレルギー", 2, "1人えびアレルギー"),
        ("予約 金曜 20時 4名 森様 えびアレルギー 4000円コース・2時間飲み放題", 2, "えびアレルギー"),
        ("予約 森様 卵アレルギー 鍋コース 金曜20時 4名", 1, "卵アレルギー"),
        ("book 森 for 4 Friday 8pm tasting menu nut allergy", 1, "nut allergy"),
    ],
)
async def test_menus_are_ordered_with_no_comma_before_an_allergy(bot, words, menus, allergy):
    booking = await phoned(bot, words)
    assert (booking.guest_name, booking.minute, booking.party_size, len(booking.menus)) == ("森", 1200, 4, menus)
    assert [note.text for note in booking.allergies] == [allergy]


async def test_a_menu_is_added_and_taken_off_in_a_word(bot):
    booking = await phoned(bot, "予約 森様 金曜20時 4名 鍋コース")
    for words, count in (("飲み放題追加", 2), ("飲み放題なし", 1)):
        await host(bot, f"変更 森様 {words}")
        await host(bot, "はい")
        assert len((await bot.booking(booking)).menus) == count


async def test_a_name_at_the_door_is_looked_for_in_the_book_first(bot):
    for name in ("伊藤", "森"):
        await phoned(bot, f"予約 {name}様 今日19時 3名")
    await bot.wait(hours=10)
    await host(bot, "来店 伊藤様")
    assert (await host(bot, "来店 森様 4名")).asking == ["booking"]
    await host(bot, "はい")
    await host(bot, "はい")
    assert sorted((b.status, b.party_size) for b in await bot.bookings()) == [("seated", 3), ("seated", 4)]
    await bot.tap("host", (await host(bot, "来店 森様 2名")).buttons["別のお客様"])
    assert len(await bot.bookings()) == 3
    assert "人数" in (await host(bot, "来店 林様")).text


@pytest.mark.parametrize("words", ["block the den Saturday", "move ann to table 14"])
async def test_a_party_leaves_the_area_that_it_asked_for_only_openly(bot, words):
    booking = await bot.book("ann", "4 people Saturday 7pm in the private room")
    assert "They asked for the private room." in (await host(bot, words)).text
    assert "can no longer seat you in the area" in (await host(bot, "yes")).in_thread("ann")
    now = await bot.booking(booking)
    assert (now.status, now.areas, now.tables == booking.tables) == ("confirmed", (), False)


async def test_a_table_that_has_gone_since_the_read_back_is_not_replaced_unasked(bot):
    await host(bot, "book Kim for 2 Friday 7pm")
    await bot.book("ann", "2 people Friday 7pm")
    assert "no longer the one" in (await host(bot, "yes")).text
    assert len(await bot.bookings()) == 1
    await host(bot, "yes")
    assert len(await bot.bookings()) == 2


async def test_after_midnight_today_is_the_evening_that_is_under_way(bot):
    await phoned(bot, "book Kim for 2 Friday 11pm")
    await bot.wait(days=2, hours=15, minutes=35)
    for words in ("report today", "report tonight", "sheet today", "kitchen tonight", "sheet Friday", "stop tonight"):
        assert "10 May" in (await host(bot, words)).text, words
    assert "5月10日" in (await host(bot, "集計 今夜")).text
    assert "11 May" in (await host(bot, "sheet tomorrow")).text
    for name, when in (("Lee", "12:50am"), ("Ito", "in 15 minutes"), ("Abe", "tonight 0:50")):
        assert (await phoned(bot, f"book {name} for 2 {when}")).starts_at == bot.now + timedelta(minutes=15)


@pytest.mark.parametrize(
    ("name", "phrases", "status"),
    [
        ("Davies", ["Davies are here", "the Davies party has just arrived", "check in Davies"], "seated"),
        ("O'Neill", ["O'Neill no show", "oneill didn't turn up", "O’Neill is a no-show"], "no_show"),
        ("髙木", ["無断キャンセル 高木様", "高木様無断キャンセルです", "髙木さん ノーショー"], "no_show"),
        ("ｻｲﾄｳ", ["さいとう様ご来店", "サイトウ様 到着しました"], "seated"),
        ("渡邊", ["会計 個室", "個室 お会計", "渡辺様お帰りです", "den has paid"], "finished"),
    ],
)
async def test_the_verb_has_other_names_and_may_come_last(bot, name, phrases, status):
    for words in phrases:
        booking = await phoned(bot, f'book "{name}" for 3 at table 個室')
        await host(bot, words)
        assert await statuses(bot, booking) == [status], words
        await host(bot, f"done {booking.code}")


async def test_a_party_that_is_not_here_is_not_seated(bot):
    booking = await phoned(bot, "book Davies for 2")
    for words in ("Davies not here", "Davies aren't here", "Davies nearly here"):
        await host(bot, words)
    assert await statuses(bot, booking) == ["confirmed"]


async def test_a_walk_in_goes_to_the_area_or_table_that_is_named(bot):
    for words in ("walkin 2 at the bar", "walkin 3 bar", "walkin bar 1", "walkin 2 on 14"):
        await host(bot, words)
    seated = sorted((b.party_size, *b.tables, b.guest_name) for b in await bot.bookings())
    assert seated == [(1, "30", ""), (2, "14", ""), (2, "30", ""), (3, "30", "")]


async def test_a_bare_number_is_asked_about_where_it_could_be_a_table_or_a_time(bot):
    booking = await phoned(bot, "book Sarah Ito for 2 today 8pm at table 12, 07700 900112")
    assert {"Table 7", "Time: 19:00"} <= (await host(bot, "move Sarah Ito to 7")).buttons.keys()
    await host(bot, "time")
    await host(bot, "yes")
    await host(bot, "move Sarah Ito to 7")
    await host(bot, "table")
    now = await bot.booking(booking)
    assert (now.minute, now.tables) == (19 * 60, ("7",))
    assert booking.code in (await host(bot, "who is 07700 900112?")).text


async def test_parties_swap_tables_and_can_be_unpinned(bot):
    kim, lee = [await phoned(bot, f"book {n} for 3 today 7pm at table {t}") for n, t in (("Kim", 12), ("Lee", 14))]
    for words, tables in (
        ("swap 14 and 12", "14 12"),
        ("入れ替え Kim様とLee様", "12 14"),
        ("swap 12 with den", "個室 14"),
    ):
        await host(bot, words)
        assert [(await bot.booking(b)).tables[0] for b in (kim, lee)] == tables.split()
    await phoned(bot, "book Abe for 2 today 7pm at table 7")
    assert "would not fit" in (await host(bot, "swap Abe and Lee")).text
    await host(bot, "unpin Lee")
    assert [(await bot.booking(b)).pinned for b in (kim, lee)] == [True, False]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("close Sunday lunch, boiler broken", "boiler broken"),
        ("close Sunday due to flooding", "due to flooding"),
        ("block 7 Sunday (wobbly)", "wobbly"),
        ("臨時休業 日曜 設備点検のため", "設備点検のため"),
        ("台風のため日曜は休業", "台風"),
    ],
)
async def test_a_reason_for_closing_shows_on_the_sheet(bot, words, reason):
    await host(bot, words)
    assert f": {reason}" in (await host(bot, "sheet Sunday")).text


async def test_words_that_may_limit_a_closure_are_no_reason_and_are_quoted_whole(bot):
    for words in ("Sunday lunch, except regulars", "Sunday lunch, bar stays open", "Sunday lunch and so on"):
        assert f'"{words}"' in (await host(bot, f"close {words}")).text
    assert "5月14日(火)〜5月15日(水)" in (await host(bot, "臨時休業 来週の火曜と水曜")).text


async def test_a_stop_is_lifted_without_naming_its_day(bot):
    await host(bot, "close Saturday lunch")
    await host(bot, "受付停止 土曜")
    assert "5月11日" in (await host(bot, "受付再開")).text
    asking = [(await bot.say(at, f"2 people Saturday {at}")).asking == ["confirm"] for at in ("1pm", "7pm")]
    assert asking == [False, True]


async def test_a_notice_loses_its_buttons_and_what_is_left_to_decide_is_posted_again(open_bot):
    bot = await open_bot(venue('staff_channel = "terminal:staff"\napprove_from = 3'))

    async def has_buttons(booking):
        return bool(await bot.services.store.run(lambda tx: tx.records.get(Subject, subject_of(booking))))

    pending = await bot.book("ann", "4 people Friday 7pm, nut allergy")
    assert await has_buttons(pending)
    again = await host(bot, "read ann")
    read = await bot.booking(pending)
    await bot.tap("host", again.buttons[f"Approve {pending.code}"])
    assert (await statuses(bot, read), await has_buttons(pending), await has_buttons(read)) == (
        ["confirmed"],
        False,
        False,
    )


async def test_a_booking_is_changed_by_its_form(bot):
    booking = await phoned(bot, "book Kim for 2 Friday 7pm")
    form = (await bot.tap("host", (await host(bot, "show Kim")).buttons["Change…"])).line["form"]["id"]
    values = {"name": "Kim Lee", "when": "Saturday 8pm", "party": "3", "phone": "555-0142", "notes": "celery"}
    await bot.tap("host", (await bot.send(user="host", thread="host", press=form, values=values)).buttons["Confirm"])
    now = await bot.booking(booking)
    assert (now.guest_name, now.day.day, now.minute, now.party_size, now.phone) == ("Kim Lee", 11, 1200, 3, "555-0142")


async def test_staff_of_two_venues_name_one_and_see_both_at_home(open_bot):
    bot = await open_bot(venue() + venue(name="Kaede"))
    assert "Hinoki or Kaede" in (await host(bot, "book Kim for 2 today 7pm")).text
    await phoned(bot, "book Kim for 2 today 7pm at Hinoki")
    lee = await phoned(bot, "book Lee for 2 today 7pm at Kaede")
    await host(bot, "Lee is here")
    assert (lee.restaurant, await statuses(bot, lee)) == ("Kaede", ["seated"])

    async def home(user):
        cards = await BookViews(bot.services).home(Incoming("1", Place("terminal", "desk"), f"terminal:{user}", ""))
        return "\n".join(card.plain() for card in cards)

    assert re.search(r"(?s)Hinoki.*Kim ×2.*Kaede.*Lee ×2", await home("host"))
    assert "Kim" not in await home("ann")


async def test_earlier_visits_are_found_by_phone_and_by_name_on_each_engine(open_bot, location):
    bot = await open_bot(ROOM, db=location)
    await phoned(bot, "book Kim for 2 today 7pm, 020 7946 0958")
    await phoned(bot, 'book "森 (A+B)" for 2 today 7pm')
    await bot.wait(days=1)
    for words in ("Lee for 2 today 7pm, +44 20 7946 0958", '"森 (A+B)" for 2 today 7pm'):
        assert "1 earlier visit" in (await host(bot, f"book {words}")).text


async def test_the_japanese_manuals_venue_file_takes_a_booking(open_bot):
    manual = (Path(__file__).parents[4] / "docs/ja/venue-file.md").read_text("utf-8")
    bot = await open_bot(manual.split("```")[1].removeprefix("toml"))
    booking = await phoned(bot, "予約 森様 金曜19時 5名 個室 宴会コース 飲放")
    assert (booking.tables, booking.menus) == (("桐",), ("宴会コース", "飲み放題"))
