"""Input as people save it, and what is refused rather than guessed at."""

import random
import unittest

from support import Case, run

PAIR = "2H 3D 5S 9C KD 2C 3H 4S 8C AH"
SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}


def respell_card(rng, card, suit_first):
    face = (
        rng.choice(["10", "T", "t"]) if card[0] == "T" else rng.choice([card[0], card[0].lower()])
    )
    symbol = rng.choice(SYMBOLS[card[1]]) + rng.choice(["", "\ufe0f", "\ufe0e"])
    suit = rng.choice([card[1], card[1].lower(), symbol])
    return suit + face if suit_first else face + suit


def respell_hand(rng, cards, run_together):
    suit_first = rng.random() < 0.3
    words = [respell_card(rng, card, suit_first) for card in cards]
    if run_together:
        return "".join(words)
    quote = rng.choice(["", "", "'", '"'])
    return rng.choice([" ", "  ", "\t", "\xa0", ",", ", ", ";"]).join(
        quote + w + quote for w in words
    )


def respell_line(rng, line):
    run_together = rng.random() < 0.2
    black, white = (respell_hand(rng, line.split()[i : i + 5], run_together) for i in (0, 5))
    forms = ["{0} {1}", "{0}|{1}", "[{0}], [{1}]", "  ({0}) ({1}) # note", "{0};{1};"]
    forms += ["Black: {0} White: {1}", "WHITE:{1}\tblack:{0}", '{{"white": [{1}], "black": [{0}]}}']
    return rng.choice(forms).format(black, white)


class Spellings(Case):
    def test_respelled_lines_give_the_same_results(self):
        clean = self.ok("deal", "--count=150", "--seed=1").out
        expected = self.ok("compare", stdin=clean).out
        for seed in range(30):
            rng = random.Random(seed)
            lines = rng.sample(
                ["My hands", "", "150", "black,white", "# comment"], rng.randrange(5)
            )
            for line in clean.splitlines():
                lines.append(respell_line(rng, line))
                lines += rng.choices([[], [""], [",,;\t"], ["  # As Ks"]], [20, 1, 1, 1])[0]
            end = rng.choice(["\n", "\r\n", "\r"])
            text = end.join(lines) + rng.choice(["", end])
            mark, codec = rng.choice(
                [
                    ("", "utf-8"),
                    ("\ufeff", "utf-8"),
                    ("\ufeff", "utf-16-le"),
                    ("\ufeff", "utf-16-be"),
                ]
            )
            data = (mark + text).encode(codec)
            self.assertEqual(self.ok("compare", self.file(data)).out, expected, seed)
            self.assertEqual(self.ok("compare", stdin=data).out, expected, seed)

    def test_hands_that_other_evaluators_misread(self):
        self.assertEqual(self.ok("rank", "--cards=10s Js Qs Ks As").out, "1\tstraight flush\n")
        self.assertIn("\thigh card", self.ok("rank", "--cards=AH KD 9C 5H 3D").out)
        self.fails(1, "--cards, column 4: As appears twice", "rank", "--cards=As As Kd Qc 2h")
        self.fails(1, ":1:1: 'Zz' is not a card", "rank", stdin="Zz Kd 9c 5h 3d\n")
        result = self.fails(1, "U+0441", "rank", stdin="6\u0441 Tc 9h 2d 3d\n")
        self.assertIn("<stdin>:1:2: ", result.err)

    def test_dashes_names_pictures_and_labels(self):
        for rank, line, *flags in [
            (2931, "9d-9h-Kc-Tc-Td"),
            (2931, "D9-H9-CK-C10-DT"),
            (1, "Ace of Spades, king of spades, Queen of Spades, Jack of Spades, 10 of spades"),
            (1, "ACE_OF_HEARTS K-of-hearts queen of heart jack of hearts ten of hearts"),
            (1, "🂡 🂮 🂭 🂫 🂪"),
            (6304, "Hole: As Ks Community: 2c 7d 9h", "--game=holdem"),
            (6304, "flop: 2c7d9h HAND:AsKs", "--game=holdem"),
            (1, "Hand: As Ks Flop: 2c 7d Ts Turn: Js River: Qs", "--game=holdem"),
            (1, "hand:7 Turn: 3 As Ks Qs Js Ts", "--columns=4-8"),
        ]:
            out = self.ok("rank", *flags, stdin=f"{line}\n" * 40).out
            self.assertEqual([int(row.split()[0]) for row in out.splitlines()], [rank] * 40, line)
        for line in "As--Ks-Qs-Js-Ts", "As-Ks-Qs-Js-Ts-", "Ace of Spears, 2c, 3c, 4c, 5c":
            self.fails(1, "is not a card", "rank", stdin=line)
        self.fails(1, ":1:5: '🂬' is not a card: U+1F0AC is a knight", "rank", stdin="🂡 🂮 🂬 🂫 🂪")
        self.fails(1, "exactly two cards", "range", "As-Ks")

    def test_every_card_by_name_and_by_picture(self):
        faces = "two three four five six seven eight nine ten jack queen king ace".split()
        deck = [(face, suit) for face in range(13) for suit in range(4)]
        spellings = [
            ["23456789TJQKA"[face] + "cdhs"[suit] for face, suit in deck],
            [f"{faces[f]} of {['clubs', 'diamonds', 'hearts', 'spades'][s]}" for f, s in deck],
            [chr(0x1F0D0 - 16 * s + [*range(2, 12), 13, 14, 1][f]) for f, s in deck],
        ]
        outputs = {
            self.ok(
                "rank", "--explain", stdin="\n".join(", ".join(cards[i : i + 5]) for i in range(48))
            ).out
            for cards in spellings
        }
        self.assertEqual(len(outputs), 1)

    def test_a_hand_in_a_spelling_that_is_not_read_is_no_title(self):
        for line in [
            "14s 13s 12s 11s 10s",
            "0C 0D 0H 0S AC",
            "14s-13s-12s-11s-10s",
            "A K Q J 10",
            "ace spades, king spades, 9 hearts, 3 clubs, 2 clubs",
            "A:s K:s Q:s J:s T:s",
            "51 47 43 39 35",
            "🂠 🂬 🂼 🃌 🃜",
        ]:
            result = self.fails(1, "<stdin>:1:", "rank", stdin=f"{line}\nAs Ks Qs Js Ts\n")
            self.assertNotIn("--header", result.err)
        for title in (
            "a,b,c,d,e",
            "p1 p2 p3 p4 p5",
            "h1,h2",
            "As of 2026",
            "Adam",
            "DATA",
            "25",
            "0,1,2,3,4",
            "Table 9, 2nd day, 2026-10-02 10:05",
        ):
            self.assertEqual(self.ok("rank", stdin=f"{title}\nAs Ks Qs Js Ts\n").out[0], "1")

    def test_up_to_ten_titles_are_skipped_with_one_note(self):
        result = self.ok("compare", "--format=jsonl", stdin="Hands as dealt\n" * 10 + PAIR)
        self.assertEqual(result.objects()[0]["line"], 11)
        self.assertEqual(result.err.count("\n"), 1)
        self.assertIn("skipped 10 title", result.err)
        self.fails(1, ":11:1: no hands after 10", "compare", stdin="title\n" * 11 + PAIR)
        self.assertEqual(self.ok("compare", "--header=11", stdin="As Ks\n" * 11 + PAIR).err, "")
        self.fails(1, ":2:1: 'title'", "compare", stdin=f"{PAIR}\ntitle\n")

    def test_damaged_first_rows_are_no_titles(self):
        for first, good, *flags in [
            ("AsKsQsJsTx", "AsKsQsJsTs"),
            ("6\u0441Tc9h2d3d", "AsKsQsJsTs"),
            ("As Kx Qx Jx 9x", "AsKsQsJsTs"),
            ("As ?? ?? ?? ??", "AsKsQsJsTs"),
            ("As Kz", "AsKsQsJsTs"),
            ("AsKx", "AsKsQsJsTs"),
            ("As", "AsKsQsJsTs"),
            ("#N/A,#N/A", "AsKsQsJsTs"),
            ("#SPILL!", "AsKsQsJsTs"),
            ("-1,-1,-1,-1,-1", "51,47,43,39,35", "--input=ids"),
        ]:
            result = run("rank", "--on-error=mark", *flags, stdin=f"{first}\n{good}\n")
            self.assertEqual((result.status, result.out), (1, "0\tinvalid\n1\tstraight flush\n"))

    def test_an_id_with_a_hash_is_no_comment(self):
        text = '"#1001",As Ks Qs Js Ts\n#1002,As Ks Qs Js Ts\n#3 is a comment\n#ID,HAND\n'
        self.assertEqual(self.ok("rank", "--columns=2", stdin=text).out, "1\tstraight flush\n" * 2)

    def test_nothing_to_read_is_no_error(self):
        for text in ["", "\n\n", "# only a comment\n", "\ufeff"]:
            self.assertEqual(self.ok("compare", self.file(text)).out, "")
            self.assertEqual(self.ok("compare", stdin=text).out, "")

    def test_every_line_gets_an_answer(self):
        result = run("compare", "--every-line", "--on-error=mark", stdin=f"title\n\n{PAIR}\n#\n")
        self.assertEqual(result.out, "Invalid.\nInvalid.\nWhite wins.\nInvalid.\n")


class Division(Case):
    def test_hands_and_boards(self):
        for verdict, game, line, *flags in [
            ("Black", "holdem", "As Ah Ks Kh 2c 7d 9h"),
            ("White", "holdem", "AsAh KsKh 2c7d9h Kd 3c"),
            ("White", "holdem", "Board: 2c7d9h White: AsAh Black: KsKh"),
            ("Black", "holdem", "As Ah Ks Kh | 2c 7d 9h 3c 4d"),
            ("Black", "short-deck", "Jh9h8h7h6h AcAdAsKcKd"),
            ("Black", "short-deck", "As Ah Ks Kh 6c 7d Jh"),
            ("White", "omaha", "AsKsQsJs 2d2h7c8c 3s4d9hTc5h"),
            ("Black", "omaha", "AsKsQsJs 2d2h7c8c 3s4s9s"),
            ("Black", "omaha", "As Ks Qs Js 2d 2h 7c 8c 3s 4s 9s", "--board-size=3"),
            ("Black", "omaha", "As Ks Qs Js 2d 2h 7c 8c 3s 4s 9s", "--hand-size=4"),
            ("White", "high", "2H|3D|5S|9C|KD|2C|3H|4S|8C|AH"),
            ("White", "high", f"[{PAIR}]"),
            ("Black", "2-7", "Ac2d3h4s5c 2c2h7h8s9c"),
            ("Black", "badugi", "As2d3c4h Ah2h3d4c"),
        ]:
            result = self.ok("compare", "--game", game, "--cards", line, *flags)
            self.assertEqual(result.out, f"{verdict} wins.\n", line)

    def test_columns(self):
        line = '17,"Smith, J",,"2C, 3H, 4S, 8C, AH",2H 3D 5S 9C KD,x'
        self.assertEqual(self.ok("compare", "--columns=5,4", stdin=line).out, "White wins.\n")
        self.assertEqual(
            self.ok("compare", "--columns=7-11,2-6", stdin="9 " + PAIR).out, "Black wins.\n"
        )
        self.fails(1, "field 3 was chosen with --columns", "compare", "--columns=3-5", stdin=line)
        for columns in ["0-4", "5-1", "1,1", "1,,2", "a,a", "1-99"]:
            self.fails(2, "--columns: ", "compare", "--columns", columns)

    def test_one_label_names_both_hands(self):
        for label, verdict in [("Black", "Black wins.\n"), ("White", "White wins.\n")]:
            line = f"2H 3D 5S 9C KD {label}: 2C 3H 4S 8C AH\n"
            self.assertEqual(self.ok("compare", stdin=line * 200).out, verdict * 200)

    def test_columns_honour_labels_and_a_short_board(self):
        line = "White:,2H 3D 5S 9C KD,Black:,2C 3H 4S 8C AH"
        self.assertEqual(self.ok("compare", "--columns=2,4", stdin=line).out, "Black wins.\n")
        flags = ["--game=holdem", "--columns=1-9", "--mixed"]
        result = self.ok("compare", *flags, stdin="As,Ah,Ks,Kh,2c,7d,9h,,\n")
        self.assertEqual(result.out, "Black wins.\n")

    def test_a_dropped_card_is_caught_unless_lines_may_differ(self):
        text = "As Kd 9c 5h 3d 2c\nAs Kd 9c 5h 3d\n"
        self.fails(1, ":2:13: found 5 cards, but the first line of data has 6", "rank", stdin=text)
        self.assertEqual(self.ok("rank", "--mixed", stdin=text).out.count("\n"), 2)

    def test_a_card_in_both_hands(self):
        text = f"{PAIR}\n" * 200 + "2H 3D 5S 9C KD 2H 3H 4S 8C AH\n" * 200
        result = self.ok("compare", stdin=text)
        self.assertEqual((result.out, result.err.count("\n")), ("White wins.\n" * 400, 1))
        self.assertIn("200 pairs have a card in both hands", result.err)
        result = self.fails(1, ":201:16: 2h is in both hands", "compare", "--one-deck", stdin=text)
        self.assertEqual(result.out, "White wins.\n" * 200)


class Ambiguity(Case):
    def test_each_gets_its_cause_and_the_way_out(self):
        for words, content, *flags in [
            ("groups of 6 and 4", "2H 3D 5S 9C KD 2C | 3H 4S 8C AH"),
            ("groups of 6 and 4", "2H3D5S9CKD2C 3H4S8CAH"),
            ("groups of 4 and 6", "Black: 2H 3D 5S 9C White: KD 2C 3H 4S 8C AH"),
            ("labels do not match", "Black: 2H 3D 5S 9C KD Black: 2C 3H 4S 8C AH"),
            ("groups of 6 and 4", '"2H 3D 5S 9C KD 2C","3H 4S 8C AH"'),
            ("groups of 5 and 7", "2c,3c,4c,5d,7d,,,As,Ks,Qs,Js,Ts,9h,8h"),
            ("groups of 1 and 7", "As,,Qd,Qc,2c,3d,4h,9s,Js", "--game=holdem"),
            ("groups of 4 and 4", "AsKsQsJs | AdKdQdJd", "--game=holdem"),
            (
                "field 2 was",
                "As,,Qd,Qc,2c,3d,4h,9s,Js",
                "--game=holdem",
                "--columns=1-9",
                "--mixed",
            ),
            ("field 13 was", "As,Ks,Qs,Js,Ts,9h,8h,2c,3c,4c,5d,7d,,", "--columns=1-14", "--mixed"),
            ("found 5 cards", ",a,b,c,d,e\n0,8,13,22,31,40\n", "--input=ids"),
            ("--header 1", "Ace as high as possible\n" + PAIR),
            ("labels do not match", f"White: {PAIR}"),
            ("--columns", f"{PAIR} 1"),
            ("--columns", f"hand7,{PAIR}"),
            ("--columns", f"{PAIR} As"),
            ("--input ids", "42,40,14,29,27,17,5,3,2,1\n"),
            ("--input ids", "a,b\n" + "42,40,14,29,27,17,5,3,2,1\n" * 50),
            ("--header", "0,1,2,3,4,5,6,7,8,9\n42,40,14,29,27,17,5,3,2,1\n", "--input=ids"),
            ("--header 1", "c1,c2,c3,c4,c5,c6,c7,c8,c9,c10\n" + PAIR),
            ("--input text", PAIR, "--input=ids"),
            ("'52' is not a card number", "1 52 3 4 5 6 7 8 9 10", "--input=ids"),
            ("'-1' is not a card number", "1 -1 3 4 5 6 7 8 9 10", "--input=ids"),
            ("'256' is not a card number", "1 256 3 4 5 6 7 8 9 10", "--input=ids"),
            ("'1.25e+01' is not a card number", "1 1.25e+01 3 4 5 6 7 8 9 10", "--input=ids"),
            ("--header 1", "Card 1,Card 2,Card 3\n", "--input=ids"),
            ("U+0410", PAIR.replace("A", "\u0410")),
            ("xlsx", b"PK\x03\x04\x14\0\0\0"),
            ("UTF-16 without a byte order mark", PAIR.encode("utf-16-le")),
            ("text but no hands", "Dear diary,\nnothing today.\n"),
            ("handrank rank", "As Kd 9c 5h 3d"),
            ("'#N/A' is not a card", f"#N/A,{PAIR[3:]}"),
            ("5h is not in the deck", "Ah6c7d8s5h AcAdAsKcKd", "--game=short-deck"),
            ("As appears twice", "KsKh AsAh 2c7dAs", "--game=holdem"),
            ("--board-size", "As Ks Qs Js 2d 2h 7c 8c 3s 4s 9s", "--game=omaha"),
        ]:
            result = self.fails(1, words, "compare", self.file(content), *flags)
            self.assertEqual(result.out, "")
            self.assertIn(words, run("compare", *flags, stdin=content).err)

    def test_a_first_row_that_counts_up_can_be_declared_a_hand(self):
        text = "0,1,2,3,4\n48,+44,4E+01,3.600000000000000000e+01,32.0\n"
        self.assertEqual(
            self.ok("rank", "--input=ids", "--header=1", stdin=text).out, "1\tstraight flush\n"
        )
        self.assertIn(
            "four of a kind", self.ok("rank", "--input=ids", "--header=0", stdin=text).out
        )

    def test_mistakes_in_usage(self):
        self.fails(2, "--cards", "rank", "As", "Ks", "Qs", "Js", "Ts")
        self.fails(2, "--cards", "compare", "Black: " + PAIR)
        self.fails(2, "showdown", "compare", "--game=omaha8")
        self.fails(2, "no board", "compare", "--board-size=5")
        self.fails(2, "unknown or cannot run", "compare", "--kernel=sse9")
        self.fails(2, "needs a regular file", "compare", "--shard=1/2", stdin=PAIR)
        self.fails(2, "K from 1 to N", "compare", "--shard=0/2")


if __name__ == "__main__":
    unittest.main()
