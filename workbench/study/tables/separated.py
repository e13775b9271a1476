"""This module reads text whose cells are separated by commas, semicolons, tabs or bars."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from workbench.errors import InputError


def separators_in(source: str) -> list[str]:
    """Return the separators by which a table might be read. A comma is always among them."""
    return [separator for separator in ",;\t|" if separator in source or separator == ","]


def separated_rows(source: str, separator: str, path: Path) -> Iterator[list[str]]:
    """Yield the rows of a table's text. `path` is the file to name if it cannot be read."""
    try:
        yield from csv.reader(io.StringIO(source, ""), delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        remedy = 'Look for a stray quotation mark, or save it again as "CSV UTF-8".'
        raise InputError(str(path), f"it is not CSV ({error})", remedy) from error
