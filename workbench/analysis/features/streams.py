"""This module derives token streams: a layer's values, and each token with what follows it.

Every stream has one number for each word of a text, so blocks and windows cut all of them in the
same places. An n-gram belongs to the word at which it starts, and never crosses the end of a text.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Flags, Ints
from workbench.analysis.features.corpus import Corpus, Stream


@dataclass(frozen=True, eq=False)
class Values:
    """This holds one layer of annotation, such as the word form or lemma, for every token.

    `flat` holds indices into `types` for all the texts end to end, with the empty value 0 after
    each text.
    """

    corpus: Corpus
    types: Sequence[str]  # alphabetical; the first is empty, and stands for nothing to count
    flat: Ints
    lacking: frozenset[str]  # the texts that do not have the layer

    @classmethod
    def of(cls, corpus: Corpus, layer: str) -> "Values":
        index = {"": 0}
        words = corpus.types if layer == "form" else ()
        forms = np.array([index.setdefault(word, len(index)) for word in words], np.int32)
        parts, lacking = [], set()
        for text, tokens in corpus.tokens.items():
            if layer == "form":
                parts.append(forms[tokens])
            elif found := corpus.layer[text](layer):
                numbers = [index.setdefault(value, len(index)) for value in found[0]]
                parts.append(np.array(numbers, np.int32)[found[1]])
            else:
                parts.append(np.zeros_like(tokens))
                lacking.add(text)
            parts.append(np.zeros(1, np.int32))
        types = sorted(index)
        place = np.zeros(len(types), np.int32)
        place[[index[value] for value in types]] = np.arange(len(types))
        return cls(corpus, types, place[np.concatenate(parts)], frozenset(lacking))

    def among(self, wanted: Callable[[str], bool]) -> Flags:
        """Return, for each token, whether its value satisfies `wanted`."""
        found: Flags = np.array(list(map(wanted, self.types)))[self.flat]
        return found

    def stream(self, flat: Ints, width: int) -> Stream:
        """Cut an array that is laid out like `self.flat` into a stream of the separate texts."""
        sizes = [len(tokens) + 1 for tokens in self.corpus.tokens.values()]
        parts = np.split(flat.astype(np.int32), np.cumsum(sizes))
        return Stream({t: p[:-1] for t, p in zip(self.corpus.tokens, parts, strict=False)}, width)


def following(flat: Ints, by: int = 1) -> Ints:
    """Return the array shifted `by` places to the left, with zeros at the end."""
    return np.concatenate([flat, np.zeros(by, flat.dtype)])[by:]


def paired(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """Number the distinct pairs `(first[i], second[i])` in sorted order.

    Return the first position of each distinct pair, and the number of the pair at each position.
    """
    keys = first.astype(np.int64) * (int(second.max()) + 1) + second
    _, places, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return places, numbers.astype(np.int32)


def word_ngrams(flat: Ints, n: int) -> tuple[Ints, Ints]:
    """Number the distinct runs of `n` tokens in `flat`, which holds each token's type number.

    Return one position at which each n-gram starts, and the number of the n-gram that starts at
    each position. Type 0 marks a token that is not counted, and every n-gram that includes one has
    the number 0.
    """
    places, numbers = paired(flat, np.zeros_like(flat))
    for ahead in range(1, n):
        last = following(flat, ahead)
        whole = (numbers > 0) & (last > 0)
        places, numbers = paired(numbers * whole, last * whole)
    return places, numbers


def continuations(strings: Sequence[str], flat: Ints, length: int) -> tuple[list[str], Ints]:
    """Return the distinct runs of characters that follow tokens, and each token's run number.

    `flat` holds the tokens as indices into `strings`. A token's run is the strings of the next
    tokens, joined and cut to `length` characters. Index 0 marks a token that is not counted, and a
    run takes nothing from beyond it.
    """
    index: dict[str, int] = {}
    heads = np.array(
        [index.setdefault(string[:length], len(index)) for string in strings], np.int32
    )
    starts, first = list(index), following(heads[flat])
    stops = following(flat) == 0
    found, numbers = [""], np.zeros_like(flat)
    for _ in range(length):  # each round reaches one token further
        rest = following(numbers) * ~stops
        places, pairs = paired(first, rest)
        index = {"": 0}
        joined = (
            (starts[a] + found[b])[:length]
            for a, b in zip(first[places].tolist(), rest[places].tolist(), strict=True)
        )
        before = numbers
        numbers = np.array([index.setdefault(string, len(index)) for string in joined], np.int32)[
            pairs
        ]
        if found == (found := list(index)) and np.array_equal(before, numbers):
            break
    return found, numbers
