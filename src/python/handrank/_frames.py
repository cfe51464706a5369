"""The tables of pandas, Polars and Arrow, and which of their columns hold cards."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import ArrowData, Column, arrow_column, cell_text, is_from
from ._options import Job, result_type

Cells: TypeAlias = Column | NDArray[Any]

# What pandas calls an index that went through CSV or Arrow.
_SAVED_INDEX = re.compile(r"Unnamed: 0|__index_level_\d+__")


class Frame(NamedTuple):
    names: list[str]
    first_row: list[Any]  # empty if there is none
    cells: Callable[[int], Cells]

    def first_texts(self) -> list[str]:
        texts = (cell_text(cell, "high") for cell in self.first_row)
        return [text.encode(errors="replace").decode() for text in texts]


def _cells_of(series: Any) -> Cells:
    column = arrow_column(series)
    return np.asarray(series) if column is None else column


def frame_of_arrow(data: ArrowData) -> Frame:
    names = data.names or []
    columns = [data.column(i) for i in range(len(names))]
    return Frame(names, [column[0] for column in columns if len(column)], columns.__getitem__)


def as_frame(table: Any) -> Frame | None:
    """For pandas and Polars, whose export of a whole table may copy columns that are not needed."""
    if is_from("pandas", "DataFrame", table):
        first = [table.iat[0, i] for i in range(table.shape[1] if len(table) else 0)]
        return Frame(list(map(str, table.columns)), first, lambda i: _cells_of(table.iloc[:, i]))
    if is_from("polars", "DataFrame", table):
        first = list(table.row(0)) if len(table) else []
        return Frame(table.columns, first, lambda i: _cells_of(table.to_series(i)))
    return None


def _choose(job: Job, frame: Frame, hidden: list[int]) -> tuple[bool, list[tuple[int, int]]]:
    """Whether roles chose, and each column's place and part. Hidden columns have no role."""
    names = [
        "_" if i in hidden else "index" if _SAVED_INDEX.fullmatch(name) else name
        for i, name in enumerate(frame.names)
    ]
    return _core.choose_columns(job, names, frame.first_texts())


def without_ids(job: Job, frame: Frame) -> list[tuple[int, int]]:
    """Every other column with its part, the board's last."""
    hidden: list[int] = []
    while (choice := _choose(job, frame, hidden))[0]:
        hidden += [place for place, part in choice[1] if part != _core.THE_BOARD]
    return choice[1] or [(place, 0) for place in range(len(frame.names))]


def _spells_cards(cell: object, game: str) -> bool:
    try:
        return isinstance(cell, str) and len(_core.parse_cards(cell, game)) > 0
    except ValueError:
        return False


def _refuse_stray_numbers(job: Job, frame: Frame, others: list[int], board: list[int]) -> None:
    """Where text makes a whole row, a number beside it is more likely a key than a card."""
    row = frame.first_row
    numbers = [i for i in others if row and isinstance(row[i], int | float | np.number)]
    numbers = [i for i in numbers if row[i] == row[i]]  # NaN may stand for text
    if numbers:
        rest = [cell_text(row[i], job.game) for i in others + board if i not in numbers]
        result = np.empty(1, result_type(job))
        if rest and _core.score_objects(job, [rest], False, result, True) is None:
            raise ValueError(
                f"column {frame.names[numbers[0]]!r} holds numbers, and the others a whole row of "
                "cards; pass only the columns of cards"
            )


def divide_frame(job: Job, frame: Frame) -> list[list[int]]:
    """The columns of each hand and of any board, or one list of all where counting must divide."""
    has_roles, roles = _choose(job, frame, [])
    named = [place for place, part in roles if has_roles and part != _core.THE_BOARD]
    chosen = without_ids(job, frame)
    board = [place for place, part in (roles if has_roles else chosen) if part == _core.THE_BOARD]
    others = [place for place, _ in chosen if place not in named + board]
    if has_roles:
        # Cards under another name, such as "community", are part of the row all the same.
        row = frame.first_row
        is_whole = bool(board) or job.hands == 2 and not _core.takes_board(job.game)
        others = [i for i in others if row and not is_whole and _spells_cards(row[i], job.game)]
    else:
        _refuse_stray_numbers(job, frame, others, board)
    hands = named + others
    if board and _core.takes_board(job.game) and job.hands in (1, len(hands)):
        return [hands, board] if job.hands == 1 else [hands[:1], hands[1:], board]
    columns = hands + board
    first = frame.first_row[columns[0]] if frame.first_row else ""
    has_parts = job.hands == 2 or _core.takes_board(job.game)
    if has_parts and 2 <= len(columns) <= job.hands + 1 and not isinstance(first, int | np.integer):
        return [[place] for place in columns]
    return [columns]
