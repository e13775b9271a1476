"""This module sets a text beside an author's works and the strangers', ready to be scored."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from workbench.analysis.authorship.scoring import AuthorProfile, Canon, CohortNormaliser, Points
from workbench.analysis.authorship.trials import KnownClaim, TrialGroup, Trials, nearest_trials
from workbench.analysis.authorship.witnesses import Pool
from workbench.analysis.features.spec import Family
from workbench.analysis.memo import Memo
from workbench.analysis.references.references import References, Work
from workbench.analysis.references.strangers import StrangerPool
from workbench.analysis.scorers.registry import all_scorers
from workbench.analysis.spaces.excerpts import LONGEST_PASSAGE, Excerpts
from workbench.analysis.spaces.space import Space
from workbench.errors import InputError
from workbench.progress import Progress

_SHORTEST_CUT = 8  # segments: a text is cut to match the author's own, but no shorter than this


@dataclass(frozen=True, eq=False)
class Claim:
    """A claim is a text set beside an author's works and some strangers, ready to be scored."""

    text: str
    author: str
    known: Sequence[Work]
    strangers: Sequence[Work]
    points: Points
    normaliser: CohortNormaliser
    profile: AuthorProfile
    passages: list[range]  # of the text's excerpt
    length: int  # of a passage, in segments

    @property
    def pool(self) -> Pool:
        """These are the texts of each of the author's works, and last the text in question."""
        return [*(work.texts for work in self.known), (self.text,)]


class ClaimMaker:
    """This makes claims about texts of one language. They share their spaces and their trials."""

    def __init__(
        self, references: References, strangers: Collection[str] | None, family: Family, scorer: str
    ) -> None:
        """Take the labelled references, of which only the texts `strangers` may serve as such."""
        self.references, self.corpus = references, references.corpus
        self.family, self._scorer_name = family, scorer
        self.pool = StrangerPool(references if strangers is None else references.only(strangers))
        self._spaces, self._groups, self._trials = Memo(48), Memo(16), Memo(32)

    def claim(self, text: str, author: str, progress: Progress) -> Claim:
        """Choose the known works and the strangers for a claim, and fit its space."""
        if not self.corpus.length[text]:
            raise InputError(f'Text "{text}"', "it has no words", "Check how it is read.")
        progress("Counting the known works", 0, 0)
        known, work = self._known_works(text, author), self.corpus.work[text]
        strangers = self.pool.strangers_to(author, {work, *(own.name for own in known)})
        if strangers:
            points = self._points(self.pool.to_fit(author, strangers, work))
        else:
            points = self._points(known, scaled=False)
        excerpts = Excerpts.of(self.corpus, self.family, [text])
        usual = np.median([len(excerpts[own]) for work in known for own in work.texts])
        # A longer text would score higher than the author's own for its length alone.
        length = min(len(excerpts[text]), LONGEST_PASSAGE, max(int(usual), _SHORTEST_CUT))
        normaliser = CohortNormaliser(points, strangers)
        profile = AuthorProfile(Canon.of(points, known), normaliser)
        passages = excerpts[text].covering_passages(length)
        return Claim(text, author, known, strangers, points, normaliser, profile, passages, length)

    def trials(self, claim: Claim, progress: Progress) -> Trials | None:
        """Return the known claims that are most like this one, or None if there are too few."""
        run = partial(self._tried, claim.author, progress)
        return nearest_trials(run, claim.length, len(claim.known))

    def points_without(self, claim: Claim, authors: Collection[str]) -> Points | None:
        """Return a space fitted on a claim's strangers but for some, if two works are left."""
        works = [work for work in claim.strangers if work.author not in authors]
        return self._points(works) if len(works) > 1 else None

    def _known_works(self, text: str, author: str) -> list[Work]:
        """Return the author's works other than the text's own, or else the rest of that work."""
        canon = self.references.canons.get(author, [])
        if works := [work for work in canon if work.name != self.corpus.work[text]]:
            return works
        if rest := [other for work in canon for other in work.texts if other != text]:
            return self.references.only(rest).works
        cause = f"{author} has no other text in its language to compare it with"
        remedy = f"Label a work of {author}'s, or check that this one is in their language."
        raise InputError(f'Text "{text}"', cause, remedy)

    def _points(self, works: Sequence[Work], scaled: bool = True) -> Points:
        """Fit a space on some works. An author's own works give only a vocabulary, and no scale."""

        def fit() -> Points:
            scorer, references = all_scorers()[self._scorer_name], self.references.of_works(works)
            options = scorer.space_options(self.family)
            space = Space.fit(references, options if scaled else replace(options, scale=None))
            excerpts = Excerpts.of(self.corpus, self.family, references.texts)
            return Points(space, scorer, excerpts, works)

        return self._spaces((*works, scaled), fit)

    def _tried(self, author: str, progress: Progress, length: int, count: int) -> Trials:
        """Claim the strangers' works for their own authors and for others, to calibrate scores.

        Each trial scores passages of `length` segments against up to `count` works of the claimed
        author. The works of `author` are tried too, even if they may not serve as strangers.
        """
        pool = self.pool
        # An author who is left out of the strangers still has works to be tried.
        outsider = None if pool.held_out_with(author) else author
        outsiders_works = self.references.canons[outsider] if outsider else []

        def group(authors: frozenset[str]) -> TrialGroup:
            canons = [[w for w in pool.works if w.author == name] for name in sorted(authors)]
            own = [outsiders_works] if outsider and authors == pool.groups[0] else []
            return TrialGroup(self._points(pool.without_authors(authors)), [*own, *canons], length)

        def run() -> list[KnownClaim]:
            claims: dict[tuple[Work, str], KnownClaim] = {}
            for done, authors in enumerate(pool.groups):
                progress("Trying the known works", done, len(pool.groups))
                if len(pool.without_authors(authors)) > 1:
                    tried = self._groups((authors, outsider, length), partial(group, authors))
                    # Among few authors each is in two groups, and a trial must count once.
                    claims |= {(claim.work, claim.author): claim for claim in tried.claims(count)}
            return list(claims.values())

        key = "trials", self.family, self._scorer_name, pool.works, outsiders_works, length, count
        return self._trials(
            (outsider, length, count), lambda: Trials(self.corpus.kept(key, run), length, count)
        )
