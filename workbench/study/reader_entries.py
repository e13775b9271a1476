"""What study.toml may declare about a reader, where no journal saw the labels made."""

from typing import Annotated, Literal

from workbench.study.schema import AnyCase, Table


class ReaderEntry(Table):
    kind: Annotated[Literal["person", "model"] | None, AnyCase] = None
    declared: str = ""
