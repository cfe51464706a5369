"""Commands give the same output with 128 KiB of stack as with the usual amount."""

import resource
import shlex
import unittest
from pathlib import Path

from support import PROGRAM, ROOT, Case, needs_limits, run
from table_oracle import DECK, make_table

STACK_BYTES = 128 << 10
SANITIZED = any(name in Path(PROGRAM).read_bytes() for name in [b"__asan_init", b"__tsan_init"])


def limit_stack():
    _, hard = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, hard))


@unittest.skipIf(SANITIZED, "sanitizers pad every frame")
@needs_limits
class SmallStack(Case):
    def same(self, line, status=0, stdin=""):
        """A command that starts threads needs --threads 1, as workers have larger stacks."""
        with self.subTest(line):
            usual = run(*shlex.split(line), stdin=stdin)
            small = run(*shlex.split(line), stdin=stdin, preexec_fn=limit_stack)
            self.assertEqual(usual.status, status, usual.err)
            self.assertNotEqual(usual.out, "")
            self.assertEqual((small.status, small.out, small.err), (status, usual.out, usual.err))

    def test_equity(self):
        for question in [
            "AK QQ+ JTs",
            "AK QQ+ JTs --categories --format jsonl",
            "AK QQ+ --kernel reference",
            "AK 20% random --trials 5000",
            "AK QQ+ --board 2c7d9h --holdings",
            "AK QQ+ JTs --board 2c7d9h --holdings --format csv",
            "AhKh QsQc --board 2h7hJd --outs",
            "random random random random random random --board 2h7hJd --outs",
            "--game short-deck --matrix",
            "--heat-map TT+ --format svg",
            "--game omaha8 AsAd2s3d KsKdQsJd",
            "--game omaha8 AsAd2s3d,AhAc2h3h random --board 4c8dKh9s",
            "--game omaha8 AAKKds QQJJds --board 4c8d2h",
            "--game omaha8 AAxx KKxx --trials 5000",
            "--game razz As2s3s4s9dxx 2d3d5d6dKhxx",
        ]:
            self.same(f"equity {question} --threads 1")

    def test_history(self):
        sample = shlex.quote(str(ROOT / "data" / "histories"))
        for flags in ["", "--summary", "--audit", "--player Ann --format svg"]:
            self.same(f"history {flags} {sample} --threads 1")

    def test_range(self):
        self.same("range 15%,76s:0.5")
        self.same("range --game omaha AAxxds")

    def test_showdown(self):
        players = "AsAd3d2s=200 KcKd2h3h=150 fold=20"
        boards = "--board 4s8c7hQdJc --board 5s5c9hTdJh"
        for form in ["text", "jsonl"]:
            self.same(f"showdown --game omaha8 {boards} {players} --format {form}")

    def test_deal(self):
        for flags in ["", "--game holdem --hands 6 --chips", "--game omaha8 --edge-cases"]:
            self.same(f"deal --count 2000 --seed 1 --threads 1 {flags}")

    def test_verify_against_a_wrong_evaluator(self):
        saved = shlex.quote(str(self.folder / "saved.txt"))
        pays_nothing = "sed 's/[^=]*=[0-9]*/0 /g; s/|.*//'"
        for flags in [
            "--game contest --against 'sed s/.*/Tie./'",
            "--game badugi --protocol scores --against 'sed s/.*/1/'",
            f"--game holdem --protocol showdown --against {shlex.quote(pays_nothing)}",
        ]:
            command = f"verify --seed 1 --threads 1 {flags}"
            self.same(f"{command} --count 200 --save {saved}", status=1)
            self.same(f"{command} --replay {saved} --format junit", status=1)

    def test_verify(self):
        for game in ["holdem", "omaha8", "badugi"]:
            self.same(f"verify --game {game} --count 20 --seed 1 --threads 1")

    def test_tables_and_json(self):
        for command, hands in [
            ("annotate --add rank,category,best,description,strength,winners", 2),
            ("compare --game holdem --mixed --explain", 2),
            ("rank --game holdem --mixed --format jsonl", 1),
            ("showdown --file - --mixed --format jsonl", 2),
        ]:
            table = make_table(1, 60, hands)
            for form in [",", "jsonl", "array"]:
                text = table.text(form)
                self.same(f"{command} --on-error mark --threads 1", status=1, stdin=text)
                self.same(f"{command} --dry-run --threads 1", stdin=text)

    def test_lines_of_cards(self):
        self.same("compare --threads 1", stdin="AsKsQsJsTs 2c2d3c3d4h\n" * 2000)
        self.same("rank --summary --threads 1", stdin="AsKsQsJsTs\n" * 2000)
        self.same("showdown --file - --threads 1", stdin="AsAh=50 | KsKh=80 | 2c7d9hJs3c\n")

    def test_annotate_with_equity(self):
        for game, text in [
            ("holdem", "hand,board\nAsKs,\nAsKs,2c7d9h\n"),
            ("holdem", "black,white,board\nAsKs,QdQc,\nAsKs,QdQc,2c7d9h\n"),
            ("omaha", "black,white,board\nAsAd2s3d,KsKdQsJd,4c8d9h\n"),
            ("omaha8", '{"black":"AsAd2s3d","white":"KsKdQsJd","board":"4c8d7h"}\n'),
        ]:
            self.same(f"annotate --game {game} --add equity,best,winners --threads 1", stdin=text)

    def test_annotate_with_23_hands(self):
        hands = " ".join(f"--hand {2 * seat + 1},{2 * seat + 2}" for seat in range(23))
        flags = "--board 47-51 --add rank,best,description,strength,winners --threads 1"
        self.same(f"annotate {hands} {flags}", stdin=",".join(DECK) + "\n")

    def test_judge(self):
        self.same("judge poker --threads 1", stdin="2H 3D 5S 9C KD 2C 3H 4S 8C AH\n")
        self.same("judge stones --threads 1", stdin="5\n")
        self.same("judge rounds --threads 1", stdin="6 7 5 1 4 10 2 3 8 9\n1 10 2 9 4 8 3 7 5 6\n")


if __name__ == "__main__":
    unittest.main()
