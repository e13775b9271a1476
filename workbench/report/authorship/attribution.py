"""A disputed text's grid: the answer under every setting, beside that setting's record."""

from collections.abc import Iterator, Sequence
from math import isnan

from workbench.analysis.authorship.attribution import Attribution, TrackRecord
from workbench.analysis.authorship.candidates import WORD_LISTS
from workbench.analysis.features.spec import WORDS
from workbench.analysis.methods.classifiers import METHODS
from workbench.errors import listing
from workbench.report.render.parts import Grid, Heading, Part
from workbench.report.samples.curves import NEAREST_ONLY, cut_lists
from workbench.report.wording import NONE, count, family_title, percent
from workbench.study.texts.cautions import spelling_warning

_HEADERS = {
    "delta": "Delta",
    "eder": "Eder",
    "cosine": "Cosine",
    "minmax": "Min-max",
    "nsc": "NSC",
    "svm": "SVM",
}
_FEATURES_WIDTH = 11
_BESIDE_NAME = 7  # the gap before a cell, its mark and its figure


def short_names(attribution: Attribution, width: int) -> dict[str, str]:
    """Names that let the grid fit: whole, or else cut, or else numbered."""
    names = [name for name, _ in attribution.tally]
    room = max(3, (width - _FEATURES_WIDTH) // len(METHODS) - _BESIDE_NAME)
    cut = {name: name[:room] for name in names}
    if len(set(cut.values())) == len(names):
        return cut
    return {name: f"#{place}" for place, name in enumerate(names, 1)}


def accuracy_of(record: TrackRecord | None, row: int, column: int) -> float | None:
    if record is None or isnan(accuracy := record.accuracy[row, column]):
        return None
    return float(accuracy)


def answer_grid(
    attribution: Attribution, record: TrackRecord | None, width: int, missing: str = NONE
) -> Grid:
    """A star marks each cell that parts from the most frequent answer."""
    names, leader = short_names(attribution, width), attribution.tally[0][0]
    room = max(map(len, names.values())) + 1

    def cell(row: int, column: int) -> str:
        if (answer := attribution.answers[row][column]) is None:
            return NONE
        accuracy = accuracy_of(record, row, column)
        right = missing if accuracy is None else percent(accuracy).removesuffix("%")
        return f"{names[answer] + ('' if answer == leader else '*'):{room}} {right:>3}"

    def title(row: int) -> str:
        family, length = attribution.lists[row]
        return f"{length:,} words" if family == WORDS else family_title(family.name)

    rows = [[title(row), *(cell(row, i) for i in range(len(METHODS)))] for row in attribution.rows]
    headers = ["Features", *(_HEADERS[method] for method in METHODS)]
    return Grid(headers, rows, words=tuple(range(len(headers))))


def tally_sentence(attribution: Attribution, width: int) -> str:
    names, tally = short_names(attribution, width), attribution.tally
    shares = (
        f"{name}{'' if names[name] == name else f' ({names[name]})'} {cells}"
        for name, cells in tally
    )
    return f"Of {count(sum(cells for _, cells in tally), 'cell')}: {', '.join(shares)}."


def record_notes(attribution: Attribution, record: TrackRecord | None) -> Iterator[str]:
    if record is None:
        yield (
            "No setting has a record. That takes two candidates with two undisputed works each: "
            "if only one could be tested, always naming that one would look perfect."
        )
        return
    yield (
        f"Beside each answer: how often in 100 that setting is right on "
        f"{count(record.works, 'undisputed work')} cut to {attribution.tokens:,} words, each "
        f"candidate counting alike. Guessing among the {len(record.candidates)} who "
        f"could be tested gets {100 * record.baseline:.0f}."
    )
    if record.shorter:
        yield f"Shorter than that, and so taken whole: {count(record.shorter, 'work')}."
    if untested := [name for name in attribution.candidates if name not in record.candidates]:
        yield f"Not tested, for want of a second work: {listing(untested)}."


def attribution_notes(attribution: Attribution) -> list[str]:
    notes = [spelling_warning(gap) for gap in attribution.spelling]
    if attribution.label and attribution.label not in attribution.candidates:
        notes.append(f"{attribution.label} has no other work, and so is not a candidate.")
    notes += [f"Left out. {error}" for error in attribution.left_out]
    if any(None in attribution.answers[row] for row in attribution.rows):
        notes.append("NSC has no answer: it needs a candidate with two texts.")
    return notes + cut_lists(attribution.lists[len(WORD_LISTS) - 1][1])


def attribution_parts(
    attribution: Attribution, record: TrackRecord | None, width: int
) -> Iterator[Part]:
    label = attribution.label or "no label"
    yield Heading(f"{attribution.text} ({label}, {count(attribution.tokens, 'word')})")
    yield tally_sentence(attribution, width)
    yield answer_grid(attribution, record, width)
    if len(attribution.tally) > 1:
        yield "* differs from the most frequent answer. The cells are not independent votes."
    yield from record_notes(attribution, record)
    yield from attribution_notes(attribution)
    yield f"Candidates: {listing(attribution.candidates, 40)}."
    yield NEAREST_ONLY


def overview(attributions: Sequence[Attribution]) -> Grid:
    rows = [
        [each.text, f"{each.tokens:,}", ", ".join(f"{name} {n}" for name, n in each.tally)]
        for each in attributions
    ]
    return Grid(["Text", "Words", "Cells"], rows, "All the texts", words=(0, 2))
