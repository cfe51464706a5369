"""Checks and times a function in someone else's shared library."""

import subprocess
from pathlib import Path

from program import Program
from results import Trouble, WrongResult, printable, say

TIMED_HANDS, TIMED_SEED = 1 << 21, 1  # as in job.h and job.c


def checked_program(bench: Program, function: str, hand_size: int) -> Program:
    """The program that times it, once it has passed verify on all the hands that are timed."""
    build = bench.path.parents[1]
    say(f"checking {printable(function)} on hands of {hand_size} cards")
    flags = {"library": function, "hand-size": hand_size, "seed": TIMED_SEED, "count": TIMED_HANDS}
    command: list[str | Path] = [build / "handrank", "verify"]
    command += [f"--{name}={value}" for name, value in flags.items()]
    check = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, check=False
    )
    if check.returncode == 1:
        print(check.stdout, end="", flush=True)
        raise WrongResult(f"{printable(function)}, so nothing is timed")
    if check.returncode != 0:
        raise Trouble(f"cannot check {printable(function)}")
    timer = bench.path.with_name("handrank-bench-library")
    return Program(timer, (function, str(hand_size), *bench.flags))
