"""How figures and the protocol's terms are written."""

import re
from collections.abc import Iterable
from math import ceil, floor

from rich.cells import set_cell_size

from workbench.analysis.features.spec import WORDS, Family, Kind
from workbench.analysis.methods.nulls import TIE, Null
from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.separation import Separation

MEAN = "mean"  # stands beside the families' names
ROLE_NUMBERS = {"bounded": "1", "distinct": "2", "projected": "3", "target": "4", "persona": ""}
NONE = "–"
_EFFECTS = (0.6, "large"), (0.3, "moderate")
NO_MORE_WORKS = (
    "If no more survive, these texts cannot settle it: report the figures as a description, with "
    "no claim. `attribute` and `localize` need fewer works, and books that were written apart "
    "may count as works of their own if you can argue for that."
)
# By how the labels were shuffled: what a test with no p is short of, and what to add.
_TOO_FEW = {
    "freely": ("works", "Add works: four to each of two labels"),
    "within": (
        "works that differ in label share a class of the other partition",
        "Add works to one such class: four to each of two labels",
    ),
    "among": ("names", "More works will not help. Add names: four to each of two labels"),
}


def figure(value: float | None, digits: int = 2, signed: bool = False) -> str:
    """.90, 1.00, −.07: no leading zero, since these lie between −1 and 1."""
    if value is None:
        return NONE
    size = f"{abs(value):.{digits}f}"
    sign = "" if float(size) == 0 else "−" if value < 0 else "+" if signed else ""
    return sign + size.removeprefix("0")


def score_words(value: float | None) -> str:
    """A score, to one place: 5.6, −0.7."""
    return NONE if value is None else f"{round(value, 1) + 0:.1f}".replace("-", "−")


def percent(value: float | None) -> str:
    """Only all is 100%, and only none is 0%."""
    if value is None:
        return NONE
    return "<1%" if TIE < value <= 0.005 else f"{0.99 if 0.99 < value < 1 - TIE else value:.0%}"


def threshold(value: float) -> str:
    """With the digits that it needs: .05, .67, .005."""
    enough = (d for d in range(2, 9) if abs(round(value, d) - value) <= value / 200 + TIE)
    return figure(value, next(enough, 9))


def _rounded_down(value: float) -> float:
    """So that no figure looks as if it reached a threshold that it missed."""
    return floor(value * 100 + TIE) / 100


def kappa(value: float | None) -> str:
    return NONE if value is None else figure(_rounded_down(value))


def p_value(p: float | None) -> str:
    """Rounded up, so that no p looks as if it passed a threshold that it missed."""
    if p is None:
        return NONE
    if p < 0.001:
        return "<.001"
    digits = 3 if p < 0.25 else 2
    return figure(ceil(p * 10**digits - TIE) / 10**digits, digits)


def null_of(null: Null) -> str:
    return f"{figure(null.mean)}±{figure(null.sd)}"


def tested(null: Null) -> str:
    """A figure with its null and p, for a sentence."""
    p = "no p possible" if null.p is None else f"p {p_value(null.p)}"
    return f"{figure(null.observed)} (null {null_of(null)}, {p})"


def effect_size(test: Separation) -> str:
    """One word. The cut-offs are a convention."""
    least_word = "small" if test.beats_guessing else "negligible"
    return next((word for least, word in _EFFECTS if test.effect >= least - TIE), least_word)


def against_guessing(test: Separation) -> str:
    guess = f"guessing gets {figure(test.chance)}"
    if test.effect <= 0:
        return f"{guess}, so this is no better than guessing"
    way = f"{percent(test.effect)} of the way from that to always being right"
    return f"{guess}, so this is a {effect_size(test)} effect, {way}"


def authors_allowed_for(test: Separation) -> str:
    """Say how a partition was kept from passing on its authors' style, or "" if none could."""
    if (authors := test.setting.authors) is None:
        return ""
    author, label = authors.column, test.partition
    if not authors.divided_authors:
        return f"Each {author} has one {label}, so whole {author}s were held out and shuffled."
    shuffled = f"{label} was shuffled only among each one's own works"
    if not authors.whole_authors:
        return f"So that no {author}'s style could earn it a p, {shuffled}."
    return (
        f"Each {author} with one {label} was held out and shuffled whole; for the other "
        f"{authors.divided_authors:,}, {shuffled}."
    )


def power_share(power: Power) -> str:
    bound = "at least " if power.lower_bound and power.share < 1 else ""
    return bound + percent(_rounded_down(power.share))


def family_title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def abbreviations(names: Iterable[str]) -> dict[str, str]:
    """Families' titles in five cells each, numbered where two would be alike."""
    found: dict[str, str] = {}
    for place, name in enumerate(names, 1):
        short = "Ends" if name == "endings" else set_cell_size(family_title(name), 5).strip()
        found[name] = f"{short[:3]}{place}" if short in found.values() else short
    return found


def family_words(family: Family) -> str:
    """What a family counts, for a sentence: "the 300 commonest word pairs, culled at 60%"."""
    runs = {1: "s", 2: " pairs", 3: " triples"}.get(family.n, f" {family.n}-grams")
    unit = {"form": "word", "lemma": "lemma", "pos": "part-of-speech tag"}[family.layer]
    what = {
        Kind.WORDS: unit + runs,
        Kind.CHARACTERS: f"character {family.n}-grams across {unit} boundaries",
        Kind.ENDINGS: f"{family.n}-letter {unit} endings",
        Kind.PUNCTUATION: f"punctuation mark{runs}",
        Kind.TRIGRAMS: "character trigrams inside words",
    }.get(family.items, family.items.value)
    words = f"the {family.size:,} commonest {what}"
    if family.listed is not None:
        listed = f"a list of {len(family.listed):,}"
        words = f"{listed} {what}" if family.size >= len(family.listed) else f"{words} of {listed}"
    if not family.proper_names:
        words += " without proper names"
    return f"{words}, culled at {family.culling:g}%" if family.culling else words


def order(result: Comparison) -> str:
    if not result.comparable:
        return (
            f"{result.first} has {result.classes[0]} classes and {result.second} "
            f"{result.classes[1]}, so their chance levels differ and no order is claimed"
        )
    if result.better:
        return f"the interval leaves out 0, so {result.better} is recovered better"
    return "the interval includes 0, so no order is claimed"


def item(name: str, family: Family = WORDS) -> str:
    """A word or feature as counted, which has no accents, but with its final sigma given back."""
    inside_words = family.items in (Kind.TRIGRAMS, Kind.CHARACTERS)
    return re.sub("σ(?=_)" if inside_words else r"σ\b", "ς", name.removeprefix("3:"))


def items_line(names: Iterable[str], family: Family) -> str:
    phrases = family.items is Kind.WORDS and family.n > 1
    return (", " if phrases else " ").join(item(name, family) for name in names)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def joined(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def unreachable(null: Null, alpha: float, shuffled: str = "freely") -> str:
    few, remedy = _TOO_FEW[shuffled]
    return (
        f"Too few {few}: no result could reach p ≤ {threshold(alpha)} (the best possible is "
        f"{p_value(null.smallest_p)}), so no p is given. {remedy} is enough for .05."
    )
