"""This module shows the evidence on a claim: its figures' basis, and its words in the text."""

from collections.abc import Iterator

from workbench.analysis.authorship.departures import Departure
from workbench.analysis.authorship.evidence import ScoredPassage, TellingWord
from workbench.analysis.authorship.phrases import Phrase
from workbench.analysis.features.spec import WORDS, Family
from workbench.analysis.scorers.registry import DEFAULT_SCORER
from workbench.analysis.spaces.space import SEGMENT
from workbench.errors import listing
from workbench.questions.authorship.result import ClaimResult
from workbench.questions.wording import NONE, count, family_words, figure, item, score_words
from workbench.render.parts import Grid, Part
from workbench.render.plain import one_line
from workbench.study.snapshot import Snapshot
from workbench.text.text import Text
from workbench.text.usual_spellings import UsualSpellings

_SHOWN_WORDS, _SHOWN_PASSAGES = 8, 3  # on each side
_SHOWN_DEPARTURES, _SHOWN_PHRASES = 5, 6  # the first is for each witness
_CONTEXT = 2  # words on each side of an example
_LONGEST_QUOTATION = 14  # words


def basis(result: ClaimResult) -> Iterator[str]:
    """Yield sentences on what a claim's figures rest on: its works, its score and its trials."""
    claim, others = result.claim, result.claim.comparison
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
        peers = listing(others.peers, 40) or "none"
        yield f"The strangers: {listing(strangers.authors, 40)}. Of {claim.author}'s kind: {peers}."
    if result.foreign:
        yield f"Left out, as in another language: {count(result.foreign, 'labelled text')}."
    if result.uncountable:
        texts = count(result.uncountable, "labelled text")
        yield f"Left out, as lacking what {result.family.name} counts: {texts}."
    if test := claim.own_works:
        yield (
            f"The witnesses compare passages of {test.length * SEGMENT:,} words with the works "
            f"that they are most like: for this text, {listing(test.nearest, 6)}. The range is "
            f"that of {count(test.testimonies[0].works, 'work')}, each treated in the same way, "
            "and is measured in their standard deviations."
        )
    yield _score_sentence(result)
    if trials := claim.trials:
        true, false = trials.rates.wrong_no.trials, trials.rates.wrong_yes.trials
        yield (
            f"The ratio and its error rates come from {false:,} false claims of the peers' works "
            f"and {true:,} true claims (their cost, Cllr, is "
            f"{figure(trials.rates.cllr)}: 0 is perfect, 1 is useless). Of the true ones, "
            f"{trials.of_author} are {claim.author}'s"
            + (f" and {trials.borrowed} are borrowed." if trials.borrowed else ".")
        )


def _score_sentence(result: ClaimResult) -> str:
    claim, own = result.claim, result.claim.comparison.own
    said = f"The score is {score_words(claim.score)}"
    said += " standard deviations above the strangers" if result.strangers.authors else ""
    if result.scorer != DEFAULT_SCORER or not result.strangers.authors:
        said += f", by {result.scorer_description}"
    if result.passage_tokens:
        said += f", as the mean of passages of {result.passage_tokens:,} words"
    said += "." if result.family == WORDS else f", on {family_words(result.family)}."
    if own:
        said += (
            f" {claim.author}'s own texts score {score_words(own.lowest)} to"
            f" {score_words(max(own.scores.values()))}, and one in ten would fall below"
            f" {score_words(own.line)}."
        )
    return said


def _word_row(word: TellingWord, family: Family, spellings: UsualSpellings) -> list[str]:
    side = "for" if word.share > 0 else "against"
    return [item(word.word, family, spellings), side, *(f"{rate:.1f}" for rate in word.rates)]


def words_grid(result: ClaimResult, spellings: UsualSpellings, most: int = _SHOWN_WORDS) -> Grid:
    """Tabulate up to `most` words that count for a claim, and as many against, with their rates."""
    claim, words = result.claim, result.words
    kept = [w for w in words if w.share > 0][:most] + [w for w in words[::-1] if w.share < 0][:most]
    headers = ["Word", "Counts", "This text", claim.author, "Strangers"]
    title = f"Words that tell {claim.author} from the strangers, in 1,000"
    caption = (
        f"The words that best tell {claim.author} from the strangers, with their rates in 1,000 "
        "words, and whether the text's use of each counts for the claim or against it."
    )
    rows = [_word_row(word, result.family, spellings) for word in kept]
    return Grid(headers, rows, title, (0, 1), caption=caption)


def habit(result: ClaimResult, departure: Departure, spellings: UsualSpellings) -> str:
    """Spell the word or other item in which a text departs from its author, as it is printed."""
    family = result.family if departure.witness == result.family.name else WORDS
    return item(departure.feature, family, spellings)


def departure_row(text: Text, departure: Departure, feature: str) -> list[str]:
    """Return a departure's feature, its rates and an example from the text, as cells of a table."""
    low, high = departure.own
    example = NONE
    if departure.places:
        at = departure.places[len(departure.places) // 2]
        example = one_line(text.passage(at - _CONTEXT, at + departure.width + _CONTEXT).text)
    return [feature, f"{departure.rate:.1f}", f"{low:.1f}-{high:.1f}", example]


def departures_grid(
    result: ClaimResult, text: Text, spellings: UsualSpellings, most: int = _SHOWN_DEPARTURES
) -> Grid:
    """Tabulate up to `most` of each witness's departures from the author, with examples."""
    by_witness: dict[str, list[Departure]] = {}
    for departure in result.departures:
        by_witness.setdefault(departure.witness, []).append(departure)
    rows = [
        departure_row(text, d, habit(result, d, spellings))
        for of_witness in by_witness.values()
        for d in of_witness[:most]
    ]
    title = f"Where it departs most from {result.claim.author}, in 1,000 words"
    caption = (
        f"The words and pairs in which the text departs most from {result.claim.author}: its rate "
        "in 1,000 words, and the range of the works most like it. A form such as -it stands for "
        "any rarer word with that ending."
    )
    headers = ["Habit", "This text", result.claim.author, "For example"]
    return Grid(headers, rows, title, (0, 3), caption=caption)


def metre_grid(result: ClaimResult, text: Text, most: int = _SHOWN_WORDS) -> Grid:
    """Tabulate up to `most` of the rhythms in which a text departs from the author."""
    claim, rows = result.claim, []
    for departure in claim.metre.departures[:most] if claim.metre else ():
        (low, high), places = departure.own, departure.places
        example = text.cite(places[len(places) // 2]) if places else NONE
        rows.append([departure.feature, f"{departure.rate:.1f}", f"{low:.1f}-{high:.1f}", example])
    title = f"Where its metre departs most from {claim.author}, in 100 lines"
    caption = (
        f"The habits of metre in which the text departs most from {claim.author}: its rate in 100 "
        "lines, and the range of the works most like it."
    )
    headers = ["Habit", "This text", claim.author, "For example"]
    return Grid(headers, rows, title, (0, 3), caption=caption)


def phrase_row(snapshot: Snapshot, text: Text, phrase: Phrase) -> list[str]:
    """Return a shared phrase as the text has it and as the author does, each with its citation."""
    source, size = snapshot.text_of(phrase.source), phrase.stop - phrase.start

    def quoted(quoted_text: Text, start: int) -> str:
        words = one_line(quoted_text.passage(start, start + min(size, _LONGEST_QUOTATION)).text)
        return words + " …" * (size > _LONGEST_QUOTATION)

    return [
        f"{quoted(text, phrase.start)} ({text.cite(phrase.start)})",
        f"{quoted(source.text, phrase.source_start)} ({source.title}, "
        f"{source.text.cite(phrase.source_start)})",
    ]


def phrases_grid(result: ClaimResult, snapshot: Snapshot, most: int = _SHOWN_PHRASES) -> Grid:
    """Tabulate the `most` longest phrases that the text shares with the author, side by side."""
    claim, text = result.claim, snapshot.text_of(result.claim.text).text
    phrases = claim.phrases.longest[:most] if claim.phrases else ()
    rows = [phrase_row(snapshot, text, phrase) for phrase in phrases]
    caption = f"The longest phrases that the text shares with {claim.author} and with no stranger."
    title = "The longest shared phrases"
    return Grid(["This text", claim.author], rows, title, (0, 1), caption=caption)


def passage_row(text: Text, passage: ScoredPassage) -> list[str]:
    """Return a passage's citation, its score and its opening words, as cells of a table."""
    opening = one_line(text.passage(passage.start, passage.start + 10).text)
    return [text.cite(passage.start), score_words(passage.score), f"{opening} …"]


def passages_grid(result: ClaimResult, text: Text) -> Grid:
    """Tabulate the passages most and least like the author, or none if the text has only one."""
    every = sorted(result.passages, key=lambda passage: -passage.score)
    if len(every) > 2 * _SHOWN_PASSAGES:
        every[_SHOWN_PASSAGES:-_SHOWN_PASSAGES] = []
    rows = [passage_row(text, passage) for passage in every] if every[1:] else []
    title = f"The passages most and least like {result.claim.author}"
    caption = f"{title}, with their scores in standard deviations above the strangers."
    return Grid(["From", "Score", "Opens"], rows, title, (0, 2), caption=caption)


def evidence_grids(result: ClaimResult, snapshot: Snapshot) -> list[Grid]:
    """Return those tables of evidence that have any rows."""
    text = snapshot.text_of(result.claim.text).text
    grids = (
        departures_grid(result, text, snapshot.spellings),
        metre_grid(result, text),
        phrases_grid(result, snapshot),
        words_grid(result, snapshot.spellings),
        passages_grid(result, text),
    )
    return [grid for grid in grids if grid.rows]


def evidence_parts(result: ClaimResult, snapshot: Snapshot) -> Iterator[Part]:
    """Yield the evidence in the text, and then what a claim's figures rest on."""
    yield from evidence_grids(result, snapshot)
    yield from basis(result)
