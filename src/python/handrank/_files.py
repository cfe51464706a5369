"""Files of text or .npy, through the command line's reader."""

import functools
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._messages import warn, with_file_place
from ._options import (
    Job,
    check_keywords,
    choice,
    facts_of,
    listed,
    make_job,
    optional_count,
    thread_count,
)

Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
_Result = TypeVar("_Result")

_NOTES = {
    "titles": "title or header lines skipped above the data: {}; "
    "header=N skips N lines without this warning",
    "second header": "skipped a second header line: {!r}",
    "ignored": "column {!r} holds cards and was not chosen; to take it, name it in columns=",
    "comments": "skipped comment or header lines that contain cards: {}",
    "invalid": "invalid lines skipped: {}",
    "shared": "pairs with a card in both hands: {}; one_deck=True rejects them",
}


class FileOptions(TypedDict, total=False):
    """The command line's flags of the same names. shard=(K, N) reads part K of N, from 1."""

    game: str
    hand_size: int | None
    board_size: int | None
    input: Literal["text", "ids", "uci"]
    columns: str | None
    delimiter: str | None
    na: str | Sequence[str]
    dry_run: bool
    header: int | None
    every_line: bool
    mixed: bool
    one_deck: bool
    on_error: Literal["stop", "mark", "skip"]
    shard: tuple[int, int] | None
    threads: int | None


def interruptibly(work: Callable[[bytearray], _Result]) -> _Result:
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
    check_keywords(options, FileOptions.__optional_keys__)
    sizes = options.get("hand_size"), options.get("board_size")
    job = make_job(options.get("game", "high"), hands, *sizes)
    _core.deal_width(job)  # refuses sizes that the game does not have
    one_deck, mixed = options.get("one_deck", False), options.get("mixed", False)
    return job._replace(one_deck=one_deck, mixed=mixed, na=tuple(listed(options.get("na", ()))))


def _scan_options(options: FileOptions) -> tuple[int, int, int, int]:
    shard, shards = options.get("shard") or (1, 1)
    return (
        thread_count(options.get("threads")),
        choice("on_error", options.get("on_error", "stop"), ("stop", "mark", "skip")),
        optional_count("K of shard=(K, N)", shard, shards),
        optional_count("N of shard=(K, N)", shards, 2**31 - 1),
    )


def _read(path: Path, job: Job, options: FileOptions, cards_only: bool) -> tuple[Any, int]:
    """The results in the raw format, or the cards and how many make a row; or a dry run's facts."""
    layout = (
        choice("input", options.get("input", "text"), ("text", "ids", "uci")),
        options.get("columns"),
        options.get("delimiter"),
        optional_count("header", options.get("header"), 2**32 - 1, least=0),
        options.get("every_line", False),
        options.get("dry_run", False),
    )
    scan = _scan_options(options)
    data, width, (invalid, shared, comments), facts, failure = interruptibly(
        functools.partial(_core.score_file, job, os.fsencode(path), layout, scan, cards_only)
    )
    failed, cause, line, column, message = failure
    name = os.fsdecode(path)
    skipped = invalid if options.get("on_error") == "skip" else 0
    counts = {"comments": comments, "shared": shared, "invalid": skipped}
    notes = [] if options.get("dry_run") else facts_of(facts)
    for kind, value in notes + [(kind, str(count)) for kind, count in counts.items() if count]:
        is_repeat = kind in ("titles", "second header") and scan[2] > 1  # of what shard 1 says
        if kind == "ignored" or not (failed or is_repeat):
            warn(f"{name}: {_NOTES[kind].format(value)}")
    if failed and cause:
        raise OSError(cause, message, name)
    if failed:
        raise ValueError(with_file_place(name, line, column, message))
    return dict(facts_of(facts)) if options.get("dry_run") else data, width


def rank_file(
    path: Path, *, low: bool = False, **options: Unpack[FileOptions]
) -> NDArray[np.uint16]:
    """Rank each hand of a file, as `handrank rank` does. `low=True` gives a hi-lo game's lows.

    The options are the command's flags: game, hand_size, board_size, input, columns, delimiter, na,
    header, every_line, mixed, on_error, threads, and shard=(K, N). With dry_run=True, the result is
    instead a dict that says how the file would be read.

    Bad data raises a ValueError that starts with FILE:LINE:COLUMN. A file that is truncated while
    it is being read raises an OSError.
    """
    job = _job(1, options)._replace(low=low)
    data, width = _read(path, job, options, False)
    if not options.get("dry_run"):
        ranks = np.frombuffer(data, "<u2").reshape(-1, width)
        data = np.ascontiguousarray(ranks[:, int(job.low)], np.uint16)
    return cast(NDArray[np.uint16], data)


def compare_file(path: Path, **options: Unpack[FileOptions]) -> NDArray[np.uint8]:
    """Compare each pair of hands in a file, as `handrank compare` does.

    The result has the values of Verdict. The options are those of `rank_file`, and one_deck.
    """
    job = _job(2, options)
    _core.check_job(job)
    data = _read(path, job, options, False)[0]
    return data if options.get("dry_run") else np.frombuffer(data, np.uint8)


def read_cards(path: Path, *, hands: int = 1, **options: Unpack[FileOptions]) -> NDArray[np.uint8]:
    """Read and validate the cards of a file, and return them as card numbers.

    Each line gives one row: its hands, then any board. `hands` is the number of hands per line, 1
    or 2. The options are those of `compare_file`, except mixed=True and on_error="mark".
    """
    if options.get("mixed") or options.get("on_error") == "mark":
        raise ValueError(
            "read_cards returns a rectangular array of valid cards, "
            "so it does not accept mixed=True or on_error='mark'"
        )
    job = _job(optional_count("hands", hands, 2), options)
    data, width = _read(path, job, options, True)
    shape = -1, width or _core.deal_width(job)
    return data if options.get("dry_run") else np.frombuffer(data, np.uint8).reshape(shape)
