"""How a model's latest readings have held up under the checks."""

from collections import deque
from typing import Literal

Grade = Literal["thorough", "patchy", "nonsense"]
"""A patchy answer passed its checks, but did not account for every value that the reader found."""

_REMEMBERED = 10
_TOO_MANY_POOR = 4


class TrackRecord:
    """A model that often answers nonsense also gives wrong answers that happen to pass, and no check can tell those."""

    def __init__(self) -> None:
        self._grades: deque[Grade] = deque(maxlen=_REMEMBERED)

    def add(self, grade: Grade) -> None:
        self._grades.append(grade)

    @property
    def has_done_well(self) -> bool:
        """Until it has, one faulty command may well be the sign of an answer that is nonsense throughout."""
        return "thorough" in self._grades

    @property
    def is_good(self) -> bool:
        """Where little is known, two poor answers are enough, and so is nonsense until better answers outnumber it."""
        nonsense, poor = self._grades.count("nonsense"), len(self._grades) - self._grades.count("thorough")
        is_often_poor = poor >= _TOO_MANY_POOR or (poor > 1 and 2 * poor > len(self._grades))
        return not is_often_poor and (not nonsense or 2 * nonsense < len(self._grades))
