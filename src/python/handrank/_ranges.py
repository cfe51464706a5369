"""Ranges, as text or in files."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from . import _core
from ._cards import as_text, card_numbers
from ._messages import warn
from ._types import Cards

RangeFile: TypeAlias = os.PathLike[str]


@dataclass(frozen=True, slots=True)
class LabelledHolding:
    """One combination of a range, with its labels. `hand` is its starting hand, such as "AKs"."""

    cards: str
    hand: str
    weight: float
    made: str
    draw: str


@dataclass(frozen=True, slots=True)
class RangeLabels:
    """The result of `range_labels`.

    `combos` counts the range's combinations, and `weight` sums their weights. `made` and `draw` map
    every label, such as "top pair" or "flush draw", to the total weight of the combinations that
    have it.
    """

    combos: int
    weight: float
    made: dict[str, float]
    draw: dict[str, float]
    holdings: list[LabelledHolding] = field(repr=False)


def _text_and_path(given: str | RangeFile) -> tuple[str, str | None]:
    if isinstance(given, os.PathLike):
        path = os.fsdecode(given)
    elif isinstance(given, str) and given.startswith("@"):
        path = given[1:]
    else:
        return given, None
    return _core.read_range_file(path), path


def _warn_of(notes: Iterable[str]) -> None:
    for note in dict.fromkeys(notes):
        warn(note)


def player_texts(players: Iterable[Cards | RangeFile], game: str) -> tuple[str, ...]:
    """Reads any files, checks the ranges and warns of their notes."""
    texts: list[str] = []
    notes: list[str] = []
    for seat, player in enumerate(players, 1):
        text, path = _text_and_path(
            player if isinstance(player, os.PathLike) else as_text(player, f"player {seat}", game)
        )
        notes += _core.notes_on_player(game, text, path, seat)
        texts.append(text)
    _warn_of(notes)
    return tuple(texts)


def _cards_out(board: Cards | None, dead: Cards | None, game: str) -> tuple[bytes, bytes]:
    return card_numbers(board, "the board", game), card_numbers(dead, "the dead cards", game)


def parse_range(
    text: str | RangeFile,
    *,
    game: str = "holdem",
    board: Cards | None = None,
    dead: Cards | None = None,
) -> dict[str, float]:
    """Expand a range such as "QQ+,A5s-A2s:0.5" to a dict from each combination to its weight.

    To read the range from a file, pass "@FILE" or a pathlib.Path. Combinations that share a card
    with `board` or `dead` are left out. A term that another well-known tool reads differently gives
    a warning.
    """
    found, notes = _core.parse_range(game, *_text_and_path(text), *_cards_out(board, dead, game))
    _warn_of(notes)
    return dict(found)


def range_labels(
    text: str | RangeFile, board: Cards, *, game: str = "holdem", dead: Cards | None = None
) -> RangeLabels:
    """Count a range's made hands and draws on a board, as `handrank range --board` does.

    The board has 3 to 5 cards, and the game is hold'em or short deck. The range is given as in
    `parse_range`.
    """
    found, notes = _core.range_labels(game, *_text_and_path(text), *_cards_out(board, dead, game))
    _warn_of(notes)
    weight, made, draw, rows = found
    holdings = [LabelledHolding(*row) for row in rows]
    return RangeLabels(len(holdings), weight, dict(made), dict(draw), holdings)
