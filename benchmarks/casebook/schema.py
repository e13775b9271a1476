"""The kinds of case, as they are written in the casebook's TOML files."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from benchmarks.casebook.library import CaseError, read_toml


class Table(BaseModel):
    """A table of a TOML file, in which an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Stretch(Table):
    """A hand, and the place where it takes over: a line of the file, a citation or a quotation."""

    hand: str
    line: int | None = None
    part: dict[str, int | str] | None = None
    words: str | None = None


class Change(Table):
    """A text by several hands, whose division is listed or is read from its headings."""

    id: str
    authority: str
    text: dict[str, Any]
    stretches: list[Stretch] = []
    headings: str | None = None
    references: list[str] = []
    standing: Literal["documented", "majority view"] = "documented"
    quick: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.stretches) == bool(self.headings):
            raise ValueError("give either `stretches` or `headings`")
        for number, stretch in enumerate(self.stretches):
            places = sum(map(bool, (stretch.line, stretch.part, stretch.words)))
            if places != min(number, 1):
                raise ValueError("the first stretch takes no place, and each later one takes one")
        if self.quick and self.standing != "documented":
            raise ValueError("a majority view cannot be in the quick part, which has floors")
        return self


class Trial(Table):
    """A peer trial, which claims for an author both his known works and those of his peers."""

    id: str
    half: Literal["A", "B"]
    author: str
    known: list[str]
    peers: list[str]
    strangers: list[str]
    quick: bool = False


class Doubt(Table):
    """Works under an author's name that most scholars reject, or that are in dispute."""

    id: str
    author: str
    known: list[str]
    rejected: list[str] = []
    disputed: list[str] = []
    strangers: list[str]


class Whole(Table):
    """Whole texts, each by one author. The quick part draws `quick` of them."""

    id: str
    shelves: list[str]
    quick: int = 0


Case = Change | Trial | Doubt | Whole
KINDS: dict[str, type[Case]] = {"change": Change, "trial": Trial, "whole": Whole, "doubt": Doubt}


def load_cases(folder: Path) -> list[Case]:
    """Every case in the folder's `cases/*.toml`, in the order of KINDS."""
    cases: dict[str, list[Case]] = {kind: [] for kind in KINDS}
    for path in sorted(folder.glob("cases/*.toml")):
        for kind, tables in read_toml(path).items():
            if kind not in KINDS:
                raise CaseError(f"{path}: [[{kind}]] is none of {', '.join(KINDS)}.")
            try:
                cases[kind] += map(KINDS[kind].model_validate, tables)
            except ValidationError as error:
                raise CaseError(f"{path}: {error}") from error
    everything = [case for of_kind in cases.values() for case in of_kind]
    ids = [case.id for case in everything]
    if repeated := [name for name in ids if ids.count(name) > 1]:
        raise CaseError(f"{folder}: two cases are called {repeated[0]}.")
    return everything
