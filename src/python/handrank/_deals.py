"""The winners and the equities of arrays of deals.

Whole deals go straight to the library. Those with folds or padding, and the wording of faults, are
left to the annotator.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._annotate import Annotator, EquityOptions, Request
from ._cards import number_array
from ._columns import Column, column_of_numbers
from ._frames import Frame, Sample
from ._messages import BadRow, naming_rows
from ._options import checked_pad, game_for, make_job, stops_at_fault, thread_count
from ._rows import narrow
from ._types import Cards, OnError

_ROWS_BETWEEN_SIGNALS = 1 << 21


class Deals(NamedTuple):
    hands: NDArray[Any]  # (n, players, cards)
    boards: NDArray[Any]  # (n, cards), or (1, cards) for all
    folded: NDArray[np.bool_] | None  # (n, players)
    pad: int | None
    shape: tuple[int, ...]  # what n stands for

    @property
    def sizes(self) -> tuple[int, int, int]:
        return self.hands.shape[1], self.hands.shape[2], self.boards.shape[1]

    @property
    def are_whole(self) -> bool:
        return self.folded is None and self.pad is None

    def part(self, rows: slice) -> "Deals":
        boards = self.boards if len(self.boards) == 1 else self.boards[rows]
        return self._replace(hands=self.hands[rows], boards=boards)


def _as_deals(
    game: str, hands: ArrayLike, board: Any, folded: ArrayLike | None, pad: int | None
) -> Deals:
    seats = number_array("hands", hands)
    if seats.ndim < 2 or not 1 <= seats.shape[-2] <= _core.MAX_HANDS or seats.shape[-1] == 0:
        raise ValueError(
            f"hands must have the shape (n, players, cards), with 1 to {_core.MAX_HANDS} players, "
            f"not {seats.shape}"
        )
    shape, rows = seats.shape[:-2], math.prod(seats.shape[:-2])
    if board is None or isinstance(board, str | bytes):
        board = np.frombuffer(_core.parse_cards(board or ""), np.uint8)
    boards = number_array("board", board)
    if boards.ndim == 0 or boards.shape[:-1] not in (shape, ()):
        raise ValueError(
            f"board must be a single board, or one for each deal with the leading shape {shape}, "
            f"but its shape is {boards.shape}"
        )
    if folded is not None:
        folded = np.asarray(folded)
        if folded.dtype != np.bool_ or folded.shape not in (seats.shape[:-1], seats.shape[-2:-1]):
            raise ValueError(f"folded must be booleans of shape {seats.shape[:-1]}")
        folded = np.broadcast_to(folded, seats.shape[:-1]).reshape(rows, seats.shape[-2])
    return Deals(
        seats.reshape(rows, *seats.shape[-2:]),
        boards.reshape(rows if boards.ndim > 1 else 1, boards.shape[-1]),
        folded,
        checked_pad(pad, game),
        shape,
    )


def _annotate(
    deals: Deals, game: str, add: str, on_error: OnError, threads: int = 1
) -> list[NDArray[Any]]:
    """The added columns, without any of errors. Raises BadRow."""
    rows, players = deals.hands.shape[:2]
    columns: list[Column] = [
        column_of_numbers(
            deals.hands[:, seat], missing=None if deals.folded is None else deals.folded[:, seat]
        ).with_pad(deals.pad)
        for seat in range(players)
    ]
    if has_board := deals.boards.shape[1] > 0:
        repeats = rows if len(deals.boards) == 1 else None
        columns.append(column_of_numbers(deals.boards, repeats).with_pad(deals.pad))
    names = [f"player{seat + 1}" for seat in range(players)]
    frame = Frame([*names, "board"][: len(columns)], columns.__getitem__)
    request = Request(names, "board" if has_board else None, add, game, True, on_error)
    request = request._replace(equity=EquityOptions(threads=threads))
    annotator = Annotator(Sample(frame.names, []), request)
    return annotator.values_for(frame)[0][: players if add == "equity" else 1]


def _raise_fault(deals: Deals, game: str, add: str, row: int) -> None:
    try:
        _annotate(deals.part(slice(row, row + 1)), game, add, "stop")
    except BadRow as fault:
        raise BadRow(row, fault.args[1]) from None
    raise BadRow(row, "these cards are not a valid deal")


def _find_winners(deals: Deals, game: str, on_error: OnError) -> NDArray[np.uint64]:
    masks = np.empty(len(deals.hands), np.uint64)
    stops = stops_at_fault(on_error)
    for start in range(0, len(masks), _ROWS_BETWEEN_SIGNALS):
        rows = slice(start, start + _ROWS_BETWEEN_SIGNALS)
        part = deals.part(rows)
        invalid = None
        if deals.are_whole:
            cards = narrow(part.hands), narrow(part.boards)
            invalid = _core.winners(game, deals.sizes, *cards, masks[rows])
        if invalid is None:
            return _annotate(deals, game, "winners", on_error)[0].astype(np.uint64)
        if invalid and stops:
            _raise_fault(deals, game, "winners", start + int(np.argmin(masks[rows])))
    return masks


def winners(
    hands: ArrayLike,
    board: Cards | ArrayLike | None = None,
    game: str | None = None,
    *,
    folded: ArrayLike | None = None,
    pad: int | None = None,
    on_error: OnError = "stop",
) -> NDArray[np.uint64]:
    """Return a bit mask for each deal, in which bit i is set if player i has the best hand.

    For example, 0b101 means that players 0 and 2 tie. `hands` is card numbers of shape (n, players,
    cards), and no card may appear twice in a deal. `board` has the shape (n, cards), or is one
    board for all deals.

    `folded` is booleans of shape (n, players), and the cards of those players are ignored. `pad` is
    a number that means "no card", such as -1, so that boards may differ in size. A deal with no
    flop yet gives 0. A bad deal raises a ValueError, or with on_error="mark" also gives 0.
    """
    game = game_for(game, board)
    _core.check_job(make_job(game, 2))
    deals = _as_deals(game, hands, board, folded, pad)
    with naming_rows(deals.shape):
        return _find_winners(deals, game, on_error).reshape(deals.shape)


def _side_by_side(deals: Deals) -> NDArray[np.uint8]:
    """Copying each part as one item is several times as fast as np.hstack."""
    players, hand, board = deals.sizes
    parts = [(deals.hands, players * hand), (deals.boards, board)][: 2 if board else 1]
    rows = np.empty(len(deals.hands), [("", f"V{size}") for _, size in parts])
    for index, (cards, size) in enumerate(parts):
        rows[f"f{index}"] = narrow(cards).reshape(-1).view(f"V{size}")
    return rows.view(np.uint8)


def _find_equities(deals: Deals, game: str, threads: int, on_error: OnError) -> NDArray[np.float64]:
    stops = stops_at_fault(on_error)
    if not deals.are_whole:
        return np.stack(_annotate(deals, game, "equity", on_error, threads), axis=1)
    shares = np.empty(deals.hands.shape[:2])
    options = (b"", b"", threads, False, 0, 0.0, 0)
    _core.equities(game, deals.sizes, _side_by_side(deals), options, shares)
    if stops and np.isnan(shares.sum()):
        _raise_fault(deals, game, "equity", int(np.argmax(np.isnan(shares[:, 0]))))
    return shares


def equities(
    hands: ArrayLike,
    board: Cards | ArrayLike | None = None,
    game: str = "holdem",
    *,
    folded: ArrayLike | None = None,
    pad: int | None = None,
    on_error: OnError = "stop",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Return each player's average share of the pot over the cards to come, in shape (n, players).

    The arguments are those of `winners`, but a board may have 0 to 5 cards. If there is only one
    player, the opponent has a random hand. A folded player's equity is NaN. With on_error="mark",
    so are all those of a bad deal.
    """
    deals = _as_deals(game, hands, board, folded, pad)
    with naming_rows(deals.shape):
        shares = _find_equities(deals, game, thread_count(threads), on_error)
    return shares.reshape(*deals.shape, deals.sizes[0])
