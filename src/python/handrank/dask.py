"""Scoring on a Dask cluster: arrays by block, DataFrames by partition, and files by shard.

Every task is a pure function of its input, so Dask can run it again when a worker dies. The results
are those of one process. This module needs `pip install "handrank[dask]"`.
"""

import functools
import importlib
import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _files
from ._annotate import (
    Annotator,
    ColumnNames,
    Decided,
    HandColumns,
    Ranges,
    Request,
    equity_options_for,
    frame_of,
)
from ._columns import is_from
from ._frames import Sample, as_frame
from ._messages import BadRow
from ._options import Job, make_job, optional_count, result_type, stops_at_fault
from ._results import join
from ._roles import Division, divide_frame
from ._rows import as_table, parts_of_frame, rows_of_block
from ._score import facts_of_table, score_arguments, score_rows
from ._types import OnError

# By name, so that this file's types check in the same way with and without Dask.
try:
    dask = importlib.import_module("dask")
    da = importlib.import_module("dask.array")
except ImportError as error:
    raise ImportError('handrank.dask needs Dask: pip install "handrank[dask]"') from error

__all__ = ["annotate", "compare", "compare_file", "rank", "rank_file"]

_BYTES_A_SHARD = 256 << 20


def _score_block(block: NDArray[Any], job: Job, stop: bool, block_info: Any) -> NDArray[Any]:
    try:
        return score_rows(job, [rows_of_block(block)], stop)
    except BadRow as fault:
        index, message = fault.args
        first = block_info[0]["array-location"][0][0]
        if np.isnan(first):  # the sizes of the blocks are unknown, as after a filter
            place = f"{index} of block {block_info[0]['chunk-location'][0]}"
        else:
            place = str(first + index)
        raise ValueError(f"row {place}: {message}") from None


def _sample_of(table: Any) -> Sample:
    """Every partition must be read alike, so the top of the whole table decides how."""
    filled = filter(len, (part.compute() for part in table.partitions))
    parts = map(frame_of, itertools.chain(filled, [table._meta]))  # so that there is always one
    return Sample(frame_of(table._meta).names, parts)


@contextmanager
def _in_partition(number: int) -> Iterator[None]:
    try:
        yield
    except BadRow as fault:
        raise ValueError(f"row {fault.args[0]} of partition {number}: {fault.args[1]}") from None


def _score_partition(
    table: Any, job: Job, division: Division, stop: bool, partition_info: Any = None
) -> Any:
    with _in_partition(partition_info["number"]):
        results = score_rows(job, parts_of_frame(job, frame_of(table), division), stop)
    return importlib.import_module("pandas").Series(results, table.index)


def _by_partition(table: Any, job: Job, stop: bool, dry_run: bool) -> Any:
    sample = _sample_of(table)
    division, first = divide_frame(job, sample), next(iter(sample))
    if dry_run:
        return division.facts(job, first)
    division.warn_of_ignored(job, first)  # as a worker's warnings may never be seen
    score = functools.partial(_score_partition, job=job, division=division, stop=stop)
    return table.map_partitions(score, meta=(None, result_type(job))).to_dask_array()


def _by_block(rows: Any, job: Job, on_error: str, dry_run: bool) -> Any:
    _core.check_job(job)
    if dask.is_dask_collection(rows) and as_frame(getattr(rows, "_meta", None)) is not None:
        return _by_partition(rows, job, stops_at_fault(on_error), dry_run)
    if dry_run:
        return facts_of_table(job, [rows])
    table = None if dask.is_dask_collection(rows) else as_table(rows)
    if job.na or table is not None:
        return da.from_array(score_arguments(job, [table], on_error, None))
    array = da.asanyarray(rows)
    is_numbers = array.ndim == 2 and array.dtype.kind in "iuf"
    if not is_numbers and not (array.ndim in (1, 2) and array.dtype.kind in "OSUT"):
        raise TypeError(
            f"expected integers of shape (n, cards) or text, not {array.dtype} of {array.shape}"
        )
    return da.map_blocks(
        _score_block,
        array,
        job=job,
        stop=stops_at_fault(on_error),
        drop_axis=[1] if array.ndim == 2 else [],  # joins blocks that hold parts of a row
        meta=np.empty(0, result_type(job)),
    )


def rank(
    hands: Any,
    game: str = "high",
    *,
    low: bool = False,
    hand_size: int | None = None,
    board_size: int | None = None,
    on_error: OnError = "stop",
    na: str | Sequence[str] = (),
    dry_run: bool = False,
) -> Any:
    """`handrank.rank` for a Dask array or DataFrame of hands. Returns a lazy Dask array."""
    job = make_job(game, 1, hand_size, board_size, low=low, na=na)
    return _by_block(hands, job, on_error, dry_run)


def compare(
    pairs: Any,
    *,
    game: str = "high",
    one_deck: bool = False,
    hand_size: int | None = None,
    board_size: int | None = None,
    on_error: OnError = "stop",
    na: str | Sequence[str] = (),
    dry_run: bool = False,
) -> Any:
    """`handrank.compare` for a Dask array or DataFrame of pairs. Returns a lazy Dask array."""
    job = make_job(game, 2, hand_size, board_size, one_deck=one_deck, na=na)
    return _by_block(pairs, job, on_error, dry_run)


def _annotate_partition(
    table: Any, plan: tuple[Request, Decided], partition_info: Any = None
) -> Any:
    frame = frame_of(table)
    annotator = Annotator(Sample(frame.names, [frame]), plan[0], decided=plan[1])
    with _in_partition(partition_info["number"]):
        return join(table, annotator.columns_for(frame))


def annotate(
    table: Any,
    hands: HandColumns | None = None,
    board: ColumnNames | None = None,
    *,
    add: str | Sequence[str] | None = None,
    game: str | None = None,
    mixed: bool = False,
    on_error: OnError = "stop",
    na: str | Sequence[str] = (),
    against: Ranges | None = None,
    opponents: int | str | None = None,
    seed: int = 0,
    trials: int | None = None,
    target_error: float | None = None,
    threads: int | None = 1,  # as Dask runs a task on each core
    dry_run: bool = False,
) -> Any:
    """`handrank.annotate` for a Dask DataFrame. Returns a lazy Dask DataFrame.

    The first partitions are computed right away, to choose the columns and the game.
    """
    if not is_from("dask.dataframe", "DataFrame", table):
        raise TypeError(f"expected a Dask DataFrame, not {type(table).__name__}")
    sample = _sample_of(table)
    equity = equity_options_for(game, against, opponents, seed, trials, target_error, threads)
    request = Request(hands, board, add, game, mixed, on_error, na, equity)
    annotator = Annotator(sample, request, True)
    if dry_run:
        return annotator.facts(sample)
    annotator.warn_of_ignored(next(iter(sample)))  # as a worker's warnings may never be seen
    meta = join(table._meta, annotator.columns_for(None))
    work = functools.partial(_annotate_partition, plan=annotator.for_parts())
    return table.map_partitions(work, meta=meta)


def _by_shard(
    score_file: Callable[..., NDArray[Any]],
    dtype: type[np.integer[Any]],
    path: str | os.PathLike[str],
    shards: int | None,
    options: dict[str, Any],
) -> Any:
    if options.get("dry_run"):
        return score_file(path, **options)
    path = os.path.abspath(path)  # workers have folders of their own
    file = os.stat(path)
    count = optional_count("shards", shards, 1 << 20) or file.st_size // _BYTES_A_SHARD + 1
    options = {"threads": 1, **options}  # Dask runs a task on each core
    # A cluster keeps results by name, so the name must change when the file does.
    token = dask.base.tokenize(path, file.st_size, file.st_mtime_ns, count, options)
    name = f"{score_file.__name__}-{token}"
    parts = [
        dask.delayed(score_file)(path, shard=(k, count), dask_key_name=f"{name}-{k}", **options)
        for k in range(1, count + 1)
    ]
    return da.concatenate([da.from_delayed(part, (np.nan,), dtype) for part in parts])


def rank_file(path: str | os.PathLike[str], *, shards: int | None = None, **options: Any) -> Any:
    """`handrank.rank_file` with a task for each shard. Every worker must see the file at `path`."""
    return _by_shard(_files.rank_file, np.uint16, path, shards, options)


def compare_file(path: str | os.PathLike[str], *, shards: int | None = None, **options: Any) -> Any:
    """`handrank.compare_file` with a task for each shard, as `rank_file` does."""
    return _by_shard(_files.compare_file, np.uint8, path, shards, options)
