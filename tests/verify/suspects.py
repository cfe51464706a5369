"""What the tests of verify --against share."""

import os
import shlex
from pathlib import Path

from support import PROGRAM, run

HANDRANK = shlex.quote(PROGRAM)
BUILT = Path(PROGRAM).parent / "tests" / "verify"
SUSPECT = str(BUILT / "suspect")


def suspect(protocol, *fault):
    return shlex.join([SUSPECT, protocol, *(fault or ["none"])])


def built(name, *arguments):
    return shlex.join([str(BUILT / name), *map(str, arguments)])


def library(symbol):
    return f"--library={BUILT / 'spoilt.so'}:{symbol}"


def spoiling(cards, game="high"):
    """The environment that tells spoilt.c what to get wrong."""
    return os.environ | {"SPOILT": cards, "SPOILT_GAME": game}


def check(*flags, **options):
    """The exit status, the groups of failures by kind, and the result."""
    finished = run("verify", "--format", "jsonl", *flags, **options)
    *groups, result = finished.objects()
    return finished.status, {group["kind"]: group for group in groups}, result


def verify(command, *flags, **options):
    return check("--against", command, *flags, **options)
