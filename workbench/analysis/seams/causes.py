"""This module asks whether something other than a change of author explains a change of style."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Flags, Floats, Ints
from workbench.analysis.features.blocks import block_means
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spelling import gaps_between, one_spelling
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.seams.styles import Styles
from workbench.analysis.segmenters.seam import THRESHOLD
from workbench.analysis.spaces.space import SEGMENT

MOSTLY = 0.75  # of a hand's segments
VERSE_GAP, DIALOGUE_GAP = 0.6, 0.4  # between the two sides' shares of tokens
NARRATOR_RATE, NARRATOR_RATIO = 0.012, 4  # of first-person pronouns, outside dialogue
SHARED_SUBJECT = 0.3  # the cosine of two sides' rarer words, which are mostly names
BEYOND_A_VOICE = THRESHOLD + 3  # no narrator or dialogue explains a change of this strength
_FAR = 3.0  # times what one author's works usually share, from which a likeness may be of genre


class Cause(StrEnum):
    """This is something other than authorship that can change a text's style."""

    MATTER = "front or back matter"
    SPELLING = "spelling"
    VERSE = "verse and prose"
    NARRATOR = "narrator"
    DIALOGUE = "dialogue"
    ANOTHER_WORK = "another work"


@dataclass(frozen=True)
class Explained:
    """This is a change of style that is not counted as a change of hand, and the reason why."""

    cause: Cause
    token: int  # at which the lesser of the two styles begins or ends, in its longest stretch
    variants: Sequence[tuple[str, str]] = ()  # of spelling, the commonest first


@dataclass(frozen=True, eq=False)
class Modes:
    """This says what each of a text's tokens is part of, as far as its print shows."""

    verse: Flags
    dialogue: Flags
    first_person: Flags  # the pronouns
    body: tuple[int, int]  # the tokens that are no preface, appendix or the like


def cause_in_print(
    modes: Modes, sides: Sequence[Ints], strength: float, one_subject: bool
) -> Cause | None:
    """Return what in a text's print explains the difference between two sets of its segments.

    Two authors may well differ in narrator or in dialogue, so those explain only a moderate change
    within what is plainly one story.
    """
    lesser = min(sides, key=len)
    middles = (lesser + 0.5) * SEGMENT
    if np.mean((middles < modes.body[0]) | (middles > modes.body[1])) >= MOSTLY:
        return Cause.MATTER
    if np.ptp(_shares(modes.verse, sides)) >= VERSE_GAP:
        return Cause.VERSE
    if not one_subject or strength >= BEYOND_A_VOICE:
        return None
    narration = np.maximum(_shares(~modes.dialogue, sides), 0.05)
    least, most = sorted(_shares(modes.first_person & ~modes.dialogue, sides) / narration)
    if most >= max(NARRATOR_RATE, NARRATOR_RATIO * least):
        return Cause.NARRATOR
    return Cause.DIALOGUE if np.ptp(_shares(modes.dialogue, sides)) >= DIALOGUE_GAP else None


def _shares(flags: Flags, sides: Sequence[Ints]) -> Floats:
    by_segment = block_means(flags, SEGMENT)
    return np.array([by_segment[rows].mean() for rows in sides])


def tokens_of(tokens: Ints, rows: Ints) -> Ints:
    """Return the tokens of some of a text's segments."""
    return tokens[: len(tokens) // SEGMENT * SEGMENT].reshape(-1, SEGMENT)[rows].ravel()


class Respelling(NamedTuple):
    """This gives the type that stands for each word type, and the commonest variants joined."""

    types: Ints
    variants: Sequence[tuple[str, str]]


def respelling(
    vectoriser: Vectoriser, tokens: Ints, sides: Sequence[Ints], preferred: Collection[str]
) -> Respelling | None:
    """Return how to spell two sets of segments alike, or None if their spelling is the same.

    The segments next to a change are left out of the comparison, since they may be of both sides.
    """
    if not isinstance(corpus := vectoriser.stream, Corpus):
        return None
    inner = (rows[np.isin(rows - 1, rows) & np.isin(rows + 1, rows)] for rows in sides)
    if not all(map(len, parts := [tokens_of(tokens, rows) for rows in inner])):
        return None
    if not (gaps := gaps_between(corpus, ("first", "second"), counts := corpus.count_each(parts))):
        return None
    return Respelling(one_spelling(corpus, counts, set(preferred)), gaps[0].variants)


def share_a_subject(
    vectoriser: Vectoriser, styles: Styles, tokens: Ints, sides: Sequence[Ints]
) -> bool:
    """Return whether two sets of segments favour the same rarer words, as parts of a story do."""
    counts = vectoriser.stream.count_each([tokens_of(tokens, rows) for rows in sides])
    rarer = np.asarray(styles.space.features(vectoriser).sum(axis=1)).ravel() == 0
    first, second = counts[:, np.flatnonzero(rarer & (counts.sum(axis=0) > 2))].toarray() * 1.0
    lengths = np.sqrt((first @ first) * (second @ second))
    return bool(first @ second >= SHARED_SUBJECT * lengths)


def share_their_habits(styles: Styles, sides: Sequence[Ints]) -> bool:
    """Return whether two sets of segments depart from the language's usual habits in one way.

    Two books by one author do, and those of two authors hardly ever. That says nothing where both
    are of a kind far from the works that the habits were learnt on.
    """
    if (habits := styles.habits) is None:
        return False
    cosine, size = habits.likeness(*(habits.about_mean(styles.roots[rows]) for rows in sides))
    return cosine > habits.kinship and size < _FAR
