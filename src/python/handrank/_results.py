"""Added columns, from the extension's numbers to the types of pandas, Polars and PyArrow."""

import functools
import importlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import is_from
from ._showdown import seats_of

# column_type in columns.h, and how each is stored.
NUMBER, WORD, SEATS, FRACTION, CARDS, MESSAGE, INDEX = range(7)
STORAGE = ["u2", "u2", "u4", "f8", "S10", "u4", "u4"]
_MOST_MASKS_LISTED = 1 << 10


class Words(NamedTuple):
    """A column of text, as places among its words. Place 0 is an empty cell."""

    places: NDArray[Any]
    words: Sequence[str | None]
    is_categorical: bool = False


class Numbers(NamedTuple):
    """A column of whole numbers."""

    values: NDArray[Any]
    is_empty: NDArray[np.bool_]


Added: TypeAlias = Words | Numbers | NDArray[Any]  # in which an empty cell is b"" or NaN


@functools.cache
def _categories_of(game: str, kind: int) -> Words:
    """With a place for each value. Several may share a text."""
    texts = dict(_core.list_words(game, kind))
    order = {text: place for place, text in enumerate(dict.fromkeys(texts.values()), 1)}
    places = np.zeros(max(texts) + 1, np.int8 if len(order) < 127 else np.int16)
    places[list(texts)] = [order[text] for text in texts.values()]
    return Words(places, [None, *order], True)


def present(
    values: NDArray[Any], form: int, game: str, kind: int, messages: Iterable[str]
) -> Added:
    if form == WORD:
        by_value = _categories_of(game, kind)
        return by_value._replace(places=by_value.places[values])
    if form == MESSAGE:
        return Words(values, [None, *messages])
    if form in (NUMBER, INDEX):
        return Numbers(values if form == NUMBER else values - (values != 0), values == 0)
    return _words_of_seats(values) if form == SEATS else values


def _words_of_seats(masks: NDArray[Any]) -> Words:
    most = int(masks.max(initial=0))
    listed = np.arange(most + 1) if most < _MOST_MASKS_LISTED else np.union1d(masks, [0])
    places = masks if most < _MOST_MASKS_LISTED else np.searchsorted(listed, masks)
    return Words(places, [" ".join(map(str, seats_of(mask))) or None for mask in listed.tolist()])


def _for_pandas(added: Added) -> Any:
    pd = importlib.import_module("pandas")
    if isinstance(added, Words):
        if added.is_categorical:
            return pd.Categorical.from_codes(added.places - 1, added.words[1:])
        return pd.array(added.words, "string").take(added.places)
    if isinstance(added, Numbers):
        return pd.arrays.IntegerArray(added.values, added.is_empty)
    if added.dtype.kind == "S":
        return pd.array([text.decode() or None for text in added.tolist()], "string")
    return added


def _for_polars(added: Added) -> Any:
    pl = importlib.import_module("polars")
    if isinstance(added, Words):
        dtype = pl.Enum(added.words[1:]) if added.is_categorical else pl.String
        return pl.Series(added.words, dtype=dtype).gather(pl.Series(added.places))
    if isinstance(added, Numbers):
        return pl.select(
            pl.when(~pl.Series(added.is_empty)).then(pl.Series(added.values))
        ).to_series()
    if added.dtype.kind == "f":
        return pl.Series(added, nan_to_null=True)
    values = pl.Series(added, dtype=pl.Binary).cast(pl.String)
    return pl.select(pl.when(values != "").then(values)).to_series()


def for_pyarrow(added: Added) -> Any:
    pa = importlib.import_module("pyarrow")
    if isinstance(added, Numbers):
        return pa.array(added.values, mask=added.is_empty)
    if not isinstance(added, Words):
        if added.dtype.kind == "S":
            return pa.array(added, pa.binary(), mask=added == b"").cast(pa.string())
        return pa.array(added, mask=np.isnan(added))
    if added.is_categorical:
        places = pa.array(added.places - 1, mask=added.places == 0)
        return pa.DictionaryArray.from_arrays(places, pa.array(added.words[1:]))
    return pa.array(added.words, pa.string()).take(added.places)


def join(table: Any, added: Iterable[tuple[str, Added]]) -> Any:
    if is_from("pandas", "DataFrame", table):
        pd = importlib.import_module("pandas")
        # Without copy-on-write, an edit of the result would reach the caller's frame.
        is_old = int(pd.__version__.split(".")[0]) < 3
        joined = table.copy(deep=is_old and pd.options.mode.copy_on_write is not True)
        for name, values in added:
            joined[name] = pd.Series(_for_pandas(values), table.index, copy=False)
        return joined
    if is_from("polars", "DataFrame", table):
        return table.hstack([_for_polars(values).alias(name) for name, values in added])
    for name, values in added:
        table = table.append_column(name, for_pyarrow(values))
    return table
