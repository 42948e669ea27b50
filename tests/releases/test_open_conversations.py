"""Whatever a release left open carries on, by typed word and by the buttons that it posted.

`write.py` wrote these books, and shows what each person had said.
"""

import json
from datetime import timedelta

import pytest

from tests.releases.books import HERE, RELEASES, restore, text
from tests.releases.write import RESTARTED

WRITTEN = [release for release in RELEASES if (HERE / release / "buttons.json").exists()]
since_0_2 = pytest.mark.parametrize("release", [name for name in WRITTEN if name != "0.1.0-open"], indirect=True)
since_0_3 = pytest.mark.parametrize("release", [name for name in WRITTEN if name >= "0.3"], indirect=True)


class Tap(str):
    """The label of a button that the release posted."""


def either(word, label):
    return pytest.mark.parametrize("answer", [word, Tap(label)], ids=["typed", "tapped"])


class Guests:
    def __init__(self, bot, buttons, at_start):
        self.bot, self.buttons, self.at_start = bot, buttons, at_start

    async def answer(self, user, answer, thread=None):
        """Nobody mentions the bot."""
        if isinstance(answer, Tap):
            return await self.bot.tap(user, self.buttons[thread or user][answer], thread=thread)
        return await self.bot.say(user, answer, thread=thread, mention=False)

    async def bookings(self, user):
        return [booking for booking in await self.bot.bookings() if booking.owner == f"terminal:{user}"]

    async def booked(self, user):
        return [f"{b.status} {b.local:%a %d %H:%M} for {b.party_size}" for b in await self.bookings(user)]

    async def allergies(self, user):
        return " / ".join(note.signed for booking in await self.bookings(user) for note in booking.allergies)


@pytest.fixture(params=WRITTEN)
def release(request):
    return request.param


@pytest.fixture
async def guests(release, location, tmp_path, open_bot):
    restore(release, location, tmp_path)
    bot = await open_bot(text(release, "venues.toml"), db=location)
    bot.now = RESTARTED
    return Guests(bot, json.loads(text(release, "buttons.json")), await bot.send())


async def test_a_half_filled_draft_keeps_its_allergy(guests):
    read_back = await guests.answer("half", "6pm")
    assert read_back.asking == ["confirm"] and "peanut" in read_back.text
    await guests.answer("half", "yes")
    assert await guests.booked("half") == ["confirmed Sat 11 18:00 for 3"]
    assert await guests.allergies("half") == "I have a peanut allergy"


async def test_an_afterthought_joins_a_drafts_allergy(guests):
    for words in ("and sesame", "6pm", "yes"):
        await guests.answer("half", words)
    allergies = await guests.allergies("half")
    assert "peanut" in allergies and "sesame" in allergies


async def test_an_allergy_is_heard_in_the_thread_of_a_stored_booking(guests):
    assert "sesame" in (await guests.answer("settled", "I'm also allergic to sesame")).in_thread("settled")
    allergies = await guests.allergies("settled")
    assert "shellfish" in allergies and "sesame" in allergies


@pytest.mark.parametrize("words", ["is there parking?", "and sesame", "could we have a cake with a candle"])
async def test_the_lone_writer_in_a_stored_bookings_thread_is_answered(guests, words):
    assert (await guests.answer("settled", words)).in_thread("settled")


@either("I'm in", "In")
async def test_a_group_dinner_keeps_its_members_and_takes_more(guests, answer):
    assert (await guests.answer("member", "looking forward to it!", "group")).replies == []
    await guests.answer("latecomer", answer, "group")
    [booking] = await guests.bookings("group")
    assert booking.member("terminal:member") and booking.member("terminal:latecomer")
    assert await guests.allergies("group") == "member: I'm allergic to celery"


@either("Saturday", "Sat 11 May at 18:00")
async def test_an_allergy_that_waited_for_which_booking_goes_on_that_one_alone(guests, answer):
    reply = await guests.answer("which_allergy", answer, "which_allergy_asked")
    assert "cashew" in reply.text and reply.asking == []
    friday, saturday = await guests.bookings("which_allergy")
    assert friday.allergies == () and "cashew" in saturday.allergies[0].text


@pytest.mark.parametrize("user", ["twice", "hasty"])
async def test_a_queued_message_is_no_yes_to_a_question_that_came_after_it(guests, user):
    assert await guests.booked(user) == ["confirmed Fri 10 19:00 for 2"]
    await guests.answer(user, "yes")
    assert await guests.booked(user) == ["cancelled Fri 10 19:00 for 2"]


@either("yes", "Confirm")
async def test_a_read_back_is_confirmed_once_and_only_by_its_owner(guests, answer):
    await guests.answer("stranger", answer, "read_back")
    assert await guests.booked("read_back") == await guests.booked("stranger") == []
    assert "by the window" in (await guests.answer("read_back", answer)).text
    await guests.answer("read_back", answer)
    assert await guests.booked("read_back") == ["confirmed Sat 11 20:00 for 2"]


@either("はい", "確定する")
async def test_a_japanese_read_back_is_confirmed_in_japanese(guests, answer):
    assert "5月11日" in (await guests.answer("japanese", answer)).in_thread("japanese")
    assert await guests.booked("japanese") == ["confirmed Sat 11 20:00 for 2"]
    assert "海老" in await guests.allergies("japanese")


@either("never mind", "Discard")
async def test_a_read_back_is_discarded(guests, answer):
    assert (await guests.answer("read_back", answer)).asking == []
    await guests.answer("read_back", Tap("Confirm"))
    assert await guests.booked("read_back") == []


async def test_a_corrected_read_back_retires_the_old_button(guests):
    await guests.answer("read_back", "make it 3 people")
    await guests.answer("read_back", Tap("Confirm"))
    assert await guests.booked("read_back") == []
    await guests.answer("read_back", "yes")
    assert await guests.booked("read_back") == ["confirmed Sat 11 20:00 for 3"]


@pytest.mark.parametrize("answer", ["the second one", "21:00", Tap("21:00")], ids=["counted", "typed", "tapped"])
async def test_another_time_is_picked(guests, answer):
    assert (await guests.answer("times", answer)).asking == ["confirm"]
    await guests.answer("times", "yes")
    assert await guests.booked("times") == ["confirmed Sat 11 21:00 for 8"]


@either("join the waitlist", "Join the waitlist")
async def test_the_waitlist_is_joined_for_the_time_that_was_full(guests, answer):
    await guests.answer("times", answer)
    assert await guests.booked("times") == ["waitlisted Sat 11 19:00 for 8"]


@pytest.mark.parametrize(
    "answer", ["the first one", "Fri 17 May", Tap("Fri 17 May")], ids=["counted", "typed", "tapped"]
)
async def test_a_date_is_picked(guests, answer):
    assert (await guests.answer("dates", answer)).asking == ["confirm"]
    await guests.answer("dates", "yes")
    assert await guests.booked("dates") == ["confirmed Fri 17 19:00 for 2"]


@pytest.mark.parametrize(
    "answer",
    ["the second one", "Saturday", "Sat 11 May at 18:00", Tap("Sat 11 May at 18:00")],
    ids=["counted", "described", "typed", "tapped"],
)
@pytest.mark.parametrize(
    ("user", "outcome"),
    [("which_cancel", "cancelled Sat 11 18:00 for 2"), ("which_change", "confirmed Sat 11 18:00 for 4")],
    ids=["cancel", "change"],
)
async def test_which_booking_is_answered_and_the_request_goes_on(guests, user, outcome, answer):
    assert (await guests.answer(user, answer, f"{user}_asked")).asking == ["confirm"]
    await guests.answer(user, "yes", f"{user}_asked")
    assert await guests.booked(user) == ["confirmed Fri 10 19:00 for 2", outcome]


@pytest.mark.parametrize(
    ("user", "answer", "outcome"),
    [
        ("cancelling", "yes", "cancelled Fri 10 19:00 for 2"),
        ("cancelling", Tap("Cancel booking"), "cancelled Fri 10 19:00 for 2"),
        ("cancelling", "no", "confirmed Fri 10 19:00 for 2"),
        ("cancelling", Tap("Keep it"), "confirmed Fri 10 19:00 for 2"),
        ("changing", "yes", "confirmed Fri 10 20:00 for 2"),
        ("changing", Tap("Confirm"), "confirmed Fri 10 20:00 for 2"),
        ("changing", "no", "confirmed Fri 10 19:00 for 2"),
        ("changing", Tap("Discard"), "confirmed Fri 10 19:00 for 2"),
        ("forgetting", "no", "confirmed Fri 10 19:00 for 2"),
        ("forgetting", Tap("Discard"), "confirmed Fri 10 19:00 for 2"),
        ("offered", "yes", "confirmed Fri 10 19:00 for 8"),
        ("offered", Tap("Take it"), "confirmed Fri 10 19:00 for 8"),
        ("offered", "no thanks", "cancelled Fri 10 19:00 for 8"),
        ("offered", Tap("No thanks"), "cancelled Fri 10 19:00 for 8"),
        ("calling", "7:30pm", "confirmed Sun 12 19:30 for 3"),
        ("calling", Tap("They confirmed"), "confirmed Sun 12 19:00 for 3"),
    ],
)
async def test_one_answer_settles_what_was_pending(guests, user, answer, outcome):
    reply = await guests.answer(user, answer)
    assert reply.in_thread(user) and reply.asking == []
    assert await guests.booked(user) == [outcome]


@either("yes", "Erase my data")
async def test_a_pending_erasure_is_carried_out(guests, answer):
    [booking] = await guests.bookings("forgetting")
    assert "erased" in (await guests.answer("forgetting", answer)).only_for("forgetting")
    erased = await guests.bot.booking(booking)
    assert erased.status == "cancelled" and "forgetting" not in erased.owner + erased.guest_name


@either("yes", "Still coming")
async def test_a_reminder_is_answered(guests, answer):
    assert "Lovely" in (await guests.answer("reminded", answer)).text
    assert [booking.still_coming for booking in await guests.bookings("reminded")] == [True]


@either("cancel it", "Cancel")
async def test_a_reminder_leads_to_a_cancellation(guests, answer):
    assert (await guests.answer("reminded", answer)).asking == ["confirm"]
    await guests.answer("reminded", "yes")
    assert await guests.booked("reminded") == ["cancelled Thu 09 19:00 for 2"]


@either("yes", "Still coming")
async def test_a_reminder_that_came_over_a_draft_is_answered_first(guests, answer):
    await guests.answer("interrupted", answer)
    assert [booking.still_coming for booking in await guests.bookings("interrupted")] == [True]
    await guests.answer("interrupted", "yes")
    assert await guests.booked("interrupted") == ["confirmed Thu 09 19:00 for 2", "confirmed Sun 12 20:00 for 3"]


@either("yes", "Yes, please")
async def test_an_offer_to_phone_is_accepted(guests, answer):
    await guests.answer("volunteered", answer)
    assert [booking.call.caller for booking in await guests.bookings("volunteered")] == ["terminal:helper"]


@either("yes", "Confirm")
async def test_staff_finish_a_phone_guests_booking(guests, answer):
    assert not (await guests.answer("host", answer)).public
    [booking] = (booking for booking in await guests.bot.bookings() if booking.guest_name == "Okafor")
    assert (booking.status, booking.by_staff) == ("confirmed", True)


@either("yes", "Confirm")
async def test_staff_finish_closing_a_day(guests, answer):
    await guests.answer("host", answer, "closing")
    assert "closed" in (await guests.bot.say("newcomer", "table for 2 Friday 9pm")).text


async def test_timers_that_fell_due_meanwhile_fire_once_and_later_ones_in_their_time(guests):
    assert "still coming?" in guests.at_start.in_thread("due_reminder")
    assert "Chez Odile" in guests.at_start.in_thread("due_nudge")
    assert "off the waitlist" in guests.at_start.in_thread("due_lapse")
    await guests.answer("due_lapse", Tap("Take it"))
    assert await guests.booked("due_lapse") == ["cancelled Sun 12 19:00 for 8"]
    await guests.bot.restart()
    assert (await guests.bot.wait(minutes=1)).replies == []
    assert "off the waitlist" in (await guests.bot.wait(minutes=30)).in_thread("offered")
    assert "still coming?" in (await guests.bot.wait(days=1)).in_thread("changing")


async def test_queued_messages_taps_and_replies_are_each_dealt_with_once(guests):
    assert await guests.booked("queued_yes") == ["confirmed Sun 12 19:00 for 2"]
    assert await guests.booked("queued_tap") == ["confirmed Sun 12 19:00 for 3"]
    for user in ("queued", "unsent"):
        assert guests.at_start.in_thread(user).count("Shall I book this?") == 1
        await guests.answer(user, "yes")
    assert await guests.allergies("queued") == "I have a milk allergy"
    assert await guests.booked("unsent") == ["confirmed Sun 12 19:00 for 4"]
    assert (await guests.bot.say("queued", "table for 2 Saturday 5pm", id="queued-queued")).replies == []


async def test_a_question_still_runs_out(guests):
    guests.bot.now += timedelta(days=1)
    assert (await guests.answer("read_back", Tap("Confirm"))).only_for("read_back")
    assert await guests.booked("read_back") == []


@since_0_2
@either("yes", "Cancel booking")
async def test_a_draft_resumes_after_the_errand_that_was_stacked_on_it(guests, answer):
    assert (await guests.answer("stacked", answer)).asking == ["time"]
    await guests.answer("stacked", "9pm")
    await guests.answer("stacked", "yes")
    assert await guests.booked("stacked") == ["cancelled Fri 10 18:00 for 2", "confirmed Sun 12 21:00 for 3"]
    assert await guests.allergies("stacked") == "I have a walnut allergy"


@since_0_3
async def test_a_dropped_draft_is_taken_up_again(guests):
    for words in ("book it after all", "yes"):
        await guests.answer("dropped", words)
    assert await guests.booked("dropped") == ["confirmed Sat 11 21:00 for 2"]
    assert await guests.allergies("dropped") == "I have a kiwi allergy"


@since_0_3
@pytest.mark.parametrize(
    ("user", "answer", "expected"),
    [
        ("agreed", "yes", "confirmed Sun 12 19:00 for 4"),
        ("choosing", "the later one", "requested Sun 12 21:00 for 2"),
        ("doubting", "yes", "declined Sun 12 19:00 for 5"),
    ],
)
async def test_a_report_of_a_call_is_finished(guests, user, answer, expected):
    await guests.answer(user, answer)
    assert await guests.booked(user) == [expected]


@since_0_2
async def test_a_kept_turn_can_still_be_edited(guests):
    await guests.bot.say("editing", "table for 3 Sunday 8pm", edits="to-be-edited")
    await guests.answer("editing", "yes")
    assert await guests.booked("editing") == ["confirmed Sun 12 20:00 for 3"]


@since_0_2
async def test_staff_see_a_bookings_name_and_a_colleagues_allergy(guests):
    assert "Tanaka" in (await guests.bot.say("host", "/host sheet Sunday", thread="desk")).text
    sheet = await guests.bot.say("host", "/host sheet Saturday", thread="desk")
    assert "colleague: I'm allergic to buckwheat" in sheet.text


@since_0_2
async def test_the_buttons_for_notes_work(guests):
    assert "egg" in (await guests.answer("noted", Tap("Edit notes"))).only_for("noted")
    [remove] = (label for label in guests.buttons["read_back"] if "window" in label)
    await guests.answer("read_back", Tap(remove))
    await guests.answer("read_back", "yes")
    assert [booking.notes for booking in await guests.bookings("read_back")] == [()]


@since_0_2
async def test_a_poll_keeps_its_votes(guests):
    await guests.answer("polling", "book the winner")
    await guests.answer("polling", "yes")
    assert await guests.booked("polling") == ["confirmed Wed 22 19:00 for 2"]


@since_0_2
async def test_a_change_to_several_dates_is_confirmed(guests):
    await guests.answer("shifting", "yes")
    assert [booking.minute for booking in await guests.bookings("shifting")] == [18 * 60] * 2


@since_0_2
async def test_a_series_is_booked_and_another_cancelled(guests):
    await guests.answer("series", Tap("Confirm"))
    assert await guests.booked("series") == ["confirmed Tue 14 18:00 for 2", "confirmed Tue 21 18:00 for 2"]
    await guests.answer("weekly", "cancel the rest")
    await guests.answer("weekly", "yes")
    assert [booking.status for booking in await guests.bookings("weekly")] == ["cancelled"] * 3


@since_0_2
async def test_a_hand_over_is_accepted_and_a_pin_stays(guests):
    await guests.answer("taker", "yes", thread="handing")
    assert await guests.booked("taker") == ["confirmed Thu 23 20:00 for 2"]
    assert [(booking.tables, booking.pinned) for booking in await guests.bookings("pinned")] == [(("T9",), True)]
