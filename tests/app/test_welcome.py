import tomllib

from tests.app.driving import screen, until
from tests.generated import make, prose
from workbench.study.bundled.studies import NAMES
from workbench.tui.welcome import Welcome


async def test_it_offers_every_start_and_makes_the_demo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with Welcome().run_test(size=(80, 24)) as pilot:
        assert [name for name in ("demo", "init", *NAMES) if name not in screen(pilot.app)] == []
        await pilot.press("enter", "enter")
        await until(pilot, lambda: pilot.app.return_value)
    assert (tmp_path / pilot.app.return_value / "texts/1946-Truman-1.txt").is_file()


async def test_a_folder_of_texts_becomes_a_study_with_borrowed_controls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "my [texts]").mkdir()
    for text, tokens in make(works=2).texts.items():
        (folder / f"{text.replace('-', '_')}.txt").write_text(prose(tokens))
    async with Welcome().run_test(size=(80, 24)) as pilot:
        await pilot.press("down", "enter", *"nowhere", "enter")
        assert "There is no such folder" in screen(pilot.app)
        await pilot.press("ctrl+u", *"my", "tab", "enter", *"English", "enter")
        await until(pilot, lambda: "Borrow works by other authors?" in screen(pilot.app))
        await pilot.press(*"polit", "enter")
        await until(pilot, lambda: "from the file names: ann (2), bob (2)." in screen(pilot.app))
        await pilot.press("y")
        await until(pilot, lambda: pilot.app.return_value)
    manifest = tomllib.loads((folder / "study.toml").read_text())
    assert (manifest["controls"], len(manifest["text"])) == ("english-political", 4)
    async with Welcome().run_test() as pilot:
        await pilot.press("enter")
    assert pilot.app.return_value.resolve() == folder.resolve()


async def test_a_folder_named_on_the_command_line_is_not_asked_for_again(tmp_path):
    for text, tokens in make(works=2).texts.items():
        (tmp_path / f"{text.replace('-', '_')}.txt").write_text(prose(tokens))
    async with Welcome(tmp_path).run_test(size=(80, 24)) as pilot:
        await until(pilot, lambda: "The texts' language" in screen(pilot.app))
    async with Welcome(tmp_path, "en").run_test(size=(80, 24)) as pilot:
        await until(pilot, lambda: "Borrow works by other authors?" in screen(pilot.app))
