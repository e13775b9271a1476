"""The runner caches a question's results, goes on after a failure and keeps the journal."""

from dataclasses import dataclass, replace

import pytest

from tests.generated import make, write_study
from workbench.errors import InputError
from workbench.questions.question import Question, last_stage
from workbench.questions.runner import Runner
from workbench.study.labels.edits import set_label
from workbench.study.store.events import Shown
from workbench.study.study import Study


def counting(calls):
    """Return a question whose result is a text's label and length, and which notes each run."""

    def run(snapshot, text, progress):
        calls.append(text)
        if text not in snapshot.corpus.length:
            raise InputError(text, "there is no such text", "Name another.")
        return text, snapshot.labels.analyst["author"][text], snapshot.corpus.length[text]

    return Question("length", run, lambda snapshot, result: Shown.of([result[0]]))


@pytest.fixture
def study(tmp_path):
    return Study(write_study(tmp_path / "study", make(works=2, length=1000))).load()


def test_a_result_is_computed_once_and_again_after_an_edit(study):
    question = counting(calls := [])
    first = Runner(study.snapshot).ask(question, "ann-1")
    reopened = Study(study.folder).load().snapshot
    assert Runner(reopened).ask(question, "ann-1") == first == ("ann-1", "ann", 1000)
    assert calls == ["ann-1"]
    study.edit(set_label, "author", ["ann-1"], "bob")
    assert Runner(study.snapshot).ask(question, "ann-1") == ("ann-1", "bob", 1000)


def test_one_failure_among_many_stops_nothing_and_all_failing_is_an_error(study):
    runner, question = Runner(study.snapshot), counting([])
    batch = runner.ask_many(question, ["nobody", "ann-1", "nobody"])
    assert [result[0] for result in batch.results] == ["ann-1"]
    assert [problem.subject for problem in batch.problems] == ["nobody"]
    with pytest.raises(InputError, match="nobody"):
        runner.ask_many(question, ["nobody"])


def test_only_the_requests_that_are_not_cached_are_run_together(study):
    question, batches = counting([]), []

    def together(snapshot, texts, progress):
        batches.append(list(texts))
        return reversed([*enumerate(question.run(snapshot, text, progress) for text in texts)])

    runner = Runner(study.snapshot)
    runner.ask(question, "ann-1")
    results = runner.ask_each(replace(question, run_together=together), ["bob-1", "ann-1", "bob-2"])
    assert [result[0] for result in results] == ["bob-1", "ann-1", "bob-2"]
    assert batches == [["bob-1", "bob-2"]]


def test_a_cached_result_is_journalled_as_shown_too(study):
    question = counting([])
    Runner(study.snapshot).ask(question, "ann-1")
    assert not study.snapshot.history.shown_step
    (runner := Runner(study.snapshot)).ask(question, "ann-1")
    assert runner.record_shown(study).history.shown_step


def test_a_result_that_cannot_be_stored_is_a_fault_and_not_a_silent_miss(study):
    @dataclass
    class Live:
        corpus: object

    question = Question("live", lambda snapshot, request, progress: Live(snapshot.corpus))
    with pytest.raises(TypeError, match="cannot be kept"):
        Runner(study.snapshot).ask(question, None)


def test_drafts_are_shown_but_only_the_last_stage_is_cached(study):
    def stages(snapshot, request, progress):
        yield from ("draft", "final")

    question = Question("staged", last_stage(stages), run_in_stages=stages)
    first, second = [], []
    for shown in (first, second):
        assert Runner(study.snapshot).ask_in_stages(question, "x", shown.append) == "final"
    assert (first, second) == (["draft", "final"], ["final"])
    assert Runner(study.snapshot).ask(question, "y") == "final"


@pytest.mark.parametrize("borrows", [True, False])
def test_a_change_to_a_borrowed_folder_redoes_only_what_rests_on_it(tmp_path, borrows):
    lender = write_study(tmp_path / "lender", make(("xan", "yul"), works=2, length=1000))
    made = make(works=2, length=1000)
    folder = write_study(tmp_path / "study", made, top='controls = "../lender"')
    question = replace(counting(calls := []), borrows=lambda result: borrows, name=str(tmp_path))
    for seed in (0, 0, 1):
        write_study(lender, make(("xan", "yul"), works=2, length=1000, seed=seed))
        Runner(Study(folder).load().snapshot).ask(question, "ann-1")
    assert len(calls) == 1 + borrows
