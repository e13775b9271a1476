"""Labels and titles for new texts, each from the best place that has them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from workbench.errors import listing
from workbench.study.importing import names
from workbench.study.importing.table import Metadata
from workbench.study.labels.sheets import Columns, tidy

DESCRIPTIVE = "title", "edition", "licence", "repository"  # these are a text's keys, not labels
HEADERS, FILE_NAMES, FOLDERS = "the files' headers", "the file names", "the folders"
_SHARED = 0.5  # of the files must share their author with another, for a guess to be believed


@dataclass
class Guesses:
    columns: Columns = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)  # of each column
    warnings: list[str] = field(default_factory=list)

    def keys_of(self, id: str) -> dict[str, str]:
        return {
            key: self.columns[key][id] for key in DESCRIPTIVE if id in self.columns.get(key, ())
        }

    def take(self, name: str, values: Mapping[str, str], source: str) -> None:
        """What is there already stands."""
        column = self.columns.setdefault(name, {})
        if new := {id: tidy(v)[:200] for id, v in values.items() if id not in column and tidy(v)}:
            column |= new
            self.sources[name] = " and ".join(filter(None, [self.sources.get(name), source]))


def guess(
    paths: Mapping[str, str],
    headers: Mapping[str, Mapping[str, str]],
    table: tuple[str, Metadata] | None = None,
) -> Guesses:
    """For each file's id."""
    found, said = Guesses({"author": {}}), dict[str, dict[str, str]]()
    for id, header in headers.items():
        for name, value in header.items():
            said.setdefault(name, {})[id] = value
    if table:
        found.warnings += table[1].warnings
        for name, column in table[1].columns.items():
            listed = _people(column) if name == "author" else column
            found.take(name, listed, table[0])
        if absent := [id for id in paths if not any(id in c for c in table[1].columns.values())]:
            found.warnings.append(f"{table[0]} has no row for {listing(absent)}.")
    written = names.from_headers(said.pop("author", {}))
    # Another source would spell the table's people in other ways, and may know less than it does.
    if not found.columns["author"]:
        _authors(found, paths, written)
    for name, column in said.items():
        twin = next(
            (each for each in found.columns if each.endswith((f"-{name}", f"_{name}"))), name
        )
        theirs = found.columns.get(twin, {})
        differing = [
            id
            for id in column.keys() & theirs.keys()
            if column[id].casefold() != theirs[id].casefold()
        ]
        if table and name not in DESCRIPTIVE and 0 < 2 * len(differing) <= len(column):
            found.warnings.append(
                f"{table[0]} and the headers disagree on the {name} of"
                f" {listing(sorted(differing))}. The table was followed."
            )
        if twin == name:
            found.take(name, column, HEADERS)
    return found


def _people(column: Mapping[str, str]) -> dict[str, str]:
    """A catalogue's "Sand, George [Aurore Dupin]" is shortened. Any other label stays as typed."""
    short = names.from_headers({id: name for id, name in column.items() if "," in name})
    return {**column, **{id: name for id, name in short.items() if name != names.SEVERAL}}


def _authors(found: Guesses, paths: Mapping[str, str], written: Mapping[str, str]) -> None:
    named = names.from_file_names(paths)
    both = [id for id in named if id in written]
    agreed = sum(names.words_of(named[id]) <= names.words_of(written[id]) for id in both)
    offers = [(FILE_NAMES, named), (HEADERS, dict(written)), (FOLDERS, names.from_folders(paths))]
    offers = [each for each in offers[2 * agreed < len(both) :] if each[1]]

    def rank(offer: tuple[str, dict[str, str]]) -> tuple[bool, bool]:
        sizes = Counter(name.casefold() for name in offer[1].values())
        stated = offer[0] == HEADERS and len(offer[1]) >= _SHARED * len(paths)
        shared = sum(n for n in sizes.values() if n > 1) >= _SHARED * len(offer[1])
        shared &= len(offer[1]) >= _SHARED * len(paths)
        return shared or stated, len(sizes) > 1 or stated

    prefixes = FILE_NAMES, names.from_prefixes(paths)
    if not (offers := offers + [prefixes] * all(rank(prefixes))):
        return
    source, authors = max(offers, key=rank)
    if joint := [id for id, name in written.items() if name == names.SEVERAL]:
        found.warnings.append(
            f"The header names several authors, so none is given for {listing(joint)}."
        )
    found.take("author", {id: name for id, name in authors.items() if id not in joint}, source)
    folders = names.from_folders(paths)
    unlike = (
        not names.words_of(folders[id]) & names.words_of(authors.get(id, "")) for id in folders
    )
    if source != FOLDERS and len(set(folders.values())) > 1 and any(unlike):
        found.take("folder", folders, FOLDERS)
    labels = found.columns["author"]
    if len(labels) > 2 and len(set(labels.values())) == len(labels):
        found.warnings.append(
            f"By {source}, every text has an author of its own ({listing(labels.values(), 3)}). If "
            "those are not authors, correct them on the Labels tab, or give a table of metadata."
        )
