"""The values of all holdings on a board, as arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._cards import card_array, card_numbers
from ._equity import equity_options
from ._messages import name_row
from ._rows import narrow
from ._types import Cards

_COMBOS = 1326
_BOARDS_BETWEEN_SIGNALS = 1 << 12


def combos() -> NDArray[np.uint8]:
    """Return all 1326 two-card holdings as card numbers, with the lower card first.

    The arrays of `holding_strengths` and `holding_equities` are in this order.
    """
    higher, lower = np.tril_indices(52, -1)
    return np.stack([lower, higher], axis=1).astype(np.uint8)


class BoardValues(NamedTuple):
    """For each of our holdings, sums of the weights of the opponent's holdings.

    `wins` sums those that it beats, and `ties` those that it ties with. `totals` sums all that it
    can face, which are those that share no card with it or the board.
    """

    wins: NDArray[np.float32]
    ties: NDArray[np.float32]
    totals: NDArray[np.float32]


def _holdings(name: str, holdings: ArrayLike) -> NDArray[Any]:
    cards = card_array(name, holdings)
    if cards.ndim != 2 and cards.size > 0:
        raise ValueError(f"{name} must have the shape (holdings, cards), not {cards.shape}")
    return cards


class Board:
    """Our holdings and the opponent's on one board, prepared for repeated calls of `values`.

    The board has 3 to 5 cards, and no more are dealt. `ours` and `theirs` are lists of strings such
    as "AsKs", or arrays of card numbers of shape (holdings, cards). The game is hold'em, short deck
    or four-card Omaha. A holding that shares a card with the board is ignored, so the same lists
    work for every board. Threads may share a Board.

    >>> river = Board("2c7d9hJs3c", ours=["AsAh"], theirs=["AdAc", "KsQs", "9s9d"])
    >>> [sums.tolist() for sums in river.values([1, 0.5, 0.25])]
    [[0.5], [1.0], [1.75]]
    """

    def __init__(
        self, board: Cards, ours: ArrayLike, theirs: ArrayLike, *, game: str = "holdem"
    ) -> None:
        lists = _holdings("ours", ours), _holdings("theirs", theirs)
        sizes = {cards.shape[1] for cards in lists if cards.size} or {4 if game == "omaha" else 2}
        if len(sizes) > 1:
            raise ValueError("the holdings in ours and theirs must have the same number of cards")
        self._counts = [len(cards) if cards.size else 0 for cards in lists]
        our_cards, their_cards = (narrow(cards).tobytes() for cards in lists)
        board_cards = card_numbers(board, "the board", game)
        self._board = _core.create_board(game, board_cards, sizes.pop(), our_cards, their_cards)

    def values(self, weights: ArrayLike) -> BoardValues:
        """Return how much of the opponent's weight each of our holdings beats, ties and can face.

        `weights` has a weight for each of their holdings, and each result has a value for each of
        ours. For several weight vectors at once, pass the shape (theirs, vectors) to get the shape
        (ours, vectors). Weights must be finite and not negative, and are read as float32.
        """
        ours, theirs = self._counts
        given = np.require(weights, np.float32, ["C", "A"])
        if given.ndim not in (1, 2) or len(given) != theirs:
            raise ValueError(
                f"weights must have the shape ({theirs},) or ({theirs}, vectors), not {given.shape}"
            )
        out = np.empty((3, ours, *given.shape[1:]), np.float32)
        _core.board_values(self._board, given, given.shape[1] if given.ndim > 1 else 1, out)
        return BoardValues(out[0], out[1], out[2])


def _by_combo(weights: ArrayLike) -> NDArray[np.float64]:
    given: NDArray[np.float64] = np.require(weights, np.float64, ["C", "A"])
    if given.shape[-1:] != (_COMBOS,):
        raise ValueError(f"weights need a last axis of {_COMBOS}, but their shape is {given.shape}")
    return given


def holding_strengths(
    board: Cards | ArrayLike, weights: ArrayLike | None = None, *, game: str = "holdem"
) -> NDArray[np.float64]:
    """Return the fraction of a range that each holding beats on a board, with ties as half.

    The result has 1326 values, in the order of `combos()`. `board` is one board of 3 to 5 cards, or
    an array of boards, which gives 1326 values for each. No more cards are dealt.

    `weights` is the opponent's range, as 1326 weights in the same order: one range for all boards,
    or one for each. The default is a random hand. The result is NaN for a holding that shares a
    card with the board, or that blocks the whole range.
    """
    boards = card_array("board", board)
    shape, size = boards.shape[:-1], boards.shape[-1]
    given = np.empty(0) if weights is None else _by_combo(weights)
    if given.shape[:-1] not in ((), shape):
        raise ValueError(
            f"weights must have the shape ({_COMBOS},), or {(*shape, _COMBOS)} for a range "
            f"on each board, not {given.shape}"
        )
    strengths = np.empty((*shape, _COMBOS))
    rows = strengths.reshape(-1, _COMBOS)
    cards = narrow(boards).reshape(len(rows), size)
    for start in range(0, len(rows), _BOARDS_BETWEEN_SIGNALS):
        part = slice(start, start + _BOARDS_BETWEEN_SIGNALS)
        own = given if given.ndim == 1 else given.reshape(-1, _COMBOS)[part]
        if fault := _core.holding_strengths(game, cards[part], size, own, rows[part]):
            raise ValueError(name_row(start + fault[0], shape) + fault[1])
    return strengths


class HoldingEquities(NamedTuple):
    """The result of `holding_equities`. Both arrays have the shape (players, 1326).

    `frequencies` is the probability that the player has each holding, given the other players'
    ranges. `method` is "exact" or "sampled".
    """

    equities: NDArray[np.float64]
    frequencies: NDArray[np.float64]
    method: str


def holding_equities(
    weights: ArrayLike,
    board: Cards | None = None,
    *,
    game: str = "holdem",
    dead: Cards | None = None,
    exact: bool = False,
    trials: int | None = None,
    target_error: float | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> HoldingEquities:
    """Return each holding's equity against the other players' ranges, over the cards to come.

    `weights` has each player's range, in the shape (players, 1326) and the order of `combos()`. A
    weight is 0, or from 1e-9 to 1. The equity is NaN for a holding that can never be dealt, such as
    one with a weight of 0. The other arguments are those of `equity`.
    """
    given = _by_combo(weights)
    if given.ndim != 2:
        raise ValueError(f"weights must have the shape (players, {_COMBOS}), not {given.shape}")
    options = equity_options(game, board, dead, threads, exact, trials, target_error, seed)
    out = np.empty((2, *given.shape))
    method = _core.holding_equities(game, given, options, out)
    return HoldingEquities(out[0], out[1], method)
