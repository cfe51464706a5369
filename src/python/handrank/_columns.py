"""Columns in Arrow's layout, which the extension reads where they lie."""

import bisect
import contextlib
import itertools
import numbers
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from . import _core

Kind: TypeAlias = Literal["other", "missing", "integer", "float", "text", "list"]
Chunk: TypeAlias = tuple[object, int, Kind]  # its handle, length and kind
Slice: TypeAlias = tuple[object, int]  # a chunk's handle, and the first row

_LISTS = list, tuple, set, frozenset, np.ndarray
_DEEPEST_LIST = 2
_NUMBERS = int, float, np.integer, np.floating


class Column:
    def __init__(self, chunks: Iterable[Chunk]) -> None:
        self._chunks = list(chunks)
        self.ends = list(itertools.accumulate(length for _, length, _ in self._chunks))
        kinds = (kind for _, _, kind in self._chunks if kind != "missing")
        self.kind: Kind = next(kinds, "missing")

    def __len__(self) -> int:
        return self.ends[-1] if self.ends else 0

    def slice_from(self, row: int) -> Slice:
        index = bisect.bisect_right(self.ends, row)
        handle, length, _ = self._chunks[index]
        return handle, row - self.ends[index] + length

    def __getitem__(self, row: int) -> Any:
        return _core.cell_at(self.slice_from(row))

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def runs(self) -> Iterator[tuple[Slice, int]]:
        return (((handle, 0), length) for handle, length, _ in self._chunks)

    def with_pad(self, pad: int | None) -> "Column":
        if pad is not None:
            for handle, _, _ in self._chunks:
                _core.set_pad(handle, pad)
        return self


def blocks_of(columns: Sequence[Column]) -> Iterator[tuple[slice, tuple[Slice, ...]]]:
    """Runs of rows that lie in one chunk of every column. Python looks for Ctrl-C between them."""
    cuts = set(range(0, len(columns[0]), _core.MOST_ARROW_ROWS))
    for start, stop in itertools.pairwise(sorted(cuts.union(*(each.ends for each in columns)))):
        yield slice(start, stop), tuple(column.slice_from(start) for column in columns)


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


def _validity(missing: NDArray[np.bool_] | None) -> Any:
    return b"" if missing is None else np.packbits(~missing, bitorder="little")


def _chunk_of_numbers(values: NDArray[Any], missing: NDArray[np.bool_] | None = None) -> Chunk:
    dtype = np.dtype(float if values.dtype.kind == "f" else values.dtype).newbyteorder("=")
    form = {"i": "csil", "u": "CSIL", "f": "gggg"}[dtype.kind][dtype.itemsize.bit_length() - 1]
    data = np.require(contiguous(values), dtype, ["C", "A"]).reshape(-1)
    return _core.chunk_of_buffers(form, len(data), _validity(missing), data, b"")


def column_of_numbers(
    values: NDArray[Any], repeats: int | None = None, missing: NDArray[np.bool_] | None = None
) -> Column:
    """An array of shape (n,) or (n, cards); or one row, so many times. Rows may be missing."""
    if values.ndim == 1:
        return Column([_chunk_of_numbers(values)])
    size, items = values.shape[1], _chunk_of_numbers(values)[0]
    rows, step = (len(values), size) if repeats is None else (repeats, 0)
    return Column(
        [_core.chunk_of_buffers(f"+w:{size}", rows, _validity(missing), b"", b"", items, step)]
    )


def _pandas_missing() -> object:
    return getattr(sys.modules.get("pandas"), "NA", None)


def is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    return value is None or value is np.ma.masked or value is _pandas_missing()


def is_list(cell: object) -> bool:
    return isinstance(cell, _LISTS) and getattr(cell, "ndim", None) != 0


def _as_bytes(cell: object) -> bytes:
    """Among text, a card number is spelled, and any other object is named by its type."""
    if isinstance(cell, bytes | str):
        return cell if isinstance(cell, bytes) else cell.encode(errors="replace")
    is_number = isinstance(cell, numbers.Real) and not isinstance(cell, bool)
    if is_number and cell in range(_core.deck_end("joker")):
        return _core.format_cards([int(cast(float, cell))], "joker").encode()
    return (
        b""
        if is_missing(cell)
        else (str(cell) if is_number else f"<{type(cell).__name__}>").encode()
    )


def _offsets(cells: Sequence[Any]) -> NDArray[np.int64]:
    return np.cumsum(np.fromiter(itertools.chain([0], map(len, cells)), np.int64, len(cells) + 1))


def _chunk_of_objects(cells: list[Any] | NDArray[Any], depth: int = 0) -> Chunk:
    cells = cells if isinstance(cells, list) else cells.tolist()
    laid_out = _core.lay_out_objects(cells, np.ndarray, np.ndarray.tolist, _pandas_missing())
    if laid_out is None or (laid_out[0] == "+L" and depth == _DEEPEST_LIST):
        return _chunk_of_any_objects(cells, depth)
    form, validity, first, second, items = laid_out
    inner = _chunk_of_objects(items, depth + 1)[:1] if form == "+L" else ()
    return _core.chunk_of_buffers(form, len(cells), validity, first, second, *inner)


def _chunk_of_any_objects(cells: list[Any], depth: int) -> Chunk:
    missing = np.fromiter(map(is_missing, cells), np.bool_, len(cells))
    if depth < _DEEPEST_LIST and any(issubclass(each, _LISTS) for each in set(map(type, cells))):
        lists = [cell if is_list(cell) else [cell] for cell in cells]
        items = _chunk_of_objects(list(itertools.chain.from_iterable(lists)), depth + 1)[0]
        return _core.chunk_of_buffers(
            "+L", len(cells), _validity(missing), _offsets(lists), b"", items
        )
    if missing.all():
        return _core.chunk_of_buffers("n", len(cells), b"", b"", b"")
    present = itertools.compress(cells, ~missing)
    if all(issubclass(each, _NUMBERS) and each is not bool for each in set(map(type, present))):
        with contextlib.suppress(OverflowError):
            filled = np.where(missing, 0, np.array(cells, object))
            return _chunk_of_numbers(np.array(filled, float), missing)
    texts = list(map(_as_bytes, cells))
    return _core.chunk_of_buffers(
        "U", len(cells), _validity(missing), _offsets(texts), b"".join(texts)
    )


def column_of_objects(cells: list[Any] | NDArray[Any]) -> Column:
    starts = range(0, len(cells), _core.MOST_ARROW_ROWS)
    return Column(_chunk_of_objects(cells[at : at + starts.step]) for at in starts)


def unwrapped(series: Any) -> Any:
    """PyArrow's array, for a pandas Series that wraps one. pandas 2 would not export it."""
    is_wrapped = is_from("pandas", "Series", series) and "pyarrow" in getattr(
        series.dtype, "storage", ""
    )
    return series.array.__arrow_array__() if is_wrapped else series


def is_in_arrow(series: Any) -> bool:
    """Whether it can be exported as it lies, without making an object of each cell."""
    if is_from("polars", "Series", series):
        return str(series.dtype) != "Object"
    if not is_from("pandas", "Series", series):
        return is_arrow(series)
    if not is_arrow(series) or sys.modules.get("pyarrow") is None:
        return False
    if series.dtype.name == "category":
        return series.dtype.categories.inferred_type in ("string", "integer")
    return (
        not isinstance(series.dtype, np.dtype)
        and series.dtype.kind in "iu"
        and hasattr(series.array, "__arrow_array__")
    )


def arrow_column(series: object) -> Column | None:
    """None unless it is one column that Arrow holds, and of a type that can be cards."""
    if not is_in_arrow(series := unwrapped(series)):
        return None
    data = ArrowData(series)
    column = data.column() if data.names is None else None
    return column if column is not None and column.kind != "other" else None
