import time

import pytest

from workbench.console.bar import bar_line, progress_line
from workbench.progress import Pace


def test_the_time_left_follows_the_pace_of_the_step_in_hand():
    pace = Pace()
    pace.note("reading", 0, 100, now=0)
    pace.note("shuffling", 10, 100, now=50)
    assert pace.words() == "10%"
    pace.note("shuffling", 40, 100, now=56)
    assert pace.seconds_left() == pytest.approx(12)
    assert bar_line(pace, 56, 80) == "██████·········· 40%, 12 s left · shuffling"
    assert len(bar_line(pace, 56, 30)) < 30


def test_a_step_that_names_each_text_has_a_time_left_too():
    pace = Pace()
    for done in range(26):
        pace.note(f"Reading letter-{done}", done, 100, now=done / 5)
    assert pace.words() == "25%, 15 s left"
    pace.note("Reading the labels", 0, 0, now=6)
    assert pace.words() == ""


def test_a_step_of_unknown_size_still_moves_and_is_wiped(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    drawn = ""
    with progress_line("Counting\x1b[2J"):
        while drawn.count("so far") < 2:
            time.sleep(0.05)
            drawn += capsys.readouterr().err
    assert "Counting" in drawn and "\x1b[2J" not in drawn
    assert capsys.readouterr().err.endswith("\r\x1b[K")
