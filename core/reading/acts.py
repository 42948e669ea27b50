"""Reads what a message does in the conversation: agree, refuse, thank and so on."""

from typing import cast

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.questions import is_question
from core.reading.reading import Act, Reading

# "Stop" and "I'm in" also occur in ordinary sentences, so these count only in a clause of their own.
_SHORT = frozenset({"yes", "no", "never_mind", "in", "out", "stop", "book_this", "still_coming", "forget_me"})
_NEVER_ASKED = frozenset({"yes", "no", "in", "out", "they_confirmed", "they_declined", "still_coming"})
_SPARE_WORDS = 1
_SPARE_WORDS_IN_A_REPORT = 3


def read_acts(message: Message, reading: Reading) -> frozenset[Act]:
    unknown = {clause: message.unknown(clause) for clause in message.clauses}
    hedged = {
        message.clause_of[p.start] for p in message.all("cue.negation", "cue.doubt") if message.is_unknown(p.start)
    }
    stray = sum(unknown.values())
    standing = []
    for phrase in message.all("act."):
        clause = message.clause_of[phrase.start]
        if not ("weak" in phrase and stray) and _stands(message, phrase, reading, unknown[clause], clause in hedged):
            standing.append(phrase)
        elif "weak" not in phrase:
            message.guessed = True
    # The お願いします of キャンセル待ちでお願いします only makes the other act polite.
    if any(phrase.kind not in ("act.yes", "act.thanks", "act.greeting") for phrase in standing):
        standing = [phrase for phrase in standing if "weak" not in phrase]
    acts = {cast(Act, phrase.kind.removeprefix("act.")) for phrase in standing}
    if "confirm" in message.context.asked and not reading.gives_details:
        checks = (cue for cue in message.all("cue.check", "cue.book") if "confirms" in cue)
        if any(
            not is_question(message, clause := message.clause_of[cue.start]) and not unknown[clause] for cue in checks
        ):
            acts.add("yes")
    message.guessed |= {"yes", "no"} <= acts
    if "yes" in acts and not _is_agreement(message, reading, acts, stray):
        acts.remove("yes")
    if "no" in acts and not reading.gives_details and stray > _SPARE_WORDS_IN_A_REPORT:
        acts.remove("no")
    if "they_offered" in acts and not (reading.times or reading.dates):
        acts.remove("they_offered")
    if "they_offered" in acts or "they_declined" in acts:
        acts -= {"they_confirmed"} | ({"they_declined"} if "they_offered" in acts else set())
    if any(is_question(message, message.clause_of[p.start]) for p in standing if p.kind == "act.late"):
        acts.discard("late")  # "what happens if we're late?"
    if message.has("value.late"):
        acts.add("late")
    return frozenset(acts)


def opens_with_a_plain_yes(message: Message) -> bool:
    """With no "but", "if", "not" or "wait" after it, and no question."""
    yes = message.after(0, "act.yes") if message.tokens else None
    objects = message.has("cue.but", "cue.negation", "cue.doubt", "cue.change", "act.no")
    objects |= message.has("act.never_mind") and not message.holds("link.withdraw")
    objects |= message.holds("link.condition") or any(token.key == "?" for token in message.tokens)
    return yes is not None and "weak" not in yes and not objects


def sets_a_condition(message: Message) -> bool:
    """The "if" of "what happens if we're late?" sets none, nor that of "Yes. If we're late, will you wait?"."""
    conditions = message.find("link.condition", range(len(message.tokens)))
    conditions = [
        each for each in conditions if not message.before(each.start, "link.that")
    ]  # それなら only follows on
    return any(not (message.before(each.start, "link.wonders") or _is_a_what_if(message, each)) for each in conditions)


def _is_a_what_if(message: Message, condition: Phrase) -> bool:
    opens_a_sentence = condition.start > 0 and message.tokens[condition.start - 1].key in (".", "!")
    is_in_a_later_one = message.touches(condition.start) and condition.start not in message.sentences()[0]  # 雨なら
    asks_what_then = message.find("link.what_then", range(condition.end, len(message.tokens)))
    return (opens_a_sentence or is_in_a_later_one) and bool(asks_what_then)


def all_mild(message: Message) -> bool:
    yeses = message.all("act.yes")
    return bool(yeses) and all("mild" in phrase for phrase in yeses)


def _stands(message: Message, phrase: Phrase, reading: Reading, unknown: float, hedged: bool) -> bool:
    act = phrase.kind.removeprefix("act.")
    if act in ("thanks", "greeting"):
        return True
    if hedged and act not in ("no", "never_mind", "they_declined", "they_offered"):
        return False
    opens = phrase.start == 0 and "weak" not in phrase and bool(reading.gives_details or reading.questions)
    is_asked = is_question(message, message.clause_of[phrase.start]) and not _is_a_polite_order(message, phrase)
    if act in _NEVER_ASKED and is_asked and not opens:
        return False
    if "weak" in phrase and (reading.gives_details or reading.questions or message.has("cue.book", "cue.change")):
        return False
    if "weak" in phrase and "confirm" not in message.context.asked and message.has("cue.cancel", "cue.lookup"):
        return False
    return unknown <= (0 if act in _SHORT else _SPARE_WORDS_IN_A_REPORT) or (opens and act in ("yes", "no"))


def _is_a_polite_order(message: Message, phrase: Phrase) -> bool:
    """ "Can you book it?" asks for no answer."""
    return "polite" in phrase and bool(message.after(phrase.start, "link.can_you"))


def _is_agreement(message: Message, reading: Reading, acts: set[Act], unknown: float) -> bool:
    """A yes commits a booking, so anything that takes it back, or is not understood, outweighs it."""
    if acts & {"no", "never_mind"} or message.has("cue.doubt") or reading.rejected:
        return False
    if reading.questions and sets_a_condition(message):  # "Is there a lift? If so, yes"
        return False
    last_yes = max((phrase.start for phrase in message.all("act.yes")), default=0)
    if message.find("link.pause", range(last_yes, len(message.tokens))):  # "ok, let me ask the others"
        return False
    if reading.gives_details:
        return True
    return unknown <= _SPARE_WORDS and not message.has("cue.but", "cue.negation", "cue.aside", "cue.change")
