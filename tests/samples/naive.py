"""The definitions, written as directly as they can be, and corpora to try them on."""

from collections import Counter

import numpy as np

from workbench.analysis.authorship.candidates import Candidates
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.references.references import References
from workbench.analysis.samples.curves import growing_curves


def references(made, unlabelled=(), exclude=()):
    texts = (TokenText.from_words(t, words, made.works[t]) for t, words in made.texts.items())
    labels = {t: name for t, name in made.sheet["author"].items() if t not in unlabelled}
    return Candidates(References.labelled(Corpus(texts, exclude), labels))


def z_scores(training, values):
    sd = training.std(axis=0, ddof=1)
    return (values - training.mean(axis=0)) / np.where(sd > 1e-12, sd, np.inf)


def distances(method, training, sample):
    texts, z, n = z_scores(training, training), z_scores(training, sample), len(sample)
    if method == "delta":
        return abs(texts - z).mean(axis=1)
    if method == "eder":
        return abs(texts - z) @ [(n - i + 2) / n for i in range(1, n + 1)]
    if method == "cosine":
        return 1 - texts @ z / np.linalg.norm(texts, axis=1) / np.linalg.norm(z)
    return 1 - np.minimum(training, sample).sum(axis=1) / np.maximum(training, sample).sum(axis=1)


def nearest(method, texts, length, samples):
    """For each sample, the id of the nearest of `texts`. All are lists of items."""
    pooled = Counter(item for items in texts.values() for item in items)
    vocabulary = sorted(pooled, key=lambda item: (-pooled[item], item))[:length]

    def row(items):
        counts = Counter(items)
        return np.array([counts[item] for item in vocabulary]) / len(items)

    training = np.array([row(items) for items in texts.values()])
    return [list(texts)[distances(method, training, row(each)).argmin()] for each in samples]


def sample_curves(*arguments):
    """The finished curves."""
    *_, finished = growing_curves(*arguments)
    return finished
