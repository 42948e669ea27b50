"""Cue words about a poll, wherever in a message they stand."""

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.tokens import script_of

_ORDERS = ("book", "close", "drop", "add", "remove", "due", "steer")
_MOST_OTHER_WORDS = 4
_BESIDE_A_WEEKDAY = (
    "vote.day", "value.date", "value.span", "vote.yes", "vote.no", "vote.maybe", "vote.filler", "vote.except_last",
    "vote.onwards", "poll.open", "poll.word",
)  # fmt: skip


def cues(message: Message, *topics: str) -> list[Phrase]:
    return [cue for topic in topics for cue in message.find(f"poll.{topic}", range(len(message.tokens)))]


def has(message: Message, topic: str, slot: str = "") -> bool:
    return any(not slot or slot in cue for cue in cues(message, topic))


def covered(message: Message, *topics: str) -> set[int]:
    return {index for cue in cues(message, *topics) for index in range(cue.start, cue.end)}


def other_words(message: Message, *topics: str) -> float:
    """Roughly how many words neither these cues nor the ordinary reader explain."""
    known = covered(message, *topics, "filler", "title", "a_poll")
    return message.unknown(index for index in range(len(message.tokens)) if index not in known)


def is_part_of_a_word(message: Message, weekday: Phrase) -> bool:
    """The 日 of 候補日 and the 水 of 水泳 are no weekdays. Those of 水木 and 金無理 are."""
    start, end = weekday.start, weekday.end
    sides = ((start, start - 1, message.before), (end, end, message.after))
    return bool(message.before(end, "vote.plain_day")) or any(
        message.touches(edge)
        and script_of(message.tokens[neighbour]) == script_of(message.tokens[start])
        and not any(phrase_at(edge, kind) for kind in _BESIDE_A_WEEKDAY)
        for edge, neighbour, phrase_at in sides
    )


def asks_when_people_can(message: Message) -> bool:
    """ "When's everyone free?", みんないつ空いてる？ Not "when is a table free for everyone?"."""
    return any(
        all(message.find(f"poll.{part}", words) for part in ("when", "crowd", "able"))
        for words in (*message.clauses, *message.sentences())
        if not any(phrase.kind == "cue.table" for phrase in message.within(words))
    )


def may_be_an_order(message: Message) -> bool:
    """For an organiser's words that were not read as one."""
    return bool(cues(message, *_ORDERS)) and not has(message, "later")


def follows_the_mention(message: Message) -> bool:
    """Whether the words for an absence come right after it, unlike in "thanks <@ben>, Zed is out"."""
    index = sum(token.start < message.text.index("<@") for token in message.tokens)
    starts = (index, *(link.end for link in filter(None, [message.after(index, "poll.after_a_name")])))
    is_removed = message.before(index, "poll.remove") or message.after(index, "poll.remove")
    return bool(is_removed) or any(message.after(start, "poll.drops_out") for start in starts)


def says_somebody_is_out(message: Message) -> bool:
    """Of a person who is mentioned: "<@ben> is out". Their guest, a question or a maybe is something else."""
    found, said = cues(message, "drops_out"), covered(message, "drops_out")
    pauses = message.find("link.pause", range(len(message.tokens)))
    known = said.union(*(range(pause.start, pause.end) for pause in pauses))
    is_hedged = any(cue.start not in known for cue in message.all("cue.negation", "cue.doubt"))
    asks = bool({"?", "？"} & set(message.text)) and not has(message, "remove")
    goes_on = any(message.after(cue.end, "vote.elsewhere") for cue in found)
    is_another = has(message, "guest") or any(message.before(cue.start, "poll.writer") for cue in found[:1])
    if not said or is_hedged or asks or is_another or (goes_on and not has(message, "remove")):
        return False
    clause = message.clause_of[min(said)]
    is_latin = message.tokens[min(said)].shape == "word"
    others = message.unknown(index for index in clause if index not in known)
    return others <= (1 if is_latin else _MOST_OTHER_WORDS)
