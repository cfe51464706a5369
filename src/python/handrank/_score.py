"""Ranking and comparing hands that are in memory."""

import sys
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import blocks_of
from ._frames import Sample
from ._messages import BadRow, naming_rows
from ._options import Job, checked_pad, game_for, make_job, result_type, stops_at_fault
from ._roles import divide_frame
from ._rows import (
    Columns,
    Rows,
    as_columns,
    as_parts,
    narrow,
    only_table,
    spread_over_players,
    without_padding,
)
from ._types import Hands, OneHand, OnError

# Python looks for Ctrl-C between blocks. A block that must be converted should fit the cache.
_ROWS_IN_PLACE = 1 << 22
_ROWS_CONVERTED = 1 << 15


class Verdict(IntEnum):
    """The result of `compare`, with the numbers of the command line's raw format."""

    TIE = 0
    BLACK = 1
    WHITE = 2
    INVALID = 255


def _score_objects(
    job: Job, parts: list[Rows], start: int, out: NDArray[Any], stop_at_fault: bool
) -> None:
    columns = [part.objects(start, start + len(out)) for part in parts]
    # A list of so many tuples would keep the garbage collector busy.
    rows = columns[0] if len(parts) == 1 else zip(*columns, strict=True)
    if fault := _core.score_objects(job, rows, len(parts) > 1, out, stop_at_fault):
        raise BadRow(start + fault[0], fault[1])


def _score_columns(job: Job, parts: list[Rows], start: int, out: NDArray[Any], stops: bool) -> None:
    by_part = [as_columns(part, start, len(out)) for part in parts]
    kinds = [_core.ANY_CARDS] if len(parts) == 1 else [*range(job.hands), _core.THE_BOARD]
    places = [
        (kind, name)
        for kind, part in zip(kinds, by_part, strict=False)
        for name in part.names or [""] * len(part.each)
    ]
    are_lines = len(parts) == 1 and by_part[0].are_lines
    for rows, slices in blocks_of([column for part in by_part for column in part.each]):
        for row, message in _core.score_columns(
            job, places, slices, are_lines, not stops, out[rows]
        ):
            raise BadRow(start + rows.start + row, message)


def _shares_a_board(job: Job, parts: list[Rows]) -> bool:
    return job.hands == 1 and not job.low and len(parts) == 2 and not parts[1].shape


def _score_numbers(job: Job, parts: list[Rows], start: int, out: NDArray[Any], stops: bool) -> None:
    """Arrays are scored as bytes. If that finds a fault, the engine builds its message."""
    rows = slice(start, start + len(out))
    blocks = [narrow(np.asarray(part.items)[rows if part.shape else slice(1)]) for part in parts]
    sizes = [block.shape[1] for block in blocks]
    sized = job
    if len(parts) > 1:
        sized = job._replace(hand_size=sizes[0], board_size=sum(sizes[job.hands :]))
    board = blocks.pop() if _shares_a_board(job, parts) else b""
    if len(blocks) > 1:
        blocks = [np.hstack([np.broadcast_to(b, (len(out), b.shape[1])) for b in blocks])]
    if _core.score_array(sized, blocks[0], blocks[0].shape[1], board, out) and stops:
        _score_columns(job, parts, start, out, stops)


def _choose_way(job: Job, parts: list[Rows]) -> tuple[Callable[..., None], int]:
    """The function that scores a block, and how many rows make one."""
    if not all(part.are_numbers or isinstance(part.items, Columns) for part in parts):
        return _score_objects, _ROWS_CONVERTED
    if not all(part.are_numbers for part in parts):
        return _score_columns, sys.maxsize
    arrays = [np.asarray(part.items) for part in parts]
    if len({hand.shape[1] for hand in arrays[: job.hands]}) > 1 or not all(a.size for a in arrays):
        return _score_columns, _core.MOST_ARROW_ROWS
    is_bytes = arrays[0].itemsize == 1 and arrays[0].flags.c_contiguous
    in_place = is_bytes and (len(parts) == 1 or _shares_a_board(job, parts))
    return _score_numbers, _ROWS_IN_PLACE if in_place else _ROWS_CONVERTED


def _with_numbers_for_text(part: Rows) -> Rows:
    """One hand or board in any form can join arrays. If it is bad, the slow path says why."""
    if part.shape or not isinstance(part.items, list | np.ndarray) or part.are_numbers:
        return part
    try:
        return Rows(np.frombuffer(_core.parse_cards(part.items[0]), np.uint8)[None], ())
    except ValueError:
        return part


def _common_shape(parts: list[Rows]) -> tuple[int, ...]:
    shapes = [part.shape for part in parts if part.shape]
    if len(set(shapes)) > 1:
        raise ValueError(
            f"the arguments have different numbers of rows: {' and '.join(map(str, shapes))}"
        )
    return shapes[0] if shapes else ()


def _check_out(out: object, shape: tuple[int, ...], parts: list[Rows]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.uint16:
        raise TypeError("out must be a NumPy array of uint16")
    if out.shape != shape or not out.flags.carray:
        raise ValueError(f"out must be writable, contiguous and of shape {shape}")
    if any(part.are_numbers and np.may_share_memory(out, np.asarray(part.items)) for part in parts):
        raise ValueError("out must not overlap the cards")


def score_rows(
    job: Job, parts: list[Rows], stop_at_fault: bool, into: NDArray[Any] | None = None
) -> NDArray[Any]:
    """`parts` are whole rows, or the hands and then any board. Raises BadRow."""
    _core.check_job(job)
    shape = _common_shape(parts)
    if into is None:
        into = np.empty(shape, result_type(job))
    else:
        _check_out(into, shape, parts)
    results = np.asarray(into).reshape(-1)
    score: Callable[..., None] = _score_objects
    step = _ROWS_CONVERTED
    if any(isinstance(part.items, Columns) or part.shape and part.are_numbers for part in parts):
        parts = [_with_numbers_for_text(part) for part in parts]
        score, step = _choose_way(job, parts)
    for start in range(0, len(results), step):
        score(job, parts, start, results[start : start + step], stop_at_fault)
    return into


def score_arguments(
    job: Job, given: list[object], on_error: str, pad: int | None, out: NDArray[Any] | None = None
) -> NDArray[Any]:
    if len(given) > 1 and (job.hand_size > 0 or job.board_size >= 0):
        raise ValueError(
            "hand_size and board_size say how to split a whole row; "
            "leave them out when the hands or the board are separate arguments"
        )
    given = [only_table(given)] if job.na else given
    parts = [part for argument in given for part in as_parts(job, argument, len(given) == 1)]
    if len(parts) > job.hands:
        parts[-1] = spread_over_players(
            parts[-1], max((part.shape for part in parts[:-1]), key=len)
        )
    if (pad := checked_pad(pad, job.game)) is not None:
        parts = [without_padding(part, pad) for part in parts]
    with naming_rows(_common_shape(parts)):
        return score_rows(job, parts, stops_at_fault(on_error), out)


def facts_of_table(job: Job, given: list[object]) -> Any:
    frame = only_table(given)
    return divide_frame(job, Sample(frame.names, [frame])).facts(job, frame)


def _rank_one_good_block(job: Job, cards: object) -> NDArray[np.uint16] | None:
    """The usual case, without the general path's 10 microseconds. None if it is another."""
    if type(cards) is not np.ndarray or cards.dtype != np.uint8 or cards.ndim != 2:
        return None
    if len(cards) > _ROWS_IN_PLACE or not cards.flags.c_contiguous:
        return None
    ranks = np.empty(len(cards), np.uint16)
    return None if _core.score_array(job, cards, cards.shape[1], b"", ranks) else ranks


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
) -> Any:
    """All of `handrank.rank`, which answers for one good hand itself and passes the rest here."""
    job = make_job(game_for(game, board), 1, hand_size, board_size, low=low, na=na)
    given: list[object] = [hands] if board is None else [hands, board]
    if dry_run:
        return facts_of_table(job, given)
    if board is None and out is None and pad is None and on_error == "stop" and not job.na:
        if (ranks := _rank_one_good_block(job, hands)) is not None:
            return ranks
    ranks = score_arguments(job, given, on_error, pad, out)
    return ranks if ranks.shape else int(ranks)


@overload
def compare(
    black: OneHand,
    white: OneHand | None = None,
    *,
    game: str | None = None,
    board: OneHand | None = None,
    one_deck: bool = False,
    hand_size: int | None = None,
    board_size: int | None = None,
    on_error: OnError = "stop",
    pad: int | None = None,
) -> Verdict: ...
@overload
def compare(
    black: Hands,
    white: Hands | None = None,
    *,
    game: str | None = None,
    board: Hands | None = None,
    one_deck: bool = False,
    hand_size: int | None = None,
    board_size: int | None = None,
    on_error: OnError = "stop",
    pad: int | None = None,
    na: str | Sequence[str] = (),
    dry_run: bool = False,
) -> NDArray[np.uint8] | Any: ...
def compare(
    black: Hands,
    white: Hands | None = None,
    *,
    game: str | None = None,
    board: Hands | None = None,
    one_deck: bool = False,
    hand_size: int | None = None,
    board_size: int | None = None,
    on_error: OnError = "stop",
    pad: int | None = None,
    na: str | Sequence[str] = (),
    dry_run: bool = False,
) -> Any:
    """Say which hand wins: a Verdict for one pair, or a uint8 array of verdicts for many.

    Hands may have any form that `rank` takes, and a single hand can be compared with many. Without
    `white`, each row holds Black's cards, then White's, then any board. The two hands may share a
    card, unless `one_deck` is set. A bad row raises a ValueError, or with on_error="mark" gives
    Verdict.INVALID. The other options are those of `rank`.
    """
    if white is None and board is not None:
        raise ValueError("with board=, pass the hands separately: compare(black, white, board=...)")
    job = make_job(game_for(game, board), 2, hand_size, board_size, one_deck=one_deck, na=na)
    given: list[object] = [black, *(part for part in (white, board) if part is not None)]
    if dry_run:
        return facts_of_table(job, given)
    verdicts = score_arguments(job, given, on_error, pad)
    return verdicts if verdicts.shape else Verdict(int(verdicts))
