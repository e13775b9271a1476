"""This module divides a text among authors, and then gives each scene or chapter to one."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from workbench.analysis.arrays import Floats
from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.prepared_corpus import frozen
from workbench.analysis.seams.baseline import Baseline
from workbench.analysis.seams.comparison import ScholarsTest, resemblance, tested_division
from workbench.analysis.seams.division import NONE_OF_THESE, FittedDivision, Stretch
from workbench.analysis.seams.scanner import Scanner
from workbench.analysis.seams.styles import LanguageProfile, enough, styles
from workbench.analysis.seams.unknown import UnknownHands, with_known_hand
from workbench.analysis.segmenters.seam import SHORTEST_TEXT
from workbench.errors import InputError, listing
from workbench.progress import Progress
from workbench.questions.seams.scanned import ScannedText
from workbench.questions.seams.scholars import ScholarsDivision, scholars_division
from workbench.questions.seams.strangers import StrangerWorks, strangers_to
from workbench.questions.seams.training import Training
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot

MOST_UNITS = 1000


@dataclass(frozen=True)
class Unreferenced:
    """This describes a search for changes of author that had no known works by the candidates.

    It says how many works by other authors the features were learnt from, and how often a text by
    one author divides as strongly.
    """

    stranger_works: int  # 0 if only the text itself was used
    single_author_rates: dict[int, float]
    """This maps a seam's token to the share of one-author novels that divide as strongly."""


class Divided(NamedTuple):
    """This is a text's division among authors, with the training set that was used.

    With known authors, that set's `pair` now names the two between whom the curve is drawn.
    """

    training: Training
    division: FittedDivision | None = None  # None if the text is too short
    unreferenced: Unreferenced | None = None
    strangers: StrangerWorks | None = None  # given if there were no references


def divided(
    snapshot: Snapshot,
    scanner: Scanner,
    text: ScannedText,
    training: Training,
    count: int | None,
    progress: Progress,
) -> Divided:
    """Divide a text among the candidate authors in `training`, or else among unknown authors.

    The search for unknown authors is used if there are fewer than two candidates. `count` is the
    number of authors, if the user has given it. A text that is too short gets no division.
    """
    known, corpus = training.known, scanner.corpus
    if text.edges[-1] < SHORTEST_TEXT:
        return Divided(training)
    if len(known.hands) > 1:
        if known.family:
            Vectoriser.of(corpus, known.family, text.ids)  # it refuses a text that lacks the layer
        tokens = scanner.fitted(known).stream.joined(text.ids)
        key = *text.ids, frozen(known.compared), known.hands, known.family, known.rivals, count
        division = scanner.divisions(
            key, lambda: scanner.divide(known, tokens, text.starts, all_present=bool(count))
        )
        first, second = (division.hands[pole] for pole in division.poles)
        return Divided(replace(training, known=replace(known, pair=(first, second))), division)
    strangers = strangers_to(snapshot, text, training.partition, progress)
    division, unreferenced = scanner.divisions(
        (*text.ids, strangers.key, known.family, count),
        lambda: _without_references(scanner, text, strangers, known.family, count, progress),
    )
    for hand in known.hands:
        division = with_known_hand(division, hand, division.contrasts.stream.joined(known.compared))
    return Divided(training, division, unreferenced, strangers)


def _without_references(
    scanner: Scanner,
    text: ScannedText,
    strangers: StrangerWorks,
    family: Family | None,
    count: int | None,
    progress: Progress,
) -> tuple[FittedDivision, Unreferenced]:
    """Divide a text among unknown authors, on common words or on another feature family.

    `strangers` holds other authors' works, from which the features are learnt if there are enough.
    `count` is the number of authors, if it is given. The threshold for a change was measured on
    common words alone. So, with no `count`, another family divides a text only if they do too, and
    is given their rate of false alarms, which it then cannot exceed.
    """

    def search(counted: Family) -> tuple[UnknownHands, int]:
        theirs, works = strangers.counted(counted)
        profile = None
        if enough(works.values()):
            key = strangers.key, counted
            profile = scanner.profiles(key, lambda: LanguageProfile.of(theirs, [*works.values()]))
        vectoriser = Vectoriser.of(scanner.corpus, counted, text.ids)
        hands = UnknownHands(vectoriser, vectoriser.stream.joined(text.ids), text.starts, profile)
        return hands, len(works) if profile else 0

    hands, stranger_works = search(WORDS)
    division = by_words = hands.divide(count, progress)
    baseline = Baseline(bool(stranger_works))
    if family:
        hands, stranger_works = search(family)
        allowed = count or by_words.finding.seams
        division = hands.divide(count, progress) if allowed else hands.undivided(hands.halved()[1])
    rates = {
        seam.token: baseline.as_strong(
            text.edges[-1], by_words.finding.best.strength if family else seam.strength
        )
        for seam in (*division.finding.seams, division.finding.best)
    }
    return division, Unreferenced(stranger_works, rates)


@dataclass(frozen=True, eq=False)
class Units:
    """These are a text's books, chapters or scenes, each with the author that it is given to.

    `resemblance` holds the cosine similarity in style between every two of them.
    """

    level: str
    stretches: list[Stretch]
    citations: list[str]
    resemblance: Floats  # NaN on the diagonal, and for one too short to compare


def level_of(text: ScannedText, name: str) -> str:
    """Return the text's level, such as "scene", that a typed name means, or raise InputError."""
    levels = {fold(level): level for level in text.text.divisions}
    if (level := levels.get(fold(name), levels.get(fold(name).removesuffix("s")))) is None:
        remedy = "Give it headings with `cite` in study.toml, or leave --by out."
        remedy = f"It has: {listing(levels.values())}." if levels else remedy
        raise InputError(text.id, f'it is not divided by "{name}"', remedy)
    if (count := len(text.text.divisions[level].units)) > MOST_UNITS:
        cause = f"it has {count:,} of the level {level}, and {MOST_UNITS:,} can be listed"
        raise InputError(text.id, cause, f"Choose a larger one of: {listing(levels.values())}.")
    return level


def units_of(corpus: Corpus, text: ScannedText, division: FittedDivision, level: str) -> Units:
    """Give each chapter or scene to the author who has most of it, and compare their styles.

    `level` names the kind of unit, such as "scene".
    """
    spans, points = text.text.division_spans(level), division.evidence
    if not division.own_axis:
        points = styles(Vectoriser.of(corpus, WORDS, text.ids), corpus.joined(text.ids)).values
    return Units(
        level,
        [division.over(start, stop) for start, stop in spans.tolist()],
        [text.text.cite(start, level) for start, _ in spans.tolist()],
        resemblance(points, spans),
    )


def tested_against(
    typed: str, text: ScannedText, division: FittedDivision, training: Training
) -> tuple[ScholarsDivision, ScholarsTest]:
    """Read a scholar's typed division, and test how well the division found agrees with it."""
    named = tuple(hand for hand in training.known.hands if hand != NONE_OF_THESE)
    theirs = scholars_division(typed, text.text, named)
    return theirs, tested_division(division, theirs.starts, theirs.hands, named)
