"""Slack's timestamps as positions among its messages."""

import re

_TS = re.compile(r"(\d+)(?:\.(\d{1,6})\d*)?")


def order_of(ts: str) -> int | None:
    """In microseconds, or None where Slack gave no time. The local clock is no stand-in: it may be seconds off."""
    found = _TS.fullmatch(ts)
    return int(found[1] + (found[2] or "").ljust(6, "0")) if found else None
