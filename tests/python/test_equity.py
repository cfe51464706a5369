"""Equity and ranges."""

import dataclasses

import handrank
import numpy as np
import pytest
from helpers import program_json


def test_known_answers():
    result = handrank.equity(["AdAh", handrank.parse_cards("AcAs")], "2c7c9h")
    assert (result.method, result.deals) == ("exact", 990)
    assert [(player.wins, player.ties) for player in result.players] == [(0, 945), (45, 945)]
    result = handrank.equity(["AhAd", "KhKd"], "2c7s9d", dead="KsKc")
    assert (result.deals, result.players[0].wins) == (903, 903)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["QQ+,AK", "random"], {"trials": 20000, "seed": 3}),
        (["QQ+,AK", "22+"], {"trials": 20000}),
        (["AsAd3d2s", "KcKd2h3h"], {"game": "omaha8", "board": "4s8cKh"}),
    ],
)
def test_follows_the_command_line(players, options):
    [expected] = program_json("equity", *(f"--{k}={v}" for k, v in options.items()), *players)
    result = handrank.equity(players, **options)
    assert (result.method, result.deals) == (expected["method"], expected["deals"])
    for player, theirs in zip(result.players, expected["players"], strict=True):
        for key in "equity", "wins", "ties":
            assert getattr(player, key) == pytest.approx(theirs[key], abs=1e-6)
        assert player.stderr == pytest.approx(theirs.get("stderr", 0), abs=1e-6)


def test_matrix():
    matrix = handrank.equity_matrix(game="short-deck")
    aces, kings, deuces = map(handrank.STARTING_HANDS.index, ["AA", "KK", "22"])
    expected = handrank.equity(["AA", "KK"], game="short-deck", exact=True).players[0].equity
    assert matrix[aces, kings] == pytest.approx(expected)
    assert matrix.shape == (169, 169) and np.isnan(matrix[deuces, aces])


def test_ranges():
    assert len(handrank.parse_range("6c5c,AQo+")) == 25
    assert handrank.parse_range("AsKs:0.5") == {"AsKs": 0.5}


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AA", "KZ"], {}, "^player 2: 'KZ'"),
        (["AA", "KK\0QQ"], {}, "null character"),
        (["random"] * 11, {}, "at most 10 players"),
        (["AA", "KK"], {"board": "2c3dZz"}, "^the board: "),
        (["AA", "KK"], {"trials": 0}, "trials must be from 1"),
        (["AA", "KK"], {"trials": 5, "exact": True}, "exact"),
        (["AA", "KK"], {"seed": -1}, "not a whole number"),
        (["AA", "KK"], {"threads": -1}, "threads must be from 1"),
    ],
)
def test_bad_values(players, options, message):
    with pytest.raises(ValueError, match=message):
        handrank.equity(players, **options)


def test_holdings_are_the_commands():
    players = ["AhKh,AQs:0.5,77", "QQ+"]
    found = handrank.equity(players, "2h7hJd", holdings=True).holdings
    lines = program_json("equity", *players, "--board=2h7hJd", "--holdings")
    assert len(found) == 26
    for holding, line in zip(found, lines, strict=True):
        assert dataclasses.asdict(holding) == pytest.approx(line)


@pytest.mark.parametrize("players", [["AhKh"], ["AhKh", "QQ+"]])
def test_categories_are_the_commands(players):
    found = handrank.equity(players, "2h7hJd", categories=True)
    (line,) = program_json("equity", *players, "--board=2h7hJd", "--categories")
    for player, expected in zip(found.players, line["players"], strict=True):
        assert list(player.categories) == list(expected["categories"])
        assert player.categories == pytest.approx(expected["categories"])
