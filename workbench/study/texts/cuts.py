"""This module gets the texts of an entry of study.toml from the cache, or else from its files."""

from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from workbench.study.manifest.entries import SourceEntry, TextEntry, TextSettings
from workbench.study.texts import sources
from workbench.study.texts.cut_cache import Slot, slot_path
from workbench.study.texts.cutting import Cut, Cutter
from workbench.study.texts.split_points import Bounds

_LARGE = 200_000  # bytes; on less, threads only get in each other's way


class Wanted(NamedTuple):
    """This is an entry of study.toml to be read.

    If it is part of a text that the user split, `bounds` holds the split points at its two ends.
    """

    entry: TextEntry
    bounds: Bounds


class Obtained(NamedTuple):
    """This holds the tokenised texts of one entry of study.toml, and what they were read from.

    `unlike_pin` is true if a file lacks the hash that study.toml gives for it. `origin` is a hash
    of the files and of the rules for reading them.
    """

    cut: Cut
    members: Sequence[SourceEntry]
    sha256: str
    unlike_pin: bool
    origin: str


class Cuts:
    """This class obtains the texts of one entry after another, from the cache where it can.

    The last entry's files stay loaded, in case the next entry is another part of the same files.
    """

    def __init__(self, folder: Path, settings: TextSettings) -> None:
        self._folder, self._settings, self._cutter = folder, settings, Cutter(settings)
        self._last: dict[tuple[object, ...], sources.Loaded] = {}
        self.seconds = 0.0  # spent on what was not in the cache

    def has_much_of(self, entry: TextEntry) -> bool:
        """Return whether an entry's cache file is large enough to be worth reading in a thread."""
        try:
            return slot_path(self._folder, entry).stat().st_size >= _LARGE
        except OSError:
            return False

    def kept(self, wanted: Wanted) -> Obtained | None:
        """Return an entry's texts from the cache, or None if the cache has no current copy."""
        members, data, slot = self._look_up(wanted)
        return _obtained(cut, members, data, slot) if (cut := slot.read()) else None

    def obtain(self, wanted: Wanted) -> Obtained:
        """Return an entry's texts from the cache, or else cut and cache them."""
        members, data, slot = self._look_up(wanted)
        if (cut := slot.read()) is None:
            start = monotonic()
            slot.write(cut := self._cutter.cut(wanted.entry, members, data, wanted.bounds))
            self.seconds += monotonic() - start
        return _obtained(cut, members, data, slot)

    def _look_up(self, wanted: Wanted) -> tuple[list[SourceEntry], list[sources.Loaded], Slot]:
        members = sources.members(self._settings, wanted.entry)
        places = [(s.path, s.url, s.sha256, *s.files.items()) for s in members]
        self._last = {
            place: self._last.get(place) or sources.load(self._folder, source)
            for place, source in dict(zip(places, members, strict=True)).items()
        }
        data = [self._last[place] for place in places]
        hashes = [" ".join([loaded.sha256, *loaded.data]) for loaded in data]  # names number pages
        slot = Slot(self._folder, self._settings, wanted.entry, members, hashes, wanted.bounds)
        return members, data, slot


def _obtained(
    cut: Cut, members: Sequence[SourceEntry], data: Sequence[sources.Loaded], slot: Slot
) -> Obtained:
    sha256 = sources.joint_hash([loaded.sha256 for loaded in data])
    return Obtained(cut, members, sha256, any(loaded.unlike_pin for loaded in data), slot.key)
