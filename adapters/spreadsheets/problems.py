"""What is wrong with a file, or with one cell of it."""

from core.catalogue import Catalogue

_MOST_QUOTED = 60


class Problem(Exception):
    """`key` is under `import.problem` in the catalogues."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values

    def worded(self, say: Catalogue) -> str:
        return say(f"import.problem.{self.key}", **{name: quoted(value) for name, value in self.values.items()})


def quoted(value: object) -> str:
    """Short, and without what a terminal would act on."""
    text = str(value)
    shown = "".join(character if character.isprintable() else " " for character in text[:_MOST_QUOTED])
    return shown + "…" * (len(text) > _MOST_QUOTED)
