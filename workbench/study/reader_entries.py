"""What study.toml may declare about a reader, where no journal saw the labels made."""

from typing import Any, Literal

from pydantic import field_validator

from workbench.study.schema import Table


class ReaderEntry(Table):
    kind: Literal["person", "model"] | None = None
    declared: str = ""

    @field_validator("kind", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value
