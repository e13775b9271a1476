"""This module puts together the account of one claim of authorship, or of many."""

from collections.abc import Iterator, Sequence

from workbench.analysis.authorship.answer import Answer, Ground
from workbench.analysis.authorship.impostors import ROUNDS
from workbench.errors import listing
from workbench.questions.authorship.presentation.evidence import evidence_parts
from workbench.questions.authorship.presentation.place import place_drawings
from workbench.questions.authorship.presentation.rates import (
    errors_sentence,
    impostors_sentence,
    ratio,
    ratio_sentence,
)
from workbench.questions.authorship.presentation.reasons import reason
from workbench.questions.authorship.presentation.witnesses import (
    controls_sentence,
    metre_sentence,
    phrases_sentence,
    ranks_sentence,
    witness_answers,
    witnesses_grid,
)
from workbench.questions.authorship.result import ClaimResult
from workbench.questions.dating.presentation.claims import time_sentence
from workbench.questions.wording import NONE, count, score_words
from workbench.render.parts import Grid, Heading, Part
from workbench.study.snapshot import Snapshot
from workbench.study.texts.cautions import spelling_warning

CLAIMS_KEY = (
    "Under each witness is its answer, and how many standard deviations further from the author "
    "the text is than the author's own works usually are. The ratio says how much likelier its "
    "score is from the author than from peers. Impostors gives the rounds won, of "
    f"{ROUNDS}, in General Impostors, which decides nothing."
)
_MOST_NOTES = 8  # of each kind, in an account of many claims


def cautions(result: ClaimResult) -> list[str]:
    """List what may make an answer unsafe, such as too few known works, genre or spelling."""
    claim, name, found = result.claim, result.claim.author, []
    test, missing = claim.own_works, result.strangers.missing_kind
    if test and any(testimony.too_alike for testimony in test.testimonies):
        found.append(
            f"It is more like {name} than {name}'s own works are, as a pastiche or a copy can be."
        )
    if claim.answer is Answer.YES and claim.ground is Ground.PEERS:
        other = "a third writer of this kind" if claim.by_lead else "a close imitator"
        found.append(f"{name}'s own works set no narrow range here, so {other} can pass.")
        if missing:
            kind = f"{missing[0]} ({listing(missing[1], 3)})"
            found.append(f"No stranger shares {name}'s {kind}, which may explain the likeness.")
    if claim.metre and claim.without_metre is not claim.answer:
        found.append(f"Without metre the answer is {claim.without_metre}.")
    if claim.answer is Answer.NO and claim.ground is not Ground.PEERS:
        found.append(f"A genuine work of a kind that {name}'s known works lack can get a no.")
    return [*found, *map(spelling_warning, result.spelling)]


def claim_parts(result: ClaimResult, snapshot: Snapshot, width: int) -> Iterator[Part]:
    """Yield the whole account of one claim: the finding, and then the evidence for it."""
    yield from finding_parts(result, snapshot, width)
    yield from evidence_parts(result, snapshot)


def passage_sentence(result: ClaimResult, snapshot: Snapshot) -> str:
    """Say where a cited passage was found and how it opens, or return "" for a whole text."""
    if result.ranks is None:
        return ""
    text = snapshot.text_of(result.claim.text).text
    extent = f"{text.cite(0)} to {text.cite(len(text) - 1)}"
    size = count(result.claim.tokens, "word")
    return f"The study has {size} of the passage, from {extent}. It opens “{text.opening} …”"


def checks(result: ClaimResult) -> list[str]:
    """Return the sentences on a date, a passage's rank, metre, controls and borrowed phrases."""
    claim = result.claim
    others = (said(claim) for said in (metre_sentence, controls_sentence, phrases_sentence))
    time = time_sentence(result.time, claim.author)
    return [*filter(None, (time, ranks_sentence(result), *others))]


def finding_parts(result: ClaimResult, snapshot: Snapshot, width: int) -> Iterator[Part]:
    """Yield a claim's answer, its cautions, what each witness found, and its error rates."""
    claim = result.claim
    yield Heading(f"Is {claim.text} by {claim.author}? {claim.answer.upper()}")
    yield from filter(None, (reason(claim), passage_sentence(result, snapshot), *cautions(result)))
    yield from witnesses_grid(claim)
    yield from place_drawings(result, width)
    yield from checks(result)
    yield from filter(None, (ratio_sentence(claim), errors_sentence(claim)))
    yield from filter(None, [impostors_sentence(result)])


def claims_grid(results: Sequence[ClaimResult]) -> Grid:
    """Tabulate several claims, with the answer and the main figures of each."""

    def row(result: ClaimResult) -> list[str]:
        claim, second = result.claim, result.impostors
        answers = witness_answers(claim)
        heard = claim.own_works.testimonies[:2] if claim.own_works else ()
        witnesses = [f"{answers[t.witness]} {score_words(t.deviation())}" for t in heard]
        rounds = str(round(second * ROUNDS)) if isinstance(second, float) else NONE
        metre = NONE
        if claim.metre:
            found = claim.metre.testimony
            metre = f"{answers[found.witness]} {score_words(found.deviation())}"
        figures = *(witnesses or (NONE, NONE)), *[metre] * verse, ratio(claim), rounds
        return [claim.text, claim.author, claim.answer, *figures]

    verse = any(result.claim.metre for result in results)
    witnesses = ["Words", "Grammar", *["Metre"] * verse]
    headers = ["Text", "Claimed for", "Answer", *witnesses, "Ratio", "Impostors"]
    return Grid(headers, list(map(row, results)), words=(0, 1, 2))


def summary_parts(results: Sequence[ClaimResult], audit: bool) -> Iterator[Part]:
    """Yield an account of many claims, with a row for each and every caution given once."""
    claims = [result.claim for result in results]
    tally = ", ".join(f"{sum(c.answer is kind for c in claims)} {kind}" for kind in Answer)
    if audit:
        first = claims[0]
        yield Heading(f"The oddest of {first.author}'s {len(claims)} texts is {first.text}")
        yield f"Each is tested against the other works: {tally}. One of them must come first."
    else:
        yield Heading(f"{count(len(claims), 'claim')}: {tally}")
    yield claims_grid(results)
    yield f"{CLAIMS_KEY} Name one text alone to see its evidence."
    if any(claim.metre for claim in claims):
        yield "Metre is measured like them, but says no only far outside the range, and never yes."
    told = [f"{c.text}: {reason(c)}" for c in claims if c.answer is Answer.UNSURE]
    more = len(told[_MOST_NOTES:])
    yield from (*told[:_MOST_NOTES], *[f"{more:,} more are unsure."] * bool(more))
    yield from (f"{r.claim.text}: {ranks_sentence(r)}" for r in results if r.ranks)
    texts_of_note: dict[str, list[str]] = {}
    for result in results:
        for note in cautions(result):
            texts_of_note.setdefault(note, []).append(result.claim.text)
    noted = [f"{listing(texts, 3)}: {note}" for note, texts in texts_of_note.items()]
    yield from noted[:_MOST_NOTES]
    for sentence in controls_sentence, errors_sentence:
        yield from [*filter(None, dict.fromkeys(map(sentence, claims)))][:2]
