"""Columns in Arrow's layout, which the extension reads where they lie."""

import bisect
import itertools
import numbers
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core

Kind: TypeAlias = Literal["other", "missing", "integer", "float", "text", "list"]
Slice: TypeAlias = tuple[object, int, int]  # a chunk's handle, the first row, and the part


class Chunk(NamedTuple):
    handle: object
    length: int
    kind: Kind


class Column:
    def __init__(self, chunks: Iterable[tuple[object, int, Kind]]) -> None:
        self._chunks = [Chunk(*chunk) for chunk in chunks]
        self.ends = list(itertools.accumulate(chunk.length for chunk in self._chunks))
        self.kind: Kind = self._chunks[0].kind if self._chunks else "missing"

    def __len__(self) -> int:
        return self.ends[-1] if self.ends else 0

    def slice_from(self, row: int, part: int = 0) -> Slice:
        index = bisect.bisect_right(self.ends, row)
        chunk = self._chunks[index]
        return chunk.handle, row - self.ends[index] + chunk.length, part

    def __getitem__(self, row: int) -> Any:
        return _core.cell_at(self.slice_from(row))

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))


_ROWS_BETWEEN_SIGNALS = 1 << 16


def blocks_of(columns: Sequence[tuple[Column, int]]) -> Iterator[tuple[slice, tuple[Slice, ...]]]:
    """Runs of rows that lie in one chunk of every column. Each column comes with its part."""
    rows = len(columns[0][0])
    cuts = set(range(0, rows, _ROWS_BETWEEN_SIGNALS)).union(*(column.ends for column, _ in columns))
    for start, stop in itertools.pairwise(sorted(cuts)):
        yield slice(start, stop), tuple(column.slice_from(start, part) for column, part in columns)


def is_from(library: str, kind: str, value: object) -> bool:
    """isinstance, without importing a library that the caller does not use."""
    return isinstance(value, getattr(sys.modules.get(library), kind, ()))


def is_arrow(source: object) -> bool:
    return hasattr(source, "__arrow_c_stream__") or hasattr(source, "__arrow_c_array__")


class ArrowData:
    """All the batches of an Arrow array or stream. `names` is None unless it is a table."""

    def __init__(self, source: Any) -> None:
        if hasattr(source, "__arrow_c_array__"):
            self._schema, *self._batches = source.__arrow_c_array__()
        else:
            stream = source.__arrow_c_stream__()
            self._schema = _core.pull_stream(stream, True)
            self._batches = list(iter(lambda: _core.pull_stream(stream, False), None))
        self.names = _core.column_names(self._schema)

    def column(self, index: int = 0) -> Column:
        return Column(_core.chunk_of_arrow(self._schema, batch, index) for batch in self._batches)


def contiguous(values: NDArray[Any]) -> NDArray[Any]:
    """NumPy copies short rows several times as fast when each is one item."""
    if values.ndim > 1 and values.size > 0 and not values.flags.c_contiguous:
        rows = values.reshape(len(values), -1)
        if rows.strides[1] == rows.itemsize:
            items = rows.view(f"V{rows.shape[1] * rows.itemsize}").copy()
            return items.view(values.dtype).reshape(values.shape)
    return np.ascontiguousarray(values)


def column_of_numbers(
    values: NDArray[Any],
    repeats: int | None = None,
    *,
    pad: int | None = None,
    missing: NDArray[np.bool_] | None = None,
) -> Column:
    """An array of shape (n,) or (n, cards); or one row, so many times. Rows of cards may have
    padding, or be missing."""
    dtype = np.dtype(float if values.dtype.kind == "f" else values.dtype).newbyteorder("=")
    letters = {"i": "csil", "u": "CSIL", "f": "gggg"}[dtype.kind]
    form = letters[dtype.itemsize.bit_length() - 1]
    data = np.require(contiguous(values), dtype, ["C", "A"]).reshape(-1)
    rows = len(values) if repeats is None else repeats
    if values.ndim == 1:
        return Column([_core.chunk_of_buffers(form, rows, data, b"")])
    step = values.shape[1] if repeats is None else 0
    validity = b"" if missing is None else np.packbits(~missing, bitorder="little")
    return Column([_core.chunk_of_buffers(form, rows, data, validity, values.shape[1], step, pad)])


def is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    pandas_own = getattr(sys.modules.get("pandas"), "NA", None)
    return value is None or value is np.ma.masked or value is pandas_own


def _item_text(item: Any, game: str) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    if is_missing(item):
        return ""
    is_number = isinstance(item, numbers.Real) and not isinstance(item, bool)
    if is_number and item in range(_core.deck_end(game)):
        return _core.format_cards([int(item)], game)
    return str(item) if is_number or isinstance(item, str) else f"<{type(item).__name__}>"


def cell_text(cell: object, game: str) -> str:
    """Any object as a table would spell it, with card numbers as cards."""
    if isinstance(cell, str):
        return cell
    is_list = isinstance(cell, list | tuple | set | frozenset) or getattr(cell, "ndim", 0) == 1
    items: Any = cell if is_list else [cell]
    return " ".join(_item_text(item, game) for item in items)


def column_of_objects(cells: NDArray[Any], game: str) -> Column:
    def pack(start: int) -> tuple[object, int, Kind]:
        block = cells[start : start + _ROWS_BETWEEN_SIGNALS]
        texts = [cell_text(cell, game).encode(errors="replace") for cell in block]
        offsets = np.cumsum([0, *map(len, texts)], dtype=np.int64)
        return _core.chunk_of_buffers("U", len(texts), offsets, b"".join(texts))

    return Column(map(pack, range(0, len(cells), _ROWS_BETWEEN_SIGNALS)))


def _exports_without_objects(series: Any) -> bool:
    if is_from("polars", "Series", series):
        return str(series.dtype) != "Object"
    if not is_from("pandas", "Series", series):
        return is_arrow(series)
    if not is_arrow(series) or sys.modules.get("pyarrow") is None:
        return False
    if series.dtype.name == "category":
        return series.dtype.categories.inferred_type in ("string", "integer")
    return "pyarrow" in getattr(series.dtype, "storage", "") or (
        not isinstance(series.dtype, np.dtype)
        and series.dtype.kind in "iu"
        and hasattr(series.array, "__arrow_array__")
    )


def arrow_column(series: object) -> Column | None:
    """None unless it is one column that Arrow holds, and of a type that can be cards."""
    if not _exports_without_objects(series):
        return None
    data = ArrowData(series)
    column = data.column() if data.names is None else None
    return column if column is not None and column.kind != "other" else None
