"""Whatever is written in a supported form reads back, and no text breaks the reader."""

from datetime import UTC, date, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from core.reading.builtin import read
from core.reading.context import Context, Listed
from core.reading.grammar import languages
from core.reading.summary import summarise

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=250)

SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
FULL_WIDTH = str.maketrans("0123456789/:", "０１２３４５６７８９／：")


def spelt(number):
    return SMALL.split()[number]


def kanji(number):
    tens, units = divmod(number, 10)
    digits = ["", *"一二三四五六七八九"]
    return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[units]


def ordinal(number):
    return f"{number}{'th' if 11 <= number <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def english_forms(today, day, hour, minute, party):
    twelve, half = hour % 12 or 12, "am" if hour < 12 else "pm"
    part = "morning" if hour < 12 else "afternoon" if hour < 17 else "evening"
    dates = [
        f"on {day:%B} {day.day}",
        f"on the {ordinal(day.day)} of {day:%B}",
        f"{day:%a} {day.day} {day:%b}",
        f"{day:%A}, {day:%B} {ordinal(day.day)}, {day.year}",
        f"on {day.day}/{day.month}",
        day.isoformat(),
        f"in {(day - today).days} days",
    ]
    times = [
        f"at {hour:02}:{minute:02}",
        f"{twelve}:{minute:02}{half}",
        f"at {twelve}.{minute:02} {half.upper()}",
        f"at {twelve}:{minute:02} in the {part}",
        *{
            0: [f"{twelve}{half}", f"at {spelt(twelve)} o'clock in the {part}"],
            15: [f"at quarter past {spelt(twelve)} {half}"],
            30: [f"at half past {twelve} in the {part}", f"at {spelt(twelve)} thirty {half}"],
        }.get(minute, []),
    ]
    parties = [f"for {party}", f"for {spelt(party)} people", f"party of {party}", f"{party} of us", f"x{party}"]
    if party > 2:
        parties += [f"2 adults and {party - 2} kids", f"me and {spelt(party - 1)} friends"]
    return dates, times, parties


def japanese_forms(today, day, hour, minute, party):
    dates = [
        f"{day.month}月{day.day}日",
        f"{kanji(day.month)}月{kanji(day.day)}日",
        f"{day.month}/{day.day}({'月火水木金土日'[day.weekday()]})",
        f"{day.year}年{day.month}月{day.day}日",
        f"{(day - today).days}日後",
    ]
    minutes = {0: "", 30: "半"}.get(minute, f"{minute}分")
    times = [
        f"{hour:02}:{minute:02}",
        f"{'午前' if hour < 12 else '午後'}{hour % 12}時{minutes}",
        f"{'朝' if hour < 11 else '昼' if hour < 16 else '夜'}{kanji(hour % 12 or 12)}時{minutes}",
        *([f"{hour}時{minutes}から"] if hour > 12 else []),
    ]
    parties = [f"{party}名", f"{kanji(party)}人で", f"人数は{party}人"]
    if party > 2:
        parties += [f"大人2人と子供{party - 2}人", f"友人{party - 1}人と一緒に"]
    return dates, times, parties


@seeded
@given(
    today=st.dates(date(2026, 1, 1), date(2032, 12, 31)),
    ahead=st.integers(1, 357),
    hour=st.integers(6, 23),
    minute=st.sampled_from([0, 15, 30]) | st.integers(0, 59),
    party=st.integers(1, 12),
    language=st.sampled_from(["en", "ja"]),
    data=st.data(),
)
def test_any_date_time_and_party_reads_back(today, ahead, hour, minute, party, language, data):
    day = today + timedelta(days=ahead)
    forms = (english_forms if language == "en" else japanese_forms)(today, day, hour, minute, party)
    parts = data.draw(st.permutations([data.draw(st.sampled_from(each)) for each in forms]))
    if language == "en":
        text = "Book a table " + data.draw(st.sampled_from([" ", ", "])).join(parts)
        text = data.draw(st.sampled_from([text, text.upper(), text.lower()]))
    else:
        text = data.draw(st.sampled_from(["、", "　"])).join(parts) + "、予約をお願いします"
        text = data.draw(st.sampled_from([text, text.translate(FULL_WIDTH)]))

    reading = read(text, Context(datetime(today.year, today.month, today.day, tzinfo=UTC), date_order="day_first"))

    found = (reading.intent, reading.dates, reading.times[0], reading.party_size, reading.restaurant, reading.complete)
    assert found == ("new", (day,), hour * 60 + minute, party, None, True), text


contexts = st.builds(
    Context,
    now=st.just(datetime(2027, 12, 31, 23, 30, tzinfo=UTC)),
    stage=st.sampled_from(["opening", "answer", "followup"]),
    asked=st.frozensets(st.sampled_from(["restaurant", "date", "time", "party_size", "booking", "confirm"])),
    listed=st.sampled_from([(), (Listed("Sakura", ("さくら", "!"), ("parking", "", "?")),)]),
    offered_dates=st.sampled_from([(), (date(2028, 1, 7), date(2028, 1, 14))]),
    by_staff=st.booleans(),
)
known_words = st.sampled_from(sorted({word for language in languages() for word in language.vocabulary}))
numbers = st.integers(0, 40).map(str) | st.integers(0, 10**30).map(str)
salad = st.lists(known_words | numbers | st.sampled_from([*' ,.:/-?「」"', "days", "in", "日後", "時"]), max_size=25)


@seeded
@given(text=st.text(max_size=200) | salad.map(" ".join) | salad.map("".join), context=contexts)
def test_any_text_gives_a_sound_reading_in_its_own_words(text, context):
    reading = read(text, context)

    quoted = [reading.restaurant, reading.guest_name, reading.subject, *(note.text for note in reading.notes)]
    assert all(words in text for words in quoted if words)
    assert all(0 <= minute < 30 * 60 for minute in reading.times)
    assert reading.party_size is None or reading.party_size > 0
    assert summarise(reading, context, None)["needs_model"] or reading.complete
    assert reading.complete or not reading.second_look


@seeded
@given(
    before=st.sampled_from(
        ["", "yes, ", "cancel that. ", "table for 2 at 7 ", "book a flight, ", "明日19時、", "はい。"]
    ),
    allergy=st.sampled_from(
        ["allergic to {}", "one of us has a {} allergy", "I can't eat {}", "{}アレルギーです", "{}が食べられません"]
    ),
    food=st.sampled_from(
        ["kiwi", "Sesame", "pine nuts", "fish", "sakura", "かに", "そば", "さくらんぼ", "マンゴー", "卵"]
    ),
    after=st.sampled_from(["", ", thanks", ". Is there parking?", ", 4 people", "。4名です"]),
    context=contexts,
)
def test_an_allergy_keeps_its_allergen_whatever_surrounds_it(before, allergy, food, after, context):
    reading = read(before + allergy.format(food) + after, context)

    assert any(note.kind == "allergy" and food in note.text for note in reading.notes)
