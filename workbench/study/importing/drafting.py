"""This module drafts a study.toml and labels for a folder of downloads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import tomlkit

from workbench.analysis.features.corpus import SMALLEST_BLOCK
from workbench.errors import InputError, attempt, listing
from workbench.progress import Progress, silent
from workbench.study.importing.declared import other_languages
from workbench.study.importing.downloads import Downloads, divided
from workbench.study.importing.files import READ, is_book_of_pages, tidy_name
from workbench.study.importing.guesses import DESCRIPTIVE, Guesses, guess
from workbench.study.importing.table import read_metadata
from workbench.study.importing.works import SeriesAnswer, Works, decide_works
from workbench.study.labels.sheets import WORK, Columns
from workbench.study.manifest.file import FORMAT
from workbench.study.texts.cautions import SHORT
from workbench.study.texts.loading import StudyText
from workbench.text import language as languages
from workbench.text.document import layer_level
from workbench.text.readers.unread import reading_warnings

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
class Proposal:
    """A proposal is a drafted study, with the text of its study.toml, its labels and warnings."""

    manifest: str
    texts: list[str]
    labels: Columns
    sources: dict[str, str]  # This says where each label column, title and edition came from.
    warnings: list[str]
    works: Works
    books: list[str]  # These texts were each joined from a file for each page.


def propose(
    files: Downloads,
    keys: Mapping[str, object],
    metadata: Path | None = None,
    by: str | None = None,
    progress: Progress = silent,
    root: Path = Path(),
    answers: Mapping[str, SeriesAnswer] | None = None,
) -> Proposal:
    """Draft a study from a folder's files and an optional table of metadata.

    `keys` go at the top of study.toml, and `root` goes before each path. `by` names a level, such
    as "chapter", at which to split the files. `answers` says whether each series of numbered files
    that an earlier proposal left in `works.unsettled` is one work or several.
    """
    folder, rules = files.folder, languages.language(files.language)
    pieces, warnings = divided(files, by, progress) if by else ({}, [])
    texts = {t.id: t for id, whole in files.texts.items() for t in pieces.get(id, [whole])}
    paths = {id: files.paths[id] for id in files.texts}
    table = None
    if metadata:
        table = (
            metadata.name,
            read_metadata(metadata, dict.fromkeys(texts, "") | paths, rules.code_page),
        )
    guesses = guess(paths, {id: text.header for id, text in files.texts.items()}, table)
    labels = {
        name: {
            t.id: label
            for t in texts.values()
            if (label := column.get(t.id) or column.get(t.entry.id))
        }
        for name, column in guesses.columns.items()
        if name not in DESCRIPTIVE
    }
    said = guesses.columns | _kept_labels(files)
    works = decide_works(files.texts, said["author"], said.get(WORK, {}), answers or {})
    block = 1000 if median(len(text.text) for text in texts.values()) >= SHORT else SMALLEST_BLOCK
    top = {"format": FORMAT, "title": tidy_name(folder.resolve().name), "language": rules.code}
    top |= {key: value for key, value in keys.items() if value}
    levels = {id: parts[0].entry.by or "" for id, parts in pieces.items()}
    head = [*_head(top, block, rules.by_character), *_layer_families(list(files.texts.values()))]
    manifest = "\n".join([*head, _OTHER_KEYS, *_entries(files, guesses, works, levels, root)])
    warnings = [*(f"left out: {fault}" for fault in files.faults.values()), *warnings]
    warnings += reading_warnings({id: text.text.omissions for id, text in files.texts.items()})
    warnings += [*other_languages(files.texts, rules.code), *guesses.warnings]
    if strays := [path for path in files.strays if path not in files.tables]:
        warnings.append(f"not taken for texts: {listing(strays)}. These are read: {READ}.")
    books = [id for id, path in paths.items() if is_book_of_pages(path)]
    return Proposal(manifest, list(texts), labels, guesses.sources, warnings, works, books)


def _kept_labels(files: Downloads) -> Columns:
    """Read the label sheet that is in the folder already, which a new study keeps."""
    sheet, rules = files.folder / "labels" / "analyst.csv", languages.language(files.language)
    table = attempt(partial(read_metadata, sheet, files.paths, rules.code_page))
    return {} if isinstance(table, InputError) else table.columns


def _head(top: Mapping[str, object], block: int, by_character: bool) -> Iterator[str]:
    yield tomlkit.dumps(top)
    yield "# Does style follow the names in the `author` column of labels/analyst.csv?"
    yield f'[[run]]\nrole = "target"\nnames = "author"\nblock = {block}'
    if by_character:
        yield _BY_CHARACTER


def _layer_families(texts: Sequence[StudyText]) -> Iterator[str]:
    """Yield the TOML for a family of lemmas and a family of tags, if every file has that layer.

    The families are only defined, so that the user can choose them for a run.
    """
    for layer, name, n in (("lemma", "lemmas", 1), ("pos", "tags", 2)):
        if all(any(e.name == layer_level(layer) for e in text.text.levels) for text in texts):
            yield f'\n[features.{name}]\nlayer = "{layer}"\nn = {n}'


def _entries(
    files: Downloads, found: Guesses, works: Works, levels: Mapping[str, str], root: Path
) -> Iterator[str]:
    """Yield each file's [[text]] table, commented out if the file could not be read."""
    for id, path in files.paths.items():
        written = (root / path).as_posix() + "/" * path.endswith("/")
        keys = {"id": id, "path": written, **found.keys_of(id)}
        keys |= {"by": levels[id]} if id in levels else {}
        keys |= {"work": works.names[id]} if id in works.names else {}
        lines = ["[[text]]", *tomlkit.dumps(keys).split("\n")[:-1]]
        if fault := files.faults.get(id):
            lines = [f"# {line}" for line in (f"Left out: {tidy_name(fault.cause)}.", *lines)]
        yield "\n".join([*lines, ""])
