"""A sentence claims no more than its figures."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.analysis.test_verdict import series, target
from tests.generated import make, write_study
from workbench.analysis.protocol.plan import Rules
from workbench.analysis.protocol.target import point
from workbench.questions.protocol.presentation.verdict import state
from workbench.questions.readers.placements import placements
from workbench.tui.panes.labels.rows import agreement_sentence


@pytest.mark.parametrize(
    ("classes", "accuracy", "follows"),
    [(4, 0.27, False), (4, 0.2, False), (4, 0.33, True), (2, 0.53, False), (200, 0.09, True)],
)
def test_a_small_p_is_not_enough_for_a_figure_that_guessing_gets(classes, accuracy, follows):
    contest = series([target(make(author=0.5), rivals=())]).target.contest
    names = replace(contest.names, classes=tuple(map(str, range(classes))))
    names = replace(names, mean=replace(names.mean, observed=accuracy))
    assert names.mean.p < 0.01
    assert names.passes(0.05) is follows
    pointer = point(replace(contest, names=names, names_hold=follows), None, Rules())
    assert pointer.rule == ("names hold" if follows else "negligible")


def test_a_pooled_test_is_not_said_to_hold_within_each_class():
    result = series([target(make(works=6, author=0.5))], full=True)
    inside = [check.outcome for check in result.target.checks if check.kind == "inside class"]
    assert [test.mean.p for test in inside] == [None, None]
    said = state(result)
    assert "follows author" in said.sentence
    assert "within each" not in " ".join(said.paragraphs()).lower()


def test_texts_that_could_never_agree_are_not_counted_as_disagreeing():
    made = make(works=3, author=0.6) | make(("cal", "dot", "eve"), works=1, author=0.6)
    plan = target(made, rivals=())
    placed = placements(SimpleNamespace(prepared=plan.prepared), series([plan]), "author")
    assert agreement_sentence("author", made.sheet["author"], placed) == (
        "The style agrees with your author on 6 of 6 texts; 3 more cannot be tested."
    )


def test_chapters_that_nobody_has_joined_or_parted_get_no_verdict(tmp_path, cli):
    made = make(("Doyle_Hound_ch", "Anon_Micah_ch"), works=6)
    folder = write_study(tmp_path, made, '[[run]]\nrole = "target"\n')
    manifest = folder / "study.toml"
    lines = manifest.read_text().splitlines()
    manifest.write_text("\n".join(line for line in lines if not line.startswith("work =")))
    said = json.loads(cli("run", folder, "--json")[1])["verdict"]
    assert said["points_to"] == "undecidable"
    assert "parts of one work" in said["sentence"]
    assert "follows" not in said["sentence"]

    sheet = folder / "labels/analyst.csv"
    rows = [f"{text},{author},{text}" for text, author in made.sheet["author"].items()]
    sheet.write_text("\n".join(["text,author,work", *rows]))
    assert json.loads(cli("run", folder, "--json")[1])["verdict"]["points_to"] == "names"
