"""This module makes claims whose truth is known out of the known works, to calibrate a score."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.authorship.own_range import OwnRange, comparable_texts
from workbench.analysis.authorship.ratio_rule import decide, standing
from workbench.analysis.authorship.scoring import AuthorProfile, Canon, CohortNormaliser, Points
from workbench.analysis.calibration.calibration import Calibration, ErrorRates, KnownTrial
from workbench.analysis.references.references import Work
from workbench.analysis.spaces.space import SEGMENT

LENGTHS = (1, 2, 4, 8, 12, 20, 40)  # of trials, in segments; a claim takes the next below its own
KNOWN_COUNTS = (1, 2, 3, 6)  # likewise, the number of known works
FEWEST_TRIALS = 5  # works tried as their author's, and as many tried as another's
_MOST_WORKS, _MOST_TEXTS = 10, 4  # that one author gives, and one work
_MOST_AUTHORS = 12  # of one group


class Passages:
    """This holds some texts' passages of one length, placed among the strangers."""

    def __init__(
        self,
        points: Points,
        normaliser: CohortNormaliser,
        texts: Sequence[str],
        length: int,
        authors: Mapping[str, str] | None = None,
    ) -> None:
        """Place the texts. If they are strangers', `authors` maps each to its author."""
        by_text = points.of_passages(texts, length)
        ends = np.cumsum([len(rows) for rows in by_text])
        self.rows = dict(zip(texts, np.split(np.arange(ends[-1]), ends[:-1]), strict=True))
        of_rows = [authors[text] for text in texts for _ in self.rows[text]] if authors else []
        self.placed = normaliser.place(np.vstack(by_text), of_rows)

    def own_scores(self, profile: AuthorProfile, texts: dict[str, int]) -> dict[str, Floats]:
        """Return the scores of each of an author's texts' passages, against the other works.

        `texts` maps each of the author's texts to the place of its work in the profile's canon.
        """
        rows = [self.rows[text] for text in texts]
        work_of = np.repeat(list(texts.values()), sizes := [len(of_text) for of_text in rows])
        scores = profile.own_scores(self.placed.rows(np.concatenate(rows)), work_of)
        return dict(zip(texts, np.split(scores, np.cumsum(sizes)[:-1]), strict=True))


@dataclass(frozen=True, eq=False)
class KnownClaim:
    """This holds the scores of one known work's passages when it is claimed for one author."""

    work: Work
    author: str
    scores: Floats
    standings: Flags  # passages x 3, from `standing`


class TrialGroup:
    """These authors had no part in fitting a space, so they can be tried as a real claim is."""

    def __init__(self, points: Points, canons: Sequence[Sequence[Work]], length: int) -> None:
        self._points, self._length = points, length
        self._normaliser = CohortNormaliser(points, points.fitted_on)
        fullest = sorted(canons, key=lambda works: len(works) < 2)[:_MOST_AUTHORS]
        self._canons = [works[:: -(-len(works) // _MOST_WORKS)] for works in fullest]
        texts = [text for works in self._canons for work in works for text in work.texts]
        self._passages = Passages(points, self._normaliser, texts, length)

    def claims(self, known: int) -> Iterator[KnownClaim]:
        """Claim every work for every author, who is each time known from `known` other works."""
        for works in self._canons:
            for place, work in enumerate(works):
                rest = [*works[place + 1 :], *works[:place]][:known]
                yield from self._tried([work], rest) if rest else ()
            author = works[0].author
            others = [work for canon in self._canons if canon[0].author != author for work in canon]
            yield from self._tried(others, works[:known])

    def _tried(self, tried: Sequence[Work], known: Sequence[Work]) -> Iterator[KnownClaim]:
        excerpts = self._points.excerpts
        profile, own = AuthorProfile(Canon.of(self._points, known), self._normaliser), None
        if len(known) > 1:
            texts = comparable_texts(excerpts, known, self._length)
            own = OwnRange.of(self._passages.own_scores(profile, texts), len({*texts.values()}), 1)
        scores = profile.scores(self._passages.placed)
        standings, names = standing(scores, own), {work.name for work in known}
        for work in tried:
            long = [text for text in work.texts if 2 * len(excerpts[text]) >= self._length]
            if long and work.name not in names:
                rows = np.concatenate([self._passages.rows[text] for text in long[:_MOST_TEXTS]])
                yield KnownClaim(work, known[0].author, scores[rows], standings[rows])


@dataclass(frozen=True)
class TrialSummary:
    """This says which known claims a ratio rests on, and how often they were answered wrongly."""

    tokens: int  # in a passage that was tried
    known: int  # the most works from which an author was known
    of_author: int  # the true claims that are the claimed author's
    borrowed: int  # the true claims that are of borrowed works
    rates: ErrorRates


class Trials:
    """This holds the known claims of one length and one size of canon, with their calibration."""

    def __init__(self, claims: Sequence[KnownClaim], length: int, known: int) -> None:
        self._claims, self._tokens, self._known = claims, length * SEGMENT, known
        self.true_claims = [claim for claim in claims if claim.work.author == claim.author]
        self._true_works = [claim.work for claim in self.true_claims]
        self.true_authors = len({work.author for work in self._true_works})
        self.calibration = Calibration(
            [KnownTrial(c.work.name, c.work.author == c.author, c.scores) for c in claims]
        )
        self.enough = min(self.calibration.true, self.calibration.false) >= FEWEST_TRIALS

    def among(self, authors: Collection[str]) -> "Trials":
        """Return the trials in which one of these authors' works is claimed for one of them."""
        kept = [c for c in self._claims if c.author in authors and c.work.author in authors]
        return Trials(kept, self._tokens // SEGMENT, self._known)

    @property
    def false_scores(self) -> tuple[float, ...]:
        """These are the mean scores of the works that were claimed for another author."""
        return tuple(float(c.scores.mean()) for c in self._claims if c.work.author != c.author)

    @cached_property
    def _rates(self) -> ErrorRates:
        standings = np.vstack([claim.standings for claim in self._claims])
        return self.calibration.error_rates(lambda ratios: decide(ratios, standings))

    def summary(self, author: str) -> TrialSummary:
        """Describe the trials for the reader of a claim for this author."""
        of_author = sum(work.author == author for work in self._true_works)
        borrowed = sum(work.borrowed for work in self._true_works)
        return TrialSummary(self._tokens, self._known, of_author, borrowed, self._rates)


def nearest_trials(run: Callable[[int, int], Trials], length: int, known: int) -> Trials | None:
    """Return the trials most like a claim in length and in known works, or None if too few.

    Shorter trials are taken if too few works are as long as the claim's passages.
    """
    count = max(count for count in KNOWN_COUNTS if count <= known)
    tried = (run(shorter, count) for shorter in reversed(LENGTHS) if shorter <= length)
    return next((trials for trials in tried if trials.enough), None)
