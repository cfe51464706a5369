"""Every output format of compare and rank, and deal."""

import csv
import io
import os
import pty
import shutil
import struct
import subprocess
import unittest

from support import PROGRAM, ROOT, Case, kernels, not_on_wine, run

SAMPLE = ROOT / "data" / "sample.txt"
PAIR = "2H 3D 5S 9C KD 2C 3H 4S 8C AH\n"
BAD = "2H 2H 5S 9C KD 2C 3H 4S 8C AH\n"


def on_terminal(*arguments, **environment):
    """What the program shows on a terminal that is both its stdout and its stderr."""
    reader, writer = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with subprocess.Popen(
        [PROGRAM, *map(str, arguments)], stdout=writer, stderr=writer, env=environment
    ):
        os.close(writer)
        shown = b""
        try:
            while more := os.read(reader, 4096):
                shown += more
        except OSError:
            pass
    os.close(reader)
    return shown.decode()


class Formats(Case):
    def test_sample_on_every_kernel(self):
        for kernel in kernels():
            result = self.ok("compare", "--kernel", kernel, SAMPLE)
            self.assertEqual(result.out, "White wins.\nBlack wins.\nBlack wins.\nTie.\n")

    def test_compare(self):
        text = "# comment\n" + PAIR
        self.assertEqual(
            self.ok("compare", "--format=jsonl", stdin=text).objects(),
            [{"line": 2, "winner": "white", "black_rank": 6971, "white_rank": 6664}],
        )
        self.assertEqual(
            self.ok("compare", "--format=csv", stdin=text).out,
            "line,winner,black_rank,white_rank\n2,white,6971,6664\n",
        )
        self.assertEqual(self.ok("compare", "--format=raw", SAMPLE).raw, bytes([2, 1, 1, 0]))

    def test_hi_lo_gives_both_ranks(self):
        text = "As 2d 3c 4h 5s\nKs Kd Kc Kh Qs\n"
        flags = ["rank", "--game=stud8"]
        self.assertEqual(
            self.ok(*flags, stdin=text).out, "1609\tstraight\t1\n24\tfour of a kind\t-\n"
        )
        self.assertEqual(
            self.ok(*flags, "--format=raw", stdin=text).raw, struct.pack("<4H", 1609, 1, 24, 65535)
        )
        rows = self.ok(*flags, "--format=jsonl", "--explain", stdin=text).objects()
        self.assertEqual(
            [(r["low_rank"], r["low_best"]) for r in rows], [(1, "5s4h3c2dAs"), (None, None)]
        )

    def test_explain(self):
        line = "--cards=9s9dQh7d4c 9c9hKh7s4d"
        reason = "both have a pair of nines; king kicker beats queen"
        fields = self.ok("compare", "--explain", line).out.split("\t")
        self.assertEqual(fields[:3], ["White wins.", reason, "9s9dQh7d4c"])
        [row] = csv.DictReader(
            io.StringIO(self.ok("compare", "--explain", "--format=csv", line).out)
        )
        self.assertEqual(
            row["white_description"], "pair of nines, with king, seven and four kickers"
        )
        [row] = self.ok(
            "rank", "--explain", "--format=jsonl", "--cards=2d Qs Ks As Kh Ac 3c"
        ).objects()
        self.assertEqual((row["best"], row["category"]), ("AsAcKsKhQs", "two pair"))

    @not_on_wine("Windows allows no quote or control character in a name")
    def test_file_names_stay_text(self):
        names = ['=cmd("a,b").txt', 'new\nline"\x1b.txt']
        for name in names:
            self.file(PAIR, name)
        rows = self.ok("compare", "--format=jsonl", *names, cwd=self.folder).objects()
        self.assertEqual([row["file"] for row in rows], names)
        out = self.ok("compare", "--format=csv", *names, cwd=self.folder).out
        self.assertEqual(
            [row["file"] for row in csv.DictReader(io.StringIO(out))], ["./" + names[0], names[1]]
        )

    def test_bad_lines_stop_or_are_marked_or_skipped(self):
        text = PAIR + BAD + PAIR
        for policy, raw in [("stop", [2]), ("mark", [2, 255, 2]), ("skip", [2, 2])]:
            result = self.fails(
                1,
                ":2:4: 2h appears twice",
                "compare",
                "--format=raw",
                "--on-error",
                policy,
                stdin=text,
            )
            self.assertEqual(result.raw, bytes(raw))
        self.assertEqual(run("rank", "--on-error=mark", stdin="As As Ks Qs Js").out, "0\tinvalid\n")
        result = self.fails(
            1, "500 invalid lines were marked", "compare", "--on-error=mark", stdin=BAD * 500
        )
        self.assertEqual((result.out, result.err.count("appears twice")), ("Invalid.\n" * 500, 100))

    def test_shards_join_to_the_whole(self):
        text = "Title\n" + self.ok("deal", "--count=3000", "--seed=2").out
        for codec in ["utf-8", "utf-16"]:
            path = self.file(text.encode(codec))
            parts = [
                self.ok("compare", "--format=jsonl", f"--shard={k}/7", path).out
                for k in range(1, 8)
            ]
            self.assertTrue(all(parts))
            self.assertTrue("".join(parts) == self.ok("compare", "--format=jsonl", path).out)


class Summary(Case):
    def test_counts(self):
        result = run(
            "compare", "--summary", "--format=jsonl", "--on-error=mark", stdin=PAIR * 99 + BAD
        )
        [summary] = result.objects()
        del summary["digest"]
        self.assertEqual(summary, {"lines": 100, "black": 0, "white": 99, "tie": 0, "invalid": 1})

    def test_every_hand_by_category(self):
        hands = self.ok("deal", "--all").raw
        [summary] = self.ok("rank", "--summary", "--format=jsonl", stdin=hands).objects()
        self.assertEqual(summary["lines"], 2598960)
        self.assertEqual(
            list(summary["categories"].values()),
            [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540],
        )

    @unittest.skipUnless(shutil.which("xxhsum"), "xxhsum is not installed")
    def test_xxhsum_reproduces_the_digest(self):
        path = self.file(self.ok("deal", "--count=100000", "--seed=3").raw)
        [summary] = self.ok("compare", "--summary", "--format=jsonl", path).objects()
        raw = self.ok("compare", "--format=raw", path).raw
        self.assertIn(
            summary["digest"].encode(), subprocess.check_output(["xxhsum", "-H3"], input=raw)
        )

    @not_on_wine("Wine redraws what is written to a terminal")
    def test_bars_and_colour_are_for_terminals(self):
        self.assertRegex(on_terminal("compare", "--summary", SAMPLE), "\x1b\\[36m█")
        plain = on_terminal("compare", "--summary", SAMPLE, NO_COLOR="1")
        self.assertTrue("█" in plain and "\x1b" not in plain)
        self.assertTrue(self.ok("compare", "--summary", SAMPLE).out.isascii())


class Deal(Case):
    def test_a_seed_gives_the_same_lines_in_every_release(self):
        self.assertEqual(
            self.ok("deal", "--count=2", "--seed=1").out,
            "7H 2C 9C QS 5C 4S QD 8C KD AS\nJC AH 7S QH 7D KC 3D 6S 5H 4H\n",
        )
        out = self.ok("deal", "--count=100000", "--seed=1", "--threads=1").out
        self.assertTrue(self.ok("deal", "--count=100000", "--seed=1", "--threads=5").out == out)
        [summary] = self.ok("compare", "--summary", "--format=jsonl", stdin=out).objects()
        self.assertEqual(summary["digest"], "d38fd345671ebed5")

    def test_without_a_seed_the_one_chosen_is_noted(self):
        first = self.ok("deal", "--count=3")
        self.assertNotEqual(self.ok("deal", "--count=3").out, first.out)
        self.assertEqual(
            self.ok("deal", "--count=3", "--seed", first.err.split()[3]).out, first.out
        )

    def test_every_game_deals_what_it_reads(self):
        for game, width in [
            ("high", 5),
            ("contest", 5),
            ("holdem", 7),
            ("omaha", 9),
            ("omaha8", 9),
            ("stud8", 5),
            ("razz", 5),
            ("2-7", 5),
            ("short-deck", 7),
            ("short-deck-trips", 7),
            ("badugi", 4),
        ]:
            text = self.ok("deal", "--game", game, "--hands=1", "--count=300", "--seed=4").out
            self.assertEqual(len(text.split()), 300 * width)
            self.assertEqual(
                len(
                    {
                        self.ok("rank", "--game", game, "--kernel", k, stdin=text).out
                        for k in kernels()
                    }
                ),
                1,
            )
            if not game.endswith("8"):
                text = self.ok(
                    "deal", "--game", game, "--edge-cases", "--count=300", "--seed=4"
                ).out
                result = self.ok("compare", "--one-deck", "--game", game, stdin=text)
                self.assertEqual(result.out.count("\n"), text.count("\n"))


class FileExtensions(Case):
    def test_a_name_that_suggests_another_format_gets_a_note(self):
        history = ROOT / "tests" / "fuzz" / "seeds" / "stars" / "side_pots"
        matrix = ("equity", "--matrix", "--game=short-deck", "--board=6c7d9hJsKs")
        for used, extension, *arguments in [
            ("text", "csv", "rank", "--cards=AsKsQsJsTs"),
            ("csv", "jsonl", "history", history),
            ("text", "csv", "history", "--audit", history),
            ("csv", "jsonl", *matrix),
        ]:
            arguments += ["-o", self.folder / f"out.{extension}"]
            note = f"is written as {used}; for {extension}, add --format {extension}"
            self.assertIn(note, self.ok(*arguments).err)
            self.assertNotIn("note", self.ok(*arguments, "--format", extension).err)
        self.assertEqual(self.ok("history", history, "-o", self.folder / "out.csv").err, "")


if __name__ == "__main__":
    unittest.main()
