"""How a battle looks while it is fought. A cook's name is the card's persona, and appears nowhere else on it."""

from datetime import timedelta

from core.catalogue import Catalogue
from core.dialogue.buttons import button
from core.dialogue.run_commands import COOKS, Cook, SkipPause, VoteForCook
from core.flows.battle.battle import MOST_ROUNDS, Battle
from core.flows.runs.run import Run
from core.messages import Card, Persona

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
            *([(say("battle.votes"), tally(battle.votes))] if any(battle.votes) else []),
        ),
        footer=footer,
    )


def proposal(battle: Battle, say: Catalogue) -> Card:
    last = battle.proposals[-1]
    return Card(
        "\n".join(filter(None, (last.retort, last.to_audience and f"📣 {last.to_audience}", last.pitch))),
        title=say("battle.move", round=len(battle.proposals), technique=last.technique),
        footer=say("battle.added", pairing=last.pairing, madness=last.madness),
        persona=_persona("alchemist", say),
    )


def audit(battle: Battle, say: Catalogue) -> Card:
    last = battle.audits[-1]
    return Card(f"{last.attack}\n{last.demand}", title=price(last.price, say), persona=_persona("accountant", say))


def ruling(battle: Battle, say: Catalogue) -> Card:
    last = battle.rulings[-1]
    footer = f"{say('battle.consensus')} {_gauge(last.consensus)}"
    return Card(last.reasons, title=last.dish, footer=footer, persona=_persona("judge", say))


def pause(battle: Battle, run: Run, length: timedelta) -> Card:
    say, which = run.say, "last" if battle.over else "between"
    votes = (button(VoteForCook(run.id, cook), f"{_LOOKS[cook][0]} {say(f'battle.name.{cook}')}") for cook in COOKS)
    return Card(
        say(f"battle.pause.{which}", round=len(battle.rulings), count=int(length.total_seconds())),
        buttons=(*votes, button(SkipPause(run.id), say(f"battle.pause.skip_{which}"))),
    )


def after_pause(battle: Battle, say: Catalogue) -> Card:
    key = "battle.pause.counted" if any(battle.votes) else "battle.pause.no_votes"
    return Card(say(key, round=len(battle.rulings), tally=tally(battle.votes)))


def price(amount: int | None, say: Catalogue) -> str:
    return say("battle.price", amount=amount) if amount else say("battle.unpriced")


def tally(counts: tuple[int, ...]) -> str:
    return " · ".join(f"{_LOOKS[cook][0]} {count}" for cook, count in zip(COOKS, counts, strict=True))


def _persona(cook: Cook, say: Catalogue) -> Persona:
    return Persona(say(f"battle.name.{cook}"), *_LOOKS[cook])


def _gauge(score: int | None) -> str:
    filled = (score or 0) // 10
    return f"{'▰' * filled}{'▱' * (10 - filled)} {'–' if score is None else score}"
