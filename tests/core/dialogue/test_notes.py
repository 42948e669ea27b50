"""No word is lost: notes are kept, continued, corrected and taken off."""

import pytest

TABLE = "table for 4 on Friday at 7pm"
JA_TABLE = "金曜の19時に4名でお願いします"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"{TABLE}, we'd like the tasting course", "tasting course"),
        (f"{TABLE}. My father is bringing his accordion", "accordion"),
        (f"{JA_TABLE}。5000円のコースで", "5000円のコース"),
        (f"{JA_TABLE}。領収書をお願いします", "領収書"),
    ],
)
async def test_unread_words_are_read_back_and_stored(thread, text, kept):
    assert kept in (await thread.say(text)).text
    await thread.say("yes")
    assert kept in await thread.notes()


@pytest.mark.parametrize(
    "text",
    [
        "Hello there, hope you are well! I would like to book a table for 4 on Friday at 7pm if possible. Many thanks",
        "いつもお世話になっております。恐れ入りますが、金曜の19時に4名で予約をお願いできますでしょうか。",
    ],
)
async def test_politeness_is_no_note(thread, text):
    await thread.say(text, "yes")
    assert await thread.stored() == [("Fri 19:00", 4, "")]


@pytest.mark.parametrize("booked", [False, True])
@pytest.mark.parametrize(
    ("first", "then", "foods"),
    [
        ("I'm allergic to walnuts", "and lupin", ("walnuts", "lupin")),
        ("my son has an egg allergy", "oh, kiwi too", ("egg", "kiwi")),
        ("娘がそばアレルギーです", "あと、くるみも", ("そば", "くるみ")),
    ],
)
async def test_words_after_an_allergy_join_it(thread, first, then, foods, booked):
    await thread.say(TABLE, *(["yes"] if booked else []), first, then, *([] if booked else ["yes"]))
    assert all([food in await thread.allergies() for food in foods])


@pytest.mark.parametrize("aside", ["haha", "can you cater for allergies?", "no allergies", "アレルギーはありません"])
async def test_what_is_no_allergy_is_not_stored_as_one(thread, aside):
    await thread.say(TABLE, aside, "yes")
    assert await thread.allergies() == ""


async def test_a_wish_for_a_stored_booking_is_offered_first(thread):
    offer = await thread.say(TABLE, "yes", "we will be bringing a piñata")
    assert (offer.asking, await thread.notes()) == (["confirm"], "")
    await thread.say("yes")
    assert "piñata" in await thread.notes()


@pytest.mark.parametrize(
    ("wish", "withdrawal"),
    [
        ("a window seat please", "cancel the window seat request"),
        ("we'd like a birthday cake", "forget the cake"),
        ("個室を希望します", "個室の希望はキャンセルしてください"),
    ],
)
async def test_withdrawing_a_wish_leaves_the_booking(thread, wish, withdrawal):
    await thread.say(f"{TABLE}, {wish}", "yes")
    assert await thread.notes()
    await thread.say(withdrawal, "yes")
    assert await thread.stored() == [("Fri 19:00", 4, "")]


@pytest.mark.parametrize(
    "text", ["no allergy after all", "please remove the celery allergy", "アレルギーは間違いでした"]
)
async def test_an_allergy_comes_off_only_with_a_yes_and_staff_hear_of_it(thread, text):
    asked = await thread.say(f"{TABLE}, I have a celery allergy", "yes", text)
    assert asked.asking == ["confirm"]
    assert "celery" in asked.text
    assert "celery" in await thread.allergies()
    done = await thread.say("yes")
    assert await thread.notes() == ""
    assert "celery" in done.in_thread("staff")


async def test_one_allergen_of_a_list_comes_off(thread):
    asked = await thread.say(f"{TABLE}, allergic to peanuts and peas", "yes", "actually peas are fine")
    assert asked.text.endswith("peas")
    await thread.say("yes")
    assert await thread.allergies() == "allergic to peanuts"


@pytest.mark.parametrize(
    ("first", "correction", "old", "new"),
    [
        ("I'm allergic to crab", "sorry, not crab, lobster", "crab", "lobster"),
        ("えびアレルギーです", "すみません、えびじゃなくてかにでした", "えび", "かに"),
    ],
)
async def test_an_allergy_is_corrected(thread, first, correction, old, new):
    await thread.say(TABLE, first, correction, "yes")
    assert new in await thread.allergies()
    assert old not in await thread.notes()


async def test_a_tap_takes_a_note_off_a_draft(thread):
    await thread.say(f"{TABLE}, by the window. I'm allergic to mustard")
    await thread.tap("window")
    await thread.tap("Confirm")
    assert await thread.notes() == "I'm allergic to mustard"


async def test_a_tap_takes_a_note_off_a_booking(thread):
    await thread.say(TABLE, "yes", "I'm allergic to mustard")
    await thread.tap("notes")
    await thread.tap("mustard")
    assert "mustard" in await thread.allergies()
    await thread.tap("Confirm")
    assert await thread.notes() == ""


async def test_an_allergy_goes_only_on_the_booking_that_was_meant(thread):
    await thread.say(TABLE, "yes")
    await thread.beside("other").say("table for 2 on Saturday at 6pm", "yes")
    asked = await (later := thread.beside("later")).say("one of us is allergic to kiwi")
    assert asked.asking == ["booking"]
    await later.say("the saturday one")
    assert await thread.stored() == [("Fri 19:00", 4, ""), ("Sat 18:00", 2, "one of us is allergic to kiwi")]


@pytest.mark.parametrize("booked", [False, True])
async def test_a_colleagues_allergy_goes_on_the_dinner_under_their_name(thread, booked):
    await thread.say(TABLE, *(["yes"] if booked else []))
    assert (await thread.say("I'm allergic to squid", user="ben")).replies
    if not booked:
        await thread.say("yes")
    assert await thread.allergies() == "ben: I'm allergic to squid"


@pytest.mark.parametrize(
    ("form", "kept"),
    [
        ("Date: Friday\nTime: 7pm\nGuests: 4\nAllergies: lupin\nNotes: quiet corner", ("lupin", "quiet corner")),
        ("日時：金曜 19:00\n人数：4名\nアレルギー：くるみ\n備考：送別会です", ("くるみ", "送別会")),
        (f"{TABLE}\n- Ravi: no pork\n- Mei: lupin allergy", ("Ravi: no pork", "Mei: lupin allergy")),
    ],
)
async def test_a_pasted_form_is_read_line_by_line(thread, form, kept):
    await thread.say(form, "yes")
    ((when, party, notes),) = await thread.stored()
    assert (when, party) == ("Fri 19:00", 4)
    assert all(words in notes for words in kept)
    assert await thread.allergies()


@pytest.mark.parametrize(
    ("text", "name"), [(f"{TABLE} under the name Okafor", "Okafor"), (f"{JA_TABLE}。名前は森川で", "森川")]
)
async def test_a_booking_may_bear_another_name(thread, text, name):
    assert name in (await thread.say(text)).text
    await thread.say("yes")
    (booking,) = await thread.bot.bookings()
    assert (booking.guest_name, booking.owner) == (name, "terminal:ann")


@pytest.mark.parametrize(
    ("request_", "text"),
    [
        (f"{TABLE}, one has a lupin allergy", "the lupin guest stays home and you can remove that allergy"),
        (f"{JA_TABLE}。1人くるみアレルギーです", "くるみアレルギーの方が欠席なので、アレルギーの件は削除してください"),
    ],
)
async def test_the_reason_for_taking_an_allergy_off_is_no_allergy(thread, request_, text):
    await thread.say(request_, "yes", text, "yes")
    assert await thread.notes() == ""


async def test_pointing_at_an_allergy_adds_none(thread):
    await thread.say(f"{JA_TABLE}。卵アレルギーです", "yes", "先ほどのアレルギー、卵ではなく大豆でした", "yes")
    assert await thread.allergies() == "大豆アレルギーです"


@pytest.mark.parametrize("text", ["yws", "did you note the lupin?"])
async def test_a_slip_or_a_question_does_not_join_an_allergy(thread, text):
    await thread.say(f"{TABLE}, lupin allergy", text, "yes")
    assert await thread.allergies() == "lupin allergy"


async def test_a_colleague_may_continue_an_allergy_with_a_laugh(thread):
    await thread.say(TABLE, "yes")
    await thread.say("I'm allergic to squid", "and mango haha", user="ben")
    assert "mango" in await thread.allergies()


@pytest.mark.parametrize("text", [f"{TABLE}, no allergies", "金曜19時に4名、アレルギーはありません"])
async def test_having_no_allergies_leaves_the_request_whole(thread, text):
    await thread.say(text, "yes")
    assert await thread.stored() == [("Fri 19:00", 4, "")]


async def test_declining_what_was_never_noted_is_a_wish_and_discards_nothing(thread):
    await thread.say(JA_TABLE, "カウンターはなしで", "はい")
    assert await thread.notes() == "カウンターはなしで"


async def test_a_note_is_removed_by_quoting_it(thread):
    await thread.say(TABLE, "my uncle plays the tuba", 'please delete "my uncle plays the tuba"', "yes")
    assert await thread.notes() == ""


@pytest.mark.parametrize("title", ["heard back from the team:", "参加者の食事制限です"])
async def test_the_title_of_a_list_is_neither_a_note_nor_a_restaurant(thread, title):
    await thread.say(TABLE, f"{title}\n- Ravi: vegan\n- Mei: halal", "yes")
    (booking,) = await thread.bot.bookings()
    assert (booking.restaurant, await thread.notes()) == ("Hinoki", "Ravi: vegan / Mei: halal")


@pytest.mark.parametrize(
    ("first", "correction", "name"),
    [
        (f"{TABLE}, put it under Dr. Okafor", "change the name to Ines Duarte", "Ines Duarte"),
        (f"{TABLE} under Smith", "sorry, Smyth, not Smith", "Smyth"),
        (TABLE, "can you put it in my wife's name, Ines Duarte?", "Ines Duarte"),
        (f"{JA_TABLE}。名前は斉藤で", "斉藤ではなく齋藤です", "齋藤"),
        (f"{JA_TABLE}。名前は斉藤で", "名前を森川に訂正してください", "森川"),
    ],
)
async def test_the_name_is_corrected(thread, first, correction, name):
    await thread.say(first, "yes", correction, "yes")
    (booking,) = await thread.bot.bookings()
    assert (booking.guest_name, booking.notes) == (name, ())
