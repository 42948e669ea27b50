from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from core.book.booking import Booking
from core.book.notes import Note
from core.book.venue import Venue
from core.flows.voice.checks import faults_in
from core.flows.voice.prompts import writer
from core.messages import Place

VENUE = Venue(
    "Bistro 21", ZoneInfo("Asia/Tokyo"), {}, (), voice="warm", facts={"parking": "We have 2 spaces, at no charge."}
)
AT = datetime(2027, 3, 5, 10, tzinfo=UTC)


def booking(language):
    notes = (Note("40th birthday", "occasion"), Note("nut allergy", "allergy"))
    place = Place("terminal", "a")
    facts = ("KTR-479", "confirmed", "terminal:ann", VENUE.name, date(2027, 3, 5), AT, AT, "Asia/Tokyo", 4, AT, place)
    return Booking(*facts, language=language, notes=notes)


def faults(line, language="en"):
    return " ".join(faults_in(line, booking(language), VENUE))


@pytest.mark.parametrize(
    ("line", "language"),
    [
        ("A 40th birthday, how lovely! Thank you for telling us about the nut allergy.", "en"),
        ("We look forward to welcoming you to Bistro 21.", "en"),
        ("We can't wait to see you, and we have noted the nut allergy.", "en"),
        ("We'll be delighted to welcome you.", "en"),
        ("We can hardly wait to welcome you.", "en"),
        ("We can scarcely contain ourselves, and we will be counting the days.", "en"),
        ("Our team will be truly thrilled to meet you.", "en"),
        ("We have been looking forward to a birthday.", "en"),
        ("Driving over? We have 2 spaces, at no charge.", "en"),
        ("お迎えの準備をして、お待ちしております。", "ja"),
        ("お誕生日おめでとうございます。アレルギーについてもお知らせいただき、ありがとうございます。", "ja"),
        ("スタッフ一同、ご来店を心よりお待ちしております。", "ja"),
    ],
)
def test_a_welcome_that_promises_nothing_passes(line, language):
    assert faults(line, language) == ""


@pytest.mark.parametrize(
    ("line", "language"),
    [
        ("Our risotto is safe for you.", "en"),
        ("The kitchen knows.", "en"),
        ("Our chef has your allergy in mind.", "en"),
        ("Don't worry about the nuts.", "en"),
        ("We'll keep nuts well away from you.", "en"),
        ("We will gladly keep nuts away.", "en"),
        ("We can be flexible about the nuts.", "en"),
        ("We have passed your allergy on.", "en"),
        ("We are happy to accommodate your allergy.", "en"),
        ("Enjoy our nut-free menu.", "en"),
        ("厨房にも申し伝えております。", "ja"),
        ("安心してお召し上がりください。", "ja"),
        ("ナッツ抜きでご用意いたします。", "ja"),
    ],
)
def test_it_never_calls_food_safe_or_speaks_for_the_kitchen(line, language):
    assert "Do not mention safety" in faults(line, language)


@pytest.mark.parametrize(
    ("line", "language", "fault"),
    [
        ("…", "en", "empty"),
        ("Dear guest,", "en", "whole sentence"),
        ("お客様へ", "ja", "whole sentence"),
        ("Welcome, welcome! " * 20, "en", "Keep it to 300"),
        ("Dessert is on the house.", "en", "promises"),
        ("Champagne awaits, at no charge.", "en", "reads as a promise"),
        ("Our chef says hello.", "en", '"chef" reads as a promise'),
        ("Dear [Guest], welcome.", "en", "placeholders"),
        ("See you on Saturday!", "en", "the date"),
        ("See you at 8pm!", "en", "the date"),
        ("A table for six, how jolly.", "en", "the date"),
        ("Happily confirmed!", "en", "status"),
        ("明日のご来店をお待ちしております。", "ja", "the date"),
        ("We look forward to seeing you.", "ja", "Write in Japanese"),
        ("お待ちしております。", "en", "Write in English"),
    ],
)
def test_the_writer_is_told_what_is_wrong(line, language, fault):
    assert fault in faults(line, language)


def test_the_writer_sees_the_venues_facts():
    assert "parking: We have 2 spaces" in writer(booking("en"), VENUE, "", []).user
