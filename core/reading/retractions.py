"""Finds the notes that a message takes back or corrects. Their words then mean nothing else, least of all "cancel"."""

import re
from collections.abc import Iterator, Sequence

from core.book.notes import Note, Notes, allergies_in, wishes_in, without
from core.reading.acts import opens_with_a_plain_yes
from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.note_terms import named_by, terms_in, with_term_replaced, without_terms
from core.reading.questions import is_question
from core.reading.reading import Retraction
from core.reading.wish_words import is_a_phone_number, is_their_number, number_of

_ABOUT_FOOD = ("allergy", "diet")
_FEW_DIGITS = 2
_A_SHORT_ECHO = 5
_LIKE_A_TIME = re.compile("[012]?[0-9](?:00|15|30|45)")
_QUOTED = re.compile('[「『"“]([^「『"“”』」]+)[」』"”]')


def read_retractions(message: Message) -> tuple[tuple[Retraction, ...], Notes]:
    """Also gives the corrected notes that stand in for some of them."""
    _pass_over_an_echo(message)
    retractions = _quoted_withdrawal(message) + _outgrown(message) + _disowned_number(message)
    corrected = _corrected_number(message)
    for clause in message.clauses:
        if any(message.claimed[index] for index in clause) or message.find("link.keep", clause):
            continue
        if found := _correction(message, clause):
            retractions += found[0]
            corrected += found[1]
        else:
            retractions += _denial(message, clause) or _withdrawal(message, clause)
    corrected += _what_remains(message, allergies_in(each.note for each in retractions if each.note and not each.rest))
    _pass_over_mentions(message, message.clauses, allergies_in(each.note for each in retractions if each.note))
    kept = [clause for clause in message.clauses if message.find("link.keep", clause)]
    _pass_over_mentions(message, kept, allergies_in(message.context.notes))
    return tuple(dict.fromkeys(retractions)), tuple(corrected)


def replaced_number(message: Message, notes: Notes) -> tuple[Retraction, ...]:
    """A new phone number takes the place of the only one that is noted. The read-back shows that."""
    noted = [note for note in message.context.notes if is_a_phone_number(note)]
    is_new = any(is_a_phone_number(note) and note not in noted for note in notes)
    is_a_second = message.holds("link.another") or message.holds("link.second_number") or is_their_number(message.text)
    return (Retraction(noted[0]),) if is_new and len(noted) == 1 and not is_a_second else ()


def _disowned_number(message: Message) -> list[Retraction]:
    """After "that's the restaurant's number", it stands under the restaurant's name."""
    noted = [note for note in message.context.notes if is_a_phone_number(note)]
    if len(noted) != 1 or not (restaurant := message.context.restaurant_in_hand):
        return []
    for sentence in message.sentences():
        words = message.quote(sentence.start, sentence.stop)
        if is_their_number(words) and not _has_values(message, sentence) and not is_question(message, sentence):
            message.take(sentence.start, sentence.stop)
            return [Retraction(noted[0], number_of(restaurant, noted[0].text))]
    return []


def _corrected_number(message: Message) -> list[Note]:
    """ "Wrong number, it ends 5679"."""
    noted = [note.text for note in message.context.notes if is_a_phone_number(note)]
    if len(noted) != 1 or not (found := _new_ending(message, noted[0]) or _swapped_digits(message, noted[0])):
        return []
    words, number = found
    sentence = next(each for each in message.sentences() if words.start in each)
    message.take(words.start, words.stop)
    for clause in message.clauses:
        is_beside = clause.start in sentence and not _has_values(message, clause)
        if is_beside or message.find("link.wrong_number", clause):
            message.take(clause.start, clause.stop)
    return [Note(number)]


def _new_ending(message: Message, number: str) -> tuple[range, str] | None:
    for link in message.find("link.ends_in", range(len(message.tokens))):
        ending = message.tokens[link.end - 1].key
        if number[-len(ending) :].isdigit() and not number.endswith(ending):
            return range(link.start, link.end), number[: -len(ending)] + ending
    return None


def _swapped_digits(message: Message, number: str) -> tuple[range, str] | None:
    """Two runs of as many digits, of which only one is in the number: "900132, not 900123"."""
    runs = {index: token.key for index, token in enumerate(message.tokens) if token.shape == "digits"}
    old = [run for run in runs.values() if number.count(run) == 1]
    new = [run for run in runs.values() if run not in number]
    is_a_time = all(map(_LIKE_A_TIME.fullmatch, runs.values())) and not message.holds("topic.phone")
    if is_a_time or len(runs) != 2 or len(old) != len(new) or not old or not _FEW_DIGITS < len(old[0]) == len(new[0]):
        return None
    return range(min(runs), max(runs) + 1), number.replace(old[0], new[0])


def _pass_over_an_echo(message: Message) -> None:
    """ "Yes, take the peanut one off" is a plain yes, where that is what the bot has asked."""
    going, yes = message.context.notes_going, message.after(0, "act.yes") if message.tokens else None
    if not going or not yes or not opens_with_a_plain_yes(message):
        return
    rest = range(yes.end, len(message.tokens))
    cues = [cue for cue in message.find("link.withdraw", rest) if "weak" not in cue]
    staying, foods = without(allergies_in(message.context.notes), going), _foods(message, rest)
    cues += message.find("link.is_fine", rest) if foods else []
    is_what_stays = foods and all(
        named_by(message, each, staying) and not named_by(message, each, going) for each in foods
    )
    if is_what_stays and message.find("link.except", rest) and message.length() <= _A_SHORT_ECHO:  # "yes, only soy"
        message.take(rest.start, rest.stop)
    has_others = any(p.kind.startswith("value.") and p.kind != "value.number" for p in message.within(rest))
    terms = (term for term in terms_in(message, rest) if not message.after(term.start, "link.takes_off"))
    if cues and not has_others and all(named_by(message, term, going) for term in terms):
        message.take(rest.start, rest.stop)


def _quoted_withdrawal(message: Message) -> list[Retraction]:
    """A wish that is repeated word for word in quotation marks, whatever its words are."""
    everything = range(len(message.tokens))
    if not any("weak" not in cue for cue in message.find("link.withdraw", everything)):
        return []
    quotes = [found.strip().casefold() for found in _QUOTED.findall(message.text)]
    notes = [note for note in wishes_in(message.context.notes) if note.text.casefold() in quotes]
    for clause in message.clauses if notes else ():
        if not _has_values(message, clause) and not any(p.kind.startswith("note.") for p in message.within(clause)):
            message.take(clause.start, clause.stop)
    return [Retraction(note) for note in notes]


def _outgrown(message: Message) -> list[Retraction]:
    """ "I was allergic to crab but grew out of it": a sentence about one food, which ends by saying so."""
    found: list[Retraction] = []
    for sentence in message.sentences():
        foods, links = _foods(message, sentence), message.find("link.outgrown", sentence)
        is_last = links and not message.unknown(range(links[-1].end, sentence.stop))
        is_denied = links and message.find("cue.negation", range(links[-1].start - 1, sentence.stop)) != message.find(
            "cue.negation", range(links[-1].start, links[-1].end)
        )
        if len(foods) == 1 and is_last and not is_denied and not _has_values(message, sentence):
            found += _naming(message, foods, allergies_in(message.context.notes))
            found += [] if found else [Retraction(None, denies_allergy=True)]
            message.take(sentence.start, sentence.stop)
            message.guessed = True
    return found


def _what_remains(message: Message, going: Notes) -> list[Note]:
    """The エビだけ of カニは平気で、エビだけ must outlive a note that cannot be cut down to it."""
    remains = []
    for clause in message.clauses if going else ():
        foods = [food for food in _foods(message, clause) if not message.claimed[food.start]]
        if message.find("link.nothing_but", clause) and any(named_by(message, food, going) for food in foods):
            remains.append(Note(message.quote(clause.start, clause.stop).strip(" ,.!、。！"), "allergy"))
            message.take(clause.start, clause.stop)
            message.guessed = True
    return remains


def _pass_over_mentions(message: Message, clauses: Sequence[range], allergies: Notes) -> None:
    """In "the one with the nut allergy isn't coming, so remove it", the first half gives no allergy."""
    for clause in clauses if allergies else ():
        if any(message.claimed[index] for index in clause) or _has_values(message, clause):
            continue
        foods = _foods(message, clause)
        mention = {index for p in message.find("link.the_allergy", clause) for index in range(p.start, p.end)}
        is_mention = mention and not any(message.is_strange(index) for index in clause if index not in mention)
        is_the_same = foods and all(named_by(message, food, allergies) for food in foods)
        if is_the_same or (is_mention and not foods):
            message.take(clause.start, clause.stop)


def _foods(message: Message, tokens: range) -> list[range]:
    return [range(food.start, food.end) for food in message.find("link.food", tokens)]


def _correction(message: Message, clause: range) -> tuple[list[Retraction], list[Note]] | None:
    """ "Not peanuts, shellfish", 窓際じゃなくて個室, "change the cake to flowers"."""
    for term in terms_in(message, clause):
        link = message.before(term.start, "link.unsay") or message.after(term.stop, "link.unsaid")
        is_the_restaurant = message.quote(term.start, term.stop) == message.context.restaurant_in_hand
        picks_somebody = message.after(term.stop, "link.the_one") or message.before(term.stop, "link.the_one")
        if (
            not link
            or is_the_restaurant
            or picks_somebody
            or not (notes := named_by(message, term, message.context.notes))
        ):
            continue
        start, end = min(link.start, term.start), max(link.end, term.stop)
        swaps = message.after(end, "link.swap_for") if "swap" in link else None
        message.take(start, swaps.end if swaps else end)
        new = _replacement(message, clause)
        if new and len(notes) == 1:
            message.take(new.start, new.stop)
            for verb in message.find("link.swapped", clause):
                message.take(verb.start, verb.end)
            return [Retraction(notes[0])], [
                with_term_replaced(message, notes[0], term, message.quote(new.start, new.stop))
            ]
        return [Retraction(note, without_terms(message, note, [term])) for note in notes], []
    return None


def _replacement(message: Message, clause: range) -> range | None:
    """The bare words in its place, in this clause or one beside it. None if they make a note by themselves."""
    place = message.clauses.index(clause)
    beside = (*message.clauses[place + 1 : place + 2], *message.clauses[max(place - 1, 0) : place])
    sentence = next(each for each in message.sentences() if clause.start in each)
    for near in (clause, *sorted(beside, key=lambda each: not (each.start in sentence or _foods(message, each)))):
        if terms := list(terms_in(message, near)):
            has_cue = any(
                phrase.kind.startswith(("note.", "value.date", "value.time", "value.party", "value.change"))
                for phrase in message.within(near)
            )
            return None if has_cue else range(terms[0].start, terms[-1].stop)
    return None


def _denial(message: Message, clause: range) -> list[Retraction]:
    """ "No allergy after all" and "she can eat sesame" are no allergies, and may take one back."""
    denials = message.find("link.not_allergic", clause) or [p for p in message.within(clause) if p.kind == "cue.none"]
    fine = message.find("link.is_fine", clause)
    is_a_taste = denials and message.find("link.is_a_taste", clause)
    has_an_exception = message.find("link.except", clause) and not is_a_taste
    if not (denials or fine) or has_an_exception or is_question(message, clause):
        return []
    terms = _foods(message, clause) if is_a_taste else list(terms_in(message, clause))
    about_food = [note for note in message.context.notes if note.kind in _ABOUT_FOOD]
    # "The vegetarian can eat eggs" takes back no more than the eggs.
    named = list(_naming(message, terms if denials else _foods(message, clause) or terms, about_food))
    if not denials and (not named or clause in message.clauses_with("note.allergy")):
        return []  # "they can handle the nut allergy" leaves it standing
    says_more = denials and (
        _has_values(message, clause) or (not named and _is_an_afterthought(message, denials[0], clause))
    )
    message.take(*((denials[0].start, denials[0].end) if says_more else (clause.start, clause.stop)))
    if named or message.find("link.food", clause) or message.find("link.others", clause):
        return named or [Retraction(None, denies_allergy=True)]
    takes_back = message.find("link.after_all", range(len(message.tokens))) or not _names_somebody(message, clause)
    gives_another = any(phrase.kind == "note.allergy" for phrase in message.all("note."))
    allergies = allergies_in(message.context.notes) if takes_back and not gives_another and not terms else ()
    denied = [Retraction(note, _as_a_diet(note, message), denies_allergy=True) for note in allergies]
    return denied or [Retraction(None, denies_allergy=True)]


def _as_a_diet(note: Note, message: Message) -> Note | None:
    """ "No raw fish, she is pregnant" still holds when it is no allergy. The guest never called it one."""
    return None if Message(note.text, message.context).has("note.allergy") else Note(note.text, "diet")


def _is_an_afterthought(message: Message, denial: Phrase, clause: range) -> bool:
    """As in "I dislike olives (not an allergy)", where the rest is still worth a note."""
    is_bracketed = any(token.key == "(" for token in message.tokens[clause.start + 1 : denial.start])
    return is_bracketed or any(phrase.kind == "note.diet" for phrase in message.within(clause))


def _withdrawal(message: Message, clause: range) -> list[Retraction]:
    """ "Remove the note about the cake", ケーキはなしで."""
    cues = [cue for cue in message.find("link.withdraw", clause) if not message.after(cue.start, "link.a_plain_no")]
    calls_it_off = any("whole" in phrase for phrase in message.within(clause) if phrase.kind == "cue.cancel")
    if (
        not cues
        or calls_it_off
        or message.find("link.a_chair_away", clause)
        or _has_values(message, clause, dates=False)
    ):
        return []
    notes, terms = message.context.notes, list(terms_in(message, clause))
    says_note = bool(message.find("link.the_note", clause))
    says_allergy = bool(message.find("link.the_allergy", clause))
    firm = any("weak" not in cue for cue in cues)
    if message.find("link.the_booking", clause) and not says_note and not message.find("link.from_booking", clause):
        return []
    wanted_gone = [term for term in terms if term.start >= cues[0].end and message.tokens[term.start].shape == "word"]
    if not firm and wanted_gone and not any(named_by(message, term, notes) for term in wanted_gone):
        terms = wanted_gone  # "Dad's ill, so no grapefruit" leaves Dad's birthday alone
    # "No nuts" and "remove the nuts from the salad" say the allergy again.
    bare = firm and all(named_by(message, term, notes) for term in terms)
    within_reach = (
        notes if says_note or (says_allergy and firm) or bare else [n for n in notes if n.kind not in _ABOUT_FOOD]
    )
    found = list(_naming(message, terms, within_reach))
    if not found and firm and says_allergy and message.find("link.theirs", clause):  # whoever was just named
        found = [Retraction(note) for note in _of_somebody_named(message, range(clause.start), allergies_in(notes))]
    if not found and firm and not terms and (says_note or says_allergy):
        some = allergies_in(notes) if says_allergy else wishes_in(notes)
        foods = _foods(message, range(clause.start)) if says_allergy else []  # "that allergy" is the one just named
        found = list(_naming(message, foods, some)) or [
            Retraction(note) for note in some if says_allergy or len(some) == 1 or message.find("link.every", clause)
        ]
    is_about_a_note = says_note or says_allergy or any(p.kind.startswith("note.") for p in message.within(clause))
    if not found and not (firm and is_about_a_note):
        # 窓際はなしで, where no such note is kept, is a wish. It calls off no booking.
        for phrase in list(message.within(clause)) if is_about_a_note else ():
            if phrase.kind in ("cue.cancel", "act.never_mind"):
                message.drop(phrase)
        return []
    days = [phrase for phrase in message.within(clause) if phrase.kind == "value.date"]
    message.guessed |= not firm and any(not named_by(message, term, notes) for term in terms)
    message.take(clause.start, clause.stop, but=days)
    return found or [Retraction(None)]


def _of_somebody_named(message: Message, tokens: range, notes: Notes) -> list[Note]:
    names = (range(index, index + 1) for index in tokens if message.is_strange(index))
    return list(dict.fromkeys(note for name in names for note in named_by(message, name, notes)))


def _naming(message: Message, terms: list[range], notes: list[Note] | Notes) -> Iterator[Retraction]:
    """Where words name several notes, those that most of them name: "the birthday cake" spares "it's my birthday"."""
    hits = {note: [term for term in terms if named_by(message, term, [note])] for note in notes}
    for note, its_terms in hits.items():
        if its_terms and not any(set(its_terms) < set(other) for other in hits.values()):
            yield Retraction(note, without_terms(message, note, its_terms))


def _has_values(message: Message, clause: range, *, dates: bool = True) -> bool:
    kinds = ("value.time", "value.party", "value.change", "value.code", *(("value.date",) if dates else ()))
    return any(phrase.kind in kinds for phrase in message.within(clause))


def _names_somebody(message: Message, clause: range) -> bool:
    return any("me" not in phrase for phrase in message.find("value.member", clause))
