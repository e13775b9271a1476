"""Claims whose truth is known, made from the known works, and how the answers fare on them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.authorship.excerpts import SEGMENT
from workbench.analysis.authorship.known import Work, author_weights
from workbench.analysis.authorship.likelihood import RatioCurve, cllr, decide, standing
from workbench.analysis.authorship.own_range import OwnRange, comparable_texts
from workbench.analysis.authorship.space import AuthorProfile, CohortNormaliser, StrangerSpace
from workbench.analysis.features.blocks import encode

LENGTHS = (1, 2, 4, 8, 12, 20, 40)  # of trials, in segments; a claim takes the next below its own
KNOWN_COUNTS = (1, 2, 3, 6)  # likewise, the number of known works
FEWEST_TRIALS = 5  # works tried as their author's, and as many tried as another's
_MOST_WORKS, _MOST_TEXTS = 10, 4  # that one author gives, and one work
_MOST_AUTHORS = 12  # of one group
_FOLDS = 5


class Passages:
    """Passages of some works' texts, placed among the strangers."""

    def __init__(
        self, space: StrangerSpace, normaliser: CohortNormaliser, texts: Sequence[str], length: int
    ) -> None:
        points = space.of_passages(texts, length)
        ends = np.cumsum([len(each) for each in points])
        self.rows = dict(zip(texts, np.split(np.arange(ends[-1]), ends[:-1]), strict=True))
        self.placed = normaliser.place(np.vstack(points))

    def own_range(self, profile: AuthorProfile, texts: dict[str, int], passages: int) -> OwnRange:
        """`texts` gives the place of each text's work among the profile's."""
        rows = [self.rows[text] for text in texts]
        work_of = np.repeat(list(texts.values()), sizes := [len(each) for each in rows])
        scores = profile.own_scores(self.placed.rows(np.concatenate(rows)), work_of)
        by_text = dict(zip(texts, np.split(scores, np.cumsum(sizes)[:-1]), strict=True))
        return OwnRange.of(by_text, len(set(texts.values())), passages)


@dataclass(frozen=True, eq=False)
class KnownClaim:
    """One work's passages, claimed for one author."""

    work: Work
    author: str
    scores: Floats
    standings: Flags


class TrialGroup:
    """Authors who had no part in a space, and so can be tried in it as a real claim is."""

    def __init__(self, space: StrangerSpace, canons: Sequence[Sequence[Work]], length: int) -> None:
        self._space, self._length = space, length
        self._yardstick = CohortNormaliser(space.of_works(space.works), author_weights(space.works))
        fullest = sorted(canons, key=lambda works: len(works) < 2)[:_MOST_AUTHORS]
        self._canons = [works[:: -(-len(works) // _MOST_WORKS)] for works in fullest]
        texts = [text for works in self._canons for work in works for text in work.texts]
        self._passages = Passages(space, self._yardstick, texts, length)

    def claims(self, known: int) -> Iterator[KnownClaim]:
        for works in self._canons:
            for place, work in enumerate(works):
                rest = [*works[place + 1 :], *works[:place]][:known]
                yield from self._tried([work], rest) if rest else ()
            author = works[0].author
            others = [work for each in self._canons if each[0].author != author for work in each]
            yield from self._tried(others, works[:known])

    def _tried(self, tried: Sequence[Work], known: Sequence[Work]) -> Iterator[KnownClaim]:
        profile, own = AuthorProfile(self._space, known, self._yardstick), None
        if len(known) > 1:
            texts = comparable_texts(self._space.known, known, self._length)
            own = self._passages.own_range(profile, texts, 1)
        scores = profile.scores(self._passages.placed)
        standings, names = standing(scores, own), {work.name for work in known}
        excerpt = self._space.known.excerpt
        for work in tried:
            long = [text for text in work.texts if 2 * len(excerpt(text)) >= self._length]
            if long and work.name not in names:
                rows = np.concatenate([self._passages.rows[text] for text in long[:_MOST_TEXTS]])
                yield KnownClaim(work, known[0].author, scores[rows], standings[rows])


@dataclass(frozen=True)
class ErrorRates:
    """Each work counts alike, and is answered by a curve that was fitted without it."""

    wrong_yes: float  # of the claims that are false
    wrong_no: float  # of those that are true
    answered: float  # the mean of the two kinds
    cllr: float


class Trials:
    def __init__(self, claims: Sequence[KnownClaim], length: int, known: int) -> None:
        self.claims, self.tokens, self.known = claims, length * SEGMENT, known
        self._same = np.array([each.work.author == each.author for each in claims], bool)
        self._sizes = np.array([len(each.scores) for each in claims], int)
        self._names, self._work_of = encode([each.work.name for each in claims])
        self.true, self.false = int(self._same.sum()), int((~self._same).sum())
        self.enough = min(self.true, self.false) >= FEWEST_TRIALS

    @cached_property
    def _pooled(self) -> tuple[Floats, Flags, Floats]:
        scores = np.concatenate([each.scores for each in self.claims])
        return scores, self._same.repeat(self._sizes), (1 / self._sizes).repeat(self._sizes)

    def _fitted(self, kept: Flags) -> RatioCurve:
        if not ((kept & self._same).any() and (kept & ~self._same).any()):
            return RatioCurve(0.0, 0.0, 0, 0)
        (scores, same, weights), rows = self._pooled, kept.repeat(self._sizes)
        trials = int((kept & self._same).sum()), int((kept & ~self._same).sum())
        return RatioCurve.fit(scores[rows], same[rows], weights[rows], trials)

    @cached_property
    def _curve(self) -> RatioCurve:
        return self._fitted(np.ones(len(self.claims), bool))

    def curve(self, without: str) -> RatioCurve:
        """Without the trials of the work in question."""
        if without not in self._names:
            return self._curve
        return self._fitted(self._work_of != self._names.index(without))

    @cached_property
    def rates(self) -> ErrorRates:
        scores, same, weights = self._pooled
        fold, ratios = self._work_of % _FOLDS, np.zeros(len(scores))
        for each in np.unique(fold):
            rows = (fold == each).repeat(self._sizes)
            ratios[rows] = self._fitted(fold != each)(scores[rows])
        yes, no = decide(ratios, np.vstack([each.standings for each in self.claims]))

        def share(found: Flags, kind: Flags) -> float:
            return float(np.average(found[kind], weights=weights[kind]))

        answered = (share(yes | no, same) + share(yes | no, ~same)) / 2
        return ErrorRates(share(yes, ~same), share(no, same), answered, cllr(ratios, same, weights))

    @property
    def true_by_author(self) -> Counter[str]:
        return Counter(each.author for each in compress(self.claims, self._same))

    @property
    def borrowed(self) -> int:
        """How many of the true claims are of borrowed works."""
        return sum(each.work.borrowed for each in compress(self.claims, self._same))


def nearest_trials(run: Callable[[int, int], Trials], length: int, known: int) -> Trials | None:
    """Those that are most like a claim, or shorter ones if too few works are that long."""
    count = max(each for each in KNOWN_COUNTS if each <= known)
    found = (run(each, count) for each in reversed(LENGTHS) if each <= length)
    return next((trials for trials in found if trials.enough), None)
