"""This module defines how study.toml keeps an exploratory view for the report."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from workbench.analysis.features.spec import LARGEST_SIZE
from workbench.study.manifest.features import Culling
from workbench.study.manifest.runs import Selection
from workbench.study.manifest.schema import AnyCase, Count, TomlTable, Word, Words

MOST_LISTS = 100
DATING_KINDS = ("timeline", "order")
"""These kinds of view ask when the texts were written. Their `partition` holds the dates."""
_RANGE = re.compile(r"(\d{1,9})(?:(?:[-–]|\.\.|to)(\d{1,9})(?:(?:/|by)(\d{1,9}))?)?")
_METHODS = {"burrows": "delta", "wurzburg": "cosine", "würzburg": "cosine", "min-max": "minmax"}


def list_lengths_of(typed: str) -> tuple[int, ...]:
    """Return the lengths of word list that "300" or a range such as "100-1000/100" means."""
    if not (found := _RANGE.fullmatch(re.sub(r"\s|,(?=\d{3}\b)", "", typed))):
        raise ValueError(
            f'"{typed:.30}" is no list length. Write 300, or 100-1000/100 for a range.'
        )
    first, last, step = int(found[1]), int(found[2] or found[1]), int(found[3] or 100)
    if not (2 <= first <= last <= LARGEST_SIZE and step):
        raise ValueError(f"{typed} is out of range. Go upwards, from 2 to {LARGEST_SIZE:,} items.")
    if len(lengths := range(first, last + 1, step)) > MOST_LISTS:
        raise ValueError(
            f"that is {len(lengths):,} lists, and {MOST_LISTS} is the most. Step wider."
        )
    return tuple(lengths)


def _method(value: Any) -> Any:
    return _METHODS.get(word := value.strip().lower(), word) if isinstance(value, str) else value


class ViewEntry(TomlTable):
    """This holds a view's settings. A tree over a range of `mfw` is a consensus tree."""

    kind: Annotated[Literal["tree", "map", "pca", "mds", "zeta", "timeline", "order"], AnyCase] = (
        "tree"
    )
    texts: Selection = {}
    features: Word | None = None
    mfw: Word | None = None
    culling: Culling | None = None
    method: Annotated[Literal["delta", "eder", "cosine", "minmax"], BeforeValidator(_method)] = (
        "delta"
    )
    partition: str | None = None
    between: Words = ()
    segment: Count = Field(default=2000, ge=100)

    @field_validator("mfw")
    @classmethod
    def _is_a_length(cls, typed: str | None) -> str | None:
        if typed is not None:
            list_lengths_of(typed)
        return typed

    @model_validator(mode="after")
    def _fits_kind(self) -> Self:
        if self.kind != "tree" and self.mfw and len(list_lengths_of(self.mfw)) > 1:
            raise ValueError("only a tree takes a range of list lengths. Give one number.")
        if self.between and (self.kind != "zeta" or len(self.between) != 2):
            raise ValueError("`between` is for the two labels of Zeta. Give two, or delete it.")
        return self
