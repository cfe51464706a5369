"""How tables are read: roles, empty cells, nested names, dry runs and unrelated columns."""

import datetime
import json
import subprocess
import sys
from decimal import Decimal

import handrank
import handrank.dask
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import PROGRAM, output_of, program
from table_oracle import EMPTY
from tables import as_dask, as_stream, call, every_form, ignored_columns

ROYAL, KING_HIGH = "AsKsQsJsTs", "KcQd9h4s2d"
PAIRS = {"white": [ROYAL, KING_HIGH], "id": [7, 8], "black": [KING_HIGH, ROYAL]}
DEALS = {
    "river": ["Ac", "3d"],
    "white": ["QhQd", "QhQd"],
    "flop": ["2c7d9h", "2c7d9h"],
    "black": ["AsKs", "AsKs"],
    "turn": ["3s", "3s"],
}


def records(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def arrow_series(cells):
    return pd.Series(pd.arrays.ArrowExtensionArray(pa.array(cells)))


OTHER_TABLES = {
    "polars struct": lambda columns: pl.DataFrame(columns).to_struct(),
    "pyarrow struct": lambda columns: pa.array(records(columns)),
    "chunked struct": lambda columns: pa.chunked_array([records(columns)]),
    "pandas struct": lambda columns: arrow_series(records(columns)),
    "series of dicts": lambda columns: pd.Series(records(columns)),
    "list of dicts": records,
    "dict of lists": dict,
    "dict of arrays": lambda columns: {name: np.array(cells) for name, cells in columns.items()},
    "dask struct": lambda columns: as_dask({"all": arrow_series(records(columns))})["all"],
}


def check_roles(form):
    assert call("compare", form(PAIRS)) == [2, 1]
    assert call("compare", form(DEALS), game="holdem") == [1, 2]
    hands = {"board": ["QsJsTs4d9h"], "pot": [5], "hand": ["AsKs2c3d"]}
    assert call("rank", form(hands), game="omaha") == [1]


@every_form
def test_columns_go_by_their_roles(form):
    check_roles(form)


@pytest.mark.parametrize("form", OTHER_TABLES.values(), ids=OTHER_TABLES)
def test_structs_and_dicts_go_by_their_roles(form):
    check_roles(form)


def test_dask_reads_a_table_in_memory_by_its_roles():
    for table in pd.DataFrame(PAIRS), pl.DataFrame(PAIRS), as_stream(PAIRS), PAIRS:
        assert handrank.dask.compare(table).compute().tolist() == [2, 1]


@pytest.mark.parametrize("series", [pd.Series, pl.Series, pa.array, arrow_series, list])
def test_a_missing_struct_is_a_bad_row(series):
    assert call("compare", series([None, *records(PAIRS)]), on_error="mark") == [255, 2, 1]


def test_an_array_of_one_object_is_no_table():
    assert handrank.rank(np.array(ROYAL, object)) == 1


def test_other_dicts():
    holdings = handrank.parse_range("AKs")
    assert sorted(handrank.rank(holdings, board="QsJsTs")) == [1, 1600, 1600, 1600]
    for table in {"black": ROYAL, "white": KING_HIGH}, {"black": [ROYAL], "white": []}:
        with pytest.raises(TypeError, match="must be columns, all of the same length"):
            handrank.compare(table)


def test_a_board_is_never_counted_into_the_hands():
    table = {"black": ["AsKsQs"], "white": ["2c3c4c"], "flop": ["7d8h9d"], "turn": ["Jh"]}
    with pytest.raises(ValueError, match="^row 0"):
        handrank.compare(pd.DataFrame(table))


def unrelated_columns():
    kinds = pa.array([0, 1], pa.int8())
    members = [pa.array([1, 2]), pa.array(["a", "b"])]
    far = pa.array([2**31 - 1, 0], pa.date32())
    return {
        "dictionary": pa.array(["x", "y"]).dictionary_encode(),
        "sparse union": pa.UnionArray.from_sparse(kinds, members),
        "dense union": pa.UnionArray.from_dense(kinds, pa.array([0, 0], pa.int32()), members),
        "date": far,
        "timestamp": pa.array([2**62, 0], pa.timestamp("s", "UTC")),
        "struct": pa.StructArray.from_arrays([far], ["day"]),
        "list": pa.ListArray.from_arrays([0, 1, 2], far),
        "structs": pa.ListArray.from_arrays([0, 1, 2], pa.StructArray.from_arrays([far], ["day"])),
        "map": pa.array([[("a", 1)], []], pa.map_(pa.string(), pa.int8())),
        "decimal": pa.array([Decimal("1.5"), None]),
        "bytes": pa.array([b"\xff", b""]),
        "runs": pa.RunEndEncodedArray.from_arrays([2], ["x"]),
    }


@pytest.mark.parametrize("name", unrelated_columns())
def test_an_unrelated_arrow_column_passes_through(name):
    other = unrelated_columns()[name]
    table = pa.table({name: other, "hand": [ROYAL, None]})
    for result in handrank.annotate(table), handrank.annotate(table.to_reader()).read_all():
        assert result["hand_rank"].to_pylist() == [1, None]
        assert result[name].equals(table[name])
    for form in table, table.to_reader():
        assert handrank.rank(form, on_error="mark").tolist() == [1, 0]


@pytest.mark.parametrize(
    "other",
    [
        pl.Series(["x", "y"], dtype=pl.Categorical),
        pl.Series(["x", "y"], dtype=pl.Enum(["x", "y"])),
        pl.Series([2**31 - 1, 0], dtype=pl.Int32).cast(pl.Date),
    ],
    ids=["Categorical", "Enum", "Date"],
)
def test_an_unrelated_polars_column_passes_through(other):
    table = pl.DataFrame({"other": other, "hand": [ROYAL, None]})

    class Stream:
        def __arrow_c_stream__(self, requested_schema=None):
            return table.__arrow_c_stream__()

    assert handrank.annotate(table)["hand_rank"].to_list() == [1, None]
    assert handrank.annotate(Stream()).read_all()["hand_rank"].to_pylist() == [1, None]


def test_unrelated_pandas_columns_pass_through():
    others = {
        "day": [datetime.date.max, None],
        "month": pd.period_range("2020-01", periods=2, freq="M"),
        "band": pd.cut([1, 9], 2),
        "objects": [object(), np.array(3)],
    }
    table = pd.DataFrame({"hand": [ROYAL, ROYAL]} | others)
    assert handrank.annotate(table)["hand_rank"].tolist() == handrank.rank(table).tolist() == [1, 1]


def test_editing_the_result_leaves_the_callers_frame_alone():
    table = pd.DataFrame({"hand": [ROYAL], "pot": [5], "share": [0.5]})
    before = table.copy()
    result = handrank.annotate(table)
    result.loc[0, "hand"], result.iloc[0, 1] = KING_HIGH, 6
    result["share"] *= 2
    pd.testing.assert_frame_equal(table, before)


def test_nested_polars_arrays():
    cards = handrank.deal(6, seed=1)
    nested = pl.Series(cards.reshape(6, 2, 5))
    assert handrank.compare(nested).tolist() == handrank.compare(cards).tolist()
    assert handrank.rank(nested).tolist() == handrank.rank(cards.reshape(6, 2, 5)).tolist()
    assert handrank.winners(nested).tolist() == handrank.winners(cards.reshape(6, 2, 5)).tolist()
    seats = handrank.annotate(pl.DataFrame({"seats": nested}), ["seats.0", "seats.1"], add="rank")
    assert seats[:, 1:].rows() == list(map(tuple, handrank.rank(nested).tolist()))


@pytest.mark.parametrize("series", [pd.Series, arrow_series])
@pytest.mark.parametrize("cell", [list, np.array])
@pytest.mark.parametrize("cards", [[51, 47, 43, 39, 35], ["As", "Ks", "Qs", "Js", "Ts"]])
def test_pandas_columns_of_lists(series, cell, cards):
    table = pd.DataFrame({"board": series([cell(cards[2:])]), "hand": series([cell(cards[:2])])})
    assert handrank.annotate(table)["hand_rank"].tolist() == [1]
    assert handrank.rank(table, "holdem").tolist() == [1]
    assert handrank.rank(table["hand"], board=table["board"]).tolist() == [1]


@every_form
def test_empty_cells(form):
    boards = [*EMPTY, None, "preflop", "?", "QsJsTs"]
    columns = {"hand": ["AsKs"] * len(boards), "board": boards}
    found = call("annotate", form(columns), on_error="mark")
    assert [board for board, error in zip(boards, found["error"], strict=True) if error] == [
        "preflop",
        "?",
    ]
    found = call("annotate", form(columns), na=["preflop", "?"])
    assert found["hand_rank"] == [None] * (len(boards) - 1) + [1]


@every_form
def test_rank_and_compare_have_empty_cells_only_with_na(form):
    columns = {"hand": ["AsKs"] * 4, "flop": ["QsJsTs"] * 4, "turn": ["2c", "-", None, "later"]}
    assert call("rank", form(columns), game="holdem", on_error="mark") == [1, 0, 0, 0]
    assert call("rank", form(columns), game="holdem", na="later") == [1, 1, 1, 1]
    assert call("compare", form(DEALS | {"river": ["x", "x"]}), game="holdem", na="x") == [2, 2]


@pytest.mark.parametrize("option", [{"na": "-"}, {"dry_run": True}])
def test_na_and_dry_run_need_a_table(option):
    for module in handrank, handrank.dask:
        for hands in [ROYAL], handrank.deal(2, hands=1):
            with pytest.raises(TypeError, match="the sole input is a table"):
                module.rank(hands, **option)


@every_form
def test_streets_come_in_order(form):
    rows = [("2c7d9h", "", "Js"), ("", "Td", "Js"), ("2c7d", "Td", "Js"), ("2c7d9h", "Td", "")]
    flop, turn, river = map(list, zip(*rows, strict=True))
    streets = {"hand": ["AsKs"] * 4, "turn": turn, "river": river}
    apart = {f"flop{i + 1}": [cell[2 * i : 2 * i + 2] for cell in flop] for i in range(3)}
    for columns in streets | {"flop": flop}, streets | apart:
        errors = call("annotate", form(columns), on_error="mark")["error"]
        assert list(map(bool, errors)) == [True, True, True, False]
        for game in "holdem", "high":
            ranks = call("rank", form(columns), game=game, on_error="mark")
            assert ranks == [0, 0, 0, handrank.rank("AsKs2c7d9hTd")]


@every_form
def test_one_board_for_all_rows(form):
    columns = {"hand": ["AsKs", "Qs2c", None]}
    for board in "QsJsTs", "Qs Js Ts", ["Qs", "Js", "Ts"]:
        found = call("annotate", form(columns), board=board, on_error="mark")
        assert found["hand_rank"] == [1, None, None]
        assert list(map(bool, found["error"])) == [False, True, False]
    named = {"hand": ["AsKs"], "2c3d4h": ["QsJsTs"]}
    assert call("annotate", form(named), board="2c3d4h")["hand_rank"] == [1]
    with pytest.raises(ValueError, match="neither a column's name nor a valid board"):
        call("annotate", form(columns), board="QsQsTs")


@every_form
def test_two_card_hands_make_holdem_the_default(form):
    columns = {"black": [None, "AsAh"], "white": [None, "KsKh"]}
    found = call("annotate", form(columns), add="equity")
    assert found["black_equity"] == [None, pytest.approx(0.82637, abs=1e-5)]


NESTED = {
    "hero": [None, {"cards": "AsKs", "name": "ann"}],
    "seats": [["2c2d"], ["3c3d", "4c4d"]],
    "deal": [None, {"runs": [{"board": "QsJsTs"}]}],
}


@every_form
def test_nested_names(form):
    hands = {"a": "Hero.Cards", "b": "seats.1"}
    found = call("annotate", form(NESTED, 3), hands, "deal.runs.0.board", add="category")
    assert found["a_category"] == [None, "straight flush"]
    assert found["b_category"] == [None, "pair"]
    both = {"hero.cards": [KING_HIGH], "hero": [{"cards": ROYAL}]}
    with ignored_columns():
        assert call("annotate", form(both), {"a": "hero.cards"})["a_category"] == ["high card"]


@every_form
@pytest.mark.parametrize("name", ["hero.card", "hero.cards.0", "seats.2", "seats.cards"])
def test_a_nested_name_that_no_row_has_is_refused(form, name):
    with pytest.raises(ValueError, match=f"there is no column '{name}'"):
        call("annotate", form(NESTED), name)


@every_form
def test_nested_cards_are_not_ignored_in_silence(form):
    with ignored_columns() as found:
        call("annotate", form(NESTED), "seats.0")
    assert found == {
        "hero.cards": "use hands=['seats.0', 'hero.cards']",
        "seats.1": "use hands=['seats.0', 'seats.1']",
        "deal.runs.0.board": "use board=['deal.runs.0.board']",
    }


@every_form
def test_a_struct_is_no_hand(form):
    causes = "to select a nested value, write 'hero.cards'|'<dict>' is not a card"
    with pytest.raises((TypeError, ValueError), match=causes):
        call("annotate", form({"hero": [{"cards": ROYAL}]}), "hero")


@every_form
def test_dry_runs(form):
    columns = DEALS | {"burnt": ["2d", "2d"], "id": [1, 2]}
    facts = {
        "hand 1": "black",
        "hand 2": "white",
        "board": "flop, turn, river",
        "ignored": "burnt, id",
        "ignored with cards": "burnt",
        "game": "holdem",
    }
    assert call("compare", form(columns), game="holdem", dry_run=True) == facts
    sizes = {"sizes": "2 hands of 2, board of 5"}
    assert call("annotate", form(columns), dry_run=True) == facts | sizes
    assert call("rank", form({"hand": ["no cards"]}), dry_run=True)["cards"] == "hand"


@pytest.mark.parametrize("module", [handrank, handrank.dask])
def test_files(module, tmp_path):
    def lists(result):
        return np.asarray(result).tolist()

    path = tmp_path / "deals.json"
    path.write_text(json.dumps(records(DEALS | {"river": ["Ac", "later"]}), indent=1))
    assert lists(module.compare_file(path, game="holdem", mixed=True, na="later")) == [1, 2]
    facts = module.compare_file(path, game="holdem", dry_run=True)
    assert (facts["format"], facts["board"]) == ("JSON array", "flop, turn, river")
    printed = program("compare", "--game=holdem", "--dry-run", path).decode()
    assert all(name in printed and value in printed for name, value in facts.items())
    path.write_text(json.dumps([{"hero": {"cards": ROYAL}}, {"hero": {"cards": KING_HIGH}}]))
    assert lists(module.rank_file(path, columns="hero.cards")) == call("rank", [ROYAL, KING_HIGH])
    assert module.rank_file(path, columns="hero.cards", dry_run=True)["cards"] == "hero.cards"


def test_a_file_warns_of_a_column_with_cards(tmp_path):
    path = tmp_path / "hands.csv"
    path.write_text(f"hand,burnt\n{ROYAL},-\n{ROYAL},2c\n")
    for read in handrank.rank_file, handrank.read_cards:
        with pytest.warns(UserWarning, match="column 'burnt' holds cards.*columns="):
            assert len(read(path)) == 2


@pytest.mark.parametrize("text", ["98s+", "AA,T9+"])
def test_a_ranges_note_is_a_warning(text):
    with pytest.warns(UserWarning) as caught:
        assert handrank.parse_range(text)
    assert [warning.filename for warning in caught] == [__file__]
    printed = subprocess.run([PROGRAM, "range", text], capture_output=True, text=True).stderr
    assert f"note: {caught[0].message}\n" in printed


@pytest.mark.parametrize("kind", [float, Decimal, np.float32, np.float64, np.int16])
def test_whole_chips_of_any_type(kind):
    players, chips = ["AsAh", "KsKh"], [kind(150), kind(100)]
    result = handrank.showdown(players, "2c7d9hJs3c", chips=chips, antes=kind(5))
    assert result == handrank.showdown(players, "2c7d9hJs3c", chips=[150, 100], antes=5)
    assert handrank.pay_pots(chips, [1, 2]) == handrank.pay_pots([150, 100], [1, 2])


@pytest.mark.parametrize("amount", [float("nan"), Decimal("Infinity"), -1.0])
def test_other_chips_are_refused(amount):
    with pytest.raises((TypeError, ValueError)):
        handrank.showdown(["AsAh", "KsKh"], "2c7d9hJs3c", chips=[amount, 1])


def test_a_list_of_boards():
    players, boards = ["AsAh=10", "KsKh=10"], ["2c7d9hJs3c", "Kd7s9dJc4s"]
    expected = handrank.showdown(players, boards=boards)
    numbers = list(map(handrank.parse_cards, boards))
    for board in boards, tuple(boards), numbers, np.array(numbers), pd.Series(boards):
        assert handrank.showdown(players, board) == expected
    one = handrank.showdown(players, boards[0])
    for board in ["2c7d9h", "Js", "3c"], numbers[0], np.array(numbers[0]):
        assert handrank.showdown(players, board) == one


SMALL_STACK = """
import sys, threading, handrank, pandas as pd
from concurrent.futures import ThreadPoolExecutor

def work(path):
    table = pd.DataFrame({"black": ["AsKs", "x"], "white": ["QhQd", "-"], "board": "2c7d9h"})
    table.to_csv(path, index=False)
    kinds = "rank,category,best,description,strength,equity,winners"
    holdem = {"game": "holdem", "on_error": "mark"}
    cards = handrank.deal(600, game="holdem")
    seats = cards[:, :4].reshape(-1, 2, 2)
    results = [
        handrank.annotate(table, add=kinds, on_error="mark"),
        handrank.annotate(table, dry_run=True),
        handrank.compare(table, na="-", **holdem),
        handrank.compare(cards, **holdem),
        handrank.rank(["AsKsQsJsTs", "x"], on_error="mark"),
        handrank.compare_file(path, **holdem),
        handrank.compare_file(path, dry_run=True, **holdem),
        handrank.winners(seats, cards[:, 4:]),
        handrank.equities(seats[:2], cards[:2, 4:7], threads=1),
        handrank.equity(["QQ+", "AK"], "2c7d9h", outs=True, holdings=True, threads=1),
        handrank.equity(["QQ+", "AK", "22+"], trials=1000, categories=True, threads=1),
        handrank.equity(["AsAh", "KK"], threads=1),
        handrank.equity(["AAxx", "KsKhQsQh"], game="omaha8", trials=1000, threads=1),
        handrank.equity_matrix(game="short-deck", threads=1),
        handrank.parse_range("22+"),
        handrank.showdown(["AsAh=5", "KsKh=9"], "2c7d9hJs3c"),
        handrank.pay_pots([1, 2], [1, 2]),
        handrank.verify(lambda cards: 1, "holdem", count=10),
        handrank.describe("AsKsQsJsTs"),
    ]
    return all(result is not None for result in results)

threading.stack_size(128 * 1024)
print(ThreadPoolExecutor(1).submit(work, sys.argv[1]).result())
"""


def test_calls_fit_a_small_stack(tmp_path):
    """In a process of its own, since an overflow would end the whole run."""
    assert output_of(sys.executable, "-c", SMALL_STACK, tmp_path / "deals.csv") == b"True\n"
