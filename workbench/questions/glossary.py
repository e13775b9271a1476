"""This module defines, in one place, the terms that the screens and reports depend on."""

import re
from collections.abc import Iterable

from workbench.analysis.segmenters.seam import THRESHOLD
from workbench.render.parts import Grid, Part

TERMS = {
    "token": "A word as it is counted: in lower case, with its spelling normalised. In Chinese, a "
    "character.",
    "block": "A passage of one fixed length, such as 1,000 words.",
    "work": "Texts that belong together, as a poem's books do. A work is set aside whole, so "
    "that its parts cannot vouch for each other.",
    "column": "One way of labelling the texts, such as by author or by genre.",
    "partition": "The word for a column of labels in options and in study.toml.",
    "target": "The study's own test of whether style follows a column of labels.",
    "other explanation": "A second column, such as genre, that style might follow instead.",
    "features": "The things that are counted, such as common words, runs of three letters "
    "(trigrams) or word endings.",
    "family": "The word for one kind of features in options and in study.toml.",
    "balanced accuracy": "How often a block of an unseen work gets its right label, each label "
    "counting alike.",
    "null": "What the same test gives when the labels are shuffled among the works, so that only "
    "chance is at work.",
    "p": "How often shuffled labels do as well as the real ones.",
    "control": "A test whose answer is known. In control 1, one author's works must stay together. "
    "In 2, known authors must be told apart. In 3, works that were kept out of training must go to "
    "their authors. Number 4 is the study's own test, and 5 repeats it with the labels of a second "
    "reader, who worked blind.",
    "verdict": "Whether style follows the labels that were tested, something else or both, or "
    "that we cannot tell.",
    "power": "How often known authors are told apart in as little text as the study has.",
    "first axis": "The direction in which the blocks differ most, found without labels. It is "
    "their first principal component (PC1).",
    "kappa": "Two readers' agreement beyond chance: 0 is none, 1 is perfect.",
    "hand": "The writer of a part of a text, as far as its style shows.",
    "seam": "A place inside a text where the style changes.",
    "contrast axis": "The weighting of common words and letters that best tells two hands apart.",
    "window": "The stretch of tokens behind one point of a curve.",
    "strength": "How far a change of style stands above the text's own drift. From "
    f"{THRESHOLD} it counts as a seam.",
    "false alarm": "A seam found in a text that has one label throughout.",
    "planted seam": "A join of two known works, made to see whether the search finds it.",
    "stranger": "An author who is not in question, and shows how near an outsider comes.",
    "peer": "A stranger who writes the same kind of work as the author.",
    "witness": "One way of testing a claim, such as by common words, by grammar or by metre. Each "
    "gives its own answer.",
    "casebook": "A collection of works of known authorship, and of known imitations, on which "
    "workbench's error rates were measured. It was also used to choose the method's constants, so "
    "it is not a blind test.",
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
    """Return a table of these terms of the glossary, with their meanings."""
    rows = [[term, TERMS[term]] for term in terms]
    return Grid(["Term", "Means"], rows, words=(0, 1), caption="The terms that this report uses.")


def terms_in(parts: Iterable[Part]) -> list[str]:
    """Return the glossary terms that these parts use, in the glossary's order.

    Sentences, titles, captions and headers are searched, but not the cells of tables. The term
    "column" is passed over, since a caption means that of its table.
    """
    said = " ".join(
        part
        if isinstance(part, str)
        else " ".join([part.title, getattr(part, "caption", ""), *getattr(part, "headers", ())])
        for part in parts
    )
    terms = (term for term in TERMS if term != "column")
    return [term for term in terms if re.search(rf"(?<![\w-]){term}s?\b", said, _case(term))]


def _case(term: str) -> re.RegexFlag:
    """Return the flag by which a term is found in either case, unless it is a symbol such as p."""
    return re.IGNORECASE if term[1:] else re.NOFLAG
