"""This module finds texts that share passages, since training on one is training on the other."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analysis.arrays import Ints

RUN = 8  # words in a row that count as shared
_ONE_RUN_IN = 16
_FEWEST_RUNS = 4
SHARE, TOKENS = 0.2, 2000  # of the shorter text, or in all
_FORMULA = 5  # a run that is in more texts than this is a formula or a footer
_SAME = 0.5  # of the shorter text: this much makes them one work, formulas or not


class Overlap(NamedTuple):
    """This is a pair of texts that share passages."""

    first: str
    second: str
    share: float  # of the shorter text, estimated
    joins: bool  # the two must be held out together


def overlaps(tokens: Mapping[str, Ints]) -> list[Overlap]:
    """Return the pairs of texts that share much text. All texts must number their types alike."""
    ids, samples = list(tokens), [_sampled_runs(own) for own in tokens.values()]
    if not samples:
        return []
    owners = np.repeat(np.arange(len(ids)), [len(sample) for sample in samples])
    # Each run is credited to the first text that has it, so that pairs do not multiply.
    _, first, which, holders = np.unique(np.concatenate(samples), True, True, True)
    pairs = np.column_stack([owners[first][which], owners])
    apart = pairs[:, 0] != pairs[:, 1]
    shared, own = (
        Counter(map(tuple, pairs[kept].tolist()))
        for kept in (apart, apart & (holders[which] <= _FORMULA))
    )

    def much(runs: int, shorter: int) -> bool:
        return runs >= _FEWEST_RUNS and (runs >= SHARE * shorter or runs * _ONE_RUN_IN >= TOKENS)

    found = []
    for (a, b), runs in shared.items():
        shorter = min(len(samples[a]), len(samples[b]))
        if much(runs, shorter) or np.array_equal(tokens[ids[a]], tokens[ids[b]]):
            joins = runs >= _SAME * shorter or much(own[a, b], shorter)
            found.append(Overlap(ids[a], ids[b], runs / shorter, joins))
    return found


def copies_of(
    texts: Collection[str], pairs: Iterable[Overlap], length: Mapping[str, int]
) -> set[str]:
    """Return the other texts of which half or more also stands in one of these."""
    return {
        copy
        for pair in pairs
        for original, copy in ((pair.first, pair.second), (pair.second, pair.first))
        if original in texts
        and pair.share * min(length[original], length[copy]) >= _SAME * length[copy]
    }


def _sampled_runs(tokens: Ints) -> NDArray[np.uint64]:
    """Return the distinct hashes of a sample of the text's runs of eight words.

    A run is chosen by its hash, so the same runs are sampled in every text.
    """
    words = tokens.astype(np.uint64)
    hashes = np.zeros(max(len(words) - RUN + 1, 0), np.uint64)
    for step in range(RUN):
        hashes += words[step : step + len(hashes)]
        hashes *= np.uint64(0x9E3779B97F4A7C15)
    return np.unique(hashes[hashes <= np.uint64((2**64 - 1) // _ONE_RUN_IN)])


def joined_works(work: Mapping[str, str], together: Iterable[Sequence[str]]) -> dict[str, str]:
    """Return each text's work, after merging the works of each group of texts in `together`.

    A merged work takes the name that comes first in the alphabet.
    """
    parent = {name: name for name in work.values()}

    def root(name: str) -> str:
        while parent[name] != name:
            name = parent[name]
        return name

    for texts in together:
        first, *rest = sorted({root(work[text]) for text in texts})
        parent |= dict.fromkeys(rest, first)
    return {text: root(name) for text, name in work.items()}
