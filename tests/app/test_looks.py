"""What stands round an answer: its warnings, its colours and the status line."""

import re
from threading import Event

from tests.app.driving import act, after, opened, screen, send
from tests.generated import make, write_study
from tests.seams.conftest import write_joint_study
from workbench.questions.runner import Runner
from workbench.study.bundled.demo import create_demo


def above_the_panels(app):
    return " ".join(re.split("[╭┏]", screen(app))[0].split())


async def test_a_warning_stands_beside_the_answer_that_it_affects_and_no_other(tmp_path):
    made = make(works=4, author=0.5)
    made.texts["ann-2"] = made.texts["ann-1"]
    kept = '[[run]]\nrole = "target"\n[[disputed]]\ntext = "ann-1"\nauthor = "ann"'
    warning = "! ann-1 and ann-2 are the same text."
    async with opened(write_study(tmp_path, made, kept), "4", size=(160, 48)) as pilot:
        assert warning in above_the_panels(pilot.app)
        await after(pilot, "7")
        assert re.search(f"Is ann-1 by ann.*{warning}", above_the_panels(pilot.app))
        assert "same text" not in await after(pilot, "end")
        await after(pilot, "3")
        for text in ("bob-1", "ann-1"):
            await act(pilot, text, key="t")
            assert (warning in above_the_panels(pilot.app)) == (text == "ann-1")
        await after(pilot, "0")
        panels = [" ".join(panel.split()) for panel in re.split("[╭┏]", screen(pilot.app))]
        assert [panel.split()[1] for panel in panels if warning in panel] == ["3", "4", "7"]
        await pilot.resize_terminal(80, 24)
        await after(pilot, "4")
        assert warning in above_the_panels(pilot.app)


async def test_the_status_is_never_current_while_a_tab_works_or_was_stopped(tmp_path, monkeypatch):
    release, begin = Event(), Runner.__init__

    def held(runner, snapshot, progress):
        while not release.wait(0.005):
            progress("Counting", 1, 4)
        begin(runner, snapshot, progress)

    class Held(Runner):
        __init__ = held

    async def status(*keys):
        await send(pilot, *keys)
        await pilot.pause(0.02)
        return screen(pilot.app).splitlines()[-2].strip()

    async with opened(write_study(tmp_path, make(works=3, author=0.5))) as pilot:
        monkeypatch.setattr("workbench.tui.panes.base.Runner", Held)
        for keys in ("0", "3", "6", "7", "5", ["v", *"timeline", "enter"]):
            assert (await status(*keys)).startswith("Working…"), keys
            assert (await status("escape")).startswith("Out of date"), keys
        assert (await status("v", *"tree", "enter")).startswith("Working…")
        assert (await status("v", *"first", "enter")).startswith("Current")  # it needs no work
        assert (await status("3")).startswith("Out of date")
        release.set()
        await after(pilot, "r")
        for tab in "367":
            await after(pilot, tab)
            assert (await status()).startswith("Current"), tab


def colours(app, word):
    """The colours in which a word stands alone on the screen, outside the cursor's row."""
    segments = (segment for strip in app.screen._compositor.render_strips() for segment in strip)
    styles = (s.style for s in segments if s.text.strip() == word and not s.style.reverse)
    return {style.color.get_truecolor() for style in styles}


async def test_a_label_has_one_colour_on_every_tab(tmp_path, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    async with opened(write_joint_study(tmp_path), "2", size=(160, 48)) as pilot:
        ann, bob = colours(pilot.app, "ann"), colours(pilot.app, "bob")
        assert len(ann) == len(bob) == 1 and ann != bob
        for tab in "3567":
            await after(pilot, tab)
            plain = {pilot.app.pane.rich_style.color.get_truecolor()}
            assert (colours(pilot.app, "ann") - plain, colours(pilot.app, "bob") - plain) == (
                ann,
                bob,
            )


async def test_the_demo_opens_with_every_question_answered_and_seams_on_a_seam(tmp_path):
    create_demo(tmp_path / "demo")
    async with opened(tmp_path / "demo", home=True, size=(160, 48)) as pilot:
        app = pilot.app
        lead, *panels = (" ".join(p.split()) for p in re.split("[╭┏]", screen(app)))
        assert "75 verified." in lead
        answers = [
            "3 Who wrote which part.*Truman, 1946. Two styles.*found █+ Truman █+░+ another style",
            "4 Does the style follow author.*Style follows author, even allowing for mode.*●",
            "5 What resembles what.*Texts group by author.*tree's order",
            "6 Is it long enough.*Monroe, 1821. Clear signal. Reliable from.*100┤",
            "7 Is it by X.*Is Monroe, 1823 by Monroe. YES.*▲",
        ]
        assert [
            a for a, panel in zip(answers, panels, strict=True) if not re.search(a, panel)
        ] == []
        await pilot.resize_terminal(80, 24)
        assert "Seam 1 of 1 · the start of part III" in await after(pilot, "enter")
        # The message itself says where its budget begins.
        assert "◆ III. THE BUDGET FOR THE FEDERAL" in screen(app)
