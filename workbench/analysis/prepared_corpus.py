"""A prepared corpus holds a corpus and all that is computed from it without labels."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import Blocks, Layout
from workbench.analysis.features.corpus import Corpus, check_block
from workbench.analysis.features.fold_vocabularies import Tally, fold_features
from workbench.analysis.features.spec import PROTOCOL, Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.memo import Memo
from workbench.analysis.methods.folds import Folds
from workbench.analysis.parallel import side_by_side
from workbench.analysis.references.author_groups import AuthorGroups
from workbench.analysis.spaces.frequencies import fit_on_blocks
from workbench.analysis.spaces.space import Space
from workbench.errors import InputError, attempt, listing

T = TypeVar("T")
Labeling = Mapping[str, str]
"""A labeling maps each text to its label. An unlabelled text is absent."""
Refit = Callable[[Layout, Ints], dict[str, Folds]]
"""A refit takes the layout and the rows of a subset of blocks, and returns each family's folds."""


@dataclass(frozen=True)
class Setting:
    """A setting holds the parameters of one test, such as its block size and feature families.

    `block` is in tokens, and `unit` says whether whole works or single texts are held out.
    """

    block: int = 1000
    unit: str = "work"  # or "text", as in the paper
    permutations: int = 1000
    seed: int = 0
    alpha: float = 0.05
    families: tuple[Family, ...] = PROTOCOL
    authors: AuthorGroups | None = None  # for a partition that could pass on its authors' style

    @property
    def by_whole_authors(self) -> bool:
        """This is true if the groups that are held out include whole authors."""
        return self.authors is not None and self.authors.whole_authors > 0

    @property
    def held_out_by(self) -> str:
        """This is the noun for what is held out: text, work or the name of the authors' column."""
        return self.authors.column if self.authors and self.by_whole_authors else self.unit

    def strata(self, texts: Iterable[str], within: Labeling | None = None) -> list[str] | None:
        """Return a key for each text, such that a permutation swaps labels only among equal keys.

        The key combines the text's label in `within` with its author, if `authors` says that the
        author has several labels. Return None if neither `within` nor `authors` is given.
        """
        limits = [within] if within else []
        if self.authors:
            limits.append(self.authors.stratum)
        return ["\n".join(limit[text] for limit in limits) for text in texts] if limits else None

    @property
    def unpermuted(self) -> "Setting":
        """This is the setting with 0 permutations, as the key of a result that draws none.

        Such a result is then reused whatever number of permutations is asked for.
        """
        return replace(self, permutations=0)


def sifted(
    families: Iterable[Family], check: Callable[[Family], object]
) -> tuple[tuple[Family, ...], tuple[InputError, ...]]:
    """Return the families that pass `check`, and the InputErrors of the others.

    If no family passes, raise the first error.
    """
    return _passed({family: attempt(partial(check, family)) for family in families})


def _passed(outcomes: Mapping[Family, object]) -> tuple[tuple[Family, ...], tuple[InputError, ...]]:
    refusals = {f: outcome for f, outcome in outcomes.items() if isinstance(outcome, InputError)}
    if len(refusals) == len(outcomes):
        raise next(iter(refusals.values()))
    return tuple(f for f in outcomes if f not in refusals), tuple(refusals.values())


def frozen(labels: Labeling | None) -> Hashable:
    """Return a labeling in hashable form, for use in a cache key."""
    return None if labels is None else frozenset(labels.items())


_MANY_TEXTS = 2000  # from here, one set of folds takes some 100 MB


class PreparedCorpus:
    """A prepared corpus caches the blocks, folds and feature spaces of a corpus.

    Blocks and folds do not depend on labels, so they are reused after a label is edited.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.remember = Memo(256)
        self._themselves = {text: text for text in corpus.tokens}
        self._blocks = Memo(4)
        self._folds = Memo(6 if len(corpus.tokens) < _MANY_TEXTS else 2)
        self._spaces = Memo(3)

    def keep(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return a result from memory or the archive, or else compute it and keep it in both.

        Unlike `remember`, this keeps the result for later commands too.
        """
        return self.remember(key, partial(self.corpus.kept, key, compute))

    def whole(self, texts: Iterable[str], block: int) -> tuple[str, ...]:
        """Return the texts that fill a block, sorted so that the order of files cannot matter."""
        check_block(block)
        return tuple(sorted(text for text in texts if self.corpus.length[text] >= block))

    def works(self, setting: Setting) -> Mapping[str, str]:
        """Map each text to the name of the unit that it is held out with."""
        if setting.authors:
            return setting.authors.group
        return self.corpus.work if setting.unit == "work" else self._themselves

    def blocks(self, texts: Iterable[str], setting: Setting) -> Blocks:
        """Return the blocks of those of the texts that fill at least one."""
        kept = self.whole(texts, setting.block)
        if not kept:
            cause = f"none fills a block of {setting.block:,} tokens"
            raise InputError("These texts", cause, "Use a smaller block, or pool short texts.")

        works = tuple(self.works(setting)[text] for text in kept)
        sizes = np.array([self.corpus.length[text] // setting.block for text in kept])
        key = kept, works, setting.block
        return self._blocks(key, partial(Blocks, kept, works, sizes, setting.block))

    def folds(self, texts: Iterable[str], setting: Setting) -> dict[str, Folds]:
        """Return, by family name, a leave-one-work-out classifier of these texts' blocks."""
        blocks = self.blocks(texts, setting)
        kept = self._folds((blocks.texts, blocks.works, blocks.size), lambda: Memo(16))

        def prepare(family: Family) -> Folds:
            vectoriser = Vectoriser.of(self.corpus, family, blocks.texts)
            features = fold_features(blocks, vectoriser.of_blocks(blocks))
            return Folds(Layout(blocks.texts, blocks.works, blocks.sizes), features)

        return self.by_family(
            lambda family: kept(family, partial(prepare, family)), blocks, setting
        )

    def by_family(
        self, work: Callable[[Family], T], blocks: Blocks, setting: Setting
    ) -> dict[str, T]:
        """Return `work(family)` by family name, computed in parallel if there are many blocks."""
        found = side_by_side(work, setting.families, int(blocks.sizes.sum()))
        return {family.name: result for family, result in zip(setting.families, found, strict=True)}

    def refitter(self, blocks: Blocks, setting: Setting) -> Refit:
        """Return a function that fits folds afresh, vocabulary included, on a subset of blocks."""
        vectorisers = (
            Vectoriser.of(self.corpus, family, blocks.texts) for family in setting.families
        )
        tallies = {own.family.name: Tally(blocks.counts(own.stream), own) for own in vectorisers}
        return lambda layout, rows: {
            name: Folds(layout, tally.features(layout, rows)) for name, tally in tallies.items()
        }

    def space(self, blocks: Blocks, family: Family) -> tuple[Space, Floats]:
        """Return a family's space fitted on the blocks, and their z-scores (blocks x features)."""

        def fit() -> tuple[Space, Floats]:
            space, z = fit_on_blocks(Vectoriser.of(self.corpus, family, blocks.texts), blocks)
            z.flags.writeable = False  # it is shared
            return space, z

        return self._spaces((blocks.texts, blocks.size, family), fit)

    def z_scores(self, space: Space, blocks: Blocks) -> Floats:
        """Place blocks in a space that may have been fitted on others (blocks x features)."""
        vectoriser = Vectoriser.of(self.corpus, space.family, blocks.texts)
        return space.standardise(space.of_counts(vectoriser, blocks.counts(vectoriser.stream)))

    def countable(
        self, texts: Collection[str], scored: Collection[str], setting: Setting
    ) -> tuple[Setting, tuple[InputError, ...]]:
        """Drop from a setting the feature families that cannot be counted in these texts.

        `texts` are to be trained on, and `scored` are only to be classified. Return the new setting
        and an error for each family dropped. If no family is left, raise the first error.
        """
        blocks = self.blocks(texts, setting)

        def check(family: Family) -> None:
            key = "countable", blocks.texts, blocks.works, blocks.size, tuple(scored), family
            self.keep(key, partial(fits, family))

        def fits(family: Family) -> None:
            Vectoriser.of(self.corpus, family, [*blocks.texts, *scored])
            self.space(blocks, family)
            if family.culling and len(set(blocks.works)) > 1:
                self.folds(blocks.texts, replace(setting, families=(family,)))

        outcomes = self.by_family(lambda family: attempt(partial(check, family)), blocks, setting)
        kept, left_out = _passed({family: outcomes[family.name] for family in setting.families})
        return replace(setting, families=kept), left_out

    def testable(
        self, partition: str, labels: Labeling, setting: Setting
    ) -> tuple[dict[str, str], tuple[str, ...]]:
        """Return the labels of the texts that can be tested, and a note on any class left out.

        `partition` names the column of labels, for messages. A text must fill a block, and a class
        needs two units, usually works, to hold out. Raise InputError if fewer than two classes
        remain.
        """
        kept = {text: labels[text] for text in self.whole(labels, setting.block)}
        pairs = {(label, self.works(setting)[text]) for text, label in kept.items()}
        works = Counter(label for label, _ in pairs)
        lone = sorted(label for label, count in works.items() if count < 2)
        unit = setting.held_out_by
        remedy = f"A class needs two {unit}s: label another, or merge it with a second."
        cause = f"only one {unit} is labelled {listing(lone)}"
        if len(works) - len(lone) < 2:
            if not lone:
                cause = f"every text is labelled {listing(works)}" if works else "none is labelled"
                cause = f"of the texts that fill a block of {setting.block:,} tokens, {cause}"
                remedy = f"Give two labels to two {unit}s each."
            raise InputError(f'Column "{partition}"', cause, remedy)
        notes = (f'Left out of "{partition}": {cause}. {remedy}',) if lone else ()
        return {text: label for text, label in kept.items() if works[label] > 1}, notes
