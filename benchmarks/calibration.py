"""How often the tests are wrong where the truth is known, on the English novels.

The test suite runs the same experiments, smaller, on generated books.
"""

import argparse
from dataclasses import replace

import numpy as np
from scipy.stats import binomtest

from benchmarks.common import novel_paths
from workbench.analysis.features.corpus import Corpus, TokenText
from workbench.analysis.methods.nulls import relabel
from workbench.analysis.prepared_corpus import PreparedCorpus, Setting
from workbench.analysis.protocol.comparison import compare
from workbench.analysis.protocol.plan import Plan, Rules
from workbench.analysis.protocol.separation import accuracies, separate
from workbench.analysis.protocol.target import contest, point
from workbench.text.tokens import tokenise

SETTING = Setting()


def excerpts(rng, books, chosen, parts, length):
    """A prepared corpus of consecutive parts from a random place in each chosen book."""
    texts = []
    for book in map(str, chosen):
        start = rng.integers(len(books[book]) - parts * length + 1)
        for part in range(parts):
            own = books[book][start + part * length : start + (part + 1) * length]
            texts.append(TokenText.from_words(f"{book}/{part}", own, book))
    return PreparedCorpus(Corpus(texts))


def by_text(prepared, labels):
    return {text: str(labels[book]) for text, book in prepared.corpus.work.items()}


def reseeded(rng, setting):
    return replace(setting, seed=int(rng.integers(2**31)))


def author_of(book):
    return book.split("_")[0]


def meaningless_labels(rng, books, setting=SETTING):
    """Ten works of four parts, labelled at random. Are they accepted by work, and by text?"""
    chosen = rng.choice(sorted(books), 10, replace=False)
    prepared = excerpts(rng, books, chosen, 4, 2 * setting.block)
    labels = by_text(prepared, dict(zip(chosen, rng.permutation(10) % 2, strict=True)))
    setting = reseeded(rng, setting)
    return [
        separate(prepared, "sham", labels, replace(setting, unit=unit)).mean.within(0.05)
        for unit in ("work", "text")
    ]


def labels_of_authors(rng, books, strays=0, setting=SETTING):
    """Ten novelists, five to each of two meaningless labels, with `strays` books given the other.

    Returns whether the labels are accepted as a target is tested, and with works held out.
    """
    authors = list(rng.choice(sorted({author_of(book) for book in books}), 10, replace=False))
    chosen = [book for book in sorted(books) if author_of(book) in authors]
    sham = {book: authors.index(author_of(book)) % 2 for book in chosen}
    for book in rng.choice(chosen, strays, replace=False):
        sham[book] = 1 - sham[book]
    prepared = excerpts(rng, books, chosen, 1, 4 * setting.block)
    sheet = {"author": {book: author_of(book) for book in chosen}, "sham": sham}
    sheet = {name: by_text(prepared, labels) for name, labels in sheet.items()}
    setting = reseeded(rng, setting)
    plan = Plan("", "target", (*sheet["sham"],), sheet, "sham", (), setting, prepared=prepared)
    return [
        separate(prepared, "sham", sheet["sham"], own).mean.within(0.05)
        for own in (replace(plan, author_column="author").setting_for("sham"), setting)
    ]


def sham_names(rng, books, setting=SETTING):
    """The rival is real: two groups of three novelists. A sham name has eight of one group's nine
    books and one of the other's. Is the answer `names`? Do they hold? Do they pass freely?"""
    authors = rng.choice(sorted({author_of(book) for book in books}), 6, replace=False)
    rival, names = {}, {}
    for side, group in enumerate(np.split(authors, 2)):
        own = rng.permutation([book for book in sorted(books) if author_of(book) in group])
        rival |= dict.fromkeys(own, side)
        names |= {book: side if place else 1 - side for place, book in enumerate(own)}
    prepared = excerpts(rng, books, rival, 1, 6 * setting.block)
    sheet = {"author": by_text(prepared, names), "group": by_text(prepared, rival)}
    texts, setting = tuple(sheet["author"]), reseeded(rng, setting)
    found = contest(
        Plan("", "target", texts, sheet, "author", ("group",), setting, prepared=prepared), Rules()
    )
    answer = point(found, None, Rules()).answer
    return answer == "names", found.names_hold, found.names.mean.within(0.05)


def straddling_works(rng, books, setting=SETTING):
    """Twelve randomly named works, each with a part in both classes of a rival. Do the names pass
    within it when works stay whole, and when each part is shuffled on its own?"""
    chosen = rng.choice(sorted(books), 12, replace=False)
    prepared = excerpts(rng, books, chosen, 2, 4 * setting.block)
    folds = prepared.folds(prepared.corpus.tokens, setting)
    blocks = folds["trigrams"].blocks
    names, rival = rng.permutation(12)[blocks.work_of_text] % 2, [t[-1] for t in blocks.texts]
    passed = []
    for units in (blocks.works, blocks.texts):
        shuffles = relabel(names, units, setting.permutations, rng.integers(2**31), rival)
        figures = accuracies(folds, shuffles.labelings).mean(axis=0)
        passed.append(shuffles.null(figures, 0.05).within(0.05))
    return passed


def coverage(rng, books, first, second, trials, setting=SETTING):
    """Samples of five books from each cell of two partitions. The truth is the mean difference
    over all the samples. Which intervals cover it?"""
    cells = {}
    for book in sorted(books):
        cells.setdefault((first[book], second[book]), []).append(book)
    found = []
    for _ in range(trials):
        chosen = [book for cell in cells.values() for book in rng.choice(cell, 5, replace=False)]
        prepared = excerpts(rng, books, chosen, 1, 4 * setting.block)
        labels = by_text(prepared, first), by_text(prepared, second)
        found.append(compare(prepared, ("a", "b"), *labels, reseeded(rng, setting)).mean)
    truth = np.mean([gap.value for gap in found])
    return [gap.low <= truth <= gap.high for gap in found], truth


def populations(rng, books):
    """Pairs of partitions: one real and one empty, two weak ones, and two strong ones."""
    period = {book: book[-4:] > "1895" for book in books}
    yield "period against chance", books, period, {book: rng.integers(2) for book in books}
    authors = list(rng.permutation(sorted({author_of(book) for book in books})))
    halves = {book: authors.index(author_of(book)) % 2 for book in books}
    yield "period against two halves of the novelists", books, period, halves
    stretches = {
        f"{book}:{start}": words[start : start + 5000]
        for book, words in books.items()
        if author_of(book) in authors[:4]
        for start in range(0, len(words) - 5000, 5000)
    }
    place = {name: authors.index(author_of(name)) for name in stretches}
    pairings = {name: at // 2 for name, at in place.items()}, {n: at % 2 for n, at in place.items()}
    yield "two pairings of four novelists", stretches, *pairings


def rate(title, outcomes, target=""):
    low, high = binomtest(int(np.sum(outcomes)), len(outcomes)).proportion_ci()
    print(f"  {title}: {np.mean(outcomes):.1%} of {len(outcomes)} ({low:.1%}-{high:.1%}) {target}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=600)
    trials = parser.parse_args().trials
    books = {
        path.stem: tokenise(path.read_text("utf-8-sig"), "en")
        for path in novel_paths()
        if not path.stem.startswith("Anon")
    }
    rng = np.random.default_rng(0)
    print("Meaningless labels accepted at p ≤ .05")
    by_work, as_texts = np.transpose([meaningless_labels(rng, books) for _ in range(trials)])
    rate("by work", by_work, "target: at most 7%")
    rate("by text, as in the paper", as_texts)
    print("Sham names aligned with a real rival")
    answer, hold, free = np.transpose([sham_names(rng, books) for _ in range(trials)])
    rate("get `names`", answer, "target: at most 5%")
    rate("hold", hold)
    rate("pass the free test", free)
    print("The bootstrap's interval covers the truth (target: at least 93%)")
    for title, *population in populations(rng, books):
        covered, truth = coverage(rng, *population, trials // 3)
        rate(f"{title} (truth {truth:+.2f})", covered)
    print("Meaningless names accepted within a rival that divides every work")
    whole, parted = np.transpose([straddling_works(rng, books) for _ in range(trials)])
    rate("works kept whole", whole)
    rate("parts shuffled apart", parted)
    for strays in (0, 3):
        print(f"Meaningless labels of whole authors, but for {strays} of their 30 books")
        outcomes = np.transpose([labels_of_authors(rng, books, strays) for _ in range(trials)])
        rate("allowing for the authors", outcomes[0], "target: at most 6%")
        rate("by work", outcomes[1])


if __name__ == "__main__":
    main()
