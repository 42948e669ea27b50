"""The figures in a venue's fact: a price for each guest or bottle, the least party, and how long cancelling is free."""

import re
from datetime import timedelta
from decimal import Decimal

from core.reading.topics import amount_in, holds, named, phrases_in, speaks_of

_CLAUSE = re.compile(r"[.;](?!\d)|[。、/]|,(?!\d)")
_SENTENCE = re.compile(r"\.(?!\d)|。")


def price_of_a_bottle(fact: str) -> Decimal | None:
    return amount_in(fact) if speaks_of(fact, "corkage") and holds(fact, "link.per_bottle") else None


def price_a_head(fact: str) -> Decimal | None:
    """None unless it is the fact's only price, and for everybody. Only a cover charge may be the evening's alone."""
    clauses = [clause for clause in _CLAUSE.split(fact) if holds(clause, "link.money")]
    is_for_all = len(clauses) == 1 and holds(clauses[0], "link.a_head") and not holds(fact, "link.a_child")
    meals = phrases_in(fact, "value.meal") if holds(fact, "link.cover") else []
    evenings = {meal.start for meal in meals if "evening" in meal}
    is_for_all &= all(condition.start in evenings for condition in phrases_in(fact, "link.only_sometimes"))
    return amount_in(clauses[0]) if is_for_all else None


def single_price(fact: str) -> Decimal | None:
    """For a whole thing, such as a cake or a room."""
    return None if holds(fact, "link.a_head") or holds(fact, "link.only_sometimes") else amount_in(fact)


def things_on_sale(key: str, fact: str) -> set[str]:
    """Such as a cake, in a sentence that gives its price, or as the subject of a fact that gives one."""
    priced = [sentence for sentence in _SENTENCE.split(fact) if holds(sentence, "link.money")]
    return {thing for words in (*priced, key) if priced for thing in named(words, "link.on_sale")}


def least_party(fact: str) -> int | None:
    sizes = {phrase.get("n") for phrase in phrases_in(fact, "link.least_party")}
    return max(sizes) if len(sizes) == 1 else None


def free_until(fact: str) -> tuple[timedelta, bool] | None:
    """How long before the table cancelling is still free, and whether that is counted in whole days."""
    clauses = [clause for clause in _CLAUSE.split(fact) if holds(clause, "link.for_free")]
    notices = [phrase for clause in clauses for phrase in phrases_in(clause, "link.notice")]
    if len(clauses) != 1 or len({phrase.end for phrase in notices}) != 1 or holds(fact, "value.time"):
        return None
    if holds(clauses[0], "link.only_sometimes") or least_party(fact):
        return None
    notice = min(notices, key=lambda phrase: phrase.start)
    return timedelta(notice.get("days"), hours=notice.get("hours")), "days" in notice
