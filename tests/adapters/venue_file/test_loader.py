import re
import unicodedata
from dataclasses import fields
from datetime import date
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from adapters.venue_file import load, sample, sample_text
from adapters.venue_file.entries import VenueEntry
from core.book.venue import Directory, Table, Venue
from core.errors import SetupError

PLAIN = """\
[[venue]]
name = "Ginza"
aliases = ["ぎんざ"]
timezone = "Asia/Tokyo"

[venue.hours]
fri = ["17:00-22:00"]

[venue.facts]
parking = "２台まで “free” # really"

[[venue.table]]
name = "T1"
seats = 4
joins = ["T2"]

[[venue.table]]
name = "T2"
seats = 2
"""
GINZA = Venue(
    name="Ginza",
    aliases=("ぎんざ",),
    zone=ZoneInfo("Asia/Tokyo"),
    hours={4: ((1020, 1320),)},
    facts={"parking": "２台まで “free” # really"},
    tables=(Table("T1", 4, ("T2",)), Table("T2", 2)),
)


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text, encoding="utf-8"):
        Path("venues.toml").write_bytes(text.encode(encoding))
        return load(Path("venues.toml"))

    return read


@pytest.fixture
def refusal(read):
    def refusal(text, encoding="utf-8"):
        with pytest.raises(SetupError) as caught:
            read(text, encoding)
        return str(caught.value)

    return refusal


def with_keys(lines):
    return PLAIN.replace("\n[venue.hours]", f"{lines}\n[venue.hours]")


def test_an_empty_file_lists_no_venue(read):
    assert read("") == Directory((), outside_requests=True)


def test_keys_that_are_left_out_take_their_defaults(read):
    assert read(PLAIN) == Directory((GINZA,))


def test_every_key_reaches_the_venue(read):
    rules = {
        "stay_minutes": ("90", 90),
        "date_order": ('"Day_First"', "day_first"),
        "voice": ('"Brisk"', "Brisk"),
        "staff": (
            '["slack:U024BE7LH", "Discord: 42", "terminal:host"]',
            ("slack:U024BE7LH", "discord:42", "terminal:host"),
        ),
        "staff_channel": ('"slack:C024BE91L"', "slack:C024BE91L"),
        "language": ('"ja"', "ja"),
        "approve_from": ("6", 6),
        "stay_by_party": ("{ 1 = 60, 5 = 150 }", {1: 60, 5: 150}),
        "max_covers_per_quarter": ("8", 8),
        "min_notice_minutes": ("45", 45),
        "max_days_ahead": ("0", 0),
        "slot_minutes": ("15", 15),
        "holidays": ('"gb-sct"', "GB-SCT"),
        "currency": ('"gbp"', "GBP"),
        "service_percent": ('"12.5%"', Decimal("12.5")),
        "service_min_party": ("6", 6),
        "service_hours": ('"5-11pm"', (17 * 60, 23 * 60)),
        "closed_dates": ('[2027-01-01, "2027/1/2", "2027年1月3日"]', {date(2027, 1, day) for day in (1, 2, 3)}),
        "max_bookings_per_guest": ("2", 2),
        "waitlist_hold_minutes": ("15", 15),
    }
    keys = "\n".join(f"{key} = {written}" for key, (written, _) in rules.items())
    directory = read("outside_requests = false\n" + with_keys(keys))
    assert not directory.outside_requests
    assert {key: getattr(directory.venues[0], key) for key in rules} == {key: held for key, (_, held) in rules.items()}
    headed = {"hours", "special_hours", "facts", "tables", "menus"}
    assert {field.name for field in fields(Venue)} == {*rules, *headed, "name", "aliases", "zone"}


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param("\ufeff" + PLAIN, id="byte-order mark"),
        pytest.param(PLAIN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(unicodedata.normalize("NFD", PLAIN), id="accents apart"),
        pytest.param(PLAIN.replace("seats = 4", 'seats　＝　４　＃ 窓側の"席'), id="Japanese keyboard"),
        pytest.param(PLAIN.replace("seats = 4", 'seats = "４"'), id="number in quotes"),
        pytest.param(PLAIN.replace("fri =", "金曜日 ="), id="Japanese key without quotes"),
        pytest.param(PLAIN.replace('"Ginza"', "“Ginza”"), id="curly quotes"),
        pytest.param(PLAIN.replace('["T2"]', '"T2"').replace('["17:00-22:00"]', '"5pm-10pm"'), id="lists of one"),
        pytest.param(PLAIN.replace("[[venue]]", "[venue]"), id="single brackets"),
        pytest.param(PLAIN.replace("Asia/Tokyo", "asia/tokyo "), id="zone in lower case"),
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(read, saved):
    assert read(saved) == Directory((GINZA,))


def test_facts_keep_their_own_topics_and_lines(read):
    facts = '駐車場 = """One "bay".\nＡ＝１"""\nlanguage = "英語も話せます。"'
    venue = read(PLAIN.replace("[venue.facts]", f"[venue.facts]\n{facts}")).venues[0]
    assert venue.facts["駐車場"] == 'One "bay".\nＡ＝１'
    assert venue.facts["language"] == "英語も話せます。"


@pytest.mark.parametrize("key", ["currency", "service_percent", "service_min_party", "service_hours"])
def test_a_fact_may_have_the_name_of_a_later_setting(read, key):
    venue = read(PLAIN.replace("[venue.facts]", f'[venue.facts]\n{key} = "Ask us."')).venues[0]
    assert venue.facts[key] == "Ask us."


def test_a_table_may_be_named_by_a_number(read):
    assert read(PLAIN.replace('"T2"', "2")).venues[0].tables == (Table("T1", 4, ("2",)), Table("2", 2))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("seats = 2", "seets = 2", 'venue "Ginza", table "T2": "seets" is not a key here. Did you mean "seats"?'),
        ("timezone", "time_zone", 'venue "Ginza": "time_zone" is not a key here. Did you mean "timezone"?'),
        ("venue.table]", "venue.tables]", 'venue "Ginza": "tables" is not a key here. Did you mean "table"?'),
        ("[[venue]]", "outside_request = false\n[[venue]]", 'Did you mean "outside_requests"?'),
        (
            "Asia/Tokyo",
            "Asia/Tokio",
            'timezone: "Asia/Tokio" is not the name of a time zone. Did you mean "Asia/Tokyo"',
        ),
        ("timezone", 'currency = "£"\ntimezone', '"£" is not a currency. Write its three-letter code'),
        ("timezone", "service_percent = 110\ntimezone", '"110" is not a percentage below 100'),
        ("timezone", "service_min_party = 6\ntimezone", "when service is charged, but not how much"),
        ("timezone", 'service_percent = 10\nservice_hours = "dinner"\ntimezone', 'service_hours: "dinner"'),
        ("Asia/Tokyo", "New York", 'Did you mean "America/New_York"?'),
        ("Asia/Tokyo", "EST", 'Did you mean "America/New_York"?'),
        ("Asia/Tokyo", "localtime", "is not the name of a time zone"),
        ("fri =", "fry =", 'venue "Ginza", hours: "fry" is not a day of the week. Did you mean "friday"?'),
        ("seats = 2", "seats = 2\npets = true", '"T1" and "T2" are both in no area, but differ in pets'),
        ("seats = 2", "seats = 0", 'table "T2", seats: 0 is too small. The least is 1.'),
        ("seats = 2", "seats = 2.5", 'table "T2", seats: "2.5" is not a whole number.'),
        ("seats = 2", "seats = true", "is not a whole number"),
        ("seats = 2", "", 'table "T2": "seats" is missing.'),
        ('name = "Ginza"', "", 'venue number 1: "name" is missing.'),
        ('name = "Ginza"', 'name = " "', "name: this is empty."),
        ('name = "T2"', 'name = "t1"', 'two tables are named "t1"'),
        ('["T2"]', '["T22"]', 'table "T1" joins "T22", which is none of its other tables. Did you mean "T2"?'),
        ('["T2"]', '["T1"]', 'table "T1" joins "T1", which is none of its other tables.'),
        ("seats = 2", "seats = 2\napprove_from = 9", '"approve_from" belongs right under [[venue]]'),
        ("parking =", 'staff_channel = "slack:C1"\nparking =', 'facts: "staff_channel" belongs right under [[venue]]'),
        ("parking =", 'language = "ja"\nparking =', 'facts: "language" belongs right under [[venue]]'),
        ("fri =", "stay_minutes = 90\nfri =", 'hours: "stay_minutes" belongs right under [[venue]]'),
        ("seats = 2", "seats = 2\noutside_requests = false", '"outside_requests" belongs at the top of the file'),
        ("[venue.hours]", "[hours]", 'the heading of "hours" is [venue.hours].'),
        ("parking =", "corkage = 2000\nparking =", "facts, corkage: this must be text, in quotes."),
        ('"Asia/Tokyo"', "Asia/Tokyo", "line 4 (timezone = Asia/Tokyo): Invalid value. Write key = value"),
        ("seats = 2", "seats = 2\nseats = 3", "line 20 (seats = 3): It repeats a key"),
    ],
)
def test_a_fault_names_its_place_and_its_mend(refusal, old, new, message):
    said = refusal(PLAIN.replace(old, new))
    assert said.startswith("venues.toml: ")
    assert message in said


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('staff = ["U024BE7LH"]', "needs its platform in front"),
        ('staff = ["slak:U024BE7LH"]', 'Did you mean "slack"?'),
        ('staff = ["slack:@ann"]', "Copy member ID"),
        ('staff = ["discord:ann#1234"]', "Copy User ID"),
        ('staff_channel = "slack:#front"', 'is not an id like "slack:C024BE91L"'),
        ('language = "fr"', "Choose from: en, ja."),
        ('date_order = "dayfirst"', 'Did you mean "day_first"?'),
        ('closed_dates = ["01/02/2027"]', "is not a date with the year first"),
        ('closed_dates = ["2027-02-30"]', '"2027-02-30" is not a date'),
        ("stay_minutes = 2", "stay_minutes: 2 is too small"),
        ("stay_by_party = { big = 150 }", 'stay_by_party, big: "big" is not a whole number'),
        ("stay_by_party = 150", "key = value lines"),
    ],
)
def test_a_faulty_rule_says_what_it_should_be(refusal, line, message):
    assert message in refusal(with_keys(line))


def test_each_fault_is_told_once_and_all_at_a_time(refusal):
    said = refusal(PLAIN.replace("seats", "seets").replace("Tokyo", "Tokio"))
    assert [line.split(": ")[1] for line in said.split("\n")] == [
        'venue "Ginza", timezone',
        'venue "Ginza", table "T1"',
        'venue "Ginza", table "T2"',
    ]


def test_two_venues_cannot_share_a_name_or_an_alias(refusal):
    other = PLAIN.replace("Ginza", "Annex").replace("ぎんざ", "GINZA")
    assert 'two venues answer to "GINZA"' in refusal(PLAIN + other)


@pytest.mark.parametrize("encoding", ["utf-16", "cp932"])
def test_another_encoding_is_refused_by_name(refusal, encoding):
    assert "is not UTF-8" in refusal(PLAIN, encoding)


def test_a_path_that_is_no_file_is_explained(tmp_path):
    with pytest.raises(SetupError, match=r"no venue file at .*maitre init"):
        load(tmp_path / "missing.toml")
    with pytest.raises(SetupError, match="cannot be read"):
        load(tmp_path)


def test_the_sample_can_show_joined_tables_and_approval():
    (sakura,) = sample().venues
    assert sample().find("さくら") == sakura
    assert sorted(sakura.hours) == [1, 2, 3, 4, 5, 6]
    assert max(table.seats for table in sakura.tables) < sakura.approve_from <= sakura.largest_party


def test_the_sample_shows_every_key_and_its_commented_lines_work(read):
    (venue,) = read(re.sub(r"(?m)^# (?=\w+ = )", "", sample_text())).venues
    assert venue.stay_by_party == {1: 90, 3: 120, 7: 150}
    assert [key for key in VenueEntry.model_fields if not re.search(rf"\b{key}( =|\])", sample_text())] == []


TOO_MUCH = {
    "brackets": ("\nx = " + "[" * 5000 + "]" * 5000, "line 2: .* limit of 20"),
    "full-width brackets": ("x = " + "［" * 5000, "limit of 20"),
    "braces": ("x = " + "{a = " * 5000, "limit of 20"),
    "dotted key": ('"a".' * 200_000 + "a = 1", "limit of 20"),
    "size": ("#" * 2_000_001, "limit of 2,000,000 bytes"),
    "venues": ("[[venue]]\n" * 1001, "1,001 venues, and the limit is 1,000"),
    "tables": (PLAIN + "[[venue.table]]\n" * 999, "1,001 tables, and the limit is 1,000"),
    "faults": ("".join(f"key{number} = 1\n" for number in range(20_000)), "more faults"),
    "one long word": ("a" * 1_000_000, "line 1"),
    "an open quote": ('x = "' + '\\"' * 300_000, "line 1"),
    "an open long quote": ('x = """' + '\\"""\n' * 200_000, "Unterminated"),
    "a long value": (PLAIN.replace("Asia/Tokyo", "x" * 100_000), "not the name of a time zone"),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_an_outsize_file_is_refused_briefly_with_the_cause(read, case):
    text, cause = TOO_MUCH[case]
    with pytest.raises(SetupError, match=cause) as caught:
        read(text)
    assert len(str(caught.value)) < 20_000


def test_brackets_and_dots_in_text_are_not_nesting(read):
    prose = "[{." * 50
    [venue] = read(PLAIN.replace("[venue.facts]", f'[venue.facts] # {prose}\nart = "{prose}"')).venues
    assert venue.facts["art"] == prose
