"""A new study: from a folder of texts, or a copy of a bundled one."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from unicodedata import normalize

import tomlkit

from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.errors import InputError, listing, suggest
from workbench.progress import Progress, silent
from workbench.study.bundled.controls import CONTROLS, fetch_controls, fetch_study, unsuited
from workbench.study.bundled.studies import NAMES, copy_study, corpora_folder
from workbench.study.labels.sheets import write_sheet
from workbench.study.manifest.entries import MOST_TEXTS, TextEntry, TextSettings
from workbench.study.manifest.file import FORMAT, MANIFEST
from workbench.study.store.disk import locked, write_atomic
from workbench.study.texts.cautions import SHORT
from workbench.study.texts.loading import read_all
from workbench.text import language as languages
from workbench.text.readers.registry import ENDINGS

# A repository's own files, and those that stylo leaves behind.
_NOT_TEXTS = {
    *("readme", "license", "licence", "copying", "requirements", "__cts__"),
    *("stylo_config", "wordlist", "table_with_frequencies"),
}


@dataclass(frozen=True)
class Started:
    texts: list[str]
    authors: dict[str, str]
    warnings: list[str]


def start_study(
    folder: Path, language: str, controls: str | None = None, progress: Progress = silent
) -> Started:
    """Write study.toml and labels/analyst.csv. Nothing that is there is overwritten."""
    code = languages.language(language).code
    if controls and (controls := controls.strip().lower()) not in CONTROLS:
        raise InputError(f'Controls "{controls}"', "no such set", suggest(controls, CONTROLS))
    if not folder.is_dir():
        raise InputError(str(folder), "this is not a folder", "Name the folder of the texts.")
    _refuse_a_study(folder)
    paths, strays = survey(folder)
    entries = tuple(TextEntry(id=id, path=path) for id, path in ids_of(paths).items())
    found = dict(read_all(folder, TextSettings(language=code, text=entries), progress))
    faults = {id: fault for id, fault in found.items() if isinstance(fault, InputError)}
    sizes = {id: len(read.text) for id, read in found.items() if not isinstance(read, InputError)}
    if not sizes:
        reasons = [str(fault) for fault in faults.values()][:3]
        if strays:
            reasons.append(f"Not read: {listing(strays)}.")
        remedy = " ".join(["Put .txt or TEI .xml files in it.", *reasons])
        raise InputError(str(folder), "it holds no text that can be read", remedy)
    authors = {e.id: name for e in entries if e.id in sizes and (name := author_in(e.path or ""))}
    block = 1000 if median(sizes.values()) >= SHORT else SMALLEST_BLOCK
    manifest = _manifest(folder, code, controls, block, entries, faults)
    with locked(folder):
        _refuse_a_study(folder)
        if not (folder / "labels" / "analyst.csv").exists():
            write_sheet(folder, {"author": authors}, list(sizes))
        write_atomic(folder, folder / MANIFEST, manifest.encode())
    warnings = [f"left out: {fault}" for fault in faults.values()]
    warnings += unsuited([controls] if controls else [], code)
    if strays:
        warnings.append(f"not taken for texts: {listing(strays)}. Only .txt and TEI .xml are read.")
    try:
        fetch_controls([controls] if controls else [], progress)
    except InputError as error:
        warnings.append(f"{error} Then run `workbench fetch {folder}`.")
    return Started(list(sizes), authors, warnings)


def _refuse_a_study(folder: Path) -> None:
    if os.path.lexists(folder / MANIFEST):
        remedy = f"Open it with `workbench {folder}`, and add texts in its {MANIFEST}."
        raise InputError(str(folder), "there is a study here already", remedy)


def survey(folder: Path) -> tuple[list[str], list[str]]:
    """The paths that look like texts, and the other visible files."""
    paths, strays = [], []
    for root, folders, names in os.walk(folder):
        here = Path(root).relative_to(folder)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        if "otype.tf" in names:
            paths.append(here.as_posix())
            continue
        for path in (here / name for name in sorted(names) if not name.startswith((".", "~$"))):
            wanted = path.suffix.lower() in ENDINGS and path.stem.lower() not in _NOT_TEXTS
            if wanted and not any("\ud800" <= c <= "\udfff" for c in str(path)):
                paths.append(path.as_posix())
            elif path.parts[0] != "labels":
                strays.append(ascii(str(path)) + " (rename it)" if wanted else str(path))
        if len(paths) > MOST_TEXTS:
            cause = f"it holds over {MOST_TEXTS:,} texts, the most that a study may have"
            raise InputError(str(folder), cause, "Choose a smaller folder.")
    return paths, strays


def _stem(path: str) -> str:
    return _tidy(Path(path).stem if Path(path).suffix.lower() in ENDINGS else path)


def _tidy(name: str) -> str:
    visible = "".join(c if c.isprintable() else " " for c in normalize("NFC", name))
    return " ".join(visible.replace("/", "-").split()) or "text"


def author_in(path: str) -> str:
    author, mark, title = _stem(path).partition("_")
    return author.strip() if mark and title else ""


def ids_of(paths: Sequence[str], used: Iterable[str] = ()) -> dict[str, str]:
    """A file's stem; where stems clash, with its folders, and then with a number."""
    stems = Counter(_stem(path).casefold() for path in paths)
    ids: dict[str, str] = {}
    taken = Counter(id.casefold() for id in used)
    for path in paths:
        name = _stem(path)
        if stems[name.casefold()] > 1:
            name = _tidy("-".join([*Path(path).parts[:-1], name]))
        id = name
        while taken[id.casefold()] or (id != _stem(path) and id.casefold() in stems):
            taken[name.casefold()] += 1
            id = f"{name}-{taken[name.casefold()]}"
        taken[id.casefold()] += 1
        ids[id] = path
    return ids


def _quoted(value: str) -> str:
    return tomlkit.string(value).as_string()


def _manifest(
    folder: Path,
    language: str,
    controls: str | None,
    block: int,
    entries: tuple[TextEntry, ...],
    faults: Mapping[str, InputError],
) -> str:
    def lines() -> Iterator[str]:
        yield f"format = {FORMAT}"
        yield f"title = {_quoted(_tidy(folder.resolve().name))}"
        yield f"language = {_quoted(language)}"
        if controls:
            yield f"controls = {_quoted(controls)}"
        yield "\n# Does style follow the names in the `author` column of labels/analyst.csv?"
        yield f'[[run]]\nrole = "target"\nnames = "author"\nblock = {block}'
        yield "\n# A text may also have title, edition, repository, work and opens (first words)."
        for entry in entries:
            table = ["[[text]]", f"id = {_quoted(entry.id)}", f"path = {_quoted(entry.path or '')}"]
            if fault := faults.get(entry.id):
                table = [f"# {line}" for line in (f"Left out: {_tidy(fault.cause)}.", *table)]
            yield "\n".join([*table, ""])

    return "\n".join(lines())


def create_study(name: str, folder: Path, progress: Progress = silent) -> None:
    """Copy a bundled study out and fetch its texts. A second call finishes an interrupted one."""

    name = name.strip().lower()
    if name not in NAMES:
        raise InputError(f'Study "{name}"', "no bundled study has that name", suggest(name, NAMES))
    copy_study(corpora_folder() / name, folder)
    try:
        fetch_study(folder, progress)
    except InputError as error:
        remedy = f"{error.remedy} The study is in {folder}; `workbench fetch {folder}` finishes it."
        raise InputError(error.subject, error.cause, remedy) from error
