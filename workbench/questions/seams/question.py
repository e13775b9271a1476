"""This module defines the question of where the hand changes inside one text."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.analysis.arrays import Ints
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.analysis.features.windows import Windows
from workbench.analysis.prepared_corpus import sifted
from workbench.analysis.seams.axes import AxisKind
from workbench.analysis.seams.comparison import grammar_shares
from workbench.analysis.seams.known_texts import bands, false_alarms, planted_seams, unknown_alarms
from workbench.analysis.seams.scan import Scan
from workbench.analysis.seams.scanner import Scanner
from workbench.progress import Progress
from workbench.questions.question import Question, last_stage
from workbench.questions.runner import Runner
from workbench.questions.seams.dividing import divided, tested_against
from workbench.questions.seams.editions import set_aside
from workbench.questions.seams.marked import marked_passages, trained_on_marks
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.result import Localization, LocalizeResult, SearchRecord
from workbench.questions.seams.scanned import ScannedText, named_subject
from workbench.questions.seams.strangers import StrangerWorks
from workbench.questions.seams.training import Training, TrainingChooser
from workbench.questions.seams.units import level_of, units_of
from workbench.questions.seams.unreferenced import packaged_profile
from workbench.study.selection import one_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown


def _stages(
    snapshot: Snapshot, query: LocalizeRequest, progress: Progress
) -> Iterator[LocalizeResult]:
    """Search a text for changes of author, and yield the result twice.

    The first has the curve and the changes found. The second adds how the same search fares on
    texts whose authors are known, which takes longer.
    """
    text, chooser = named_subject(snapshot.catalogue, query.text), TrainingChooser(snapshot)
    scanner, corpus = chooser.scanner, snapshot.corpus
    tokens, windows = corpus.joined(text.ids), Windows(query.window, query.step)
    axis = AxisKind(one_of(query.axis, list(AxisKind), "Axis")) if query.axis else None
    asked = snapshot.families.named([query.family]) if query.family else ()
    query.check(len(tokens))
    windows.check(text.id, len(tokens))
    level = query.by and level_of(text, query.by)

    progress("choosing the labels", 0, 0)
    if marks := marked_passages(text, query.among or query.between or ()):
        scanner, known = scanner.divisions(
            (*text.ids, marks), lambda: trained_on_marks(snapshot.corpus, text, marks)
        )
        training = Training(None, known, None)
    else:
        training = _training(chooser, text, tokens, query)
    # With other works but no two labels, the curve that those works give is the default.
    unlabelled = training.known.texts and not (training.known.hands or query.unreferenced)
    axis = axis or (AxisKind.PC1 if unlabelled else AxisKind.CONTRAST)
    if asked and axis is AxisKind.CONTRAST:
        training = replace(training, known=replace(training.known, family=asked[0]))

    progress("looking for seams", 0, 0)
    scanner, gaps, editions_differ = set_aside(scanner, text, training.known)
    corpus, tokens = scanner.corpus, scanner.corpus.joined(text.ids)
    training, division, unreferenced, strangers, namer = divided(
        snapshot, scanner, text, training, query.hands, editions_differ, progress
    )
    if axis is AxisKind.CONTRAST and not (division or training.known.pair):
        replace(query, no_references=True).check(len(tokens))

    def check(family: Family) -> None:
        progress("fitting the axis", 0, 0)
        Vectoriser.of(corpus, family, text.ids)
        if not (unreferenced and axis is AxisKind.CONTRAST):  # that axis is the division's own
            scanner.axes(training.known, axis, [family], windows.size)

    families = asked or (() if axis is AxisKind.CONTRAST else snapshot.target_families)
    families, left_out = sifted(families, check) if families else ((), ())
    scan = scanner.scan(training.known, text.ids, axis, families, windows, division, progress)
    works = snapshot.corpus.work
    own_work = (other for other, work in works.items() if work == works[text.ids[0]])
    against = query.against
    draft = LocalizeResult(
        query=query,
        text_ids=tuple(text.ids),
        axis=axis,
        family=asked[0].name if asked else None,
        families=families,
        left_out=left_out,
        training=training,
        work_of={other: corpus.work[other] for other in training.known.texts},
        held_out_with=tuple(other for other in own_work if other not in text.ids),
        scan=scan,
        unreferenced=unreferenced,
        grammar_shares=_grammar_shares(scanner, text, scan) if scan.makers else {},
        spelling=gaps,
        editions_differ=editions_differ,
        units=units_of(corpus, text, division, namer, level) if division and level else None,
        scholar=tested_against(against, text, division, training) if division and against else None,
        record=None,
    )
    yield draft
    yield replace(
        draft, record=_record(scanner, text, draft, strangers, snapshot.manifest.seed, progress)
    )


def _training(
    chooser: TrainingChooser, text: ScannedText, tokens: Ints, query: LocalizeRequest
) -> Training:
    if query.among:
        return chooser.among(text, query.partition, query.among, query.hands == len(query.among))
    if query.unreferenced:
        return chooser.without_references(text, query.partition)
    return chooser.compare(text, tokens, query.partition, query.between)


def _grammar_shares(scanner: Scanner, text: ScannedText, scan: Scan) -> dict[int, float | None]:
    corpus, profile = scanner.corpus, packaged_profile(scanner, text)
    words, habits = Vectoriser.of(corpus, WORDS, text.ids), profile.habits if profile else None
    return grammar_shares(words, corpus.joined(text.ids), scan.makers, habits)


def _record(
    scanner: Scanner,
    text: ScannedText,
    draft: LocalizeResult,
    strangers: StrangerWorks | None,
    seed: int,
    progress: Progress,
) -> SearchRecord:
    """Measure how the search behind `draft` fares on texts whose authors are known.

    `strangers` holds the works to try it on if it had no candidate authors. The record is archived,
    since many requests share it.
    """
    known, scan = draft.training.known, draft.scan
    packaged = packaged_profile(scanner, text) if strangers else None

    def measure() -> SearchRecord:
        alarms = planted = None
        if strangers is not None:
            alarms = unknown_alarms(*strangers.counted(WORDS), scan.length, packaged, progress)
        elif scan.finding:
            alarms = false_alarms(scanner, known, scan.length, progress)
            planted = planted_seams(scanner, known, scan.length, seed, progress)
        limits = bands(scanner, known, draft.axis, draft.families, scan.windows.size, progress)
        return SearchRecord(alarms, planted, limits)

    search = strangers and strangers.key, bool(packaged), bool(scan.finding), scan.length, seed
    key = "search record", known, search, draft.axis, draft.families, scan.windows.size
    return scanner.corpus.kept(key, measure)


LOCALIZE = Question(
    "localize",
    last_stage(_stages),
    shown=lambda snapshot, result: Shown.of(result.text_ids),
    borrows=lambda result: result.unreferenced is not None,
    run_in_stages=_stages,
)


def localize(runner: Runner, query: LocalizeRequest) -> Localization:
    """Ask where the author changes in a text, and return the result with the printed text."""
    return runner.ask(LOCALIZE, query).beside_text(runner.snapshot)
