"""These functions write the report, figures and tables from the app."""

import os
import re
from collections.abc import Sequence
from functools import partial

from workbench.progress import Progress
from workbench.questions.runner import Runner
from workbench.report.files import REPORT_FORMATS, REPORT_PERMUTATIONS, Report
from workbench.study.single_file.opening import is_lone_study, output_folder
from workbench.study.snapshot import Snapshot
from workbench.study.store.disk import typed_path
from workbench.study.store.outputs import Output, Outputs
from workbench.study.study import Study
from workbench.tui.dialogs import Ask, Confirm
from workbench.tui.messages import Export
from workbench.tui.session import StudyApp


def ask_for_report(app: StudyApp) -> None:
    """Ask for a file's name, and write the study's report to that file in the background."""
    if not app.loaded or app.error:
        app.notify("The study must be read without error first.")
        return

    def start(typed: str) -> None:
        output = _output(app, typed, REPORT_FORMATS)
        work = partial(_write, app.study, app.snapshot, output)
        app.jobs.start("report", work, lambda _: app.tell(f"Wrote {output.path}."))

    prompt = "Write the report in the study's folder as (.html, .md or .json)"
    app.ask(Ask(prompt, "report.html"), start)


def _output(app: StudyApp, typed: str, endings: Sequence[str]) -> Output:
    path = output_folder(app.study.folder) / typed_path(typed)
    return Outputs(app.study.folder, app.also_read).file(path, endings)


def _write(study: Study, snapshot: Snapshot, output: Output, progress: Progress) -> None:
    Report.of(study, snapshot, REPORT_PERMUTATIONS, progress).write(study, output, progress)


def ask_to_export(app: StudyApp, export: Export) -> None:
    """Ask for the name of the file that a pane wants to export, and write it in the background.

    An existing file is replaced only if the user confirms.
    """
    what, name, endings, snapshot = export.what, export.name, export.endings, app.snapshot

    def write(output: Output, progress: Progress) -> None:
        export.write(output, runner := Runner(snapshot, progress))
        runner.record_shown(app.study)

    def start(output: Output, _: bool = True) -> None:
        told = f"Wrote {output.path}."
        app.jobs.start(f"export {output.path}", partial(write, output), lambda _: app.tell(told))

    def named(typed: str) -> None:
        output = _output(app, typed, endings)
        if os.path.lexists(output.path):
            app.ask(Confirm(f"Replace {output.path}?"), partial(start, output))
        else:
            start(output)

    stem, _, ending = name.rpartition(".")
    stem = re.sub(r"[^\w-]+", "-", stem)[:80].strip("-") or "figure"
    where = "here" if is_lone_study(app.study.folder) else "in the study's folder"
    kinds = f"{', '.join(endings[:-1])} or {endings[-1]}" if endings[1:] else endings[0]
    app.ask(Ask(f"Write the {what} to ({kinds}; {where})", f"{stem}.{ending}"), named)
