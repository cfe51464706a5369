"""Seeded hands in every format, against the dealer's own accounts."""

import unittest
from collections import Counter
from fractions import Fraction

import dealer
from history_case import HistoryCase, rows_of
from support import run

HANDS = [dealer.play(number) for number in range(1, 161)]
TEXTS = {
    "pokerstars": "".join(map(dealer.as_pokerstars, HANDS)),
    "pokernow": dealer.as_log(entry for hand in HANDS for entry in dealer.pokernow_entries(hand)),
    "phh": "".join(map(dealer.as_phh, HANDS)),
}
SEATS = [(hand, seat) for hand in HANDS for seat in hand.seats]


def cents(text):
    return 100 * Fraction(text)


class Played(HistoryCase):
    def test_the_hands_are_varied(self):
        all_ins = Counter(hand.last_acted for hand in HANDS if hand.is_adjusted)
        self.assertGreaterEqual(min(all_ins[round_] for round_ in (1, 2, 3)), 3, all_ins)
        self.assertGreater(sum(len(list(hand.pots())) > 2 for hand in HANDS), 10)

    def test_every_format_gives_the_dealers_rows(self):
        for site, text in TEXTS.items():
            rows = self.rows(text)
            self.assertEqual(len(rows), len(SEATS))
            for row, (hand, seat) in zip(rows, SEATS, strict=True):
                self.assertEqual(
                    [row[name] for name in ("site", "hand_id", "hand", "board", "folded", "audit")],
                    [
                        site,
                        str(hand.number),
                        "".join(seat.cards) if seat in dealer.shown(hand) else "",
                        "".join(hand.board),
                        str(seat.folded or ""),
                        "ok",
                    ],
                )
                self.assertEqual(row["player"].removesuffix(" @ id"), seat.name)
                self.assertEqual(
                    [cents(row[name]) for name in ("big_blind", "stack", "put_in", "won", "due")],
                    [dealer.BIG_BLIND, seat.stack, seat.put_in, seat.won, seat.won],
                    row,
                )
                if seat.expected is not None:
                    error = abs(cents(row["expected"]) - seat.expected)
                    self.assertLessEqual(error, Fraction(1, 2), row)

    def test_an_all_in_is_worth_what_showdown_says(self):
        rows = self.rows(TEXTS["pokerstars"])
        for hand in [hand for hand in HANDS if hand.is_adjusted and hand.last_acted < 3][:12]:
            players = [
                f"{'fold' if s.folded else ''.join(s.cards)}={dealer.cents(s.put_in)}"
                for s in hand.seats
            ]
            board = ["--board", "".join(hand.board[:3])] if hand.last_acted == 2 else []
            flags = ["--game", "holdem", "--ev", "--format", "csv", *board]
            wanted = rows_of(self.ok("showdown", *flags, *players))
            own = [row for row in rows if row["hand_id"] == str(hand.number)]
            self.assertEqual([row["expected"] for row in own], [row["expected"] for row in wanted])

    def test_json_has_the_cells_of_csv(self):
        text = TEXTS["pokerstars"]
        objects = self.ok("history", "--format", "jsonl", stdin=text).objects()
        for row, parsed in zip(self.rows(text), objects, strict=True):
            self.assertEqual(list(row), list(parsed))
            for name, value in parsed.items():
                is_number = isinstance(value, int | float)
                self.assertEqual(float(row[name]) if is_number else row[name] or None, value)

    def test_the_summary_adds_up_the_rows(self):
        for site, text in TEXTS.items():
            sums = {}
            for row in self.rows(text):
                results = [cents(row[name]) - cents(row["put_in"]) for name in ("won", "expected")]
                old = sums.get(row["player"], [0, 0, 0])
                sums[row["player"]] = [a + b for a, b in zip(old, [1, *results], strict=True)]
            summary = self.rows(text, "--summary")
            self.assertEqual(len(summary), len(sums), site)
            for row in summary:
                hands, net, adjusted = sums[row["player"]]
                self.assertEqual((int(row["hands"]), cents(row["net"])), (hands, net))
                self.assertEqual(cents(row["adjusted"]), adjusted)
                for name, total in ("net_bb100", net), ("adjusted_bb100", adjusted):
                    rate = 100 * total / dealer.BIG_BLIND / hands
                    self.assertAlmostEqual(Fraction(row[name]), rate, delta=0.0051)

    def test_the_audit_finds_every_pot_that_went_to_a_loser(self):
        texts, spoilt = [], []
        for hand in HANDS:
            text = dealer.as_pokerstars(hand)
            winner = max(hand.seats, key=lambda seat: seat.won)
            losers = [seat for seat in hand.seats if not seat.won]
            if hand.number % 3 == 0 and losers:
                spoilt.append(str(hand.number))
                text = text.replace(f"\n{winner.name} collected", f"\n{losers[0].name} collected")
            texts.append(text)
        result = run("history", "--audit", "--format", "jsonl", stdin="".join(texts))
        *wrong, counts = result.objects()
        self.assertEqual([hand["hand_id"] for hand in wrong], spoilt)
        self.assertEqual((result.status, counts["ok"]), (1, len(HANDS) - len(spoilt)))

    def test_threads_and_files_change_nothing(self):
        text = TEXTS["pokerstars"]
        whole = self.ok("history", "--threads", 1, stdin=text * 4).out
        self.assertEqual(self.ok("history", "--threads", 5, self.file(text * 4)).out, whole)
        (self.folder / "many").mkdir()
        for number, hand in enumerate(HANDS * 4):
            self.file(dealer.as_pokerstars(hand), f"many/{number:04}.txt")
        self.assertEqual(self.ok("history", "--threads", 5, self.folder / "many").out, whole)


if __name__ == "__main__":
    unittest.main()
