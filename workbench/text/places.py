"""This module finds a place again by its words, after a text has been cleaned or read anew."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from workbench.text.scan import APOSTROPHE
from workbench.text.spelling import forms_of, speller
from workbench.text.text import Text

_FEWEST_WORDS = 3  # in a row
_FEWEST_CITED = 2  # in a short unit that has the citation that the words had
_SHORT_UNIT = 500  # tokens
_MOST_UNITS = 50  # that one citation may mean
_REACH = 2000  # tokens, or a tenth of the text: how far a few of the words may have moved
_NEAR = 300  # tokens


class Joint(NamedTuple):
    """A joint is where a text was split. With no words and no citation, it is the text's end."""

    words: str = ""
    citation: str = ""
    first_release: bool = False  # its token was counted by that release's readers


@lru_cache(maxsize=16)
def locate(
    text: Text, printed: str, near: int, exactly: bool = False, citation: str = ""
) -> int | None:
    """Return the token at which these words stand, however they are now spelt and divided.

    Of several such places, the one that still has the words' `citation` is taken, and else the one
    closest to `near`. Unless `exactly` is true, some of the words may have been dropped.
    """
    spelt = speller(text.language, {}).normal
    wanted = [spelt[form] for form in forms_of(printed, text.language)]
    if not wanted:
        return None
    is_unmoved = near >= 0 and text.words(near, near + len(wanted)) == wanted
    if is_unmoved and (not citation or text.cite(near) == citation):
        return near
    words, units = text.words(), _cited_units(text, citation)

    def rank(token: int) -> tuple[bool, int]:
        return not any(token in unit for unit in units), abs(token - near)

    if (found := min(_spelling_out(wanted, words), key=rank, default=None)) is not None:
        return found
    return (
        None if exactly else _what_is_left(wanted, words, near, units, text.language.by_character)
    )


def _cited_units(text: Text, citation: str) -> list[range]:
    """Return the tokens of each unit that a citation may mean, such as a line of the file.

    A reader that was mended may find other headings, so the citation's last part will do.
    """
    for cited in (citation, citation.rpartition(", ")[2]) if citation else ():
        units = islice(text.citations.search(cited.casefold()), _MOST_UNITS)
        if found := [range(*text.tokens_between(unit.start, unit.stop)) for unit in units]:
            return found
    return []


def _spelling_out(wanted: Sequence[str], words: Sequence[str]) -> Iterator[int]:
    """Yield each token from which a text has these letters, wherever its words now end.

    The letters may start inside a word only if they start no word, as when its halves were joined.
    """
    plain = [word.replace(APOSTROPHE, "") for word in words]
    letters, starts = "".join(plain), [0, *accumulate(map(len, plain))]
    string, at, places = "".join(wanted).replace(APOSTROPHE, ""), -1, []
    while (at := letters.find(string, at + 1)) >= 0:
        places.append(at)
    whole = [at for at in places if starts[bisect_left(starts, at)] == at]
    for at in whole or (places if len(wanted) >= _FEWEST_WORDS else ()):
        yield bisect_right(starts, at) - 1


def _what_is_left(
    wanted: Sequence[str], words: Sequence[str], near: int, units: list[range], by_character: bool
) -> int | None:
    """Return where the most of these words stand together and in order, if enough of them do."""
    reach, present = max(_REACH, len(words) // 10), set(wanted)
    best: tuple[bool, int, int, int, int] | None = None
    for token in (token for token, word in enumerate(words) if word in present):
        kept = _kept(wanted, words[token : token + len(wanted)])
        unit = next((unit for unit in units if token in unit), None)
        in_a_row = kept[-1] - kept[0] < len(kept) and not by_character
        fewest = _FEWEST_WORDS if in_a_row else _FEWEST_WORDS + 1
        if unit and len(unit) <= _SHORT_UNIT:
            fewest = _FEWEST_CITED
        if len(kept) >= fewest and (unit or abs(token - near) <= reach or len(kept) > fewest):
            rank = not unit, -len(kept), kept[0], abs(token - near), token
            best = min(best or rank, rank)
    return best[-1] if best else None


def _kept(wanted: Sequence[str], words: Sequence[str]) -> list[int]:
    """Return the places in `wanted` of as many of the first `words` as stand there in order."""
    places: list[int] = []
    for word in words:
        if word not in wanted[(start := places[-1] + 1 if places else 0) :]:
            break
        places.append(wanted.index(word, start))
    return places


def token_of(joint: Joint, token: int, text: Text) -> int:
    """Return where a joint that was at `token` now lies in the unsplit text."""
    recounted = text.language.by_character or text.language.zero_width_space
    if not (joint.words or joint.citation):
        near_end = len(text) - token <= max(20, len(text) // 500)  # or else someone has set it
        return len(text) if near_end or recounted or not joint.first_release else token
    if (found := locate(text, joint.words, token, False, joint.citation)) is not None:
        return found

    def in_unit(place: int) -> bool:
        return text.cite(place).endswith(joint.citation.rpartition(", ")[2])

    first = None if in_unit(token) else text.find(joint.citation)
    if first is None or not (recounted or abs(first - token) < _NEAR):
        return token
    return next(filter(in_unit, range(min(token, first + _NEAR), first, -1)), first)
