"""Turns that need a model: sums, rooms, menus and notes in loose words. Today is Wednesday 8 May."""

import pytest

from tests.fakes.readings import play
from tests.harness import venue
from tests.rooms import ROOM

DRAFT = "table for 4 on Friday at 7pm"


@pytest.fixture
async def with_model(open_bot, server):
    bot = await open_bot(ROOM, openai_base_url=server.url, openai_model="scripted")
    return lambda *turns: play(bot, server, turns)


async def test_a_course_and_its_drinks_make_one_total(with_model):
    ask = "ask:zorb the Feast=Feast | ask:and the Wine pairing zorbed=Wine pairing"
    reply = await with_model(DRAFT, f"zorb the Feast and the Wine pairing zorbed? => {ask}")
    assert ("£308" in reply.text, "£220" in reply.text) == (True, False)


async def test_a_model_may_name_the_service_charge(with_model):
    reply = await with_model(DRAFT, "any zorb charge for us? => ask:any zorb charge for us?=service_charge")
    assert "service charge of 10%" in reply.text


async def test_a_look_up_that_names_an_area_says_where_they_sit(with_model):
    reply = await with_model(DRAFT, "yes", "zorb, we're in the barn right? => list:zorb, we're in the barn right?=B1")
    assert "Seating for now: a regular table" in reply.text


async def test_the_days_after_one_that_is_turned_down_are_listed(with_model):
    reply = await with_model(DRAFT, "that's zorb, what's free next? => date:that's zorb=other | free:what's free next?")
    assert ("Sat 11 May at 19:00" in reply.buttons, "Fri 10 May" in reply.text) == (True, False)


async def test_the_earliest_from_now_is_a_wish(with_model):
    answer = "date:今日=today | party:2人=2 | chat:今からゾルブ | time:一番早い時間で=earliest"
    assert (await with_model(f"今日、今からゾルブ、2人、一番早い時間で => {answer}")).draft["time"] == "17:00"


async def test_two_weeks_may_share_a_weekday(with_model):
    answer = "book:同じ内容で=B1 | date:来週…木曜=Thursday next week | book:も取って=B1 | date:再来週の木曜=23 May"
    reply = await with_model(DRAFT, "yes", f"同じ内容で来週と再来週の木曜も取って => {answer}")
    assert (reply.draft["date"], reply.asking) == ("2030-05-16", ["confirm"])


async def test_a_wish_of_several_clauses_may_end_in_what_looks_like_a_restaurant(with_model):
    wish = "hold the bill, she'll settle it at the zorb"
    reply = await with_model(DRAFT, f"{wish} => note:{wish}")
    assert (reply.draft["restaurant"], reply.draft["notes"]) == ("Hinoki", [wish])


async def test_a_question_about_a_room_is_no_wish_for_it(open_bot, server):
    bot = await open_bot(ROOM.replace('"barn"', '"座敷"'), openai_base_url=server.url, openai_model="scripted")
    ask = "座敷って掘りごたつですか？"
    reply = await play(bot, server, ["金曜19時に6名、座敷で", "はい", f"{ask} => ask:{ask}"])
    assert (reply.asking, "分かりかねます" in reply.text) == ([], True)


@pytest.mark.parametrize(
    ("turn", "notes"),
    [
        ("don't ring the house, my mobile is 07700 900123 => note:don't ring the house, my mobile is [phone]=other", 2),
        ("I promised her fish, zorb => chat:I promised her fish, zorb", 0),
    ],
)
async def test_what_is_noted_beside_a_number_or_a_food(with_model, turn, notes):
    assert len((await with_model(DRAFT, turn)).draft["notes"]) == notes


async def test_a_question_has_the_one_topic_that_a_model_gives_it(open_bot, server):
    venues = ROOM.replace("parking =", 'payment = "Cards only."\nparking =')
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    ask = "do I have to pay for zorb parking?"
    assert "Cards only" not in (await play(bot, server, [DRAFT, f"{ask} => ask:{ask}=parking"])).text


async def test_the_service_charge_is_known_though_a_model_was_not_shown_the_topic(with_model):
    ask = "zorb, is there a service charge for zorbs?"
    assert "service charge of 10%" in (await with_model(DRAFT, f"{ask} => ask:{ask}")).text


async def test_a_dropped_draft_that_a_model_recalls_comes_back_with_its_notes(with_model):
    answer = "book:zorb it | party:zorb it=4 | date:zorb it=Friday | time:zorb it=19:00"
    reply = await with_model(f"{DRAFT}, birthday", "never mind", f"ha, zorb it => {answer}")
    assert reply.draft["notes"] == ["birthday"]


async def test_a_weekday_may_be_the_one_beside_a_later_table(with_model):
    change = "change:zorb=B1 | date:the Sunday instead=26 May"
    reply = await with_model("table for 4 on May 25 at 7pm", "yes", f"zorb the Sunday instead => {change}")
    assert reply.draft["date"] == "2030-05-26"


async def test_a_model_may_hear_the_yes_to_several_dates(with_model):
    series = "table for 4 on May 10 and May 17 at 7pm"
    reply = await with_model(series, "that's fine, do those two => affirm:that's fine, do those two")
    assert "confirmed" in reply.text


async def test_a_note_that_is_a_menus_name_orders_it(with_model):
    reply = await with_model(DRAFT, "you zorbed the drinks => note:you zorbed the drinks=Wine pairing")
    assert reply.draft["notes"] == ["Wine pairing"]


async def test_the_rest_keep_the_menu_that_one_does_without(with_model):
    words = "one of us zorbs without the Feast"
    reply = await with_model(DRAFT, "the Feast please", f"{words} => note:{words}")
    assert "Menu: Feast" in reply.text


async def test_a_model_is_shown_every_menu_before_any_price(open_bot, server):
    names = ["ランチコース", "シェフのコース", "パーティープラン", "季節の会席", "飲み放題"]
    menus = "".join(f'[[venue.menu]]\nname = "{name}"\nprice = 2800\n' for name in names)
    bot = await open_bot(venue() + menus, openai_base_url=server.url, openai_model="scripted")
    await play(bot, server, ["zorb table => book:zorb table"])
    assert all(name in server.requests[-1].user for name in names) and "ランチコース 2800" in server.requests[-1].user


async def test_a_time_that_a_model_works_out_goes_up_to_the_grid_and_a_named_one_is_refused(open_bot, server):
    bot = await open_bot(venue("slot_minutes = 30"), openai_base_url=server.url, openai_model="scripted")
    walk = "we finish at 5:30 and it's a zorb walk"
    assert (await play(bot, server, ["table for 4 on Friday", f"{walk} => time:{walk}=17:50"])).draft["time"] == "18:00"
    assert "every 30 minutes" in (await play(bot, server, ["6:20pm"])).text


async def test_a_number_may_be_said_to_be_that_of_somebody_named_earlier(with_model):
    note = "note:zorb my mobile [phone]=zorb Noor mobile [phone]"
    reply = await with_model(DRAFT, "Noor zorbs => chat:Noor zorbs", f"zorb my mobile 07700 900123 => {note}")
    assert "zorb Noor mobile 07700 900123" in reply.draft["notes"]


async def test_one_word_may_order_a_course_and_its_drinks(with_model):
    reply = await with_model(DRAFT, "zorb both => order:zorb both=Feast | order:zorb both=Wine pairing")
    assert sorted(reply.draft["notes"]) == ["Feast", "Wine pairing"]


async def test_one_persons_allergy_comes_off_a_note_about_two(open_bot, server):
    bot = await open_bot(ROOM, openai_base_url=server.url, openai_model="scripted")
    turns = [
        f"{DRAFT}. My sister is coeliac and my nephew can't have dairy",
        "zorb the dairy thing => remove_note:zorb the dairy thing=my nephew can't have dairy",
    ]
    assert (await play(bot, server, turns)).draft["notes"] == ["My sister is coeliac"]


async def test_a_total_is_for_the_party_that_the_question_names(with_model):
    ask = "zorb, what would it be for 8?"
    assert "comes to £400" in (await with_model(f"{ask} => ask:{ask}=Feast")).text


async def test_a_room_that_is_too_small_is_said_to_be(with_model):
    reply = await with_model("table for 6 on Friday at 7pm", "is the snug zorb? => ask:is the snug zorb?=snug")
    assert "The snug (up to 4 people) can't be booked for 6 people." in reply.text


async def test_a_plain_table_is_a_wish(with_model):
    reply = await with_model(DRAFT, "ゾルブ、テーブルで => chat:ゾルブ | note:テーブルで=seating")
    assert reply.draft["notes"] == ["テーブルで"]


async def test_any_day_is_one_of_the_coming_days(with_model):
    reply = await with_model(DRAFT, "what's the first zorb day? => free:what's the first | date:zorb day=any day")
    assert "Thu 9 May" in reply.text


async def test_the_week_after_counts_from_a_day_that_was_refused(open_bot, server):
    bot = await open_bot(venue("closed_dates = [2030-05-15]"), openai_base_url=server.url, openai_model="scripted")
    turns = ["5月15日19時に3人", "ゾルブ、その次の週の水曜で => chat:ゾルブ | date:その次の週の水曜で=22 May"]
    assert (await play(bot, server, turns)).draft["date"] == "2030-05-22"


@pytest.mark.parametrize(("more", "said"), [("two", "can't be booked for 5"), ("one", "can seat 4")])
async def test_a_room_is_weighed_for_a_party_that_is_only_supposed(with_model, more, said):
    ask = f"would {more} more zorb in the snug?"
    draft = "table for 3 on Friday at 7pm in the snug"
    assert said in (await with_model(draft, "yes", f"{ask} => ask:{ask}=snug")).text


async def test_a_price_without_the_drinks_leaves_them_on_the_draft(with_model):
    ask = "how much without the Wine pairing?"
    reply = await with_model(DRAFT, "Feast", "add the Wine pairing", f"{ask} => ask:{ask}=total")
    assert ("comes to £200" in reply.text, reply.draft["notes"][-1]) == (True, "add the Wine pairing")


async def test_a_yes_to_a_request_may_come_with_giving_up_the_table(with_model):
    elsewhere = "zorb Odile instead => change:zorb=B1 | restaurant:Odile=Odile"
    reply = await with_model(DRAFT, "yes", elsewhere, "yes. And zorb Hinoki => affirm:yes | cancel:And zorb Hinoki=B1")
    assert "only a request" in reply.text and "Shall I cancel" in reply.text


async def test_a_vegetarian_menu_is_noted_by_its_name_alone(open_bot, server):
    bot = await open_bot(ROOM.replace("Feast", "Vegan feast"), openai_base_url=server.url, openai_model="scripted")
    words = "we'll zorb the vegan one then"
    assert (await play(bot, server, [DRAFT, f"{words} => order:{words}=Vegan feast"])).draft["notes"] == ["Vegan feast"]


async def test_a_question_on_a_food_is_no_second_allergy(with_model):
    answer = "ask:Do you do gluten free?=allergens | allergy:My son's coeliac"
    reply = await with_model(DRAFT, f"Do you do gluten free? My son's coeliac => {answer}")
    assert reply.draft["notes"] == ["My son's coeliac"]


async def test_one_who_comes_instead_leaves_the_party_as_it_is(with_model):
    answer = "change:Al can't come=B1 | remove_note:Al can't come=Al has a nut allergy | chat:I'm bringing Bo instead"
    reply = await with_model(
        DRAFT, "Al has a nut allergy", "yes", f"Al can't come, I'm bringing Bo instead => {answer}"
    )
    assert (reply.draft["party_size"], reply.draft["notes"]) == (4, [])


async def test_the_day_that_is_to_be_kept_is_not_the_one_to_cancel(with_model):
    answer = "cancel:cancel the zorb one=B2 | chat:keep the 17th"
    turns = (DRAFT, "yes", "table for 4 on May 17 at 7pm", "yes", f"cancel the zorb one, keep the 17th => {answer}")
    assert (await with_model(*turns)).draft["date"] == "2030-05-10"


async def test_a_draft_that_is_given_up_leaves_no_note_to_the_next(with_model):
    answer = "discard:zorb that | book:get us in | party:3 of us=3 | date:Sunday=Sunday | time:6pm=18:00"
    reply = await with_model(f"{DRAFT}, birthday", f"zorb that. get us in, 3 of us, Sunday 6pm => {answer}")
    assert (reply.draft["party_size"], reply.draft["notes"]) == (3, [])


async def test_the_time_of_day_in_a_note_does_not_move_the_table(with_model):
    note = "花束をゾルブの午前中に届けさせたい"
    reply = await with_model(DRAFT, "yes", f"{note}のでよろしく => change:よろしく=B1 | note:{note}=other")
    assert (reply.draft["time"], reply.asking) == ("19:00", ["confirm"])


async def test_no_clause_of_a_wish_is_lost_to_a_shorter_note(with_model):
    wish = "she'll be paying, don't let the zorbs see the bill"
    reply = await with_model(DRAFT, f"Please note that {wish} => note:{wish}=other")
    assert "don't let the zorbs see the bill" in " ".join(reply.draft["notes"])


async def test_a_time_in_bare_digits_may_move_a_table(with_model):
    answer = "change:zorb make it=B1 | time:830=20:30 | party:n add 1=+1"
    reply = await with_model(DRAFT, "yes", f"zorb make it 830 n add 1 => {answer}")
    assert (reply.draft["time"], reply.draft["party_size"]) == ("20:30", 5)


async def test_a_course_that_will_be_chosen_later_is_not_asked_for(with_model):
    words = "コースは後でゾルブします"
    assert (await with_model(DRAFT, f"{words} => note:{words}=other")).asking == ["confirm"]
