"""Sources from their addresses into the cache, always against a hash."""

import logging
import os
import shutil
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from workbench.errors import InputError
from workbench.progress import Progress, silent
from workbench.study.manifest.entries import TextSettings
from workbench.study.store.disk import typed_path
from workbench.study.texts.sources import LARGEST_FILE, File, files, members, too_large

_MIRRORED = "https://raw.githubusercontent.com/"
_PATIENCE = 20  # seconds of silence from a server
_OFFLINE = "Check the connection and try again, or set WORKBENCH_MIRROR to a copy of the files."


class _Meter:
    """The progress bar that pooch expects. It also holds the limit on size."""

    def __init__(self, url: str, step: str, progress: Progress) -> None:
        self._total = self._done = 0
        self._url, self._step, self._progress = url, step, progress

    @property
    def total(self) -> int:
        return self._total

    @total.setter
    def total(self, size: int) -> None:
        if size > LARGEST_FILE:
            raise too_large(self._url)
        self._total = size

    def update(self, size: int) -> None:
        self._done += size
        if self._done > LARGEST_FILE:
            raise too_large(self._url)
        self._progress(self._step, min(self._done, self.total), self.total)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        """Pooch calls this when it has finished."""


def fetch(folder: Path, settings: TextSettings, progress: Progress = silent) -> None:
    """Fetch whatever is missing or damaged. A failure leaves no part of a file behind."""
    found: list[File] = []
    for entry in settings.text:
        with suppress(InputError):  # reading reports an entry that names no source
            remote = [source for source in members(settings, entry) if source.url]
            found += [file for source in remote for file in files(folder, source).values()]
    wanted = list({file.path: file for file in found}.values())
    for done, file in enumerate(wanted):
        step = f"Fetching {done + 1} of {len(wanted)}"
        progress(step, done, len(wanted))
        _fetch(file, step, progress)


def _mirrored(url: str) -> str | Path:
    mirror = os.environ.get("WORKBENCH_MIRROR", "")
    if not mirror or not url.startswith(_MIRRORED):
        return url
    rest = url.removeprefix(_MIRRORED)
    if mirror.lower().startswith(("http://", "https://")):
        return f"{mirror.rstrip('/')}/{rest}"
    steps = [step for step in unquote(rest).split("/") if step != ".."]
    return typed_path(mirror.removeprefix("file://")).joinpath(*steps)


def _fetch(file: File, step: str, progress: Progress) -> None:
    import pooch
    from requests import HTTPError, RequestException

    place = _mirrored(file.url or "")
    name = str(place)
    meter = _Meter(name, step, progress)
    download = pooch.HTTPDownloader(progressbar=meter, chunk_size=2**16, timeout=_PATIENCE)
    pooch.get_logger().setLevel(logging.ERROR)
    try:
        pooch.retrieve(
            name,
            f"sha256:{file.pinned}",
            file.path.name,
            file.path.parent,
            downloader=_copy if isinstance(place, Path) else download,
        )
    except InputError:
        raise
    except HTTPError as error:
        cause = f"the server answered {str(error).partition(' for url')[0]}"
        raise InputError(name, cause, "Check the url, or try again later.") from error
    except RequestException as error:
        cause = "the connection was cut part-way" if meter.total else "it could not be reached"
        raise InputError(name, f"{cause}, and nothing was kept", _OFFLINE) from error
    except ValueError as error:
        if "hash" not in str(error):
            raise InputError(name, "this is not a usable address", "Correct the url.") from error
        cause = "what arrived does not have the SHA-256 that study.toml gives, and was not kept"
        remedy = "Try again. If the file has changed for good, check it and update its hash."
        raise InputError(name, cause, remedy) from error
    except OSError as error:
        cause = f"it could not be saved in {file.path.parent} ({error.strerror or error})"
        raise InputError(name, cause, "Set WORKBENCH_CACHE to a folder with room.") from error


def _copy(source: str, target: str, _: object) -> None:
    if not Path(source).is_file():
        raise InputError(source, "the mirror lacks this file", "Check WORKBENCH_MIRROR.")
    if Path(source).stat().st_size > LARGEST_FILE:
        raise too_large(source)
    shutil.copyfile(source, target)
