"""The tables of pandas, Polars and Arrow, as names and columns."""

import copy
import importlib
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from typing import Any

import numpy as np

from ._columns import (
    Column,
    Slice,
    arrow_column,
    column_of_numbers,
    column_of_objects,
    is_from,
    is_in_arrow,
    is_list,
    is_missing,
    unwrapped,
)

_MOST_ITEMS_SEARCHED = 64


def _as_column(series: Any) -> Column | None:
    if isinstance(series, Column):
        return None if series.kind == "other" else series
    if is_in_arrow(unwrapped(series)):
        return arrow_column(series)
    if isinstance(series, list | tuple):
        return column_of_objects(list(series))
    cells = np.asarray(series)
    if cells.ndim == 1 and cells.dtype.kind in "iuf" and not np.ma.is_masked(series):
        return column_of_numbers(cells)
    if cells.dtype.kind not in "iufOSUT":
        return None
    return column_of_objects(series if isinstance(series, np.ndarray) else cells)


class Frame:
    """`series` gives the column at a place as its library has it, or as a Column."""

    def __init__(self, names: Iterable[object], series: Callable[[int], Any]) -> None:
        self.names, self.series = list(map(str, names)), series
        self._converted: dict[int, Column | None] = {}

    def column(self, place: int) -> Column | None:
        """None if its type holds no cards."""
        if place not in self._converted:
            self._converted[place] = _as_column(self.series(place))
        return self._converted[place]

    def cards(self, place: int) -> Column:
        if (column := self.column(place)) is None:
            name = self.names[place]
            is_nested = as_frame(self.series(place)) is not None
            advice = f"; to select a nested value, write '{name}.cards'" if is_nested else ""
            raise TypeError(
                f"column {name!r} must hold text, card numbers or lists of those{advice}"
            )
        return column

    def find(self, path: str) -> Any:
        """The column of this name, or the values that one such as "hero.cards" names; or None."""
        lower = [name.lower() for name in self.names]
        if path.lower() in lower:
            return self.series(lower.index(path.lower()))
        for place, name in enumerate(lower):
            if path.lower().startswith(f"{name}.") and (within := members(self.series(place))):
                if (found := within.find(path[len(name) + 1 :])) is not None:
                    return found
        return None

    def with_paths(self, paths: list[str]) -> "Frame":
        """With a further column for each. It is empty if no row of this part has the value."""

        def series(place: int) -> Any:
            if place < len(self.names):
                return self.series(place)
            found = self.find(paths[place - len(self.names)])
            return [None] * len(self.series(0)) if found is None else found

        return Frame(self.names + paths, series) if paths else self


def _frame_of_records(cells: Iterable[Any]) -> Frame:
    records = [cell if isinstance(cell, dict) else {} for cell in cells]
    keys = list(dict.fromkeys(itertools.chain.from_iterable(records)))
    return Frame(keys, lambda place: [record.get(keys[place]) for record in records])


def _objects_of(series: Any) -> Any:
    """Its cells if they are Python's objects, and otherwise none."""
    if isinstance(series, list):
        return series
    is_objects = str(getattr(series, "dtype", "")).lower() == "object"
    return series if is_objects and getattr(series, "ndim", 1) == 1 else []


def _items_of(lists: Any, most: int) -> Frame:
    """The lists of Polars or PyArrow, with a column for each place in them."""
    if is_from("polars", "Series", lists):
        lists = lists.arr.to_list() if hasattr(lists.dtype, "size") else lists
        places = range(min(lists.list.len().max() or 0, most))
        return Frame(places, lambda place: lists.list.get(place, null_on_oob=True))
    pa, pc = map(importlib.import_module, ("pyarrow", "pyarrow.compute"))
    sizes = np.asarray(pc.list_value_length(lists).fill_null(0))
    items, starts = pc.list_flatten(lists), np.cumsum(sizes) - sizes
    places = range(min(sizes.max(initial=0), most))
    return Frame(places, lambda place: items.take(pa.array(starts + place, mask=sizes <= place)))


def members(series: Any, is_named: bool = True) -> Frame | None:
    """What a column's values hold: a struct's or dict's fields, or a list's items by number.

    Unless a name points into it, a list is opened only if it holds structs, and only its start.
    """
    series, most = unwrapped(series), sys.maxsize if is_named else _MOST_ITEMS_SEARCHED
    stored = str(getattr(series, "type", getattr(series, "dtype", ""))).lower()
    if stored.startswith(("list", "large_list", "fixed_size_list", "array")):
        return _items_of(series, most) if is_named or "struct" in stored else None
    cells = _objects_of(series)
    if set(map(type, cells)).isdisjoint((dict, list, tuple, np.ndarray)):
        return as_frame(series)
    return _frame_of_records(
        dict(zip(range(most), cell, strict=False))
        if is_list(cell) and (is_named or dict in map(type, cell))
        else cell
        for cell in cells
    )


def as_frame(table: Any) -> Frame | None:
    """Column by column, as the export of a whole table may copy some that are not needed.

    A column of structs or dicts is a table too.
    """
    if is_from("polars", "LazyFrame", table):
        table = table.collect()
    elif is_from("dask.dataframe", "DataFrame", table):
        table = table.compute()
    elif is_from("polars", "Series", table) and table.dtype.base_type().__name__ == "Struct":
        table = table.struct.unnest()
    table = unwrapped(table)
    if is_from("pandas", "DataFrame", table):
        return Frame(table.columns, lambda place: table.iloc[:, place])
    if is_from("polars", "DataFrame", table):
        return Frame(table.columns, table.to_series)
    if is_from("pyarrow", "Table", table) or is_from("pyarrow", "RecordBatch", table):
        return Frame(table.schema.names, table.column)
    if is_from("pyarrow", "StructType", getattr(table, "type", None)):
        return Frame((field.name for field in table.type), table.flatten().__getitem__)
    first = next(itertools.filterfalse(is_missing, _objects_of(table)), None)
    return _frame_of_records(table) if isinstance(first, dict) else None


def frame_of_dict(table: Mapping[Any, Any]) -> Frame:
    columns = list(table.values())
    are_columns = all(isinstance(c, Sized) and not isinstance(c, str | bytes) for c in columns)
    if not are_columns or len(set(map(len, columns))) > 1:
        raise TypeError("a dict's values must be columns, all of the same length")
    return Frame(table, columns.__getitem__)


class Sample:
    """The parts of a table from its first on. Each is read only when a choice needs its rows."""

    def __init__(self, names: list[str], parts: Iterable[Frame]) -> None:
        self.names = names
        (self._parts,) = itertools.tee(parts, 1)

    def __iter__(self) -> Iterator[Frame]:
        return copy.copy(self._parts)

    def runs(self, place: int) -> Iterator[tuple[Slice, int]]:
        for part in self:
            column = part.column(place)
            yield from (column_of_objects(["?"]) if column is None else column).runs()
