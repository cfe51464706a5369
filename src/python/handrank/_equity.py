"""Equity and ranges. The results have the keys of the command line's JSON as their attributes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._cards import card_numbers, one_for_each_player
from ._options import optional_count, thread_count
from ._ranges import RangeFile, player_texts
from ._types import Cards


@dataclass(frozen=True, slots=True)
class PlayerEquity:
    """`stderr` is 0 if the result is exact. The six after it are 0 in every game but hi-lo.

    `categories`, if asked for, has the chance of ending with each, best first.
    """

    equity: float
    wins: int
    ties: int
    stderr: float
    high_equity: float
    low_equity: float
    high_wins: int
    high_ties: int
    low_wins: int
    low_ties: int
    categories: dict[str, float] | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Holding:
    """Players count from 1. `frequency` is the chance that the player has these cards."""

    player: int
    cards: str
    weight: float
    equity: float
    frequency: float


@dataclass(frozen=True, slots=True)
class Equity:
    """`method` is "exact" or "sampled", and `deals` how many were counted.

    The last two are None unless asked for. `outs` has the result after each card that can come.
    """

    method: str
    deals: int
    players: list[PlayerEquity]
    outs: "dict[str, Equity] | None" = field(default=None, repr=False)
    holdings: list[Holding] | None = field(default=None, repr=False)


def _as_player(row: Any, game: str) -> PlayerEquity:
    player = PlayerEquity(*row[:-1])
    if row[-1] is None:
        return player
    chances = dict(row[-1])
    return replace(
        player, categories={name: chances[name] for name, _ in _core.describe_all(game)[1:-1]}
    )


def _as_equity(result: Any, game: str) -> Equity:
    method, deals, rows = result
    return Equity(method, deals, [_as_player(row, game) for row in rows])


def equity_options(
    game: str,
    board: Cards | None,
    dead: Cards | None,
    threads: int | None,
    exact: bool,
    trials: int | None,
    target_error: float | None,
    seed: int,
) -> tuple[bytes, bytes, int, bool, int, float, int]:
    if target_error is not None and not target_error > 0:
        raise ValueError(f"target_error must be above 0, not {target_error!r}")
    return (
        card_numbers(board, "the board", game),
        card_numbers(dead, "the dead cards", game),
        thread_count(threads),
        exact,
        optional_count("trials", trials, 2**64 - 1),
        target_error or 0.0,
        seed,
    )


def equity(
    players: Iterable[Cards | RangeFile],
    board: Cards | None = None,
    *,
    game: str = "holdem",
    dead: Cards | None = None,
    exact: bool = False,
    trials: int | None = None,
    target_error: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    outs: bool = False,
    holdings: bool = False,
    categories: bool = False,
) -> Equity:
    """Each player's mean share of the pot. A player is cards, or a range such as "QQ+,AKs".

    "@FILE" or a path is the player in that file. A term that another tool reads differently gives a
    warning.

    Small problems are counted exactly and large ones sampled. `exact` insists on the first;
    `trials`, or a `target_error` for the standard error, asks for the second. A seed gives the same
    result on any number of threads. `outs` needs a flop or a turn, and `holdings` hold'em, short
    deck or Omaha. With `categories`, one player is enough.
    """
    texts = player_texts(one_for_each_player(players), game)
    options = equity_options(game, board, dead, threads, exact, trials, target_error, seed)
    now, after = _core.equity(game, texts, options, outs, categories)
    return replace(
        _as_equity(now, game),
        outs={card: _as_equity(result, game) for card, result in after} if outs else None,
        holdings=[Holding(*row) for row in _core.holdings(game, texts, options)]
        if holdings
        else None,
    )


def equity_matrix(*, game: str = "holdem", threads: int | None = None) -> NDArray[np.float64]:
    """The exact preflop equity of each row against each column, ordered as STARTING_HANDS.

    NaN stands where two starting hands leave no deal.
    """
    cells = _core.equity_matrix(game, (b"", b"", thread_count(threads), True, 0, 0.0, 0))
    return np.frombuffer(cells, np.float64).reshape(len(_core.STARTING_HANDS), -1)
