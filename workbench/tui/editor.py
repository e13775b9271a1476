"""This module hands the terminal to the user's editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from workbench.errors import InputError
from workbench.study.store.disk import on_windows


def editor_words(chosen: str) -> list[str]:
    """Split an editor's command into its program and arguments. The path may have spaces."""
    if shutil.which(chosen):
        return [chosen]
    if on_windows():
        return [word.strip('"') for word in shlex.split(chosen, posix=False)]
    return shlex.split(chosen)


def chosen_editor() -> str:
    usual = "notepad" if on_windows() else shutil.which("nano") or "vi"
    return os.environ.get("VISUAL") or os.environ.get("EDITOR") or usual


def edit(app: App[Any], path: Path) -> None:
    chosen = chosen_editor()
    remedy = "Set $EDITOR, or edit the file in another window: the app notices."
    try:
        words = editor_words(chosen)
        # The full path, since Windows runs a script such as code.cmd by no other.
        if not words or not (program := shutil.which(words[0])):
            raise ValueError("it was not found")
        failure = None
        with app.suspend():  # an exception in here would leave the terminal as the editor's
            try:
                subprocess.run([program, *words[1:], str(path.absolute())], check=False)
            except OSError as error:
                failure = f"it could not be run ({error.strerror})"
        if failure:
            raise ValueError(failure)
    except (ValueError, SuspendNotSupported) as error:
        raise InputError(f'Editor "{chosen}"', str(error), remedy) from error
