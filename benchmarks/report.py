"""`peripatos` from fetched files to its report, against the paper's 150 permutations."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import empty_cache, load_oracle, timed
from workbench.questions.protocol.question import control_series
from workbench.study.starting import create_study
from workbench.study.study import Study

TIMED, THE_PAPERS = 3, 150


def main():
    with tempfile.TemporaryDirectory() as scratch:
        empty_cache(scratch)
        folder = Path(scratch) / "peripatos"
        create_study("peripatos", folder)
        command = [sys.executable, "-m", "workbench", "report", folder, "--out", folder / "r.html"]
        ours, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True))
        study = Study(folder).load()
        labels = control_series(study.snapshot, 99, full=False).target.separation.labels
    corpus = study.snapshot.corpus
    words = {text: [corpus.types[i] for i in corpus.tokens[text]] for text in labels}
    theirs, _ = timed(lambda: load_oracle().permutation_null(words, labels.get, n=TIMED))
    theirs *= THE_PAPERS / TIMED
    print(f"The report, with 10,000 permutations of everything: {ours:.1f} s")
    print(f"The oracle's {THE_PAPERS} on short words, scaled from {TIMED}: {theirs:.0f} s")
    print(f"  {ours / theirs:.3f} of the oracle's time (target: under 0.25)")


if __name__ == "__main__":
    main()
