"""Public files with known answers. Skipped unless HANDRANK_CORPUS names their folder."""

import json
import unittest

from support import CORPUS, Case, kernels, needs_corpus, run


def lines_of(name):
    return (CORPUS / name).read_text().splitlines()


@needs_corpus
class Corpus(Case):
    def test_project_euler_54(self):
        for name in ["euler54", "euler54-commas-and-bar", "euler54-trailing-comma"]:
            for game in ["high", "contest"]:
                flags = ["--game", game, "--summary", "--format", "jsonl"]
                [counts] = self.ok("compare", *flags, CORPUS / f"{name}.txt").objects()
                self.assertEqual((counts["black"], counts["white"], counts["tie"]), (376, 624, 0))

    def test_uva_10315(self):
        path, expected = CORPUS / "uva10315-152.in", lines_of("uva10315-152.out")
        self.assertEqual(self.ok("compare", "--game", "contest", path).out.splitlines(), expected)
        high = self.ok("compare", path).out.splitlines()
        differing = [i + 1 for i in range(len(expected)) if high[i] != expected[i]]
        self.assertEqual(differing, [40, 91, 128, 130, 131])

    def test_uva_10315_with_repeated_cards(self):
        result = run("compare", "--game=contest", "--on-error=mark", CORPUS / "uva10315-repeats.in")
        got, expected = result.out.splitlines(), lines_of("uva10315-repeats.out")
        self.assertEqual((result.status, len(got), got.count("Invalid.")), (1, 59, 15))
        self.assertEqual(sum(got[i] == expected[i] for i in range(59)), 44)

    def test_uci(self):
        categories = ["high card", "pair", "two pair", "three of a kind", "straight", "flush"]
        categories += ["full house", "four of a kind", "straight flush", "straight flush"]
        for name, header in [("uci.data", 0), ("uci-with-header.csv", 1)]:
            classes = [int(line.split(",")[-1]) for line in lines_of(name)[header:]]
            for flags in [[], ["--columns", "1-10"]]:
                rows = self.ok(
                    "rank", "--input=uci", "--format=jsonl", *flags, CORPUS / name
                ).objects()
                self.assertEqual([r["category"] for r in rows], [categories[c] for c in classes])
                self.assertEqual([r["rank"] == 1 for r in rows], [c == 9 for c in classes])

    def ranks(self, *arguments, **options):
        return [
            int(line.split()[0]) for line in self.ok("rank", *arguments, **options).out.splitlines()
        ]

    def test_poker_hand_evaluator(self):
        for name, *flags in [
            ("phe-six.csv", "--columns=1-6"),
            ("phe-seven-ids.csv", "--columns=1-7", "--input=ids"),
            ("phe-seven-ids.csv", "--columns=1-7", "--input=ids", "--game=holdem"),
            ("phe-plo4.csv", "--columns=6-9,1-5", "--game=omaha"),
            ("phe-plo5.csv", "--columns=6-10,1-5", "--game=omaha"),
            ("phe-plo6.csv", "--columns=6-11,1-5", "--game=omaha"),
        ]:
            expected = [int(line.split(",")[-1]) for line in lines_of(name)[1:]]
            self.assertTrue(self.ranks(*flags, CORPUS / name) == expected, name)

    def test_omaha_files_on_the_vector_path(self):
        for name in ["phe-plo4.csv", "phe-plo5.csv", "phe-plo6.csv"]:
            rows = [line.split(",") for line in lines_of(name)[1:]]
            text = "".join(" ".join(row[5:-1] + row[:5]) + "\n" for row in rows)
            for kernel in kernels():
                got = self.ranks("--game=omaha", "--kernel", kernel, stdin=text)
                self.assertTrue(got == [int(row[-1]) for row in rows], (name, kernel))

    def test_ojpoker(self):
        lines = lines_of("ojpoker-five.jsonc")
        rows = [json.loads(line.rstrip(",")) for line in lines if line.startswith('["')]
        self.assertGreater(len(rows), 7462)
        path = self.file("".join(row[0] + "\n" for row in rows))
        for column, game in enumerate(["high", "2-7", "razz", "ace-to-six", "badugi"], 1):
            for kernel in kernels():
                got = self.ranks("--game", game, "--kernel", kernel, path)
                self.assertTrue(got == [row[column] for row in rows], (game, kernel))

    def test_saved_inputs(self):
        folder = CORPUS.parent / "inputs"
        if not folder.is_dir():
            self.skipTest("no inputs folder beside the corpus")
        expected = (folder / "expected.out").read_text()
        paths = [path for path in folder.iterdir() if path.name != "expected.out"]
        self.assertTrue(paths)
        for path in paths:
            self.assertEqual(self.ok("compare", path).out, expected, path)
            self.assertEqual(self.ok("compare", stdin=path.read_bytes()).out, expected, path)


if __name__ == "__main__":
    unittest.main()
