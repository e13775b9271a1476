import csv
import json
import subprocess
import sys
from base64 import b64decode
from hashlib import sha256

import pytest
from bs4 import BeautifulSoup
from lxml import etree
from markdown_it import MarkdownIt

from tests.generated import CONTROL_RUNS, TARGET_RUN, controls, make, write_study
from workbench.errors import InputError
from workbench.questions.protocol.edits import edit_run
from workbench.questions.protocol.presentation.tables import COLUMNS
from workbench.report.files import TABLE_NAMES, Report
from workbench.study.store.outputs import Outputs
from workbench.study.study import Study

HOSTILE = "=1+1 <script>alert(1)</script> [b]x[/] ![a](b) *c* | $x^$ `d` &amp; ../e"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    made = make(author=0.4) | controls()
    made.sheet["author"] = {
        t: HOSTILE if a == "bob" else a for t, a in made.sheet["author"].items()
    }
    made.sheet["author"]["bob-6"] = "ann"
    folder = write_study(tmp_path_factory.mktemp("report"), made, CONTROL_RUNS + TARGET_RUN)
    manifest = folder / "study.toml"
    manifest.write_text(manifest.read_text().replace("Generated", f"{HOSTILE}\\u001b[31m"))
    study = Study(folder).load()
    study.edit(edit_run, "Target", {"block": 700})
    return Report.of(study, study.load().snapshot, 99)


def page(report, kind):
    text = report.render(kind)
    assert "\x1b" not in text
    html = MarkdownIt("commonmark").enable("table").render(text) if kind == "md" else text
    return BeautifulSoup(html, "lxml")


@pytest.mark.parametrize("kind", ["html", "md"])
def test_a_page_holds_what_the_protocol_requires(report, kind):
    words = " ".join(page(report, kind).get_text(" ").split())
    text = report.snapshot.catalogue.texts["ann-1"]
    manifest = sha256((report.snapshot.folder / "study.toml").read_bytes()).hexdigest()
    required = [
        f"{' '.join(text.opening.split())} 2,100 {text.sha256[:10]}",
        "the status is verified",
        manifest,
        "blocks of 700",
        "Its share of the variance",
        "in its cluster",
        "author: share of the axis",
        "In control 1 it is the share",
        "Blocks right",
        f"bob-6 ann {HOSTILE} all features",
        "Target: genre: not told from chance",
        "block from unset to 700",
        "author (analyst)",
        "do not count makers",
        "seed 0",
        "Following Sharks (2026), texts were cut into blocks of 700 tokens",
        "Sharks, L. (2026)",
        "--permutations 99",
    ]
    assert [each for each in required if each not in words] == []


def test_the_answer_comes_first_and_no_table_twice(report):
    soup = page(report, "html")
    first = soup.select_one("section")
    assert first.select_one(".lead").text == report.as_json()["verdict"]["sentence"]
    assert (len(first.select("img")), first.select("table")) == (1, [])
    assert soup.select("h2")[1].text.endswith("Limits")
    tables = [table.text for table in soup.select("table")]
    assert len(set(tables)) == len(tables) < 20


@pytest.mark.parametrize("kind", ["html", "md"])
def test_users_text_stays_text(report, kind):
    soup = page(report, kind)
    assert soup.h1.text == f"{HOSTILE}[31m"
    assert HOSTILE in [cell.text for cell in soup.select("td")]
    assert not soup.select("script, em, td code, td a, td img")


def test_the_html_is_self_contained_and_its_figures_are_sound(report):
    soup = page(report, "html")
    assert all(link["href"].startswith("#") for link in soup.select("[href]"))
    sources = [element["src"].split(",") for element in soup.select("[src]")]
    assert [kind for kind, _ in sources] == ["data:image/svg+xml;base64"] * 2
    legend = "".join(etree.fromstring(b64decode(sources[1][1])).itertext())
    assert HOSTILE[:20] in legend
    assert "ann-1" in legend  # its points are named
    assert report.render("html") == report.render("html")


def test_a_matplotlibrc_in_the_folder_does_not_reach_the_figures(tmp_path):
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\n")
    script = """
import matplotlib
from workbench.render.figures import page
outside = matplotlib.rcParams["text.usetex"]
with page(1, 1):
    print(outside, matplotlib.rcParams["text.usetex"])
"""
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == ["True", "False"]


def test_tables_hold_the_same_numbers_and_no_formula(report, tmp_path):
    folder = Outputs(report.snapshot.folder).folder(tmp_path, TABLE_NAMES)
    assert report.write_tables(folder) == len(list(tmp_path.iterdir())) > 20
    assert all(TABLE_NAMES.fullmatch(path.name) for path in tmp_path.iterdir())
    tables = {
        path.name: list(csv.reader(path.read_text("utf-8-sig").splitlines()))
        for path in tmp_path.iterdir()
    }
    cells = [cell for rows in tables.values() for row in rows for cell in row]
    assert f"'{HOSTILE}" in cells
    assert not [cell for cell in cells if cell.startswith("=")]
    (row,) = (r for r in tables["figures.csv"] if (r[1], r[4]) == ("Target: author", "endings"))
    assert float(row[5]) == report.as_json()["runs"][-1]["families"]["endings"]["balanced"]
    assert all(tables[f"{name}.csv"][0] == columns.split() for name, columns in COLUMNS.items())
    # 2,100 tokens are three blocks of 700, and bob-6 is labelled ann.
    assert ["Target", "Target: author", "endings", "ann", f"'{HOSTILE}", "3"] in tables[
        "confusion.csv"
    ]
    assert ["bob-6", "ann"] in [row[3:5] for row in tables["misses.csv"]]
    assert report.snapshot.catalogue.texts["ann-1"].sha256 in cells


def test_tables_are_not_written_among_the_label_sheets(report):
    labels = report.snapshot.folder / "labels"
    with pytest.raises(InputError, match="holds a study's labels"):
        Outputs(report.snapshot.folder).folder(labels, TABLE_NAMES)
    assert not list(labels.glob("figures*"))


def test_the_command_writes_by_the_files_ending(tmp_path, cli):
    folder = write_study(tmp_path / "study", make(works=4))
    for name in ("a.JSON", "new/b.json"):
        assert cli("report", folder, "--out", tmp_path / name)[0] == 0
    first, second = (json.loads((tmp_path / name).read_text()) for name in ("a.JSON", "new/b.json"))
    assert first == second
    assert (first["rebuild"]["permutations"], len(first["texts"])) == (10_000, 8)
    assert str(tmp_path) not in json.dumps(first)
    code, _, err = cli("report", folder, "--out", tmp_path / "report.pdf")
    assert code == 2
    assert ".html or .htm or .md" in err
