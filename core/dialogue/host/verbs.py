"""Which command the words are: "seat Davies", "Davies are here", 田中様来店."""

from collections.abc import Iterable

from core.dialogue.host.words import Words, cue
from core.dialogue.host_commands import HOST_VERBS

FOR_A_VENUE = ("sheet", "kitchen", "report", "book", "walkin", "queue", "close", "stop", "open", "block", "unblock")
VERBS = (*FOR_A_VENUE, "find", *HOST_VERBS, "change", "move", "swap", "extend", "reply", "cancel", "help")
_ALSO_END_AN_ANSWER = ("book", "change", "move", "read", "reply", "help")
"""20時に変更 may answer an open question."""
_HAVE_PHRASES = ("seat", "done", "noshow", "cancel", "approve", "decline", "close")
_LONGEST_ENDING = 40


def verb_of(text: str, *, may_be_an_answer: bool = False) -> tuple[str, str]:
    """The verb, in any language, and the other words. Empty if there is none."""
    verb, rest = leading_verb(text)
    words = Words.of(text.strip())
    if verb or words.search(rf"{cue('label.note', 'label.allergy', 'label.name', 'label.remove')}\s*:"):
        return verb, rest
    names_nobody = may_be_an_answer and not words.search(cue("title_after"))
    if (day := words.search(rf"(?<=\S)\s?{cue('days_bookings')}[\s?。]*$")) and not words.search(
        cue("title_after", "not_in_a_day")
    ):
        return "sheet", words.typed[: day.start()]
    verb, rest = _closing_verb(words, (verb for verb in VERBS if not (names_nobody and verb in _ALSO_END_AN_ANSWER)))
    return ("move", rest) if not verb and not names_nobody and _is_a_move(words) else (verb, rest)


def _is_a_move(words: Words) -> bool:
    """With no verb: "Davies to table 7", 田中様を7番へ."""
    to_a_table = rf"\S\s{cue('on_table')}\s+{cue('table')}\s+\S+$|\d{cue('table_after')}{cue('onto_after')}$"
    has_a_party = words.search(rf"\d\s*{cue('people')}")
    return not has_a_party and bool(words.search(to_a_table))


def leading_verb(text: str) -> tuple[str, str]:
    """The longest that fits, since 予約 キャンセル is no booking."""
    words = Words.of(text.strip())
    found = ((words.search(rf"^{cue(f'verb.{verb}')}(?:[\s:,]+|$|(?=[「『]))"), verb) for verb in VERBS)
    end, verb = max(((match.end(), verb) for match, verb in found if match), default=(0, ""))
    return verb, words.typed[end:]


def _closing_verb(words: Words, verbs: Iterable[str]) -> tuple[str, str]:
    """In Japanese any verb may come last. In English only the phrases of `after` do."""
    offset = max(len(words.typed) - _LONGEST_ENDING, 0)
    found = []
    for verb in verbs:
        last = rf"(?![ -~]){cue(f'verb.{verb}')}" + (f"|{cue(f'after.{verb}')}" if verb in _HAVE_PHRASES else "")
        if match := words[offset:].search(rf"(?:{cue('before_verb')}\s*)*(?:{last})(?:{cue('after_verb')}|[\s.。!])*$"):
            found.append((offset + match.start(), verb))
    start, verb = min(found, default=(0, ""))
    rest = words[:start]
    if rest.fullmatch(rf"(?:{cue('nobody')}|[\s,.。])*") or rest.search(rf"{cue('negation')}\s*$"):
        return "", words.typed
    return verb, rest.stripped().typed
