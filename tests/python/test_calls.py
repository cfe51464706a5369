"""The other calls give what the command line gives."""

import dataclasses
import io
from decimal import Decimal

import handrank
import numpy as np
import pytest
from handrank import Verdict
from helpers import HI_LO, SHAPES, as_lines, program, program_json, shape_flags


@pytest.mark.parametrize(("game", "hand", "board"), [s for s in SHAPES if s[0] not in HI_LO])
def test_compare(game, hand, board):
    sizes = {"hand_size": hand, "board_size": board}
    cards = handrank.deal(1500, seed=4, game=game, **sizes)
    lines = as_lines(cards)
    flags = *shape_flags(game, hand, board), "--format=raw"
    expected = list(program("compare", *flags, stdin="\n".join(lines).encode()))
    for form in cards, cards.astype(int), lines:
        assert handrank.compare(form, game=game, one_deck=True, **sizes).tolist() == expected
    black, white, boards = np.split(cards, [hand, 2 * hand], axis=1)
    for form in black, as_lines(black):
        verdicts = handrank.compare(form, white, game=game, board=boards if board else None)
        assert verdicts.tolist() == expected


def test_compare_one_pair():
    wheel, deuces = "AH 2D 3C 4S 5H", "2C 2S 7D 8C 9H"
    assert handrank.compare(wheel, deuces) is Verdict.BLACK
    assert handrank.compare(wheel, deuces, game="contest") is Verdict.WHITE
    assert handrank.compare(f"White: {wheel} Black: {deuces}") is Verdict.WHITE
    assert handrank.compare("2c3d", "KdQh", board="9sTcJdQsKh") is Verdict.TIE
    assert handrank.compare(wheel, "Zz", on_error="mark") is Verdict.INVALID


def test_compare_refuses():
    pairs = handrank.deal(3, seed=1)
    pairs[1, 5] = pairs[1, 0]
    assert Verdict.INVALID not in handrank.compare(pairs)
    for form in pairs, as_lines(pairs):
        assert handrank.compare(form, one_deck=True, on_error="mark")[1] == Verdict.INVALID
        with pytest.raises(ValueError, match="^row 1: .. is in both hands"):
            handrank.compare(form, one_deck=True)
    with pytest.raises(ValueError, match="^row 0: Black has 4 cards, but White has 6"):
        handrank.compare(pairs[:, :4], pairs[:, 4:])
    with pytest.raises(ValueError, match="use handrank.showdown"):
        handrank.compare(pairs, game="stud8")


@pytest.mark.parametrize("game", handrank.GAMES)
def test_deal(game):
    for hands, size in (2, None), (1, None), (1, 5):
        if size and game == "holdem":
            continue
        flags = [f"--game={game}", f"--hands={hands}", *([f"--hand-size={size}"] if size else [])]
        expected = np.load(
            io.BytesIO(program("deal", "--count=9", "--seed=7", "--format=npy", *flags))
        )
        cards = handrank.deal(9, seed=7, game=game, hands=hands, hand_size=size)
        assert (cards.dtype, cards.tolist()) == (np.uint8, expected.tolist())


def test_deal_in_parts():
    whole = handrank.deal(300_000, seed=2**64 - 1)
    assert np.array_equal(handrank.deal(5, seed=2**64 - 1, first=299_995), whole[-5:])
    assert not np.array_equal(handrank.deal(5), handrank.deal(5))
    for options in {"seed": -1}, {"seed": 2**64}, {"hands": 3}, {"hand_size": 4}, {"first": -1}:
        with pytest.raises(ValueError):
            handrank.deal(1, **options)


@pytest.mark.parametrize(("game", "hand", "board"), SHAPES)
def test_describe(game, hand, board):
    cards = handrank.deal(50, seed=5, hands=1, game=game, hand_size=hand, board_size=board)
    flags = *shape_flags(game, hand, board), "--explain"
    expected = program_json("rank", *flags, stdin="\n".join(as_lines(cards)).encode())
    ranks = handrank.rank(cards, game, hand_size=hand)
    assert handrank.describe(ranks, game).tolist() == [row["description"] for row in expected]
    assert handrank.category(ranks, game).tolist() == [row["category"] for row in expected]
    best = [handrank.best_cards(c[:hand], game, board=c[hand:] if board else None) for c in cards]
    assert best == [row["best"] for row in expected]


def test_describe_takes_ranks_or_hands():
    royal = "straight flush, ace high"
    assert handrank.describe(1) == handrank.describe(np.uint8(1)) == royal
    assert handrank.describe("As Ks Qs Js Ts") == royal
    assert handrank.describe([51, 47, 43, 39, 35]) == royal
    assert handrank.describe(np.array([[51, 47, 43, 39, 35]])).tolist() == [royal]
    assert handrank.describe(["As Ks Qs Js Ts"]).tolist() == [royal]
    assert handrank.describe(np.uint16([0, 65535]), "razz").tolist() == ["invalid", "no low"]
    assert handrank.describe([]).tolist() == []
    assert handrank.explain(7462, "As Ks Qs Js Ts") == "a straight flush beats high card"
    assert handrank.best_cards("Ac2dKcKd | 4s8c7hQdJc", "omaha8", low=True) == "8c7h4s2dAc"
    for rank in -1, 7463, 65536 + 1, 2**70:
        with pytest.raises(ValueError, match=f"^high has ranks 1 to 7462, not {rank}$"):
            handrank.describe(rank)
    with pytest.raises(ValueError, match="^row 1: high has ranks"):
        handrank.category(np.uint16([1, 7463]))
    with pytest.raises(ValueError, match="pass them as a uint16 array"):
        handrank.category([1, 1609])


def test_cards_to_and_from_text():
    assert handrank.parse_cards("2c 10♦ AS") == [0, 33, 51]
    assert handrank.format_cards(np.array([0, 33, 51])) == "2cTdAs"
    with pytest.raises(ValueError, match="^52 is not a card number"):
        handrank.format_cards([52])


def test_converters():
    ours = handrank.parse_cards("Kd 5s Jc 2h")
    treys = [0x08004B25, 0x00081307, 0x0200891D, 0x00012002]  # the first three are Cactus Kev's own
    assert handrank.from_treys([treys]).tolist() == [ours]
    assert handrank.from_ompeval([47, 12, 38, 1]).tolist() == ours
    assert sorted(handrank.from_ompeval(range(52))) == list(range(52))
    with pytest.raises(ValueError, match="^row 1: 51 is not a card number of treys"):
        handrank.from_treys([treys, [51] * 4])
    with pytest.raises(ValueError, match="^-1 is not a card number of OMPEval"):
        handrank.from_ompeval([-1])


def with_every_key(result):
    """JSON leaves out what does not apply to a hand."""
    unset = dict.fromkeys(["chips", "returned", "payout", "wilds", "expected"]) | {"mucked": False}
    return result | {
        "pots": [{"rake": 0} | pot for pot in result["pots"]],
        "players": [unset | player for player in result["players"]],
        "boards": [with_every_key(board) for board in result.get("boards", [])],
    }


@pytest.mark.parametrize(
    ("game", "board", "players"),
    [
        ("holdem", "2c3d4hKs9d", ["Ah5s=150", "KdKc=200", "5d6c=50", "fold=70"]),
        ("omaha8", "4s8c7hQdJc", [f"Ac2dKcKd={2**63}", f"As2sQcQh={2**63 - 1}"]),
        ("badugi", "", ["Ac2d3h4s", "fold", "2c3d4h5s"]),
    ],
)
def test_showdown(game, board, players):
    [expected] = program_json("showdown", f"--game={game}", f"--board={board}", *players)
    result = handrank.showdown(players, board, game=game)
    assert dataclasses.asdict(result) == with_every_key(expected)


def test_showdown_with_antes_and_two_boards():
    players, boards = ["AsAh=100", "KsKh=120", "muck=1"], ["2c7d9hJs3c", "2c7d9hKd4s"]
    [expected] = program_json("showdown", "--antes=10", *(f"--board={b}" for b in boards), *players)
    expected = with_every_key(expected)
    assert dataclasses.asdict(handrank.showdown(players, boards=boards, antes=10)) == expected
    with pytest.raises(TypeError, match="boards="):
        handrank.showdown(players, boards[0], boards=boards)


def test_showdown_with_rake_and_expected_payouts():
    players, board = ["Ah5s=150", "KdKc=200", "5d6c=50", "muck=70"], "2c3d4h"
    [expected] = program_json("showdown", "--ev", "--rake=7", f"--board={board}", *players)
    result = handrank.showdown(players, board, rake=7, ev=True)
    assert dataclasses.asdict(result) == with_every_key(expected)
    with pytest.warns(UserWarning, match="add ev=True"):
        handrank.showdown(players, board)
    preflop = handrank.showdown(["AsAh", "KsKh"], chips=[100, 150], ev=True)
    assert [(p.payout, p.expected) for p in preflop.players] == [(None, 165.27), (None, 84.73)]


@pytest.mark.parametrize("kind", [float, np.float32, Decimal])
def test_money_comes_back_as_decimals(kind):
    chips, rake = [kind("10.42")] * 2, kind("0.8400")
    result = handrank.showdown(["AsAd", "KsKd"], "2c7d9hJs3c", chips=chips, rake=rake)
    assert [repr(p.payout) for p in result.players] == ["Decimal('20.00')", "Decimal('0.00')"]
    assert result.pots[0].rake == Decimal("0.84")
    assert handrank.pay_pots(chips, [1, 1], rake=kind("1.500")) == [Decimal("9.67")] * 2


def test_mucks_and_odd_chips():
    assert handrank.pay_pots([50, 200, 120], [1, "muck", None]) == [150, 220, 0]
    assert handrank.pay_pots([20, 50], ["muck", None]) == [40, 30]
    boards = ["2c7d9hJs3c", "2h7s9dJc4s"]
    for rule, payouts in ("spread", [51, 51]), ("first", [52, 50]):
        assert handrank.pay_pots([51, 51], [[1, 1], [1, 1]], odd_chips=rule) == payouts
        result = handrank.showdown(["AsKh=51", "AdKc=51"], boards, odd_chips=rule)
        assert [player.payout for player in result.players] == payouts
    with pytest.raises(ValueError, match="one of 'spread', 'first'"):
        handrank.pay_pots([1], [1], odd_chips="last")


def test_pay_pots():
    assert handrank.pay_pots([500, 2000, 2000], [-1e9, 2.5, 2**70], antes=100) == [1600, 3000, 0]
    assert handrank.pay_pots([33, 33, 0], [1, 1, None], low_ranks=[0, 0, None]) == [33, 33, 0]
    assert handrank.pay_pots([10, 10], np.array([1, 2]), low_ranks=[None, 5]) == [10, 10]
    assert handrank.pay_pots([100, 100, 1], [[1, 2, None], [2, 1, None]]) == [101, 100, 0]
    for chips, ranks, message in [
        ([1, 1], [1], "ranks for 1"),
        ([1, 1], [1, float("nan")], "NaN"),
        ([1, 1], [None, None], "no player shows"),
        ([1, 1], [[1, None], [1, 2]], "every board"),
        ([1] * 65, [1] * 65, "1 to 64 seats"),
        ([1], [[1]] * 9, "1 to 8 boards"),
        ([-1], [1], "is not an amount"),
    ]:
        with pytest.raises(ValueError, match=message):
            handrank.pay_pots(chips, ranks)


def test_showdown_takes_numbers_and_chips_apart():
    apart = handrank.showdown([np.array([51, 50]), None], [0, 5, 10], chips=np.array([7, 9]))
    assert apart == handrank.showdown(["AsAh=7", "fold=9"], "2c3d4h")


@pytest.mark.parametrize(
    ("players", "chips", "error", "message"),
    [
        (["AsAh", "KdAs"], None, ValueError, "^player 2: As is also in player 1's hand"),
        (["AsAh", [0, 300]], None, ValueError, "^player 2: 300 is not a card number"),
        (["AsAh", "KdKc"], [1], ValueError, "2 players, but chips for 1"),
        (["AsAh=1"], [1], ValueError, "chips are given twice"),
        (["AsAh"], [-1], ValueError, "^player 1: '-1' is not an amount"),
        (["AsAh", "KdKc"], [2**63] * 2, ValueError, "the chips add up to more"),
        (["AsAh"], [0.1 + 0.2], ValueError, "^player 1: .* at most 9 decimals"),
        (["AsAh"], [float("nan")], ValueError, "^player 1: 'nan' is not an amount"),
        (["AsAh"], ["1"], TypeError, "integer"),
        ("AsAh KdKc", None, TypeError, "a list with one item per player"),
    ],
)
def test_showdown_refuses(players, chips, error, message):
    with pytest.raises(error, match=message):
        handrank.showdown(players, "2c3d4h", chips=chips)
