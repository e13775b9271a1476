"""The only module that touches the workbench, and only by what its manual makes public.

That is study.toml, the label sheet, the commands' JSON and `open_study`. The workbench is imported
when it is first used, so that `--product` can put another checkout on the path before then.
"""

import csv
import io
import json
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

import tomlkit

from benchmarks.casebook.library import CaseError, Text


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder, which also holds the workbench's cache and data while it lasts."""
    with tempfile.TemporaryDirectory(prefix="casebook-") as name:
        folders = {"WORKBENCH_CACHE": f"{name}/cache", "XDG_DATA_HOME": f"{name}/data"}
        with patch.dict(os.environ, folders):
            yield Path(name)


def write_study(folder: Path, unlabelled: Sequence[Text], labelled: Sequence[Text] = ()) -> Path:
    """Write a study with default settings, in which only the `labelled` texts have an author."""
    texts = [*unlabelled, *labelled]
    entries = [{"id": text.id, "path": str(text.path), **text.settings} for text in texts]
    manifest = {"format": 1, "language": texts[0].language, "text": entries}
    folder.mkdir()
    (folder / "study.toml").write_text(tomlkit.dumps(manifest), "utf-8")
    if anonymous := [text.id for text in labelled if not text.author]:
        raise CaseError(
            f"{anonymous[0]} serves as a known work, so its shelf must give its author."
        )
    if labelled:
        (folder / "labels").mkdir()
        with (folder / "labels/analyst.csv").open("w", encoding="utf-8", newline="") as sheet:
            rows = [(text.id, text.author) for text in labelled]
            csv.writer(sheet).writerows([("text", "author"), *rows])
    return folder


def _json_of(*words: str) -> tuple[dict[str, Any], str]:
    """Run a command in this process, and give its JSON and its warnings."""
    from workbench.cli.main import main

    output, warnings = io.StringIO(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(warnings):
        try:
            main([*words, "--json"])
        except SystemExit as stop:
            if stop.code:
                raise CaseError(f"{words[0]} failed: {warnings.getvalue().strip()}") from stop
    return json.loads(output.getvalue()), warnings.getvalue().strip()


def localize(study: Path, text: str, among: Sequence[str] = ()) -> dict[str, Any]:
    """The JSON of `workbench localize`."""
    options = [word for name in among for word in ("--among", name)]
    return _json_of("localize", str(study), text, *options)[0]


def authenticate(study: Path, texts: Sequence[str], author: str) -> dict[str, Mapping[str, Any]]:
    """The JSON of `workbench authenticate` for each text, all of which must get an answer."""
    output, warnings = _json_of("authenticate", str(study), *texts, "--author", author)
    claims = {claim["text"]: claim for claim in output["texts"]}
    if unanswered := [text for text in texts if text not in claims]:
        raise CaseError(f"authenticate gave no answer for {', '.join(unanswered)}: {warnings}")
    return claims


def tokens(study: Path) -> dict[str, list[str]]:
    """The tokens of each text of the study that can be read."""
    import workbench

    try:
        return workbench.open_study(study).tokens()
    except workbench.InputError as error:
        raise CaseError(str(error)) from error
