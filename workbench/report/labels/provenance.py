"""How each set of labels came to be, in sentences that claim only what the record shows."""

from collections.abc import Iterator
from datetime import UTC, datetime

from workbench.errors import listing
from workbench.report.wording import count
from workbench.study.labels.sheets import ANALYST
from workbench.study.manifest.runs import ReaderEntry
from workbench.study.selection import fold
from workbench.study.store.events import difference, grouping
from workbench.study.store.history import Commitment, History, ReaderRecord, Trail
from workbench.study.study import Study


def provenance_lines(study: Study) -> list[str]:
    labels = study.labels
    with labels.guard:
        lines = [*_analyst(study), *_declarations(study, ANALYST)]
        for reader in labels.readers:
            lines += [reader_line(study, reader), *_declarations(study, reader)]
        for name, record in labels.history.records.items():
            if name != ANALYST and name not in labels.readers and record.columns:
                lines.append(f"{name}: this reader's sheet was in the study, and is gone.")
        if lost := len(study.journal.damaged) + labels.history.malformed:
            lines.append(
                f"{count(lost, 'line')} of the journal cannot be read, so this account may be "
                "incomplete."
            )
    if lines and labels.read_only:
        lines.append("This copy is read-only: what is seen here is not recorded.")
    return lines


def when(time: datetime | None) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if time else "an unknown date"


def _entry(study: Study, reader: str) -> ReaderEntry:
    entries = study.manifest.reader.items()
    return next((entry for name, entry in entries if fold(name) == fold(reader)), ReaderEntry())


def kind_of(study: Study, reader: str) -> str | None:
    """Person or model, as recorded when the reading began, or else as declared."""
    record = study.labels.history.records.get(reader)
    recorded = record and (record.begun or record.sealed)
    return (recorded.kind if recorded else None) or _entry(study, reader).kind


def _analyst(study: Study) -> Iterator[str]:
    labels, history = study.labels, study.labels.history
    trails = history.records.get(ANALYST, ReaderRecord(0)).trails
    tested = {fold(name) for run in study.manifest.run for name in (run.names, *run.rivals)}
    selections = (s for run in study.manifest.run for s in (run.texts, run.held_out, run.remove))
    selecting = {fold(name) for selection in selections for name in selection or ()}
    for name in labels.analyst:
        trail = trails.get(name, Trail())
        if fold(name) in tested or trail.run or (fold(name) in selecting and trail.after_results):
            yield partition_line(study, name)
    for name, trail in trails.items():
        if name not in labels.analyst and trail.run:
            yield f"{name} (analyst): no longer in the sheet; {_runs(trail)}."
    for commitment in history.commitments:
        yield _commitment(study, commitment)


def partition_line(study: Study, name: str) -> str:
    """One of the analyst's partitions."""
    labels, history = study.labels, study.labels.history
    trail = history.records.get(ANALYST, ReaderRecord(0)).trails.get(name, Trail())
    pending = labels.unrecorded(ANALYST)
    if pending and pending.how == "outside" and name in pending.altered:
        story = "changed outside workbench since the journal's last entry"
        story += ", after results had been shown" * bool(history.shown_step)
    elif not labels.analyst.get(name):
        story = "no text is labelled"
    elif trail.how == "found":
        story = _found(trail, history)
    else:
        story = f"last changed {when(trail.changed)}, {_order(trail.step, history)}"
        if trail.after_results:
            story += f" ({count(trail.after_results, 'change')} since the first results)"
        if trail.outside:
            story += f"; {count(trail.outside, 'change')} made outside workbench"
    earlier = [
        reader
        for reader, record in history.records.items()
        if 0 < record.sealed_step < trail.step and reader in labels.readers
        if name in labels.readers[reader].labels
    ]
    if earlier:
        story += f"; changed after the labels of {listing(earlier)} were sealed"
    who = "analyst, model-labelled" if kind_of(study, ANALYST) == "model" else "analyst"
    back = len(trail.run) > 1 and grouping(labels.analyst.get(name, {})) == trail.first_run
    return f"{name} ({who}): {story}; {_runs(trail)}{', and this is the first of them' * back}."


def _found(trail: Trail, history: History) -> str:
    if trail.changed is None:
        return "made outside workbench, so its past is not on record"
    return (
        f"made outside workbench, so its past is not on record; unchanged since "
        f"{when(trail.changed)}, "
        f"{_order(trail.step, history)}"
    )


def _order(step: int, history: History) -> str:
    if 0 < history.shown_step < step:
        return "after results had been shown"
    return "before any result was shown here"


def _runs(trail: Trail) -> str:
    if len(trail.run) > 1:
        return f"{len(trail.run):,} different labelings run"
    return "1 labeling run" if trail.run else "no labeling run yet"


def _commitment(study: Study, commitment: Commitment) -> str:
    fixed, seen = commitment.fixed, commitment.seen
    sight = "before any of them had been measured here"
    if seen:
        sight = f"after results had been shown for {listing(seen, 4)}"
    then = study.labels.history.as_now_called({fixed.partition: fixed.labels}, commitment.step)
    ((name, labels),) = then.items()
    now = study.labels.analyst.get(name, {})
    moved = [text for text, label in labels.items() if fold(now.get(text, "")) != fold(label)]
    state = f"SEAL BROKEN: {listing(moved, 4)} changed since" if moved else "unchanged since"
    return (
        f"{name} of {listing(labels, 4)}: fixed {when(fixed.time)} (sha256 {fixed.sha256[:12]}), "
        f"{sight}; {state}."
    )


def reader_line(study: Study, name: str) -> str:
    labels, history = study.labels, study.labels.history
    reader, record = labels.readers[name], history.records.get(name, ReaderRecord(0))
    kind = {"person": "a person", "model": "a model"}.get(kind_of(study, name) or "")
    who = f"{name} ({kind or 'not said whether a person or a model'})"
    begun, sealed = record.begun, record.sealed
    runs = _runs(max(record.trails.values(), key=lambda trail: len(trail.run), default=Trail()))
    if sealed is None:
        if begun:
            return (
                f"{who}: a blind reading begun {when(begun.time)} is unfinished, and not counted."
            )
        last = max(record.trails.values(), key=lambda trail: trail.step, default=Trail())
        story = _found(last, history)
        if last.how != "found":
            story = f"last changed {when(last.changed)}, {_order(last.step, history)}"
        return f"{who}: {story}; unsealed, and workbench did not see it read blind; {runs}."
    story = "made outside workbench, which did not see it read blind"
    if begun:
        shown = "titles and passages" if begun.show == "titles" else "passages alone"
        route = "elsewhere, on an exported sheet of" if record.imported else "blind, from"
        story = f"read {count(len(begun.texts), 'text')} {route} {shown} (seed {begun.seed})"
    story += f"; sealed {when(sealed.time)} (sha256 {sealed.sha256[:12]}), "
    if 0 < history.shown_step < record.sealed_step:
        story += "after the analyst had seen results"
    else:
        story += "before any result was shown here"
    if any(trail.outside for trail in record.trails.values()):
        story += "; its sheet has been edited outside the reading"
    if reader.state == "broken":
        return f"{who}: {story}; SEAL BROKEN: {_breach(study, name)}, so not counted; {runs}."
    return f"{who}: {story}; seal intact; {runs}."


def _breach(study: Study, name: str) -> str:
    sheet = study.labels.sheets.get(name)
    if sheet is None:
        return "the sheet is missing or unreadable"
    sealed = study.labels.history.records[name].as_sealed
    cells = difference(sealed, {p: sheet.columns.get(p, {}) for p in sealed})
    moved = {
        t: None for pairs in cells.values() for t, (a, b) in pairs.items() if fold(a) != fold(b)
    }
    return f"{listing(moved, 4) or 'the labels'} changed since"


def _declarations(study: Study, reader: str) -> Iterator[str]:
    if declared := _entry(study, reader).declared:
        yield f"Declared of {reader}'s labels, in study.toml: {declared}"
    for each in study.labels.history.records.get(reader, ReaderRecord(0)).declarations:
        yield f"Declared of {reader}'s labels, on {when(each.time)}: {each.words}"
