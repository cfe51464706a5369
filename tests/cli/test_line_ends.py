"""Where lines end: CR CR LF is one line end, in any mix with the others."""

import csv
import io
import json
import random
import re
import unittest

from support import Case, converse, kernels, pieces_of, run, run_in_pieces

HANDS = {"As Ks Qs Js Ts": 1, "2c 3d 5h 7s 9c": 7438, "As Ks Qs Js 10s": 1}
ROYAL, JUNK, _ = HANDS
ENDS = ["\n", "\r\n", "\r", "\r\r\n"]
MARKED = ["rank", "--every-line", "--on-error=mark", "--format=jsonl"]


def as_on_windows(rows):
    """What the csv module writes there to a file that was opened without newline=""."""
    text = io.StringIO(newline="\r\n")
    csv.writer(text).writerows(rows)
    return text.getvalue()


def numbered_ranks(result):
    return [(row["line"], row["rank"]) for row in result.objects()]


def expected_ranks(text):
    lines = re.split("\r\r\n|\r\n|\r|\n", text)[:-1]
    return [(number, HANDS.get(line, 0)) for number, line in enumerate(lines, 1)]


class FreeForm(Case):
    def test_any_mix_in_pieces_of_any_size(self):
        choose = random.Random(1).choice
        text = ROYAL + "\r\r\n" + "".join(choose([*HANDS, ""]) + choose(ENDS) for _ in range(60))
        for encoding in "utf-8", "utf-16":
            data = text.encode(encoding)
            results = [run_in_pieces(pieces_of(data, size), *MARKED) for size in (1, 2, 3, 7)]
            for result in run(*MARKED, self.file(data)), *results:
                self.assertEqual(numbered_ranks(result), expected_ranks(text))

    def test_long_runs_on_every_kernel_and_in_shards(self):
        choose = random.Random(2).choice
        runs = [(choose(list(HANDS)) + choose(ENDS)) * choose([1, 2, 700]) for _ in range(60)]
        text = "".join(runs)
        path = self.file(text)
        for kernel in kernels():
            found = numbered_ranks(self.ok(*MARKED, "--kernel", kernel, path))
            self.assertTrue(found == expected_ranks(text), kernel)
        shards = [self.ok(*MARKED, f"--shard={k}/9", path) for k in range(1, 10)]
        self.assertTrue([row for shard in shards for row in numbered_ranks(shard)] == found)

    def test_a_long_line_whose_end_is_parted(self):
        long = [b"x" * 35000] * 2
        for end in [b"\r", b"\r", b"\n"], [b"\r\r", b"\n"], [b"\r", b"\r\n"]:
            pieces = [f"{ROYAL}\n".encode(), *long, *end, f"{JUNK}\n".encode()]
            result = run_in_pieces(pieces, *MARKED)
            self.assertEqual(numbered_ranks(result), [(1, 1), (2, 0), (3, 7438)])

    def test_a_co_process_is_answered_at_its_first_cr(self):
        questions = [f"{ROYAL}\r", f"{JUNK}\r", f"\r\n{ROYAL}\r\r", f"\n{JUNK}\r"]
        answers = converse(questions, "rank", "--every-line")
        self.assertEqual(answers, ["1\tstraight flush\n", "7438\thigh card\n"] * 2)


class Tables(Case):
    def test_annotate_gives_back_what_the_csv_module_would_write(self):
        choose = random.Random(3).choice
        notes = ["plain"] * 200 + ["a, b", 'a "b"', "two\nlines", "two\r\nlines"]
        rows = [[choose(notes), choose(list(HANDS))] for _ in range(9000)]
        for start in 0, 1:
            table = [row[start:] for row in [["note", "hand"], *rows]]
            wanted = as_on_windows([*row, HANDS.get(row[-1], "hand_rank")] for row in table)
            path = self.file(as_on_windows(table))
            for kernel in kernels():
                result = self.ok("annotate", "--add=rank", "--kernel", kernel, path)
                self.assertTrue(result.out == wanted, kernel)
            shards = [
                self.ok("annotate", "--add=rank", f"--shard={k}/5", path) for k in range(1, 6)
            ]
            self.assertTrue("".join(shard.out for shard in shards) == wanted)

    def test_each_row_keeps_its_own_end(self):
        choose = random.Random(4).choice
        ends = ["\r\r\n", *(choose(ENDS) for _ in range(40))]
        for lines, added in [
            (["id,hand", *[f"7,{ROYAL}"] * 40], [",hand_rank", *[",1"] * 40]),
            ([f'{{"hand": "{ROYAL}"'] * 41, [',"hand_rank":1'] * 41),
        ]:
            close = "}" if lines[0][0] == "{" else ""
            data = "".join(line + close + end for line, end in zip(lines, ends, strict=True))
            wanted = "".join(a + b + close + c for a, b, c in zip(lines, added, ends, strict=True))
            for size in 1, 2, 9, 4096:
                result = run_in_pieces(pieces_of(data.encode(), size), "annotate", "--add=rank")
                self.assertEqual(result.out, wanted)

    def test_errors_have_true_line_numbers(self):
        hands = [*list(HANDS) * 3000, "Zz"]
        table = as_on_windows([["A title"], ["id", "hand"], *enumerate(hands)])
        objects = "".join(json.dumps({"hand": hand}) + "\r\r\n" for hand in hands)
        for text, place in (table, ":9003:6: 'Zz'"), (objects, ":9001:11: 'Zz'"):
            for command in "rank", "annotate":
                self.fails(1, place, command, stdin=text)
                self.fails(1, place, command, self.file(text.encode("utf-16")))
                self.fails(1, place, command, "--shard=3/3", self.file(text))

    def test_a_row_that_never_ends_for_a_backslash(self):
        text = f'hand,note\n{ROYAL},a\n{ROYAL},"5 \\""\n'
        self.fails(1, "as Spark writes", "annotate", stdin=text)
        result = self.fails(1, "never closed", "annotate", stdin=text.replace("\\", ""))
        self.assertNotIn("Spark", result.err)


if __name__ == "__main__":
    unittest.main()
