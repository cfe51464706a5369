"""Showdowns. The results have the keys of the command line's JSON as their attributes."""

import contextlib
import math
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain
from typing import Any, SupportsIndex, TypeAlias, cast

import numpy as np

from . import _core
from ._cards import as_text, one_for_each_player
from ._columns import is_missing
from ._options import game_for
from ._types import Cards

Amount: TypeAlias = SupportsIndex | float | Decimal


@dataclass(frozen=True, slots=True)
class Pot:
    """Seats count from 1. `low_winners` is empty if nobody has a low."""

    chips: int
    seats: list[int]
    winners: list[int]
    low_winners: list[int]
    reason: str


@dataclass(frozen=True, slots=True)
class Player:
    """What does not apply is None: the hand after a fold, a missing low, chips not given."""

    seat: int
    cards: str | None
    rank: int | None
    best: str | None
    description: str | None
    low_rank: int | None
    low_best: str | None
    low_description: str | None
    share: float
    chips: int | None
    returned: int | None
    payout: int | None
    wilds: str | None = None


@dataclass(frozen=True, slots=True)
class Showdown:
    """`winners`, `low_winners` and `reason` are those of the main pot, which is `pots[0]`.

    With several boards, `boards` has each one's ranks and its part of the pots.
    """

    winners: list[int]
    low_winners: list[int]
    reason: str
    pots: list[Pot]
    players: list[Player]
    boards: list["Showdown"] = field(default_factory=list)


def seats_of(mask: int) -> list[int]:
    return [seat + 1 for seat in range(mask.bit_length()) if mask >> seat & 1]


def _chips(amount: Amount, whose: str) -> int:
    is_whole = (
        isinstance(amount, float | np.floating | Decimal)
        and math.isfinite(amount)
        and amount == int(amount)
    )
    if not 0 <= (chips := int(amount) if is_whole else operator.index(cast(int, amount))) < 2**64:
        raise ValueError(f"{whose}: '{chips}' is not chips, which are 0 to 2**64 - 1")
    return chips


def _are_boards(board: Any, game: str) -> bool:
    """Whether it is a list of whole boards, and not of one board's cards or streets."""
    if isinstance(board, str | bytes) or not isinstance(board, Iterable):
        return False
    with contextlib.suppress(ValueError):  # which is worded when the board is read
        return min((len(_core.parse_cards(each, game)) for each in board), default=0) >= 3
    return False


def _stakes(players: list[str], chips: Iterable[Amount]) -> list[int]:
    stakes = [_chips(stake, f"player {seat}") for seat, stake in enumerate(chips, 1)]
    if len(stakes) != len(players):
        raise ValueError(f"{len(players)} players, but chips for {len(stakes)}")
    for seat, player in enumerate(players, 1):
        if "=" in player:
            raise ValueError(f"player {seat}: chips are given twice, after '=' and in chips=")
    return stakes


def _result(rows: "_core._Settled", boards: list[Showdown]) -> Showdown:
    pot_rows, player_rows = rows
    pots = [
        Pot(size, seats_of(seats), seats_of(winners), seats_of(low_winners), reason)
        for size, seats, winners, low_winners, reason in pot_rows
    ]
    seats = [
        Player(seat, cards or None, *high, *low, share, *stake, wilds)
        for seat, (cards, high, low, share, stake, wilds) in enumerate(player_rows, 1)
    ]
    return Showdown(pots[0].winners, pots[0].low_winners, pots[0].reason, pots, seats, boards)


def showdown(
    players: Iterable[Cards | None],
    board: Cards | Sequence[Cards] | None = None,
    *,
    game: str | None = None,
    chips: Iterable[Amount] | None = None,
    antes: Amount = 0,
    boards: Iterable[Cards] | None = None,
) -> Showdown:
    """Settle a hand: who wins, why, and what each seat is paid.

    A player is cards, or "fold" or None. All that each put in goes in `chips`, or after the cards
    as in "AsAh=50". List the players from the left of the button, since odd chips go to the
    earliest seats. The game is "holdem" with a board and "high" without, unless it is given.

    `antes` go into the main pot and are nobody's stake, as a big-blind ante is. To run it
    twice, or for a double board, give a list of boards as `board` or as `boards`.
    """
    game = game_for(game, board if boards is None else boards)
    if boards is None and _are_boards(board, game):
        board, boards = None, cast(Any, board)
    if boards is not None:
        if board is not None or isinstance(boards, str):
            raise TypeError("give one board as board=, or a list of them as boards=")
        board = " / ".join(as_text(each, f"board {i}", game) for i, each in enumerate(boards, 1))
    texts = [
        "fold" if player is None or is_missing(player) else as_text(player, f"player {seat}", game)
        for seat, player in enumerate(one_for_each_player(players), 1)
    ]
    whole, parts = _core.showdown(
        game,
        texts,
        [] if chips is None else _stakes(texts, chips),
        "" if board is None else as_text(cast(Cards, board), "the board", game),
        _chips(antes, "antes"),
    )
    return _result(whole, [_result(part, []) for part in parts])


_OwnRanks = Sequence[float | None] | Sequence[Sequence[float | None]]
_NO_HAND = 2**64 - 1


def _places(ranks: _OwnRanks, seats: int) -> list[list[int]]:
    """For each board, numbers in the same order that fit the C call."""
    rows: list[Any] = list(ranks)
    rows = [list(row) for row in rows] if rows and isinstance(rows[0], Iterable) else [rows]
    for row in rows:
        if len(row) != seats:
            raise ValueError(f"chips for {seats} players, but ranks for {len(row)}")
        if any(rank is not None and math.isnan(rank) for rank in row):
            raise ValueError("a rank is NaN; write None for a fold, or for no low")
    return [
        [
            _NO_HAND if rank is None else sum(1 for x in row if x is not None and x < rank)
            for rank in row
        ]
        for row in rows
    ]


def pay_pots(
    chips: Iterable[Amount],
    ranks: _OwnRanks,
    *,
    low_ranks: _OwnRanks | None = None,
    antes: Amount = 0,
) -> list[int]:
    """Each seat's payout by the rules of `showdown`, from your own ranks, in any game.

    The lowest rank wins. None is a fold, or in `low_ranks` no low. With several boards, give a list
    of ranks for each.
    """
    stakes = [_chips(stake, f"player {seat}") for seat, stake in enumerate(chips, 1)]
    highs = _places(ranks, len(stakes))
    if len({tuple(place == _NO_HAND for place in row) for row in highs}) > 1:
        raise ValueError("a player who has folded must be None on every board")
    lows = [[_NO_HAND] * len(stakes)] * len(highs)
    if low_ranks is not None:
        lows = _places(low_ranks, len(stakes))
    return _core.pay_pots(stakes, [*chain(*highs)], [*chain(*lows)], _chips(antes, "antes"))
