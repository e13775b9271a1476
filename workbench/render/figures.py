"""This module sets up black-and-white figures for print, whose bytes are the same every time."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from threading import RLock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_FORMATS = (".svg", ".pdf", ".png")

_STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 8,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "svg.fonttype": "none",
    "svg.hashsalt": "workbench",
    "text.parse_math": False,  # a $ in a title is a dollar sign
}
_UNDATED: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
    "pdf": {"CreationDate": None},
    "png": {"Software": None},
}
_DPI = 300  # what journals ask of a PNG
_MOST_PIXELS = 40e6  # a larger PNG is drawn less finely, to bound its memory
_STYLING = RLock()  # matplotlib's settings are global


@contextmanager
def page(width: float, height: float) -> Iterator["Figure"]:
    """Provide an empty figure of this size in inches. Call `as_bytes` before leaving the block."""
    import matplotlib.style
    from matplotlib.figure import Figure

    # Start from the default style, or a matplotlibrc in a study's folder could make LaTeX run.
    with _STYLING, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an SVG's viewer has other fonts
        yield Figure((width, height), layout="constrained")


def as_bytes(figure: "Figure", kind: str) -> bytes:
    """Return a figure as the bytes of an undated file. `kind` is "svg", "pdf" or "png"."""
    file, area = BytesIO(), figure.get_figwidth() * figure.get_figheight()
    dpi = min(_DPI, (_MOST_PIXELS / area) ** 0.5) if kind == "png" else figure.dpi
    figure.savefig(file, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return file.getvalue()
