"""This module finds the texts that a selection means, and the choice that a typed word means."""

from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from unicodedata import normalize

from workbench.errors import InputError, suggest

_LABEL = "Label some texts in the app, or in labels/analyst.csv."


def fold(word: str) -> str:
    return normalize("NFC", word).strip().casefold()


def loosely(name: str) -> str:
    """Return a word with its case folded, and with a space, a hyphen and an underscore alike."""
    return fold(name).replace("-", "_").replace(" ", "_")


def select(
    selection: Mapping[str, Sequence[str]],
    texts: Sequence[str],
    columns: Mapping[str, Mapping[str, str]],
) -> list[str]:
    """Return the texts that match every key of a selection. A value that none has is an error."""
    chosen = list(texts)
    for key, values in selection.items():
        column = columns[known(key, columns, "Selection on")]
        present = {fold(label): label for label in column.values()}
        wanted: set[str] = set()
        for value in map(fold, values):
            found = {value} & present.keys() or {p for p in present if fnmatchcase(p, value)}
            if not found:
                cause = f'no text has {key} = "{value}"'
                raise InputError("Selection", cause, suggest(value, present.values(), _LABEL))
            wanted |= found
        chosen = [text for text in chosen if text in column and fold(column[text]) in wanted]
    return chosen


def one_of(name: str, choices: Collection[str], kind: str) -> str:
    """Return the choice that a word means in any letter case, or raise InputError."""
    if name in choices:
        return name
    for alike in (fold, loosely):
        if found := [choice for choice in choices if alike(choice) == alike(name)]:
            return found[0]
    raise InputError(f'{kind} "{name}"', "there is none", suggest(name, choices))


def known(name: str, columns: Mapping[str, object], what: str = "Column") -> str:
    """Return a typed column's name as the sheet spells it, or raise InputError."""
    for column in columns:
        if fold(column) == fold(name):
            return column
    cause = "labels/analyst.csv has no such column"
    add = f'Add it in the app, or give that sheet the header "text,{name}".'
    raise InputError(f'{what} "{name}"', cause, suggest(name, columns) if columns else add)


def typed_selection(typed: Sequence[str] | None) -> dict[str, list[str]]:
    """Return the selection that some options of the form PARTITION=LABEL mean."""
    selection: dict[str, list[str]] = {}
    for option in typed or ():
        partition, _, label = (part.strip() for part in option.partition("="))
        if not (partition and label):
            cause = "it does not name a column and a label"
            raise InputError(f'Selection "{option}"', cause, "Write it as genre=tragedy.")
        selection.setdefault(fold(partition), []).append(label)
    return selection
