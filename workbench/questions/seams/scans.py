"""Looking for seams in one text of a study."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.analysis.arrays import Ints
from workbench.analysis.features.spec import Family, Kind
from workbench.analysis.features.spelling import SpellingGap, spelling_gaps
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.prepared_corpus import sifted
from workbench.analysis.seams.baseline import Baseline
from workbench.analysis.seams.calibration import (
    FalseAlarms,
    Planted,
    bands,
    false_alarms,
    planted_seams,
    unknown_alarms,
)
from workbench.analysis.seams.comparison import ScholarsTest
from workbench.analysis.seams.division import NONE_OF_THESE, Division
from workbench.analysis.seams.scanner import AXES, CONTRAST, Pair, Scan, Scanner
from workbench.analysis.seams.styles import StrangerWorks, enough
from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.questions.seams.dividing import Units, beside, divided, level_of, units_of
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.scanned import ScannedText, named_subject
from workbench.questions.seams.scholars import ScholarsDivision
from workbench.questions.seams.training import Training, TrainingChooser
from workbench.study.selection import one_of
from workbench.study.snapshot import Snapshot

_FEWEST_FOUND = 0.25  # of the planted seams


class SearchOutcome(StrEnum):
    SEAMS = "seams"
    NONE_FOUND = "none found"
    CANNOT_TELL = "cannot tell"
    NOT_SEARCHED = "not searched"


@dataclass(frozen=True)
class Calibration:
    false_alarms: FalseAlarms | None
    planted: Planted | None
    bands: dict[str, tuple[float, float]]
    spelling: Sequence[SpellingGap]  # between the texts of the two labels


@dataclass(frozen=True, eq=False)
class Localization:
    """A text's curve and seams. `calibrated` adds what known texts do, which takes longer."""

    text: ScannedText
    axis: str
    family: str | None  # if only one was asked for
    families: tuple[Family, ...]
    left_out: tuple[InputError, ...]  # why each family that is not drawn cannot be
    training: Training
    scan: Scan
    scanner: Scanner
    seed: int
    query: LocalizeRequest
    strangers: StrangerWorks | None  # where there are no references
    units: Units | None
    scholar: tuple[ScholarsDivision, ScholarsTest] | None
    calibration: Calibration | None = None

    @property
    def pair(self) -> Pair | None:
        return self.training.reference.pair

    @property
    def division(self) -> Division | None:
        return self.scan.division

    @property
    def unreferenced(self) -> bool:
        return bool(self.division and self.division.own_axis)

    @property
    def with_strangers(self) -> bool:
        return self.strangers is not None and enough(self.strangers.tokens.values())

    def as_strong(self, strength: float) -> float:
        """With no references: the share of single-author novels that divide so at this length."""
        return Baseline(self.with_strangers).as_strong(len(self.scan.tokens), strength)

    @property
    def false_alarms(self) -> FalseAlarms | None:
        return self.calibration.false_alarms if self.calibration else None

    @property
    def planted(self) -> Planted | None:
        return self.calibration.planted if self.calibration else None

    @property
    def spelling(self) -> Sequence[SpellingGap]:
        """None bears on words that every text has."""
        family = self.training.reference.family
        shared = family and family.items is Kind.WORDS and family.culling == 100
        return self.calibration.spelling if self.calibration and not shared else ()

    @property
    def outcome(self) -> SearchOutcome:
        if self.scan.finding is None:
            return SearchOutcome.NOT_SEARCHED
        if self.scan.seams:
            return SearchOutcome.SEAMS
        return SearchOutcome.CANNOT_TELL if self.axis_fails else SearchOutcome.NONE_FOUND

    @property
    def axis_fails(self) -> bool:
        """Whether the known works show that it cannot tell its two labels apart."""
        alarms, planted = self.false_alarms, self.planted
        missed = planted and planted.found < _FEWEST_FOUND * planted.tried
        return bool(missed or (alarms and alarms.confused))

    def word(self, code: int) -> str:
        return self.scanner.corpus.types[code]

    def calibrated(self, progress: Progress = silent) -> "Localization":
        scan, strangers = self.scan, self.strangers.fingerprint if self.strangers else None
        search = self.unreferenced, strangers, bool(scan.finding), len(scan.tokens), self.seed
        key = "calibration", self.training.reference, search, self.axis, self.families, scan.windows
        found = self.scanner.corpus.kept(key, lambda: self._calibration(progress))
        return replace(self, calibration=Calibration(*found))

    def _calibration(
        self, progress: Progress
    ) -> tuple[
        FalseAlarms | None, Planted | None, dict[str, tuple[float, float]], list[SpellingGap]
    ]:
        scanner, reference, scan = self.scanner, self.training.reference, self.scan
        alarms = planted = None
        if (strangers := self.strangers) is not None:
            alarms = unknown_alarms(strangers.corpus, strangers.tokens, len(scan.tokens), progress)
        elif scan.finding:
            alarms = false_alarms(scanner, reference, len(scan.tokens), progress)
            planted = planted_seams(scanner, reference, len(scan.tokens), self.seed, progress)
        limits = bands(scanner, reference, self.axis, self.families, scan.windows.size, progress)
        named = {t: hand for t, hand in reference.compared.items() if hand != NONE_OF_THESE}
        return alarms, planted, limits, spelling_gaps(scanner.corpus, named)


def localize(
    snapshot: Snapshot, query: LocalizeRequest, progress: Progress = silent
) -> Localization:
    text, chooser = named_subject(snapshot.catalogue, query.text), TrainingChooser(snapshot)
    tokens = chooser.scanner.corpus.joined(text.ids)
    scanner, axis = chooser.scanner, query.axis and one_of(query.axis, AXES, "Axis")
    asked = snapshot.families.named([query.family]) if query.family else ()
    windows = Windows(query.window, query.step)
    query.check(len(tokens))
    windows.check(text.id, len(tokens))
    level = query.by and level_of(text, query.by)
    progress("choosing the labels", 0, 0)
    training = _training(chooser, text, tokens, query)
    # With other works but no two labels, the curve that those works give is the default.
    unlabelled = training.reference.texts and not (training.reference.hands or query.unreferenced)
    axis = axis or ("pc1" if unlabelled else CONTRAST)
    if asked and axis == CONTRAST:
        training = replace(training, reference=replace(training.reference, family=asked[0]))
    progress("looking for seams", 0, 0)
    training, division, strangers = divided(snapshot, scanner, text, training, query, progress)
    if axis == CONTRAST and not (division or training.reference.pair):
        replace(query, no_references=True).check(len(tokens))

    def check(family: Family) -> None:
        progress("fitting the axis", 0, 0)
        Vectoriser.of(scanner.corpus, family, text.ids)
        scanner.scorers(training.reference, axis, [family], windows.size)

    families = asked or (() if axis == CONTRAST else snapshot.target_families)
    families, left_out = sifted(families, check) if families else ((), ())
    scan = scanner.scan(training.reference, text.ids, axis, families, windows, division, progress)
    return Localization(
        text,
        axis,
        asked[0].name if asked else None,
        families,
        left_out,
        training,
        scan,
        scanner,
        snapshot.manifest.seed,
        query,
        strangers,
        units_of(scanner, text, division, level) if division and level else None,
        beside(text, division, query.against, training) if division and query.against else None,
    )


def _training(
    chooser: TrainingChooser, text: ScannedText, tokens: Ints, query: LocalizeRequest
) -> Training:
    if query.among:
        return chooser.among(text, query.partition, query.among, query.hands == len(query.among))
    if query.unreferenced:
        return chooser.without_references(text, query.partition)
    return chooser.compare(text, tokens, query.partition, query.between)
