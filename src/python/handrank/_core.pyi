from typing import Any, Final, overload

import numpy as np
from numpy.typing import NDArray

from ._options import Job
from ._types import Cards, Hands, OneHand, OnError

GAMES: Final[tuple[str, ...]]
KERNEL: Final[str]
MAX_THREADS: Final[int]
NO_LOW: Final[int]
STARTING_HANDS: Final[tuple[str, ...]]
VERSION: Final[str]

@overload
def rank(
    hands: OneHand,
    game: str | None = None,
    *,
    board: OneHand | None = None,
    low: bool = False,
    hand_size: int | None = None,
    board_size: int | None = None,
    on_error: OnError = "stop",
    out: None = None,
) -> int: ...
@overload
def rank(
    hands: Hands,
    game: str | None = None,
    *,
    board: Hands | None = None,
    low: bool = False,
    hand_size: int | None = None,
    board_size: int | None = None,
    on_error: OnError = "stop",
    out: NDArray[np.uint16] | None = None,
) -> NDArray[np.uint16] | Any: ...

# The rest is for this package alone.

_Bytes = bytes | NDArray[np.uint8]
_Hand = tuple[int | None, str | None, str | None]
_Stake = tuple[int | None, int | None, int | None]
_EquityOptions = tuple[bytes, bytes, int, bool, int, float, int]
_Share = tuple[float, int, int, float, float, float, int, int, int, int]

def check_job(job: Job, /) -> None: ...
def score_array(
    job: Job, cards: _Bytes, width: int, shared_board: _Bytes, out: NDArray[Any], /
) -> int: ...
def score_objects(
    job: Job, rows: list[Any], in_parts: bool, out: NDArray[Any], stop_at_fault: bool, /
) -> tuple[int, str] | None: ...
def score_file(
    job: Job,
    path: bytes,
    layout: tuple[int, str | None, str | None, bool, int, bool],
    scan: tuple[int, int, int, int],
    cards_only: bool,
    cancelled: bytearray,
    /,
) -> tuple[bytearray, int, int, int, tuple[bool, int, int, int, str]]: ...
def best_cards(job: Job, hand: object, in_parts: bool, /) -> str: ...
def parse_cards(cards: Cards, /) -> bytes: ...
def format_cards(cards: Cards, /) -> str: ...
def deal_width(job: Job, /) -> int: ...
def deal(game: str, seed: int, first: int, width: int, out: NDArray[np.uint8], /) -> None: ...
def describe_all(game: str, /) -> list[tuple[str, str]]: ...
def explain(game: str, first: int, second: int, /) -> str: ...

_Settled = tuple[
    list[tuple[int, int, int, int, str]], list[tuple[str, _Hand, _Hand, float, _Stake]]
]

def showdown(
    game: str, players: list[str], chips: list[int], board: str, antes: int, /
) -> tuple[_Settled, list[_Settled]]: ...
def pay_pots(chips: list[int], ranks: list[int], lows: list[int], antes: int, /) -> list[int]: ...
def equity(
    game: str, players: tuple[str, ...], options: _EquityOptions, /
) -> tuple[str, int, list[_Share]]: ...
def equity_matrix(game: str, options: _EquityOptions, /) -> bytearray: ...
def parse_range(game: str, text: str, /) -> list[tuple[str, float]]: ...
