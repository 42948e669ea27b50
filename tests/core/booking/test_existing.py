from urllib.parse import parse_qsl, urlsplit

import pytest
from icalendar import Calendar

from tests.harness import venue


async def test_a_change_shows_old_and_new_and_waits_for_a_yes(bot):
    booking = await bot.book("ann", "2 people Thursday 7pm")
    asked = await bot.say("ann", "can you move my reservation to 7:30pm", thread="other")
    assert (asked.flow, asked.asking) == ("modify", ["confirm"])
    assert "19:00 → 19:30" in asked.text
    assert (await bot.booking(booking)).minute == 19 * 60
    await bot.say("ann", "yes", thread="other", mention=False)
    assert (await bot.booking(booking)).minute == 19 * 60 + 30


@pytest.mark.parametrize(
    ("text", "minute", "size"),
    [("two more people", 1140, 4), ("half an hour later please", 1170, 2), ("actually 3 of us", 1140, 3)],
)
async def test_in_its_thread_a_booking_is_changed_without_a_mention(bot, text, minute, size):
    booking = await bot.book("ann", "2 people Thursday 7pm")
    await bot.say("ann", text, mention=False)
    await bot.say("ann", "yes", mention=False)
    changed = await bot.booking(booking)
    assert (changed.minute, changed.party_size, len(await bot.bookings())) == (minute, size, 1)


async def test_a_refused_change_leaves_the_booking_as_it_was(bot):
    mine = await bot.book("ann", "2 people Thursday 5pm")
    await bot.book("ben", "2 people Thursday 8pm")
    answer = await bot.say("ann", "change it to 8pm")
    assert answer.asking == ["time"]
    assert "stays as it is" in answer.text
    assert "Join the waitlist" not in answer.buttons
    await bot.say("ann", "yes")
    assert await bot.booking(mine) == mine


async def test_a_change_whose_table_went_meanwhile_is_refused_at_the_yes(bot):
    mine = await bot.book("ann", "2 people Thursday 5pm")
    await bot.say("ann", "change it to 8pm")
    await bot.book("ben", "2 people Thursday 8pm")
    assert (await bot.say("ann", "yes")).asking == ["time"]
    assert await bot.booking(mine) == mine


async def test_a_yes_to_a_booking_that_changed_meanwhile_confirms_nothing(bot):
    mine = await bot.book("ann", "2 people Thursday 5pm")
    await bot.say("ann", "cancel my booking", thread="other")
    await bot.say("ann", "change it to 8pm")
    await bot.say("ann", "yes")
    answer = await bot.say("ann", "yes", thread="other")
    assert "in the meantime" in answer.text
    assert (await bot.booking(mine)).status == "confirmed"


async def test_cancelling_frees_the_table_and_no_keeps_it(bot):
    mine = await bot.book("ann", "2 people Thursday 7pm")
    await bot.say("ann", "please cancel my table")
    await bot.say("ann", "no")
    assert (await bot.booking(mine)).status == "confirmed"
    asked = await bot.say("ann", "please cancel my table")
    await bot.tap("ann", asked.buttons["Cancel booking"])
    assert (await bot.booking(mine)).status == "cancelled"
    assert (await bot.book("ben", "2 people Thursday 7pm")).status == "confirmed"


async def test_a_cancellation_can_turn_into_a_change(bot):
    mine = await bot.book("ann", "2 people Thursday 7pm")
    await bot.say("ann", "cancel my booking")
    assert (await bot.say("ann", "no, move it to Sunday instead")).flow == "modify"
    await bot.say("ann", "yes")
    moved = await bot.booking(mine)
    assert (moved.status, str(moved.day)) == ("confirmed", "2030-05-12")


async def test_cancelling_a_day_with_no_booking_does_not_offer_up_another(bot):
    await bot.book("ann", "2 people Thursday 7pm")
    answer = await bot.say("ann", "cancel my Sunday booking", thread="other")
    assert answer.asking == ["booking"]
    assert "None of your bookings fits" in answer.text


@pytest.mark.parametrize("verb", ["cancel booking", "change booking", "show booking"])
async def test_somebody_elses_code_reads_like_no_code(bot, verb):
    booking = await bot.book("ann", "2 people Thursday 7pm")
    theirs = await bot.say("ben", f"{verb} {booking.code}")
    nobodys = await bot.say("ben", f"{verb} KTR-000")
    assert theirs.text == nobodys.text
    assert theirs.asking == []


@pytest.mark.parametrize("choice", ["the second one", "2", "Sunday", "tap"])
async def test_which_booking_is_asked_privately_and_the_change_is_remembered(bot, choice):
    await bot.book("ann", "2 people Thursday 7pm", thread="a")
    sunday = await bot.book("ann", "2 people Sunday 7pm", thread="b")
    asked = await bot.say("ann", "change my booking to 3 people")
    assert (asked.asking, asked.public) == (["booking"], "")
    tap = asked.buttons["Sun 12 May at 19:00"]
    await (bot.tap("ann", tap) if choice == "tap" else bot.say("ann", choice, mention=False))
    await bot.say("ann", "yes", mention=False)
    assert {b.code: b.party_size for b in await bot.bookings() if b.party_size != 2} == {sunday.code: 3}


async def test_the_list_is_private_and_notes_stay_out_of_other_threads(bot):
    await bot.book("ann", "2 people Thursday 7pm, I have a sesame allergy")
    listed = await bot.say("ann", "/bookings", thread="other")
    assert "sesame" in listed.only_for("ann")
    assert not listed.public
    for text in ("move my booking to 8pm", "yes", "cancel my booking", "yes"):
        assert "sesame" not in (await bot.say("ann", text, thread="other")).text
    assert "sesame" in (await bot.bookings())[0].notes[0].text


async def test_an_allergy_told_later_is_added_to_the_booking(bot):
    booking = await bot.book("ann", "2 people Thursday 7pm, by the window")
    await bot.say("ann", "oh and my friend is allergic to walnuts", mention=False)
    await bot.say("ann", "yes", mention=False)
    assert [note.kind for note in (await bot.booking(booking)).notes] == ["seating", "allergy"]


async def test_a_booking_that_is_over_is_neither_listed_nor_changed(bot):
    booking = await bot.book("ann", "2 people today 5pm")
    await bot.wait(hours=11)
    assert "no upcoming" in (await bot.say("ann", "/bookings")).text
    assert "no longer" in (await bot.say("ann", f"cancel {booking.code}")).text


async def test_each_calendar_file_updates_the_same_event(bot):
    await bot.book("ann", "2 people Thursday 7pm, shellfish allergy")
    answers = [bot.last]
    for text in ("move it to 8pm", "cancel my booking"):
        await bot.say("ann", text)
        answers.append(await bot.say("ann", "yes"))
    files = [answer.replies[0]["file"]["text"] for answer in answers]
    events = [Calendar.from_ical(file).events[0] for file in files]
    assert len({event["uid"] for event in events}) == 1
    assert [(e["sequence"], e["status"], e.start.hour) for e in events] == [
        (0, "CONFIRMED", 10),
        (1, "CONFIRMED", 11),
        (2, "CANCELLED", 11),
    ]
    assert "shellfish" not in "".join(files)
    assert [Calendar.from_ical(file)["method"] for file in files] == ["PUBLISH", "PUBLISH", "CANCEL"]
    assert [event["summary"].startswith("Cancelled") for event in events] == [False, False, True]
    assert {event["organizer"] for event in events} == {"mailto:bookings@maitre.invalid"}
    assert ["link" in answer.replies[0] for answer in answers] == [True, True, False]


@pytest.mark.parametrize("name", ["Fish & Chips (#1) <b>?text=x>)", "🍣" * 200])
async def test_the_google_link_holds_the_time_and_the_name_as_text_and_no_notes(open_bot, name):
    bot = await open_bot(venue("approve_from = 2", name=name))
    booking = await bot.book("ann", "2 people Thursday 7pm, shellfish allergy")
    [url] = [reply["link"]["url"] for reply in bot.last.replies if "link" in reply]
    assert len(url) <= 1800 and not set(url) & set(" <>()#")
    assert dict(parse_qsl(urlsplit(url).query)) == {
        "action": "TEMPLATE",
        "text": f"Not confirmed yet: table at {name[:60]} ({booking.code})",
        "dates": f"20300509T100000Z/{booking.ends_at:%Y%m%dT%H%M%SZ}",
        "location": name[:60],
    }


async def test_an_edited_venue_file_names_what_no_longer_fits_and_drops_nothing(open_bot, caplog):
    bot = await open_bot(venue(tables=(("A", 4), ("B", 4))))
    early = await bot.book("ann", "2 people Thursday 5pm")
    large = await bot.book("ben", "4 people Thursday 8pm")
    gone = await bot.book("cy", "2 people Thursday 8pm")
    fine = await bot.book("dee", "2 people Sunday 8pm")
    bot.venue_file.write_text(venue(tables=(("A", 3),), hours="18:00-22:00"))
    await bot.restart()
    logged = {r.booking[:7]: r.booking for r in caplog.records if hasattr(r, "booking")}
    assert set(logged) == {early.code, large.code, gone.code}
    assert "outside the hours" in logged[early.code]
    assert "too few seats" in logged[large.code]
    assert "no table B" in logged[gone.code]
    assert "No longer fits" in (await bot.say("host", "/host sheet Thursday")).text
    assert {b.code for b in await bot.bookings() if b.live} == {early.code, large.code, gone.code, fine.code}


async def test_a_renamed_venue_keeps_its_bookings_through_an_alias(bot):
    await bot.book("ann", "2 people Thursday 7pm")
    bot.venue_file.write_text(venue('aliases = ["Hinoki"]', name="Cypress"))
    await bot.restart()
    assert (await bot.say("ben", "2 people Thursday 7pm")).asking == ["time"]
