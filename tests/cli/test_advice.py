"""Advice in a message works when it is followed, and is not given where it would not."""

import gzip
import re
import unittest

from support import ROOT, Case, run

ROYAL, JUNK = "As Ks Qs Js Ts", "2c 3d 5h 7s 9c"
ARRAY = (
    b"\x93NUMPY\x01\x00\x3c\x00{'descr': '|u1', 'fortran_order': False, 'shape': (1, 5), }\n"
    b"\x33\x2f\x2b\x27\x23"
)

# The hint, an input, the command that meets it, what the message advises, and that command mended.
CASES = [
    ("EXTRA_COLUMN", f"h7,{ROYAL},x", "rank", "--columns", "rank --columns=2"),
    (
        "EMPTY_COLUMN",
        f"1,,{ROYAL}",
        "rank --columns=2,3",
        "chosen with --columns",
        "rank --columns=3",
    ),
    ("CHOOSE_COLUMNS", f"hand,hole\n{ROYAL},{JUNK}", "rank", "--columns", "rank --columns=hole"),
    ("CHOOSE_HANDS", f"mine\n{ROYAL}", "annotate", "--hand", "annotate --hand=mine"),
    ("NAME_HAND", f"hand,hand_rank\n{ROYAL},", "annotate", "NAME=", "annotate --hand=again=hand"),
    (
        "DELIMITER",
        f"x,{ROYAL},y;{JUNK};z",
        "rank --columns=2",
        "--delimiter",
        "rank --columns=2 --delimiter=;",
    ),
    ("SKIP_HEADER", f"Title\n\nc1,c2,c3,c4,c5\n{ROYAL}", "rank", "--header 3\n", "rank --header=3"),
    (
        "SKIP_HEADER",
        "2\n" + "1 2 3 4 5 6 7 8 9 10\n" * 2,
        "judge rounds",
        "--header 1\n",
        "judge rounds --header=1",
    ),
    ("SKIP_TITLES", "title\n" * 11 + ROYAL, "rank", "--header N", "rank --header=11"),
    (
        "HEADER_OR_HAND",
        "0,1,2,3,4\n",
        "rank --input=ids",
        "--header 0",
        "rank --input=ids --header=0",
    ),
    ("INPUT_NUMBERS", "51,47,43,39,35", "rank", "--input ids", "rank --input=ids"),
    ("INPUT_NUMBERS", "1,1,1,13,1,12,1,11,1,10,9", "rank", "--input uci", "rank --input=uci"),
    ("INPUT_TEXT", ROYAL, "rank --input=ids", "--input text", "rank --input=text"),
    ("CHECK_SIZES", ROYAL, "rank --hand-size=6", "--hand-size", "rank --hand-size=5"),
    (
        "SHORT_BOARD",
        f"{ROYAL} 2c 3c",
        "rank --game=omaha",
        "--board-size",
        "rank --game=omaha --board-size=3",
    ),
    ("MIXED", f"{ROYAL}\n{ROYAL} 2c", "rank", "--mixed", "rank --mixed"),
    ("MIXED", f"hand\n{ROYAL}\n{ROYAL} 2c", "annotate", "--mixed", "annotate --mixed"),
    (
        "MIXED",
        "hole,flop,turn\nAsKs,2c7d9h,Js\nAsKs,2c7d9h,",
        "rank --game=holdem",
        "--mixed",
        "rank --game=holdem --mixed",
    ),
    ("ONE_DECK", f"{ROYAL} {ROYAL}", "compare --one-deck", "--one-deck forbids", "compare"),
    ("RANK", ROYAL, "compare", "'handrank rank'", "rank"),
    ("COMPARE", f"{ROYAL},{JUNK}", "rank", "'handrank compare'", "compare"),
    ("BOARD_GAME", "AsAh|KsKh|2c7d9h", "compare", "--game holdem", "compare --game=holdem"),
    ("OMAHA", "hand,board\nAsKsQdJd,2s7s9s", "annotate", "--game omaha", "annotate --game=omaha"),
    (
        "OMAHA",
        "AsKs5d7c|Ts7d8h4s2c",
        "showdown --file",
        "--game omaha",
        "showdown --game=omaha --file",
    ),
    (
        "OBJECTS",
        f'{{"hand": {{"cards": "{ROYAL}"}}}}',
        "annotate",
        "hero.cards",
        "annotate --hand=hand.cards",
    ),
    ("STARTING_HAND", "hand\nAKs", "annotate", "--add equity", "annotate --add=equity"),
    ("PLACEHOLDER", f"black,white\n{ROYAL},folded", "annotate", "--na", "annotate --na=folded"),
    ("TEXT_ONLY", ARRAY, "rank --header=1", "--header", "rank"),
    ("UNDIVIDED", gzip.compress(ROYAL.encode()), "rank --shard=1/2", "leave out --shard", "rank"),
]


class Advice(Case):
    def test_following_it_works(self):
        for hint, text, command, advice, mended in CASES:
            with self.subTest(hint=hint):
                path = self.file(text)
                result = run(*command.split(), path)
                self.assertIn(result.status, (1, 2))
                self.assertIn(advice, result.err)
                self.assertTrue(self.ok(*mended.split(), path).out)

    def test_advice_to_change_the_input(self):
        self.fails(1, "'|' and the board", "showdown", "--file=-", stdin="AsAh KdKc")
        self.ok("showdown", "--file=-", stdin="AsAh KdKc | 2c7d9h")
        self.fails(1, "--board", "showdown", "AsAh", "KdKc")
        self.ok("showdown", "--board=2c7d9h", "AsAh", "KdKc")
        self.fails(1, "with doubled quotes", "rank", stdin=f'n,hand\n"a\\",b",{ROYAL}\n')
        self.ok("rank", stdin=f'n,hand\n"a"",b",{ROYAL}\n')
        self.fails(2, "--shard needs a regular file", "rank", "--shard=1/2", stdin=ROYAL)
        self.ok("rank", "--shard=1/2", self.file(ROYAL))

    def test_a_mistyped_card_is_not_taken_for_an_empty_cell(self):
        for cell in "AsKz", "Kx", "As folded":
            result = self.fails(1, "is not a card", "annotate", stdin=f"black,white\nAhKh,{cell}")
            self.assertNotIn("--na", result.err)

    def test_every_hint_has_a_case(self):
        hints = set(re.findall(r"HR_HINT_(\w+),", (ROOT / "src/lib/core/fault.h").read_text()))
        about_the_input = {"END_WITH_BOARD", "ADD_BOARD", "BACKSLASH_QUOTES", "WHOLE_INPUT"}
        without_advice = {"NONE", "MISSING_STREET"}
        self.assertEqual(hints - {case[0] for case in CASES}, about_the_input | without_advice)

    def test_none_is_given_that_would_not_work(self):
        card = '{"rank": "%s", "suit": "hearts"}'
        for text, *flags in [
            (card % "A",),
            ("[" + ", ".join(card % face for face in "AKQJT") + f"]\n{ROYAL}",),
            (f"{ROYAL}\nTotal,1234\n",),
            (f"{ROYAL}\n51 47 43 39 35\n",),
            (f"id,hand,pot\n1,{ROYAL},5\nTotal,,5\n",),
            (f"{ROYAL}\n{ROYAL} {JUNK}\n",),
            ("51 47 43 39 35\nTotal 215\n", "--input=ids"),
            ("As Ks Qs Js", "--game=omaha"),
            (f"{ROYAL} {JUNK}", "--game=stud8"),
        ]:
            result = run("rank", *flags, stdin=text)
            self.assertEqual(result.status, 1, text)
            self.assertNotRegex(result.err, r"--header|--input|--board-size|'handrank ", text)


if __name__ == "__main__":
    unittest.main()
