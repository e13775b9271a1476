"""The wheel, built by way of the source archive and run away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from workbench import __version__
from workbench.study.bundled.studies import NAMES

CHECKOUT = Path(__file__).resolve().parents[1]


def test_the_wheel_holds_its_data_and_runs_the_demo(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        names = archive.namelist()
    assert "workbench/py.typed" in names
    assert {name.split("/")[0] for name in names} == {
        "workbench",
        f"stylometry_workbench-{__version__}.dist-info",
    }

    def run(*words):
        settings = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        done = subprocess.run(
            [sys.executable, *words], cwd=tmp_path, env=settings, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    where = "from workbench.study.bundled.studies import corpora_folder; print(corpora_folder())"
    assert run("-c", where).strip() == str(tmp_path.resolve() / "site/workbench/corpora")
    listed = run("-m", "workbench", "new")
    assert [name for name in NAMES if name not in listed] == []
    assert "1946-1981: author" in run("-m", "workbench", "demo")
    run("-m", "workbench", "report", "demo", "--out", "report.html", "--permutations", "99")
    assert "State of the Union" in (tmp_path / "report.html").read_text("utf-8")
