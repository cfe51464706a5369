"""`handrank history`: files and folders, bad hands, limits, names and the picture."""

import gzip
import os
import pty
import unittest
from xml.etree import ElementTree

from history_case import FIRST, SAMPLE, SECOND, HistoryCase, rows_of
from support import not_on_wine, pieces_of, run, run_in_pieces

BAD = FIRST.replace("#1001", "#666").replace("Bob: checks", "Bob: donates $1")
OTHER_SITE = (
    "Winamax Poker - CashGame\nTable: 'Made up'\nSeat 1: Ann (2)\nAnn posts small blind 1\n"
)
FORMATS = "PokerStars and GGPoker text, PokerNow logs and PHH"
SVG = "{http://www.w3.org/2000/svg}"


def ids_of(result):
    return list(dict.fromkeys(row["hand_id"] for row in rows_of(result)))


class Inputs(HistoryCase):
    def test_as_people_save_it(self):
        text = FIRST + SECOND
        clean = self.ok("history", SAMPLE).out
        for name, saved in {
            "CRLF and a mark": ("\ufeff" + text.replace("\n", " \r\n")).encode(),
            "CR": text.replace("\n", "\r").encode(),
            "UTF-16": text.encode("utf-16"),
            "gzip": gzip.compress(text.encode()),
            "double spacing": text.replace("\n", "\n\n").encode(),
            "joined files": (FIRST.strip() + "\ufeff" + SECOND.strip()).encode(),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.ok("history", self.file(saved)).out, clean)
        self.assertEqual(run_in_pieces(pieces_of(text.encode(), 97), "history").out, clean)
        self.assertEqual(self.ok("history", stdin="").out, clean.splitlines(True)[0])

    def test_folders(self):
        (self.folder / "b").mkdir()
        self.file(FIRST, "b/1.txt")
        self.file(SECOND, "a.txt")
        self.file(BAD, ".hidden")
        self.file("Buy milk.\n", "notes.md")
        self.file("PokerStars Tournament #5, No Limit Hold'em\n", "results.txt")
        result = self.ok("history", self.folder)
        self.assertEqual(ids_of(result), ["1002", "1001"])
        self.assertIn("notes.md: note: skipped", result.err)
        self.assertIn("results.txt: note: skipped: this is a tournament summary", result.err)
        for _ in range(2):
            self.ok("history", self.folder, "-o", self.folder / "out.csv")
        self.assertEqual((self.folder / "out.csv").read_text(), result.out)
        self.fails(2, "would overwrite", "history", self.folder, "-o", self.folder / "a.txt")

    def test_what_is_no_history(self):
        self.fails(1, "found no hand history", "history", self.folder)
        self.fails(3, "cannot open", "history", self.folder / "missing")
        self.assertEqual(self.fails(1, FORMATS, "history", stdin="As Ks Qs Js Ts\n").out, "")
        files = self.file(OTHER_SITE, "a.txt"), self.file(b"PK\3\4", "b.zip"), self.file(FIRST)
        self.fails(1, FORMATS, "history", self.folder)
        result = self.fails(1, "2 files were skipped", "history", "--on-error", "skip", *files)
        self.assertEqual(ids_of(result), ["1001"])
        self.fails(3, "damaged", "history", self.file(gzip.compress(FIRST.encode())[:-20]))

    def test_other_commands_point_here(self):
        log = self.file("entry,at,order\n", "log.csv")
        hand = self.file("variant = 'NT'\nantes = [0, 0]\n", "hand.phh")
        for path in SAMPLE, log, hand:
            for command in ["rank"], ["annotate"], ["showdown", "--file"]:
                self.assertIn("'handrank history'", run(*command, path).err, (command, path))
        self.fails(1, "'handrank history'", "rank", stdin=FIRST)

    def test_annotate_takes_the_rows(self):
        rows = self.ok("history", "--game", "holdem", SAMPLE).out
        result = self.ok("annotate", "--add", "category", stdin=rows)
        categories = [row["hand_category"] for row in rows_of(result)]
        self.assertEqual((categories, result.err), (["pair", "flush", "", "pair", "", ""], ""))

    def test_filters(self):
        self.assertEqual([row["hand"] for row in self.rows(FIRST, "--player", "Bob")], ["KhQh"])
        for flags, words in (
            (["--player", "Bo"], "the given player"),
            (["--game", "razz"], "the given game"),
        ):
            result = self.ok("history", *flags, SAMPLE)
            self.assertEqual(rows_of(result), [])
            self.assertIn(words, result.err)


class BadHands(HistoryCase):
    def test_policies(self):
        for policy, ids in ("stop", []), ("skip", ["1002"]), ("mark", ["666", "1002"]):
            result = self.fails(
                1, "<stdin>:46:1:", "history", "--on-error", policy, stdin=FIRST + BAD + SECOND
            )
            self.assertEqual(ids_of(result), ["1001", *ids])
        self.assertIn("\npokerstars,666" + "," * 17 + "invalid\n", result.out)

    def test_places_hold_across_chunks(self):
        text = SECOND * 700 + BAD
        line = 700 * SECOND.count("\n") + 14
        for threads in 1, 4:
            self.fails(1, f"hands.txt:{line}:1:", "history", "--threads", threads, self.file(text))
        result = self.fails(1, "500 invalid", "history", "--on-error", "skip", stdin=BAD * 500)
        self.assertEqual(result.err.count("not understood"), 100)

    def test_a_cut_off_hand_harms_no_neighbour(self):
        end = FIRST.index("| Rake")
        for size in range(20, end, 23):
            result = run("history", stdin=SECOND + FIRST[:size] + SECOND.replace("#1002", "#1003"))
            self.assertEqual((result.status, ids_of(result)), (1, ["1002", "1003"]), size)
            self.assertIn("cut off", result.err)
        self.assertEqual(ids_of(self.refused(FIRST[200:] + SECOND, "beginning")), ["1002"])

    def test_a_cancelled_hand_is_left_out(self):
        cancelled = FIRST[: FIRST.index("Cy: posts")] + "Hand cancelled\n*** SUMMARY ***\n\n"
        result = self.ok("history", stdin=cancelled + SECOND)
        self.assertEqual(ids_of(result), ["1002"])
        self.assertIn("cancelled hands that were left out: 1", result.err)

    def test_limits(self):
        seats = "".join(f"Seat {n}: p{n} ($1 in chips)\n" for n in range(5, 26))
        chat = 'Cy said, "' + "z" * 60000 + '"\n'
        for old, new, words in [
            ("Bob: posts", seats + "Bob: posts", "more than 23 seats"),
            ("Cy", "C" * 257, "1 to 256 bytes"),
            ("#1001", "#" + "1" * 257, "id is longer than 256 bytes"),
            ("Cy: folds\n", "Cy: folds\n" + chat.replace("z", "zz"), "longer than 64 KiB"),
            ("Cy: folds\n", "Cy: folds\n" + chat * 18, "longer than 1 MiB"),
            ("Cy: folds\n", "Cy: folds\n" + chat * 90, "longer than 1 MiB"),
            ("($8 in", "($10000000000000 in", "below ten trillion"),
            ("($8 in", "($8.00001 in", "at most 4 decimals"),
        ]:
            text = FIRST.replace(old, new) + SECOND
            result = self.fails(1, words, "history", "--on-error", "skip", stdin=text)
            self.assertEqual(ids_of(result), ["1002"])
            self.assertIn("1 invalid hand", result.err)
        within = FIRST.replace("Cy", "C" * 256).replace(
            "Bob: checks\n", "Bob: checks\n" + chat * 17
        )
        self.assertEqual(len(self.rows(within.replace("#1001", "#" + "1" * 256))), 3)


class Products(HistoryCase):
    def test_audit(self):
        path = self.file(SECOND + FIRST.replace("Bob collected", "Ann collected"))
        reason = "Ann won 19.36 and is due 0; Bob won 0 and is due 19.36"
        result = run("history", "--audit", path)
        wanted = f"{path}:28: hand 1001 is wrong: {reason}\n2 hands: 1 ok, 1 wrong, 0 unknown\n"
        self.assertEqual((result.status, result.out), (1, wanted))
        result = self.fails(1, "1 wrong", "history", "--audit", "--format", "csv", path)
        self.assertEqual(list(rows_of(result)[0].values()), [str(path), "28", "1001", reason])
        self.ok("history", path)

    def test_summary(self):
        euros = FIRST.replace("#1001", "#1003").replace("USD", "EUR")
        result = self.ok(
            "history", "--summary", "--player", "Ann", stdin=FIRST * 3 + SECOND + euros
        )
        self.assertEqual(
            result.out.splitlines()[1:],
            ["Ann,USD,2,-9.91,4.17,-4955.00,2085.00", "Ann,EUR,1,-10.00,4.08,-10000.00,4080.00"],
        )
        self.assertIn("repeated hands that were counted only once: 2", result.err)

    def test_repeats_are_found_among_many_hands(self):
        text = "".join(SECOND.replace("#1002", f"#{number}") for number in range(1500))
        result = self.ok("history", "--summary", "--player", "Ann", stdin=text * 2)
        self.assertEqual(result.out.splitlines()[1], "Ann,USD,1500,135.00,135.00,90.00,90.00")
        self.assertIn("counted only once: 1500", result.err)

    def test_picture(self):
        path = self.folder / "luck.svg"
        self.ok("history", "--player", "Ann", "-o", path, stdin=SECOND + FIRST + FIRST)
        picture = ElementTree.parse(path).getroot()
        words = [text.text for text in picture.iter(SVG + "text")]
        self.assertLessEqual({"Net: -9.91", "Adjusted for all-in luck: 4.17"}, set(words))
        adjusted, net = (
            [int(point.split(",")[1]) for point in line.get("points").split()]
            for line in picture.iter(SVG + "polyline")
        )
        # The all-in comes first, by its time; y grows downward.
        self.assertAlmostEqual(
            (net[1] - net[0]) / (adjusted[0] - adjusted[1]), 10 / 4.08, delta=0.1
        )
        self.assertEqual(len(net), 3)
        mixed = FIRST + SECOND.replace("USD", "EUR")
        drawn = self.ok("history", "--player", "Ann", "--format", "svg", stdin=mixed).out
        self.assertIn("in big blinds", drawn)
        self.assertIn("Net: -99.10", drawn)
        self.fails(2, "needs --player", "history", "-o", path, SAMPLE)
        self.fails(1, "no hands for the player", "history", "--player", "X", "-o", path, SAMPLE)


class Names(HistoryCase):
    def test_names_stay_text(self):
        for name, shown in {
            b'=cmd|"a",b': '=cmd|"a",b',
            b"<b>&amp;]]>\xef\xbf\xbf": "<b>&amp;]]>\uffff",
            b"a\x1b[31m\tb": "a\x1b[31m\tb",
            b"Jos\xe9": "Jos\\xe9",
            b"a\0b": "a\\x00b",
            "ann 👩‍🚀".encode(): "ann 👩‍🚀",
        }.items():
            with self.subTest(name):
                text = FIRST.encode().replace(b"Ann", name)
                self.assertEqual(self.rows(text)[0]["player"], "'" * (name[:1] == b"=") + shown)
                for flags in [], ["--summary"]:
                    flags += ["--format", "jsonl", "--player", shown]
                    result = self.ok("history", *flags, stdin=text)
                    self.assertEqual(result.objects()[0]["player"], shown)
                drawn = self.ok("history", "--format", "svg", "--player", shown, stdin=text).raw
                heading = ElementTree.fromstring(drawn).find(SVG + "text")
                self.assertEqual((len(heading), heading.text[12]), (0, shown[0]))

    @not_on_wine("Wine redraws what is written to a terminal")
    def test_names_cannot_act_on_a_terminal(self):
        text = FIRST.replace("Bob collected", "Ann collected").replace("Ann", "a\x1b[31m")
        for flags in [], ["--summary"], ["--audit"]:
            reading, writing = pty.openpty()
            run("history", *flags, stdin=text, stdout=writing)
            printed = os.read(reading, 4096)
            os.close(reading)
            os.close(writing)
            self.assertNotIn(b"\x1b", printed)
            self.assertIn(b"a\\x1b[31m", printed)
        self.assertNotIn("\x1b", self.refused(text.replace("calls $9", "lends $9"), "lends").err)


if __name__ == "__main__":
    unittest.main()
