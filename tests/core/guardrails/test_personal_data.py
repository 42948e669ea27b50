import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.guardrails.personal_data import check, find, mask


@pytest.mark.parametrize(
    "number",
    [
        "090-1234-5678",
        "09012345678",
        "090 1234 5678",
        "03-2027-1203",
        "03(1234)5678",
        "０９０－１２３４－５６７８",
        "090ー1234ー5678",
        "0120-444-444",
        "+81 90 1234 5678",
        "+44 (0)20 7946 0958",
        "+14155550132",
        "07700 900123",
        "(415) 555-0132",
        "415.555.0132",
        "1-800-555-0199",
        "4155550132",
        "06 12 34 56 78",
        "06.12.34.56.78",
        "138-0013-8000",
    ],
)
@pytest.mark.parametrize(
    "frame", ["{}", "for 4 {} at 7", "I'm on {}. 7pm please", "{} 12 people", "{}、4名です", "は{}です"]
)
def test_a_phone_number_is_masked_and_nothing_beside_it(number, frame):
    assert mask(frame.format(number)) == frame.format("[phone]")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("write to ann.lee+dinner@mail.example.co.jp.", "write to [email]."),
        ("メールはtaro@example.comです", "メールは[email]です"),
        ("ｔａｒｏ＠ｅｘａｍｐｌｅ．ｃｏｍ", "[email]"),
        ("09012345678@example.ne.jp", "[email]"),
        ("card 4111 1111 1111 1111 for 4", "card [card] for 4"),
        ("4111-1111-1111-1112 12/28", "[card] 12/28"),
        ("4111111111111111", "[card]"),
        ("3782 822463 10005", "[card]"),
        ("call me on 555-0132", "call me on [phone]"),
        ("電話は1234-5678", "電話は[phone]"),
        ("TEL09012345678", "TEL[phone]"),
        ("090-1234-5678 03-1234-5678", "[phone] [phone]"),
        ("2027-03-04 090-1234-5678 19:00", "2027-03-04 [phone] 19:00"),
        ("KTR-479 09012345678", "KTR-479 [phone]"),
    ],
)
def test_addresses_and_cards_are_masked(text, masked):
    assert mask(text) == masked
    assert check(text).reason == "personal_data"


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-04 19:00 4",
        "2027-03-04T10:00:00+09:00",
        "04/03/2027 1930 12",
        "04.03.2027 19.30",
        "04-03-2027 09 people",
        "2027年3月4日19時30分 12名",
        "０３／０４　１９：００　４名",
        "1800 1830 1900 1930",
        "0900 0930 1000",
        "09.00-09.30 10.00",
        "11:30-14:00, 17:00-21:30",
        "call it 1800-2000",
        "budget 5000-10000 yen each, 120000円 in all",
        "¥1,200,000 or $1500-2500",
        "a number near 4980-12800円",
        "codes KTR-479 MNP-234 2027",
        "table for 12 on 3/4 at 7",
        "dinner@7.30pm with <@bob>",
        "120 g flour, 250 ml milk, 180-200 C for 25-30 minutes",
        "slack:C024BE91L:1700000000.123456 discord:80351110224678912",
    ],
)
def test_dates_times_prices_codes_and_ids_are_left_alone(text):
    assert mask(text) == text
    assert check(text).passed


@given(st.text("0123456789 -+().:@ab/円０－", max_size=60) | st.text(max_size=60))
def test_findings_never_overlap(text):
    edges = [edge for found in find(text) for edge in (found.start, found.end)]
    assert edges == sorted(edges)
