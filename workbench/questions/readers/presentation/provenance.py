"""This module tells how each set of labels was made, claiming only what the journal shows."""

from collections.abc import Iterator
from datetime import UTC, datetime

from workbench.errors import listing
from workbench.questions.wording import count
from workbench.study.labels.sheets import ANALYST
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import difference, grouping
from workbench.study.store.history import Commitment, History, Trail


def provenance_lines(snapshot: Snapshot) -> list[str]:
    """Return sentences on the history of the analyst's labels, each reader's, and the settings."""
    readers, history = snapshot.labels.readers, snapshot.history
    lines = [*_analyst(snapshot), *_declarations(snapshot, ANALYST)]
    for reader in readers:
        lines += [reader_line(snapshot, reader), *_declarations(snapshot, reader)]
    for name, record in history.records.items():
        if name != ANALYST and name not in readers and record.columns:
            lines.append(f"{name}: this reader's sheet was in the study, and is gone.")
    lines += _settings(snapshot)
    if lost := len(history.damaged) + history.malformed:
        unread = f"{count(lost, 'line')} of the journal cannot be read"
        lines.append(f"{unread}, so this account may be incomplete.")
    if lines and snapshot.read_only:
        lines.append("This copy is read-only: what is seen here is not recorded.")
    return lines


def _settings(snapshot: Snapshot) -> list[str]:
    """Say under how many different settings results were seen.

    The number matters because each further setting is another chance of a finding.
    """
    tried = [settings for settings in snapshot.history.tried if settings]
    story = f"{len(tried):,} different settings tried" if len(tried) > 1 else "1 setting tried"
    if len(tried) > 1:
        first = ", and this is the first of them" if snapshot.settings_hash == tried[0] else ""
        story += f"{first}; the report's corrections list the changes, "
        story += "other than that of putting an analysis into the report"
    if "" in snapshot.history.tried:
        story += "; results had been shown before the journal recorded settings"
    return [f"Settings (texts, runs, features, seed and thresholds): {story}."] if tried else []


def when(time: datetime | None) -> str:
    """Format a time to the minute in UTC, or say that the date is unknown."""
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if time else "an unknown date"


def kind_of(snapshot: Snapshot, reader: str) -> str | None:
    """Return whether a reader is a "person" or a "model", or None if that was never stated.

    What was recorded when the reading began, or was sealed, takes precedence over what the manifest
    declares.
    """
    record = snapshot.history.records.get(reader)
    recorded = record and (record.begun or record.sealed)
    return (recorded.kind if recorded else None) or snapshot.manifest.reader_entry(reader).kind


def _analyst(snapshot: Snapshot) -> Iterator[str]:
    labels, history = snapshot.labels, snapshot.history
    trails = history.record(ANALYST).trails
    tested = {fold(name) for run in snapshot.manifest.run for name in (run.names, *run.rivals)}
    selections = (s for run in snapshot.manifest.run for s in (run.texts, run.held_out, run.remove))
    selecting = {fold(name) for selection in selections for name in selection or ()}
    for name in labels.analyst:
        trail = trails.get(name, Trail())
        if fold(name) in tested or trail.run or (fold(name) in selecting and trail.after_results):
            yield partition_line(snapshot, name)
    for name, trail in trails.items():
        if name not in labels.analyst and trail.run:
            yield f"{name} (analyst): no longer in the sheet; {_runs(trail)}."
    for commitment in history.commitments:
        yield _commitment(snapshot, commitment)


def partition_line(snapshot: Snapshot, name: str) -> str:
    """Say when a column of the analyst's labels last changed, and how many versions were tested."""
    labels, history = snapshot.labels, snapshot.history
    trail = history.record(ANALYST).trails.get(name, Trail())
    pending = labels.unrecorded(ANALYST, history)
    if pending and pending.how == "outside" and name in pending.altered:
        story = "changed outside workbench since the journal's last entry"
        story += ", after results had been shown" if history.shown_step else ""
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
    who = "analyst, model-labelled" if kind_of(snapshot, ANALYST) == "model" else "analyst"
    back = len(trail.run) > 1 and grouping(labels.analyst.get(name, {})) == trail.first_run
    first = ", and this is the first of them" if back else ""
    return f"{name} ({who}): {story}; {_runs(trail)}{first}."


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
        return f"{len(trail.run):,} different versions tested"
    return "1 version tested" if trail.run else "not yet tested"


def _commitment(snapshot: Snapshot, commitment: Commitment) -> str:
    fixed, seen = commitment.fixed, commitment.seen
    sight = "before any of them had been measured here"
    if seen:
        sight = f"after results had been shown for {listing(seen, 4)}"
    then = snapshot.history.as_now_called({fixed.partition: fixed.labels}, commitment.step)
    ((name, labels),) = then.items()
    now = snapshot.labels.analyst.get(name, {})
    moved = [text for text, label in labels.items() if fold(now.get(text, "")) != fold(label)]
    state = f"SEAL BROKEN: {listing(moved, 4)} changed since" if moved else "unchanged since"
    return (
        f"{name} of {listing(labels, 4)}: fixed {when(fixed.time)} (sha256 {fixed.sha256[:12]}), "
        f"{sight}; {state}."
    )


def reader_line(snapshot: Snapshot, name: str) -> str:
    """Say who a second reader is, how their labels were made, and whether the seal is intact.

    A seal is a hash of the finished labels, which shows any later change to them.
    """
    labels, history = snapshot.labels, snapshot.history
    reader, record = labels.readers[name], history.record(name)
    kind = {"person": "a person", "model": "a model"}.get(kind_of(snapshot, name) or "")
    who = f"{name} ({kind or 'not said whether a person or a model'})"
    begun, sealed = record.begun, record.sealed
    if reader.state == "copy":
        return (
            f"{who}: has exactly the analyst's labels and was not seen read blind, so not counted."
        )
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
        return f"{who}: {story}; SEAL BROKEN: {_breach(snapshot, name)}, so not counted; {runs}."
    return f"{who}: {story}; seal intact; {runs}."


def _breach(snapshot: Snapshot, name: str) -> str:
    sheet = snapshot.labels.found.sheets.get(name)
    if sheet is None:
        return "the sheet is missing or unreadable"
    sealed = snapshot.history.records[name].as_sealed
    cells = difference(sealed, {p: sheet.columns.get(p, {}) for p in sealed})
    moved = {
        t: None for pairs in cells.values() for t, (a, b) in pairs.items() if fold(a) != fold(b)
    }
    return f"{listing(moved, 4) or 'the labels'} changed since"


def _declarations(snapshot: Snapshot, reader: str) -> Iterator[str]:
    if declared := snapshot.manifest.reader_entry(reader).declared:
        yield f"Declared of {reader}'s labels, in study.toml: {declared}"
    for declaration in snapshot.history.record(reader).declarations:
        yield f"Declared of {reader}'s labels, on {when(declaration.time)}: {declaration.words}"
