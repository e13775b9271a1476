"""The base of every table in study.toml."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from workbench.errors import suggest


class Table(BaseModel):
    """A frozen table whose unknown keys are errors that name the nearest known key."""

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
