"""What `maitre --help` loads."""

import subprocess
import sys
import time
from statistics import median

from benchmarks.figure import Figure
from tests.production.rig import MAITRE

_SDKS = {"discord", "openai", "slack_bolt", "slack_sdk"}


def measure() -> list[Figure]:
    traced = [sys.executable, "-X", "importtime", MAITRE, "--help"]
    lines = subprocess.run(traced, capture_output=True, text=True, check=True).stderr.splitlines()
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert "bot" in packages
    return [
        Figure("median of 5 runs", median(_milliseconds() for _ in range(5)), "ms"),
        Figure("platform and model SDKs imported", len(packages & _SDKS), at_most=0),
    ]


def _milliseconds() -> float:
    began = time.perf_counter()
    subprocess.run([MAITRE, "--help"], capture_output=True, check=True)
    return (time.perf_counter() - began) * 1000
