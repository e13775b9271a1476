"""This module defines the question of when texts were written."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.analysis.dating.dated_works import FEWEST_DATES, Scope
from workbench.analysis.dating.dater import Dater
from workbench.analysis.dating.dates import whole_year, year_words
from workbench.analysis.dating.estimate import Estimate, Outcome
from workbench.analysis.dating.ordering import FEWEST_WORKS, SHORTEST, order_works, stages_of_years
from workbench.analysis.references.references import Work
from workbench.errors import InputError, listing
from workbench.progress import Progress
from workbench.questions.dating.material import Material
from workbench.questions.dating.result import Chronology, DatingRequest
from workbench.questions.question import Question
from workbench.questions.runner import Runner
from workbench.questions.wording import count
from workbench.study.manifest.views import DATING_KINDS, ViewEntry
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Shown


def _run(snapshot: Snapshot, request: DatingRequest, progress: Progress) -> Chronology:
    material = Material(snapshot, request.view)
    texts = list(dict.fromkeys(map(snapshot.usable_text, request.texts)))
    can_date = _dater(material, progress).can_test
    if request.view.kind == "timeline" and can_date:
        result = _timeline(material, request.view, texts or material.undated(), progress)
    elif request.view.kind == "order" or material.stages or not _has_dates(material):
        result = _order(material, request.view, texts, progress)
    else:
        raise _too_few_dates(material)
    problems = [*material.dated.problems, *material.problems, *result.problems]
    return replace(result, problems=list(dict.fromkeys(problems)))


DATE = Question("date", _run, lambda _, result: Shown.of(result.titles), lambda result: False)


def kept_requests(snapshot: Snapshot) -> list[DatingRequest]:
    """Return a request for each view of time that study.toml keeps for the report."""
    return [DatingRequest(view) for view in snapshot.manifest.view if view.kind in DATING_KINDS]


def reported_chronologies(runner: Runner) -> list[Chronology | InputError]:
    """Return the kept views of time or, if there are none, any that the study's dates allow."""
    if kept := kept_requests(runner.snapshot):
        return runner.ask_each(DATE, kept)
    outcomes = runner.ask_each(DATE, [DatingRequest()] * runner.snapshot.has_dates)
    return [outcome for outcome in outcomes if isinstance(outcome, Chronology)]


def _has_dates(material: Material) -> bool:
    return bool(material.dated.years or material.dated.problems)


def _dater(material: Material, progress: Progress) -> Dater:
    manifest = material.snapshot.manifest
    settings = material.family, manifest.seed, manifest.thresholds.alpha, progress
    return Dater(material.corpus, material.dated.years, *settings)


def _blank(material: Material, view: ViewEntry, asked: Sequence[str]) -> Chronology:
    snapshot, texts = material.snapshot, [*material.texts, *asked]
    titles = {text: snapshot.title_of(text) for text in texts}
    typed = {text: material.typed[text] for text in texts if text in material.typed}
    alpha = snapshot.manifest.thresholds.alpha
    return Chronology(view, material.column, material.family, alpha, titles, typed, (), asked)


def _timeline(
    material: Material, view: ViewEntry, texts: Sequence[str], progress: Progress
) -> Chronology:
    dater, estimates = _dater(material, progress), []
    for done, text in enumerate(texts):
        progress("Dating the texts", done, len(texts))
        own = material
        if text not in material.corpus.tokens:  # a passage has a corpus of its own
            own = Material(material.snapshot.for_text(text)[0], view)
        author = own.author_of(text)
        if text not in own.comparable:
            estimates.append(Estimate(text, author, Outcome.UNCOUNTABLE))
        else:
            estimates.append(
                (dater if own is material else _dater(own, progress)).date(text, author)
            )
    drifts = dater.drifts(any(found.scope is Scope.ACROSS_AUTHORS for found in estimates))
    tested = {work for drift in drifts for work in drift.dated.works}
    problems = []
    if untested := [work.texts[0] for work in material.dated.years if work not in tested]:
        cause = (
            "nothing is learnt from a text that has no author, or whose author has too few dates"
        )
        remedy = f"An author's own drift takes works of {FEWEST_DATES} different years."
        problems.append(InputError(listing(untested, 4), cause, remedy))
    blank = _blank(material, view, texts)
    return replace(blank, drifts=drifts, estimates=estimates, problems=problems)


def _too_few_dates(material: Material) -> InputError:
    """Return the error that says why the dates allow no test, and names any that were left out."""
    years, problems = material.dated.years, [*material.dated.problems, *material.problems]
    different = set(map(whole_year, years.values()))
    if len(different) == 1 < len(years):
        cause = f"all {len(years):,} dated works are of one year, {year_words(*different)}"
    elif len(different) < FEWEST_DATES:
        cause = f"there are too few dated works: {len(years):,}, of {count(len(different), 'year')}"
    else:
        cause = "there are too few dated works by any one author"
    cause += "".join(f". {fault.subject}: {fault.cause}" for fault in problems[:3])
    remedy = (
        f"A test of drift takes one author's works of {FEWEST_DATES} different years. Date more, "
        "or ask for an order of the works (--order)."
    )
    return InputError(f'Column "{material.column}"', cause, remedy)


def _order(
    material: Material, view: ViewEntry, texts: Sequence[str], progress: Progress
) -> Chronology:
    """Order each author's works, and place the texts, by default those that are in no order."""
    canons: dict[str, list[Work]] = {}
    for work in material.works:
        if work.tokens >= SHORTEST:
            canons.setdefault(work.author, []).append(work)
    if len(canons) > 1:
        canons.pop("", None)
    if not (canons := {a: works for a, works in canons.items() if len(works) >= FEWEST_WORKS}):
        undated = "" if _has_dates(material) else "there are no dated works, and "
        works_needed = f"{FEWEST_WORKS} works by one author, each of {SHORTEST:,} words"
        cause = f"{undated}an order takes {works_needed}"
        remedy = "Give dates in a column named date, or label more works with their author."
        raise InputError(str(material.snapshot.folder), cause, remedy)
    ordered = {text for works in canons.values() for work in works for text in work.texts}
    placed = [text for text in texts or material.texts if text not in ordered]
    others = dict(_placeable(material, placed, list(canons)))
    orderings = [
        order_works(
            material.corpus,
            works,
            _stages(material, works),
            [text for text, name in others.items() if name == author],
            material.family,
            material.snapshot.manifest.seed,
            progress,
        )
        for author, works in canons.items()
    ]
    problems = []
    said = () if texts else material.left_out
    if unplaced := [text for text in placed if text not in others and text not in said]:
        cause = f"an order has only whole texts of {SHORTEST:,} words or more, in its language"
        remedy = f"Its author also needs {FEWEST_WORKS} works."
        problems.append(InputError(listing(unplaced, 4), cause, remedy))
    undatable = texts if view.kind == "timeline" else ()
    estimates = [Estimate(text, material.author_of(text), Outcome.FEW_DATES) for text in undatable]
    blank = _blank(material, view, texts)
    return replace(blank, orderings=orderings, estimates=estimates, problems=problems)


def _stages(material: Material, works: Sequence[Work]) -> dict[str, int]:
    """Return which of an author's works are called early or late, or else are so by their years."""
    said = {work.name: material.stages[work.name] for work in works if work.name in material.stages}
    return said or stages_of_years(works, material.dated.years)


def _placeable(
    material: Material, texts: Sequence[str], authors: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """Yield those of these texts that can be placed in an author's order, each with that author."""
    for text in texts:
        author = material.author_of(text)
        if len(authors) == 1 and not (author and authors[0]):  # one of the two has no name
            author = authors[0]
        measurable = text in material.comparable and material.corpus.length[text] >= SHORTEST
        if measurable and author in authors:
            yield text, author
