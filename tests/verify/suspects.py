"""What the tests of verify --against share."""

import os
import shlex
import subprocess
from pathlib import PureWindowsPath

from support import BINARY, ON_WINE, run

BUILT = BINARY.parent / "tests" / "verify"
LAUNCHER = [os.environ["WINELOADER"]] if ON_WINE else []


def command_line(program, *arguments):
    """For sh, or under Wine for cmd."""
    if ON_WINE:
        return subprocess.list2cmdline([PureWindowsPath("Z:", program), *map(str, arguments)])
    return shlex.join(map(str, [program, *arguments]))


HANDRANK = command_line(BINARY)


def built(name, *arguments):
    return command_line(BUILT / name, *arguments)


def suspect(protocol, *fault):
    return built("suspect", protocol, *(fault or ["none"]))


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
