"""This module reads a scholar's division of a text, which says which hand has each stretch.

It is typed as the places where each hand takes over ("1 = Fletcher; 2.3 = Massinger"), or as each
hand's share ("Twain: 1-11, 24; Warner: rest"). A file is first written out in one of these forms.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from workbench.errors import InputError
from workbench.questions.seams.scholars_names import matched_names
from workbench.questions.seams.scholars_places import (
    REST,
    Extent,
    PlaceFinder,
    levels_for_numbers,
    listed_places,
    looks_like_place,
)
from workbench.text.citations import OF_PRINT, number_of
from workbench.text.document import Level
from workbench.text.text import Text

EXAMPLE = "Boyle: 1 = Massinger; 2 = Fletcher; 5.3 = Massinger"
MOST_PLACES = 2000
_FRONT_MATTER = 0.05  # of a text: a title page or a prologue before the first place, or the like
_HEADING = 50  # tokens that may stand between two units and be in neither
_COLON = re.compile(r"(?<![\dIVX]):|:(?![\divx])")  # and not that of 3:16


@dataclass(frozen=True)
class ScholarsDivision:
    name: str
    starts: tuple[int, ...]  # from 0
    hands: tuple[str, ...]
    length: int

    @property
    def stretches(self) -> list[tuple[int, int, str]]:
        return list(zip(self.starts, [*self.starts[1:], self.length], self.hands, strict=True))


class _Entry(NamedTuple):
    place: str
    hand: str
    may_be_a_start: bool


class _Share(NamedTuple):
    extent: Extent
    entry: _Entry


def scholars_division(typed: str, text: Text, ours: tuple[str, ...]) -> ScholarsDivision:
    """Parse a scholar's division of a text among authors, such as "1 = Fletcher; 2 = Massinger".

    `ours` holds the labels of the candidate authors. A name that means one of them takes its
    spelling.
    """
    name, body = _title(typed.replace("\n", ";"), text)
    subject = f"The division by {name}"
    entries = list(_entries(body, text, subject))
    if not 0 < len(entries) <= MOST_PLACES:
        cause = f"it has {len(entries):,} places, and 1 to {MOST_PLACES:,} can be compared"
        raise InputError(subject, cause, f'Type one such as "{EXAMPLE}".')
    shares, are_starts = _located(entries, text, subject)
    if are_starts:
        changes = _from_starts(shares, text, subject)
    else:
        rest = {entry.hand for entry in entries if REST.fullmatch(entry.place)}
        if len(rest) > 1:
            raise InputError(subject, "it gives the rest to two hands", "Give it to one.")
        changes = list(_from_shares(shares, next(iter(rest), None), text, subject))
    names = matched_names([hand for _, hand in changes], ours, subject)
    runs = groupby(changes, lambda change: names[change[1]])
    starts, hands = zip(*((next(run)[0], hand) for hand, run in runs), strict=True)
    return ScholarsDivision(name, (0, *starts[1:]), hands, len(text))


def _title(typed: str, text: Text) -> tuple[str, str]:
    """Part the scholar's name, if there is one, from the division."""
    name, *others = _COLON.split(typed.partition(";")[0])
    if others and "=" not in name:
        names_a_hand = len(others) > 1 and not re.search(r"\d.*,", others[0])
        is_a_share = looks_like_place(others[0].strip(), text) and len(others[0].strip()) > 1
        if "=" in others[0] or not others[0].strip() or (names_a_hand and not is_a_share):
            return name.strip() or "scholar", typed[len(name) + 1 :]
    return "scholar", typed


def _entries(body: str, text: Text, subject: str) -> Iterator[_Entry]:
    if "=" not in body:  # a comma or a stop may part two hands' shares
        body = re.sub(r"(?<=\d)[,.] +(?=[^\W\d][^,;:\d]*: )", ";", body)
    pieces = [piece.strip() for piece in body.split(";") if piece.strip()]
    pairs = [[side.strip() for side in piece.split("=")] for piece in pieces if "=" in piece]
    hand_first = all(looks_like_place(pair[-1], text) for pair in pairs) and not (
        any(pair[0][:1].isdecimal() for pair in pairs)
        or all(looks_like_place(pair[0], text) for pair in pairs)
    )
    share_of = ""  # the hand whose list of places may go on after a semicolon
    for piece in pieces:
        sides = [
            side.strip() for side in (piece.split("=") if "=" in piece else _COLON.split(piece))
        ]
        if len(sides) == 1 and share_of and looks_like_place(piece, text):
            sides = [share_of, piece]
        if len(sides) != 2 or not all(sides):
            cause = f'"{piece:.60}" is not a place and a hand'
            raise InputError(subject, cause, 'Write "3 = Fletcher", or "Fletcher: 3-5, 8".')
        if "=" in piece:
            place_first = not hand_first
        else:
            place_first = sides[0][0].isdecimal() and not sides[1][0].isdecimal()
        typed, hand = sides if place_first else sides[::-1]
        share_of = "" if place_first else hand
        places = listed_places(typed, text)
        for place in places:
            is_start = place_first and len(places) == 1 and not REST.fullmatch(place)
            yield _Entry(place, " ".join(hand.split()), is_start)


def _located(entries: list[_Entry], text: Text, subject: str) -> tuple[list[_Share], bool]:
    """Find the tokens of each entry's place, and return them in the order of the text.

    The second result is true if every place only marks where an author takes over, and false if the
    places are the authors' whole shares. All bare numbers are taken to count one kind of unit, such
    as chapters.
    """
    cited = [entry for entry in entries if not REST.fullmatch(entry.place)]
    errors = []
    for level in levels_for_numbers([entry.place for entry in cited], text):
        finder = PlaceFinder(text, level, subject)
        try:
            shares = [_Share(e, entry) for entry in cited for e in finder.extents(entry.place)]
        except InputError as error:
            errors.append(error)
            continue
        if errors and level and _all_in_first_division(shares, level, text):
            break
        are_starts = all(e.may_be_a_start and not finder.is_range(e.place) for e in entries)
        for before, after in pairwise(shares) if are_starts else ():
            place = after.entry.place
            is_early = after.extent.start < before.extent.start and "." in place
            if is_early and finder.exists(longer := f"{place}0"):
                cause = f'"{place}" comes after "{before.entry.place}"'
                remedy = f"Put them in order. A spreadsheet may have saved {longer} as {place}."
                raise InputError(subject, cause, remedy)
        return sorted(shares, key=lambda share: share.extent[:2]), are_starts
    raise errors[0]


def _all_in_first_division(shares: list[_Share], level: Level, text: Text) -> bool:
    """Return whether numbers that were read as lines all lie in the first chapter.

    Such numbers are likelier to be chapters, one of them mistyped.
    """
    if not (level.name.endswith(OF_PRINT) and text.divisions):
        return False
    first_stop = text.division_spans(next(iter(text.divisions)))[0, 1]
    return all(share.extent.stop <= first_stop for share in shares)


def _from_starts(shares: list[_Share], text: Text, subject: str) -> list[tuple[int, str]]:
    for before, after in pairwise(shares):
        if before.extent.start == after.extent.start:
            remedy = "Name each place once. A spreadsheet may have saved 1.10 as 1.1."
            raise InputError(subject, f'it has "{after.entry.place}" twice', remedy)
    if shares[-1].extent.start == len(text):
        cause = f'"{shares[-1].entry.place}" is not a place in this text'
        raise InputError(subject, cause, f"Its last token is {len(text) - 1}.")
    start, _, level = shares[0].extent
    by_division = level and not level.name.endswith(OF_PRINT)
    if start > _FRONT_MATTER * len(text) or (by_division and _has_a_unit(0, start, level, text)):
        remedy = 'Add "token 0 = " and a hand.'
        raise InputError(subject, "it gives no hand for the beginning", remedy)
    return [(share.extent.start, share.entry.hand) for share in shares]


def _from_shares(
    shares: list[_Share], rest: str | None, text: Text, subject: str
) -> Iterator[tuple[int, str]]:
    """Yield the token at which each author takes over, and their name, from the ranges they have.

    `rest` is the author of whatever no range covers, if any. A stretch given to two authors, or to
    none, raises an InputError about `subject`.
    """
    reached, holder = 0, None  # the first token not yet given, and the share that ends there
    for share in [*shares, None]:
        start = share.extent.start if share else len(text)
        levels = [side.extent.level for side in (holder, share) if side]
        if holder and share and start < reached and holder.entry.hand != share.entry.hand:
            touches = levels == [None, None] and reached - start == 1  # a stop is the next start
            if not touches:
                cause = (
                    f'"{holder.entry.place}" ({holder.entry.hand}) and "{share.entry.place}" '
                    f"({share.entry.hand}) overlap at {text.cite(start)}"
                )
                remedy = 'Give each stretch to one hand. A shared one can go to "joint".'
                raise InputError(subject, cause, remedy)
        # What has no number of its own, such as a title, goes with its neighbour if it is short.
        most = _HEADING if holder and share else _FRONT_MATTER * len(text)
        is_gap = start - reached > most or any(
            _has_a_unit(reached, start, level, text) for level in levels
        )
        if is_gap and rest is None:
            cause = f"it gives no hand from {text.cite(reached)} to {text.cite(start - 1)}"
            raise InputError(subject, cause, 'Give that a hand, or add "; NAME: rest".')
        if is_gap and rest:
            yield reached, rest
        if share:
            yield start, share.entry.hand
            if share.extent.stop > reached:
                reached, holder = share.extent.stop, share


def _has_a_unit(start: int, stop: int, level: Level | None, text: Text) -> bool:
    """Say whether a numbered unit of a level, or of a division above it, begins in some tokens."""
    if level is None or start >= stop:
        return start < stop
    for candidate in {level, *text.divisions.values()}:
        first, after = np.searchsorted(text.spans[0], candidate.units[:, :2]).T
        # Of another level, only a unit that lies wholly there: a part may open with its title.
        inside = (start <= first) & (first < after) & (after <= stop)
        if candidate is level:
            inside = (first < after) & (first < stop) & (after > start)
        if any(number_of(candidate.label(unit)) for unit in np.flatnonzero(inside).tolist()):
            return True
    return False
