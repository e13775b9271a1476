"""This module says in a sentence why a claim of authorship got its answer."""

from math import inf

from workbench.analysis.authorship.answer import AbstentionReason, Answer, Ground
from workbench.analysis.authorship.authentication import FEWEST_STRANGERS, SHORTEST, Authentication
from workbench.analysis.authorship.testimony import FEWEST_WORKS, Finding
from workbench.analysis.authorship.trials import FEWEST_TRIALS
from workbench.errors import listing
from workbench.questions.wording import count, joined

_MORE_STRANGERS = "Label other authors' works, or borrow a set"
_NO_NEARER = 1.0  # a score below this is like the strangers' own
_LONG_ENOUGH = 3000  # tokens, under which length is what an author's range most often lacks


def headline(claim: Authentication, title: str = "") -> str:
    """Return a claim as a question, with its answer and the reason for that."""
    return f"Is {title or claim.text} by {claim.author}? {claim.answer.upper()}. {reason(claim)}"


def reason(claim: Authentication) -> str:
    """Say why a claim got the answer that it did, and if it is unsure, what would settle it."""
    name, own = claim.author, f"{claim.author}'s own works"
    peers = _peers(claim)
    if claim.reason:
        return _why_unsure(claim, claim.reason)
    if claim.answer is Answer.YES and claim.ground is Ground.OWN_WORKS:
        return (
            f"It is as near to {name} as {own} are, in {_witnesses(claim, Finding.FITS)}, and "
            "that range is too narrow for most imitators."
        )
    if (
        (weighing := claim.comparison.weighing)
        and weighing.by_lead
        and claim.ground is Ground.PEERS
    ):
        if claim.answer is Answer.YES:
            return f"It is nearer to {name} than to {peers}, by as much as {own} are."
        return f"It leans to {peers} rather than to {name}, as none of {own} does."
    if claim.answer is Answer.YES:
        return f"It is nearer to {name} than other writers of the kind come ({peers})."
    if claim.without_metre is Answer.UNSURE:
        doubted = _witnesses(claim, Finding.DOUBTFUL, Finding.OUTSIDE)
        return (
            f"In metre it lies far outside the range of {own}, and in {doubted} it is further "
            "than nine in ten of them."
        )
    if claim.ground is Ground.OWN_WORKS:
        too = ", and far outside it in metre" if claim.metre and claim.metre.rejects else ""
        return f"It lies outside the range of {own}, in {_witnesses(claim, Finding.OUTSIDE)}{too}."
    others = f"those of peers ({peers})" if claim.ground is Ground.PEERS else "a stranger's"
    tested = f", and is lower than that of any of {own}" if claim.comparison.own else ""
    return f"Its score is more like {others} than like {name}'s{tested}."


def _peers(claim: Authentication) -> str:
    """Name the nearest few of the author's peers, or return "" if there are none."""
    peers = claim.comparison.peers
    return listing(peers, 3) if peers[3:] or not peers else joined(peers)


def _witnesses(claim: Authentication, *findings: Finding) -> str:
    """Name the witnesses that gave any of these findings, or return "" if none did."""
    testimonies = claim.own_works.testimonies if claim.own_works else ()
    names = [testimony.witness for testimony in testimonies if testimony.finding in findings]
    return joined(names) if names else ""


def _why_unsure(claim: Authentication, reason: AbstentionReason) -> str:
    name, own = claim.author, f"{claim.author}'s own works"
    passing = [control.text for control in claim.controls if control.answer is Answer.YES]
    doubted = _witnesses(claim, Finding.DOUBTFUL, Finding.OUTSIDE)
    return {
        AbstentionReason.SHARED_PASSAGES: "It shares passages with "
        f"{listing(claim.overlapping, 3)}, so any likeness to {name} may be copied. "
        "Cut them out of it.",
        AbstentionReason.SAME_WORK: f"All that is known of {name} is the rest of the same work, "
        "which shares its subject. Label another work.",
        AbstentionReason.NO_STRANGERS: "There are no strangers in its language to measure "
        f"nearness by. {_MORE_STRANGERS}.",
        AbstentionReason.FEW_STRANGERS: f"With {count(claim.stranger_authors, 'other author')}, "
        f"nothing shows how near an outsider comes to {name}. {_MORE_STRANGERS}: it takes "
        f"{FEWEST_STRANGERS} authors.",
        AbstentionReason.SHORT: f"It has {count(claim.tokens, 'word')}, and an answer needs "
        f"{SHORTEST}.",
        AbstentionReason.FEW_TRIALS: f"Its score cannot be weighed: that takes {FEWEST_TRIALS} "
        "authors who each have two known works. Label more works, or borrow a set.",
        AbstentionReason.NO_POWER: _no_power(claim),
        AbstentionReason.DISAGREEMENT: _disagreement(claim),
        AbstentionReason.CONTROL_PASSES: f"It passes for {name}'s, but so does "
        f"{listing(passing, 3)}, which is not. The test cannot tell {name} from an imitator.",
        AbstentionReason.KNOWN_IMITATION: f"It is marked as not {name}'s, and yet it passes. "
        f"If the mark is right, the test cannot tell {name} from an imitator.",
        AbstentionReason.BORROWED_PHRASES: f"It passes for {name}'s only with the phrases that it "
        f"shares with {own}, and it shares more than any of them does.",
        AbstentionReason.NEARER_STRANGER: f"It could pass for {name}'s, but it is nearer still to "
        f"{claim.comparison.nearer}.",
        AbstentionReason.BELOW_OWN_RANGE: f"It is further from {name} than nine in ten of {own}"
        + (f", in {doubted}" if doubted else ", by its score among the strangers")
        + ", but that is not enough to rule it out.",
        AbstentionReason.UNLIKE_ITS_TIME: f"It could pass for {name}'s, but not for a work of its "
        "date. Either the date or the claim may be wrong.",
        AbstentionReason.DRIFT: f"It is unlike {name}'s works as a whole, but the drift of the "
        "style could explain that, at its date.",
        AbstentionReason.AS_LOW_AS_OWN: f"Its score is more like a peer's than like {name}'s, but "
        f"one of {own} scores as low.",
        AbstentionReason.WEAK_EVIDENCE: _weak_evidence(claim),
    }[reason]


def _weak_evidence(claim: Authentication) -> str:
    """Say where a text stands between the author's works and the peers', as its picture shows."""
    own, weighing = f"{claim.author}'s own works", claim.comparison.weighing
    peers = f"the works of {_peers(claim)}"
    above_peers = weighing is not None and weighing.figure > max(weighing.rivals, default=inf)
    below_own = bool(weighing and weighing.own and weighing.figure < weighing.own.lowest)
    if above_peers and below_own:
        return f"It scores between {own} and {peers}, and too far from both to decide."
    if above_peers:
        return f"It scores above {peers}, but by too little to rule out a peer at this length."
    if below_own:
        return f"It scores below {own}, but by too little to rule it out at this length."
    return f"Both {own} and those of {_peers(claim)} can score as it does, at this length."


def _no_power(claim: Authentication) -> str:
    """Say why the test could not have rejected a pupil, and what would let it."""
    name, peers = claim.author, f"{FEWEST_TRIALS} works by others of the same kind"
    if claim.known_works < FEWEST_WORKS:
        cause = f"{count(claim.known_works, 'work')} cannot show how far {name} varies"
        remedy = f"more works of {name}'s, or {peers}"
    elif claim.tokens < _LONG_ENOUGH:
        cause = f"at {count(claim.tokens, 'word')}, {name}'s own passages vary too widely"
        remedy = "" if claim.comparison.weighing else peers
    else:
        cause, remedy = f"{name}'s own works vary too widely", peers
    verdict = f"It fits {name}, but so would a pupil"
    if claim.score < _NO_NEARER:
        verdict = f"It is no nearer to {name} than strangers are, but that cannot rule it out"
    elif claim.own_works is None:
        verdict = f"It is nearer to {name} than most strangers are, but so would a pupil be"
    return f"{verdict}: {cause}." + (remedy and f" To settle it, add {remedy}.")


def _disagreement(claim: Authentication) -> str:
    own, others = f"{claim.author}'s own works", claim.comparison
    outside, fits = _witnesses(claim, Finding.OUTSIDE), _witnesses(claim, Finding.FITS)
    if claim.metre and claim.metre.rejects:
        passes = f"it fits them in {fits}" if fits else "beside other authors it passes for one"
        return f"The witnesses disagree: in metre it lies far outside {own}, but {passes}."
    if outside and fits:
        return f"The witnesses disagree: it fits {own} in {fits}, but not in {outside}."
    peers = _peers(claim)
    if outside:
        beside = f"beside {peers}" if others.weighing else "beside other authors"
        return f"The witnesses disagree: it lies outside {own}, but {beside} it passes for one."
    return f"The witnesses disagree: it fits {own}, but its score is more like those of {peers}."
