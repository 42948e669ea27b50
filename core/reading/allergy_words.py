"""Allergies that are not called one: a food named after an allergy, and a food that does harm."""

import re
from itertools import permutations, product

from core.book.notes import Note, Notes, allergies_in, without
from core.reading.message import Message
from core.reading.note_terms import named_by
from core.reading.questions import is_question

_FEW_WORDS = 2
_LONGEST_SLIP = 3
"""Foods this short are in the word files, so such a word is more likely a mistyped yes."""
_OTHER_BUSINESS = ("value.", "note.", "act.", "cue.book", "cue.cancel", "cue.change", "cue.table", "cue.lookup")


def read_unnamed_allergies(message: Message, *, after_allergy: bool) -> Notes:
    notes = []
    for clause in message.clauses:
        words = _free_words(message, clause)
        if words and (_does_harm(message, words) or _continues(message, clause, words, after_allergy)):
            message.take(words.start, words.stop)
            message.guessed = True
            notes.append(Note(message.quote_with_subject(words.start, words.stop), "allergy"))
            after_allergy = True
    return tuple(notes)


def with_bare_mentions_joined(message: Message, notes: Notes) -> Notes:
    """The アレルギーで of 蟹だめです、アレルギーで says nothing by itself, nor does a part of another allergy."""
    allergies = allergies_in(notes)
    inside = (part for part, whole in permutations(allergies, 2) if part.text in whole.text)
    notes = without(notes, [part for part in inside if message.text.count(part.text) == 1])
    for link in message.find("link.any_allergy", range(len(message.tokens))):
        word = message.quote(link.start, link.end)
        bare = (note for note in allergies_in(notes) if note.text.startswith(word) and len(note.text) <= len(word) + 2)
        for mention, note in product(bare, notes):
            if both := re.search(f"{re.escape(note.text)}[、, ]+{re.escape(mention.text)}", message.text):
                return tuple(Note(both[0], "allergy") if each == note else each for each in notes if each != mention)
    return notes


def _free_words(message: Message, clause: range) -> range:
    """The clause without "oh and" in front; empty if part of it has been read."""
    start, end = clause.start, clause.stop
    if any(message.claimed[index] for index in clause):
        return range(0)
    while start < end and (link := message.after(start, "link.lead_in")):
        start = link.end
    while start < end and message.tokens[start].shape == "mark":
        start += 1
    while start < end and message.is_stop(end - 1):
        end -= 1
    return range(start, end)


def _does_harm(message: Message, words: range) -> bool:
    values = any(phrase.kind in ("value.party", "value.time", "cue.book") for phrase in message.within(words))
    return bool(message.find("link.food", words) and message.find("link.harm", words)) and not values


def _continues(message: Message, clause: range, words: range, after_allergy: bool) -> bool:
    if not after_allergy and not allergies_in(message.context.notes):
        return False
    is_a_slot = any(phrase.kind in ("value.date", "value.time", "value.number") for phrase in message.within(words))
    if not is_a_slot and message.find("link.is_off_limits", words) and any(map(message.is_strange, words)):
        return not is_question(message, clause)  # a food that the word files lack, beside an allergy that is noted
    foods = {index for food in message.find("link.food", words) for index in range(food.start, food.end)}
    phrases = [p for p in message.within(words) if p.kind != "value.member" and p.start not in foods]
    other_topic = any(topic.start in words and topic.start not in foods for topic in message.topics)
    if other_topic or any(phrase.kind.startswith(_OTHER_BUSINESS) for phrase in phrases):
        return False
    if any(message.find(f"link.{kind}", clause) for kind in ("is_fine", "likes", "wish")):
        return False
    is_other_talk = message.find("link.laughter", clause) or message.before(words.stop, "link.instead")
    if (not foods and is_other_talk) or _only_repeats(message, words):
        return False
    others = message.unknown(index for index in words if index not in foods)
    adds = bool(message.after(clause.start, "link.also") or message.find("link.too", words))
    if foods and (not others or (after_allergy and (adds or others <= _FEW_WORDS))):
        return True
    if not after_allergy or is_question(message, clause):
        return False
    strange = message.unknown(index for index in words if message.is_strange(index))
    is_bare_word = strange and others == strange <= 1 and "restaurant" not in message.context.asked
    is_slip = (word := message.quote(words.start, words.stop)).isascii() and len(word) <= _LONGEST_SLIP
    is_listed = clause.start > 1 and (me := message.before(clause.start - 1, "value.member")) and "me" in me
    is_idle = is_slip or is_listed or message.find("link.courtesy", words)  # the Bo of "me, Bo, Cy and Di"
    return bool(
        message.find("link.harm", words) or (not is_idle and ((adds and 0 < strange <= _FEW_WORDS) or is_bare_word))
    )


def _only_repeats(message: Message, words: range) -> bool:
    """ "Did you get the kiwi?" speaks of an allergy that is noted already."""
    noted = allergies_in(message.context.notes)
    foods = [range(food.start, food.end) for food in message.find("link.food", words)]
    adds = message.find("link.too", words) or message.find("link.list", words)
    return bool(foods) and not adds and all(named_by(message, food, noted) for food in foods)
