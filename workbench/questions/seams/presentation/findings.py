"""This module reports what a scan or a survey for seams found, in sentences and tables."""

from collections.abc import Iterator

from workbench.analysis.seams.axes import AxisKind
from workbench.analysis.segmenters.seam import SHORTEST_TEXT, THRESHOLD, Seam
from workbench.errors import listing
from workbench.questions.seams.presentation import hands, words
from workbench.questions.seams.presentation.chart import SEAM, band_key, curve_chart, curve_key
from workbench.questions.seams.result import Localization
from workbench.questions.seams.surveys import Survey
from workbench.questions.wording import NONE, count, percent
from workbench.render.parts import Drawing, Grid, Heading, Part
from workbench.render.plot import draw, glyphs

_HEIGHT = 17
_MOST_TOLD = 5  # the most seams that are described in sentences; the table has them all


def localization_parts(seen: Localization, width: int) -> Iterator[Part]:
    """Yield the whole account of one text's scan: the answer, the chart and the findings."""
    yield Heading(hands.answer(seen))
    lines = draw(curve_chart(seen, width), width, _HEIGHT).lines()
    yield Drawing(lines, f"{seen.text.title} · {words.heading(seen)}")
    yield from filter(None, [curve_key(seen, width), words.band_sentence(seen)])
    if seen.scan.seams or seen.scholar:
        yield band_key(seen)
    yield from finding_parts(seen, width)


def finding_parts(seen: Localization, width: int = 76) -> Iterator[Part]:
    """Yield how far to trust a search, its strongest changes of style, and who has which part."""
    seams = seen.scan.seams
    yield Heading("How far to trust this" if seams else words.no_seam_title(seen))
    if not seams:
        yield from filter(None, [words.closest(seen)])
    if seams and seen.axis is not AxisKind.CONTRAST:
        yield "Seams are found on the contrast axis, whichever axis is drawn."
    yield from trust_sentences(seen)
    yield from (f"Left out. {error}" for error in seen.left_out)
    told = sorted(seams, key=lambda seam: -seam.strength)[:_MOST_TOLD]
    for number, seam in enumerate(seams, 1):
        if seam in told:
            place = words.position(seen.text.text, seam.token)
            yield Heading(f"{glyphs(SEAM)} Seam {number} of {len(seams)}: {place}")
            yield from seam_sentences(seen, seam)
    yield from division_parts(seen, width)


def division_parts(seen: Localization, width: int = 76) -> Iterator[Part]:
    """Yield the comparison with a scholar's division, and the tables of stretches and units."""
    if seen.scholar:
        yield hands.scholar_sentence(seen)
    if seen.division and seen.scan.seams:
        yield hands.stretch_grid(seen, seen.division)
    if seen.units:
        yield hands.units_sentence(seen.units)
        yield hands.unit_grid(seen, seen.units)
        yield hands.resemblance_map(seen, seen.units, width)


def trust_sentences(seen: Localization) -> Iterator[str]:
    """Yield sentences on how far to trust a search for changes of author, with its error rates."""
    yield from words.spelling_sentences(seen)
    if seen.unreferenced:
        yield from hands.doubts(seen)
        return
    if seen.false_alarms:
        yield " ".join(words.alarm_sentences(seen))
        yield " ".join(words.power_sentences(seen))
    yield words.training_sentence(seen)
    if seen.division:
        yield words.NAMED_ONLY if seen.query.among else words.TWO_SIDED


def seam_sentences(seen: Localization, seam: Seam) -> Iterator[str]:
    """Yield a seam's place, its strength, the words that mark it and a quotation from the text."""
    assert seen.division
    text, alarms = seen.text.text, seen.false_alarms
    near = words.landmark(text, seam.token)
    span = f"Probably between tokens {seam.earliest:,} and {seam.latest:,}."
    yield f"That is {near}. {span}" if near else span
    rate = words.alarm_rate(alarms)
    if alarms and alarms.alarms:
        rate += f" ({alarms.as_strong_as(seam.strength)} as strong)"
    rate += f"; {found}" if (found := words.found_rate(seen)) else ""
    rate = words.usual_rate(seen) if seen.unreferenced else rate
    yield f"{words.change(seen.division, seam)}: {words.strength_words(seam)}; {rate}."
    makers = seen.scan.makers[seam.token]
    used = words.makers_sentence(seen, makers)
    yield f"After it, {used}. {hands.kind_of_words(seen, seam)}".rstrip()
    yield words.quotation(text, seam.token)


def survey_grid(survey: Survey) -> Grid:
    """Tabulate each surveyed text's number of seams and its strongest change of style."""
    rows = []
    for row in survey.texts:
        best, seams = row.finding.best, row.finding.seams
        place = row.citations[best.token] if best.strength > 0 else NONE
        between = " / ".join(row.pair)
        rows.append([row.text, str(len(seams)), words.strength(best), place, between])
    return Grid(["Text", "Seams", "Strength", "Strongest at", "Between"], rows, words=(0, 3, 4))


def survey_notes(survey: Survey) -> Iterator[str]:
    """Yield notes on a survey's false-alarm rate and on the texts that were not searched."""
    if labelled := [row for row in survey.texts if row.labelled]:
        raised = sum(bool(row.finding.seams) for row in labelled)
        yield (
            f"A change counts from {THRESHOLD}. Of {count(len(labelled), 'labelled text')}, "
            f"{raised} ({percent(raised / len(labelled))}) had a seam: if each is in one hand, "
            "that is this survey's false-alarm rate."
        )
    else:
        yield f"A change counts from {THRESHOLD}. No labelled text was scanned to check that."
    yield "No seam is weak evidence: `localize` says whether the labels can be told apart."
    if survey.short:
        yield f"Under {SHORTEST_TEXT:,} tokens, so not searched: {listing(survey.short, 4)}."
    if survey.refused:
        yield f"Not searched: {listing(survey.refused, 4)}. {next(iter(survey.refused.values()))}"
