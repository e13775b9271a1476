"""The workbench tests whether the style of a corpus follows the names of its authors."""

from typing import TYPE_CHECKING, Any

from workbench.version import __version__

if TYPE_CHECKING:
    from workbench.notebook import InputError, OpenStudy, Results, open_study

__all__ = ["InputError", "OpenStudy", "Results", "__version__", "open_study"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'workbench' has no attribute {name!r}")
    from workbench import notebook  # loads NumPy, which `workbench --help` must not

    return getattr(notebook, name)
