"""Giving a table back with ranks and winners added."""

import functools
import importlib
import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import (
    ArrowData,
    Column,
    blocks_of,
    column_of_numbers,
    column_of_objects,
    is_arrow,
    is_from,
)
from ._frames import Cells, Frame, as_frame, frame_of_arrow
from ._score import BadRow, stops_at_fault
from ._showdown import seats_of
from ._types import OnError

ColumnNames: TypeAlias = str | Sequence[str]
HandColumns: TypeAlias = str | Sequence[ColumnNames] | Mapping[str, ColumnNames]

_STORAGE = {"best": "S10", "winners": "u4", "error": "u4", "fraction": "f8"}  # or as ranks
_MOST_MASKS_LISTED = 1 << 10
_WHOLE_TABLES = [
    ("pandas", "DataFrame"),
    ("polars", "DataFrame"),
    ("pyarrow", "Table"),
    ("pyarrow", "RecordBatch"),
]


class Words(NamedTuple):
    """A column of text, as places among its words. Place 0 is an empty cell."""

    places: NDArray[Any]
    words: Sequence[str | None]
    is_categorical: bool = False


Added: TypeAlias = Words | NDArray[Any]  # in which an empty cell is 0, b"" or NaN


def _listed(columns: Any) -> list[Any]:
    is_one = isinstance(columns, str) or not isinstance(columns, Iterable)
    return [columns] if is_one else list(columns)


def _given_columns(
    hands: HandColumns | None, board: ColumnNames | None
) -> list[tuple[str, int, str]]:
    """Each column's name, its part and its hand's name."""
    seats = list(hands.items()) if isinstance(hands, Mapping) else None
    if seats is None:
        seats = [("", columns) for columns in ([] if hands is None else _listed(hands))]
    if hands is not None and not 1 <= len(seats) <= _core.MAX_HANDS:
        raise ValueError(f"one deck serves 1 to {_core.MAX_HANDS} hands, not {len(seats)}")
    parts = [(seat, str(name), _listed(columns)) for seat, (name, columns) in enumerate(seats)]
    if board is not None:
        parts.append((_core.THE_BOARD, "", _listed(board)))
    if not all(columns and "" not in columns for _, _, columns in parts):
        raise ValueError("each hand, and the board, needs the name of a column")
    given = [(str(column), part, name) for part, name, columns in parts for column in columns]
    names = [column for column, _, _ in given]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"{twice[0]!r} is listed twice")
    return given


@functools.cache
def _words_of_ranks(game: str, kind: str) -> Words:
    """With a place for each rank, and the best hand's words first."""
    texts = [words[kind == "description"] for words in _core.describe_all(game)[1:-1]]
    order = {text: place for place, text in enumerate(dict.fromkeys(texts), 1)}
    places = np.array([0, *map(order.get, texts)], np.int8 if len(order) < 127 else np.int16)
    return Words(places, [None, *order], True)


def _words_of_winners(masks: NDArray[Any]) -> Words:
    most = int(masks.max(initial=0))
    listed = np.arange(most + 1) if most < _MOST_MASKS_LISTED else np.union1d(masks, [0])
    places = masks if most < _MOST_MASKS_LISTED else np.searchsorted(listed, masks)
    return Words(places, [" ".join(map(str, seats_of(mask))) or None for mask in listed.tolist()])


def _as_column(name: str, cells: Cells, game: str) -> Column:
    if isinstance(cells, Column):
        if cells.kind != "other":
            return cells
    elif cells.dtype.kind in "iuf":
        return column_of_numbers(cells)
    elif cells.dtype.kind in "OSUT":
        return column_of_objects(cells, game)
    raise TypeError(f"column {name!r} must hold text, card numbers or lists of those")


class Request(NamedTuple):
    """The options of `annotate`."""

    hands: HandColumns | None
    board: ColumnNames | None
    add: str | Sequence[str] | None
    game: str | None
    mixed: bool
    on_error: OnError


class Annotator:
    """Chooses its columns from the first part of a table, and then serves all parts in order."""

    def __init__(self, frame: Frame, request: Request) -> None:
        self._marks = not stops_at_fault(request.on_error)
        self._rows_done = 0
        self._handle, self._game, self.chosen, self._added = _core.open_annotator(
            frame.names,
            frame.first_texts(),
            _given_columns(request.hands, request.board),
            request.game,
            None if request.add is None else ",".join(_listed(request.add)),
            self._marks,
            request.mixed,
        )

    def _present(self, kind: str, values: NDArray[Any], messages: Iterable[str]) -> Added:
        if kind in ("category", "description"):
            by_rank = _words_of_ranks(self._game, kind)
            return by_rank._replace(places=by_rank.places[values])
        if kind == "error":
            return Words(values, [None, *messages])
        return _words_of_winners(values) if kind == "winners" else values

    def values_for(self, frame: Frame) -> tuple[list[NDArray[Any]], Iterable[str]]:
        """Each added column as numbers, and the messages that errors count. Raises BadRow."""
        columns = [
            (_as_column(frame.names[i], frame.cells(i), self._game), part)
            for i, part in self.chosen
        ]
        count = len(columns[0][0])
        stored = [np.zeros(count, _STORAGE.get(kind, "u2")) for _, kind in self._added]
        messages: dict[str, int] = {}
        for rows, slices in blocks_of(columns):
            outputs = tuple(values[rows] for values in stored)
            for row, message in _core.annotate(self._handle, slices, len(outputs[0]), outputs):
                if not self._marks:
                    raise BadRow(self._rows_done + rows.start + row, message)
                outputs[-1][row] = messages.setdefault(message, len(messages) + 1)
            del outputs
        self._rows_done += count
        return stored, messages

    def columns_for(self, frame: Frame) -> Iterable[tuple[str, Added]]:
        """Each column's numbers are given up as the next is asked for."""
        stored, messages = self.values_for(frame)
        return ((name, self._present(kind, stored.pop(0), messages)) for name, kind in self._added)


def _for_pandas(added: Added) -> Any:
    pd = importlib.import_module("pandas")
    if isinstance(added, Words):
        if added.is_categorical:
            return pd.Categorical.from_codes(added.places - 1, added.words[1:])
        return pd.array(added.words, "string").take(added.places)
    if added.dtype.kind == "S":
        return pd.array([text.decode() or None for text in added.tolist()], "string")
    if added.dtype.kind == "f":
        return added
    return pd.arrays.IntegerArray(added, added == 0)


def _for_polars(added: Added) -> Any:
    pl = importlib.import_module("polars")
    if isinstance(added, Words):
        dtype = pl.Enum(added.words[1:]) if added.is_categorical else pl.String
        return pl.Series(added.words, dtype=dtype).gather(pl.Series(added.places))
    if added.dtype.kind == "f":
        return pl.Series(added, nan_to_null=True)
    values = pl.Series(added, dtype=pl.Binary).cast(pl.String) if added.dtype.kind == "S" else None
    values, empty = (pl.Series(added), 0) if values is None else (values, "")
    return pl.select(pl.when(values != empty).then(values)).to_series()


def _for_pyarrow(added: Added) -> Any:
    pa = importlib.import_module("pyarrow")
    if not isinstance(added, Words):
        if added.dtype.kind == "S":
            return pa.array(added, pa.binary(), mask=added == b"").cast(pa.string())
        return pa.array(added, mask=np.isnan(added) if added.dtype.kind == "f" else added == 0)
    if added.is_categorical:
        places = pa.array(added.places - 1, mask=added.places == 0)
        return pa.DictionaryArray.from_arrays(places, pa.array(added.words[1:]))
    return pa.array(added.words, pa.string()).take(added.places)


def _join(table: Any, added: Iterable[tuple[str, Added]]) -> Any:
    if is_from("pandas", "DataFrame", table):
        joined = table.copy(deep=False)
        series = importlib.import_module("pandas").Series
        for name, values in added:
            joined[name] = series(_for_pandas(values), table.index, copy=False)
        return joined
    if is_from("polars", "DataFrame", table):
        return table.hstack([_for_polars(values).alias(name) for name, values in added])
    for name, values in added:
        table = table.append_column(name, _for_pyarrow(values))
    return table


def frame_of(table: object) -> Frame:
    frame = as_frame(table)
    return frame_of_arrow(ArrowData(table)) if frame is None else frame


def annotate_table(table: Any, request: Request) -> Any:
    """Raises BadRow."""
    frame = frame_of(table)
    return _join(table, Annotator(frame, request).columns_for(frame))


def _annotate_stream(source: object, request: Request) -> Any:
    try:
        pa = importlib.import_module("pyarrow")
    except ImportError as error:
        raise ImportError("annotating a stream needs PyArrow: pip install pyarrow") from error
    reader = pa.RecordBatchReader.from_stream(source)
    batches = (batch for batch in reader if batch.num_rows)
    empty = pa.RecordBatch.from_pylist([], reader.schema)
    first = list(itertools.islice(batches, 1))  # its first row may decide between columns
    annotator = Annotator(frame_of(first[0] if first else empty), request)

    def annotate_batch(batch: Any) -> Any:
        try:
            return _join(batch, annotator.columns_for(frame_of(batch)))
        except BadRow as fault:
            raise fault.as_error() from None

    annotated = map(annotate_batch, itertools.chain(first, batches))
    return pa.RecordBatchReader.from_batches(annotate_batch(empty).schema, annotated)


def annotate(
    table: Any,
    hands: HandColumns | None = None,
    board: ColumnNames | None = None,
    *,
    add: str | Sequence[str] | None = None,
    game: str | None = None,
    mixed: bool = False,
    on_error: OnError = "stop",
) -> Any:
    """The table with the columns that `handrank annotate` adds, and nulls for its empty cells.

    A table of pandas, Polars or PyArrow gives one of its kind. Any other Arrow stream gives a
    pyarrow.RecordBatchReader, which annotates each batch as it is read.

    `hands` lists the hands' columns: a name for each hand, or a list of names. A dict names the
    hands. Without it, columns such as "hand" and "board" serve. A missing hand is out of the deal.
    `add` is of "rank", "category", "low_rank", "best", "description", "strength", "equity" and
    "winners". With on_error="mark", a last column, "error", has each bad row's message.
    """
    request = Request(hands, board, add, game, mixed, on_error)
    if any(is_from(*kind, table) for kind in _WHOLE_TABLES):
        try:
            return annotate_table(table, request)
        except BadRow as fault:
            raise fault.as_error() from None
    if not is_arrow(table) or is_from("pandas", "Series", table):
        raise TypeError(f"expected a DataFrame or an Arrow stream, not {type(table).__name__}")
    return _annotate_stream(table, request)
