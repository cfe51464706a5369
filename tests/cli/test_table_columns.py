"""Which columns are taken, and what the notes and --dry-run say about it."""

import itertools
import json
import re
import shlex
import unittest

from support import Case, run
from table_oracle import DELIMITERS, JSON_FORMS, make_table, rounds

ROYAL = "AsKsQsJsTs"
RANK = ["annotate", "--add", "rank"]
COMMANDS = {"annotate": 2, "compare": 2, "rank": 1, "showdown --file -": 2}
ODD_NAMES = ["my cards", "it's", 'a "b"', "$(x) `y`", "a\\b", "a=b", "a,b", "7", "1-2", "--game"]
CONTROL_NAMES = ["a\x1b[2Jb", "a\nb", "a\rb", "a\x07b", "a\x7fb", "a\x9bb"]


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def split(flags):
    """As a shell does. shlex does not know $'...', which holds octal escapes."""

    def plain(match):
        raw = re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), match[1].encode())
        return shlex.quote(raw.decode())

    return shlex.split(re.sub(r"(?<!\S)\$'([^']*)'", plain, flags))


class Keys(Case):
    def test_the_order_among_keys_is_that_of_any_row(self):
        both = '{"hole":"AhAd","cards":"AsKs","flop":"QsJsTs"}\n'
        one = '{"hole":"AsKs","flop":"QsJsTs"}\n'
        for text in both + one, one + both:
            result = self.ok(*RANK, stdin=text)
            self.assertEqual([list(row.values())[-1] for row in result.objects()], [1, 1])
            self.assertRegex(result.err, "'hole' holds cards.* use --hand hole --board flop\n")

    def test_mistyped_cards_do_not_give_way_to_another_key(self):
        good = '{"hand":"AhAd","flop":"QsJsTs"}\n'
        for bad in [
            '{"hand":"AhAd","flop":"QsJsTs","board":"2c3c4x"}',
            '{"hand":"AhAd","flop":"QsJsTs","board":["2c","3c","4x"]}',
            '{"hand":"AsKx","cards":"2h2d","flop":"QsJsTs"}',
        ]:
            for count in 0, 1, 2000:
                with self.subTest(bad=bad, count=count):
                    text = f"{good * count}{bad}\n{good * 2000}"
                    self.fails(1, f"<stdin>:{count + 1}:", *RANK, stdin=text)

    def test_objects_without_hands_are_never_titles(self):
        for count in 1000, 1020:
            text = '{"a":1}\n' * count + f'{{"hand":"{ROYAL}"}}\n'
            self.fails(2, "none of the first 1000 objects", *RANK, stdin=text)

    def ranks(self, *flags, objects):
        text = "".join(json.dumps(item) + "\n" for item in objects)
        return [item["h_rank"] for item in self.ok(*RANK, *flags, stdin=text).objects()]

    def test_nested_values(self):
        for path, item in [
            ("hero.cards", {"cards": "x", "hero": {"name": "cards", "cards": ROYAL}}),
            ("seats.0", {"seats": [ROYAL, "x"]}),
            ("seats.1", {"seats": [["x", "],"], ["As", "Ks", "Qs", "Js", "Ts"]]}),
            ("a.1.b", {"a": [{"b": "x"}, {"c": {"b": "x"}, "b": ROYAL}]}),
            ("a.0", {"a": {"0": ROYAL}}),
        ]:
            with self.subTest(path):
                objects = [{"id": 1}, item, {path.split(".")[0]: None}]
                self.assertEqual(
                    self.ranks("--hand", f"h={path}", objects=objects), [None, 1, None]
                )
                result = self.ok("rank", "--columns", path, stdin=json.dumps(item))
                self.assertEqual(result.out, "1\tstraight flush\n")

    def test_a_top_level_key_of_that_very_name_comes_first(self):
        members = [("hero.cards", ROYAL), ("hero", {"cards": "2c3d4h5s7c"})]
        objects = [dict(members), dict(members[::-1])]
        self.assertEqual(self.ranks("--hand", "h=hero.cards", objects=objects), [1, 1])

    def test_a_key_may_first_come_late_among_large_objects(self):
        for before in [990, 999]:
            objects = [{"pad": "x" * 5000}] * before + [{"mine": ROYAL}]
            self.assertEqual(self.ranks("--hand", "h=mine", objects=objects), [None] * before + [1])

    def test_cards_as_objects_are_named_as_the_cause(self):
        card = {"rank": "A", "suit": "s"}
        for command, value in itertools.product(COMMANDS, [card, [card] * 5]):
            item = {"hand": value} if command == "rank" else {"black": value, "white": ROYAL}
            with self.subTest(command, value=value):
                self.fails(1, "is a JSON object", *command.split(), stdin=json.dumps(item))


class Choices(Case):
    def test_a_fixed_board_is_the_board_of_every_row(self):
        for board in ["QsJsTs", "Qs Js Ts", "Qs,Js,Ts", "QsJsTs2c3d"]:
            with self.subTest(board):
                result = self.ok(*RANK, "--board", board, stdin="id,hand\n1,AsKs\n2,-\n3,9s8s\n")
                self.assertEqual(result.out, "id,hand,hand_rank\n1,AsKs,1\n2,-,\n3,9s8s,3\n")
                result = self.ok(*RANK, "--board", board, stdin='{"hand":"AsKs"}\n')
                self.assertEqual(result.objects()[0]["hand_rank"], 1)

    def test_a_fixed_board_must_be_valid_with_each_hand(self):
        self.fails(1, "<stdin>:3:", *RANK, "--board", "QsJsTs", stdin="hand\nAsKs\nQs2c\n")
        for board in ["QsQsTs", "QsJsTx", "QsJsTs2c3c4c"]:
            self.assertNotEqual(run(*RANK, "--board", board, stdin="hand\nAsKs\n").status, 0, board)

    def test_a_column_comes_before_the_cards_that_its_name_spells(self):
        result = self.ok(*RANK, "--board", "2c7d9h", stdin="hand,2c7d9h\nAsKs,QsJsTs\n")
        self.assertEqual(result.out.splitlines()[1], "AsKs,QsJsTs,1")

    def test_two_card_hands_make_holdem_the_default(self):
        for first in ["AsKs", "-", "AK", "As"]:
            for text in [
                f"id,hand\n1,{first}\n2,7c2d\n",
                f'{{"hand":"{first}"}}\n{{"hand":"7c2d"}}\n',
            ]:
                with self.subTest(text):
                    flags = ["annotate", "--add", "equity", "--on-error", "mark"]
                    result = run(*flags, stdin=text)
                    self.assertIn("0.3458", result.out)
                    self.assertEqual(result.out, run(*flags, "--game", "holdem", stdin=text).out)
        self.assertIn(f"{ROYAL},1", self.ok(*RANK, stdin=f"id,hand\n1,-\n2,{ROYAL}\n").out)

    def test_a_uci_card_lies_in_two_named_columns(self):
        names = "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5"
        words = ["rank", "--input", "uci", "--columns", names]
        result = self.ok(*words, stdin=f"{names},hand\n1,1,1,13,1,12,1,11,1,10,9\n")
        self.assertEqual((result.out, result.err), ("1\tstraight flush\n", ""))
        self.fails(1, "'C1'", *words, stdin=f"{names},hand\n1,,,13,1,12,1,11,1,10,9\n")

    def test_a_uci_class_named_hand_is_not_the_hand(self):
        names = ",".join(f"S{n},C{n}" for n in range(1, 6))
        text = f"{names},hand\n1,10,1,11,1,13,1,12,1,1,9\n1,2,2,2,3,5,4,7,1,9,1\n"
        lines = self.ok("annotate", "--input", "uci", "--add", "category", stdin=text).out
        found = [line.split(",")[-1] for line in lines.splitlines()[1:]]
        self.assertEqual(found, ["straight flush", "pair"])

    def test_a_cell_of_several_quoted_lists(self):
        for header, row in itertools.product(
            ["", "id,cards\n"], ['"As,Ks" "Qs,Js,Ts"', '"As Ks"  "Qs Js Ts"']
        ):
            with self.subTest(header=header, row=row):
                result = self.ok(
                    "rank",
                    "--game",
                    "holdem",
                    "--columns",
                    "2",
                    stdin=f"{header}1,{row}\n2,{row}\n",
                )
                self.assertEqual(result.out, "1\tstraight flush\n" * 2)

    def test_quotes_escaped_as_spark_does_are_read_or_named(self):
        for cell in ['"say \\"hi\\", then go"', '"\\"hi\\""', '"[\\"a\\",\\"b\\"]"']:
            with self.subTest(cell):
                result = run("rank", stdin=f"remark,hand\n{cell},{ROYAL}\n")
                if result.status == 0:
                    self.assertEqual(result.out, "1\tstraight flush\n")
                else:
                    self.assertIn("Spark", result.err)


class Notes(Case):
    def offers(self, result, name):
        note = re.search(f"column '{name}' holds cards.* use (.*)", result.err)
        self.assertTrue(note, result.err)
        return [split(flags) for flags in note[1].split(" or ")]

    def check(self, words, text, name):
        """One of the note's offers runs, drops no other column, and finds a flaw in this one."""
        offers = self.offers(self.ok(*words, stdin=text), name)
        tried = [(flags, run(*words, *flags, stdin=text)) for flags in offers]
        working = [(flags, result) for flags, result in tried if result.status == 0]
        self.assertTrue(working, [(flags, result.err) for flags, result in tried])
        for flags, result in working:
            kept = "board" if "--columns other" in " ".join(flags) else "hand|board"
            self.assertNotRegex(result.err, f"column '({name}|{kept})'", flags)
            self.fails(1, "not a card", *words, *flags, stdin=text.replace("3h", "3x"))

    def test_streets_beside_a_board(self):
        self.check(RANK, "hand,board,turn,river\nQhQd,2c7d9h,3h,Qc\n", "turn")
        self.check(RANK, "hand,board,turn,river\nQhQd,2c7d9h,Qs,3h\n", "river")

    def test_a_board_that_was_not_chosen(self):
        words = ["annotate", "--hand", "hero", "--game", "holdem", "--add", "equity"]
        self.check(words, "hero,board\n7c2d,7h7d3h\n", "board")
        self.check(words, '{"hero":"7c2d","board":"7h7d3h"}\n', "board")

    def test_a_further_hand_or_card_in_each_command(self):
        for words, text in [
            (RANK, "hand,board,other\nAsKs,2c7d9h,3h3d\n"),
            (RANK, "hand,board,other\nAsKs,2c7d9h,3h\n"),
            (RANK, "hand,other\nAsKs,2c7d3h\n"),
            (["rank"], f"hand,other\n{ROYAL},3h\n"),
            (["rank"], f"hand,other\n{ROYAL},2c7d9hJc3h\n"),
            (["rank", "--game", "holdem"], "hand,board,other\nAsKs,2c7d9h,3h\n"),
            (["compare", "--game", "holdem"], "black,white,board,other\nAsKs,QdQc,2c7d9h,3h\n"),
            (
                ["compare", "--game", "holdem"],
                "black,white,board,other\nAsKs,QdQc,2c7d9hJcTc,3h3d\n",
            ),
            (["showdown", "--file", "-"], "black,white,board,other\nAsKs,QdQc,2c7d9h,3h3d\n"),
        ]:
            with self.subTest(words=words, text=text):
                self.check(words, text, "other")

    def test_cards_are_found_in_any_spelling_and_any_row(self):
        faces = "two three four five six seven eight nine ten jack queen king ace deuce".split()
        spellings = [f"{face} of hearts" for face in [*faces, "2", "10", "K"]]
        spellings += ["2h", "10h", "H10", "hK", "hKsQ", "2h3d", "2h 3d", "KhAd", "2-of-clubs"]
        spellings += ["K_of_clubs", "2\u2665", "10\u2665", "\u2665K", "\U0001f0b1", " 2h", "[2h]"]
        spellings += ['"2h,3d"', "\"['10h']\"", "(two of clubs)", "Jk", "joker", "JkAs"]
        for cards in spellings:
            for before, end in (0, "\n"), (300, "\n"), (300, "\r\n"):
                with self.subTest(cards=cards, before=before, end=end):
                    others = ["1234"] * before + [cards] + ["10.25"] * 300
                    rows = ["a,hand,b"] + [f"{other},{ROYAL},{other}" for other in others]
                    result = self.ok("rank", "--game", "joker", stdin=end.join(rows) + end)
                    self.assertEqual(re.findall("column '(.)' holds cards", result.err), ["a", "b"])

    def test_odd_names_stay_text_and_can_be_taken(self):
        for name in ODD_NAMES + CONTROL_NAMES:
            with self.subTest(name):
                text = f"hand,{quoted(name)}\n{ROYAL},2c7d9hJc3h\n"
                self.assertTrue(self.ok(*RANK, stdin=text).err.removesuffix("\n").isprintable())
                self.check(RANK, text, ".*")


class DryRun(Case):
    def plan(self, *words, **options):
        lines = self.ok(*words, "--dry-run", **options).out.removesuffix("\n").split("\n")
        self.assertTrue(all(line.isprintable() for line in lines), lines)
        return {key: value.strip() for key, value in (line.split(":", 1) for line in lines)}

    def same_with_its_flags(self, words, text, choice=()):
        flags = split(self.plan(*words, *choice, stdin=text)["flags"])
        usual, told = run(*words, *choice, stdin=text), run(*words, *flags, stdin=text)
        self.assertNotEqual(usual.out, "", usual.err)
        self.assertEqual((told.status, told.out), (usual.status, usual.out), (flags, told.err))

    def test_it_tells_how_the_file_would_be_read(self):
        for command, hands in COMMANDS.items():
            names, cards = [("hand", "AsKs"), ("black;white", "AsKs;QdQc")][hands - 1]
            text = f"Friday's game\nid;{names};flop;turn;river\n1;{cards};2c7d9h;Js;3c\n"
            plan = self.plan(*command.split(), "--game", "holdem", stdin=text.encode("utf-16"))
            owed = {"delimiter": ";", "header": "line 2", "game": "holdem", "ignored": "id"}
            owed |= {"board": "flop, turn, river", "hand 1": names.split(";")[0]}
            self.assertEqual({key: plan[key] for key in owed}, owed)
            self.assertIn("UTF-16", plan["encoding"])
            self.assertRegex(plan["sizes"], f"{hands} hands? of 2, board of 5")

    def test_a_free_form_row_in_a_table_gives_the_sizes(self):
        text = "black,white\n2H 3D 5S 9C KD 2C 3H 4S 8C AH\n"
        self.assertEqual(self.ok("compare", stdin=text).out, "White wins.\n")
        plan = self.plan("compare", stdin=text)
        self.assertEqual(plan["sizes"], "2 hands of 5, board of 0")

    def test_it_scores_nothing_and_leaves_the_output_file_alone(self):
        for command, hands in COMMANDS.items():
            text = ["id,hand\n1,{0}\n2,AK\n", "id,black,white\n1,{0},2c2d3c3d4h\n2,AK,AK\n"][
                hands - 1
            ]
            kept = self.file("earlier results")
            result = self.ok(*command.split(), "--dry-run", "-o", kept, stdin=text.format(ROYAL))
            self.assertNotRegex(result.out, "flush|wins")
            self.assertEqual(kept.read_text(), "earlier results", command)

    def test_its_flags_say_the_same_for_seeded_tables(self):
        for (command, hands), seed in itertools.product(COMMANDS.items(), range(rounds(30))):
            form = (DELIMITERS + JSON_FORMS)[seed % 5]
            with self.subTest(command, seed=seed, form=form):
                table = make_table(seed, hands=hands, ragged=form in DELIMITERS)
                words = [*command.split(), "--on-error", "mark", *["--mixed"] * (seed % 2)]
                self.same_with_its_flags(words, table.text(form))

    def test_its_flags_say_the_same_for_other_layouts(self):
        for words, choice, text in [
            (RANK, [], f"Title\n\nname;hand\nwho;five cards\nann;{ROYAL}\n"),
            (RANK, [], f"sep=;\nname;hand\nann;{ROYAL}\n"),
            (RANK, [], f"# remark\nHAND,id\n{ROYAL},1\nHAND,id\n{ROYAL},2\n"),
            (RANK, [], f"hand,hand\n3,{ROYAL}\n"),
            (RANK, [], "hand,flop1,flop2,flop3\nAsKs,Qs,Js,Ts\n"),
            (RANK, ["--board", "Qs Js Ts"], "hand\nAsKs\n"),
            (RANK, ["--hand", "me=1,2", "--board", "3-5"], "As,Ks,Qs,Js,Ts\n"),
            (RANK, [], '{"hand":"AsKs"}\n{"hand":"AsKs","board":"QsJsTs"}\n'),
            (["rank"], [], f"Title\n{ROYAL}\n"),
            (["rank"], [], "id,hand,board\n1,AsKs,QsJsTs\n"),
            (["showdown", "--file", "-"], [], "black,white,board,ante\nAsKs=5,2c2d=5,QsJsTs,3\n"),
        ]:
            with self.subTest(text):
                self.same_with_its_flags(words, text, choice)

    def test_odd_names_stay_text(self):
        for name in ODD_NAMES + CONTROL_NAMES:
            with self.subTest(name):
                text = f"id,{quoted(name)},{quoted(name + '!')}\n1,{ROYAL},2c\n"
                self.same_with_its_flags(["rank"], text, ["--header", "1", "--columns", "2"])
                self.same_with_its_flags(RANK, text, ["--header", "1", "--hand", "2"])


if __name__ == "__main__":
    unittest.main()
