"""The searches for hands that study.toml keeps: the report has them, and Seams opens on one."""

from dataclasses import replace
from functools import partial

from workbench.errors import InputError, attempt
from workbench.progress import Progress, silent
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.scanned import named_subject
from workbench.questions.seams.scans import Localization, localize
from workbench.questions.seams.scholars_tables import written_out
from workbench.study.manifest.divisions import DivisionEntry
from workbench.study.manifest.patches import Draft
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change


def kept_queries(snapshot: Snapshot) -> dict[str, LocalizeRequest]:
    """By text, folded."""
    return {
        fold(each.text): LocalizeRequest(**each.model_dump()) for each in snapshot.manifest.division
    }


def with_file_read(snapshot: Snapshot, query: LocalizeRequest) -> LocalizeRequest:
    """Write out the scholar's division of a kept query, if it names a file in the study."""
    if not query.against:
        return query
    text = named_subject(snapshot.catalogue, query.text)
    return replace(query, against=written_out(query.against, text, snapshot.folder))


def kept_divisions(
    snapshot: Snapshot, progress: Progress = silent
) -> list[Localization | InputError]:
    def found(query: LocalizeRequest) -> Localization:
        return localize(snapshot, with_file_read(snapshot, query), progress).calibrated(progress)

    return [attempt(partial(found, query)) for query in kept_queries(snapshot).values()]


def keep_division(snapshot: Snapshot, query: LocalizeRequest) -> Change:
    """In place of any that its text had. If it is kept already, it is let go."""
    asked = {key: getattr(query, key) for key in DivisionEntry.model_fields}
    if query.between:
        asked |= {"among": query.between, "hands": 2}
    entry = {key: [*v] if isinstance(v, tuple) else v for key, v in asked.items() if v}
    draft = Draft(snapshot.folder)
    dropped = DivisionEntry.model_validate(entry) in draft.manifest.division
    pairs = zip(draft.get("division", ()), draft.manifest.division, strict=True)
    others = [table for table, each in pairs if fold(each.text) != fold(query.text)]
    draft["division"] = others if dropped else [*others, entry]
    summary = (
        f"The division of {query.text} is {'no longer ' if dropped else ''}kept for the report."
    )
    return Change.edit(f"keep {query.text}", settings=draft.patches(), summary=summary)
