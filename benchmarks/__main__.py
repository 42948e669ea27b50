"""`python -m benchmarks [EVAL_FOLDER] [--only NAME]`. Exits with 1 if a target is missed."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import busy_book, growth, importing, latency, load, model_wait, reading, reseating, seating, start_up
from benchmarks.figure import Figure

TITLES = {
    "latency": "Mention to reply, with no model call",
    "model": "Wait with a model that takes 1 s",
    "load": "200 conversations at once, beside 10 battles",
    "import": "maitre import",
    "busy": "Acknowledgements during an import of 10,000 rows",
    "seating": "A refusal and a cancellation, at 20 and at 200 tables",
    "growth": "A turn as the book grows",
    "help": "maitre --help",
    "reading": "The built-in reader",
    "reseating": "Covers won by re-seating",
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Measure Maitre's speed on a loopback Slack.")
    parser.add_argument("eval_folder", nargs="?", type=Path, help="holds slots.jsonl, for the model benchmark")
    parser.add_argument("--only", action="append", choices=TITLES, help="run just this one; may be repeated")
    options = parser.parse_args()
    slots = options.eval_folder / "slots.jsonl" if options.eval_folder else None
    if slots and not slots.is_file():
        parser.error(f"{slots} does not exist")
    missed = False
    for name in options.only or TITLES:
        print(TITLES[name], flush=True)
        with TemporaryDirectory() as folder:
            for figure in _run(name, Path(folder), slots):
                print(figure, flush=True)
                missed |= figure.missed
    return int(missed)


def _run(name: str, folder: Path, slots: Path | None) -> list[Figure]:
    match name:
        case "model" if slots:
            return asyncio.run(model_wait.measure(folder, slots))
        case "model":
            print("  Skipped: name a folder that holds slots.jsonl.")
            return []
        case "import":
            return importing.measure(folder)
        case "help":
            return start_up.measure()
        case "reading":
            return reading.measure()
        case "reseating":
            return reseating.measure()
    module = {"latency": latency, "load": load, "busy": busy_book, "seating": seating, "growth": growth}[name]
    return asyncio.run(module.measure(folder))


if __name__ == "__main__":
    sys.exit(main())
