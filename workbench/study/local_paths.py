"""This module keeps absolute paths out of whatever is published.

Published output names files relative to the study's folder. Messages name a file in full, which is
what a user at a terminal needs. The same messages go into reports and JSON, so those pass through
`without_local_paths` before they are written.
"""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from workbench.study.bundled.folders import draft_folder
from workbench.study.snapshot import Snapshot
from workbench.study.store.cache import cache_folder
from workbench.study.store.disk import typed_path

T = TypeVar("T")
_ELSEWHERE = "..."  # stands for the folders above a file that study.toml names in full


def without_local_paths(value: T, snapshot: Snapshot) -> T:
    """Return JSON, rows or a report's parts with each of the study's absolute paths shortened."""
    names = _public_names(snapshot)
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w./\\-])({longest_first})(?:([/\\])|(?![\w-]|\.\w))")

    def shortened(match: re.Match[str]) -> str:
        name, separator = names[match[1]], match[2] or ""
        return "" if name == "." and separator else name + separator

    def public(text: str) -> str:
        if "/" not in text and "\\" not in text:
            return text
        return type(text)(new) if (new := pattern.sub(shortened, text)) != text else text

    result: T = _with_each_string(value, public)
    return result


def _public_names(snapshot: Snapshot) -> dict[str, str]:
    """Map each way in which an absolute path may be written to the name that stands for it."""
    folder, manifest = snapshot.folder, snapshot.manifest
    names = dict.fromkeys(_spellings(cache_folder()), "CACHE")
    files = [entry.path for entry in (*manifest.text, *manifest.source.values())]
    files += [family.word_list for family in manifest.features.values()]
    outside: dict[Path, str] = {}

    def short_name(path: Path) -> str:
        """Return a folder's path relative to the study, or only its name if it lies outside.

        Outside folders of the same name are numbered, since JSON uses the names as keys.
        """
        if path.is_relative_to(folder.resolve()):
            return path.relative_to(folder.resolve()).as_posix()
        namesakes = sum(other.name == path.name for other in outside)
        number = f" ({namesakes + 1})" if namesakes else ""
        return outside.setdefault(path, f"{_ELSEWHERE}/{path.name}{number}")

    for written in (name for name in manifest.controls if "\0" not in name):
        path = folder / typed_path(written.replace("\\", "/"))
        real, name = Path(os.path.realpath(path)), written
        if _spells_out_location(written, folder):
            names[written] = name = short_name(real)
        places = [*_spellings(path), *_spellings(draft_folder(real, manifest.language))]
        names |= dict.fromkeys(places, name)
    for written in dict.fromkeys(filter(None, files)):
        if "\0" not in written and _spells_out_location(written, folder):
            parent = short_name(Path(os.path.normpath(folder.resolve() / written)).parent)
            name = Path(parent, Path(written).name).as_posix()
            names |= dict.fromkeys([written, *_spellings(folder / written)], name)
    return names | dict.fromkeys(_spellings(folder), ".")


def _spells_out_location(written: str, study: Path) -> bool:
    """Return whether a path, as written, reveals where a file lies on the user's machine.

    An absolute path does, and so does a relative path that climbs to the root before it descends.
    """
    if written.startswith(".."):
        return Path(written).parts.count("..") >= len(study.resolve().parents)
    return Path(written).is_absolute()


def _spellings(path: Path) -> Iterator[str]:
    for form in (path.absolute(), Path(os.path.realpath(path))):
        if form.name:  # the root is part of every path
            yield from (str(form), form.as_posix())


def _with_each_string(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, int | float | None):
        return value
    if isinstance(value, dict):
        return {
            _with_each_string(k, change): _with_each_string(v, change) for k, v in value.items()
        }
    if type(value) in (list, tuple):
        return type(value)(_with_each_string(item, change) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value)]
        return replace(value, **{n: _with_each_string(getattr(value, n), change) for n in names})
    return value
