import pytest

from tests.harness import venue

TWO = venue() + venue(tables=(("Long", 10),), name="Kaede")


async def test_each_venue_is_listed_with_its_free_times(open_bot):
    bot = await open_bot(TWO)
    answer = await bot.say("ann", "where has room for 8 on Friday?")
    assert "Kaede has room at 18:30, 19:00, 19:30" in answer.text and "Hinoki has no room" in answer.text
    await bot.tap("ann", answer.buttons["Kaede 19:30"])
    await bot.say("ann", "yes")
    assert [(b.restaurant, b.minute, b.party_size) for b in await bot.bookings()] == [("Kaede", 19 * 60 + 30, 8)]


async def test_a_refused_request_moves_to_another_place_with_its_details(open_bot):
    bot = await open_bot(TWO)
    await bot.book("ann", "「三日月」を金曜19時半に3名で予約。えびアレルギーがあります")
    await bot.say("ann", "断られました")
    booking = await bot.book("ann", "じゃあKaedeでお願いします")
    assert (booking.restaurant, booking.day.day, booking.minute, booking.party_size) == ("Kaede", 10, 19 * 60 + 30, 3)
    assert "えび" in booking.allergies[0].text


async def test_a_place_named_in_another_thread_starts_from_nothing(open_bot):
    bot = await open_bot(TWO)
    await bot.book("ann", "book Osteria Verde on Friday at 7pm for 3")
    await bot.say("ann", "they declined")
    assert (await bot.say("ann", "a table at Kaede", thread="new")).asking == ["date", "time", "party_size"]


@pytest.mark.parametrize(
    "text", ["ok let's try Bar Lumen then", "じゃあ「魚正」に当たってみます", "「魚正」で同じ条件で予約"]
)
async def test_the_next_place_may_be_unlisted_too(open_bot, text):
    bot = await open_bot()
    await bot.book("ann", "book Osteria Verde on Friday at 7pm for 3")
    await bot.say("ann", "they declined")
    booking = await bot.book("ann", text)
    assert (booking.status, booking.restaurant in text, booking.party_size, booking.notes) == ("requested", True, 3, ())


async def test_the_one_of_a_description_is_no_party(open_bot):
    bot = await open_bot(TWO)
    await bot.say("ann", "where has room for 4 on Friday at 7pm?")
    assert (await bot.say("ann", "the yakitori one")).draft["party_size"] == 4
