"""This module fetches sources from their URLs into the cache, and checks each against its hash."""

import logging
import os
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from workbench.errors import InputError, grouped
from workbench.progress import Progress, silent
from workbench.study.manifest.entries import TextSettings
from workbench.study.store.disk import typed_path
from workbench.study.texts.download import Meter, ServerTrouble, download
from workbench.study.texts.sources import File, as_pinned, files, members, too_large
from workbench.text.readers.archives import LARGEST_FILE

_MIRRORED = "https://raw.githubusercontent.com/"
_GIVE_UP_AFTER = 3  # files in a row that one server would not give
NOT_TRIED = "it was not asked for, since its server kept failing"


def remote_files(folder: Path, settings: TextSettings) -> list[File]:
    """Return the files that a study's texts take from URLs, without duplicates."""
    remotes: list[File] = []
    for entry in settings.text:
        with suppress(InputError):  # reading reports an entry that names no source
            remote = [source for source in members(settings, entry) if source.url]
            remotes += [file for source in remote for file in files(folder, source).values()]
    return list({file.path: file for file in remotes}.values())


def fetch(folder: Path, settings: TextSettings, progress: Progress = silent) -> None:
    """Fetch each of a study's remote files that is missing from the cache or damaged.

    A file that fails leaves nothing behind, and the other files are still fetched. The failures are
    raised at the end as one InputError.
    """
    wanted = remote_files(folder, settings)
    failures: list[InputError] = []
    in_a_row: Counter[str] = Counter()  # each server's failures since its last success
    for done, file in enumerate(wanted):
        step, place = f"Fetching {done + 1} of {len(wanted)}", _mirrored(file.url or "")
        progress(step, done, len(wanted))
        server = "" if isinstance(place, Path) else place.split("/")[2]
        try:
            _fetch(file, place, in_a_row[server] < _GIVE_UP_AFTER, partial(progress, step))
            in_a_row[server] = 0 if in_a_row[server] < _GIVE_UP_AFTER else in_a_row[server]
        except InputError as error:
            failures.append(error)
            in_a_row[server] += isinstance(error, ServerTrouble)
    if failures:
        raise _summary(failures, len(wanted))


def _summary(failures: list[InputError], wanted: int) -> InputError:
    first = failures[0]
    if wanted == 1:
        return first
    others = [error for error in grouped(failures) if error.cause not in (first.cause, NOT_TRIED)]
    remedy = (
        f"{first.remedy} {wanted - len(failures):,} of {wanted:,} files are here, and fetching "
        f"again gets only the other {len(failures):,}."
    )
    return InputError(first.subject, first.cause, " Also: ".join([remedy, *map(str, others[:3])]))


def _mirrored(url: str) -> str | Path:
    mirror = os.environ.get("WORKBENCH_MIRROR", "")
    if not mirror or not url.startswith(_MIRRORED):
        return url
    rest = url.removeprefix(_MIRRORED)
    if mirror.lower().startswith(("http://", "https://")):
        return f"{mirror.rstrip('/')}/{rest}"
    steps = [step for step in unquote(rest).split("/") if step != ".."]
    return typed_path(mirror.removeprefix("file://")).joinpath(*steps)


def _fetch(file: File, place: str | Path, worth_trying: bool, report: Meter) -> None:
    import pooch

    def get(source: str, target: str, _: object) -> None:
        if isinstance(place, Path):
            _copy(place, Path(target), file.pinned or "")
        elif worth_trying:
            download(source, Path(target), report)
        else:
            raise InputError(source, NOT_TRIED, "Try again later.")

    name = str(place)
    pooch.get_logger().setLevel(logging.ERROR)
    try:
        pooch.retrieve(
            name, f"sha256:{file.pinned}", file.path.name, file.path.parent, downloader=get
        )
    except InputError:
        raise
    except ValueError as error:
        cause = "what arrived does not have the SHA-256 that study.toml gives, and was not kept"
        remedy = "Try again. If the file has changed for good, check it and update its hash."
        raise InputError(name, cause, remedy) from error
    except OSError as error:
        cause = f"it could not be saved in {file.path.parent} ({error.strerror or error})"
        raise InputError(name, cause, "Set WORKBENCH_CACHE to a folder with room.") from error


def _copy(source: Path, target: Path, pinned: str) -> None:
    if not source.is_file():
        raise InputError(str(source), "the mirror lacks this file", "Check WORKBENCH_MIRROR.")
    if source.stat().st_size > LARGEST_FILE:
        raise too_large(str(source))
    data = source.read_bytes()
    target.write_bytes(as_pinned(data, pinned) or data)  # a checkout may have other line ends
