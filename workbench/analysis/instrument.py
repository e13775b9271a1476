"""A corpus with everything label-free that has been prepared from it."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Any, TypeVar

from workbench.analysis.arrays import Floats, Sparse
from workbench.analysis.blocks import Blocks, Space
from workbench.analysis.corpus import SMALLEST_BLOCK, Corpus
from workbench.analysis.families import FAMILIES, VOCABULARY
from workbench.analysis.folds import Folds
from workbench.errors import InputError, listing

T = TypeVar("T")
Labeling = Mapping[str, str]
"""Text to label. A text that is left open is absent."""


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
        if block < SMALLEST_BLOCK:
            cause = f"a block of {block:,} tokens is noise"
            raise InputError("Block size", cause, f"Use {SMALLEST_BLOCK} or more.")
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
        return self._folds(key, lambda: self.prepare(self.blocks(kept, setting)))

    def prepare(self, blocks: Blocks) -> dict[str, Folds]:
        """Folds for all three families, not kept."""
        folds = {
            family: Folds(blocks, self.corpus.items(family, blocks.texts), VOCABULARY[family])
            for family in FAMILIES
        }
        for family, prepared in folds.items():
            if not prepared.names:
                raise _featureless(family)
        return folds

    def space(self, blocks: Blocks, family: str) -> tuple[Space, Floats]:
        items = self.corpus.items(family, blocks.texts)
        space, z = Space.fit(blocks.counts, items, VOCABULARY[family])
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


def _featureless(family: str) -> InputError:
    cause = f"their blocks do not differ in any of the {family.replace('_', ' ')}"
    return InputError("These texts", cause, "Check that they are running text, and distinct.")
