"""Warnings, and the place that an error message names."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


def warn(message: str) -> None:
    """The warning points to the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def with_file_place(name: str | bytes | None, line: int, column: int, message: str) -> str:
    """As "FILE:LINE:COLUMN: message". A line of 0 stands for the whole file."""
    place = f":{line}:{column}" if line else ""
    return message if name is None else f"{os.fsdecode(name)}{place}: {message}"


def name_row(index: int, shape: tuple[int, ...]) -> str:
    """What goes before a message about this row."""
    if len(shape) > 1:
        return f"row {tuple(map(int, np.unravel_index(index, shape)))}: "
    return f"row {index}: " if shape else ""


class BadRow(Exception):
    """Carries a row's index and its fault to the caller, who knows how to name the row."""


@contextmanager
def naming_rows(shape: tuple[int, ...] = (0,)) -> Iterator[None]:
    """Turns BadRow into the ValueError that callers see."""
    try:
        yield
    except BadRow as fault:
        raise ValueError(name_row(fault.args[0], shape) + fault.args[1]) from None
