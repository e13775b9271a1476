"""Home, the folded controls, and the words that explain them."""

import re
from dataclasses import replace

import pytest

from tests.app.driving import after, opened, screen, settled
from tests.generated import CONTROL_RUNS, TARGET_RUN, controls, make, write_study
from workbench.analysis.protocol.series import CONTROLS
from workbench.questions.protocol.presentation.brief import brief_lines, brief_rows
from workbench.questions.protocol.presentation.series import Row
from workbench.questions.protocol.question import control_series
from workbench.study.study import Study

JARGON = r"(?i)\b(the names|rivals?|foil|bounded|projected|calibration|undecidable)\b"


@pytest.fixture
def folder(tmp_path):
    made = make(works=8, author=0.5) | controls()
    return write_study(tmp_path, made, CONTROL_RUNS + TARGET_RUN)


async def test_home_answers_leads_to_each_tab_and_forgets_what_an_edit_outdates(folder):
    async with opened(folder, home=True) as pilot:
        seen = await after(pilot, "up")
        assert "follow author? Style follows author, even allowing for genre." in seen
        assert "Texts group by author" in seen
        assert "[3 Seams]" in await after(pilot, "enter")
        assert "Is ann-1 by ann? UNSURE. It fits ann" in await after(pilot, "7", "0")
        assert "by ann?" not in await after(pilot, "2", "delete", "0")


@pytest.mark.parametrize(
    ("names", "works", "said"),
    [
        (("ann",), 1, ["no other text is needed", "needs a known work of X", "It has 2,100 words"]),
        (("ann", "bob", "cal"), 1, ["one work an author this cannot be tested", "Press 7"]),
        (("ann", "bob"), 4, ["Not asked yet. Press 4, then l"]),
    ],
)
async def test_a_small_study_is_told_what_it_can_do(tmp_path, names, works, said):
    async with opened(write_study(tmp_path, make(names, works=works), runs=""), "0") as pilot:
        seen = " ".join((await settled(pilot)).split())
        assert [words for words in said if words not in seen] == []


async def test_no_tab_opens_on_the_protocols_jargon_and_passing_controls_are_one_line(folder):
    async with opened(folder) as pilot:
        for tab in "01235674":
            assert not re.search(JARGON, await after(pilot, tab))
        assert "Controls 1, 2 and 3" in screen(pilot.app)
        assert "get their right author 100% of the time" in await after(pilot, "i")
        seen = await after(pilot, "escape", "end", "enter")
        assert "against other authors" in seen
        assert not re.search(JARGON, seen)


def test_a_control_that_fails_is_never_folded(folder):
    series = control_series(Study(folder).load().snapshot, full=False)
    first, second, *rest = series.runs
    series = replace(series, runs=(first, failed := replace(second, passed=False), *rest))
    rows = brief_rows(series)
    assert [(r.run, r.mark) for r in rows if r.run and r.run.plan.role in CONTROLS] == [
        (failed, "✗")
    ]
    assert rows[-1].said == "Controls 1 and 3"


def test_a_figure_is_drawn_where_it_lies():
    _, line = brief_lines([Row("x", None, drawn=(0.75, 0.25, 0.5))], 74)
    assert line.plain.split()[1:] == ["·" * 10 + "░" * 11 + "·" * 9 + "●" + "·" * 10, "75%"]
