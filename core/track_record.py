"""How a model's latest readings have held up under the checks."""

from collections import deque

_REMEMBERED = 10
_TOO_MANY_POOR = 4


class TrackRecord:
    """A model that often answers nonsense also gives wrong answers that happen to pass, and no check can tell those."""

    def __init__(self) -> None:
        self._held_up: deque[bool] = deque(maxlen=_REMEMBERED)

    def add(self, *, held_up: bool) -> None:
        self._held_up.append(held_up)

    @property
    def is_good(self) -> bool:
        """Two poor answers are enough where they are most of what is known."""
        poor = self._held_up.count(False)
        return poor < 2 or (poor < _TOO_MANY_POOR and 2 * poor <= len(self._held_up))
