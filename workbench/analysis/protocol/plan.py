"""A plan says what a run asks for, with its texts and labels resolved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import NamedTuple

from workbench.analysis.dating.periods import neighbours_in_time, periods, years_in
from workbench.analysis.prepared_corpus import Labeling, PreparedCorpus, Setting
from workbench.analysis.references.author_groups import author_groups
from workbench.errors import InputError, attempt

Partitions = Mapping[str, Labeling]
"""These are one reader's labelings, by the name of the partition."""


@dataclass(frozen=True)
class Rules:
    """These are the thresholds by which the controls pass and the verdict is reached.

    `neighbours` is the share of an author's works whose nearest neighbour must be that author's,
    and `projected` is the share of held-out blocks that must get their own label. `kappa` is the
    least agreement with a blind reader, and `power` is the least power at which a failure to find
    the labels counts as evidence.
    """

    alpha: float = 0.05
    neighbours: float = 2 / 3
    projected: float = 0.7
    kappa: float = 0.6
    power: float = 0.8
    absent: float = 0.2  # the names count as absent within a rival above this p


class TextFacts(NamedTuple):
    """These map each text of a corpus to its number of tokens, its work and its language."""

    length: Mapping[str, int]
    work: Mapping[str, str]
    language: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Design:
    """A design holds the texts, labels and settings of one run of the protocol.

    `role` says whether the run is the study's own question (the target) or a check on known
    authors. `sheet` holds all the columns of labels. `names` is the column under test, and `rivals`
    are the columns that might explain the style instead. A design holds no corpus, so that it can
    be stored with the run's results.
    """

    name: str
    role: str
    texts: tuple[str, ...]
    sheet: Partitions
    names: str = "author"
    rivals: tuple[str, ...] = ()
    setting: Setting = field(default_factory=Setting)
    author: str | None = None
    held_out: tuple[str, ...] = ()
    remove: tuple[str, ...] | None = None
    anchor: str | None = None
    by_analyst: tuple[str, ...] = ()  # the partitions that need a blind reader
    editions: Mapping[str, str] = field(default_factory=dict)
    unverified: tuple[str, ...] = ()
    unusable: tuple[str, ...] = ()  # selected, but unreadable or no longer what was verified
    borrowed: str | None = None  # the set that it comes from
    shared: tuple[str, ...] = ()  # that set's texts which are in the study, and so are left out
    other_metres: tuple[str, ...] = ()  # and those left out because the target counts metre
    designed: bool = False  # by the rule, and not by whoever made the set
    problem: InputError | None = None  # why it cannot be carried out
    language: str = ""  # the study's, for a run whose texts do not say
    left_out: tuple[InputError, ...] = ()  # for each family that its texts cannot give, why
    overruled: bool = False  # a control whose own families gave way to the target's
    author_column: str | None = None  # the partition that holds a target's authors
    possible_parts: tuple[str, ...] = ()  # held out apart, though they may be one work
    disputed: frozenset[str] = frozenset()  # in no control, and no text is placed by them
    facts: TextFacts = field(default_factory=lambda: TextFacts({}, {}, {}))

    @cached_property
    def years(self) -> dict[str, dict[str, int]]:
        """This maps each column of dates that a target tests to the years of the run's texts."""
        work = {text: self.facts.work[text] for text in self.texts}
        tested = (self.names, *self.rivals) if self.role == "target" else ()
        found = {name: years_in(name, self.sheet.get(name, {}), work) for name in tested}
        return {name: years for name, years in found.items() if years}

    def column(self, partition: str) -> Labeling:
        """Return a column's labels as they are tested, which for dates is as a few periods."""
        if partition in self.years:
            return periods(self.years[partition], self.facts.work)
        return self.sheet.get(partition, {})

    def labels_as_rival(self, partition: str) -> dict[str, str]:
        """Return the labels that a column would have for the run's texts, if it were a rival."""
        return replace(self, rivals=(partition,)).labels(partition)

    def strata(self, rival: str) -> Labeling:
        """Return the classes within which the names are shuffled, to allow for a rival."""
        if rival in self.years:
            return neighbours_in_time(self.years[rival], self.facts.work, self.labels(self.names))
        return self.labels(rival)

    def setting_for(self, partition: str) -> Setting:
        """Return the setting for testing a column of labels, with its authors allowed for.

        A label such as gender could be recovered only because each author has a style, so the
        setting then groups the texts by author. That is not done for a column that cuts across the
        authors when they are the labels under test, since it is tested within each author anyway.
        """
        column = self.author_column
        if column is None or column == partition or self.setting.unit == "text":
            return self.setting
        labels, work = self.labels(partition), self.facts.work
        groups = author_groups(labels, column, self.sheet.get(column, {}), work)
        if groups is None or (column == self.names and groups.divided_authors):
            return self.setting
        return replace(self.setting, authors=groups)

    def undisputed(self, labels: Labeling) -> dict[str, str]:
        """Return these labels without those of the disputed texts, which must not be trained on."""
        return {text: label for text, label in labels.items() if text not in self.disputed}

    @property
    def has_parts(self) -> bool:
        """This is true if any of the plan's works is divided among several texts."""
        texts = (*self.texts, *self.held_out) if self.role == "projected" else self.texts
        return len({self.facts.work[text] for text in texts}) < len(texts)

    @property
    def languages(self) -> frozenset[str]:
        """These are the codes of the run's languages, or the study's if the run has no texts."""
        spoken = self.facts.language
        return frozenset(spoken[text] for text in self.texts) or frozenset([self.language])

    def vouches_for(self, target: "Design") -> bool:
        """Return whether this control is in the target's language, or has no texts to tell by.

        A control shows what the instrument can do in its own language, and in no other.
        """
        return not self.texts or self.languages <= target.languages

    def unlabelled(self, partition: str) -> list[str]:
        """Return those of the run's texts that have no label in a partition."""
        column = self.column(partition)
        return [text for text in self.texts if text not in column]

    def labels(self, partition: str) -> dict[str, str]:
        """Return a partition's labels for those of the run's own texts that fill a block."""
        column = self.column(partition)
        whole = sorted(t for t in self.texts if self.facts.length[t] >= self.setting.block)
        return {text: column[text] for text in whole if text in column}


@dataclass(frozen=True, eq=False, kw_only=True)
class Plan(Design):
    """A plan is a design together with the corpus on which it is to be carried out."""

    prepared: PreparedCorpus
    as_printed: Callable[[], PreparedCorpus] | None = None  # without editorial normalisation

    def __post_init__(self) -> None:
        corpus = self.prepared.corpus
        object.__setattr__(self, "facts", TextFacts(corpus.length, corpus.work, corpus.language))

    def design(self) -> Design:
        """Return the plan without its corpus."""
        return Design(**{part.name: getattr(self, part.name) for part in fields(Design)})

    def countable(self) -> "Plan":
        """Return the plan without the families that cannot be computed for its texts."""
        if self.problem:
            return self
        found = attempt(lambda: self.prepared.countable(self.texts, self.held_out, self.setting))
        if isinstance(found, InputError):
            return self  # measuring it will say why, with its labels in view
        return replace(self, setting=found[0], left_out=self.left_out + found[1])
