"""Which columns of a table `rank` and `compare` take, and the warning about those that are left."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from . import _core
from ._frames import Frame, Sample, members
from ._messages import warn
from ._options import Job, result_type

# What pandas calls an index that went through CSV or Arrow.
_SAVED_INDEX = re.compile(r"Unnamed: 0|__index_level_\d+__")
_DEEPEST_VALUE = 4
_FIRST_ROWS, _UNTIL_CARDS, _UNTIL_CARDS_IN_TEXT = 0, 2, 3  # tally_extent in table.c


def _cards_in(table: object, frame: Frame, place: int) -> int:
    """How many the first cell with cards has.

    Any number could be a card, so numbers count only in a column with a role.
    """
    role = _core.role_of(frame.names[place])
    has_role = role >= _core.ROLE_BLACK
    stored = getattr(getattr(frame.series(place), "dtype", None), "kind", "O")
    column = frame.column(place) if has_role or stored in "OSUT" else None
    # A single number under "hand" is a hand's serial number, not a card.
    if column is None or (column.kind in ("integer", "float") and role < _core.ROLE_BOARD):
        return 0
    return _core.tally(table, column.runs(), _UNTIL_CARDS if has_role else _UNTIL_CARDS_IN_TEXT)[2]


def find_ignored(
    table: object, frame: Frame, known: Sequence[str], prefix: str = "", depth: int = 0
) -> Iterator[tuple[str, int]]:
    """The columns, and the values within them, that hold cards and are not among the `known`.

    Each comes with its number of cards.
    """
    for place, name in enumerate(frame.names):
        path = prefix + name
        if path in known or (prefix and path.lower() in map(str.lower, known)):
            continue
        is_partly_known = any(each.lower().startswith(f"{path.lower()}.") for each in known)
        if not is_partly_known and (count := _cards_in(table, frame, place)):
            yield path, count
        elif depth < _DEEPEST_VALUE and (within := members(frame.series(place), is_partly_known)):
            yield from find_ignored(table, within, known, f"{path}.", depth + 1)


def warn_of_ignored(name: str, argument: str) -> None:
    warn(f"column {name!r} holds cards and was not chosen; to take it, {argument}")


def without_ids(names: list[str]) -> list[int]:
    """Every other column, the board's last."""
    roles = [_core.ROLE_ID if _SAVED_INDEX.fullmatch(n) else _core.role_of(n) for n in names]
    roles[0] = roles[0] if names[0] else _core.ROLE_ID
    places = [place for place, role in enumerate(roles) if role != _core.ROLE_ID]
    return sorted(places or range(len(names)), key=lambda place: roles[place] >= _core.ROLE_BOARD)


class Division(NamedTuple):
    groups: list[list[int]]  # of each hand and any board; or one of all, where counting must divide
    is_by_roles: bool  # so that a column with cards may have been left out

    def ignored_with_cards(self, job: Job, frame: Frame) -> list[str]:
        chosen = [frame.names[place] for group in self.groups for place in group]
        if not self.is_by_roles or len(chosen) == len(frame.names):
            return []
        table = _core.open_table(job, [], Sample([], []).runs)[0]
        return [name for name, _ in find_ignored(table, frame, chosen)]

    def warn_of_ignored(self, job: Job, frame: Frame) -> None:
        for name in self.ignored_with_cards(job, frame):
            warn_of_ignored(name, "pass it as a separate argument: a hand, or board=")

    def facts(self, job: Job, frame: Frame) -> dict[str, str]:
        """What a dry run gives. Rows may differ in size, so there are no sizes."""
        parts = [*(f"hand {seat + 1}" for seat in range(job.hands)), "board"]
        is_divided = len(self.groups) > 1
        places = dict(zip(parts if is_divided else ["cards"], self.groups, strict=False))
        places["ignored"] = sorted(set(range(len(frame.names))).difference(*self.groups))
        facts = {key: [frame.names[place] for place in group] for key, group in places.items()}
        facts |= {"ignored with cards": self.ignored_with_cards(job, frame), "game": [job.game]}
        return {key: ", ".join(names) or "none" for key, names in facts.items()}


class _Tally(NamedTuple):
    with_cards: int
    with_text: int
    fewest: int


def divide_frame(job: Job, sample: Sample) -> Division:
    if not sample.names:
        raise ValueError("the table has no columns")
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
    elif (
        not board
        and (job.hands == 1 or takes_board)
        and not _is_whole_row(job, sum(tally(i).fewest for i in hands))
    ):
        # Hands that need a board take it from under another name, such as "community".
        others = [i for i in every if i not in hands and not _core.role_of(sample.names[i])]
        others = [i for i in others if kind_of(i) == "text"]
        others = [i for i in others if tally(i).with_cards > tally(i).with_text]
        if len(others) > 1:
            names = ", ".join(repr(sample.names[i]) for i in others)
            warn(
                f"no column is named as the board, so it was read from {names}; "
                "to choose it yourself, pass board="
            )
        hands += others
    columns = hands + board
    if board and (takes_board or (roles and job.hands == 2)) and job.hands in (1, len(hands)):
        seats = [hands] if job.hands == 1 else [hands[:1], hands[1:]]
        return Division([*seats, board], bool(roles))
    has_parts = (job.hands == 2 or takes_board) and 2 <= len(columns) <= job.hands + 1
    if has_parts and not is_numbers(columns[0]):
        return Division([[place] for place in columns], bool(roles))
    return Division([columns], bool(roles))


def _is_whole_row(job: Job, count: int) -> bool:
    row = list(range(51, 51 - count, -1))
    return _core.score_objects(job, [row], False, np.empty(1, result_type(job)), True) is None


def _refuse_stray_numbers(
    job: Job, names: list[str], found: dict[int, tuple[bool, _Tally]]
) -> None:
    """Where text makes a whole row, a number beside it is more likely a key than a card."""
    strays = [i for i, (is_numbers, _) in found.items() if is_numbers]
    strays = [i for i in strays if _core.role_of(names[i]) < _core.ROLE_BOARD]
    count = sum(tally.fewest for i, (_, tally) in found.items() if i not in strays)
    if strays and _is_whole_row(job, count):
        raise ValueError(
            f"column {names[strays[0]]!r} holds numbers, but the other columns already make a "
            "complete row; "
            "pass only the columns of cards"
        )
