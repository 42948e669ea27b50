"""A flawless answer is the reading, whatever the reader had made of the words. Today is Wednesday 8 May."""

import pytest

from core.reading.workflows.schemas import Route
from tests.fakes.readings import play, written
from tests.harness import venue

ROOM = """
[[venue.table]]
name = "G1"
seats = 6
area = "garden"
pets = true
[[venue.table]]
name = "P1"
seats = 10
area = "loft"
[[venue.menu]]
name = "Set menu"
price = 40
[[venue.menu]]
name = "Tasting menu"
price = 70
"""
FACTS = """cover = "Bread and water are $3 a head."
cancellation = "Cancelling is free until the day before."
"""
DRAFT = "table for 4 on May 17 at 7pm"
BOOKED = (DRAFT, "yes")
TABLE = "book:table | party:for 4=4 | date:May 17=17 May | time:7pm=19:00"
FRIDAYS = "every Friday at 7pm for 4 until May 31"


@pytest.fixture
async def bot(open_bot, server):
    keys = 'currency = "USD"\napprove_from = 9\nstaff_channel = "terminal:staff"'
    venues = venue(keys, (("A", 6),)).replace("[venue.facts]\n", f"[venue.facts]\n{FACTS}") + ROOM
    return await open_bot(venues, openai_base_url=server.url, openai_model="scripted")


async def days(bot):
    return [f"{booking.day:%-d %b}" for booking in await bot.bookings() if booking.live]


async def test_two_notes_may_share_words(talk):
    reply = await talk(
        f"my aunt turns 80 zorblat, {DRAFT}, she uses a wheelchair => {TABLE}"
        " | note:my aunt turns 80 zorblat=occasion | note:my aunt … she uses a wheelchair=access"
    )
    assert set(reply.draft["notes"]) == {"my aunt turns 80 zorblat", "my aunt, she uses a wheelchair"}


async def test_a_note_leaves_out_the_request_between_its_pieces(talk):
    reply = await talk(
        "5月17日19時に4名、5歳の孫を連れて伺いたいのですがぞるぶら椅子を => date:5月17日=17 May | time:19時=19:00"
        " | party:4名=4 | book:伺いたいのですが | note:5歳の孫…ぞるぶら椅子=seating"
    )
    assert reply.draft["notes"] == ["5歳の孫、ぞるぶら椅子"]


async def test_a_note_may_be_joined_with_a_linking_word(talk):
    reply = await talk(
        "is a zorblat hound ok? => ask:is a zorblat hound ok?",
        f"{DRAFT}, Rufus too obviously => {TABLE} | note:Rufus too obviously=bringing Rufus, a zorblat hound",
    )
    assert reply.draft["notes"] == ["bringing Rufus, a zorblat hound"]


@pytest.mark.parametrize(
    "turn",
    [
        "it was the window table, I can fetch it tomorrow evening => staff:it was the window table, I can fetch it"
        " tomorrow evening",
        "たしか2日の夜で、カウンターの端の席でした => staff:たしか2日の夜で、カウンターの端の席でした",
        "my mobile is 090-1234-5678 => staff:my mobile is [phone]",
    ],
)
async def test_more_words_for_the_staff_begin_no_booking(talk, turn):
    reply = await talk("I left my zorblat scarf with you => staff:I left my zorblat scarf with you", turn)
    assert (reply.draft, reply.asking) == (None, [])
    assert turn.partition(" => ")[0] in reply.in_thread("staff")


async def test_the_day_on_which_they_will_write_again_is_not_booked(talk):
    reply = await talk("table for 4 at 7pm", "6月3日以降に改めてご連絡します => discard:6月3日以降に改めてご連絡します")
    assert (reply.draft, reply.asking) == (None, [])


@pytest.mark.parametrize(
    "turn",
    [
        "空いてるんですね。ではそれで => chat:空いてるんですね | affirm:ではそれで",
        "Quite so, thank you. Is zorblat needed? => affirm:Quite so | chat:thank you | ask:Is zorblat needed?=parking",
    ],
)
async def test_a_remark_does_not_hide_a_yes(bot, talk, turn):
    await talk(DRAFT, turn)
    assert await days(bot) == ["17 May"]


async def test_not_yet_keeps_the_draft(talk):
    reply = await talk(DRAFT, "whoa there, zorblat first => deny:whoa there=wait | chat:zorblat first")
    assert ("Nothing is booked or held yet" in reply.text, reply.draft["time"]) == (True, "19:00")


@pytest.mark.parametrize(
    ("words", "value"), [("out of the zorblat", "inside"), ("ぞるぶらは勘弁", "inside"), ("zorblat off", "not garden")]
)
async def test_a_room_is_ruled_out(bot, talk, words, value):
    await talk(f"{DRAFT} in the garden", "yes", f"{words} => change:{words}=B1 | order:{words}={value}", "yes")
    assert [booking.tables for booking in await bot.bookings()] == [("A",)]


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ("date:zorblat Fridays=every Friday in June", ["7 Jun", "14 Jun", "21 Jun", "28 Jun"]),
        ("date:zorblat Fridays=every Friday in June | date:frobs=skip 14 June", ["7 Jun", "21 Jun", "28 Jun"]),
        ("date:zorblat Fridays=7 June and 21 June", ["7 Jun", "21 Jun"]),
        (
            "date:zorblat=7 June | book:Fridays | date:zorblat=14 June | book:frobs | date:zorblat=28 June",
            ["7 Jun", "14 Jun", "28 Jun"],
        ),
    ],
)
async def test_a_series_takes_one_yes(bot, talk, dates, expected):
    table = "book:table | party:for 4=4 | time:7pm=19:00"
    await talk(f"table for 4 at 7pm, weekly zorblat Fridays, frobs => {table} | {dates} | chat:frobs", "yes")
    assert await days(bot) == expected


async def test_the_reason_for_skipping_a_date_is_no_note(bot, server, talk):
    await bot.say("ann", FRIDAYS)
    await talk("skip the 17th, we are all at zorblat => date:skip the 17th=skip 17 May | chat:we are all at zorblat")
    assert "Its dates: 10 May, 17 May, 24 May, 31 May" in server.requests[-1].user
    await talk("yes")
    assert await days(bot) == ["10 May", "24 May", "31 May"]
    assert not any(booking.notes for booking in await bot.bookings())


async def test_a_second_weekday_is_in_the_week_of_the_first(bot, talk):
    await talk(
        "Tuesday next week for 2 at 7pm, and Wednesday for 4 at 8pm zorblat => book:Tuesday next week"
        " | date:Tuesday next week=Tuesday next week | party:for 2=2 | time:7pm=19:00 | book:and Wednesday"
        " | date:Wednesday=Wednesday next week | party:for 4=4 | time:8pm=20:00 | chat:zorblat",
        "yes",
        "yes",
    )
    assert await days(bot) == ["14 May", "15 May"]


async def test_a_remark_on_one_menu_keeps_the_other(talk):
    reply = await talk(
        f"{DRAFT}, 1 dear zorblat and 3 cheap, the tasting menu is for our client => {TABLE}"
        " | order:1 dear zorblat=Tasting menu ×1 | order:3 cheap=Set menu ×3"
        " | note:the tasting menu is for our client=other",
        "what's the zorblat total? => ask:what's the zorblat total?=total",
    )
    assert "is $190." in reply.text


async def test_a_total_takes_in_a_charge_that_is_asked_for(talk):
    reply = await talk(
        f"{DRAFT}, set menu", "how much all in with zorblat? => ask:how much all in=total | ask:with zorblat?=cover"
    )
    assert "adds $12, which makes $172." in reply.text


async def test_whether_it_can_be_changed_later_is_answered(talk):
    reply = await talk(DRAFT, "can we zorblat it later on? => ask:can we zorblat it later on?=changes")
    assert ("by telling me here" in reply.text, "free until the day before" in reply.text) == (True, True)


@pytest.mark.parametrize(("turns", "expected"), [((), "only final when staff approve"), (("yes",), "not final until")])
async def test_a_large_party_is_told_to_wait_for_the_staff(talk, turns, expected):
    reply = await talk("table for 10 on May 17 at 7pm", *turns, "zorblat the invites? => list:zorblat the invites?")
    assert expected in reply.text


async def test_a_favour_is_not_promised(talk):
    reply = await talk(DRAFT, "could you hide the zorblat? => note:could you hide the zorblat?=other")
    assert "I can't promise that myself" in reply.text


async def test_a_model_is_shown_what_a_colleague_suggests(bot, server, talk):
    await talk(*BOOKED)
    await bot.say("kim", "7 is tight for me, how about 8pm?", thread="ann", mention=False)
    reply = await talk("zorblat her way => change:zorblat=B1 | time:her way=20:00")
    assert ("A colleague suggests: 20:00" in server.requests[-1].user, reply.draft["time"]) == (True, "20:00")


async def test_a_model_is_shown_every_topic_of_a_usual_venue(open_bot, server):
    topics = ("pets", "cake", "wifi", "music", "smoking", "payment", "address", "vouchers", "dress", "corkage", "lift")
    facts = "".join(f'{topic} = "Ask us."\n' for topic in topics)
    venues = venue("service_percent = 10").replace("[venue.facts]\n", f"[venue.facts]\n{facts}")
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    await play(bot, server, ["zorblat? => ask:zorblat?"])
    assert ", ".join((*topics, "parking", "service_charge")) in server.requests[-1].user


async def test_a_yes_that_only_accepts_the_seats_books(bot, talk):
    await talk(DRAFT, "zorblat room it is, go ahead => order:zorblat room it is=inside | affirm:go ahead")
    assert [booking.tables for booking in await bot.bookings()] == [("A",)]


async def test_a_yes_that_asks_for_other_seats_is_read_back(bot, talk):
    reply = await talk(DRAFT, "zorblat lawn it is, go ahead => order:zorblat lawn it is=garden | affirm:go ahead")
    assert (reply.asking, await days(bot)) == (["confirm"], [])


@pytest.mark.parametrize("words", ["zorblat off", "ぞるぶらは結構です"])
async def test_a_menu_is_left_off(bot, talk, words):
    await talk(f"{DRAFT}, set menu", f"{words} => order:{words}=not Set menu", "yes")
    assert [booking.menus for booking in await bot.bookings()] == [()]


async def test_a_yes_after_a_menu_was_offered_may_be_to_the_menu(talk):
    reply = await talk(
        DRAFT,
        "any zorblat within $50 each? => ask:any zorblat within $50 each?=price",
        "いいですね、それにします => chat:いいですね | order:それにします=Set menu",
    )
    assert (reply.asking, reply.draft["notes"]) == (["confirm"], ["Set menu"])


async def test_the_later_of_their_own_two_times(talk):
    reply = await talk(
        "table for 4 on May 17, 6 or 6:30, zorblat => book:table | party:for 4=4 | date:May 17=17 May | time:6=18:00"
        " | time:or 6:30=else 18:30 | chat:zorblat",
        "the later one => time:the later one=18:30",
    )
    assert reply.draft["time"] == "18:30"


async def test_chat_gives_no_name(talk):
    reply = await talk(f"zorblat, that's under budget. {DRAFT} => chat:zorblat, that's under budget | {TABLE}")
    assert "Name:" not in reply.text


async def test_a_pet_that_is_only_named_decides_the_seats(bot, talk):
    await talk(f"can Zorblat come? {DRAFT} => ask:can Zorblat come?=pets | note:Zorblat come=other | {TABLE}", "yes")
    assert [booking.tables for booking in await bot.bookings()] == [("G1",)]


async def test_the_end_of_a_note_comes_off_and_the_booking_stays(bot, talk):
    await talk(
        "5月17日19時に4名、記念日なのでぞるぶらもお願いします => date:5月17日=17 May | time:19時=19:00 | party:4名=4"
        " | note:記念日なのでぞるぶらもお願いします=occasion",
        "はい",
        "ぞるぶらは恥ずかしいのでなしで => change:なしで=B1"
        " | remove_note:ぞるぶらは恥ずかしいのでなしで=ぞるぶらもお願いします",
        "はい",
    )
    assert [(each.status, *(note.text for note in each.notes)) for each in await bot.bookings()] == [
        ("confirmed", "記念日")
    ]


async def test_a_change_reaches_each_date_that_it_names(bot, talk):
    await bot.say("ann", FRIDAYS)
    change = "change:ぞるぶらの2回は=B{} | party:5人=5"
    await talk("yes", f"ぞるぶらの2回は5人で => {change.format(3)} | {change.format(4)}", "はい", "はい")
    assert [booking.party_size for booking in await bot.bookings()] == [4, 4, 5, 5]


async def test_the_free_times_keep_to_what_they_can_do(talk):
    reply = await talk(
        "what's free on May 18 for 4, nothing zorblat => free:what's free | date:May 18=18 May | party:for 4=4"
        " | time:nothing zorblat=19:00-23:30"
    )
    assert "19:00–22:00" in reply.text


async def test_a_fact_in_their_own_words_is_found_without_a_topic(talk):
    reply = await talk("zorblat bread and water extra? => ask:zorblat bread and water extra?")
    assert ("$3 a head" in reply.text, bool(reply.in_thread("staff"))) == (True, True)


async def test_a_wish_around_two_orders_is_kept(talk):
    reply = await talk(
        f"Leaving do. {DRAFT}, garden, set menu. Hide the zorblat => {TABLE} | order:garden=garden"
        " | order:set menu=Set menu | note:Leaving do … Hide the zorblat=occasion"
    )
    assert "Hide the zorblat" in " ".join(reply.draft["notes"])


async def test_a_note_may_name_what_the_bot_has_offered(talk):
    reply = await talk(
        DRAFT, "any zorblat? => ask:any zorblat?=cover", "some frob => note:some frob=some Bread and water"
    )
    assert reply.draft["notes"] == ["some Bread and water"]


@pytest.mark.parametrize("verb", ["other", "not", "skip"])
async def test_days_are_left_out_of_a_stretch(talk, verb):
    reply = await talk(
        "zorblat evening next week bar frob and nitz, 4 people at 7pm => book:zorblat | party:4 people=4"
        " | time:7pm=19:00 | date:zorblat evening next week=any day next week"
        f" | date:bar frob={verb} Tuesday next week | date:nitz={verb} Wednesday next week"
    )
    assert reply.draft["date"] == "2030-05-16"


async def test_a_skipped_date_and_a_yes_keep_the_series(bot, talk):
    await bot.say("ann", FRIDAYS)
    await talk("Skip the 17th, zorblat. The rest are fine => date:Skip the 17th=skip 17 May | chat:zorblat"
               " | affirm:The rest are fine", "yes")  # fmt: skip
    assert await days(bot) == ["10 May", "24 May", "31 May"]


async def test_a_day_in_the_chat_beside_a_question_changes_nothing(talk):
    reply = await talk(
        DRAFT, "my wife is zorblat right now. parking? => chat:my wife is zorblat right now | ask:parking?=parking"
    )
    assert (reply.draft["date"], reply.asking) == ("2030-05-17", ["confirm"])


async def test_people_in_a_message_about_lateness_are_no_party(bot, talk):
    await talk("table for 4 today at 7pm", "yes")
    words = "ぞるぶらで10分くらい遅れます！2人は先に着いてると思います"
    reply = await talk(f"{words} => late:{words}=10")
    assert (reply.asking, "2人は先に" in reply.in_thread("staff")) == ([], True)


@pytest.mark.parametrize(
    ("answer", "allergies"),
    [
        ("Yes. Is there zorblat? => affirm:Yes | ask:Is there zorblat?=parking", ["soy allergy"]),
        ("Frob. Is there zorblat? => affirm:Frob | ask:Is there zorblat?=parking", ["nut allergy", "soy allergy"]),
        ("Yes. But zorblat? => affirm:Yes | chat:But zorblat?", ["nut allergy", "soy allergy"]),
    ],
)
async def test_only_the_readers_own_yes_takes_an_allergy_off(bot, talk, answer, allergies):
    for text in (f"{DRAFT}, nut allergy", "yes", "soy allergy", "remove the nut allergy"):
        await bot.say("ann", text)
    await talk(answer)
    assert [note.text for booking in await bot.bookings() for note in booking.notes] == allergies


async def test_how_late_they_can_come_is_answered_before_the_party_is_known(talk):
    reply = await talk("how zorblat on May 18? => free:how zorblat | time:zorblat=latest dinner | date:May 18=18 May")
    assert ("17:00–22:00" in reply.text, reply.asking) == (True, ["party_size"])


async def test_the_main_room_is_offered_and_can_be_ordered(bot, server, talk):
    await talk(f"{DRAFT}, by the zorblat => {TABLE} | order:by the zorblat=main room", "yes")
    assert "main room, garden" in server.requests[-1].user
    assert [booking.areas for booking in await bot.bookings()] == [("",)]


async def test_a_room_of_one_table_is_theirs_alone(talk):
    reply = await talk(f"{DRAFT} in the loft", "is it just zorblat up there? => ask:is it just zorblat up there?=loft")
    assert "You have the loft to yourselves." in reply.text


async def test_a_total_says_how_it_counts_children(talk):
    reply = await talk(
        f"{DRAFT}, set menu, zorblat toddler => {TABLE} | order:set menu=Set menu | note:zorblat toddler=other",
        "zorblat total? => ask:zorblat total?=total",
    )
    assert "children at the full price" in reply.text


async def test_a_colleagues_other_idea_is_no_booking_of_theirs(bot, server, talk):
    await talk(*BOOKED)
    server.script(Route, written("change:could we do | time:8 instead=20:00 | chat:zorblat"))
    assert (await bot.say("kim", "could we do 8 instead? zorblat", thread="ann")).draft is None
    assert (await bot.say("ann", "yes")).draft["time"] == "20:00"


async def test_a_time_that_is_named_beats_a_deadline_in_the_chat(talk):
    reply = await talk(
        "zorblat should be done by 6, so dinner at 7 on May 17 for 4 => chat:zorblat should be done by 6"
        " | time:dinner at 7=19:00 | date:May 17=17 May | party:for 4=4"
    )
    assert reply.draft["time"] == "19:00"


async def test_a_figure_that_repeats_the_time_is_no_party(bot, talk):
    await talk("table for 4 on May 17 at 5pm", "5 is good zorblat => affirm:5 is good zorblat")
    assert [(each.minute, each.party_size) for each in await bot.bookings()] == [(17 * 60, 4)]


async def test_a_series_may_run_from_one_date_to_another(bot, talk):
    rule = "every other Friday from 10 May to 12 June"
    await talk(
        f"alternate zorblats, 7pm for 4 => date:alternate zorblats={rule} | time:7pm=19:00 | party:for 4=4", "yes"
    )
    assert await days(bot) == ["10 May", "24 May", "7 Jun"]


async def test_a_visitors_stay_is_no_series(bot, talk):
    await talk(
        "Zorblat is in town Tues thru Thurs next week, table for 4 at 7pm => chat:Zorblat is in town Tues thru Thurs"
        " | date:Thurs next week=Thursday next week | book:table | party:for 4=4 | time:7pm=19:00",
        "yes",
    )
    assert await days(bot) == ["16 May"]


async def test_a_corrected_allergy_is_noted_once(bot, talk):
    await bot.say("ann", f"{DRAFT}, my son is allergic to peanuts")
    reply = await talk(
        "zorblat, son says its sesame not peanuts => chat:zorblat"
        " | remove_note:not peanuts=my son is allergic to peanuts"
        " | allergy:son says its sesame=my son is allergic to sesame"
    )
    assert reply.draft["notes"] == ["my son is allergic to sesame"]


@pytest.mark.parametrize(("words", "is_kept"), [("salmon works", False), ("salmon too", True), ("no salmon", True)])
async def test_only_a_dish_that_is_taken_up_is_no_allergy(open_bot, server, words, is_kept):
    venues = venue().replace("[venue.facts]\n", '[venue.facts]\ndishes = "We serve salmon."\n')
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    reply = await play(bot, server, [
        "nut allergy, any zorblat? => allergy:nut allergy | ask:any zorblat?=dishes",
        f"{words}. {DRAFT} zorblat => chat:{words} | {TABLE} | chat:zorblat",
    ])  # fmt: skip
    assert any("salmon" in note for note in reply.draft["notes"]) == is_kept


async def test_a_cake_without_a_noted_allergen_is_a_wish(bot, talk):
    await bot.say("ann", f"{DRAFT}, egg allergy")
    await talk("Zorblat! A cake without egg => chat:Zorblat | note:A cake without egg=occasion", "yes")
    assert [note.kind for booking in await bot.bookings() for note in booking.notes] == ["allergy", "occasion"]


async def test_a_word_that_ends_like_a_food_is_none(talk):
    reply = await talk(DRAFT, "たしかに。ぞるぶらなので20時で => chat:たしかに | chat:ぞるぶらなので | time:20時=20:00")
    assert reply.draft["notes"] == []


async def test_a_day_that_suits_them_better_keeps_the_time(talk):
    reply = await talk(
        DRAFT, "May 18 is more zorblat. Is it free? => date:May 18 is more zorblat=18 May | free:Is it free?"
    )
    assert (reply.draft["date"], reply.draft["time"], reply.asking) == ("2030-05-18", "19:00", ["confirm"])


async def test_a_colleagues_bare_hour_is_no_party(bot, server, talk):
    await talk(*BOOKED)
    server.script(Route, written("chat:I've got a call till 7:30 | change:could we do | time:8=20:00"))
    await bot.say("kim", "I've got a call till 7:30, could we do 8 instead?", thread="ann")
    draft = (await bot.say("ann", "yes")).draft
    assert (draft["time"], draft["party_size"]) == ("20:00", 4)


async def test_a_party_that_is_told_as_a_story_is_asked_about(talk):
    words = "2 of them cant do friday zorblat so its just the other four"
    reply = await talk("table for 6 on May 17 at 7pm", f"{words} => party:{words}=4")
    assert (reply.draft["party_size"], "4 people" in reply.buttons) == (None, True)


@pytest.mark.parametrize("value", ["20:00-23:00", "after 20:00"])
async def test_an_open_end_gets_the_first_table(talk, value):
    reply = await talk(f"May 17 for 4, post zorblat => date:May 17=17 May | party:for 4=4 | time:post zorblat={value}")
    assert reply.draft["time"] == "20:00"


@pytest.mark.parametrize(
    ("turn", "notes"),
    [
        ("ah ok downstairs is fine then. book it => chat:ah ok downstairs is fine then | affirm:book it", []),
        ("え、テラスも禁煙なんだ。ぞるぶらで => chat:え、テラスも禁煙なんだ | order:ぞるぶらで=inside", ["店内"]),
    ],
)
async def test_a_remark_on_the_seats_is_no_wish(bot, talk, turn, notes):
    await talk(DRAFT, turn, "yes")
    assert [note.text for booking in await bot.bookings() for note in booking.notes] == notes


async def test_the_name_in_an_allergy_is_not_the_bookings(bot, talk):
    await bot.say("ann", "5月17日19時に4名、名前は中村で。森様はそばアレルギーです")
    reply = await talk("ぞるぶらで5名に。森様はそのままです => chat:ぞるぶらで | party:5名=5 | chat:森様はそのままです")
    assert "お名前: 中村" in reply.text


async def test_the_weather_is_not_answered_with_a_rooms_size(talk):
    reply = await talk(f"{DRAFT} in the garden", "and if it rains zorblat? => ask:if it rains zorblat?=garden")
    assert ("can seat" in reply.text, bool(reply.in_thread("staff"))) == (False, True)


async def test_a_yes_that_follows_on_is_no_condition(bot, talk):
    await talk(
        DRAFT, "それならいける。確定で。ぞるぶらは別？ => affirm:それならいける。確定で | ask:ぞるぶらは別？=cover"
    )
    assert await days(bot) == ["17 May"]


async def test_a_wish_that_sounds_like_a_retraction_is_kept(talk):
    reply = await talk(DRAFT, "can Zorblat drop a cake off early => note:can Zorblat drop a cake off early=occasion")
    assert reply.draft["notes"] == ["can Zorblat drop a cake off early"]


async def test_a_time_may_be_four_digits(talk):
    reply = await talk("zorblat 4px 17 May 1930 => book:zorblat | party:4px=4 | date:17 May=17 May | time:1930=19:30")
    assert reply.draft["time"] == "19:30"


async def test_a_time_that_both_read_alike_is_not_asked_about(talk):
    reply = await talk(
        "table for 2 on May 17", "20時はきびしいなあ。21時いける？ => chat:20時はきびしいなあ | time:21時いける？=21:00"
    )
    assert (reply.draft["time"], reply.asking) == ("21:00", ["confirm"])


async def test_how_they_will_hear_of_an_approval_is_answered(talk):
    question = "zorblat, how will I know when it's approved?"
    reply = await talk("table for 10 on May 17 at 7pm", f"{question} => ask:{question}")
    assert ("I tell you here" in reply.text, reply.in_thread("staff")) == (True, "")


async def test_two_sentences_about_the_party_are_one_correction(talk):
    reply = await talk(
        "5月17日19時に4名",
        "遅れる人は4人とは別でした。最初4人で後から1人です => chat:遅れる人は4人とは別でした"
        " | party:最初4人で後から1人です=5",
    )
    assert (reply.draft["date"], reply.draft["party_size"]) == ("2030-05-17", 5)


async def test_the_cost_of_a_room_is_not_answered_with_its_size(talk):
    reply = await talk(f"{DRAFT} in the loft", "does the zorblat cost extra? => ask:does the zorblat cost extra?=loft")
    assert ("can seat" in reply.text, bool(reply.in_thread("staff"))) == (False, True)


async def test_a_usual_place_in_the_chat_repeats_no_visit(talk):
    reply = await talk(
        "our usual zorblat shut. table for 4 => chat:our usual zorblat shut | book:table | party:for 4=4"
    )
    assert ("earlier visit" in reply.text, reply.draft["party_size"]) == (False, 4)


async def test_the_writer_in_a_list_of_people_is_no_note(talk):
    reply = await talk(
        "Booking for May 17 7pm\n- me\n- Zorblat (veggie)\n- Frob => book:Booking | date:May 17=17 May | time:7pm=19:00"
        " | party:me…Zorblat…Frob=3 | note:Zorblat (veggie)=diet"
    )
    assert reply.draft["notes"] == ["Zorblat (veggie)"]
