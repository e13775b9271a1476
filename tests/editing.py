"""Short cuts for tests that edit a study."""

from workbench.questions.protocol.question import series_shown
from workbench.study import edits
from workbench.study.store.events import Shown
from workbench.study.study import Study


def study_of_ids(folder, ids):
    """For tests of labels alone: its texts have no files."""
    if not (folder / "study.toml").exists():
        entries = ", ".join(f'{{ id = "{id}" }}' for id in ids)
        (folder / "study.toml").write_text(f'language = "en"\ntext = [{entries}]\n', "utf-8")
    return Study(folder).load()


def show(study, series=None):
    """Put a series on record as seen, or else every text and label."""
    now = study.snapshot
    sheets = {"analyst": now.labels.analyst, **now.labels.blind_readers()}
    shown = series_shown(now, series) if series else Shown.of(now.catalogue.ids, sheets)
    return study.record_shown(now, shown)


def undo(study):
    """What was undone, once the study has been read again."""
    change = study.edit(edits.undo)
    study.load()
    return change and change.what


def redo(study):
    change = study.edit(edits.redo)
    study.load()
    return change and change.what


def refreshed(study):
    """Whether anything new was found."""
    return not study.snapshot.agrees_with(study.refresh())
