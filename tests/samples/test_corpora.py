"""Findings on real corpora that others have published."""

from tests.shared import MIRROR, needs_shared
from workbench.analysis.authorship.attribution import attribute
from workbench.questions.samples.candidates import candidate_set
from workbench.study.starting import create_study
from workbench.study.study import Study


@needs_shared
def test_the_disputed_federalist_papers_go_to_madison(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(MIRROR))
    create_study("federalist", tmp_path / "study")
    known = candidate_set(Study(tmp_path / "study").load().snapshot).for_text("federalist-49")
    madison = {
        number: dict(attribute(known, f"federalist-{number}").tally)["Madison"] / 54
        for number in (*range(49, 59), 62, 63)
    }
    assert sum(madison.values()) / 12 > 0.75
    assert 0.4 < madison.pop(55) < 0.6  # the one that Mosteller and Wallace found weakest
    assert min(madison.values()) > 0.5
