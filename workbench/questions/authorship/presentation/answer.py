"""This module says in a sentence or two who wrote a text."""

from collections import Counter
from collections.abc import Sequence

from workbench.analysis.authorship.answer import Answer
from workbench.analysis.authorship.choice import Outcome
from workbench.errors import InputError
from workbench.questions.authorship.cases import Case
from workbench.questions.authorship.presentation.attribution import (
    answer_words,
    choice_sentence,
    named_cautions,
)
from workbench.questions.authorship.presentation.claims import cautions
from workbench.questions.authorship.presentation.reasons import headline, reason
from workbench.questions.authorship.presentation.witnesses import ranks_sentence
from workbench.questions.authorship.result import ChoiceResult, ClaimResult
from workbench.questions.section import MOST_ANSWERS
from workbench.questions.wording import count, joined
from workbench.study.snapshot import Snapshot


def whose_answer(title: str, result: ClaimResult | ChoiceResult) -> str:
    """Return the answer to a claim or a choice of candidate, with its reason."""
    if isinstance(result, ClaimResult):
        return f"{headline(result.claim, title)} {ranks_sentence(result)}".rstrip()
    return f"Whose is {title}? {choice_sentence(result.choice)}"


def case_answer(title: str, case: Case) -> str:
    """Return the answer to who wrote a disputed text, or the reason why there is none."""
    result = case.claim if isinstance(case.claim, ClaimResult) else case.attribution
    return str(result) if isinstance(result, InputError) else whose_answer(title, result)


def case_cautions(case: Case) -> list[str]:
    """Return what may make the answer on a disputed text unsafe."""
    if isinstance(case.claim, ClaimResult):
        return cautions(case.claim)
    return [] if isinstance(case.attribution, InputError) else named_cautions(case.attribution)


def cases_question(snapshot: Snapshot, cases: Sequence[Case]) -> str:
    """Return the question that is asked of one or more disputed texts, with their titles if few."""
    titles = [snapshot.title_of(case.text) for case in cases]
    texts = joined(titles) if len(cases) <= MOST_ANSWERS else f"the {len(cases)} disputed texts"
    authors = {c.claim.claim.author if isinstance(c.claim, ClaimResult) else "" for c in cases}
    if len(authors) > 1 or "" in authors:
        return f"Who wrote {texts}?" if cases[1:] else f"Whose is {texts}?"
    return f"{'Are' if cases[1:] else 'Is'} {texts} by {min(authors)}?"


def grouped_answers(snapshot: Snapshot, cases: Sequence[Case]) -> dict[str, list[Case]]:
    """Return a sentence for each answer that any of many texts got, with the cases that got it."""
    groups: dict[str, list[Case]] = {}
    for case in cases:
        groups.setdefault(_short_answer(case), []).append(case)

    def sentence(answer: str, own: Sequence[Case]) -> str:
        titles = joined(snapshot.title_of(case.text) for case in own)
        return f"{answer}: {titles}.{_why(snapshot, own)}"

    return {sentence(answer, own): own for answer, own in sorted(groups.items())}


def _why(snapshot: Snapshot, cases: Sequence[Case]) -> str:
    """Return a sentence to append, with the commonest reason for an unsure answer, or ""."""
    claims = [case.claim.claim for case in cases if isinstance(case.claim, ClaimResult)]
    if not (reasons := Counter(claim.reason for claim in claims if claim.reason)):
        return ""
    [(commonest, times)] = reasons.most_common(1)
    first = next(claim for claim in claims if claim.reason is commonest)
    title = snapshot.title_of(first.text)
    if len(cases) == 1:
        return f" {reason(first)}"
    like = f", as for {count(times - 1, 'other')}" * (times > 1)
    return f" For {title}{like}, the reason is this. {reason(first)}"


def _short_answer(case: Case) -> str:
    if isinstance(case.claim, ClaimResult):
        claim = case.claim.claim
        words = {Answer.YES: "By {}", Answer.NO: "Not by {}", Answer.UNSURE: "Unsure whether by {}"}
        return words[claim.answer].format(claim.author)
    if isinstance(case.attribution, InputError):
        return "With no answer"
    choice = case.attribution.choice
    return "Unsure whose" if choice.outcome is Outcome.UNSURE else f"By {answer_words(choice)}"
