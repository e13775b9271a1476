"""Metre as a family and as a witness, among poets who differ in their spondees."""

import json
import shutil
from types import SimpleNamespace

import pytest

import workbench
from tests.app.driving import act, after, opened
from tests.metre.composing import POETS, poem, printed, write_study
from tests.metre.test_command import PEDECERTO, TEI
from workbench.analysis.authorship.answer import Answer
from workbench.analysis.authorship.decision import Decision, weigh_metre
from workbench.analysis.authorship.testimony import Finding
from workbench.study.features import scansion
from workbench.study.references.borrowed import all_references
from workbench.study.study import Study

TARGET = """[[run]]
role = "target"
families = ["metre"]
block = 400
texts = { author = ["ann", "bob"] }
"""


def works(poets, number=4, lines=160, seed=0, **options):
    return {
        f"{poet}-{n}": printed(poem(lines, poet, seed + n, **options))
        for poet in poets
        for n in range(number)
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    texts = works(POETS) | {
        "forgery": printed(poem(160, "bob", 8)),
        "joint": printed(poem(300, "ann", 9) + poem(300, "bob", 9)),
        "elegy": printed(poem(160, "ann", 10, couplets=True)),
        "prose": printed(poem(160, "ann", 11)).replace("\n", " "),
    }
    disputed = '[[disputed]]\ntext = "forgery"\nauthor = "ann"\n'
    return write_study(tmp_path_factory.mktemp("poets"), texts, TARGET + disputed)


@pytest.fixture
def study(folder):
    return workbench.open_study(folder)


def test_frequencies_are_rates_for_each_line_of_a_metre(study):
    table = study.frequencies(features="metre", texts={"text": ["ann-0", "elegy"]})
    elegy = poem(160, "ann", 10, couplets=True)
    for text, metre, lines in (
        ("ann-0", "hexameter", poem(160, "ann", 0)),
        ("ann-0", "pentameter", []),
        ("elegy", "hexameter", elegy[::2]),
        ("elegy", "pentameter", elegy[1::2]),
    ):
        cell = table["texts"].index(text), table["items"].index(f"{metre}: spondaic second foot")
        share = sum(line.feet[1] == "S" for line in lines) / max(len(lines), 1)
        assert table["values"][cell] == pytest.approx(100 * share)


def test_distances_put_each_work_beside_its_poets(study):
    seen = study.distances(features="metre", texts={"author": [*POETS]})
    nearest = [seen["texts"][row.argsort()[1]] for row in seen["values"]]
    assert [text[:3] for text in nearest] == [text[:3] for text in seen["texts"]]


def test_a_seam_is_found_where_the_rhythm_changes(study):
    seen = study.localize("joint", between=("ann", "bob"), family="metre")
    assert [stretch["hand"] for stretch in seen["stretches"]] == ["ann", "bob"]
    join = len(printed(poem(300, "ann", 9)).split())
    assert seen["stretches"][1]["start"] == pytest.approx(join, abs=200)
    with pytest.raises(workbench.InputError, match="no line scans"):
        study.localize("prose", between=("ann", "bob"), family="metre")


def test_the_verdict_borrows_only_controls_in_its_own_metre(folder, tmp_path, cli):
    lent = works(["cal", "dot"], seed=20) | works(["ann"], 1, seed=30, couplets=True)
    write_study(tmp_path / "lent", lent)
    manifest = shutil.copytree(folder, tmp_path / "study") / "study.toml"
    manifest.write_text('controls = "../lent"\n' + manifest.read_text())
    runs = json.loads(cli("run", manifest.parent, "--json", "--permutations", 99)[1])["runs"]
    assert [run["families"]["metre"]["balanced"] for run in runs[1::2]] == [1, 1]
    shown = " ".join(cli("run", manifest.parent, "--permutations", 99)[1].split())
    assert "not in the study's metre: ann-0." in shown


def test_a_borrowed_copy_of_a_poem_does_not_join_its_books(tmp_path):
    books = works(["ann"], 3)
    write_study(tmp_path / "lent", {"ann-whole": "\n".join(books.values())} | works(["bob"], 1))
    snapshot = (
        Study(write_study(tmp_path / "own", books, top='controls = "../lent"')).load().snapshot
    )
    known = all_references(snapshot, "author").works
    assert sorted(work.author for work in known) == ["ann", "ann", "ann", "bob"]


def test_metre_is_heard_unasked_on_verse_of_the_authors_metre(study):
    texts = "ann-0", "forgery", "elegy", "prose"
    own, forgery, elegy, prose = study.authenticate(*texts, author="ann")
    assert own["metre_deviation"] < 3 < forgery["metre_deviation"]
    said = [{w["witness"]: w["answer"] for w in claim["witnesses"]} for claim in (own, forgery)]
    assert [answers["metre"] for answers in said] == ["unsure", "no"]
    assert elegy["metre_deviation"] is prose["metre_deviation"] is None
    assert "it takes two known works in elegiac couplets" in " ".join(elegy["notes"])
    assert "etre" not in " ".join(prose["notes"])


@pytest.mark.parametrize(
    ("before", "rejects", "findings", "among_peers", "expected"),
    [
        ("unsure", False, "fits", "unsure", "unsure"),
        ("yes", False, "fits", "unsure", "yes"),
        ("yes", True, "fits", "unsure", "unsure"),
        ("unsure", True, "fits", "unsure", "unsure"),
        ("unsure", True, "fits doubtful", "unsure", "unsure"),
        ("unsure", True, "doubtful", "yes", "unsure"),
        ("unsure", True, "doubtful", "unsure", "no"),
        ("no", False, "outside", "unsure", "no"),
    ],
)
def test_metre_gives_no_yes_and_no_no_alone(before, rejects, findings, among_peers, expected):
    own = SimpleNamespace(findings=set(map(Finding, findings.split())), has_power=True)
    metre, others = SimpleNamespace(rejects=rejects), SimpleNamespace(answer=Answer(among_peers))
    assert weigh_metre(Decision(Answer(before)), metre, own, others).answer == expected


def test_a_passage_is_profiled_beside_the_poets_other_works_and_scanned_once(study, monkeypatch):
    seen = study.metre("ann-0:11-50")
    assert [line["feet"] for line in seen["lines"]] == [line.feet for line in poem(50)[10:]]
    assert seen["profile"]["known"] == ["ann-1", "ann-2", "ann-3"]
    monkeypatch.setattr("workbench.text.metre.scansion.readings", None)  # a scan would now fail
    assert len(scansion.own_scansion(study._current().text_of("ann-0")).lines) == 160


def test_two_sources_scansions_are_never_compared(tmp_path):
    head, line, tail = PEDECERTO.replace("<line", "|<line").replace("</body", "|</body").split("|")
    verses = "".join(f'<l met="{line.feet}">{line.words}</l>' for line in poem(40))
    lines = (line.replace('"7"', f'"{number}"') for number in range(40))
    texts = {"a": "".join([head, *lines, tail]), "b": TEI.format(verses)}
    given = '[features.given]\nitems = "metre"\nscansion = "file"'
    study = workbench.open_study(write_study(tmp_path, texts, given))
    with pytest.raises(workbench.InputError, match=r"different sources.*Ed \(b\), Pedecerto"):
        study.frequencies(features="given")
    table = study.frequencies(features="metre")
    assert table["values"][0, table["items"].index("hexameter: pattern DDSS")] == 100


async def test_the_app_shows_a_departure_in_the_scanned_text(folder):
    async with opened(folder, "7") as pilot:
        assert "Metre: no" in await after(pilot, "home", "end", *["up"] * 3)
        await act(pilot, "where it departs")
        assert "hexameter: diaeresis after a spondaic" in await after(pilot, "end")
        assert "160 of 160 lines scan" in await after(pilot, "enter")
        assert "lines scan" not in await after(pilot, "v")
