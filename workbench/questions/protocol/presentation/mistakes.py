"""This module shows a test's errors: the texts that it missed and the labels it confuses."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from workbench.analysis.protocol.separation import Separation
from workbench.questions.wording import family_title, percent
from workbench.render.cutting import distinct
from workbench.render.parts import Grid, Matrix, Part
from workbench.render.plain import one_line
from workbench.render.plot import glyphs

MOST_FIGURED = 8  # classes that have room for a figure in each cell
_MOST_SHADED = 56
_NAME = 14
_SHADES = ((0.75, "█"), (0.5, "▓"), (0.2, "▒"), (0.03, "░"), (0, " "))
_TITLE = "Of the blocks of each label (row), the share that was given to each label (column)"


def misses(result: Separation) -> Part:
    """Tabulate each misclassified text with the label it was given, or say that there is none."""
    found: dict[tuple[str, str, str], list[str]] = {}
    for family, figures in result.families.items():
        for miss in figures.misses:
            key = miss.text, miss.label, miss.given
            found.setdefault(key, []).append(family_title(family).lower())
    if not found:
        return "No text was taken for another label."
    every = len(result.families)
    rows = [
        [*key, "all features" if len(families) == every > 1 else ", ".join(families)]
        for key, families in sorted(found.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    ]
    title = (
        f"Texts taken for another label: {len({row[0] for row in rows}):,} of"
        f" {len(result.labels):,}"
    )
    return Grid(["Text", "Labelled", "Taken for", "By"], rows, title, (0, 1, 2, 3))


def _shade(share: float) -> str:
    return glyphs(next(shade for least, shade in _SHADES if share >= least))


def confusion(result: Separation) -> Iterator[Part]:
    """Yield a test's shaded confusion matrix, or its worst labels if the matrix is too large."""
    classes, shares = [one_line(name) for name in result.classes], result.confusion_shares
    if len(classes) > _MOST_SHADED:
        yield _worst(classes, shares)
        return
    names = distinct(classes, _NAME)
    room = max(map(cell_len, names))
    if len(classes) <= MOST_FIGURED:
        size = min(60 // len(classes), 13)
        heads = [" " * (size - cell_len(name)) + name for name in distinct(classes, size - 1)]
        cells = [[f"{_shade(s) * 2}{percent(s):>4}".rjust(size) for s in row] for row in shares]
    else:
        size = 2 if 2 * len(classes) <= _MOST_SHADED else 1
        names = [f"{place:>2} {name}" for place, name in enumerate(names, 1)]
        room += 3
        heads = [str(place % 10).ljust(size) for place in range(1, len(classes) + 1)]
        cells = [[_shade(share) * size for share in row] for row in shares]
        for place, row in enumerate(cells):
            row.append(f"{percent(shares[place][place]):>5}")
        heads.append("Right")
    lines = [
        f"{set_cell_size(name, room)} {''.join(row)}"
        for name, row in zip(["", *names], [heads, *cells], strict=True)
    ]
    yield Matrix(lines, _TITLE, classes, shares)


def _worst(classes: list[str], shares: list[list[float]]) -> Grid:
    """Tabulate the labels that are least often right, for a matrix too large for any screen."""
    rows = []
    for place in sorted(range(len(classes)), key=lambda i: shares[i][i])[:20]:
        row = shares[place]
        other = max((j for j in range(len(row)) if j != place), key=row.__getitem__)
        taken = f"{classes[other]} {percent(row[other])}" if row[other] else ""
        rows.append([classes[place], percent(row[place]), taken])
    title = f"The {len(rows)} of {len(classes):,} labels that are least often right"
    return Grid(["Label", "Blocks right", "Most often taken for"], rows, title, (0, 2))
