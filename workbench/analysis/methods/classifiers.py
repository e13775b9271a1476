"""The protocol's nearest centroid, and Eder's six classifiers, fitted once for all word lists."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import group_means
from workbench.analysis.methods.distances import DISTANCES, Measure, euclidean, products
from workbench.analysis.spaces.scaling import Scaling, inverse_sd
from workbench.errors import InputError

METHODS = (*DISTANCES, "nsc", "svm")
SHRINKAGE = 1.0
COST = 1.0

Classifier = Callable[[Floats], Ints]
"""From samples x frequencies to the class of each sample under each list: lists x samples."""


def fit(method: str, training: Floats, classes: Ints, lengths: Sequence[int]) -> Classifier:
    """`classes` numbers the training texts' candidates, and may have gaps."""
    present, dense = np.unique(classes, return_inverse=True)
    if method == "svm":
        return _svm(training, classes, lengths)
    if method == "nsc":
        scores = shrunken_centroids(training, dense, lengths)
        return lambda samples: present[scores(samples).argmax(axis=2)]
    measure = DISTANCES[method](training, lengths)
    return lambda samples: classes[measure(samples).argmin(axis=2)]


def centroid_distances(training: Floats, classes: Ints) -> Measure:
    """From samples to each class's centroid: samples x classes."""
    centroids = group_means(training, classes)
    return lambda samples: euclidean(samples, centroids)


def shrunken_centroids(training: Floats, classes: Ints, lengths: Sequence[int]) -> Measure:
    """Discriminant scores, lists x samples x classes, with the classes' shares as priors."""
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
    """One against one, as in stylo. Given the products, libsvm's work is free of the list."""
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
