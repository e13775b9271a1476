"""Dividing a text by whichever search its references allow, and then by its books or scenes."""

from dataclasses import dataclass, replace

from workbench.analysis.arrays import Floats
from workbench.analysis.seams.comparison import ScholarsTest, resemblance, tested_division
from workbench.analysis.seams.detection import SHORTEST_TEXT
from workbench.analysis.seams.division import NONE_OF_THESE, Division, Stretch
from workbench.analysis.seams.scanner import Scanner
from workbench.analysis.seams.styles import (
    SHORTEST_STRANGER,
    Strangers,
    StrangerWorks,
    enough,
    styles,
)
from workbench.analysis.seams.unknown import UnknownHands, with_known_hand
from workbench.errors import InputError, listing
from workbench.progress import Progress
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.scanned import ScannedText
from workbench.questions.seams.scholars import ScholarsDivision, scholars_division
from workbench.questions.seams.training import Training
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot

MOST_UNITS = 1000


def divided(
    snapshot: Snapshot,
    scanner: Scanner,
    text: ScannedText,
    training: Training,
    query: LocalizeRequest,
    progress: Progress,
) -> tuple[Training, Division | None, StrangerWorks | None]:
    """The training with the pair to draw, the division, and any strangers that served it."""
    reference, corpus = training.reference, scanner.corpus
    if text.edges[-1] < SHORTEST_TEXT:
        return training, None, None
    if len(reference.hands) > 1:
        division = scanner.divide_texts(reference, text.ids, lambda: text.starts, bool(query.hands))
        first, second = (division.hands[pole] for pole in division.poles)
        return replace(training, reference=replace(reference, pair=(first, second))), division, None
    if reference.family:
        cause = "with no references, only common words are counted"
        raise InputError(f'Family "{reference.family.name}"', cause, "Leave the family out.")
    works = _strangers_to(snapshot, text, training.partition, progress)

    def fit() -> Strangers:
        return Strangers.of(works.corpus, [*works.tokens.values()])

    def divide() -> Division:
        strangers = None
        if enough(works.tokens.values()):
            strangers = scanner.strangers(works.fingerprint, fit)
        hands = UnknownHands(corpus, corpus.joined(text.ids), text.starts, strangers)
        return hands.divide(query.hands, progress)

    division = scanner.divisions((*text.ids, works.fingerprint, query.hands), divide)
    for hand in reference.hands:
        division = with_known_hand(division, hand, corpus.joined(reference.compared))
    return training, division, works


def _strangers_to(
    snapshot: Snapshot, text: ScannedText, partition: str | None, progress: Progress
) -> StrangerWorks:
    """Return the works by other people, the study's or borrowed, that are long enough to serve."""
    from workbench.study.references.borrowed import all_references  # it loads the whole protocol

    references = all_references(snapshot, partition, progress)
    column = snapshot.labels.analyst.get(partition or "", {})
    parts = references.strangers_to(text.ids, {column.get(id) for id in text.ids})
    works = {work: references.corpus.joined(ids) for work, ids in parts.items()}
    long = {work: tokens for work, tokens in works.items() if len(tokens) >= SHORTEST_STRANGER}
    return StrangerWorks(references.corpus, long)


@dataclass(frozen=True, eq=False)
class Units:
    """A text's books, chapters or scenes, each with its hand."""

    level: str
    stretches: list[Stretch]
    citations: list[str]
    resemblance: Floats  # NaN on the diagonal, and for one too short to compare


def level_of(text: ScannedText, name: str) -> str:
    levels = {fold(level): level for level in text.text.divisions}
    if (level := levels.get(fold(name), levels.get(fold(name).removesuffix("s")))) is None:
        remedy = "Give it headings with `cite` in study.toml, or leave --by out."
        remedy = f"It has: {listing(levels.values())}." if levels else remedy
        raise InputError(text.id, f'it is not divided by "{name}"', remedy)
    if (count := len(text.text.divisions[level].units)) > MOST_UNITS:
        cause = f"it has {count:,} of the level {level}, and {MOST_UNITS:,} can be listed"
        raise InputError(text.id, cause, f"Choose a larger one of: {listing(levels.values())}.")
    return level


def units_of(scanner: Scanner, text: ScannedText, division: Division, level: str) -> Units:
    spans, corpus = text.text.division_spans(level), scanner.corpus
    points = (
        division.evidence if division.own_axis else styles(corpus, corpus.joined(text.ids)).values
    )
    return Units(
        level,
        [division.over(start, stop) for start, stop in spans.tolist()],
        [text.text.cite(start, level) for start, _ in spans.tolist()],
        resemblance(points, spans),
    )


def beside(
    text: ScannedText, division: Division, typed: str, training: Training
) -> tuple[ScholarsDivision, ScholarsTest]:
    named = tuple(hand for hand in training.reference.hands if hand != NONE_OF_THESE)
    theirs = scholars_division(typed, text.text, named)
    return theirs, tested_division(division, theirs.starts, theirs.hands, named)
