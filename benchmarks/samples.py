"""Eder's experiment on the 100 novels, on one core, against a loop over single samples.

Each method runs the whole experiment (28 sizes, 100 samples, six word lists) for ten of the
novels, each against the other 99. Times are processor seconds, with sampling and fitting.
"""

import re
import time

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.common import novel_paths, peak_megabytes
from tests.samples.naive import sample_curves
from workbench.analysis.authorship.candidates import WORD_LISTS, Candidates
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.methods.classifiers import METHODS
from workbench.analysis.references.references import References
from workbench.analysis.samples.curves import Trial
from workbench.analysis.samples.draws import SAMPLES, SIZES

EVERY = 10
TARGET_RATIO, TARGET_MEGABYTES = 4, 1000


def read_novels():
    def read(path):
        words = re.findall(r"[^\W\d_]+", path.read_text("utf-8-sig", errors="replace").lower())
        return TokenText.from_words(path.stem, words)

    corpus = Corpus(map(read, novel_paths()))
    return Candidates(
        References.labelled(corpus, {text: text.split("_")[0] for text in corpus.tokens})
    )


def one_at_a_time(references, text):
    """The obvious NumPy loop. It too fits once, and draws once for all six lists."""
    corpus, fold, rng = references.corpus, references.fold({text}), np.random.default_rng(0)
    mean, sd = fold.training.mean(axis=0), fold.training.std(axis=0, ddof=1)
    lists = [np.ascontiguousarray(((fold.training - mean) / sd)[:, :n]) for n in WORD_LISTS]
    tokens = corpus.tokens[text]
    types = np.bincount(tokens, minlength=len(corpus.types))
    counts = (types @ fold.vectoriser.of_type)[fold.columns]
    urn = np.append(counts, len(tokens) - counts.sum())
    author = references.candidates.index(references.labels[text])
    right = np.zeros((len(WORD_LISTS), len(SIZES)))
    for column, size in enumerate(SIZES):
        for _ in range(SAMPLES):
            z = (rng.multivariate_hypergeometric(urn, size)[:-1] / size - mean) / sd
            for row, texts in enumerate(lists):
                nearest = np.abs(texts - z[: texts.shape[1]]).mean(axis=1).argmin()
                right[row, column] += fold.classes[nearest] == author
    return right / SAMPLES


def main():
    references = read_novels()
    texts = [text for text in references.texts if references.answerable(text)][::EVERY]

    def batched(method, draw="words"):
        return lambda text: sample_curves(references, text, Trial(method, draw)).accuracy

    ways = {
        "delta, one at a time": lambda text: one_at_a_time(references, text),
        **{method: batched(method) for method in METHODS},
        "delta, passages": batched("delta", "passages"),
    }
    seconds, scores = dict.fromkeys(ways, 0.0), {name: [] for name in ways}
    with threadpool_limits(1):
        ways["svm"](texts[0])  # imports and counting belong to no one method
        for text in texts:  # in turn, so that a change of load falls on all alike
            for name, way in ways.items():
                start = time.process_time()
                scores[name].append(way(text))
                seconds[name] += time.process_time() - start

    answers = len(texts) * len(SIZES) * SAMPLES * len(WORD_LISTS)
    loop = seconds["delta, one at a time"]
    print(f"{len(texts)} of {len(references.texts)} novels, {answers:,} classifications a method")
    print(f"{'':22}{'s a novel':>10}{'µs each':>9}{'ratio':>8}{'accuracy':>10}")
    for name, taken in seconds.items():
        print(
            f"{name:22}{taken / len(texts):10.2f}{taken / answers * 1e6:9.1f}"
            f"{loop / taken:7.1f}x{np.mean(scores[name]):10.3f}"
        )
    ratio, peak = loop / seconds["delta"], peak_megabytes()
    gap = abs(np.mean(scores["delta"]) - np.mean(scores["delta, one at a time"]))
    print(f"Burrows's Delta: {ratio:.1f} times the loop (target {TARGET_RATIO})")
    print(f"Peak memory: {peak:.0f} MB (target under {TARGET_MEGABYTES:,})")
    if gap > 0.02:  # they draw different samples
        raise SystemExit(f"The two ways disagree: their mean accuracies differ by {gap:.3f}.")
    if ratio < TARGET_RATIO or peak >= TARGET_MEGABYTES:
        raise SystemExit("A target is missed.")


if __name__ == "__main__":
    main()
