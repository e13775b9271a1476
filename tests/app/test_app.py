"""The frame, the background work, and the Controls and Axis panes."""

import re
import tomllib
from threading import Event

import pytest

from tests.app.driving import act, after, opened, screen, send, settled, until
from tests.generated import make, prose, words, write_study
from tests.texts.making import accepted
from workbench.questions.protocol import question
from workbench.report.record import corrections
from workbench.study.store.disk import locked
from workbench.study.study import Study
from workbench.study.texts.catalogue import Catalogue
from workbench.tui.app import TABS, Workbench


@pytest.fixture
def folder(tmp_path):
    made = make(works=5, author=0.5, genre=0.2)
    made.sheet["author"]["bob-5"] = "ann"
    return write_study(tmp_path, made)


def run_of(folder):
    return tomllib.loads((folder / "study.toml").read_text())["run"][0]


def line(text, part):
    return next(each for each in text.splitlines() if part in each)


async def test_a_long_list_of_misses_is_cut_short_until_its_row_is_opened(tmp_path):
    folder = write_study(tmp_path, make(works=45, length=1000, author=0))
    async with opened(folder, "4", size=(160, 130)) as pilot:
        rows = int(re.search(r"first 40 of (\d+) rows. Enter shows all", screen(pilot.app))[1])
        assert len(re.findall(r"(?:ann|bob)-\d+ +(?:ann|bob) ", screen(pilot.app))) == 40
        shown = await after(pilot, "enter")
        assert len(re.findall(r"(?:ann|bob)-\d+ (?:ann|bob) ", shown)) == rows


async def test_a_row_opens_on_its_confusion_misses_null_and_words(folder):
    async with opened(folder, "4", size=(160, 48)) as pilot:
        shown = screen(pilot.app)
        assert line(shown, "Target: author").strip("┃").split()[-2] == "92%"
        assert shown.index("Target: author") < shown.index("One known author")
        # Of the 12 blocks labelled ann, the 2 of bob-5 go to bob.
        assert re.search("ann +██ 83% +░░ 17%", shown)
        assert all(part in shown for part in ("▲ .92", "use more than", "missing"))
        assert line(await after(pilot, "v"), "Target").count(" .92 ") >= 3
        assert "bob-5 ann bob all features" in await after(pilot, "enter")
        await send(pilot, "1")
        assert "[1 Corpus]" in await settled(pilot)


async def test_block_partition_and_rivals_are_changed_saved_and_rerun(folder):
    async with opened(folder, "4") as pilot:
        assert "Use 350 or more" in await act(pilot, "block size", "99")
        assert "blocks of 2,000" in await act(pilot, "block size", "2,000")
        assert "Target: genre" in await act(pilot, "gen", key="l")
        await act(pilot, "other explanations")
        assert "genre within author" in await after(pilot, "down", "space", "enter")
    assert run_of(folder) | {"texts": 0} == {
        "role": "target",
        "texts": 0,
        "names": "genre",
        "rivals": ["author"],
        "block": 2000,
    }


async def test_a_matched_removal_and_a_comparison(folder):
    async with opened(folder, "4", "v") as pilot:
        await act(pilot, "removal")
        await send(pilot, *"bob-5", "space", "enter")
        assert line(await settled(pilot), "▸").split()[1:6] == [
            "without",
            "some",
            "texts",
            "9",
            "1.00",
        ]
        assert run_of(folder)["remove"] == {"text": ["bob-5"]}
        shown = await act(pilot, "Compare two columns", "", "gen")
        assert "Balanced accuracy of genre less that of author" in shown


async def test_the_editor_key_reloads_and_a_bad_edit_is_explained(folder, monkeypatch):
    def editor(new):
        def edit(app, path):
            path.write_text(path.read_text().rpartition("rivals")[0] + new)

        monkeypatch.setattr("workbench.tui.app.edit", edit)

    async with opened(folder, "4") as pilot:
        editor("rivals = []\nblok = 500")
        await send(pilot, "e")
        shown = await settled(pilot)
        assert 'Did you mean "block"?' in " ".join(shown.split())
        assert "Out of date" in shown.splitlines()[1]
        editor("rivals = []\nblock = 500")
        await send(pilot, "e")
        shown = await settled(pilot)
        assert "blocks of 500" in shown
        assert "of date" not in shown


async def test_the_axis_orders_marks_and_projects(tmp_path):
    runs = '[[run]]\nrole = "target"\nanchor = "ann-1"\nheld_out = { text = "bob-4" }'
    folder = write_study(tmp_path, make(works=4, author=0.6), runs)
    async with opened(folder, "5", "v", "a", "x", "i", "enter", size=(160, 48)) as pilot:
        shown = screen(pilot.app)
        assert re.findall(r"(?m)^┃.(ann|bob)-", shown) == ["ann"] * 4 + ["bob"] * 4
        assert "bob-4 *" in shown
        assert "Nearest on endings: ann-" in shown
        assert "A ann  B bob" in shown
        assert "T tale R tract" in await act(pilot, "gen", key="l")
        assert "genre: share of the axis" in await after(pilot, "enter")


async def test_the_first_screen_comes_before_the_analysis_which_can_be_stopped(folder, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(folder.parent / "empty cache"))
    series, release = question.control_series, Event()

    def held(snapshot, permutations, full=True, progress=None):
        while not release.wait(0.01):
            progress("Counting", 1, 4)
        return series(snapshot, permutations, full, progress)

    monkeypatch.setattr(question, "control_series", held)
    async with Workbench(Study(folder)).run_test(size=(80, 24)) as pilot:
        await until(pilot, lambda: "Counting 25%" in screen(pilot.app))
        assert "10 texts" in screen(pilot.app)
        await send(pilot, "4")
        await until(pilot, lambda: "Target: author" in screen(pilot.app))
        assert "The controls are still to come" in screen(pilot.app)
        assert "missing" not in screen(pilot.app)
        await send(pilot, "escape")
        assert "Out of date" in screen(pilot.app)
        release.set()
        await send(pilot, "r")
        assert "Current" in await settled(pilot)


async def test_a_slow_old_result_is_never_painted(folder):
    async with opened(folder) as pilot:
        shown, release, finished = [], Event(), Event()

        def slow(progress):
            release.wait()
            finished.set()
            return "old"

        pilot.app.jobs.start("job", slow, shown.append)
        pilot.app.jobs.start("job", lambda progress: "new", shown.append)
        await settled(pilot)
        release.set()
        await until(pilot, finished.is_set)
        await pilot.pause(0.05)
        assert shown == ["new"]


async def test_a_problem_is_listed_and_the_rest_goes_on(folder):
    (folder / "texts/ann-1.txt").unlink()
    async with opened(folder, "4", "v") as pilot:
        assert line(screen(pilot.app), "4 Target: author").split()[4] == "9"
        assert "1 problem (!)" in screen(pilot.app)
        await send(pilot, "exclamation_mark")
        assert "ann-1.txt" in screen(pilot.app)


async def test_the_report_key_writes_in_the_studys_folder(folder):
    async with opened(folder) as pilot:
        await act(pilot, "out.md", key="w")
    assert "| bob-5 | ann | bob |" in (folder / "out.md").read_text()


@pytest.mark.parametrize("size", [(80, 24), (160, 48), (30, 8)])
async def test_markup_and_escape_codes_stay_text_on_every_tab(tmp_path, size):
    made, hostile = make(works=4, author=0.5), "[/]\x1b[31m[b]x"
    made.sheet["author"] = {
        t: hostile if a == "ann" else a for t, a in made.sheet["author"].items()
    }
    folder = write_study(tmp_path, made, '[[run]]\nrole = "target"\nname = "[/]\\u001b[2J"')
    async with opened(folder, size=size) as pilot:
        for number, tab in enumerate(TABS):
            await send(pilot, str(number))
            shown = await settled(pilot)
            assert "\x1b" not in shown
            assert size[0] < 160 or tab in ("Home", "Corpus", "Samples") or "[/][31m[b]x" in shown
            assert "\x1b" not in await after(pilot, "i")
            await send(pilot, "escape", "question_mark")
            assert f"Help: {tab}" in screen(pilot.app)
            await send(pilot, "escape")


@pytest.mark.parametrize("runs", ["", '[[run]]\nrole = "target"'])
async def test_a_study_with_no_labels_opens_on_every_tab(tmp_path, runs):
    folder = write_study(tmp_path, make(works=2), runs)
    (folder / "labels/analyst.csv").unlink()
    async with opened(folder, *"0123564", "l") as pilot:
        assert "Add one on the Labels tab" in screen(pilot.app)


async def test_accepting_the_last_text_moves_the_verdict(tmp_path):
    async with opened(write_study(tmp_path, make(works=6, author=0.5), verified=False)) as pilot:
        assert "11 texts are unverified" in await after(pilot, "space")
        await act(pilot, "Accept all")
        assert "controls 1, 2 and 3 are missing" in await after(pilot, "y")


async def test_texts_are_added_and_removed_on_the_record(folder):
    (folder / "texts/ann_ann-1.txt").write_text(prose(words(1200, author=("ann", 0.5))))
    async with opened(folder, "delete", "y") as pilot:
        assert "[ ] texts/ann-1.txt" in await act(pilot, "Add files")
        await send(pilot, "down", "space", "enter")
        assert "problem" not in await settled(pilot)
    study = Study(folder).load()
    assert (study.snapshot.catalogue.ids[0], study.snapshot.catalogue.ids[-1]) == (
        "ann-2",
        "ann_ann-1",
    )
    assert study.snapshot.labels.analyst["author"]["ann_ann-1"] == "ann"
    assert [line.partition("UTC: ")[2] for line in corrections(study.snapshot)] == [
        "Took ann-1 out of the study (labelled target, ann, tale).",
        "Added ann_ann-1.",
    ]


async def test_a_new_label_replaces_none(folder):
    async with opened(folder, "2") as pilot:
        assert "C cy" in await act(pilot, "Add a new label", "cy", "")
    assert Study(folder).load().snapshot.labels.analyst["author"]["ann-1"] == "ann"


async def test_what_is_done_in_another_terminal_is_noticed(tmp_path):
    folder = write_study(tmp_path, make(works=4), verified=False)
    async with opened(folder) as pilot:
        accepted(folder, "ann-1")
        await until(pilot, lambda: "1 verified, 7 unverified" in screen(pilot.app))
        (folder / "texts/ann-1.txt").write_text(prose(words(2000)))
        await until(pilot, lambda: "1 changed" in screen(pilot.app))


async def test_a_slow_load_neither_blocks_the_keys_nor_pulls_a_text_from_a_scan(
    folder, monkeypatch
):
    read, release = Catalogue.read, Event()

    def slow(*arguments):
        assert release.wait(30)
        return read(*arguments)

    async with opened(folder, "3") as pilot:
        app, manifest = pilot.app, folder / "study.toml"
        monkeypatch.setattr(Catalogue, "read", slow)
        scanned = app.pane.asked.text
        manifest.write_text(manifest.read_text().replace(f'id = "{scanned}"', 'id = "other"'))
        await send(pilot, "r", "l")
        assert "Which label is up?" in screen(app)
        await send(pilot, "escape", "v", "enter")
        await until(pilot, lambda: "seams" not in app.pane.jobs.running)
        assert (app.pane.seen.text.id, "study" in app.jobs.running) == (scanned, True)
        release.set()
        await settled(pilot)
        assert app.pane.seen.text.id != scanned


async def test_an_edit_that_waits_for_another_terminal_does_not_hold_the_screen(folder):
    async with opened(folder, "2") as pilot:
        with locked(folder):
            await send(pilot, "delete", "question_mark")
            await until(pilot, lambda: "Help: Labels" in screen(pilot.app))
        await settled(pilot)
        assert "ann-1" not in pilot.app.snapshot.labels.analyst["author"]
