"""Random tables from Python's own writers: the answers are right, and every cell comes back."""

import csv
import io
import json
import random
import unittest

from support import Case

DECK = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]
SYMBOLS = dict(zip("cdhs", "♣♦♥♠", strict=True))
AWKWARD = [
    *'",;\t\n\r\\#|\' {}[]:=', "\r\n", '""', "12,50", "As Ks", "AD", "NA", "fold", "é", "♠", "🂡",
    "black", "White: ", "hand", "x" * 70,
]  # fmt: skip
CARD_COLUMNS = ["hero", "villain", "flop", "turn", "river"]
FLAGS = ["--hand=hero", "--hand=villain", "--board=flop,turn,river", "--add=rank,winners"]


def spell(style, cards):
    spelled = [
        [card, card.upper(), card.replace("T", "10"), card[0] + SYMBOLS[card[1]]][style % 4]
        for card in cards
    ]
    return (
        str(spelled)
        if style // 4 == 4 and cards
        else ["", " ", ",", "-", ""][style // 4].join(spelled)
    )


def random_rows(chance, count, is_whole):
    """Each row's cells by name, and the cards of its hands and its board."""
    style = chance.randrange(20)
    for number in range(count):
        cards = chance.sample(DECK, 9)
        parts = [cards[:2], cards[2:4], cards[4:7], cards[7:8], cards[8:]]
        if not is_whole:
            streets = chance.randint(0, 3)
            parts = [part * (chance.random() < 0.8) for part in parts[:2]] + parts[2 : 2 + streets]
            parts += [[]] * (3 - streets)
        cells = {
            name: spell(style, part) or chance.choice(["", "", "NA", "null"])
            for name, part in zip(CARD_COLUMNS, parts, strict=True)
        }
        for name in "name", "note":
            text = "".join(chance.choices(AWKWARD, k=chance.randrange(4)))
            cells[name] = "#" + text[2:].lstrip() if text.startswith("# ") else text
        yield cells | {"id": number}, (parts[0], parts[1], sum(parts[2:], []))


class RandomTables(Case):
    def answers(self, deals):
        """Both ranks and the winners of each deal, by way of plain lines; None where empty."""
        live = [(hand, board) for *hands, board in deals for hand in hands if hand and board]
        lines = "".join(" ".join(hand + board) + "\n" for hand, board in live)
        ranked = self.ok("rank", "--game=holdem", "--mixed", stdin=lines).out.splitlines()
        known = iter(int(line.split()[0]) for line in ranked)
        for *hands, board in deals:
            ranks = [next(known) if hand and board else None for hand in hands]
            best = min(filter(None, ranks), default=0)
            yield [*ranks, " ".join(str(i + 1) for i in (0, 1) if ranks[i] == best) or None]

    def check_compare(self, path, answers):
        columns = f"--columns={','.join(CARD_COLUMNS)}"
        objects = self.ok("compare", "--game=holdem", columns, "--format=jsonl", path).objects()
        self.assertEqual(
            [[o["black_rank"], o["white_rank"]] for o in objects], [a[:2] for a in answers]
        )

    def test_csv(self):
        for seed in range(120):
            chance = random.Random(seed)
            rows, deals = zip(
                *random_rows(chance, chance.choice([1, 5, 90]), seed % 2), strict=True
            )
            names = chance.sample(list(rows[0]), len(rows[0]))
            dialect = {
                "delimiter": chance.choice(",;\t"),
                "quoting": chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
            }
            end = chance.choice(["\r\n", "\n", "\r"])

            def line_of(cells, dialect=dialect, end=end):
                out = io.StringIO()
                csv.writer(out, **dialect).writerow(cells)
                return out.getvalue()[:-2] + end

            table = [[chance.choice([n, n.title()]) for n in names]]
            table += [[row[name] for name in names] for row in rows]
            titles = chance.choice([[], [["My hands, 2026"]], [["Report"] + [""] * 7, []]])
            body = "".join(
                line_of(cells) + line_of([""] * 8) * (chance.random() < 0.03) for cells in table
            )
            text = "".join(map(line_of, titles)) + chance.choice([body, body.removesuffix(end)])
            path = self.file(text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))

            with self.subTest(seed=seed):
                answers = list(self.answers(deals))
                result = self.ok(
                    "annotate", *FLAGS, *([path] if seed % 3 else []), stdin=path.read_bytes()
                )
                out = io.StringIO(result.raw.decode("utf-8-sig"), newline="")
                header, *back = csv.reader(out, delimiter=dialect["delimiter"])
                self.assertEqual(header[:8], table[0])
                self.assertEqual(
                    [row[:8] for row in back], [list(map(str, row)) for row in table[1:]]
                )
                self.assertEqual(
                    [row[8:] for row in back], [[str(v or "") for v in a] for a in answers]
                )
                if seed % 2:
                    self.check_compare(path, answers)

    def test_unquoted_cells(self):
        for seed in range(10):
            chance = random.Random(seed)
            rows, deals = zip(*random_rows(chance, 40, True), strict=True)
            out = io.StringIO()
            writer = csv.DictWriter(
                out, list(rows[0]), delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None
            )
            writer.writeheader()
            writer.writerows(
                row | {"name": '5" chip, ' * (row["id"] % 3), "note": "a;b"} for row in rows
            )
            self.check_compare(self.file(out.getvalue()), list(self.answers(deals)))

    def test_json_lines(self):
        for seed in range(40):
            chance = random.Random(seed)
            rows, deals = zip(*random_rows(chance, chance.choice([1, 70]), seed % 2), strict=True)
            for row, (hero, _, _) in zip(rows, deals, strict=True):
                row |= {"tags": {"hero": [row["name"], {}]}, row["note"] + "!": None}
                row["hero"] = (hero or None) if seed % 3 == 0 else row["hero"]
            style = {"ensure_ascii": seed % 5 < 3, "separators": chance.choice([None, (",", ":")])}
            end = chance.choice(["\n", "\r\n"])
            lines = (
                json.dumps(dict(chance.sample(list(r.items()), len(r))), **style) for r in rows
            )
            path = self.file(end.join(lines) + end)
            with self.subTest(seed=seed):
                answers = list(self.answers(deals))
                back = [
                    json.loads(line)
                    for line in self.ok("annotate", *FLAGS, path).raw.split(b"\n")[:-1]
                ]
                added = [
                    [o.pop(key) for key in ("hero_rank", "villain_rank", "winners")] for o in back
                ]
                self.assertEqual((back, added), (list(rows), answers))
                if seed % 2:
                    self.check_compare(path, answers)


if __name__ == "__main__":
    unittest.main()
