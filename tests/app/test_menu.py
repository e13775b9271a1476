"""The menu of actions."""

import asyncio
from unittest.mock import patch

import pytest
from textual.actions import parse

from tests.app.driving import act, action_owners, after, any_job, opened, screen, send, until
from tests.generated import make, write_study
from tests.seams.conftest import write_joint_study
from workbench.tui.app import PANES, Workbench
from workbench.tui.help import Menu
from workbench.tui.panes.corpus.cleaner import Cleaner
from workbench.tui.panes.corpus.pager import Pager
from workbench.tui.panes.explore.axis import AxisView
from workbench.tui.panes.explore.pane import VIEWS
from workbench.tui.panes.explore.timeline import TimelineView
from workbench.tui.panes.labels import edits
from workbench.tui.panes.seams.curve import CurveView
from workbench.tui.panes.seams.hands import Hands
from workbench.tui.panes.seams.tools import Tools
from workbench.tui.widgets.table import Table

INSIDE = {"Seams": [CurveView], "Explore": [AxisView, TimelineView]}


def test_every_action_has_a_method_and_a_title_of_its_own():
    named = {"tool": Tools, "hands": Hands, "edit": edits}
    assert {Workbench, Cleaner, Table, *PANES.values()} <= action_owners()
    for owner in action_owners():
        assert len({action.title for action in owner.ACTIONS}) == len(owner.ACTIONS)
        for action in owner.ACTIONS:
            where, name, arguments = parse(action.method)
            if not owner.__subclasses__():  # a base may leave the method to its kinds
                assert callable(getattr(Workbench if where else owner, f"action_{name}"))
            if name in named and arguments:
                assert callable(getattr(named[name], arguments[0]))


async def left_over(pilot, actions, view=None):
    """Run those of these actions that the menu lists, and return the rest.

    The menu is answered without being drawn, which other tests do.
    """
    app, ran, left = pilot.app, [], []
    depth, tab = len(app.screen_stack), app.tab

    async def spy(method, *arguments):
        if taken := await Workbench.run_action(app, method, *arguments):
            ran.append(method.removeprefix("app."))
        return taken

    for action in actions:
        ran.clear()
        with patch.object(app, "ask") as ask, patch.object(app, "run_action", spy):
            app.action_menu()
            menu, chosen = ask.call_args.args
            if action.title not in menu.fitting(""):
                left.append(action)
                continue
            chosen(action.title)
        await pilot.pause(0)
        assert ran == [action.method.removeprefix("app.")]
        while any_job(app) or app.busy():
            await asyncio.sleep(0.005)
        await send(pilot, "f12")  # a key that does nothing waits for the screen that is to open
        while len(app.screen_stack) > depth:
            await send(pilot, "escape")
        if app.tab != tab:
            await after(pilot, str([*PANES].index(tab)))
        if view and app.pane.kind != view:
            await act(pilot, VIEWS[view], key="v")
    return left


async def test_every_action_of_every_tab_runs_from_the_menu(tmp_path):
    async with opened(write_joint_study(tmp_path)) as pilot:
        staying = [action for action in Workbench.ACTIONS if action.key not in ("q", "e")]
        assert [action.method for action in await left_over(pilot, staying)] == ["menu", "save"]
        for number, tab in reversed([*enumerate(PANES)]):  # so that the edits come last
            await after(pilot, str(number))
            actions = [a for owner in (PANES[tab], *INSIDE.get(tab, ())) for a in owner.ACTIONS]
            actions = await left_over(pilot, actions, "tree" if tab == "Explore" else None)
            for view in ("pca", "zeta", "axis", "timeline") if tab == "Explore" else ():
                await act(pilot, VIEWS[view], key="v")
                actions = await left_over(pilot, actions, view)
            assert actions == []
        await after(pilot, "1", "enter")
        assert [action.method for action in await left_over(pilot, Pager.ACTIONS)] == ["metre"]
        await act(pilot, "Clean the text")
        assert await left_over(pilot, Cleaner.ACTIONS) == []
        assert "[2 Labels]" in await after(pilot, "2")  # from two screens deep


@pytest.fixture
def folder(tmp_path):
    return write_study(tmp_path, make(works=3, author=0.5), verified=False)


async def test_another_tabs_action_is_found_by_typing_and_edits_nothing_unseen(folder):
    async with opened(folder, "2", "a") as pilot:
        app = pilot.app
        assert "Actions: ann-1" in screen(app)
        assert not any(title.startswith("Controls: ") for title in app.screen.fitting(""))
        await send(pilot, *"size bl")
        assert "Controls: Change the block size tab 4" in await after(pilot, "o")
        await send(pilot, "enter")
        await until(pilot, lambda: "Tokens in a block of Target" in screen(app))
        await send(pilot, "escape")

        await act(pilot, "Whose: words that count")  # which must wait for the tab's first answer
        await until(pilot, lambda: "uses in 1,000 words" in screen(app))
        await send(pilot, "escape")
        await act(pilot, "Zeta compares")
        await until(pilot, lambda: "cannot be done in this view" in screen(app))

        await act(pilot, "Accept this text")
        await until(pilot, lambda: isinstance(app.screen, Menu))
        assert (app.tab, app.snapshot.catalogue.status("ann-1")) == ("Corpus", "unverified")
        assert "1 verified, 5 unverified" in await after(pilot, "enter")
