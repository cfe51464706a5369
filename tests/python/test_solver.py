"""Prepared boards, arrays by holding, and the index."""

import threading

import handrank
import numpy as np
import pytest

RIVER = "2c7d9hJs3c"


def values_pair_by_pair(board, ours, theirs, weights, game):
    ranks = [handrank.rank(each, game, board=board, on_error="mark") for each in (ours, theirs)]
    mine, other = ranks[0][:, None], ranks[1][None, :]
    shared = (ours[:, None, :, None] == theirs[None, :, None, :]).any(axis=(2, 3))
    meets = ~shared & (mine != 0) & (other != 0)
    return [each @ weights for each in (meets & (mine < other), meets & (mine == other), meets)]


@pytest.mark.parametrize("vectors", [(), (1,), (3,), (9,)])
@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("short-deck", 2), ("omaha", 4)])
def test_values_agree_with_each_pair(game, size, vectors):
    deals = handrank.deal(300, seed=1, hands=1, game=game, hand_size=size, board_size=5)
    board, ours, theirs = deals[0, size:], deals[:120, :size], deals[100:, :size].astype(np.int64)
    weights = np.random.default_rng(2).integers(0, 5, (*vectors, 200)).T
    found = handrank.Board(board, ours, theirs, game=game).values(weights)
    assert found.wins.dtype == np.float32
    for got, wanted in zip(
        found, values_pair_by_pair(board, ours, theirs, weights, game), strict=True
    ):
        np.testing.assert_array_equal(got, wanted)


def test_lists_may_be_empty():
    assert handrank.Board(RIVER, [], ["AsAd"]).values([1]).wins.shape == (0,)
    assert handrank.Board(RIVER, ["AsAd"], []).values([]).totals.tolist() == [0]
    assert handrank.Board(RIVER, [], [], game="omaha").values(np.ones((0, 4))).ties.shape == (0, 4)
    assert handrank.Board(RIVER, ["AsAd"], ["KsKd"]).values(np.ones((1, 0))).wins.shape == (1, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("2c7d", ["AsAd"], []), "3 to 5 cards"),
        ((RIVER, [[0, 1], [300, 2]], []), "our holding at index 1"),
        ((RIVER, [], [[7, 7]]), "their holding at index 0"),
        ((RIVER, [[-1, 7]], []), "our holding at index 0"),
        ((RIVER, ["AsAd"], ["AsAdKsKd"]), "same number"),
        ((RIVER, ["AsAd", "KsKdQs"], []), "same number"),
        ((RIVER, [1, 2], []), "shape"),
        ((RIVER, ["AsAdKsKd"], [], "omaha8"), "not omaha8"),
    ],
)
def test_bad_lists_are_named(arguments, message):
    board, ours, theirs, *game = arguments
    with pytest.raises(ValueError, match=message):
        handrank.Board(board, ours, theirs, game=game[0] if game else "holdem")


def test_bad_weights_are_named():
    board = handrank.Board(RIVER, ["AsAd"], ["KsKd", "QsQd"])
    with pytest.raises(ValueError, match="holding 1, vector 2"):
        board.values([[1, 1, 1], [0, 1e-30, np.nan]])
    with pytest.raises(ValueError, match=r"shape \(2,\)"):
        board.values([1, 2, 3])


def test_threads_share_a_board():
    board = handrank.Board(RIVER, handrank.combos(), handrank.combos())
    totals = []

    def work(weight):
        totals.extend(board.values(np.full(1326, weight)).totals[-1] / weight for _ in range(200))

    threads = [threading.Thread(target=work, args=(weight,)) for weight in (1, 2, 3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert totals == [990] * 600


def test_strengths_of_one_board_or_many():
    boards = handrank.deal(3, seed=3, hands=1)
    weights = np.random.default_rng(4).random((3, 1326)) * 10
    holdings = handrank.combos()
    each = handrank.holding_strengths(boards, weights)
    for board, own, found in zip(boards, weights, each, strict=True):
        wins, ties, totals = values_pair_by_pair(board, holdings, holdings, own, "holdem")
        with np.errstate(invalid="ignore"):
            np.testing.assert_allclose(found, (wins + ties / 2) / totals, atol=1e-12)
    np.testing.assert_array_equal(handrank.holding_strengths(boards, weights[1])[1], each[1])
    np.testing.assert_array_equal(
        handrank.holding_strengths(handrank.format_cards(boards[2])),
        handrank.holding_strengths(boards, np.ones(1326))[2],
    )
    assert np.isnan(handrank.holding_strengths(RIVER, np.zeros(1326))).all()
    weights[2, 5] = -1
    with pytest.raises(ValueError, match="row 2: the weight at index 5"):
        handrank.holding_strengths(boards, weights)


def test_holding_equities_are_those_of_equity():
    names = [handrank.format_cards(cards[::-1]) for cards in handrank.combos()]
    ranges = ["AK,QQ:0.5", "JJ+"]
    weights = [[handrank.parse_range(each).get(name, 0) for name in names] for each in ranges]
    found = handrank.holding_equities(weights, "2c7d9h")
    listed = handrank.equity(ranges, "2c7d9h", holdings=True).holdings
    assert found.method == "exact" and np.count_nonzero(found.frequencies) == len(listed)
    for holding in listed:
        place = holding.player - 1, names.index(holding.cards)
        assert (found.equities[place], found.frequencies[place]) == (
            holding.equity,
            holding.frequency,
        )
    assert handrank.holding_equities(weights, trials=100).method == "sampled"


def test_omaha_has_holdings():
    found = handrank.equity(["AsAdKsx", "QQJJds"], RIVER, game="omaha", holdings=True)
    own = [holding for holding in found.holdings if holding.player == 1]
    assert len(own) == 44 and own[0].cards == "AsAhAdKs"
    mean = sum(holding.equity * holding.frequency for holding in own)
    assert mean == pytest.approx(found.players[0].equity)


def test_index_takes_text_rows_and_separate_boards():
    assert handrank.index("8d7h") == 26
    assert handrank.index(["9s", "9h", "Js", "Ah", "7h"]) == 861257
    assert handrank.index("2c3d", "9dTc8h9s") == 3740803
    assert handrank.index(["Qc4h", "4hQc"], "8s9c6s7d5s").tolist() == [12200523] * 2
    deals = handrank.deal(60, seed=5, hands=1, game="holdem").reshape(3, 20, 7)
    found = handrank.index(deals)
    assert (found.shape, found.dtype) == ((3, 20), np.uint32)
    np.testing.assert_array_equal(handrank.index(deals[..., :2], deals[..., 2:].astype(int)), found)
    np.testing.assert_array_equal(handrank.index(handrank.unindex(found, 5)), found)
    assert handrank.index(np.empty((0, 5), int)).shape == (0,)


def test_bad_states_are_named_or_marked():
    with pytest.raises(ValueError, match="row 1: 256 is not a card"):
        handrank.index([[0, 1], [256, 1]])
    with pytest.raises(ValueError, match="As appears twice"):
        handrank.index("AsKs", "As2c3c")
    with pytest.raises(ValueError, match="not 4 cards"):
        handrank.index("AsKs2c3c")
    assert handrank.index([[0, 0]], on_error="mark").tolist() == [2**32 - 1]
    for bad in -1, 169, 2**32:
        with pytest.raises(ValueError, match=f"row 1: {bad} is not an index"):
            handrank.unindex([0, bad], 0)
    assert handrank.unindex([169], 0, on_error="mark").tolist() == [[255, 255]]
    for call in handrank.index_count, handrank.canonical_boards:
        for size in -1, 2, 6:
            with pytest.raises(ValueError, match="board_size must be .* or 5, not"):
                call(size)


def test_the_canonical_flops_reach_every_state():
    boards, multiplicities = handrank.canonical_boards(3)
    found = handrank.index(handrank.combos(), boards[:, None], on_error="mark")
    assert len(np.unique(found)) - 1 == handrank.index_count(3) == 1286792
    assert multiplicities.sum() == 22100
