"""The equity command."""

import csv
import unittest
from xml.etree import ElementTree

from support import Case

SVG = "{http://www.w3.org/2000/svg}"


class Equity(Case):
    def objects(self, *arguments):
        return self.ok("equity", "--format=jsonl", *arguments).objects()

    def test_holdings(self):
        question = ["AKs,99:0.5", "QQ+,AK", "--board=2c7d9h"]
        held = self.objects(*question, "--holdings")
        for seat, player in enumerate(self.objects(*question)[0]["players"], 1):
            mean = sum(h["frequency"] * h["equity"] for h in held if h["player"] == seat)
            self.assertAlmostEqual(mean, player["equity"], 10)
        self.assertEqual([h["weight"] for h in held if h["player"] == 1], [1] * 4 + [0.5] * 3)
        self.fails(2, "together", "equity", *question, "--holdings", "--outs")

    def test_categories_of_one_player(self):
        (result,) = self.objects("random", "--categories")
        shares = result["players"][0]["categories"]
        self.assertAlmostEqual(shares["flush"], 4047644 / 133784560, 12)
        self.assertAlmostEqual(sum(shares.values()), 1, 12)

    def test_xx_is_one_card_where_that_makes_a_hand(self):
        flags = ["--game=omaha", "KsKhQsQh", "--board=2c7d9hJs"]
        self.assertEqual(self.objects(*flags, "AsAdXxXx"), self.objects(*flags, "AsAdxx"))
        self.assertEqual(self.objects(*flags, "AsAdXx"), self.objects(*flags, "AsAdxx"))
        self.assertIn("one unknown card", self.ok("equity", *flags, "AsAdXxXx").err)

    def test_outs_share_one_budget(self):
        question = ["22+,A2+,KT+"] * 4 + ["--board=2c7d9h", "--outs"]
        cards = self.objects(*question)
        self.assertEqual(len(cards), 49)
        self.assertLess(sum(card["deals"] for card in cards), 30_000_000)

    def test_outs_answer_for_a_card_that_the_sample_never_drew(self):
        others = ["22+,A2+,KT+"] * 3
        question = ["AsAh,5c5d:1e-9", *others, "--board=2c7d9h", "--outs"]
        cards = {card["card"]: card for card in self.objects(*question)}
        self.assertEqual(len(cards), 49)
        (alone,) = self.objects("5c5d", *others, "--board=2c7d9hAs", "--trials=200000")
        found, wanted = cards["As"]["players"][0], alone["players"][0]
        error = 4 * (found["stderr"] + wanted["stderr"])
        self.assertAlmostEqual(found["equity"], wanted["equity"], delta=error)

    def test_outs_from_one_sample_agree_with_their_own_questions(self):
        question = ["--game=omaha8", "AAxx", "A2xx"]
        cards = {c["card"]: c for c in self.objects(*question, "--board=2c7d9h", "--outs")}
        for card in ["As", "9c", "3d"]:
            (alone,) = self.objects(*question, "--board=2c7d9h" + card, "--trials=200000")
            found, wanted = cards[card]["players"][0], alone["players"][0]
            error = 4 * (found["stderr"] + wanted["stderr"])
            self.assertAlmostEqual(found["equity"], wanted["equity"], delta=error)

    def test_exact_json(self):
        (result,) = self.objects("AdAh", "AcAs", "--board=2c7c9h")
        self.assertAlmostEqual(result["players"][0].pop("equity"), 0.477273, 6)
        self.assertAlmostEqual(result["players"][1].pop("equity"), 0.522727, 6)
        players = [{"wins": 0, "ties": 945}, {"wins": 45, "ties": 945}]
        self.assertEqual(result, {"method": "exact", "deals": 990, "players": players})

    def test_sampled_json_depends_on_the_seed_alone(self):
        question = ["AK", "QQ+", "random", "--trials=2000"]
        (result,) = self.objects(*question, "--seed=5")
        self.assertEqual((result["method"], result["deals"], result["seed"]), ("sampled", 2000, 5))
        self.assertAlmostEqual(result["players"][0]["stderr"], 0.01, delta=0.002)
        other = self.objects(*question, "--seed=5", "--kernel=reference", "--threads=3")
        self.assertEqual(other, [result])
        self.assertNotEqual(self.objects(*question)[0]["players"], result["players"])

    def test_a_target_error(self):
        (result,) = self.objects("AK", "QQ+", "--target-error=0.002")
        self.assertAlmostEqual(result["players"][0]["stderr"], 0.0019, delta=0.0001)

    def test_the_table(self):
        lines = self.ok("equity", "AhAd", "KhKd", "--board=2c7s9d").out.splitlines()
        self.assertEqual(lines[0].split(), ["Player", "Equity", "Wins", "Ties"])
        self.assertRegex(lines[1], r"^ 1  AhAd +█{21}\S? +91\.616% +91\.616% +0\.000%$")
        self.assertEqual({len(line) for line in lines[:3]}, {len(lines[0])})
        self.assertEqual(lines[3], "exact, 990 deals")

    def test_hi_lo_figures_stand_apart_in_json_and_csv(self):
        question = ["--game=omaha8", "As2sKdKc", "Ah2hQdJc", "--board=3c4d8sKh9c"]
        first, second = self.objects(*question)[0]["players"]
        keys = ["equity", "high_equity", "low_equity", "scoops", "high_wins", "low_ties", "ties"]
        self.assertEqual([first[key] for key in keys], [0.75, 0.5, 0.25, 0, 1, 1, 1])
        self.assertEqual([second[key] for key in keys], [0.25, 0, 0.25, 0, 0, 1, 1])
        row = next(csv.DictReader(self.ok("equity", "--format=csv", *question).out.splitlines()))
        self.assertEqual({key: float(row[key]) for key in first}, first)

    def test_outs_add_up_to_the_whole(self):
        question = ["AhKh", "QQ", "--board=2h7hJd", "--dead=3c"]
        cards = self.objects(*question, "--outs")
        self.assertEqual(len(cards), 46)
        wins = sum(card["players"][0]["wins"] for card in cards)
        self.assertEqual(wins, 2 * self.objects(*question)[0]["players"][0]["wins"])

    def test_outs_name_the_cards_that_win(self):
        text = self.ok("equity", "AhAd", "KhKd", "--board=2c7s9d3c", "--outs").out
        self.assertIn("Player 2 is the favourite after 2 of 44 cards:\n  Ks Kc\n", text)

    def test_outs_name_no_favourite_on_a_tie(self):
        text = self.ok("equity", "AhKh", "AdKd", "--board=2h7h9c3s", "--outs").out
        self.assertIn("Player 1 is the favourite after 9 of 44 cards:\n", text)
        self.assertIn("Player 2 is the favourite after 0 of 44 cards\n", text)
        self.assertIn("Nobody is the favourite after 35 of 44 cards:\n", text)

    def test_the_heat_map_shows_each_hand_with_its_equity(self):
        question = ["QQ+,\vA♠K♠", "--board=AhAd7c"]
        path = self.folder / "map.svg"
        self.ok("equity", *question, "-o", path)
        groups = ElementTree.parse(path).iter(SVG + "g")
        cells = {g[1].text: [text.text for text in g[2:]] for g in groups}
        equities = self.objects(*question, "--heat-map")[0]["equities"]
        wanted = {hand: [] if x is None else [f"{100 * x:.1f}"] for hand, x in equities.items()}
        self.assertEqual((len(cells), cells), (169, wanted))
        single = self.objects("76s", *question)[0]["players"][0]["equity"]
        self.assertAlmostEqual(equities["76s"], single, 12)

    def test_a_short_deck_matrix_has_81_hands(self):
        question = ["--matrix", "--game=short-deck", "--board=AsAhAd6c"]
        rows = list(csv.reader(self.ok("equity", *question).out.splitlines()))
        self.assertEqual((len(rows), {len(row) for row in rows}), (82, {82}))
        self.assertEqual(rows[1], ["AA"] + [""] * 81)
        self.assertEqual(self.objects(*question)[10]["equities"]["KK"], 0.5)

    def test_figures_do_not_claim_too_much(self):
        self.assertIn("only the equity heeds weights", self.ok("equity", "AA:0.01,22", "QQ").out)
        [lucky] = self.objects("AsAh", "KsKh", "--board=Ad7c2h", "--trials=100")
        self.assertEqual((lucky["players"][0]["equity"], lucky["players"][0]["stderr"]), (1, 0.01))

    def test_bad_data_leaves_no_file(self):
        path = self.folder / "out.txt"
        for words, *arguments in [
            ("player 2, column 5: 'QZ'", "AA", "KK,QZ"),
            ("player 2, column 3: As appears twice", "--game=omaha", "AsKsQsJs", "2cAs3c4c"),
            ("no deal is possible", "AA", "AA", "AA"),
            ("write a weight with a point", "AA", "AK:0,75"),
            ("exactly two cards", "AsAh", "KdKx"),
            ("player 1, column 1: no deal", "--heat-map", "AA", "--dead=AsAhAd"),
            ("--board, column 5: 2c appears twice", "AA", "KK", "--board=2c3c2c"),
            ("--trials N", "--exact", *["random"] * 6),
        ]:
            self.fails(1, words, "equity", *arguments, "-o", path)
            self.assertEqual(list(self.folder.iterdir()), [])

    def test_bad_usage(self):
        for words, *arguments in [
            ("2 to 10 players", "AA"),
            ("2 to 10 players", *["random"] * 11),
            ("together", "AA", "KK", "--exact", "--trials=5"),
            ("--trials takes", "AA", "KK", "--trials=0"),
            ("--target-error takes", "AA", "KK", "--target-error=1%"),
            ("--outs needs", "AA", "KK", "--outs"),
            ("no range", "--matrix", "AA"),
            ("always exact", "--matrix", "--trials=5"),
            ("one range", "--format=svg", "AA", "KK"),
            ("works only in holdem and short deck", "--matrix", "--game=razz"),
        ]:
            self.fails(2, words, "equity", *arguments)


if __name__ == "__main__":
    unittest.main()
