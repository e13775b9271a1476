"""This module reads a study's own small files as text, in whatever encoding they were saved."""

import re
from pathlib import Path

from workbench.errors import InputError
from workbench.study.store.disk import read_bytes
from workbench.text.decoding import decode


def read_text(path: Path, code_page: str) -> tuple[str, str | None]:
    """Return the text of one of the study's own small files, and the encoding that was guessed.

    The encoding is None if the file is in Unicode, since no guess is needed then.
    """
    data = read_bytes(path)
    try:
        text, encoding = decode(data, str(path), None, code_page)
    except InputError as error:  # no encoding can be stated for such a file
        remedy = 'Save it again as text in UTF-8, which a spreadsheet calls "CSV UTF-8".'
        raise InputError(str(path), error.cause, remedy) from error
    return text, None if encoding.startswith("utf") else encoding


def as_guessed(text: str, encoding: str, path: Path) -> bytes:
    """Encode a file's text in the encoding that was guessed when the file was read.

    Saving in the same encoding means that a wrong guess harms nothing.
    """
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        cause = f'it is in {encoding}, which has no "{text[error.start : error.end]:.20}"'
        raise InputError(str(path), cause, "Save it in UTF-8, then make the edit again.") from error


def guess_warning(path: Path, text: str, encoding: str) -> str:
    """Return a warning that a file's encoding was guessed, with a sample word to check."""
    sample = next((word for word in re.findall(r"[^\s,;|\"]+", text) if not word.isascii()), "")
    return (
        f'{path} is not in Unicode, so it was read as {encoding} ("{sample:.30}"), and edits keep '
        "it so. If its letters look wrong, save it again in UTF-8."
    )
