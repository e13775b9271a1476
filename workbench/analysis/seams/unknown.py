"""This module divides a text among supposed authors (hands) of whom no other work is known."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from string import ascii_uppercase

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.seams.axes import LinearAxis
from workbench.analysis.seams.baseline import Baseline
from workbench.analysis.seams.contrast import Discriminant
from workbench.analysis.seams.division import FittedDivision, runs, seams_along, strongest_of
from workbench.analysis.seams.styles import LanguageProfile, styles
from workbench.analysis.seams.two_way_split import TwoWaySplit, separation, two_way_splits
from workbench.analysis.segmenters.hidden_markov import change_costs, posteriors
from workbench.analysis.segmenters.seam import SHORTEST_TEXT, TEMPER, THRESHOLD, Finding
from workbench.analysis.segmenters.segmenter import changes
from workbench.analysis.segmenters.unknown_states import (
    FEWEST_SEGMENTS,
    ViterbiTraining,
    held_out_fits,
    held_out_scores,
)
from workbench.analysis.spaces.space import SEGMENT
from workbench.errors import InputError
from workbench.progress import Progress, silent

MOST_HANDS = 12
TOKENS_A_HAND = 1500
_FURTHER_HAND = 1.5  # what a third hand needs beyond the threshold, since each part is searched
_TURNS_MARGIN = 0.05  # of separation, which a path that may turn gains by chance


@dataclass(frozen=True, eq=False)
class OwnAxis(LinearAxis):
    """This is an axis that was fitted on the text that it measures.

    Its curve is drawn from the held-out scores in `segments`, since otherwise any text would show a
    step.
    """

    segments: Floats

    def curve(self, tokens: Ints, windows: Windows) -> Floats:
        segment_of_token = np.minimum(np.arange(len(tokens)) // SEGMENT, len(self.segments) - 1)
        return windows.means(self.segments[segment_of_token])


class UnknownHands:
    """This divides one text among authors with no known works, by repeated two-way splits."""

    def __init__(
        self,
        vectoriser: Vectoriser,
        tokens: Ints,
        starts: Ints,
        profile: LanguageProfile | None = None,
    ) -> None:
        """Take a text's tokens in the vectoriser's stream, and the starts of its own divisions."""
        self.vectoriser, self.tokens, self.starts = vectoriser, tokens, starts
        self.styles, self.baseline = styles(vectoriser, tokens, profile), Baseline(bool(profile))
        self.points = self.styles.values * np.sqrt(self.styles.weights)
        self.costs = change_costs(len(self.points), starts)

    def halved(self, rows: Ints | None = None, given: bool = False) -> tuple[float, Ints]:
        """Split the segments `rows`, by default all, between two authors in the best way.

        Return the split's strength, and each segment's author as 0 or 1. A split with several
        changes needs more separation than a single cut to show that there are two authors. Once two
        are `given` or shown, the shape that separates them further is chosen, allowing for what
        several changes gain by chance.
        """
        rows = np.arange(len(self.points)) if rows is None else rows
        splits = two_way_splits(self.styles.values[rows], self.styles.weights, self.costs[rows])
        strongest = max(splits, key=self.baseline.strength)
        likeliest = max(
            splits, key=lambda h: h.separation - (_TURNS_MARGIN if h.shape == "turns" else 0)
        )
        passes = given or self.baseline.strength(likeliest) >= THRESHOLD
        chosen = likeliest if passes else strongest
        return self.baseline.strength(chosen), chosen.path

    def divide(self, count: int | None = None, progress: Progress = silent) -> FittedDivision:
        """Divide the text among `count` hands, or else among as many as pass the threshold."""
        path = np.zeros(len(self.points), int)
        options = {0: (first := self.halved(given=bool(count)))}
        for new in range(1, count or MOST_HANDS):
            progress("telling the hands apart", new - 1, count or 0)
            if not options and count:
                cause = f"this text falls into only {new} parts of 1,000 tokens or more"
                raise InputError(f"{count} hands", cause, f"Ask for {new} or fewer.")
            hand = max(options, key=lambda hand: options[hand][0], default=None)
            needed = THRESHOLD + _FURTHER_HAND if new > 1 else THRESHOLD
            if hand is None or not (count or options[hand][0] >= needed):
                break
            path[np.flatnonzero(path == hand)[options.pop(hand)[1] == 1]] = new
            shortest = 2 * FEWEST_SEGMENTS if count else SHORTEST_TEXT // SEGMENT
            for half in (hand, new) if new + 1 != count else ():
                if len(rows := np.flatnonzero(path == half)) >= shortest:
                    options[half] = self.halved(rows, bool(count))
        if path.max() > 1:
            path = ViterbiTraining(path).segment(self.points, self.costs).path
            path = path if count else self._merged(path)
        return self._division(path) if path.any() else self.undivided(first[1])

    def undivided(self, closest_split: Ints) -> FittedDivision:
        """Return the division that gives the whole text to one author.

        `closest_split` gives each segment 0 or 1, in the split that came closest to dividing the
        text. Its strongest change is kept as the finding's `best`.
        """
        closest = self._division(closest_split)
        return replace(
            closest,
            finding=Finding((), closest.finding.best),
            order=(0,),
            posteriors=np.full((len(closest_split), 2), 0.5),  # it shows nothing either way
        )

    def _strength(self, path: Ints, a: int, b: int) -> float:
        rows = np.isin(path, (a, b))
        two = (path[rows] == b).astype(int)
        apart = separation(self.styles.values[rows], self.styles.weights, two)
        return self.baseline.strength(
            TwoWaySplit("turns" if len(changes(two)) > 1 else "cut", two, apart)
        )

    def _merged(self, path: Ints) -> Ints:
        """Merge the supposed authors who are not distinct enough, leaving at least two.

        `path` gives each segment's author as a number, and so does the result. An early cut may
        have run through one author's text, whose halves then need joining.
        """
        while path.max() > 1:
            pairs = {p: self._strength(path, *p) for p in combinations(range(path.max() + 1), 2)}
            a, b = min(pairs, key=pairs.__getitem__)
            if pairs[a, b] >= THRESHOLD + _FURTHER_HAND:
                break
            path = np.unique(np.where(path == b, a, path), return_inverse=True)[1]
        return path

    def _division(self, path: Ints) -> FittedDivision:
        appearing = list(dict.fromkeys(runs(path)))
        path = np.argsort(appearing)[path]
        hands = tuple(f"hand {letter}" for letter in ascii_uppercase[: len(appearing)])
        centres = np.array([self.points[path == hand].mean(axis=0) for hand in range(len(hands))])
        discriminant = self._discriminant(path, hands, centres)

        def axis(a: int, b: int) -> Floats:
            return discriminant.contrast(hands[a], hands[b]).scores(self.tokens)

        strength = cache(lambda a, b: self._strength(path, a, b))
        finding = strongest_of(seams_along(path, axis, strength, self.starts))
        sure = posteriors(held_out_fits(self.points, path) / TEMPER, self.costs / TEMPER)
        a, b = sorted(np.argsort(-np.bincount(path), kind="stable")[:2].tolist())
        leans = held_out_scores(self.points, path) @ (np.eye(len(hands))[a] - np.eye(len(hands))[b])
        leans -= (leans[path == a].mean() + leans[path == b].mean()) / 2
        leans *= 2 / (((centres[a] - centres[b]) ** 2).sum() + 1e-12)
        drawn = OwnAxis(**vars(discriminant.contrast(hands[a], hands[b])), segments=leans)
        return FittedDivision(
            finding,
            len(self.tokens),
            hands,
            runs(path),
            sure,
            (a, b),
            self.points,
            discriminant.contrasts,
            drawn,
        )

    def _discriminant(self, path: Ints, hands: tuple[str, ...], centres: Floats) -> Discriminant:
        """Return a linear model that scores any token or passage for each supposed author.

        `path` gives each segment's author as an index into `hands`, their names. `centres` holds
        the mean point of each one's segments.
        """
        vectoriser, stream, space = self.vectoriser, self.vectoriser.stream, self.styles.space
        columns = vectoriser.columns_of(space.vocabulary)
        columns, slopes = columns[columns >= 0], self.styles.slopes[columns >= 0]
        features = vectoriser.of_type[:, columns]
        weights = slopes @ (centres * np.sqrt(self.styles.weights)).T
        shares = np.eye(len(hands))[path].T / np.bincount(path)[:, None] / SEGMENT
        rates = scipy.sparse.csr_array(shares) @ stream.count(self.tokens, SEGMENT)
        offsets = np.zeros(len(hands))
        return Discriminant(hands, features, weights, offsets, rates, stream, vectoriser, columns)


def with_known_hand(division: FittedDivision, name: str, known: Ints) -> FittedDivision:
    """Give `name` to the supposed author in a division whose style is nearest to a known text.

    `known` holds that text's tokens. A division with no change of author is returned unchanged,
    since no part of it is nearer than another.
    """
    if not division.finding.seams:
        return division
    nearest, *others = division.hands
    for hand in others:
        if division.contrasts.between(hand, nearest).scores(known).mean() > 0:
            nearest = hand
    names = {name: nearest, nearest: name}  # the label may itself be "hand B"
    hands = tuple(names.get(hand, hand) for hand in division.hands)
    return replace(division, hands=hands, contrasts=division.contrasts.renamed(hands))
