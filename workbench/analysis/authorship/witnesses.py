"""A witness is one way of counting a text and an author's works, with no help from strangers.

Each witness chooses its features from the author's works and the text alike. So the author's own
habits count, and so do words that the text is fond of and the author never uses.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from workbench.analysis.arrays import Flags, Ints, Singles
from workbench.analysis.features.blocks import encode
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import WORDS, Family, Kind
from workbench.analysis.features.vectoriser import most_frequent
from workbench.analysis.spaces.excerpts import Excerpt, Excerpts, segment_spans

FEATURES = 500
LONG = 100  # segments
KEPT_WORDS, KEPT_ENDINGS, ENDING = 200, 300, 2  # the last is in letters
_CODES = KEPT_WORDS + KEPT_ENDINGS + 1  # the last code is for every rarer ending

Pool = Sequence[Sequence[str]]
"""A pool lists the texts of each of an author's works, and last the text in question."""


@dataclass(frozen=True, eq=False)
class Counts:
    """This holds what one witness counted in a pool of texts."""

    names: Sequence[str]  # of the features
    roots: Mapping[str, Singles]
    """This maps each text to the square roots of its rates (segments x features)."""
    places: Callable[[int], Ints]
    """This returns the tokens of the text in question at which a feature begins."""


class Witness(ABC):
    """A witness counts one kind of feature, and knows how far works usually differ in it."""

    name: str
    width: ClassVar[int] = 1
    """This is the number of words that one feature covers."""
    per: ClassVar[int] = 1000
    """This is the number of words, or of lines, for which a rate is shown."""
    scale: ClassVar[float]
    """This is the size of this witness's distances, as a multiple of those of common words."""

    @abstractmethod
    def count(self, corpus: Corpus, pool: Pool, without: Mapping[str, Flags]) -> Counts:
        """Choose features from a pool, and count them. `without` flags tokens to leave out."""


@dataclass(frozen=True)
class CommonItems(Witness):
    """This witness counts the items of a family that are found in the most segments."""

    name: str
    family: Family
    scale = 1.0

    def count(self, corpus: Corpus, pool: Pool, without: Mapping[str, Flags]) -> Counts:
        """Choose features from a pool, and count them. `without` flags tokens to leave out."""
        cache = Excerpts.of(corpus, self.family, pool[-1])
        vectoriser = cache.vectoriser
        excerpts = {
            text: Excerpt(vectoriser, text, without=without[text]) if without else cache[text]
            for texts in pool
            for text in texts
        }
        found = [np.concatenate([excerpts[text].items for text in texts]) for texts in pool]
        sizes = [sum(len(excerpts[text]) for text in texts) for texts in pool]
        columns = _commonest(found, sizes, len(vectoriser.names), FEATURES)
        feature_of_item = np.full(len(vectoriser.names), len(columns))
        feature_of_item[columns] = np.arange(len(columns))
        roots = {t: e.segments(feature_of_item, len(columns)) for t, e in excerpts.items()}

        def places(feature: int) -> Ints:
            gives = vectoriser.of_type[:, columns[[feature]]].toarray().ravel()
            return np.flatnonzero(gives[vectoriser.stream.tokens[pool[-1][0]]])

        return Counts([vectoriser.names[i] for i in columns.tolist()], roots, places)


@dataclass(frozen=True)
class MaskedPairs(Witness):
    """This witness counts pairs of neighbouring words, with the content masked.

    All but the commonest words are reduced to their endings, so "of the walking" and "of the
    singing" give the same pairs. What is left is mostly grammar (Stamatatos 2017).
    """

    name: str
    width = 2
    scale = 0.55

    def count(self, corpus: Corpus, pool: Pool, without: Mapping[str, Flags]) -> Counts:
        """Choose features from a pool, and count them. `without` flags tokens to leave out."""
        code_of_type, code_names = _mask(corpus, pool)

        def pairs_of(text: str) -> Ints:
            codes = code_of_type[corpus.tokens[text]]
            return np.asarray(codes * _CODES + np.append(codes[1:], _CODES - 1))

        pairs, segment_of = {}, {}
        for text in (text for texts in pool for text in texts):
            every = pairs_of(text)[~without[text]] if without else pairs_of(text)
            spans = segment_spans(len(every))
            pairs[text] = np.concatenate([every[start:stop] for start, stop in spans.tolist()])
            segment_of[text] = np.arange(len(spans)).repeat(spans[:, 1] - spans[:, 0])
        found = [np.concatenate([pairs[text] for text in texts]) for texts in pool]
        sizes = [sum(segment_of[text][-1] + 1 for text in texts) for texts in pool]
        chosen = _commonest(found, sizes, _CODES**2, FEATURES)
        feature_of_pair, width = np.full(_CODES**2, len(chosen), np.int32), len(chosen) + 1
        feature_of_pair[chosen] = np.arange(len(chosen))

        def roots(text: str) -> Singles:
            cells = segment_of[text] * width + feature_of_pair[pairs[text]]
            counts = np.bincount(cells, minlength=(segment_of[text][-1] + 1) * width)
            rows = counts.reshape(-1, width).astype(np.float32)
            return np.asarray(np.sqrt(rows[:, :-1] / rows.sum(axis=1, keepdims=True)))

        def places(feature: int) -> Ints:
            return np.flatnonzero(pairs_of(pool[-1][0]) == chosen[feature])

        names = [f"{code_names[p // _CODES]} {code_names[p % _CODES]}" for p in chosen.tolist()]
        return Counts(names, {text: roots(text) for text in pairs}, places)


COMMON_WORDS = CommonItems("common words", WORDS)
GRAMMAR = MaskedPairs("grammar")


def witnesses_for(family: Family) -> tuple[Witness, ...]:
    """Return the two usual witnesses, and a third if a family other than words was chosen.

    Metre is not among them, since it is heard unasked, and by a rule of its own.
    """
    usual = family == WORDS or family.items is Kind.METRE
    chosen = () if usual else (CommonItems(family.name, family),)
    return COMMON_WORDS, GRAMMAR, *chosen


def _commonest(found: Sequence[Ints], sizes: Sequence[int], width: int, most: int) -> Ints:
    """Return the `most` numbers that are found most often in some works.

    `sizes` gives each work's length in segments. A very long work counts no more than a long one.
    """
    weights = np.repeat(np.minimum(1, LONG / np.array(sizes)), [len(of_work) for of_work in found])
    totals = np.bincount(np.concatenate(found), weights, width).round(9)
    if np.count_nonzero(totals) > most:  # a full sort would be most of the cost
        totals[totals < np.partition(totals[totals > 0], -most)[-most]] = 0
    return most_frequent(totals, most)


def _mask(corpus: Corpus, pool: Pool) -> tuple[Ints, list[str]]:
    """Return a code for each of the corpus's word types, and the name of each code.

    A word keeps a code of its own if it is common in most of the pool's works, which a word of one
    work's subject is not. Any other word has the code of its ending.
    """
    endings, ending_of = corpus.findings(
        "endings", lambda: encode([word[-ENDING:] for word in corpus.types])
    )
    order = corpus.findings("alphabet", lambda: np.argsort(encode(corpus.types)[1], kind="stable"))
    counts = [np.bincount(corpus.joined(texts), minlength=corpus.width) for texts in pool]
    total = sum(of_work / of_work.sum() for of_work in counts) * ~corpus.excluded
    common = order[most_frequent(total[order].round(12), 2 * KEPT_WORDS)]
    usual = np.median([of_work[common] / of_work.sum() for of_work in counts], axis=0)
    words = common[most_frequent(usual, KEPT_WORDS)]
    total[words] = 0
    kept = most_frequent(np.bincount(ending_of, total, len(endings)).round(12), KEPT_ENDINGS)
    code_of_ending = np.full(len(endings), _CODES - 1, np.int32)
    code_of_ending[kept] = KEPT_WORDS + np.arange(len(kept))
    codes = np.where(corpus.excluded, _CODES - 1, code_of_ending[ending_of]).astype(np.int32)
    codes[words] = np.arange(len(words))
    names = ["…"] * _CODES
    names[: len(words)] = [corpus.types[word] for word in words.tolist()]
    names[KEPT_WORDS : KEPT_WORDS + len(kept)] = [f"-{endings[i]}" for i in kept.tolist()]
    return codes, names
