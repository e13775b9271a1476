"""Looking for seams in every text of a study."""

from dataclasses import dataclass, replace

from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.seams.detection import SHORTEST_TEXT, Finding
from workbench.analysis.seams.division import Division
from workbench.analysis.seams.scanner import Pair
from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.questions.seams.scanned import ScannedText, subjects
from workbench.questions.seams.training import TrainingChooser
from workbench.study.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Surveyed:
    text: ScannedText
    partition: str
    pair: Pair
    labelled: bool  # one text with one of the two labels, so a seam in it is a surprise
    division: Division

    @property
    def finding(self) -> Finding:
        return self.division.finding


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
            reference = replace(training.reference, family=chosen)
            division = pair and scanner.divide(reference, tokens, text.starts)
        except InputError as error:
            refused[id] = error
            continue
        if name and pair and division:
            labelled = len(text.parts) == 1 and references.own_label(text, name) in pair
            rows.append(Surveyed(text, name, pair, labelled, division))
        else:
            cause = "seams are found between two labels, and the other works do not have two"
            refused[id] = InputError(id, cause, "Label a work of each of two hands.")
    if not rows:
        cause = f"no text has the {SHORTEST_TEXT:,} tokens that finding a seam takes"
        remedy = "Look at single curves with `workbench localize`, or pool short texts."
        raise next(iter(refused.values()), InputError("The survey", cause, remedy))
    rows.sort(key=lambda row: -row.finding.best.strength)
    return Survey(rows, short, refused)
