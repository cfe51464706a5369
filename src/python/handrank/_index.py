"""The suit-isomorphism index, which gives hold'em states that differ only in suits one number."""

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


def index_count(board_size: int) -> int:
    """Return the number of different indices for a board of 0, 3, 4 or 5 cards."""
    if count := _core.index_count(operator.index(board_size)):
        return count
    raise ValueError(f"board_size must be 0, 3, 4 or 5, not {board_size}")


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
    """Return the suit-isomorphism index of two hole cards and a board of 0, 3, 4 or 5 cards.

    Rows that differ only by a permutation of the suits get the same index. The numbers are those of
    Kevin Waugh's hand-isomorphism library.

    >>> index("AsKs", "2s7d9h") == index("AhKh", "2h7c9d")
    True

    Each row of `cards` is the hole cards and then the board. Or pass the board separately as
    `board`: one for all rows, or one for each. A single row gives an int, and many give an array. A
    bad row raises a ValueError that names it, or with on_error="mark" gets the index 2**32 - 1.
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
    indices: ArrayLike, board_size: int, *, on_error: OnError = "stop"
) -> NDArray[np.uint8]:
    """Return a row of card numbers for each index: two hole cards, and then the board.

    Many rows share an index, and this always returns the same one of them. An index that is not
    below `index_count(board_size)` raises a ValueError, or with on_error="mark" gives cards of 255.
    """
    count = index_count(board_size)
    given = np.asarray(indices)
    if given.dtype.kind not in "iu" and given.size > 0:
        raise TypeError(f"indices must be integers, not {given.dtype}")
    stops = stops_at_fault(on_error)
    numbers = given.reshape(-1)
    cards = np.empty((len(numbers), 2 + board_size), np.uint8)
    for start in range(0, len(numbers), _ROWS_BETWEEN_SIGNALS):
        part = slice(start, start + _ROWS_BETWEEN_SIGNALS)
        is_bad = (numbers[part] < 0) | (numbers[part] >= count)
        checked = numbers[part].astype(np.uint32)
        checked[is_bad] = _INVALID
        if _core.unindex(checked, board_size, cards[part]) and stops:
            bad = start + int(np.argmax(is_bad))
            row = name_row(bad, given.shape)
            raise ValueError(f"{row}{numbers[bad]} is not an index from 0 to {count - 1}")
    return cards.reshape(*given.shape, 2 + board_size)


def canonical_boards(board_size: int) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """Return all boards of 3, 4 or 5 cards that differ by more than a permutation of the suits.

    The second array says how many boards each one stands for. For example, there are 1755 such
    flops, and their counts add up to 22100.
    """
    boards, multiplicities = _core.canonical_boards(operator.index(board_size))
    if not boards:
        raise ValueError(f"board_size must be 3, 4 or 5, not {board_size}")
    cards = np.frombuffer(boards, np.uint8).reshape(-1, board_size)
    return cards, np.frombuffer(multiplicities, np.uint32)
