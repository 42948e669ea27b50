"""`python -m benchmarks.needless_notes EVAL_FOLDER...`: how often a request gains a note from unread words.

A request is a labelled message that asks for a table or gives a value for one. The labels do not say which of them hold
a real wish, so every such note is counted as needless, and the figure is an upper bound.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from core.reading.context import Context
from core.reading.parts import read_parts


def main() -> int:
    parser = argparse.ArgumentParser(description="Count the notes that plain requests gain from unread words.")
    parser.add_argument("folders", nargs="+", type=Path, help="each holds slots.jsonl and intent.jsonl")
    parser.add_argument("--most", type=float, default=100, help="fail above this percentage in any folder")
    parser.add_argument("-v", action="store_true", help="list the notes")
    options = parser.parse_args()
    too_many = False
    for folder in options.folders:
        requests: Counter[str] = Counter()
        noted: Counter[str] = Counter()
        for case in _requests(folder):
            requests[case["source"]] += 1
            if notes := _notes(case):
                noted[case["source"]] += 1
                if options.v:
                    print(f"{case['text']} -> {notes}")
        share = 100 * noted.total() / requests.total()
        by_source = ", ".join(f"{source} {100 * noted[source] / count:.1f}" for source, count in requests.items())
        print(f"{folder}: {noted.total()} of {requests.total()} requests gain a note ({share:.1f}%; {by_source})")
        too_many |= share > options.most
    return int(too_many)


def _requests(folder: Path) -> Iterator[dict[str, Any]]:
    for name in ("slots.jsonl", "intent.jsonl"):
        for case in map(json.loads, filter(None, (folder / name).read_text("utf-8").split("\n"))):
            if case["expect"].get("intent", "new") == "new" and any(case["expect"].values()):
                yield case


def _notes(case: dict[str, Any]) -> list[str]:
    now = datetime.fromisoformat(case["now"]).replace(tzinfo=UTC)
    readings = read_parts(case["text"], Context(now, case["stage"], frozenset(case["asked"])))
    return [words.text for reading in readings for words in reading.unread if words.kind in ("wish", "statement")]


if __name__ == "__main__":
    sys.exit(main())
