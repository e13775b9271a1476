"""This module finds a place again by its words, after a text has been cleaned or read anew."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from workbench.text.spelling import forms_of, speller
from workbench.text.text import Text

_FEWEST_WORDS = 3
_REACH = 2000  # tokens, or a tenth of the text: how far a few of the words may have moved
_NEAR = 300  # tokens


class Joint(NamedTuple):
    """A joint is where a text was split. With no words and no citation, it is the text's end."""

    words: str = ""
    citation: str = ""
    first_release: bool = False  # its token was counted by that release's readers


@lru_cache(maxsize=16)
def locate(text: Text, printed: str, near: int, exactly: bool = False) -> int | None:
    """Return the token closest to `near` at which these words stand, however they are now spelt.

    Unless `exactly` is true, three of the words in a row will do.
    """
    spelt = speller(text.language, {}).normal
    wanted = [spelt[form] for form in forms_of(printed, text.language)]
    if not wanted:
        return None
    if near >= 0 and text.words(near, near + len(wanted)) == wanted:
        return near
    words = text.words()
    letters, starts = "".join(words), [0, *accumulate(map(len, words))]

    def places(run: Sequence[str]) -> Iterator[int]:
        string, at = "".join(run), -1
        while (at := letters.find(string, at + 1)) >= 0:
            if starts[token := bisect_left(starts, at)] == at:
                yield token

    def nearest(run: Sequence[str]) -> int | None:
        return min(places(run), key=lambda token: abs(token - near), default=None)

    if (found := nearest(wanted)) is not None or exactly:
        return found
    for skipped in range(len(wanted) - _FEWEST_WORDS + 1):  # some of them may have been dropped
        found = nearest(wanted[skipped : skipped + _FEWEST_WORDS])
        if found is not None and abs(found - near) <= max(_REACH, len(text) // 10):
            for word in reversed(wanted[:skipped]):
                found -= found > 0 and words[found - 1] == word
            return found
    return None


def token_of(joint: Joint, token: int, text: Text) -> int:
    """Return where a joint that was at `token` now lies in the unsplit text."""
    recounted = text.language.by_character or text.language.zero_width_space
    if not (joint.words or joint.citation):
        near_end = len(text) - token <= max(20, len(text) // 500)  # or else someone has set it
        return len(text) if near_end or recounted or not joint.first_release else token
    if (found := locate(text, joint.words, token)) is not None:
        return found

    def in_unit(place: int) -> bool:
        return text.cite(place).endswith(joint.citation.rpartition(", ")[2])

    first = None if in_unit(token) else text.find(joint.citation)
    if first is None or not (recounted or abs(first - token) < _NEAR):
        return token
    return next(filter(in_unit, range(min(token, first + _NEAR), first, -1)), first)
