from typing import Any, Final, overload

import numpy as np
from numpy.typing import NDArray

from ._columns import Kind, Slice
from ._options import Job
from ._types import Cards, Hands, OneHand, OnError

GAMES: Final[tuple[str, ...]]
KERNEL: Final[str]
MAX_HANDS: Final[int]
MAX_THREADS: Final[int]
NO_LOW: Final[int]
STARTING_HANDS: Final[tuple[str, ...]]
THE_BOARD: Final[int]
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
    pad: int | None = None,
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
    pad: int | None = None,
) -> NDArray[np.uint16] | Any: ...

# The rest is for this package alone.

_Bytes = bytes | NDArray[np.uint8]
_Hand = tuple[int | None, str | None, str | None]
_Stake = tuple[int | None, int | None, int | None]
_EquityOptions = tuple[bytes, bytes, int, bool, int, float, int]
_Share = tuple[
    float, int, int, float, float, float, int, int, int, int, list[tuple[str, float]] | None
]
_Equity = tuple[str, int, list[_Share]]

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
) -> tuple[bytearray, int, tuple[int, int, int, int], tuple[bool, int, int, int, str]]: ...
def pull_stream(stream: object, wants_schema: bool, /) -> object: ...
def column_names(schema: object, /) -> list[str] | None: ...
def chunk_of_arrow(schema: object, array: object, child: int, /) -> tuple[object, int, Kind]: ...
def chunk_of_buffers(
    form: str,
    length: int,
    values: NDArray[Any],
    text_or_validity: _Bytes,
    list_size: int = -1,
    list_step: int = 0,
    pad: int | None = None,
    /,
) -> tuple[object, int, Kind]: ...
def cell_at(cells: Slice, /) -> Any: ...
def score_columns(
    job: Job,
    cells: tuple[Slice, ...],
    are_lines: bool,
    out: NDArray[Any],
    undecided: NDArray[np.bool_],
    /,
) -> None: ...
def choose_columns(
    job: Job, names: list[str], first_row: list[str], /
) -> tuple[bool, list[tuple[int, int]]]: ...
def deck_end(game: str, /) -> int: ...
def takes_board(game: str, /) -> bool: ...
def open_annotator(
    names: list[str],
    first_row: list[str],
    given: list[tuple[str, int, str]],
    game: str | None,
    additions: str | None,
    marks: bool,
    mixed: bool,
    /,
) -> tuple[object, str, list[tuple[int, int]], list[tuple[str, str]]]: ...
def annotate(
    annotator: object, cells: tuple[Slice, ...], rows: int, outputs: tuple[NDArray[Any], ...], /
) -> list[tuple[int, str]]: ...
def best_cards(job: Job, hand: object, in_parts: bool, /) -> str: ...
def parse_cards(cards: Cards, game: str = "high", /) -> bytes: ...
def format_cards(cards: Cards, game: str = "high", /) -> str: ...
def deal_width(job: Job, /) -> int: ...
def deal(game: str, seed: int, first: int, width: int, out: NDArray[np.uint8], /) -> None: ...
def describe_all(game: str, /) -> list[tuple[str, str]]: ...
def explain(game: str, first: int, second: int, /) -> str: ...

_Settled = tuple[
    list[tuple[int, int, int, int, str]], list[tuple[str, _Hand, _Hand, float, _Stake, str | None]]
]

def showdown(
    game: str, players: list[str], chips: list[int], board: str, antes: int, /
) -> tuple[_Settled, list[_Settled]]: ...
def pay_pots(chips: list[int], ranks: list[int], lows: list[int], antes: int, /) -> list[int]: ...
def equity(
    game: str,
    players: tuple[str, ...],
    options: _EquityOptions,
    outs: bool,
    categories: bool,
    /,
) -> tuple[_Equity, list[tuple[str, _Equity]]]: ...
def equity_matrix(game: str, options: _EquityOptions, /) -> bytearray: ...
def parse_range(game: str, text: str, /) -> list[tuple[str, float]]: ...
def verify(
    function: object, job: Job, deals: int, seed: int, exhaustive: bool, /
) -> tuple[str, str, int, int, str, BaseException | None]: ...
def winners(
    game: str,
    sizes: tuple[int, int, int],
    hands: _Bytes,
    boards: _Bytes,
    out: NDArray[np.uint64],
    /,
) -> int | None: ...
def equities(
    game: str,
    sizes: tuple[int, int, int],
    cards: _Bytes,
    options: _EquityOptions,
    out: NDArray[np.float64],
    /,
) -> None: ...
def holdings(game: str, players: tuple[str, ...], options: _EquityOptions, /) -> bytes: ...
