"""This module turns counts of word types into counts and rates of one family's items."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

import numpy as np

from workbench.analysis.arrays import Floats, Ints, Sparse
from workbench.analysis.features.blocks import Blocks
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.items import Items, items_of
from workbench.analysis.features.metre import FILE_SCANSION, Verse
from workbench.analysis.features.spec import Family
from workbench.errors import InputError, listing

_SHORTEST_CHECKED, _MOST_TOKENS_FOR_A_LINE = 200, 40  # a couplet has about 13
_NO_LAYER = (
    "there is no {layer} layer in {texts}",
    'Use TEI files whose <w> elements have it, or set layer = "form".',
)
_LACKING = {
    "proper names": (
        "capitals do not tell the proper names of {texts} from other words",
        "Delete proper_names = false, and list the names in `exclude`.",
    ),
    "accented": ("there are no accents in {texts}", 'Use accented editions, or layer = "form".'),
    "lemma": (
        "there is no lemma layer in {texts}, though other texts have one",
        "Use tagged files for all, or set dictionary = true to have every text's looked up.",
    ),
    "dictionary lemma": (
        "the words of {texts} cannot be looked up",
        "Check the language. Greek needs an edition with accents.",
    ),
    "punctuation": ("there is no punctuation in {texts}", "Use punctuated editions."),
}


def most_frequent(counts: np.ndarray, size: int) -> Ints:
    """Return the columns of the `size` largest positive counts. Ties go to the earlier column."""
    used = np.flatnonzero(counts > 0)
    return used[np.argsort(-counts[used], kind="stable")[:size]]


def _cached_items(corpus: Corpus, family: Family, short_length: int) -> Items:
    key = family.counted, short_length
    return corpus.items(key, lambda: items_of(corpus, *key))


def countable(corpus: Corpus, family: Family, texts: Iterable[str]) -> list[str]:
    """Return those of the texts that have the layer that a family counts, such as lemmas."""
    return [
        t for t in texts if t not in _cached_items(corpus, family, corpus.short_length[t]).lacking
    ]


def _check_verse(family: Family, verse: Mapping[str, Verse]) -> None:
    """Raise InputError if a text has too little verse, or two were scanned by different people."""
    if unfit := {text: why for text, of_text in verse.items() if (why := of_text.obstacle)}:
        text, *others = unfit
        if family.layer == FILE_SCANSION and not verse[text].source:
            cause = f"the file of {text} has no scansion"
            raise family.refusal(cause, 'Delete scansion = "file", to have every text scanned.')
        cause = f"in {text}, {unfit[text]}"
        cause += f" (nor can it count {listing(others, 4)})" if others else ""
        remedy = "Select Latin or Greek verse of one metre. `workbench metre` shows what scans."
        raise family.refusal(cause, remedy)
    sources = {of_text.source: text for text, of_text in verse.items()}
    if len(sources) > 1:
        whose = listing(f"{source} ({text})" for source, text in sorted(sources.items()))
        cause = f"these texts have the scansion of different sources, which may differ: {whose}"
        remedy = "Select the texts of one source."
        own = ' Or delete scansion = "file", to have them all scanned alike.'
        raise family.refusal(cause, remedy + own * (family.layer == FILE_SCANSION))


class Vectoriser:
    """A vectoriser turns counts of word types into the rates of one feature family's items.

    An item is whatever the family counts, such as a word, a trigram or an ending. An item's column
    is its index in `names`.
    """

    def __init__(self, family: Family, items: Items) -> None:
        self.family = family
        self.stream, self.names, self.of_type, _, self._verse = items

    @cached_property
    def per_type(self) -> Ints:
        """This array gives what one token of each type adds to a rate's denominator."""
        if self._verse:
            return self._verse.lines
        if self.family.per_token:
            return np.ones(self.stream.width, np.int32)
        return np.asarray(self.of_type.sum(axis=1)).ravel()

    @staticmethod
    def of(corpus: Corpus, family: Family, texts: Collection[str]) -> "Vectoriser":
        """Return a family's vectoriser for these texts, by the rules of their language.

        Raise InputError if the texts differ in language or the family cannot be counted in them.
        """
        rules = {corpus.language[text]: corpus.short_length[text] for text in texts}
        if len(rules) > 1:
            cause = f"they are in different languages ({listing(sorted(rules))})"
            raise InputError("These texts", cause, "Select texts of one language.")
        if family.problem:
            raise family.problem
        items = _cached_items(corpus, family, max(rules.values(), default=0))
        if items.verse:
            _check_verse(family, {text: items.verse.of_text[text] for text in texts})
        if lacking := [text for text in texts if text in items.lacking]:
            layer = items.lacking[lacking[0]]
            cause, remedy = _LACKING.get(layer, _NO_LAYER)
            raise family.refusal(cause.format(texts=listing(lacking, 4), layer=layer), remedy)
        return Vectoriser(family, items)

    def columns_of(self, names: Iterable[str]) -> Ints:
        """Return the column of each of these items, or -1 for one that the corpus lacks."""
        places = ((bisect_left(self.names, name), name) for name in names)
        known = len(self.names)
        return np.array(
            [i if i < known and self.names[i] == name else -1 for i, name in places], int
        )

    def needed(self, texts: Ints | int) -> Ints:
        """Return how many of `texts` training texts must have an item for it to survive culling."""
        return np.ceil(np.multiply(texts, self.family.culling) / 100 - 1e-9).astype(np.int64)

    def found_in(self, by_text: Sparse) -> Sparse:
        """Turn type counts (texts x types) into texts x items, with 1 where a text has an item."""
        return (by_text @ self.of_type > 0).astype(np.int32)

    def vocabulary(self, by_text: Sparse) -> Ints:
        """Return the columns of the commonest items that culling leaves, commonest first.

        `by_text` holds the type counts of the training texts (texts x types).
        """
        total = by_text.sum(axis=0) @ self.of_type
        if self.family.culling:
            total *= self.found_in(by_text).sum(axis=0) >= self.needed(by_text.shape[0])
        return most_frequent(total, self.family.size)

    def rates(self, counts: Sparse, columns: Ints) -> Floats:
        """Turn type counts (rows x types) into the rates of some items (rows x columns)."""
        values: Floats = self.item_counts(counts, columns) / self.denominators(counts)[:, None]
        return values

    def item_counts(self, counts: Sparse, columns: Ints) -> Ints:
        """Turn type counts (rows x types) into the counts of some items (rows x columns)."""
        found: Ints = (counts @ self.of_type[:, columns]).toarray()
        return found

    def denominators(self, counts: Sparse) -> Ints:
        """Return the denominator of each row's rates, which is at least 1."""
        totals = counts @ self.per_type
        if self._verse:
            self.check_lines(totals, counts.sum(axis=1))
        return np.asarray(np.maximum(totals, 1))

    def check_lines(self, totals: Ints | Floats, tokens: Ints | int) -> None:
        """Raise InputError if metre is counted, and too little of some stretch of text scans.

        `totals` holds the denominator of each stretch, and `tokens` its length. Without this, a
        chorus or a page of prose would pass for verse with no habits at all.
        """
        tokens = np.broadcast_to(tokens, totals.shape)
        thin = (tokens >= _SHORTEST_CHECKED) & (totals * _MOST_TOKENS_FOR_A_LINE < tokens)
        if self._verse and thin.any():
            cause = f"a stretch of {tokens[thin][0]:,} tokens has too few lines that scan"
            remedy = "Leave out the lyric or the prose, or use longer blocks and windows."
            raise self.family.refusal(cause, remedy)

    def of_blocks(self, blocks: Blocks) -> "ItemCounts":
        return blocks.derived(self.family, lambda: ItemCounts(blocks.counts(self.stream), self))

    def featureless(self) -> InputError:
        """Return the error to raise when none of the family's items varies among the texts."""
        family = self.family
        if family.culling:
            cause = f"culling at {family.culling:g}% leaves nothing that varies among these texts"
            return family.refusal(cause, "Lower `culling`, or count commoner items.")
        if family.listed is not None:
            cause = "these texts do not differ in any word of its list"
            return family.refusal(cause, "Check the list's language and spelling.")
        remedy = "Check that they are running text, and distinct."
        return family.refusal("these texts do not differ in any of its items", remedy)


class ItemCounts:
    """This holds the counts of one family's items in some rows of type counts.

    The commonest items, which most folds share, are counted once and kept.
    """

    def __init__(self, types: Sparse, vectoriser: Vectoriser, spare: float = 0.5) -> None:
        """Count the family's commonest items, and a further `spare` share of the family's size."""
        self.types, self.vectoriser = types, vectoriser
        self.total: Ints = types.sum(axis=0) @ vectoriser.of_type
        self._denominators = vectoriser.denominators(types)
        common = most_frequent(self.total, int(vectoriser.family.size * (1 + spare)) + 1)
        dense = self._made(common)
        self._dense = dense.astype(np.min_scalar_type(dense.max(initial=0)), order="C")
        self._place = np.full(len(self.total), -1, np.int32)
        self._place[common] = np.arange(len(common))

    def _made(self, columns: Ints) -> Ints:
        return self.vectoriser.item_counts(self.types, columns)

    def of(self, columns: Ints, rows: Ints | slice = slice(None)) -> Ints:
        """Return the counts of some items in some rows (rows x columns)."""
        counts = self._dense[rows].take(places := self._place[columns], axis=1).astype(np.int32)
        if (rare := places < 0).any():
            counts[:, rare] = self._made(columns[rare])[rows]
        return counts

    def rates(self, columns: Ints, rows: Ints | slice = slice(None)) -> Floats:
        """Return the rates of some items in some rows (rows x columns)."""
        rates: Floats = self.of(columns, rows) / self._denominators[rows, None]
        return rates
