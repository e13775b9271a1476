"""This module shows each witness's own answer, and the checks on imitation that go with them."""

from collections.abc import Iterator

from workbench.analysis.authorship.answer import AbstentionReason, Answer
from workbench.analysis.authorship.authentication import Authentication, Control
from workbench.analysis.authorship.metre import MetreTest
from workbench.analysis.authorship.testimony import Finding, OwnWorksTest, Testimony
from workbench.analysis.authorship.windows import FEWEST_WINDOWS, WindowRank
from workbench.questions.authorship.presentation.rates import ratio
from workbench.questions.authorship.result import ClaimResult
from workbench.questions.wording import NONE, count, joined, percent, score_words
from workbench.render.parts import Grid

AMONG_PEERS = "among peers"
"""This names the witness that compares the text's score with those of the author's peers."""


def _finding_words(test: OwnWorksTest, testimony: Testimony) -> str:
    if testimony.finding is Finding.FITS:
        return "within the range" if test.has_power else "within a range that would hold a pupil"
    return "outside the range" if testimony.finding is Finding.OUTSIDE else "at the range's edge"


def metre_finding(metre: MetreTest) -> str:
    """Say where a text lies in metre. A fit is not worded as a yes, since it cannot give one."""
    if metre.rejects:
        return "far outside the range"
    return {
        Finding.FITS: "within the range, which proves nothing",
        Finding.DOUBTFUL: "at the range's edge",
        Finding.OUTSIDE: "outside the range, but not far",
    }[metre.testimony.finding]


def metre_sentence(claim: Authentication) -> str:
    """Say what the witness of metre rests on, or why it was not heard. Prose gets ""."""
    if (metre := claim.metre) is None:
        return f"Metre is not heard: {claim.metre_obstacle}." if claim.metre_obstacle else ""
    return (
        f"Metre compares {count(metre.lines, 'line')} of {metre.form}, which hold "
        f"{percent(metre.share)} of the words, with {count(metre.testimony.works, 'work')} of "
        f"{claim.author}'s, all as scanned by {metre.source}."
    )


def witness_answers(claim: Authentication) -> dict[str, Answer]:
    """Map each witness that could be heard to the answer that it gives alone."""
    test = claim.own_works
    answers = {t.witness: test.answer_of(t) for t in test.testimonies} if test else {}
    if metre := claim.metre:
        answers[metre.testimony.witness] = Answer.NO if metre.rejects else Answer.UNSURE
    return answers | ({AMONG_PEERS: claim.comparison.answer} if claim.comparison.weighing else {})


def witnesses_grid(claim: Authentication) -> Iterator[Grid]:
    """Yield a table of what each witness found, if any could be heard."""
    test, answers, rows = claim.own_works, witness_answers(claim), []
    for testimony in test.testimonies if test else ():
        assert test
        figures = score_words(testimony.deviation()), score_words(testimony.bar())
        found = _finding_words(test, testimony)
        rows.append([testimony.witness, answers[testimony.witness], found, *figures])
    if metre := claim.metre:
        heard, found = metre.testimony, metre_finding(metre)
        figures = score_words(heard.deviation()), score_words(heard.bar())
        rows.append([heard.witness, answers[heard.witness], found, *figures])
    if AMONG_PEERS in answers:
        rows.append([AMONG_PEERS, answers[AMONG_PEERS], f"odds of {ratio(claim)}", NONE, NONE])
    if rows:
        headers = ["Witness", "Says", "Finds it", "Further by", "Doubt from"]
        yield Grid(headers, rows, "", (0, 1, 2))


def controls_sentence(claim: Authentication) -> str:
    """Say how the texts that are known not to be the author's fared, or return "" if none was."""

    def fared(control: Control) -> str:
        if control.reason is AbstentionReason.SHORT:
            return f"{control.text} is too short to test"
        said = {Answer.YES: "passes", Answer.NO: "is rejected", Answer.UNSURE: "does not pass"}
        return f"{control.text} {said[control.answer]}"

    if not claim.controls:
        return ""
    results = joined(map(fared, claim.controls))
    return f"Other people's works, claimed for {claim.author} as a check: {results}."


def phrases_sentence(claim: Authentication) -> str:
    """Say how much the text shares with the author's works, and the answer without that."""
    if (phrases := claim.phrases) is None:
        return ""
    name = claim.author
    if not phrases.count:
        return f"It shares no phrase of {phrases.words} words with {name} that strangers lack."
    said = (
        f"It shares {count(phrases.count, 'phrase')} with {name} and no stranger, which make "
        f"{phrases.share:.1%} of it"
    )
    if phrases.own:
        verdict = "more than" if phrases.excessive else "no more than"
        shares = f"{min(phrases.own):.1%} to {max(phrases.own):.1%}"
        said += f": {verdict} {name}'s own works share ({shares})"
    without = f" Without them{', and without metre,' * bool(claim.metre)} the answer is "
    without += f"{claim.without_phrases}."
    if claim.without_phrases is Answer.YES and claim.answer is not Answer.YES:
        without = " Without them it would pass, but that check can only withhold a yes."
    return f"{said}.{without if claim.without_phrases else ''}"


def ranks_sentence(result: ClaimResult) -> str:
    """Say how a cited passage ranks among windows of its length, or return "" for a whole text."""
    if (ranks := result.ranks) is None:
        return ""

    def among(rank: WindowRank, where: str) -> str:
        others = rank.windows - rank.as_unusual
        share = f"{others:,} of the" if rank.as_unusual else "all"
        return f"{share} {rank.windows:,} {where}"

    places = (
        (ranks.in_host, f"in the rest of {ranks.host}"),
        (ranks.in_canon, f"in {result.claim.author}'s other works"),
    )
    windows = f"windows of {count(result.claim.tokens, 'word')}"
    if not (ranked := [among(rank, where) for rank, where in places if rank]):
        return f"It cannot be ranked: there are not {FEWEST_WINDOWS} {windows} to compare it with."
    return (
        f"Among {windows}, it is more unusual than {', and than '.join(ranked)}. A rank is no "
        "verdict: some passage must come first, and subject alone can put it there."
    )
