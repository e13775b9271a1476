import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.app import App

from workbench.render.plot import Chart, Trace, Upright, draw, thin
from workbench.tui.widgets.plot import Plot


def is_braille(character):
    return "\u2800" < character <= "\u28ff"


@given(st.integers(20, 120), st.integers(5, 30), st.integers(0, 9999))
def test_one_spike_in_a_long_curve_is_drawn_in_its_own_column(width, height, at):
    y = np.zeros(10_000)
    y[at] = 1
    canvas = draw(Chart([Trace(np.arange(len(y)), y)]), width, height)
    assert is_braille(canvas.cells[0][canvas.column(at)][0])
    assert canvas.row(1) == 0
    assert canvas.column(canvas.x_at(canvas.column(at))) == canvas.column(at)


@given(st.integers(0, 60), st.integers(0, 12), st.text(max_size=30), st.lists(st.floats(width=16)))
def test_any_size_label_and_values_fit(width, height, label, values):
    ticks = [(0, label)]
    chart = Chart([Trace(range(len(values)), values)], x_ticks=ticks, y_ticks=ticks)
    lines = draw(chart, width, height).lines()
    assert len(lines) == max(height, 3)
    assert "\x1b" not in "".join(lines)


def test_wide_labels_keep_the_frame_straight():
    chart = Chart([Trace([0, 1], [0, 1])], y_ticks=[(1, "紅樓夢"), (0, "a")])
    lines = draw(chart, 40, 8).lines()
    assert {cell_len(line.replace("┤", "│").split("│")[0]) for line in lines[:6]} == {6}


def test_thinning_keeps_the_extremes():
    y = np.random.default_rng(0).normal(size=5000)
    _, kept = thin(np.arange(5000.0), y, 50)
    assert len(kept) <= 102
    assert (kept.min(), kept.max()) == (y.min(), y.max())


def test_ascii_on_request(monkeypatch):
    monkeypatch.setenv("WORKBENCH_PLOT", "ascii")
    traces = [Trace([0, 5, 9], [-1, 1, 0]), Trace([3], [0.9], joined=False)]
    chart = Chart(traces, levels=[0], bands=[(0.3, 0.8)], uprights=[Upright(4, "┃", "◆")])
    text = "\n".join(draw(chart, 50, 12).lines())
    assert text.isascii()
    assert {"*", "o", "#"} <= set(text)


async def test_a_click_is_told_in_the_charts_units_and_the_cursor_redraws_nothing():
    picked = []

    class Host(App):
        def compose(self):
            yield Plot()

        def on_plot_picked(self, event):
            picked.append(event.x)

    async with Host().run_test(size=(60, 12)) as pilot:
        plot = pilot.app.query_one(Plot)
        plot.show(Chart([Trace([0, 1000], [0, 1])]))
        canvas = plot.canvas
        await pilot.click(Plot, offset=(canvas.column(700), 3))
        plot.point(picked[0])
        assert abs(picked[0] - 700) < 20
        assert plot.strip(canvas.rows).text.index("▲") == canvas.column(700)
        assert plot.canvas is canvas
        await pilot.resize_terminal(100, 20)
        assert len(plot.strip(plot.canvas.rows).text.rstrip()) == 100


def test_the_ribbon_names_each_stretch_under_its_own_columns():
    ribbon = [(x, "Plato" if x < 50 else "Xenophon") for x in range(100)]
    canvas = draw(Chart([], x_range=(0, 100), ribbon=ribbon, ribbon_title="nearest"), 60, 8)
    assert canvas.lines()[-1].startswith("nearest Plato")
    assert abs(canvas.lines()[-1].index("Xenophon") - canvas.column(50)) <= 1
