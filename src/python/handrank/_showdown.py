"""Showdowns. The results have the keys of the command line's JSON as their attributes."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import SupportsIndex

from . import _core
from ._cards import as_text, one_for_each_player
from ._options import game_for
from ._types import Cards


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


@dataclass(frozen=True, slots=True)
class Showdown:
    """`winners`, `low_winners` and `reason` are those of the main pot, which is `pots[0]`."""

    winners: list[int]
    low_winners: list[int]
    reason: str
    pots: list[Pot]
    players: list[Player]


def _seats(mask: int) -> list[int]:
    return [seat + 1 for seat in range(mask.bit_length()) if mask >> seat & 1]


def _stakes(players: list[str], chips: Iterable[SupportsIndex]) -> list[int]:
    stakes = [operator.index(stake) for stake in chips]
    if len(stakes) != len(players):
        raise ValueError(f"{len(players)} players, but chips for {len(stakes)}")
    for seat, (player, stake) in enumerate(zip(players, stakes, strict=True), 1):
        if not 0 <= stake < 2**64:
            raise ValueError(f"player {seat}: '{stake}' is not chips, which are 0 to 2**64 - 1")
        if "=" in player:
            raise ValueError(f"player {seat}: chips are given twice, after '=' and in chips=")
    return stakes


def showdown(
    players: Iterable[Cards | None],
    board: Cards | None = None,
    *,
    game: str | None = None,
    chips: Iterable[SupportsIndex] | None = None,
) -> Showdown:
    """Settle a hand: who wins, why, and what each seat is paid.

    A player is cards, or "fold" or None. All that each put in goes in `chips`, or after the cards
    as in "AsAh=50". List the players from the left of the button, since odd chips go to the
    earliest seats. The game is "holdem" with a board and "high" without, unless it is given.
    """
    texts = [
        "fold" if player is None else as_text(player, f"player {seat}")
        for seat, player in enumerate(one_for_each_player(players), 1)
    ]
    pot_rows, player_rows = _core.showdown(
        game_for(game, board),
        texts,
        [] if chips is None else _stakes(texts, chips),
        "" if board is None else as_text(board, "the board"),
    )
    pots = [
        Pot(size, _seats(seats), _seats(winners), _seats(low_winners), reason)
        for size, seats, winners, low_winners, reason in pot_rows
    ]
    seats = [
        Player(seat, cards or None, *high, *low, share, *stake)
        for seat, (cards, high, low, share, stake) in enumerate(player_rows, 1)
    ]
    return Showdown(pots[0].winners, pots[0].low_winners, pots[0].reason, pots, seats)
