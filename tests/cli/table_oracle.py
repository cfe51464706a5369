"""Seeded hold'em tables with flaws in any row, and what `annotate` owes for each row.

Nothing here runs the program or shares code with it.

    table = make_table(seed)
    table.columns()    # {"black": ["AsKs", None, "-", ...], ...}, for a data frame
    table.expected()   # {"black_category": ["pair", None, ...], ..., "winners": ["1 2", ...]}
    table.bad()        # [False, True, ...]
    table.text(form)   # the same rows as a file
"""

import csv
import io
import json
import os
import random
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations

FACES = "23456789TJQKA"
DECK = [face + suit for face in FACES for suit in "cdhs"]
EMPTY = ["", "NA", "NaN", "null", "None", "fold", "muck"]
EMPTY += ["-", "--", "\u2013", "\u2014", "N/A", "#N/A", "<NA>", "\\N"]
DAMAGED = ["AK", "XxXx", "preflop"]
CATEGORIES = ["high card", "pair", "two pair", "three of a kind", "straight", "flush"]
CATEGORIES += ["full house", "four of a kind", "straight flush"]
SHAPES = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}
DELIMITERS = [",", ";", "\t"]
JSON_FORMS = ["jsonl", "array"]
REMARKS = ["ann", "bob", "late call", "one, two", "one; two", 'a "tell"', "two\nlines", "Zo\u00eb"]
OTHER_NAMES = {"hand": "mine", "black": "hero", "white": "villain", "board": "shared"}
OTHER_NAMES |= {"flop": "early", "turn": "fourth", "river": "fifth"}


def rounds(usual):
    return (usual + 5) // 6 if "HANDRANK_FEWER_ROUNDS" in os.environ else usual


def value_of_five(cards):
    counts = Counter(FACES.index(card[0]) for card in cards)
    faces = sorted(counts, key=lambda face: (counts[face], face), reverse=True)
    if len(faces) < 5:
        return SHAPES[tuple(counts[face] for face in faces)], faces
    if faces == [12, 3, 2, 1, 0]:
        faces = [3, 2, 1, 0, -1]
    is_straight = faces[0] - faces[4] == 4
    if len({card[1] for card in cards}) == 1:
        return (8 if is_straight else 5), faces
    return (4 if is_straight else 0), faces


@cache
def value_of(cards):
    return max(map(value_of_five, combinations(cards, 5)))


def cards_in(cell):
    """The cards of a cell, or None if it holds something else."""
    if cell is None or cell in EMPTY:
        return ()
    cards = tuple(re.findall("..?", cell.replace(" ", ""), re.DOTALL))
    return cards if all(card in DECK for card in cards) else None


@dataclass
class Row:
    """`cells` lacks a missing key, and the keys past the end of a short row."""

    cells: dict
    surplus: list = field(default_factory=list)


@dataclass
class Table:
    names: list
    hands: list
    board: list
    rows: list
    has_roles: bool

    def with_rows(self, rows):
        return replace(self, rows=list(rows))

    def added(self):
        """The columns of `--add category,winners`."""
        return [f"{hand}_category" for hand in self.hands] + ["winners"]

    def answer(self, row):
        """The row's added cells, with None for an empty one; or None if the row is bad."""
        hands = [cards_in(row.cells.get(name)) for name in self.hands]
        streets = [cards_in(row.cells.get(name)) for name in self.board]
        if row.surplus or None in hands + streets:
            return None
        board, dealt = sum(streets, ()), sum(hands + streets, ())
        if len(set(dealt)) < len(dealt) or any(len(hand) not in (0, 2) for hand in hands):
            return None
        if self.has_roles and len(streets) == 3:  # Columns are streets only by their names.
            flop, turn, river = streets
            if (turn and len(flop) != 3) or (river and not turn):
                return None
        values = [value_of(hand + board) if hand and len(board) >= 3 else None for hand in hands]
        best = max(filter(None, values), default=None)
        seats = [str(seat) for seat, value in enumerate(values, 1) if value and value == best]
        return [value and CATEGORIES[value[0]] for value in values] + [" ".join(seats) or None]

    def bad(self):
        return [self.answer(row) is None for row in self.rows]

    def columns(self):
        """A data frame has no surplus cells, so this is for tables made without `ragged`."""
        return {name: [row.cells.get(name) for row in self.rows] for name in self.names}

    def expected(self):
        """The added columns. A bad row has None in each."""
        added = self.added()
        answers = [self.answer(row) or [None] * len(added) for row in self.rows]
        return {name: [answer[at] for answer in answers] for at, name in enumerate(added)}

    def ignored_with_cards(self):
        others = [name for name in self.names if name not in self.hands + self.board]
        return {name for name in others for row in self.rows if cards_in(row.cells.get(name))}

    def record(self, row):
        """The row's cells in a CSV file."""
        last = max((at for at, name in enumerate(self.names) if name in row.cells), default=0)
        width = len(self.names) if row.surplus else last + 1
        return [row.cells.get(name) or "" for name in self.names[:width]] + row.surplus

    def text(self, form, header=True):
        """`form` is a delimiter, "jsonl" or "array"."""
        if form == "jsonl":
            return "".join(json.dumps(row.cells, ensure_ascii=False) + "\n" for row in self.rows)
        if form == "array":
            return json.dumps([row.cells for row in self.rows], indent=1, ensure_ascii=False)
        out = io.StringIO()
        writer = csv.writer(out, delimiter=form, lineterminator="\n")
        writer.writerows([self.names] * header + [self.record(row) for row in self.rows])
        return out.getvalue()


def deal(rng, table, number):
    """The cells of a row with no flaw."""
    deck = rng.sample(DECK, 9)
    between = rng.choice(["", " "])
    sizes = [2] * len(table.hands) + ([5] if len(table.board) == 1 else [3, 1, 1])
    cells = {"id": str(number), "remark": rng.choice(REMARKS), "pot": str(rng.randrange(900) / 4)}
    for name, size in zip(table.hands + table.board, sizes, strict=True):
        cells[name] = between.join(deck.pop() for _ in range(size))
    return {name: cells.get(name, rng.choice(["", "-", "none seen"])) for name in table.names}


def spoil(rng, table, row, ragged):
    cells = row.cells
    name = rng.choice(table.hands + table.board)
    cards = cards_in(cells.get(name))
    flaws = ["empty", "empty", "null", "missing", "damaged", "suit", "twice", "early", "no cards"]
    flaw = rng.choice(flaws + ["short", "long"] * ragged)
    if flaw == "empty":
        cells[name] = rng.choice(EMPTY)
    elif flaw == "null":
        cells[name] = None
    elif flaw == "missing":
        cells.pop(name, None)
    elif flaw == "damaged":
        cells[name] = rng.choice(DAMAGED)
    elif flaw == "suit" and cards:
        cells[name] = "".join(cards)[:-1] + "x"
    elif flaw == "twice" and cards:
        other = cards_in(cells.get(rng.choice(table.hands + table.board))) or cards
        cells[name] = "".join(cards[:-1]) + other[0]
    elif flaw == "early" and len(table.board) == 1:
        board = cards_in(cells.get(table.board[0])) or ()
        cells[table.board[0]] = "".join(board[: rng.choice([0, 3, 4])])
    elif flaw == "early":
        cells.update(dict.fromkeys(table.board[rng.randrange(3) :], rng.choice(EMPTY)))
    elif flaw == "no cards":
        cells.update(dict.fromkeys(table.hands + table.board, rng.choice(EMPTY)))
    elif flaw == "short":
        for lost in table.names[rng.randrange(2, len(table.names) + 1) :]:
            cells.pop(lost, None)
    elif flaw == "long":
        row.surplus = rng.sample(["250", "more", "7"], rng.randint(1, 2))


def make_table(seed, count=None, hands=None, roles=True, ragged=False, flaws=0.3):
    """A table of `count` rows, with one or two hands.

    With `roles`, the header's names choose the columns. With `ragged`, rows may be short or too
    long, as only CSV can be. `flaws` is the share of spoilt rows; the first is spoilt more often.
    At least one row is whole, and none is blank.
    """
    rng = random.Random(seed)
    count = count or rng.choice([2, 3, 5, 12, 30])
    seats = [["hand"], ["black", "white"]][(hands or rng.randint(1, 2)) - 1]
    board = rng.choice([["board"], ["flop", "turn", "river"]])
    if not roles:
        seats, board = ([OTHER_NAMES[name] for name in names] for names in (seats, board))
    decoys = rng.sample(["burnt", "shown"], rng.randint(0, 2))
    names = seats + board + decoys + rng.sample(["id", "remark", "pot"], rng.randint(0, 3))
    rng.shuffle(names)
    table = Table(names, seats, board, [], roles)
    whole = rng.randrange(1, count)
    for number in range(count):
        row = Row(deal(rng, table, number))
        chance = flaws if number else 3 * flaws
        while number != whole and rng.random() < chance:
            spoil(rng, table, row, ragged)
            chance = flaws
        if not any(row.cells.values()):
            row.cells[names[0]] = "-"
        table.rows.append(row)
    for name in decoys:
        for row in rng.choice([[], table.rows, table.rows[:1], table.rows[-1:]]):
            if name in row.cells:
                row.cells[name] = "".join(rng.sample(DECK, rng.randint(1, 3)))
    return table
