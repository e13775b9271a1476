"""This module serialises results as JSON followed by the arrays that the JSON points to.

Reading a result back runs no stored code.
"""

import dataclasses
import json
import math
from collections.abc import Mapping
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import chain, starmap
from typing import Any

import numpy as np
import scipy
from pydantic import BaseModel

from workbench.errors import InputError

_OURS = "workbench."
_PLAIN = {str, int, float, bool, type(None)}
_KINDS: dict[str, Any] = {"tuple": tuple, "frozenset": frozenset}


def pack(result: object) -> bytes:
    """Return a result as bytes: the length of its JSON, then the JSON, then its arrays' data."""
    body = bytearray()
    head = json.dumps(_packed(result, body)).encode()
    head += b" " * (-len(head) % 8)
    return len(head).to_bytes(8, "little") + head + body


def _packed(value: Any, body: bytearray) -> Any:
    """Return a value in a form that JSON can hold, and append its arrays' data to `body`.

    A value that is not plain JSON becomes a JSON object that names the value's type.
    """
    if (kind := type(value)) in _PLAIN:
        return value
    if isinstance(value, np.ndarray | np.generic):
        start = len(body)
        body.extend(value.tobytes())
        body.extend(bytes(-len(body) % 8))  # arrays are read in place, so they must be aligned
        return {"is": "array", "of": [value.dtype.str, value.shape, start]}
    if kind.__name__ == "csr_array":
        parts = [value.data, value.indices, value.indptr, [*map(int, value.shape)]]
        return {"is": "sparse", "of": _packed(parts, body)}
    if kind is list:
        return _packed_list(value, body)
    if kind in (tuple, frozenset):
        return {"is": kind.__name__, "of": _packed(list(value), body)}
    if kind is dict:
        return {"is": "dict", "of": _packed([list(value), list(value.values())], body)}
    if isinstance(value, BaseModel):
        return {
            "is": "model",
            "of": [f"{kind.__module__}:{kind.__name__}", value.model_dump_json()],
        }
    if not kind.__module__.startswith(_OURS):
        raise TypeError(f"{kind} cannot be kept")
    return {"is": f"{kind.__module__}:{kind.__name__}", "of": _packed(_fields(value), body)}


def _packed_list(values: list[Any], body: bytearray) -> Any:
    """Pack a list, storing records of one type by columns, which is several times quicker."""
    if (kinds := {*map(type, values)}) <= _PLAIN:
        return values
    if len(kinds) == 1 and len(values) > 2:
        (kind,) = kinds
        if kind is list and {*map(type, chain.from_iterable(values))} <= _PLAIN:
            return values
        rows, name = values, "tuple"
        if dataclasses.is_dataclass(kind) and kind.__module__.startswith(_OURS):
            rows, name = list(map(_fields, values)), f"{kind.__module__}:{kind.__name__}"
        if (kind is tuple or rows is not values) and len(rows[0]) and len({*map(len, rows)}) == 1:
            columns = [_packed_list(list(column), body) for column in zip(*rows, strict=True)]
            return {"is": "rows", "of": [name, columns]}
    return [_packed(value, body) for value in values]


@cache
def _names(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind)]


def _fields(value: Any) -> list[Any]:
    if isinstance(value, Enum):
        return [value.value]
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, InputError):
        return list(value.args)
    return [getattr(value, name) for name in _names(value.__class__)]


def unpack(data: memoryview, writable: bool = True) -> Any:
    """Rebuild a result from the bytes that `pack` made. Unless `writable`, no array is copied."""
    size = int.from_bytes(data[:8], "little")
    body = bytearray(data[8 + size :]) if writable else data[8 + size :]

    def made(table: dict[str, Any]) -> Any:
        kind, parts = table["is"], table["of"]
        if kind == "array":
            dtype, shape, start = parts
            return np.frombuffer(body, dtype, math.prod(shape), start).reshape(shape)[()]
        if kind == "sparse":
            return scipy.sparse.csr_array(tuple(parts[:3]), tuple(parts[3]))
        if kind == "rows":
            rows = zip(*parts[1], strict=True)
            return list(rows if parts[0] == "tuple" else starmap(_record(parts[0]), rows))
        if kind == "model":
            return _record(parts[0]).model_validate_json(parts[1])
        if kind == "dict":
            return dict(zip(*parts, strict=True))
        return _KINDS[kind](parts) if kind in _KINDS else _record(kind)(*parts)

    return json.loads(bytes(data[8 : 8 + size]), object_hook=made)


def _record(name: str) -> Any:
    module, _, class_name = name.partition(":")
    kind = getattr(import_module(module), class_name) if module.startswith(_OURS) else None
    if isinstance(kind, type) and (
        dataclasses.is_dataclass(kind) or issubclass(kind, Enum | tuple | InputError | BaseModel)
    ):
        return kind
    raise TypeError(f"{name} is no result")


def canonical(key: Any) -> Any:
    """Return a cache key as plain JSON values that are the same in every process.

    A set is sorted, since it has no order. A mapping keeps its own order.
    """
    if type(key) in _PLAIN:
        return key
    if isinstance(key, tuple | list):
        return key if {*map(type, key)} <= _PLAIN else [canonical(item) for item in key]
    if isinstance(key, frozenset):
        if {*map(type, key)} == {tuple} and {*map(type, chain.from_iterable(key))} == {str}:
            return sorted(key)  # a labeling
        return sorted(map(repr, map(canonical, key)))
    if isinstance(key, Mapping):
        return canonical([list(key), list(key.values())])
    if isinstance(key, BaseModel):
        return key.model_dump_json()
    if isinstance(key, np.generic):
        return key.item()
    return str(key) if isinstance(key, Exception) else [type(key).__name__, canonical(_fields(key))]
