"""The Samples tab, from the keyboard."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from tests.app import driving
from tests.app.driving import act, any_job, send
from tests.generated import make, write_study
from workbench.study.study import Study
from workbench.tui.app import Workbench


@pytest.fixture(autouse=True)
def fresh_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))


async def shows(app, words):
    """The screen's text, once it has these words."""
    for _ in range(600):
        await asyncio.sleep(0.03)
        screen = driving.screen(app)
        if words in " ".join(screen.split()):
            return screen
    pytest.fail(f"{words!r} never showed:\n{screen}")


@asynccontextmanager
async def samples_tab(folder, made):
    app = Workbench(Study(write_study(folder, made, runs="")))
    app.tab = "Samples"
    async with app.run_test(size=(80, 24)) as pilot:
        yield app, pilot


async def test_curves_and_corpus_table(tmp_path):
    made = make(("ann", "bob"), works=3, length=1100, author=0.4)
    made.sheet["author"] = {t: a.replace("ann", "[/]") for t, a in made.sheet["author"].items()}
    del made.sheet["author"]["bob-3"]
    async with samples_tab(tmp_path / "study", made) as (app, pilot):
        screen = await shows(app, "Steady, unchecked")
        assert "Share of bob" in screen
        assert "Simpson's index" in screen
        assert any("\u2800" < character <= "\u28ff" for character in screen)
        await send(pilot, "left")
        await shows(app, "At 900")
        await send(pilot, "v")
        await shows(app, "list of 100")
        await send(pilot, "home")
        assert "✓[/]" in await shows(app, "Clear signal. Reliable from")
        await act(pilot, "Draw passages")
        await send(pilot, "s")
        await shows(app, "passages")
        while any_job(app):
            await asyncio.sleep(0.03)
        await act(pilot, "table of all")
        await shows(app, "6 of 6 texts")


async def test_a_label_edit_replaces_the_figures(tmp_path):
    async with samples_tab(tmp_path / "study", make(works=3, length=600, author=0.6)) as (app, _):
        await shows(app, "Clear signal")
        sheet = app.study.folder / "labels/analyst.csv"
        sheet.write_text(sheet.read_text().replace("ann-1,target,ann", "ann-1,target,bob"))
        await shows(app, "Consistently misattributed: the samples go to ann, not bob")


async def test_without_candidates_it_says_what_to_do(tmp_path):
    async with samples_tab(tmp_path / "study", make(("ann",), length=600)) as (app, pilot):
        await shows(app, "Label texts by at least two")
        await act(pilot, "Draw passages")
        await send(pilot, "s", "v", "left")
        assert re.search("▸ann-1 [^┃]* tale ┃", await act(pilot, "genre", key="l"))
        await shows(app, "✓tale")
