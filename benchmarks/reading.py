"""The 100 novels read, normalised and counted, against a bare `re.findall` with `Counter`."""

import os
import re
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.common import novel_paths, peak_megabytes, timed
from workbench.study.entries import Reading, TextEntry
from workbench.study.journal import Journal
from workbench.study.shelf import Shelf
from workbench.text import spelling

ROUNDS = 3


def bare(paths):
    return [Counter(re.findall(r"\w+", path.read_text("utf-8").lower())) for path in paths]


def read(folder, paths):
    """From study entries to each text's word counts. Every file is hashed, cached or not."""
    entries = tuple(TextEntry(id=path.stem, path=str(path)) for path in paths)
    shelf = Shelf(folder, Reading(language="en", text=entries), Journal(folder)).load()
    counts = [np.bincount(text.text.tokens) for text in shelf.texts.values()]
    assert len(counts) == len(paths), shelf.problems
    return shelf, sum(int(each.sum()) for each in counts)


def one_round(paths):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["WORKBENCH_CACHE"] = str(folder / "cache")
        spelling._speller.cache_clear()  # or a later round would remember the spellings
        baseline = timed(lambda: len(bare(paths)))[0]
        first, tokens = timed(lambda: read(folder, paths)[1])
        again, (shelf, same) = timed(lambda: read(folder, paths))
        assert same == tokens
        return tokens, baseline, first, again, timed(shelf.corpus)[0]


def main():
    paths = novel_paths()
    rounds = [one_round(paths) for _ in range(ROUNDS)]
    tokens, baseline, first, again, joined = map(min, zip(*rounds, strict=True))
    print(f"{len(paths)} novels, {tokens:,} tokens, best of {ROUNDS}")
    print(f"re.findall and Counter        {baseline:6.2f} s")
    print(f"read, normalised and counted  {first:6.2f} s  {first / baseline:.2f} times that")
    print(f"reopened from the cache       {again:6.2f} s  {first / again:.1f} times faster")
    print(f"then put on one word list     {joined:6.2f} s  (after either)")
    print(f"peak memory                   {peak_megabytes():6.0f} MB")


if __name__ == "__main__":
    main()
