"""A circuit breaker: once a provider keeps failing, nobody has to wait for it to fail again."""

import logging
from dataclasses import dataclass
from time import monotonic

log = logging.getLogger(__name__)

FAILURES = 3
PAUSE = 60.0


@dataclass
class Breaker:
    name: str
    pause: float
    """Seconds without calls, after `FAILURES` in a row."""
    _failures: int = 0
    _paused_until: float = 0

    def allows_call(self) -> bool:
        """When a pause is over, one call finds out whether the provider is back, and the others still stay away."""
        if self._failures < FAILURES:
            return True
        if monotonic() < self._paused_until:
            return False
        self._paused_until = monotonic() + self.pause
        return True

    def record(self, *, failed: bool) -> None:
        if not failed and self._failures >= FAILURES:
            log.info("the model answers again", extra={"calls": self.name})
        self._failures = self._failures + 1 if failed else 0
        self._paused_until = monotonic() + self.pause
        if self._failures == FAILURES and self.pause:
            log.warning("the model keeps failing, so calls pause", extra={"calls": self.name, "seconds": self.pause})
