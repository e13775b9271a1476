"""Looking for seams in one text of a study, or in all of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.analysis.features.spec import Family
from workbench.analysis.features.spelling import SpellingGap, spelling_gaps
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.instrument import sifted
from workbench.analysis.seams.calibration import (
    FalseAlarms,
    Planted,
    bands,
    false_alarms,
    planted_seams,
)
from workbench.analysis.seams.detection import SHORTEST_TEXT, Finding
from workbench.analysis.seams.scanner import AXES, CONTRAST, Pair, Scan, Scanner
from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.study.seams.scanned import ScannedText, named_subject, subjects
from workbench.study.seams.training import Training, TrainingChooser
from workbench.study.selection import one_of
from workbench.study.snapshot import Snapshot

_FEWEST_FOUND = 0.25  # of the planted seams


class SearchOutcome(StrEnum):
    SEAMS = "seams"
    NONE_FOUND = "none found"
    CANNOT_TELL = "cannot tell"
    NOT_SEARCHED = "not searched"


@dataclass(frozen=True)
class Query:
    """What to draw. Labels left out are chosen; the axis is contrast, or pc1 with no labels."""

    text: str
    between: Pair | None = None
    partition: str | None = None
    axis: str | None = None
    family: str | None = None  # if None, the target's; or for the contrast axis, its own
    window: int = Windows.size
    step: int = Windows.step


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
    calibration: Calibration | None = None

    @property
    def pair(self) -> Pair | None:
        return self.training.reference.pair

    @property
    def false_alarms(self) -> FalseAlarms | None:
        return self.calibration.false_alarms if self.calibration else None

    @property
    def planted(self) -> Planted | None:
        return self.calibration.planted if self.calibration else None

    @property
    def spelling(self) -> Sequence[SpellingGap]:
        return self.calibration.spelling if self.calibration else ()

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
        scanner, reference, scan = self.scanner, self.training.reference, self.scan
        alarms = planted = None
        if scan.finding:
            alarms = false_alarms(scanner, reference, len(scan.tokens), progress)
            planted = planted_seams(scanner, reference, len(scan.tokens), self.seed, progress)
        limits = bands(scanner, reference, self.axis, self.families, scan.windows.size, progress)
        gaps = spelling_gaps(scanner.corpus, reference.compared)
        return replace(self, calibration=Calibration(alarms, planted, limits, gaps))


def localize(snapshot: Snapshot, query: Query, progress: Progress = silent) -> Localization:
    text, references = named_subject(snapshot.catalogue, query.text), TrainingChooser(snapshot)
    tokens = references.scanner.corpus.joined(text.ids)
    scanner, axis = references.scanner, query.axis and one_of(query.axis, AXES, "Axis")
    asked = snapshot.families.named([query.family]) if query.family else ()
    windows = Windows(query.window, query.step)
    windows.check(text.id, len(tokens))
    progress("choosing the labels", 0, 0)
    training = references.compare(text, tokens, query.partition, query.between)
    axis = axis or (CONTRAST if training.reference.pair else "pc1")
    if asked and axis == CONTRAST:
        training = replace(training, reference=replace(training.reference, family=asked[0]))

    def check(family: Family) -> None:
        progress("fitting the axis", 0, 0)
        Vectoriser.of(scanner.corpus, family, text.ids)
        scanner.scorers(training.reference, axis, [family], windows.size)

    families = asked or (() if axis == CONTRAST else snapshot.target_families)
    families, left_out = sifted(families, check) if families else ((), ())
    scan = scanner.scan(training.reference, text.ids, axis, families, windows, progress)
    name, seed = asked[0].name if asked else None, snapshot.manifest.seed
    return Localization(text, axis, name, families, left_out, training, scan, scanner, seed)


@dataclass(frozen=True, eq=False)
class Surveyed:
    text: ScannedText
    partition: str
    pair: Pair
    labelled: bool  # one text with one of the two labels, so a seam in it is a surprise
    finding: Finding


@dataclass(frozen=True, eq=False)
class Survey:
    texts: list[Surveyed]  # those with seams first, and the strongest first
    short: list[str]
    refused: dict[str, InputError]


def survey(
    snapshot: Snapshot,
    between: Pair | None = None,
    partition: str | None = None,
    family: str | None = None,
    progress: Progress = silent,
) -> Survey:
    """Every text, and every work of several parts, scanned just as `localize` would scan it."""
    references, every = TrainingChooser(snapshot), subjects(snapshot.catalogue)
    scanner = references.scanner
    short = [id for id, text in every.items() if text.edges[-1] < SHORTEST_TEXT]
    long = [text for text in every.values() if text.edges[-1] >= SHORTEST_TEXT]
    rows, refused = [], {}
    chosen = snapshot.families.named([family])[0] if family else None
    for done, text in enumerate(long):
        id, tokens = text.id, scanner.corpus.joined(text.ids)
        progress(f"scanning {id}", done, len(long))
        try:
            training = references.compare(text, tokens, partition, between)
            name, pair = training.partition, training.reference.pair
            if chosen:
                tokens = Vectoriser.of(scanner.corpus, chosen, text.ids).stream.joined(text.ids)
            finding = scanner.find(replace(training.reference, family=chosen), tokens)
        except InputError as error:
            refused[id] = error
            continue
        if name and pair and finding:
            labelled = len(text.parts) == 1 and references.own_label(text, name) in pair
            rows.append(Surveyed(text, name, pair, labelled, finding))
        else:
            cause = "seams are found between two labels, and the other works do not have two"
            refused[id] = InputError(id, cause, "Label a work of each of two hands.")
    if not rows:
        cause = f"no text has the {SHORTEST_TEXT:,} tokens that finding a seam takes"
        remedy = "Look at single curves with `workbench localize`, or pool short texts."
        raise next(iter(refused.values()), InputError("The survey", cause, remedy))
    rows.sort(key=lambda row: -row.finding.best.strength)
    return Survey(rows, short, refused)
