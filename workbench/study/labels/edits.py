"""This module builds edits to labels and partitions.

Each edit is undone in one step, together with its changes to study.toml.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from workbench.errors import InputError, listing, suggest
from workbench.study.labels.sheets import ANALYST, OPEN, TEXT, WORK, tidy
from workbench.study.manifest.file import MANIFEST, Manifest
from workbench.study.manifest.patches import Draft, Settings
from workbench.study.manifest.runs import SELECTIONS
from workbench.study.selection import fold, known, one_of
from workbench.study.snapshot import Snapshot
from workbench.study.store.events import Change, Declared, Fixed, difference, seal_of


def definitions(manifest: Manifest, partition: str, used: Sequence[str]) -> dict[str, str]:
    """Map every used or defined label, in alphabetical order, to its definition or to ""."""
    defined = manifest.declared(partition).definitions
    spelling = {fold(label): label for label in (*map(tidy, defined), *used)}
    meaning = {fold(tidy(label)): words for label, words in defined.items()}
    return {spelling[k]: meaning.get(k, "") for k in sorted(spelling) if k not in ("", OPEN)}


def set_label(
    snapshot: Snapshot, partition: str, texts: str | Iterable[str], label: str | None
) -> Change | None:
    """Return the edit that gives texts a label in one column, or None if nothing would change.

    A `label` that is None, empty or "?" leaves them unlabelled.
    """
    ids = dict.fromkeys(snapshot.catalogue.ids)
    texts = [one_of(text, ids, "Text") for text in ([texts] if isinstance(texts, str) else texts)]
    columns = snapshot.sheet().columns
    column = columns[name := known(tidy(partition), columns)]
    label = "" if (label := tidy(label or "")) == OPEN else label
    label = next((v for v in column.values() if fold(v) == fold(label)), label)
    cells = {text: (old, label) for text in texts if (old := column.get(text, "")) != label}
    what = f"{name} of {listing(cells, 2)}: {label or 'open'}"
    return Change.edit(what, cells={name: cells}) if cells else None


def add_partition(snapshot: Snapshot, name: str) -> Change:
    """Return the edit that adds a partition, as a new column of the analyst's sheet.

    Except for `work`, it is marked `by_analyst`, so a verdict that rests on it needs a blind
    reader.
    """
    name, draft = _partition_name(name), Draft(snapshot.folder)
    if name in snapshot.sheet().columns:
        raise InputError(f'Column "{name}"', "it exists already", "Choose another name.")
    tables = draft.setdefault("partition", {})
    if name != WORK:
        tables.setdefault(_key(tables, name), {"by_analyst": True})
    return Change.edit(f"add column {name}", added=(name,), settings=draft.patches())


def define(snapshot: Snapshot, partition: str, label: str, words: str) -> Change | None:
    """Return the edit that defines a label, adding the label if new, or None if nothing changes."""
    partition, draft = known(partition, snapshot.sheet().columns), Draft(snapshot.folder)
    tables = draft.setdefault("partition", {})
    defined = tables.setdefault(_key(tables, partition), {}).setdefault("definitions", {})
    key, words = _key(defined, _label_name(label)), tidy(words)
    old, defined[key] = defined.get(key), words
    summary = f'The definition of {partition} "{key}" changed from "{old}" to "{words}".'
    change = Change.edit(f"define {key}", settings=draft.patches(), summary=summary if old else "")
    return None if old == words else change


def rename_label(snapshot: Snapshot, partition: str, old: str, new: str) -> Change:
    """Return the edit that renames a label. Renaming to a label that exists merges the two."""
    new, columns, draft = _label_name(new), snapshot.sheet().columns, Draft(snapshot.folder)
    column, tables = columns[name := known(partition, columns)], draft.get("partition", {})
    defined = tables.get(_key(tables, name), {}).get("definitions", {})
    present = {fold(label): label for label in (*defined, *column.values())}
    if fold(old) not in present:
        cause = f'"{name}" has no such label'
        raise InputError(f'Label "{old}"', cause, suggest(old, present.values()))
    merging = fold(new) != fold(old) and fold(new) in present
    new = present[fold(new)] if merging else new
    if (words := defined.pop(_key(defined, old), None)) is not None:
        defined.setdefault(_key(defined, new), words)
    for run in draft.get("run", ()):
        for selection in (run.get(key, {}) for key in SELECTIONS):
            selection |= {
                c: _swapped(v, old, new) for c, v in selection.items() if fold(c) == fold(name)
            }
        if "author" in run and fold(run.get("names", "author")) == fold(name):
            run["author"] = _swapped(run["author"], old, new)
    after = {text: new if fold(v) == fold(old) else v for text, v in column.items()}
    return Change.edit(
        f"merge {old} into {new}" if merging else f"rename {old} to {new}",
        cells=difference({name: column}, {name: after}),
        label_renamed=(name, old, new),
        settings=draft.patches(),
        summary=f'Under {name}, "{old}" was merged into "{new}".' if merging else "",
    )


def rename_partition(snapshot: Snapshot, old: str, new: str) -> Change | None:
    """Return the edit that renames a partition, or None if the name is unchanged.

    Renaming to a partition that exists merges the two, provided that they disagree on no text.
    """
    new, columns, draft = _partition_name(new), snapshot.sheet().columns, Draft(snapshot.folder)
    if (old := known(old, columns)) == new:
        return None
    into, merging = columns.get(new, {}), new in columns
    if clash := [t for t, v in columns[old].items() if fold(into.get(t, v)) != fold(v)]:
        cause = f"they give different labels to {listing(clash, 4)}"
        remedy = "Make them agree, or leave those texts open in one of the two."
        raise InputError(f'Merging "{old}" into "{new}"', cause, remedy)
    _move_table(draft.get("partition", {}), old, new)
    for run in draft.get("run", ()):
        for key in run.keys() & SELECTIONS:
            run[key] = {_swapped(column, old, new): wanted for column, wanted in run[key].items()}
        if "rivals" in run:
            run["rivals"] = _swapped(run["rivals"], old, new)
        if fold(run.get("names", "author")) == fold(old):
            run["names"] = new
    return Change.edit(
        f"merge {old} into {new}" if merging else f"rename {old} to {new}",
        cells=difference({old: columns[old], new: into}, {new: columns[old] | into}),
        added=() if merging else (new,),
        removed=(old,),
        partition_renamed=(old, new),
        settings=draft.patches(),
        summary=f'The column "{old}" was merged into "{new}".' if merging else "",
    )


def toggle_rival(snapshot: Snapshot, partition: str) -> Change:
    """Return the edit that starts or stops testing a column of labels as another explanation.

    The column, such as genre, is added to or removed from the `rivals` of the first target run,
    which asks the study's own question.
    """
    name, draft = known(partition, snapshot.sheet().columns), Draft(snapshot.folder)
    runs = draft.manifest.run
    if (place := next((i for i, run in enumerate(runs) if run.role == "target"), None)) is None:
        raise InputError(MANIFEST, "it has no target", 'Add [[run]] with role = "target".')
    if fold(runs[place].names) == fold(name):
        cause = "it is what the study tests already"
        raise InputError(
            f'Column "{name}"', cause, "Choose another column as the other explanation."
        )
    others = [rival for rival in runs[place].rivals if fold(rival) != fold(name)]
    joins = len(others) == len(runs[place].rivals)
    draft["run"][place]["rivals"] = [*others, name] if joins else others or None
    what = f"{'test' if joins else 'withdraw'} {name} as another explanation"
    summary = (
        f'"{name}" was {"added" if joins else "withdrawn"} as another explanation of the style.'
    )
    return Change.edit(what, settings=draft.patches(), summary=summary)


def fix(snapshot: Snapshot, partition: str, texts: Sequence[str] = ()) -> Fixed:
    """Return the event that commits to the current labels of some texts, or by default of all.

    Any later change to those labels can then be detected.
    """
    column = snapshot.labels.analyst[name := known(partition, snapshot.sheet().columns)]
    texts = [one_of(text, snapshot.catalogue.ids, "Text") for text in texts]
    if (unlabelled := [text for text in texts if text not in column]) or not column:
        cause = f"there is no label to fix for {listing(unlabelled) or 'any text'}"
        raise InputError(f'Column "{name}"', cause, "Label first, then fix.")
    chosen = {text: column[text] for text in texts or column}
    return Fixed(event="fix", partition=name, labels=chosen, sha256=seal_of({name: chosen}, [name]))


def declare(snapshot: Snapshot, words: str, reader: str = ANALYST) -> Declared:
    """Return the event that records a reader's statement of what happened outside workbench."""
    if not (words := tidy(words)):
        raise InputError("The declaration", "it is empty", "Say what happened, in a sentence.")
    reader = one_of(tidy(reader), [ANALYST, *snapshot.labels.readers], "Reader")
    return Declared(event="declaration", reader=reader, words=words)


def _partition_name(name: str) -> str:
    name = tidy(name).lower()
    if name in ("", TEXT):
        cause = "selections use that word for the texts themselves" if name else "it has no name"
        raise InputError(f'Column "{name}"', cause, "Choose another name.")
    return name


def _label_name(label: str) -> str:
    if (label := tidy(label)) in ("", OPEN):
        raise InputError(f'Label "{label}"', "that means left open", "Choose another name.")
    return label


def _key(table: Settings, word: str) -> str:
    """Return the table's key that matches a word regardless of case, or else the word itself."""
    return next((key for key in table if fold(tidy(key)) == fold(word)), word)


def _move_table(tables: Settings, old: str, new: str) -> None:
    """Move a partition's settings to a new name, merging them with any settings already there."""
    if (ours := tables.pop(_key(tables, old), None)) is None:
        return
    theirs = tables.get(key := _key(tables, new), {})
    merged = tables[key] = ours | theirs
    if ours.get("by_analyst"):
        merged["by_analyst"] = True  # a merge must not shed the need for a blind reader
    if "definitions" in merged:
        merged["definitions"] = ours.get("definitions", {}) | theirs.get("definitions", {})


def _swapped(words: Any, old: str, new: str) -> Any:
    """Replace `old` with `new` in a word or a list of words, ignoring case and dropping repeats."""
    if isinstance(words, list):
        return list(dict.fromkeys(_swapped(word, old, new) for word in words))
    return new if fold(str(words)) == fold(old) else words
