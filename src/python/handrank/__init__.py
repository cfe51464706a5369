"""Poker hand evaluation for single hands, NumPy arrays, DataFrames and files.

>>> import handrank
>>> handrank.rank("As Ks Qs Js Ts")
1

A card number is 4 * face + suit, with faces from deuce 0 to ace 12 and suits c, d, h, s. Rank 1 is
the best hand of its game, and 0 marks an invalid one.
"""

from ._annotate import annotate
from ._board import Board, BoardValues, HoldingEquities, combos, holding_equities, holding_strengths
from ._cards import deal, format_cards, parse_cards
from ._convert import from_masks, from_ompeval, from_one_hot, from_rlcard, from_treys
from ._core import GAMES, KERNEL, NO_LOW, STARTING_HANDS, rank
from ._core import VERSION as __version__
from ._deals import equities, winners
from ._describe import best_cards, category, describe, explain
from ._equity import Equity, Holding, PlayerEquity, equity, equity_matrix
from ._files import compare_file, rank_file, read_cards
from ._history import Audit, History, WrongHand, read_history
from ._index import canonical_boards, index, index_count, unindex
from ._ranges import LabelledHolding, RangeLabels, parse_range, range_labels
from ._score import Verdict, compare
from ._showdown import Player, Pot, Showdown, pay_pots, showdown
from ._verify import Report, verify

__all__ = [
    "GAMES",
    "KERNEL",
    "NO_LOW",
    "STARTING_HANDS",
    "Audit",
    "Board",
    "BoardValues",
    "Equity",
    "History",
    "Holding",
    "HoldingEquities",
    "LabelledHolding",
    "Player",
    "PlayerEquity",
    "Pot",
    "RangeLabels",
    "Report",
    "Showdown",
    "Verdict",
    "WrongHand",
    "__version__",
    "annotate",
    "best_cards",
    "canonical_boards",
    "category",
    "combos",
    "compare",
    "compare_file",
    "deal",
    "describe",
    "equities",
    "equity",
    "equity_matrix",
    "explain",
    "format_cards",
    "from_masks",
    "from_ompeval",
    "from_one_hot",
    "from_rlcard",
    "from_treys",
    "holding_equities",
    "holding_strengths",
    "index",
    "index_count",
    "parse_cards",
    "parse_range",
    "pay_pots",
    "range_labels",
    "rank",
    "rank_file",
    "read_cards",
    "read_history",
    "showdown",
    "unindex",
    "verify",
    "winners",
]
