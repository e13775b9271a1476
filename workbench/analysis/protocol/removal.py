"""Matched removal tests whether a fall in accuracy is due to the texts that were removed.

It compares the real removal with others that take as many texts from each class.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, combinations, compress, product
from math import comb, prod

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.features.blocks import Layout, encode
from workbench.analysis.methods.nulls import TIE
from workbench.analysis.parallel import in_rounds
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting, frozen
from workbench.analysis.protocol.separation import Separation, accuracies, separate
from workbench.errors import InputError, listing
from workbench.progress import Progress, silent

DRAWS = 120


@dataclass(frozen=True)
class Standing:
    """This compares the accuracy after removing some texts with that after other such removals.

    `mean` and `sd` describe the other removals, which each take as many texts from each class.
    """

    real: float
    mean: float
    sd: float
    at_or_below: float  # share of matched removals that leave as little or less


@dataclass(frozen=True, eq=False)
class Removal:
    """This holds the test of the labels without some texts, and how unusual its result is.

    `families` and `mean` compare its accuracy with that after `draws` other removals, which each
    take as many texts from each class.
    """

    removed: tuple[str, ...]
    remainder: Separation
    draws: int
    families: dict[str, Standing]
    mean: Standing


def matched(
    labels: Labeling, removed: Collection[str], count: int, seed: int
) -> list[frozenset[str]]:
    """Return up to `count` distinct other removals that take as many texts from each class."""
    shape = sorted(Counter(labels[text] for text in removed).items())
    pools = [(sorted(t for t in labels if labels[t] == label), n) for label, n in shape]
    real = frozenset(removed)
    if prod(comb(len(pool), n) for pool, n in pools) <= count + 1:
        ways = product(*(combinations(pool, n) for pool, n in pools))
        return [way for parts in ways if (way := frozenset(chain(*parts))) != real]
    rng = np.random.default_rng(seed)
    drawn = {real: None}
    while len(drawn) <= count:
        picks = (pool[i] for pool, n in pools for i in rng.choice(len(pool), n, replace=False))
        drawn[frozenset(picks)] = None
    return list(drawn)[1:]


def standing(real: float, others: Floats) -> Standing:
    below = float((others <= real + TIE).mean())
    return Standing(real, float(others.mean()), float(others.std()), below)


def remove(
    prepared: PreparedCorpus,
    partition: str,
    labels: Labeling,
    removed: Collection[str],
    setting: Setting,
    progress: Progress = silent,
) -> Removal:
    """Test the labels without the `removed` texts, and see whether those texts matter specially.

    The accuracy is compared with that after other removals, which each take as many texts from each
    class. `partition` names the column that `labels` come from.
    """
    kept, _ = prepared.testable(partition, labels, setting)
    gone = tuple(text for text in kept if text in removed)
    if not gone:
        cause = f'none of the texts to remove is tested under "{partition}"'
        raise InputError("Matched removal", cause, "Choose labelled texts of this run.")

    def starved(without: Collection[str]) -> list[str]:
        left = {(kept[t], prepared.works(setting)[t]) for t in kept if t not in without}
        works = Counter(label for label, _ in left)
        return sorted(label for label in set(kept.values()) if works[label] < 2)

    if lost := starved(gone):
        needed = f"the two {setting.held_out_by}s that a class needs"
        cause = f"it leaves {listing(lost)} fewer than {needed}"
        raise InputError("Matched removal", cause, "Remove fewer texts.")

    def compute() -> Removal:
        ways = [way for way in matched(kept, gone, DRAWS, setting.seed) if not starved(way)]
        if not ways:
            cause = "no other removal of this shape leaves every class two works"
            raise InputError("Matched removal", cause, "Remove fewer texts.")
        blocks = prepared.blocks(kept, setting)
        refit, codes = (
            prepared.refitter(blocks, setting),
            encode([kept[t] for t in blocks.texts])[1],
        )

        def without(way: frozenset[str]) -> Floats:
            """Return each family's balanced accuracy (families x 1) without the texts in `way`.

            The folds are refitted from scratch, so the result equals a run on the remaining texts.
            """
            stays = np.array([text not in way for text in blocks.texts])
            texts, works = (tuple(compress(field, stays)) for field in (blocks.texts, blocks.works))
            rows = np.flatnonzero(stays[blocks.text_of_block])
            folds = refit(Layout(texts, works, blocks.sizes[stays]), rows)
            return accuracies(folds, codes[stays, None])

        size = len(blocks.text_of_block)
        figures = np.hstack(in_rounds("matched removals", without, ways, size, progress))
        left = {text: label for text, label in kept.items() if text not in gone}
        real = separate(prepared, partition, left, setting, progress)
        families = {
            family: standing(real.families[family].balanced, row)
            for family, row in zip(real.families, figures, strict=True)
        }
        mean = standing(real.mean.observed, figures.mean(axis=0))
        return Removal(gone, real, len(ways), families, mean)

    return prepared.keep(("remove", partition, frozen(kept), gone, setting), compute)
