"""verify --replay and --format junit."""

import unittest
from xml.etree import ElementTree

from support import ROOT, Case, needs_sh, run
from suspects import HANDRANK, built, suspect, verify

SAVED_BY_0_1 = ROOT / "tests" / "compat" / "0.1" / "files"


class Replay(Case):
    def assert_replays(self, faulty, mended, *flags):
        saved, sent = self.folder / "saved", self.folder / "sent"
        failures = verify(faulty, *flags, "--count=500", "--save", saved)[2]["failures"]
        status, _, result = verify(f"tee {sent} | {faulty}", *flags, "--replay", saved)
        self.assertEqual((status, result["failures"]), (1, failures))
        lines = saved.read_text(), sent.read_text()
        self.assertEqual(verify(mended, *flags, "--replay", saved, "--save", saved)[0], 0)
        self.assertEqual(saved.read_text(), "")
        self.assertEqual(verify(mended, *flags, "--replay", saved)[2]["lines"], 0)
        return lines

    @needs_sh
    def test_only_the_saved_lines_are_sent(self):
        self.assertEqual(*self.assert_replays(suspect("pairs", "no-wheel"), suspect("pairs")))
        payers = (built("payer", "holdem", fault) for fault in ("folds-are-refunded", "none"))
        self.assertEqual(*self.assert_replays(*payers, "--protocol=showdown", "--game=holdem"))

    @needs_sh
    def test_scores_in_the_wrong_order_do_not_pass_as_the_other_direction(self):
        functions = ("flush_kickers_reversed", "sound")
        commands = [built("spoilt_command", "scores", function) for function in functions]
        for flags in (("--hand-size=6",), ("--game=holdem",)):
            saved, sent = self.assert_replays(*commands, "--protocol=scores", *flags)
            self.assertEqual(saved.split(), " ".join(sent.splitlines()[8:]).split())

    @needs_sh
    def test_lows(self):
        right = f"{HANDRANK} rank --game stud8"
        flags = ("--protocol=scores", "--game=stud8", "--hand-size=6")
        self.assert_replays(f"{right} | sed 's/\t20$/\t30/'", right, *flags)

    @needs_sh
    def test_what_an_earlier_release_saved(self):
        pairs = ("--replay", SAVED_BY_0_1 / "saved-pairs.txt")
        self.assertEqual(verify(suspect("pairs", "no-wheel"), *pairs)[2]["failures"], 252)
        scores = ("--replay", SAVED_BY_0_1 / "saved-scores.txt", "--protocol=scores")
        flags = ("--game=holdem", "--board-size=3", *scores)
        self.assertEqual(verify(f"{HANDRANK} rank --game holdem", *flags)[0], 0)
        self.assertEqual(verify("sed 's/.*/1/'", *flags)[2]["failures"], 9)

    def test_a_bad_file_is_refused_with_its_place(self):
        pair = "2C 3C 4C 5C 7D 2D 3D 4D 5D 7C"
        for content, words, flags in (
            (f"{pair}\n\n2C ZZ", ":3:4:", ""),
            (pair, "does not fit", "--hand-size=7"),
            (pair.replace("3C", "2C"), "2c", ""),
            ("2C " * 30000, "too long", ""),
            ("2C 3C 4C 5C 7D 2D 3D", "takes two lines", "--game=holdem --protocol=scores"),
            (
                "AsAh KsKh | 2c7d9hJs3c",
                "must have whole chips",
                "--game=holdem --protocol=showdown",
            ),
            ("AsAh=1 KsKh=1 | 2c7d9h", "does not fit", "--game=holdem --protocol=showdown"),
        ):
            self.fails(
                1, words, "verify", "--against=cat", "--replay", self.file(content), *flags.split()
            )
        for path in (self.folder, self.folder / "absent"):
            self.fails(3, "cannot read", "verify", "--against=cat", "--replay", path)


class JUnit(Case):
    def suite(self, status, *flags):
        """The cases' only children by name, after a check of the suite's counts."""
        finished = run("verify", "--format=junit", *flags)
        self.assertEqual(finished.status, status, finished.err)
        [suite] = ElementTree.fromstring(finished.raw)
        counts = [len(suite.findall(path)) for path in ("testcase", "*/failure", "*/error")]
        self.assertEqual([int(suite.get(key)) for key in ("tests", "failures", "errors")], counts)
        return {case.get("name"): case[0] for case in suite}

    def test_a_pass(self):
        cases = self.suite(0, "--against", suspect("pairs"), "--count=0")
        self.assertEqual([case.tag for case in cases.values()], ["system-out"] * 2)

    def test_each_kind_is_a_failure(self):
        failure = self.suite(1, "--against", suspect("pairs", "no-wheel"), "--count=0")["A-2-3-4-5"]
        self.assertEqual(failure.tag, "failure")
        self.assertRegex(failure.text, "(?s)because .* try --game contest")

    @needs_sh
    def test_trouble_is_an_error_and_its_text_stays_text(self):
        command = r"""printf '<a b="&]]>\001\377\357\277\277\n'"""
        [error] = self.suite(1, "--against", command).values()
        self.assertEqual(error.tag, "error")
        self.assertIn('<a b="&]]>\\x01\\xff\ufffd', error.get("message"))

    def test_the_self_check(self):
        cases = self.suite(0, "--game=omaha", "--count=8")
        self.assertIn("random hands of every size: ok", cases["omaha"].text)


if __name__ == "__main__":
    unittest.main()
