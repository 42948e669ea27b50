"""What a half-typed `/host` command could become."""

from core.book import guests
from core.dialogue.host.verbs import VERBS, leading_verb
from core.dialogue.host.words import fold
from core.dialogue.host_commands import HOST_VERBS
from core.dialogue.slash import slash_command
from core.flows.host.finding import on_days
from core.flows.host.usage import spelling
from core.flows.turn import Turn
from core.messages import MOST_OPTIONS
from core.replies import host_lines

_TAKE_A_BOOKING = (*HOST_VERBS, "find", "change", "move", "extend", "reply", "cancel")
_DAYS_AHEAD = 14
_LONGEST = 100


def completions(turn: Turn) -> list[tuple[str, str]]:
    """A guest is completed to the booking's code, which cannot be mistaken for another's."""
    command = slash_command(turn.message.text)
    if not command or command.name != "host" or not turn.directory.staffed_by(turn.user):
        return []
    verb, rest = leading_verb(command.words)
    if not verb:
        spelt = (spelling(turn.say, each) for each in VERBS)
        return [(word, word) for word in spelt if word.startswith(fold(command.words))][:MOST_OPTIONS]
    if verb not in _TAKE_A_BOOKING:
        return []
    live = [booking for booking in on_days(turn, 0, _DAYS_AHEAD if rest else 0) if booking.live]
    found = guests.matching(guests.Who(rest), live, loosely=True) if rest else live
    typed = command.words.removesuffix(rest).strip()
    return [(host_lines.dated(turn.say, turn.now, b)[:_LONGEST], f"{typed} {b.code}") for b in found[:MOST_OPTIONS]]
