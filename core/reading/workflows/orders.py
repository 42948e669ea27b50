"""The note for a room or a menu that a model says the guest has asked for. A split party's menus are "Set menu ×2"."""

from dataclasses import replace

from core.book.notes import Kind, Note
from core.catalogue import DEFAULT_LANGUAGE, catalogue
from core.reading.reading import Reading, Retraction
from core.reading.topics import holds
from core.reading.wish_words import counts_in, is_a_second_choice, is_for_some, is_named_in
from core.reading.workflows.briefing import MAIN_ROOM, offers_in
from core.reading.workflows.claim import Claim
from core.reading.workflows.opinion import Opinion

UNLISTED = {"inside": "room.inside", MAIN_ROOM: "room.main", "any": "room.anywhere"}
"""With the words for each. An order may also be for these, or for "not" and a name."""


def order_note(claim: Claim, words: str, opinion: Opinion) -> Note:
    """It is booked by the venue's name for it. The words stay if they say for whom, or what with."""
    name, known = claim.value, opinion.evidence.alone(words)
    say, areas = catalogue(opinion.evidence.whole.language or DEFAULT_LANGUAGE), opinion.evidence.context.areas
    if name not in offers_in(opinion.evidence.context):
        if name in UNLISTED:
            return Note(say(UNLISTED[name]), "seating")
        if (unwanted := name.removeprefix("not ")) in areas:
            return Note(say("room.not_this", area=unwanted), "seating")
        return Note(say("room.without", menu=unwanted))
    is_an_area = name in areas
    kind: Kind = "seating" if is_an_area else "other"
    has_other_wishes = len(known.notes) > max(words.count(name), 1)
    its_own = {"seating", "other", "occasion", *(["diet"] if holds(name, "note.diet") else [])}
    says_more = has_other_wishes or is_a_second_choice(words) or {note.kind for note in known.notes} - its_own
    if not is_an_area and (count := claim.details.party_size or (not says_more and _count(claim, words, opinion))):
        return Note(f"{name} ×{count}")
    is_named = is_named_in(words, name)
    is_for_all = known.party_size and known.party_size == (opinion.meant or opinion.briefing.current).party_size
    if not says_more and (is_an_area or is_for_all or not ((known.party_size and is_named) or is_for_some(words))):
        return Note(name, kind)
    return Note(words if is_named else f"{name}: {words}", kind)


def with_counts_settled(reading: Reading, opinion: Opinion) -> tuple[Reading, list[Retraction]]:
    """A menu's new count takes the place of its old one. Whoever switches to it comes off the other menu."""
    old, new = counts_in(opinion.evidence.context.notes), counts_in(reading.notes)
    ordered = {claim.value for claim in opinion.all("order")}
    alike = {name: count for name, count in old.items() if any(_are_alike(name, other, opinion) for other in new)}
    if len(alike) == len(alike | new) == 2 and len(new) == 1 and not opinion.all("party"):
        (other,) = alike.keys() - new.keys()
        new[other] = max(sum(alike.values()) - sum(new.values()), 0)
        if new[other] not in (0, old[other]):
            reading = replace(reading, notes=(*reading.notes, Note(f"{other} ×{new[other]}")))
    is_split = bool(new) and (len(ordered) > 1 or bool(old))  # a menu's bare name would take the others off
    reading = replace(reading, notes=tuple(note for note in reading.notes if not (is_split and note.text in new)))
    for_all = {note.text for note in reading.notes if not new} & ordered - set(opinion.evidence.context.areas)
    replaced = {name for name in old if any(_are_alike(name, each, opinion) for each in for_all)}
    replaced |= {name for name in old if f"not {name}" in ordered}
    outdated = (name for name in old if name in replaced or new.get(name, old[name]) != old[name])
    return reading, [Retraction(Note(f"{name} ×{old[name]}")) for name in outdated]


def _are_alike(menu: str, other: str, opinion: Opinion) -> bool:
    """Nobody switches from a course to a drinks plan."""
    drinks = {name for venue in opinion.evidence.context.listed for name in venue.drinks_plans}
    return (menu in drinks) == (other in drinks)


def _count(claim: Claim, words: str, opinion: Opinion) -> int | None:
    evidence, so_far = opinion.evidence, counts_in(opinion.briefing.notes)
    counts = {each.value: evidence.count_in(opinion.words(each)) for each in opinion.all("order")}
    if sum(map(bool, counts.values())) > 1:
        return counts[claim.value]
    if claim.value not in so_far:
        return None
    if (joining := sum(each.details.party_change or 0 for each in opinion.all("party"))) > 0:
        return so_far[claim.value] + joining  # "one more, and the same for her"
    switches = any(is_named_in(words, other) for other in so_far if other != claim.value)
    count = counts[claim.value]
    return so_far[claim.value] + count if count and switches else count
