"""Labels and ranges in Python are those of the command."""

import csv
import dataclasses
import io

import handrank
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import program, program_json

ADD = ["made", "draw", "nut_rank", "texture", "starting_hand", "index"]
TABLE = {
    "hand": ["2c2d", "9s9h", None, "Ac2c", "Qc4h"],
    "board": [None, "JsAh7h", "2c2d3d", "As3c4c", "8s9c6s7d5s"],
}


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pa.table])
def test_columns_are_the_commands(kind):
    text = pd.DataFrame(TABLE).to_csv(index=False).encode()
    expected = program("annotate", "--add", ",".join(ADD), stdin=text).decode()
    rows = pa.table(handrank.annotate(kind(TABLE), add=ADD)).to_pylist()
    found = [{key: "" if cell is None else str(cell) for key, cell in row.items()} for row in rows]
    assert found == list(csv.DictReader(io.StringIO(expected)))
    assert [row["hand_index"] for row in rows[:3]] == [0, 861257, None]


def test_made_sorts_from_the_best():
    made = handrank.annotate(pd.DataFrame(TABLE), add="made")["hand_made"].cat.categories
    assert (made[0], made[-1], len(made)) == ("straight flush", "nothing", 17)


def test_a_column_that_the_game_lacks():
    with pytest.raises(ValueError, match="index needs holdem; the game is short-deck"):
        handrank.annotate(pa.table({"hand": ["AsKs"]}), add="index", game="short-deck")


def test_range_labels_are_the_commands():
    text = "AA,77:0.5,AKs,98s"
    (line,) = program_json("range", text, "--board=Kh7h2d", "--dead=As")
    assert dataclasses.asdict(handrank.range_labels(text, "Kh7h2d", dead="As")) == line
    weights = {holding["cards"]: holding["weight"] for holding in line["holdings"]}
    assert handrank.parse_range(text, board="Kh7h2d", dead="As") == weights


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        ("Kh7h", {}, "three to five"),
        ("Kh7h2d3d4d5d", {}, "at most five"),
        ("Kh7h2d", {"game": "omaha"}, "labels need the game holdem"),
        ("Kh7h2d", {"game": "razz"}, "razz has no ranges"),
        ("Kh7h2d", {"dead": "Kh"}, "Kh appears twice"),
    ],
)
def test_bad_values(board, options, message):
    with pytest.raises(ValueError, match=message):
        handrank.range_labels("AA", board, **options)


def test_ranges_in_files(tmp_path):
    path = tmp_path / "range.txt"
    path.write_text("(AK)(QJ)\nAsAhAdAc:0.5\n", "utf-16")
    for given in (path, f"@{path}"):
        found = handrank.parse_range(given, game="omaha")
        assert (len(found), found["AsAhAdAc"], found["AsKsQhJh"]) == (13, 0.5, 1)
    path.write_text("QQ+\nAK\n")
    assert handrank.equity(["AhKh", path], "2h7hJd") == handrank.equity(
        ["AhKh", "QQ+,AK"], "2h7hJd"
    )
    with pytest.raises(FileNotFoundError):
        handrank.parse_range(tmp_path / "none")


def test_an_error_has_its_line_and_column(tmp_path):
    path = tmp_path / "range.txt"
    path.write_text("AA\nKK,AKx\n")
    with pytest.raises(ValueError, match=r"range\.txt:2:6: player 2: 'AKx'"):
        handrank.equity(["AA", path])
    with pytest.raises(ValueError, match=r"^'AKx'.*\(line 2, column 6\)$"):
        handrank.parse_range(path.read_text())


def test_notes_are_warnings_that_point_to_the_caller():
    with pytest.warns(UserWarning) as caught:
        handrank.equity(["T9s+", "KK:15%,T9s+"], "2c3c4d", holdings=True)
    assert [str(each.message)[:6] for each in caught] == ["T9s+ i", "KK:15%"]
    assert {each.filename for each in caught} == {__file__}
