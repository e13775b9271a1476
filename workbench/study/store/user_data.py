"""This module locates the user's data folder, for work that belongs in no study's folder.

Unlike the cache, the data folder is never trimmed.
"""

import os
from pathlib import Path

from platformdirs import user_data_path

from workbench.study.store.cache import digest
from workbench.study.store.disk import typed_path


def data_folder() -> Path:
    """Return the user's data folder, which does not exist until there is work to keep in it."""
    chosen = os.environ.get("WORKBENCH_DATA")
    return typed_path(chosen).absolute() if chosen else user_data_path("stylometry-workbench")


def typed_state_file(study: Path) -> Path:
    """Return the file for the app's state in a study, for when that state must not be lost.

    That is while it holds a division of a text among authors that the user typed in.
    """
    return data_folder() / "places" / f"{digest(str(study.resolve()))}.json"
