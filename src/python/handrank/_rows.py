"""Whatever the caller passes as hands, seen as rows."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import (
    ArrowData,
    Column,
    arrow_column,
    column_of_numbers,
    contiguous,
    is_arrow,
    is_from,
)
from ._frames import Frame, Sample, as_frame, frame_of_dict
from ._options import Job
from ._roles import Division, divide_frame, without_ids


class Columns(NamedTuple):
    """Columns side by side. If `are_lines`, there is one, and its cells are the rows."""

    each: list[Column]
    are_lines: bool
    names: Sequence[str] = ()

    def row(self, index: int) -> Any:
        cells = [column[index] for column in self.each]
        if self.are_lines:
            return cells[0]
        return [item for cell in cells for item in (cell if isinstance(cell, list) else [cell])]


class Rows(NamedTuple):
    """`shape` is that of the results, and () for one hand."""

    items: NDArray[Any] | list[Any] | Columns
    shape: tuple[int, ...]

    @property
    def are_numbers(self) -> bool:
        """Whether `items` is an array of integers, with a row for each hand."""
        return isinstance(self.items, np.ndarray) and self.items.dtype.kind in "iu"

    def objects(self, start: int, stop: int) -> list[Any]:
        """These rows as Python objects. One hand stands for every row."""
        if isinstance(self.items, Columns):
            return [self.items.row(index) for index in range(start, stop)]
        block = self.items[start:stop] if self.shape else self.items
        rows = block.tolist() if isinstance(block, np.ndarray) else block
        return rows if self.shape else rows * (stop - start)


def _count_cards(item: object) -> int:
    """How many cards an item of a list stands for: 0 if it is missing or unreadable."""
    if isinstance(item, str | bytes):
        try:
            return len(_core.parse_cards(item, "joker"))
        except ValueError:
            return 0
    if isinstance(item, Sized):
        return 2
    return int(isinstance(item, numbers.Real) and item == item)  # NaN is pandas's missing value


def _is_one_hand(items: Iterable[object]) -> bool:
    """A list of single cards is one hand, even in `partial`, where each could be one."""
    has_a_card = False
    for count in map(_count_cards, items):
        if count > 1:
            return False
        has_a_card |= count == 1
    return has_a_card


def _unmasked(array: NDArray[Any]) -> NDArray[Any]:
    """With None for each masked card."""
    return np.array(array.tolist(), object) if np.ma.is_masked(array) else np.asarray(array)


def _rows_of_cards(array: NDArray[Any]) -> Rows:
    shape = array.shape[:-1]
    cards = array.reshape(math.prod(shape), array.shape[-1])
    return Rows(
        Columns([column_of_numbers(cards)], True) if cards.dtype.kind == "f" else cards, shape
    )


def rows_of_block(array: NDArray[Any]) -> Rows:
    """A part of a larger array, which is never one hand."""
    array = _unmasked(array)
    return Rows(array, array.shape) if array.ndim == 1 else _rows_of_cards(array)


def _rows_of_array(array: NDArray[Any]) -> Rows:
    array = _unmasked(array)
    if array.ndim == 0:
        return as_rows(array.item())
    if array.dtype.kind == "f" and np.isnan(array).any():  # integers, until one went missing
        return as_rows(list(column_of_numbers(array))) if array.ndim == 1 else _rows_of_cards(array)
    is_objects = array.dtype.kind in "OSUT"
    if array.ndim == 1 and array.dtype.kind not in "iu":
        if array.size == 0 or (is_objects and not _is_one_hand(array)):
            return Rows(array, array.shape)
    if not is_objects and array.dtype.kind not in "iu":
        raise TypeError(f"cards must be integers or text, not {array.dtype}")
    return _rows_of_cards(array)


def _rows_of_column(column: Column) -> Rows:
    if column.kind == "float" and len(column) and None not in column:
        raise TypeError("cards must be integers or text, not floats")
    if _is_one_hand(column):
        return Rows([list(column)], ())
    return Rows(Columns([column], True), (len(column),))


def _is_nested_array(series: Any) -> bool:
    """Polars's form of an array of (n, players, cards)."""
    return is_from("polars", "Series", series) and len(getattr(series.dtype, "shape", ())) > 1


def as_rows(hands: object) -> Rows:
    if isinstance(hands, str | bytes) or hands is None:
        return Rows([hands], ())
    if (column := None if _is_nested_array(hands) else arrow_column(hands)) is not None:
        return _rows_of_column(column)
    if hasattr(hands, "__array__") or isinstance(hands, memoryview):
        return _rows_of_array(np.asanyarray(hands))
    if not isinstance(hands, Iterable):
        raise TypeError(f"hands must be text, a sequence or an array, not {type(hands).__name__}")
    items = hands if isinstance(hands, list) else list(hands)
    return Rows([items], ()) if _is_one_hand(items) else Rows(items, (len(items),))


def _refuse_floats(frame: Frame, division: Division) -> None:
    """Floats are taken only as what pandas makes of integers when one is missing."""
    places = [place for group in division.groups for place in group]
    floats = [place for place in places if _is_floats(frame.series(place))]
    if floats and len(frame.cards(floats[0])) and all(None not in frame.cards(i) for i in floats):
        raise TypeError(
            f"cards must be integers or text, but column {frame.names[floats[0]]!r} holds floats"
        )


def _is_floats(series: Any) -> bool:
    """By its type. Python's integers among objects are read as floats, and are not."""
    column = series if isinstance(series, Column) else arrow_column(series)
    if column is None:
        return getattr(getattr(series, "dtype", None), "kind", "") == "f"
    return column.kind == "float"


def parts_of_frame(job: Job, frame: Frame, division: Division) -> list[Rows]:
    division.warn_of_ignored(job, frame)
    # Groups within a cell matter only where a row has parts.
    has_parts = job.hands == 2 or _core.takes_board(job.game)
    parts = []
    for group in division.groups:
        columns = list(map(frame.cards, group))
        are_lines = len(group) == 1 and (has_parts or columns[0].kind != "text")
        names = [frame.names[place] for place in group]
        parts.append(Rows(Columns(columns, are_lines, names), (len(columns[0]),)))
    return parts


def as_table(argument: Any) -> Frame | Column | None:
    """A stream can be read only once, so one that is no table gives its column."""
    if isinstance(argument, Frame | Column):
        return argument
    # A dict whose keys are cards, as parse_range gives, is those hands.
    if isinstance(argument, Mapping) and argument and not any(map(_count_cards, argument)):
        return frame_of_dict(argument)
    frame = as_frame(argument)
    is_series = is_from("pandas", "Series", argument) or is_from("polars", "Series", argument)
    if frame is not None or is_series or not is_arrow(argument):
        return frame
    data = ArrowData(argument)
    if data.names is not None:
        return Frame(data.names, data.column)
    return None if (column := data.column()).kind == "other" else column


def only_table(given: Sequence[object]) -> Frame:
    if len(given) > 1 or not isinstance(frame := as_table(given[0]), Frame):
        raise TypeError(
            "na= and dry_run= work only when the sole input is a table with the hands and any board"
        )
    return frame


def as_parts(job: Job, argument: object, is_alone: bool) -> list[Rows]:
    """A table that is the only argument may hold several parts: the hands, and then any board."""
    table = as_table(argument)
    if table is None and is_alone and job.hands == 2 and _is_nested_array(argument):
        table = ArrowData(argument).column()
    if not isinstance(table, Frame):
        return [as_rows(argument) if table is None else _rows_of_column(table)]
    if is_alone or not table.names:
        division = divide_frame(job, Sample(table.names, [table]))
    else:
        division = Division([without_ids(table.names)], False)
    _refuse_floats(table, division)
    return parts_of_frame(job, table, division)


def without_padding(part: Rows, pad: int) -> Rows:
    if part.are_numbers and part.shape:
        column = column_of_numbers(np.asarray(part.items)).with_pad(pad)
        return Rows(Columns([column], True), part.shape)
    if isinstance(part.items, Columns):
        for column in part.items.each:
            column.with_pad(pad)
        return part

    def strip(row: Any) -> Any:
        if not isinstance(row, list | tuple | np.ndarray):
            return row
        return [card for card in row if not (isinstance(card, int | np.integer) and card == pad)]

    return Rows(list(map(strip, part.objects(0, math.prod(part.shape)))), part.shape)


def spread_over_players(board: Rows, shape: tuple[int, ...]) -> Rows:
    """Boards for (n,) or (n, 1) deals, repeated for hands of (n, players). Others stay."""
    if len(shape) < 2 or board.shape not in (shape[:-1], (*shape[:-1], 1)):
        return board
    if isinstance(board.items, np.ndarray):
        return Rows(np.repeat(board.items, shape[-1], axis=0), shape)
    each = board.objects(0, math.prod(board.shape))
    return Rows([cards for cards in each for _ in range(shape[-1])], shape)


def as_columns(part: Rows, start: int, count: int) -> Columns:
    """So many rows of numbers. Columns come whole."""
    if isinstance(part.items, Columns):
        return part.items
    cards = np.asarray(part.items)
    block = cards[start : start + count] if part.shape else cards
    return Columns([column_of_numbers(block, None if part.shape else count)], False)


def narrow(block: NDArray[Any]) -> NDArray[np.uint8]:
    """Integers as contiguous bytes, with no copy if they are already. No value wraps to a card."""
    unsigned = block.view(block.dtype.str.replace("i", "u"))  # a negative number becomes huge
    if unsigned.itemsize == 1:
        return contiguous(unsigned)
    cards = np.empty(block.shape, np.uint8)
    np.minimum(unsigned, 255, out=cards, casting="unsafe")
    return cards
