"""Messages in which the reader knows every word and is still often wrong. A model is asked, if there is one."""

import re

from core.book.notes import allergies_in
from core.reading.message import Message
from core.reading.questions import has_a_question_mark
from core.reading.reading import REPORTS, Hint, Reading

_MANY_CLAUSES = 3
_MANY_WORDS = 10
_LONG_ANSWER = 7
_A_VALUE = 2
_A_COUPLE = 2
_A_STEM = 4
_IN_KANA = re.compile(r"^(?=.*[ぁ-ゖ])[ぁ-ゖー\d\W]{15,}$")
"""A long message with no kanji, whose words may pass for particles."""
_A_PLAIN_ALLERGY = 4
_SIGNATURE = re.compile(r"(?<=\W)[ぁ-ゖ]{2,8}です\W{0,3}$")
_A_PLAIN_WISH = len("a table by the window")
"""In bytes."""
_MANY_SPARE_WORDS = 3
_POINTERS: set[Hint] = {"another", "every", "as_last_time", "same_day", "same_time", "same_party", "keeps", "the_rest"}
_COUNTED = ("value.date", "value.time", "value.party")


def is_worth_a_second_look(message: Message, reading: Reading, strange: set[int]) -> bool:
    """`strange` are the tokens that were in no word file before a note or a name took them."""
    context = message.context
    has_a_table = bool(context.has_bookings or context.day_in_hand or context.party_in_hand)
    has_rivals = any(len(message.all(kind)) > 1 for kind in _COUNTED)
    known = (context.restaurant_in_hand, *(venue.name for venue in context.listed))
    minutes = sum("minute" in time for time in message.all("value.time"))
    figures = sum(token.shape == "digits" for token in message.tokens) - minutes
    asks = has_a_question_mark(message) and message.holds("link.a_total")
    return any(
        (
            has_a_table and (reading.hints & _POINTERS or message.length() >= _MANY_WORDS),
            has_a_table and (_is_mixed(message, reading) or _asks_for_nothing(message, reading)),
            len(message.clauses) >= _MANY_CLAUSES and (has_rivals or reading.questions),
            len(reading.dates) > 1 and (has_a_table or len(message.all("value.date")) > 1),
            reading.repeat and (len(message.clauses) > 1 or not reading.repeat.days),
            any(not each.note and not each.denies_allergy for each in reading.retractions),
            reading.retractions and len(message.clauses) > 1 and (has_a_table or message.holds("link.food")),
            reading.retractions and has_a_table and (message.holds("link.in_its_place") or asks),
            (context.listed or context.restaurant_in_hand) and reading.restaurant not in (None, *known),
            figures > 1 and {"time", "party_size"} <= context.asked and not (reading.times and reading.party_size),
            "confirm" in context.asked and reading.acts - {"thanks"} and message.length() >= _LONG_ANSWER,
            context.follows_a_question and reading.gives_details and _may_point_back(message),
            context.follows_a_question and reading.notes and not reading.gives_values,
            context.listed and reading.questions and reading.gives_values and (has_a_table or reading.party_size),
            reading.gives_values and (reading.wish or _IN_KANA.search(message.text) or _may_end_in_a_name(message)),
            context.listed and any(words.kind == "wish" for words in reading.unread),
            context.listed and reading.gives_values and message.holds("link.asks_if_needed"),
            _has_a_tricky_question(message, reading),
            _has_a_tricky_party(message, reading, figures),
            _has_a_loose_note(message, reading, strange),
            _leaves_the_question_open(message, reading),
        )
    )


def _is_mixed(message: Message, reading: Reading) -> bool:
    """About a table in hand, a number beside a note may only count the vegans, and "book" may mean that table."""
    context = message.context
    is_a_fresh_start = reading.stated and reading.intent in ("new", "availability") and not reading.is_whole_request
    asks = has_a_question_mark(message)
    return any(
        (
            reading.gives_values and (reading.notes or reading.acts & REPORTS or reading.choice),
            is_a_fresh_start and "yes" not in reading.acts and (context.has_bookings or "confirm" in context.asked),
            reading.has_allergy and allergies_in(context.notes) and message.length() > _A_PLAIN_ALLERGY,
            reading.meal and not reading.times and (context.has_bookings or reading.choice),
            reading.questions and (not asks or ("confirm" in context.asked and message.holds("act.yes"))),
            reading.either and message.length() > _A_VALUE,
            "yes" in reading.acts
            and (reading.gives_values or reading.intent in ("modify", "availability") or message.holds("label.name")),
            message.has("act.yes") and "yes" not in reading.acts and message.length() > 1,
            reading.gives_values and message.spare_words() >= _MANY_SPARE_WORDS,
            reading.span and ("date" in context.asked or (context.has_bookings and not reading.dates)),
            asks and reading.day_shift and reading.meal,
            reading.choice and "confirm" in context.asked,  # "the later one", of two that they gave themselves
        )
    )


def _asks_for_nothing(message: Message, reading: Reading) -> bool:
    """A question of which the reader has made nothing was made of its filler words."""
    says_something = reading.stated or reading.questions or reading.gives_details or reading.choice or reading.either
    is_answered = says_something or reading.acts - {"yes", "no", "thanks", "greeting"}
    return "?" in message.text.replace("？", "?") and message.spare_words() > 1 and not is_answered


def _may_point_back(message: Message) -> bool:
    """As "I'll take it" does, at a room that the bot has just described."""
    return message.spare_words() >= _MANY_SPARE_WORDS or message.has("act.yes") or message.length() >= _MANY_WORDS


def _has_a_tricky_question(message: Message, reading: Reading) -> bool:
    """Two may run together, one may touch two topics, and a food or a number may only be asked about."""
    if not reading.questions:
        return reading.has_allergy and any(token.key == "?" for token in message.tokens[:-1])
    is_long = reading.intent == "question" and message.length() > _LONG_ANSWER and message.holds("link.list")
    return bool(reading.has_allergy or is_long or reading.party_change or len(reading.questions) > len(message.clauses))


def _has_a_tricky_party(message: Message, reading: Reading, figures: int) -> bool:
    """A long list of people, a change where a number was asked for, or a leaver whom a note may be about."""
    context, change = message.context, reading.party_change or 0
    is_no_answer = context.asked == {"party_size"} and change and figures
    names_a_leaver = change < 0 and context.notes and not message.has("value.change")
    asks_about_some = reading.party_size and reading.questions and message.has("value.member")
    return bool(len(message.all("value.member")) > _A_COUPLE or asks_about_some or is_no_answer or names_a_leaver)


def _has_a_loose_note(message: Message, reading: Reading, strange: set[int]) -> bool:
    """A note takes in the words round its cue, and they may be a name, a question or a request."""
    wishes = [note.text for note in reading.notes if note.kind != "allergy"]
    is_for_a_seat = bool(reading.dates or reading.times) and all(note.kind == "seating" for note in reading.notes)
    asks = has_a_question_mark(message) and not is_for_a_seat
    is_long = any(len(wish.encode()) > _A_PLAIN_WISH for wish in wishes)
    menus = [menu for venue in message.context.listed for menu in venue.menus]
    hints_at_a_menu = any(menu[:_A_STEM] in wish and menu not in wish for menu in menus for wish in wishes)
    return bool(wishes) and (
        asks
        or is_long
        or hints_at_a_menu
        or any(message.quote(index, index + 1) in wish for index in strange for wish in wishes)
    )


def _may_end_in_a_name(message: Message) -> bool:
    """One in kana may be made of particles, as たなかです is."""
    found = _SIGNATURE.search(message.text)
    last = [index for index, token in enumerate(message.tokens) if found and token.start >= found.start()]
    return bool(last) and not any(message.owner[index] or message.claimed[index] for index in last)


def _leaves_the_question_open(message: Message, reading: Reading) -> bool:
    """ "Tuesday it is" and "the weekday was right" answer in words that give nothing new."""
    context = message.context
    is_a_choice = bool(context.offered_dates)
    answers = reading.acts - {"thanks", "greeting", *(("yes",) if is_a_choice else ())}
    is_a_request = reading.stated and reading.intent != "off_topic"
    says_more = is_a_request or reading.questions or reading.notes or reading.choice or reading.retractions
    if not (is_a_choice or "confirm" in context.asked) or answers or says_more:
        return False
    repeats_the_day = reading.dates[:1] == (context.day_in_hand,) and not (reading.times or reading.party_size)
    return message.length() > 1 and (not reading.gives_values or repeats_the_day)
