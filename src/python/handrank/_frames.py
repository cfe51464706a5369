"""The tables of pandas, Polars and Arrow, as names and columns."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._columns import (
    ArrowData,
    Column,
    Slice,
    arrow_column,
    column_of_numbers,
    column_of_objects,
    is_from,
)

Cells: TypeAlias = Column | NDArray[Any]


def _nested(value: Any, step: str) -> Any:
    if isinstance(value, dict):
        return next((v for key, v in value.items() if str(key).lower() == step.lower()), None)
    is_item = isinstance(value, list | tuple | np.ndarray) and step.isdecimal()
    return value[int(step)] if is_item and int(step) < len(value) else None


class Frame:
    """`series` gives the column at a place as its library has it, or as a Column."""

    def __init__(self, names: list[str], series: Callable[[int], Any]) -> None:
        self.names, self.series = names, series
        self._converted: dict[int, Column | None] = {}

    def cells(self, place: int) -> Cells:
        series = self.series(place)
        column = series if isinstance(series, Column) else arrow_column(series)
        return np.asarray(series) if column is None else column

    def column(self, place: int) -> Column | None:
        """None if its type holds no cards."""
        if place not in self._converted:
            cells = self.cells(place)
            if isinstance(cells, np.ndarray) and cells.ndim == 1 and cells.dtype.kind in "iufOSUT":
                cells = (column_of_numbers if cells.dtype.kind in "iuf" else column_of_objects)(
                    cells
                )
            self._converted[place] = (
                cells if isinstance(cells, Column) and cells.kind != "other" else None
            )
        return self._converted[place]

    def cards(self, place: int) -> Column:
        if (column := self.column(place)) is None:
            raise TypeError(
                f"column {self.names[place]!r} must hold text, card numbers or lists of those"
            )
        return column

    def with_paths(self, paths: Iterable[str]) -> "Frame":
        """With a further column for each name such as "hero.cards" that is not one already."""
        lower = [name.lower() for name in self.names]
        paths = [p for p in paths if p.lower() not in lower and p.split(".")[0].lower() in lower]

        def series(place: int) -> Any:
            if place < len(lower):
                return self.series(place)
            first, *steps = paths[place - len(lower)].split(".")
            whole = self.series(lower.index(first.lower()))
            values = whole.to_pylist() if hasattr(whole, "to_pylist") else whole.to_list()
            return np.fromiter((functools.reduce(_nested, steps, v) for v in values), object)

        return Frame(self.names + paths, series) if paths else self


def frame_of_arrow(data: ArrowData) -> Frame:
    return Frame(data.names or [], data.column)


def as_frame(table: Any) -> Frame | None:
    """Column by column, as the export of a whole table may copy some that are not needed."""
    if is_from("polars", "LazyFrame", table) or is_from("dask.dataframe", "DataFrame", table):
        table = table.collect() if is_from("polars", "LazyFrame", table) else table.compute()
    if is_from("polars", "Series", table) and table.dtype.base_type().__name__ == "Struct":
        table = table.struct.unnest()
    if is_from("pandas", "Series", table) and str(table.dtype).startswith("struct<"):
        table = table.struct.explode()
    if is_from("pandas", "DataFrame", table):
        return Frame(list(map(str, table.columns)), lambda place: table.iloc[:, place])
    if is_from("polars", "DataFrame", table):
        return Frame(table.columns, table.to_series)
    if is_from("pyarrow", "Table", table) or is_from("pyarrow", "RecordBatch", table):
        return Frame(table.schema.names, table.column)
    return None


class Sample:
    """The parts of a table from its first on. Each is read only when a choice needs its rows."""

    def __init__(self, names: list[str], parts: Iterable[Frame]) -> None:
        self.names = names
        self._seen: list[Frame] = []
        self._rest = iter(parts)

    def __iter__(self) -> Iterator[Frame]:
        yield from self._seen[:]
        for part in self._rest:
            self._seen.append(part)
            yield part

    def runs(self, place: int) -> Iterator[tuple[Slice, int]]:
        for part in self:
            column = part.column(place)
            yield from (column_of_objects(np.array(["?"])) if column is None else column).runs()
