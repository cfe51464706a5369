"""One table in each form that the package takes, and the results as plain lists."""

import itertools
import random
import re
import warnings
from contextlib import contextmanager

import dask
import dask.dataframe as dd
import handrank
import handrank.dask
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest


def split(count, seed):
    """Runs of rows, of which some may be empty."""
    rng = random.Random(seed)
    cuts = sorted(rng.randint(0, count) for _ in range(rng.randint(1, 4)))
    return list(itertools.pairwise([0, *cuts, count]))


def as_batches(columns, seed):
    whole = pa.record_batch(columns)
    return [whole[start:stop] for start, stop in split(len(whole), seed)]


def as_stream(columns, seed=0):
    batches = as_batches(columns, seed)
    return pa.RecordBatchReader.from_batches(batches[0].schema, batches)


def as_dask(columns, seed=0, runs=None):
    whole = pd.DataFrame(columns)
    parts = [whole[start:stop] for start, stop in runs or split(len(whole), seed)]
    with dask.config.set({"dataframe.convert-string": False}):  # which makes text of a dict
        return dd.from_map(lambda part: part, parts, meta=whole[:0], enforce_metadata=False)


FORMS = {
    "pandas": lambda columns, seed=0: pd.DataFrame(columns),
    "polars": lambda columns, seed=0: pl.DataFrame(columns),
    "lazy": lambda columns, seed=0: pl.LazyFrame(columns),
    "pyarrow": lambda columns, seed=0: pa.Table.from_batches(as_batches(columns, seed)),
    "stream": as_stream,
    "dask": as_dask,
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def as_lists(result):
    if isinstance(result, pl.LazyFrame | pl.DataFrame):
        return result.lazy().collect().to_dict(as_series=False)
    if isinstance(result, pa.RecordBatchReader | pa.Table):
        return pa.table(result).to_pydict()
    if isinstance(result, pd.DataFrame):
        cells = result.astype(object).where(result.notna(), None)
        return {name: cells[name].tolist() for name in cells}
    return result.tolist() if isinstance(result, np.ndarray) else result


def call(function, table, *arguments, **options):
    """The function of this name in handrank, or for Dask's frames in handrank.dask."""
    module = handrank.dask if dask.is_dask_collection(table) else handrank
    with dask.config.set({"scheduler": "synchronous", "dataframe.convert-string": False}):
        result = getattr(module, function)(table, *arguments, **options)
        return as_lists(result.compute() if dask.is_dask_collection(result) else result)


@contextmanager
def ignored_columns():
    """Gives a dict that is then filled with each column that was warned of, and the advice."""
    found = {}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield found
    for warning in caught:
        if warning.category is UserWarning:
            pattern = "column '(.*)' holds cards and was not chosen; to take it, (.*)"
            found.update([re.fullmatch(pattern, str(warning.message)).groups()])
