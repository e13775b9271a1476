"""The words and the passages that count for a claim, and against it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.authorship.authentication import Authentication
from workbench.analysis.authorship.excerpts import Excerpt, excerpt_tokens
from workbench.analysis.authorship.known import Work, author_weights

_WORDS = 40  # on each side
_PASSAGE = 4  # segments, in a text that has several such


@dataclass(frozen=True)
class TellingWord:
    word: str
    share: float  # what it adds to the text's cosine with the author
    more: bool  # the text has it more widely than the strangers do
    rates: tuple[float, float, float]  # in 1,000 words: the text, the author, the strangers


@dataclass(frozen=True)
class ScoredPassage:
    start: int
    stop: int
    score: float


def telling_words(claim: Authentication) -> list[TellingWord]:
    """From the one that counts most for the claim to the one that counts most against it."""
    each, space = claim.weighing, claim.weighing.space
    corpus = space.known.corpus
    values = np.array(space.values(space.known.excerpt(claim.text), each.passages))
    shares = space.shares(values, each.profile.direction).mean(axis=0)
    more = values.mean(axis=0) > space.centre
    order = np.argsort(-shares, kind="stable")
    kept = [
        *(i for i in order[:_WORDS] if shares[i] > 0),
        *(i for i in order[-_WORDS:] if shares[i] < 0),
    ]

    def rates(texts: Iterable[str]) -> Floats:
        parts = [excerpt_tokens(corpus, text, space.known.excerpt(text).spans) for text in texts]
        counts = np.bincount(tokens := np.concatenate(parts), minlength=corpus.width)
        return np.asarray(1000 * counts[space.words[kept]] / len(tokens))

    def mean(works: Iterable[Work]) -> Floats:
        works = list(works)
        return np.asarray(author_weights(works) @ [rates(work.texts) for work in works])

    if not claim.strangers:
        return []
    columns = (
        rates([claim.text]).tolist(),
        mean(claim.known).tolist(),
        mean(claim.strangers).tolist(),
    )
    return [
        TellingWord(
            corpus.types[space.words[i]], float(shares[i]), bool(more[i]), (text, own, others)
        )
        for i, text, own, others in zip(kept, *columns, strict=True)
    ]


def scored_passages(claim: Authentication) -> list[ScoredPassage]:
    """The whole text, in order. Being shorter, each scores nearer to 0 than the text does."""
    each, space = claim.weighing, claim.weighing.space
    excerpt = Excerpt(space.known.corpus, claim.text, whole=True)
    length = _PASSAGE if len(excerpt) >= 3 * _PASSAGE else 1
    edges = np.linspace(0, len(excerpt), len(excerpt) // length + 1).astype(int).tolist()
    passages = list(map(range, edges, edges[1:]))
    scores = each.profile.scores(
        each.normaliser.place(space.points(space.values(excerpt, passages)))
    )
    return [
        ScoredPassage(int(excerpt.spans[own[0], 0]), int(excerpt.spans[own[-1], 1]), score)
        for own, score in zip(passages, scores.tolist(), strict=True)
    ]
