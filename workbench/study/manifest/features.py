"""This module defines what study.toml may say about families of features."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, field_validator, model_validator

from workbench.analysis.features.spec import LARGEST_SIZE, LONGEST_NGRAM, PROTOCOL
from workbench.study.manifest.schema import AnyCase, Count, TomlTable
from workbench.study.selection import loosely

_NAME = re.compile(r"[^\W_][\w -]{0,23}")
_RESERVED = {*(family.name for family in PROTOCOL), "mean", "contrast", "commonest_words"}
_USUAL_N = {"characters": 3, "endings": 2}


def _percentage(value: Any) -> Any:
    return value.strip().removesuffix("%").strip() if isinstance(value, str) else value


def _is_a_percentage(culling: float) -> float:
    if not (culling == 0 or 1 <= culling <= 100):
        raise ValueError(f"{culling:g} is not a percentage of the texts. Write 60 for 60%.")
    return culling


Culling = Annotated[float, BeforeValidator(_percentage), AfterValidator(_is_a_percentage)]
Items = Literal["words", "characters", "endings", "punctuation", "metre"]


def _british(items: Any) -> Any:
    return "metre" if isinstance(items, str) and items.strip().lower() == "meter" else items


class FeatureEntry(TomlTable):
    items: Annotated[Items, AnyCase, BeforeValidator(_british)] = "words"
    n: Count | None = None
    layer: Annotated[Literal["form", "accented", "lemma", "pos"], AnyCase] = "form"
    dictionary: bool = False  # look every lemma up, though some files have their own
    size: Count | None = None
    culling: Culling = 0
    word_list: str | None = None
    proper_names: bool = True
    scansion: Annotated[Literal["own", "file"], AnyCase] = "own"

    @property
    def length(self) -> int:
        """This is the number of items in a row that the family counts as one n-gram."""
        return self.n or _USUAL_N.get(self.items, 1)

    @field_validator("n")
    @classmethod
    def _n_within_limit(cls, n: int | None) -> int | None:
        if n is not None and not 1 <= n <= LONGEST_NGRAM:
            raise ValueError(f"n is {n:,}, which is past its limit. Use 1 to {LONGEST_NGRAM}.")
        return n

    @field_validator("size")
    @classmethod
    def _size_within_limit(cls, size: int | None) -> int | None:
        if size is not None and not 2 <= size <= LARGEST_SIZE:
            raise ValueError(f"{size:,} items is past the limit. Use 2 to {LARGEST_SIZE:,}.")
        return size

    @model_validator(mode="after")
    def _fits_items(self) -> Self:
        if self.word_list is not None and self.items != "words":
            raise ValueError('a word list chooses among words. Set items = "words", or delete it.')
        if self.items == "punctuation" and (self.layer != "form" or not self.proper_names):
            raise ValueError("punctuation has no layer and no proper names. Delete those keys.")
        plain = self.length == 1 and self.layer == "form" and self.proper_names
        if self.items == "metre" and not plain:
            raise ValueError("metre has no n, no layer and no proper names. Delete those keys.")
        if self.items != "metre" and self.scansion != "own":
            raise ValueError('only metre has a scansion. Set items = "metre", or delete it.')
        if self.dictionary and self.layer != "lemma":
            raise ValueError('a dictionary gives lemmas. Set layer = "lemma", or delete it.')
        if self.layer == "pos" and self.items != "words":
            raise ValueError('a part of speech has no letters to count. Set items = "words".')
        return self


def check_family_name(name: str) -> None:
    if loosely(name) in _RESERVED:
        raise ValueError(f'the name "{name}" is taken by workbench. Call the family my_{name}.')
    if not _NAME.fullmatch(name):
        raise ValueError(f'"{name:.40}" cannot name a family. Use up to 24 letters and digits.')
