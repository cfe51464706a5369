"""verify --library finds a function's faults, and outlives its crashes."""

import shutil
import unittest

from support import ON_WINE, Case, not_on_wine, run
from suspects import BUILT, built, check, library, spoiling

SEVEN = ("--hand-size", 7, "--count", 0)
HAND = "2C 3D 5H 8C 9H JS KD"
FIVE = "2C 3D 5H 8C 9H"


def in_order(cards):
    return " ".join(sorted(cards.split(), key=lambda card: "23456789TJQKA".index(card[0])))


class Answers(Case):
    def test_right_functions_pass(self):
        for symbol, better in (
            ("sound", "lower"),
            ("upside_down", "higher"),
            ("sorts_in_place", "lower"),
        ):
            status, _, result = check(library(symbol))
            self.assertEqual((status, result["answers"], result["better"]), (0, 2598960, better))

    def test_a_board_follows_the_hand(self):
        flags = (library("sound"), "--game", "short-deck", "--count", 100)
        self.assertEqual(check(*flags, env=spoiling("", "short-deck"))[0], 0)

    def test_the_report_is_that_of_the_scores_protocol(self):
        for symbol, cards in (
            ("one_multiset", "2c2d3c3d5hJsQs"),
            ("one_flush_set", "KhJh9h8h5h3h"),
            ("needs_ascending_order", ""),
        ):
            by_line = ("--against", built("spoilt_command", "scores", symbol), "--protocol=scores")
            called = check(library(symbol), *SEVEN, env=spoiling(cards))
            self.assertEqual(called[0], 1)
            self.assertEqual(called, check(*by_line, *SEVEN, env=spoiling(cards)))

    def test_one_hand_in_133_million(self):
        flags = (library("one_hand"), "--hand-size", 7, "--exhaustive")
        status, groups, result = check(*flags, env=spoiling(HAND))
        self.assertEqual((status, result["answers"], result["failures"]), (1, 133784560, 1))
        [group] = groups.values()
        self.assertEqual(in_order(group["black"]["cards"]), HAND)

    def test_the_seed_chooses_the_orders_of_cards(self):
        flags = (library("needs_ascending_order"), "--seed")
        first, again, other = (check(*flags, seed) for seed in (1, 1, 2))
        self.assertEqual((first[0], first), (1, again))
        self.assertNotEqual(first[1], other[1])

    def test_what_it_prints_stays_out_of_the_report(self):
        result = self.ok("verify", library("talkative"), "--format", "jsonl")
        self.assertEqual((len(result.objects()), result.err.splitlines()), (1, ["loading tables"]))


class Misbehaviour(Case):
    def test_the_hand_is_named_and_saved(self):
        saved = self.folder / "saved"
        for symbol, trouble, words, flags in (
            ("crashes", "signal", "(access violation)" if ON_WINE else "killed by signal 11", ()),
            ("hangs", "timeout", "did not return for 0.5 s", ("--timeout", 0.5)),
            ("exits", "status", "exited with status 0", ()),
        ):
            for source in ("--save", "--replay"):
                arguments = ("verify", library(symbol), source, saved, "--format=jsonl", *flags)
                finished = self.fails(1, words, *arguments, env=spoiling(FIVE), cwd=self.folder)
                [result] = finished.objects()
                self.assertEqual(
                    (result["trouble"], in_order(result["unanswered"])), (trouble, FIVE)
                )
                self.assertIn(
                    f"hand {result['answers'] + 1}: {result['unanswered']}\n", finished.err
                )

    def test_a_crash_in_loading(self):
        status = 3 if ON_WINE else 1  # the loader of Windows catches the crash itself
        self.fails(
            status, "while it was being loaded", "verify", library("sound"), env=spoiling("?")
        )


class Naming(Case):
    @not_on_wine("Windows allows no colon in a name")
    def test_a_bare_name_is_in_this_folder_and_may_have_a_colon(self):
        shutil.copy(BUILT / "spoilt.so", self.folder / "a:b.so")
        self.ok("verify", "--library", "a:b.so:sound", cwd=self.folder)

    def test_what_is_missing_is_named(self):
        saved = self.file("old\n")
        self.fails(3, "exports no function 'absent'", "verify", library("absent"), "--save", saved)
        self.assertEqual(saved.read_text(), "old\n")
        self.fails(3, "cannot load the library", "verify", f"--library={saved}:sound")
        missing = run("verify", "--library", "\x1b[2J.so:sound")
        self.assertEqual((missing.status, missing.out), (3, ""))
        self.assertIn(r"\x1b[2J.so", missing.err)

    def test_bad_usage(self):
        for name in ("", "eval.so", "eval.so:", ":evaluate"):
            self.fails(2, "takes FILE:SYMBOL", "verify", "--library", name)
        for words, flag in (
            ("cannot be used together", "--against=cat"),
            ("only with --protocol scores", "--protocol=pairs"),
            ("a high and a low", "--game=stud8"),
        ):
            self.fails(2, words, "verify", library("sound"), flag)


if __name__ == "__main__":
    unittest.main()
