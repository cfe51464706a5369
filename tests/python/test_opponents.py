"""annotate's opponents and starting hands in Python are those of the command."""

import io

import dask.dataframe as dd
import handrank
import handrank.dask
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import program

TABLE = {
    "hand": ["AKs", "AhKh", None, "77", "4h7c", "AsAh"],
    "board": [None, "2h7hJd", "2c2d3d", "As3c4c", "8h2c7hJd6s", None],
    "left": [2, 1, None, 3, 2, 8],
}
OPTIONS = [
    {},
    {"against": "QQ+,AK"},
    {"against": ["AsKs,QQ:0.5", "20%"], "trials": 5000, "seed": 7},
    {"opponents": 2, "target_error": 0.01},
    {"opponents": "left", "against": "JJ+", "trials": 5000},
]


def from_command(options):
    flags = [
        f"--{name.replace('_', '-')}={value}"
        for name, values in options.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    text = pd.DataFrame(TABLE).to_csv(index=False).encode()
    out = program("annotate", "--add=equity", *flags, stdin=text)
    return pytest.approx(list(pd.read_csv(io.BytesIO(out))["hand_equity"]), abs=1e-6, nan_ok=True)


@pytest.mark.parametrize("options", OPTIONS)
def test_equities_are_the_commands(options):
    wanted = from_command(options)
    for kind, threads in [(pd.DataFrame, 1), (pl.DataFrame, 3), (pa.table, None)]:
        found = handrank.annotate(kind(TABLE), add="equity", threads=threads, **options)
        assert list(pa.table(found)["hand_equity"].to_numpy()) == wanted
    parts = dd.from_pandas(pd.DataFrame(TABLE), npartitions=3)
    found = handrank.dask.annotate(parts, add="equity", **options).compute()
    assert list(pa.table(found)["hand_equity"].to_numpy()) == wanted


def test_a_range_may_be_a_file(tmp_path):
    (tmp_path / "range.txt").write_text("QQ+,AK")
    table = pl.DataFrame({"hand": ["AhKh"], "board": ["2h7hJd"]})
    found = handrank.annotate(table, add=["equity", "strength"], against=tmp_path / "range.txt")
    assert found.row(0)[2:] == pytest.approx((0.563564, 4.5 / 21), abs=1e-6)


def test_marked_rows_keep_their_places_with_threads():
    left = [1 if row % 7 else 0 for row in range(3000)]
    table = pl.DataFrame({"hand": "AhKh", "board": "2h7hJd3c4d", "left": left})
    found = handrank.annotate(table, add="equity", opponents="left", on_error="mark", threads=3)
    assert found["error"].is_null().to_list() == [count == 1 for count in left]
    assert found["hand_equity"].is_null().to_list() == [count == 0 for count in left]
    with pytest.raises(ValueError, match=r"row 6: .*from 1 to 9, not '0'"):
        handrank.annotate(table[1:], add="equity", opponents="left", threads=3)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"add": "rank", "opponents": 2}, "applies only to the equity column"),
        ({"add": "equity", "opponents": 10}, "opponents"),
        ({"add": "equity", "opponents": "seats"}, "must be a number or a column's name"),
        ({"add": "equity", "against": "QQ,zz"}, "'zz'"),
        ({"add": ["equity", "rank"]}, "works only with add='equity'"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(ValueError, match=words):
        handrank.annotate(pl.DataFrame(TABLE), **options)
