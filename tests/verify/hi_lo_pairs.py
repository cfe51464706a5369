"""Answers hi-lo pairs from `handrank rank`. Usage: hi_lo_pairs.py GAME HAND_SIZE [no-qualifier]"""

import sys

from support import run

game, size = sys.argv[1], int(sys.argv[2])
rows = [line.split() for line in sys.stdin]
hands = "".join(
    " ".join(row[at : at + size] + row[2 * size :]) + "\n" for row in rows for at in (0, size)
)


def column(of_game, index):
    lines = run("rank", "--game", of_game, stdin=hands).out.splitlines()
    return [float(line.split("\t")[index].replace("-", "inf")) for line in lines]


def verdict(black, white):
    return "Black wins." if black < white else "White wins." if white < black else "Tie."


highs = column(game, 0)
lows = column("razz", 0) if "no-qualifier" in sys.argv else column(game, 2)
for at in range(0, len(highs), 2):
    print(verdict(*highs[at : at + 2]), verdict(*lows[at : at + 2]))
