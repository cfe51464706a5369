"""Files of text or .npy, through the command line's reader."""

import os
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._options import Job, choice, make_job, optional_count, thread_count

Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
_Result = TypeVar("_Result")


class FileOptions(TypedDict, total=False):
    """The command line's flags of the same names. `shard` is (K, N)."""

    game: str
    hand_size: int | None
    board_size: int | None
    input: Literal["text", "ids", "uci"]
    columns: str | None
    delimiter: str | None
    header: int | None
    every_line: bool
    mixed: bool
    one_deck: bool
    on_error: Literal["stop", "mark", "skip"]
    shard: tuple[int, int] | None
    threads: int | None


def _interruptibly(work: Callable[[bytearray], _Result]) -> _Result:
    """Waits for `work` on another thread, so that Ctrl-C acts even while a pipe is silent.

    The work must watch the byte that it is given, and end once that is set.
    """
    cancelled = bytearray(1)
    result: Future[_Result] = Future()

    def run() -> None:
        try:
            result.set_result(work(cancelled))
        except Exception as error:
            result.set_exception(error)

    try:
        thread = threading.Thread(target=run, name="handrank reader", daemon=True)
        thread.start()
        while thread.is_alive():
            thread.join(0.1)  # a signal that lands on another thread does not end the wait
        return result.result()
    finally:
        cancelled[0] = 1


def _job(hands: int, options: FileOptions) -> Job:
    if unknown := options.keys() - FileOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    sizes = options.get("hand_size"), options.get("board_size")
    job = make_job(options.get("game", "high"), hands, *sizes)
    _core.deal_width(job)  # refuses sizes that the game does not have
    return job._replace(one_deck=options.get("one_deck", False))


def _scan_options(options: FileOptions) -> tuple[int, int, int, int]:
    shard, shards = options.get("shard") or (1, 1)
    return (
        thread_count(options.get("threads")),
        choice("on_error", options.get("on_error", "stop"), ("stop", "mark", "skip")),
        optional_count("K of shard=(K, N)", shard, shards),
        optional_count("N of shard=(K, N)", shards, 2**31 - 1),
    )


def _raise_failure(name: str, failure: tuple[bool, int, int, int, str]) -> None:
    failed, cause, line, column, message = failure
    if failed and cause:
        raise OSError(cause, message, name)
    if failed:
        place = f":{line}:{column}" if line else ""
        raise ValueError(f"{name}{place}: {message}")


def _read(path: Path, job: Job, options: FileOptions, cards_only: bool) -> tuple[bytearray, int]:
    """The results in the raw format, or the cards and how many make a row."""
    layout = (
        choice("input", options.get("input", "text"), ("text", "ids", "uci")),
        options.get("columns"),
        options.get("delimiter"),
        options.get("mixed", False),
        optional_count("header", options.get("header"), 2**32 - 1, least=0),
        options.get("every_line", False),
    )
    arguments = job, os.fsencode(path), layout, _scan_options(options), cards_only
    data, width, (invalid, shared, titles, comments), failure = _interruptibly(
        lambda cancelled: _core.score_file(*arguments, cancelled)
    )
    name = os.fsdecode(path)
    _raise_failure(name, failure)
    if titles and (options.get("shard") or (1, 1))[0] == 1:
        warnings.warn(
            f"{name}: title or header lines skipped above the data: {titles}; "
            "header=N skips N lines without this warning",
            stacklevel=3,
        )
    if comments:
        warnings.warn(
            f"{name}: comment or header lines passed over that hold cards: {comments}", stacklevel=3
        )
    if invalid and options.get("on_error") == "skip":
        warnings.warn(f"{name}: invalid lines skipped: {invalid}", stacklevel=3)
    if shared:
        warnings.warn(
            f"{name}: pairs with a card in both hands: {shared}; one_deck=True rejects them",
            stacklevel=3,
        )
    return data, width


def rank_file(
    path: Path, *, low: bool = False, **options: Unpack[FileOptions]
) -> NDArray[np.uint16]:
    """The ranks that `handrank rank` gives for a file: the highs, or with `low` the lows.

    The options are the command's flags: game, hand_size, board_size, input, columns, delimiter,
    header, every_line, mixed, on_error, threads, and shard=(K, N). Bad data raises a ValueError
    that starts with FILE:LINE:COLUMN. The file is read, not mapped, so one that is cut short raises
    an OSError.
    """
    job = _job(1, options)._replace(low=low)
    data, width = _read(path, job, options, False)
    ranks: NDArray[Any] = np.frombuffer(data, "<u2").reshape(-1, width)
    return np.ascontiguousarray(ranks[:, int(job.low)], np.uint16)


def compare_file(path: Path, **options: Unpack[FileOptions]) -> NDArray[np.uint8]:
    """The verdicts that `handrank compare` gives for a file, as numbers of Verdict.

    The options are those of `rank_file`, and one_deck.
    """
    job = _job(2, options)
    _core.check_job(job)
    return np.frombuffer(_read(path, job, options, False)[0], np.uint8)


def read_cards(path: Path, *, hands: int = 1, **options: Unpack[FileOptions]) -> NDArray[np.uint8]:
    """The checked card numbers of a file, a row for each line: its hands, then any board.

    The options are those of `compare_file`, except mixed=True and on_error="mark".
    """
    if options.get("mixed") or options.get("on_error") == "mark":
        raise ValueError(
            "rows of cards are valid and of one length: they cannot be mixed or marked"
        )
    job = _job(optional_count("hands", hands, 2), options)
    data, width = _read(path, job, options, True)
    return np.frombuffer(data, np.uint8).reshape(-1, width or _core.deal_width(job))
