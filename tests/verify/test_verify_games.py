"""verify in every game, against the reference and against other commands."""

import shlex
import sys
import unittest
from pathlib import Path

from support import Case
from suspects import HANDRANK, verify

HI_LO = {"omaha8": 4, "stud8": 5}
ONE_WINNER = [
    *("high", "contest", "holdem", "omaha", "razz", "2-7"),
    *("short-deck", "short-deck-trips", "badugi"),
    *("joker", "bug", "deuces-wild", "ace-to-six", "partial"),
]
FEW = ("--count", 1000)


def hi_lo_pairs(game, *fault):
    script = str(Path(__file__).with_name("hi_lo_pairs.py"))
    return shlex.join([sys.executable, "-B", script, game, str(HI_LO[game]), *fault])


class SelfCheck(Case):
    def test_every_game_is_checked(self):
        *checks, result = self.ok("verify", "--format", "jsonl").objects()
        version = self.ok("--version").out
        self.assertEqual((result["result"], result["mismatches"]), ("ok", 0))
        self.assertIn(result["fingerprint"], version)
        self.assertIn(f"kernels: {' '.join(result['kernels'])} reference\n", version)
        for kind in ("seeded hands", "text"):
            games = {check["game"] for check in checks if check["type"] == kind}
            self.assertEqual(games, {*ONE_WINNER, *HI_LO})
        labelled = {check["game"]: check["hands"] for check in checks if check["type"] == "labels"}
        self.assertEqual(len(labelled), 5)
        self.assertEqual(labelled["holdem"], 1755 * 1176 + 20 * (1128 + 1081))
        self.assertEqual((checks[0]["game"], checks[0]["classes"]), ("high", 7462))
        self.assertEqual(
            list(checks[0]["categories"].values()),
            [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540],
        )

    def test_exhaustive_adds_six_and_seven_cards(self):
        flags = ("--game", "short-deck-trips", "--exhaustive", "--format", "jsonl", *FEW)
        checks = [c for c in self.ok("verify", *flags).objects() if c["type"] == "all hands"]
        self.assertEqual([check["hands"] for check in checks], [376992, 1947792, 8347680] * 2)
        self.assertEqual(checks[-1]["categories"]["three of a kind"], 637560)

    def test_threads_change_nothing_and_a_kernel_can_be_chosen(self):
        flags = ("verify", "--game", "short-deck", "--kernel", "scalar")
        alone = self.ok(*flags, "--threads", 1).out
        self.assertEqual(alone, self.ok(*flags, "--threads", 7).out)
        self.assertIn("\nkernels: scalar\n", alone)

    def test_bad_usage(self):
        self.fails(2, "--protocol needs --against", "verify", "--protocol", "scores")
        for words, flags in {
            "cannot list every omaha hand": "--exhaustive --game omaha",
            "cannot list every high showdown": "--exhaustive --protocol showdown",
            "--players needs --protocol showdown": "--players 3",
            "from 2 to 23": "--protocol showdown --game holdem --players 24",
            "--count must be at least 1": "--protocol showdown --count 0",
            "cannot be used together": "--replay saved --count 5",
        }.items():
            self.fails(2, words, "verify", "--against", "cat", *flags.split())
        self.fails(2, "needs a command", "verify", "--against", "")
        self.fails(2, "high takes 5 to 7 cards", "verify", "--against", "cat", "--hand-size", 4)
        for seconds in ("0", "-1", "nan", "5s", ""):
            self.fails(2, "--timeout takes", "verify", "--against", "cat", "--timeout", seconds)


class Against(Case):
    def assert_passes(self, command, *flags):
        status, groups, result = verify(command, *flags, *FEW)
        self.assertEqual((status, groups, result["answers"]), (0, {}, result["lines"]), command)

    def test_pairs_in_every_game(self):
        for game in ONE_WINNER:
            self.assert_passes(f"{HANDRANK} compare --game {game}", "--game", game)
        for game in HI_LO:
            self.assert_passes(hi_lo_pairs(game), "--game", game)

    def test_scores_in_every_game(self):
        for game in [*ONE_WINNER, *HI_LO]:
            command = f"{HANDRANK} rank --game {game}"
            self.assert_passes(command, "--game", game, "--protocol", "scores")

    def test_other_sizes(self):
        self.assert_passes(f"{HANDRANK} compare", "--hand-size", 7)
        flags = ("--game", "holdem", "--board-size", 3)
        self.assert_passes(f"{HANDRANK} compare --game holdem", *flags)

    def test_it_sends_what_deal_writes(self):
        sent = self.folder / "sent"
        for game in ("high", "omaha", "badugi"):
            flags = ("--game", game, "--seed", 3, *FEW)
            self.assert_passes(f"tee {sent} | {HANDRANK} compare --game {game}", *flags)
            self.assertTrue(sent.read_text() == self.ok("deal", "--edge-cases", *flags).out)

    def test_the_other_short_deck_is_named(self):
        command = f"{HANDRANK} compare --game short-deck-trips"
        status, groups, result = verify(command, "--game", "short-deck")
        self.assertEqual((status, result["likely_game"]), (1, "short-deck-trips"))
        self.assertIn("straight against three of a kind", groups)

    def test_a_low_without_a_qualifier_is_found(self):
        status, groups, _ = verify(hi_lo_pairs("stud8", "no-qualifier"), "--game", "stud8", *FEW)
        self.assertEqual((status, list(groups)), (1, ["whether there is a low"]))
        self.assertEqual(groups["whether there is a low"]["reason"], "neither has a low")

    def test_omaha_played_with_any_five_cards_is_found(self):
        saved = self.folder / "saved"
        command = f"cut -d' ' -f3- | {HANDRANK} rank"
        flags = ("--game", "omaha", "--protocol", "scores", "--save", saved)
        status, _, result = verify(command, *flags, *FEW)
        self.assertEqual(status, 1)
        ranks = self.ok("rank", "--game", "omaha", saved).out.splitlines()
        self.assertEqual(len(ranks), 2 * result["failures"])


if __name__ == "__main__":
    unittest.main()
