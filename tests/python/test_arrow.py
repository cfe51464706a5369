"""Arrow columns give what the same cells give as Python objects."""

import random
import tracemalloc

import duckdb
import handrank
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import SHAPES, as_lines

TEXT_TYPES = [pa.string(), pa.large_string(), pa.string_view(), pa.binary()]
SPOILT = [None, "", "NA", "fold", "Zz", "As As", "AsKs " * 40, "As\0", "2c 3c | 4c 5c 7d", "#"]


def respell(line, chance):
    cards = line.split()
    return chance.choice(
        [line] * 6
        + ["".join(cards)] * 6
        + [
            line.replace("T", "10").replace("s", "♠"),
            str(cards),
            ",".join(cards).lower(),
            "".join(cards[:2]) + " " + "".join(cards[2:]),
            " ".join(cards[1:]),
            chance.choice(SPOILT),
        ]
    )


def messy(cards, seed):
    chance = random.Random(seed)
    return [respell(line, chance) for line in as_lines(cards)]


def in_chunks(array, *cuts):
    """Slices of a longer array, so that each has an offset."""
    longer = pa.concat_arrays([array[:3], array])[3:]
    edges = [0, *cuts, len(array)]
    return pa.chunked_array([longer[a:b] for a, b in zip(edges, edges[1:], strict=False)])


def text_columns(texts):
    for kind in TEXT_TYPES:
        yield in_chunks(pa.array(texts, kind), 1, 1, 700)
    yield pa.array(texts).dictionary_encode()
    yield pl.Series(texts)
    yield pl.Series(texts, dtype=pl.Categorical)
    yield pd.Series(texts, dtype="string[pyarrow]")
    yield pd.Series(texts, dtype="category")


def same(found, expected):
    return found.dtype == expected.dtype and found.tolist() == expected.tolist()


@pytest.mark.parametrize(("game", "hand", "board"), SHAPES)
def test_text_of_every_layout(game, hand, board):
    cards = handrank.deal(1300, seed=1, game=game, hand_size=hand, board_size=board)
    black, white, boards = (messy(part, 2) for part in np.hsplit(cards, [hand, 2 * hand]))
    options = {"game": game, "on_error": "mark"}
    low = game in ("omaha8", "stud8")
    calls = [
        (lambda h: handrank.rank(h, low=low, **options), [messy(cards[:, hand:], 3)]),
        (lambda h, b: handrank.rank(h, board=b, **options), [black, boards]),
    ]
    if not low:
        calls += [
            (lambda rows: handrank.compare(rows, **options), [messy(cards, 4)]),
            (
                lambda b, w, c: handrank.compare(b, w, board=c, one_deck=True, **options),
                [black, [*white[1:], white[0]], boards],
            ),
        ]
    for call, arguments in calls:
        expected = call(*arguments)
        assert len(set(expected.tolist())) > 2
        for columns in zip(*map(text_columns, arguments), strict=True):
            assert same(call(*columns), expected)


def test_lists_of_numbers_and_of_text():
    cards = handrank.deal(1200, seed=5, hands=1, hand_size=7)
    numbers = [row[: 5 + i % 3] for i, row in enumerate(cards.tolist())]
    numbers[7:13] = None, [], [0, 1, 2, 3, None], [0, 1, 2, 3, 260], [0, 1, 2, 3, -1], [*range(40)]
    expected = handrank.rank(numbers, on_error="mark")
    for kind in pa.list_, pa.large_list, pa.list_view, pa.large_list_view:
        column = in_chunks(pa.array(numbers, kind(pa.int16())), 9, 600)
        assert same(handrank.rank(column, on_error="mark"), expected)
    words = [line.split() for line in as_lines(cards)] + [["AsKs", "QsJsTs"], ["As", "x"]]
    for column in pa.array(words), pl.Series(words), pl.Series(words).cast(pl.List(pl.Categorical)):
        for game in "high", "holdem":
            expected = handrank.rank(words, game, on_error="mark")
            assert same(handrank.rank(column, game, on_error="mark"), expected)
    assert same(handrank.rank(pl.Series(cards)[5:]), handrank.rank(cards[5:]))


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"])
def test_a_card_in_each_column(dtype):
    cards = handrank.deal(700, seed=6, hands=1, hand_size=7).astype(dtype)
    cards[[3, 600], 2] = np.iinfo(dtype).max, np.iinfo(dtype).min or 52
    expected = handrank.rank(cards, on_error="mark")
    table = pa.table({f"c{i}": in_chunks(pa.array(cards[:, i]), 10 * i) for i in range(7)})
    for frame in table, pl.DataFrame(table), table.to_pandas(types_mapper=pd.ArrowDtype):
        assert same(handrank.rank(frame, on_error="mark"), expected)
    rows = table.to_struct_array().combine_chunks()[2:]
    assert same(handrank.rank(rows, on_error="mark"), expected[2:])
    with pytest.raises(ValueError, match=f"^row 3: {cards[3, 2]}.* is not a card|e.19 is not"):
        handrank.rank(table)


def test_columns_meet_arrays_lists_and_one_board():
    cards = handrank.deal(900, seed=7, hands=1, game="holdem")
    holes, boards = cards[:, :2], cards[:, 2:]
    column = pl.Series(as_lines(holes))
    for board in boards, boards.astype(">i4"), as_lines(boards), "2c 3d 4h", [0, 5, 10], "Zz":
        expected = handrank.rank(holes, board=board, on_error="mark")
        assert same(handrank.rank(column, board=board, on_error="mark"), expected)
    streets = pl.DataFrame({"f": as_lines(boards[:, :3]), "t": boards[:, 3], "r": boards[:, 4]})
    assert same(handrank.rank(column, board=streets), handrank.rank(cards, "holdem"))


def test_one_hand_nothing_and_nulls():
    assert handrank.rank(pl.Series(["As", "Ks", "Qs", "Js", "Ts"])) == 1
    assert handrank.rank(pa.array([51, 47, 43, 39, 35])) == 1
    assert handrank.rank(pa.chunked_array([], pa.string())).shape == (0,)
    assert handrank.rank(pl.Series([None, None]), on_error="mark").tolist() == [0, 0]
    for other in pa.array([True]), pa.array([1.0] * 5), pa.table({"hand": [True]}):
        with pytest.raises(TypeError):
            handrank.rank(other)


def test_an_error_names_its_row_across_chunks():
    texts = ["AsKsQsJsTs"] * 70_000 + ["As As Kd Qc 2h", "Zz"]
    for column in text_columns(texts):
        with pytest.raises(ValueError, match=r"^row 70000: As appears twice \(column 4\)$"):
            handrank.rank(column)


def test_a_stream_is_read_once_and_its_failure_is_told():
    query = duckdb.sql("select 'AsKsQsJsTs' as hand, i as id from range(3) t(i)")
    assert handrank.rank(query).tolist() == [1, 1, 1]

    def batches():
        yield pa.record_batch({"hand": ["AsKsQsJsTs"]})
        raise RuntimeError("the disk is gone")

    reader = pa.RecordBatchReader.from_batches(pa.schema({"hand": pa.string()}), batches())
    with pytest.raises(OSError, match="the disk is gone"):
        handrank.rank(reader)


def test_rows_do_not_become_objects():
    cards = handrank.deal(200_000, seed=8, hands=1, game="holdem")
    holes, boards = as_lines(cards[:, :2]), as_lines(cards[:, 2:])
    for hole, board in zip(text_columns(holes), text_columns(boards), strict=True):
        tracemalloc.start()
        ranks = handrank.rank(hole, board=board)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < (2 if getattr(hole, "dtype", None) is None else 30) * ranks.nbytes


def test_arrow_memory_is_given_back():
    before = pa.total_allocated_bytes()
    handrank.rank(pa.table({"hand": ["AsKsQsJsTs"] * 1000}))
    handrank.annotate(pa.table({"hand": ["AsKsQsJsTs"] * 1000}))
    assert pa.total_allocated_bytes() <= before
