"""Edits to labels and partitions as such. Each is one step to undo, study.toml included."""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from workbench.errors import InputError, listing, suggest
from workbench.study.labels.sheets import ANALYST, OPEN, TEXT, tidy
from workbench.study.labels.state import Labels
from workbench.study.manifest.file import MANIFEST, Manifest, load_manifest
from workbench.study.manifest.runs import PartitionEntry
from workbench.study.selection import fold, known, one_of
from workbench.study.store.disk import read_text
from workbench.study.store.events import Change, Declared, Fixed, Patch, difference, seal_of

Settings = dict[str, Any]
_SELECTIONS = ("texts", "held_out", "remove")


def declared(manifest: Manifest, partition: str) -> PartitionEntry:
    entries = manifest.partition.items()
    return next((e for name, e in entries if fold(name) == fold(partition)), PartitionEntry())


def definitions(manifest: Manifest, partition: str, used: Sequence[str]) -> dict[str, str]:
    """Every label that is used or defined, in alphabetical order, with its definition if any."""
    defined = declared(manifest, partition).definitions
    spelling = {fold(label): label for label in (*map(tidy, defined), *used)}
    meaning = {fold(tidy(label)): words for label, words in defined.items()}
    return {spelling[k]: meaning.get(k, "") for k in sorted(spelling) if k not in ("", OPEN)}


def add_partition(labels: Labels, name: str) -> str:
    """A column of the analyst's own making: a verdict that rests on it needs a blind reader."""
    name = _partition_name(name)
    with labels.editing() as columns:
        if name in columns:
            raise InputError(f'Partition "{name}"', "it exists already", "Choose another name.")
        absent = _key(_settings(labels).get("partition", {}), name) is None
        patches = [(("partition", name), None, {"by_analyst": True})] if absent else []
        labels.commit(Change.edit(f"add partition {name}", added=(name,), settings=patches))
    return name


def define(labels: Labels, partition: str, label: str, words: str) -> None:
    """Say what a label means, adding it if it is new."""
    label, words = _label_name(label), tidy(words)
    with labels.editing() as columns:
        partition = known(partition, columns)
        place, defined = _defined(_settings(labels), partition)
        key = _key(defined, label) or label
        if defined.get(key) == words:
            return
        summary = ""
        if old := defined.get(key):
            summary = f'The definition of {partition} "{key}" changed from "{old}" to "{words}".'
        patch = (*place, key), defined.get(key), words
        labels.commit(Change.edit(f"define {label}", settings=[patch], summary=summary))


def rename_label(labels: Labels, partition: str, old: str, new: str) -> None:
    """Renaming to a label that exists merges the two."""
    new = _label_name(new)
    with labels.editing() as columns:
        name, settings = known(partition, columns), _settings(labels)
        column, (place, defined) = columns[name], _defined(settings, name)
        present = {fold(label): label for label in (*defined, *column.values())}
        if fold(old) not in present:
            cause = f'"{name}" has no such label'
            raise InputError(f'Label "{old}"', cause, suggest(old, present.values()))
        merging = fold(new) != fold(old) and fold(new) in present
        new = present[fold(new)] if merging else new
        after = {text: new if fold(v) == fold(old) else v for text, v in column.items()}
        patches: list[Patch] = []
        if (key := _key(defined, old)) is not None:
            patches.append(((*place, key), defined[key], None))
            if _key(defined, new) in (None, key):
                patches.append(((*place, new), None, defined[key]))
        patches += _run_patches(settings, lambda run: _with_label(run, name, old, new))
        what = f"merge {old} into {new}" if merging else f"rename {old} to {new}"
        change = Change.edit(
            what,
            cells=difference({name: column}, {name: after}),
            label_renamed=(name, old, new),
            settings=patches,
            summary=f'Under {name}, "{old}" was merged into "{new}".' * merging,
        )
        labels.commit(change)


def rename_partition(labels: Labels, old: str, new: str) -> str:
    """Renaming to a partition that exists merges the two, if they disagree on no text."""
    new = _partition_name(new)
    with labels.editing() as columns:
        old, settings = known(old, columns), _settings(labels)
        if old == new:
            return new
        into = columns.get(new, {})
        if clash := [t for t, v in columns[old].items() if fold(into.get(t, v)) != fold(v)]:
            cause = f"they give different labels to {listing(clash, 4)}"
            remedy = "Make them agree, or leave those texts open in one of the two."
            raise InputError(f'Merging "{old}" into "{new}"', cause, remedy)
        patches = [
            *_moved_table(settings.get("partition", {}), old, new),
            *_run_patches(settings, lambda run: _with_partition(run, old, new)),
        ]
        merging = new in columns
        change = Change.edit(
            f"merge {old} into {new}" if merging else f"rename {old} to {new}",
            cells=difference({old: columns[old], new: into}, {new: columns[old] | into}),
            added=() if merging else (new,),
            removed=(old,),
            partition_renamed=(old, new),
            settings=patches,
            summary=f'The partition "{old}" was merged into "{new}".' * merging,
        )
        labels.commit(change)
    return new


def toggle_rival(labels: Labels, partition: str) -> bool:
    """Set a partition against the first target's names, or withdraw it. True if now a rival."""
    with labels.editing() as columns:
        name, runs = known(partition, columns), load_manifest(labels.folder).run
        place = next((i for i, run in enumerate(runs) if run.role == "target"), None)
        if place is None:
            raise InputError(MANIFEST, "it has no target", 'Add [[run]] with role = "target".')
        if fold(runs[place].names) == fold(name):
            cause = "it holds the target's names, so it is tested already"
            raise InputError(f'Partition "{name}"', cause, "Choose another as its rival.")
        others = [rival for rival in runs[place].rivals if fold(rival) != fold(name)]
        joins = len(others) == len(runs[place].rivals)
        old = _settings(labels)["run"][place].get("rivals")
        patch = ("run", place, "rivals"), old, [*others, name] if joins else others or None
        what = f"{'test' if joins else 'withdraw'} {name} as a rival"
        summary = f'"{name}" was {"added" if joins else "withdrawn"} as a rival of the names.'
        labels.commit(Change.edit(what, settings=[patch], summary=summary))
    return joins


def fix(labels: Labels, partition: str, texts: Sequence[str] = ()) -> Fixed:
    """Commit to the labels of some texts (or of all) as they stand: a later change will show."""
    with labels.editing() as columns:
        name = known(partition, columns)
        column = labels.analyst[name]
        texts = [one_of(text, labels.ids, "Text") for text in texts]
        if (unlabelled := [text for text in texts if text not in column]) or not column:
            cause = f"there is no label to fix for {listing(unlabelled) or 'any text'}"
            raise InputError(f'Partition "{name}"', cause, "Label first, then fix.")
        chosen = {text: column[text] for text in texts or column}
        seal = seal_of({name: chosen}, [name])
        fixed = Fixed(event="fix", partition=name, labels=chosen, sha256=seal)
        labels.record(fixed)
    return fixed


def declare(labels: Labels, words: str, reader: str = ANALYST) -> None:
    """Put on record what happened outside workbench."""
    if not (words := tidy(words)):
        raise InputError("The declaration", "it is empty", "Say what happened, in a sentence.")
    with labels.editing():
        reader = one_of(tidy(reader), [ANALYST, *labels.readers], "Reader")
        labels.record(Declared(event="declaration", reader=reader, words=words))


def _partition_name(name: str) -> str:
    name = tidy(name).lower()
    if name in ("", TEXT, "work"):
        cause = "selections use that word for the texts themselves" if name else "it has no name"
        raise InputError(f'Partition "{name}"', cause, "Choose another name.")
    return name


def _label_name(label: str) -> str:
    if (label := tidy(label)) in ("", OPEN):
        raise InputError(f'Label "{label}"', "that means left open", "Choose another name.")
    return label


def _settings(labels: Labels) -> Settings:
    """study.toml as it is typed, once it is known to be valid."""
    load_manifest(labels.folder)
    return tomllib.loads(read_text(labels.folder / MANIFEST))


def _key(table: Settings, word: str) -> str | None:
    return next((key for key in table if fold(tidy(key)) == fold(word)), None)


def _defined(settings: Settings, partition: str) -> tuple[tuple[str, ...], dict[str, str]]:
    tables = settings.get("partition", {})
    key = _key(tables, partition) or partition
    return ("partition", key, "definitions"), tables.get(key, {}).get("definitions", {})


def _moved_table(tables: Settings, old: str, new: str) -> Iterator[Patch]:
    if (source := _key(tables, old)) is None:
        return
    ours, key = tables[source], _key(tables, new) or new
    theirs = tables.get(key, {})
    merged = ours | theirs
    if ours.get("by_analyst"):
        merged["by_analyst"] = True  # a merge must not shed the need for a blind reader
    if "definitions" in merged:
        merged["definitions"] = ours.get("definitions", {}) | theirs.get("definitions", {})
    yield ("partition", source), ours, None
    yield ("partition", key), tables.get(key), merged


def _run_patches(settings: Settings, rewrite: Callable[[Settings], Settings]) -> Iterator[Patch]:
    for place, run in enumerate(settings.get("run", ())):
        for key, value in rewrite(run).items():
            if value != run.get(key):
                yield ("run", place, key), run.get(key), value


def _swapped(words: Any, old: str, new: str) -> Any:
    if isinstance(words, list):
        return list(dict.fromkeys(_swapped(word, old, new) for word in words))
    return new if fold(str(words)) == fold(old) else words


def _with_label(run: Settings, partition: str, old: str, new: str) -> Settings:
    changed: Settings = {
        key: {
            c: _swapped(v, old, new) if fold(c) == fold(partition) else v
            for c, v in run[key].items()
        }
        for key in _SELECTIONS
        if key in run
    }
    if "author" in run and fold(run.get("names", "author")) == fold(partition):
        changed["author"] = _swapped(run["author"], old, new)
    return changed


def _with_partition(run: Settings, old: str, new: str) -> Settings:
    changed: Settings = {
        key: {_swapped(column, old, new): wanted for column, wanted in run[key].items()}
        for key in _SELECTIONS
        if key in run
    }
    if "rivals" in run:
        changed["rivals"] = _swapped(run["rivals"], old, new)
    if fold(run.get("names", "author")) == fold(old):
        changed["names"] = new
    return changed
