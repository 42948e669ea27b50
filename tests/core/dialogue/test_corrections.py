"""Corrections that come with their reasons. It is Wednesday 8 May 2030."""

import pytest

from tests.harness import venue


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ("my cousin is tagging along so +1", ("Fri 19:00", 5)),
        ("大人1人増やせますか", ("Fri 19:00", 5)),
        ("Dara can't make it so 3 of us", ("Fri 19:00", 3)),
        ("森さんが来れなくなったので3名で", ("Fri 19:00", 3)),
        ("can we do the day after, same time? forgot I have choir", ("Sat 19:00", 4)),
        ("その日は合唱だった。次の日の同じ時間にできますか", ("Sat 19:00", 4)),
        ("the day before please", ("Thu 19:00", 4)),
        ("could we do a little later than that?", ("Fri 19:30", 4)),
        ("もうちょい早めにできます？", ("Fri 18:30", 4)),
    ],
)
async def test_the_value_changes_and_the_reason_is_no_note(thread, correction, expected):
    await thread.say("table for 4 on Friday at 7pm", correction, "yes")
    assert await thread.stored() == [(*expected, "")]


async def test_somebody_who_drops_out_takes_only_their_own_allergy_along(thread):
    await thread.say("Date: Friday\nTime: 7pm\nParty: 4\nAllergies:\n- Dara: kiwi\n- Emil: crab")
    await thread.say("dara can't make it so 3 of us, and you can drop her allergy", "yes")
    assert await thread.stored() == [("Fri 19:00", 3, "Emil: crab")]


@pytest.mark.parametrize(
    "correction", ["she spells it Reed, with two e", "no the name should be Nora Reed", "it's spelt Nora Reed"]
)
async def test_a_name_is_respelt(thread, correction):
    await thread.say("table for 2 on Friday at 7pm under the name Nora Reid", correction, "yes")
    assert [(b.guest_name, b.notes) for b in await thread.bot.bookings()] == [("Nora Reed", ())]


async def test_another_restaurant_in_a_reason_moves_no_booking(thread):
    await thread.say("金曜19時に2名、ケーキをお願いします", "はい")
    await thread.say("デザートは他のお店にしたので、ケーキはなしでお願いします", "はい")
    assert await thread.stored() == [("Fri 19:00", 2, "")]


@pytest.mark.parametrize(
    "report",
    ["rang them, 7 was taken but they booked us in for 7:45", "電話しました。19時は満席で、19時45分で取れました"],
)
async def test_a_time_that_was_full_is_neither_the_time_nor_the_party(thread, report):
    await thread.say("book Osteria Verde for 4 on Friday at 7pm", "yes", report)
    assert [(b.status, b.minute, b.party_size) for b in await thread.bot.bookings()] == [("confirmed", 19 * 60 + 45, 4)]


@pytest.mark.parametrize("text", ["last night was lovely! 2 of us on Friday at 7pm?", "昨日はどうも。金曜19時に2名で"])
async def test_a_day_that_has_passed_is_no_rival_to_one_to_come(thread, text):
    assert (await thread.say(text)).draft["date"] == "2030-05-10"


async def test_a_question_after_two_requests_is_answered(thread):
    answer = await thread.say("2 people on Friday at 6pm and also 4 people on Saturday at 8pm, and is there parking?")
    assert "Two spaces" in answer.text and answer.draft["party_size"] == 2


async def test_a_colleagues_diet_comes_along_with_their_allergy(thread):
    await thread.say("table for 4 on Friday at 7pm", "yes")
    await thread.say("no beef for me please, and I'm allergic to kiwi", user="ben")
    assert "beef" in await thread.notes() and "kiwi" in await thread.allergies()


async def test_a_change_shows_the_allergy_that_stays(thread):
    await thread.say("table for 4 on Friday at 7pm, I'm allergic to kiwi", "yes", "make it 8pm")
    assert "kiwi" in (await thread.say("yes")).text


@pytest.mark.parametrize(
    "text", ["two more are ill now. let's call the whole thing off", "the dinner is off", "飲み会自体がなくなりました"]
)
async def test_calling_it_off_is_a_cancellation(thread, text):
    await thread.say("table for 4 on Friday at 7pm, by the window", "yes", text, "yes")
    assert not await thread.stored()


async def test_a_teams_name_is_no_restaurant(thread):
    assert (await thread.say("金曜19時に4人、マーケチームの食事会です")).draft["restaurant"] == "Hinoki"


async def test_the_writers_own_allergy_goes_on_both_of_their_requests(thread):
    await thread.say("2 people on Friday at 6pm and 4 people on Saturday at 8pm. I'm allergic to kiwi", "yes", "yes")
    assert [notes for _, _, notes in await thread.stored()] == ["I'm allergic to kiwi"] * 2


@pytest.mark.parametrize(
    ("text", "areas", "menus"),
    [
        ("could we have the set menu?", ("terrace",), ("Set menu",)),
        ("anywhere is fine", (), ()),
        ("どこでもいいです", (), ()),
    ],
)
async def test_an_area_or_a_menu_is_asked_for_in_a_question_or_in_passing(open_bot, text, areas, menus):
    room = """[[venue.table]]\nname = "T"\nseats = 4\narea = "terrace"\n[[venue.menu]]\nname = "Set menu"\nprice = 38"""
    bot = await open_bot(venue() + room)
    await bot.book("ann", "table for 2 on Friday at 7pm on the terrace")
    await bot.say("ann", text)
    await bot.say("ann", "yes")
    assert [(booking.areas, booking.menus) for booking in await bot.bookings()] == [(areas, menus)]


@pytest.mark.parametrize(
    "text", ["Can we bring our own birthday cake on Friday?", "金曜、誕生日ケーキの持ち込みはできますか？"]
)
async def test_asking_leave_to_bring_something_is_a_question_for_the_staff(thread, text):
    answer = await thread.say(text)
    assert answer.draft is None and text in answer.in_thread("staff")


@pytest.mark.parametrize(
    "texts",
    [["金曜19時に4名、ゴールド飲み放題で"], ["金曜19時に4名、飲み放題で", "飲み放題はゴールドのほうでお願いします"]],
)
async def test_a_menu_is_known_by_its_name_or_by_what_sets_it_apart(open_bot, texts):
    menus = (
        '''[[venue.menu]]\nname = "90分飲み放題"\naliases = ["飲み放題"]\n[[venue.menu]]\nname = "ゴールド飲み放題"'''
    )
    bot = await open_bot(venue() + menus)
    for text in (*texts, "はい"):
        await bot.say("ann", text)
    assert [(b.restaurant, b.menus) for b in await bot.bookings()] == [("Hinoki", ("ゴールド飲み放題",))]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("in the den", "Den"),
        ("can we be in the lounge, we have a pram", "L1"),
        ("in the lounge so the pram fits", "L1"),
    ],
)
async def test_an_area_is_known_by_the_venues_own_name_for_it(open_bot, text, table):
    tables = (("Den", "private room"), ("L1", "lounge"), ("L2", "lounge"))
    bot = await open_bot(
        venue() + "".join(f'[[venue.table]]\nname = "{n}"\nseats = 6\narea = "{a}"\n' for n, a in tables)
    )
    assert (await bot.book("ann", f"table for 4 on Friday at 7pm, {text}")).tables == (table,)


@pytest.mark.parametrize(
    "text",
    [
        "can I book a table for 4 in the den Friday at 7pm?",
        "can I book the den Friday 7pm for 4",
        "is the den free on Friday at 7pm for 4?",
    ],
)
async def test_an_area_in_the_middle_of_a_request_is_no_restaurant(open_bot, text):
    bot = await open_bot(venue() + '[[venue.table]]\nname = "Den"\nseats = 6\narea = "private room"')
    assert (await bot.book("ann", text)).tables == ("Den",)


async def test_a_japanese_change_needs_no_verb(thread):
    await thread.say("金曜19時に2名", "はい", "金曜の予約を土曜に", "はい")
    assert await thread.stored() == [("Sat 19:00", 2, "")]


@pytest.mark.parametrize("text", ["6月1日19時に2名", "6月1日の19時に2名でお願いします"])
async def test_the_first_of_a_month_is_not_once_a_month(thread, text):
    await thread.say(text, "はい")
    assert [str(booking.day) for booking in await thread.bot.bookings()] == ["2030-06-01"]


async def test_a_late_train_in_small_talk_does_not_hide_the_request(thread):
    await thread.say("what a morning, my bus was 15 minutes late. Anyway, 2 people on Friday at 6pm", "yes")
    assert await thread.stored() == [("Fri 18:00", 2, "")]


async def test_a_delay_says_how_far_to_move(thread):
    await thread.say("金曜19時に2名", "はい", "母が30分遅れるそうなので、その分ずらしてもらえますか", "はい")
    assert await thread.stored() == [("Fri 19:30", 2, "")]


@pytest.mark.parametrize("text", ["could I get the same again a week later?", "同じ内容で1週間後にもう1件お願いします"])
async def test_the_same_again_is_the_table_in_hand(thread, text):
    await thread.say("table for 3 on Friday at 7pm", "yes", text, "yes")
    assert [b.asked[0].day for b in await thread.bot.bookings() if b.asked[1:] == (19 * 60, 3)] == [10, 17]


async def test_a_need_that_is_put_as_a_question_is_noted_too(thread):
    await thread.say("金曜19時に3人。祖母が車椅子なんですが入れますか？", "はい")
    assert "車椅子" in await thread.notes()


@pytest.mark.parametrize("text", ["Afraid so", "残念ですが、そうしてください"])
async def test_a_reluctant_yes_cancels(thread, text):
    await thread.say("table for 3 on Friday at 7pm", "yes", "cancel my booking", text)
    assert not await thread.stored()


@pytest.mark.parametrize("text", ["hmm, we'll try elsewhere, thanks", "今回は見送ります"])
async def test_going_elsewhere_drops_the_draft(thread, text):
    assert (await thread.say("table for 3 on Friday at 7pm", text)).draft is None


@pytest.mark.parametrize("food", ["マンゴー", "ドラゴンフルーツ"])
async def test_one_more_food_that_is_off_limits_joins_the_allergies(thread, food):
    await thread.say(
        "金曜19時に2名、森さんは卵アレルギーです", "3名で", f"森さん{food}もダメらしいです。あと20時に変えられます？"
    )
    await thread.say("はい")
    assert f"{food}もダメ" in await thread.allergies() and (await thread.stored())[0][:2] == ("Fri 20:00", 3)


@pytest.mark.parametrize("text", ["バスが遅くなりそうなんでやっぱ20時で", "actually make it 8, my bus gets in late"])
async def test_a_late_arrival_is_the_reason_for_a_new_time(thread, text):
    await thread.say("table for 2 on Friday at 7pm", text, "yes")
    assert await thread.stored() == [("Fri 20:00", 2, "")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("すみません、名前は森じゃなくて小川でお願いします", "小川"),
        ("she wants it under her husbands name, Emil Roth", "Emil Roth"),
    ],
)
async def test_a_stored_booking_gets_another_name(thread, text, name):
    await thread.say("table for 2 on Friday at 7pm", "yes", text, "yes")
    assert [booking.guest_name for booking in await thread.bot.bookings()] == [name]


async def test_the_owners_new_head_count_is_heard_among_other_people(thread):
    await thread.say("table for 3 on Friday at 7pm", "yes")
    await thread.say("see you there", user="ben")
    await thread.say("oh and Dara is coming along too so we're 4 now", "yes")
    assert await thread.stored() == [("Fri 19:00", 4, "")]


async def test_the_earlier_one_is_a_yes(thread):
    await thread.say("金曜19時に2名", "予約一覧", "了解、じゃあさっきので予約して")
    assert await thread.stored() == [("Fri 19:00", 2, "")]


@pytest.mark.parametrize(
    "text", ["sorry all, the client pulled out so dinner's off", "承認が出なかったので今回は中止にします"]
)
async def test_the_owner_calls_it_off_in_front_of_the_others(thread, text):
    await thread.say("table for 3 on Friday at 7pm", "yes")
    await thread.say("see you there", user="ben")
    await thread.say(text, "yes")
    assert not await thread.stored()


async def test_an_allergy_does_not_reach_back_into_another_sentence(thread):
    await thread.say("金曜19時に4名、ケーキを添えてほしいです。1人かにアレルギーです", "はい")
    assert await thread.allergies() == "1人かにアレルギーです"


@pytest.mark.parametrize("text", ["結構です。これで進めてください", "変更はありません、そのままで"])
async def test_a_yes_that_begins_like_a_no_books(thread, text):
    await thread.say("金曜19時に2名", text)
    assert await thread.stored() == [("Fri 19:00", 2, "")]


async def test_a_cancellation_that_was_only_thought_of_is_none(thread):
    answer = await thread.say("金曜19時に2名", "はい", "キャンセルしようかと考えてたんですが、3名でお願いします")
    assert (answer.flow, answer.draft["party_size"]) == ("modify", 3)


async def test_those_who_are_away_are_not_counted(thread):
    assert (await thread.say("a team of 7 but three are on holiday, Friday at 7pm")).draft["party_size"] == 4


async def test_an_invitation_for_another_day_does_not_open_the_booking_that_stands(thread):
    await thread.say("金曜18時に2名", "はい")
    await thread.beside("party").say("5月23日19時に送別会、参加者を募集して")
    assert [booking.group for booking in await thread.bot.bookings()] == [None]


async def test_next_week_is_said_of_both_weekdays(thread):
    answer = await thread.say("2 people at 7pm, Thursday or Friday next week")
    assert list(answer.buttons)[:2] == ["Thu 16 May", "Fri 17 May"]


async def test_a_name_that_says_it_is_a_restaurant_is_not_doubted(thread):
    assert (await thread.say("鳥正 渋谷店を金曜19時に3名で予約したい")).draft["restaurant"] == "鳥正 渋谷店"


async def test_somebody_who_may_be_late_is_a_note_on_the_new_table(thread):
    await thread.say("table for 3 on Friday at 7pm, my sister may be a little late", "yes")
    assert "late" in await thread.notes()


async def test_a_polls_weekdays_share_their_week(thread):
    card = await thread.say("poll: Thursday or Friday next week at 7pm")
    assert "Thu 16 May" in card.text and "Thu 9 May" not in card.text
