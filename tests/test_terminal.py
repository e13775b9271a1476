"""Parts on a terminal."""

from unittest import mock

from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from workbench.render.parts import Grid
from workbench.render.terminal import render

WORDS = st.sampled_from(["a", "λόγος", "紅樓夢", "[bold]", "e\u0301", "\x1b[2J", "12.5%", "x\ty"])
CELLS = st.lists(WORDS, max_size=3).map(" ".join)


@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=6), st.integers(20, 90))
def test_a_long_table_is_laid_out_as_rich_would(rows, width):
    shown = []
    for many in (0, 100):
        console = Console(width=width)
        with (
            mock.patch("workbench.render.terminal._MANY_ROWS", many),
            console.capture() as c,
        ):
            console.print(render([Grid(["Text", "Share", "Why"], rows, "Title", (0, 2))]))
        shown.append(c.get())
    assert shown[0] == shown[1]
