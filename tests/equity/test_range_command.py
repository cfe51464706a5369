"""The range command."""

import unittest

from support import Case


class Range(Case):
    def parsed(self, *arguments):
        return self.ok("range", "--format=jsonl", *arguments).objects()[0]

    def test_json_and_csv(self):
        holding = {"cards": "AsKs", "hand": "AKs", "weight": 0.5}
        self.assertEqual(
            self.parsed("KsAs:.5"), {"combos": 1, "weight": 0.5, "holdings": [holding]}
        )
        self.assertEqual(self.parsed("6c5c,AQo+")["combos"], 25)
        self.assertEqual(self.parsed("AA,KK", "--board=As2c3c", "--dead=KdKh")["combos"], 4)
        self.assertEqual(
            self.ok("range", "7h2c", "--format=csv").out, "cards,hand,weight\n7h2c,72o,1\n"
        )

    def test_the_grid_has_suited_hands_above_the_diagonal(self):
        lines = self.ok("range", "AKs,AQo,22:0.5,KsQs").out.splitlines()
        grid = [line.split() for line in lines[:13]]
        self.assertEqual({len(row) for row in grid}, {13})
        cells = {(r, c): x for r, row in enumerate(grid) for c, x in enumerate(row) if x != "."}
        self.assertEqual(cells, {(0, 1): "AKs", (2, 0): "AQo", (12, 12): "22*", (1, 2): "KQs*"})
        self.assertIn("23 combinations with a weight of 20, 1.5% of 1326", lines[-2])

    def test_the_list_reads_back_as_the_range(self):
        text = "TT+:0.25,A2s+,76s:0.000000001,55:0.3333333"
        listed = self.ok("range", text).out.split("\n\n")[1]
        self.assertEqual(self.parsed(listed), self.parsed(text))

    def test_a_plus_on_a_connector_gets_a_note(self):
        for command in (["range"], ["equity", "AA"]):
            self.assertRegex(self.ok(*command, "T9s+").err, r"T9s\+ is T9s alone.*AKs-T9s\n$")
            self.assertEqual(self.ok(*command, "T8s+,AKs+,99+").err, "")

    def test_omaha_is_counted_and_listed(self):
        lines = self.ok("range", "--game=omaha", "AAKKds:0.5").out.splitlines()
        self.assertTrue(lines[0].startswith("AsAhKsKh:0.5 AsAdKsKd:0.5"))
        self.assertEqual(lines[-1], "6 combinations with a weight of 3, 0.0% of 270725")

    def test_a_weight_above_one_shows_the_percentage(self):
        self.fails(1, "write AA:50%", "range", "AA:50")

    def test_an_omaha_term_in_holdem_names_the_game(self):
        for term in "AAxxds", "JT98", "JsTs9h8h":
            self.fails(1, "choose the game omaha", "range", term)
        self.assertNotIn("omaha", self.fails(1, "expected a comma", "range", "AKs!").err)

    def test_mistakes(self):
        self.fails(1, "range, column 6: 'AKx'", "range", "AA,AKx")
        self.fails(1, "\\x1b", "range", "AA,\x1b[2J")
        self.fails(
            1, "--dead, column 3: As appears twice", "range", "AA", "--board=As", "--dead=2cAs"
        )
        self.fails(2, "one range", "range")
        self.fails(2, "razz has no ranges", "range", "--game=razz", "AA")


if __name__ == "__main__":
    unittest.main()
