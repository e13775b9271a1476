"""This module words the Home tab's verdict, and says what each unanswered question lacks."""

from workbench.analysis.protocol.series import Series
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.protocol.question import can_be_asked
from workbench.questions.topics import Topic
from workbench.study.labels.sheets import WORK
from workbench.study.references.own import works_by_author
from workbench.study.snapshot import Snapshot

_NEXT = {
    "unusable": "Press 1 to see which.",
    "parts": "Press 1, then a, to say whether they are.",
    "unverified": "Press 1, check how each text opens, and accept it with space.",
    "missing": "Press 4, then o, to choose known authors as controls.",
    "no reader": "Press 2, then a, for a blind reading by a second reader.",
}


def style_reply(snapshot: Snapshot, series: Series) -> tuple[str, str]:
    """Return the verdict's sentence (empty if there is none) and a hint on what to do next."""
    authors = works_by_author(snapshot)
    statement = state(series)
    if not can_be_asked(snapshot, series):
        return "", "Not asked: it takes several works by each of two authors (tabs 1 and 2)."
    if statement is None or series.verdict is None:
        if authors[1] < 2:
            return "", "With one work an author this cannot be tested, but the others can."
        return "", "Not asked yet. Press 4, then l, to choose the labels to test."
    kinds = (obstacle.kind for obstacle in series.verdict.obstacles)
    usual, said = (
        "Its tab says what would settle it." if statement.remedies else "",
        statement.sentence,
    )
    if test := series.target and series.target.separation:
        said += f" ({len(test.labels):,} texts under {len(test.classes):,} labels.)"
    others = set(snapshot.labels.analyst) - {
        WORK,
        series.target.plan.names if series.target else "",
    }
    another = "On its tab, l tests another column." * bool(others and not statement.remedies)
    return said, _NEXT.get(next(kinds, ""), usual or another)


def invitations(snapshot: Snapshot) -> dict[Topic, str]:
    """Return the hint to show under each unanswered question, other than the one about style."""
    texts, authors = len(snapshot.corpus.work), works_by_author(snapshot)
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
            else "This needs three texts. On tab 1, a can add some, or divide one into chapters."
        ),
        Topic.LENGTH: "Press 6 to measure it for one text." if authors[1:] else "",
        Topic.WHEN: "The dates are too few so far. Enter lists them, and d there types one.",
    }
