"""How a plan looks. The place, the free times and the venue's facts are written here, never by a model."""

from collections.abc import Iterator
from itertools import islice

from core.catalogue import Catalogue, clock_time
from core.dialogue.buttons import button
from core.dialogue.run_commands import BookPlan
from core.flows.plan.grounding import Grounds
from core.flows.plan.openings import Opening
from core.flows.plan.plan import Outline, Part, Plan, Wish
from core.flows.runs.run import Run
from core.messages import Card, Section

_DAYS_SHOWN = 3
_MARKS = {"settled": "✓", "open": "?"}


def board(plan: Plan, say: Catalogue) -> Card:
    current = plan.current
    if plan.outline:
        footer = say("plan.board.ready")
    elif current is None:
        footer = say("plan.board.writing" if plan.parts else "plan.board.splitting")
    else:
        again = current.advice or current.status == "needs_advice"
        footer = say("plan.board.rethinking" if again else "plan.board.thinking", title=current.title)
    lines = [f"{'▸' if part is current else _MARKS.get(part.status, '·')} {part.title}" for part in plan.parts]
    return Card("\n".join((plan.task, *lines)), title=say("plan.board.title"), footer=footer)


def part(plan: Plan, done: Part, grounds: Grounds, say: Catalogue) -> Card:
    title = say("plan.part", number=plan.parts.index(done) + 1, total=len(plan.parts), title=done.title)
    if done.status == "settled":
        return Card(done.summary, title=title)
    return Card(say.sentences(say("plan.left_open"), grounds.sound(done.gap)), title=title)


def final(plan: Plan, outline: Outline, openings: tuple[Opening, ...], run: Run) -> Card:
    say, wish = run.say, plan.wish
    facts = {
        "where": outline.restaurant,
        "party": wish.party_size and say("plan.people", count=wish.party_size),
        "notes": say.listing(note.text for note in wish.notes),
    }
    steps = "\n".join(f"{n}. {step}" for n, step in enumerate(outline.steps, 1))
    sections = [Section(say("plan.steps"), steps)] if steps else []
    if unsettled := [part.title for part in plan.parts if part.status == "open"]:
        sections.append(Section(say("plan.still_open"), say.listing(unsettled)))
    for opening in openings:
        sections.extend(_venue(opening, wish, outline, say))
    unlisted = say("plan.unlisted", name=outline.restaurant) if outline.restaurant and not openings else ""
    return Card(
        outline.summary,
        title=say("plan.title"),
        facts=tuple((say(f"plan.{label}"), value) for label, value in facts.items() if value),
        sections=tuple(sections),
        footer=say.sentences(unlisted, say("plan.not_booked")),
        buttons=(button(BookPlan(run.id), say("plan.book"), "primary"),),
    )


def _venue(opening: Opening, wish: Wish, outline: Outline, say: Catalogue) -> Iterator[Section]:
    venue = opening.venue
    if opening.free is None:
        times = say("plan.size_unknown")
    elif opening.free:
        days = islice(opening.free.items(), _DAYS_SHOWN)
        times = "\n".join(f"{say.day(day)}  {say.listing(map(clock_time, free))}" for day, free in days)
    elif (wish.party_size or 0) > venue.largest_party:
        times = say("plan.too_large", most=venue.largest_party)
    else:
        times = say("plan.no_room" if wish.dates or wish.span else "plan.no_room_soon")
    yield Section(say("plan.free_at", name=venue.name), times)
    if facts := [fact for topic, fact in venue.facts.items() if topic in outline.topics]:
        yield Section(say("plan.about", name=venue.name), "\n".join(facts))
