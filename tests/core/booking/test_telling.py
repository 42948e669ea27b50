"""The bot says that somebody was told only if they can be, and takes it back if they were not."""

from datetime import timedelta

import pytest

from bot.wiring import open_services
from bot.worker import Worker
from core import outbox
from core.messages import Place
from core.platform import Undeliverable
from tests.harness import venue

THREAD = Place("terminal", "general", "t")
TABLES = (("A", 4), ("B", 8))
STAFFED = venue('staff_channel = "terminal:staff"\napprove_from = 6', TABLES).replace(
    '"terminal:host"', '"terminal:hana", "terminal:ken", "discord:80351110224678912"'
)
ON_SLACK = venue('staff_channel = "slack:C0STAFF"\napprove_from = 6', TABLES)
NOBODY_HERE = ON_SLACK.replace("terminal:host", "slack:U0HOST")

NEWS = {
    "late": ("2 people today 7pm", "yes", "we're running 20 minutes late"),
    "person": ("can I talk to a human",),
    "question": ("is there a corkage fee?",),
    "pending": ("7 people Sunday 7pm", "yes"),
    "allergy": ("2 people Sunday 7pm, I have a sesame allergy", "yes"),
    "later allergy": ("2 people Sunday 7pm", "yes", "I'm allergic to sesame"),
}


def refusing(*channels):
    def refuse(delivery):
        if delivery.place.channel in channels:
            raise Undeliverable

    return refuse


async def last_news(channel, texts, *, refused):
    channel.name = "terminal"  # a venue file names only real platforms
    await channel.open(STAFFED, openai_base_url=None)
    channel.refuse = refusing(*refused)
    for text in texts:
        channel.sent.clear()
        await channel.play(text, place=THREAD)
    return channel.sent


@pytest.mark.parametrize("news", NEWS)
async def test_staff_get_a_direct_message_when_their_channel_refuses(channel, caplog, news):
    sent = await last_news(channel, NEWS[news], refused=("staff", "hana"))
    assert {delivery.only_for for delivery in sent if delivery.place != THREAD} == {"terminal:ken"}
    assert not any("couldn't" in delivery.card.text for delivery in sent)
    assert "no staff could be told" not in caplog.text


@pytest.mark.parametrize("news", NEWS)
async def test_the_guest_hears_once_when_every_way_to_the_staff_fails(channel, caplog, news):
    answer, correction = await last_news(channel, NEWS[news], refused=("staff", "hana", "ken"))
    assert "couldn't reach" not in answer.card.text
    assert "couldn't reach the staff at Hinoki" in correction.card.text
    assert (correction.place, correction.ping) == (THREAD, "terminal:ann")
    assert "no staff could be told" in caplog.text


async def test_the_correction_is_in_the_guests_language(channel):
    sent = await last_news(channel, ("今日19時に2名", "はい", "10分遅れます"), refused=("staff", "hana", "ken"))
    assert "お電話でお伝えください" in sent[-1].card.text


@pytest.mark.parametrize("news", NEWS)
async def test_staff_on_a_platform_that_nobody_serves_are_not_said_to_be_told(open_bot, caplog, news):
    bot = await open_bot(NOBODY_HERE)
    for text in NEWS[news]:
        answer = await bot.say("ann", text)
    assert len(answer.replies) == 1
    assert "couldn't reach the staff" in answer.text or "no way to reach" in answer.text
    assert "I've told" not in answer.text and "I've passed" not in answer.text
    assert "no staff could be told" in caplog.text
    assert await bot.services.store.run(lambda tx: tx.jobs.payloads(outbox.SEND)) == {}


async def test_a_channel_on_such_a_platform_gives_way_to_direct_messages(open_bot):
    answer = await (await open_bot(ON_SLACK)).say("ann", "can I talk to a human")
    assert "would like to talk" in answer.only_for("host")
    assert "I've told the staff" in answer.in_thread("ann")


async def test_a_platform_that_another_process_serves_counts_until_that_has_long_been_gone(open_bot, channel):
    await channel.close()
    channel.name = "slack"
    bot = await open_bot(NOBODY_HERE)
    async with open_services(bot.settings, lambda: bot.now) as services:
        worker = Worker(services, [channel])
        async with worker.on_call():
            await worker.settle()
            assert "I've told the staff" in (await bot.say("ann", "can I talk to a human")).text
            await worker.settle()
    assert [delivery.place.channel for delivery in channel.sent] == ["C0STAFF"]
    await bot.wait(minutes=31)
    assert "no way to reach" in (await bot.say("ann", "can I talk to a human")).text


@pytest.mark.parametrize(("refused", "told"), [(("general",), "terminal:ann"), (("general", "ann"), "terminal:hana")])
async def test_a_host_hears_when_the_guest_could_not_be_told(channel, refused, told):
    await last_news(channel, NEWS["pending"], refused=())
    (booking,) = await channel.services.store.run(lambda tx: tx.bookings.upcoming())
    channel.refuse = refusing(*refused)
    channel.sent.clear()
    await channel.play(f"/host approve {booking.code}", user="hana", place=Place("terminal", "office"))
    _, news = channel.sent
    assert news.only_for == told
    assert ("Please tell them yourself" in news.card.text) == (told == "terminal:hana")


@pytest.mark.parametrize("has_timer", [True, False], ids=["booked now", "booked by an earlier release"])
async def test_a_pending_party_is_told_once_when_its_time_comes_unanswered(open_bot, has_timer):
    bot = await open_bot(venue("approve_from = 6", TABLES))
    booking = await bot.book("ann", "7 people today 7pm")
    if not has_timer:
        await bot.services.store.run(lambda tx: tx.jobs.withdraw(f"overdue:{booking.code}"))
        await bot.restart()
    bot.now = booking.starts_at - timedelta(minutes=2)
    assert (await bot.wait(minutes=1)).replies == []
    due = await bot.wait(minutes=1)
    assert "this booking is not confirmed" in due.in_thread("ann")
    assert "Waiting for your approval" in due.only_for("host")
    await bot.restart()
    assert (await bot.wait(minutes=5)).replies == []
    assert "approved" in (await bot.say("host", f"/host approve {booking.code}")).in_thread("ann")


async def test_a_party_that_was_answered_hears_no_more(open_bot):
    bot = await open_bot(venue("approve_from = 6", TABLES))
    booking = await bot.book("ann", "7 people today 7pm")
    await bot.say("host", f"/host approve {booking.code}")
    assert (await bot.wait(hours=11)).replies == []


async def test_an_unanswered_change_is_not_called_an_unconfirmed_booking(open_bot):
    bot = await open_bot(venue("approve_from = 6", TABLES))
    await bot.book("ann", "4 people today 7pm")
    await bot.say("ann", "make it 7 people")
    await bot.say("ann", "yes")
    assert "your change is not confirmed" in (await bot.wait(hours=10)).in_thread("ann")
