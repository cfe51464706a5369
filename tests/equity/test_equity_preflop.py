"""Whole preflop tables, against published counts and against each other."""

import csv
import unittest

from support import CORPUS, Case, needs_corpus


def published():
    with (CORPUS / "preflop-vs-random.csv").open(newline="") as file:
        return {
            row["name"]: [int(row[key]) for key in ("wins", "splits", "losses")]
            for row in csv.DictReader(file)
        }


def combinations(hand):
    return {"s": 4, "o": 12}.get(hand[-1], 6)


class Preflop(Case):
    def equity(self, *arguments):
        return self.ok("equity", "--exact", "--format=jsonl", *arguments).objects()[0]

    @needs_corpus
    def test_every_starting_hand_to_the_last_count(self):
        rows = published()
        self.assertEqual(len(rows), 169)
        for hand, wanted in rows.items():
            cards = hand[0] + "s" + hand[1] + ("s" if hand.endswith("s") else "h")
            result = self.equity(cards, "random")
            own, other = result["players"]
            self.assertEqual([own["wins"], own["ties"], other["wins"]], wanted, hand)
            self.assertEqual(result["deals"], sum(wanted))

    @needs_corpus
    def test_the_heat_map_against_random(self):
        found = self.equity("--heat-map", "random")["equities"]
        for hand, (wins, splits, losses) in published().items():
            self.assertAlmostEqual(found[hand], (wins + splits / 2) / (wins + splits + losses), 12)

    @needs_corpus
    def test_random_against_random(self):
        rows = published().items()
        own = self.equity("random", "random")["players"][0]
        self.assertEqual(own["wins"], sum(combinations(hand) * row[0] for hand, row in rows))
        self.assertEqual(own["ties"], sum(combinations(hand) * row[1] for hand, row in rows))

    def test_the_matrix(self):
        reader = csv.DictReader(self.ok("equity", "--matrix").out.splitlines())
        rows = {row.pop("hand"): row for row in reader}
        self.assertEqual(len(rows), 169)
        self.assertEqual(list(rows), reader.fieldnames[1:])
        for hand, row in rows.items():
            for other, cell in row.items():
                self.assertAlmostEqual(float(cell) + float(rows[other][hand]), 1, 8)
        for hand, other in [("AA", "KK"), ("72o", "AKs"), ("T9s", "T9o"), ("22", "32s")]:
            wanted = self.equity(hand, other)["players"][0]["equity"]
            self.assertAlmostEqual(float(rows[hand][other]), wanted, 8)


if __name__ == "__main__":
    unittest.main()
