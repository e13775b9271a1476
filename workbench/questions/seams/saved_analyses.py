"""This module reads and edits the searches for hands that study.toml keeps for the report."""

from dataclasses import replace
from functools import partial

from workbench.errors import InputError, attempt
from workbench.questions.runner import Runner
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.questions.seams.result import Localization
from workbench.questions.seams.scanned import named_subject
from workbench.questions.seams.scholars_tables import written_out
from workbench.study.manifest.divisions import DivisionEntry
from workbench.study.manifest.patches import Draft
from workbench.study.selection import fold
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change


def kept_queries(snapshot: Snapshot) -> dict[str, LocalizeRequest]:
    """Return the searches for changes of author that study.toml saves, by their texts' ids.

    The ids are normalised by `fold`, so that letter case does not matter.
    """
    return {
        fold(entry.text): LocalizeRequest(**entry.model_dump())
        for entry in snapshot.manifest.division
    }


def with_file_read(snapshot: Snapshot, query: LocalizeRequest) -> LocalizeRequest:
    """Return the request with `against` holding a scholar's division itself, and not a file name.

    A file is looked for relative to the study's folder.
    """
    if not query.against:
        return query
    text = named_subject(snapshot.catalogue, query.text)
    return replace(query, against=written_out(query.against, text, snapshot.folder))


def kept_divisions(runner: Runner) -> list[Localization | InputError]:
    """Make each search that study.toml keeps. One that cannot be made is given as its error."""

    def search(query: LocalizeRequest) -> Localization:
        return localize(runner, with_file_read(runner.snapshot, query))

    return [attempt(partial(search, query)) for query in kept_queries(runner.snapshot).values()]


def keep_division(snapshot: Snapshot, query: LocalizeRequest) -> Change:
    """Return the edit that saves a search in study.toml for the report, or drops it if it is there.

    A newly saved search replaces any other of the same text.
    """
    asked = {key: getattr(query, key) for key in DivisionEntry.model_fields}
    if query.between:
        asked |= {"among": query.between, "hands": 2}
    entry = {key: [*v] if isinstance(v, tuple) else v for key, v in asked.items() if v}
    draft = Draft(snapshot.folder)
    dropped = DivisionEntry.model_validate(entry) in draft.manifest.division
    pairs = zip(draft.get("division", ()), draft.manifest.division, strict=True)
    others = [table for table, entry in pairs if fold(entry.text) != fold(query.text)]
    draft["division"] = others if dropped else [*others, entry]
    summary = (
        f"The division of {query.text} is {'no longer ' if dropped else ''}kept for the report."
    )
    return Change.edit(f"keep {query.text}", settings=draft.patches(), summary=summary)
