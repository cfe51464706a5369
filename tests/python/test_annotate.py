"""handrank.annotate gives the command's columns, on every kind of table."""

import json
import random
import subprocess
import sys

import duckdb
import handrank
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import HI_LO, PROGRAM, SHAPES, as_lines, output_of

KINDS = {
    "pandas": lambda table: table.to_pandas(),
    "objects": lambda table: pd.DataFrame(table.to_pydict(), dtype=object),
    "polars": pl.DataFrame,
    "pyarrow": lambda table: table,
    "batch": lambda table: table.combine_chunks().to_batches()[0],
    "stream": lambda table: table.to_reader(max_chunksize=333),
}
every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
DEALS = pa.table(
    {
        "hero": ["AsKs", "AhAd", "8s7s"],
        "villain": ["QdQc", None, "AcKd"],
        "board": ["2c 7d 9h", "2c 7d 9h Js", None],
    }
)


def rows_of(table):
    return pa.table(table).to_pylist()


def command_rows(table, *flags):
    lines = "".join(json.dumps(row) + "\n" for row in table.to_pylist())
    done = subprocess.run([PROGRAM, "annotate", *flags], input=lines.encode(), capture_output=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def messy_deals(game, hand, board):
    chance = random.Random(1)
    cards = handrank.deal(1200, seed=1, game=game, hand_size=hand, board_size=board)
    oddities = [None, "", "fold", "NaN", "Zz", "As", "As Ks Qs Js Ts 9s 8s 7s"]

    def spoil(line, row):
        odd = [line.replace(" ", ""), line.replace("h", "♥"), chance.choice(oddities)]
        return chance.choice([line] * 7 + odd) if row else line

    a, b, boards = (as_lines(part) for part in np.hsplit(cards, [hand, 2 * hand]))
    b[50:60] = a[50:60]
    streets = [line.split()[: chance.choice([0, 3, 4, 5, 5])] for line in boards]
    columns = {"a": a, "b": b, "flop": [" ".join(street[:3]) for street in streets]}
    columns |= {"late": [" ".join(street[3:]) for street in streets]}
    return pa.table({k: [spoil(x, i) for i, x in enumerate(v)] for k, v in columns.items()})


@pytest.mark.filterwarnings("ignore:column '(flop|late)' holds cards")
@pytest.mark.parametrize(("game", "hand", "board"), SHAPES)
def test_it_agrees_with_the_command(game, hand, board):
    table = messy_deals(game, hand, board)
    add = ["best", "rank", "description", "category", "winners"] + ["low_rank"] * (game in HI_LO)
    flags = ["--hand=a", "--hand=b", f"--game={game}", "--on-error=mark", f"--add={','.join(add)}"]
    expected = command_rows(table, *flags, *["--board=flop,late"] * bool(board))
    assert 0 < sum(row["error"] is None for row in expected) < len(expected) == len(table)
    streets = ["flop", "late"] if board else None
    for kind in KINDS.values():
        found = handrank.annotate(
            kind(table), ["a", "b"], streets, add=add, game=game, on_error="mark"
        )
        found = rows_of(found)
        assert list(found[0]) == list(expected[0])
        assert found == expected


@every_kind
def test_the_kind_of_table_stays(kind):
    table = kind(DEALS)
    annotated = handrank.annotate(table, {"me": "hero", "you": ["Villain"]}, "board")
    assert type(annotated) is type(table)
    result = pa.table(annotated)
    assert result.column_names[3:] == [
        "me_rank",
        "me_category",
        "you_rank",
        "you_category",
        "winners",
    ]
    assert result["me_rank"].type == pa.uint16()
    assert pa.types.is_dictionary(result["me_category"].type)
    assert result["you_category"].to_pylist() == ["pair", None, None]
    assert result["winners"].to_pylist() == ["2", "1", None]


@pytest.mark.parametrize("kind", [KINDS[name] for name in KINDS if name != "batch"])
def test_a_table_without_rows(kind):
    result = pa.table(handrank.annotate(kind(DEALS[:0]), "hero", "board", add=["best", "winners"]))
    assert (result.num_rows, result.column_names[3:]) == (0, ["hero_best", "winners"])


def test_pandas_keeps_its_index_and_its_input():
    table = DEALS.to_pandas().set_axis(["x", "y", "x"])
    annotated = handrank.annotate(table, "hero", "board")
    pd.testing.assert_frame_equal(annotated.iloc[:, :3], table)
    assert annotated["hero_category"].tolist()[:2] == ["high card", "pair"]
    assert annotated["hero_category"].cat.categories[0] == "straight flush"


@every_kind
def test_numbers_lists_and_roles(kind):
    table = pa.table(
        {
            "id": [1, 2],
            "river": [None, 0],
            "hand": [7, 8],
            "flop": [["Qs", "Js", "Ts"], ["Qs", "Js", "9d"]],
            "turn": [None, 35],
            "cards": [[51, 47], [51, 47]],
        }
    )
    assert [row["cards_rank"] for row in rows_of(handrank.annotate(kind(table)))] == [1, 1]


@every_kind
def test_strength_and_equity(kind):
    table = messy_deals("holdem", 2, 5)[:600]
    flags = "--hand=a", "--hand=b", "--board=flop,late", "--add=equity,strength", "--on-error=mark"
    options = {"add": ["equity", "strength"], "on_error": "mark"}
    found = rows_of(handrank.annotate(kind(table), ["a", "b"], ["flop", "late"], **options))
    for row, expected in zip(found, command_rows(table, *flags), strict=True):
        assert row == pytest.approx(expected, abs=1e-6)


def test_many_hands():
    deck = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]
    cards = [random.Random(seed).sample(deck, 51) for seed in range(40)]
    columns = {f"p{i}": ["".join(row[2 * i : 2 * i + 2]) for row in cards] for i in range(23)}
    table = pa.table(columns | {"board": ["".join(row[46:]) for row in cards]})
    expected = command_rows(table, *(f"--hand={name}" for name in columns), "--board=board")
    for kind in KINDS.values():
        assert rows_of(handrank.annotate(kind(table), list(columns), "board")) == expected


@every_kind
def test_an_error_names_its_row(kind):
    table = pa.table({"hand": ["AsKsQsJsTs"] * 1000 + ["AsKsQsJsTs9s"]})
    with pytest.raises(ValueError, match="row 1000: found hands of 6.* use mixed=True"):
        rows_of(handrank.annotate(kind(table)))
    assert rows_of(handrank.annotate(kind(table), mixed=True))[-1]["hand_rank"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "choose the columns with hands="),
        ({"hands": "nobody"}, "no column 'nobody'; the header has hero, villain, board"),
        ({"hands": ["hero", "hero"]}, "'hero' is listed twice"),
        ({"hands": [[]]}, "must name at least one column"),
        ({"hands": list(map(str, range(24)))}, "1 to 23 hands"),
        ({"hands": "hero", "add": "odds"}, "'odds' cannot be added"),
        ({"hands": "hero", "add": "low_rank"}, "needs omaha8 or stud8"),
        ({"hands": {"a": "hero", "A": "villain"}}, "two hands would each add"),
        ({"hands": "hero", "on_error": "skip"}, "on_error must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        handrank.annotate(DEALS, **options)


def test_bad_tables():
    with pytest.raises(ValueError, match="already has a column 'hero_rank'"):
        handrank.annotate(handrank.annotate(DEALS, "hero", "board"), "hero", "board")
    for table in [[1]], pa.table({"hand": [True]}), pd.DataFrame({"hand": [True]}):
        with pytest.raises(TypeError):
            handrank.annotate(table)


def test_a_stream_is_read_as_it_is_needed(tmp_path):
    taken = []
    batches = (taken.append(i) or DEALS.to_batches()[0] for i in range(5))
    source = pa.RecordBatchReader.from_batches(DEALS.schema, batches)
    stream = handrank.annotate(source, "hero", "board")
    with pq.ParquetWriter(tmp_path / "out.parquet", stream.schema) as out:
        for count, batch in enumerate(stream, 1):
            assert len(taken) == count
            out.write_batch(batch)
    query = duckdb.sql(f"select hero as hole, board from '{tmp_path}/out.parquet'")
    again = handrank.annotate(query).read_all()
    assert again["hole_rank"].equals(pq.read_table(tmp_path / "out.parquet")["hero_rank"])


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_pyarrow_is_optional(library):
    code = f"""
import sys
class NoPyArrow:
    def find_spec(name, *_):
        if name == "pyarrow":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoPyArrow)
import handrank, {library}
table = {library}.DataFrame({{"id": [3, 4], "hand": ["AsKsQsJsTs", None]}})
added = handrank.annotate(table, add=["rank", "category", "best", "winners"])
print(*(added[name][0] for name in added.columns[2:]), handrank.rank(table, on_error="mark"))
"""
    assert output_of(sys.executable, "-c", code) == b"1 straight flush AsKsQsJsTs 1 [1 0]\n"
