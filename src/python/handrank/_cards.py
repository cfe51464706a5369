"""Cards to and from text, and dealing."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._columns import arrow_column
from ._options import make_job, optional_count
from ._types import Cards

_Player = TypeVar("_Player")

_DEALS_BETWEEN_SIGNALS = 1 << 18


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Say in a ValueError whose cards it is about."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def as_text(cards: Cards, name: str, game: str) -> str:
    """Text stays as it is, since it may hold more than cards: chips, or a range."""
    with naming(name):
        return cards if isinstance(cards, str) else _core.format_cards(cards, game)


def card_numbers(cards: Cards | None, name: str, game: str) -> bytes:
    with naming(name):
        return b"" if cards is None else _core.parse_cards(cards, game)


def _stacked(cells: Any) -> Any:
    """A column of lists, which NumPy holds as objects, as lists of lists."""
    is_objects = isinstance(cells, np.ndarray) and cells.dtype.kind == "O"
    return list(map(_stacked, cells)) if is_objects else cells


def number_array(name: str, cards: ArrayLike) -> NDArray[Any]:
    array = np.asarray(_stacked(np.asarray(cards)))
    if np.ma.is_masked(cards):
        raise TypeError(f"{name} must not have masked values: use .filled(-1) and pad=-1")
    if array.dtype.kind not in "iu" and array.size > 0:
        raise TypeError(f"{name} must be card numbers, not {array.dtype}")
    return array if array.size > 0 else array.astype(np.uint8)


def card_array(name: str, cards: Any) -> NDArray[Any]:
    """Card numbers along a last axis, from such an array, a text, or texts of one size."""
    given = np.asarray(cards, object) if isinstance(cards, str | bytes) else np.asarray(cards)
    if given.size > 0 and isinstance(given.flat[0], str | bytes):
        rows = [card_numbers(text, name, "holdem") for text in given.ravel().tolist()]
        if len({len(row) for row in rows}) > 1:
            raise ValueError(f"{name}: every row must have the same number of cards")
        numbers = np.frombuffer(b"".join(rows), np.uint8)
        is_one_row = given.ndim > 0 and len(rows[0]) == 1
        return numbers.reshape(given.shape if is_one_row else (*given.shape, len(rows[0])))
    array = number_array(name, cards if np.ma.is_masked(cards) else given)
    if array.ndim == 0:
        raise ValueError(f"{name} must be rows of cards, not one number")
    return array


def one_for_each_player(players: Iterable[_Player]) -> Iterable[_Player]:
    if isinstance(players, str | bytes):
        raise TypeError("players must be a list with one item per player, such as ['AsAh', 'KsKh']")
    column = arrow_column(players)
    return players if column is None else column


def parse_cards(cards: Cards, *, game: str = "high") -> list[int]:
    """Convert cards to card numbers, which are 4 * face + suit.

    Any spelling that the command line reads will do. The jokers are 52 and 53, and need a `game`
    that has them.

    >>> parse_cards("2c 10d AS")
    [0, 33, 51]
    """
    return list(_core.parse_cards(cards, game))


def format_cards(cards: Cards, *, game: str = "high") -> str:
    """Convert card numbers to text: [51, 45] gives "AsKd". Jokers need a `game` that has them."""
    return _core.format_cards(cards, game)


def deal(
    count: int,
    *,
    seed: int | None = None,
    hands: int = 2,
    game: str = "high",
    hand_size: int | None = None,
    board_size: int | None = None,
    first: int = 0,
) -> NDArray[np.uint8]:
    """Deal `count` rows of card numbers, each from a fresh deck: the hands, then any board.

    The default of two hands per row suits `compare`, and `hands=1` suits `rank`. With a seed, the
    rows are those of `handrank deal`, starting at row number `first`. Without one, every call gives
    different rows. The sequence can be predicted, so do not use it to play for money.
    """
    job = make_job(game, optional_count("hands", hands, 2), hand_size, board_size)
    rows = optional_count("count", count, 2**63 - 1, least=0)
    first = optional_count("first", first, 2**64 - 1 - rows, least=0)
    seed = secrets.randbits(64) if seed is None else optional_count("seed", seed, 2**64 - 1, 0)
    cards = np.empty((rows, _core.deal_width(job)), np.uint8)
    for start in range(0, rows, _DEALS_BETWEEN_SIGNALS):
        block = cards[start : start + _DEALS_BETWEEN_SIGNALS]
        _core.deal(game, seed, first + start, cards.shape[1], block)
    return cards
