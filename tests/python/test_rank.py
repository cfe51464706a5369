"""handrank.rank: every form of input gives the reference's ranks, or a clear error."""

import array
import pickle
import sys
import tracemalloc

import handrank
import numpy as np
import pandas as pd
import pytest
from helpers import CORPUS, HI_LO, SHAPES, as_lines, needs_corpus, program, shape_flags

ROYAL = [51, 47, 43, 39, 35]
INTEGER_TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i2", ">u4", ">i8"]


@pytest.fixture(scope="module")
def sevens():
    return handrank.deal(100_000, seed=1, hands=1, hand_size=7)


@pytest.mark.parametrize(
    "hand",
    [
        "As Ks Qs Js Ts",
        b"AsKsQsJsTs",
        "10♠, J♠, Q♠, K♠, A♠",
        np.str_("As Ks Qs Js Ts"),
        ["As", "Ks", "Qs", "Js", "10s"],
        ROYAL,
        tuple(ROYAL),
        set(ROYAL),
        list(np.array(ROYAL)),
        np.array(ROYAL),
        array.array("i", ROYAL),
        pd.Series(["As", "Ks", "Qs", "Js", "Ts"]),
    ],
    ids=lambda hand: type(hand).__name__,
)
def test_one_hand_gives_an_int(hand):
    for rank in handrank.rank(hand), handrank.rank(hands=hand, on_error="mark"):
        assert (rank, type(rank)) == (1, int)


@pytest.mark.parametrize(("game", "hand", "board"), SHAPES)
def test_every_form_agrees_with_the_reference(game, hand, board):
    sizes = {"hand_size": hand, "board_size": board}
    cards = handrank.deal(300, seed=2, hands=1, game=game, **sizes)
    lines = as_lines(cards)
    flags = *shape_flags(game, hand, board), "--kernel=reference", "--format=raw"
    raw = program("rank", *flags, stdin="\n".join(lines).encode())
    for low, expected in enumerate(np.frombuffer(raw, "<u2").reshape(300, -1).T.tolist()):
        for form in cards, cards.tolist(), lines, [line.split() for line in lines]:
            assert handrank.rank(form, game, low=low, **sizes).tolist() == expected
        if board:
            holes, boards = cards[:, :hand], cards[:, hand:]
            for form in boards, as_lines(boards):
                assert handrank.rank(holes, game, board=form, low=low).tolist() == expected
            columns = pd.DataFrame({"hole": as_lines(holes), "board": as_lines(boards)})
            assert handrank.rank(columns, game, low=low).tolist() == expected
        for row, rank in zip(cards.tolist(), expected, strict=True):
            apart = {"board": row[hand:]} if board else {}
            apart |= {"low": True} if low else {}
            assert handrank.rank(row[:hand], game, **apart) == rank
    assert low == (game in HI_LO)


@pytest.mark.parametrize(("game", "low"), [("holdem", False), ("omaha8", False), ("omaha8", True)])
def test_many_holdings_on_one_board(game, low):
    board = "2c 7d 8h Js 3c"
    holes = handrank.deal(2000, seed=3, hands=1, game=game)[:, :-5]
    ranks = handrank.rank(holes, game, board=board, low=low, on_error="mark")
    lines = [f"{hole} | {board}" for hole in as_lines(holes)]
    assert ranks.tolist() == handrank.rank(lines, game, low=low, on_error="mark").tolist()
    assert 0 < np.count_nonzero(ranks) < len(ranks)


def test_one_hand_on_many_boards():
    boards = np.array([[43, 39, 35], [0, 5, 10]])
    assert handrank.rank("AsKs", board=boards).tolist() == [1, handrank.rank("As Ks 2c 3d 4h")]


def test_groups_say_where_an_omaha_board_starts():
    assert handrank.rank("As Ks 2c 3d 9h | Qs Js Ts 4d", "omaha") == 1
    assert handrank.rank("As Ks 2c 3d | 9h Qs Js Ts 4d", game="omaha") == 1
    assert handrank.rank("As 2c 3d 9h Ks | Qs Js Ts 4d", "omaha") == 1
    assert handrank.rank("As 2c 3d 9h Ks Qs Js Ts 4d", "omaha") > 10


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_any_integer_type_and_stride(sevens, dtype):
    expected = handrank.rank(sevens)
    assert expected.dtype == np.uint16
    cards = sevens.astype(dtype)
    cards.flags.writeable = False
    assert np.array_equal(handrank.rank(cards), expected)
    assert np.array_equal(handrank.rank(np.asfortranarray(cards)), expected)
    assert np.array_equal(handrank.rank(cards[::-3, ::-1]), expected[::-3])
    assert np.array_equal(handrank.rank(cards.reshape(10, -1, 7)), expected.reshape(10, -1))


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_values_never_wrap(dtype):
    limits = np.iinfo(dtype)
    wrap_to_a_deuce = [sign * 2**bits for bits in (8, 16, 32) for sign in (1, -1)]
    for value in [52, -1, limits.min, limits.max, *wrap_to_a_deuce]:
        if value != 0 and limits.min <= value <= limits.max:
            cards = np.array([ROYAL, [value, *ROYAL[1:]]], dtype)
            with pytest.raises(ValueError, match=f"^row 1: {value} is not a card number"):
                handrank.rank(cards)
            assert handrank.rank(cards, on_error="mark").tolist() == [1, 0]


@pytest.mark.parametrize("value", [256, -256, 2**64, 10**5000, 1.0, True, None], ids=type)
def test_lists_take_only_card_numbers(value):
    with pytest.raises(ValueError, match="is not a card"):
        handrank.rank([value, *ROYAL[1:]])
    assert handrank.rank([ROYAL, [value, *ROYAL[1:]]], on_error="mark").tolist() == [1, 0]


def test_bytes_are_not_copied(sevens):
    tracemalloc.start()
    ranks = handrank.rank(sevens)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < ranks.nbytes + sevens.nbytes / 10


def test_ranks_go_into_the_callers_array(sevens):
    out = np.zeros(len(sevens), np.uint16)
    assert handrank.rank(sevens, out=out) is out
    assert np.array_equal(out, handrank.rank(sevens))
    wide = sevens.astype(np.uint16)
    for cards, bad in (sevens, out[1:]), (sevens, out[::-1]), (wide, wide.ravel()[: len(out)]):
        with pytest.raises(ValueError, match="^out must"):
            handrank.rank(cards, out=bad)
    with pytest.raises(TypeError, match="^out must"):
        handrank.rank(sevens, out=out.view(np.int16))


def test_pandas_columns(sevens):
    lines = as_lines(sevens[:50])
    expected = handrank.rank(sevens[:50]).tolist()
    for dtype in object, "string", "category":
        assert handrank.rank(pd.Series(lines, range(50, 0, -1), dtype)).tolist() == expected
        gap = pd.Series([None, *lines], dtype=dtype)
        assert handrank.rank(gap, on_error="mark").tolist() == [0, *expected]
        with pytest.raises(ValueError, match="^row 0: .* is not a card"):
            handrank.rank(gap)
    assert handrank.rank(pd.DataFrame(line.split() for line in lines)).tolist() == expected
    numbers = pd.DataFrame(sevens[:50], dtype="Int64")
    assert handrank.rank(numbers).tolist() == expected
    numbers.iloc[0, 3] = pd.NA
    assert handrank.rank(numbers, on_error="mark").tolist() == [0, *expected[1:]]


def test_a_masked_card_is_missing():
    cards = np.ma.array([ROYAL, ROYAL], mask=[[0] * 5, [1, 0, 0, 0, 0]])
    assert handrank.rank(cards, on_error="mark").tolist() == [1, 0]
    with pytest.raises(ValueError, match="None is not a card"):
        handrank.rank(cards[1])


@pytest.mark.parametrize("nothing", [[], np.empty((0, 5), int), pd.Series([], dtype=str)], ids=type)
def test_no_hands(nothing):
    ranks = handrank.rank(nothing)
    assert (ranks.shape, ranks.dtype) == ((0,), np.uint16)


def test_the_error_names_a_row_of_a_late_block(sevens):
    for cards in np.tile(sevens, (50, 1)), sevens.astype(int):
        cards[-2, :2] = 51
        with pytest.raises(ValueError, match=f"^row {len(cards) - 2}: As appears twice$"):
            handrank.rank(cards)
        with pytest.raises(ValueError, match=rf"^row \(1, {len(cards) // 2 - 2}\): As"):
            handrank.rank(cards.reshape(2, -1, 7))


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        ("As As Kd Qc 2h", {}, r"^As appears twice \(column 4\)$"),
        (["As", "Zz", "Qs", "Js", "Ts"], {}, "^'Zz' is not a card"),
        (["AsKsQsJsTs", "Zz Kd 9c 5h 3d"], {}, "^row 1: 'Zz' is not a card"),
        (["AsKsQsJsTs", ""], {}, "^row 1: there are no cards"),
        (["As", "AsKsQsJsTs"], {}, "^row 0: found 1 card"),
        ("6с Tc 9h 2d 3d", {}, "U.0441"),
        ("\ud800", {}, "not valid Unicode"),
        ("As Ks Qs Js Ts 7", {}, r"h or s\) \(column 16\)$"),
        (np.zeros((3, 10), int), {}, "^row 0: found 10 cards.* use handrank.compare$"),
        (np.zeros((3, 0), int), {}, "^row 0: found 0 cards"),
        ("As Ks Qs Js Ts 2c 3c", {"game": "omaha"}, "use board_size or put"),
        ("As Ks Qs Js 2c", {"game": "short-deck"}, "2c is not in the deck"),
        ("AsKs", {"board": "As 2c 3c"}, "As appears twice"),
        (np.array([[51, 47]]), {"board": "2c 3c Zz"}, "'Zz' is not a card"),
        (["AsKs"] * 2, {"board": ["2c3c4c"] * 3}, r"different numbers of rows: \(2,\) and \(3,\)"),
        ("AsKs", {"board": "2c3c4c", "board_size": 4}, "how to split a whole row"),
        (ROYAL, {"game": "whist"}, "unknown game 'whist'"),
        (ROYAL, {"game": "high\0"}, "unknown game"),
        (ROYAL, {"low": True}, "needs a hi-lo game"),
        (ROYAL, {"on_error": "skip"}, "on_error must be one of 'stop', 'mark'"),
    ],
)
def test_bad_values(hands, options, message):
    with pytest.raises(ValueError, match=message):
        handrank.rank(hands, **options)


def test_bad_types():
    for hands in 5, np.ones((2, 5)), np.ones((2, 5), bool):
        with pytest.raises(TypeError):
            handrank.rank(hands)
    with pytest.raises(TypeError, match="game must be a name"):
        handrank.rank(ROYAL, 0)
    with pytest.raises(TypeError, match="multiple values"):
        handrank.rank(ROYAL, "high", game="high")


def test_calls_keep_no_references():
    hand, bad = ["As", "Ks", "Qs", "Js", "Ts"], [[object()] * 5]
    before = [sys.getrefcount(x) for x in (hand, hand[0], bad[0], bad[0][0])]
    for _ in range(100):
        handrank.rank(hand)
        handrank.rank([hand, *bad], on_error="mark")
        handrank.compare(hand, bad, on_error="mark")
    assert [sys.getrefcount(x) for x in (hand, hand[0], bad[0], bad[0][0])] == before


def test_rank_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(handrank.rank)) is handrank.rank


@needs_corpus
def test_published_ranks():
    table = pd.read_csv(CORPUS / "phe-seven-ids.csv").to_numpy()
    assert np.array_equal(handrank.rank(table[:, :7]), table[:, 7])
