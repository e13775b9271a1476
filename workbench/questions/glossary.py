"""This module defines, in one place, the terms that the screens and reports depend on."""

import re
from collections.abc import Iterable

from workbench.render.parts import Grid, Part

TERMS = {
    "token": "A word as counted: in lower case, without accents. In Chinese, a character.",
    "block": "A run of tokens of one fixed length, usually 1,000. Tests classify blocks.",
    "work": "Texts that belong together, as a poem's books do. A work is set aside whole, so "
    "that its parts cannot vouch for each other.",
    "partition": "One way of labelling the texts, such as author or genre.",
    "target": 'The study\'s own question. The protocol calls the partition tested "the names", '
    'and each other explanation a "rival".',
    "family": "One kind of thing to count: short words, letter trigrams or word endings, unless "
    "you choose others.",
    "balanced accuracy": "How often a block of an unseen work gets its right label, each label "
    "counting alike.",
    "null": "What the same test gives when the labels are shuffled among the works: chance.",
    "p": "How often shuffled labels do as well as the real ones.",
    "control": "A test whose answer is known. 1: one author's works stay together against others "
    '("bounded", against a "foil"). 2: known authors are told apart ("distinct"). 3: works kept '
    'out of training go to their authors ("projected"). 4 is the target, and 5 repeats it under '
    "a blind reader's labels.",
    "verdict": 'Style follows the partition tested ("names"), something else ("other") or both, '
    'or we cannot tell ("undecidable").',
    "power": "How often known authors are found in as little text as the target has.",
    "first axis": "The direction in which the blocks differ most, found without labels (PC1).",
    "kappa": "Two readers' agreement beyond chance: 0 is none, 1 is perfect.",
    "seam": "A place inside a text where the style changes.",
    "contrast axis": "The weighting of common words and letters that best tells two hands apart.",
    "window": "The stretch of tokens behind one point of a curve.",
    "strength": "How far a change stands above the text's own drift.",
    "false alarm": "A seam found in a text that has one label throughout.",
    "planted seam": "A join of two known works, made to see whether the search finds it.",
    "stranger": "An author who is not in question, and shows how near an outsider comes.",
    "peer": "A stranger who writes the same kind of work as the author.",
    "witness": "One way of testing a claim, such as by common words, by grammar or by metre. Each "
    "gives its own answer.",
    "score": "A text's nearness to an author, in standard deviations above the strangers.",
    "ratio": "How much likelier a score is from the author than from a peer.",
    "General Impostors": "A second opinion: in how many of 100 random trials the author is "
    "nearer than the strangers.",
    "Delta": "A distance between texts, from the frequencies of the commonest words.",
    "support": "How often in 100 a branch of a tree comes back when the texts are resampled.",
    "Zeta": "A ranking of the words that one label's texts use and another's avoid.",
    "drift": "A gradual change of style, over an author's years or along one text.",
    "90% range": "The years that hold the true date of nine works in ten, among works of the "
    "dated ones' kind and period.",
    "reliable": "Said of a sample size from which most word lists give 95% of samples to the "
    "right author.",
    "Simpson's index": "1 when all samples go to one author, right or wrong; near 0 when they "
    "scatter.",
}


def terms_grid(terms: Iterable[str]) -> Grid:
    return Grid(["Term", "Means"], [[term, TERMS[term]] for term in terms], words=(0, 1))


def terms_in(parts: Iterable[Part]) -> list[str]:
    """Return the glossary terms that these parts use, in the glossary's order.

    Sentences, titles and column headers are searched, but not the cells of tables.
    """
    said = " ".join(
        part if isinstance(part, str) else " ".join([part.title, *getattr(part, "headers", ())])
        for part in parts
    )
    return [term for term in TERMS if re.search(rf"(?<![\w-]){term}s?\b", said, re.IGNORECASE)]
