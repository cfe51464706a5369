"""A short way through every part of verify, for builds that are too slow for the other tests."""

import unittest

from support import Case, needs_sh
from suspects import HANDRANK, verify

SMALL = ("--game", "short-deck", "--board-size", 0, "--count", 100)


class Briefly(Case):
    def test_the_self_check(self):
        out = self.ok("verify", "--game", "omaha8", "--count", 8, "--threads", 2).out
        self.assertIn("144 random hands of every size: ok\n", out)
        self.assertTrue(out.endswith("result: ok\n"))

    def test_wrong_verdicts(self):
        saved = self.folder / "saved"
        command = f"{HANDRANK} compare --game short-deck-trips"
        status, _, result = verify(command, *SMALL, "--save", saved)
        self.assertEqual((status, result["likely_game"]), (1, "short-deck-trips"))
        self.assertEqual(len(saved.read_text().splitlines()), result["failures"])

    @needs_sh
    def test_wrong_scores(self):
        command = f"{HANDRANK} rank --game badugi | sed 's/^500/499/'"
        status, groups, result = verify(command, "--game", "badugi", "--protocol", "scores")
        self.assertEqual((status, result["failures"]), (1, 1))
        self.assertEqual([group["answer"] for group in groups.values()], ["tie"])

    @needs_sh
    def test_wrong_payouts(self):
        saved = self.folder / "saved"
        command = f"{HANDRANK} showdown --file - --game razz | cut -f2"
        status, _, result = verify(command, "--protocol=showdown", "--count=40", "--save", saved)
        again = verify(command, "--protocol=showdown", "--replay", saved)[2]
        self.assertEqual((status, again["failures"]), (1, result["failures"]))

    @needs_sh
    def test_trouble(self):
        for command, trouble in (
            ("kill -KILL $$", "signal"),
            ("yes Tie.", "too many lines"),
            ("cat /dev/zero", "rubbish"),
        ):
            self.assertEqual(verify(command, *SMALL)[2]["trouble"], trouble)
        self.fails(1, "timed out", "verify", "--against", "sleep 600", "--timeout", 0.1, *SMALL)


if __name__ == "__main__":
    unittest.main()
