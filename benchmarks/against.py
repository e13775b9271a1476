"""The benchmarks of editing, curves, keys and samples, beside an earlier commit's, in one run.

    python -m benchmarks.against 246111e

Each side runs its own copy of a benchmark, in turn, and keeps its best of three rounds, or of
as many as ROUNDS says in the environment.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import empty_cache
from tests.shared import SHARED

CHECKOUT = Path(__file__).resolve().parents[1]
ROUNDS = int(os.environ.get("ROUNDS", "3"))
FIGURES = {
    "editing": {
        "edit to verdict": r"Edit to verdict, in the library: ([\d.]+)",
        "key to figures": r"Key to figures: ([\d.]+)",
    },
    "curve": {
        "the contrast curve": r"the contrast curve, its fit included: (\d+)",
        "all four curves": r"all four together: (\d+)",
        "bytes of a cursor move": r"same passage: median ([\d,]+)",
        "bytes of a move and its passage": r"new passage: median ([\d,]+)",
    },
    "screen": {
        f"a key in {tab}, {size} texts": rf"A key in {tab}{skipped} +([\d.]+)s"
        for tab in ("Corpus", "Labels", "Explore", "Samples")
        for size, skipped in (("40", ""), ("2,000", r" +[\d.]+s"))
    },
    "samples": {name: rf"(?m)^{name} +([\d.]+)" for name in ("delta", "cosine", "svm")},
}


def measure(root, benchmark, scratch):
    empty_cache(scratch)
    settings = {"PYTHONPATH": root, "WORKBENCH_SHARED": SHARED}
    environment = os.environ | {key: str(value) for key, value in settings.items()}
    command = [sys.executable, "-m", f"benchmarks.{benchmark}"]
    printed = subprocess.check_output(command, cwd=root, env=environment, text=True)
    found = {name: re.search(line, printed)[1] for name, line in FIGURES[benchmark].items()}
    return {name: float(figure.replace(",", "")) for name, figure in found.items()}


def checked_out(commit, folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def main(commit, *chosen):
    with tempfile.TemporaryDirectory() as scratch:
        old = checked_out(commit, Path(scratch, "old"))
        for benchmark in chosen or FIGURES:
            sides = [old, CHECKOUT] * ROUNDS
            runs = [measure(root, benchmark, scratch) for root in sides]
            for name in FIGURES[benchmark]:
                then, now = (min(run[name] for run in runs[side::2]) for side in (0, 1))
                print(f"{benchmark}, {name}: {now:g} against {then:g}, ratio {now / then:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
