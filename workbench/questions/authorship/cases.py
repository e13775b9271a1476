"""This module asks all that the report and the Home tab say of the texts named as disputed."""

from dataclasses import dataclass

from workbench.analysis.samples.curves import Curves
from workbench.errors import InputError, attempt
from workbench.questions.authorship.claim_selection import claimed_author
from workbench.questions.authorship.question import ATTRIBUTE, AUTHENTICATE, CHOOSE
from workbench.questions.authorship.request import ChoiceRequest, ClaimRequest, VerificationOptions
from workbench.questions.authorship.result import AttributionResult, ChoiceResult, ClaimResult
from workbench.questions.runner import Runner
from workbench.questions.samples.question import SAMPLE_SIZE, SampleSizeRequest


@dataclass(frozen=True, eq=False)
class Case:
    """A case holds every answer about one disputed text, or the reason why each has none."""

    text: str
    claim: ClaimResult | InputError | None  # None if the text is claimed for nobody
    attribution: AttributionResult | InputError
    curves: Curves | InputError


def claim_or_choice(
    runner: Runner,
    text: str,
    author: str | None,
    options: VerificationOptions,
    among: tuple[str, ...] = (),
) -> ClaimResult | ChoiceResult:
    """Test a text's claim for an author, or with no author, ask whose it is."""
    if author:
        return runner.ask(AUTHENTICATE, ClaimRequest(text, author, options, with_evidence=True))
    return runner.ask(CHOOSE, ChoiceRequest(text, options, among))


def disputed_cases(runner: Runner) -> list[Case]:
    """Ask every question about each text that study.toml names as disputed."""
    disputed = runner.snapshot.disputed
    claims = [_claim(runner, text) for text in disputed]
    attributions = runner.ask_each(ATTRIBUTE, [ChoiceRequest(text) for text in disputed])
    samplings = [SampleSizeRequest(t, names=e.names, among=e.among) for t, e in disputed.items()]
    curves = runner.ask_each(SAMPLE_SIZE, samplings)
    return [Case(*answers) for answers in zip(disputed, claims, attributions, curves, strict=True)]


def _claim(runner: Runner, text: str) -> ClaimResult | InputError | None:
    def ask() -> ClaimResult | None:
        if (author := claimed_author(runner.snapshot, text)) is None:
            return None
        return runner.ask(AUTHENTICATE, ClaimRequest(text, author, with_evidence=True))

    return attempt(ask)
