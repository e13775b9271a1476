"""This module finds the stored studies of a file, which may have been moved, edited, or both."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import numpy as np

from workbench.analysis.arrays import Ints
from workbench.analysis.features.overlap import overlaps
from workbench.errors import InputError
from workbench.study.single_file.folders import UNSTATED, FileStudy
from workbench.study.store.disk import read_bytes
from workbench.study.texts.loading import read_file
from workbench.study.texts.sources import too_large
from workbench.text.readers.archives import LARGEST_FILE

# Shares of the shorter version's passages. A file that kept its name needs less to be recognised.
_EDITED_IN_PLACE, _MOVED_AND_EDITED = 0.2, 0.5


class NamedFile:
    """This is the file that the user named. It is read only once."""

    def __init__(self, path: Path) -> None:
        if path.stat().st_size > LARGEST_FILE:
            raise too_large(str(path))
        self.path, self.data = path, read_bytes(path)
        self.location, self.sha256 = str(path.resolve()), sha256(self.data).hexdigest()
        self.suffix = path.suffix if path.suffix.isascii() else ""

    def studies_among(self, studies: Iterable[FileStudy]) -> list[FileStudy]:
        return [study for study in studies if not study.superseded and self._is_text_of(study)]

    def _is_text_of(self, study: FileStudy) -> bool:
        """Return whether a file has a study's text, and is no other under the same name."""
        copy = study.folder / study.copy
        if not copy.name.lower().endswith(self.suffix.lower()):  # the ending says how it is read
            return False
        if self.sha256 in study.versions:
            return True
        if self.location in study.paths:
            return self._shared_with(copy) >= _EDITED_IN_PLACE
        if any(Path(path).exists() for path in study.paths) or not copy.is_file():
            return False  # the study's file is still in its place, so this one is another
        shorter, longer = sorted([len(self.data), copy.stat().st_size])
        is_excerpt = shorter < _MOVED_AND_EDITED * longer
        return not is_excerpt and self._shared_with(copy) >= _MOVED_AND_EDITED

    @cached_property
    def _words(self) -> Ints:
        return _numbered_words(self.path)

    def _shared_with(self, other: Path) -> float:
        try:
            pairs = overlaps({"named": self._words, "stored": _numbered_words(other)})
        except InputError:
            return 0.0
        return pairs[0].share if pairs else 0.0


def _numbered_words(path: Path) -> Ints:
    """Read a file by the general rules, and number its words alike in every text."""
    text, _ = read_file(path, UNSTATED)
    numbers: Ints = np.array([crc32(word.encode()) for word in text.types])[text.tokens]
    return numbers
