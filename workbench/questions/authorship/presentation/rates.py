"""This module words a claim's likelihood ratio and error rates, and names whom they are against."""

from workbench.analysis.authorship import casebook_rates
from workbench.analysis.authorship.answer import AbstentionReason, Answer, Ground
from workbench.analysis.authorship.authentication import Authentication
from workbench.analysis.authorship.impostors import ROUNDS
from workbench.analysis.calibration.rates import Rate
from workbench.errors import InputError, listing
from workbench.questions.authorship.result import ClaimResult
from workbench.questions.wording import NONE, family_words, percent

_UNTESTED = {
    AbstentionReason.SHARED_PASSAGES,
    AbstentionReason.SAME_WORK,
    AbstentionReason.NO_STRANGERS,
    AbstentionReason.FEW_STRANGERS,
    AbstentionReason.SHORT,
}


def error_rates(claim: Authentication) -> tuple[Rate, Rate] | None:
    """Return the rates of a wrong yes and a wrong no that bear on a claim, if it was tested.

    They are against the author's peers in the study, or else those of the casebook.
    """
    if trials := claim.trials:
        return trials.rates.wrong_yes, trials.rates.wrong_no
    if claim.reason in _UNTESTED or claim.own_works is None:
        return None
    return casebook_rates.WRONG_YES, casebook_rates.WRONG_NO


def rate_words(rate: Rate) -> str:
    """Format a rate with its 95% interval, as in "3 of 52 (2-16%)"."""
    low, high = (round(100 * end) for end in rate.interval)
    # A work of several passages may be answered wrongly in only some of them.
    times = (
        f"{rate.count:.0f}"
        if abs(rate.count - round(rate.count)) < 0.01
        else f"about {round(rate.count)}"
    )
    return f"{times} of {rate.trials:,} ({low}-{percent(max(high, 1) / 100)})"


def ratio(claim: Authentication) -> str:
    """Format the likelihood ratio as odds, such as "40 : 1", with a + if it is at its bound."""
    if (weighing := claim.comparison.weighing) is None:
        return NONE
    log, curve = weighing.log10_lr, weighing.curve
    times = 10 ** abs(log)
    size = f"{times:.1f}" if times < 9.95 else f"{times:,.0f}"
    size += "+" if log in curve.bounds and log else ""
    return f"{size} : 1" if log >= 0 else f"1 : {size}"


def ratio_sentence(claim: Authentication) -> str:
    """Put the likelihood ratio into words, or return "" if the claim has none."""
    if claim.log10_lr is None:
        return ""
    odds = ratio(claim).removesuffix(" : 1").removeprefix("1 : ")
    times = f"at least {odds[:-1]}" if odds.endswith("+") else odds
    peers = claim.comparison.peers
    named = f"the nearest peers ({listing(peers, 3)})" if peers[1:] else peers[0]
    first, second = (claim.author, named)[:: 1 if claim.log10_lr >= 0 else -1]
    caveat = claim.answer is not Answer.YES and claim.log10_lr > 0
    imitator = ", but an imitator's could be too" if caveat else ""
    figure = "lead" if claim.by_lead else "score"
    return f"Its {figure} is {times} times as likely from {first} as from {second}{imitator}."


def errors_sentence(claim: Authentication) -> str:
    """Say how often known claims like this one are answered wrongly, or return "" if untested."""
    if error_rates(claim) is None:
        return ""
    wrong_yes, wrong_no = map(rate_words, (casebook_rates.WRONG_YES, casebook_rates.WRONG_NO))
    if (trials := claim.trials) is None:
        peers = claim.comparison.peers
        lacking = (
            f"{claim.author}'s peers in the study have too few works for a ratio."
            if peers
            else f"No stranger is of {claim.author}'s kind, so there is no ratio, and to stand far "
            "above the strangers shows nothing."
        )
        return (
            f"{lacking} In the casebook of known cases, a peer's work gets a yes in {wrong_yes}, "
            f"and a genuine work a no in {wrong_no}."
        )
    said = (
        f"At {trials.tokens:,} words, that test gives a peer's work a yes in "
        f"{rate_words(trials.rates.wrong_yes)}, and a genuine work a no in "
        f"{rate_words(trials.rates.wrong_no)}."
    )
    if (claim.answer, claim.ground) == (Answer.NO, Ground.OWN_WORKS):
        said += f" In the casebook, the other witnesses give a genuine work a no in {wrong_no}."
    return said


def impostors_sentence(result: ClaimResult) -> str:
    """Give the second opinion of General Impostors, or return "" if there are no strangers."""
    if isinstance(score := result.impostors, InputError):
        return f"General Impostors has no score. {score}"
    if score is None:
        return ""
    return (
        f"General Impostors, which decides nothing: a work of {result.claim.author}'s is the "
        f"nearest in {round(score * ROUNDS)} rounds of {ROUNDS}, on "
        f"{family_words(result.impostors_family)}. An imitator is often nearest to the model too."
    )
