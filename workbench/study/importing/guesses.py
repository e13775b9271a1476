"""This module guesses labels and titles for new texts, taking each from the best source."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from workbench.analysis.dating.dates import DATE_COLUMNS
from workbench.errors import listing
from workbench.study.importing import authors, names
from workbench.study.importing.authors import FILE_NAMES, FOLDERS, HEADERS
from workbench.study.importing.table import Metadata
from workbench.study.importing.years import years_in_names
from workbench.study.labels.sheets import Columns, tidy
from workbench.text.document import PUBLISHED_BY

DESCRIPTIVE = "title", "edition", "licence", "repository"  # these are a text's keys, not labels


@dataclass
class Guesses:
    """This collects guessed columns of labels and descriptive keys, with sources and warnings."""

    columns: Columns = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)  # This says where each column came from.
    warnings: list[str] = field(default_factory=list)

    def keys_of(self, id: str) -> dict[str, str]:
        """Return a text's title, edition, licence and repository, where they are known."""
        return {
            key: self.columns[key][id] for key in DESCRIPTIVE if id in self.columns.get(key, ())
        }

    def take(self, name: str, values: Mapping[str, str], source: str) -> None:
        """Add values from a source to the column `name`, without replacing any that it has."""
        column = self.columns.setdefault(name, {})
        if new := {id: tidy(v)[:200] for id, v in values.items() if id not in column and tidy(v)}:
            column |= new
            self.sources[name] = " and ".join(filter(None, [self.sources.get(name), source]))


def guess(
    paths: Mapping[str, str],
    headers: Mapping[str, Mapping[str, str]],
    table: tuple[str, Metadata] | None = None,
) -> Guesses:
    """Guess the labels and descriptive keys of texts, given their paths and headers by id.

    `table` is the name and the contents of a table of metadata, which overrides the headers.
    """
    guesses, said = Guesses({"author": {}}), dict[str, dict[str, str]]()
    for id, header in headers.items():
        for name, value in header.items():
            said.setdefault(name, {})[id] = value
    if table:
        guesses.warnings += table[1].warnings
        for name, column in table[1].columns.items():
            if name == "author":
                listed = authors.from_table(column)
                guesses.warnings += listed.warnings
                guesses.take(name, listed.labels, table[0])
            else:
                guesses.take(name, column, table[0])
        if absent := [id for id in paths if not any(id in c for c in table[1].columns.values())]:
            guesses.warnings.append(f"{table[0]} gives no label for {listing(absent)}.")
    written, years = said.pop("author", {}), years_in_names(paths)
    said.pop("language", None)  # it is a setting of the study, and no label
    said.pop(PUBLISHED_BY, None)  # only a report's list of sources uses it
    # Another source would spell the table's people in other ways, and may know less than it does.
    if not guesses.columns["author"]:
        _authors(guesses, paths, written, years)
    for name, column in said.items():
        twin = next(
            (title for title in guesses.columns if title.endswith((f"-{name}", f"_{name}"))), name
        )
        theirs = guesses.columns.get(twin, {})
        differing = [
            id
            for id in column.keys() & theirs.keys()
            if column[id].casefold() != theirs[id].casefold()
        ]
        if table and name not in DESCRIPTIVE and 0 < 2 * len(differing) <= len(column):
            guesses.warnings.append(
                f"{table[0]} and the headers disagree on the {name} of"
                f" {listing(sorted(differing))}. The table was followed."
            )
        if twin == name:
            guesses.take(name, column, HEADERS)
    if guesses.columns.keys().isdisjoint(DATE_COLUMNS) and years:
        guesses.take("date", years, FILE_NAMES)
    return guesses


def _authors(
    guesses: Guesses, paths: Mapping[str, str], headers: Mapping[str, str], years: Mapping[str, str]
) -> None:
    """Add the guessed authors, and a "folder" column if the folders name something else."""
    guessed = authors.from_files(paths, headers)
    if years and guessed.sources == [FILE_NAMES] and years.keys().isdisjoint(guessed.labels):
        return  # among names like 1897_Title, one with no year begins with its title
    guesses.warnings += guessed.warnings
    if not guessed.sources:
        return
    guesses.take("author", guessed.labels, " and ".join(guessed.sources))
    folders = names.from_folders(paths)
    unlike = (
        not names.words_of(folders[id]) & names.words_of(guessed.labels.get(id, ""))
        for id in folders
    )
    if guessed.sources[0] != FOLDERS and len(set(folders.values())) > 1 and any(unlike):
        guesses.take("folder", folders, FOLDERS)
