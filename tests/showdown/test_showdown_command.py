"""handrank showdown, with its players on the command line."""

import unittest

from support import Case

# Game, board, players, their ranks, winners. Each is a case that some evaluator got wrong.
KNOWN_TRAPS = [
    ("holdem", "2c3d4hKs9d", "Ah5s KdKc 5d6c", [1609, 1718, 1608], [3]),
    ("holdem", "QdJd9d6dKc", "5dAh 7dQc", [1183, 1178], [2]),
    ("holdem", "9sTcJdQsKh", "2c3d KdQh", [1601, 1601], [1, 2]),
    ("holdem", "5c5d8h8sKd", "JcJh 3c2d", [2854, 3118], [1]),
    ("holdem", "3s3h3d2s2h", "TsTh 9s9h", [303, 304], [1]),
    ("holdem", "9cThJhQhKh", "2h3h", [821], [1]),
    ("holdem", "3d6dTdJdAd", "2d4c 5sTc", [627, 627], [1, 2]),
    ("omaha", "Ts7d8h4s2c", "AsKs5d7c", [4894], [1]),
]


def column(result, key):
    return [player[key] for player in result["players"]]


class Showdown(Case):
    def settle(self, game, board, players, *flags):
        flags += ("--board", board) if board else ()
        arguments = ["--game", game, "--format", "jsonl", *flags, *players.split()]
        [result] = self.ok("showdown", *arguments).objects()
        return result

    def test_known_traps_on_every_kernel(self):
        for kernel in self.ok("--version").out.split("kernels:")[1].split():
            for game, board, players, ranks, winners in KNOWN_TRAPS:
                result = self.settle(game, board, players, "--kernel", kernel)
                self.assertEqual((column(result, "rank"), result["winners"]), (ranks, winners))

    def test_three_equal_hands_get_their_chips_back(self):
        result = self.settle("holdem", "4d7s6sJdJh", "ThAc=10100 AdTd=10100 TsAs=10100")
        self.assertEqual(column(result, "payout"), [10100] * 3)
        self.assertEqual(column(result, "share"), [1 / 3] * 3)
        self.assertTrue(result["reason"].startswith("all 3 have a pair of jacks, with ace"))

    def test_no_low_is_no_error_and_the_high_takes_all(self):
        result = self.settle("omaha8", "4s8cKhQdJc", "AsAd3d2s")
        self.assertEqual((result["low_winners"], column(result, "low_rank")), ([], [None]))
        result = self.settle("omaha8", "4s8cKhQdJc", "AsAd3d2s=5 KcKd2h3h=5")
        self.assertEqual(column(result, "payout"), [0, 10])
        self.assertIn("nobody has a low", result["reason"])

    def test_games_without_a_board(self):
        result = self.settle("2-7", "", "Ac2d3h4s5c 2c2h7h8s9c")
        self.assertEqual((result["winners"], result["reason"]), ([1], "high card beats a pair"))
        result = self.settle("short-deck", "", "Ah6c7d8s9h")
        self.assertEqual(column(result, "description"), ["straight, nine high"])
        result = self.settle("short-deck", "", "Jh9h8h7h6h AcAdAsKcKd")
        self.assertEqual((result["winners"], result["reason"]), ([1], "a flush beats a full house"))

    def test_side_pots_folded_chips_and_an_uncalled_bet(self):
        result = self.settle("holdem", "2c3d4hKs9d", "Ah5s=150 KdKc=200 5d6c=50 fold=70")
        pots = [(pot["chips"], pot["seats"], pot["winners"]) for pot in result["pots"]]
        self.assertEqual(pots, [(200, [1, 2, 3], [3]), (220, [1, 2], [1])])
        self.assertEqual(column(result, "payout"), [220, 50, 200, 0])
        self.assertEqual(column(result, "returned"), [0, 50, 0, 0])
        self.assertEqual(column(result, "best"), ["5s4h3d2cAh", "KdKcKs9d4h", "6c5d4h3d2c", None])

    def test_quarters_and_odd_chips(self):
        result = self.settle("omaha8", "4s8c7hQdJc", "Ac2dKcKd=11 As2sQcQh=11 fold=1")
        self.assertEqual((result["winners"], result["low_winners"]), ([2], [1, 2]))
        self.assertEqual(column(result, "share"), [0.25, 0.75, 0])
        self.assertEqual(column(result, "payout"), [6, 12 + 5, 0])

    def test_equal_hands_share_the_odd_chips_of_both_halves(self):
        result = self.settle("omaha8", "3c4d5hKsQd", "As2s9c9d=33 Ah2hTcTd=33")
        self.assertEqual(column(result, "payout"), [33, 33])

    def test_antes_go_to_the_main_pot_and_never_come_back(self):
        players = "AsAh=500 KsKh=2000 QsQh=2000"
        result = self.settle("holdem", "2c7d9hJs3c", players, "--antes=100")
        self.assertEqual(column(result, "payout"), [1600, 3000, 0])
        result = self.settle("holdem", "2c8cThAh6d", "muck=75 9d9c=3350 AcKc=3350", "--antes=225")
        self.assertEqual(column(result, "payout"), [0, 0, 7000])
        self.fails(1, "no player has chips", "showdown", "--antes=1", "--board=2c3d4h", "AsAh")
        self.fails(2, "antes=5", "showdown", "--antes=1", "--file=-")

    def test_each_board_takes_a_part_of_each_pot(self):
        players = "AsAh=100 KsKh=120 fold=1"
        result = self.settle("holdem", "2c7d9hKd4s", players, "--board=2c7d9hJs3c")
        self.assertEqual((column(result, "payout"), result["winners"]), ([101, 120, 0], [1, 2]))
        self.assertEqual(column(result, "share"), [0.5, 0.5, 0])
        self.assertEqual(column(result, "rank"), [None] * 3)
        for board, cards, payouts in zip(
            result["boards"], ["2c7d9hJs3c", "2c7d9hKd4s"], [[101, 0, 0], [0, 100, 0]], strict=True
        ):
            alone = self.settle("holdem", cards, players)
            self.assertEqual(column(board, "best"), column(alone, "best"))
            self.assertEqual((board["reason"], column(board, "payout")), (alone["reason"], payouts))

    def test_the_same_board_again_is_one_board(self):
        once = self.settle("holdem", "2c7d9h", "AsAh KsKh")
        self.assertEqual(self.settle("holdem", "2c7d9h", "AsAh KsKh", "--board=2c7d9h"), once)

    def test_every_board_is_checked(self):
        for message, *boards in [
            ("As is also on the board", "2c3d4h", "2c3dAs"),
            ("5d", "2c3d4h", "2c5d5d"),
            ("the first has 4 cards, and this one 1", "2c3d4h5s", "6s"),
            ("the first has 3 cards, and this one 1", "2c7d9h/Js/3c"),
            ("the first has 3 cards, and this one 0", "2c3d4h/"),
            ("no cards", "/"),
            ("more than 8 boards", *(f"2c3d{face}h" for face in "23456789T")),
        ]:
            self.fails(1, message, "showdown", "AsAh", *(f"--board={each}" for each in boards))

    def test_chips_take_all_64_bits(self):
        half = 2**63
        result = self.settle("holdem", "2c3d4h", f"AsAh={half - 1} KsKh={half}")
        self.assertEqual(column(result, "payout"), [2**64 - 2, 1])

    def test_the_largest_table_is_written_whole(self):
        deck = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]
        hands = [f"{deck[3 + i]}{deck[27 + i]}={10**17 + i}" for i in range(24)]
        players = hands + [f"fold={10**17}"] * 40
        result = self.settle("holdem", "".join(deck[:3]), " ".join(players))
        self.assertEqual(len(result["pots"]), 23)
        self.assertEqual(sum(column(result, "payout")), sum(column(result, "chips")))

    def test_the_default_game_follows_the_board(self):
        self.assertIn("seat 2 wins", self.ok("showdown", "--board=2c3d9h", "KsKh", "As Ah").out)
        self.assertIn("seat 1 wins", self.ok("showdown", "Ac2d3h4s5c", "2c2h7h8s9c").out)

    def test_errors_name_the_player_and_the_place(self):
        for words, *players in [
            ("player 2, column 3: As is also in player 1's hand", "AsAh", "KdAs"),
            ("player 1, column 4: 4h is also on the board", "As 4h", "KdKc"),
            ("player 2, column 1: 'Zz' is not a card", "AsAh", "Zz Kd"),
            ("player 2, column 1: a hand of 3", "AsAh", "KdKcKh"),
            ("player 2, column 1: a hand of 0", "AsAh", ""),
            ("player 2, column 1: no chips are given, but player 1", "AsAh=5", "KdKc"),
            ("player 1, column 6: '-5' is not an amount", "AsAh=-5"),
            ("player 1, column 6: '0.5.1' is not an amount", "AsAh=0.5.1"),
            ("player 1, column 6: '1.000' is ambiguous", "AsAh=1.000"),
            ("player 1, column 8: nothing may follow the chips", "AsAh=1,000"),
            ("player 1, column 5: the chips are missing", "AsAh="),
            ("player 1, column 6: a player has either cards or 'fold'", "AsAh fold"),
            (f"player 1, column 6: '{2**64}' is not an amount", f"AsAh={2**64}"),
            ("player 2, column 1: the chips add up to more", f"AsAh={2**63}", f"fold={2**63}"),
            ("no player shows a hand", "fold", "fold"),
            ("more than 64 seats", "AsAh", *["fold"] * 64),
            ("more cards than the deck has", "As" * 200),
        ]:
            self.assertEqual(self.fails(1, words, "showdown", "--board=2c3d4h", *players).out, "")
        self.fails(1, "--board, column 5: 2c appears", "showdown", "--board=2c3d2c", "AsAh")
        self.fails(1, "give the board with --board", "showdown", "AsAh", "KsKh")
        self.fails(1, "try --game omaha", "showdown", "--board=2c3d4h", "AsAhKsKh")
        self.fails(2, "name the players", "showdown")


if __name__ == "__main__":
    unittest.main()
