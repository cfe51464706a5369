"""Numbers for the states of hold'em, in which states that differ only by suits are one."""

import operator
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._cards import card_array
from ._messages import name_row
from ._options import stops_at_fault
from ._rows import narrow
from ._types import OnError

_ROWS_BETWEEN_SIGNALS = 1 << 21
_INVALID = 2**32 - 1


def index_count(board_count: int) -> int:
    """The number of states with a board of 0, 3, 4 or 5 cards."""
    if count := _core.index_count(operator.index(board_count)):
        return count
    raise ValueError(f"board_size must be 0, 3, 4 or 5, not {board_count}")


def _fault_of(row: NDArray[Any]) -> str:
    cards: list[int] = row.tolist()
    if bad := [card for card in cards if not 0 <= card < 52]:
        return f"{bad[0]} is not a card number"
    twice = next(card for card in cards if cards.count(card) > 1)
    return f"{_core.format_cards([twice], 'holdem')} appears twice"


@overload
def index(cards: str, board: str | None = None, *, on_error: OnError = "stop") -> int: ...  # type: ignore[overload-overlap]
@overload
def index(
    cards: ArrayLike, board: ArrayLike | None = None, *, on_error: OnError = "stop"
) -> NDArray[np.uint32]: ...
def index(
    cards: ArrayLike, board: ArrayLike | None = None, *, on_error: OnError = "stop"
) -> int | NDArray[np.uint32]:
    """The suit-isomorphism index of each row: two hole cards, and then a board of 0, 3, 4 or 5.

    The numbers are those of Kevin Waugh's hand-isomorphism. `board` may give the boards apart: one
    for all rows, or one for each. A single row gives an int. A bad row raises a ValueError that
    names it; with on_error="mark" its index is 2**32 - 1.
    """
    rows = card_array("cards", cards)
    if board is not None:
        if rows.shape[-1] != 2:
            raise ValueError(f"with board=, each row must be two hole cards, not {rows.shape[-1]}")
        parts = [rows, card_array("board", board)]
        shape = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
        parts = [np.broadcast_to(narrow(part), (*shape, part.shape[-1])) for part in parts]
        rows = np.concatenate(parts, axis=-1)
    shape, width = rows.shape[:-1], rows.shape[-1]
    if not _core.index_count(width - 2):
        raise ValueError(
            f"each row must be two hole cards and a board of 0, 3, 4 or 5, not {width} cards"
        )
    stops = stops_at_fault(on_error)
    rows = rows.reshape(-1, width)
    indexes = np.empty(len(rows), np.uint32)
    for start in range(0, len(rows), _ROWS_BETWEEN_SIGNALS):
        part = slice(start, start + _ROWS_BETWEEN_SIGNALS)
        if _core.index(narrow(rows[part]), width - 2, indexes[part]) and stops:
            bad = start + int(np.argmax(indexes[part] == _INVALID))
            raise ValueError(name_row(bad, shape) + _fault_of(rows[bad]))
    return indexes.reshape(shape) if shape else int(indexes[0])


def unindex(
    indices: ArrayLike, board_count: int, *, on_error: OnError = "stop"
) -> NDArray[np.uint8]:
    """A row of cards for each index: always the same one of the rows that have it.

    An index that is not below `index_count` raises a ValueError; with on_error="mark" its cards
    are 255.
    """
    count = index_count(board_count)
    given = np.asarray(indices)
    if given.dtype.kind not in "iu" and given.size > 0:
        raise TypeError(f"indices must be integers, not {given.dtype}")
    stops = stops_at_fault(on_error)
    numbers = given.reshape(-1)
    cards = np.empty((len(numbers), 2 + board_count), np.uint8)
    for start in range(0, len(numbers), _ROWS_BETWEEN_SIGNALS):
        part = slice(start, start + _ROWS_BETWEEN_SIGNALS)
        is_bad = (numbers[part] < 0) | (numbers[part] >= count)
        checked = numbers[part].astype(np.uint32)
        checked[is_bad] = _INVALID
        if _core.unindex(checked, board_count, cards[part]) and stops:
            bad = start + int(np.argmax(is_bad))
            row = name_row(bad, given.shape)
            raise ValueError(f"{row}{numbers[bad]} is not an index from 0 to {count - 1}")
    return cards.reshape(*given.shape, 2 + board_count)


def canonical_boards(board_count: int) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """One board of 3, 4 or 5 cards for each class up to suits, and the size of each class."""
    boards, multiplicities = _core.canonical_boards(operator.index(board_count))
    if not boards:
        raise ValueError(f"board_size must be 3, 4 or 5, not {board_count}")
    cards = np.frombuffer(boards, np.uint8).reshape(-1, board_count)
    return cards, np.frombuffer(multiplicities, np.uint32)
