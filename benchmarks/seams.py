"""How often seam detection finds a known change of hand, and how often it invents one.

Texts are spliced from works that the axis never saw. The detector's constants were chosen on
every other author of the novels, in alphabetical order; the rest, and the Greek, only test them.
"""

import tempfile
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.common import timed
from workbench.analysis.seams.scanner import Scanner, TrainingSet
from workbench.study.starting import create_study
from workbench.study.study import Study

SEED = 0
DRAWS = 3


class Tally:
    def __init__(self):
        self.outcomes = defaultdict(list)
        self.divide = None  # set for each pair of authors

    def placed(self, name, pieces, within):
        """A success is exactly the true seams, each within reach: none missed and none extra."""
        truth = np.cumsum([len(piece) for piece in pieces])[:-1]
        found = np.array([seam.token for seam in self.divide(np.concatenate(pieces)).finding.seams])
        near = np.abs(found[:, None] - truth) <= within
        self.outcomes[f"{name}: all within {within:,}, none extra"].append(
            len(found) == len(truth) and near.diagonal().all()
        )
        if len(truth) > 2:
            self.outcomes[f"{name}: true seams found"].extend(near.any(axis=0))
            self.outcomes[f"{name}: claimed seams true"].extend(near.any(axis=1))

    def alarm(self, name, tokens):
        self.outcomes[f"{name}: a seam is claimed"].append(bool(self.divide(tokens).finding.seams))

    def show(self, title):
        print(f"\n{title}")
        for name, outcomes in self.outcomes.items():
            print(f"  {np.mean(outcomes):6.1%}  of {len(outcomes):5,}  {name}")


def stretch(rng, tokens, size):
    start = rng.integers(len(tokens) - size + 1)
    return tokens[start : start + size]


def turns(rng, hands, sizes):
    """Stretches from two hands in turn. Each hand goes on from where it left off."""
    totals = [sum(sizes[0::2]), sum(sizes[1::2])]
    drawn = [stretch(rng, hand, total) for hand, total in zip(hands, totals, strict=True)]
    cut = [np.split(drawn[side], np.cumsum(sizes[side::2])) for side in (0, 1)]
    return [cut[turn % 2][turn // 2] for turn in range(len(sizes))]


def opened(name, folder):
    create_study(name, Path(folder) / name)
    study = Study(Path(folder) / name).load()
    works = defaultdict(list)
    for text, author in study.snapshot.labels.analyst["author"].items():
        works[author].append(text)
    return Scanner(study.snapshot.prepared), study.snapshot.labels.analyst["author"], works


def unseen(scanner, authors, texts):
    """The search between two texts' authors, fitted without either, and their tokens."""
    corpus = scanner.corpus
    whole = TrainingSet(tuple(authors), authors, tuple(authors[text] for text in texts))
    rest = scanner.without(whole, {corpus.work[text] for text in texts})
    return partial(scanner.divide, rest), [corpus.tokens[text] for text in texts]


def novels(scanner, authors, works, names, rounds):
    rng, tally = np.random.default_rng(SEED), Tally()
    for pair in combinations(names, 2):
        orders = [rng.permutation(works[name]).tolist()[:rounds] for name in pair]
        for texts in zip(*orders, strict=True):
            tally.divide, both = unseen(scanner, authors, texts)
            for draw in range(DRAWS):
                hands = both[:: rng.choice([1, -1])]
                cut, start = rng.integers(2000, 18_001), rng.integers(2000, 15_001)
                tally.placed(
                    "20,000 tokens, one splice", turns(rng, hands, [cut, 20_000 - cut]), 500
                )
                sizes = [start, 3000, 17_000 - start]
                tally.placed("20,000 tokens, a 3,000-token insert", turns(rng, hands, sizes), 1000)
                tally.alarm("20,000 tokens, unspliced", stretch(rng, both[draw % 2], 20_000))
            for tokens in both:
                tally.alarm("whole novel", tokens)
                tally.alarm("3,000 tokens, unspliced", stretch(rng, tokens, 3000))
            tally.placed("3,000 tokens, one splice", turns(rng, hands, [1500, 1500]), 500)
            sizes = rng.integers(2000, 5001, rng.integers(6, 9))
            tally.placed("5 to 7 changes of hand", turns(rng, hands, sizes), 500)
            at = rng.integers(2000, len(hands[0]) - 2000)
            pieces = [hands[0][:at], stretch(rng, hands[1], 3000), hands[0][at:]]
            tally.placed("whole novel, a 3,000-token insert", pieces, 1000)
    return tally


def unnamed(scanner, authors, works, names):
    """As `localize` does by default: the second label is picked from all the other authors."""
    rng, tally, corpus = np.random.default_rng(SEED), Tally(), scanner.corpus
    for name in names:
        for text in works[name]:
            guest = rng.choice(works[rng.choice([other for other in names if other != name])])
            known = scanner.without(TrainingSet(tuple(authors), authors), {text, guest})
            rivals, host = len(set(known.labels.values())) - 1, corpus.tokens[text]

            def divide(tokens, known=known, name=name, rivals=rivals):
                pair = scanner.closest_pair(known.labels, tokens, name)
                return scanner.divide(replace(known, pair=pair, rivals=rivals), tokens)

            tally.divide = divide
            tally.alarm("whole novel", host)
            at = rng.integers(2000, len(host) - 2000)
            pieces = [host[:at], stretch(rng, corpus.tokens[guest], 3000), host[at:]]
            tally.placed("whole novel, a 3,000-token insert", pieces, 1000)
    return tally


def tragedy(scanner, authors, works):
    rng, tally = np.random.default_rng(SEED), Tally()
    long = {
        name: [text for text in works[name] if len(scanner.corpus.tokens[text]) >= 3000]
        for name in ("Aeschylus", "Sophocles", "Euripides")
    }
    for first, second in combinations(long, 2):
        for texts in ((a, b) for a in long[first] for b in long[second]):
            tally.divide, both = unseen(scanner, authors, texts)
            hands = both[:: rng.choice([1, -1])]
            tally.placed("6,000 tokens, one splice", turns(rng, hands, [3000, 3000]), 500)
            at = rng.integers(1000, len(hands[0]) - 999)
            pieces = [hands[0][:at], stretch(rng, hands[1], 3000), hands[0][at:]]
            tally.placed("whole play, a 3,000-token insert", pieces, 1000)
            for tokens in both:
                tally.alarm("whole play", tokens)
    return tally


def main():
    with tempfile.TemporaryDirectory() as folder:
        scanner, authors, works = opened("novels", folder)
        names = sorted(name for name in works if len(works[name]) == 3)
        for title, half, rounds in (("chosen on", names[0::2], 1), ("held out", names[1::2], 3)):
            tally = novels(scanner, authors, works, half, rounds)
            tally.show(f"English novels, the {len(half)} authors {title} (two novels a side)")
        tally = unnamed(scanner, authors, works, names[1::2])
        tally.show(f"The same authors, the rival picked from {len(names) - 1}")
        tragedy(*opened("tragedy", folder)).show("Greek tragedy, spoken parts (the other plays)")


if __name__ == "__main__":
    print(f"\n{timed(main)[0]:.0f} s")
