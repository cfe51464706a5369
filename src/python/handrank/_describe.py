"""What a rank means, in words and in cards."""

import functools
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import arrow_column, is_from
from ._messages import name_row
from ._options import game_for, make_job
from ._types import Cards, Hands, OneHand

_CATEGORY, _DESCRIPTION = 0, 1


@functools.cache
def _words(game: str) -> NDArray[np.object_]:
    """The category and the description of each rank from 0, and last of NO_LOW."""
    return np.array(_core.describe_all(game), object)


def _as_ranks(given: Any, game: str) -> NDArray[Any]:
    """Ranks are what `rank` returns. The type decides, since small ranks are also card numbers."""
    if isinstance(given, int | np.integer) and not isinstance(given, bool):
        return np.asarray(given)
    if isinstance(getattr(given, "dtype", None), np.dtype) and given.dtype == np.uint16:
        return np.asarray(given)
    try:
        return np.asarray(_core.rank(given, game))
    except ValueError as error:
        if not isinstance(given, str):
            error.add_note("If these are ranks and not hands, pass them as a uint16 array.")
        raise


def _column_of_ranks(given: Any) -> NDArray[Any] | None:
    """The numbers of a Series or an Arrow array, with NaN for one that is missing."""
    column = arrow_column(given) if hasattr(given, "__array__") else None  # a stream is read once
    is_numbers = column is not None and column.kind in ("integer", "float")
    if is_from("pandas", "Series", given) and (is_numbers or given.dtype.kind in "iuf"):
        return np.asarray(given.astype(float) if given.hasnans else given)
    return np.asarray(given) if is_numbers else None


def _look_up(given: object, game: str, column: int) -> Any:
    numbers = _column_of_ranks(given)
    if numbers is None:
        return _word_ranks(_as_ranks(given, game), game, column)
    is_missing = np.isnan(numbers)
    found = _word_ranks(np.where(is_missing, 0, numbers), game, column)
    found[is_missing] = None
    return found


def _word_ranks(ranks: NDArray[Any], game: str, column: int) -> Any:
    words = _words(game)
    no_low, most = ranks == _core.NO_LOW, len(words) - 2
    unknown = (ranks < 0) | ((ranks > most) & ~no_low)
    if ranks.dtype.kind == "f":
        unknown |= ranks != np.floor(ranks)
    if unknown.any():
        first = int(np.argmax(unknown))
        row = name_row(first, ranks.shape)
        raise ValueError(f"{row}{game} has ranks 1 to {most}, not {ranks.flat[first]}")
    return words[np.where(no_low, -1, ranks.astype(np.intp)), column]


@overload
def describe(hands: int | np.integer[Any] | OneHand, game: str = "high") -> str: ...
@overload
def describe(hands: Hands, game: str = "high") -> NDArray[np.object_] | Any: ...
def describe(hands: object, game: str = "high") -> Any:
    """Describe a rank or a hand in words: "pair of nines, with king, seven and four kickers".

    An integer, a uint16 array or a Series of numbers is read as ranks. Anything else is read as
    hands, as in `rank`, so a list of integers is the card numbers of one hand. Many ranks or hands
    give an array of strings. Rank 0 gives "invalid", and a missing rank gives None. To describe the
    low rank of a hi-lo game, pass game="razz".
    """
    return _look_up(hands, game, _DESCRIPTION)


@overload
def category(hands: int | np.integer[Any] | OneHand, game: str = "high") -> str: ...
@overload
def category(hands: Hands, game: str = "high") -> NDArray[np.object_] | Any: ...
def category(hands: object, game: str = "high") -> Any:
    """Return the category of a rank or a hand, such as "pair". It takes what `describe` takes."""
    return _look_up(hands, game, _CATEGORY)


def explain(first: SupportsIndex | Cards, second: SupportsIndex | Cards, game: str = "high") -> str:
    """Say what decides between two ranks or two hands. Their order does not matter.

    >>> explain("9c 9d Kh 7s 4c", "9h 9s Qh 7d 4d")
    'both have a pair of nines; king kicker beats queen'
    """
    ranks = [_as_ranks(hand, game).item() for hand in (first, second)]
    for rank in ranks:
        _look_up(rank, game, _CATEGORY)  # refuses one that the game does not have
    return _core.explain(game, ranks[0], ranks[1])


def best_cards(
    hand: Cards, game: str | None = None, *, board: Cards | None = None, low: bool = False
) -> str:
    """Return the cards that make the best hand, most significant first, such as "AsAcKsKhQs".

    With `low=True` it is the low hand of a hi-lo game, or "" if there is none.
    """
    job = make_job(game_for(game, board), 1, low=low)
    return _core.best_cards(job, hand if board is None else (hand, board), board is not None)
