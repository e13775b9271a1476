"""This module tests whether a text is by an author, beside strangers and the author's works."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.authorship.answer import (
    AbstentionReason,
    Answer,
    decide,
    standing,
    why_undecided,
)
from workbench.analysis.authorship.own_range import OwnRange, comparable_texts
from workbench.analysis.authorship.scoring import AuthorProfile, Canon, CohortNormaliser, Points
from workbench.analysis.authorship.trials import (
    KnownClaim,
    Passages,
    TrialGroup,
    Trials,
    TrialSummary,
    nearest_trials,
)
from workbench.analysis.calibration.ratios import RatioCurve
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.memo import Memo
from workbench.analysis.references.references import References, Work
from workbench.analysis.references.strangers import StrangerPool
from workbench.analysis.scorers.registry import DEFAULT_SCORER, all_scorers
from workbench.analysis.spaces.excerpts import LONGEST_PASSAGE, Excerpts
from workbench.analysis.spaces.space import SEGMENT, Space
from workbench.errors import InputError
from workbench.progress import Progress, silent

FEWEST_STRANGERS = 3  # authors: a trial holds one of them out, and two must be left
SHORTEST = SEGMENT  # tokens: a shorter text has a score, but no answer
_SHORTEST_CUT = 8  # segments: a text is cut to match the author's own, but no shorter than this


@dataclass(frozen=True, eq=False)
class Authentication:
    """This is the answer to one claim that a text is by an author, with the figures behind it."""

    text: str
    author: str
    tokens: int
    answer: Answer
    reason: AbstentionReason | None  # given exactly when the answer is unsure
    score: float  # in sds above the strangers; with none, a plain likeness
    log10_lr: float | None
    curve: RatioCurve | None
    trials: TrialSummary | None
    own: OwnRange | None
    known_works: int
    stranger_authors: int
    overlapping: tuple[str, ...]  # the author's texts that share passages with it
    nearer: str | None  # a stranger who is nearer still, where the answer would else be yes

    @property
    def doubted(self) -> bool:
        """This is true if the score is below the line of doubt of the author's own works."""
        return self.own is not None and self.score < self.own.line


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


class Authenticator:
    """This tests claims about texts of one language. Claims share their spaces and their trials."""

    def __init__(
        self,
        references: References,
        strangers: Collection[str] | None = None,
        family: Family = WORDS,
        scorer: str = DEFAULT_SCORER,
    ) -> None:
        """Take the labelled references, of which only the texts `strangers` may serve as such."""
        self.references, self.corpus = references, references.corpus
        self.family, self._scorer_name = family, scorer
        self.pool = StrangerPool(references if strangers is None else references.only(strangers))
        self._spaces, self._groups, self._trials = Memo(48), Memo(16), Memo(32)

    def authenticate(self, text: str, author: str, progress: Progress = silent) -> Authentication:
        """Answer whether a text is by an author."""
        return self.judge(self.claim(text, author, progress), progress)

    def claim(self, text: str, author: str, progress: Progress = silent) -> Claim:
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

    def judge(self, claim: Claim, progress: Progress = silent) -> Authentication:
        """Score a claim, calibrate the score, and give the answer."""
        values = claim.points.values(claim.points.excerpts[claim.text], claim.passages)
        points = claim.points.of_values(values)
        score = claim.profile.scores(claim.normaliser.place(points)).mean(keepdims=True)
        own, overlapping = _own_range(claim), self._overlapping(claim)
        trials = None
        if (obstacle := self._obstacle(claim, overlapping)) is None:
            run = partial(self._tried, claim.author, progress)
            trials = nearest_trials(run, claim.length, len(claim.known))
            obstacle = None if trials else AbstentionReason.FEW_TRIALS
        curve = trials.calibration.curve(self.corpus.work[claim.text]) if trials else None
        ratio: Floats = curve(score) if curve else np.zeros(1)
        # The author's own range can say no without any trials.
        stands = obstacle in (None, AbstentionReason.FEW_STRANGERS, AbstentionReason.FEW_TRIALS)
        [yes], [no] = decide(ratio, standing(score, own if stands else None))
        nearer = _nearer_stranger(claim, points) if yes else None
        answer = Answer.YES if yes and not nearer else Answer.NO if no else Answer.UNSURE
        reason = AbstentionReason.NEARER_STRANGER if nearer else why_undecided(ratio[0])
        return Authentication(
            text=claim.text,
            author=claim.author,
            tokens=self.corpus.length[claim.text],
            answer=answer,
            reason=(obstacle or reason) if answer is Answer.UNSURE else None,
            score=float(score[0]),
            log10_lr=float(ratio[0]) if curve else None,
            curve=curve,
            trials=trials.summary(claim.author) if trials else None,
            own=own,
            known_works=len(claim.known),
            stranger_authors=len({work.author for work in claim.strangers}),
            overlapping=overlapping,
            nearer=nearer,
        )

    def _known_works(self, text: str, author: str) -> list[Work]:
        """Return the author's works other than the text's own, or else the rest of that work."""
        canon = self.references.canons.get(author, [])
        if works := [work for work in canon if work.name != self.corpus.work[text]]:
            return works
        if rest := [other for work in canon for other in work.texts if other != text]:
            return self.references.only(rest).works
        cause = f"{author} has no other text in its language to compare it with"
        raise InputError(f'Text "{text}"', cause, f"Label a work of {author}'s.")

    def _overlapping(self, claim: Claim) -> tuple[str, ...]:
        pairs = ({pair.first, pair.second} for pair in self.corpus.overlaps if pair.joins)
        twins = {other for pair in pairs if claim.text in pair for other in pair - {claim.text}}
        return tuple(sorted(t for t in twins if self.references.labels.get(t) == claim.author))

    def _obstacle(self, claim: Claim, overlapping: Sequence[str]) -> AbstentionReason | None:
        """Return the first reason why a claim's score cannot be calibrated, if there is one."""
        if overlapping:
            return AbstentionReason.SHARED_PASSAGES
        if claim.known[0].name == self.corpus.work[claim.text]:
            return AbstentionReason.SAME_WORK
        if not claim.strangers:
            return AbstentionReason.NO_STRANGERS
        if self.corpus.length[claim.text] < SHORTEST:
            return AbstentionReason.SHORT
        if len({work.author for work in claim.strangers}) < FEWEST_STRANGERS:
            return AbstentionReason.FEW_STRANGERS
        return None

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
        """Return the known claims at `length` segments, each against up to `count` known works."""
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


def _own_range(claim: Claim) -> OwnRange | None:
    if len(claim.known) < 2:
        return None
    texts = comparable_texts(claim.points.excerpts, claim.known, claim.length)
    passages = Passages(claim.points, claim.normaliser, list(texts), claim.length)
    independent = max(1, claim.passages[-1].stop // claim.length)
    return passages.own_range(claim.profile, texts, independent)


def _nearer_stranger(claim: Claim, points: Floats) -> str | None:
    """Return the stranger whom the text's passages are most like, if more so than the author.

    Without this check, many unlike strangers would outvote the one who is of the author's kind.
    """
    canons: dict[str, list[Work]] = {}
    for work in claim.strangers:
        canons.setdefault(work.author, []).append(work)
    likeness = {
        author: Canon.of(claim.points, works).likeness(points).mean()
        for author, works in canons.items()
    }
    nearest = max(likeness, key=likeness.__getitem__)
    return nearest if likeness[nearest] > claim.profile.canon.likeness(points).mean() else None


def oddness(claim: Authentication) -> tuple[float, float]:
    """Return a sort key that puts first the text whose score is rarest among the author's own.

    The bare score would not do, since it depends on the text's length.
    """
    return claim.own.share_below(claim.score) if claim.own else 1, claim.score
