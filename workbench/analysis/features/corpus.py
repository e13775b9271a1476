"""A corpus holds tokenised texts that share one list of word types."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import accumulate, compress, count
from typing import TypeVar

import numpy as np
import scipy

from workbench.analysis.archive import Archive, forgetful
from workbench.analysis.arrays import Ints, Sparse
from workbench.analysis.features.overlap import joined_works, overlaps
from workbench.analysis.memo import Memo
from workbench.errors import InputError

T = TypeVar("T")
SMALLEST_BLOCK = 350
_MANY_TEXTS = 500  # more are counted together, which is quicker than keeping the counts of each


def check_block(block: int) -> None:
    """Raise InputError if a block of this many tokens is too small to measure."""
    if block < SMALLEST_BLOCK:
        cause = f"a block of {block:,} tokens is noise"
        raise InputError("Block size", cause, f"Use {SMALLEST_BLOCK} or more.")


Layer = tuple[Sequence[str], Ints]
"""A layer is a list of values and each token's index into it. The value "" means none."""


@dataclass(frozen=True, eq=False)
class TokenText:
    """This is a text as the analysis sees it: token `i` is the word `types[tokens[i]]`."""

    id: str
    types: Sequence[str]
    tokens: Ints
    work: str
    language: str = "en"
    short_length: int = 6
    layer: Callable[[str], Layer | None] = lambda _: None
    """This returns the layer "lemma", "pos", "punctuation" or "proper names", or None if absent."""
    origin: str = ""  # a hash of all that its tokens and layers are made from

    @classmethod
    def from_words(
        cls, id: str, words: Iterable[str], work: str | None = None, short_length: int = 6
    ) -> "TokenText":
        index: dict[str, int] = {}
        tokens = np.array([index.setdefault(word, len(index)) for word in words], np.int32)
        return cls(id, tuple(index), tokens, work or id, short_length=short_length)


class Stream:
    """A stream holds each text as an array of integers, with one for each word.

    Each integer, from 0 to `width` − 1, stands for a type: a word form, or something else that is
    counted at that word, such as its lemma or the n-gram that starts there.
    """

    def __init__(self, tokens: Mapping[str, Ints], width: int) -> None:
        self.tokens, self.width = tokens, width
        self._blocks = Memo(4 * len(tokens) + 1)

    def joined(self, texts: Iterable[str]) -> Ints:
        """Return the tokens of these texts, end to end."""
        return np.concatenate([self.tokens[text] for text in texts])

    def count(self, tokens: Ints, size: int, step: int | None = None) -> Sparse:
        """Return the type counts (windows x types) of each whole window of `size` tokens.

        Windows start every `step` tokens, or every `size` by default. The tail is dropped.
        """
        if len(tokens) < size:
            return scipy.sparse.csr_array((0, self.width), dtype=np.int32)
        windows = np.lib.stride_tricks.sliding_window_view(tokens, size)[:: step or size]
        flat = np.sort(windows, axis=1).ravel()
        rows = np.arange(0, len(flat) + 1, size, dtype=np.int32)
        counts = scipy.sparse.csr_array(
            (np.ones(len(flat), np.int32), flat, rows), (len(windows), self.width)
        )
        counts.sum_duplicates()
        return counts

    def count_each(self, pieces: Sequence[Ints]) -> Sparse:
        """Return the type counts (pieces x types) of some runs of tokens of any lengths."""
        flat = np.concatenate(pieces)
        edges = np.cumsum([0, *map(len, pieces)])
        shape = len(pieces), self.width
        counts = scipy.sparse.csr_array((np.ones(len(flat), np.int32), flat, edges), shape)
        counts.sum_duplicates()
        return counts

    def blocks(self, texts: Iterable[str], size: int | None = None) -> Sparse:
        """Return these texts' type counts (blocks x types). With no `size`, a text is one row."""

        def of(text: str) -> Sparse:
            tokens = self.tokens[text]
            return self._blocks((text, size), lambda: self.count(tokens, size or len(tokens)))

        if size and len(texts := list(texts)) > _MANY_TEXTS:
            every = (self.tokens[text] for text in texts)
            return self.count(np.concatenate([t[: len(t) - len(t) % size] for t in every]), size)
        return scipy.sparse.vstack([of(text) for text in texts], format="csr")


class _Renumbered(Mapping[str, Ints]):
    """This maps each text to its tokens, renumbered by the corpus's types.

    A text is renumbered on first use, because an archived result needs no tokens.
    """

    def __init__(self, texts: Iterable[TokenText], codes: Iterable[Ints]) -> None:
        self._given = {text.id: (own, text.tokens) for text, own in zip(texts, codes, strict=True)}
        self._made: dict[str, Ints] = {}

    def __getitem__(self, text: str) -> Ints:
        if text not in self._made:
            codes, tokens = self._given[text]
            self._made.setdefault(text, codes.take(tokens))
        return self._made[text]

    def __contains__(self, text: object) -> bool:
        return text in self._given

    def __iter__(self) -> Iterator[str]:
        return iter(self._given)

    def __len__(self) -> int:
        return len(self._given)


class Corpus(Stream):
    """A corpus holds tokenised texts, with their word forms numbered in one shared list of types.

    Since the texts share that list, the features of each word form are worked out only once.
    """

    def __init__(
        self,
        texts: Iterable[TokenText],
        exclude: Iterable[str] = (),
        together: Iterable[Sequence[str]] = (),
        archive: Archive = forgetful,
        find_overlaps: bool = True,
    ) -> None:
        """Number the texts' types, find their overlaps and mark the excluded words.

        `exclude` holds words, and phrases whose words are separated by spaces. `together` holds
        further groups of texts that must be held out together. `find_overlaps` is false only for
        texts whose works are right already.
        """
        texts, self.exclude = list(texts), frozenset(exclude)
        given = {text.id: text.work for text in texts}
        self.language = {text.id: text.language for text in texts}
        self.short_length = {text.id: text.short_length for text in texts}
        self.layer = {text.id: text.layer for text in texts}
        self._origins = [text.origin for text in texts]
        self.archive = archive if texts and all(self._origins) else forgetful
        read = _hash([*given], self._origins, _firsts(texts))
        words, codes = self.archive(("types", read), lambda: _numbered(texts))
        tokens = _Renumbered(texts, _each(codes, texts))
        self.length = {text.id: len(text.tokens) for text in texts}
        self.overlaps = (
            self.archive(("overlaps", read), lambda: overlaps(tokens)) if find_overlaps else []
        )
        joining = ((overlap.first, overlap.second) for overlap in self.overlaps if overlap.joins)
        self.work = joined_works(given, [*together, *joining])
        """This maps each text to its held-out unit: its work, joined with any that overlap it."""
        named = {word for phrase in self.exclude for word in phrase.split()}
        index = {word: code for code, word in enumerate(words) if word in named} if named else {}
        marked, self.phrases_met = _mark_phrases(tokens, index, len(words), self.exclude)
        self.types = (*words, *marked)
        self.excluded = np.arange(len(self.types)) >= len(words)
        self.excluded[[index[word] for word in self.exclude & index.keys()]] = True
        super().__init__(tokens, len(self.types))
        self.items = Memo(16)  # of each family, by specification
        self.findings = Memo(64)  # whatever else needs no labels

    def kept(self, key: object, compute: Callable[[], T]) -> T:
        """Return a result about this corpus from the archive, or else compute and archive it."""
        return (
            compute()
            if self.archive is forgetful
            else self.archive((self.fingerprint, key), compute)
        )

    def texts(self, prefix: str = "") -> Iterator[TokenText]:
        """Yield the texts, for making another corpus. `prefix` goes before each id and work."""
        for (id, tokens), origin in zip(self.tokens.items(), self._origins, strict=True):
            own = origin and _hash(origin, self.fingerprint)  # its types are now this corpus's
            rules = self.language[id], self.short_length[id], self.layer[id], own
            yield TokenText(prefix + id, self.types, tokens, prefix + self.work[id], *rules)

    def codes_of(self, words: Iterable[str]) -> Ints:
        """Return the number of each word's type. A word that these texts lack gets `width`."""
        codes = {word: code for code, word in reversed(list(enumerate(self.types)))}
        return np.array([codes.get(word, self.width) for word in words], np.int32)

    def also_in(self, other: "Corpus") -> tuple[str, ...]:
        """Return the texts of `other` whose work is also in this corpus, wholly or in good part."""
        own = {f"+{id}": tokens for id, tokens in self.tokens.items()}
        codes = self.codes_of(other.types)  # a run with a word that is not here cannot be shared
        pairs = overlaps(own | {f"-{id}": codes[tokens] for id, tokens in other.tokens.items()})
        works = {
            other.work[overlap.second[1:]]
            for overlap in pairs
            if overlap.joins and overlap.first in own and overlap.second not in own
        }
        return tuple(id for id in other.tokens if other.work[id] in works)

    @cached_property
    def fingerprint(self) -> str:
        """This is a hash of everything in the corpus that a result could depend on."""
        read: object = self._origins
        if not all(self._origins):
            read = self.types, [sha256(tokens.data).hexdigest() for tokens in self.tokens.values()]
        return _hash(read, self.work, self.language, self.short_length, sorted(self.exclude))


def _hash(*facts: object) -> str:
    return sha256(repr(facts).encode(errors="replace")).hexdigest()


def _firsts(texts: Sequence[TokenText]) -> list[bool]:
    """Return whether each text has a different list of types from the text before it.

    Texts that come from one corpus share a list, which is looked up only for the first of them.
    """
    return [n == 0 or text.types is not texts[n - 1].types for n, text in enumerate(texts)]


def _numbered(texts: Sequence[TokenText]) -> tuple[list[str], list[Ints]]:
    """Merge the texts' own lists of word types into one list, in order of appearance.

    Return that list, and for each of the texts' lists an array that gives its types' new numbers.
    Consecutive texts that share a list of types get one array between them.
    """
    index: defaultdict[str, int] = defaultdict(count().__next__)
    own = (text.types for text in compress(texts, _firsts(texts)))
    codes: list[Ints] = [
        np.fromiter(map(index.__getitem__, types), np.int32, len(types)) for types in own
    ]
    return list(index), codes


def _each(codes: list[Ints], texts: Sequence[TokenText]) -> Iterator[Ints]:
    return (codes[place - 1] for place in accumulate(_firsts(texts)))


def _mark_phrases(
    tokens: Mapping[str, Ints], index: Mapping[str, int], types: int, exclude: Iterable[str]
) -> tuple[list[str], dict[str, int]]:
    """Renumber the words of each excluded phrase, so that they can be left out only in that phrase.

    The phrases are the entries of `exclude` that contain a space. `index` gives the type number of
    each of their words, and new numbers start at `types`. The tokens are changed in place. Return
    the new types' words and how often each phrase occurs.
    """
    met = {phrase: 0 for phrase in sorted(exclude) if " " in phrase}
    known = [phrase for phrase in met if all(word in index for word in phrase.split())]
    marked = list(dict.fromkeys(word for phrase in known for word in phrase.split()))
    for own in tokens.values() if known else ():
        plain = own.copy()
        for phrase in known:
            words = phrase.split()
            starts = np.flatnonzero(plain[: max(len(own) - len(words) + 1, 0)] == index[words[0]])
            for offset, word in enumerate(words):
                starts = starts[plain[starts + offset] == index[word]]
            for offset, word in enumerate(words):
                own[starts + offset] = types + marked.index(word)
            met[phrase] += len(starts)
    return marked, met
