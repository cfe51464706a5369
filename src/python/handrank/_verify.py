"""Checking another evaluator."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from . import _core
from ._options import make_job, optional_count


@dataclass(frozen=True, slots=True, repr=False)
class Report:
    """The result of `verify`, which is truthy if the function passed.

    `result` is "ok", "mismatch" if it ordered some hands wrongly, or "failed" if it returned
    something that is not a number. `text` is the full report.
    """

    result: str
    text: str
    hands: int
    failures: int

    def __bool__(self) -> bool:
        # pytest cuts a repr short, but shows all that a failed test has printed.
        if self.result != "ok" and "PYTEST_CURRENT_TEST" in os.environ:
            print(self.text)
        return self.result == "ok"

    def __repr__(self) -> str:
        return self.text


def verify(
    function: Callable[[list[int]], object],
    game: str = "high",
    *,
    hand_size: int | None = None,
    board_size: int | None = None,
    count: int = 100_000,
    seed: int = 0,
    exhaustive: bool = False,
) -> Report:
    """Check that a function's scores order hands correctly, as `verify --protocol scores` does.

    The function gets a list of card numbers, the hand and then any board, and returns a number.
    Better hands may score higher or lower, on any scale. In a hi-lo game it returns (high, low),
    with None for no low. Unless every hand is tested, as with exhaustive=True, it gets edge cases
    and `count` random hands.
    """
    if not callable(function):
        raise TypeError(f"expected a function of a list of cards, not {type(function).__name__}")
    job = make_job(game, 1, hand_size, board_size)
    deals = optional_count("count", count, 10**15, least=0)
    result, text, hands, failures, last, raised = _core.verify(
        function, job, deals, seed, exhaustive
    )
    if raised is not None:
        raised.add_note(f"handrank.verify was asking for {last}")
        raise raised
    return Report(result, text.rstrip(), hands, failures)
