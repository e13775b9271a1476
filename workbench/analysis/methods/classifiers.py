"""These are the protocol's nearest centroid classifier and Eder's six classifiers.

Each of Eder's classifiers is fitted once for all the word lists.
"""

import warnings
from collections.abc import Callable, Sequence
from enum import StrEnum

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import group_means
from workbench.analysis.methods.distances import DISTANCES, Measure, euclidean, products
from workbench.analysis.spaces.scaling import Scaling, inverse_sd
from workbench.errors import InputError


class Method(StrEnum):
    """These are Eder's (2017) six classifiers. The first four give the nearest text's class."""

    DELTA = "delta"
    EDER = "eder"
    COSINE = "cosine"
    MINMAX = "minmax"
    NSC = "nsc"
    SVM = "svm"


METHODS = tuple(Method)
SHRINKAGE = 1.0
COST = 1.0

Classifier = Callable[[Floats], Ints]
"""A classifier turns frequencies (samples x words) into classes (word lists x samples)."""


def fit(method: Method, training: Floats, classes: Ints, lengths: Sequence[int]) -> Classifier:
    """Fit a classifier on `training` (texts x words) for word lists of the given `lengths`.

    The columns are words by falling frequency, so a list of length n is the first n columns.
    `classes` gives the number of each training text's candidate. The numbers may have gaps.
    """
    present, dense = np.unique(classes, return_inverse=True)
    if method == Method.SVM:
        return _svm(training, classes, lengths)
    if method == Method.NSC:
        scores = shrunken_centroids(training, dense, lengths)
        return lambda samples: present[scores(samples).argmax(axis=2)]
    measure = DISTANCES[method](training, lengths)
    return lambda samples: classes[measure(samples).argmin(axis=2)]


def centroid_distances(training: Floats, classes: Ints) -> Measure:
    """Return a function giving Euclidean distances to the class centroids (samples x classes).

    `training` is rows x features, and `classes` gives each row's class number, counting from 0.
    """
    centroids = group_means(training, classes)
    return lambda samples: euclidean(samples, centroids)


def shrunken_centroids(training: Floats, classes: Ints, lengths: Sequence[int]) -> Measure:
    """Fit nearest shrunken centroids, with the classes' shares of the texts as priors.

    `training` is texts x words, and `classes` gives each text's class number. A model is fitted on
    the first n words for each n in `lengths`. Return a function that turns samples into
    discriminant scores (lengths x samples x classes), of which the highest wins.
    """
    sizes, texts = np.bincount(classes), len(classes)
    if texts == len(sizes):
        cause = "no candidate has two texts, so the spread within an author is unknown"
        raise InputError("Nearest shrunken centroids", cause, "Add texts or use another method.")
    centroids = np.eye(len(sizes))[classes].T @ training / sizes[:, None]
    mean = training.mean(axis=0)
    within = np.sqrt(((training - centroids[classes]) ** 2).sum(axis=0) / (texts - len(sizes)))
    margin = SHRINKAGE * np.sqrt(1 / sizes - 1 / texts)[:, None]
    models = []
    for length in lengths:  # the offset is a median over the list, so lists share no weights
        scale = inverse_sd((within[:length] + np.median(within[:length])) ** 2)
        apart = (centroids - mean)[:, :length] * scale
        shrunk = np.sign(apart) * np.maximum(np.abs(apart) - margin, 0)
        weights = shrunk * scale
        bias = np.log(sizes / texts) - (shrunk**2).sum(axis=1) / 2 - weights @ mean[:length]
        models.append((weights.T, bias))
    return lambda samples: np.stack([samples[:, : len(w)] @ w + bias for w, bias in models])


def _svm(training: Floats, classes: Ints, lengths: Sequence[int]) -> Classifier:
    """Fit a linear SVM for each word list, one class against one, as in stylo.

    The kernel is precomputed, so libsvm's work does not grow with the length of the list.
    """
    from sklearn.svm import SVC

    # Two or three texts an author is usual here, and no sign of a regression problem.
    warnings.filterwarnings("ignore", "The number of unique classes", UserWarning)
    z = Scaling.fit(training, ddof=1)
    texts = z(training)
    kernel = products(texts, lengths)
    grams = (texts[:, :length] @ texts[:, :length].T for length in lengths)  # one alive at a time
    machines = [SVC(C=COST, kernel="precomputed", random_state=0).fit(g, classes) for g in grams]

    def classify(samples: Floats) -> Ints:
        pairs = zip(machines, kernel(z(samples)), strict=True)
        return np.stack([machine.predict(rows) for machine, rows in pairs])

    return classify
