"""Which columns of a frame are cards, and what a missing value means."""

import handrank
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

KINDS = {
    "pandas": pd.DataFrame,
    "objects": lambda columns: pd.DataFrame(columns, dtype=object),
    "polars": pl.DataFrame,
    "pyarrow": pa.table,
}
every_kind = pytest.mark.parametrize("frame", KINDS.values(), ids=KINDS)
KING_HIGH = "Kc Qd 9h 4s 2d"
ROYAL = [51, 47, 43, 39, 35]


@every_kind
@pytest.mark.parametrize("key", ["id", "Index", "Unnamed: 0", "__index_level_0__"])
def test_an_id_is_no_card(frame, key):
    expected = [handrank.rank(KING_HIGH)]
    for name in "hand", "mine":
        assert handrank.rank(frame({key: [0], name: [KING_HIGH]})).tolist() == expected
    numbers = {f"c{card}": [card] for card in handrank.parse_cards(KING_HIGH)}
    assert handrank.rank(frame({key: [0]} | numbers)).tolist() == expected
    board = frame({key: [0], "rest": [KING_HIGH[6:]]})
    assert handrank.rank([KING_HIGH[:5]], board=board).tolist() == expected


@every_kind
def test_other_numbers_beside_text(frame):
    table = frame({"seat": [0], "Hand": [KING_HIGH], "pot": [1.5], "name": ["ann"]})
    assert handrank.rank(table).tolist() == [handrank.rank(KING_HIGH)]
    with pytest.raises(ValueError, match="column 'seat' holds numbers"):
        handrank.rank(frame({"seat": [0], "mine": [KING_HIGH]}))
    assert handrank.rank(frame({"a": ["AsKsQs"], "b": [39], "c": [35]})).tolist() == [1]


@every_kind
def test_names_come_before_places(frame):
    pair = {"white": ["AsKsQsJsTs"], "black": [KING_HIGH]}
    assert handrank.compare(frame(pair)).tolist() == [handrank.Verdict.WHITE]
    deal = {"board": ["QsJsTs"], "white": ["AsKs"], "black": ["2c2d"]}
    assert handrank.compare(frame(deal), game="holdem").tolist() == [handrank.Verdict.WHITE]
    hole, board = "As Ks 2c 3d", "Qs Js Ts 4d 9h"
    for columns in (
        {"board": [board], "hand": [hole]},
        {"board": [board], "hero": [hole]},
        {"community": [board], "hole": [hole]},
        {"turn": ["4d"], "flop": ["QsJsTs"], "cards": [hole + " 9h"]},
    ):
        assert handrank.rank(frame(columns), "omaha").tolist() == [1]


@every_kind
def test_a_missing_number_is_a_bad_row(frame):
    table = frame({f"c{card}": [card, card if card > 35 else None] for card in ROYAL})
    assert handrank.rank(table, on_error="mark").tolist() == [1, 0]
    with pytest.raises(ValueError, match="^row 1: None is not a card"):
        handrank.rank(table)


def test_floats_count_only_beside_a_gap():
    cards = np.array([ROYAL, [np.nan, *ROYAL[1:]], [0.5, *ROYAL[1:]]])
    for form in cards, pd.DataFrame(cards):
        assert handrank.rank(form, on_error="mark").tolist() == [1, 0, 0]
        with pytest.raises(TypeError):
            handrank.rank(form[:1])


@pytest.mark.parametrize(
    "series",
    [
        pd.Series,
        lambda ranks: pd.Series(ranks, dtype="UInt16"),
        lambda ranks: pd.Series(ranks, dtype="int32[pyarrow]"),
        pl.Series,
        lambda ranks: pl.Series(ranks, dtype=pl.UInt16),
        pa.array,
        lambda ranks: pa.chunked_array([ranks]),
    ],
)
def test_a_series_of_numbers_is_ranks(series):
    ranks = [1, 11, 12, 13, 14]
    for words in handrank.category, handrank.describe:
        assert words(series(ranks)).tolist() == [words(rank) for rank in ranks]
        assert words(series([1609, None])).tolist() == [words(1609), None]
    with pytest.raises(ValueError, match="^row 1: high has ranks 1 to 7462, not 9000"):
        handrank.category(series([1, 9000]))


def test_a_series_of_text_is_hands():
    assert handrank.category(pl.Series([KING_HIGH])).tolist() == ["high card"]


@pytest.mark.parametrize(
    "series", [pd.Series, lambda cells: pd.Series(cells, dtype="string"), pl.Series, pa.array]
)
def test_a_missing_player_has_folded(series):
    players = ["AsAh", None, "KsKh"]
    assert handrank.showdown(series(players), "2c7d9h") == handrank.showdown(players, "2c7d9h")


@every_kind
def test_cards_beside_a_whole_hand_do_not_join_it(frame):
    with pytest.warns(UserWarning, match="'discard' holds cards"):
        ranks = handrank.rank(frame({"hand": ["2s3s7d8d9c"], "discard": ["2h2d"]}))
    assert ranks.tolist() == [handrank.rank("2s3s7d8d9c")]


def test_a_board_from_several_other_columns_is_reported():
    with pytest.warns(UserWarning, match="read from 'first', 'later'"):
        ranks = handrank.rank({"hole": ["AsKs"], "first": ["QsJs2c"], "later": ["Ts"]}, "holdem")
    assert ranks.tolist() == [1]


HOLES = [["As", "Ks"], ["7♥", "2d"], ["Qd", "Qc"], ["As", "As"], ["Xx", "2d"], []]
NUMBERS = [[51, 47], [22, 1], [41, 40], [51, 51], [2**70, 1], [-1, 1]]


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
@pytest.mark.parametrize("form", [list, tuple, np.array, lambda cards: np.array(cards, object)])
@pytest.mark.parametrize("holes", [HOLES, NUMBERS, NUMBERS[:4]])
def test_uniform_lists_give_what_mixed_objects_do(holes, form, missing):
    def annotated(cells):
        table = pd.DataFrame({"hand": pd.Series(cells, dtype=object), "board": "Qs Js Ts"})
        return handrank.annotate(table, add="rank", on_error="mark")[["hand_rank", "error"]]

    cells = [*map(form, holes), missing]
    uniform = annotated(cells)
    assert uniform["hand_rank"][0] == 1
    assert uniform["error"].notna().tolist()[:4] == [False, False, False, True]
    # A set sends the whole column the slow way.
    pd.testing.assert_frame_equal(
        uniform, annotated([*cells, set(holes[0])])[:-1], check_categorical=False
    )
