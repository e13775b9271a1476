"""This module hears metre as a witness, on a text and those of the author's works that share it.

A pupil can learn a master's rhythm, so a text that fits in metre is no nearer to a yes. Metre can
only speak against a claim, and it does so only for a text that lies far outside the author's range.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.arrays import Flags, Ints
from workbench.analysis.authorship.departures import Departure, departures_in
from workbench.analysis.authorship.distances import measure_distances
from workbench.analysis.authorship.testimony import FEWEST_WORKS, Testimony, common_length, testify
from workbench.analysis.authorship.witnesses import Counts, Pool, Witness
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.metre import verse_of
from workbench.analysis.spaces.excerpts import segment_count

FAR_OUTSIDE = 0.001  # this share of genuine works should lie so far that metre speaks against them
_SOME_VERSE = 0.1  # of a text's words: with less in lines that scan, metre is not mentioned


class MetreWitness(Witness):
    """This witness counts feet, word breaks and elisions, in segments of equally many lines."""

    name = "metre"
    scale = 1.0
    per = 100

    def count(self, corpus: Corpus, pool: Pool, without: Mapping[str, Flags]) -> Counts:
        """Count every habit of the pool's lines. A borrowed phrase is too short to bear on them."""
        verse = {text: verse_of(corpus, text) for texts in pool for text in texts}
        names = sorted({name for of_text in verse.values() for name in of_text.names})
        claimed = verse[pool[-1][0]]
        # A root depends on the length over which it is taken, so the text's length sets that.
        size = claimed.units / max(segment_count(round(claimed.share * len(claimed.codes))), 2)
        roots = {
            text: np.sqrt(of_text.rates(names, max(round(of_text.units / size), 1)), dtype="f4")
            for text, of_text in verse.items()
        }

        def places(feature: int) -> Ints:
            return claimed.places(names[feature])

        return Counts(names, roots, places)


METRE = MetreWitness()


@dataclass(frozen=True, eq=False)
class MetreTest:
    """This is what metre says on one claim."""

    testimony: Testimony
    form: str  # such as "elegiac couplets"
    source: str  # whose scansion it is
    lines: int  # of the text, that were counted
    share: float  # of the text's words that are in those lines
    departures: Sequence[Departure]

    @property
    def rejects(self) -> bool:
        """This is true if the text lies so far outside the range that metre speaks against it."""
        return self.testimony.works >= FEWEST_WORKS and self.testimony.share_beyond <= FAR_OUTSIDE


def hear_metre(corpus: Corpus, pool: Pool) -> MetreTest | str | None:
    """Hear metre on the last text of a pool, or say why it cannot be. Prose gets None."""
    claimed = verse_of(corpus, pool[-1][0])
    if claimed.share_scanned < _SOME_VERSE:
        return None
    if claimed.obstacle:
        return claimed.obstacle

    def alike(text: str) -> bool:
        return verse_of(corpus, text).is_like(claimed)

    own = [kept for texts in pool[:-1] if (kept := list(filter(alike, texts)))]
    if len(own) < 2:
        return f"it takes two known works in {claimed.form}, scanned alike"
    counts = METRE.count(corpus, pool := [*own, pool[-1]], {})
    length = common_length([len(counts.roots[text]) for texts in pool for text in texts])
    distances = measure_distances(counts.roots, pool, length)
    testimony = testify(METRE, counts, distances, pool, length)
    found = tuple(departures_in(METRE, counts, distances, pool))
    return MetreTest(testimony, claimed.form, claimed.source, claimed.lines, claimed.share, found)
