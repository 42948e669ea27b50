"""An area that is wanted only if the first cannot be had. Today is Wednesday 8 May."""

import pytest

from tests.harness import venue

ROOMS = """
[[venue.table]]
name = "P1"
seats = 4
area = "private room"
[[venue.table]]
name = "T1"
seats = 8
area = "terrace"
"""


@pytest.mark.parametrize(
    "wish", ["the private room, or failing that the terrace", "個室希望です。入らなければテラス席で"]
)
@pytest.mark.parametrize(
    ("size", "is_taken", "area"), [(4, False, "private room"), (6, False, "terrace"), (4, True, "terrace")]
)
async def test_the_second_choice_is_booked_only_when_the_first_fails(open_bot, wish, size, is_taken, area):
    bot = await open_bot(venue() + ROOMS)
    if is_taken:
        await bot.say("bo", "table for 3 on Friday at 7pm in the private room")
        await bot.say("bo", "yes")
    await bot.say("ann", f"table for {size} on Friday at 7pm")
    await bot.say("ann", wish)
    await bot.say("ann", "yes")
    assert [booking.areas for booking in await bot.bookings() if booking.party_size == size] == [(area,)]
