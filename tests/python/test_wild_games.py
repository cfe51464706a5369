"""Jokers and short hands in every call."""

import handrank
import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers import as_lines


def test_jokers_rank_alike_in_every_form():
    cards = handrank.deal(600, seed=1, hands=1, game="joker")
    assert {52, 53} <= set(cards.flat)
    expected = handrank.rank(cards, "joker").tolist()
    lines = as_lines(cards)
    forms = [lines, [line.split() for line in lines], cards.tolist()]
    for given in [*forms, pl.Series(lines), pl.Series(cards.tolist())]:
        assert handrank.rank(given, "joker").tolist() == expected
    for column in lines, cards.tolist():
        for table in pl.DataFrame({"hand": column}), pd.DataFrame({"hand": column}):
            assert list(handrank.annotate(table, game="joker")["hand_rank"]) == expected


def test_jokers_need_their_game():
    assert handrank.parse_cards(["Jk", "As", "joker"], game="joker") == [52, 51, 53]
    assert handrank.format_cards([53, 0], game="joker") == "Jk2c"
    with pytest.raises(ValueError, match="only the games joker and bug"):
        handrank.parse_cards("Jk")
    with pytest.raises(ValueError, match=r"53 is not a card number \(0 to 52\)"):
        handrank.rank([1, 2, 3, 4, 53], "bug")
    with pytest.raises(ValueError, match="'52' is not a card"):
        handrank.annotate(pl.DataFrame({"hand": [[0, 1, 2, 3, 4], [1, 2, 3, 4, 52]]}))
    with pytest.raises(ValueError, match="pad must be"):
        handrank.rank(np.array([[1, 2, 3, 4, 5, 52]]), "joker", pad=52)


def test_jokers_in_deals():
    hands = [[52, 51, 50, 49, 48], [53, 47, 46, 45, 44]]
    assert handrank.best_cards(hands[0], "joker") == "AsAhAdAcJk"
    assert handrank.winners(np.array([hands]), game="joker").tolist() == [1]
    assert handrank.equities(np.array([hands]), game="joker").tolist() == [[1, 0]]
    result = handrank.showdown(hands, game="joker")
    assert (result.winners, result.players[1].wilds) == ([1], "Jk as Kc")
    assert handrank.equity(["JkAsAdAcx", hands[1]], game="joker").deals == 45


def test_hands_of_partial_may_differ_in_size():
    top, middle = ["QsQd2c", "9s9d9c"], ["QhQc5d4d3d", "AsAdKsKd2h"]
    for convert in list, pl.Series:
        assert handrank.compare(convert(top), convert(middle), game="partial").tolist() == [2, 1]
        assert handrank.compare(convert(middle), convert(top), game="partial").tolist() == [1, 2]
    table = pl.DataFrame({"top": top, "middle": middle})
    winners = handrank.annotate(table, ["top", "middle"], game="partial")["winners"]
    assert winners.to_list() == ["2", "1"]
    assert handrank.showdown([top[1], middle[1]], game="partial").winners == [1]
