"""This module holds the base class and the types of value that study.toml's tables share."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, StrictInt, model_validator

from workbench.errors import suggest


def _as_word(value: Any) -> Any:
    """Turn a number into a string, so that `year = 1946` means the label "1946"."""
    return str(value) if type(value) is int else value


def _as_list(value: Any) -> Any:
    return tuple(map(_as_word, value if isinstance(value, list | tuple) else [value]))


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


OneOrMore = BeforeValidator(_as_list)
AnyCase = BeforeValidator(_lower)
Count = StrictInt  # or 5.000, meant as five thousand, would be read as 5
Word = Annotated[str, BeforeValidator(_as_word)]
Words = Annotated[tuple[str, ...], OneOrMore]


class TomlTable(BaseModel):
    """This is a frozen table. An unknown key is an error that names the nearest known key."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            known = [field.alias or name for name, field in cls.model_fields.items()]
            for key in data:
                if key not in known:
                    raise ValueError(f'unknown key "{key}". {suggest(key, known)}')
        return data
