"""What a rank means, in words and in cards."""

import functools
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._messages import reword_for_memory
from ._options import game_for, make_job
from ._rows import name_row
from ._types import Cards, Hands

_CATEGORY, _DESCRIPTION = 0, 1


@functools.cache
def _words(game: str) -> NDArray[np.object_]:
    """The category and the description of each rank from 0, and last of NO_LOW."""
    return np.array(_core.describe_all(game), object)


def _as_ranks(given: Any, game: str) -> NDArray[Any]:
    """Integers are ranks already; anything else is hands."""
    if not isinstance(given, str | bytes):
        items = given if isinstance(given, list | tuple) else None
        if items is None or all(isinstance(item, int | np.integer) for item in items):
            array = np.asarray(given)
            if array.dtype.kind in "iu":
                return array
    return np.asarray(_core.rank(given, game))


def _look_up(given: object, game: str, column: int) -> Any:
    words = _words(game)
    ranks = _as_ranks(given, game)
    no_low, most = ranks == _core.NO_LOW, len(words) - 2
    unknown = (ranks < 0) | ((ranks > most) & ~no_low)
    if unknown.any():
        first = int(np.argmax(unknown))
        row = name_row(first, ranks.shape)
        raise ValueError(f"{row}{game} has ranks 1 to {most}, not {ranks.flat[first]}")
    return words[np.where(no_low, -1, ranks.astype(np.intp)), column]


@overload
def describe(ranks: int | np.integer[Any] | str, game: str = "high") -> str: ...
@overload
def describe(ranks: Hands, game: str = "high") -> NDArray[np.object_] | Any: ...
def describe(ranks: object, game: str = "high") -> Any:
    """A rank, or a hand given as text, in words: "pair of nines, with king, seven and ...".

    Many give an array of strings. Integers are always ranks, never cards. Rank 0 is "invalid".
    The low of a hi-lo game is a rank of "razz".
    """
    return _look_up(ranks, game, _DESCRIPTION)


@overload
def category(ranks: int | np.integer[Any] | str, game: str = "high") -> str: ...
@overload
def category(ranks: Hands, game: str = "high") -> NDArray[np.object_] | Any: ...
def category(ranks: object, game: str = "high") -> Any:
    """As `describe`, but only the category: "pair"."""
    return _look_up(ranks, game, _CATEGORY)


def explain(first: SupportsIndex | str, second: SupportsIndex | str, game: str = "high") -> str:
    """What decides between two ranks, or two hands given as text, in either order."""
    ranks = [_as_ranks(hand, game).item() for hand in (first, second)]
    _look_up(ranks, game, _CATEGORY)
    return _core.explain(game, ranks[0], ranks[1])


def best_cards(
    hand: Cards, game: str | None = None, *, board: Cards | None = None, low: bool = False
) -> str:
    """The cards of one hand that play, in display order: "AsAcKsKhQs". Empty for no low."""
    job = make_job(game_for(game, board), 1, None, None, low=low)
    try:
        return _core.best_cards(job, hand if board is None else (hand, board), board is not None)
    except ValueError as error:
        raise ValueError(reword_for_memory(str(error))) from None
