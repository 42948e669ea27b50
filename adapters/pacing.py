"""Keeps edits inside a platform's rates, so that they never cost a reply its turn."""

from collections import deque
from time import monotonic

from adapters.recent import Recent
from core.platform import TryLater

GAP = 1.5
"""The least number of seconds between two edits of one message."""


class EditPace:
    """At most `most` edits in any `seconds`, for each scope that the platform counts by."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most = most
        self._seconds = seconds
        self._edited: Recent[float] = Recent(5000)
        self._scopes: Recent[deque[float]] = Recent(5000)

    def take_turn(self, message: str, scope: str = "") -> None:
        """Raises `TryLater` if it is too soon."""
        now, times, last = monotonic(), self._times(scope), self._edited.get(message)
        free_at = times[0] + self._seconds if len(times) >= self._most else now
        if (wait := max(free_at, now if last is None else last + GAP) - now) > 0:
            raise TryLater(wait)
        times.append(now)
        self._edited.put(message, now)

    def left(self, scope: str = "") -> int:
        return self._most - len(self._times(scope))

    def _times(self, scope: str) -> deque[float]:
        times = self._scopes.get(scope) or deque()
        self._scopes.put(scope, times)
        while times and times[0] + self._seconds <= monotonic():
            times.popleft()
        return times
