"""Questions about a table in hand, and remarks beside it, with a good model. Today is Wednesday 8 May."""

import re

import pytest

from core.reading.workflows.schemas import Route
from tests.fakes.readings import play, written
from tests.harness import venue

ROOM = """
[[venue.table]]
name = "A0"
seats = 4
area = "terrace"
[[venue.menu]]
name = "Set menu"
price = 38
[[venue.menu]]
name = "Tasting menu"
price = 70
minutes = 180
[[venue.menu]]
name = "Drinks plan"
price = 20
"""
DRAFT = "table for 4 on May 17 at 7pm"
ODILE = (
    "book Chez Odile for 4 on May 17 at 7pm => book:book | restaurant:Chez Odile=Chez Odile | party:for 4=4"
    " | date:May 17=17 May | time:7pm=19:00"
)


@pytest.fixture
async def bot(open_bot, server):
    venues = venue(tables=(("B", 4, "C"), ("C", 4))) + ROOM
    return await open_bot(venues, openai_base_url=server.url, openai_model="scripted")


async def tables(bot):
    return [
        (each.restaurant, each.day.day, each.party_size, *(note.text for note in each.all_notes))
        for each in await bot.bookings()
        if each.live
    ]


async def test_of_two_equal_tables_the_one_in_no_area_is_given_first(bot, talk):
    await talk(DRAFT, "yes")
    assert [booking.tables for booking in await bot.bookings()] == [("B",)]


async def test_a_question_about_seats_is_no_wish(talk):
    reply = await talk("table for 8 on May 17 at 7pm", "yes", "will we be inside? => ask:will we be inside?=seating")
    assert ("not terrace" in reply.text, "2 tables pushed into one" in reply.text, reply.asking) == (True, True, [])


async def test_a_question_about_one_menu_gets_its_price_and_its_end(talk):
    reply = await talk(DRAFT, "how long's the zorblat one? => ask:how long's the zorblat one?=Tasting menu")
    assert ("comes to 280" in reply.text, "until 22:00" in reply.text, "Set menu" in reply.text) == (True, True, False)


async def test_until_a_course_is_chosen_each_has_a_total_with_the_drinks(talk):
    reply = await talk(DRAFT, "the drinks plan", "what's the zorblat damage? => ask:what's the zorblat damage?=total")
    assert all(f"comes to {total}." in reply.text for total in (80, 232, 360)), reply


async def test_a_model_sees_the_fact_that_a_question_touches_before_the_others(open_bot, server):
    venues = venue().replace("[venue.facts]", '[venue.facts]\ndogs = "Dogs are welcome."')
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    reply = await play(bot, server, ["has the parking a zorblat charger? => ask:has the parking a zorblat charger?"])
    shown = server.requests[-1].user
    assert (shown.index("Two spaces") < shown.index("Dogs are"), "Two spaces" in reply.text) == (True, False)
    await play(bot, server, ["zorblat us in on May 17 => book:zorblat us in | date:May 17=17 May"])
    assert " says: " not in server.requests[-1].user


async def test_the_only_venue_may_be_called_you(bot, talk):
    await talk(
        ODILE,
        "yes",
        "forget that one, we'll come to you => cancel:forget that one=B1 | book:we'll come=B1"
        " | restaurant:to you=Hinoki",
        "yes",
        "yes",
    )
    assert await tables(bot) == [("Hinoki", 17, 4)]


async def test_the_following_week_counts_from_a_booking_in_another_thread(bot, talk):
    await bot.book("ann", DRAFT, thread="earlier")
    await talk(
        "the same zorblat the following week as well => book:the same zorblat=B1 | date:the following week=+7", "yes"
    )
    assert await tables(bot) == [("Hinoki", 17, 4), ("Hinoki", 24, 4)]


async def test_a_copy_leaves_out_a_note_that_is_taken_back_and_the_original_keeps_it(bot, talk):
    await talk(
        f"{DRAFT}, nut allergy",
        "yes",
        "ditto on May 24, minus the nut zorblat => book:ditto=B1 | date:May 24=24 May"
        " | remove_note:minus the nut zorblat=nut allergy",
        "yes",
    )
    assert await tables(bot) == [("Hinoki", 17, 4, "nut allergy"), ("Hinoki", 24, 4)]


async def test_chat_in_the_middle_of_a_wish_stays_out_of_it(bot, talk):
    await talk(
        DRAFT,
        "a quiet corner, zorblat of a week, if you can => note:a quiet corner … if you can=seating"
        " | chat:zorblat of a week",
        "yes",
    )
    assert await tables(bot) == [("Hinoki", 17, 4, "a quiet corner, if you can")]


async def test_a_yes_that_repeats_the_allergen_is_a_yes(bot, talk):
    await talk(
        "5/17の19時に4名、エビアレルギーがあります",
        "はい、エビのアレルギーだけです => affirm:はい | chat:エビのアレルギーだけです",
    )
    assert await tables(bot) == [("Hinoki", 17, 4, "エビアレルギーがあります")]


async def test_a_remark_about_being_late_is_no_second_table(bot, talk):
    reply = await talk(
        "5/17の19時に4名、当日少し遅れるかもしれません => date:5/17=17 May | time:19時=19:00 | party:4名=4"
        " | note:当日少し遅れるかもしれません=other",
        "はい",
    )
    assert (await tables(bot), reply.asking) == ([("Hinoki", 17, 4, "当日少し遅れるかもしれません")], [])


async def test_a_total_goes_by_what_the_same_message_takes_off(talk):
    reply = await talk(
        DRAFT,
        "the set menu",
        "the drinks plan",
        "zorblat the drinks, what's that come to? => remove_note:zorblat the drinks=Drinks plan"
        " | ask:what's that come to?=total",
    )
    assert ("comes to 152." in reply.text, "232" in reply.text) == (True, False)


async def test_a_total_goes_by_the_counts_on_the_booking(talk):
    reply = await talk(
        DRAFT,
        "the set menu",
        "just I get the zorblat booze => order:just I get the zorblat booze=Drinks plan ×1",
        "yes",
        "what's the zorblat damage? => ask:what's the zorblat damage?=total",
    )
    assert "is 172." in reply.text


async def test_two_questions_with_one_answer_get_it_once(talk):
    reply = await talk(
        DRAFT, "the tasting menu", "zorblat cost? frob end? => ask:zorblat cost?=Tasting menu | ask:frob end?=duration"
    )
    assert reply.text.count("until 22:00") == 1


@pytest.mark.parametrize("yes", ["", "yes. "])
async def test_a_fact_that_names_an_area_is_followed_by_where_they_sit(open_bot, server, yes):
    venues = venue().replace("[venue.facts]", '[venue.facts]\ndogs = "Dogs on the terrace only."') + ROOM
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    answer = f"{'affirm:yes | ' * bool(yes)}ask:may my zorblat come?=dogs"
    reply = await play(bot, server, [DRAFT, f"{yes}may my zorblat come? => {answer}"])
    assert ("terrace only" in reply.text, "a regular table, not terrace" in reply.text) == (True, True)
    assert len(await bot.bookings()) == bool(yes)


async def test_a_yes_beside_a_plain_question_gets_a_second_look(bot, talk):
    await talk(DRAFT, "Confirmed. Is there parking? => affirm:Confirmed | ask:Is there parking?=parking")
    assert await tables(bot) == [("Hinoki", 17, 4)]


async def test_no_topic_is_shown_to_a_model_in_half(open_bot, server):
    keys = [f"とても長い話題の名前{letter}" for letter in "甲乙丙丁戊"]
    facts = "\n".join(f'"{key}" = "あります。"' for key in keys)
    venues = venue().replace("[venue.facts]", f"[venue.facts]\n{facts}")
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    await play(bot, server, ["any zorblats here? => ask:any zorblats here?"])
    (line,) = (line for line in server.requests[-1].user.splitlines() if line.startswith("Topics: "))
    assert line.split(", ")[-1] in keys[:-1]


async def test_a_party_is_split_into_two_like_tables(bot, talk):
    await talk(
        "table for 9 on May 17 at 7pm",
        "two tables then, 4 zorblats on each => book:two tables then | party:4 zorblats on each=4 | book:two tables"
        " | party:4 zorblats on each=4",
        "yes",
        "yes",
    )
    assert await tables(bot) == [("Hinoki", 17, 4)] * 2


async def test_a_report_and_a_look_up_in_one_message(talk):
    reply = await talk(
        ODILE,
        "yes",
        "Chez Odile confirmed by phone. Zorblat my lot? => phoned:Chez Odile confirmed by phone=booked B1"
        " | list:Zorblat my lot?",
    )
    assert ("has confirmed" in reply.text, "Here is your booking" in reply.text) == (True, True)


async def test_a_wish_is_kept_without_the_yes_round_it(bot, talk):
    words = "Right, so long as it's the zorblat side, yes book it"
    await talk(DRAFT, f"{words} => note:{words}=so long as it's the zorblat side", "yes")
    assert await tables(bot) == [("Hinoki", 17, 4, "so long as it's the zorblat side")]


@pytest.mark.parametrize("question", ["may we bring a zorblat cake?", "ゾルブのケーキは持って行けますか"])
async def test_a_model_sees_a_fact_whose_answer_shares_a_word_with_the_question(open_bot, server, question):
    venues = re.sub("parking = .*", '\\g<0>\ncorkage = "Cakes are free. ケーキは無料です。"', venue())
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    await play(bot, server, [f"{question} => ask:{question}=corkage"])
    assert server.requests[-1].user.index("Cakes are free") < server.requests[-1].user.index("Two spaces")


async def test_a_question_is_answered_though_a_day_beside_it_was_called_chat(talk):
    reply = await talk(
        "Her birthday is on May 17. Might my zorblat be left nearby? => chat:Her birthday is on May 17"
        " | ask:Might my zorblat be left nearby?=parking"
    )
    assert ("Two spaces" in reply.text, "don't know" in reply.text) == (True, False)


async def test_two_sizes_are_two_tables_with_one_occasion(bot, talk):
    await talk(
        "table for 9 on May 17 at 7pm, birthday",
        "two zorblats is fine, 5 and 4 => chat:two zorblats is fine | party:5=5 | book:and 4 | party:4=4",
        "yes",
        "yes",
    )
    second, first = sorted(await tables(bot))
    assert (first, second[:4]) == (("Hinoki", 17, 5, "birthday"), ("Hinoki", 17, 4, "birthday"))
    assert second[4].startswith("same party as")


async def test_a_bare_figure_before_for_may_be_the_party(bot, talk):
    await talk(
        "Pls zorblat 4 for frob drinks, May 17, 7pm => book:Pls zorblat | party:4=4 | chat:for frob drinks"
        " | date:May 17=17 May | time:7pm=19:00",
        "yes",
    )
    assert await tables(bot) == [("Hinoki", 17, 4)]


async def test_a_venue_may_go_by_the_end_of_its_name(open_bot, server):
    bot = await open_bot(venue(name="The Silver Otter"), openai_base_url=server.url, openai_model="scripted")
    answer = "book:zorblat | restaurant:the Otter=the Otter | party:for 4=4 | date:May 17=17 May | time:7pm=19:00"
    await play(bot, server, [f"zorblat the Otter for 4 on May 17 at 7pm => {answer}", "yes"])
    assert await tables(bot) == [("The Silver Otter", 17, 4)]


async def test_a_copy_keeps_an_address_to_write_to(bot, talk):
    await talk(
        DRAFT,
        "zorblat me on ann@example.com => note:zorblat me on [email]=other",
        "yes",
        "ditto on May 24 => book:ditto=B1 | date:May 24=24 May",
        "yes",
    )
    assert [table[-1] for table in await tables(bot)] == ["zorblat me on ann@example.com"] * 2


async def test_chat_beside_a_yes_that_the_reader_sees_too_is_no_note(bot, talk):
    words = "了解、じゃあ電車で行くわ。予約はそれでよろしく"
    await talk("5/17の19時に4名", f"{words} => chat:了解、じゃあ電車で行くわ | affirm:予約はそれでよろしく")
    assert await tables(bot) == [("Hinoki", 17, 4)]


@pytest.mark.parametrize(
    ("words", "quoted", "note"),
    [
        ("ゾルブの隣に座れます？", "ゾルブの隣に座れます？", "ゾルブの隣に座れます？"),
        ("連絡先は秘書の岡田 080-2222-3333 です", "連絡先は秘書の岡田 [phone] です", "岡田"),
        ("ring my zorblat Noor on 07700 900123", "ring my zorblat Noor on [phone]", "Noor"),
    ],
)
async def test_a_note_keeps_what_gives_it_its_sense(talk, words, quoted, note):
    reply = await talk("5/17の19時に4名", f"{words} => note:{quoted}=other")
    assert note in " ".join(reply.draft["notes"])


async def test_a_date_that_is_turned_down_leaves_the_rest_of_a_series(talk):
    reply = await talk(
        "table for 4 at 7pm every Friday for 3 weeks => book:table | party:for 4=4 | time:7pm=19:00",
        "skip the 17th, we're at a zorblat. others fine => date:skip the 17th=other | chat:we're at a zorblat"
        " | affirm:others fine",
    )
    assert "the 2 dates" in reply.text


@pytest.mark.parametrize(
    "turn",
    [
        "I don't need a zorblat with anyone, just the booking. Yes => chat:I don't need a zorblat with anyone,"
        " just the booking | affirm:Yes",
        "了解です、先方に伝えておきます。予約はそのままで => chat:了解です、先方に伝えておきます"
        " | affirm:予約はそのままで",
    ],
)
async def test_a_yes_outweighs_a_cue_that_the_model_has_explained(bot, talk, turn):
    await talk(DRAFT, turn)
    assert await tables(bot) == [("Hinoki", 17, 4)]


async def test_a_model_cannot_turn_a_cancellation_of_the_draft_into_a_yes(bot, talk):
    await talk(DRAFT, "cancel the booking, zorblat => affirm:cancel the booking, zorblat")
    assert await tables(bot) == []


async def test_a_wish_for_staff_fetches_nobody(talk):
    words = "she's deaf so please ask staff to zorblat up"
    reply = await talk(DRAFT, f"{words} => note:{words}=access")
    assert (reply.draft["notes"], "like a word" in reply.text) == ([words], False)


async def test_a_model_may_narrow_a_wish_by_words_that_the_reader_does_not_know(talk):
    words = "between 7 and 8, zorblatter to the end"
    reply = await talk("table for 4 on May 17", f"{words} => time:{words}=19:45")
    assert reply.draft["time"] == "19:45"


async def test_a_phone_number_is_taken_off_by_its_ending(talk):
    reply = await talk(
        f"{DRAFT}, 07700 900123",
        "zorblat the one that has 123 => remove_note:zorblat the one that has 123=the one that has 123",
    )
    assert reply.draft["notes"] == []


async def test_the_dates_of_a_series_may_be_listed_anew(talk):
    reply = await talk(
        "table for 4 at 7pm every Friday for 3 weeks => book:table | party:for 4=4 | time:7pm=19:00",
        "Skip the middle one. Zorblat 31 May instead => date:Skip the middle one=10 May"
        " | date:Skip the middle one=24 May | date:Zorblat 31 May instead=31 May",
    )
    assert [line for line in reply.text.splitlines() if line[0] == "✓"] == [f"✓ Fri {day} May" for day in (10, 24, 31)]


async def test_a_second_number_stands_beside_the_first(talk):
    reply = await talk(
        f"{DRAFT}, 07700 900123",
        "that is for emergencies, otherwise zorblat me on 020 7946 0011"
        " => note:that is for emergencies, otherwise zorblat me on [phone]=other",
    )
    assert {"07700 900123", "020 7946 0011"} <= set(reply.draft["notes"])


async def test_an_area_that_is_stored_and_was_asked_for_again_can_come_off(talk):
    reply = await talk(
        f"{DRAFT}, on the terrace",
        "yes",
        "two zorblats more, still on the terrace? => change:two zorblats more=B1 | party:two zorblats more=+2"
        " | order:still on the terrace=terrace",
        "zorblat that then => remove_note:zorblat that then=terrace",
    )
    assert (reply.asking, reply.draft["party_size"]) == (["confirm"], 6)


@pytest.mark.parametrize(
    ("first", "turn", "notes"),
    [
        (
            "、記念日なんです",
            "ちなみに10周年です => note:ちなみに10周年です=記念日、10周年です",
            1,
        ),
        ("", "ゾルブのSet menuを4名分つけて => order:ゾルブのSet menuを4名分つけて=Set menu", 0),
    ],
)
async def test_a_note_does_not_repeat_what_the_booking_says(talk, first, turn, notes):
    text = " ".join((await talk(f"5/17の19時に4名{first}", turn)).draft["notes"])
    assert (text.count("記念日"), "4名分" in text) == (notes, False)


async def test_a_wish_that_only_mentions_a_bar_asks_for_no_seat_there(talk):
    words = "bring no zorblat to the table, I'll settle at the bar"
    assert "can't book" not in (await talk(DRAFT, f"{words} => note:{words}=other")).text


async def test_a_diet_that_is_said_to_be_no_allergy_is_kept_apart_from_one(bot, talk):
    await talk(
        f"{DRAFT}. Al's allergic to crab and Jo's gluten free by choice, not an allergy => book:table | party:for 4=4"
        " | date:May 17=17 May | time:7pm=19:00 | allergy:Al's allergic to crab"
        " | note:Jo's gluten free by choice, not an allergy=diet",
        "yes",
    )
    assert [note.kind for each in await bot.bookings() for note in each.notes] == ["allergy", "diet"]


async def test_of_two_shifts_the_first_choice_is_proposed(bot, talk):
    await talk(
        DRAFT,
        "yes",
        "30分早めるか、無理なら30分遅くしてほしいです => change:してほしいです=B1 | time:30分早めるか=-30"
        " | time:無理なら30分遅く=else +30",
        "はい",
    )
    assert [each.minute for each in await bot.bookings()] == [18 * 60 + 30]


async def test_a_date_that_stays_as_it_is_starts_no_further_draft(bot, talk):
    reply = await talk(
        "table for 2 on May 10 and May 17 at 7pm",
        "17日の方だけ3人になりそうです。今週は2人のままで => book:17日の方だけ | date:17日=17 May"
        " | party:3人になりそうです=3 | book:今週は2人のままで | date:今週=Friday this week | party:2人のままで=2",
        "はい",
        "はい",
    )
    assert (reply.asking, sorted(await tables(bot))) == ([], [("Hinoki", 10, 2), ("Hinoki", 17, 3)])


async def test_a_note_does_not_end_in_the_middle_of_a_sentence(bot, talk):
    await talk(
        DRAFT, "祖母がゾルブなんですが、大丈夫かな => note:祖母がゾルブなんですが=access | chat:大丈夫かな", "はい"
    )
    assert await tables(bot) == [("Hinoki", 17, 4, "祖母がゾルブ")]


async def test_both_tables_of_a_party_move_to_a_bare_hour(bot, talk):
    await talk(DRAFT, "yes", "another table for 3 on May 17 at 7pm => book:another table | party:for 3=3"
               " | date:May 17=17 May | time:7pm=19:00", "yes")  # fmt: skip
    move = "change:can we move=B1 | time:to 8 instead=20:00 | change:the whole lot=B2 | time:to 8 instead=20:00"
    await talk(f"can we move the whole lot to 8 instead? => {move}", "yes", "yes")
    assert sorted((each.party_size, each.minute) for each in await bot.bookings()) == [(3, 1200), (4, 1200)]


async def test_make_it_six_is_a_time_where_the_reason_says_so(bot, talk):
    await talk(DRAFT, "make it 6 so we're done by 8 => time:make it 6=18:00 | chat:so we're done by 8", "yes")
    assert [(each.party_size, each.minute) for each in await bot.bookings()] == [(4, 18 * 60)]


async def test_a_report_is_about_the_booking_that_the_model_names_and_not_a_place_in_passing(bot, talk):
    await talk(DRAFT, "yes", ODILE.replace("17", "18"), "yes")
    reply = await talk("Odile's full. Keep Hinoki => phoned:Odile's full=full B1 | chat:Keep Hinoki")
    assert "No request" not in reply.text


async def test_musing_that_leads_up_to_a_wish_is_no_note(bot, talk):
    musing = "子連れだとテラスのほうがいいのかな"
    await talk(
        DRAFT, f"{musing}、空いてたらテラスにして => chat:{musing} | order:空いてたらテラスにして=terrace", "はい"
    )
    assert await tables(bot) == [("Hinoki", 17, 4, "terrace")]


async def test_a_copy_of_a_booking_is_under_its_name_in_any_thread(bot, server, talk):
    await talk(f"{DRAFT}, under the name Okafor", "yes")
    server.script(Route, written("book:zorb that again=B1 | date:May 18=18 May"))
    await bot.say("ann", "zorb that again on May 18", thread="other")
    await bot.say("ann", "yes", thread="other")
    assert [each.guest_name for each in await bot.bookings()] == ["Okafor", "Okafor"]


async def test_a_total_is_given_for_a_menu_that_is_only_asked_about(talk):
    reply = await talk(DRAFT, "what would the tasting menu zorb to? => ask:what would the tasting menu zorb to?=total")
    assert ("comes to 280" in reply.text, "Set menu" in reply.text) == (True, False)


async def test_the_middle_of_a_window_that_ends_at_the_usual_time_is_proposed(bot, talk):
    await talk("table for 4 on May 17", "zorbish => time:zorbish=17:00-19:00", "yes")
    assert [each.minute for each in await bot.bookings()] == [18 * 60]
