import re
from contextlib import asynccontextmanager

from textual.widgets import Input

from tests.app.driving import any_job, screen, send, until
from tests.seams.conftest import SEAM
from workbench.analysis.seams.scanner import Scanner
from workbench.study.study import Study
from workbench.tui import ui_state
from workbench.tui.app import Workbench
from workbench.tui.widgets import plot


async def settled(pilot):
    app = pilot.app
    await pilot.pause(0.02)
    await until(
        pilot, lambda: app.pane and app.pane.is_mounted and app.current and not any_job(app)
    )
    await pilot.pause()  # a pane is laid out in one frame, and drawn to its size in the next
    return app.pane


async def answer(pilot, key, *typed):
    """Press a key, and enter each of these in the dialog that is then open."""
    await send(pilot, key)
    for words in typed:
        pilot.app.screen.query_one(Input).value = words
        await send(pilot, "enter")
    return await settled(pilot)


@asynccontextmanager
async def opened(folder):
    ui_state.keep(folder, ui_state.recall(folder) | {"app": {"tab": "Seams"}})
    async with Workbench(Study(folder)).run_test(size=(80, 24)) as pilot:
        yield pilot, await settled(pilot)


async def test_it_opens_on_the_seam_and_moving_about_computes_nothing(folder, monkeypatch):
    async with opened(folder) as (pilot, pane):
        curve, seam = pane.curve, pane.seen.scan.seams[0].token
        assert (pane.seen.text.id, curve.cursor) == ("joint", seam)
        assert "Seam 1 of 1" in screen(pilot.app)
        assert "false alarms 0 of 6" in screen(pilot.app)
        monkeypatch.setattr(Scanner, "scan", None)
        with monkeypatch.context() as patch:
            patch.setattr(plot, "draw", None)
            await send(pilot, "right", "right")
            assert curve.cursor > seam
            await pilot.click(curve.plot, offset=(curve.plot.canvas.column(1000), 2))
            assert abs(curve.cursor - 1000) < 100
            await send(pilot, "end")
            assert curve.cursor == 6000  # where the last chapter begins
            await answer(pilot, "g", "6999")
            await pilot.pause(0.2)
            assert pane.seen.text.text.passage(6999, 7000).text in screen(pilot.app)
        await send(pilot, "n", "plus", "plus")
        assert curve.view == (seam - 875, seam + 875)
        curve.go(seam + 875)
        await send(pilot, "shift+right")
        assert (curve.view[0], curve.cursor) == (seam + 1, seam + 876)
        await answer(pilot, "g", "chapter 2")
        assert curve.view[0] <= curve.cursor == 2000
        await answer(pilot, "g", " ".join(pane.seen.text.text.words(6000, 6005)))
        assert curve.cursor == 6000
        await pilot.press("q")
    monkeypatch.undo()
    async with opened(folder) as (_, pane):
        assert pane.curve.cursor == 6000


async def test_choices_redraw_the_curve_and_a_refusal_says_what_to_do(folder):
    async with opened(folder) as (pilot, pane):
        await answer(pilot, "l", "author: bob")
        assert pane.seen.scan.lean[0] < 0
        assert len((await answer(pilot, "a", "axis of the curve", "Lean")).seen.scan.curves) == 3
        await answer(pilot, "f", "short")
        await answer(pilot, "a", "Set the window", "3,000/500")
        assert "bob / ann · lean, short words · window 3,000/500" in screen(pilot.app)
        await answer(pilot, "a", "Set the window", "100")
        assert pane.seen.scan.windows.size == 3000
        await answer(pilot, "a", "Set the window", "5000")
        assert pane.seen is None
        assert "at most 3,200" in " ".join(screen(pilot.app).split())
        await send(pilot, "p")
        await answer(pilot, "a", "Set the window", "1000")
        await answer(pilot, "t", "ann-2")
        assert "No seam found" in screen(pilot.app)
        await send(pilot, "s")
        await settled(pilot)
        await send(pilot, "home", "enter")
        assert (await settled(pilot)).seen.text.id == "joint"


async def test_the_marked_words_lead_to_their_concordance(folder):
    async with opened(folder) as (pilot, pane):
        pulls = pane.curve.pulls()
        word = next(pull.name for pull in pulls if pull.times > pull.expected)
        passage = pane.curve.passage.text
        assert word in {passage.plain[span.start : span.end].lower() for span in passage.spans}
        strongest = max(pulls, key=lambda pull: abs(pull.pull)).name
        small = pane.curve.passage.size.height
        await send(pilot, "z")
        await settled(pilot)
        assert pane.curve.passage.size.height >= 16 > small
        await answer(pilot, "c", "")
        words = pane.seen.text.text.words()
        assert f'"{strongest}" occurs' in screen(pilot.app)
        assert re.search(rf"▸joint +{words.count(strongest)} +7,000", screen(pilot.app))
        await send(pilot, "enter", "home", "enter")
        assert pane.curve.cursor == words.index(strongest)


async def test_pin_split_export_and_undo(folder):
    async with opened(folder) as (pilot, pane):
        await answer(pilot, "g", str(SEAM))
        await answer(pilot, "p", "[/] a new hand")
        assert "▼ [/] a new hand" in screen(pilot.app)
        await answer(pilot, "x", "curve.csv")
        assert (folder / "curve.csv").read_text().startswith("token,")
        await answer(pilot, "a", "Split the text")
        await send(pilot, "y")
        assert (await settled(pilot)).seen.scan.length == SEAM
        await answer(pilot, "a", "study's pins")
        await send(pilot, "enter")
        assert ((await settled(pilot)).seen.text.id, pane.curve.cursor) == ("joint+", SEAM)
        await send(pilot, "u")
        assert (await settled(pilot)).seen.scan.length == 7000
        assert list(pane.curve.pins) == [SEAM]
        await send(pilot, "u")
        assert pane.curve.pins == {}


async def test_one_action_counts_only_shared_words_and_back(folder):
    async with opened(folder) as (pilot, pane):
        for expected in (100, None, 100):
            await answer(pilot, "a", "only the words that every")
            await until(pilot, lambda: not pilot.app.busy())
            await settled(pilot)
            assert getattr(pane.seen.training.known.family, "culling", None) == expected
            assert pane.curve.cursor == pane.seen.scan.seams[0].token
