"""Jokers and short hands in every command."""

import unittest

from support import Case, kernels

JOKER = ("--game", "joker")
PARTIAL = ("--game", "partial")


class Jokers(Case):
    def test_text_numbers_and_arrays_rank_alike_on_every_kernel(self):
        deal = ("deal", *JOKER, "--count=3000", "--seed=1", "--hands=1", "--hand-size=7")
        text = self.ok(*deal).out
        self.assertIn("Jk", text)
        array = self.ok(*deal, "--format=npy").raw
        cards = array[-3000 * 7 :]
        ids = "".join(" ".join(map(str, cards[i : i + 7])) + "\n" for i in range(0, len(cards), 7))
        table = "id,hand\n" + "".join(f"{i},{x}\n" for i, x in enumerate(text.splitlines()))
        expected = self.ok("rank", *JOKER, "--kernel=reference", stdin=text).out
        for kernel in kernels()[:-1]:
            for given, *flags in [(text,), (array,), (ids, "--input=ids"), (table,)]:
                got = self.ok("rank", *JOKER, "--kernel", kernel, *flags, stdin=given).out
                self.assertTrue(got == expected, (kernel, given[:20]))

    def test_a_first_line_of_jokers_is_no_title_and_no_pattern(self):
        self.assertEqual(self.ok("rank", *JOKER, stdin="JkJkAsAdAc\n").out, "1\tfive of a kind\n")
        lines = "Joker As Ad Ac Ah\n" * 40 + "Jsker As Ad Ac Ah\n"
        self.fails(1, ":41:1: 'Jsker' is not a card", "rank", *JOKER, stdin=lines)

    def test_elsewhere_a_joker_is_a_word(self):
        titled = "JK's night, Joker edition\nAs Ks Qs Js Ts\n"
        self.assertEqual(self.ok("rank", stdin=titled).out, "1\tstraight flush\n")
        self.fails(1, "only the games joker and bug", "rank", "--cards", "As Ks Qs Js Jk")
        self.fails(1, "(0 to 52)", "rank", "--game=bug", "--input=ids", stdin="1 2 3 4 53\n")

    def test_no_more_than_the_deck_holds(self):
        self.fails(
            1, "column 7: a joker is dealt twice", "rank", *JOKER, "--cards", "Jk Jk Jk As Ks"
        )
        self.fails(
            1, "the deck of bug has only one", "rank", "--game=bug", "--cards", "Jk Jk Qs As Ks"
        )
        one_each = "Jk 2c 3c 4c 9d | Jk 2d 3d 4d 9c"
        self.assertEqual(self.ok("compare", *JOKER, "--one-deck", stdin=one_each).out, "Tie.\n")
        self.fails(1, "Jk is in both hands", "compare", "--game=bug", "--one-deck", stdin=one_each)
        self.fails(1, "Jk", "showdown", *JOKER, "JkJk2c3c4c", "Jk2d3d4d9c")
        self.fails(1, "a joker is dealt twice", "equity", *JOKER, "JkJkxxx", "xxxxx", "--dead=Jk")

    def test_wild_cards_are_explained(self):
        line = "Jk Ah 9h 5h 3h | Ks Kd 4c 4d 2c"
        (pair,) = self.ok("compare", *JOKER, "--explain", "--format=jsonl", stdin=line).objects()
        self.assertEqual((pair["black_wilds"], pair["white_wilds"]), ("Jk as Kh", None))
        self.assertIn("\tJk as Kh", self.ok("rank", *JOKER, "--explain", stdin=line[:14]).out)
        hands = line.split(" | ")
        self.assertIn("; Jk as Kh\n", self.ok("showdown", *JOKER, *hands).out)
        (result,) = self.ok("showdown", *JOKER, *hands, "--format=jsonl").objects()
        self.assertEqual(result["players"][0]["cards"], "JkAh9h5h3h")
        self.assertEqual([player["wilds"] for player in result["players"]], ["Jk as Kh", None])

    def test_outs_ask_for_no_board_that_the_game_lacks(self):
        self.fails(2, "joker has none", "equity", *JOKER, "random", "random", "--outs")

    def test_only_wild_games_list_five_of_a_kind(self):
        for game, is_listed in ("deuces-wild", True), ("high", False), ("partial", False):
            summary = self.ok("rank", "--game", game, "--summary", stdin="2c 2d 2h 2s 9c\n").out
            self.assertEqual("five of a kind" in summary, is_listed)


class ShortHands(Case):
    def test_a_file_of_single_cards_has_no_title(self):
        ranks = self.ok("rank", *PARTIAL, stdin="card\n2c\nAs\n").out.split()[::3]
        self.assertEqual(ranks[0], "9841")
        self.assertEqual(len(ranks), 2)

    def test_hands_of_one_deal_may_differ_in_size(self):
        lines = "As Ad | Ah Ac 2c\nAh Ac 2c, As Ad\nWhite: Ks Kd 3c Black: 2c 2d\n" * 30
        for kernel in kernels():
            verdicts = self.ok("compare", *PARTIAL, "--kernel", kernel, stdin=lines).out
            self.assertEqual(verdicts, "White wins.\nBlack wins.\nWhite wins.\n" * 30)
        self.fails(1, "As appears twice", "compare", *PARTIAL, stdin="As As | Ah Ac 2c\n")
        rows = self.ok("showdown", *PARTIAL, "--file=-", stdin="As Kd | Qs Qd 2c | 9h\n").out
        self.assertEqual(rows, "2\t-\ta pair beats high card\n")

    def test_the_rows_of_open_face(self):
        table = "top,middle\n" + "QsQd2c,QhQc5d4d3d\n9s9d9c,AsAdKsKd2h\n" * 40
        flags = ("--hand=top", "--hand=middle", "--add=best,equity,winners")
        for kernel in kernels():
            rows = self.ok("annotate", *PARTIAL, *flags, "--kernel", kernel, stdin=table).out
            self.assertEqual(
                rows.splitlines()[1:],
                [
                    "QsQd2c,QhQc5d4d3d,QsQd2c,0.000000,QhQc5d4d3d,1.000000,2",
                    "9s9d9c,AsAdKsKd2h,9s9d9c,1.000000,AsAdKsKd2h,0.000000,1",
                ]
                * 40,
            )


if __name__ == "__main__":
    unittest.main()
