"""The phrases that guardrails look for, from `locales/<language>/guardrails.toml`."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal

from core.catalogue import languages


def folded(text: str) -> str:
    """Without the differences that could hide a phrase: case, width, invisible characters and runs of spaces."""
    visible = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return re.sub(r"[^\S\n]+", " ", visible.casefold().replace("’", "'"))


@cache
def phrases(kind: Literal["override", "promise", "phone_cue"]) -> re.Pattern[str]:
    """Every language's at once, since a message may mix them. `<name>` stands for the entry `parts.name`."""
    patterns = []
    for language in languages():
        if (file := files("core") / "locales" / language / "guardrails.toml").is_file():
            table = tomllib.loads(file.read_text("utf-8"))
            for pattern in table.get(kind, ()):
                for name, part in table.get("parts", {}).items():
                    pattern = pattern.replace(f"<{name}>", f"(?:{part})")
                patterns.append(f"(?:{pattern})")
    # With ASCII word boundaries, an English phrase is still found when it touches Japanese.
    return re.compile("|".join(patterns), re.ASCII)
