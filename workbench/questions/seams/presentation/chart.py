"""This module lays out a text's curve as a chart for the terminal."""

from collections.abc import Iterable, Mapping
from itertools import chain, cycle
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import numpy as np

from workbench.analysis.arrays import Floats
from workbench.analysis.seams.division import ANOTHER_STYLE, NONE_OF_THESE, UNSURE
from workbench.questions.seams.presentation.hands import DOUBTFUL, chance, letters_of
from workbench.questions.seams.presentation.words import poles
from workbench.questions.seams.result import Localization
from workbench.questions.wording import abbreviations
from workbench.render.colours import colours_of
from workbench.render.plot import Chart, Interval, Run, Tick, Trace, Upright, glyphs, round_ticks

SEAM, PIN = "◆", "▼"

_PENS = [
    ("", "cyan"),
    ("+", "yellow"),
    ("x", "magenta"),
    ("o", "green"),
    ("=", "blue"),
    ("#", "red"),
]
_LABEL = 13  # cells for a label's name beside the axis
_CELLS_A_RULE = 8  # closer than this, boundaries and seams are only marked on the axis
_CELLS_SMOOTHED = 3
_SHADES = "█▒▓░"
_SUPPOSED = colours_of(f"hand {letter}" for letter in ascii_uppercase)


class Look(NamedTuple):
    """This is how a hand is drawn. Its shade tells it from its neighbours without colour."""

    shade: str
    colour: str


_NAMELESS = {UNSURE: Look("·", ""), ANOTHER_STYLE: Look("░", ""), NONE_OF_THESE: Look("─", "")}


def looks(seen: Localization, colours: Mapping[str, str]) -> dict[str, Look]:
    """Give each hand a shade, and its label's colour. A scholar's hand looks like its match."""
    letters, by_letter, shades = letters_of(seen), dict[str, Look](), cycle(_SHADES)
    colours = colours_of(letters) | _SUPPOSED | {h: colours[h] for h in letters if h in colours}
    for hand, letter in letters.items():
        if letter not in by_letter:
            by_letter[letter] = _NAMELESS.get(hand) or Look(next(shades), colours[hand])
    return {hand: by_letter[letter] for hand, letter in letters.items()}


def y_range(seen: Localization) -> Interval:
    """Return a y range that holds the curves and the calibration bands.

    The range is symmetric about zero, so that the two labels are equally far from the middle.
    """
    return _about_zero([*seen.scan.curves.values(), *map(np.array, seen.bands.values())])


def _about_zero(values: Iterable[Floats]) -> Interval:
    reach = float(np.abs(np.concatenate([*values])).max()) * 1.03 or 1.0
    return -reach, reach


def smoothing(seen: Localization, width: int, view: Interval | None = None) -> int:
    """Return the tokens over which a curve of this width is smoothed, or 0 if it needs none."""
    start, stop = view or (0, seen.scan.length)
    tokens = int(round(_CELLS_SMOOTHED * (stop - start) / max(width - _LABEL, 1), -2))
    return tokens if tokens >= seen.scan.windows.size + 2 * seen.scan.windows.step else 0


def curve_chart(
    seen: Localization,
    width: int,
    view: Interval | None = None,
    pins: Iterable[int] = (),
    colours: Mapping[str, str] | None = None,
) -> Chart:
    """Return the chart of a text's curves, with its hands, seams, pins and boundaries marked.

    `view` is the range of tokens to show, which is the whole text by default. `colours` has those
    of the study's labels.
    """
    scan = seen.scan
    start, stop = view = view or (0, scan.length)
    curves = scan.smoothed(smoothed := smoothing(seen, width, view))
    bottom, top = _about_zero(curves.values()) if smoothed else y_range(seen)
    names = [name if len(name) <= _LABEL else f"{name[: _LABEL - 1]}." for name in poles(seen)]
    boundaries = [(at, name) for at, name in seen.text.text.boundaries() if start <= at <= stop]
    ruled = boundaries if len(boundaries) * _CELLS_A_RULE <= width else []
    seams = [seam.token for seam in scan.seams if start <= seam.token <= stop]
    rule = "┃" if len(seams) * _CELLS_A_RULE <= width else ""
    return Chart(
        [
            Trace(
                scan.centres, curves[name], style * (len(curves) > 1), marker, len(curves[name]) > 1
            )
            for name, (marker, style) in reversed(_pens(seen).items())
        ],
        x_range=view,
        y_range=(bottom, top),
        x_ticks=_x_ticks(boundaries, view, width),
        y_ticks=[(top, names[0]), (bottom, names[1]), (0, "0")],
        levels=[0],
        uprights=[
            *(Upright(at) for at, _ in ruled if at),
            *(Upright(at, "╎", PIN, "bold") for at in pins),
            *(Upright(at, rule, SEAM, "bold") for at in seams),
        ],
        bands=[] if smoothed else list(seen.bands.values()),  # they are of single windows
        ribbon=list(zip(scan.centres.tolist(), scan.nearest, strict=False)),
        ribbon_title="nearest" if scan.nearest else "",
        strips=strips(seen, colours or {}),
    )


def strips(seen: Localization, colours: Mapping[str, str]) -> list[tuple[str, list[Run]]]:
    """Return the bands that show who wrote each part, as it was found and as a scholar has it."""
    if not (seen.division and (seen.scan.seams or seen.scholar)):
        return []
    letters, look = letters_of(seen), looks(seen, colours)

    def run(start: int, hand: str, is_doubtful: bool = False) -> Run:
        doubt = "?" * (is_doubtful and hand != UNSURE)
        return Run(start, hand + doubt, letters[hand], *look[hand])

    found = [run(s.start, s.hand, s.probability < DOUBTFUL) for s in seen.division.stretches]
    if not seen.scholar:
        return [("found", found)]
    theirs, _ = seen.scholar
    return [("found", found), (theirs.name[:_LABEL], [*map(run, theirs.starts, theirs.hands)])]


def band_key(seen: Localization) -> str:
    """Return the key to the shades and the letters of the band of hands."""
    letters = letters_of(seen)
    keys = (f"{glyphs(look.shade)} {letters[h]} {h}" for h, look in looks(seen, {}).items())
    return f"In the band: {', '.join(keys)}. A name with ? is under {chance(DOUBTFUL)} sure."


def curve_key(seen: Localization, width: int, view: Interval | None = None) -> str:
    """Say how the curve was smoothed or what the bars beside it are, and name its lines."""
    said = f"{glyphs('░')} 90% of known passages" if seen.bands else ""
    if tokens := smoothing(seen, width, view):
        said = f"smoothed over {tokens:,} words"
    return "  ".join(filter(None, [legend(seen), said]))


def _pens(seen: Localization) -> dict[str, tuple[str, str]]:
    """Assign a marker and a colour to each curve. After the sixth, a curve gets only a letter."""
    more = ((letter, "") for letter in ascii_lowercase)
    return dict(zip(seen.scan.curves, chain(_PENS, more), strict=False))


def _x_ticks(boundaries: list[tuple[int, str]], view: Interval, width: int) -> list[Tick]:
    if len(boundaries) > 1:
        return [(at, name[:12]) for at, name in boundaries]
    return [*boundaries, *round_ticks(view, max(2, width // 12))]


def legend(seen: Localization) -> str:
    """Return the key to the curves' markers, or "" if the chart has only one curve."""
    if len(seen.scan.curves) == 1:
        return ""
    dots = "*" if glyphs(SEAM) != SEAM else "⠒"
    short = abbreviations(seen.scan.curves)
    if len(short) <= 3:
        short = {name: "words" if name == "short_words" else name for name in short}
    return "  ".join(f"{marker or dots} {short[name]}" for name, (marker, _) in _pens(seen).items())
