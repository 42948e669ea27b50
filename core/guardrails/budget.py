"""The daily budget of tokens, shared by every process on the database."""

from dataclasses import dataclass
from datetime import UTC, timedelta
from typing import ClassVar

from core.guardrails.verdict import PASSED, Verdict
from core.options import Options
from core.store import Transaction

KEEP = timedelta(days=2)


@dataclass(frozen=True)
class Tally:
    """How much of something one day has used."""

    kind: ClassVar[str] = "tally"
    used: int = 0


@dataclass(frozen=True)
class Reservation:
    key: str
    tokens: int


def check(tx: Transaction, options: Options) -> Verdict:
    tally = tx.records.get(Tally, _key(tx, options)) or Tally()
    return PASSED if tally.used < options.daily_tokens else Verdict("budget")


def reserve(tx: Transaction, options: Options, tokens: int) -> Reservation | None:
    """Count a call before it is made, so that calls at the same moment see each other. None if the budget is spent."""
    if not check(tx, options).passed:
        return None
    reservation = Reservation(_key(tx, options), tokens)
    _add(tx, reservation.key, tokens)
    return reservation


def settle(tx: Transaction, reservation: Reservation, tokens: int) -> None:
    """Replace the estimate with what the call used, on the day on which it began."""
    _add(tx, reservation.key, tokens - reservation.tokens)


def _add(tx: Transaction, key: str, tokens: int) -> None:
    tally = tx.records.get(Tally, key) or Tally()
    tx.records.put(key, Tally(tally.used + tokens), until=tx.now + KEEP)


def _key(tx: Transaction, options: Options) -> str:
    return f"tokens:{tx.now.astimezone(options.zone or UTC).date()}"
