"""The labels folder: which file is whose, and what is wrong with each."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from workbench.errors import InputError, listing, suggest
from workbench.study.labels.sheets import ANALYST, Sheet, read_layout, tidy
from workbench.study.store.disk import inside, stamp

Stamps = dict[Path, tuple[int, ...]]
Given = Mapping[str, Collection[str]]

_SHEETS = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_NAMED = 10  # faults of one kind in one sheet that get a message each


@dataclass
class Found:
    sheets: dict[str, Sheet] = field(default_factory=dict)
    faults: dict[str, list[InputError]] = field(default_factory=dict)
    unreadable: dict[str, InputError] = field(default_factory=dict)
    problems: list[InputError] = field(default_factory=list)
    given: Given = field(default_factory=dict)


def stamps(folder: Path) -> Stamps:
    """Of each sheet. Editors' own files are passed over."""
    paths = sorted((folder / "labels").glob("[!.~]*"))
    return {path: stamp(path) for path in paths if path.suffix.lower() in _SHEETS + _WORKBOOKS}


def read_sheet(path: Path, ids: Collection[str], last: Sheet | None = None) -> Sheet | None:
    """None for a file with nothing in it, and `last` if it is still that."""
    if not path.is_file():
        cause = "this is not a file" if path.exists() else "there is no such file"
        raise InputError(str(path), cause, "Check the name.")
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError(str(path), "workbooks are not read", 'Save it as "CSV UTF-8".')
    try:
        layout = read_layout(path)
    except OSError as error:
        raise InputError(
            str(path), f"it cannot be read ({error.strerror})", "Try again."
        ) from error
    if last and (last.path, last.layout) == (path, layout):
        return last
    return Sheet(path, layout, ids) if layout else None


def read_folder(
    folder: Path, paths: Collection[Path], ids: Collection[str], last: Found, given: Given
) -> Found:
    """A row for a text that a reader was `given` is no fault once that text has left the study."""
    found = Found(given=given)
    taken: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: path.suffix.lower() not in _SHEETS):
        reader = tidy(path.stem).lower()
        if reader in taken:
            if path.suffix.lower() in _SHEETS:
                cause = f"{taken[reader].name} is this reader's sheet, so this one is not read"
                found.problems.append(InputError(str(path), cause, "Keep one of the two."))
        elif reader != ANALYST and ANALYST in reader:
            cause = "it looks like a copy of your own sheet, so it is not taken for a second reader"
            found.problems.append(InputError(str(path), cause, "Move it, or rename it."))
        else:
            taken[reader] = path
    for reader, path in taken.items():
        try:
            sheet = read_sheet(inside(folder, path), ids, last.sheets.get(reader))
        except InputError as error:
            found.unreadable[reader] = error
            found.problems.append(error)
            continue
        if sheet is None:
            remedy = "Give it a header such as text,author and a row for each text."
            found.problems.append(InputError(str(path), "it is empty", remedy))
        else:
            found.sheets[reader] = sheet
            theirs = given.get(reader, frozenset())
            same = sheet is last.sheets.get(reader) and theirs == last.given.get(
                reader, frozenset()
            )
            found.faults[reader] = last.faults[reader] if same else faults(sheet, ids, theirs)
            found.problems += found.faults[reader]
    return found


def faults(
    sheet: Sheet, ids: Collection[str], gone: Collection[str] = (), whose: str = "the study"
) -> list[InputError]:
    found = sheet.faults[:_NAMED]
    if (more := len(sheet.faults) - _NAMED) > 0:
        cause = f"{more:,} more faults are not listed"
        found.append(InputError(str(sheet.path), cause, "Mend those above to see the next."))
    unknown = [text for text in sheet.unknown if text not in gone]
    for text in unknown[:_NAMED]:
        subject = f"{sheet.path}, row {sheet.unknown[text]}"
        cause = f'{whose} has no text "{text:.80}", so the row cannot be used'
        found.append(InputError(subject, cause, suggest(text[:200], ids)))
    if rest := unknown[_NAMED:]:
        cause = f"{whose} has none of these texts either: {listing(t[:80] for t in rest)}"
        found.append(InputError(str(sheet.path), cause, "`workbench verify` lists the ids."))
    return found
