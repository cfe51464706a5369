"""Which columns of a table `rank` and `compare` take, and the warning about those that are left."""

import os
import re
import sys
import warnings
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from . import _core
from ._frames import Frame, Sample
from ._options import Job, result_type

# What pandas calls an index that went through CSV or Arrow.
_SAVED_INDEX = re.compile(r"Unnamed: 0|__index_level_\d+__")
_FIRST_ROWS, _UNTIL_CARDS, _UNTIL_CARDS_IN_TEXT = 0, 2, 3  # tally_extent in table.c


def warn(message: str) -> None:
    """The warning points to the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def holds_cards(table: object, frame: Frame, place: int) -> bool:
    """Any number could be a card, so numbers count only in a column with a role."""
    has_role = _core.role_of(frame.names[place]) >= _core.ROLE_BLACK
    if (
        not has_role
        and getattr(getattr(frame.series(place), "dtype", None), "kind", "O") not in "OSUT"
    ):
        return False
    column = frame.column(place)
    extent = _UNTIL_CARDS if has_role else _UNTIL_CARDS_IN_TEXT
    if column is None or not (has_role or column.kind in ("text", "list")):
        return False
    # A single number under "hand" counts the hands.
    is_count = (
        column.kind in ("integer", "float") and _core.role_of(frame.names[place]) < _core.ROLE_BOARD
    )
    return not is_count and _core.tally(table, column.runs(), extent)[0] > 0


def warn_of_ignored(table: object, frame: Frame, places: Iterable[int], advice: str) -> list[int]:
    """Returns the places that did not hold cards."""
    others = []
    for place in places:
        if holds_cards(table, frame, place):
            warn(f"column {frame.names[place]!r} holds cards and was not chosen; {advice}")
        else:
            others.append(place)
    return others


def without_ids(names: list[str]) -> list[int]:
    """Every other column, the board's last."""
    roles = [_core.ROLE_ID if _SAVED_INDEX.fullmatch(n) else _core.role_of(n) for n in names]
    roles[0] = roles[0] if names[0] else _core.ROLE_ID
    places = [place for place, role in enumerate(roles) if role != _core.ROLE_ID]
    return sorted(places or range(len(names)), key=lambda place: roles[place] >= _core.ROLE_BOARD)


class Division(NamedTuple):
    groups: list[list[int]]  # of each hand and any board; or one of all, where counting must divide
    ignored: list[int]  # which deserve a warning if they hold cards


class _Tally(NamedTuple):
    with_cards: int
    with_text: int
    fewest: int


def divide_frame(job: Job, sample: Sample) -> Division:
    table, roles, _, _ = _core.open_table(job, sample.names, sample.runs)

    def tally(place: int) -> _Tally:
        return _Tally(*_core.tally(table, sample.runs(place), _FIRST_ROWS))

    def kind_of(place: int) -> str:
        kinds = (getattr(part.column(place), "kind", "other") for part in sample)
        return next((kind for kind in kinds if kind != "missing"), "missing")

    def is_numbers(place: int) -> bool:
        return kind_of(place) in ("integer", "float") and any(tally(place))

    every = without_ids(sample.names)
    hands = [place for place, part in roles if part != _core.THE_BOARD]
    board = [place for place, part in roles if part == _core.THE_BOARD]
    takes_board = _core.takes_board(job.game)
    if not roles:
        board = [i for i in every if _core.role_of(sample.names[i]) >= _core.ROLE_BOARD]
        hands, board = (every[: -len(board) or None], board) if board != every else (every, [])
        _refuse_stray_numbers(job, sample.names, {i: (is_numbers(i), tally(i)) for i in every})
    elif not board and (job.hands == 1 or takes_board):
        # Cards under another name, such as "community", are part of the row all the same.
        others = [i for i in every if i not in hands and not _core.role_of(sample.names[i])]
        others = [i for i in others if kind_of(i) == "text"]
        hands += [i for i in others if tally(i).with_cards > tally(i).with_text]
    columns = hands + board
    ignored = [place for place in range(len(sample.names)) if roles and place not in columns]
    if board and takes_board and job.hands in (1, len(hands)):
        return Division(
            [hands, board] if job.hands == 1 else [hands[:1], hands[1:], board], ignored
        )
    has_parts = (job.hands == 2 or takes_board) and 2 <= len(columns) <= job.hands + 1
    if has_parts and not is_numbers(columns[0]):
        return Division([[place] for place in columns], ignored)
    return Division([columns], ignored)


def _refuse_stray_numbers(
    job: Job, names: list[str], found: dict[int, tuple[bool, _Tally]]
) -> None:
    """Where text makes a whole row, a number beside it is more likely a key than a card."""
    strays = [i for i, (is_numbers, _) in found.items() if is_numbers]
    strays = [i for i in strays if _core.role_of(names[i]) < _core.ROLE_BOARD]
    count = sum(tally.fewest for i, (_, tally) in found.items() if i not in strays)
    row = list(range(51, 51 - count, -1))
    if (
        strays
        and _core.score_objects(job, [row], False, np.empty(1, result_type(job)), True) is None
    ):
        raise ValueError(
            f"column {names[strays[0]]!r} holds numbers, and the others a whole row of cards; "
            "pass only the columns of cards"
        )
