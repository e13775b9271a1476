"""This module answers each of a scholar's five questions in a sentence or two.

The Home tab, `workbench run` and the report's first page all give these answers.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial
from statistics import median_low

from workbench.analysis.authorship.choice import Choice
from workbench.errors import InputError, attempt
from workbench.progress import Progress
from workbench.report.authorship import claims
from workbench.report.authorship.attribution import choice_sentence
from workbench.report.explore import words
from workbench.report.seams import hands
from workbench.report.seams.words import alarm_rate
from workbench.report.wording import count
from workbench.study.authorship.claims import Judgement
from workbench.study.authorship.disputed import Case, judged_as_kept
from workbench.study.explore.views import Exploration
from workbench.study.seams.scans import Localization
from workbench.study.snapshot import Snapshot

_STEADY = 2000  # words; Eder (2017) finds few texts that can be attributed on fewer


class Question(StrEnum):
    """These are the five questions that a study can answer, worded as the user sees them."""

    STYLE = "Does the style follow the labels?"
    PARTS = "Who wrote which part?"
    WHOSE = "Is it by X, or by none of these?"
    LIKE = "What resembles what, and by which words?"
    LENGTH = "Is it long enough to tell?"


def style_question(snapshot: Snapshot) -> str:
    """Return the question of whether style follows the labels, naming any target's partition."""
    if not snapshot.targets:
        return Question.STYLE
    return f"Does the style follow {snapshot.targets[0].names}?"


def division_answer(seen: Localization) -> str:
    """Return the answer to who wrote which part of a text, with the error rate if it is divided."""
    family = seen.training.reference.family
    said = f"{seen.text.title}{f', by {family.name}' if family else ''}. {hands.answer(seen)}"
    if not seen.scan.seams:
        return said
    if seen.unreferenced:
        rate = hands.usual_rate(seen, min(seen.scan.seams, key=lambda seam: seam.strength))
    else:
        rate = (
            "the search fails on known works" if seen.axis_fails else alarm_rate(seen.false_alarms)
        )
    caveat = " Their editions differ in spelling." if seen.spelling else ""
    return f"{said} {rate[0].upper()}{rate[1:]}.{caveat}"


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


def view_answer(seen: Exploration) -> str:
    """Return the sentences that sum up a Zeta or tree view, or "" for any other view."""
    if seen.view.kind == "zeta":
        return f"The words of {' and '.join(seen.sides())}. {words.zeta_sentence(seen.zeta())}"
    return " ".join(words.tree_sentences(seen)) if seen.view.kind == "tree" else ""


def length_answer(snapshot: Snapshot) -> str:
    """Return a sentence on whether the texts are long enough, judged from their lengths alone."""
    sizes = list(snapshot.instrument.corpus.length.values())
    usual = f"{_STEADY:,} words, the least that usually serves"
    if len(sizes) == 1:
        side = "under" if sizes[0] < _STEADY else "at or above"
        return f"It has {count(sizes[0], 'word')}: {side} {usual}."
    if short := sum(size < _STEADY for size in sizes):
        how_many = f"{short:,} of {len(sizes):,} texts {'is' if short == 1 else 'are'}"
        return f"{how_many} under {usual} (median {median_low(sizes):,})."
    return f"All {len(sizes):,} texts reach {usual}." if sizes else ""
