"""handrank annotate."""

import csv
import io
import json
import random
import unittest

from support import Case, kernels, run

DECK = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]
TWO = ("--hand=hero", "--hand=villain")
GAMES = {
    "high": (7, 0), "contest": (5, 0), "holdem": (2, 5), "omaha": (5, 4), "omaha8": (4, 5),
    "stud8": (7, 0), "razz": (6, 0), "2-7": (5, 0), "short-deck": (2, 3),
    "short-deck-trips": (5, 0), "badugi": (4, 0),
}  # fmt: skip


def records(text, **options):
    return list(csv.DictReader(io.StringIO(text, newline=""), **options))


class Annotate(Case):
    def annotate(self, text, *flags):
        return self.ok("annotate", *flags, stdin=text).out

    def test_equity_and_strength(self):
        rows = ["AhAd,KsKc,", "AdAh,AcAs,2c7c9h", "fold,AsKs,QsJsTs", "NA,NA,2c7c9h"]
        text = "hero,villain,board\n" + "\n".join(rows * 400) + "\n"
        added = [
            "0.812555,,0.187445,",
            "0.477273,0.966235,0.522727,0.966235",
            ",,1.000000,1.000000",
            ",,,",
        ]
        wanted = [f"{row},{cells}" for row, cells in zip(rows, added, strict=True)] * 400
        for flag in ["--threads=1", "--threads=3", "--kernel=scalar"]:
            out = self.annotate(text, *TWO, "--board=board", "--add=equity,strength", flag)
            self.assertTrue(out.splitlines()[1:] == wanted, out[:400])

    def test_an_added_cell_that_holds_the_delimiter_is_quoted(self):
        out = self.annotate("id hand\n1 AsKsQsJs2c\n", "--delimiter= ", "--add=category")
        self.assertEqual(records(out, delimiter=" ")[0]["hand_category"], "high card")

    def test_a_single_hand_meets_a_random_one(self):
        out = self.annotate('{"hand":"AhAd"}\n', "--game=holdem", "--add=equity,strength")
        wanted = {"hand": "AhAd", "hand_equity": 0.852037, "hand_strength": None}
        self.assertEqual(json.loads(out), wanted)

    def test_fractions_that_cannot_be_added(self):
        text = "hand,board\nAsKsQsJs,2c3c4c\n"
        self.fails(2, "strength needs", "annotate", "--game=omaha", "--add=strength", stdin=text)
        text = "hand,board\nAsKs,2c3c4c\n"
        self.fails(2, "a game that has one", "annotate", "--game=high", "--add=equity", stdin=text)

    def test_streets_and_folds(self):
        rows = [
            "1,AsKs,QdQc,2c7d9h,,",
            "2,AhAd,fold,2c7d9h,NA,null",
            "3,S7-S5,QdQc,,,",
            "4,,None,,,",
        ]
        added = [",6304,high card,3940,pair,2", ",3500,pair,,,1", ",,,,,", ",,,,,"]
        header = "id,hero,villain,flop,turn,river"
        names = ",hero_rank,hero_category,villain_rank,villain_category,winners\n"
        text = "\n".join([header, *rows * 50])
        expected = "".join(f"{row}{more}\n" for row, more in zip(rows, added, strict=True))
        self.assertEqual(
            self.annotate(text, *TWO, "--board=flop,turn,river"), header + names + expected * 50
        )

    def test_every_game_gives_what_rank_and_showdown_give(self):
        for game, (size, board_size) in GAMES.items():
            chance = random.Random(game)
            deck = DECK[16:] if "short" in game else DECK
            players = min(23, (len(deck) - board_size) // size)
            deals = []
            for _ in range(70):
                cards = chance.sample(deck, len(deck))
                board = cards[len(deck) - board_size :]
                hands = [cards[seat * size :][:size] for seat in range(players)]
                deals.append(["".join(part) for part in [*hands, board]])
            hi_lo = game.endswith("8")
            fields = ["best", "rank", "description", "category"] + ["low_rank"] * hi_lo
            text = "\n".join(map(",".join, [[f"p{i}" for i in range(players + 1)], *deals]))
            flags = [f"--hand=p{i}" for i in range(players)] + [f"--board=p{players}"] * (
                board_size > 0
            )
            flags += [f"--game={game}", f"--add=winners,{','.join(fields)}"]
            rows = records(self.annotate(text, *flags))
            self.assertEqual(
                list(rows[0])[players + 1 :][: len(fields)], [f"p0_{f}" for f in fields]
            )

            lines = [f"{hand} {deal[-1]}" for deal in deals for hand in deal[:-1]]
            ranked = self.ok(
                "rank", "--game", game, "--explain", "--format=jsonl", stdin="\n".join(lines)
            )
            self.assertEqual(
                [row[f"p{seat}_{f}"] for row in rows for seat in range(players) for f in fields],
                [str(hand[f] or "") for hand in ranked.objects() for f in fields],
            )
            lines = "\n".join("|".join(filter(None, deal)) for deal in deals)
            settled = self.ok("showdown", "--file=-", "--game", game, "--format=jsonl", stdin=lines)
            for key in ["winners", "low_winners"][: 1 + hi_lo]:
                self.assertEqual(
                    [row[key] for row in rows],
                    [" ".join(map(str, o[key])) for o in settled.objects()],
                )

    def test_more_seats_than_one_deck_serves_if_some_fold(self):
        header = ",".join(f"p{i}" for i in range(9))
        row = "AsKsQsJsTs2c2d" + "," * 8 + "2h3h4h5h7d8c9c"
        rows = records(
            self.annotate(f"{header}\n" + f"{row}\n" * 9, *(f"--hand=p{i}" for i in range(9)))
        )
        self.assertEqual(
            {(r["p0_rank"], r["p4_rank"], r["winners"]) for r in rows}, {("1", "", "1")}
        )

    def test_roles_and_the_default_game(self):
        self.assertEqual(
            self.annotate("white,black,board\nAsAh,KsKh,2c7d9h\n", "--add=winners"),
            "white,black,board,winners\nAsAh,KsKh,2c7d9h,2\n",
        )
        self.assertIn(
            "cards_rank,cards_category\nAsKsQsJsTs,1,", self.annotate("cards\nAsKsQsJsTs")
        )
        text = "hole,shared\nAsKs,QsJsTs\nAsKs,Qs\n"
        for flags in [], ["--game=high"]:
            rows = records(self.annotate(text, "--board=shared", *flags))
            self.assertEqual([row["hole_rank"] for row in rows], ["1", ""])

    def test_hands_of_several_columns_and_numbers(self):
        text = "c1,c2,b1,b2,b3,b4\n51,47,43,39,35,\n51.0,47.0,,,,\n,,1,2,3,4\n"
        rows = records(self.annotate(text, "--hand=me=c1,c2", "--board=3-6", "--input=ids"))
        self.assertEqual([row["me_rank"] for row in rows], ["1", "", ""])
        self.assertEqual(
            self.annotate("1;;x\n2;AsKsQsJsTs;y\n", "--hand=2", "--add=rank"),
            "1;;x;\n2;AsKsQsJsTs;y;1\n",
        )

    def test_short_and_long_rows_stay_under_the_header(self):
        text = "id,hand,note\n" + "1,AsKsQsJsTs\n2,AsKsQsJsTs,x,\n3\n" * 20
        rows = records(self.annotate(text))
        self.assertEqual([row["hand_rank"] for row in rows], ["1", "1", ""] * 20)

    def test_a_second_header_is_told_from_a_first_row_without_cards(self):
        for text, ranks in [
            ("hand,pot\n,usd\nAsKsQsJsTs,5\n", ["", "1"]),
            ("hand,name\n(cards),who\nAsKsQsJsTs,bo\n", ["1"]),
            ("hand,name\n,ann\nAsKsQsJsTs,bo\n", ["", "1"]),
            ("hand,pot\n,4\nAsKsQsJsTs,5\n", ["", "1"]),
        ]:
            self.assertEqual([row["hand_rank"] for row in records(self.annotate(text))], ranks)

    def test_the_bytes_of_a_spreadsheet_are_kept(self):
        text = '\ufeffsep=;\r\nid;hand\r\n="007";"As Ks Qs Js Ts"\r\n'
        expected = '\ufeffsep=;\r\nid;hand;hand_rank\r\n="007";"As Ks Qs Js Ts";1\r\n'
        self.assertEqual(self.annotate(text, "--add=rank"), expected)
        self.assertEqual(self.annotate(text.encode("utf-16-le"), "--add=rank"), expected[1:])
        latin = self.ok("annotate", "--add=rank", stdin=b"name,hand\nJos\xe9,AsKsQsJsTs\n")
        self.assertEqual(latin.raw, b"name,hand,hand_rank\nJos\xe9,AsKsQsJsTs,1\n")

    def test_json_lines_get_keys(self):
        text = '{"hero": "AsAh"}\n{"hero":["As","Ah"],"villain":"KsKh","board":"2c7d9h"} \n{}\n'
        flags = (*TWO, "--board=board", "--add=rank,winners")
        objects = [json.loads(line) for line in self.annotate(text, *flags).splitlines()]
        self.assertEqual(
            [(o["hero_rank"], o["villain_rank"], o["winners"]) for o in objects],
            [(None, None, None), (3500, 3720, "1"), (None, None, None)],
        )
        marked = run("annotate", *flags, "--on-error=mark", stdin=text + '{"hero": "Zz"}\n"cut\n')
        self.assertEqual([o.get("input") for o in marked.objects() if o["error"]], [None, '"cut'])

    def test_bad_rows(self):
        good = "AsAh,KsKh,2c7d9h"
        for bad, words in [
            ("AsAh,AsKh,", ":42:6: As is in both hands\n"),
            ("AsAs,,", "As appears twice"),
            (",,2c2c3d", "2c appears twice"),
            ("As,KsKh,2c7d9h", "hands of 1 and 2 cards"),
            ("AsAhAd,,2c7d9h", "a hand of 3"),
            ("AsAh,KsKh,2c7d9h3c4c5c", "a board of 6"),
            ("AsAh fold,KsKh,", "both cards and 'fold'"),
            ("=cmd(),KsKh,", "'=cmd' is not a card"),
        ]:
            text = "hero,villain,board\n" + f"{good}\n" * 40 + f"{bad}\n" + f"{good}\n" * 40
            flags = ("annotate", *TWO, "--board=board")
            self.assertEqual(self.fails(1, words, *flags, stdin=text).out.count("\n"), 41)
            self.assertEqual(run(*flags, "--on-error=skip", stdin=text).out.count("\n"), 81)
            rows = records(self.fails(1, "1 invalid", *flags, "--on-error=mark", stdin=text).out)
            self.assertEqual(
                [bool(row["error"]) for row in rows], [False] * 40 + [True] + [False] * 40
            )
            self.assertEqual((rows[40]["hero"], rows[40]["winners"]), (bad.split(",")[0], ""))
            self.assertNotIn(rows[40]["error"][0], "=+-@")
        self.fails(
            1,
            "2c is not in the deck",
            "annotate",
            "--game=short-deck",
            stdin="hand\n" + "AsAh\n" * 9 + "2c7d\n",
        )

    def test_no_added_name_is_a_formula(self):
        for name in "=1+1", "@x", "+a", "-a":
            rows = records(self.annotate(f"{name}\nAsKsQsJsTs\n", f"--hand={name}", "--add=rank"))
            self.assertEqual(list(rows[0]), [name, f"'{name}_rank"])

    def test_several_files_have_one_header(self):
        one, two = (self.file(f"id,hand\n{i},AsKsQsJsTs", f"{i}.csv") for i in (1, 2))
        expected = "id,hand,hand_rank\n1,AsKsQsJsTs,1\n2,AsKsQsJsTs,1\n"
        self.assertEqual(self.ok("annotate", "--add=rank", one, self.file(""), two).out, expected)
        self.fails(
            1, "differ from the first file", "annotate", one, self.file("hand,id\nAsKsQsJsTs,3\n")
        )

    def test_shards_threads_and_kernels_change_nothing(self):
        rows = (
            f'{i},"a\r\n,b",{DECK[i % 40]}As,KsKh,QsJsQh{"Ac" * (i % 2)}\r\n' for i in range(30000)
        )
        path = self.file(
            "id,note,hero,villain,board\r\n"
            + "".join(rows).replace("Js,", "2c,").replace("JsAs", "2cAs")
        )
        flags = ("annotate", *TWO, "--board=board", path)
        whole = self.ok(*flags, "--threads=1").raw
        self.assertEqual(len(records(whole.decode())), 30000)
        for kernel in kernels()[:-1]:
            self.assertTrue(self.ok(*flags, "--threads=7", "--kernel", kernel).raw == whole)
        self.assertTrue(
            b"".join(self.ok(*flags, f"--shard={k}/5").raw for k in range(1, 6)) == whole
        )

    def test_mistakes_in_usage(self):
        text = "hero,villain,hero_rank,error\nAsKsQsJsTs,2c3d5h7s9c,,\n"
        for words, *flags in [
            ("already has a column 'hero_rank'", "--hand=hero"),
            ("already has a column 'error'", "--hand=villain", "--on-error=mark"),
            ("two hands would each add", "--hand=a=hero", "--hand=a=villain"),
            ("no header with a column named hand",),
            ("the header has hero, villain", "--hand=heroe"),
            ("needs omaha8 or stud8", "--hand=villain", "--add=low_rank"),
            ("'odds' cannot be added", "--add=odds"),
            ("listed twice", "--hand=hero", "--hand=hero"),
            ("at most 23", *(f"--hand={i}" for i in range(1, 25))),
        ]:
            self.assertEqual(self.fails(2, words, "annotate", *flags, stdin=text).out, "")


if __name__ == "__main__":
    unittest.main()
