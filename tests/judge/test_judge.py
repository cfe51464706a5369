"""handrank judge, against the problems' samples and against solutions written the long way."""

import random
import subprocess
import unittest

from support import CORPUS, PROGRAM, Case, needs_corpus, run

ROUNDS = "6 7 5 1 4 10 2 3 8 9\n1 10 2 9 4 8 3 7 5 6\n"
ONE_TO_TEN = "1 2 3 4 5 6 7 8 9 10\n"


def solve_rounds(a, b):
    lead = sum((x > y) - (x < y) for x, y in zip(a, b, strict=True))
    return "A\n" if lead > 0 else "B\n" if lead < 0 else "D\n"


def solve_points(a, b):
    totals, last = {"A": 0, "B": 0}, "D"
    for x, y in zip(a, b, strict=True):
        if x == y:
            totals["A"] += 1
            totals["B"] += 1
        else:
            last = "A" if x > y else "B"
            totals[last] += 3
    winner = last if totals["A"] == totals["B"] else max(totals, key=totals.get)
    return f"{totals['A']} {totals['B']}\n{winner}\n"


def lines_of(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


class Answers(Case):
    def judge(self, game, text):
        return self.ok("judge", game, stdin=text).out

    def test_samples(self):
        for game, text, answer in (
            ("rounds", ROUNDS, "A\n"),
            ("rounds", ONE_TO_TEN * 2, "D\n"),
            ("points", "4 5 6 7 0 1 2 3 9 8\n1 2 3 4 5 6 7 8 9 0\n", "16 13\nA\n"),
            ("points", "9 1 7 2 6 3 0 4 8 5\n6 3 9 2 1 0 7 4 8 5\n", "13 13\nB\n"),
            ("points", lines_of(range(10), range(10)), "10 10\nD\n"),
            ("stones", "5\n6\n", "SK\nCY\n"),
            ("stones", f"{2**64 - 1}\n{2**64 - 2}\n", "SK\nCY\n"),
            ("stones", "", ""),
        ):
            self.assertEqual(self.judge(game, text), answer)

    def test_stones_against_dynamic_programming(self):
        mover_wins = [False]
        for pile in range(1, 5001):
            mover_wins.append(any(not mover_wins[pile - take] for take in (1, 3) if take <= pile))
        answers = self.judge("stones", lines_of(*([pile] for pile in range(1, 5001))))
        self.assertEqual(answers.split(), ["SK" if wins else "CY" for wins in mover_wins[1:]])

    def test_many_games_across_chunks_from_a_file_and_a_pipe(self):
        shuffler = random.Random(1)
        for game, least, solve in (("rounds", 1, solve_rounds), ("points", 0, solve_points)):
            rows = [shuffler.sample(range(least, least + 10), 10) for _ in range(20000)]
            expected = "".join(map(solve, rows[::2], rows[1::2]))
            text = lines_of(*rows)
            self.assertTrue(self.judge(game, text) == expected)
            self.assertTrue(self.ok("judge", game, self.file(text), "--threads", 4).out == expected)

    def test_poker_is_compare_in_the_contest_game(self):
        wheel = "AH 2D 3C 4S 5H 2C 2S 7D 8C 9H\n"
        self.assertEqual(self.judge("poker", wheel), "White wins.\n")
        pairs = self.file(self.ok("deal", "--edge-cases").out)
        compared = self.ok("compare", "--game", "contest", pairs).out
        self.assertTrue(self.ok("judge", "poker", pairs).out == compared)

    @needs_corpus
    def test_poker_on_a_published_file(self):
        answers = self.ok("judge", "poker", CORPUS / "uva10315-152.in").out
        self.assertEqual(answers.split(), (CORPUS / "uva10315-152.out").read_text().split())

    def test_it_answers_before_the_input_ends(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen([PROGRAM, "judge", "rounds"], **pipes) as process:
            for _ in range(2):
                process.stdin.write(ROUNDS.encode())
                self.assertEqual(process.stdout.readline(), b"A\n")


class Input(Case):
    def test_encodings_line_ends_and_separators(self):
        text = ROUNDS * 2
        for variant in (
            text.rstrip(),
            text.replace("\n", "\r\n"),
            text.replace("\n", "\r"),
            text.replace("\n", "\n\n  \n,,,\n# a comment\n"),
            text + "\x1a",
            *(text.replace(" ", gap) for gap in (",", "; ", "\t", " | ", "\u00a0", ".0 ")),
            *(f"\ufeff{text}".encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be")),
        ):
            self.assertEqual(self.ok("judge", "rounds", self.file(variant)).out, "A\nA\n", variant)

    def test_errors_have_their_place_and_follow_the_earlier_answers(self):
        for bad, message in (
            ("1 2 3 4 5 6 7 8 9 11\n", ":3:19: 11 is out of range"),
            ("0 2 3 4 5 6 7 8 9 10\n", ":3:1: 0 is out of range"),
            (ONE_TO_TEN + "1 2 3 4 5 6 7 8 9 9\n", ":4:19: 9 is repeated"),
            ("1 2 3 4 5 6 7 8 9\n" + ONE_TO_TEN, ":3:18: found 9 numbers"),
            ("1 2 3 4 5 6 7 8 9 10 1\n", ":3:22: too many numbers"),
            ("1\u00a02 x\n", ":3:5: 'x' is not a whole number"),
            ("\n" + ONE_TO_TEN + "\n\n", ":4:1: this game has no second line"),
        ):
            result = self.fails(1, "<stdin>" + message, "judge", "rounds", stdin=ROUNDS + bad)
            self.assertEqual(result.out, "A\n")

    def test_a_late_error_has_its_true_line(self):
        path = self.file(ROUNDS * 9000 + ONE_TO_TEN)
        result = self.fails(1, f"{path}:18001:1: this game has no", "judge", "rounds", path)
        self.assertEqual(result.out.count("A\n"), 9000)

    def test_stones_refuses_what_it_could_misread(self):
        for bad in ("0", "-3", 2**64, "2.5", "1e3", "1,000", "1.000", "1 000", "5x", "\x1b[2J"):
            result = run("judge", "stones", stdin=f"5\n{bad}\n6\n")
            self.assertEqual((result.status, result.out), (1, "SK\n"), bad)
            self.assertIn("<stdin>:2:", result.err)
            self.assertNotIn("\x1b", result.err)

    def test_headers_are_skipped_only_on_request(self):
        self.fails(1, "use --header N", "judge", "stones", stdin="stones\n5\n")
        self.fails(1, "use --header 1", "judge", "rounds", stdin="1\n" + ROUNDS)
        self.assertEqual(self.ok("judge", "rounds", "--header", 1, stdin="1\n" + ROUNDS).out, "A\n")

    def test_the_output_file_is_whole_or_absent(self):
        out = self.folder / "out"
        self.fails(1, "out of range", "judge", "stones", "-o", out, stdin="5\n0\n")
        self.assertFalse(out.exists())
        self.ok("judge", "stones", "-o", out, stdin="5\n")
        self.assertEqual(out.read_text(), "SK\n")

    def test_bad_usage_and_missing_files(self):
        self.fails(2, "needs a game", "judge")
        self.fails(2, "not 'chess'", "judge", "chess")
        self.fails(2, "one file", "judge", "stones", "a", "b")
        self.fails(2, "only to 'judge poker'", "judge", "stones", "--one-deck")
        self.fails(3, "missing", "judge", "stones", self.folder / "missing")


if __name__ == "__main__":
    unittest.main()
