"""This module formats figures and the protocol's terms for display."""

import re
from collections.abc import Iterable
from math import ceil, floor

from rich.cells import set_cell_size

from workbench.analysis.features.metre import FILE_SCANSION
from workbench.analysis.features.spec import WORDS, Family, Kind
from workbench.analysis.methods.nulls import TIE, Null
from workbench.analysis.protocol.comparison import Comparison
from workbench.analysis.protocol.power import Power
from workbench.analysis.protocol.separation import Separation
from workbench.text.usual_spellings import UsualSpellings

MEAN = "mean"  # The mean over the families is listed under this name, beside theirs.
ROLE_NUMBERS = {"bounded": "1", "distinct": "2", "projected": "3", "target": "4", "persona": ""}
NONE = "–"
_EFFECTS = (0.6, "large"), (0.3, "moderate")
NO_MORE_WORKS = (
    "If no more survive, these texts cannot settle it: report the figures as a description, with "
    "no claim. `attribute` and `localize` need fewer works, and books that were written apart "
    "may count as works of their own if you can argue for that."
)
METRE_RULE = (
    "The habits of metre are counted in each line that scans, and their rates are per line. They "
    "are each spondaic or resolved foot, the pattern of the free feet, each caesura and diaeresis, "
    "the length of the last word, elisions in all and in each foot, prodelision, hiatus and "
    "correption. Where workbench scanned the lines, it took the cheapest path through their "
    "syllables, by rules of position and elision and by a lexicon of vowel lengths that is "
    "published with the program."
)
# For each way of shuffling labels, this says what a test with no p lacks, and what to add.
_TOO_FEW = {
    "freely": ("works", "Add works: four to each of two labels"),
    "within": (
        "works that differ in label share a label in the other column",
        "Add works that share one such label: four to each of two labels",
    ),
    "among": (
        "whole groups, such as authors",
        "More works will not help. Add such groups: four to each of two labels",
    ),
}


def figure(value: float | None, digits: int = 2, signed: bool = False) -> str:
    """Format a figure without a leading zero, as in .90, 1.00 and −.07.

    The zero is dropped because such figures lie between −1 and 1.
    """
    if value is None:
        return NONE
    size = f"{abs(value):.{digits}f}"
    sign = "" if float(size) == 0 else "−" if value < 0 else "+" if signed else ""
    return sign + size.removeprefix("0")


def score_words(value: float | None) -> str:
    """Format a score to one decimal place, as in 5.6 and −0.7."""
    return NONE if value is None else f"{round(value, 1) + 0:.1f}".replace("-", "−")


def percent(value: float | None) -> str:
    """Format a share as a percentage, without ever rounding it up to 100% or down to 0%."""
    if value is None:
        return NONE
    return "<1%" if TIE < value <= 0.005 else f"{0.99 if 0.99 < value < 1 - TIE else value:.0%}"


def threshold(value: float) -> str:
    """Format a threshold with as many digits as it needs, as in .05, .67 and .005."""
    enough = (d for d in range(2, 9) if abs(round(value, d) - value) <= value / 200 + TIE)
    return figure(value, next(enough, 9))


def _rounded_down(value: float) -> float:
    """Round down to two places, so that no figure seems to reach a threshold that it missed."""
    return floor(value * 100 + TIE) / 100


def kappa(value: float | None) -> str:
    """Format a kappa coefficient, rounded down to two places."""
    return NONE if value is None else figure(_rounded_down(value))


def p_value(p: float | None) -> str:
    """Format a p-value, rounded up so that it never seems to pass a threshold that it missed."""
    if p is None:
        return NONE
    if p < 0.001:
        return "<.001"
    digits = 3 if p < 0.25 else 2
    return figure(ceil(p * 10**digits - TIE) / 10**digits, digits)


def null_of(null: Null) -> str:
    """Format a null distribution as its mean ± its standard deviation."""
    return f"{figure(null.mean)}±{figure(null.sd)}"


def tested(null: Null) -> str:
    """Format an observed figure with its null distribution and p-value, for use in a sentence."""
    p = "no p possible" if null.p is None else f"p {p_value(null.p)}"
    return f"{figure(null.observed)} (with labels shuffled {null_of(null)}, {p})"


def effect_size(test: Separation) -> str:
    """Return one word for the size of a test's effect. The cut-offs are only a convention."""
    least_word = "small" if test.beats_guessing else "negligible"
    return next((word for least, word in _EFFECTS if test.effect >= least - TIE), least_word)


def against_guessing(test: Separation) -> str:
    """Return a clause that compares a test's accuracy with the accuracy of guessing."""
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
    """Format a test's power as a percentage, rounded down, with "at least" for a lower bound."""
    bound = "at least " if power.lower_bound and power.share < 1 else ""
    return bound + percent(_rounded_down(power.share))


def family_title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def features_named(names: Iterable[str]) -> str:
    """List some families by their names, as in "short words, trigrams and endings"."""
    return joined(family_title(name).lower() for name in names)


def counting_rules(families: Iterable[Family], short_length: int = 0) -> str:
    """Define the items of some families, in a sentence for each kind that is not plain words."""
    rules = {
        Kind.SHORT_WORDS: f"A short word has at most {short_length} letters.",
        Kind.TRIGRAMS: "A trigram is three characters in a row of one word, which has a mark "
        "added at each end (_word_).",
        Kind.SHORT_ENDINGS: "An ending is the last two letters of a word of three or more, or the "
        "last three of a word of four or more.",
        Kind.CHARACTERS: "Characters are counted in the running words, with a mark between them.",
        Kind.ENDINGS: "An ending is counted only in a word that is longer than it.",
        Kind.PUNCTUATION: "Punctuation is counted without the words between the marks.",
        Kind.METRE: METRE_RULE,
    }
    return " ".join(dict.fromkeys(rules[f.items] for f in families if f.items in rules))


def abbreviations(names: Iterable[str]) -> dict[str, str]:
    """Map each family's name to a title cut to five terminal cells, numbered if it would clash."""
    titles: dict[str, str] = {}
    for place, name in enumerate(names, 1):
        short = "Ends" if name == "endings" else set_cell_size(family_title(name), 5).strip()
        titles[name] = f"{short[:3]}{place}" if short in titles.values() else short
    return titles


def family_words(family: Family) -> str:
    """Describe what a family counts, as in "the 300 commonest word pairs, culled at 60%"."""
    if family.items is Kind.METRE:
        whose = " in the files' own scansion" if family.layer == FILE_SCANSION else ""
        culled = f", culled at {family.culling:g}%" if family.culling else ""
        return f"up to {family.size:,} habits of metre (feet, word breaks, elisions){whose}{culled}"
    runs = {1: "s", 2: " pairs", 3: " triples"}.get(family.n, f" {family.n}-grams")
    units = {"form": "word", "accented": "accented word", "pos": "part-of-speech tag"}
    unit = units.get(family.layer, family.layer)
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
    if family.lemmatiser:
        words += f" by {family.lemmatiser}"
    if not family.proper_names:
        words += " without proper names"
    return f"{words}, culled at {family.culling:g}%" if family.culling else words


def order(result: Comparison) -> str:
    """Say which of two partitions is recovered better, or why no order is claimed."""
    if not result.comparable:
        return (
            f"{result.first} has {result.classes[0]} labels and {result.second} "
            f"{result.classes[1]}, so their chance levels differ and no order is claimed"
        )
    if result.better:
        return f"the interval leaves out 0, so the texts are told apart better by {result.better}"
    return "the interval includes 0, so no order is claimed"


def item(name: str, family: Family = WORDS, spellings: UsualSpellings | None = None) -> str:
    """Spell a word or other feature for the user. Every word that is shown passes through here.

    With a study's `spellings`, a word is given as its texts usually print it. A part of a word, or
    a word that they lack, is given as it is counted, but with a final sigma.
    """
    if family.items in (Kind.TRIGRAMS, Kind.CHARACTERS):
        return re.sub("σ(?=_)", "ς", name)
    if family.items is Kind.METRE:  # only a habit of another line than the hexameter says so
        return name.removeprefix("hexameter: ")
    words = name.removeprefix("3:").split(" ")
    is_word = family.items in (Kind.WORDS, Kind.SHORT_WORDS) and family.layer in ("form", "lemma")
    if spellings and is_word:
        words = [spellings.of(word, family.source_layer) or word for word in words]
    return re.sub(r"σ\b(?!’)", "ς", " ".join(words))


def items_line(
    names: Iterable[str], family: Family, spellings: UsualSpellings | None = None
) -> str:
    """Join a family's items for display, with commas between phrases and otherwise with spaces."""
    phrases = family.items is Kind.METRE or (family.items is Kind.WORDS and family.n > 1)
    return (", " if phrases else " ").join(item(name, family, spellings) for name in names)


def count(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun in the singular or the plural, as in "1,200 tokens"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def joined(words: Iterable[str]) -> str:
    """Join one or more words as an English list, as in "a, b and c"."""
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def unreachable(null: Null, alpha: float, shuffled: str = "freely") -> str:
    """Explain that a test has too few works or names to reach `alpha`, and say what to add."""
    few, remedy = _TOO_FEW[shuffled]
    return (
        f"Too few {few}: no result could reach p ≤ {threshold(alpha)} (the best possible is "
        f"{p_value(null.smallest_p)}), so no p is given. {remedy} is enough for .05."
    )


def formula(written: str) -> str:
    """Return a formula whose spaces do not break, so that it stays on one line of a page."""
    return written.replace(" ", "\N{NO-BREAK SPACE}")
