"""This module defines what study.toml may say about partitions, readers and runs."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from workbench.analysis.features.spec import MOST_FAMILIES
from workbench.study.manifest.schema import AnyCase, Count, TomlTable, Word, Words

Role = Literal["bounded", "distinct", "projected", "target", "persona"]


SELECTIONS = ("texts", "held_out", "remove")  # the keys of a run that hold one
Selection = dict[str, Words]
"""Label column (or `text`, `work`) to the values wanted; a text must match every key."""


class PartitionEntry(TomlTable):
    by_analyst: bool = False
    definitions: dict[str, str] = {}


class ReaderEntry(TomlTable):
    """This is what the analyst declares about a reader who labelled outside workbench."""

    kind: Annotated[Literal["person", "model"] | None, AnyCase] = None
    declared: str = ""


class Thresholds(TomlTable):
    alpha: float = Field(default=0.05, gt=0, lt=1)
    neighbours: float = Field(default=2 / 3, gt=0, le=1)
    projected: float = Field(default=0.7, gt=0, le=1)
    kappa: float = Field(default=0.6, gt=0, le=1)
    power: float = Field(default=0.8, gt=0, le=1)
    absent: float = Field(default=0.2, gt=0, lt=1)


class RunEntry(TomlTable):
    role: Annotated[Role, AnyCase]
    name: Word = ""
    texts: Selection = {}
    names: str = "author"
    rivals: Words = ()
    author: Word | None = None
    held_out: Selection | None = None
    remove: Selection | None = None
    anchor: Word | None = None
    block: Count = 1000
    families: Words = ()
    unit: Annotated[Literal["work", "text"], AnyCase] = "work"

    @model_validator(mode="after")
    def _fits_role(self) -> Self:
        if self.role == "bounded" and not self.author:
            raise ValueError('a bounded run needs its author. Add author = "…".')
        if self.role == "projected" and self.held_out is None:
            raise ValueError("a projected run needs texts to project. Add held_out = { … }.")
        if self.role != "target" and (self.rivals or self.remove):
            raise ValueError('only a target has "rivals" and "remove". Delete them here.')
        if len(self.families) > MOST_FAMILIES:
            raise ValueError(f"a run has at most {MOST_FAMILIES} families. Choose fewer.")
        return self


_TITLES = {
    "bounded": "Bounded author",
    "distinct": "Distinct authors",
    "projected": "Projected",
    "target": "Target",
    "persona": "Persona",
}


def run_names(entries: tuple[RunEntry, ...]) -> list[str]:
    """Return each run's name, with a number added where two would be alike."""
    seen: Counter[str] = Counter()
    names = []
    for entry in entries:
        name = entry.name or _TITLES[entry.role]
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return names
