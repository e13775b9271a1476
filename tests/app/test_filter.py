"""Every list narrows as the user types."""

import pytest
from textual.widgets import OptionList

from tests.app.driving import act, after, opened, screen, send
from tests.generated import make, write_study
from tests.texts.making import catalogue_of, prose, write
from workbench.study.study import Study
from workbench.tui.base_app import BaseApp
from workbench.tui.dialogs import Choose, ChooseMany
from workbench.tui.widgets.narrowing import fits, searchable
from workbench.tui.widgets.table import Table


@pytest.mark.parametrize(
    ("typed", "entry", "found"),
    [
        ("verified", "? unverified", False),
        ("VERI", "✓ verified", True),
        ("bude ed", "Éditions Budé", True),
        ("bude oct", "Éditions Budé", False),
        ("πολιτ", "Πολιτεία", True),
        ("樓", "紅樓夢", True),
        ("(.*", "anything", False),
        ("[/", "[/] Odes", True),
    ],
)
def test_each_typed_word_must_begin_a_word_whatever_its_case_and_accents(typed, entry, found):
    assert fits(typed)(searchable(entry)) is found


async def test_an_edit_applies_to_the_row_that_is_shown_and_to_none_if_none_is(tmp_path):
    made = make(works=3, length=3100, author=0.5)
    async with opened(write_study(tmp_path, made, verified=False)) as pilot:
        app = pilot.app
        await send(pilot, *"/bob-")
        assert app.focused.keys == ["bob-1", "bob-2", "bob-3"]
        assert "3 of 6" in screen(app)
        await after(pilot, "down", "enter", "space")
        assert "/bob-" in screen(app)
        await send(pilot, "escape", *"/aq4u", "enter")  # these keys have other meanings
        assert "No row has those words" in await after(pilot, "space", "delete", "enter")
        assert "No text listed" in await act(pilot, "Accept all")
        await send(pilot, "escape", *"/ann-", "enter")
        await act(pilot, "Accept all")
        await after(pilot, "y", "escape")
        assert app.focused.keys == [*made.texts]

        await after(pilot, "2")
        await send(pilot, *"/bob-3", "enter")
        await after(pilot, "A")
        await send(pilot, *"/AB", "enter")
        assert app.focused.keys == []
        await after(pilot, "B", "delete", "space", "enter", "n")

        await after(pilot, "4")
        await send(pilot, *"/unseen", "enter")
        assert "Unseen works" in app.pane.subject()
        assert len(app.focused.keys) == 1
        for tab in "43567":
            await after(pilot, tab)
            await send(pilot, *"/qq")
            app.show_figures()  # as when some work ends
            assert "No row has those words" in await after(pilot, "q", "enter", "down")
            await send(pilot, "i", "escape", "y", "escape")
            assert app.focused.keys == app.focused.all_keys != []
    snapshot = Study(tmp_path).load().snapshot
    verified = [text for text in made.texts if snapshot.catalogue.status(text) == "verified"]
    assert verified == ["ann-1", "ann-2", "ann-3", "bob-2"]
    assert snapshot.labels.analyst["author"] == made.sheet["author"] | {"bob-3": "ann"}


async def test_the_cleaner_cuts_at_the_line_that_the_filter_left(tmp_path):
    lines = f"Title page\nBy the editor\nHere begins the tale\n{prose(1)}"
    folder = write(tmp_path, {"a.txt": lines}, '[[text]]\nid = "a"\npath = "a.txt"')
    async with opened(folder, "enter") as pilot:
        await act(pilot, "Clean the text")
        await send(pilot, *"/qqq", "enter")
        assert "No row has those words" in await act(pilot, "Start the text", key="enter")
        await send(pilot, "escape", *"/tale", "enter")
        assert len(pilot.app.screen.query_one(Table).rows) == 1
        await act(pilot, "Start the text", key="enter")
        await after(pilot, "enter")
    assert catalogue_of(folder).texts["a"].text.words(0, 2) == ["here", "begins"]


async def test_options_are_ticked_as_they_are_shown_and_stay_ticked_when_hidden():
    async with BaseApp().run_test() as pilot:
        answers, names = [], {"a": "Ann", "b": "Bob", "c": "Cal", "d": "Dot"}
        pilot.app.ask(ChooseMany("Which?", names, ["d"]), answers.append)
        await pilot.pause()
        await send(pilot, *"bo", "space")
        assert ("[x] Bob" in screen(pilot.app), "Dot" in screen(pilot.app)) == (True, False)
        await send(pilot, "q", "space", "right", "ctrl+u", "c", "right", "enter")

        pilot.app.ask(Choose("Which?", [f"no. {n}" for n in range(250)]), answers.append)
        await pilot.pause()
        options = pilot.app.screen.query_one(OptionList).options
        assert f"and {250 - len(options) + 1} more" in str(options[-1].prompt)
        await send(pilot, "q", "enter", "backspace", *"249", "enter")
        assert answers == [["b", "c", "d"], "no. 249"]
