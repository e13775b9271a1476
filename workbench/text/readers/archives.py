"""This module opens the zip archives of XML in which EPUB, Word and workbook files are saved."""

import io
import posixpath
import zipfile
import zlib
from urllib.parse import unquote

from workbench.errors import InputError
from workbench.text.readers.xml import Element, parse

LARGEST_FILE = 256 * 2**20
_ANOTHER_COPY = "Get a whole copy of it."
_FAULTS = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError


class Zipped:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _FAULTS as error:
            raise InputError(name, "it is damaged, or is no archive", _ANOTHER_COPY) from error
        self.names = set(self._zip.namelist())
        # No member is unpacked beyond the size that it declares.
        if sum(member.file_size for member in self._zip.infolist()) > LARGEST_FILE:
            cause = f"it unpacks to over {LARGEST_FILE // 2**20} MB, the most that one file may be"
            raise InputError(name, cause, "Save its text alone, in smaller files.")

    def read(self, member: str) -> bytes:
        if member not in self.names:
            raise InputError(self._name, f"it is damaged: it lacks {member}", _ANOTHER_COPY)
        if self._zip.getinfo(member).flag_bits & 1:
            raise self.encrypted()
        try:
            return self._zip.read(member)
        except _FAULTS as error:
            cause = f"it is damaged: {member} cannot be unpacked"
            raise InputError(self._name, cause, _ANOTHER_COPY) from error

    def xml(self, member: str) -> Element:
        data = self.read(member)
        try:
            return parse(data, member)
        except InputError as error:
            cause = f"it is damaged: in {member}, {error.cause}"
            raise InputError(self._name, cause, _ANOTHER_COPY) from error

    def encrypted(self) -> InputError:
        return InputError(self._name, "it is encrypted", "Get a copy without DRM or a password.")


def member_at(address: str, base: str) -> str:
    """Return the name of the member to which an address in the member `base` points."""
    path = posixpath.join("/", posixpath.dirname(base), unquote(address.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")
