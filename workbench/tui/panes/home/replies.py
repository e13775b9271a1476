"""This module words the Home tab's replies: an answer, or what is lacking and the key to press."""

from collections.abc import Iterator
from functools import partial

from workbench.analysis.protocol.series import Series
from workbench.errors import InputError, attempt
from workbench.questions.authorship.cases import claim_or_choice
from workbench.questions.authorship.claim_selection import claimed_author
from workbench.questions.authorship.presentation.answer import whose_answer
from workbench.questions.authorship.request import VerificationOptions
from workbench.questions.dating.presentation.words import answers
from workbench.questions.dating.question import reported_chronologies
from workbench.questions.explore.presentation.answer import view_answer
from workbench.questions.explore.question import EXPLORE
from workbench.questions.explore.result import Exploration
from workbench.questions.explore.settings import kept_views, view_of
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.runner import Runner
from workbench.questions.seams.presentation.answer import division_answer
from workbench.questions.seams.saved_analyses import kept_divisions
from workbench.questions.topics import Topic
from workbench.study.references.own import own_references
from workbench.study.snapshot import Snapshot

_MOST_DISPUTED = _MOST_DATES = 2
_LARGEST_TREE = 300  # texts; a larger tree is computed only when the user asks for it
_NEXT = {
    "unusable": "Press 1 to see which.",
    "parts": "Press 1, then W, to say whether they are.",
    "unverified": "Press 1, check how each text opens, and accept it with a (A for all).",
    "missing": "Press 4, then o, to choose known authors as controls.",
    "no reader": "Press 2, then b, for a second reader.",
}


def _authors(snapshot: Snapshot) -> list[int]:
    """Return the number of works by each of the study's own known authors, largest first."""
    names = attempt(snapshot.names_partition)
    work = snapshot.corpus.work
    works: dict[str, set[str]] = {}
    for text, name in (
        own_references(snapshot, names).labels if isinstance(names, str) else {}
    ).items():
        works.setdefault(name, set()).update([work[text]] if text in work else [])
    return sorted((len(its_works) for its_works in works.values()), reverse=True)


def style_reply(snapshot: Snapshot, series: Series) -> tuple[str, str]:
    """Return the verdict's sentence (empty if there is none) and a hint on what to do next."""
    authors = _authors(snapshot)
    statement = state(series)
    if len(authors) < 2 and not (series.target and series.target.contest):
        return "", "Not asked: it takes several works by each of two authors (tabs 1 and 2)."
    if statement is None or series.verdict is None:
        if authors[1] < 2:
            return "", "With one work an author this cannot be tested, but the next three can."
        return "", "Not asked yet. Press 4, then p, to choose the labels to test."
    kinds = (obstacle.kind for obstacle in series.verdict.obstacles)
    usual, said = "V says what would settle it." if statement.remedies else "", statement.sentence
    if test := series.target and series.target.separation:
        said += f" ({len(test.labels):,} texts under {len(test.classes):,} labels.)"
    return said, _NEXT.get(next(kinds, ""), usual)


def invitations(snapshot: Snapshot) -> dict[Topic, str]:
    """Return the hint to show under each unanswered question, other than the one about style."""
    texts, authors = len(snapshot.corpus.work), _authors(snapshot)
    references = "t chooses the text, h the authors" if authors[1:] else "no other text is needed"
    return {
        Topic.PARTS: f"Press 3 to look for a change of hand: {references}.",
        Topic.WHOSE: (
            "Press 7, choose a text, and name an author with h."
            if authors and texts > 1
            else "This needs a known work of X. 1 adds it, 2 labels it, and 7 asks."
        ),
        Topic.LIKE: (
            "Press 5 for a tree of the texts."
            if texts > 2
            else "This needs three texts. On tab 1, + adds some, and d divides one into chapters."
        ),
        Topic.LENGTH: "Press 6 to measure it for one text." if authors[1:] else "",
        Topic.WHEN: "The dates are too few so far. Enter lists them, and E there types one.",
    }


def kept_answers(runner: Runner) -> Iterator[tuple[Topic, list[str]]]:
    """Yield questions with their answers from what the study keeps for its report, quickest first.

    If no view is kept, a tree of the texts stands in for one, provided that the study has two or
    more authors and is not too large.
    """
    disputed = list((snapshot := runner.snapshot).disputed)
    said = [str(attempt(partial(_whose, runner, text))) for text in disputed[:_MOST_DISPUTED]]
    if more := len(disputed[_MOST_DISPUTED:]):
        said.append(f"Tab 7 has {more:,} more.")
    yield Topic.WHOSE, said
    dates = [
        sentence
        for result in reported_chronologies(runner)
        for sentence in ([str(result)] if isinstance(result, InputError) else answers(result))
    ]
    more = len(dates[_MOST_DATES:])
    yield Topic.WHEN, [*dates[:_MOST_DATES], *[f"The timeline has {more:,} more."] * bool(more)]
    divisions = kept_divisions(runner)
    yield (
        Topic.PARTS,
        [str(d) if isinstance(d, InputError) else division_answer(d) for d in divisions],
    )
    views = kept_views(snapshot)
    if not views and _authors(snapshot)[1:] and len(snapshot.catalogue.ids) <= _LARGEST_TREE:
        views = [view_of(kind="tree")]
    drawn = (seen for seen in runner.ask_each(EXPLORE, views) if isinstance(seen, Exploration))
    yield Topic.LIKE, [*filter(None, map(view_answer, drawn))]


def _whose(runner: Runner, text: str) -> str:
    author = claimed_author(runner.snapshot, text)
    result = claim_or_choice(runner, text, author, VerificationOptions())
    return whose_answer(runner.snapshot.title_of(text), result)
