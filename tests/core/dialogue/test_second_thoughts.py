"""A later value, or a bare number, against the draft in hand. Today is Wednesday 8 May."""

import pytest

from tests.harness import ONE_TABLE

DRAFT = "table for 3 on Friday at 7:30pm"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("nothing on Friday? Saturday then", {"date": "2030-05-11"}),
        ("I work till 7. 8 please", {"time": "20:00", "party_size": 3}),
        ("he's bringing his girlfriend, so one more", {"party_size": 4}),
        ("one dropped out, so 2", {"party_size": 2, "time": "19:30"}),
        ("make it 9:15", {"time": "21:15"}),
        ("my mother in law is joining too", {"party_size": 4}),
        ("義理の両親も来ます", {"party_size": 5}),
        ("the Friday after", {"date": "2030-05-17"}),
        ("no 8, we're still at work at 7", {"time": "20:00", "party_size": 3}),
        ("19時半だと間に合わないので30分遅らせてください", {"time": "20:00"}),
        ("make that one 6 people", {"party_size": 6}),
        ("妹の旦那さんが来られなくなりました", {"party_size": 2}),
        ("Tom's now bringing his partner", {"party_size": 4}),
        ("my aunt and her partner are coming too", {"party_size": 5}),
        ("15 what?", {"party_size": 3}),
    ],
)
async def test_the_outcome_stands(thread, text, wanted):
    answer = await thread.say(DRAFT, text)
    assert wanted.items() <= answer.draft.items() and answer.asking == ["confirm"]


async def test_a_bare_number_near_the_hour_is_asked_about(thread):
    answer = await thread.say(DRAFT, "8")
    assert {"8 people", "20:00"} <= answer.buttons.keys()


async def test_people_named_after_a_count_may_come_on_top_of_it(thread):
    assert (await thread.say("table on Friday at 7pm for 4 of us from work and 2 spouses")).asking == ["party_size"]


async def test_a_closed_day_is_not_among_the_choices(thread):
    answer = await thread.say("table for 2 on Monday or Tuesday at 7pm")
    assert answer.asking == ["date"] and [label for label in answer.buttons if "May" in label] == ["Tue 14 May"]


async def test_the_lunch_is_cancelled_and_not_the_dinner_in_hand(open_bot):
    bot = await open_bot("")
    lunch = await bot.book("ann", "book Blue Fig for 2 on Friday at noon")
    dinner = await bot.book("ann", "book Blue Fig for 2 on Saturday at 7pm", thread="dinner")
    for text in ("cancel the lunch", "yes"):
        await bot.say("ann", text, thread="dinner")
    assert [(await bot.booking(each)).status for each in (lunch, dinner)] == ["cancelled", "requested"]


@pytest.mark.parametrize(("text", "days"), [("skip the middle one", [9, 23]), ("skip the last one", [9, 16])])
async def test_a_date_of_a_series_is_skipped_by_its_place(thread, text, days):
    await thread.say("table for 2 every Thursday at 7pm until May 23", text, "yes")
    assert sorted(booking.day.day for booking in await thread.bot.bookings()) == days


@pytest.mark.parametrize("text", ["I was allergic to crab but grew out of it", "カニのアレルギーは治りました"])
async def test_an_outgrown_allergy_comes_off(thread, text):
    allergy = "crab allergy" if text.isascii() else "カニアレルギーです"
    await thread.say(DRAFT, allergy, text, "yes")
    assert await thread.notes() == ""


async def test_an_allergy_that_was_not_outgrown_stays(thread):
    await thread.say(DRAFT, "I was allergic to crab as a child and never grew out of it", "yes")
    assert "crab" in await thread.allergies()


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (["金曜19時に4名でお願いします。高橋です"], "高橋"),
        (["金曜19時に4名、名前は高橋で", "名前を高橋から木村に変えてください"], "木村"),
    ],
)
async def test_a_family_name_is_the_guest(thread, texts, name):
    await thread.say(*texts, "はい")
    assert [(booking.restaurant, booking.guest_name) for booking in await thread.bot.bookings()] == [("Hinoki", name)]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("was going to be 8 but Tom and Priya dropped out. Friday at 7pm", {"party_size": 6, "notes": []}),
        ("Friday at 7pm, just me and my partner, a window seat if you've got one", {"party_size": 2}),
        ("Friday at 7pm for half a dozen", {"party_size": 6, "time": "19:00"}),
        ("room for 4 on Friday? we finish at 6 so say 7", {"time": "19:00", "party_size": 4}),
        ("me n 2 mates Friday nite like 8", {"time": "20:00", "party_size": 3}),
        ("金曜19時に4名。あれるぎーは特にないです", {"party_size": 4, "notes": []}),
        ("morning! two of us on Friday, 7:30", {"time": "19:30"}),
        ("金曜19時、部長と私と先方3名で", {"party_size": 5}),
    ],
)
async def test_a_request_is_read_whole(thread, text, wanted):
    assert wanted.items() <= (await thread.say(text)).draft.items()


async def test_where_some_leave_and_others_come_the_party_is_asked_for(thread):
    assert (await thread.say(DRAFT, "yes", "Mike can't come but Lisa and her husband can")).asking == ["party_size"]


@pytest.mark.parametrize(
    "texts",
    [
        ("cancel it", "yes scrap it"),
        ("cancel it", "yeh bin it"),
        ("cancel it", "Alas, yes"),
        ("cancel it", "yes, sorry for the trouble"),
        ("キャンセルで", "はい、お手数をおかけいたします"),
        ("cancel it", "yes, sadly"),
        ("キャンセルで", "うん、すまん"),
        ("キャンセルで", "はい、そのようにお願いします"),
        ("scrap that, the meeting got moved", "yes"),
        ("so sorry, something's come up and we can't make it Friday", "yes"),
        ("出張が入ってしまって行けなくなりました", "はい"),
    ],
)
async def test_a_booking_is_called_off_as_people_say_it(thread, texts):
    await thread.say(DRAFT, "yes", *texts)
    assert await thread.stored() == []


async def test_a_no_beside_a_cancel_is_asked_about(thread):
    answer = await thread.say(DRAFT, "yes", "cancel it", "no, cancel the booking")
    assert answer.asking == ["confirm"] and await thread.stored()


@pytest.mark.parametrize(
    ("text", "left"), [("yes take the peanut one off", ""), ("yes take the kiwi one off", "peanut")]
)
async def test_a_yes_may_repeat_which_allergy_comes_off(thread, text, left):
    await thread.say(f"{DRAFT}, peanut allergy", "yes", "remove the peanut allergy", text)
    assert (await thread.allergies()).removesuffix(" allergy") == left


async def test_an_allergy_after_a_diet_is_one_of_its_own(thread):
    await thread.say("金曜19時に4名。父は糖尿で塩分控えめ希望、私はキウイで口がかゆくなります", "はい")
    assert await thread.allergies() == "私はキウイで口がかゆくなります"


@pytest.mark.parametrize(
    "text", ["I want to complain about last week", "the service was really slow", "先週の接客について苦情があります"]
)
async def test_a_complaint_reaches_staff(thread, text):
    assert text in (await thread.say(text)).in_thread("staff")


async def test_a_phone_number_is_no_part_of_a_name(thread):
    await thread.say("Date: Friday\nTime: 7pm\nParty: 2\nName: Okafor 090-1234-5678", "yes")
    assert [each.guest_name for each in await thread.bot.bookings()] == ["Okafor"]
    assert await thread.notes() == "090-1234-5678"


async def test_a_weekday_in_a_list_keeps_the_week_of_the_first(thread):
    await thread.say("来週の水曜と木曜、どちらも19時に2名", "はい")
    assert sorted(booking.day.day for booking in await thread.bot.bookings()) == [15, 16]


async def test_one_menu_goes_and_the_other_stays(open_bot):
    menus = '[[venue.menu]]\nname = "季節の会席"\nprice = 6000\n[[venue.menu]]\nname = "飲み放題"\n'
    bot = await open_bot(ONE_TABLE + menus)
    assert "6,000" in (await bot.say("ben", "会席っていくらですか")).text
    booking = await bot.book("ann", "金曜19時に4名、季節の会席で飲み放題つき")
    for text in ("飲み放題は取り消してください", "はい"):
        await bot.say("ann", text)
    assert (await bot.booking(booking)).menus == ("季節の会席",)


@pytest.mark.parametrize(("text", "day"), [("the later one", "2030-05-17"), ("the earlier one", "2030-05-10")])
async def test_earlier_and_later_go_by_the_calendar(thread, text, day):
    assert (await thread.say("table for 2 next Friday at 7pm", text)).draft["date"] == day


async def test_no_thats_perfect_books_a_draft_and_cancels_nothing(thread):
    await thread.say(DRAFT, "No that's perfect", "cancel it", "No that's perfect")
    assert len(await thread.stored()) == 1


async def test_a_form_line_with_an_allergy_and_a_seat_makes_two_notes(thread):
    await thread.say("日時：5/10 19:00\n人数：2名\n備考：そばアレルギー、窓際希望", "はい")
    assert (await thread.allergies(), await thread.notes()) == ("そばアレルギー", "そばアレルギー / 窓際希望")


async def test_where_somebody_who_is_only_named_joins_too_the_party_is_asked_for(thread):
    assert (await thread.say(DRAFT, "Priya and her partner are coming too")).asking == ["party_size"]


async def test_a_no_takes_back_only_what_follows_it(thread):
    await thread.say(f"{DRAFT}, it's Dad's birthday", "Dad's on warfarin so absolutely no grapefruit for him", "yes")
    assert "birthday" in await thread.notes() and "grapefruit" in await thread.notes()


async def test_a_question_under_a_form_leaves_its_values(thread):
    answer = await thread.say("Date: Friday\nTime: 7pm\nParty: 2\nAllergies: none thank god\nAlso is there parking?")
    assert (answer.asking, answer.draft["notes"]) == (["confirm"], []) and "Two spaces" in answer.text


@pytest.mark.parametrize("text", ["I might have to cancel Friday, leave it for now", "I don't want table 12"])
async def test_these_ask_for_no_change(thread, text):
    answer = await thread.say(DRAFT, "yes", text)
    assert "cancel this" not in answer.text and "→" not in answer.text and "closed" not in answer.text
