"""This module says whether a text is nearer to an author than other authors' works come.

Where the author has peers, the score is weighed against their works, and can give a yes or a no.
Strangers of another kind can give only a no, since a pupil would pass beside them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.authorship.answer import AbstentionReason, Answer
from workbench.analysis.authorship.claims import Claim
from workbench.analysis.authorship.own_range import OwnRange, comparable_texts
from workbench.analysis.authorship.ratio_rule import decide, standing, why_undecided
from workbench.analysis.authorship.scoring import Canon
from workbench.analysis.authorship.trials import (
    FEWEST_TRIALS,
    KnownClaim,
    Passages,
    Trials,
    TrialSummary,
)
from workbench.analysis.calibration.ratios import RatioCurve
from workbench.analysis.references.references import Work
from workbench.analysis.spaces.excerpts import Excerpt

_MOST_PEER_WORKS = 40  # beyond these, no further peer is taken
_MOST_TEXTS = 4  # that one work gives

Peers = Mapping[str, Sequence[Work]]


@dataclass(frozen=True, eq=False)
class Comparison:
    """This is a text's score among other authors' works, and the answer that follows from it."""

    score: float  # in sds above the strangers; with none, a plain likeness
    own: OwnRange | None  # of the author's own works' scores
    peers: tuple[str, ...] = ()  # the nearest first
    peer_scores: tuple[float, ...] = ()  # one for each of the works that the ratio is against
    answer: Answer = Answer.UNSURE
    reason: AbstentionReason | None = None
    log10_lr: float | None = None
    """This is the ratio against the peers. It, the curve and the trials are None without them."""
    curve: RatioCurve | None = None
    trials: TrialSummary | None = None
    nearer: str | None = None  # a stranger who is nearer still, where the answer would else be yes


class Comparer:
    """This compares one claim's text with the strangers, whole or with some tokens left out."""

    def __init__(self, claim: Claim, peers: Peers, trials: Trials | None, work: str) -> None:
        """Take the author's peers, the trials among all strangers, and the text's work."""
        self._claim, self._peers, self._work = claim, peers, work
        self._own, own_claims = _own_claims(claim)
        self._among_all, self._among_peers = trials, None
        false = _peers_claims(claim, peers, self._own) if trials else []
        if trials and len(false) >= FEWEST_TRIALS:
            true = own_claims if len(own_claims) >= FEWEST_TRIALS else trials.true_claims
            self._among_peers = Trials([*true, *false], claim.length, len(claim.known))

    def compare(self, vouched: bool, without: Flags | None = None) -> Comparison:
        """Score the text, less any tokens that `without` flags, and weigh the score.

        If the text is `vouched` for by the author's own works, which is the stricter test, the
        range of their scores does not doubt it a second time.
        """
        claim, points = self._claim, self._points(without)
        score = claim.profile.scores(claim.normaliser.place(points)).mean(keepdims=True)
        scored = Comparison(float(score[0]), self._own, tuple(self._peers))
        if (trials := self._among_peers or self._among_all) is None:
            return replace(scored, reason=AbstentionReason.FEW_TRIALS)
        curve = trials.calibration.curve(self._work)
        ratio, flags = curve(score), standing(score, self._own)
        flags[:, 0] &= not vouched
        [yes], [no] = decide(ratio, flags)
        reason = why_undecided(ratio[0])
        # With one known work, nothing shows how far the author varies but how far others do.
        if no and self._own is None and trials.true_authors < FEWEST_TRIALS:
            no, reason = False, AbstentionReason.FEW_TRIALS
        if trials is self._among_all:
            return replace(scored, answer=Answer.NO if no else Answer.UNSURE)
        if nearer := _nearer_stranger(claim, points) if yes else None:
            yes, reason = False, AbstentionReason.NEARER_STRANGER
        return replace(
            scored,
            peer_scores=trials.false_scores,
            answer=Answer.YES if yes else Answer.NO if no else Answer.UNSURE,
            reason=None if yes or no else reason,
            log10_lr=float(ratio[0]),
            curve=curve,
            trials=trials.summary(claim.author),
            nearer=nearer,
        )

    def _points(self, without: Flags | None) -> Floats:
        claim, excerpts = self._claim, self._claim.points.excerpts
        excerpt = excerpts[claim.text]
        if without is not None:
            excerpt = Excerpt(excerpts.vectoriser, claim.text, without=without)
        values = claim.points.values(excerpt, excerpt.covering_passages(claim.length))
        return claim.points.of_values(values)


def _own_claims(claim: Claim) -> tuple[OwnRange | None, list[KnownClaim]]:
    """Score each of the author's works against the others, giving their range and true trials."""
    if len(claim.known) < 2:
        return None, []
    texts = comparable_texts(claim.points.excerpts, claim.known, claim.length)
    passages = Passages(claim.points, claim.normaliser, list(texts), claim.length)
    scores = passages.own_scores(claim.profile, texts)
    independent = max(1, claim.passages[-1].stop // claim.length)
    own = OwnRange.of(scores, len(set(texts.values())), independent)
    claims = []
    for work in claim.known:
        if of_work := [scores[text] for text in work.texts if text in scores]:
            every = np.concatenate(of_work)
            flags = standing(every, own)
            # A work is not vouched for by its own score, but only by those of the others.
            flags[:, 1] = every >= min(m for t, m in own.scores.items() if t not in work.texts)
            claims.append(KnownClaim(work, claim.author, every, flags))
    return own, claims


def _peers_claims(claim: Claim, peers: Peers, own: OwnRange | None) -> list[KnownClaim]:
    """Claim the nearest peers' works for the author, each as if its own author were unknown."""
    excerpts, texts_of = claim.points.excerpts, dict[Work, list[str]]()
    for works in peers.values():
        for work in works[:_MOST_PEER_WORKS] if len(texts_of) < _MOST_PEER_WORKS else ():
            if long := [text for text in work.texts if 2 * len(excerpts[text]) >= claim.length]:
                texts_of[work] = long[:_MOST_TEXTS]
    if not texts_of:
        return []
    authors = {text: work.author for work, texts in texts_of.items() for text in texts}
    passages = Passages(claim.points, claim.normaliser, list(authors), claim.length, authors)
    scores, claims = claim.profile.scores(passages.placed), []
    for work, texts in texts_of.items():
        of_work = scores[np.concatenate([passages.rows[text] for text in texts])]
        claims.append(KnownClaim(work, claim.author, of_work, standing(of_work, own)))
    return claims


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
