"""Plain rules that need no model: length, the block list, rates and daily caps."""

import hashlib
import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from typing import ClassVar, Literal

from core.guardrails import budget, override
from core.guardrails.budget import Tally
from core.guardrails.phrases import folded
from core.guardrails.verdict import PASSED, Verdict
from core.messages import Incoming
from core.options import Options
from core.store import Transaction

MAX_LENGTH = 2000
MESSAGES_A_MINUTE = 60
TAPS_A_MINUTE = 240
STAFF_FACTOR = 5

_MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Pace:
    """A leaking bucket: each message adds one, and a minute drains a full one."""

    kind: ClassVar[str] = "pace"
    level: float
    at: datetime
    warned: bool = False


def screen(tx: Transaction, options: Options, message: Incoming, *, is_staff: bool) -> Verdict:
    """Whether a message may go on to the router. It counts towards its writer's rate, so call it once."""
    if not (verdict := _pace(tx, message, is_staff=is_staff)).passed:
        return verdict
    typed = (message.text, *(message.values or {}).values())
    verdicts = (check_text(text, options.blocked_words) for text in typed)
    return next((verdict for verdict in verdicts if not verdict.passed), PASSED)


def check_text(text: str, blocked_words: tuple[str, ...]) -> Verdict:
    if len(text) > MAX_LENGTH:
        return Verdict("too_long", {"length": len(text), "limit": MAX_LENGTH})
    if (blocked := _block_list(blocked_words)) and blocked.search(folded(text)):
        return Verdict("blocked")
    return override.check(text)


def take_allowance(
    tx: Transaction, options: Options, user: str, today: date, what: Literal["battle", "plan"]
) -> Verdict:
    """Use up one of the user's battles or plans for today, if one is left and so are tokens."""
    cap = options.daily_battles if what == "battle" else options.daily_plans
    if not cap or not options.daily_tokens:
        return Verdict("switched_off")
    if not (verdict := budget.check(tx, options)).passed:
        return verdict
    key = f"{what}:{today}:{_alias(user)}"
    used = (tx.records.get(Tally, key) or Tally()).used
    if used >= cap:
        return Verdict("battle_cap" if what == "battle" else "plan_cap", {"count": cap})
    tx.records.put(key, Tally(used + 1), until=tx.now + budget.KEEP)
    return PASSED


def _pace(tx: Transaction, message: Incoming, *, is_staff: bool) -> Verdict:
    tap = message.press is not None
    limit = TAPS_A_MINUTE if tap else MESSAGES_A_MINUTE
    if is_staff:
        limit *= STAFF_FACTOR
    key = f"{'taps' if tap else 'messages'}:{_alias(message.user)}"
    last = tx.records.get(Pace, key) or Pace(0, tx.now)
    level = max(last.level - limit * (abs(tx.now - last.at) / _MINUTE), 0)  # a script may set the clock back
    # A flood gets the odd message through as the bucket drains. That must not earn it another warning.
    warned = last.warned and level > limit / 2
    full = level + 1 > limit
    tx.records.put(key, Pace(level + (not full), tx.now, warned or full), until=tx.now + _MINUTE)
    return Verdict("too_fast", silent=warned) if full else PASSED


@cache
def _block_list(words: tuple[str, ...]) -> re.Pattern[str] | None:
    """Whole words where the script has spaces, so that "ass" spares "sea bass"; anywhere in one that has none."""
    letter = "[0-9a-zà-ɏ]"
    patterns = [
        f"(?<!{letter})" * bool(re.match(letter, word))
        + re.escape(word)
        + f"(?!{letter})" * bool(re.match(letter, word[-1]))
        for word in (folded(word).strip() for word in words)
        if word
    ]
    return re.compile("|".join(patterns)) if patterns else None


def _alias(user: str) -> str:
    """Counters name nobody, so "forget me" need not erase them, and cannot be used to reset them."""
    return hashlib.sha256(user.encode()).hexdigest()[:20]
