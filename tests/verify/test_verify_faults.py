"""verify --against passes a correct evaluator, and names what is wrong with faulty ones."""

import subprocess
import unittest

from support import Case, run
from suspects import BUILT, LAUNCHER, built, check, library, spoiling, suspect, verify

EDGES_ONLY = ("--count", 0)
SCORES = ("--protocol", "scores")

# Each fault, and the kind of failure that must lead its report.
FAULTS = {
    ("no-wheel",): "A-2-3-4-5",
    ("wrap-around",): "wrap-arounds",
    ("no-last-kicker",): "kickers in pair",
    ("higher-kicker-loses",): "kickers in two pair",
    ("suits-break-ties",): "ties",
    ("straight-beats-flush",): "flush against straight",
    ("house-by-highest-card",): "full house against full house",
    ("one-class", "J9742"): "kickers in high card",
}


class CorrectEvaluator(Case):
    def test_pairs(self):
        status, groups, result = verify(suspect("pairs"), "--count", 5000)
        self.assertEqual((status, groups, result["result"]), (0, {}, "ok"))
        self.assertEqual(result["answers"], result["edge_cases"] + 5000)

    def test_scores(self):
        out = self.ok("verify", "--against", suspect("scores"), *SCORES).out
        self.assertEqual(
            out,
            "high, 5 cards, scores: all 2598960 hands\n"
            "higher numbers are better hands\n"
            "result: ok\n",
        )

    def test_negative_fractions_in_the_other_direction(self):
        status, _, result = verify(suspect("scores") + " | sed 's/.*/-&e-9/'", *SCORES)
        self.assertEqual((status, result["better"]), (0, "lower"))

    def test_without_wheels_it_is_a_contest_evaluator(self):
        self.ok("verify", "--against", suspect("pairs", "no-wheel"), "--game", "contest")

    def test_the_seed_chooses_the_random_lines(self):
        def sent(seed):
            path = self.folder / "sent"
            command = f"tee {path} | {suspect('pairs')}"
            self.ok("verify", "--against", command, "--count", 10, "--seed", seed)
            return path.read_text().splitlines()

        first, again, other = sent(1), sent(1), sent(2)
        self.assertEqual(first, again)
        self.assertEqual(first[:-10], other[:-10])
        self.assertNotEqual(first[-10:], other[-10:])


class FaultyEvaluators(Case):
    def assert_found(self, protocol, fault, kind):
        with self.subTest(fault):
            status, groups, result = verify(
                suspect(protocol, *fault), "--protocol", protocol, *EDGES_ONLY
            )
            self.assertEqual((status, result["result"]), (1, "mismatch"))
            self.assertEqual(next(iter(groups)), kind)
            self.assertEqual(sum(group["count"] for group in groups.values()), result["failures"])
            self.assertEqual(result["only_wheels"], fault == ("no-wheel",))
            for group in groups.values():
                self.assertNotEqual(group["answer"], group["expected"])

    def test_the_edge_cases_alone_find_each(self):
        for fault, kind in FAULTS.items():
            self.assert_found("pairs", fault, kind)
        self.assert_found("pairs", ("trusts-card-order",), "ties")

    def test_scores_find_each(self):
        for fault, kind in FAULTS.items():
            self.assert_found("scores", fault, kind)

    def test_a_missing_category(self):
        _, groups, _ = verify(suspect("pairs", "no-straight-flush"), *EDGES_ONLY)
        self.assertIn("straight flush against four of a kind", groups)

    def test_scores_find_what_one_deck_cannot_show(self):
        fault = ("one-class", "AAAAQ")
        self.assertEqual(verify(suspect("pairs", *fault))[0], 0)
        _, groups, result = verify(suspect("scores", *fault), *SCORES)
        self.assertEqual((list(groups), result["failures"]), (["kickers in four of a kind"], 1))

    def test_scores_find_one_hand_in_all(self):
        hand = "2D 5C 9H JS KD"
        _, groups, result = verify(suspect("scores", "one-hand", hand), *SCORES)
        self.assertEqual(sorted(groups["ties"]["white"]["cards"].split()), hand.split())
        self.assertEqual(result["failures"], 1)

    def test_a_constant_is_no_numbering(self):
        status, _, result = verify(
            "sed 's/.*/7/'", *SCORES, "--game", "short-deck", "--board-size", 0
        )
        self.assertEqual((status, result["failures"]), (1, 1403))

    def test_the_report_shows_both_answers_and_the_reason(self):
        result = run("verify", "--against", suspect("pairs", "one-class", "J9742"), *EDGES_ONLY)
        self.assertRegex(
            result.out,
            r"\nkickers in high card: \d+ failures\n"
            r"  cards     J. 9. 7. 4. 3. J. 9. 7. 4. 2.\n"
            r"  Black     jack high, with nine, seven, four and three kickers\n"
            r"  White     jack high, with nine, seven, four and deuce kickers\n"
            r"  command   Tie.\n"
            r"  handrank  Black wins.\n"
            r"  because   both have jack high; three kicker beats deuce\n",
        )

    def test_wheels_name_the_other_game(self):
        for protocol in ("pairs", "scores"):
            for fault, game, other in (
                ("no-wheel", "high", "contest"),
                ("none", "contest", "high"),
            ):
                flags = ("--protocol", protocol, "--game", game)
                result = run("verify", "--against", suspect(protocol, fault), *flags)
                self.assertEqual(result.status, 1)
                self.assertIn("Every failure involves A-2-3-4-5", result.out)
                self.assertIn(f"try --game {other}.", result.out)

    def test_compare_reads_the_saved_failures(self):
        saved = self.folder / "failures.txt"
        for protocol in ("pairs", "scores"):
            command = suspect(protocol, "no-last-kicker")
            _, _, result = verify(command, "--protocol", protocol, "--save", saved)
            right = self.ok("compare", saved).out.splitlines()
            self.assertEqual(len(right), result["failures"])
            self.assertNotIn("Tie.", right)
            command = [*LAUNCHER, BUILT / "suspect", "pairs", "no-last-kicker"]
            again = subprocess.check_output(command, input=saved.read_bytes())
            self.assertEqual(set(again.splitlines()), {b"Tie."})

    def test_only_a_run_with_answers_replaces_the_saved_failures(self):
        saved = self.file("old\n")
        for command in ("true", "exit 127", "echo rubbish"):
            status, _, result = verify(command, "--count=0", "--save", saved)
            self.assertEqual((status, result["answers"], saved.read_text()), (1, 0, "old\n"))
        status, _, _ = verify(suspect("pairs"), "--count=0", "--save", saved)
        self.assertEqual((status, saved.read_text()), (0, ""))
        self.assertEqual(verify(suspect("pairs"), "--count=0", "--save", "/dev/null")[0], 0)

    def test_an_unwritable_file_stops_the_run_first(self):
        marker = self.folder / "ran"
        flags = ("--against", f"touch {marker}", "--save", self.folder / "no" / "file")
        self.fails(3, "cannot write", "verify", *flags)
        self.assertFalse(marker.exists())


class Causes(Case):
    def kinds(self, function, protocol, size):
        flags = ("--protocol", protocol, "--hand-size", size, *EDGES_ONLY)
        return list(verify(built("spoilt_command", protocol, function), *flags)[1])

    def test_a_wrap_around_is_named_only_if_it_is_taken_for_a_straight(self):
        for protocol, size in (("pairs", 5), ("pairs", 7), ("scores", 6)):
            self.assertEqual(
                self.kinds("flush_kickers_reversed", protocol, size), ["kickers in flush"]
            )
            self.assertEqual(self.kinds("wraps_around", protocol, size), ["wrap-arounds"])

    def test_one_fault_does_not_hide_another(self):
        for size in 5, 7:
            flags = (library("flush_high_and_without_kickers"), "--hand-size", size, *EDGES_ONLY)
            self.assertEqual(
                set(check(*flags)[1]), {"full house against flush", "kickers in flush"}
            )

    def test_a_wheel_that_fails_as_other_straights_do_is_not_the_cause(self):
        _, groups, _ = verify(suspect("pairs", "straight-beats-flush"), *EDGES_ONLY)
        self.assertEqual(list(groups), ["flush against straight"])


class OneTableEntry(Case):
    """test_verify_library has the same faults under scores."""

    def test_pairs_find_it(self):
        for function, cards in (
            ("one_multiset", "2c2d3c3d5hJsQs"),
            ("one_flush_set", "KhJh9h8h5h3h"),
        ):
            for game, hand, board in (("high", 7, 0), ("holdem", 2, 5)):
                with self.subTest((function, game)):
                    command = built("spoilt_command", "pairs", function, board)
                    flags = ("--game", game, "--hand-size", hand, *EDGES_ONLY)
                    status, _, result = verify(command, *flags, env=spoiling(cards))
                    self.assertEqual((status, result["result"]), (1, "mismatch"))

    def test_the_report_says_what_was_covered(self):
        command = built("spoilt_command", "pairs", "sound")
        out = self.ok("verify", "--against", command, "--hand-size", 6, *EDGES_ONLY).out
        self.assertIn("\ncovered: all 18395 face multisets and all 3003 flush sets\n", out)


class WildCards(Case):
    def report(self, function, game, size, protocol, cards=""):
        evaluator = (
            library(function)
            if protocol == "scores"
            else "--against=" + built("spoilt_command", protocol, function)
        )
        flags = ("--game", game, "--hand-size", size, *EDGES_ONLY)
        result = run("verify", evaluator, *flags, env=spoiling(cards, game))
        self.assertEqual(result.status, 1, (function, size, protocol))
        return result.out

    def test_a_double_ace_flush_is_found(self):
        for size, protocol in (5, "pairs"), (7, "scores"):
            out = self.report("double_ace_flush", "joker", size, protocol)
            self.assertIn("\nEvery failure involves a wild card.\n", out)

    def test_a_bug_that_is_fully_wild_names_the_other_game(self):
        self.assertIn("try --game joker.", self.report("fully_wild", "bug", 5, "pairs"))

    def test_saved_failures_keep_the_jokers_apart(self):
        saved, environment = self.folder / "failures.txt", spoiling("", "joker")
        flags = (library("second_joker"), "--game", "joker")
        found = check(*flags, "--save", saved, env=environment)[2]["failures"]
        self.assertGreater(found, 100)
        self.assertEqual(check(*flags, "--replay", saved, env=environment)[2]["failures"], found)
        self.assertEqual(self.ok("compare", "--game", "joker", saved).out, "Tie.\n" * found)
        for note in "53", "52 54", "52 53 53":
            saved.write_text(f"Jk 2C 3C 4C 9D Jk 2D 3D 4D 9H # jokers: {note}\n")
            self.fails(
                1, "a card number, 52 or 53, for each joker", "verify", *flags, "--replay", saved
            )

    def test_one_table_entry_with_a_joker_is_found(self):
        out = self.report("one_multiset", "bug", 7, "pairs", "Jk3c3d7h7s9cJd")
        self.assertIn("all 67600 face multisets and all 8437 flush sets, with and without", out)


class Exhaustive(Case):
    def test_a_command_is_sent_every_hand(self):
        environment = spoiling("6c7d9hJsQsKd", "short-deck")
        flags = ("--game", "short-deck", "--board-size", 0, "--exhaustive")
        command = built("spoilt_command", "scores", "one_hand")
        _, _, result = verify(command, *flags, *SCORES, "--hand-size", 6, env=environment)
        self.assertEqual((result["answers"], result["failures"]), (1947792, 1))
        command = built("spoilt_command", "pairs", "one_hand")
        status, _, result = verify(command, *flags, env=spoiling("6c7d9hJsKd", "short-deck"))
        self.assertEqual((status, result["answers"] - result["edge_cases"]), (1, 376992))


if __name__ == "__main__":
    unittest.main()
