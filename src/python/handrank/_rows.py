"""Whatever the caller passes as hands, seen as rows."""

import math
import numbers
from collections.abc import Iterable, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core


class Rows(NamedTuple):
    """`shape` is that of the results, and () for one hand."""

    items: NDArray[Any] | list[Any]
    shape: tuple[int, ...]

    @property
    def are_numbers(self) -> bool:
        """Whether `items` is an array of integers, with a row for each hand."""
        return isinstance(self.items, np.ndarray) and self.items.dtype.kind in "iu"

    def objects(self, start: int, stop: int) -> list[Any]:
        """These rows as Python objects. One hand stands for every row."""
        block = self.items[start:stop] if self.shape else self.items
        rows = block.tolist() if isinstance(block, np.ndarray) else block
        return rows if self.shape else rows * (stop - start)


def name_row(index: int, shape: tuple[int, ...]) -> str:
    """What goes before a message about this row."""
    if len(shape) > 1:
        return f"row {tuple(map(int, np.unravel_index(index, shape)))}: "
    return f"row {index}: " if shape else ""


def _count_cards(item: object) -> int:
    """How many cards an item of a list stands for: 0 if it is missing or unreadable."""
    if isinstance(item, str | bytes):
        try:
            return len(_core.parse_cards(item))
        except ValueError:
            return 0
    if isinstance(item, Sized):
        return 2
    return int(isinstance(item, numbers.Real) and item == item)  # NaN is pandas's missing value


def _is_one_hand(items: Iterable[object]) -> bool:
    """No hand has a single card, so a list of single cards can only be one hand."""
    has_a_card = False
    for count in map(_count_cards, items):
        if count > 1:
            return False
        has_a_card |= count == 1
    return has_a_card


def _rows_of_array(array: NDArray[Any]) -> Rows:
    if np.ma.is_masked(array):
        array = np.array(array.tolist(), object)  # None for each masked card
    array = np.asarray(array)
    if array.ndim == 0:
        return as_rows(array.item())
    is_objects = array.dtype.kind in "OSUT"
    if array.ndim == 1 and array.dtype.kind not in "iu":
        if array.size == 0 or (is_objects and not _is_one_hand(array)):
            return Rows(array, array.shape)
    if not is_objects and array.dtype.kind not in "iu":
        raise TypeError(f"cards must be integers or text, not {array.dtype}")
    shape = array.shape[:-1]
    return Rows(array.reshape(math.prod(shape), array.shape[-1]), shape)


def as_rows(hands: object) -> Rows:
    if isinstance(hands, str | bytes) or hands is None:
        return Rows([hands], ())
    if hasattr(hands, "__array__") or isinstance(hands, memoryview):
        return _rows_of_array(np.asanyarray(hands))
    if not isinstance(hands, Iterable):
        raise TypeError(f"hands must be text, a sequence or an array, not {type(hands).__name__}")
    items = hands if isinstance(hands, list) else list(hands)
    return Rows([items], ()) if _is_one_hand(items) else Rows(items, (len(items),))


def narrow(block: NDArray[Any]) -> NDArray[np.uint8]:
    """Integers as contiguous bytes, with no copy if they are already. No value wraps to a card."""
    unsigned = block.view(block.dtype.str.replace("i", "u"))  # a negative number becomes huge
    if unsigned.itemsize == 1:
        return np.ascontiguousarray(unsigned)
    cards = np.empty(block.shape, np.uint8)
    np.minimum(unsigned, 255, out=cards, casting="unsafe")
    return cards
