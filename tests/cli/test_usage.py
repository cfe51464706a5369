"""Help, version and mistakes on the command line."""

import unittest

from support import Case


class Usage(Case):
    def test_help_says_which_game_has_the_wheel(self):
        text = " ".join(self.ok("--help").out.split())
        self.assertIn("high, A-2-3-4-5 is a straight; with --game contest", text)

    def test_version_shows_the_fingerprint(self):
        self.assertRegex(self.ok("--version").out, r"^handrank \d.*\ntables: [0-9a-f]{16} ")

    def test_mistakes_give_status_2_and_one_line(self):
        for words, *arguments in [
            ("a command is needed",),
            ("unknown command 'rnak'", "rnak"),
            ("no flag '--coun'", "deal", "--coun", "1"),
            ("--count needs a value", "deal", "--count"),
            ("given twice", "equity", "AA", "KK", "--dead=2h", "--dead=3h"),
            ("not '1.000'", "deal", "--count", "1.000"),
            ("hands of 2 cards", "deal", "--all", "--game=short-deck", "--hand-size=2"),
            ("hands of 5 cards", "deal", "--all", "--game=omaha"),
            ("not '-1'", "deal", "--count", "-1"),
            ("the games are high, contest", "deal", "--count=1", "--game=whist"),
            ("'\\x1b[2J'", "\x1b[2J"),
        ]:
            result = self.fails(2, words, *arguments)
            self.assertEqual((result.out, result.err.count("\n")), ("", 1))


if __name__ == "__main__":
    unittest.main()
