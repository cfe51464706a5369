"""Scoring on a Dask cluster: arrays by block, DataFrames by partition, and files by shard.

Every task is a pure function of its input, so Dask can run it again when a worker dies. The results
are those of one process. This module needs `pip install "handrank[dask]"`.
"""

import functools
import importlib
import itertools
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _files
from ._annotate import Annotator, ColumnNames, HandColumns, Request, annotate_table, frame_of
from ._columns import is_from
from ._frames import Sample, as_frame
from ._options import Job, make_job, optional_count, result_type
from ._results import join
from ._roles import Division, divide_frame
from ._rows import parts_of_frame, rows_of_block
from ._score import BadRow, score_rows, stops_at_fault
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
    partitions = (frame_of(part.compute()) for part in table.partitions)
    return Sample(list(map(str, table.columns)), partitions)


def _in_partition(fault: BadRow, number: int) -> ValueError:
    return ValueError(f"row {fault.args[0]} of partition {number}: {fault.args[1]}")


def _score_partition(table: Any, number: int, job: Job, division: Division, stop: bool) -> Any:
    try:
        return score_rows(job, parts_of_frame(job, frame_of(table), division), stop)
    except BadRow as fault:
        raise _in_partition(fault, number) from None


def _joined(parts: Iterable[Any], dtype: type[np.integer[Any]]) -> Any:
    return da.concatenate([da.from_delayed(part, (np.nan,), dtype) for part in parts])


def _by_block(rows: Any, job: Job, on_error: str) -> Any:
    _core.check_job(job)
    if is_from("dask.dataframe", "DataFrame", rows):
        division, stop = divide_frame(job, _sample_of(rows)), stops_at_fault(on_error)
        score = dask.delayed(
            functools.partial(_score_partition, job=job, division=division, stop=stop)
        )
        return _joined(
            (score(part, i) for i, part in enumerate(rows.to_delayed())), result_type(job)
        )
    if (frame := as_frame(rows)) is not None:  # its columns go by their roles too
        division = divide_frame(job, Sample(frame.names, [frame]))
        return da.from_array(_score_partition(rows, 0, job, division, stops_at_fault(on_error)))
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
) -> Any:
    """`handrank.rank` for a Dask array or DataFrame of hands. Returns a lazy Dask array."""
    return _by_block(hands, make_job(game, 1, hand_size, board_size, low=low), on_error)


def compare(
    pairs: Any,
    *,
    game: str = "high",
    one_deck: bool = False,
    hand_size: int | None = None,
    board_size: int | None = None,
    on_error: OnError = "stop",
) -> Any:
    """`handrank.compare` for a Dask array or DataFrame of pairs. Returns a lazy Dask array."""
    job = make_job(game, 2, hand_size, board_size, one_deck=one_deck)
    return _by_block(pairs, job, on_error)


def _annotate_partition(table: Any, request: Request, partition_info: Any = None) -> Any:
    try:
        return annotate_table(table, request)
    except BadRow as fault:
        raise _in_partition(fault, partition_info["number"]) from None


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
    dry_run: bool = False,
) -> Any:
    """`handrank.annotate` for a Dask DataFrame. It reads the first partitions at once, to plan."""
    if not is_from("dask.dataframe", "DataFrame", table):
        raise TypeError(f"expected a Dask DataFrame, not {type(table).__name__}")
    sample = _sample_of(table)
    annotator = Annotator(sample, Request(hands, board, add, game, mixed, on_error, na), True)
    if dry_run:
        return annotator.facts(sample)
    for first in itertools.islice(sample, 1):  # as a worker's warnings may never be seen
        annotator.warn_of_ignored(first)
    meta = join(table._meta, annotator.columns_for(None))
    work = functools.partial(_annotate_partition, request=annotator.decided)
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
    return _joined(parts, dtype)


def rank_file(path: str | os.PathLike[str], *, shards: int | None = None, **options: Any) -> Any:
    """`handrank.rank_file` with a task for each shard. Every worker must see the file at `path`."""
    return _by_shard(_files.rank_file, np.uint16, path, shards, options)


def compare_file(path: str | os.PathLike[str], *, shards: int | None = None, **options: Any) -> Any:
    """`handrank.compare_file` with a task for each shard, as `rank_file` does."""
    return _by_shard(_files.compare_file, np.uint8, path, shards, options)
