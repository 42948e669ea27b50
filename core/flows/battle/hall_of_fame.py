"""A channel's maddest dishes. An entry names nobody, and goes when its battle's starter asks to be forgotten."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar

from core.catalogue import Catalogue, catalogue
from core.dialogue.run_commands import COOKS, Cook, ShowHallOfFame
from core.flows.battle import cards
from core.flows.battle.battle import Battle
from core.flows.runs.run import Run
from core.flows.turn import Turn, UnitOfWork
from core.messages import Card, Place

SHOWN = 5
KEPT_FOR = timedelta(days=400)


@dataclass(frozen=True)
class Entry:
    kind: ClassVar[str] = "hall_of_fame"

    run: str
    dish: str
    madness: int
    price: int | None
    language: str
    votes: int
    favourites: tuple[Cook, ...]
    at: datetime


def admit(work: UnitOfWork, run: Run, battle: Battle) -> None:
    dish, votes = battle.rulings[-1].dish, sum(battle.votes)
    entry = Entry(run.id, dish, battle.madness, battle.price, run.language, votes, battle.favourites, work.now)
    work.tx.records.put(_channel(run.place) + run.id, entry, owner=run.owner, until=work.now + KEPT_FOR)


def show(turn: Turn, command: ShowHallOfFame) -> None:
    turn.flow, say = "battle", turn.say
    entries = turn.tx.records.all(Entry, prefix=_channel(turn.place))
    if not entries:
        turn.answer(say("battle.hall.empty"))
        return
    ranked = enumerate(sorted(entries, key=lambda entry: (-entry.madness, -entry.votes, entry.at)), 1)
    lines = [_line(rank, entry, say) for rank, entry in ranked if rank <= SHOWN or entry.run == command.run]
    wins = tuple(sum(entry.favourites == (cook,) for entry in entries) for cook in COOKS)
    footer = say("battle.hall.wins", count=len(entries), tally=cards.tally(wins))
    turn.answer(Card("\n".join(lines), title=say("battle.hall.title"), footer=footer))


def _line(rank: int, entry: Entry, say: Catalogue) -> str:
    price = cards.price(entry.price, catalogue(entry.language))
    return say("battle.hall.line", rank=rank, dish=entry.dish, madness=entry.madness, price=price)


def _channel(place: Place) -> str:
    return f"{place.platform}:{place.channel}|"
