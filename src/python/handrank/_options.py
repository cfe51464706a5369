"""Checks of the options that several calls share."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _core


def optional_count(name: str, value: int | None, most: int, least: int = 1) -> int:
    """The value, or for None the 0 or -1 that the extension takes as its default."""
    if value is None:
        return least - 1
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def listed(values: Any) -> list[Any]:
    is_one = isinstance(values, str) or not hasattr(values, "__iter__")
    return [values] if is_one else list(values)


def facts_of(packed: bytes) -> list[tuple[str, str]]:
    """The extension's pairs of a name and a value, each of which ends in a NUL."""
    texts = packed.decode(errors="replace").split("\0")
    return list(zip(texts[::2], texts[1::2], strict=False))


def thread_count(threads: int | None) -> int:
    return optional_count("threads", threads, _core.MAX_THREADS)


def checked_pad(pad: int | None, game: str = "high") -> int | None:
    if pad is not None and (
        0 <= operator.index(pad) < _core.deck_end(game) or abs(int(pad)) >= 2**63
    ):
        raise ValueError(f"pad must be a number that is not a card, such as -1, not {pad}")
    return None if pad is None else operator.index(pad)


def choice(name: str, value: str, choices: tuple[str, ...]) -> int:
    """The place of the value among the choices."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)


class Job(NamedTuple):
    """What a row holds, and what to make of it. The extension reads the fields in this order."""

    game: str
    hands: int
    hand_size: int
    board_size: int
    low: bool
    one_deck: bool
    mixed: bool
    na: tuple[str, ...]


def result_type(job: Job) -> type[np.uint8] | type[np.uint16]:
    return np.uint8 if job.hands == 2 else np.uint16


def make_job(
    game: str,
    hands: int,
    hand_size: int | None = None,
    board_size: int | None = None,
    *,
    low: bool = False,
    one_deck: bool = False,
    mixed: bool = False,
    na: str | Sequence[str] = (),
) -> Job:
    return Job(
        game,
        hands,
        optional_count("hand_size", hand_size, 7),
        optional_count("board_size", board_size, 5, least=0),
        low,
        one_deck,
        mixed,
        tuple(listed(na)),
    )


def game_for(game: str | None, board: object) -> str:
    """As on the command line, a board makes hold'em the default."""
    if game is not None:
        return game
    return "high" if board is None else "holdem"


def stops_at_fault(on_error: str) -> bool:
    return choice("on_error", on_error, ("stop", "mark")) == 0


def check_keywords(options: Mapping[str, object], known: frozenset[str]) -> None:
    if unknown := options.keys() - known:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
