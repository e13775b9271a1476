import json

import pytest

from tests.generated import prose
from tests.seams.conftest import hand
from tests.seams.test_pane import answer, settled
from workbench.questions.seams.pins import pinned_view
from workbench.study.pins import pins_of
from workbench.tui.app import Workbench


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def novel_text(*authors):
    chapters = enumerate(authors or ("ann", "bob"), 1)
    return "".join(f"CHAPTER {n}\n{prose(hand(name, 1600, n))}" for n, name in chapters)


@pytest.fixture
def novel(tmp_path):
    (path := tmp_path / "novel.txt").write_text(novel_text())
    return path


@pytest.fixture
def in_app(cli, monkeypatch):
    """Run `workbench FILE` with its real app, answer dialogs as (key, typed…), and quit."""

    def run(*words, answers=()):
        seen = {}

        async def drive(pilot):
            await settled(pilot)
            for keys in answers:
                await answer(pilot, *keys)
            seen["app"] = pilot.app
            seen["notes"] = " ".join(note.message for note in pilot.app._notifications)
            await pilot.press("q")

        def headless(app):
            super(Workbench, app).run(headless=True, size=(80, 24), auto_pilot=drive)

        monkeypatch.setattr("workbench.cli.run.has_terminal", lambda: True)
        monkeypatch.setattr(Workbench, "run", headless)
        code, _, errors = cli("open", *words)
        assert code == 0, errors
        return seen["app"].study.snapshot, seen["notes"] + errors

    return run


def notes_of(snapshot):
    """Each pin's note, with the token at which the pin now stands."""
    return {pin.note: pinned_view(snapshot, pin)[1] for pin in pins_of(snapshot)}


def copies_of(words, *folders):
    """The files that hold these words."""
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [path for path in files if words.encode() in path.read_bytes()]


def as_json(result):
    code, printed, errors = result
    assert code == 0, errors
    return json.loads(printed)
