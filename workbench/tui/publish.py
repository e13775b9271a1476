"""Writing the report from the app."""

from functools import partial
from pathlib import Path

from workbench.progress import Progress
from workbench.study.protocol.series import control_series, series_shown
from workbench.study.seams.lone import output_folder
from workbench.study.snapshot import Snapshot
from workbench.study.store.disk import typed_path
from workbench.study.store.outputs import check_output
from workbench.study.study import Study
from workbench.tui.dialogs import Ask
from workbench.tui.session import StudyApp


def ask_for_report(app: StudyApp) -> None:
    if not app.loaded or app.error:
        app.notify("The study must be read without error first.")
        return

    def start(typed: str) -> None:
        work = partial(_write, app.study, app.snapshot, typed)
        app.runner.start("report", work, lambda path: app.tell(f"Wrote {path}."))

    prompt = "Write the report in the study's folder as (.html, .md or .json)"
    app.ask(Ask(prompt, "report.html"), start)


def _write(study: Study, snapshot: Snapshot, typed: str, progress: Progress) -> Path:
    from workbench.report.files import REPORT_FORMATS, REPORT_PERMUTATIONS, Report

    path = output_folder(study.folder) / typed_path(typed)
    check_output(path, REPORT_FORMATS)
    series = control_series(snapshot, REPORT_PERMUTATIONS, progress=progress)
    snapshot = study.record_shown(snapshot, series_shown(series))
    Report(snapshot, series, REPORT_PERMUTATIONS).write(study, path, progress)
    return path
