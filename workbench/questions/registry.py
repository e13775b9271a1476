"""This module lists the questions whose commands and report sections the workbench offers.

A listed folder has a module `command`, whose `commands` join the command line. If it also has a
module `section`, that module's `SECTION` joins the report. The folders are named here and not
imported, so that `workbench --help` loads no NumPy.
"""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

FOLDERS = (
    "workbench.questions.seams",
    "workbench.questions.authorship",
    "workbench.questions.explore",
    "workbench.questions.dating",
    "workbench.questions.samples",
    "workbench.questions.metre",
)


def modules_named(name: str) -> Iterator[ModuleType]:
    """Import and yield the module of this name in each question's folder that has one."""
    for folder in FOLDERS:
        if find_spec(f"{folder}.{name}"):
            yield import_module(f"{folder}.{name}")
