"""The recipes of docs/architecture.md work as they are printed, on a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import workbench
from tests.authorship.conftest import canon
from tests.generated import write_study

PACKAGE = Path(workbench.__file__).parent
FILES = (
    "analysis/scorers/correlation.py",
    "questions/variety/question.py",
    "questions/variety/command.py",
    "questions/variety/section.py",
)


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """Run a command of the copy on a study."""
    root = tmp_path_factory.mktemp("extended")
    package = shutil.copytree(PACKAGE, root / "workbench")
    (package / "questions/variety").mkdir()
    (package / "questions/variety/__init__.py").touch()
    page = (PACKAGE.parent / "docs/architecture.md").read_text("utf-8")
    for name, code in zip(FILES, re.findall(r"```py\n(.*?)```", page, re.S), strict=True):
        (package / name).write_text(code, "utf-8")
    registry = package / "questions/registry.py"
    listed = 'FOLDERS = (\n    "workbench.questions.variety",'
    registry.write_text(registry.read_text("utf-8").replace("FOLDERS = (", listed), "utf-8")
    study = write_study(root / "study", canon(), runs='[[disputed]]\ntext = "true"\nauthor = "ann"')

    def run(command, *words):
        done = subprocess.run(
            [sys.executable, "-m", "workbench", command, study, *words],
            cwd=root,
            env=os.environ | {"PYTHONPATH": str(root)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run.root = root
    return run


def test_a_scorer_is_one_file(extended):
    asked = "true", "outside", "--author", "ann", "--json"
    usual, other = (
        json.loads(extended("authenticate", *asked, *scorer))["texts"]
        for scorer in ((), ("--scorer", "correlation"))
    )
    assert [claim["answer"] for claim in other] == ["yes", "no"]
    assert other[0]["score"] != usual[0]["score"]


def test_a_question_is_one_folder_and_one_line(extended):
    expected = {"text": "true", "types": len(set(canon().texts["true"]))}
    assert json.loads(extended("variety", "TRUE", "--json")) == expected
    extended("report", "--out", "report.json")
    assert expected in json.loads((extended.root / "report.json").read_text("utf-8"))["variety"]
