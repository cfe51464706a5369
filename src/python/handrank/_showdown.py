"""Showdowns. The results have the keys of the command line's JSON as their attributes."""

import contextlib
import math
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, SupportsIndex, TypeAlias, cast

import numpy as np

from . import _core
from ._cards import as_text, one_for_each_player
from ._columns import is_missing
from ._messages import warn
from ._options import choice, game_for
from ._types import Cards

Amount: TypeAlias = SupportsIndex | float | Decimal
OddChips: TypeAlias = Literal["spread", "first"]
# An int, or a Decimal where the amounts had decimals. Any spares callers with whole chips a check.
Chips: TypeAlias = int | Any


@dataclass(frozen=True, slots=True)
class Pot:
    """The main pot or a side pot.

    `seats` are those that can win it, counted from 1. `chips` is its size after `rake` was taken.
    `low_winners` is empty if nobody has a low.
    """

    chips: Chips
    seats: list[int]
    winners: list[int]
    low_winners: list[int]
    reason: str
    rake: Chips = 0


@dataclass(frozen=True, slots=True)
class Player:
    """One seat's hand and result.

    A field that does not apply is None: the hand's fields after a fold, the `low_` fields without a
    low, and the amounts if no chips were given. `chips` is what the player put in, and `returned`
    is an uncalled bet. `expected` is set only with ev=True. If hands meet before the flop, there is
    no winner yet, so `payout` is None and `share` is NaN.
    """

    seat: int
    cards: str | None
    rank: int | None
    best: str | None
    description: str | None
    low_rank: int | None
    low_best: str | None
    low_description: str | None
    share: float
    chips: Chips | None
    returned: Chips | None
    payout: Chips | None
    wilds: str | None = None
    mucked: bool = False
    expected: float | None = None


@dataclass(frozen=True, slots=True)
class Showdown:
    """The result of `showdown`.

    `winners`, `low_winners` and `reason` are those of the main pot, which is `pots[0]`. If there
    are several boards, `boards` has a Showdown for each, with its ranks and its part of the pots.
    """

    winners: list[int]
    low_winners: list[int]
    reason: str
    pots: list[Pot]
    players: list[Player]
    boards: list["Showdown"] = field(default_factory=list)


def seats_of(mask: int) -> list[int]:
    return [seat + 1 for seat in range(mask.bit_length()) if mask >> seat & 1]


def _amount_text(amount: Amount, whose: str) -> str:
    """A float is the shortest decimal that stands for it, so 0.1 is a tenth."""
    if isinstance(amount, float | np.floating):
        is_whole = math.isfinite(amount) and amount == int(amount)
        number = Decimal(int(amount)) if is_whole else Decimal(str(amount))
    else:
        number = amount if isinstance(amount, Decimal) else Decimal(operator.index(amount))
    if not (number.is_finite() and 0 <= number < 2**64):
        raise ValueError(f"{whose}: '{amount}' is not an amount: give a number from 0 to 2**64 - 1")
    # Zeros past the cents would read as thousands, as in "1.500".
    whole, point, decimals = f"{number.copy_abs():f}".partition(".")
    return whole + point + decimals[:2] + decimals[2:].rstrip("0")


def _chips(text: str) -> Chips:
    return Decimal(text) if "." in text else int(text)


def _are_boards(board: Any, game: str) -> bool:
    """Whether it is a list of whole boards, and not of one board's cards or streets."""
    if isinstance(board, str | bytes) or not isinstance(board, Iterable):
        return False
    with contextlib.suppress(ValueError):  # which is reported when the board is read
        return min((len(_core.parse_cards(each, game)) for each in board), default=0) >= 3
    return False


def _stakes(
    chips: Iterable[Amount], antes: Amount, rake: Amount, odd_chips: OddChips
) -> "_core._Stakes":
    choice("odd_chips", odd_chips, ("spread", "first"))
    stakes = [_amount_text(stake, f"player {seat}") for seat, stake in enumerate(chips, 1)]
    return stakes, _amount_text(antes, "antes"), _amount_text(rake, "rake"), odd_chips == "first"


def _check_one_stake_each(players: list[str], stakes: list[str]) -> None:
    if len(stakes) != len(players):
        raise ValueError(f"{len(players)} players, but chips for {len(stakes)}")
    for seat, player in enumerate(players, 1):
        if "=" in player:
            raise ValueError(f"player {seat}: chips are given twice, after '=' and in chips=")


def _player(seat: int, row: "_core._Seat") -> Player:
    cards, high, low, share, stake, wilds, mucked, expected = row
    chips, returned, payout = (None if text is None else _chips(text) for text in stake)
    mean = float(expected) if expected else None
    return Player(
        seat, cards or None, *high, *low, share, chips, returned, payout, wilds, mucked, mean
    )


def _result(rows: "_core._Settled", boards: list[Showdown]) -> Showdown:
    pot_rows, player_rows = rows
    pots = [
        Pot(_chips(size), seats_of(seats), seats_of(high), seats_of(low), reason, _chips(rake))
        for size, seats, high, low, reason, rake in pot_rows
    ]
    seats = [_player(seat, row) for seat, row in enumerate(player_rows, 1)]
    return Showdown(pots[0].winners, pots[0].low_winners, pots[0].reason, pots, seats, boards)


def showdown(
    players: Iterable[Cards | None],
    board: Cards | Sequence[Cards] | None = None,
    *,
    game: str | None = None,
    chips: Iterable[Amount] | None = None,
    antes: Amount = 0,
    boards: Iterable[Cards] | None = None,
    rake: Amount = 0,
    odd_chips: OddChips = "spread",
    ev: bool = False,
) -> Showdown:
    """Settle a hand: who wins, why, and what each seat is paid.

    >>> hand = showdown(["AsAh", "KsKh", "fold"], "2c7d9hJs3c", chips=[50, 80, 20])
    >>> [player.payout for player in hand.players]
    [120, 30, 0]

    A player is cards, "fold" or None, or "muck" for one who stayed to the end but showed no cards.
    List the players from the left of the button, because odd chips go to the earliest seats. The
    default game is "holdem" with a board, and "high" without. To run it twice, or for a double
    board, pass a list of boards as `board` or `boards`.

    - `chips` is the total that each player put in. It may instead follow the cards, as in
      "AsAh=50". If any amount has decimals, the amounts in the result are Decimals.
    - `antes` is dead money that goes into the main pot, such as a big-blind ante.
    - `rake` comes out of the pots in proportion to their sizes.
    - odd_chips="spread" gives nobody a second odd chip of a pot before each tied winner has one.
      With "first", each board and each half of a hi-lo pot starts again from the earliest seat.
    - ev=True adds each seat's `expected` payout over the cards to come, even before the flop.
    """
    game_may_change = game is None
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
    stakes = _stakes([] if chips is None else chips, antes, rake, odd_chips)
    if chips is not None:
        _check_one_stake_each(texts, stakes[0])
    board_text = "" if board is None else as_text(cast(Cards, board), "the board", game)
    whole, parts, is_early = _core.showdown(game, game_may_change, texts, board_text, stakes, ev)
    if is_early:
        warn(
            "the board is incomplete, so the pots go to the hands that are best so far; "
            "for the expected payouts, add ev=True"
        )
    return _result(whole, [_result(part, []) for part in parts])


_OwnRank: TypeAlias = float | Literal["muck"] | None
_OwnRanks: TypeAlias = Sequence[_OwnRank] | Sequence[Sequence[_OwnRank]]
_NO_HAND = 2**64 - 1


def _by_board(ranks: _OwnRanks, seats: int) -> list[list[Any]]:
    rows: list[Any] = list(ranks)
    has_boards = rows and isinstance(rows[0], Iterable) and not isinstance(rows[0], str)
    rows = [list(row) for row in rows] if has_boards else [rows]
    for row in rows:
        if len(row) != seats:
            raise ValueError(f"chips for {seats} players, but ranks for {len(row)}")
    return rows


def _is_a_hand(rank: _OwnRank) -> bool:
    return rank is not None and rank != "muck"


def _places(row: list[Any]) -> list[int]:
    """Numbers in the same order that fit the C call."""
    hands = [rank for rank in row if _is_a_hand(rank)]
    if any(math.isnan(rank) for rank in hands):
        raise ValueError("a rank is NaN; write None for a fold, or for no low")
    return [sum(1 for x in hands if x < rank) if _is_a_hand(rank) else _NO_HAND for rank in row]


def pay_pots(
    chips: Iterable[Amount],
    ranks: _OwnRanks,
    *,
    low_ranks: _OwnRanks | None = None,
    antes: Amount = 0,
    rake: Amount = 0,
    odd_chips: OddChips = "spread",
) -> list[Chips]:
    """Return each seat's payout by the rules of `showdown`, from ranks that you supply.

    The lowest rank wins, so this works for any game. In `ranks`, None is a fold, and "muck" is a
    player who stayed to the end but showed no hand. In `low_ranks`, None means no low. For several
    boards, pass a list of ranks for each. The other arguments are those of `showdown`.

    >>> pay_pots([500, 2000, 2000], [1, 2, 3], antes=100)
    [1600, 3000, 0]
    """
    stakes = _stakes(chips, antes, rake, odd_chips)
    seats = len(stakes[0])
    boards = _by_board(ranks, seats)
    if len({tuple(_is_a_hand(rank) or rank for rank in row) for row in boards}) > 1:
        raise ValueError('a player who has folded or mucked must be None or "muck" on every board')
    highs = [place for row in boards for place in _places(row)]
    lows = [_NO_HAND] * len(highs)
    if low_ranks is not None:
        lows = [place for row in _by_board(low_ranks, seats) for place in _places(row)]
    mucked = sum(1 << seat for seat, rank in enumerate(boards[0]) if rank == "muck")
    return [_chips(payout) for payout in _core.pay_pots(seats, stakes, highs, lows, mucked)]
