"""This module defines the question of which of a study's texts have the strongest seams."""

from dataclasses import dataclass, replace

from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.seams.scanner import Pair
from workbench.analysis.segmenters.seam import SHORTEST_TEXT, Finding
from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.question import Question
from workbench.questions.seams.editions import set_aside
from workbench.questions.seams.scanned import subjects
from workbench.questions.seams.training import TrainingChooser
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown


@dataclass(frozen=True, eq=False)
class SurveyRequest:
    """This asks for every text to be scanned, between two labels or else the two closest to it."""

    between: Pair | None = None
    partition: str | None = None
    family: str | None = None


@dataclass(frozen=True, eq=False)
class Surveyed:
    """This is one text's result in a search of all the study's texts for changes of author."""

    text: str
    text_ids: tuple[str, ...]  # its parts
    citations: dict[int, str]  # of its seams and its strongest change, by token
    partition: str
    pair: Pair
    labelled: bool  # one text with one of the two labels, so a seam in it is a surprise
    finding: Finding  # its seams, and its strongest change even if that is no seam


@dataclass(frozen=True, eq=False)
class Survey:
    """A survey ranks the texts that were scanned, and says why the others were not."""

    texts: list[Surveyed]  # the strongest first
    short: list[str]
    refused: dict[str, InputError]


def _survey(snapshot: Snapshot, request: SurveyRequest, progress: Progress) -> Survey:
    """Scan every text, and every work of several parts, just as `localize` would scan it."""
    between, partition, family = request.between, request.partition, request.family
    chooser, every = TrainingChooser(snapshot), subjects(snapshot.catalogue)
    scanner = chooser.scanner
    short = [id for id, text in every.items() if text.edges[-1] < SHORTEST_TEXT]
    long = [text for text in every.values() if text.edges[-1] >= SHORTEST_TEXT]
    rows, refused = [], {}
    chosen = snapshot.families.named([family])[0] if family else None
    for done, text in enumerate(long):
        id, tokens = text.id, scanner.corpus.joined(text.ids)
        progress(f"scanning {id}", done, len(long))
        try:
            training = chooser.compare(text, tokens, partition, between)
            name, pair = training.partition, training.known.pair
            known = replace(training.known, family=chosen)
            alike = set_aside(scanner, text, known).scanner
            stream = (
                Vectoriser.of(alike.corpus, chosen, text.ids).stream if chosen else alike.corpus
            )
            division = pair and alike.divide(known, stream.joined(text.ids), text.starts)
        except InputError as error:
            refused[id] = error
            continue
        if name and pair and division:
            labelled = len(text.parts) == 1 and chooser.own_label(text, name) in pair
            seams = *division.finding.seams, division.finding.best
            cited = {seam.token: text.text.cite(seam.token) for seam in seams}
            rows.append(Surveyed(id, (*text.ids,), cited, name, pair, labelled, division.finding))
        else:
            cause = "seams are found between two labels, and the other works do not have two"
            refused[id] = InputError(id, cause, "Label a work of each of two hands.")
    if not rows:
        cause = f"no text has the {SHORTEST_TEXT:,} tokens that finding a seam takes"
        remedy = "Look at single curves with `workbench localize`, or pool short texts."
        raise next(iter(refused.values()), InputError("The survey", cause, remedy))
    rows.sort(key=lambda row: -row.finding.best.strength)
    return Survey(rows, short, refused)


def _shown(snapshot: Snapshot, survey: Survey) -> Shown:
    return Shown.of(text for row in survey.texts for text in row.text_ids)


SURVEY = Question("survey", _survey, _shown, borrows=lambda result: False)
