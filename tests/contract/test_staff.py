"""What staff use besides words: the sheet's picture, a form, and completions."""

import pytest

from tests.contract.test_contract import book
from tests.fakes.files import PNG


async def test_the_sheet_brings_its_picture_and_a_form_for_a_phone_booking_and_all_is_private(chat):
    await book(chat)
    sheet = await chat.command("host", "host", "sheet Saturday")
    [picture] = [message for message in sheet if message.files]
    assert picture.alt and all(file.startswith(PNG) for file in picture.files.values())

    await chat.tap("host", sheet[0], sheet[0].buttons[-1])
    name, when, party, phone, _ = chat.driver.form("host")
    [read_back] = await chat.submit("host", {name: "Okafor", when: "Friday 6pm", party: "2", phone: "090-1234-5678"})
    done = await chat.tap("host", read_back, "Confirm")
    assert ("Okafor", 18 * 60, 2) in [(b.guest_name, b.minute, b.party_size) for b in await chat.bookings()]
    assert {message.only_for for message in (*sheet, read_back, *done)} == {"host"}
    assert not chat.again(read_back).buttons


@pytest.mark.parametrize("chat", ["discord"], indirect=True)
async def test_verbs_and_guests_are_completed_for_staff_only(chat):
    await book(chat)
    [booking] = await chat.bookings()
    assert "seat" in (await chat.driver.type("host", "host", "se")).values()
    assert list((await chat.driver.type("host", "host", "find an")).values()) == [f"find {booking.code}"]
    assert await chat.driver.type("bob", "host", "find an") == {}
