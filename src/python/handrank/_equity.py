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
    """One player's result.

    `equity` is the average share of the pot, and `stderr` its standard error, which is 0 if the
    result is exact. `wins` and `ties` count deals, which in an exact result are unweighted. The
    `high_` and `low_` fields are 0 unless the game is hi-lo. With categories=True, `categories` has
    the probability of finishing with each category of hand, from the best.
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
    """One holding of a player's range, and its equity.

    Players count from 1. `frequency` is the probability that the player has these cards.
    """

    player: int
    cards: str
    weight: float
    equity: float
    frequency: float


@dataclass(frozen=True, slots=True)
class Equity:
    """The result of `equity`.

    `method` is "exact" or "sampled", and `deals` is the number of deals that were counted. `outs`
    and `holdings` are None unless they were requested. `outs` maps each card that can come next,
    such as "Ks", to the result after that card.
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
    """Compute each player's average share of the pot.

    A player is cards such as "AsAh", or a range such as "QQ+,AKs". To read one from a file, pass
    "@FILE" or a pathlib.Path. A range term that another well-known tool reads differently gives a
    warning. `dead` lists cards that cannot be dealt.

    Small problems are counted exactly, and large ones are sampled. `exact=True` forces an exact
    count. `trials` forces sampling with that many deals, and `target_error` samples until the
    standard error is that small. A seed gives the same result on any number of threads.

    - `outs=True` adds the result after each possible next card. It needs a flop or a turn.
    - `holdings=True` adds each holding's equity. It needs hold'em, short deck or Omaha.
    - `categories=True` adds each player's chances of a pair, a flush and so on. It also works with
      a single player.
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
    """Return the exact preflop equity of every starting hand against every other.

    Entry [i, j] is the equity of STARTING_HANDS[i] against STARTING_HANDS[j]. It is NaN if the two
    cannot be dealt together.
    """
    cells = _core.equity_matrix(game, (b"", b"", thread_count(threads), True, 0, 0.0, 0))
    return np.frombuffer(cells, np.float64).reshape(len(_core.STARTING_HANDS), -1)
