"""This module gives the evidence to be read beside a division of a text among hands.

It compares the division with a scholar's, measures how alike the scenes are, and says how much of a
difference comes from grammatical words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from workbench.analysis.arrays import Floats, Ints
from workbench.analysis.features.blocks import encode
from workbench.analysis.features.spec import WORDS
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.seams.division import FittedDivision
from workbench.analysis.seams.language_profile import Habits
from workbench.analysis.seams.pulls import Pull
from workbench.analysis.seams.segments import steadiest
from workbench.analysis.seams.styles import PARTS
from workbench.analysis.segmenters.segmenter import changes
from workbench.analysis.spaces.space import SEGMENT

GRAMMAR_WORDS = 150
MOST_SHIFTS = 999
_SHORTEST_COMPARED = 2  # segments


@dataclass(frozen=True)
class ScholarsTest:
    """This says how well a scholar's division of a text among authors matches the computed one.

    `p` tests the scholar's division against `shifts` copies of it, shifted along the text.
    """

    agreement: float  # the share of tokens
    matched: dict[str, str]  # each of the scholar's hands that has one of ours
    p: float | None  # None if the scholar has one hand
    shifts: int


def tested_division(
    division: FittedDivision, starts: Sequence[int], hands: Sequence[str], named: Sequence[str]
) -> ScholarsTest:
    """Compare a scholar's division with the computed one, and test it against shifted copies.

    The scholar's `hands` take over at the tokens `starts`, of which the first is 0. A hand in
    `named` can match only the computed hand of that name. The other hands are matched so that the
    two divisions agree on the most tokens.
    """
    names, codes = encode(list(hands))
    edges = np.union1d(starts, division.edges)
    theirs = codes[np.searchsorted(starts, edges[:-1], "right") - 1]
    ours = np.array(division.order)[np.searchsorted(division.edges, edges[:-1], "right") - 1]
    shared = np.zeros((len(names), len(division.hands)))
    np.add.at(shared, (theirs, ours), np.diff(edges) / division.length)
    allowed = np.array(
        [[a == b or not {a, b} & {*named} for b in division.hands] for a in names], bool
    )
    pairs = zip(*scipy.optimize.linear_sum_assignment(shared * allowed, maximize=True), strict=True)
    kept = [(a, b) for a, b in pairs if allowed[a, b] and shared[a, b]]
    middles = (np.arange(len(division.evidence)) + 0.5) * SEGMENT
    path = np.unique(codes[np.searchsorted(starts, middles, "right") - 1], return_inverse=True)[1]
    return ScholarsTest(
        float(sum(shared[pair] for pair in kept)),
        {names[a]: division.hands[b] for a, b in kept},
        *(_shift_test(division.evidence, path) if path.any() else (None, 0)),
    )


def _shift_test(evidence: Floats, path: Ints) -> tuple[float, int]:
    """Test a division of a text against copies of it that are shifted circularly along the text.

    `path` gives each segment's author as a number, and `evidence` has a row of style coordinates
    for each segment. Return the p-value and the number of shifts. The p-value is the share of
    shifts that separate the rows at least as well as the path does. Shifting keeps the stretches'
    lengths and order, so a text's slow drift favours no shift.
    """
    count, centred = len(path), evidence - evidence.mean(axis=0)
    running = np.cumsum(np.vstack([centred[:1] * 0, centred, centred]), axis=0)
    shifts = np.unique(np.linspace(0, count, MOST_SHIFTS + 1, endpoint=False).astype(int))
    sums = np.zeros((path.max() + 1, len(shifts), evidence.shape[1]))
    for start, stop in zip([0, *changes(path)], [*changes(path), count], strict=True):
        sums[path[start]] += running[shifts + stop] - running[shifts + start]
    between = (sums**2).sum(axis=2).T @ (1 / np.bincount(path))
    return float(np.mean(between >= between[0] * (1 - 1e-9))), len(shifts) - 1


def resemblance(values: Floats, spans: Ints) -> Floats:
    """Return the cosine similarity between every two spans of a text (spans x spans).

    `values` has one row of style coordinates for each segment of `SEGMENT` tokens. `spans` (spans x
    2) holds starts and stops in tokens, which are rounded to whole segments. A span's vector is the
    sum of its rows. The result is NaN on the diagonal, and for a span of fewer than two segments.
    """
    first, last = np.clip(np.rint(spans / SEGMENT).astype(int), 0, len(values)).T
    running = np.cumsum(np.pad(values, ((1, 0), (0, 0))), axis=0)
    sums = running[last] - running[first]
    sums[last - first < _SHORTEST_COMPARED] = np.nan
    units = sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-12)
    cosines: Floats = units @ units.T
    np.fill_diagonal(cosines, np.nan)
    return cosines


def grammar_shares(
    words: Vectoriser, tokens: Ints, makers: Mapping[int, Sequence[Pull]], habits: Habits | None
) -> dict[int, float | None]:
    """Return, for each change of style in a text, the share of it that grammatical words carry.

    `makers` maps the token position of each change to the items that contribute most to it, and the
    share is of their total contribution. The words that are commonest all through `tokens` stand
    for the grammatical words, if they are common in the language's `habits` too. A share is None if
    there are no such items, or if they are not words.
    """
    columns = steadiest(words, np.array_split(tokens, PARTS), GRAMMAR_WORDS)
    steady = {words.names[column] for column in columns}
    steady &= {*habits.words[: 2 * GRAMMAR_WORDS]} if habits else steady

    def share(pulls: Sequence[Pull]) -> float | None:
        if not pulls or pulls[0].family != WORDS:
            return None
        sizes = np.abs([pull.pull for pull in pulls])
        return float(sizes[[pull.name in steady for pull in pulls]].sum() / sizes.sum())

    return {token: share(pulls) for token, pulls in makers.items()}
