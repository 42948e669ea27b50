"""Replies that get the guest nowhere. The reader has often misread such a message, however sure it was."""

from collections.abc import Sequence

from core.dialogue import commands as c
from core.dialogue.commands import Command
from core.dialogue.scene import Scene
from core.reading.reading import Question
from core.reading.topics import holds

_NOTHING_TO_GO_ON = ("no_such_note", "only_tables")
_ALWAYS_ANSWERED = ("hours", "last_orders", "duration", "seating", "allergens", "changes")


def is_a_dead_end(commands: Sequence[Command], scene: Scene) -> bool:
    return any(_leads_nowhere(command, scene) for command in commands)


def _leads_nowhere(command: Command, scene: Scene) -> bool:
    match command:
        case c.Say("nothing_open" | "any_time"):
            return bool(scene.transcript.exchanges or scene.transcript.earlier) and _says_more_than_a_word(scene)
        case c.Affirm():
            return _was_offered_a_menu(scene) and _says_more_than_a_word(scene)
        case c.Say():
            return command.what in _NOTHING_TO_GO_ON or (command.what == "no_bookings" and _names_a_table(scene))
        case c.ListBookings():
            return not (scene.own or scene.joined or scene.top) and _names_a_table(scene)
        case c.AskAgain():
            return command.why == "missed" or (command.why == "unchanged" and _says_more_than_a_word(scene))
        case c.AskVenue():
            return not all(_has_an_answer(question, command.restaurant, scene) for question in command.questions)
    return False


def _says_more_than_a_word(scene: Scene) -> bool:
    return len(scene.message.text.encode()) > len("yes, please book it")


def _was_offered_a_menu(scene: Scene) -> bool:
    """Then "we'll take that" may be about the menu."""
    venue, said = scene.directory.find(scene.restaurant), "".join(e.answer for e in scene.transcript.exchanges[-1:])
    ordered = " ".join(note.text for note in scene.context().notes)
    menus = venue.menus if venue and scene.draft else ()
    return any(menu.name in said and menu.name not in ordered for menu in menus)


def _names_a_table(scene: Scene) -> bool:
    """Whoever gives a time and a party, and has no table, more likely wants one."""
    return all(holds(scene.message.text, kind) for kind in ("value.time", "value.party"))


def _has_an_answer(question: Question, restaurant: str | None, scene: Scene) -> bool:
    """Of an unlisted restaurant nothing is known, whatever the topic."""
    venue = scene.directory.find(restaurant) if restaurant else scene.directory.sole_venue
    if not (venue and venue.facts):
        return question.topic is not None
    by_the_file = {
        **dict.fromkeys(("menu", "price"), bool(venue.menus)),
        **dict.fromkeys(("private_room", "terrace"), any(venue.areas)),
        "service_charge": bool(venue.service_percent),
    }
    return question.topic in (*_ALWAYS_ANSWERED, *venue.facts) or by_the_file.get(question.topic or "", False)
