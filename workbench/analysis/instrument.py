"""A corpus with everything label-free that has been prepared from it."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any, TypeVar

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import Blocks, Layout, Space
from workbench.analysis.features.corpus import Corpus, check_block
from workbench.analysis.features.spec import FAMILIES, VOCABULARY, Items
from workbench.analysis.features.vocabulary import Features, Tally, features_of
from workbench.analysis.methods.folds import Folds
from workbench.errors import InputError, listing

T = TypeVar("T")
Labeling = Mapping[str, str]
"""Text to label. A text that is left open is absent."""
Refit = Callable[[Layout, Ints], dict[str, Folds]]
"""From a subset's layout and its rows among the blocks, to each family's folds."""


@dataclass(frozen=True)
class Setting:
    """How one measurement is made."""

    block: int = 1000
    unit: str = "work"  # or "text", as in the paper
    permutations: int = 1000
    seed: int = 0
    alpha: float = 0.05


class Memo:
    """The most recently used results, shared between threads."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = Lock()

    def __call__(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                kept: T = self._kept[key]
                return kept
        value = compute()
        with self._lock:
            self._kept[key] = value
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
        return value


def frozen(labels: Labeling | None) -> Hashable:
    return None if labels is None else frozenset(labels.items())


class Instrument:
    """Blocks and folds do not depend on labels, so a label edit finds them ready."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.remember = Memo(256)
        self._counts = Memo(4 * len(corpus.tokens) + 1)
        self._blocks = Memo(4)
        self._folds = Memo(6)

    def whole(self, texts: Iterable[str], block: int) -> tuple[str, ...]:
        """The texts that fill a block, in an order that no file order can change."""
        check_block(block)
        return tuple(sorted(text for text in texts if len(self.corpus.tokens[text]) >= block))

    def work(self, text: str, setting: Setting) -> str:
        return self.corpus.work[text] if setting.unit == "work" else text

    def counts(self, text: str, block: int) -> Sparse:
        corpus = self.corpus
        return self._counts((text, block), lambda: corpus.count_types(corpus.tokens[text], block))

    def blocks(self, texts: Iterable[str], setting: Setting) -> Blocks:
        kept = self.whole(texts, setting.block)
        if not kept:
            cause = f"none fills a block of {setting.block:,} tokens"
            raise InputError("These texts", cause, "Use a smaller block, or pool short texts.")

        def cut() -> Blocks:
            works = [self.work(text, setting) for text in kept]
            return Blocks.stack(kept, works, [self.counts(text, setting.block) for text in kept])

        return self._blocks((kept, setting.block, setting.unit), cut)

    def folds(self, texts: Iterable[str], setting: Setting) -> dict[str, Folds]:
        kept = self.whole(texts, setting.block)
        key = kept, setting.block, setting.unit

        def prepare() -> dict[str, Folds]:
            blocks = self.blocks(kept, setting)
            return {
                family: _folds(family, blocks, features_of(blocks, *self._family(family, kept)))
                for family in FAMILIES
            }

        return self._folds(key, prepare)

    def refitter(self, blocks: Blocks) -> Refit:
        """For fitting folds afresh, vocabulary and all, on many subsets of these blocks."""
        tallies = {name: Tally(blocks, *self._family(name, blocks.texts)) for name in FAMILIES}
        return lambda layout, rows: {
            family: _folds(family, layout, tally.features(layout, rows))
            for family, tally in tallies.items()
        }

    def _family(self, family: str, texts: Sequence[str]) -> tuple[Items, int]:
        return self.corpus.items(family, texts), VOCABULARY[family]

    def space(self, blocks: Blocks, family: str) -> tuple[Space, Floats]:
        space, z = Space.fit(blocks.counts, *self._family(family, blocks.texts))
        if not space.scale.any():
            raise _featureless(family)
        return space, z

    def testable(
        self, partition: str, labels: Labeling, setting: Setting
    ) -> tuple[dict[str, str], tuple[str, ...]]:
        """The labels that can be held out, and a note on any class that cannot."""
        kept = {text: labels[text] for text in self.whole(labels, setting.block)}
        pairs = {(label, self.work(text, setting)) for text, label in kept.items()}
        works = Counter(label for label, _ in pairs)
        lone = sorted(label for label, count in works.items() if count < 2)
        remedy = f"A class needs two {setting.unit}s: label another, or merge it with a second."
        cause = f"only one {setting.unit} is labelled {listing(lone)}"
        if len(works) - len(lone) < 2:
            if not lone:
                cause = f"every text is labelled {listing(works)}" if works else "none is labelled"
                cause = f"of the texts that fill a block of {setting.block:,} tokens, {cause}"
                remedy = f"Give two labels to two {setting.unit}s each."
            raise InputError(f'Partition "{partition}"', cause, remedy)
        notes = (f'Left out of "{partition}": {cause}. {remedy}',) if lone else ()
        return {text: label for text, label in kept.items() if works[label] > 1}, notes


def _folds(family: str, layout: Layout, features: Features) -> Folds:
    if not features.names:
        raise _featureless(family)
    return Folds(layout, features)


def _featureless(family: str) -> InputError:
    cause = f"their blocks do not differ in any of the {family.replace('_', ' ')}"
    return InputError("These texts", cause, "Check that they are running text, and distinct.")
