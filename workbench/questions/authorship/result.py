"""These are the results that the questions of authorship give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.analysis.authorship.attribution import Attribution, TrackRecord
from workbench.analysis.authorship.authentication import Authentication
from workbench.analysis.authorship.choice import Choice
from workbench.analysis.authorship.departures import Departure
from workbench.analysis.authorship.evidence import ScoredPassage, TellingWord
from workbench.analysis.authorship.windows import WindowRank
from workbench.analysis.dating.contemporaries import OfItsTime
from workbench.analysis.features.spec import Family
from workbench.analysis.features.spelling import SpellingGap
from workbench.errors import InputError


@dataclass(frozen=True)
class StrangerSummary:
    """This says who a claim's strangers were, and how their works scored."""

    authors: tuple[str, ...]
    scores: tuple[float, ...]  # one for each work
    borrowed: int  # works
    selection: Mapping[str, Sequence[str]]  # the labels to which they were limited
    missing_kind: tuple[str, tuple[str, ...]] | None
    """This is a partition such as genre, with the author's labels in it, if no stranger has one."""


@dataclass(frozen=True)
class PassageRanks:
    """This says where a cited passage stands, and how it ranks among windows of its own length."""

    host: str
    start: int  # its first token in the host
    stop: int
    in_host: WindowRank | None  # None where there are too few such windows
    in_canon: WindowRank | None  # among the author's other works


@dataclass(frozen=True, eq=False)
class ClaimResult:
    """This is the answer to a claim, with all that a reader must be told beside it."""

    claim: Authentication
    family: Family  # of the score
    scorer: str  # its name
    scorer_description: str
    strangers: StrangerSummary
    impostors: float | InputError | None
    impostors_family: Family
    foreign: int  # labelled texts that were left out, as in another language
    uncountable: int  # labelled texts that were left out, as lacking the family's layer
    passage_tokens: int | None  # given if the score is the mean of several passages
    spelling: Sequence[SpellingGap]
    words: Sequence[TellingWord]  # this and the next two are empty unless evidence was asked for
    passages: Sequence[ScoredPassage]
    departures: Sequence[Departure]
    ranks: PassageRanks | None = None  # given if the text is a passage of another
    time: OfItsTime | None = None  # given if the text and enough known works are dated


@dataclass(frozen=True, eq=False)
class ChoiceResult:
    """This is the choice among the candidates for a text, with the nearest one's claim in full."""

    choice: Choice
    nearest: ClaimResult


@dataclass(frozen=True, eq=False)
class AttributionResult(ChoiceResult):
    """This is a choice among candidates, with the one that each classifier and list would name."""

    cells: Attribution
    record: TrackRecord | None
