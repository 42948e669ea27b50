"""What a benchmark reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str = ""
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 100 or self.value == int(self.value) else f"{self.value:.3g}"
        target = "" if self.at_most is None else f"{'MISSED' if self.missed else 'met'}: at most {self.at_most:.3g}"
        return f"  {self.what:<52}{value:>8} {self.unit:<4}{target}".rstrip()
