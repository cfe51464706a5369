"""Decides what is measured when."""

import os
from collections.abc import Mapping, Sequence

from intervals import FEWEST_ROUNDS, paired_ratio
from program import Program
from results import Results, is_yardstick, say

MOST_ROUNDS = 5 * FEWEST_ROUNDS


def measure(programs: Mapping[str, Program], rounds: int) -> Results:
    """Goes round the named benchmarks, so that a noisy minute falls on all of them alike."""
    results = Results()
    for done in range(rounds):
        say(f"round {done + 1} of {rounds}")
        for name, program in programs.items():
            if done == 0 or not is_yardstick(name):  # which is slow
                program.sample_into(results, name)
    return results


def share_one_core(turn: int, cores: Sequence[int]) -> None:
    """Cores differ in load and in kind, so both runs of a pair get the same one."""
    if cores:
        os.sched_setaffinity(0, {cores[turn % len(cores)]})


def alternate(
    old: Program, new: Program, names: Sequence[str], limit: float
) -> tuple[Results, Results]:
    """Samples in pairs, until each time ratio is clearly above or below the limit."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    before, after = Results(), Results()
    sides = [(old, before), (new, after)]

    def is_open(name: str) -> bool:
        ratio = paired_ratio(before.times(name), after.times(name))
        return ratio.low <= limit < ratio.high

    for done in range(0, MOST_ROUNDS, FEWEST_ROUNDS):
        say(f"rounds {done + 1} to {done + FEWEST_ROUNDS}: {len(names)} to measure")
        for turn in range(FEWEST_ROUNDS):
            share_one_core(turn // 2, cores)
            sides.reverse()  # going second may help or hurt
            for name in names:
                for program, results in sides:
                    program.sample_into(results, name)
        names = [name for name in names if is_open(name)]
        if not names:
            break
    if cores:
        os.sched_setaffinity(0, cores)
    return before, after
