"""Ready-made controls 1 to 3, for a study that has only its target."""

from typing import TYPE_CHECKING

from workbench.analysis.plan import Plan
from workbench.progress import Progress

if TYPE_CHECKING:
    from workbench.study.study import Study


def borrowed_plans(study: "Study", permutations: int, progress: Progress) -> list[Plan]:
    return []
