"""Arrays of deals: winners, equities, padding, and cards in other layouts."""

import handrank
import numpy as np
import pytest
from helpers import as_lines, program_json


def deals(count, players, hand=2, board=5):
    cards = np.random.default_rng(1).permuted(np.tile(np.arange(52), (count, 1)), axis=1)
    return cards[:, : players * hand].reshape(count, players, hand), cards[:, 52 - board :]


def by_street(boards):
    sizes = np.arange(len(boards)) % 3 + 3
    return np.where(np.arange(5) < sizes[:, None], boards, -1), sizes


def masks_of(ranks):
    return ((ranks == ranks.min(axis=1, keepdims=True)) << np.arange(ranks.shape[1])).sum(axis=1)


@pytest.mark.parametrize(
    ("game", "players", "hand", "board"),
    [("holdem", 2, 2, 5), ("holdem", 23, 2, 3), ("omaha", 6, 4, 4), ("razz", 3, 7, 0)],
)
def test_winners_have_the_best_rank(game, players, hand, board):
    hands, boards = deals(1000, players, hand, board)
    boards = boards if board else None
    ranks = handrank.rank(hands, game, board=boards)
    last = handrank.rank(hands[:, -1], game, board=boards)
    assert np.array_equal(ranks[:, -1], last)
    for options in {}, {"pad": -1}:
        assert np.array_equal(handrank.winners(hands, boards, game, **options), masks_of(ranks))
    folded = np.random.default_rng(2).random(ranks.shape) < 0.5
    expected = masks_of(np.where(folded, 9999, ranks)) * ~folded.all(axis=1)
    unread = np.where(folded[..., None], 99, hands)
    assert np.array_equal(handrank.winners(unread, boards, game, folded=folded), expected)


def test_one_board_and_bad_deals():
    hands, _ = deals(700, 3)
    board = [0, 5, 10]
    is_good = ~np.isin(hands, board).any(axis=(1, 2))
    expected = masks_of(handrank.rank(hands, board=board, on_error="mark")) * is_good
    for options in {}, {"pad": 255}:
        found = handrank.winners(hands, "2c 3d 4h", on_error="mark", **options)
        assert np.array_equal(found, expected)
        shares = handrank.equities(hands, board, on_error="mark", **options)
        assert np.array_equal(np.isnan(shares).all(axis=1), ~is_good)
        for call in handrank.winners, handrank.equities:
            with pytest.raises(ValueError, match=f"^row {np.argmin(is_good)}: .. appears twice"):
                call(hands, board, **options)


@pytest.mark.parametrize("dtype", ["i1", "i2", "i8", "u1"])
def test_padded_rows_differ_in_street(dtype):
    hands, boards = deals(1100, 2)
    padded, sizes = by_street(boards)
    pad = 255 if dtype == "u1" else -1
    padded = padded.astype(dtype)
    ranks = handrank.rank(hands, board=padded, pad=pad)
    masks = handrank.winners(hands, padded, pad=pad)
    shares = handrank.equities(hands, padded, pad=pad)
    for size in 3, 4, 5:
        rows = sizes == size
        assert np.array_equal(ranks[rows], handrank.rank(hands[rows], board=boards[rows, :size]))
        assert np.array_equal(shares[rows], handrank.equities(hands[rows], boards[rows, :size]))
    assert np.array_equal(masks, masks_of(ranks))
    verdicts = handrank.compare(hands[:, 0], hands[:, 1], board=padded, pad=pad)
    assert np.array_equal(verdicts, masks % 3)
    whole = np.hstack([padded, hands[:, 0].astype(dtype)])
    for form in whole, whole.tolist():
        assert np.array_equal(handrank.rank(form, pad=pad), ranks[:, 0])
    assert handrank.rank(whole[0], pad=pad) == ranks[0, 0]
    whole[7, 0] = 99
    with pytest.raises(ValueError, match="^row 7: 99 is not a card"):
        handrank.rank(whole, pad=pad)


@pytest.mark.parametrize(("players", "board"), [(2, 0), (3, 3), (1, 4), (9, 5)])
def test_equities_are_those_of_equity(players, board):
    hands, boards = deals(4, players, board=board)
    shares = handrank.equities(hands, boards)
    for row, seats, cards in zip(shares, hands, boards.tolist(), strict=True):
        one = handrank.equity(as_lines(seats) + ["random"] * (players == 1), cards, exact=True)
        assert row == pytest.approx([player.equity for player in one.players[:players]])


def test_a_folded_player_has_no_equity():
    hands, boards = deals(5, 3, board=3)
    shares = handrank.equities(hands, boards, folded=[False, True, False])
    assert np.isnan(shares[:, 1]).all()
    assert np.array_equal(shares[:, ::2], handrank.equities(hands[:, ::2], boards))


def test_shapes_and_mistakes():
    hands, boards = deals(6, 2)
    assert handrank.winners(hands[0], boards[0]).shape == ()
    assert handrank.equities(hands.reshape(2, 3, 2, 2), boards.reshape(2, 3, 5)).shape == (2, 3, 2)
    for call in handrank.winners, handrank.equities:
        assert len(call(hands[:0], boards[:0])) == len(call(hands[:0], boards[:0], pad=-1)) == 0
        with pytest.raises(TypeError):
            call(hands * 1.0, boards)
        for options in {"pad": 0}, {"folded": [1, 0]}, {"game": "omaha"}, {"board": boards[:2]}:
            with pytest.raises(ValueError):
                call(hands, **{"board": boards} | options)
    with pytest.raises(ValueError, match="no single winner"):
        handrank.winners(hands, boards, "omaha8")


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
def test_outs_are_the_commands(game):
    result = handrank.equity(["AhKh", "QsQc"], "6h7hJd", game=game, outs=True)
    flags = "--board=6h7hJd", f"--game={game}", "--outs"
    lines = program_json("equity", "AhKh", "QsQc", *flags)
    assert len(result.outs) == len(lines) == (45 if game == "holdem" else 29)
    for after, line in zip(result.outs.values(), lines, strict=True):
        assert after.players[0].wins == line["players"][0]["wins"]
    with pytest.raises(ValueError, match="three or four"):
        handrank.equity(["AA", "KK"], outs=True)


def test_sampled_outs_are_the_commands():
    players = ["AAxx", "KKxx"]
    asked = {"game": "omaha", "outs": True}
    outs = handrank.equity(players, "6h7hJd", **asked).outs
    lines = program_json("equity", *players, "--board=6h7hJd", "--game=omaha", "--outs")
    assert [(card, x.method, x.deals, x.players[0].wins) for card, x in outs.items()] == [
        (line["card"], "sampled", line["deals"], line["players"][0]["wins"]) for line in lines
    ]
    alone = handrank.equity(players[:1], "6h7hJd", categories=True, **asked)
    assert len(alone.outs) == 49
    assert alone.players[0].categories["pair"] > 0.1  # of all deals, not those of the last ace


def test_rlcard_numbers():
    theirs = [face + suit for suit in "shdc" for face in "A23456789TJQK"]
    assert handrank.format_cards(handrank.from_rlcard(range(52))) == "".join(theirs)
    assert handrank.from_rlcard([[0, -1]], pad=-1).tolist() == [[51, -1]]
    with pytest.raises(ValueError, match="-1 is not a card number of RLCard"):
        handrank.from_rlcard([-1])


@pytest.mark.parametrize(
    ("layout", "places"),
    [
        ("4*face+suit", [5, 51]),
        ("13*suit+face", [14, 51]),
        ("16*suit+face", [17, 60]),
        ("rlcard", [28, 0]),
    ],
)
def test_masks_and_one_hot(layout, places):
    mask = sum(1 << place for place in places)
    flags = np.isin(np.arange(64 if "16" in layout else 52), places)
    assert handrank.format_cards(handrank.from_masks(mask, layout)) == "3dAs"
    assert handrank.from_one_hot([flags * 1.0] * 2, layout).tolist() == [[5, 51]] * 2
    assert handrank.from_masks([mask, 0], layout, pad=-1).tolist() == [[5, 51], [-1, -1]]
    for masks, message in ([mask, 0], "^row 1: found 0"), ([mask, -1], "^row 1: .* not a card"):
        with pytest.raises(ValueError, match=message):
            handrank.from_masks(masks, layout)
    for bad in flags * 0.5, flags[1:]:
        with pytest.raises(ValueError):
            handrank.from_one_hot(bad, layout)
