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
from pathlib import Path
from tempfile import TemporaryDirectory

_FILES = ("intent.jsonl", "slots.jsonl", "datetime.jsonl", "dialogues.jsonl")
# Percent, on the working part and on the held-out part: what was reached, less a small margin.
_FLOORS: dict[str, tuple[float, float]] = {
    "intent en": (98, 96.5),
    "intent ja": (99, 98),
    "values en": (99, 98),
    "values ja": (99, 98),
    "dates": (97, 93),
    "names": (94, 85),
    "nothing invented": (99, 98.5),
    "no model needed": (81, 80),
    "right when sure": (99.4, 98.5),
    "conversations": (98, 86),
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Score the built-in reader on labelled messages and conversations.")
    parser.add_argument("eval_folder", type=Path, help=f"holds {', '.join(_FILES)}")
    folder = parser.parse_args().eval_folder
    scripts = folder.resolve().parent / "acceptance"
    for needed in (*(folder / name for name in _FILES), scripts / "reading.py", scripts / "dialogues.py"):
        if not needed.is_file():
            parser.error(f"{needed} does not exist")
    parts = [_score(folder, scripts, held_out=held_out) for held_out in (False, True)]
    print(f"{'':<18}{'working':>9}{'held out':>10}")
    slipped = False
    for name, floors in _FLOORS.items():
        working, held = (part[name] for part in parts)
        low = working < floors[0] or held < floors[1]
        print(f"{name:<18}{working:>9.1f}{held:>10.1f}" + (f"  MISSED: at least {floors}" if low else ""))
        slipped |= low
    return int(slipped)


def _score(folder: Path, scripts: Path, *, held_out: bool) -> dict[str, float]:
    with TemporaryDirectory() as part:
        for name in _FILES:
            lines = filter(None, (folder / name).read_text("utf-8").split("\n"))
            kept = (f"{line}\n" for line in lines if _is_held_out(json.loads(line)["id"]) == held_out)
            (Path(part) / name).write_text("".join(kept), "utf-8")
        messages = _figures(scripts / "reading.py", part, r"([a-z][a-z ]+) (\d+\.\d)")
        [(right, total)] = _figures(scripts / "dialogues.py", part, r"(\d+) of (\d+) conversations")
    return {name: float(score) for name, score in messages} | {"conversations": 100 * int(right) / int(total)}


def _is_held_out(case_id: str) -> bool:
    return hashlib.sha256(case_id.encode()).digest()[0] % 3 == 0


def _figures(script: Path, part: str, pattern: str) -> list[tuple[str, str]]:
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ.get("PATH", "")))
    done = subprocess.run(
        [sys.executable, script, part], capture_output=True, text=True, env=os.environ | {"PATH": path}, check=False
    )
    return re.findall(pattern, done.stdout) or sys.exit(f"{script.name} gave no figures:\n{done.stderr}")


if __name__ == "__main__":
    sys.exit(main())
