"""A measure is the figure by which a text is weighed against an author's peers.

It is the text's score, or, where the peers are few, its lead over the nearest of them. Each measure
gives its figures for the author's own works and for the peers', as trials.
"""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.authorship.claims import Claim
from workbench.analysis.authorship.own_range import comparable_texts
from workbench.analysis.authorship.scoring import Canon, Points
from workbench.analysis.authorship.trials import Passages
from workbench.analysis.references.references import Work

_MOST_WORKS = 40  # of one peer's; and beyond so many in all, no further peer is taken
_MOST_TEXTS = 4  # that one work gives

Peers = Mapping[str, Sequence[Work]]
Figures = dict[Work, dict[str, Floats]]
"""This maps each work to each of its texts, and that to the figure of each of its passages."""


class Measure(Protocol):
    """A measure is larger where a passage is more likely to be the author's."""

    points: Points
    """These place passages in the space in which they are measured."""
    own: Figures
    """These are the author's works, each measured against the others."""
    rivals: Figures

    def __call__(self, points: Floats) -> Floats:
        """Return the figure for each of some passages' points (passages x features)."""


class Score:
    """This is nearness to the author, in standard deviations above the strangers.

    A peer's work is scored as if its author were unknown, and so stands for any such outsider.
    """

    def __init__(self, claim: Claim, peers: Peers) -> None:
        self._claim, self.points = claim, claim.points
        self.own, self.rivals = Figures(), Figures()
        if places := _own_texts(claim):
            passages = Passages(claim.points, claim.normaliser, list(places), claim.length)
            self.own = _by_work(claim.known, passages.own_scores(claim.profile, places))
        if authors := {
            t: w.author for w, texts in _rivals_texts(claim, peers).items() for t in texts
        }:
            passages = Passages(claim.points, claim.normaliser, [*authors], claim.length, authors)
            scores = claim.profile.scores(passages.placed)
            by_text = {text: scores[rows] for text, rows in passages.rows.items()}
            self.rivals = _by_work([work for works in peers.values() for work in works], by_text)

    def __call__(self, points: Floats) -> Floats:
        """Return the score of each of some passages' points (passages x features)."""
        return self._claim.profile.scores(self._claim.normaliser.place(points))


class Lead:
    """This is how much more like the author a passage is than like the nearest peer.

    Two writers of one kind can score alike beside strangers of other kinds, and still be told
    apart. A known work is measured without itself. The unit is the sd among works of one author.
    """

    def __init__(self, claim: Claim, peers: Peers, points: Points) -> None:
        """Take a space that the peers did not help to fit, or their works would be too alike."""
        self.points, self._length = points, claim.length
        self._canons, self._unit = [claim.known, *peers.values()], 1.0
        places = _own_texts(claim)
        own = {work: [text for text in work.texts if text in places] for work in claim.known}
        raw = [self._leads(own), self._leads(_rivals_texts(claim, peers))]
        sides = [[leads for texts in side.values() for leads in texts.values()] for side in raw]
        self._unit = max(float(np.mean([np.concatenate(s).std() for s in sides if s])), 1e-6)
        self.own, self.rivals = (
            {work: {t: x / self._unit for t, x in texts.items()} for work, texts in side.items()}
            for side in raw
        )

    def __call__(self, points: Floats, without: Work | None = None) -> Floats:
        """Return the lead of each of some passages' points, from the canons `without` one work."""
        canons = ([work for work in canon if work != without] for canon in self._canons)
        author, *peers = (Canon.of(self.points, w).likeness(points) for w in canons if w)
        return np.asarray((author - np.max(peers, axis=0)) / self._unit)

    def _leads(self, texts_of: Mapping[Work, Sequence[str]]) -> Figures:
        return {
            work: {
                text: self(points, without=work)
                for text, points in zip(
                    texts, self.points.of_passages(texts, self._length), strict=True
                )
            }
            for work, texts in texts_of.items()
            if texts
        }


def _own_texts(claim: Claim) -> dict[str, int]:
    """Map each own text that can show the author's range to the place of its work."""
    several = len(claim.known) > 1
    return comparable_texts(claim.points.excerpts, claim.known, claim.length) if several else {}


def _rivals_texts(claim: Claim, peers: Peers) -> dict[Work, list[str]]:
    """Choose the texts of the nearest peers' works that are long enough to be tried."""
    excerpts, texts_of = claim.points.excerpts, dict[Work, list[str]]()
    for works in peers.values():
        for work in works[:_MOST_WORKS] if len(texts_of) < _MOST_WORKS else ():
            if long := [text for text in work.texts if 2 * len(excerpts[text]) >= claim.length]:
                texts_of[work] = long[:_MOST_TEXTS]
    return texts_of


def _by_work(works: Sequence[Work], by_text: Mapping[str, Floats]) -> Figures:
    grouped = ((work, {t: by_text[t] for t in work.texts if t in by_text}) for work in works)
    return {work: texts for work, texts in grouped if texts}
