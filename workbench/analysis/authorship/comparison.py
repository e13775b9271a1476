"""This module says whether a text is nearer to an author than other authors' works come.

Where the author has peers, the score is weighed against their works, and can give a yes or a no.
Strangers of another kind can give only a no, since a pupil would pass beside them.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.authorship.answer import AbstentionReason, Answer
from workbench.analysis.authorship.claims import Claim, ClaimMaker
from workbench.analysis.authorship.measures import Figures, Lead, Measure, Peers, Score
from workbench.analysis.authorship.own_range import OwnRange
from workbench.analysis.authorship.ratio_rule import TELLING, decide, standing, why_undecided
from workbench.analysis.authorship.scoring import Canon
from workbench.analysis.authorship.trials import FEWEST_TRIALS, KnownClaim, Trials, TrialSummary
from workbench.analysis.calibration.ratios import RatioCurve
from workbench.analysis.references.references import Work
from workbench.analysis.spaces.excerpts import Excerpt

FEW_PEERS = 2  # so few cannot stand for all outsiders of the kind, and are faced directly
CLEAR_LEAD = 1.0  # the log10 ratio that a lead needs, since a third writer may lead a little
SHORTEST_LEAD = 5  # segments, under which the author's own works could not object to that writer


@dataclass(frozen=True, eq=False)
class Weighing:
    """This is a text's figure beside those of the author's and the peers' works, with its ratio."""

    by_lead: bool  # the figure is the lead over the nearest peer, and not the score
    figure: float
    own: OwnRange | None
    rivals: tuple[float, ...]  # one figure for each of the peers' works that was tried
    log10_lr: float
    curve: RatioCurve
    trials: TrialSummary


@dataclass(frozen=True, eq=False)
class Comparison:
    """This is a text's score among other authors' works, and the answer that follows from it."""

    score: float  # in sds above the strangers; with none, a plain likeness
    own: OwnRange | None  # of the author's own works' scores
    peers: tuple[str, ...] = ()  # the nearest first
    weighing: Weighing | None = None  # given if the peers have enough works
    answer: Answer = Answer.UNSURE
    reason: AbstentionReason | None = None
    nearer: str | None = None  # a stranger who is nearer still, where the answer would else be yes

    @property
    def doubts(self) -> bool:
        """This is true if the score is below each own text's, and no ratio speaks for the text."""
        favoured = self.weighing is not None and self.weighing.log10_lr >= np.log10(TELLING)
        return self.own is not None and self.score < self.own.lowest and not favoured


class Comparer:
    """This compares one claim's text with the strangers, whole or with some tokens left out."""

    def __init__(
        self, maker: ClaimMaker, claim: Claim, peers: Peers, trials: Trials | None
    ) -> None:
        """Take the author's peers, and the trials among all strangers if there are enough."""
        self._maker, self._claim, self._peers = maker, claim, peers
        self._work = maker.corpus.work[claim.text]
        self._score = score = Score(claim, peers if trials else {})
        self._scores_range = _own_range(claim, score.own)
        self._measure: Measure = score
        self._range, self._trials = self._scores_range, trials
        self._among_all = trials
        self._among_peers = trials is not None and len(score.rivals) >= FEWEST_TRIALS
        if trials and self._among_peers:
            self._trials = self._trials_among_peers(trials)

    def _trials_among_peers(self, trials: Trials) -> Trials:
        """Choose the measure, and return the known claims that are against the author's peers.

        Of the trials among all strangers, those within the author's kind are the fairest, since no
        work in them helped to fit its space. Where they are too few, the peers' works are claimed
        for this author.
        """
        claim, score = self._claim, self._score
        tried = dict.fromkeys(work.author for work in score.rivals)
        enough_own = len(score.own) >= FEWEST_TRIALS
        within = trials.among({claim.author, *self._peers})
        few = enough_own and len(tried) <= FEW_PEERS
        if few and (points := self._maker.points_without(claim, tried)):
            self._measure = Lead(claim, {peer: self._peers[peer] for peer in tried}, points)
            self._range = _own_range(claim, self._measure.own)
        elif within.enough and within.calibration.false >= 2 * FEWEST_TRIALS:
            return within
        true = self._tried(self._measure.own) if enough_own else trials.true_claims
        return Trials([*true, *self._tried(self._measure.rivals)], claim.length, len(claim.known))

    def _tried(self, figures: Figures) -> list[KnownClaim]:
        """Return some works' figures as trials. No work is vouched for by its own figure."""
        own, claims = self._range, []
        for work, texts in figures.items():
            every = np.concatenate(list(texts.values()))
            flags = standing(every, own)
            if own:
                flags[:, 1] = every >= min(x for text, x in own.scores.items() if text not in texts)
            claims.append(KnownClaim(work, self._claim.author, every, flags))
        return claims

    def compare(self, vouched: bool, without: Flags | None = None) -> Comparison:
        """Score the text, less any tokens that `without` flags, and weigh the score.

        If the text is `vouched` for by the author's own works, which is the stricter test, the
        range of their scores does not doubt it a second time.
        """
        claim, trials, points = self._claim, self._trials, self._points(self._score, without)
        score = figure = self._score(points).mean(keepdims=True)
        if self._measure is not self._score:
            figure = self._measure(self._points(self._measure, without)).mean(keepdims=True)
        scored = Comparison(float(score[0]), self._scores_range, tuple(self._peers))
        if trials is None:
            return replace(scored, reason=AbstentionReason.FEW_TRIALS)
        curve = trials.calibration.curve(self._work)
        ratio, flags = curve(figure), standing(figure, self._range)
        flags[:, 0] = (flags[:, 0] | standing(score, self._scores_range)[:, 0]) & (not vouched)
        [yes], [no] = decide(ratio, flags)
        reason = why_undecided(ratio[0])
        if yes and self._measure is not self._score:
            if claim.length < SHORTEST_LEAD:
                yes, reason = False, AbstentionReason.NO_POWER
            elif curve.unbounded(figure)[0] < CLEAR_LEAD:
                yes, reason = False, AbstentionReason.WEAK_EVIDENCE
        # A genuine work may score as low as the nearest rivals do, so a no needs all the trials.
        if no and self._among_all and self._measure is self._score:
            [no] = decide(self._among_all.calibration.curve(self._work)(score), flags)[1]
            reason = AbstentionReason.WEAK_EVIDENCE
        # With one known work, nothing shows how far the author varies but how far others do.
        if no and self._range is None and trials.true_authors < FEWEST_TRIALS:
            no, reason = False, AbstentionReason.FEW_TRIALS
        if not self._among_peers:
            return replace(scored, answer=Answer.NO if no else Answer.UNSURE)
        faced = {w.author for w in self._measure.rivals if self._measure is not self._score}
        if nearer := _nearer_stranger(claim, points, faced) if yes else None:
            yes, reason = False, AbstentionReason.NEARER_STRANGER
        weighing = Weighing(
            by_lead=self._measure is not self._score,
            figure=float(figure[0]),
            own=self._range,
            rivals=trials.false_scores,
            log10_lr=float(ratio[0]),
            curve=curve,
            trials=trials.summary(claim.author),
        )
        answer = Answer.YES if yes else Answer.NO if no else Answer.UNSURE
        withheld = None if yes or no else reason
        return replace(scored, weighing=weighing, answer=answer, reason=withheld, nearer=nearer)

    def _points(self, measure: Measure, without: Flags | None) -> Floats:
        claim, excerpts = self._claim, self._claim.points.excerpts
        excerpt = excerpts[claim.text]
        if without is not None:
            excerpt = Excerpt(excerpts.vectoriser, claim.text, without=without)
        values = measure.points.values(excerpt, excerpt.covering_passages(claim.length))
        return measure.points.of_values(values)


def _own_range(claim: Claim, figures: Figures) -> OwnRange | None:
    """Return the range in which one more genuine text's figure would fall, if it can be told."""
    by_text = {text: x for texts in figures.values() for text, x in texts.items()}
    independent = max(1, claim.passages[-1].stop // claim.length)
    return OwnRange.of(by_text, len(figures), independent) if figures else None


def _nearer_stranger(claim: Claim, points: Floats, faced: Collection[str]) -> str | None:
    """Return the stranger whom the text's passages are most like, if more so than the author.

    Without this check, many unlike strangers would outvote the one who is of the author's kind.
    Those who were `faced` directly are passed over.
    """
    canons: dict[str, list[Work]] = {}
    for work in claim.strangers:
        if work.author not in faced:
            canons.setdefault(work.author, []).append(work)
    if not canons:
        return None
    likeness = {
        author: Canon.of(claim.points, works).likeness(points).mean()
        for author, works in canons.items()
    }
    nearest = max(likeness, key=likeness.__getitem__)
    return nearest if likeness[nearest] > claim.profile.canon.likeness(points).mean() else None
