"""Handing the terminal to the user's editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from workbench.errors import InputError


def edit(app: App[Any], path: Path) -> None:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or shutil.which("nano") or "vi"
    remedy = "Set $EDITOR, or edit the file in another window: the app notices."
    try:
        command = shlex.split(chosen)
        if not command or not shutil.which(command[0]):
            raise ValueError("it was not found")
        failure = None
        with app.suspend():  # an exception in here would leave the terminal as the editor's
            try:
                subprocess.run([*command, str(path.absolute())], check=False)
            except OSError as error:
                failure = f"it could not be run ({error.strerror})"
        if failure:
            raise ValueError(failure)
    except (ValueError, SuspendNotSupported) as error:
        raise InputError(f'Editor "{chosen}"', str(error), remedy) from error
