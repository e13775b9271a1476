import pytest

from tests.app.driving import act, after, opened, screen, send, settled
from tests.texts.making import catalogue_of, prose, write
from workbench.study.store.journal import Journal

TOML = """
drop = 'PAGE'
text = [
    { id = "long", path = "long.txt", title = "[/] Odes [sic]", cite.chapter = '^(I+)$' },
    { id = "brief", path = "brief.txt", edition = "Éditions Budé" },
    { id = "wrong", path = "brief.txt", opens = "Other words" },
    { id = "gone", path = "gone.txt" },
]
"""


@pytest.fixture
def folder(tmp_path):
    long = f"I\nArma [/] virumque PAGE {prose(1)}\nII\nSecunda pars"
    return write(tmp_path, {"long.txt": long, "brief.txt": "Gallia est"}, TOML, "la")


async def press(pilot, *keys):
    await send(pilot, *keys)
    return await settled(pilot)


async def test_accepting_and_what_cannot_be_accepted(folder):
    async with opened(folder) as pilot:
        assert "[/] Odes [sic]" in screen(pilot.app)
        assert "2,506       2  I Arma [/] virumque" in screen(pilot.app)
        assert "1 verified, 1 unverified" in await press(pilot, "space")
        await act(pilot, "Accept all")
        assert "2 verified, 1 mismatch, 1 unreadable" in await press(pilot, "y")
        assert "Not accepted" in await press(pilot, "down", "space")
        assert "Put it there" in await press(pilot, "down")
    assert [catalogue_of(folder).status(id) for id in ("brief", "wrong")] == [
        "verified",
        "mismatch",
    ]


async def test_reading_and_what_was_changed(folder):
    async with opened(folder, "enter") as pilot:
        assert "chapter I, line 1 · token 0 of 2,506" in screen(pilot.app)
        assert "i arma uirumque" in await act(pilot, "as they are counted")
        await act(pilot, "as printed")
        assert "token 500 of" in await press(pilot, "right")
        assert "Secunda pars" in await press(pilot, "g", "i", "i", "enter")
        await after(pilot, "escape")
        shown = await act(pilot, "dropped and normalised")
        assert "pattern 'PAGE' 1 1 PAGE" in shown
        assert "virumque uirumque 1" in shown


async def test_filtering_sorting_and_correcting(folder):
    async with opened(folder, size=(160, 48)) as pilot:
        table = pilot.app.pane.query_one("Table")
        await press(pilot, "v", *"wor", "enter")
        assert table.keys == ["gone", "brief", "wrong", "long"]
        await press(pilot, "slash", *"bude", "enter")
        assert table.keys == ["brief"]
        assert "Budé · BnF" in await act(pilot, "Correct its", "repo", "BnF")
    assert Journal(folder).entries("edit")[0]["summary"].endswith('to "BnF".')
