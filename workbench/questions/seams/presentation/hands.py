"""This module reports which author (hand) has which part of a text, in sentences and tables."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import floor
from operator import itemgetter

import numpy as np

from workbench.analysis.seams.baseline import Knowledge
from workbench.analysis.seams.division import (
    ANOTHER_STYLE,
    NONE_OF_THESE,
    SURE_OF_SCENE,
    UNSURE,
    Division,
    Stretch,
)
from workbench.analysis.seams.language_profile import FEWEST_STRANGE_TOKENS, FEWEST_STRANGERS
from workbench.analysis.segmenters.seam import THRESHOLD, Seam
from workbench.errors import listing
from workbench.questions.seams.presentation.words import (
    cause_sentences,
    landmark,
    no_seam,
    poles,
    score,
    spelt,
    strength,
    strength_words,
    usual_rate,
)
from workbench.questions.seams.result import Localization
from workbench.questions.seams.units import Units
from workbench.questions.wording import NONE, count, joined, p_value, percent
from workbench.render.parts import Drawing, Grid, Part
from workbench.render.plot import glyphs

DOUBTFUL = 0.8
HYPOTHESIS = (
    "With no references, a division is a hypothesis and no proof of a second author: a change of "
    "book, genre, narrator or subject can divide a text as well. Two books by one author, joined, "
    "are parted about {rate}."
)
_NUMBERS = [
    "One",
    "Two",
    "Three",
    "Four",
    "Five",
    "Six",
    "Seven",
    "Eight",
    "Nine",
    "Ten",
    "Eleven",
    "Twelve",
]
_NAMELESS = {NONE_OF_THESE: "-", UNSURE: "?", ANOTHER_STYLE: "+"}
_SHADES = " ░▒▓█"
_MOST_MAPPED = 60
_MOST_LISTED = 14  # runs of chapters in one sentence


def chance(probability: float) -> str:
    """Format a probability as a percentage, rounded down."""
    return f"{floor(probability * 100 + 1e-9)}%"


def headline(seen: Localization) -> str:
    """Return a sentence on each author's share of a text, or "" if no change of style was found."""
    if not (seen.division and seen.scan.seams):
        return ""
    shares = seen.division.shares
    number = _NUMBERS[len(shares) - 1] if len(shares) <= len(_NUMBERS) else str(len(shares))
    listed = ", ".join(f"{hand} {percent(share)}" for hand, share in shares.items())
    if seen.query.hands:
        weak = seen.division.strength < THRESHOLD
        return f"{number} hands, as asked{', on weak evidence' if weak else ''}: {listed}."
    if seen.unreferenced:
        return f"{number} styles, which may be {number.lower()} hands: {listed}."
    # Subject and genre can move a stretch to another label too, so no authorship is asserted.
    nameless = {UNSURE: "unsure", ANOTHER_STYLE: f"in another style{_its_words(seen)}"}
    likes = (f"{percent(share)} {nameless.get(h, f'like {h}')}" for h, share in shares.items())
    styles = _NUMBERS[min(len({*seen.division.order}), len(_NUMBERS)) - 1]
    return f"{styles} styles: {', '.join(likes)}."


def _its_words(seen: Localization) -> str:
    """Return in brackets the words that mark the first stretch in a style of no known hand's."""
    assert seen.division
    for seam in seen.scan.seams:
        if ANOTHER_STYLE in (sides := seen.division.sides(seam)):
            after = sides[1] == ANOTHER_STYLE
            own = [p for p in seen.scan.makers[seam.token] if (p.times > p.expected) == after]
            return f" ({', '.join(spelt(seen, pull) for pull in own[:3])})" if own else ""
    return ""


def by_main_division(seen: Localization) -> str:
    """Return a sentence that gives the hand of every act, book or other main division.

    It is put as a scholar would put it: "By act: Fletcher 1, 3; Massinger 2, 4; mixed in act 5."
    The result is "" if there is no seam, the divisions lack distinct labels, or the list is too
    long.
    """
    text = seen.text.text
    starts = text.boundaries()
    labels = [label for _, label in starts]
    if not (seen.division and seen.scan.seams and len(set(labels)) == len(labels) > 1):
        return ""
    spans = pairwise([*(start for start, _ in starts), len(text)])
    overs = (seen.division.over(*span) for span in spans)
    hands = [stretch.hand if _is_whole(seen.division, stretch) else "mixed" for stretch in overs]
    by_hand: dict[str, list[str]] = {}
    for hand, run in groupby(zip(hands, labels, strict=True), key=itemgetter(0)):
        in_run = [label for _, label in run]
        by_hand.setdefault(hand, []).extend([f"{in_run[0]}–{in_run[-1]}"] if in_run[2:] else in_run)
    if sum(map(len, by_hand.values())) > _MOST_LISTED:
        return ""
    cited = text.cite(starts[0][0]).split(", ")
    level = next((unit.split()[0] for unit in cited if unit.endswith(f" {labels[0]}")), "part")
    if mixed := by_hand.pop("mixed", None):
        by_hand[f"mixed in {level}"] = mixed
    return (
        f"By {level}: " + "; ".join(f"{hand} {', '.join(by_hand[hand])}" for hand in by_hand) + "."
    )


def _is_whole(division: Division, unit: Stretch) -> bool:
    """Return whether nearly all of a unit lies in stretches of the hand that has most of it."""
    own = (stretch for stretch in division.stretches if stretch.hand == unit.hand)
    size = sum(max(min(s.stop, unit.stop) - max(s.start, unit.start), 0) for s in own)
    return size >= DOUBTFUL * (unit.stop - unit.start)


def answer(seen: Localization) -> str:
    """Return the main finding in words, whether or not the text is divided among hands."""
    if sentence := headline(seen):
        return f"{sentence} {by_main_division(seen) or _main_change(seen)}".rstrip()
    return " ".join([no_seam(seen), *cause_sentences(seen)])


def _main_change(seen: Localization) -> str:
    if not (seam := seen.division and seen.division.watershed):
        return ""
    text = seen.text.text
    return (
        f"{'Main change' if seen.scan.seams[1:] else 'Change'}:"
        f" {landmark(text, seam.token) or text.cite(seam.token)}."
    )


def cursor_sentence(seen: Localization, token: int) -> str:
    """Explain the hand of the stretch at a token, and the score of the window around that token."""
    scan, (top, bottom), said = seen.scan, poles(seen), ""
    if seen.division and scan.seams:
        here = next(stretch for stretch in seen.division.stretches if token < stretch.stop)
        said = (
            f"This stretch of {here.stop - here.start:,} tokens is {here.hand}'s with a probability"
            f" of {chance(here.probability)}, if the hands considered are the right ones. "
        )
        if here.hand in (UNSURE, ANOTHER_STYLE):
            said = f"This stretch of {here.stop - here.start:,} tokens passes as no known hand's. "
    value = float(scan.lean[scan.window_at(token)])
    return (
        f"{said}The {scan.windows.size:,} tokens around the cursor score {score(value)}: above 0 is"
        f" more like {top}, and below 0 more like {bottom}. One window says little, and near a seam"
        f" it has words of both sides. A seam is a shift that lasts."
    )


def initials(hands: list[str]) -> dict[str, str]:
    """Map each hand to one character, which is its initial unless another hand has taken that."""
    taken: dict[str, str] = {}
    for hand in hands:
        letters = (c for c in hand.removeprefix("hand ").upper() + "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        free = (c for c in letters if c.isalpha() and c < "\u1100" and c not in taken.values())
        taken[hand] = _NAMELESS.get(hand) or next(free, "*")
    return taken


def letters_of(seen: Localization) -> dict[str, str]:
    """Map the detected hands, and the hands of a scholar's division, to single characters.

    A scholar's hand takes the letter of the detected hand that it was matched with.
    """
    ours = list(seen.division.shares) if seen.division else []
    ours = [
        *dict.fromkeys([*ours, *(s.hand for s in (seen.units.stretches if seen.units else ()))])
    ]
    if not seen.scholar:
        return initials(ours)
    theirs, test = seen.scholar
    letters = initials(
        [
            *ours,
            *dict.fromkeys(
                h for h in theirs.hands if h not in ours and test.matched.get(h) not in ours
            ),
        ]
    )
    return letters | {hand: letters[our] for hand, our in test.matched.items() if our in letters}


def doubts(seen: Localization) -> Iterator[str]:
    """Yield the caveats of a search that had no known works by the candidate authors to go on."""
    assert seen.division
    finding, alarms = seen.division.finding, seen.false_alarms
    profiled = seen.unreferenced and seen.unreferenced.knowledge is Knowledge.PROFILE
    yield from cause_sentences(seen)
    yield (
        f"At this length, {usual_rate(seen)} (measured on English novels)."
        + (
            " That is for two hands, and only a guide for more."
            if len(seen.division.shares) > 2
            else ""
        )
    )
    if alarms and alarms.stretches:
        where = listing((alarm.text for alarm in alarms.alarms), 4)
        yield (
            f"False alarms: {len(alarms.alarms)} of {count(alarms.stretches, 'other work')} in "
            f"this language, cut to this length if longer (median {alarms.typical:,} tokens)"
            + (f": {where}." if where else ".")
        )
    if family := seen.training.known.family:
        yield (
            f"The bar for a seam was set on common words, so {family.name} may divide the text "
            "only if they do too, or if the number of hands is given."
        )
    if profiled:
        yield "Words are weighed by workbench's profile of how they differ between authors."
    elif seen.unreferenced and seen.unreferenced.stranger_works:
        works = count(seen.unreferenced.stranger_works, "other work")
        yield f"No work is a reference. The common words and their drift come from {works}."
    else:
        yield (
            f"Only the text itself was used. With {FEWEST_STRANGERS} labelled works by others, "
            f"{FEWEST_STRANGE_TOKENS:,} tokens in all, the search would learn how books in this "
            "language drift."
        )
    for hand in seen.training.known.hands:
        yield f"{hand} is only the name of the part nearest those works, which is no test of it."
    if finding.seams:
        yield "Each probability assumes that there are this many hands."
    yield HYPOTHESIS.format(rate="one time in eight" if profiled else "four times in ten")


def kind_of_words(seen: Localization, seam: Seam) -> str:
    """Say whether the words behind a seam are mostly grammar or mostly subject matter.

    The result is "" if the seam has no such items, if they are not plain words, or if a profile
    chose them, since that counts only a language's common words.
    """
    profiled = seen.unreferenced and seen.unreferenced.knowledge is Knowledge.PROFILE
    if profiled or (share := seen.grammar_shares[seam.token]) is None:
        return ""
    kind = "grammar and subject alike"
    kind = (
        "mostly grammar" if share >= 2 / 3 else "mostly subject matter" if share <= 1 / 3 else kind
    )
    return f"These are {kind}: {percent(share)} of their pull is from the commonest words."


def scholar_sentence(seen: Localization) -> str:
    """Say how well a scholar's division agrees with the detected one, or "" if none was given."""
    if not seen.scholar:
        return ""
    theirs, test = seen.scholar
    pairs = [f"{a} as {b}" for a, b in test.matched.items() if a != b]
    sentence = f"The division by {theirs.name} agrees on {percent(test.agreement)} of the words"
    sentence += f", taking {joined(pairs)}." if pairs else "."
    if test.p is not None:
        sentence += (
            f" Set beside the same stretches slid to {count(test.shifts, 'other place')}, it parts "
            f"the styles with p {p_value(test.p)}. That holds only if it was made without this "
            "tool."
        )
    return sentence


def stretch_grid(seen: Localization, division: Division) -> Grid:
    """Return a table of the stretches, with their starts, lengths, hands and probabilities."""
    cite = seen.text.text.cite
    rows = [
        [
            cite(stretch.start),
            f"{stretch.start:,}",
            f"{stretch.stop - stretch.start:,}",
            *_hand(stretch),
        ]
        for stretch in division.stretches
    ]
    for row, seam in zip(rows, [None, *division.finding.seams], strict=True):
        row.append(f"{strength_words(seam)} ({strength(seam)})" if seam else NONE)
    caption = (
        f"The stretches of {seen.text.title} between its seams. Sure is the probability of the "
        "likeliest hand. The last column says how strong the change of style is where the stretch "
        f"begins; it takes a strength of {THRESHOLD} to count by itself."
    )
    headers = ["From", "Token", "Words", "Hand", "Sure", "Seam"]
    return Grid(headers, rows, words=(0, 3, 5), caption=caption)


def _hand(stretch: Stretch) -> list[str]:
    return [stretch.hand, chance(stretch.probability)]


def units_sentence(units: Units) -> str:
    """Say why the table of scenes or chapters can be less sure than the stretches are."""
    return (
        f"Each {units.level} is judged here on its own words alone, and is unsure under "
        f"{chance(SURE_OF_SCENE)}, even inside a stretch that has a hand."
    )


def unit_grid(seen: Localization, units: Units) -> Grid:
    """Return a table of the chapters or scenes, with each one's hand and most similar unit."""
    unjudged = seen.unreferenced and (units.scattered or not seen.scan.seams)
    rows = [
        [citation, f"{size:,}", *([NONE] * 2 if unjudged else _hand(stretch)), likest or NONE]
        for citation, size, stretch, likest in zip(
            units.citations, units.sizes, units.stretches, most_like(units), strict=True
        )
    ]
    caption = (
        f"The hand of each {units.level} of {seen.text.title}, judged on its own words alone. Sure "
        f"is the probability of the likeliest hand, which is named from {chance(SURE_OF_SCENE)}. "
        f"The last column has the {units.level} that is most like it in style."
    )
    headers = [units.level.capitalize(), "Words", "Hand", "Sure", "Most like"]
    return Grid(headers, rows, words=(0, 2, 4), caption=caption)


def most_like(units: Units) -> list[str | None]:
    """Return the citation of each unit's most similar unit, or None where none can be compared."""
    rows = units.resemblance
    return [None if np.isnan(r).all() else units.citations[int(np.nanargmax(r))] for r in rows]


def short_citations(units: Units) -> list[str]:
    """Return the units' citations in short form, such as "5.3" for "act 5, scene 3"."""
    if units.scattered:
        return units.citations
    return [".".join(p.split(" ", 1)[-1] for p in cited.split(", ")) for cited in units.citations]


def resemblance_map(seen: Localization, units: Units, width: int) -> Part:
    """Draw the similarity of every pair of units as a shaded matrix that fits `width` columns.

    If there are too many units, or all are too short, return a sentence that says so.
    """
    names, cosines = [name[:9] for name in short_citations(units)], units.resemblance
    margin = max(map(len, names)) + 3
    if len(names) > min(_MOST_MAPPED, width - margin) or np.isnan(cosines).all():
        return (
            f"The {units.level}s are too many, or too short, to map their likeness in characters."
        )
    cuts = np.nanquantile(cosines, [0.5, 0.7, 0.85, 0.95])
    cell, letters = 2 if 2 * len(names) + margin <= width else 1, letters_of(seen)
    marks = [letters[stretch.hand] for stretch in units.stretches]
    lines = [" " * margin + "".join(mark.ljust(cell) for mark in marks)]
    for name, mark, row in zip(names, marks, cosines, strict=True):
        shades = ("·" if np.isnan(c) else _SHADES[np.searchsorted(cuts, c)] for c in row)
        cells = "".join(shade.ljust(cell, " " if shade == "·" else shade) for shade in shades)
        lines.append(f"{name:>{margin - 3}} {mark} {glyphs(cells)}".rstrip())
    title = f"Which {units.level} resembles which (the denser, the more alike)"
    return Drawing(lines, title, caption=map_caption(seen, units))


def map_caption(seen: Localization, units: Units) -> str:
    """Say what the map of a text's scenes or chapters shows."""
    return (
        f"How alike in style every two {units.level}s of {seen.text.title} are. The darker a cell, "
        f"the more alike. Beside each {units.level} is its hand."
    )
