"""handrank showdown --file."""

import random
import unittest

from support import Case, run

LINE = "Ah5s=150 | KdKc=200 | 5d6c=50 | fold=70 | 2c3d4hKs9d"
ROW = "3\t220,50,200,0\ta straight, six high, beats a straight, five high\n"
DECK = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]


def random_lines(count, hand_size):
    chance = random.Random(1)
    for _ in range(count):
        cards = iter(chance.sample(DECK, len(DECK)))
        hands = [
            "".join(next(cards) for _ in range(hand_size)) for _ in range(chance.randint(2, 6))
        ]
        players = [f"{hand}={chance.randrange(100)}" for hand in [*hands, "fold"]]
        yield " | ".join([*players, "".join(next(cards) for _ in range(5))])


class ShowdownFile(Case):
    def rows(self, text, *flags):
        return self.ok("showdown", "--file", "-", *flags, stdin=text).out

    def test_every_spelling_gives_the_same_row(self):
        for text in [
            LINE,
            "Ah5s=150|KdKc=200|5d6c=50|FOLD=70|2c3d4h Ks 9d",
            "Ah5s=150 KdKc=200 5d6c=50 fold=70 | 2c3d 4hKs 9d",
            "Ah 5s = 150 | Kd, Kc = 200 | [5d 6c]=50.0 | fold =70 | Board: 2c 3d 4h Ks 9d # a|b",
            "| A♥5♠=150 | KdKc=200 | 5d6c=50 | fold=70 | 2c3d4hKs9d |",
            '"Ah 5s=150";"Kd,Kc=200";5d6c=50;fold=70;2c3d4hKs9d;',
            f"\ufeffFriday's game\r\none|two|three|four|board\r\n\r\n# note\r\n{LINE}\r\n\r\n",
            LINE.encode("utf-16"),
        ]:
            self.assertEqual(self.rows(text), ROW, text)

    def test_the_hands_choose_the_default_game(self):
        self.assertEqual(self.rows("Ac2d3h4s5c | 2c2h7h8s9c"), "1\t-\ta straight beats a pair\n")
        self.fails(1, "try --game omaha", "showdown", "--file=-", stdin="AsKs5d7c | Ts7d8h4s2c")

    def test_a_last_player_who_could_be_a_board_gets_a_note(self):
        text = "AsKs5d7c2h | 2d3d4h5h9s | Ts7d8h4s2c\n"
        self.assertIn("--game omaha", run("showdown", "--file=-", stdin=text).err)
        for game in "omaha", "high":
            self.assertEqual(run("showdown", "--file=-", f"--game={game}", stdin=text).err, "")

    def test_antes_are_a_field_but_no_seat(self):
        for text in [
            "antes=100 | AsAh=500 | KsKh=2000 | muck=2000 | 2c7d9hJs3c",
            "AsAh=500 | Antes = 100 | KsKh=2000 | MUCK=2000 | 2c7d9hJs3c",
            "| AsAh=500 KsKh=2000 fold=2000 | 2c7d9hJs3c | ante= 100 |",
            "AsAh=500;KsKh=2000;fold=2000;antes =100;2c7d9hJs3c # antes=5",
            "p1,p2,p3,extra,board\nAsAh=500,KsKh=2000,fold=2000,antes=100,2c7d9hJs3c",
        ]:
            self.assertEqual(self.rows(text).split("\t")[:2], ["1", "1600,3000,0"], text)
        for message, field in [
            ("field of their own", "antes=1,000"),
            ("field of their own", "fold=1 antes=1"),
            ("is not an amount", "antes="),
            ("is not an amount", "antes=1.5k"),
            ("given twice", "antes=1 | antes=2"),
        ]:
            text = f"AsAh=5 | {field} | KsKh=5 | 2c7d9h"
            self.fails(1, message, "showdown", "--file=-", stdin=text)

    def test_a_column_of_antes_gives_them(self):
        a, b, board = "AsAh=500", "KsKh=500", "2c7d9hJs3c"
        members = f'"black": "{a}", "white": "{b}", "board": "{board}"'
        for text, *flags in [
            (f"black,white,board,antes\n{a},{b},{board},100",),
            (f"black,white,board,ante,Antes\n{a},{b},{board},50,antes=100",),
            (f"black,white,board,note\n{a},{b},{board},antes = 100",),
            (f'p1;Ante;p2;board\n{a};"100";{b};{board}',),
            (f"id,p1,p2,antes,cards\n7,{a},{b},100,{board}",),
            (f"x,y,antes,board\n{a},{b},100,{board}", "--columns=x,y,board"),
            (f"x,y,antes,board\n{a},{b},100,{board}", "--columns=1-4"),
            (f'{{{members}, "antes": 100}}',),
        ]:
            self.assertEqual(self.rows(text, *flags).split("\t")[:2], ["1", "1100,0"], text)
        header = "p1,antes,p2,board\n"
        for row, paid in (f"{a},,{b}", "1000,0"), (f"{a},NA,{b}", "1000,0"), ("AsAh,0.5,KsKh", "-"):
            self.assertEqual(self.rows(f"{header}{row},{board}").split("\t")[:2], ["1", paid], row)
        for message, text in [
            (
                ":3:11: '1,000' is not an amount",
                f'{header}{a},5,{b},{board}\n{a},"1,000",{b},{board}',
            ),
            ("given twice", f"black,white,board,antes,x\n{a},{b},{board},1,antes=2"),
        ]:
            self.fails(1, message, "showdown", "--file=-", stdin=text)

    def test_a_slash_stands_between_boards(self):
        row = (
            "1/2\t101,100,0\ta pair of aces beats a pair of kings / three of a kind beats a pair\n"
        )
        for boards in "2c7d9hJs3c/2c7d9hKd4s", "2c 7d 9h Js 3c / [2c 7d 9h] Kd 4s":
            self.assertEqual(self.rows(f"AsAh=100 | KsKh=100 | fold=1 | {boards}"), row)
        row = self.rows("As2s9c9d | KhKcTcTd | 3c4d5h / KsQdJd", "--game=omaha8")
        self.assertEqual(row.split("\t")[:3], ["1/2", "1/-", "-"])

    def test_short_deck_has_a_board_if_its_hands_are_two_cards(self):
        text = "AsAh | KsKh | 6c7d9h\nAh6c7d8s9h | Jh9s8h7h6h\n"
        rows = self.rows(text, "--game=short-deck", "--mixed").splitlines()
        self.assertEqual([row.split("\t")[2][:10] for row in rows], ["a pair of ", "a straight"])

    def test_hi_lo_adds_a_column(self):
        text = "Ac2dKcKd | As2sQcQh | 4s8c7hQdJc\nAc2dKcKd | As2sQcQh | 9s8c7hQdJc\n"
        rows = self.rows(text, "--game=omaha8").splitlines()
        self.assertEqual([row.split("\t")[:2] for row in rows], [["2", "1,2"], ["2", "-"]])

    def test_a_line_gives_what_the_command_line_gives(self):
        lines = list(random_lines(10, 4))
        flags = ("showdown", "--game=omaha8", "--format=jsonl")
        results = self.ok(*flags, "--file=-", stdin="\n".join(lines)).objects()
        for number, (line, result) in enumerate(zip(lines, results, strict=True), 1):
            *players, board = line.split(" | ")
            [alone] = self.ok(*flags, "--board", board, *players).objects()
            self.assertEqual(result, {"line": number, **alone})

    def test_output_never_depends_on_threads_kernel_or_shards(self):
        path = self.file("\n".join(list(random_lines(1000, 2)) * 40))
        flags = ("showdown", "--file", path, "--format=jsonl")
        whole = self.ok(*flags, "--threads=1").raw
        self.assertEqual(whole.count(b"\n"), 40000)
        self.assertTrue(self.ok(*flags, "--threads=5", "--kernel=scalar").raw == whole)
        self.assertTrue(b"".join(self.ok(*flags, f"--shard={k}/3").raw for k in (1, 2, 3)) == whole)

    def test_errors_give_the_line_and_the_column(self):
        for words, bad in [
            (":2:10: player 2: As is also in player 1's hand", "AsAh | KdAs | 2c3d4h5h6h"),
            (":2:15: the board: 2 cards", "AsAh | KdKc | 2c3d"),
            (
                ":2:15: found a board of 4 cards, but the first line of data",
                "AsAh | KdKc | 2c3d4h5h",
            ),
            (":2:10: the field before this one is empty", "AsAh | | KdKc | 2c3d4h5h6h"),
            (":2:2: the field before this one is empty", ",KdKc,2c3d4h5h6h"),
            (":2:10: found a player where the board should be", "AsAh=5 | KdKc=5"),
            (":2:8: player 1: nothing may follow the chips", "AsAh=1,000 | 2c3d4h5h6h"),
            (":2:5: player 1: the chips are missing", "AsAh= | 2c3d4h5h6h"),
            ("end the line with '|' and the board", "AsAh KdKc"),
            ("more than 64 seats", "fold|" * 70),
            ("too many words for a showdown", "As " * 1000),
        ]:
            result = self.fails(1, words, "showdown", "--file=-", stdin=f"{LINE}\n{bad}\n{LINE}\n")
            self.assertEqual(result.out, ROW)

    def test_a_first_line_with_chips_is_never_a_title(self):
        text = f"AsAh=5 | Kd=5 | 2c3d4\n{LINE}"
        self.fails(1, "<stdin>:1:17: the board: '2c3d4' is not", "showdown", "--file=-", stdin=text)

    def test_an_omaha_hand_is_not_taken_for_a_missing_board(self):
        flags = ("showdown", "--file=-", "--game=omaha")
        self.fails(1, "whose board is missing", *flags, stdin="AsKs5d7c,2h3h4h5h,")

    def test_bad_lines_are_marked_or_skipped(self):
        path = self.file(f"{LINE}\nAsAs | 2c3d4h5h6h\n{LINE}\n")
        out = self.folder / "out.txt"
        flags = ("showdown", "--file", path)
        self.fails(1, "As appears twice", *flags, "-o", out)
        self.assertFalse(out.exists())
        self.fails(1, "1 invalid line was marked", *flags, "--on-error=mark", "-o", out)
        self.assertEqual(out.read_text(), f"{ROW}Invalid.\n{ROW}")
        self.assertEqual(self.fails(1, "skipped", *flags, "--on-error=skip").out, ROW * 2)
        marked = self.fails(1, "marked", *flags, "--on-error=mark", "--format=jsonl").objects()
        self.assertEqual([(o["line"], o["winners"]) for o in marked], [(1, [3]), (2, []), (3, [3])])

    def test_mistakes_in_usage(self):
        path = self.file(LINE)
        self.fails(2, "would overwrite", "showdown", "--file", path, "-o", path)
        self.fails(2, "cannot be used together", "showdown", "--file", path, "--board=2c3d4h")
        self.fails(2, "cannot be used with players", "showdown", "--file", path, "AsAh")
        self.fails(2, "--shard needs --file", "showdown", "--shard=1/2", "AsKsQsJsTs")
        self.fails(3, "cannot open", "showdown", "--file", self.folder / "missing")


if __name__ == "__main__":
    unittest.main()
