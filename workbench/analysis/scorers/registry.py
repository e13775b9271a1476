"""This module finds the scorers, each under the name of its file in this package."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from workbench.analysis import scorers
from workbench.analysis.scorers.scorer import Scorer

DEFAULT_SCORER = "cosine"


@cache
def all_scorers() -> dict[str, Scorer]:
    """Return the `SCORER` that each scorer's module must define, by the module's name."""
    names = {module.name for module in iter_modules(scorers.__path__)} - {"registry", "scorer"}
    return {name: import_module(f"{scorers.__name__}.{name}").SCORER for name in sorted(names)}
