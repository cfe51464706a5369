from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, overload

import numpy as np
from numpy.typing import NDArray

from ._columns import Chunk, Slice
from ._options import Job
from ._types import Cards, Hands, OneHand, OnError

ANY_CARDS: Final[int]
GAMES: Final[tuple[str, ...]]
KERNEL: Final[str]
MAX_HANDS: Final[int]
MAX_THREADS: Final[int]
MOST_ARROW_ROWS: Final[int]
NO_LOW: Final[int]
ROLE_BLACK: Final[int]
ROLE_BOARD: Final[int]
ROLE_ID: Final[int]
SAMPLE_ROWS: Final[int]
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
    na: str | Sequence[str] = (),
    dry_run: bool = False,
) -> NDArray[np.uint16] | Any: ...

# The rest is for this package alone.

_Bytes = bytes | NDArray[np.uint8]
_Hand = tuple[int | None, str | None, str | None]
_Stake = tuple[str | None, str | None, str | None]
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
    job: Job, rows: Iterable[Any], in_parts: bool, out: NDArray[Any], stop_at_fault: bool, /
) -> tuple[int, str] | None: ...
def score_file(
    job: Job,
    path: bytes,
    layout: tuple[int, str | None, str | None, int, bool, bool],
    scan: tuple[int, int, int, int],
    cards_only: bool,
    cancelled: bytearray,
    /,
) -> tuple[bytearray, int, tuple[int, int, int], bytes, tuple[bool, int, int, int, str]]: ...
def open_history(
    paths: tuple[bytes, ...],
    product: int,
    game: str | None,
    player: bytes | None,
    threads: int,
    on_error: int,
    /,
) -> object: ...
def read_history(
    run: object, size: int, /
) -> tuple[
    bytes,
    list[tuple[int, bytes, int, int, str, str]],
    tuple[int, int, int, int, str] | None,
    tuple[int, bytes | None, int, int, str] | None,
]: ...
def history_stream(product: int, batches: Iterator[bytes], /) -> object: ...
def pull_stream(stream: object, wants_schema: bool, /) -> object: ...
def column_names(schema: object, /) -> list[str] | None: ...
def chunk_of_arrow(schema: object, array: object, child: int, /) -> Chunk: ...
def lay_out_objects(
    cells: list[Any], array_type: type, array_to_list: object, also_missing: object, /
) -> tuple[str, bytes, bytes, bytes, list[Any]] | None: ...
def chunk_of_buffers(
    form: str,
    length: int,
    validity: _Bytes,
    first: bytes | NDArray[Any],
    second: bytes,
    items: object = ...,
    step: int = 0,
    /,
) -> Chunk: ...
def set_pad(chunk: object, pad: int, /) -> None: ...
def cell_at(cell: Slice, /) -> Any: ...
def score_columns(
    job: Job,
    columns: list[tuple[int, str]],
    cells: tuple[Slice, ...],
    are_lines: bool,
    marks: bool,
    out: NDArray[Any],
    /,
) -> list[tuple[int, str]]: ...
def role_of(name: str, /) -> int: ...
def deck_end(game: str, /) -> int: ...
def takes_board(game: str, /) -> bool: ...
def open_table(
    job: Job,
    names: list[str],
    runs_of: Callable[[int], Iterator[tuple[Slice, int]]],
    annotation: tuple[
        bool, bool, list[tuple[str, int, str]], str, str | None, tuple[Any, ...]
    ] = ...,
    /,
) -> tuple[object, list[tuple[int, int]], bool, bool]: ...
def tally(
    table: object, runs: Iterator[tuple[Slice, int]], extent: int, /
) -> tuple[int, int, int]: ...
def find_first_row(table: object, cells: tuple[Slice, ...], rows: int, /) -> tuple[int, int]: ...
def add_columns(table: object, hand_size: int, /) -> tuple[str, list[tuple[str, int, int]]]: ...
def list_words(game: str, kind: int, /) -> list[tuple[int, str]]: ...
def list_facts(table: object, /) -> bytes: ...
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

_Seat = tuple[str, _Hand, _Hand, float, _Stake, str | None, bool, str]
_Settled = tuple[list[tuple[str, int, int, int, str, str]], list[_Seat]]
_Stakes = tuple[list[str], str, str, bool]  # chips, antes, rake, and whether odd chips go first

def showdown(
    game: str, game_may_change: bool, players: list[str], board: str, stakes: _Stakes, ev: bool, /
) -> tuple[_Settled, list[_Settled], bool]: ...
def pay_pots(
    seats: int, stakes: _Stakes, ranks: list[int], lows: list[int], mucked: int, /
) -> list[str]: ...
def equity(
    game: str,
    players: tuple[str, ...],
    options: _EquityOptions,
    outs: bool,
    categories: bool,
    /,
) -> tuple[_Equity, list[tuple[str, _Equity]]]: ...
def equity_matrix(game: str, options: _EquityOptions, /) -> bytearray: ...
def parse_range(
    game: str, text: str, path: str | None = ..., board: bytes = ..., dead: bytes = ..., /
) -> tuple[list[tuple[str, float]], list[str]]: ...
def range_labels(
    game: str, text: str, path: str | None, board: bytes, dead: bytes, /
) -> tuple[
    tuple[
        float,
        list[tuple[str, float]],
        list[tuple[str, float]],
        list[tuple[str, str, float, str, str]],
    ],
    list[str],
]: ...
def notes_on_player(game: str, text: str, path: str | None, player: int, /) -> list[str]: ...
def read_range_file(path: str, /) -> str: ...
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
def holdings(
    game: str, players: tuple[str, ...], options: _EquityOptions, /
) -> list[tuple[int, str, float, float, float]]: ...
def holding_equities(
    game: str, weights: NDArray[np.float64], options: _EquityOptions, out: NDArray[np.float64], /
) -> str: ...
def holding_strengths(
    game: str, boards: _Bytes, size: int, weights: NDArray[np.float64], out: NDArray[np.float64], /
) -> tuple[int, str] | None: ...
def create_board(game: str, board: bytes, hand: int, ours: bytes, theirs: bytes, /) -> object: ...
def board_values(
    board: object, weights: NDArray[np.float32], vectors: int, out: NDArray[np.float32], /
) -> None: ...
def index(cards: _Bytes, board: int, out: NDArray[np.uint32], /) -> int: ...
def unindex(indices: NDArray[np.uint32], board: int, out: NDArray[np.uint8], /) -> int: ...
def index_count(board: int, /) -> int: ...
def canonical_boards(size: int, /) -> tuple[bytearray, bytearray]: ...
