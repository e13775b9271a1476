"""This module divides a text among authors, and compares that with a scholar's."""

from dataclasses import replace
from typing import NamedTuple

from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.prepared_corpus import frozen
from workbench.analysis.seams.comparison import ScholarsTest, tested_division
from workbench.analysis.seams.division import NONE_OF_THESE, FittedDivision
from workbench.analysis.seams.naming import Namer
from workbench.analysis.seams.scanner import Scanner
from workbench.analysis.seams.supposed_hands import with_known_hand
from workbench.analysis.segmenters.seam import SHORTEST_TEXT
from workbench.progress import Progress
from workbench.questions.seams.scanned import ScannedText
from workbench.questions.seams.scholars import ScholarsDivision, scholars_division
from workbench.questions.seams.strangers import StrangerWorks, strangers_to
from workbench.questions.seams.training import Training
from workbench.questions.seams.unreferenced import Unreferenced, without_references
from workbench.study.snapshot import Snapshot


class Divided(NamedTuple):
    """This is a text's division among authors, with the training set that was used.

    With known authors, that set's `pair` now names the two between whom the curve is drawn.
    """

    training: Training
    division: FittedDivision | None = None  # None if the text is too short
    unreferenced: Unreferenced | None = None
    strangers: StrangerWorks | None = None  # given if there were no references
    namer: Namer | None = None  # given if there were


def divided(
    snapshot: Snapshot,
    scanner: Scanner,
    text: ScannedText,
    training: Training,
    count: int | None,
    editions_differ: bool,
    progress: Progress,
) -> Divided:
    """Divide a text among the candidate authors in `training`, or else among unknown authors.

    The search for unknown authors is used if there are fewer than two candidates. `count` is the
    number of authors, if the user has given it. `editions_differ` says that the candidates' works
    were spelt differently. A text that is too short gets no division.
    """
    known, corpus = training.known, scanner.corpus
    if text.edges[-1] < SHORTEST_TEXT:
        return Divided(training)
    if len(known.hands) > 1:
        if known.family:
            Vectoriser.of(corpus, known.family, text.ids)  # it refuses a text that lacks the layer
        tokens = scanner.fitted(known).stream.joined(text.ids)
        key = *text.ids, frozen(known.compared), known.hands, known.family, known.rivals, count

        def named() -> tuple[FittedDivision, Namer]:
            found = scanner.divide(known, tokens, text.starts, all_present=bool(count))
            namer = Namer(scanner, known, text.ids, found, editions_differ, progress)
            return replace(found, judged=namer.stretches()), namer

        division, namer = scanner.divisions(key, named)
        first, second = (division.hands[pole] for pole in division.poles)
        training = replace(training, known=replace(known, pair=(first, second)))
        return Divided(training, division, namer=namer)
    strangers = strangers_to(snapshot, text, training.partition, progress)
    division, unreferenced = scanner.divisions(
        (*text.ids, strangers.key, known.family, count),
        lambda: without_references(scanner, text, strangers, known.family, count, progress),
    )
    for hand in known.hands:
        division = with_known_hand(division, hand, division.contrasts.stream.joined(known.compared))
    return Divided(training, division, unreferenced, strangers)


def tested_against(
    typed: str, text: ScannedText, division: FittedDivision, training: Training
) -> tuple[ScholarsDivision, ScholarsTest]:
    """Read a scholar's typed division, and test how well the division found agrees with it."""
    named = tuple(hand for hand in training.known.hands if hand != NONE_OF_THESE)
    theirs = scholars_division(typed, text.text, named)
    return theirs, tested_division(division, theirs.starts, theirs.hands, named)
