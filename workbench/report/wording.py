"""How figures and the protocol's terms are written."""

from collections.abc import Iterable
from math import ceil

from workbench.analysis.nulls import Null
from workbench.analysis.power import Power

FAMILY_TITLES = {"short_words": "Short words", "trigrams": "Trigrams", "endings": "Endings"}
ROLE_NUMBERS = {"bounded": "1", "distinct": "2", "projected": "3", "target": "4", "persona": ""}
NONE = "–"


def figure(value: float | None, digits: int = 2, signed: bool = False) -> str:
    """.90, 1.00, −.07: no leading zero, since these lie between −1 and 1."""
    if value is None:
        return NONE
    size = f"{abs(value):.{digits}f}"
    sign = "" if float(size) == 0 else "−" if value < 0 else "+" if signed else ""
    return sign + size.removeprefix("0")


def percent(value: float | None) -> str:
    """Only all is 100%."""
    return NONE if value is None else f"{0.99 if 0.99 < value < 1 - 1e-9 else value:.0%}"


def p_value(p: float | None) -> str:
    """Rounded up, so that no p looks as if it passed a threshold that it missed."""
    if p is None:
        return NONE
    if p < 0.001:
        return "<.001"
    digits = 3 if p < 0.25 else 2
    return figure(ceil(p * 10**digits - 1e-9) / 10**digits, digits)


def null_of(null: Null) -> str:
    return f"{figure(null.mean)}±{figure(null.sd)}"


def tested(null: Null) -> str:
    """A figure with its null and p, for a sentence."""
    p = "no p possible" if null.p is None else f"p {p_value(null.p)}"
    return f"{figure(null.observed)} (null {null_of(null)}, {p})"


def power_share(power: Power) -> str:
    return f"{'at least ' * (power.lower_bound and power.share < 1)}{percent(power.share)}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def joined(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def unreachable(null: Null, alpha: float) -> str:
    return (
        f"Too few works: no result could reach p ≤ {figure(alpha)} (the best possible is "
        f"{figure(null.smallest_p)}), so no p is given. Add works: four to each of two labels "
        "is enough."
    )
