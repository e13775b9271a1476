"""A new study: from a folder of texts, or a copy of a bundled one."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import tomlkit

from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.errors import InputError, listing, suggest
from workbench.progress import Progress, silent
from workbench.study.bundled.controls import CONTROLS, fetch_controls, fetch_study, unsuited
from workbench.study.bundled.studies import NAMES, copy_study, corpora_folder
from workbench.study.importing.files import READ, ids_of, survey, tidy_name
from workbench.study.importing.guesses import DESCRIPTIVE, Guesses, guess
from workbench.study.importing.table import TABLES, read_metadata
from workbench.study.labels.sheets import Columns, write_sheet
from workbench.study.manifest.entries import TextEntry, TextSettings
from workbench.study.manifest.file import FORMAT, MANIFEST
from workbench.study.selection import fold, one_of
from workbench.study.store.disk import locked, write_atomic
from workbench.study.texts.cautions import SHORT
from workbench.study.texts.loading import StudyText, read_all
from workbench.text import language as languages
from workbench.text.document import layer_level

# Short words, trigrams and endings mean nothing where every token is one character.
_BY_CHARACTER = """families = ["characters", "pairs", "triples"]

[features.characters]
size = 300

[features.pairs]
n = 2

[features.triples]
n = 3"""
_OTHER_KEYS = "\n# A text may also have title, edition, repository, work and opens (first words)."


@dataclass(frozen=True)
class Downloads:
    """A folder's files, each read whole."""

    folder: Path
    language: str
    texts: dict[str, StudyText]
    paths: dict[str, str]
    faults: dict[str, InputError]
    strays: list[str]

    @property
    def tables(self) -> list[str]:
        return [path for path in self.strays if Path(path).suffix.lower() in TABLES]

    def levels(self) -> Counter[str]:
        """How many files have each."""
        return Counter(name for each in self.texts.values() for name in each.text.divisions)


@dataclass(frozen=True)
class Started:
    texts: list[str]
    labels: Columns
    sources: dict[str, str]  # of each column of labels, and of the titles and editions
    warnings: list[str]
    kept_sheet: bool


def read_downloads(folder: Path, language: str, progress: Progress = silent) -> Downloads:
    code = languages.language(language).code
    if not folder.is_dir():
        raise InputError(str(folder), "this is not a folder", "Name the folder of the texts.")
    _refuse_a_study(folder)
    paths, strays = survey(folder)
    entries = tuple(TextEntry(id=id, path=path) for id, path in ids_of(paths).items())
    found = dict(read_all(folder, TextSettings(language=code, text=entries), progress))
    faults = {id: fault for id, fault in found.items() if isinstance(fault, InputError)}
    texts = {id: text for id, text in found.items() if isinstance(text, StudyText)}
    if not texts:
        reasons = [str(fault) for fault in faults.values()][:3]
        if strays:
            reasons.append(f"Not read: {listing(strays)}.")
        remedy = " ".join([*reasons, f"These are read: {READ}."])
        raise InputError(str(folder), "it holds no text that can be read", remedy)
    return Downloads(folder, code, texts, {e.id: e.path or "" for e in entries}, faults, strays)


def start_study(
    files: Downloads,
    controls: str | None = None,
    metadata: Path | None = None,
    by: str | None = None,
    unify: Sequence[str] = (),
    progress: Progress = silent,
) -> Started:
    """Write study.toml and labels/analyst.csv. Nothing that is there is overwritten."""
    folder, rules = files.folder, languages.language(files.language)
    if controls and (controls := controls.strip().lower()) not in CONTROLS:
        raise InputError(f'Controls "{controls}"', "no such set", suggest(controls, CONTROLS))
    unify = [one_of(name, rules.options, f"{rules.name} option") for name in unify]
    pieces, warnings = _divided(files, by, progress) if by else ({}, [])
    texts = {t.id: t for id, whole in files.texts.items() for t in pieces.get(id, [whole])}
    paths = {id: files.paths[id] for id in files.texts}
    table = None
    if metadata:
        table = (
            metadata.name,
            read_metadata(metadata, dict.fromkeys(texts, "") | paths, rules.code_page),
        )
    found = guess(paths, {id: text.header for id, text in files.texts.items()}, table)
    labels = {
        name: {
            t.id: label
            for t in texts.values()
            if (label := column.get(t.id) or column.get(t.entry.id))
        }
        for name, column in found.columns.items()
        if name not in DESCRIPTIVE
    }
    block = 1000 if median(len(each.text) for each in texts.values()) >= SHORT else SMALLEST_BLOCK
    top = {"format": FORMAT, "title": tidy_name(folder.resolve().name), "language": rules.code}
    top |= {key: value for key, value in (("unify", unify), ("controls", controls)) if value}
    levels = {id: own[0].entry.by or "" for id, own in pieces.items()}
    head = [*_head(top, block, rules.by_character), *_layer_families(list(files.texts.values()))]
    manifest = "\n".join([*head, _OTHER_KEYS, *_entries(files, found, levels)])
    with locked(folder):
        _refuse_a_study(folder)
        if not (kept_sheet := (folder / "labels" / "analyst.csv").exists()):
            write_sheet(folder, labels, list(texts))
        write_atomic(folder, folder / MANIFEST, manifest.encode())
    warnings = [*(f"left out: {fault}" for fault in files.faults.values()), *warnings]
    warnings += [*found.warnings, *unsuited([controls] if controls else [], rules.code)]
    if strays := [path for path in files.strays if path not in files.tables]:
        warnings.append(f"not taken for texts: {listing(strays)}. These are read: {READ}.")
    try:
        fetch_controls([controls] if controls else [], progress)
    except InputError as error:
        warnings.append(f"{error} Then run `workbench fetch {folder}`.")
    return Started(list(texts), labels, found.sources, warnings, kept_sheet)


def _divided(
    files: Downloads, by: str, progress: Progress
) -> tuple[dict[str, list[StudyText]], list[str]]:
    """The pieces of each file that has the level, and a warning of those that lack it."""
    levels = files.levels()
    if not (level := next((n for n in levels if fold(by) in (n, f"{n}s")), None)):
        remedy = (
            f"They have: {listing(levels)}." if levels else "They have no headings. Leave it out."
        )
        raise InputError(f'Level "{by}"', "no file is divided in that way", remedy)
    having = [text for text in files.texts.values() if level in text.text.divisions]
    entries = tuple(text.entry.model_copy(update={"by": level}) for text in having)
    pieces: dict[str, list[StudyText]] = {}
    for _, text in read_all(
        files.folder, TextSettings(language=files.language, text=entries), progress
    ):
        if isinstance(text, StudyText):
            pieces.setdefault(text.entry.id, []).append(text)
    whole = [id for id in files.texts if id not in pieces]
    return pieces, [f"not divided by {level}, and so kept whole: {listing(whole)}."] * bool(whole)


def _refuse_a_study(folder: Path) -> None:
    if os.path.lexists(folder / MANIFEST):
        remedy = f"Open it with `workbench {folder}`, and add texts there with +."
        raise InputError(str(folder), "there is a study here already", remedy)


def _head(top: Mapping[str, object], block: int, by_character: bool) -> Iterator[str]:
    yield tomlkit.dumps(top)
    yield "# Does style follow the names in the `author` column of labels/analyst.csv?"
    yield f'[[run]]\nrole = "target"\nnames = "author"\nblock = {block}'
    if by_character:
        yield _BY_CHARACTER


def _layer_families(texts: Sequence[StudyText]) -> Iterator[str]:
    """Ready to be chosen, if every file is tagged."""
    for layer, name, n in (("lemma", "lemmas", 1), ("pos", "tags", 2)):
        if all(any(e.name == layer_level(layer) for e in each.text.levels) for each in texts):
            yield f'\n[features.{name}]\nlayer = "{layer}"\nn = {n}'


def _entries(files: Downloads, found: Guesses, levels: Mapping[str, str]) -> Iterator[str]:
    for id, path in files.paths.items():
        keys = {"id": id, "path": path, **found.keys_of(id)}
        keys |= {"by": levels[id]} if id in levels else {}
        lines = ["[[text]]", *tomlkit.dumps(keys).split("\n")[:-1]]
        if fault := files.faults.get(id):
            lines = [f"# {line}" for line in (f"Left out: {tidy_name(fault.cause)}.", *lines)]
        yield "\n".join([*lines, ""])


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
