"""`python benchmarks/accuracy.py EVAL_FOLDER`: accuracy with no model. Exits with 1 if a figure has slipped.

A third of the cases, picked by a hash of the id, is held out: work on the reader never looks at its misses, and so
this prints none. The scoring is that of the acceptance scripts in the folder beside EVAL_FOLDER.
"""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

_FILES = ("intent.jsonl", "slots.jsonl", "datetime.jsonl", "dialogues.jsonl")
_SETS = (".", "more", "chat")
# Percent, for each set on its working part and on its held-out part: what was reached, less a small margin.
_FLOORS: dict[str, tuple[float, ...]] = {
    "intent en": (97.5, 96, 95, 96, 96, 97.5),
    "intent ja": (99, 97.5, 97, 99, 95, 99),
    "values en": (98.5, 97.5, 98.5, 97.5, 98, 98),
    "values ja": (99, 98, 98, 97.5, 95, 91),
    "dates": (99, 89.5, 96, 87, 89.5, 87.5),
    "names": (95.5, 86, 95.5, 97, 92.5, 95),
    "nothing invented": (99, 98.5, 99, 99.5, 99, 99),
    "no model needed": (80, 78.5, 79, 75, 46.5, 46.5),
    "right when sure": (99, 98.5, 98.5, 98.5, 99, 98),
    "conversations": (98, 83, 95.5, 94, 95.5, 88),
    "no wrong booking": (98, 97, 96.5, 97, 98.5, 96),
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Score the built-in reader on labelled messages and conversations.")
    parser.add_argument("eval_folder", type=Path, help=f"holds {', '.join(_FILES)}, as do its more/ and chat/")
    folder = parser.parse_args().eval_folder
    scripts = folder.resolve().parent / "acceptance"
    for needed in (
        *(folder / each / name for each in _SETS for name in _FILES),
        scripts / "reading.py",
        scripts / "dialogues.py",
    ):
        if not needed.is_file():
            parser.error(f"{needed} does not exist")
    columns = [(name, held_out) for name in _SETS for held_out in (False, True)]
    with ThreadPoolExecutor(2) as pool:
        parts = list(pool.map(lambda column: _score(folder / column[0], scripts, held_out=column[1]), columns))
    print(" " * 18 + "".join(f"{'held out' if held_out else name:>10}" for name, held_out in columns))
    slipped = False
    for name, floors in _FLOORS.items():
        low = any(part[name] < floor for part, floor in zip(parts, floors, strict=True))
        figures = "".join(f"{part[name]:>10.1f}" for part in parts)
        print(f"{name:<18}{figures}" + (f"  MISSED: at least {floors}" if low else ""))
        slipped |= low
    return int(slipped)


def _score(folder: Path, scripts: Path, *, held_out: bool) -> dict[str, float]:
    with TemporaryDirectory() as part:
        for name in _FILES:
            lines = filter(None, (folder / name).read_text("utf-8").split("\n"))
            kept = (f"{line}\n" for line in lines if _is_held_out(json.loads(line)["id"]) == held_out)
            (Path(part) / name).write_text("".join(kept), "utf-8")
        messages = _figures(scripts / "reading.py", part, r"([a-z][a-z ]+) (\d+\.\d)")
        [(right, total, wrong)] = _figures(scripts / "dialogues.py", part, r"(\d+) of (\d+) conv.*, (\d+) in a wrong")
    shares = {"conversations": int(right) / int(total), "no wrong booking": 1 - int(wrong) / int(total)}
    return {name: float(score) for name, score in messages} | {name: 100 * share for name, share in shares.items()}


def _is_held_out(case_id: str) -> bool:
    return hashlib.sha256(case_id.encode()).digest()[0] % 3 == 0


def _figures(script: Path, part: str, pattern: str) -> list[tuple[str, ...]]:
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ.get("PATH", "")))
    done = subprocess.run(
        [sys.executable, script, part], capture_output=True, text=True, env=os.environ | {"PATH": path}, check=False
    )
    return re.findall(pattern, done.stdout) or sys.exit(f"{script.name} gave no figures:\n{done.stderr}")


if __name__ == "__main__":
    sys.exit(main())
