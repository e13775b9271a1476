"""Parts on a terminal."""

from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from workbench.render.parts import Grid
from workbench.render.terminal import render

WORDS = st.sampled_from(["a", "λόγος", "紅樓夢", "[bold]", "e\u0301", "\x1b[2J", "12.5%", "x\ty"])
CELLS = st.lists(WORDS, max_size=3).map(" ".join)


@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=6), st.integers(20, 90))
def test_a_table_shows_markup_as_text_and_sends_no_escape(rows, width):
    console = Console(width=width)
    with console.capture() as captured:
        console.print(render([Grid(["Text", "Share", "Why"], rows, "[bold]", (0, 2))]))
    assert captured.get().startswith("[bold]")
    assert "\x1b" not in captured.get()
