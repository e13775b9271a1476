"""Driving the app with Textual's pilot, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager
from time import monotonic

from textual import events
from textual.dom import DOMNode
from textual.keys import _character_to_key

from workbench.study.study import Study
from workbench.tui.app import Workbench


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def action_owners(base=DOMNode):
    """Every kind of widget, screen or app that lists actions."""
    below = {owner for kind in base.__subclasses__() for owner in action_owners(kind)}
    return below | ({base} if hasattr(base, "ACTIONS") else set())


def any_job(app):
    """Whether the app or any of its panes has work in hand."""
    return any(jobs.running for jobs in app.all_jobs)


async def until(pilot, condition):
    deadline = monotonic() + 60
    while not condition():
        assert monotonic() < deadline, screen(pilot.app)
        await pilot.pause(0.02)
    await pilot.pause()


async def send(pilot, *keys):
    """Press keys, and wait for the app to take them. The pilot's own press waits for idleness."""
    for key in keys:
        typed = key if len(key) == 1 else " " if key == "space" else None
        event = events.Key(_character_to_key(key) if len(key) == 1 else key, typed)
        pilot.app.post_message(event.set_sender(pilot.app))
    await pilot.pause(0)
    while pilot.app.typing_ahead:
        await asyncio.sleep(0.002)
    await pilot.pause(0)  # which lays out and draws what they changed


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
            await send(pilot, key)
            await settled(pilot)
        yield pilot


async def after(pilot, *keys):
    """The words on the screen, after these keys."""
    for key in keys:
        await send(pilot, key)
        seen = await settled(pilot)
    return " ".join(seen.split())


async def act(pilot, title, *answers, key="a"):
    """The words on the screen, after the menu's first action with these words in its title.

    Each of `answers` is then entered in the dialog that is open. With another `key`, the title is
    itself the answer to that key's dialog.
    """
    await send(pilot, key)
    for typed in (title, *answers):
        pilot.app.focused.value = typed
        await send(pilot, "enter")
    return " ".join((await settled(pilot)).split())
