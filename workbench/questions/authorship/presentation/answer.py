"""This module says in a sentence or two who wrote a text."""

from collections.abc import Iterator, Sequence
from functools import partial

from workbench.analysis.authorship.choice import Choice
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.questions.authorship.claims import Judgement
from workbench.questions.authorship.disputed import Case, judged_as_kept
from workbench.questions.authorship.presentation import claims
from workbench.questions.authorship.presentation.attribution import choice_sentence
from workbench.study.snapshot import Snapshot


def whose_answer(title: str, judgement: Judgement | None, choice: Choice | None = None) -> str:
    """Return the answer to who wrote a text, from the choice of candidate or else the judgement.

    Any caution about genre in the judgement is added.
    """
    if choice:
        said = f"Whose is {title}? {choice_sentence(choice)}"
    else:
        said = claims.headline(judgement.claim, title) if judgement else ""
    return f"{said} {claims.genre_caution(judgement)}".rstrip() if judgement else said


def disputed_answers(snapshot: Snapshot, texts: Sequence[str], progress: Progress) -> Iterator[str]:
    """Judge each of these disputed texts, and yield its answer or the reason why it has none."""
    for text in texts:
        outcome = attempt(partial(judged_as_kept, snapshot, text, progress))
        title = snapshot.title_of(text)
        yield str(outcome) if isinstance(outcome, InputError) else whose_answer(title, *outcome)


def case_answer(snapshot: Snapshot, case: Case) -> str:
    """Return the answer to who wrote a disputed case's text, or the reason why there is none."""
    title, ascription = snapshot.title_of(case.text), case.ascription
    if isinstance(case.judgement, Judgement):
        return whose_answer(title, case.judgement)
    if isinstance(ascription, InputError):
        return str(ascription)
    return whose_answer(title, ascription.named, ascription.choice)
