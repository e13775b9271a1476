"""This module describes curves, seams and false alarms in sentences."""

from collections.abc import Iterable, Iterator, Sequence
from math import floor

from workbench.analysis.seams.axes import AxisKind
from workbench.analysis.seams.causes import Cause
from workbench.analysis.seams.division import NONE_OF_THESE, Division
from workbench.analysis.seams.known_texts import FalseAlarms
from workbench.analysis.seams.pulls import Pull
from workbench.analysis.seams.scanner import Pair
from workbench.analysis.segmenters.seam import SHORTEST_TEXT, THRESHOLD, Seam
from workbench.errors import listing
from workbench.questions.seams.result import Localization, SearchOutcome
from workbench.questions.wording import count, family_title, figure, item, joined, percent
from workbench.text.text import Text

AXIS_TITLES = {"contrast": "contrast axis", "lean": "lean", "pc1": "PC1"}
TWO_SIDED = (
    "The axis has two sides, so a third hand is forced onto one of them. A seam is a change of "
    "style, which a change of subject or genre can make as well as a change of hand."
)
NAMED_ONLY = (
    "A hand that was not named may be given to the nearest one that was. A seam is a change of "
    "style, which a change of subject or genre can make as well as a change of hand."
)

_CAUSES = {
    Cause.MATTER: "that between the text and its front or back matter",
    Cause.SPELLING: "one of spelling ({}), as with another typist or printer",
    Cause.VERSE: "one between verse and prose",
    Cause.NARRATOR: "one of narrator, to or from the first person",
    Cause.DIALOGUE: "one between dialogue and narration",
    Cause.ANOTHER_WORK: "one of subject, with the same habits of writing on both sides",
}
_NEAR = 500  # tokens within which the start of a book or chapter is worth naming
_QUOTED = 12
_JUST_PAST = 1.0  # of strength, over the bar


def score(value: float, digits: int = 2) -> str:
    """Format a score on the curve with its sign and without a leading zero."""
    return figure(value, digits, signed=True)


def strength(seam: Seam) -> str:
    """Format a seam's strength, rounded down so that it never seems to reach a missed threshold."""
    return f"{floor(max(seam.strength, 0) * 10) / 10:.1f}"


def strength_words(seam: Seam) -> str:
    """Say how strong a change of style is, beside the bar that a seam must pass."""
    if seam.strength < THRESHOLD:
        return "too weak to count"
    if seam.strength < THRESHOLD + _JUST_PAST:
        return "just past the bar"
    return "a strong change" if seam.strength >= 2 * THRESHOLD else "a clear change"


def axis_title(seen: Localization) -> str:
    """Return the name of the curve's axis, with its feature family or the number of families."""
    title = AXIS_TITLES[seen.axis]
    if len(seen.families) > 1:
        return f"{title}, {len(seen.families)} kinds of feature"
    return ", ".join([title, *(family_title(family.name).lower() for family in seen.families)])


def poles(seen: Localization) -> Pair:
    """Return the names of the top and the bottom of the curve."""
    if seen.axis is AxisKind.PC1:
        return "PC1 +", "PC1 −"
    if seen.pair or not (division := seen.division):
        return seen.pair or ("", "")
    first, second = (division.hands[pole] for pole in division.poles)
    return (first, second) if seen.scan.seams else ("one side", "the other")


def heading(seen: Localization) -> str:
    """Return a curve's heading, which gives the labels compared, the axis and the window."""
    windows = seen.scan.windows
    labels = [f"{seen.pair[0]} / {seen.pair[1]}"] if seen.pair else []
    if seen.unreferenced:
        labels = ["no references"]
    return " · ".join([*labels, axis_title(seen), f"window {windows.size:,}/{windows.step:,}"])


def position(text: Text, token: int) -> str:
    """Return a token's citation together with its number in the text."""
    citation, number = text.cite(token), f"token {token:,}"
    return citation if citation == number else f"{citation} ({number})"


def landmark(text: Text, token: int) -> str:
    """Describe a token's place relative to the start of a nearby main division, or return "".

    A nearby start is worth naming because a seam is never located to the exact word.
    """
    near = [(start, label) for start, label in text.boundaries() if abs(start - token) <= _NEAR]
    if not near:
        return ""
    start, label = min(near, key=lambda boundary: abs(boundary[0] - token))
    units = text.cite(start).split(", ")
    division = next((unit for unit in units if unit.endswith(f" {label}")), label)
    offset = f"{count(abs(start - token), 'token')} {'before' if token < start else 'into'}"
    return f"the start of {division}" if start == token else f"{offset} {division}"


def quotation(text: Text, token: int) -> str:
    """Quote the words on both sides of a token position, with "‖" at the position itself."""
    sides = (text.passage(at, at + _QUOTED).text for at in (token - _QUOTED, token))
    return "… {} ‖ {} …".format(*(" ".join(side.split()) for side in sides))


def change(division: Division, seam: Seam) -> str:
    """Name the hands before and after a seam."""
    return " → ".join(division.sides(seam))


def alarm_rate(alarms: FalseAlarms | None) -> str:
    """Return the count of false alarms in a phrase short enough to stand beside each finding."""
    if alarms is None:
        return "false alarms not counted"
    if not alarms.stretches:
        return "false alarms unknown for this corpus"
    rate = f"false alarms {len(alarms.alarms)} of {alarms.stretches:,}"
    return f"{rate}, too few to judge by" if alarms.borrowed else rate


def alarm_sentences(seen: Localization) -> Iterator[str]:
    """Yield sentences on the false-alarm rate and on how the threshold for a seam was set."""
    if (alarms := seen.false_alarms) is None:
        return
    if alarms.stretches:
        raised = len(alarms.alarms)
        where = listing((f"{alarm.text} at {alarm.token:,}" for alarm in alarms.alarms), 4)
        yield (
            f"False alarms: {raised} of {count(alarms.stretches, 'stretch', 'stretches')} "
            f"({percent(alarms.rate.share)}) of text by one hand, from "
            f"{count(alarms.works, 'work')}, each held out" + (f": {where}." if raised else ".")
        )
        if alarms.typical < 0.8 * seen.scan.length:
            yield (
                f"Those stretches are shorter than this text (median {alarms.typical:,} tokens), "
                "so they had fewer chances to raise one."
            )
    if family := seen.training.known.family:
        yield (
            f"The bar for a seam was set on other features than {family.name}, so only "
            "this study's own false alarms vouch for it."
        )
    if alarms.borrowed:
        yield (
            f"This study has {'too few' if alarms.stretches else 'no'} stretches to measure its own"
            " false-alarm rate, so the bar for a seam rests on English novels alone."
        )
    if seen.pair and (rivals := seen.training.known.rivals) > 1:
        yield (
            f"{seen.pair[1]} was picked as the closest of {rivals} labels, so a change must be "
            "stronger to count. Name both labels only if you had them in mind before you looked."
        )


def no_seam_title(seen: Localization) -> str:
    """Return a short title for a search that gave no seam."""
    titles = {SearchOutcome.NOT_SEARCHED: "Not searched", SearchOutcome.CANNOT_TELL: "Cannot tell"}
    return titles.get(seen.outcome, "No seam found")


def no_seam(seen: Localization) -> str:
    """Return a sentence that says what the lack of a seam means for this text."""
    if seen.scan.finding is None:
        return f"Not searched: that takes {SHORTEST_TEXT:,} tokens, and this text is too short."
    if seen.pair and seen.axis_fails:
        return f"{_cannot_tell(seen.pair)}, so finding no seam says nothing."
    if seen.editions_differ:
        return "Cannot tell: the hands are known from unlike editions, and no seam parts the text."
    if seen.unreferenced and seen.unreferenced.is_lead:
        text, token = seen.text.text, seen.scan.finding.best.token
        place = landmark(text, token) or text.cite(token)
        return f"No seam passes, but there is a lead at {place}: {usual_rate(seen)}."
    return "No seam found, which is only weak evidence that there is none."


def usual_rate(seen: Localization) -> str:
    """Say what share of single-author texts divide at least as strongly as this one."""
    assert seen.unreferenced
    share = seen.unreferenced.single_author_rate
    how_many = percent(share) if share >= 0.01 else "under 1%"
    words = " on common words" if seen.training.known.family else ""
    return f"{how_many} of one-author texts divide as strongly{words}"


def _variants(seen: Localization, pairs: Iterable[tuple[str, str]]) -> str:
    spellings = seen.text.spellings
    return ", ".join("/".join(item(word, spellings=spellings) for word in pair) for pair in pairs)


def cause_sentences(seen: Localization) -> Iterator[str]:
    """Yield a sentence on each change of style that was put down to something other than a hand."""
    for change in seen.unreferenced.explained if seen.unreferenced else ():
        examples = _variants(seen, change.variants[:3])
        cause = _CAUSES[change.cause].format(examples)
        yield f"The change near {seen.text.text.cite(change.token)} is {cause}."


def spelling_sentences(seen: Localization) -> Iterator[str]:
    """Yield a sentence on any difference of spelling between the editions, which was set aside."""
    for gap in seen.spelling:
        examples = _variants(seen, gap.variants[:4])
        yield (
            f"The spelling of {joined(gap.first)} differs from that of {joined(gap.second)} "
            f"({examples}). Such variants were counted as one word, and words that only one "
            "edition has were left out."
            + " Some of the difference may remain, so only a seam is evidence of a hand."
            * seen.editions_differ
        )


def _cannot_tell(pair: Pair) -> str:
    return f"The search cannot tell {pair[0]} and {pair[1]} apart"


def found_rate(seen: Localization) -> str:
    """Say in a short phrase how many artificial joins of two known works the search found.

    The result is "" if none was tried.
    """
    planted = seen.planted
    return (
        f"planted seams found {planted.found} of {planted.tried}"
        if planted and planted.tried
        else ""
    )


def power_sentences(seen: Localization) -> Iterator[str]:
    """Yield sentences on whether this search would find a seam if there were one."""
    alarms, planted = seen.false_alarms, seen.planted
    if not (alarms and planted and seen.pair):
        return
    if seen.axis_fails and seen.scan.seams:
        yield f"{_cannot_tell(seen.pair)} in known works, so a seam is no evidence of either."
    for label, sides in alarms.sides.items():
        if astray := [work for work, home in sides.items() if not home]:
            other = seen.pair[label == seen.pair[0]]
            yield (
                f"Held out, {len(astray)} of {count(len(sides), 'work')} labelled {label} lay "
                f"on the side of {other}: {listing(astray, 4)}."
            )
    if planted.tried:
        yield (
            f"Planted seams: {planted.found} of {planted.tried} "
            f"({percent(planted.rate.share)}) were found, each made by joining a work "
            "of each label, both held out. Such a join changes the subject too, so a real seam "
            "is harder."
        )
    else:
        why = (
            f"{joined(planted.lone)} has no second work" if planted.lone else "the works are short"
        )
        yield f"The search is untested, since {why}: no seam could be planted for it to find."


def closest(seen: Localization) -> str:
    """Describe the change that came closest to being a seam, for a text that has no seams."""
    if (division := seen.division) is None:
        return ""
    place = seen.text.text.cite(division.finding.best.token)
    return f"The largest change, at {place}, is too weak to count."


def training_sentence(seen: Localization) -> str:
    """Say which works the axis was trained on, and which texts were kept out of training."""
    training, work = seen.training, seen.work_of
    known = training.known
    if known.marked:
        cite = seen.text.text.cite
        marks = (f"{hand}, {cite(start)} to {cite(stop - 1)}" for hand, start, stop in known.marked)
        return (
            f"Trained on the passages marked: {'; '.join(marks)}. Each quarter is judged without "
            "itself, but what tells them apart may be their subject."
        )
    sources = []
    for label in known.hands:
        works = {work[text] for text, owner in known.labels.items() if owner == label}
        called = f'by others ("{label}")' if label == NONE_OF_THESE else f"labelled {label}"
        sources.append(f"{count(len(works), 'work')} {called}")
    every = count(len({work[text] for text in known.texts}), "work")
    scope = f'the run "{training.run}"' if training.run else "the whole study"
    sentence = f"Trained on {joined(sources or [every])} in {scope}"
    sentence += f", never on the work scanned ({seen.text.work})"
    with_it = seen.held_out_with
    sentence += (
        f" or on what belongs with it or overlaps it ({listing(with_it, 4)})." if with_it else "."
    )
    if seen.axis is AxisKind.PC1 and seen.pair:
        sentence += f" PC1 is that of all {every}, turned so that {seen.pair[0]} lies higher."
    return sentence


def band_sentence(seen: Localization) -> str:
    """Say in what range 90% of each label's known text scores when held out, or return ""."""
    bands = seen.bands
    ranges = [f"{label} {score(low)} to {score(high)}" for label, (low, high) in bands.items()]
    return f"The bands hold 90% of known windows, held out ({'; '.join(ranges)})." if ranges else ""


def spelt(seen: Localization, pull: Pull) -> str:
    """Return the display spelling of a word or other item that moves a passage's score."""
    return item(pull.name, pull.family, seen.text.spellings)


def pull_word(seen: Localization, pull: Pull) -> str:
    """Return a word that moves a passage's score, with a minus sign if it is rarer than expected.

    A word can move a score either by being commoner than expected or by being rarer.
    """
    return f"−{spelt(seen, pull)}" if pull.times < pull.expected else spelt(seen, pull)


def makers_sentence(seen: Localization, makers: Sequence[Pull]) -> str:
    """List the items that are commoner than expected, and then the items that are rarer."""
    more = [spelt(seen, pull) for pull in makers if pull.times > pull.expected]
    fewer = [spelt(seen, pull) for pull in makers if pull.times < pull.expected]
    groups = (("more", more), ("less", fewer))
    return "; ".join(f"{how}: {', '.join(words)}" for how, words in groups if words)
