"""Chapters saved as files are one work, and numbered works stay apart."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.driving import act, after, opened, screen, until
from tests.texts.making import command, prose, tei, write
from workbench.study.study import Study
from workbench.study.texts import edits
from workbench.tui.welcome import Welcome


def files_named(patterns, numbers=(1, 2, 3), opening=""):
    names = [pattern.format(n) for pattern in patterns for n in numbers]
    return {f"{name}.txt": f"{opening} {prose(name, 300)}" for name in names}


def init(folder, capsys, files, *options):
    code, out, err = command(capsys, "init", write(folder, files), "--language", "en", *options)
    assert code == 0, err
    return out, err


def works(folder):
    return len(set(Study(folder).load().snapshot.corpus.work.values()))


def in_doubt(folder):
    return [series.ids for series in edits.unsettled(Study(folder).load().snapshot)]


def by_hand(folder, files, keys=""):
    entries = (f'[[text]]\nid = "{name[:-4]}"\npath = "{name}"\n{keys}' for name in files)
    return write(folder, files, "\n".join(entries))


@pytest.mark.parametrize(
    "pattern",
    [
        "Doyle_{title}_ch{{:02}}",
        "Doyle_{title}_chapter{{}}",
        "doyle-{title}-chapter-{{}}",
        "doyle.{title}.part.{{}}",
        "Doyle - {title}, Book {{}}",
        "Doyle_{title}_Kap. {{}}",
        "Doyle_{title}_act{{0}}_scene{{0}}",
        "Doyle{title}Canto{{}}",
        "Doyle_{title}_{{}}of3",
        "Doyle_{title}_{{}}. Band",
        "190{{0}}_Doyle_{title}_tome_{{0}}",
        "Doyle_ch{{}}_{title}",
        "{author}/{title}/{{:02}}",
        "{author}/{title}/Book {{}}/01",
        "Doyle_{title}/ch{{}}",
        "{title}/Chapter {{0}} - Name{{0}}",
    ],
)
def test_init_joins_the_numbered_parts_of_a_title(tmp_path, capsys, pattern):
    books = ("Doyle", "Hound"), ("Eliot", "Adam")
    files = files_named([pattern.format(author=author, title=title) for author, title in books])
    out, _ = init(tmp_path, capsys, files)
    assert works(tmp_path) == 2
    assert "Joined as one work each" in out and out.count("(3 parts)") == 2
    assert not in_doubt(tmp_path)


@pytest.mark.parametrize("numbers", ["I II III", "one two three", "a b c", "1 2 3_end"])
def test_parts_are_numbered_in_any_way_and_take_their_preface(tmp_path, capsys, numbers):
    files = files_named(["Doyle_Hound_vol_{}"], numbers.split())
    init(tmp_path, capsys, files | {"Doyle_Hound_preface.txt": prose(0, 300)})
    assert works(tmp_path) == 1
    assert set(Study(tmp_path).load().snapshot.labels.analyst["author"].values()) == {"Doyle"}


@pytest.mark.parametrize(
    "pattern",
    [
        "federalist_{}",
        "Hamilton_Federalist_{}",
        "Hamilton_Publius No. {}",
        "Pliny_letter_{:02}",
        "Cicero_Letters_to_Atticus_{}",
        "Cicero/speeches/{}",
        "Donne_sermon{}",
        "Pindar_ode_{}",
        "Truman_Message_194{}",
        "Truman_Union_1946-01-0{}",
        "FRA0050{}_Balzac",
        "phi0474.phi00{}.perseus-lat2",
        "{}John",
        "ann_{}",
        "writer{}_diary",
    ],
)
def test_numbered_works_stay_apart_without_a_question(tmp_path, capsys, pattern):
    _, err = init(tmp_path, capsys, files_named([pattern]) | files_named(["Bell_Rain"], [0]))
    assert works(tmp_path) == 4
    assert "may be parts" not in err and not in_doubt(tmp_path)


def test_kings_are_not_volumes(tmp_path, capsys):
    init(tmp_path, capsys, files_named(["Shakespeare_Richard_{}"], ["II", "III"]))
    assert works(tmp_path) == 2 and not in_doubt(tmp_path)


@pytest.mark.parametrize(
    ("pattern", "numbers"),
    [
        ("Doyle_Hound_{:02}", (1, 2, 3)),
        ("Hawthorne_Scarlet_Letter_{}", (4, 7, 9)),
        ("Feval_Le_Bossu_{}", ("I", "II", "III")),
        ("plato.epistles.part.{}", (1, 2, 3)),
    ],
)
def test_names_that_cannot_tell_are_left_in_doubt(tmp_path, capsys, pattern, numbers):
    _, err = init(tmp_path, capsys, files_named([pattern], numbers))
    assert "may be parts of one work" in err
    assert works(tmp_path) == 3 and len(in_doubt(tmp_path)[0]) == 3


@pytest.mark.parametrize(("answer", "count"), [("parts", 2), ("works", 6)])
@pytest.mark.parametrize("how", ["option", "terminal", "verify"])
def test_an_answer_is_recorded(tmp_path, capsys, monkeypatch, answer, count, how):
    files = files_named(["Doyle_Hound_{}", "Doyle_Micah_{}"])
    if how == "terminal":
        typed = iter(["what?", answer[0].upper()])
        monkeypatch.setattr("workbench.console.common.has_terminal", lambda: True)
        monkeypatch.setattr("builtins.input", lambda _: next(typed))
    init(tmp_path, capsys, files, *(["--numbered", answer] if how == "option" else []))
    if how == "verify":
        assert "may be parts" in command(capsys, "verify", tmp_path)[2]
        assert "may be parts" not in command(capsys, "verify", tmp_path, "--numbered", answer)[2]
    assert works(tmp_path) == count and not in_doubt(tmp_path)


def test_chapter_headings_settle_a_bare_number(tmp_path, capsys):
    files = {f"Doyle_{n}.txt": f"CHAPTER {n}.\n\n{prose(n, 300)}" for n in (1, 2, 3)}
    novels = {f"Bell_{n}.txt": f"CHAPTER 1.\n\n{prose(-n - 9, 300)}" for n in (1, 2, 3)}
    init(tmp_path, capsys, files | novels)
    assert works(tmp_path) == 4


def test_a_shared_character_puts_an_authors_numbered_texts_in_doubt(tmp_path, capsys):
    files = files_named(["Doyle_{}"], opening="said Holmes, " * 4) | files_named(["Bell_{}"])
    init(tmp_path, capsys, files)
    assert in_doubt(tmp_path) == [("Doyle_1", "Doyle_2", "Doyle_3")]


def test_titles_in_headers_join_volumes(tmp_path, capsys):
    header = "<fileDesc><titleStmt><title>Middlemarch, Vol. {}</title></titleStmt></fileDesc>"
    files = {
        f"{name}.xml": tei(prose(n, 300)).replace("<title>Header words</title>", header.format(n))
        for n, name in enumerate(["pg1450", "pg2871"], 1)
    }
    init(tmp_path, capsys, files)
    assert works(tmp_path) == 1


def test_the_users_own_work_column_stands(tmp_path, capsys):
    rows = "".join(f"Doyle_Tales_part{n},Doyle,tale {n}\n" for n in (1, 2, 3))
    sheet = {"labels/analyst.csv": f"text,author,work\n{rows}"}
    init(tmp_path, capsys, files_named(["Doyle_Tales_part{}"]) | sheet)
    assert works(tmp_path) == 3 and not in_doubt(tmp_path)


def test_a_borrowed_folder_is_joined_and_shown(tmp_path, capsys):
    lender = write(tmp_path / "lender", files_named(["Doyle_Hound_ch{}", "Eliot_Adam_ch{}"]))
    init(tmp_path / "study", capsys, files_named(["Bell_Rain"], [0]), "--controls", lender)
    out = command(capsys, "verify", tmp_path / "study")[1]
    assert "Doyle Hound (3 parts), Eliot Adam (3 parts)" in out


def test_an_added_chapter_joins_its_book(tmp_path, capsys):
    init(tmp_path, capsys, files_named(["Doyle_Hound_ch{}"]))
    added = files_named(["Doyle_Hound_ch{}", "Doyle_Micah_ch{}"], (4, 5))
    write(tmp_path, added)
    Study(tmp_path).load().edit(edits.add_texts, list(added))
    assert works(tmp_path) == 2 and not in_doubt(tmp_path)


def test_chapters_in_a_study_written_by_hand_are_in_doubt(tmp_path):
    files = files_named(["Doyle_Hound_ch{}"])
    assert len(in_doubt(by_hand(tmp_path / "open", files))) == 1
    assert not in_doubt(by_hand(tmp_path / "joined", files, 'work = "Hound"'))
    book = "".join(f"CHAPTER {n}\n\n{prose(n, 300)}\n\n" for n in (1, 2, 3))
    entry = "[[text]]\nid = 'a'\npath = 'a.txt'\npieces = '^CHAPTER (\\d+)'"
    assert in_doubt(write(tmp_path / "cut", {"a.txt": book}, entry)) == [("a-1", "a-2", "a-3")]


@given(st.lists(st.integers(1, 999), min_size=2, max_size=9, unique=True), st.sampled_from("_-. "))
def test_any_chapters_of_two_books_make_two_series(numbers, separator):
    from workbench.study.importing.numbering import numbered_series

    books = [
        tuple(separator.join(["Doyle", title, "ch", str(n)]) for n in sorted(numbers))
        for title in ("Hound", "Micah")
    ]
    series = numbered_series({id: f"{id}.txt" for ids in books for id in ids}, {})
    assert [each.ids for each in series] == books


async def test_the_app_asks_when_it_starts_a_study(tmp_path):
    write(tmp_path, files_named(["Doyle_Hound_{}"]))
    async with Welcome(tmp_path, "eo").run_test(size=(80, 24)) as pilot:
        await until(pilot, lambda: "Parts of one work" in screen(pilot.app))
        await pilot.press("enter")
        await until(pilot, lambda: "Doyle Hound (3 parts)" in screen(pilot.app))
    entries = tomllib.loads((tmp_path / "study.toml").read_text())["text"]
    assert {entry["work"] for entry in entries} == {"Doyle Hound"}


async def test_one_action_on_the_corpus_tab_settles_a_series(tmp_path):
    async with opened(by_hand(tmp_path, files_named(["Doyle_Hound_{}"]))) as pilot:
        assert "Separate works" in await act(pilot, "numbered texts")
        await after(pilot, "down", "enter")
        assert works(tmp_path) == 3 and not in_doubt(tmp_path)
        await after(pilot, "u")
    assert in_doubt(tmp_path)


@pytest.mark.parametrize(("names", "count"), [("h", 1), ("hjk", 3)])
async def test_the_work_column_on_the_labels_tab_settles_a_series(tmp_path, names, count):
    async with opened(by_hand(tmp_path, files_named(["Doyle_Hound_{}"])), "2") as pilot:
        await act(pilot, "Add a new column", "work")
        if count == 1:
            await act(pilot, "Mark every text")
        for name in names:
            await act(pilot, "Add a new label", name, "")
            await after(pilot, "down")
    assert works(tmp_path) == count and not in_doubt(tmp_path)
