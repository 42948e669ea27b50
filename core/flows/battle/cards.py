"""How a battle looks."""

from core.catalogue import Catalogue
from core.flows.battle.battle import AGREED_FROM, MOST_ROUNDS, Battle, Cook
from core.messages import Card, Persona, Section

_LOOKS: dict[Cook, tuple[str, str, int]] = {
    "alchemist": ("🔮", "crystal_ball", 0x9B59B6),
    "accountant": ("🧮", "abacus", 0xE74C3C),
    "judge": ("⚖️", "scales", 0xF1C40F),
}


def board(battle: Battle, say: Catalogue) -> Card:
    if battle.over:
        footer = say("battle.board.agreed" if battle.agreed else "battle.board.never_agreed")
    else:
        footer = say(f"battle.board.{battle.next_up}")
    return Card(
        title=say("battle.board.title", ingredients=say.listing(battle.ingredients)),
        text=say("battle.board.round", round=battle.round, most=MOST_ROUNDS),
        facts=(
            (say("battle.madness"), _gauge(battle.proposals[-1].madness if battle.proposals else None)),
            (say("battle.consensus"), _gauge(battle.rulings[-1].consensus if battle.rulings else None)),
        ),
        footer=footer,
    )


def proposal(battle: Battle, say: Catalogue) -> Card:
    last = battle.proposals[-1]
    return Card(
        "\n\n".join(filter(None, (last.retort, last.pitch))),
        facts=((say("battle.madness"), _gauge(last.madness)),),
        sections=(Section(say("battle.technique"), last.technique), Section(say("battle.pairing"), last.pairing)),
        footer=say("battle.round", round=len(battle.proposals)),
        persona=_persona("alchemist", say),
    )


def audit(battle: Battle, say: Catalogue) -> Card:
    return Card(
        sections=tuple(Section(say(f"battle.audit.{key}"), text) for key, text in vars(battle.audits[-1]).items()),
        footer=say("battle.round", round=len(battle.audits)),
        persona=_persona("accountant", say),
    )


def ruling(battle: Battle, say: Catalogue) -> Card:
    last = battle.rulings[-1]
    return Card(
        last.reasons,
        facts=((say("battle.consensus"), _gauge(last.consensus)),),
        sections=(Section(say("battle.rewritten"), f"{last.dish}\n{say.listing(last.ingredients)}"),),
        footer=say("battle.round", round=len(battle.rulings)),
        persona=_persona("judge", say),
    )


def menu(battle: Battle, say: Catalogue) -> Card:
    """The Judge's last recipe, and how it came about."""
    last = battle.rulings[-1]
    outcome = "agreed" if battle.agreed else "never_agreed" if battle.over else "unfinished"
    story = say(f"battle.menu.{outcome}", round=len(battle.rulings), consensus=last.consensus, needed=AGREED_FROM)
    return Card(
        last.description,
        title=say("battle.menu.title", dish=last.dish),
        sections=(
            Section(say("battle.menu.ingredients"), "\n".join(f"• {line}" for line in last.ingredients)),
            Section(say("battle.menu.steps"), "\n".join(f"{n}. {step}" for n, step in enumerate(last.steps, 1))),
        ),
        footer=say.sentences(story, say("battle.menu.untested")),
    )


def _persona(cook: Cook, say: Catalogue) -> Persona:
    return Persona(say(f"battle.name.{cook}"), *_LOOKS[cook])


def _gauge(score: int | None) -> str:
    filled = (score or 0) // 10
    return f"{'▰' * filled}{'▱' * (10 - filled)} {'–' if score is None else score}"
