import pytest

from core.flows.views import BookViews
from core.messages import Incoming, Place
from tests.harness import venue

ROOM = (("1", 2), ("2", 4))
CHANNEL = 'staff_channel = "terminal:staff"'


@pytest.fixture
async def bot(open_bot):
    return await open_bot(venue(CHANNEL, ROOM))


async def host(bot, words):
    return await bot.say("host", f"/host {words}")


async def phoned(bot, words):
    return await bot.book("host", f"/host book {words}")


async def test_a_booking_is_named_by_name_or_phone_and_namesakes_are_asked_about(bot):
    tonight = await phoned(bot, "José de Souza for 2 today 5pm, 020 7946 0958")
    later = await phoned(bot, "Ana Souza for 2 Saturday 7pm")
    assert tonight.code in (await host(bot, "find +44 20 7946 0958")).text
    assert (await host(bot, "seat jos")).asking == ["booking"]
    assert (await bot.booking(tonight)).status == "confirmed"
    await host(bot, "seat souza")
    asked = await host(bot, "cancel Souza")
    await bot.tap("host", asked.buttons["2. Ana Souza, Sat 11 May at 19:00"])
    await host(bot, "yes")
    assert [(await bot.booking(b)).status for b in (tonight, later)] == ["seated", "cancelled"]


async def test_labels_change_what_they_name_and_nothing_else(bot):
    booking = await phoned(bot, "Kim for 2 Thursday 7pm, corner please")
    await host(bot, "change Kim phone: 555-0142 remove: corner note: Friday Club, 8 of them")
    await host(bot, "yes")
    now = await bot.booking(booking)
    assert (now.guest_name, now.phone, now.asked) == ("Kim", "555-0142", booking.asked)
    assert [note.text for note in now.notes] == ["Friday Club, 8 of them"]


async def test_a_move_pins_the_party_and_staff_hear_who_made_way(bot):
    kim, lee = [await phoned(bot, f"{name} for 2 today 7pm") for name in ("Kim", "Lee")]
    moved = await host(bot, "move Kim to table 2")
    assert "I moved Lee ×2 (Wed 8 May at 19:00) from table 2 to table 1" in moved.in_thread("staff")
    await host(bot, "cancel Lee")
    await host(bot, "yes")
    assert (await bot.say("ann", "4 people today 7pm")).asking == ["time"]
    assert [(await bot.booking(b)).tables for b in (kim, lee)] == [("2",), ("1",)]


async def test_hours_and_size_are_overridden_only_after_a_warning(bot):
    asked = await host(bot, "book Kim for 5 Thursday 11pm at table 2")
    assert asked.text.count("⚠") == 2
    assert await bot.bookings() == []
    await bot.tap("host", asked.buttons["Confirm"])
    assert "anyway?" in (await host(bot, "move Kim to table 1")).text
    assert [(b.minute, b.party_size, b.tables) for b in await bot.bookings()] == [(23 * 60, 5, ("2",))]
    await host(bot, "yes")
    assert (await bot.bookings())[0].tables == ("1",)


async def test_walk_ins_are_seated_at_once_or_queued_and_called(bot):
    await bot.wait(hours=9)
    await host(bot, "walkin 3")
    await host(bot, "extend table 2 30 minutes")
    await bot.wait(minutes=100)
    asked = await host(bot, "walkin Patel 4")
    assert "about 50 minutes" in asked.text
    await bot.tap("host", asked.buttons["Confirm"])
    await bot.wait(minutes=55)
    await bot.tap("host", (await host(bot, "done table 2")).buttons["Seat Patel"])
    seated = [(b.status, b.tables, f"{b.local:%H:%M}", b.source) for b in await bot.bookings()]
    assert seated == [("finished", ("2",), "18:00", "walk_in"), ("seated", ("2",), "20:35", "walk_in")]


@pytest.mark.parametrize("verb", ["done", "noshow"])
async def test_a_table_is_not_cleared_before_its_time(bot, verb):
    booking = await phoned(bot, "Kim for 2 today 7pm")
    assert "not due until 19:00" in (await host(bot, f"{verb} Kim")).text
    assert await bot.booking(booking) == booking


async def test_a_range_of_days_is_read_back_and_one_day_can_be_opened_again(bot):
    booking = await bot.book("ann", "2 people 15 May 7pm")
    assert booking.code in (await host(bot, "close 14 to 16 May")).text
    await host(bot, "yes")
    await host(bot, "open 15 May")
    asking = [(await bot.say(f"g{day}", f"2 people {day} May 7pm")).asking for day in (14, 15, 16, 17)]
    assert asking == [["date"], ["confirm"], ["date"], ["confirm"]]


async def test_one_service_is_closed_and_another_only_stops_taking_guests(open_bot):
    bot = await open_bot(venue(tables=ROOM, hours="12:00-22:00"))
    lunch, dinner = [await bot.book(user, f"2 people Thursday {at}") for user, at in (("a", "1pm"), ("b", "7pm"))]
    await host(bot, "close Thursday lunch")
    await host(bot, "yes")
    await host(bot, "stop Thursday dinner")
    assert [(await bot.booking(b)).status for b in (lunch, dinner)] == ["cancelled", "confirmed"]
    assert (await bot.say("cy", "2 people Thursday 7pm")).asking != ["confirm"]
    assert (await phoned(bot, "Kim for 2 Thursday 7pm")).status == "confirmed"
    await host(bot, "open Thursday dinner")
    sheet = (await host(bot, "sheet Thursday")).text
    assert "Closed 12:00–15:59" in sheet
    assert "can't book" not in sheet


async def test_the_sheet_leads_with_what_is_due_and_knows_the_guest(bot):
    await phoned(bot, "Kim for 2 today 5pm, 020 7946 0958")
    await bot.wait(hours=9)
    await host(bot, "noshow Kim")
    await phoned(bot, "Lee for 2 Thursday 9:30pm, sesame")
    await phoned(bot, "Ito for 4 Thursday 6pm")
    await phoned(bot, "Mr Kim for 2 Thursday 5pm, +44 20 7946 0958")
    assert "duplicate" in (await host(bot, "book ito for 2 Thursday 7pm")).text
    await host(bot, "cancel")
    await bot.wait(hours=23, minutes=10)
    sheet = await host(bot, "sheet")
    order = ("Overdue", "Mr Kim ×2", "1 no-show", "Next", "Ito ×4", "sesame", "Dinner", "21:30–23:30 Lee")
    assert sorted(order, key=sheet.text.index) == list(order)
    assert {"Seat Mr Kim", "No-show Mr Kim", "Seat Ito", "Allergy read Lee"} <= sheet.buttons.keys()
    assert sheet.replies[0]["image"]["name"] == "tables-2030-05-09.png"
    assert (await host(bot, "kitchen")).text.splitlines()[-2:] == [
        "21:30 table 1 · Lee ×2",
        "  ↳ ⚠ Allergy (noted): sesame",
    ]


async def test_staff_write_to_a_guest_and_the_answer_comes_back_once(bot):
    booking = await bot.book("ann", "2 people Thursday 7pm")
    sent = await host(bot, "reply ann: Would 8pm do? Say yes or no.")
    assert "Would 8pm do? Say yes or no." in sent.in_thread("ann")
    assert "Sure, 8pm" in (await bot.say("ann", "Sure, 8pm", mention=False)).in_thread("staff")
    assert (await bot.booking(booking)).asked == booking.asked
    assert not (await bot.say("ann", "thanks", mention=False)).in_thread("staff")


async def test_an_allergy_in_a_guests_answer_also_goes_on_the_booking(bot):
    booking = await bot.book("ann", "2 people Thursday 7pm")
    await host(bot, f"reply {booking.code} Any allergies?")
    assert "lupin" in (await bot.say("ann", "I'm allergic to lupin")).in_thread("staff")
    assert (await bot.booking(booking)).unread_allergy


async def test_a_question_is_answered_from_its_notice_until_the_asker_is_forgotten(bot):
    reply = (await bot.say("ann", "do you charge corkage?")).buttons["Reply…"]
    assert "form" not in (await bot.tap("ben", reply)).line
    form = (await bot.tap("host", reply)).line["form"]["id"]
    assert not (await bot.send(user="ben", thread="ben", press=form, values={"text": "No"})).in_thread("ann")
    sent = await bot.send(user="host", thread="staff", press=form, values={"text": "£10 a bottle"})
    assert "£10 a bottle" in sent.in_thread("ann")
    await bot.say("ann", "forget me")
    await bot.say("ann", "yes")
    assert "no longer" in (await bot.send(user="host", thread="staff", press=form, values={"text": "Hi"})).text


async def test_a_phone_booking_is_taken_by_form_and_buttons_alone(bot):
    form = (await bot.tap("host", (await host(bot, "sheet")).buttons["New booking…"])).line["form"]["id"]
    values = {"name": "May 2", "when": "Thursday 7pm", "party": "a few", "phone": "ext. 12", "notes": "celery\nVIP"}
    asked = await bot.send(user="host", thread="host", press=form, values=values)
    read_back = await bot.tap("host", asked.buttons["3 people"])
    await bot.tap("host", read_back.buttons["Confirm"])
    (booking,) = await bot.bookings()
    assert (booking.guest_name, booking.phone, booking.party_size, booking.minute) == ("May 2", "ext. 12", 3, 19 * 60)
    assert [(note.text, note.kind) for note in booking.notes] == [("celery", "allergy"), ("VIP", "other")]


async def test_a_label_given_to_an_open_draft_is_no_guest_talk(bot):
    await host(bot, "book Kim for 2 Thursday 7pm")
    await host(bot, "note: VIP")
    await host(bot, "yes")
    assert [(b.guest_name, b.notes[0].text) for b in await bot.bookings()] == [("Kim", "VIP")]


async def test_a_guests_name_is_completed_for_staff_only(bot):
    booking = await phoned(bot, "Kimura for 2 today 7pm")

    async def completed(user, text):
        typed = Incoming("1", Place("terminal", "desk"), f"terminal:{user}", text)
        return [words for _, words in await BookViews(bot.services).completions(typed)]

    assert await completed("host", "/host sea") == ["seat"]
    assert await completed("host", "/host seat kim") == [f"seat {booking.code}"]
    assert await completed("ann", "/host seat kim") == []


async def test_a_menu_in_a_hosts_note_is_ordered_and_counted_for_the_kitchen(open_bot):
    bot = await open_bot(venue(tables=ROOM) + '[[venue.menu]]\nname = "Omakase"\nprice = 90\nminutes = 180\n')
    booking = await phoned(bot, "Kim for 3 today 6pm, omakase")
    assert (booking.menus, f"{booking.ends_at - booking.starts_at}") == (("Omakase",), "3:00:00")
    assert "Omakase: 3 people" in (await host(bot, "kitchen")).text
