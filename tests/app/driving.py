"""Driving the app with Textual's pilot, and reading its screen."""

from contextlib import asynccontextmanager
from time import monotonic

from workbench.study.study import Study
from workbench.tui.app import Workbench


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def any_job(app):
    """Whether the app or any of its panes has work in hand."""
    return any(jobs.running for jobs in app.all_jobs)


async def until(pilot, condition):
    deadline = monotonic() + 60
    while not condition():
        assert monotonic() < deadline, screen(pilot.app)
        await pilot.pause(0.02)
    await pilot.pause()


async def settled(pilot):
    """The screen, once all work is done."""
    app = pilot.app
    await pilot.pause()
    await until(
        pilot,
        lambda: (app.error or app.series) and not (any_job(app) or app.busy() or app.typing_ahead),
    )
    return screen(app)


@asynccontextmanager
async def opened(folder, *keys, size=(80, 24), home=False):
    """In place of Home it begins on Corpus, which measures nothing of its own."""
    app = Workbench(Study(folder))
    app.tab = "Corpus" if app.tab == "Home" and not home else app.tab
    async with app.run_test(size=size, notifications=True) as pilot:
        await settled(pilot)
        for key in keys:
            await pilot.press(key)
            await settled(pilot)
        yield pilot


async def after(pilot, *keys):
    """The words on the screen, after these keys."""
    for key in keys:
        await pilot.press(key)
        seen = await settled(pilot)
    return " ".join(seen.split())
