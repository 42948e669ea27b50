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


def check(tx: Transaction, options: Options) -> Verdict:
    tally = tx.records.get(Tally, _key(tx, options)) or Tally()
    return PASSED if tally.used < options.daily_tokens else Verdict("budget")


def spend(tx: Transaction, options: Options, tokens: int) -> None:
    key = _key(tx, options)
    tally = tx.records.get(Tally, key) or Tally()
    tx.records.put(key, Tally(tally.used + tokens), until=tx.now + KEEP)


def _key(tx: Transaction, options: Options) -> str:
    return f"tokens:{tx.now.astimezone(options.zone or UTC).date()}"
