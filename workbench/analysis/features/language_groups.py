"""This module finds texts and passages that are plainly not in their stated language."""

from collections.abc import Iterable, Mapping

import numpy as np

from workbench.analysis.arrays import Ints
from workbench.analysis.features.corpus import Corpus

_TELLING_WORDS = 30
_LEAST_SHARE = 0.2  # of the longest text's own use of them; Latin verse has .3 of Cicero's
_WINDOW, _FOREIGN_WORDS = 50, 11  # a language's thirty commonest words are a third of a text
_DIFFERENT = 4  # words: "no, no, no" is not Spanish
_SAMPLE = 5000  # tokens


def corpus_languages(corpus: Corpus, hosts: Mapping[str, str]) -> dict[str, int]:
    """Return the `language_groups` of all a corpus's texts, which are found only once.

    `hosts` maps each passage to the text that it is from, and whose language it takes, since its
    own words may be too few to tell by.
    """
    groups = corpus.findings("language_groups", lambda: language_groups(corpus, corpus.tokens))
    return groups | {passage: groups[host] for passage, host in hosts.items()}


def language_groups(corpus: Corpus, texts: Iterable[str]) -> dict[str, int]:
    """Group the texts that seem to be in one language, and return each text's group number.

    The longest text not yet grouped starts a group. Another joins it if it has the same stated
    language, and uses that text's commonest words at least a fifth as often.
    """
    left = sorted(texts, key=lambda text: (-corpus.length[text], text))
    samples = {t: corpus.tokens[t][:: corpus.length[t] // _SAMPLE + 1] for t in left}
    found: dict[str, int] = {}
    while left:
        counts = np.bincount(samples[left[0]], minlength=corpus.width)
        telling = counts >= max(np.sort(counts)[-_TELLING_WORDS:][0], 1)
        shares = np.array([telling[samples[t]].sum() / max(len(samples[t]), 1) for t in left])
        code, number = corpus.language[left[0]], len(found)
        for text, share in zip(left, shares, strict=True):
            if share >= _LEAST_SHARE * shares[0] and corpus.language[text] == code:
                found[text] = number
        left = [text for text in left if text not in found]
    return found


def stretch_of(tokens: Ints, kind_of: Ints, whole: bool) -> tuple[int, int] | None:
    """Find a passage in a foreign language, and return that language's number and where it starts.

    `kind_of` gives, for each word type, the number of the language or script that it points to, or
    0 for none. The passage is the window of 50 tokens with most words of one such language, and it
    starts at the first of them. Return None if that window has too few. Unless `whole` is true, a
    language that is common throughout is taken to be the text's own.
    """
    kinds = kind_of[tokens]
    windows, width = len(kinds) // _WINDOW, int(kinds.max(initial=0)) + 1
    places = np.flatnonzero(kinds[: windows * _WINDOW])
    if not len(places):
        return None
    cells = places // _WINDOW * width + kinds[places]
    counts = np.bincount(cells, minlength=windows * width).reshape(windows, width)
    if not whole:
        counts[:, np.median(counts, axis=0) > 0] = 0
    window, kind = divmod(int(counts.argmax()), width)
    found = places[cells == window * width + kind]
    if counts[window, kind] < _FOREIGN_WORDS or len(np.unique(tokens[found])) < _DIFFERENT:
        return None
    return kind, int(found[0])
