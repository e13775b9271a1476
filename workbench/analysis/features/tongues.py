"""Texts that are stated to be in one language, and plainly are not."""

from collections.abc import Iterable

import numpy as np

from workbench.analysis.features.corpus import Corpus

_TELLING_WORDS = 30
_LEAST_SHARE = 0.2  # of the longest text's own use of them; Latin verse has .3 of Cicero's
_SAMPLE = 5000  # tokens


def tongues(corpus: Corpus, texts: Iterable[str]) -> dict[str, int]:
    """A number for each text, the same for those that use the same commonest words."""
    left = sorted(texts, key=lambda text: (-len(corpus.tokens[text]), text))
    samples = {t: corpus.tokens[t][:: len(corpus.tokens[t]) // _SAMPLE + 1] for t in left}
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
