"""Is it by X? The answer in words and tables."""

from collections.abc import Iterator, Sequence

from workbench.analysis.authorship.authentication import (
    FEWEST_STRANGERS,
    SHORTEST,
    AbstentionReason,
    Authentication,
)
from workbench.analysis.authorship.evidence import (
    ScoredPassage,
    TellingWord,
    scored_passages,
    telling_words,
)
from workbench.analysis.authorship.impostors import ROUNDS
from workbench.analysis.authorship.likelihood import TELLING, Answer
from workbench.analysis.authorship.trials import FEWEST_TRIALS
from workbench.errors import InputError, listing
from workbench.questions.authorship.claims import Judgement
from workbench.questions.authorship.presentation.place import place_drawing, place_figure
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
    return f"Is {title or claim.text} by {claim.author}? {claim.answer.upper()}. {reason(claim)}"


def reason(claim: Authentication) -> str:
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
    if claim.hindrance:
        return _hindrance(claim, claim.hindrance)
    if claim.nearer:
        return f"It could pass for {name}'s, but it is nearer still to {claim.nearer}."
    if lr >= TELLING and claim.own:
        beyond = "any of" if claim.score < claim.own.lowest else "nine in ten of"
        return f"It is nearer to {name} than strangers are, but further than {beyond} {own}."
    if lr <= 1 / TELLING:
        return f"It is about as far from {name} as strangers are, but so is one of {own}."
    return f"Both {own} and strangers' can score as it does, at this length."


def _hindrance(claim: Authentication, hindrance: AbstentionReason) -> str:
    name = claim.author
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
    }[hindrance]


def ratio(claim: Authentication) -> str:
    """As odds, "40 : 1". A bound is marked, since the trials can show no more."""
    if claim.log10_lr is None or claim.curve is None:
        return NONE
    times = 10 ** abs(claim.log10_lr)
    size = f"{times:.1f}" if times < 9.95 else f"{times:,.0f}"
    size += "+" if claim.log10_lr in claim.curve.bounds and claim.log10_lr else ""
    return f"{size} : 1" if claim.log10_lr >= 0 else f"1 : {size}"


def ratio_sentence(claim: Authentication) -> str:
    if claim.log10_lr is None:
        return ""
    odds = ratio(claim).removesuffix(" : 1").removeprefix("1 : ")
    times = f"at least {odds[:-1]}" if odds.endswith("+") else odds
    sides = (claim.author, "a stranger")[:: 1 if claim.log10_lr >= 0 else -1]
    imitator = ", but an imitator's could be too" if claim.doubted and claim.log10_lr > 0 else ""
    return f"Such a score is {times} times as likely from {sides[0]} as from {sides[1]}{imitator}."


def errors_sentence(claim: Authentication) -> str:
    if (trials := claim.trials) is None:
        return ""
    rates = trials.rates
    return (
        f"Known works, at {trials.tokens:,} words, get a wrong yes {percent(rates.wrong_yes)} of "
        f"the time and a wrong no {percent(rates.wrong_no)}; {percent(rates.answered)} get an "
        "answer."
    )


def impostors_sentence(judgement: Judgement) -> str:
    if isinstance(score := judgement.impostors, InputError):
        return f"General Impostors has no score. {score}"
    if score is None:
        return ""
    return (
        f"General Impostors, a second opinion: a work of {judgement.claim.author}'s is the nearest "
        f"in {round(score * ROUNDS)} rounds of {ROUNDS}, on {family_words(judgement.family)}."
    )


def genre_caution(judgement: Judgement) -> str:
    """Only where nearness to the author is what was found."""
    claim = judgement.claim
    if claim.answer is Answer.NO or (claim.log10_lr or 0) <= 0:
        return ""
    none = f"None of the {claim.stranger_authors} strangers"
    if judgement.lacking:
        kind = f"{judgement.lacking[0]} ({listing(judgement.lacking[1], 3)})"
        return f"{none} shares {claim.author}'s {kind}, which may explain the likeness."
    if max(claim.stranger_scores.values()) < (claim.own.lowest if claim.own else claim.score) / 2:
        return f"{none} comes near {claim.author}, so genre may explain the likeness."
    return ""


def cautions(judgement: Judgement) -> list[str]:
    claim, found = judgement.claim, [genre_caution(judgement)]
    if claim.own is None:
        found.append(f"One known work shows nothing of how far {claim.author} varies.")
    elif claim.own.works == 2 and claim.answer is Answer.YES:
        found.append(
            f"Two works show little of how far {claim.author} varies: an imitator can pass."
        )
    found += map(spelling_warning, judgement.spelling)
    return [each for each in found if each]


def basis(judgement: Judgement) -> Iterator[str]:
    """What the figures rest on."""
    claim, trials = judgement.claim, judgement.claim.trials
    lent = sum(work.borrowed for work in claim.strangers)
    limits = "; ".join(
        f"{name} = {listing(labels)}" for name, labels in judgement.selection.items()
    )
    yield (
        f"Compared with {count(len(claim.known), 'work')} of {claim.author}'s, and "
        f"{count(len(claim.strangers), 'work')} by {count(claim.stranger_authors, 'stranger')}"
        + (f" ({limits})" if limits else "")
        + (f", {lent:,} of them borrowed." if lent else ".")
    )
    if claim.strangers:
        yield f"The strangers: {listing(sorted({w.author for w in claim.strangers}), 40)}."
    if judgement.foreign:
        yield f"Left out, as in another language: {count(judgement.foreign, 'labelled text')}."
    unit = "standard deviations above the strangers" if claim.strangers else "(a plain cosine)"
    cut = f", as the mean of passages of {claim.passage_tokens:,} words"
    cut = cut if claim.weighing.passages[1:] else ""
    yield f"The score is {score_words(claim.score)} {unit}{cut}."
    if claim.own:
        yield (
            f"{claim.author}'s own texts, each against the other works and cut to this text's"
            f" length, score {score_words(claim.own.lowest)} to"
            f" {score_words(max(claim.own.scores.values()))}. Doubt begins below"
            f" {score_words(claim.own.line)}, where one in ten would fall."
        )
    if trials:
        own, lent = trials.true_by_author[claim.author], trials.borrowed
        yield (
            f"The ratio and the error rates come from {trials.true:,} true and {trials.false:,} "
            f"false claims, each against up to {count(trials.known, 'known work')} (Cllr "
            f"{figure(trials.rates.cllr)}: 0 is perfect, 1 is useless). Of the true ones, {own} "
            f"are {claim.author}'s" + (f" and {lent} are borrowed." if lent else ".")
        )


def word_row(word: TellingWord) -> list[str]:
    side = "for" if word.share > 0 else "against"
    return [item(word.word), side, *(f"{rate:.1f}" for rate in word.rates)]


def words_grid(
    claim: Authentication, words: Sequence[TellingWord], most: int = _SHOWN_WORDS
) -> Grid:
    kept = [w for w in words if w.share > 0][:most] + [w for w in words[::-1] if w.share < 0][:most]
    headers = ["Word", "Counts", "This text", claim.author, "Strangers"]
    return Grid(headers, list(map(word_row, kept)), "Telling words, in 1,000", (0, 1))


def passage_row(text: Text, passage: ScoredPassage) -> list[str]:
    opening = one_line(text.passage(passage.start, passage.start + 10).text)
    return [text.cite(passage.start), score_words(passage.score), f"{opening} …"]


def passages_grid(
    claim: Authentication, text: Text, passages: Sequence[ScoredPassage]
) -> Iterator[Grid]:
    every = sorted(passages, key=lambda passage: -passage.score)
    if len(every) > 2 * _SHOWN_PASSAGES:
        every[_SHOWN_PASSAGES:-_SHOWN_PASSAGES] = []
    if len(every) > 1:
        rows = [passage_row(text, passage) for passage in every]
        title = f"The passages most and least like {claim.author}"
        yield Grid(["From", "Score", "Opens"], rows, title, (0, 2))


def judgement_parts(judgement: Judgement, text: Text, width: int) -> Iterator[Part]:
    yield from finding_parts(judgement, width)
    yield from evidence_parts(judgement, text)


def finding_parts(judgement: Judgement, width: int, picture: bool = False) -> Iterator[Part]:
    claim = judgement.claim
    yield Heading(f"Is {claim.text} by {claim.author}? {claim.answer.upper()}")
    yield from (reason(claim), *cautions(judgement))
    if picture:
        title = (
            f"How near {claim.text} is to {claim.author}, beside strangers and the author's own."
        )
        yield Figure(place_figure([claim], "svg").decode(), title)
    else:
        yield place_drawing(claim, width)
    sentences = ratio_sentence(claim), errors_sentence(claim), impostors_sentence(judgement)
    yield from filter(None, sentences)


def evidence_parts(judgement: Judgement, text: Text) -> Iterator[Part]:
    claim = judgement.claim
    yield from basis(judgement)
    if claim.strangers:
        yield words_grid(claim, telling_words(claim))
        yield from passages_grid(claim, text, scored_passages(claim))


def judgements_grid(judgements: Sequence[Judgement], title: str = "") -> Grid:
    def row(judgement: Judgement) -> list[str]:
        claim, second = judgement.claim, judgement.impostors
        figures = (
            score_words(claim.score),
            score_words(claim.own.line) if claim.own else NONE,
            ratio(claim),
        )
        rounds = str(round(second * ROUNDS)) if isinstance(second, float) else NONE
        return [claim.text, claim.author, claim.answer, *figures, rounds]

    headers = ["Text", "Claimed for", "Answer", "Score", "Doubt below", "Ratio", "Impostors"]
    return Grid(headers, list(map(row, judgements)), title, (0, 1, 2))


def summary_parts(judgements: Sequence[Judgement], audit: bool) -> Iterator[Part]:
    """Many claims: a line each, and each caution once."""
    claims = [each.claim for each in judgements]
    tally = ", ".join(f"{sum(c.answer is each for c in claims)} {each}" for each in Answer)
    if audit:
        first = claims[0]
        yield Heading(f"The oddest of {first.author}'s {len(claims)} texts is {first.text}")
        yield f"Each is tested against the other works: {tally}. One of them must come first."
    else:
        yield Heading(f"{count(len(claims), 'claim')}: {tally}")
    yield judgements_grid(judgements)
    yield (
        "Score: nearness to the author, in standard deviations above the strangers. Ratio: how "
        "much likelier that score is from the author than from a stranger. Impostors: rounds won, "
        f"of {ROUNDS}, in General Impostors. Name one text alone to see its words and passages."
    )
    told = [f"{c.text}: {reason(c)}" for c in claims if c.answer is Answer.UNSURE]
    told[8:] = [f"{len(told) - 8:,} more are unsure."] if len(told) > 8 else []
    notes = (note for each in judgements for note in cautions(each))
    yield from (*told, *list(dict.fromkeys(notes))[:8])
    claims.sort(key=lambda claim: claim.trials.tokens if claim.trials else 0)
    yield from filter(None, dict.fromkeys(map(errors_sentence, claims)))
