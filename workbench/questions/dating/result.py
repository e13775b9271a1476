"""This module defines the request and the result of asking when texts were written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.analysis.dating.drift import Drift
from workbench.analysis.dating.estimate import Estimate
from workbench.analysis.dating.ordering import Ordering
from workbench.analysis.features.spec import Family
from workbench.errors import InputError
from workbench.study.manifest.views import ViewEntry


@dataclass(frozen=True)
class DatingRequest:
    """This asks for a timeline or an order, and for the dates of some texts or passages."""

    view: ViewEntry = field(default_factory=lambda: ViewEntry(kind="timeline"))
    texts: tuple[str, ...] = ()  # by default, those that have no date


@dataclass(frozen=True, eq=False)
class Chronology:
    """This holds the tests of drift and the texts' dates or, with no dates, the works' order."""

    view: ViewEntry
    column: str | None  # the one that holds the dates
    family: Family
    alpha: float
    titles: Mapping[str, str]  # of every text that it speaks of
    typed: Mapping[str, str]  # their dates, as they were typed
    problems: Sequence[InputError]  # what was left out, and why
    asked: Sequence[str]  # the texts in question
    drifts: Sequence[Drift] = ()
    estimates: Sequence[Estimate] = ()
    orderings: Sequence[Ordering] = ()
