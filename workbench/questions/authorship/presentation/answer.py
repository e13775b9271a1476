"""This module says in a sentence or two who wrote a text."""

from workbench.errors import InputError
from workbench.questions.authorship.cases import Case
from workbench.questions.authorship.presentation.attribution import choice_sentence
from workbench.questions.authorship.presentation.reasons import headline
from workbench.questions.authorship.presentation.witnesses import ranks_sentence
from workbench.questions.authorship.result import ChoiceResult, ClaimResult


def whose_answer(title: str, result: ClaimResult | ChoiceResult) -> str:
    """Return the answer to a claim or a choice of candidate, with its reason."""
    if isinstance(result, ClaimResult):
        return f"{headline(result.claim, title)} {ranks_sentence(result)}".rstrip()
    return f"Whose is {title}? {choice_sentence(result.choice)}"


def case_answer(title: str, case: Case) -> str:
    """Return the answer to who wrote a disputed text, or the reason why there is none."""
    result = case.claim if isinstance(case.claim, ClaimResult) else case.attribution
    return str(result) if isinstance(result, InputError) else whose_answer(title, result)
