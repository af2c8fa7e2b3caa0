"""Declares functions for SQL. An engine registers each of `all_udfs()` under its `name`."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import pyarrow as pa

import python_udfs

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Udf:
    name: str
    takes: tuple[pa.DataType, ...]
    returns: pa.DataType
    function: Callable[..., Any]
    is_row_wise: bool

    def __call__(self, *columns: pa.Array | pa.ChunkedArray) -> pa.Array:
        arrays = [_plain(column, kind) for column, kind in zip(columns, self.takes, strict=True)]
        if not self.is_row_wise:
            return self.function(*arrays)
        return pa.array(list(map(self.function, *(array.to_pylist() for array in arrays))), self.returns)


_UDFS: dict[str, Udf] = {}


def _plain(column: pa.Array | pa.ChunkedArray, kind: pa.DataType) -> pa.Array:
    array = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    return array if array.type == kind else array.cast(kind)


def _declare(takes: Sequence[pa.DataType], returns: pa.DataType, is_row_wise: bool) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        name = f"ol_{function.__name__}"
        _UDFS[name] = Udf(name, tuple(takes), returns, function, is_row_wise)
        return function

    return register


def udf(takes: Sequence[pa.DataType], returns: pa.DataType) -> Callable[[Function], Function]:
    """Offer a function of whole Arrow arrays to SQL as `ol_<its name>`. Nulls are passed in."""
    return _declare(takes, returns, is_row_wise=False)


def row_udf(takes: Sequence[pa.DataType], returns: pa.DataType) -> Callable[[Function], Function]:
    """Offer a function of Python values to SQL as `ol_<its name>`; it is mapped over each Arrow batch.

    Nulls are passed in as None. A struct is returned as a tuple in field order, or as a dict.
    """
    return _declare(takes, returns, is_row_wise=True)


@cache
def all_udfs() -> dict[str, Udf]:
    for module in pkgutil.walk_packages(python_udfs.__path__, f"{python_udfs.__name__}."):
        importlib.import_module(module.name)
    return _UDFS
