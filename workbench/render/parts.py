"""This module defines the parts in which results are written before they are rendered.

The same parts serve a terminal and a page. Their strings are plain text, without markup. A table
or a picture has a short `title` for a terminal, where what stands above it says the rest. Its
`caption` takes the title's place in a report, and must make sense alone.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Grid:
    """This is a table whose cells are already formatted as strings."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    words: tuple[int, ...] = (0,)  # the columns that hold words; the rest hold figures
    caption: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Drawing:
    """A drawing consists of lines that need a fixed-width font and must not be wrapped."""

    lines: Sequence[str]
    title: str = ""
    caption: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Commands(Drawing):
    """These are lines to type, which a report does not number among its figures."""


@dataclass(frozen=True)
class Matrix(Drawing):
    """This is a shaded square matrix of shares.

    `lines` holds it shaded in characters, and an HTML page shades it from `labels` and `shares`.
    """

    labels: Sequence[str] = ()
    shares: Sequence[Sequence[float]] = ()


@dataclass(frozen=True)
class Figure:
    """This is an SVG picture that workbench drew.

    Only HTML shows it, so other parts must state its facts too.
    """

    svg: str
    title: str = ""
    caption: str = field(default="", kw_only=True)

    @property
    def aspect(self) -> float:
        """This is the picture's height, as a multiple of its width."""
        width, height = re.findall(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', self.svg)[0]
        return float(height) / float(width)


@dataclass(frozen=True)
class Heading:
    title: str


class Lead(str):
    """This is a sentence that gives an answer, and is set off from the text around it."""


class Caution(str):
    """This is a warning about the answer that stands before it."""


Json = dict[str, Any]
Part = Grid | Drawing | Figure | Heading | str
