"""This module gives the answer to a claim of authorship in sentences and tables."""

from collections.abc import Iterator, Sequence

from workbench.analysis.authorship.answer import TELLING, AbstentionReason, Answer
from workbench.analysis.authorship.authentication import FEWEST_STRANGERS, SHORTEST, Authentication
from workbench.analysis.authorship.evidence import ScoredPassage, TellingWord
from workbench.analysis.authorship.impostors import ROUNDS
from workbench.analysis.authorship.trials import FEWEST_TRIALS
from workbench.analysis.features.spec import WORDS
from workbench.errors import InputError, listing
from workbench.questions.authorship.presentation.place import place_drawing, place_figure
from workbench.questions.authorship.result import ClaimResult
from workbench.questions.wording import (
    NONE,
    count,
    family_words,
    figure,
    item,
    percent,
    score_words,
)
from workbench.render.parts import Figure, Grid, Heading, Part
from workbench.render.plain import one_line
from workbench.study.texts.cautions import spelling_warning
from workbench.text.text import Text

_MORE_STRANGERS = "Label other authors' works, or borrow a set"
_SHOWN_WORDS, _SHOWN_PASSAGES = 10, 3  # on each side


def headline(claim: Authentication, title: str = "") -> str:
    """Return a claim as a question, with its answer and the reason for that."""
    return f"Is {title or claim.text} by {claim.author}? {claim.answer.upper()}. {reason(claim)}"


def reason(claim: Authentication) -> str:
    """Say in one sentence why a claim got the answer that it did."""
    name, own = claim.author, f"{claim.author}'s own works"
    lr = 10 ** (claim.log10_lr or 0)
    if claim.answer is Answer.YES:
        tested = f", and within the range of {own}" if claim.own else ""
        return f"It is nearer to {name} than strangers are{tested}."
    if claim.answer is Answer.NO and lr <= 1 / TELLING:
        tested = f", and further than any of {own}" if claim.own else ""
        return f"It is about as far from {name} as strangers are{tested}."
    if claim.answer is Answer.NO:
        return f"It lies far outside the range of {own}."
    return _why_unsure(claim, claim.reason) if claim.reason else ""


def _why_unsure(claim: Authentication, reason: AbstentionReason) -> str:
    name, own = claim.author, f"{claim.author}'s own works"
    beyond = "any of" if claim.own and claim.score < claim.own.lowest else "nine in ten of"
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
        "known works whose authors have another. Label more works, or borrow a set.",
        AbstentionReason.NEARER_STRANGER: f"It could pass for {name}'s, but it is nearer still to "
        f"{claim.nearer}.",
        AbstentionReason.BELOW_OWN_RANGE: f"It is nearer to {name} than strangers are, but further "
        f"than {beyond} {own}.",
        AbstentionReason.AS_LOW_AS_OWN: f"It is about as far from {name} as strangers are, but so "
        f"is one of {own}.",
        AbstentionReason.WEAK_EVIDENCE: f"Both {own} and strangers' can score as it does, at this "
        "length.",
    }[reason]


def ratio(claim: Authentication) -> str:
    """Format the likelihood ratio as odds, such as "40 : 1", with a + if it is at its bound."""
    if claim.log10_lr is None or claim.curve is None:
        return NONE
    times = 10 ** abs(claim.log10_lr)
    size = f"{times:.1f}" if times < 9.95 else f"{times:,.0f}"
    size += "+" if claim.log10_lr in claim.curve.bounds and claim.log10_lr else ""
    return f"{size} : 1" if claim.log10_lr >= 0 else f"1 : {size}"


def ratio_sentence(claim: Authentication) -> str:
    """Put the likelihood ratio into words, or return "" if the claim has none."""
    if claim.log10_lr is None:
        return ""
    odds = ratio(claim).removesuffix(" : 1").removeprefix("1 : ")
    times = f"at least {odds[:-1]}" if odds.endswith("+") else odds
    sides = (claim.author, "a stranger")[:: 1 if claim.log10_lr >= 0 else -1]
    imitator = ", but an imitator's could be too" if claim.doubted and claim.log10_lr > 0 else ""
    return f"Such a score is {times} times as likely from {sides[0]} as from {sides[1]}{imitator}."


def errors_sentence(claim: Authentication) -> str:
    """Say how often known claims like this one are answered wrongly, or return "" if untried."""
    if (trials := claim.trials) is None:
        return ""
    rates = trials.rates
    return (
        f"Known works, at {trials.tokens:,} words, get a wrong yes "
        f"{percent(rates.wrong_yes.share)} of the time and a wrong no "
        f"{percent(rates.wrong_no.share)}; {percent(rates.answered)} get an answer."
    )


def impostors_sentence(result: ClaimResult) -> str:
    """Give the second opinion of General Impostors, or return "" if there are no strangers."""
    if isinstance(score := result.impostors, InputError):
        return f"General Impostors has no score. {score}"
    if score is None:
        return ""
    return (
        f"General Impostors, a second opinion: a work of {result.claim.author}'s is the nearest "
        f"in {round(score * ROUNDS)} rounds of {ROUNDS}, on "
        f"{family_words(result.impostors_family)}."
    )


def genre_caution(result: ClaimResult) -> str:
    """Warn if a text's nearness to the author may be due to genre, or else return ""."""
    claim = result.claim
    if claim.answer is Answer.NO or (claim.log10_lr or 0) <= 0:
        return ""
    none = f"None of the {claim.stranger_authors} strangers"
    if missing := result.strangers.missing_kind:
        kind = f"{missing[0]} ({listing(missing[1], 3)})"
        return f"{none} shares {claim.author}'s {kind}, which may explain the likeness."
    if max(result.strangers.scores) < (claim.own.lowest if claim.own else claim.score) / 2:
        return f"{none} comes near {claim.author}, so genre may explain the likeness."
    return ""


def cautions(result: ClaimResult) -> list[str]:
    """List what may make an answer unsafe: genre, too few known works, or spelling."""
    claim, found = result.claim, [genre_caution(result)]
    if claim.own is None:
        found.append(f"One known work shows nothing of how far {claim.author} varies.")
    elif claim.own.works == 2 and claim.answer is Answer.YES:
        found.append(
            f"Two works show little of how far {claim.author} varies: an imitator can pass."
        )
    found += map(spelling_warning, result.spelling)
    return list(filter(None, found))


def basis(result: ClaimResult) -> Iterator[str]:
    """Yield sentences on what a claim's figures rest on: its works, its score and its trials."""
    claim, trials = result.claim, result.claim.trials
    strangers, lent = result.strangers, result.strangers.borrowed
    limits = "; ".join(
        f"{name} = {listing(labels)}" for name, labels in strangers.selection.items()
    )
    yield (
        f"Compared with {count(claim.known_works, 'work')} of {claim.author}'s, and "
        f"{count(len(strangers.scores), 'work')} by {count(claim.stranger_authors, 'stranger')}"
        + (f" ({limits})" if limits else "")
        + (f", {lent:,} of them borrowed." if lent else ".")
    )
    if strangers.authors:
        yield f"The strangers: {listing(strangers.authors, 40)}."
    if result.foreign:
        yield f"Left out, as in another language: {count(result.foreign, 'labelled text')}."
    if result.uncountable:
        texts = count(result.uncountable, "labelled text")
        yield f"Left out, as lacking what {result.family.name} counts: {texts}."
    unit = "standard deviations above the strangers" if strangers.authors else f"({result.scorer})"
    cut = result.passage_tokens and f", as the mean of passages of {result.passage_tokens:,} words"
    counted = "" if result.family == WORDS else f", on {family_words(result.family)}"
    yield f"The score is {score_words(claim.score)} {unit}{cut or ''}{counted}."
    if claim.own:
        yield (
            f"{claim.author}'s own texts, each against the other works and cut to this text's"
            f" length, score {score_words(claim.own.lowest)} to"
            f" {score_words(max(claim.own.scores.values()))}. Doubt begins below"
            f" {score_words(claim.own.line)}, where one in ten would fall."
        )
    if trials:
        own, lent = trials.of_author, trials.borrowed
        true, false = trials.rates.wrong_no.trials, trials.rates.wrong_yes.trials
        yield (
            f"The ratio and the error rates come from {true:,} true and {false:,} "
            f"false claims, each against up to {count(trials.known, 'known work')} (Cllr "
            f"{figure(trials.rates.cllr)}: 0 is perfect, 1 is useless). Of the true ones, {own} "
            f"are {claim.author}'s" + (f" and {lent} are borrowed." if lent else ".")
        )


def _word_row(word: TellingWord) -> list[str]:
    side = "for" if word.share > 0 else "against"
    return [item(word.word), side, *(f"{rate:.1f}" for rate in word.rates)]


def words_grid(result: ClaimResult, most: int = _SHOWN_WORDS) -> Grid:
    """Tabulate up to `most` words that count for a claim, and as many against, with their rates."""
    claim, words = result.claim, result.words
    kept = [w for w in words if w.share > 0][:most] + [w for w in words[::-1] if w.share < 0][:most]
    headers = ["Word", "Counts", "This text", claim.author, "Strangers"]
    return Grid(headers, list(map(_word_row, kept)), "Telling words, in 1,000", (0, 1))


def passage_row(text: Text, passage: ScoredPassage) -> list[str]:
    """Return a passage's citation, its score and its opening words, as cells of a table."""
    opening = one_line(text.passage(passage.start, passage.start + 10).text)
    return [text.cite(passage.start), score_words(passage.score), f"{opening} …"]


def passages_grid(result: ClaimResult, text: Text) -> Iterator[Grid]:
    """Yield a table of the passages most and least like the author, if the text has several."""
    every = sorted(result.passages, key=lambda passage: -passage.score)
    if len(every) > 2 * _SHOWN_PASSAGES:
        every[_SHOWN_PASSAGES:-_SHOWN_PASSAGES] = []
    if len(every) > 1:
        rows = [passage_row(text, passage) for passage in every]
        title = f"The passages most and least like {result.claim.author}"
        yield Grid(["From", "Score", "Opens"], rows, title, (0, 2))


def claim_parts(result: ClaimResult, text: Text, width: int) -> Iterator[Part]:
    """Yield the whole account of one claim: the finding, and then the evidence for it."""
    yield from finding_parts(result, width)
    yield from evidence_parts(result, text)


def finding_parts(result: ClaimResult, width: int, picture: bool = False) -> Iterator[Part]:
    """Yield a claim's answer, its cautions, its place among the known works and its error rates."""
    claim = result.claim
    yield Heading(f"Is {claim.text} by {claim.author}? {claim.answer.upper()}")
    yield from (reason(claim), *cautions(result))
    if picture:
        title = (
            f"How near {claim.text} is to {claim.author}, beside strangers and the author's own."
        )
        yield Figure(place_figure([result], "svg").decode(), title)
    else:
        yield place_drawing(result, width)
    sentences = ratio_sentence(claim), errors_sentence(claim), impostors_sentence(result)
    yield from filter(None, sentences)


def evidence_parts(result: ClaimResult, text: Text) -> Iterator[Part]:
    """Yield what a claim's figures rest on, and its telling words and passages if it has them."""
    yield from basis(result)
    if result.words:
        yield words_grid(result)
    yield from passages_grid(result, text)


def claims_grid(results: Sequence[ClaimResult], title: str = "") -> Grid:
    """Tabulate several claims, with the answer and the main figures of each."""

    def row(result: ClaimResult) -> list[str]:
        claim, second = result.claim, result.impostors
        figures = (
            score_words(claim.score),
            score_words(claim.own.line) if claim.own else NONE,
            ratio(claim),
        )
        rounds = str(round(second * ROUNDS)) if isinstance(second, float) else NONE
        return [claim.text, claim.author, claim.answer, *figures, rounds]

    headers = ["Text", "Claimed for", "Answer", "Score", "Doubt below", "Ratio", "Impostors"]
    return Grid(headers, list(map(row, results)), title, (0, 1, 2))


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
    yield (
        "Score: nearness to the author, in standard deviations above the strangers. Ratio: how "
        "much likelier that score is from the author than from a stranger. Impostors: rounds won, "
        f"of {ROUNDS}, in General Impostors. Name one text alone to see its words and passages."
    )
    told = [f"{c.text}: {reason(c)}" for c in claims if c.answer is Answer.UNSURE]
    told[8:] = [f"{len(told) - 8:,} more are unsure."] if len(told) > 8 else []
    notes = (note for result in results for note in cautions(result))
    yield from (*told, *list(dict.fromkeys(notes))[:8])
    claims.sort(key=lambda claim: claim.trials.tokens if claim.trials else 0)
    yield from filter(None, dict.fromkeys(map(errors_sentence, claims)))
