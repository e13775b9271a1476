"""The 100 novels read, normalised and counted, against a bare `re.findall` with `Counter`."""

import re
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.common import MIRROR, empty_cache, novel_paths, peak_megabytes, timed
from workbench.study.manifest.entries import TextEntry, TextSettings
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.loading import read_file
from workbench.text import spelling

ROUNDS = 3


def bare(paths):
    return [Counter(re.findall(r"\w+", path.read_text("utf-8").lower())) for path in paths]


def read(folder, paths):
    """From study entries to each text's word counts. Every file is hashed, cached or not."""
    entries = tuple(TextEntry(id=path.stem, path=str(path)) for path in paths)
    catalogue = Catalogue.read(folder, TextSettings(language="en", text=entries))
    counts = [np.bincount(text.text.tokens) for text in catalogue.texts.values()]
    assert len(counts) == len(paths), catalogue.problems
    return catalogue, sum(int(each.sum()) for each in counts)


def one_round(paths):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        empty_cache(folder)
        spelling._speller.cache_clear()  # or a later round would remember the spellings
        baseline = timed(lambda: len(bare(paths)))[0]
        first, tokens = timed(lambda: read(folder, paths)[1])
        again, (catalogue, same) = timed(lambda: read(folder, paths))
        assert same == tokens
        return tokens, baseline, first, again, timed(lambda: catalogue.for_analysis({}, {}))[0]


def editions():
    """How much of their short-word counts three editions of the Poetics share, pair by pair."""
    paths = sorted(MIRROR.glob("gregorycrane/Poetics2.0/**/*.xml"))
    texts = [read_file(path, "grc")[0] for path in paths]
    rhetoric = read_file(next(MIRROR.glob("pthu/**/tlg0086/tlg038/**/orig.tf")), "grc")[0]

    def profile(types, tokens):
        return Counter(word for token in tokens.tolist() if len(word := types[token]) <= 5)

    def shared(pairs):
        return ", ".join(f"{(a & b).total() / max(a.total(), b.total()):.1%}" for a, b in pairs)

    normal = [profile(text.types, text.tokens) for text in texts]
    plain = [profile(*text.unnormalised()) for text in texts]
    other = profile(rhetoric.types, rhetoric.tokens[: len(texts[0])])
    print("Short-word counts shared by pairs of editions of the Poetics")
    print(f"normalised                    {shared(combinations(normal, 2))}")
    print(f"not normalised                {shared(combinations(plain, 2))}")
    print(f"with as much of the Rhetoric  {shared((each, other) for each in normal)}")


def main():
    paths = novel_paths()
    rounds = [one_round(paths) for _ in range(ROUNDS)]
    tokens, baseline, first, again, joined = map(min, zip(*rounds, strict=True))
    print(f"{len(paths)} novels, {tokens:,} tokens, best of {ROUNDS}")
    print(f"re.findall and Counter        {baseline:6.2f} s")
    print(f"read, normalised and counted  {first:6.2f} s  {first / baseline:.2f} times that")
    print(f"reopened from the cache       {again:6.2f} s  {first / again:.1f} times faster")
    print(f"then put on one word list     {joined:6.2f} s  (after either)")
    print(f"peak memory                   {peak_megabytes():6.0f} MB\n")
    editions()


if __name__ == "__main__":
    main()
