"""The labels as columns of annotate, and in range --board."""

import csv
import json
import random
import unittest

from support import Case, kernels

ALL = "made,draw,nut_rank,texture,starting_hand,index"
DECK = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]


class Columns(Case):
    def added(self, table, add, *flags):
        lines = self.ok("annotate", "--add", add, *flags, stdin=table).out.splitlines()
        width = table.split("\n")[0].count(",") + 1
        return [",".join(row[width:]) for row in csv.reader(lines)]

    def test_each_street_and_a_folded_hand(self):
        table = "hand,board\n8d7h,\nAsAd,2c\n9s9h,JsAh7h\n2c3d,9dTc8h9s\nQc4h,8s9c6s7d5s\n"
        self.assertEqual(
            self.added(table + "fold,2c2d3d\n", "made,draw,texture,starting_hand,index"),
            [
                "hand_made,hand_draw,hand_starting_hand,hand_index,"
                "board_same_face,board_same_suit,board_in_straight",
                ",,87o,26,,,",
                ",,AA,,,,",
                "third pair,backdoor flush draw,99,861257,1,2,2",
                "nothing,no draw,32o,3740803,2,1,3",
                "nothing,no draw,Q4o,12200523,1,3,5",
                ",,,,2,2,2",
            ],
        )

    def test_an_index_of_zero_is_no_empty_cell(self):
        out = self.ok("annotate", "--add=index,made", stdin='{"hand": "2c2d"}\n').objects()
        self.assertEqual(out, [{"hand": "2c2d", "hand_index": 0, "hand_made": None}])

    def test_the_texture_comes_last_but_for_errors(self):
        table = "black,white,board\nAhKd,7h7s,Ks7c2d\nAhKd,AhQs,Ks7c2d\n"
        flags = ("annotate", "--add=texture,winners,nut_rank", "--on-error=mark")
        out = self.fails(1, "was marked", *flags, stdin=table)
        header, good, bad = csv.reader(out.out.splitlines())
        self.assertEqual(header[3:6], ["black_nut_rank", "white_nut_rank", "winners"])
        self.assertEqual(header[8:], ["board_in_straight", "error"])
        self.assertEqual(good[3:], ["8", "2", "2", "1", "1", "1", ""])  # no matter who holds 7h7s
        self.assertEqual(bad[3:-1], [""] * 6)

    def test_a_hand_is_labelled_alike_beside_any_others_and_on_every_kernel(self):
        chance = random.Random(3)
        deals = []
        for _ in range(1200):
            cards = chance.sample(DECK, 11)
            hands = ["".join(cards[at : at + 2]) if chance.random() < 0.8 else "" for at in (0, 2)]
            deals.append([*hands, "".join(cards[4 : 4 + chance.choice([0, 3, 4, 5])])])
        deals = [deal for deal in deals if deal[1]]
        both = "black,white,board\n" + "".join(",".join(deal) + "\n" for deal in deals)
        alone = "hand,board\n" + "".join(",".join(deal[1:]) + "\n" for deal in deals)
        expected = self.added(alone, ALL)[1:]
        self.assertGreater(len({row.split(",")[0] for row in expected}), 14)
        for kernel in kernels():
            rows = self.added(both, ALL, "--kernel", kernel)[1:]
            self.assertEqual([row.split(",", 5)[5] for row in rows], expected)

    def test_other_games(self):
        table = "hand,board\nKhQh2c3c,Jh7h2h2s\nAhJcJd3c4c,Jh7h2h\n"
        self.assertEqual(
            self.added(table, "nut_rank,texture", "--game=omaha", "--mixed")[1:],
            ["12,2,3,2", "37,1,3,2"],
        )
        add = "made,nut_rank,starting_hand"
        self.assertEqual(
            self.added("hand,board\nAs6d,7c8h9s\n", add, "--game=short-deck")[1], "straight,3,A6o"
        )
        self.assertEqual(self.added("hand\nAs6d7c8h9s\n", add, "--game=short-deck")[1], ",,")

    def test_a_column_that_the_game_lacks_names_the_games_that_have_it(self):
        two = "holdem, short-deck or short-deck-trips;"
        board = "holdem, omaha, omaha8, short-deck or short-deck-trips;"
        for add, games in zip(
            ALL.split(","), [two, two, board, board, two, "holdem;"], strict=True
        ):
            flags = ("annotate", "--game=razz", "--add", add)
            self.fails(2, f"{add} needs {games}", *flags, stdin="hand\nAs2s3s4s5s\n")
        self.fails(2, "cannot be added", "annotate", "--add=board_same_suit")


class RangeOnBoard(Case):
    SPOT = ("range", "AA,77:0.5,AKs,98s", "--board=Kh7h2d")

    def test_bars(self):
        out = self.ok(*self.SPOT).out
        self.assertRegex(out, r"\nset +█+\S* +1\.5 +10\.3%\noverpair +█+\S* +6 +41\.4%\n")
        self.assertRegex(out, r"\nflush draw +█+\S* +1 +6\.9%\n")
        self.assertNotIn("two pair", out)
        self.assertNotIn("Made", self.ok("range", "AA", "--board=Kh7h").out)
        self.assertNotIn("Made", self.ok("range", "KhKd", "--board=Kh7h2d").out)

    def test_json_has_weights_by_label(self):
        found = json.loads(self.ok(*self.SPOT, "--format=jsonl").out)
        made = {label: weight for label, weight in found["made"].items() if weight}
        self.assertEqual(made, {"set": 1.5, "overpair": 6, "top pair": 3, "nothing": 4})
        self.assertEqual((len(found["made"]), len(found["draw"])), (17, 6))
        self.assertEqual((found["draw"]["flush draw"], sum(found["draw"].values())), (1, 14.5))

    def test_each_holding_has_the_labels_of_annotate(self):
        flags = ("annotate", "--hand=cards", "--board=Kh7h2d", "--add=made,draw")
        rows = self.ok(*flags, stdin=self.ok(*self.SPOT, "--format=csv").out).out.splitlines()
        holdings = json.loads(self.ok(*self.SPOT, "--format=jsonl").out)["holdings"]
        self.assertEqual([",".join(map(str, each.values())) for each in holdings], rows[1:])

    def test_labels_need_a_flop_and_two_cards(self):
        for flags in ["--board=2c3c"], ["--board=2c3c4c", "--game=omaha"]:
            self.assertNotIn("made", self.ok("range", "AA", "--format=jsonl", *flags).out)


if __name__ == "__main__":
    unittest.main()
