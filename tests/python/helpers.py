"""What the Python tests share. They run on the installed package and its own program."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ON_WINDOWS = sys.platform == "win32"
PROGRAM = Path(sysconfig.get_path("scripts")) / ("handrank.exe" if ON_WINDOWS else "handrank")
CORPUS = Path(os.environ["HANDRANK_CORPUS"]) if os.environ.get("HANDRANK_CORPUS") else None

needs_corpus = pytest.mark.skipif(not CORPUS, reason="HANDRANK_CORPUS is not set")


def not_on_windows(reason):
    return pytest.mark.skipif(ON_WINDOWS, reason=reason)


# Game, hand size and board size.
SHAPES = [
    ("high", 5, 0),
    ("high", 7, 0),
    ("contest", 5, 0),
    ("holdem", 2, 3),
    ("holdem", 2, 5),
    ("omaha", 4, 5),
    ("omaha", 5, 4),
    ("omaha", 6, 5),
    ("omaha8", 4, 5),
    ("stud8", 7, 0),
    ("razz", 6, 0),
    ("2-7", 5, 0),
    ("short-deck", 2, 5),
    ("short-deck-trips", 5, 0),
    ("badugi", 4, 0),
    ("joker", 7, 0),
    ("bug", 5, 0),
    ("deuces-wild", 6, 0),
    ("ace-to-six", 5, 0),
    ("partial", 3, 0),
]
HI_LO = ("omaha8", "stud8")


def output_of(*command, **options):
    process = subprocess.run(list(map(str, command)), capture_output=True, timeout=300, **options)
    assert process.returncode == 0, (process.stdout + process.stderr).decode()
    # On Windows, Python's print adds a CR.
    is_python = command[0] == sys.executable
    return process.stdout.replace(b"\r\n", b"\n") if is_python else process.stdout


def program(*arguments, stdin=b""):
    return output_of(PROGRAM, *arguments, input=stdin)


def program_json(*arguments, stdin=b""):
    lines = program(*arguments, "--format=jsonl", stdin=stdin).splitlines()
    return [json.loads(line) for line in lines]


def shape_flags(game, hand, board):
    return f"--game={game}", f"--hand-size={hand}", f"--board-size={board}"


def as_lines(cards):
    """Written without the package's help."""
    names = [face + suit for face in "23456789TJQKA" for suit in "cdhs"] + ["Jk", "Jk"]
    return [" ".join(names[card] for card in row) for row in cards.tolist()]
