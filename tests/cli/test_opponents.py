"""annotate's equity against ranges and several opponents, and starting hands as cells."""

import csv
import io
import itertools
import json
import random
import unittest

from support import Case, run

DECK = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]


def cards_of(text):
    return [text[at : at + 2] for at in range(0, len(text), 2)]


class Opponents(Case):
    def column(self, text, *flags, add="equity", name="hand"):
        out = self.ok("annotate", f"--add={add}", *flags, stdin=text).out
        return [row[f"{name}_{add}"] for row in csv.DictReader(io.StringIO(out))]

    def equity_of_first(self, *arguments):
        result = self.ok("equity", *arguments, "--exact", "--format=jsonl").objects()[0]
        return result["players"][0]["equity"]

    def naive_share(self, hand, board, ranges):
        """The hand's share of the pot on this board as it is; a range is {holding: weight}."""
        out = set(cards_of(hand + board))
        live = sorted({h for r in ranges for h in r if out.isdisjoint(cards_of(h))} | {hand})
        lines = "".join(f"{holding} {board}\n" for holding in live)
        flags = "--game=holdem", f"--board-size={len(board) // 2}", "--kernel=reference"
        answers = self.ok("rank", *flags, "--format=jsonl", stdin=lines).objects()
        ranks = {holding: answer["rank"] for holding, answer in zip(live, answers, strict=True)}
        won = total = 0
        for seats in itertools.product(*(r.items() for r in ranges)):
            cards = cards_of(hand + board + "".join(holding for holding, _ in seats))
            if len(set(cards)) == len(cards):
                weight = 1
                for _, part in seats:
                    weight *= part
                field = [ranks[hand]] + [ranks[holding] for holding, _ in seats]
                won += weight / field.count(field[0]) if field[0] == min(field) else 0
                total += weight
        return won / total

    def test_known_values(self):
        self.assertEqual(
            self.column("hand,board\n4h7c,8h2c7hJd6s\n", "--opponents=2"), ["0.345921"]
        )
        self.assertEqual(self.column("hand,board\nAhKh,2h7hJd\n", "--against=QQ+,AK"), ["0.563564"])
        self.assertEqual(self.column("hand\nAKs\nkaS\nAhKh\n"), ["0.670446"] * 3)

    def test_weighted_ranges_with_suits_agree_with_a_naive_count(self):
        rng = random.Random(24)
        holdings = ["".join(pair) for pair in itertools.combinations(DECK, 2)]
        ranges = [{h: rng.choice([0.3, 0.5, 1]) for h in rng.sample(holdings, 30)} for _ in "ab"]
        flags = ["--against=" + ",".join(f"{h}:{w}" for h, w in r.items()) for r in ranges]
        for add, count, size in [("equity", 1, 5), ("equity", 2, 5), ("strength", 1, 3)]:
            deals = ["".join(rng.sample(DECK, 2 + size)) for _ in range(4)]
            # The same deals in other suits, which these ranges tell apart.
            deals += [deal.translate(str.maketrans("cdhs", "dhsc")) for deal in deals]
            text = "hand,board\n" + "".join(f"{deal[:4]},{deal[4:]}\n" for deal in deals)
            for deal, cell in zip(deals, self.column(text, *flags[:count], add=add), strict=True):
                wanted = self.naive_share(deal[:4], deal[4:], ranges[:count])
                self.assertAlmostEqual(float(cell), wanted, 5, (add, deal))

    def test_weights_alone_can_tell_suits_apart(self):
        weights = {"AsKs": 0.1, "AhKh": 1, "AdKd": 1, "AcKc": 1}
        against = "--against=" + ",".join(f"{holding}:{part}" for holding, part in weights.items())
        deals = [("QdQc", "2s7s9sJd3c"), ("QdQc", "2h7h9hJd3c")]
        text = "hand,board\n" + "".join(f"{hand},{board}\n" for hand, board in deals)
        self.assertEqual(self.column(text, against), [f"{3 / 3.1:.6f}", f"{2.1 / 3.1:.6f}"])

    def test_strength_and_equity_on_a_shared_board_stay_apart(self):
        for board in "2h7hJd", "2h7hJd3c":
            stub = [card for card in DECK if card not in cards_of(board)]
            hands = ["".join(pair) for pair in itertools.combinations(stub, 2)]
            text = "hand,board\n" + "".join(f"{hand},{board}\n" for hand in hands)
            out = self.ok("annotate", "--add=strength,equity", stdin=text).out
            together = list(csv.DictReader(io.StringIO(out)))
            for add in "strength", "equity":
                found = [row[f"hand_{add}"] for row in together]
                self.assertTrue(found == self.column(text, add=add), (board, add))

    def test_a_starting_hand_counts_as_its_range(self):
        rows = [("AKs", "QQ", ""), ("AK", "AsAh", "Ks9h6h"), ("109o", "99", "9s8s6hQd")]
        text = "black,white,board\n" + "".join(",".join(row) + "\n" for row in rows)
        for game in ["--game=holdem", "--game=short-deck"]:
            for row, cell in zip(rows, self.column(text, game, name="black"), strict=True):
                board = [f"--board={row[2]}"] if row[2] else []
                wanted = self.equity_of_first(row[0].replace("10", "T"), row[1], game, *board)
                self.assertAlmostEqual(float(cell), wanted, 5, (game, row))

    def test_opponents_join_the_rows_hands(self):
        text = "black,white,board\nAhKh,QsQc,2h7hJd3c\nAhKh,fold,2h7hJd3c\n"
        found = self.column(text, "--against=JJ,77", "--opponents=1", name="black")
        for cell, white in zip(found, [["QsQc"], []], strict=True):
            wanted = self.equity_of_first("AhKh", *white, "JJ,77", "random", "--board=2h7hJd3c")
            self.assertAlmostEqual(float(cell), wanted, 5)

    def test_omaha_against_a_range(self):
        found = self.column("hand,board\nAhKhQdJd,2h7hTd3c\n", "--game=omaha", "--against=AAxx")
        wanted = self.equity_of_first("AhKhQdJd", "AAxx", "--game=omaha", "--board=2h7hTd3c")
        self.assertAlmostEqual(float(found[0]), wanted, 5)

    def test_a_row_that_blocks_the_range_has_an_empty_cell(self):
        text = "hand,board\nAsKd,2c3c7h\nAdKd,2c3c7h\n"
        for add in ["equity", "strength"]:
            found = self.column(text, "--against=AsAh", add=add)
            self.assertEqual([cell == "" for cell in found], [True, False])

    def test_a_column_gives_each_row_its_opponents(self):
        counts = [1, 3, 2, 3]
        flags = "--trials=20000", "--seed=5"
        wanted = [self.column("hand\nAhKh\n", f"--opponents={n}", *flags)[0] for n in counts]
        self.assertEqual(len(set(wanted)), 3)
        text = "Left,hand\n" + "".join(f"{n},AhKh\n" for n in counts)
        self.assertEqual(self.column(text, "--opponents=left", *flags), wanted)
        lines = "".join(json.dumps({"hand": "AhKh", "t": {"n": n}}) + "\n" for n in counts)
        found = self.ok("annotate", "--add=equity", "--opponents=t.n", *flags, stdin=lines)
        self.assertEqual([f"{row['hand_equity']:.6f}" for row in found.objects()], wanted)
        plan = self.ok("annotate", "--add=equity", "--opponents=left", "--dry-run", stdin=text)
        self.assertRegex(plan.out, "ignored: +none")

    def test_sampled_rows_depend_on_the_seed_alone(self):
        rng = random.Random(3)
        hands = ["".join(rng.sample(DECK, 4)) + "\n" for _ in range(60)]
        flags = "--game=omaha", "--opponents=2", "--trials=2000"
        text = "hand\n" + "".join(hands)
        wanted = self.column(text, *flags, "--threads=1")
        self.assertEqual(self.column(text, *flags, "--threads=3", "--kernel=scalar"), wanted)
        self.assertEqual(self.column("", *flags, "--threads=3", self.file(text)), wanted)
        self.assertEqual(self.column("hand\n" + "".join(hands[::-1]), *flags), wanted[::-1])
        self.assertNotEqual(self.column(text, *flags, "--seed=1"), wanted)

    def test_sampling_comes_close(self):
        text = "hand\nAsAh\n"
        exact = self.equity_of_first("AsAh", "KK,QQ,AK", "JJ-99,AQs")
        flags = "--against=KK,QQ,AK", "--against=JJ-99,AQs", "--target-error=0.001"
        self.assertAlmostEqual(float(self.column(text, *flags)[0]), exact, delta=0.005)

    def test_bad_rows(self):
        for row, words in [
            ("AA,AsAhAd,1", "2:1: this starting hand cannot be dealt"),
            ("AsKs,AKs,1", "a starting hand such as AKs must be a whole hand"),
            ("AAs,,1", "'AAs' is not a card"),
            ("AsKs,,0", "2:7: column 'n' must hold a number of opponents from 1 to 9, not '0'"),
            ("AsKs,,10", "from 1 to 9, not '10'"),
            ("AsKs,,1.5", "not '1.5'"),
            ("AsKs,,", "not ''"),
        ]:
            text = f"hand,board,n\n{row}\nAsKs,2c3c4c5c7d,1\n"
            self.fails(1, words, "annotate", "--add=equity", "--opponents=n", stdin=text)
            marked = run("annotate", "--add=equity", "--opponents=n", "--on-error=mark", stdin=text)
            rows = list(csv.DictReader(io.StringIO(marked.out)))
            self.assertEqual([row["hand_equity"] == "" for row in rows], [True, False])
        self.fails(1, "AKs works only with --add equity", "annotate", stdin="hand\nAKs\n")
        self.fails(1, "2:1", "annotate", "--add=equity", "--game=short-deck", stdin="hand\nA5s\n")

    def test_usage_errors(self):
        for words, *flags in [
            ("applies only to the equity column", "--opponents=2"),
            ("apply only to the equity column", "--trials=5"),
            ("equity and strength columns", "--against=AA"),
            ("only one opponent's range", "--add=strength", "--against=AA", "--against=KK"),
            ("--opponents", "--add=equity", "--opponents=10"),
            ("but there is no column 'm'", "--add=equity", "--opponents=m"),
            ("at most 10 players", "--add=equity", "--opponents=9", "--against=AA"),
            ("ranges need", "--add=equity", "--game=razz", "--against=AA"),
        ]:
            self.fails(2, words, "annotate", *flags, stdin="hand,board\nAsKs,2c3c4c\n")
        self.fails(
            1,
            "--against, column 4: 'zz'",
            "annotate",
            "--add=equity",
            "--against=QQ,zz",
            stdin="hand\n",
        )

    def test_the_output_cannot_replace_a_range_file(self):
        path = self.file("QQ+", "range.txt")
        flags = "--add=equity", f"--against=@{path}", "-o", path
        self.fails(2, "range.txt", "annotate", *flags, stdin="hand\nAsKs\n")
        self.assertEqual(path.read_text(), "QQ+")


if __name__ == "__main__":
    unittest.main()
