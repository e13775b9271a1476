"""Names that are cut, and what differs on Windows and macOS."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from workbench.render.cutting import distinct
from workbench.study.store import disk
from workbench.tui import editor


@given(st.lists(st.text("ab 語", min_size=1, max_size=24), unique=True), st.integers(8, 20))
def test_no_two_names_are_cut_alike(names, width):
    short = distinct(names, width)
    assert len(set(short)) == len(names)
    assert all(cell_len(name) <= width for name in short)


def test_names_that_begin_alike_keep_their_ends():
    names = ["Historia Augusta, Hadrian", "Historia Augusta, Probus"]
    assert [name.split()[-1] for name in distinct(names, 18)] == ["Hadrian", "Probus"]


@pytest.fixture
def windows(monkeypatch):
    for module in (disk, editor):
        monkeypatch.setattr(module, "on_windows", lambda: True)


def test_a_windows_editor_keeps_its_backslashes(windows, monkeypatch):
    program = r"C:\Program Files\Code\code.cmd"
    assert editor.editor_words(f'"{program}" --wait') == [program, "--wait"]
    assert editor.editor_words(r"C:\tools\vim.exe") == [r"C:\tools\vim.exe"]
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    assert editor.chosen_editor() == "notepad"


def test_an_editors_path_may_have_spaces(tmp_path):
    (program := tmp_path / "Sublime Text").touch(0o755)
    assert editor.editor_words(str(program)) == [str(program)]


def test_a_path_may_be_pasted_as_a_mac_gives_it():
    assert disk.typed_path(r"/texts/My\ Novels\ \(2\)") == Path("/texts/My Novels (2)")
    assert disk.typed_path("'/texts/My Novels'") == Path("/texts/My Novels")


def test_a_path_may_be_pasted_as_windows_gives_it(windows):
    assert disk.typed_path(r'"C:\My Texts\(old)"') == Path(r"C:\My Texts\(old)")
    assert disk.typed_path(r"C:\texts\(old)") == Path(r"C:\texts\(old)")
    assert disk.shell_line("workbench", r"C:\My Texts") == r'workbench "C:\My Texts"'
