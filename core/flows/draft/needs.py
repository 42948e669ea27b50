"""Seats a party that cannot manage steps, or brings children or a pet, only where the venue file lets it."""

from collections.abc import Iterable

from core.book.layout import NEEDS, Need
from core.book.notes import Note
from core.book.venue import Venue
from core.catalogue import Catalogue
from core.reading.topics import holds, speaks_of
from core.reading.wish_words import read

_A_FEW_WORDS = len("as long as it's not upstairs, please")
"""In bytes."""


def needs_in(venue: Venue, notes: Iterable[Note]) -> list[Need]:
    """Only those that some of the venue's areas do not meet."""
    notes = [note for note in notes if note.kind != "allergy"]
    pets = [note for note in notes if not is_about_a_working_dog(note, notes)]
    binding = (need for need in NEEDS if venue.areas_for(need))
    return [need for need in binding if any(_shows(note, need) for note in (pets if need == "pets" else notes))]


def is_about_a_working_dog(note: Note, notes: Iterable[Note]) -> bool:
    """As "room for the dog" is, once a guide dog is noted. "Our puppy too" is not."""
    return holds(note.text, "link.the_dog") and any(holds(each.text, "link.working_dog") for each in notes)


def only_repeats_a_need(venue: Venue, note: Note, earlier: Iterable[Note]) -> bool:
    """As "downstairs, then" does, once a wheelchair is noted, and "plus the pup" once the dog is."""
    is_short = len(note.text.encode()) <= _A_FEW_WORDS and not read(venue, note).mentions
    is_the_pet = holds(note.text, "link.and_the_pet") and "pets" in needs_in(venue, earlier)
    return is_short and (
        is_the_pet or (holds(note.text, "link.on_the_level") and "step_free" in needs_in(venue, earlier))
    )


def areas_that_suit(venue: Venue, areas: tuple[str, ...], notes: Iterable[Note]) -> tuple[str, ...]:
    """Whoever names a room has weighed its steps. Where children and pets may sit is the venue's to say."""
    for need in needs_in(venue, notes):
        allowed = venue.areas_for(need)
        both = tuple(area for area in allowed if not areas or area in areas)
        areas = both or (areas if need == "step_free" else allowed)
    return areas


def rules_that_bind(say: Catalogue, venue: Venue, areas: tuple[str, ...], notes: Iterable[Note]) -> list[str]:
    """Why the party is kept to these areas. Empty if it chose them itself."""
    notes = list(notes)
    if areas != areas_that_suit(venue, (), notes):
        return []
    return [_rule(say, venue, need) for need in needs_in(venue, notes)]


def rules_against(say: Catalogue, venue: Venue, areas: tuple[str, ...], notes: Iterable[Note]) -> list[str]:
    """Those that none of these areas meets."""
    unmet = (need for need in needs_in(venue, notes) if areas and set(areas).isdisjoint(venue.areas_for(need)))
    return [_rule(say, venue, need) for need in unmet]


def _rule(say: Catalogue, venue: Venue, need: Need) -> str:
    allowed = venue.areas_for(need)
    if "" in allowed:
        return say(f"needs.not_in.{need}", areas=say.any_of(area for area in venue.areas if area not in allowed))
    return say(f"needs.only_in.{need}", areas=say.any_of(allowed))


def _shows(note: Note, need: Need) -> bool:
    """A rule about pets does not bind a guide dog."""
    if need == "step_free":
        is_about_moving = note.kind == "access" and not holds(note.text, "link.other_access")
        is_said = is_about_moving or holds(note.text, "link.needs_level")
        return is_said and not holds(note.text, "link.manages_steps")
    if holds(note.text, "link.left_at_home"):
        return False
    if need == "children":
        return any(holds(note.text, f"link.{kind}") for kind in ("a_child", "a_minor", "high_chair"))
    return note.kind != "access" and speaks_of(note.text, "pets") and not holds(note.text, "link.working_dog")
