"""This module says whether a text is as near to an author as the author's own works are.

No stranger has any part in it, so no choice of strangers can change what it finds. The constants
were fitted to genuine works and peers' works in half A of the casebook's trials, and in the novels,
plays and political papers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import scipy

from workbench.analysis.arrays import Flags, Floats
from workbench.analysis.authorship.answer import Answer
from workbench.analysis.authorship.distances import Distances, measure_distances
from workbench.analysis.authorship.own_range import DOUBT, sampling_variance
from workbench.analysis.authorship.witnesses import Counts, Pool, Witness
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.spaces.excerpts import segment_count

FEWEST_WORKS = 3  # to show how works differ: two give only one distance, seen from either end
OUTSIDE_SHARE = 0.02  # this share of genuine works should fall outside the range
PEER_GAP = 4.4  # how much further than the author's own works a peer's lies, in the median
USUAL_SD, USUAL_SD_GROWTH = 1.0, 0.06  # of own distances, and for each unit of their median
SAMPLING_SD = 13.0  # divided by a passage's segments, this is the least sd of its distance
USUAL_SD_WEIGHT = 3  # works
LONGEST, SHORTEST_CUT = 16, 8  # segments in a passage


class Finding(StrEnum):
    """This says where a text lies, beside the author's own works."""

    FITS = "fits"
    DOUBTFUL = "doubtful"
    OUTSIDE = "outside"


@dataclass(frozen=True, eq=False)
class Testimony:
    """This is what one witness found: a text's distance, and the range of the author's own.

    The range is a prediction interval by Student's t.
    """

    witness: str
    distance: float
    own: Mapping[str, float]  # the distance of each of the author's texts that shows the range
    works: int  # from which those texts come
    spread: float  # the sd expected of one more genuine text's distance

    @property
    def usual(self) -> float:
        """This is the median distance of the author's own texts."""
        return float(np.median(list(self.own.values())))

    def deviation(self, distance: float | None = None) -> float:
        """Return how many sds beyond the usual a distance is, by default that of the text."""
        return ((self.distance if distance is None else distance) - self.usual) / self.spread

    def bar(self, share: float = DOUBT) -> float:
        """Return the deviation beyond which this share of genuine works lie."""
        return float(scipy.special.stdtrit(self._freedom, 1 - share))

    @property
    def _freedom(self) -> int:
        return USUAL_SD_WEIGHT + self.works - 2

    @property
    def share_beyond(self) -> float:
        """This is the share of genuine works that would lie as far as the text, or further."""
        return float(scipy.special.stdtr(self._freedom, -self.deviation()))

    @property
    def finding(self) -> Finding:
        """This says whether the text fits the range, lies at its edge, or lies outside it."""
        if self.share_beyond > DOUBT:
            return Finding.FITS
        return Finding.DOUBTFUL if self.share_beyond > OUTSIDE_SHARE else Finding.OUTSIDE

    @property
    def too_alike(self) -> bool:
        """This is true if the text is nearer than any own work, and than genuine works come."""
        return self.distance < min(self.own.values()) and self.share_beyond > 1 - OUTSIDE_SHARE


@dataclass(frozen=True, eq=False)
class OwnWorksTest:
    """This holds every witness's testimony on one claim. The first witness is common words."""

    testimonies: Sequence[Testimony]
    nearest: tuple[str, ...]  # a text of each of the works that the text is most like
    length: int  # of a passage, in segments

    @property
    def findings(self) -> set[Finding]:
        """These are the different findings that the witnesses gave."""
        return {testimony.finding for testimony in self.testimonies}

    @property
    def has_power(self) -> bool:
        """This is true if the range is so narrow that nine in ten typical peers would fail it."""
        words = self.testimonies[0]
        return words.works >= FEWEST_WORKS and 2 * words.bar() * words.spread <= PEER_GAP

    @property
    def answer(self) -> Answer:
        """This is yes if every witness finds that the text fits a range that has power.

        It is no if one finds it outside and none that it fits. Where the range has no power, or
        rests on only three works, every witness must find it outside.
        """
        findings, works = self.findings, self.testimonies[0].works
        if findings == {Finding.FITS}:
            return Answer.YES if self.has_power else Answer.UNSURE
        if self.has_power and works > FEWEST_WORKS:
            findings = findings - {Finding.DOUBTFUL}
        rejects = findings == {Finding.OUTSIDE} and works >= FEWEST_WORKS
        return Answer.NO if rejects else Answer.UNSURE

    @property
    def objects(self) -> bool:
        """This is true if the testimony forbids a yes on any other ground.

        Where the range has no power, it takes a text that one witness finds outside it, or that
        none finds to fit.
        """
        if self.has_power:
            return self.findings != {Finding.FITS}
        return Finding.OUTSIDE in self.findings or Finding.FITS not in self.findings

    def answer_of(self, testimony: Testimony) -> Answer:
        """Return the answer that one witness would give, if the others agreed with it."""
        if testimony.finding is Finding.FITS and self.has_power:
            return Answer.YES
        outside = testimony.finding is Finding.OUTSIDE and testimony.works >= FEWEST_WORKS
        return Answer.NO if outside else Answer.UNSURE


def passage_length(corpus: Corpus, pool: Pool) -> int | None:
    """Return the length in segments at which a pool is compared, or None if it cannot be.

    That takes two known works, and a text of two segments, from which to tell style from noise.
    """
    length = common_length([segment_count(corpus.length[t]) for texts in pool for t in texts])
    return length if len(pool) > 2 and length > 1 else None


def common_length(segments: Sequence[int]) -> int:
    """Return the length of a passage, given the segments of each own text and last of the text."""
    return min(segments[-1], LONGEST, max(int(np.median(segments[:-1])), SHORTEST_CUT))


def hear(
    witness: Witness, corpus: Corpus, pool: Pool, length: int, without: Mapping[str, Flags]
) -> tuple[Counts, Distances]:
    """Return what a witness counts in a pool, and the distances that follow from that."""
    counts = witness.count(corpus, pool, without)
    return counts, measure_distances(counts.roots, pool, length)


def compare_with_own_works(
    witnesses: Sequence[Witness], corpus: Corpus, pool: Pool, without: Mapping[str, Flags] = {}
) -> OwnWorksTest | None:
    """Hear each witness on the last text of a pool, or return None if none can be heard.

    `without` flags, for every text of the pool, any tokens to leave out.
    """
    if (length := passage_length(corpus, pool)) is None:
        return None
    heard = [hear(witness, corpus, pool, length, without) for witness in witnesses]
    testimonies = [
        testify(witness, counts, distances, pool, length)
        for witness, (counts, distances) in zip(witnesses, heard, strict=True)
    ]
    nearest = tuple(pool[place][0] for place in heard[0][1].nearest.tolist())
    return OwnWorksTest(testimonies, nearest, length)


def testify(
    witness: Witness, counts: Counts, distances: Distances, pool: Pool, length: int
) -> Testimony:
    """Set the distance that one witness measured for a text beside those of the author's own."""
    work_of = {text: place for place, texts in enumerate(pool) for text in texts}
    # A text of under half the length is too noisy to show the range, unless there are few others.
    long = {t: d for t, d in distances.own.items() if 2 * len(counts.roots[t]) >= length}
    own = long if len({work_of[text] for text in long}) > 1 else distances.own
    works = len({work_of[text] for text in own})
    means = np.array([of_text.mean() for of_text in own.values()])
    passages = min(len(distances.text), max(1, len(counts.roots[pool[-1][0]]) // length))
    variance = _variance(means, works, witness.scale) * (1 + 1 / works)
    spread = float(np.sqrt(variance + sampling_variance(list(own.values()), passages)))
    spread = max(spread, SAMPLING_SD * witness.scale / length / passages**0.5)
    by_text = dict(zip(own, means.tolist(), strict=True))
    return Testimony(witness.name, float(distances.text.mean()), by_text, works, spread)


def _variance(distances: Floats, works: int, scale: float) -> float:
    """Estimate the variance of own distances, drawn towards what is usual among authors."""
    usual = USUAL_SD * scale + USUAL_SD_GROWTH * max(float(np.median(distances)), 0)
    # Each distance shares the other works with the rest, which costs a degree of freedom.
    squares = float(distances.var(ddof=1)) * (works - 1) if works >= FEWEST_WORKS else 0
    return (USUAL_SD_WEIGHT * usual**2 + squares) / (USUAL_SD_WEIGHT + works - 2)
