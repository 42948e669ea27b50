from datetime import date
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.book.guests import Who
from core.book.venue import Directory, Table, Venue
from core.dialogue import host_commands as h
from core.dialogue.commands import Command
from core.dialogue.conversation import Conversation
from core.dialogue.host.parser import parse
from core.dialogue.host.verbs import VERBS
from core.dialogue.scene import Scene
from core.messages import Incoming, Place
from tests.harness import WEDNESDAY

TOKYO = ZoneInfo("Asia/Tokyo")
TABLES = (*(Table(name, 4) for name in ("3", "7", "12", "T2", "Bar", "座敷")), Table("Patio 1", 4, area="garden"))
VENUE = Venue("Hinoki", TOKYO, dict.fromkeys(range(7), ((720, 1320),)), TABLES, date_order="day_first")
FRIDAY = date(2030, 5, 10)


def parsed(words):
    message = Incoming("1", Place("terminal", "desk"), "terminal:host", f"/host {words}")
    scene = Scene(message, WEDNESDAY, Directory((VENUE,)), TOKYO, Conversation(message.user, message.place))
    return parse(words, scene, [VENUE])


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("book de la Cruz for 4 Friday 7pm", "de la Cruz"),
        ("book Sun Wei for 4 Friday 7pm", "Sun Wei"),
        ("book Sunday Adeyemi for 4 Friday 7pm", "Sunday Adeyemi"),
        ("book April for 4 Friday 7pm", "April"),
        ("book Mrs O'Neill-Price, 4 people, Friday, 7pm", "Mrs O'Neill-Price"),
        ("book Friday 7pm for 4 Okafor", "Okafor"),
        ("book a table for 4 on Friday at 7pm for Okafor", "Okafor"),
        ("book Olive Fish x4 Friday 19:00", "Olive Fish"),
        ('book "Friday Club 5" for 4 Friday 7pm', "Friday Club 5"),
        ("book “Table 7, Ltd” for 4 Friday 7pm", "Table 7, Ltd"),
        ("book ‘D’Arcy at 8’ for 4 Friday 7pm", "D’Arcy at 8"),
        ("book for 4 Friday 7pm name: May  de Witt", "May  de Witt"),
        ("ＢＯＯＫ　Ｋｉｍ　ｆｏｒ　４　Ｆｒｉｄａｙ　７ｐｍ", "Ｋｉｍ"),
        ("予約 五十嵐様 金曜19時 4名", "五十嵐"),
        ("予約　森 一様、金曜１９時に４名で", "森 一"),
        ("予約 うえの 金曜19時 4名", "うえの"),
        ("予約 金曜19時 4名 三木さん", "三木"),
        ("予約 「四日市 商事」様 5/10 19時 4名", "四日市 商事"),
    ],
)
def test_a_name_is_kept_as_typed(words, name):
    given = parsed(words).given
    details = given.details
    assert (given.name, details.dates, details.times[0], details.party_size) == (name, (FRIDAY,), 19 * 60, 4)
    assert given.notes == ()


@pytest.mark.parametrize("phone", ["020 7946 0958", "+81 90 1234 5678", "０９０－１２３４－５６７８", "(212) 555-0142"])
@pytest.mark.parametrize("words", ["book Kim {} 4 people Friday 7pm", "book Kim Friday 7pm for 4, tel {}"])
def test_a_phone_number_takes_no_digits_from_its_neighbours(words, phone):
    given = parsed(words.format(phone)).given
    assert (given.name, given.phone, given.details.party_size, given.notes) == ("Kim", phone, 4, ())


@pytest.mark.parametrize(
    ("words", "notes"),
    [
        (
            ", sesame, cake at 9pm, paid £1,000",
            [("sesame", "allergy"), ("cake at 9pm", "other"), ("paid £1,000", "other")],
        ),
        (" 2 high chairs", [("2 high chairs", "access")]),
        (", had table 7 in June", [("had table 7 in June", "other")]),
        (" note: VIP, cancel  Friday's name: X", [("VIP, cancel  Friday's name: X", "other")]),
        (" allergy: alliums note: regular", [("alliums", "allergy"), ("regular", "other")]),
        (" かに、メモ：常連", [("かに", "allergy"), ("常連", "other")]),
    ],
)
def test_notes_are_kept_as_typed_and_change_no_value(words, notes):
    given = parsed(f"book Kim for 4 Friday 7pm{words}").given
    assert [(note.text, note.kind) for note in given.notes] == notes
    assert (given.name, given.details.party_size, given.details.times, given.tables) == ("Kim", 4, (19 * 60,), ())


@pytest.mark.parametrize(
    ("words", "who", "then"),
    [
        ("move ktr479 to table 12", Who("KTR-479", code="KTR-479"), h.MoveToTable("", ("12",))),
        ("move de la Cruz to tables 3+7", Who("de la Cruz"), h.MoveToTable("", ("3", "7"))),
        ("move Sun Wei to the bar", Who("Sun Wei"), h.MoveToTable("", ("Bar",))),
        ('move Kim to table "Patio 1"', Who("Kim"), h.MoveToTable("", ("Patio 1",))),
        ("move table 3 to t2", Who("table 3", table="3"), h.MoveToTable("", ("T2",))),
        ("移動 田中様を７番に", Who("田中"), h.MoveToTable("", ("7",))),
        ("移動 田中 座敷", Who("田中"), h.MoveToTable("", ("座敷",))),
        ("extend Kim 45", Who("Kim"), h.ExtendStay("", 45)),
        ("extend Kim by half an hour", Who("Kim"), h.ExtendStay("", 30)),
        ("extend table 7 1h15", Who("table 7", table="7"), h.ExtendStay("", 75)),
        ("extend Kim until 10:30pm", Who("Kim"), h.ExtendStay("", until=(22 * 60 + 30,))),
        ("延長 田中様 1時間半", Who("田中"), h.ExtendStay("", 90)),
        ("延長 田中様 22時まで", Who("田中"), h.ExtendStay("", until=(22 * 60,))),
        ("seat Kim at table 7", Who("Kim"), h.HostAction("", "seat", tables=("7",))),
        ("no show 7946 0958", Who("7946 0958"), h.HostAction("", "noshow")),
        ("田中様 着席", Who("田中"), h.HostAction("", "seat")),
        ("cancel Kim on Friday", Who("Kim on Friday", before_day="Kim", day=FRIDAY), h.CancelForGuest("")),
        ('reply KTR-479 Say "hi" at 7, ok', Who("KTR-479", code="KTR-479"), h.ReplyToGuest("", 'Say "hi" at 7, ok')),
        ("返信 田中様 はい、可能です。", Who("田中"), h.ReplyToGuest("", "はい、可能です。")),
    ],
)
def test_commands_on_a_booking(words, who, then):
    assert parsed(words) == h.ForGuest(who, then)


@pytest.mark.parametrize(
    ("words", "tables", "period"),
    [
        ("close 3 to 12 August", (), h.Period(date(2030, 8, 3), date(2030, 8, 12))),
        ("close from 3-12 Aug", (), h.Period(date(2030, 8, 3), date(2030, 8, 12))),
        ("close August 3 to 12", (), h.Period(date(2030, 8, 3), date(2030, 8, 12))),
        ("close 2030-08-03..2030-08-12", (), h.Period(date(2030, 8, 3), date(2030, 8, 12))),
        ("休業 8月3日から12日まで", (), h.Period(date(2030, 8, 3), date(2030, 8, 12))),
        ("休業 ８/３〜８/１２", (), h.Period(date(2030, 8, 3), date(2030, 8, 12))),
        ("close 30 Dec until 2 Jan", (), h.Period(date(2030, 12, 30), date(2031, 1, 2))),
        ("close 24 and 25 December", (), h.Period(date(2030, 12, 24), date(2030, 12, 25))),
        ("close Friday lunch", (), h.Period(FRIDAY, FRIDAY, "lunch")),
        ("休業 金曜の21時から", (), h.Period(FRIDAY, FRIDAY, hours=(21 * 60, 48 * 60))),
        ("close Friday 6pm to 8pm", (), h.Period(FRIDAY, FRIDAY, hours=(18 * 60, 20 * 60 - 1))),
        ("close 7 Friday", ("7",), h.Period(FRIDAY, FRIDAY)),
        ("block tables 3, 7 and 12 Friday to Sunday", ("3", "7", "12"), h.Period(FRIDAY, date(2030, 5, 12))),
        ("block 7 12 June", ("7",), h.Period(date(2030, 6, 12), date(2030, 6, 12))),
        ("block 7", ("7",), h.Period()),
        ("block the garden Friday", ("Patio 1",), h.Period(FRIDAY, FRIDAY)),
        ("閉鎖 7番 金曜", ("7",), h.Period(FRIDAY, FRIDAY)),
    ],
)
def test_what_is_closed(words, tables, period):
    assert parsed(words) == h.Close("Hinoki", period, tables)


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("close 12 to 3 August", "day"),
        ("close 3 and 12 August", "several_days"),
        ("close Friday except the garden", "day"),
        ("close Friday 7pm", "hours"),
        ("block 7 June", "no_table"),
        ("block 7 Friday lunch", "whole_days"),
        ("move Kim to table 99", "table"),
        ("book Kim for 2 at table Nook", "table"),
        ("change Kim to 8pm but only if Sam agrees", "words"),
        ("change Kim from 7pm to 8pm", "words"),
        ("change KTR-479 note:", "empty"),
        ("cancel KTR-479 and CDF-222", "words"),
        ('book "Kim for 2', "quote"),
        ("extend Kim", "no_duration"),
        ("extend Kim 40 hours", "duration"),
        ("queue Kim", "party"),
        ("reply KTR-479", "text"),
        ("sheat", "verb"),
    ],
)
def test_what_is_not_understood_is_refused_whole(words, problem):
    command = parsed(words)
    assert isinstance(command, h.ShowUsage)
    assert command.problem == problem


PIECES = [
    "Kim",
    "7",
    "table",
    "to",
    "-",
    '"',
    "「",
    "」",
    "note:",
    "Friday",
    "30",
    "7pm",
    "様",
    "から",
    ",",
    "wait",
    "ß",
    "İ",
]


@given(
    st.sampled_from(VERBS), st.lists(st.sampled_from([*PIECES, " ", " ", " ", "\n"]) | st.text(max_size=3), max_size=10)
)
def test_any_words_give_a_command(verb, pieces):
    assert isinstance(parsed(f"{verb} {''.join(pieces)}"), Command)
