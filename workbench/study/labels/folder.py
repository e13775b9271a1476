"""This module reads the labels folder, assigns its sheets to readers and reports their faults."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from workbench.errors import InputError, listing, suggest
from workbench.study.labels.sheets import ANALYST, Sheet, read_layout, tidy
from workbench.study.store.disk import inside, stamp
from workbench.study.store.encodings import guess_warning

Stamps = dict[Path, tuple[int, ...]]
Given = Mapping[str, Collection[str]]

_SHEETS = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers")
_NOT_LABELS = re.compile(r"(?i)(readme|license|licence)\b.*|thumbs\.db|desktop\.ini|.*(~|#|\.bak)")
_NAMED = 10  # In each sheet, this many faults of one kind get a message of their own.


@dataclass
class Found:
    """This holds the sheets in the labels folder by reader, and the problems found in them."""

    sheets: dict[str, Sheet] = field(default_factory=dict)
    faults: dict[str, list[InputError]] = field(default_factory=dict)
    unreadable: dict[str, InputError] = field(default_factory=dict)
    problems: list[InputError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    given: Given = field(default_factory=dict)


def stamps(folder: Path) -> Stamps:
    """Return a value for each file in a study's labels folder that changes when the file does.

    Editors' own files, and others that cannot hold labels, are ignored.
    """
    paths = sorted((folder / "labels").glob("[!.~]*"))
    return {path: stamp(path) for path in paths if not _NOT_LABELS.fullmatch(path.name)}


def read_sheet(
    path: Path, ids: Collection[str], code_page: str, last: Sheet | None = None
) -> Sheet | None:
    """Read a label sheet, or return None if the file is empty.

    If the file's contents are still those of the sheet `last`, that same object is returned.
    """
    if not path.is_file():
        cause = "this is not a file" if path.exists() else "there is no such file"
        raise InputError(str(path), cause, "Check the name.")
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError(str(path), "workbooks are not read", 'Save it as "CSV UTF-8".')
    try:
        layout = read_layout(path, code_page)
    except OSError as error:
        raise InputError(
            str(path), f"it cannot be read ({error.strerror})", "Try again."
        ) from error
    if last and (last.path, last.layout) == (path, layout):
        return last
    return Sheet(path, layout, ids) if layout else None


def read_folder(
    folder: Path,
    paths: Collection[Path],
    ids: Collection[str],
    last: Found,
    given: Given,
    code_page: str,
) -> Found:
    """Read the label sheets at `paths`, reusing those in `last` that have not changed.

    `ids` are the study's texts. `given` maps each reader to the texts in their blind reading or
    sealed labels, and a row for one of those is not a fault once the text has left the study.
    `code_page` is the encoding to try for a sheet that is not in Unicode.
    """
    found = Found(given=given)
    taken: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: path.suffix.lower() not in _SHEETS):
        reader = tidy(path.stem).lower()
        if path.suffix.lower() not in _SHEETS + _WORKBOOKS:
            cause = "it is not read: only files that end in .csv or .tsv are label sheets"
            remedy = f"If it holds labels, rename it {path.stem}.csv. If not, move it."
            if not path.is_dir() or any(path.glob("*.[ct]sv")):
                found.problems.append(InputError(str(path), cause, remedy))
        elif reader in taken and path.suffix.lower() in _SHEETS:
            cause = f"{taken[reader].name} is this reader's sheet, so this one is not read"
            found.problems.append(InputError(str(path), cause, "Keep one of the two."))
        elif reader in taken:
            found.warnings.append(_beside_its_sheet(path, taken[reader]))
        elif reader != ANALYST and ANALYST in reader:
            cause = "it looks like a copy of your own sheet, so it is not taken for a second reader"
            found.problems.append(InputError(str(path), cause, "Move it, or rename it."))
        else:
            taken[reader] = path
    for reader, path in taken.items():
        try:
            sheet = read_sheet(inside(folder, path), ids, code_page, last.sheets.get(reader))
        except InputError as error:
            found.unreadable[reader] = error
            found.problems.append(error)
            continue
        if sheet is None:
            remedy = "Give it a header such as text,author and a row for each text."
            found.problems.append(InputError(str(path), "it is empty", remedy))
        else:
            found.sheets[reader] = sheet
            if guessed := sheet.layout.guessed:
                cells = " ".join(cell for row in sheet.layout.rows for cell in row)
                found.warnings.append(guess_warning(path, cells, guessed))
            theirs = given.get(reader, frozenset())
            same = sheet is last.sheets.get(reader) and theirs == last.given.get(
                reader, frozenset()
            )
            found.faults[reader] = last.faults[reader] if same else faults(sheet, ids, theirs)
            found.problems += found.faults[reader]
    return found


def _beside_its_sheet(workbook: Path, sheet: Path) -> str:
    """Return the warning that a workbook is ignored in favour of the sheet with the same name.

    An older workbook gets the warning too, because any edit in the app makes the sheet newer.
    """
    newer = stamp(workbook)[2:3] > stamp(sheet)[2:3]
    though = f", though it is newer than {sheet.name}" if newer else ""
    return (
        f"{workbook} is not read{though}: the "
        f'labels come from {sheet.name}. To use it, save it over that as "CSV UTF-8".'
    )


def faults(
    sheet: Sheet, ids: Collection[str], gone: Collection[str] = (), whose: str = "the study"
) -> list[InputError]:
    """Return a sheet's faults, including its rows for unknown texts that are not in `gone`.

    Only the first few faults of each kind get a message of their own.
    """
    errors = sheet.faults[:_NAMED]
    if (more := len(sheet.faults) - _NAMED) > 0:
        cause = f"{more:,} more faults are not listed"
        errors.append(InputError(str(sheet.path), cause, "Mend those above to see the next."))
    unknown = [text for text in sheet.unknown if text not in gone]
    for text in unknown[:_NAMED]:
        subject = f"{sheet.path}, row {sheet.unknown[text]}"
        cause = f'{whose} has no text "{text:.80}", so the row cannot be used'
        errors.append(InputError(subject, cause, suggest(text[:200], ids)))
    if rest := unknown[_NAMED:]:
        cause = f"{whose} has none of these texts either: {listing(t[:80] for t in rest)}"
        errors.append(InputError(str(sheet.path), cause, "`workbench verify` lists the ids."))
    return errors
