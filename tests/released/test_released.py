"""Studies as earlier releases stored them open whole, and give what those releases printed.

Each folder is named for a release's commit. It holds a study with edits, undos, a pin and a split,
and that release's flags and its JSON for the commands in commands.txt.
"""

import json
import shutil
from pathlib import Path

import pytest
import typer

from tests.shared import SHARED
from workbench.cli.main import app

RELEASES = sorted(
    path.parent
    for root in (Path(__file__).parent, SHARED / "released")
    for path in root.glob("*/commands.txt")
)
# Sentences may be reworded, and the machine may differ. These keys must only be there.
FREE = {"sentence", "reasons", "remedies", "notes", "problem", "negative_results", "provenance"}
FREE |= {"obstacles", "limits", "workbench", "python", "numpy"}

# These releases said that style follows author at .27, where guessing gets .25. See CHANGELOG.md.
_WITHDRAWN = "{0}/points_to: 'both' became 'undecidable'", "{0}/names_hold: True became False"
_TARGET, _BLIND = (
    [line.format(at) for line in _WITHDRAWN] for at in ("/runs/0", "/blind/0/target")
)
CORRECTED = {
    "shared-246111e": [*_TARGET, *_BLIND, _WITHDRAWN[0].format("/verdict")],
    "shared-7c55a05": [*_TARGET, _WITHDRAWN[0].format("/verdict")],
}
# To keep an analysis for the report is no longer listed as a correction.
KEEPING = "is kept for the report.", "was named as disputed, and claimed for Hardy."
# A stretch is now judged on its own words, and a search with no references has a language profile.
REJUDGED = "/stretches/"
PROFILED = "/references", "/single_author_rate", "/windows/", "/seams/0/words/", "/seams/0/strength"
PROFILED += "/seams/0/before", "/seams/0/after", "/seams/0/earliest", "/seams/0/latest"


def is_rejudged(change, release, name):
    place = change.partition(":")[0]
    if title(release) != "shared-7c55a05":
        return False
    on_own_words = REJUDGED in place and place.endswith("/probability")
    return on_own_words or (name == "hands.json" and place.startswith(PROFILED))


def title(release):
    return f"{'shared' if release.is_relative_to(SHARED) else 'tests'}-{release.name}"


def commands(release):
    lines = (release / "commands.txt").read_text().splitlines()
    return {"report.json": "report STUDY --out OUT"} | dict(line.split(": ") for line in lines)


def copied(release, folder):
    """Without the modes, since the original may be read-only."""
    for path in (release / "study").rglob("*.*"):
        target = folder / "study" / path.relative_to(release / "study")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    return folder / "study"


def differences(old, new, place="", draws=None):
    """Keys may be added; none may go, and no figure may move, unless it was drawn again."""
    if isinstance(old, dict) and isinstance(new, dict):
        if "labelings" in old and "smallest_p" in old:
            draws = old["labelings"] if new.get("labelings", 0) > old["labelings"] else None
        for key, value in old.items():
            if key not in new:
                yield f"{place}/{key} is gone"
            elif key not in FREE and not (draws and redrawn(key, value, new[key], draws)):
                yield from differences(value, new[key], f"{place}/{key}", draws)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}/{number}")
    elif new != (pytest.approx(old, abs=tolerance(place)) if type(old) is float else old):
        yield f"{place}: {old!r:.80} became {new!r:.80}"


def redrawn(key, old, new, draws):
    """A p near its threshold gets more permutations, which may move a null within its error."""
    if key == "p":
        return abs(new - old) <= 3 * (new * (1 - new) / draws) ** 0.5 + 1 / draws
    if key in ("null_mean", "null_sd"):
        return abs(new - old) <= 0.5 / draws**0.5
    return key in ("labelings", "exact", "smallest_p")


def tolerance(place):
    """The contrast axis is solved in single precision, whose last digits vary by processor."""
    return 1e-3 if {"seams", "windows", "bands", "strength"} & set(place.split("/")) else 1e-8


@pytest.mark.parametrize(
    ("release", "name"),
    [pytest.param(r, name, id=f"{title(r)}-{name}") for r in RELEASES for name in commands(r)],
)
def test_a_command_keeps_its_keys_and_figures(release, name, tmp_path, cli):
    old, out = json.loads((release / name).read_text("utf-8")), tmp_path / "out.json"
    places = {"STUDY": copied(release, tmp_path), "OUT": out}
    words = [places.get(word, word) for word in commands(release)[name].split()]
    if name == "report.json":
        words += ["--permutations", old["rebuild"]["permutations"]]
        old["corrections"] = [line for line in old["corrections"] if not line.endswith(KEEPING)]
    code, printed, errors = cli(*words)
    assert code == 0, errors
    changes = differences(old, json.loads(printed or out.read_text("utf-8")))
    corrected = CORRECTED.get(title(release), []) if name in ("run.json", "report.json") else []
    assert [change for change in changes if not is_rejudged(change, release, name)] == corrected


@pytest.mark.parametrize("release", RELEASES, ids=title)
def test_the_record_of_the_labels_is_whole(release, tmp_path, cli):
    _, printed, errors = cli("labels", copied(release, tmp_path))
    said = " ".join(printed.split())
    journal = (release / "study/journal.jsonl").read_text("utf-8")
    assert "last changed" in said
    assert ("seal intact" in said) == ('"event": "seal"' in journal)
    assert ("Declared of analyst's labels" in said) == ('"event": "declaration"' in journal)
    assert ("cannot be read" in said, "made outside workbench;" in said, errors) == (
        False,
        False,
        "",
    )


@pytest.mark.parametrize("release", RELEASES, ids=title)
def test_every_flag_is_kept(release):
    now = typer.main.get_command(app).commands
    for name, flags in json.loads((release / "flags.json").read_text()).items():
        assert set(flags) <= {o for p in now[name].params for o in p.opts + p.secondary_opts}
