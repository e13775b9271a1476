"""The band of named hands, and the curve that is smoothed to its width."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.seams.conftest import SEAM, write_joint_study
from workbench.questions.runner import Runner
from workbench.questions.seams.presentation.chart import curve_chart, curve_key
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.render.plot import Run, band, draw
from workbench.study.study import Study


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    study = Study(write_joint_study(tmp_path_factory.mktemp("band"))).load()
    return localize(Runner(study.snapshot), LocalizeRequest("joint", window=350, step=50))


@given(st.sets(st.integers(1, 999), max_size=12), st.integers(1, 160))
def test_each_cell_of_a_band_has_the_colour_of_the_run_at_its_middle(starts, columns):
    starts = [0, *sorted(starts)]
    runs = [Run(at + 0.001 * bool(at), f"紅 {at}", "H", "█", f"c{at}") for at in starts]
    cells = band(runs, (0, 1000), columns)
    middles = [(column + 0.5) * 1000 / columns for column in range(columns)]
    expected = [[run.style for run in runs if run.start <= x][-1] for x in middles]
    assert [style.split()[-1] for _, style in cells] == expected
    assert cell_len("".join(character for character, _ in cells)) == columns


def test_a_run_has_its_name_where_that_fits_and_else_its_letter():
    names = {0: "Collins", 20: "Besant", 26: "Collins", 28: "Besant"}
    runs = [Run(at, name, name[0], "█▒"[name == "Besant"], "") for at, name in names.items()]
    drawn = "".join(character for character, _ in band(runs, (0, 40), 40))
    assert drawn == "█████ Collins ██████▒ B ▒▒██▒▒ Besant ▒▒"


def test_the_band_changes_hands_under_the_seam(seen):
    canvas = draw(curve_chart(seen, 80, colours={"ann": "red", "bob": "blue"}), 80, 12)
    row = next(n for n, line in enumerate(canvas.lines()) if "found" in line)
    assert re.fullmatch(" *found █+ ann █+▒+ bob ▒+ *", canvas.lines()[row])
    assert abs(canvas.lines()[row].index("▒") - canvas.column(SEAM)) <= 1
    assert {cell for cell in canvas.cells[row] if cell[0] in "█▒"} == {("█", "red"), ("▒", "blue")}


@given(st.integers(0, 3000))
def test_smoothing_is_the_mean_of_the_windows_that_lie_within_the_span(seen, tokens):
    scan = seen.scan
    for name, smoothed in scan.smoothed(tokens).items():
        for place, centre in enumerate(scan.centres):
            reach = max(tokens, 350) / 2
            if reach <= centre <= scan.centres[-1] + 175 - reach:
                within = np.abs(scan.centres - centre) + 175 <= reach
                assert smoothed[place] == pytest.approx(scan.curves[name][within].mean())


def test_only_a_curve_that_is_too_long_for_its_width_is_smoothed_and_says_so(seen):
    [curve] = seen.scan.curves.values()
    for width, view, is_smoothed in ((30, None, True), (30, (0, 900), False), (160, None, False)):
        [trace] = curve_chart(seen, width, view).traces
        assert ("smoothed over" in curve_key(seen, width, view)) == is_smoothed
        assert np.allclose(trace.y, curve) != is_smoothed
    [trace] = curve_chart(seen, 30).traces
    assert np.abs(np.diff(trace.y)).sum() < np.abs(np.diff(curve)).sum() / 2
    crossing = seen.scan.centres[np.flatnonzero(np.diff(np.sign(trace.y)))]
    assert len(crossing) == 1 and abs(crossing[0] - SEAM) < 200
