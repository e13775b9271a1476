"""This module divides a text among supposed authors (hands) of whom no other work is known."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, pairwise
from string import ascii_uppercase

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.seams.axes import LinearAxis
from workbench.analysis.seams.baseline import Baseline, Knowledge, many_hands_strength
from workbench.analysis.seams.causes import (
    Cause,
    Explained,
    Modes,
    cause_in_print,
    respelling,
    share_a_subject,
    share_their_habits,
)
from workbench.analysis.seams.contrast import Discriminant
from workbench.analysis.seams.division import (
    FittedDivision,
    runs,
    seams_along,
    strongest_of,
)
from workbench.analysis.seams.language_profile import LanguageProfile
from workbench.analysis.seams.many_hands import chapters_of
from workbench.analysis.seams.measured import CHAPTERS_APART
from workbench.analysis.seams.styles import styles
from workbench.analysis.seams.two_way_split import TwoWaySplit, separation, two_way_splits
from workbench.analysis.segmenters.hidden_markov import change_costs, posteriors
from workbench.analysis.segmenters.seam import SHORTEST_TEXT, TEMPER, THRESHOLD, Finding
from workbench.analysis.segmenters.segmenter import changes
from workbench.analysis.segmenters.unknown_states import (
    FEWEST_SEGMENTS,
    ViterbiTraining,
    held_out_fits,
    held_out_scores,
    with_changes_moved,
)
from workbench.analysis.spaces.space import SEGMENT
from workbench.errors import InputError
from workbench.progress import Progress, silent

MOST_HANDS = 12
TOKENS_A_HAND = 1500
LEAD = 1.8  # the strength from which a split that does not pass is worth a look
FURTHER_HAND = {Knowledge.NONE: 1.5, Knowledge.STRANGERS: 1.5, Knowledge.PROFILE: 0.5}
_MOST_CAUSES = 4  # that are removed from one part of a text
_UNRESOLVED = LEAD / 2  # the most strength that a split can have after so many
_ONE_AUTHORS_TALES = 1 / 3  # of neighbouring chapters, that are alike in habit but not in subject
_OWN_WORDS = 0.5  # the weight of the text's own common words, beside those of a profile
REACH = 16  # segments by which the text's own words may move a change of hand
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
        modes: Callable[[], Modes] | None = None,
    ) -> None:
        """Take a text's tokens in the vectoriser's stream, and the starts of its own divisions.

        `modes` reads from the text's print what else could explain a change. It is seldom needed.
        """
        self.vectoriser, self.starts, self._profile = vectoriser, starts, profile
        self.knowledge = Knowledge.STRANGERS if profile else Knowledge.NONE
        if profile and profile.habits:
            self.knowledge = Knowledge.PROFILE
        self.baseline, self._modes = Baseline(self.knowledge), modes and cache(modes)
        self.explained: list[Explained] = []
        """These changes of style have been put down to another cause, and taken out of the text."""
        self._place(tokens)
        self.costs = change_costs(len(self.points), starts)

    def _place(self, tokens: Ints) -> None:
        self.tokens, self.styles = tokens, styles(self.vectoriser, tokens, self._profile)
        self.points = self.styles.values * np.sqrt(self.styles.weights)

    def halved(self, rows: Ints | None = None, given: bool = False) -> tuple[float, Ints]:
        """Split the segments `rows`, by default all, between two authors in the best way.

        Return the split's strength, and each segment's author as 0 or 1. A split with several
        changes needs more separation than a single cut to show that there are two authors. Once two
        are `given` or shown, the shape that separates them further is chosen, allowing for what
        several changes gain by chance.
        """
        rows, placed = np.arange(len(self.points)) if rows is None else rows, self.styles
        splits = two_way_splits(
            placed.values[rows], placed.weights, placed.test_weights, self.costs[rows]
        )
        strongest = max(splits, key=self.baseline.strength)
        likeliest = max(
            splits, key=lambda h: h.separation - (_TURNS_MARGIN if h.shape == "turns" else 0)
        )
        passes = given or self.baseline.strength(likeliest) >= THRESHOLD
        chosen = likeliest if passes else strongest
        return self.baseline.strength(chosen), chosen.path

    def unexplained(self, rows: Ints | None = None, bar: float = THRESHOLD) -> tuple[float, Ints]:
        """Return what `halved` does, once every other cause of a split of this strength is removed.

        A change of spelling is removed by spelling both sides alike, and any other by taking away
        the difference between the sides' means.
        """
        rows = np.arange(len(self.points)) if rows is None else rows
        for _ in range(_MOST_CAUSES):
            strength, path = self.halved(rows)
            sides = [rows[path == hand] for hand in (0, 1)]
            if strength < bar or not self._removed(sides, strength, rows[_main_change(path)]):
                return strength, path
        return min(self.halved(rows)[0], _UNRESOLVED), path

    def _removed(self, sides: list[Ints], strength: float, segment: int) -> bool:
        """Remove any other cause of the difference between two sets of segments, and note it."""
        token, placed = int(segment) * SEGMENT, self.styles
        if respelt := respelling(self.vectoriser, self.tokens, sides, placed.space.vocabulary):
            self._place(respelt.types[self.tokens])
            self.explained.append(Explained(Cause.SPELLING, token, respelt.variants))
            return True
        one_subject = share_a_subject(self.vectoriser, placed, self.tokens, sides)
        cause = self._modes and cause_in_print(self._modes(), sides, strength, one_subject)
        if not (cause or one_subject) and share_their_habits(placed, sides):
            cause = Cause.ANOTHER_WORK
        if cause:
            centre = placed.values[np.concatenate(sides)].mean(axis=0)
            for rows in sides:
                placed.values[rows] += centre - placed.values[rows].mean(axis=0)
            self.points = placed.values * np.sqrt(placed.weights)
            self.explained.append(Explained(cause, token))
        return bool(cause)

    def divide(self, count: int | None = None, progress: Progress = silent) -> FittedDivision:
        """Divide the text among `count` hands, or else among as many as pass the threshold."""
        first = self.halved(given=True) if count else self.unexplained(bar=LEAD)
        if not count and (many := self._many_hands()):
            return many
        path, strength = self._search(first, count, progress)
        if not path.any():
            return self.undivided(*first)
        if self.knowledge is Knowledge.PROFILE:
            path = self._with_own_words(path, count, progress)
        return self._division(path, strength)

    def _search(
        self, first: tuple[float, Ints], count: int | None, progress: Progress
    ) -> tuple[Ints, float]:
        """Split again and again from a `first` split, and return the path and its weakest split."""
        path = np.zeros(len(self.points), int)
        options, strength = {0: first}, first[0]
        for new in range(1, count or MOST_HANDS):
            progress("telling the hands apart", new - 1, count or 0)
            if not options and count:
                cause = f"this text falls into only {new} parts of 1,000 tokens or more"
                raise InputError(f"{count} hands", cause, f"Ask for {new} or fewer.")
            hand = max(options, key=lambda hand: options[hand][0], default=None)
            needed = self._further if new > 1 else THRESHOLD
            if hand is None or not (count or options[hand][0] >= needed):
                break
            strength = min(strength, options[hand][0])
            path[np.flatnonzero(path == hand)[options.pop(hand)[1] == 1]] = new
            shortest = 2 * FEWEST_SEGMENTS if count else SHORTEST_TEXT // SEGMENT
            for half in (hand, new) if new + 1 != count else ():
                if len(rows := np.flatnonzero(path == half)) >= shortest:
                    options[half] = (
                        self.halved(rows, True) if count else self.unexplained(rows, self._further)
                    )
        if path.max() > 1:
            path = ViterbiTraining(path).segment(self.points, self.costs).path
            path = path if count else self._merged(path)
        return path, strength

    def _with_own_words(self, path: Ints, count: int | None, progress: Progress) -> Ints:
        """Place each change of a path by the text's own common words as well as the profile's.

        Those follow the subject too, so they cannot say whether the hand changes, but only where.
        If the `count` is given, they make a path of their own, and the better of the two is kept.
        """
        alone = UnknownHands(self.vectoriser, self.tokens, self.starts)
        points = np.hstack([self.points, alone.points * _OWN_WORDS])

        def held_out_fit(path: Ints) -> float:
            own = held_out_scores(points, path)[np.arange(len(path)), path]
            return float(own.sum() / 2 - self.costs[changes(path)].sum())

        if count:
            starts = [path]
            with suppress(InputError):  # they do not give so many parts
                starts.append(alone._search(alone.halved(given=True), count, progress)[0])
            paths = (ViterbiTraining(start).segment(points, self.costs).path for start in starts)
            path = max(paths, key=held_out_fit)
        return with_changes_moved(points, path, self.costs, REACH)

    @property
    def _further(self) -> float:
        """This is the strength that a third hand needs: more, since each part is searched."""
        return THRESHOLD + FURTHER_HAND[self.knowledge]

    def _many_hands(self) -> FittedDivision | None:
        """Divide the text by its chapters, if they lie as far apart as different authors' do."""
        chapters = chapters_of(self.styles, self.starts)
        if not chapters or (strength := many_hands_strength(chapters.neighbours_apart)) < THRESHOLD:
            return None
        parts = [np.arange(start, stop) for start, stop in pairwise(chapters.edges)]
        tales = [
            share_their_habits(self.styles, pair)
            and not share_a_subject(self.vectoriser, self.styles, self.tokens, pair)
            for pair in pairwise(parts)
        ]
        if np.mean(tales) > _ONE_AUTHORS_TALES:
            return None
        path = chapters.path(CHAPTERS_APART[1], MOST_HANDS)
        return self._division(path, strength, at_chapters=True) if path.any() else None

    def undivided(self, strength: float, closest_split: Ints) -> FittedDivision:
        """Return the division that gives the whole text to one author.

        `closest_split` gives each segment 0 or 1, in the split of this `strength` that came closest
        to dividing the text. Its strongest change is kept as the finding's `best`.
        """
        closest = self._division(closest_split, strength)
        return replace(
            closest,
            finding=Finding((), closest.finding.best),
            order=(0,),
            posteriors=np.full((len(closest_split), 2), 0.5),  # it shows nothing either way
        )

    def _strength(self, path: Ints, a: int, b: int) -> float:
        rows = np.isin(path, (a, b))
        two = (path[rows] == b).astype(int)
        if len(two) < 2 * FEWEST_SEGMENTS:
            return 0.0
        apart = separation(self.styles.values[rows], self.styles.test_weights, two)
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
            if pairs[a, b] >= self._further:
                break
            path = np.unique(np.where(path == b, a, path), return_inverse=True)[1]
        return path

    def _division(self, path: Ints, strength: float, at_chapters: bool = False) -> FittedDivision:
        appearing = list(dict.fromkeys(runs(path)))
        path = np.argsort(appearing)[path]
        hands = tuple(f"hand {letter}" for letter in ascii_uppercase[: len(appearing)])
        centres = np.array([self.points[path == hand].mean(axis=0) for hand in range(len(hands))])
        discriminant = self._discriminant(path, hands, centres)

        def axis(a: int, b: int) -> Floats:
            return discriminant.contrast(hands[a], hands[b]).scores(self.tokens)

        seams = seams_along(path, axis, self._strength, self.starts)
        if at_chapters:
            nearest = (
                self.starts[np.abs(self.starts - at * SEGMENT).argmin()] for at in changes(path)
            )
            seams = tuple(
                replace(
                    seam, token=at, earliest=min(seam.earliest, at), latest=max(seam.latest, at)
                )
                for seam, at in zip(seams, map(int, nearest), strict=True)
            )
        finding = strongest_of(seams)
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
            strength,
            (),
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


def _main_change(path: Ints) -> int:
    """Return the segment at which the longest stretch of the lesser hand begins, or else ends."""
    edges, lesser = [0, *changes(path).tolist(), len(path)], np.bincount(path).argmin()
    stretches = (pair for pair in pairwise(edges) if path[pair[0]] == lesser)
    start, stop = max(stretches, key=lambda pair: pair[1] - pair[0])
    return start or stop
