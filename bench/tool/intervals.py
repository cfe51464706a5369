"""Confidence intervals that assume nothing about the shape of the noise."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

CONFIDENCE = 0.99
FEWEST_ROUNDS = 8  # the fewest whose extremes hold the median with that confidence


class Interval(NamedTuple):
    middle: float
    low: float
    high: float


def median_interval(values: Sequence[float]) -> Interval:
    """Each value falls below the true median as a fair coin falls heads: the sign test."""
    ordered = sorted(values)
    count = len(ordered)
    low, high, tail = 0.0, math.inf, 0.0
    for dropped in range(count // 2):
        tail += math.comb(count, dropped) / 2**count
        if 2 * tail > 1 - CONFIDENCE:
            break
        low, high = ordered[dropped], ordered[-1 - dropped]
    return Interval(statistics.median(ordered), low, high)


def paired_ratio(old: Sequence[float], new: Sequence[float]) -> Interval:
    """For times taken side by side: whatever slowed both of a pair cancels."""
    return median_interval([after / before for before, after in zip(old, new, strict=True)])


def unpaired_ratio(old: Sequence[float], new: Sequence[float]) -> Interval:
    """For separate runs: the widest ratio that the two medians' intervals allow."""
    before, after = median_interval(old), median_interval(new)
    high = after.high / before.low if before.low else math.inf
    return Interval(after.middle / before.middle, after.low / before.high, high)
