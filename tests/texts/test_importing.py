"""From a folder of downloads to labels, pieces and clean texts, with no editor."""

import json

import pytest

from tests.app.driving import act, after, opened
from tests.editing import undo
from tests.texts import formats
from tests.texts.making import accepted, command, one, prose, tei, write
from workbench.study.study import Study


def started(folder, capsys, files, *options):
    code, out, err = command(capsys, "init", write(folder, files), "--language", "en", *options)
    assert code == 0, err
    return Study(folder).load().snapshot, out, err


def headed(author, body="words"):
    header = (
        "<fileDesc><titleStmt><title>A"
        f" Tale</title><author>{author}</author></titleStmt></fileDesc>"
    )
    return tei(body).replace("<title>Header words</title>", header)


@pytest.mark.parametrize(
    ("names", "authors", "source"),
    [
        ("Bell_One Bell_Two Cole_One", "Bell Bell Cole", "file names"),
        ("E01_Bell E02_Bell E03_Cole", "Bell Bell Cole", "file names"),
        ("Bell/one Bell/two Cole/three", "Bell Bell Cole", "folders"),
        ("bell-one bell-two cole-one cole-two", "bell bell cole cole", "file names"),
    ],
)
def test_authors_are_guessed_from_names(tmp_path, capsys, names, authors, source):
    study, out, _ = started(tmp_path, capsys, {f"{name}.txt": "words" for name in names.split()})
    assert list(study.labels.analyst["author"].values()) == authors.split()
    assert f"from the {source}" in out


def test_headers_give_one_name_to_each_person(tmp_path, capsys):
    files = {
        "1.xml": headed("Bell, Ann (1800-1870)"),
        "2.xml": headed("Ann Bell"),
        "3.epub": formats.epub(["words"]),
    }
    study, *_ = started(tmp_path, capsys, files)
    assert study.labels.analyst["author"] == dict.fromkeys("123", "Bell")
    assert study.catalogue.texts["1"].title == "A Tale"


def test_an_author_for_every_text_is_doubted(tmp_path, capsys):
    files = {f"{name}_tale.txt": "words" for name in ("red", "green", "blue")}
    assert "every text has an author of its own" in started(tmp_path, capsys, files)[2]


@pytest.mark.parametrize(
    "table",
    [
        "file,author,genre\na.txt,Bell,tale\nb.txt,Cole,tract\nz.txt,Dunn,ode\n",
        "\ufeffMy texts\r\n\r\nAuthor;ID;Genre\r\nBell;A;tale\r\n;;\r\nCole;b;tract\r\n",
        "genre\tpath\tauthor\ntale\ttexts\\a.txt\tBell\ntract\t./b.txt\tCole",
    ],
)
def test_a_table_is_read_as_people_save_it(tmp_path, capsys, table):
    files = {"a.txt": "one", "b.txt": "two", "m.csv": table}
    study, *_ = started(tmp_path, capsys, files, "--metadata", tmp_path / "m.csv")
    assert {name: dict(column) for name, column in study.labels.analyst.items()} == {
        "author": {"a": "Bell", "b": "Cole"},
        "genre": {"a": "tale", "b": "tract"},
    }


def test_a_spreadsheets_number_finds_its_id(tmp_path, capsys):
    def cell(value):
        if isinstance(value, float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return (
            "<table:table-cell"
            f' office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        )

    rows = ("".join(map(cell, row)) for row in [("id", "author"), (1.1, "Bell"), (2.0, "Cole")])
    sheet = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<content><table:table table:name="s">{sheet}</table:table></content>',
    }
    files = {"1.10.txt": "one", "2.txt": "two", "m.ods": formats.zipped(members)}
    study, *_ = started(tmp_path, capsys, files, "--metadata", tmp_path / "m.ods")
    assert study.labels.analyst["author"] == {"1.10": "Bell", "2": "Cole"}


def test_a_table_without_ids_is_refused_before_anything_is_written(tmp_path, capsys):
    write(tmp_path, {"a.txt": "one", "m.csv": "author,genre\nBell,tale\n"})
    code, _, err = command(capsys, "init", tmp_path, "--language", "en", "--metadata", "m.csv")
    assert (code, "m.csv: none of its columns" in err) == (2, True)
    assert not (tmp_path / "study.toml").exists()


def test_scenes_are_cited_by_act_and_stay_one_work(tmp_path, capsys):
    heads = "ACT I. SCENE I.", "SCENE II.", "ACT II\n\nScene 1", "SCENE II. A room."
    play = "".join(f"{head}\n\n{prose(n, 400)}\n\n" for n, head in enumerate(heads))
    files = {"play.txt": play, "essay.txt": prose(9)}
    study, _, err = started(tmp_path, capsys, files, "--by", "scene")
    scenes = [text for id, text in study.catalogue.texts.items() if id != "essay"]
    assert [text.id for text in scenes] == ["play-1.1", "play-1.2", "play-2.1", "play-2.2"]
    assert [" ".join(text.text.words()) for text in scenes] == [prose(n, 400) for n in range(4)]
    assert len({text.work for text in scenes}) == 1
    assert "kept whole: essay" in err
    assert not [warning for warning in study.warnings() if "overlap" in warning]


def test_a_table_of_contents_gives_no_chapters(tmp_path):
    contents = "CHAPTER I. Up\nCHAPTER II. Down\n\n"
    book = f"{contents}CHAPTER I\n\n{prose(1)}\n\nCHAPTER II\n\n{prose(2)}"
    assert list(one(tmp_path, book, 'by = "chapter"').texts) == ["a-1", "a-2"]


def test_numbers_do_not_run_on_across_books(tmp_path):
    first = '<div type="book" n="1"><l n="7">a</l><l>b</l></div>'
    second = '<div type="book" n="2"><l>c</l><l n="2">d</l></div>'
    text = one(tmp_path, tei(first + second), name="a.xml").texts["a"].text
    assert [text.cite(n) for n in (1, 2)] == ["book 1, line 8", "book 2, line 1"]


@pytest.fixture
def littered(tmp_path, capsys):
    def book(seed):
        pages = (f"{prose(seed + n, 300)}\nTHE TALE {n}\n" for n in range(6))
        return f"A TALE\nBY NOBODY\n\n{''.join(pages)}Scanned by a kind volunteer\n"

    started(tmp_path, capsys, {f"{n}.txt": book(10 * n) for n in range(3)})
    accepted(tmp_path, "0", "1", "2")
    return tmp_path


def test_debris_is_listed_then_dropped_and_can_be_brought_back(littered, capsys):
    before = (littered / "study.toml").read_bytes()
    listed = command(capsys, "clean", littered)[1]
    assert all(kind in listed for kind in ("Title page", "Repeated heading", "many files share"))
    assert (littered / "study.toml").read_bytes() == before
    command(capsys, "clean", littered, "--accept")
    study = Study(littered).load()
    catalogue = study.snapshot.catalogue
    assert catalogue.texts["0"].text.words() == " ".join(prose(n, 300) for n in range(6)).split()
    assert catalogue.status("0") == "verified"
    undo(study)
    assert (littered / "study.toml").read_bytes() == before
    assert study.snapshot.catalogue.status("0") == "verified"


async def test_a_text_is_cleaned_while_it_is_read(littered):
    async with opened(littered, "1", "enter") as pilot:
        await act(pilot, "Clean the text")
        await after(pilot, "down", "down")
        assert "4 words" in await act(pilot, "Start the text", key="enter")
        await after(pilot, "enter", "enter")
        await act(pilot, "Clean the text")
        await after(pilot, "down")
        assert "THE TALE 5" in await act(pilot, "from every text")
        await after(pilot, "enter")
    texts = Study(littered).load().snapshot.catalogue.texts
    assert [text.text.words().count("tale") for text in texts.values()] == [0, 1, 1]


def test_a_split_outlives_a_reader_that_now_drops_more(tmp_path):
    """The first release counted a title and each line's reference: here, 1 and 40 tokens more."""
    lines = [f"Rom 1:{n + 1}\t{prose(n, 50)}" for n in range(40)]
    opens = " ".join(lines[20].split()[2:10])
    toml = f"""text = [
        {{ id = "a", path = "a.txt", tokens = [0, 1022] }},
        {{ id = "a-part2", path = "a.txt", tokens = [1022, 2041], work = "a", opens = "{opens}" }},
    ]"""
    write(tmp_path, {"a.txt": "\n".join(["ROMANS", *lines])}, toml)
    split = {"time": "2026-01-01T00:00:00+00:00", "event": "split", "id": "1", "text": "a"}
    split |= {"second": "a-part2", "citation": "line 22", "title": "", "tokens": None}
    (tmp_path / "journal.jsonl").write_text(json.dumps(split | {"summary": ""}) + "\n")
    texts = Study(tmp_path).load().snapshot.catalogue.texts
    assert [len(text.text) for text in texts.values()] == [1000, 1000]
    assert texts["a-part2"].opens_as_expected
