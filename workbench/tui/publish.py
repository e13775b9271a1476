"""Writing the report from the app."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.progress import Progress
from workbench.report.render.plain import plain
from workbench.study.store.disk import typed_path
from workbench.study.store.outputs import check_output
from workbench.study.study import Study
from workbench.tui.dialogs import Ask

if TYPE_CHECKING:
    from workbench.tui.app import Workbench


def ask_for_report(app: "Workbench") -> None:
    if not app.study.loaded or app.error:
        app.notify("The study must be read without error first.")
        return

    def written(path: Path) -> None:
        app.notify(plain(f"Wrote {path}."), timeout=10, markup=False)

    def start(typed: str | None) -> None:
        if typed:
            app.runner.start("report", partial(_write, app.study, typed), written)

    prompt = "Write the report in the study's folder as (.html, .md or .json)"
    app.push_screen(Ask(prompt, "report.html"), start)


def _write(study: Study, typed: str, progress: Progress) -> Path:
    from workbench.report.files import REPORT_PERMUTATIONS, Report, report_format

    path = study.folder / typed_path(typed)
    report_format(path)
    check_output(path)
    series = study.series(REPORT_PERMUTATIONS, progress=progress)
    study.labels.record_shown(series)
    Report(study, series, REPORT_PERMUTATIONS).write(path, progress)
    return path
