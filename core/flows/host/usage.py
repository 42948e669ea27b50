"""`/host help`, and what is said of a command that was not understood."""

import re
from difflib import get_close_matches

from core.catalogue import Catalogue
from core.dialogue.host.verbs import VERBS, verb_of
from core.dialogue.host.words import any_of, fold
from core.dialogue.host_commands import HOST_VERBS, ShowUsage
from core.flows.host.forms import booking_buttons
from core.flows.turn import Turn
from core.messages import Card


def show(turn: Turn, command: ShowUsage) -> None:
    say, mine = turn.say, turn.directory.staffed_by(turn.user)
    tables = say.listing(dict.fromkeys(table.name for venue in mine for table in venue.tables))
    values = {"words": command.words, "tables": tables, "venues": say.any_of(venue.name for venue in mine)}
    problem = say(f"usage.problem.{command.problem}", **values) if command.problem else ""
    lines = (say.sentences(problem, say("usage.nothing_done")) if problem else "", _usage(say, command))
    buttons = booking_buttons(turn) if command.verb in ("", "book") else ()
    turn.answer(Card("\n".join(filter(None, lines)), buttons=buttons, tone="refusal" if problem else "plain"))


def spelling(say: Catalogue, verb: str) -> str:
    return say(f"host_words.verb.{verb}").partition("|")[0]


def _usage(say: Catalogue, command: ShowUsage) -> str:
    verb = command.verb
    if command.problem in ("verb", "answer"):
        verb = _likeliest_verb(say, command.words)
        if not verb:
            return say("usage.unknown")
    if verb in ("", "help"):
        return say("usage.all")
    return (
        say("usage.one_booking", verb=spelling(say, verb))
        if verb in (*HOST_VERBS, "cancel") and verb != "seat"
        else say(f"usage.{verb}")
    )


def _likeliest_verb(say: Catalogue, words: str) -> str:
    """One that the first word misspells, or else the first that is anywhere in the words."""
    spellings = [word for each in VERBS for word in say(f"host_words.verb.{each}").split("|")]
    if close := get_close_matches(fold(words.split()[0]), spellings, n=1, cutoff=0.75):
        return verb_of(close[0])[0]
    found = re.search(any_of(spellings), fold(words))
    return verb_of(found[0])[0] if found else ""
