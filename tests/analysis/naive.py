"""The sealed classifier written the slow, obvious way, straight from its definition."""

from collections import Counter

import numpy as np


def items(family, block):
    if family == "short_words":
        return [word for word in block if len(word) <= 6]
    if family == "trigrams":
        return [f"_{word}_"[i : i + 3] for word in block for i in range(len(word))]
    return [w[-2:] for w in block if len(w) > 2] + [f"3:{w[-3:]}" for w in block if len(w) > 3]


def cut(words, family, size):
    starts = range(0, len(words) - size + 1, size)
    return [Counter(items(family, words[start : start + size])) for start in starts]


def fit(blocks, vocabulary):
    """A function from blocks to their z-scores in the space of these."""
    total = sum(blocks, Counter())
    chosen = sorted(total, key=lambda item: (-total[item], item))[:vocabulary]

    def rates(some):
        return np.array([[b[item] / max(b.total(), 1) for item in chosen] for b in some])

    mean, sd = rates(blocks).mean(axis=0), rates(blocks).std(axis=0)
    return lambda some: (rates(some) - mean) / np.where(sd > 1e-12, sd, np.inf)


def gaps(texts, works, labels, family, size, vocabulary, copies=None):
    """For each text, its blocks' distances (rows) to each class, fitted without its work."""
    blocks = {text: cut(words, family, size) for text, words in texts.items()}
    found = {}
    for text in texts:
        training = [other for other in texts if works[other] != works[text]]
        z = fit([block for other in training for block in blocks[other]], vocabulary)
        centroids = [
            z(
                [
                    block
                    for other in training
                    if labels[other] == label
                    for block in blocks[other] * (copies[other] if copies else 1)
                ]
            ).mean(axis=0)
            for label in sorted(set(labels.values()))
        ]
        found[text] = np.linalg.norm(z(blocks[text])[:, None] - centroids, axis=2)
    return found


def balanced(texts, works, labels, family, size, vocabulary, copies=None):
    found = gaps(texts, works, labels, family, size, vocabulary, copies)
    recalls = []
    for place, label in enumerate(sorted(set(labels.values()))):
        own = [t for t in texts if labels[t] == label for _ in range(copies[t] if copies else 1)]
        recalls.append(np.mean(np.concatenate([found[t].argmin(axis=1) for t in own]) == place))
    return np.mean(recalls)
