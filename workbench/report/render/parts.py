"""What results are written as before they meet a terminal or a page. Words are plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Grid:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    words: tuple[int, ...] = (0,)  # the columns that hold words; the rest hold figures


@dataclass(frozen=True)
class Drawing:
    """Lines that need a fixed-width font and must not be wrapped."""

    lines: Sequence[str]
    title: str = ""


@dataclass(frozen=True)
class Matrix(Drawing):
    """A square of shares, shaded: by characters in `lines`, and by a page from the rest."""

    labels: Sequence[str] = ()
    shares: Sequence[Sequence[float]] = ()


@dataclass(frozen=True)
class Figure:
    """A picture that we drew. Only HTML shows it, so its facts must stand in other parts too."""

    svg: str
    title: str = ""


@dataclass(frozen=True)
class Heading:
    title: str


class Lead(str):
    """A sentence that gives an answer, and is set off from the rest."""


Json = dict[str, Any]
Part = Grid | Drawing | Figure | Heading | str
