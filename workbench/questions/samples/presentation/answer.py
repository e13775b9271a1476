"""This module says in a sentence whether a study's texts are long enough."""

from statistics import median_low

from workbench.questions.wording import count
from workbench.study.snapshot import Snapshot

_STEADY = 2000  # words; Eder (2017) finds few texts that can be attributed on fewer


def length_answer(snapshot: Snapshot) -> str:
    """Return a sentence on whether the texts are long enough, judged from their lengths alone."""
    sizes = list(snapshot.corpus.length.values())
    usual = f"{_STEADY:,} words, the least that usually serves"
    if len(sizes) == 1:
        side = "under" if sizes[0] < _STEADY else "at or above"
        return f"It has {count(sizes[0], 'word')}: {side} {usual}."
    if short := sum(size < _STEADY for size in sizes):
        how_many = f"{short:,} of {len(sizes):,} texts {'is' if short == 1 else 'are'}"
        return f"{how_many} under {usual} (median {median_low(sizes):,})."
    return f"All {len(sizes):,} texts reach {usual}." if sizes else ""
