"""This module finds the scorers, each under the name of its file in this package."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from workbench.analysis import scorers
from workbench.analysis.scorers.scorer import Scorer

DEFAULT_SCORER = "cosine"


@cache
def all_scorers() -> dict[str, Scorer]:
    """Return the `SCORER` of each module of this package that has one, by the module's name."""
    names = sorted(module.name for module in iter_modules(scorers.__path__))
    modules = {name: import_module(f"{scorers.__name__}.{name}") for name in names}
    return {name: module.SCORER for name, module in modules.items() if hasattr(module, "SCORER")}
