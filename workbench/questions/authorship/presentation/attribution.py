"""This module words the choice among candidates, and the nearest one under every setting."""

from collections.abc import Callable, Iterator, Sequence
from math import isnan

from workbench.analysis.authorship.answer import Answer
from workbench.analysis.authorship.attribution import Attribution, TrackRecord
from workbench.analysis.authorship.candidates import WORD_LISTS
from workbench.analysis.authorship.choice import Choice, Outcome
from workbench.analysis.features.spec import WORDS
from workbench.analysis.methods.classifiers import METHODS
from workbench.errors import listing
from workbench.questions.authorship.presentation.claims import cautions
from workbench.questions.authorship.presentation.rates import errors_sentence, ratio
from workbench.questions.authorship.presentation.reasons import reason
from workbench.questions.authorship.presentation.witnesses import ranks_sentence
from workbench.questions.authorship.result import AttributionResult, ChoiceResult
from workbench.questions.samples.presentation.curves import cut_lists
from workbench.questions.wording import NONE, count, family_title, percent, score_words
from workbench.render.parts import Grid, Heading, Part
from workbench.study.texts.cautions import spelling_warning

_HEADERS: dict[str, str] = {
    "delta": "Delta",
    "eder": "Eder",
    "cosine": "Cosine",
    "minmax": "Min-max",
    "nsc": "NSC",
    "svm": "SVM",
}
_FEATURES_WIDTH = 11
_BESIDE_NAME = 2  # the gap before a cell
_SHOWN = 8  # candidates
_NO_NAME = "none", "none of these", "unsure"  # the answers that name nobody


def answer_words(choice: Choice) -> str:
    """Give the answer for a cell. A name that could be read as another answer is marked."""
    if choice.named is None:
        return "none of these" if choice.outcome is Outcome.NONE else choice.outcome
    return f"{choice.named} (author)" if choice.named.casefold() in _NO_NAME else choice.named


def choice_sentence(choice: Choice) -> str:
    """Say whose a text is and how surely, or else why that cannot be said."""
    first, sure = choice.claims[0], choice.probability
    chance = f" (probability {percent(sure)})" if sure else ""
    if choice.named:
        return f"{answer_words(choice)}{chance}."
    if choice.outcome is Outcome.NONE:
        return f"NONE OF THESE{chance}. Even the nearest, {first.author}, is not near enough."
    if first.answer is not Answer.YES:
        return f"UNSURE. The nearest not ruled out is {first.author}. {reason(first)}"
    if len(choice.claims) > 1 and choice.claims[1].answer is Answer.NO:
        return f"UNSURE. Only {first.author} gets a yes, but too weakly to rule out an outsider."
    if choice.claims[1:] and (second := choice.claims[1]).answer is Answer.YES:
        return f"UNSURE. {first.author} is the nearest, but it could pass for {second.author} too."
    return (
        f"UNSURE. The nearest is {first.author}, but of {len(choice.claims)} candidates one may "
        "come as near by chance."
    )


def candidates_grid(choice: Choice, most: int | None = _SHOWN) -> Grid:
    """Tabulate the `most` nearest candidates, or all, with the answer that each would get alone."""
    rows = [
        [claim.author, score_words(claim.score), score_words(margin), ratio(claim), claim.answer]
        for claim, margin in zip(choice.claims, choice.margins, strict=True)
    ]
    title = f"The nearest {most} of {len(rows)} candidates" if most and len(rows) > most else ""
    return Grid(
        ["Candidate", "Score", "Margin", "Ratio", "Claimed alone"], rows[:most], title, (0, 4)
    )


def choice_notes(choice: Choice) -> Iterator[str]:
    """Yield sentences that explain the table of candidates and the probability of the answer."""
    yield (
        "Score: nearness, in standard deviations above the other authors. Margin: that, less the "
        "best of the other candidates. Ratio: how much likelier the score is from this author "
        "than from peers, where the study has any."
    )
    for claim in choice.claims[:_SHOWN]:
        if claim.answer is Answer.NO and (claim.log10_lr or 0) > 0:
            yield f"{claim.author} gets a no despite the ratio. {reason(claim)}"
    if choice.probability:
        yield "The probability takes an outsider to be as likely, beforehand, as a candidate."
    yield from filter(None, [errors_sentence(choice.claims[0])])


def short_names(attribution: Attribution, width: int) -> dict[str, str]:
    """Map the candidates to distinct names that fit the grid, cut or numbered if they must be."""
    names = [name for name, _ in attribution.tally]
    room = max(3, (width - _FEATURES_WIDTH) // len(METHODS) - _BESIDE_NAME)
    for cut in ({n: f"{n[: room - 1]}…" for n in names}, {n: f"…{n[1 - room :]}" for n in names}):
        short = {name: name if len(name) <= room else cut[name] for name in names}
        if len(set(short.values())) == len(names):
            return short
    return {name: f"{place} {name}"[:room] for place, name in enumerate(names, 1)}


def accuracy_of(record: TrackRecord | None, row: int, column: int) -> float | None:
    """Return one setting's accuracy on known works, or None if it could not be tested."""
    if record is None or isnan(accuracy := record.accuracy[row, column]):
        return None
    return float(accuracy)


def _settings_grid(attribution: Attribution, cell: Callable[[int, int], str], title: str) -> Grid:
    def features(row: int) -> str:
        family, length = attribution.lists[row]
        return f"{length:,} words" if family == WORDS else family_title(family.name)

    rows = [[features(r), *(cell(r, i) for i in range(len(METHODS)))] for r in attribution.rows]
    headers = ["Features", *(_HEADERS[method] for method in METHODS)]
    return Grid(headers, rows, title, tuple(range(len(headers))))


def cells_parts(attribution: Attribution, record: TrackRecord | None, width: int) -> Iterator[Part]:
    """Yield the grids of each setting's nearest candidate and of its record, with their notes."""
    names = short_names(attribution, width)

    def nearest(row: int, column: int) -> str:
        return names.get(attribution.answers[row][column] or "", NONE)

    def right(row: int, column: int) -> str:
        return percent(accuracy_of(record, row, column))

    yield _settings_grid(attribution, nearest, "The nearest candidate, setting by setting")
    if shortened := [f"{short} is {name}" for name, short in names.items() if short != name]:
        yield f"{'; '.join(shortened)}."
    yield "These are not votes. The cells share their words, and each must name someone."
    if record:
        title = "Each setting's record on other texts, whose author is a candidate"
        yield _settings_grid(attribution, right, title)
    yield from (*record_notes(attribution, record), *attribution_notes(attribution))


def record_notes(attribution: Attribution, record: TrackRecord | None) -> Iterator[str]:
    """Yield sentences on which works the settings were tested on, or on why they were not."""
    if record is None:
        yield (
            "No setting has a record. That takes two candidates with two undisputed works each: "
            "if only one could be tested, always naming that one would look perfect."
        )
        return
    yield (
        f"A record is how often that setting is right on "
        f"{count(record.works, 'undisputed work')} cut to {attribution.tokens:,} words, each "
        f"candidate counting alike. Guessing among the {len(record.candidates)} who "
        f"could be tested gets {percent(record.baseline)}."
    )
    if record.shorter:
        yield f"Shorter than that, and so taken whole: {count(record.shorter, 'work')}."
    if record.sampled:
        yield "There are so many works that only some candidates were tested, among themselves."
    elif untested := [name for name in attribution.candidates if name not in record.candidates]:
        yield f"Not tested, for want of a second work: {listing(untested)}."


def attribution_notes(attribution: Attribution) -> list[str]:
    """List what limits the grid of settings, such as spellings that differ or a family left out."""
    notes = [spelling_warning(gap) for gap in attribution.spelling]
    if attribution.label and attribution.label not in attribution.candidates:
        notes.append(f"{attribution.label} has no other work, and so is not a candidate.")
    notes += [f"Left out. {error}" for error in attribution.left_out]
    if any(None in attribution.answers[row] for row in attribution.rows):
        notes.append(
            "Nearest shrunken centroids (NSC) has no answer: it needs a candidate with two texts."
        )
    return notes + cut_lists(attribution.lists[len(WORD_LISTS) - 1][1])


def named_cautions(result: ChoiceResult) -> list[str]:
    """Return the cautions on the claim of the candidate who is named, if one is."""
    return cautions(result.nearest) if result.choice.named else []


def attribution_parts(result: AttributionResult, width: int) -> Iterator[Part]:
    """Yield the whole account of whose one text is."""
    choice, cells = result.choice, result.cells
    yield Heading(f"Whose is {cells.text}? ({count(cells.tokens, 'word')})")
    yield choice_sentence(choice)
    yield from filter(None, (ranks_sentence(result.nearest), *named_cautions(result)))
    yield candidates_grid(choice)
    yield from choice_notes(choice)
    yield from cells_parts(cells, result.record, width)
    yield f"Candidates: {listing(cells.candidates, 40)}."


def overview(attributions: Sequence[AttributionResult]) -> Grid:
    """Tabulate several texts, with the answer and the nearest candidate of each."""

    def row(result: AttributionResult) -> list[str]:
        choice = result.choice
        nearest = choice.claims[0].author, score_words(choice.margins[0])
        return [result.cells.text, answer_words(choice), percent(choice.probability), *nearest]

    headers = ["Text", "Answer", "Probability", "Nearest", "Margin"]
    return Grid(headers, list(map(row, attributions)), "", (0, 1, 3))
