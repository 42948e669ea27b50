import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
ONLY_IN_AN_EXPORT = ("starts_at", "code", "owner", "source", "created_at")


@pytest.mark.parametrize(("page", "language"), [("import.md", "en"), ("import.md", "ja"), ("ja/import.md", "ja")])
def test_the_manual_lists_every_header(page, language):
    columns = tomllib.loads((ROOT / "core/locales" / language / "sheets.toml").read_text("utf-8"))["column"]
    known = {header for column, headers in columns.items() if column not in ONLY_IN_AN_EXPORT for header in headers}
    assert known <= {words.strip() for words in re.split("[|,、]", (ROOT / "docs" / page).read_text("utf-8"))}
