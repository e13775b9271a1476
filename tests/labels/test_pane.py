"""The Labels tab and the blind reader's screen, from the keyboard."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from tests.app.driving import act, send
from tests.labels.conftest import begun
from workbench.study.labels.sheets import write_sheet
from workbench.study.study import Study
from workbench.tui.app import Workbench
from workbench.tui.blind import Blind
from workbench.tui.label_keys import label_keys


def screen_of(app):
    strips = app.screen._compositor.render_strips()
    return "\n".join(" ".join(re.sub("[│┃]", " ", strip.text).split()) for strip in strips)


async def shows(app, pattern):
    for _ in range(600):
        await asyncio.sleep(0.02)
        if re.search(pattern, screen := screen_of(app)):
            return screen
    pytest.fail(f"{pattern!r} never showed:\n{screen}")


@asynccontextmanager
async def labels_tab(folder, size=(80, 24)):
    app = Workbench(Study(folder))
    app.tab = "Labels"
    async with app.run_test(size=size) as pilot:
        await shows(app, "Verdict: ")
        yield app, pilot


async def answer(app, pilot, prompt, words=""):
    await shows(app, prompt)
    if words:
        app.focused.value = words
    await send(pilot, "enter")


async def test_the_whole_story(folder, made, command):
    async with labels_tab(folder) as (app, pilot):
        first = await shows(app, r"ann-1 tale \d+% tale")
        assert "T tale R tract" in first
        figures = re.search(r"(?m)^\W*genre (8 [\d. ]+)", first)[1]
        await send(pilot, "R")
        second = await shows(app, r"ann-1 tract ≠ \d+% tale")
        assert f"was {figures}" in second
        assert not re.search(rf"(?m)^\W*genre {figures}", second)
        await act(pilot, "Blind reading")
        await answer(app, pilot, "A new reader, at this terminal")
        await answer(app, pilot, "reader's name", "Zoe")
        await answer(app, pilot, "person or a model")
        await answer(app, pilot, "Passages alone")
        await shows(app, "The workbench closes")
        await send(pilot, "y")
    (reading,) = app.afterwards.args

    async with (reader := Blind(reading)).run_test(size=(80, 24)) as pilot:
        for place, (text, _) in enumerate(reading.questions):
            await shows(reader, f"{place + 1} of 8")
            await send(pilot, "t" if made.sheet["genre"][text] == "tale" else "r")
        await send(pilot, "F", "y")
    assert reader.return_value.reader == "zoe"

    async with labels_tab(folder) as (app, pilot):
        screen = await shows(app, r"ann-1 tract ≠ \d+% tale ≠ tale")
        assert "zoe: agreed on 7 of 8 (88%, chance 50%), kappa .75" in screen
        assert "5 Blind: zoe" in screen
        await act(pilot, "Compare two readers")
        assert "ann-1 tract tale" in await shows(app, "Disagreements")

    _, printed = command("run", folder)
    assert re.search(
        r"genre \(analyst\): last changed [\d: -]+ UTC, after results had been shown "
        r"\(1 change since the first results\); 2 different versions tested\.",
        printed,
    )
    assert "zoe (a person): read 8 texts blind, from passages alone (seed 0); sealed" in printed
    assert "seal intact" in printed


async def test_no_key_shows_a_blind_reader_a_figure_a_title_or_a_label(study, made):
    write_sheet(study.folder, {"genre": dict.fromkeys(made.texts, "secret")}, reader="yan")
    app = Blind(begun(study, "zoe", "person"))
    async with app.run_test(size=(80, 24)) as pilot:
        first = await shows(app, "tale: Tells what happened.")
        for key in ["ctrl+p", *"a124cwie!", "f1"]:
            await send(pilot, key)
            assert screen_of(app) == first
        await send(pilot, "plus")
        assert screen_of(app) != first
        await send(pilot, "x", "enter", "down", "enter", "left")
        last = await shows(app, "You said: tract")
        assert not re.search(r"ann-|bob-|secret|yan|\.\d\d|%", first + last)
    assert app.return_value is None
    assert len(app.reading.waiting()) == 6


async def test_editing_on_a_wide_screen(folder):
    async with labels_tab(folder, (160, 48)) as (app, pilot):
        study = app.study
        await shows(app, "tract: Argues a case.")
        await send(pilot, "space", "space")
        await act(pilot, "Add a new label")
        await answer(app, pilot, "A new label", "[/]ode")
        await answer(app, pilot, "mean", "Sung [b]aloud")
        await shows(app, r"\[/\]ode: Sung \[b\]aloud")
        assert [t for t, v in study.snapshot.labels.analyst["genre"].items() if "ode" in v] == [
            "ann-1",
            "ann-2",
        ]
        await send(pilot, "u", "delete")
        await shows(app, r"ann-1 tale .*\n.*\n▸ ann-3 \? \d+% ")
        await act(pilot, "Rename this column")
        await answer(app, pilot, "A new name", "form")
        await shows(app, r"author \[form\]")
        await act(pilot, "Add a new column")
        await answer(app, pilot, "new column", "mood")
        await shows(app, "This column is not tested")
        await send(pilot, *"/bob tract", "enter")
        await shows(app, "/bob tract")
        assert list(app.pane.table.keys) == ["bob-2", "bob-4"]


async def test_exporting_and_importing_from_the_app(folder):
    async with labels_tab(folder) as (app, pilot):
        for last_key in ("escape", "enter"):
            assert app.study.snapshot.labels.readers == {}
            await act(pilot, "Blind reading")
            await send(pilot, "down")
            await answer(app, pilot, "export a sheet")
            await answer(app, pilot, "reader's name", "Zoe")
            await answer(app, pilot, "person or a model")
            await answer(app, pilot, "Passages alone")
            await shows(app, "Write the sheet")
            await send(pilot, last_key)
        await shows(app, "Unfinished blind reading: zoe")
        sheet = folder / "for-zoe.csv"
        sheet.write_text(re.sub(r"(?m)^(t00\d-\w+),", r"\1,Tale", sheet.read_text()))
        await act(pilot, "Blind reading")
        await send(pilot, "down")
        await answer(app, pilot, "Import the sheet")
        await answer(app, pilot, "filled-in sheet")
        await shows(app, "zoe: agreed on 4 of 8 .* kappa .00")


async def test_a_sheet_broken_and_mended_outside(folder):
    path = folder / "labels/analyst.csv"
    sheet = path.read_text()
    async with labels_tab(folder) as (app, pilot):
        path.write_text(sheet.replace("text,", "id,"))
        app._poll()
        await shows(app, "! analyst.csv: no header row")
        await send(pilot, "T", "delete", "enter", "escape", "right", "n")
        await act(pilot, "Compare two readers")
        assert path.read_text() == sheet.replace("text,", "id,")
        path.write_text(sheet.replace("ann-1,target,ann,tale", "ann-1,target,ann,tract"))
        app._poll()
        await shows(app, "ann-1 tract ≠")


def test_label_keys_are_initials_where_possible_and_do_not_move():
    keys = label_keys(["spoken", "sung", "under", "λόγος"], "q")
    assert keys == {"s": "spoken", "n": "sung", "u": "under", "a": "λόγος"}
    assert label_keys(["said", "sung"], "q", keys) == {"s": "said", "n": "sung"}
    assert len(label_keys(map(str, range(99)), "qx")) == 24
