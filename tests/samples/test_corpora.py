"""Findings on real corpora that others have published."""

from tests.shared import MIRROR, needs_shared
from workbench.questions.samples.sampler import sampler_for
from workbench.study.starting import create_study
from workbench.study.study import Study


@needs_shared
def test_the_disputed_federalist_papers_go_to_madison(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(MIRROR))
    create_study("federalist", tmp_path / "study")
    sampler = sampler_for(Study(tmp_path / "study").load().snapshot)
    madison = {
        number: dict(sampler.attribute(f"federalist-{number}").tally)["Madison"] / 54
        for number in (*range(49, 59), 62, 63)
    }
    assert sum(madison.values()) / 12 > 0.75
    assert 0.4 < madison.pop(55) < 0.6  # the one that Mosteller and Wallace found weakest
    assert min(madison.values()) > 0.5
