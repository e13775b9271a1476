"""This module finds the words and the passages that count for a claim, and against it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.authorship.claims import Claim
from workbench.analysis.authorship.trials import Passages
from workbench.analysis.references.references import Work, author_weights
from workbench.analysis.spaces.excerpts import Excerpt, sampled_tokens

_WORDS = 40  # on each side
_PASSAGE = 4  # segments, in a text that has several such


@dataclass(frozen=True)
class TellingWord:
    """This is a word or other item that counts for a claim, or against it."""

    word: str
    share: float  # what it adds to the text's likeness to the author
    more: bool  # the text has it more widely than the strangers do
    rates: tuple[float, float, float]  # in 1,000 words: the text, the author, the strangers


@dataclass(frozen=True)
class ScoredPassage:
    """This is a range of a text's tokens, with the score that it gets by itself."""

    start: int
    stop: int
    score: float


def stranger_scores(claim: Claim) -> list[float]:
    """Return the score of each stranger's work, cut to the length of the text in question."""
    if not claim.strangers:
        return []
    excerpts = claim.points.excerpts
    longest = [max(work.texts, key=lambda text: len(excerpts[text])) for work in claim.strangers]
    passages = Passages(claim.points, claim.normaliser, longest, claim.length)
    scores = claim.profile.scores(passages.placed)
    return [float(scores[rows].mean()) for rows in passages.rows.values()]


def telling_words(claim: Claim, only: Collection[str] | None = None) -> list[TellingWord]:
    """List the items that tell most, from the strongest for the claim to the strongest against.

    They are those that set the author apart from the strangers, among `only` if that is given.
    """
    points, canon, space = claim.points, claim.profile.canon, claim.points.space
    values = points.values(points.excerpts[claim.text], claim.passages)
    contributions = points.scorer.contributions(space, values, canon.weights @ canon.points)
    if contributions is None or space.scaling is None:
        return []
    shares, more = contributions.mean(axis=0), values.mean(axis=0) > space.scaling.mean
    order = np.argsort(-shares, kind="stable").tolist()
    order = [i for i in order if only is None or space.vocabulary[i] in only]
    kept = [
        *(i for i in order[:_WORDS] if shares[i] > 0),
        *(i for i in order[-_WORDS:] if shares[i] < 0),
    ]
    if not kept:
        return []
    vectoriser = points.excerpts.vectoriser
    gives = vectoriser.of_type[:, points.columns[kept]].tocsc()

    def rates(texts: Iterable[str]) -> Floats:
        tokens = np.concatenate([sampled_tokens(vectoriser.stream, text) for text in texts])
        counts = np.bincount(tokens, minlength=vectoriser.stream.width) @ gives
        return np.asarray(1000 * counts / len(tokens))

    def mean_rates(works: Sequence[Work]) -> Floats:
        return np.asarray(author_weights(works) @ [rates(work.texts) for work in works])

    columns = rates([claim.text]), mean_rates(claim.known), mean_rates(claim.strangers)
    return [
        TellingWord(space.vocabulary[i], float(shares[i]), bool(more[i]), (text, own, others))
        for i, (text, own, others) in zip(kept, np.transpose(columns).tolist(), strict=True)
    ]


def scored_passages(claim: Claim) -> list[ScoredPassage]:
    """Score the whole text in short passages. Being short, they score nearer 0 than it does."""
    excerpt = Excerpt(claim.points.excerpts.vectoriser, claim.text, whole=True)
    length = _PASSAGE if len(excerpt) >= 3 * _PASSAGE else 1
    edges = np.linspace(0, len(excerpt), len(excerpt) // length + 1).astype(int).tolist()
    passages = list(map(range, edges, edges[1:]))
    points = claim.points.of_values(claim.points.values(excerpt, passages))
    scores = claim.profile.scores(claim.normaliser.place(points))
    return [
        ScoredPassage(int(excerpt.spans[passage[0], 0]), int(excerpt.spans[passage[-1], 1]), score)
        for passage, score in zip(passages, scores.tolist(), strict=True)
    ]
