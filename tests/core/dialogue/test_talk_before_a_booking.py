"""What is said in a question, or overheard from a colleague, with no model. Today is Wednesday 8 May."""

import pytest

from tests.harness import talk, venue

ROOM = """
[[venue.table]]
name = "G1"
seats = 6
area = "garden"
pets = true
[[venue.table]]
name = "L1"
seats = 6
area = "loft"
"""
FACTS = """dogs = "Dogs may come into the garden."
corkage = "Corkage is $25 a bottle."
"""
DRAFT = "table for 4 on May 17 at 7pm"


@pytest.fixture
async def bot(open_bot):
    venues = venue('currency = "USD"', (("A", 6),), hours="12:00-22:00")
    return await open_bot(venues.replace("[venue.facts]\n", f"[venue.facts]\n{FACTS}") + ROOM)


@pytest.mark.parametrize(
    ("question", "notes"),
    [("can we bring the dog?", ["with a pet"]), ("犬を連れて行けますか？", ["with a pet"]), ("do you allow dogs?", [])],
)
async def test_a_dog_that_was_asked_about_comes_along(bot, question, notes):
    assert (await talk(bot, question, DRAFT)).draft["notes"] == notes


async def test_a_room_that_a_dog_rules_out_leaves_the_notes(bot):
    await talk(bot, f"{DRAFT} in the loft", "yes", "we're bringing our dog", "yes")
    (booking,) = await bot.bookings()
    assert (booking.tables, [note.text for note in booking.notes]) == (("G1",), ["we're bringing our dog"])


async def test_a_price_in_dollars_is_worked_out(bot):
    assert "For 3 bottles, that is $75." in (await talk(bot, "what is the corkage for 3 bottles?")).text


async def test_a_day_off_is_said_to_be_weekly(bot):
    assert "That is so every week." in (await talk(bot, "are you open on Mondays?")).text


@pytest.mark.parametrize(
    ("suggestion", "answer", "time"),
    [
        ("could we do 8pm?", "do as Kim says", "20:00"),
        ("I'm on a call until 7:30, could we do 8 instead?", "sure, what Kim said", "20:00"),
        ("19時は厳しいです。20時にできませんか？", "キムさんに合わせます", "20:00"),
    ],
)
async def test_an_overheard_suggestion_can_be_taken_up(bot, suggestion, answer, time):
    await talk(bot, DRAFT, "yes")
    assert not (await bot.say("kim", suggestion, thread="ann", mention=False)).replies
    draft = (await talk(bot, answer)).draft
    assert (draft["time"], draft["party_size"]) == (time, 4)


async def test_a_plain_yes_is_to_the_card_and_not_to_what_was_overheard(bot):
    await talk(bot, DRAFT)
    await bot.say("kim", "could we do 8pm?", thread="ann", mention=False)
    await talk(bot, "yes")
    assert [booking.minute for booking in await bot.bookings()] == [19 * 60]


@pytest.mark.parametrize(
    "text", ["every Friday in June at 7pm for 4", "6月の毎週金曜、19時に4名", "来月の毎週金曜、19時に4名"]
)
async def test_a_series_keeps_to_its_month(bot, text):
    await talk(bot, text, "yes")
    assert [f"{booking.day:%m-%d}" for booking in await bot.bookings()] == ["06-07", "06-14", "06-21", "06-28"]


@pytest.mark.parametrize(
    "text", ["what's free on Saturday for 4, lunch or dinner?", "土曜に4人、空いてますか？昼でも夜でも"]
)
async def test_either_meal_shows_the_whole_day(bot, text):
    reply = await talk(bot, text)
    assert ("12:00" in reply.text, "22:00" in reply.text) == (True, True)


@pytest.mark.parametrize("denial", ["アレルギーとかは特にないです", "アレルギーとちゃうで"])
async def test_a_denial_is_no_allergy(bot, denial):
    await talk(bot, f"5月17日の19時に4名。{denial}", "はい")
    assert [note for booking in await bot.bookings() for note in booking.notes if note.kind == "allergy"] == []
    assert len(await bot.bookings()) == 1


@pytest.mark.parametrize(
    "text", ["Team dinner May 17, 6pm. Headcount is 5", "no need to count heads, a table on May 17 at 6pm for 5"]
)
async def test_a_head_count_that_is_known_opens_no_poll(bot, text):
    assert (await talk(bot, text)).draft["party_size"] == 5


async def test_both_weekdays_are_in_the_week_that_is_named_first(bot):
    reply = await talk(bot, "来週の木曜か金曜、19時に4名")
    assert ("5月16日" in reply.text, "5月17日" in reply.text, "5月10日" in reply.text) == (True, True, False)


async def test_the_weekday_of_the_card_is_its_day(bot):
    assert (await talk(bot, DRAFT, "金曜で、名前は森でとっておいてください")).draft["date"] == "2030-05-17"


async def test_an_earlier_sentence_is_no_part_of_an_allergy(bot):
    await talk(bot, DRAFT, "yes")
    await bot.say(
        "kim",
        "I might tag along if there is room for it, was never on the roster! fyi I'm allergic to prawns",
        thread="ann",
        mention=False,
    )
    (booking,) = await bot.bookings()
    assert [note.text for note in booking.all_notes] == ["I'm allergic to prawns"]


async def test_a_yes_may_repeat_which_allergy_goes(bot):
    await talk(
        bot, "5月17日19時に4名、エビアレルギーです", "はい", "エビじゃなくてカニでした", "はい、エビは大丈夫です"
    )
    (booking,) = await bot.bookings()
    assert [note.text for note in booking.notes] == ["カニアレルギーです"]


async def test_a_dropped_draft_is_taken_up_as_the_earlier_one(bot):
    assert (await talk(bot, "5月17日19時に4名", "やめます", "やっぱさっきのでお願い")).draft["date"] == "2030-05-17"


async def test_a_table_outdoors_is_said_even_beside_an_answer(open_bot):
    bot = await open_bot(venue("", (("A", 2),)) + ROOM.replace("seats = 6", "seats = 4", 1))
    assert "Seating for now: garden" in (await talk(bot, f"{DRAFT}. Is there parking?")).text


@pytest.mark.parametrize("day", ["last Friday of the month in June", "6月末の最終金曜"])
async def test_the_last_friday_of_a_named_month(bot, day):
    assert (await talk(bot, f"{day}, 19:00, 4 people")).draft["date"] == "2030-06-28"


async def test_a_yes_may_repeat_which_allergy_stays(bot):
    await talk(bot, f"{DRAFT}, nut allergy", "yes", "soy allergy", "remove the nut allergy", "yes, soy only")
    assert [note.text for booking in await bot.bookings() for note in booking.notes] == ["soy allergy"]


async def test_the_last_sitting_is_among_the_free_times(open_bot):
    bot = await open_bot(venue(hours="17:00-21:45"))
    assert "17:00–21:45" in (await talk(bot, "what's free on Saturday?")).text


async def test_the_price_of_what_they_wish_for_is_told(open_bot):
    bot = await open_bot(venue().replace("[venue.facts]\n", '[venue.facts]\nparties = "We bake a cake for $30."\n'))
    assert "We bake a cake for $30." in (await talk(bot, f"{DRAFT}, with a birthday cake")).text


MENUS = """
[[venue.menu]]
name = "Lunch menu"
price = 20
[[venue.menu]]
name = "Tasting menu"
price = 70
[[venue.menu]]
name = "Wine pairing"
price = 30
"""


@pytest.fixture
async def priced(open_bot):
    return await open_bot(venue('service_percent = 10\nservice_hours = "17:00-23:00"', hours="12:00-22:00") + MENUS)


async def test_a_lunch_has_no_evening_service_charge(priced):
    reply = await talk(priced, f"{DRAFT}, tasting menu", "how much is lunch?")
    assert ("comes to 80." in reply.text, "88" in reply.text) == (True, False)


async def test_drinks_are_added_to_the_course_that_was_just_priced(priced):
    reply = await talk(priced, DRAFT, "how much is the tasting menu?", "how much is the wine pairing?")
    assert "comes to 400." in reply.text


@pytest.mark.parametrize("line", ["コース：Tasting menu＋Wine pairing", "Menu: tasting menu and wine pairing"])
async def test_a_forms_line_of_menus_is_no_note_besides(priced, line):
    reply = await talk(priced, f"Date: May 17\nTime: 7pm\nParty: 4\n{line}")
    assert reply.draft["notes"] == ["Tasting menu", "Wine pairing"]


async def test_a_budget_in_ten_thousands_is_no_time(bot):
    draft = (await talk(bot, "5月17日に4名で予約、ひとり1万以内で")).draft
    assert (draft["time"], draft["party_size"]) == (None, 4)


@pytest.mark.parametrize(
    "text", ["盲導犬を連れた友人と5月17日19時に2名", f"{DRAFT}, bringing the dog, she is a guide dog"]
)
async def test_a_guide_dog_is_no_pet(bot, text):
    assert "with a pet" not in (notes := (await talk(bot, text)).draft["notes"]) and "ペット連れ" not in notes


async def test_a_colleague_who_joins_with_an_allergy_is_answered_on_both(bot):
    await talk(bot, DRAFT, "yes")
    reply = await bot.say("kim", "count me in too! I'm allergic to prawns", thread="ann", mention=False)
    assert ("prawns" in reply.text, "only they can change it" in reply.text) == (True, True)
    assert (await talk(bot, "yes")).draft["party_size"] == 5


async def test_a_day_of_the_month_may_be_in_the_month_that_was_offered(open_bot):
    bot = await open_bot(venue("closed_dates = [2030-07-13]"))
    assert "11 Jul" in (await talk(bot, "table for 4 on July 13 at 7pm", "the 11th")).text


async def test_between_two_services_the_next_is_offered_too(open_bot):
    bot = await open_bot(venue().replace('sat = ["17:00-22:00"]', 'sat = ["11:30-14:00", "17:00-22:00"]'))
    assert "13:30, 14:00, or 17:00" in (await talk(bot, "table for 4 on Saturday at 3pm")).text


async def test_a_party_that_rules_days_out_wants_no_poll(bot):
    reply = await talk(bot, "find a night next week for 4 of us, anything but Tuesday or Wednesday, at 7pm")
    assert (reply.flow, reply.draft["party_size"]) == ("new", 4)


async def test_a_total_names_the_cover_charge(open_bot):
    venues = venue().replace("[venue.facts]\n", '[venue.facts]\nbread = "The cover charge is 3 each."\n')
    bot = await open_bot(venues + MENUS)
    assert "cover charge is 3" in (await talk(bot, f"{DRAFT}, tasting menu", "how much is that in total?")).text


async def test_with_no_card_open_a_yes_is_to_what_was_overheard(bot):
    await talk(bot, DRAFT, "yes")
    await bot.say("kim", "could we do 8pm?", thread="ann", mention=False)
    reply = await bot.say("ann", "yes please")
    assert (reply.draft["time"], reply.asking) == ("20:00", ["confirm"])


async def test_a_room_that_is_fine_too_is_the_second_choice(bot):
    await talk(bot, f"{DRAFT}, outside if it's nice, but inside is fine too", "yes")
    assert [booking.tables for booking in await bot.bookings()] == [("G1",)]


async def test_a_colleagues_hour_is_not_also_the_party(bot):
    await talk(bot, DRAFT, "yes")
    await bot.say("kim", "I can't get there before 8, could we do 8 instead?", thread="ann", mention=False)
    draft = (await talk(bot, "do what Kim said")).draft
    assert (draft["time"], draft["party_size"]) == ("20:00", 4)


@pytest.mark.parametrize("words", ["息子は辛いものが食べられないです", "my son can't eat spicy food"])
async def test_spicy_food_is_a_matter_of_diet(bot, words):
    await talk(bot, DRAFT, words, "yes")
    assert [note.kind for booking in await bot.bookings() for note in booking.notes] == ["diet"]


@pytest.mark.parametrize("question", ["how much is it if we split it between 3?", "3人で割ると一人いくらですか？"])
async def test_a_bill_is_split_among_fewer(priced, question):
    assert "102.67" in (await talk(priced, f"{DRAFT}, tasting menu", question)).text


async def test_a_budget_may_be_before_service(priced):
    reply = await talk(priced, DRAFT, "which menu is within $70 a head before tip?")
    assert ("Tasting menu (70)" in reply.text, "before any service charge" in reply.text) == (True, True)


async def test_a_couple_of_bottles_are_two(bot):
    assert "that is $50." in (await talk(bot, "we have a couple of bottles. what is the corkage?")).text


async def test_asking_whether_a_room_is_out_does_not_refuse_it(open_bot):
    bot = await open_bot(venue() + ROOM.replace("loft", "個室"))
    assert (await talk(bot, "5月17日19時に4名", "個室は無理ですか？")).draft["notes"] == []


async def test_a_bare_number_among_colleagues_is_an_hour(bot):
    await talk(bot, DRAFT, "yes")
    await bot.say("kim", "8 would be better", thread="ann", mention=False)
    draft = (await talk(bot, "do what Kim said")).draft
    assert (draft["time"], draft["party_size"]) == ("20:00", 4)
