"""This module defines the result of looking for seams in one text."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from workbench.analysis.features.spec import Family
from workbench.analysis.features.spelling import SpellingGap
from workbench.analysis.seams.axes import AxisKind
from workbench.analysis.seams.comparison import ScholarsTest
from workbench.analysis.seams.division import Division
from workbench.analysis.seams.known_texts import FalseAlarms, Planted
from workbench.analysis.seams.scan import Scan
from workbench.analysis.seams.scanner import Pair
from workbench.errors import InputError
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.scanned import ScannedText, named_subject
from workbench.questions.seams.scholars import ScholarsDivision
from workbench.questions.seams.training import Training
from workbench.questions.seams.units import Units
from workbench.questions.seams.unreferenced import Unreferenced
from workbench.study.snapshot import Snapshot

_FEWEST_FOUND = 0.25  # of the planted seams


class SearchOutcome(StrEnum):
    """This says what a search for changes of author shows.

    It is "cannot tell" if none was found but the search also fails on known works, or cannot
    tell the hands from their editions.
    """

    SEAMS = "seams"
    NONE_FOUND = "none found"
    CANNOT_TELL = "cannot tell"
    NOT_SEARCHED = "not searched"


@dataclass(frozen=True)
class SearchRecord:
    """A record says how the same search fares on texts whose hands are known."""

    false_alarms: FalseAlarms | None
    planted: Planted | None
    bands: dict[str, tuple[float, float]]  # by label, the middle 90% of its windows' scores


@dataclass(frozen=True, eq=False)
class LocalizeResult:
    """This holds one text's curve and its division among hands, with how far to trust them."""

    query: LocalizeRequest
    text_ids: tuple[str, ...]  # the parts that were scanned, end to end
    axis: AxisKind
    family: str | None  # if only one was asked for
    families: tuple[Family, ...]
    left_out: tuple[InputError, ...]  # why each family that is not drawn cannot be
    training: Training
    work_of: dict[str, str]  # the work of each training text
    held_out_with: tuple[str, ...]  # the other texts of the scanned work, and any that overlap it
    scan: Scan
    unreferenced: Unreferenced | None  # given if the text was divided with no references
    grammar_shares: dict[int, float | None]  # by a seam's token, how grammatical its makers are
    spelling: Sequence[SpellingGap]  # between the editions, which has been set aside
    editions_differ: bool  # the hands' known works are themselves of different editions
    units: Units | None
    scholar: tuple[ScholarsDivision, ScholarsTest] | None
    record: SearchRecord | None  # None in the draft that the app shows first

    @property
    def pair(self) -> Pair | None:
        """These are the two labels between which the curve is drawn, if there are references."""
        return self.training.known.pair

    @property
    def division(self) -> Division | None:
        """This is the text's division among hands, or None if it is too short to search."""
        return self.scan.division

    @property
    def false_alarms(self) -> FalseAlarms | None:
        """These are the seams found in known texts by one hand, once they have been counted."""
        return self.record.false_alarms if self.record else None

    @property
    def planted(self) -> Planted | None:
        """This counts the artificial joins of known works that the search found, once tried."""
        return self.record.planted if self.record else None

    @property
    def bands(self) -> dict[str, tuple[float, float]]:
        """This maps each label to the range of the middle 90% of its known windows' scores."""
        return self.record.bands if self.record else {}

    @property
    def outcome(self) -> SearchOutcome:
        """This says whether seams were found, and if not, whether that means anything."""
        if self.scan.finding is None:
            return SearchOutcome.NOT_SEARCHED
        if self.scan.seams:
            return SearchOutcome.SEAMS
        unreliable = self.axis_fails or self.editions_differ
        return SearchOutcome.CANNOT_TELL if unreliable else SearchOutcome.NONE_FOUND

    @property
    def axis_fails(self) -> bool:
        """This is true if the known works show that the axis cannot tell its two labels apart."""
        alarms, planted = self.false_alarms, self.planted
        missed = planted and planted.found < _FEWEST_FOUND * planted.tried
        return bool(missed or (alarms and alarms.confused))

    def beside_text(self, snapshot: Snapshot) -> "Localization":
        """Return the result together with the text as it is printed, ready to be presented."""
        return Localization(**vars(self), text=named_subject(snapshot.catalogue, self.query.text))


@dataclass(frozen=True, eq=False)
class Localization(LocalizeResult):
    """This is the result of a search for changes of author, together with the text searched.

    The text is there so that places in it can be cited and quoted.
    """

    text: ScannedText
