"""verify --protocol showdown, and the lines that deal makes for several players."""

import hashlib
import re
import unittest

from support import Case, run
from suspects import HANDRANK, built, verify

SHOWDOWN = ("--protocol", "showdown", "--count", 2000)
HOLDEM = (*SHOWDOWN, "--game", "holdem")


def stakes(line):
    return [int(chips) for chips in re.findall(r"=(\d+)", line)]


class Payers(Case):
    def test_a_payer_without_a_rule_for_odd_chips_passes_in_every_game(self):
        games = run("verify", "--game", "?").err.split("the games are ")[1].split(" (")[0]
        for game in games.split(", "):
            status, _, result = verify(built("payer", game, "none"), *SHOWDOWN, "--game", game)
            self.assertEqual((status, result["answers"]), (0, 2000), game)

    def test_showdown_reads_the_lines_and_they_are_varied(self):
        sent = self.folder / "sent"
        command = f"tee {sent} | {HANDRANK} showdown --file - | cut -f2"
        for flags, players in (((), set(range(2, 10))), (("--players", 23), {23})):
            self.assertEqual(verify(command, *HOLDEM, *flags)[0], 0)
            self.assertEqual({len(stakes(line)) for line in sent.read_text().splitlines()}, players)

    def test_each_fault_is_named_and_shrunk(self):
        for game, fault, kind, players in (
            ("holdem", "short-stacks-win-all", "side pots", 3),
            ("holdem", "first-takes-tied-side-pot", "ties in side pots", 3),
            ("high", "first-takes-tied-side-pot", "ties in side pots", 3),
            ("holdem", "folds-are-refunded", "folded chips", 3),
            ("omaha8", "no-quarters", "quartered pots", 2),
            ("stud8", "no-quarters", "quartered pots", 2),
        ):
            with self.subTest((game, fault)):
                flags = (*SHOWDOWN, "--game", game, "--players", 7)
                status, groups, result = verify(built("payer", game, fault), *flags)
                self.assertEqual((status, list(groups)), (1, [kind]))
                group = groups[kind]
                self.assertEqual(group["count"], result["failures"])
                self.assertEqual(len(stakes(group["showdown"])), players)
                self.assertLessEqual(max(stakes(group["showdown"])), 4)
                settled = self.ok(
                    "showdown",
                    "--file=-",
                    "--game",
                    game,
                    "--format=jsonl",
                    stdin=group["showdown"],
                )
                right = [player["payout"] for player in settled.objects()[0]["players"]]
                self.assertEqual(group["expected"], right)
                self.assertNotEqual(group["answer"], right)

    def test_wrong_ranks_are_no_fault_of_the_pots(self):
        groups = verify(built("payer", "2-7", "none"), *SHOWDOWN)[1]
        self.assertEqual(next(iter(groups)), "the best hand")

    def test_the_report_shows_both_payouts_and_the_reason(self):
        self.assertRegex(
            run("verify", "--against", built("payer", "holdem", "folds-are-refunded"), *HOLDEM).out,
            r"\nfolded chips: \d+ failures\n"
            r"  showdown  (\w{4}=1 \| ){3}\w{10}\n"
            r"  command   \d,\d,\d\n"
            r"  handrank  \d,\d,\d\n"
            r"  because   the main pot of 3 goes to seat \d: .* beats ",
        )

    def test_a_failure_stays_whole_if_shrinking_meets_trouble(self):
        once = self.folder / "once"
        command = f"mkdir {once} 2> /dev/null && {built('payer', 'holdem', 'folds-are-refunded')}"
        status, groups, result = verify(command, *HOLDEM, "--players", 5)
        self.assertEqual((status, result["result"]), (1, "mismatch"))
        self.assertEqual({len(group["answer"]) for group in groups.values()}, {5})

    def test_an_answer_is_a_number_for_each_seat(self):
        for answer in ("1", "1 2 3", "1,two", "1 1e999"):
            self.fails(
                1, "not a payout for each seat", "verify", f"--against=echo {answer}", *HOLDEM
            )


class Deal(Case):
    def deal(self, *flags):
        return self.ok("deal", "--seed", 1, "--game", "holdem", *flags).out

    def test_as_many_hands_as_the_deck_allows(self):
        lines = self.deal("--hands", 23, "--count", 6000).splitlines()
        self.assertEqual([len(set(line.split())) for line in lines], [51] * 6000)
        self.assertTrue(lines[0].startswith(self.deal("--count", 1).strip()))
        self.fails(2, "from 1 to 23", "deal", "--game=holdem", "--hands=24", "--count=1")
        self.fails(2, "from 1 to 15", "deal", "--game=short-deck", "--hands=16", "--count=1")

    def test_chips_go_with_the_same_cards_and_stay_the_same(self):
        flags = ("--hands", 6, "--count", 1000)
        lines = self.deal(*flags, "--chips", "--threads", 1)
        self.assertEqual(lines, self.deal(*flags, "--chips", "--threads", 3))
        self.assertEqual(hashlib.sha256(lines.encode()).hexdigest()[:16], "8feb8f1031841a45")
        self.assertEqual(len(self.ok("showdown", "--file=-", stdin=lines).out.splitlines()), 1000)
        for line, cards in zip(lines.splitlines(), self.deal(*flags).splitlines(), strict=True):
            pattern = re.sub(r"=\d+| \| ", "", line.replace("fold", "....")).upper()
            self.assertRegex(cards.replace(" ", ""), f"^{pattern}$")

    def test_what_does_not_go_with_chips(self):
        for flag in ("--hands=1", "--format=npy", "--edge-cases"):
            self.fails(2, flag.split("=")[0], "deal", "--chips", "--count=1", flag)
        self.fails(2, "two hands per line", "deal", "--edge-cases", "--hands=3")


if __name__ == "__main__":
    unittest.main()
