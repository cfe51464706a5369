"""Tables in compare, rank and showdown: cells first, and only the chosen ones as cards."""

import unittest

from support import Case, run

ROYAL, JUNK, DEUCES = "As Ks Qs Js Ts", "2c 3d 5h 7s 9c", "2c 2d 5h 7s 9c"


class TableCase(Case):
    def both_ways(self, text, *flags):
        """The result from a file, which a pipe must give too."""
        result = run(*flags, self.file(text))
        piped = run(*flags, "-", stdin=text)
        self.assertEqual((piped.status, piped.out), (result.status, result.out), text)
        return result

    def firsts(self, text, *flags, status=0):
        result = self.both_ways(text, *flags)
        self.assertEqual(result.status, status, f"{text!r}: {result.err}")
        return [line.split()[0] for line in result.out.splitlines()]

    def ranks(self, text, *flags, status=0):
        return [int(rank) for rank in self.firsts(text, "rank", *flags, status=status)]

    def refuses(self, words, text, *flags, status=1):
        result = self.both_ways(text, *flags)
        self.assertEqual(result.status, status, result.err)
        self.assertIn(words, result.err)
        return result


class Delimiters(TableCase):
    def test_other_delimiters_within_a_cell_are_text(self):
        for delimiter in ",;\t":
            for other in set(",;\t") - {delimiter}:
                for header in [], [["note", "a", "b"]]:
                    for notes in (f"12{other}50", "10"), ("10", f"12{other}50"):
                        rows = header + [[note, ROYAL, JUNK] for note in notes]
                        text = "".join(delimiter.join(row) + "\n" for row in rows)
                        if header or notes[0] == "10":
                            self.assertEqual(self.ranks(text, "--columns=3"), [7438] * 2)

    def test_without_a_header_the_valid_reading_wins(self):
        self.assertEqual(self.ranks(f"12,50;{ROYAL};{JUNK}\n", "--columns=3"), [7438])

    def test_a_stated_delimiter(self):
        self.assertEqual(self.ranks(f"sep=|\nx,y|hand\n1,2|{JUNK}\n"), [7438])
        self.assertEqual(self.ranks(f"a,b|{JUNK}\n", "--columns=2", "--delimiter=|"), [7438])
        self.assertEqual(self.ranks("My hands\na\tb\nAs Ks\tQs Js Ts\n", "--delimiter=tab"), [1])
        self.fails(2, "cannot be a delimiter", "rank", "--delimiter=A")

    def test_two_delimiters_that_give_different_cards(self):
        line = f"x,{ROYAL},y;{JUNK};z\n"
        self.refuses(":1:1: the delimiter could be ',' or ';'", line * 3, "rank", "--columns=2")
        self.assertEqual(self.ranks(f"{line}x;{DEUCES};z\n", "--columns=2"), [7438, 6157])

    def test_lines_that_mix_delimiters_are_still_read(self):
        self.assertEqual(self.ranks("7\tAs,Ks;Qs,Js,Ts\n", "--columns=2-6"), [1])
        text = f"1,{ROYAL}\n2;{JUNK}\n"
        self.assertEqual(self.ranks(text, "--columns=2"), [1, 7438])

    def test_commas_within_parts_and_spaces_between_them(self):
        text = "Qc,8c,As,9s,7c Js,Th,Qs,Jd,Kh Jc,Kd,8d 9c Ks\n"
        self.assertEqual(self.firsts(text, "compare", "--game=omaha"), ["White"])


class Quotes(TableCase):
    def test_line_breaks_inside_and_quotes_within_text(self):
        for end in "\n", "\r\n", "\r":
            rows = ["id,note,hand", f'1,"a,{end}""b""{end}",{ROYAL}', f'2,5" chip,{JUNK}', "3,x,Zz"]
            result = self.refuses(":6:5: 'Zz'", end.join(rows), "rank", "--format=jsonl")
            self.assertEqual(
                [(o["line"], o["rank"]) for o in result.objects()], [(2, 1), (5, 7438)]
            )

    def test_a_quote_after_spaces_starts_a_cell(self):
        text = f'id, note, hand\n1, "a,\nb", {ROYAL}\n2,  "c\n", {JUNK}\n'
        self.assertEqual(self.ranks(text), [1, 7438])

    def test_a_fault_after_a_line_break_has_its_own_line(self):
        self.refuses(":4:4: 'Zz'", f'note,hand\nx,{JUNK}\n"a\nb",Zz\n', "rank")

    def test_a_quote_that_does_not_close(self):
        start = f'note,hand\nx,{ROYAL}\n"oops,{JUNK}\n'
        for rows, words in (3, "never closed"), (80000, "not closed within 1 MiB"):
            for policy in "stop", "mark":
                text = start + f"x,{JUNK}\n" * rows
                result = self.refuses(
                    f":3:1: this quote is {words}", text, "rank", "--on-error", policy
                )
                self.assertEqual(result.out, "1\tstraight flush\n")

    def test_a_stray_quote_swallows_no_rows_in_silence(self):
        text = f'hand,note\n{ROYAL},x\n{JUNK},"oops\n{DEUCES},"fine"\n'
        self.refuses(":3:16: this quote spans several lines", text, "rank")

    def test_a_row_may_be_a_mebibyte(self):
        row = f"{ROYAL},".ljust(1 << 20, "x")
        self.assertEqual(self.ranks(f"hand,note\r\n{row}\r\n{JUNK},\r\n"), [1, 7438])
        text = f"hand,note\n{JUNK},\n{row}x\n{JUNK},\n"
        self.assertEqual(self.ranks(text, "--on-error=mark", status=1), [7438, 0, 7438])
        self.refuses(":3:1: the line is longer than 1 MiB", text, "annotate", "--on-error=mark")

    def test_a_header_that_cannot_be_read_is_named_as_the_cause(self):
        for words, header in [
            (":1:4: this quote is never closed", 'id,"hand\n'),
            (":1:1: the line is longer than 1 MiB", "x," * (1 << 19) + "hand\n"),
        ]:
            for flags in ["annotate"], ["rank", "--columns=hand"]:
                self.refuses(words, f"{header}1,{ROYAL}\n", *flags)

    def test_thousands_of_columns(self):
        names = [f"f{i}" for i in range(50000)]
        cells = [["0.25", "", " ", "", "0"][i * i // 700 % 5] for i in range(50000)]
        cells[20000:40000:999] = ['"a,b"'] * 21
        for at in 0, 30001, 50000:
            header = ",".join([*names[:at], "hand", *names[at:]])
            row = ",".join([*cells[:at], JUNK, *cells[at:]])
            self.assertEqual(self.ranks(f"{header}\n{row}\n{row},,\n"), [7438] * 2)
            self.refuses("has 50003 cells", f"{header}\n{row}\n{row},,x\n", "rank")
            out = self.ok("annotate", "--add=rank", stdin=f"{header}\n{row},\n").out
            self.assertTrue(out == f"{header},hand_rank\n{row},7438,\n")

    def test_json_may_nest_to_any_depth(self):
        deep = '[{"hand":' * 50000 + "1" + "}]" * 50000
        good = f'{{"x": {deep}, "hand": "{ROYAL}"}}\n'
        self.assertEqual(self.ranks(good * 2), [1, 1])
        self.refuses("not one JSON object", f'{good}{{"x": {deep[:-1]}}}\n', "annotate")


class Names(TableCase):
    def test_columns_by_name_in_any_case_and_order(self):
        text = 'Report\nriver,"Hero ",turn,villain,Flop\n3c,AsAh,Js,KsKh,2c7d9h\n'
        for columns, winner in ("hero,villain", "Black"), ("VILLAIN, 2", "White"):
            flags = ("compare", "--game=holdem", f"--columns={columns},flop,turn,river")
            self.assertEqual(self.firsts(text, *flags), [winner])
        self.assertEqual(
            self.ranks("c1,c2,c3,c4,c5\nAs,Ks,Qs,Js,Ts\n", "--columns=c5,c4,c3,c2,c1"), [1]
        )

    def test_an_unknown_name_lists_those_that_there_are(self):
        for text in f"Title\nid;hero\n1;{ROYAL}\n", f'{{"id": 1, "hero": "{ROYAL}"}}\n':
            self.refuses(" has id, hero\n", text, "rank", "--columns=heroe", status=2)
        self.refuses("no header", ROYAL, "rank", "--columns=hero", status=2)

    def test_roles_in_any_order(self):
        for header, row, game in [
            ("white,black", f"{ROYAL},{JUNK}", "high"),
            ("id;White;pot;Black", f"1;{ROYAL};1,5;{JUNK}", "high"),
            ("board,black,white", "As Ks 7d 4c 2h,Kh Kd,Ah Ad", "holdem"),
            ("board,black,white", "As Ks 7d 4c 2h,Kh Kd,Ah Ad", "high"),
            ("river,white,turn,black,flop", "2h,AhAd,4c,KhKd,AsKs7d", "holdem"),
        ]:
            for flags in [], ["--header=1"]:
                text = f"{header}\n" + f"{row}\n" * 40
                self.assertEqual(
                    self.firsts(text, "compare", "--game", game, *flags), ["White"] * 40
                )

    def test_roles_hold_when_the_first_row_is_bad(self):
        for first in "junk", "As", "":
            text = f"white,black\n{first},{JUNK}\n{ROYAL},{JUNK}\n"
            self.assertEqual(
                self.firsts(text, "compare", "--on-error=mark", status=1), ["Invalid.", "White"]
            )

    def test_every_line_keeps_the_roles(self):
        text = f"white,black\n{ROYAL},{JUNK}\n"
        answers = self.firsts(text, "compare", "--every-line", "--on-error=mark", status=1)
        self.assertEqual(answers, ["Invalid.", "White"])

    def test_of_several_columns_the_one_with_cards(self):
        self.assertEqual(self.ranks(f"hand,board,cards\n17,Table 3,{JUNK}\n"), [7438])
        self.assertEqual(self.ranks("player,hand\nAD,Ac 3d 5h 7s 9c\n"), [6630])
        self.refuses("both hold cards", f"hand,cards\n{ROYAL},{JUNK}\n", "rank")

    def test_a_header_that_does_not_fit_is_a_title(self):
        self.assertEqual(self.ranks("hand\nAs,Ks,Qs,Js,Ts\n"), [1])
        self.assertEqual(self.ranks("hand,shared\nQc6h,TcTs6cQs9c\n", "--game=short-deck"), [644])
        self.assertEqual(self.ranks(f"Title,,\np0,p1,pot\n{ROYAL},x,5\n", "--columns=1"), [1])
        text = "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,hand\n1,1,1,13,1,12,1,11,1,10,9\n"
        self.assertEqual(self.ranks(text, "--input=uci", "--header=1"), [1])

    def test_an_id_is_never_a_card(self):
        for first in "id", "Index", "":
            for flags in [], ["--header=1"]:
                text = f"{first},a,b,c,d,e\n0,51,47,43,39,35\n"
                self.assertEqual(self.ranks(text, "--input=ids", *flags), [1])
        self.assertEqual(self.ranks(",0,1,2,3,4\n0,51,47,43,39,35\n", "--input=ids"), [1])
        self.assertEqual(self.ranks("id,c1,c2,c3,c4,c5\n2d,2c,3d,5h,7s,9c\n"), [7438])
        self.refuses("found 4 cards", "id,a,b,c,d\n35,51,47,43,39\n", "rank", "--input=ids")
        self.assertEqual(
            self.ranks("id,a,b,c,d\n35,51,47,43,39\n", "--input=ids", "--columns=1-5"), [1]
        )

    def test_json_lines(self):
        text = (
            f'{{"id": 1, "hand": "{ROYAL}"}}\n\n'
            '{"tags": {"hand": "x"}, "Hand": ["2\\u2663", "3d", "\\ud83c\\udcb5", "7s", "9c"]}\n'
        )
        for flags in [], ["--columns=hand"]:
            self.assertEqual(self.ranks(text, *flags), [1, 7438])
        for document in f'[\n  {{\n    "hand": "{ROYAL}"\n  }}\n]', f'[{{"hand": "{ROYAL}"}}]':
            self.assertEqual(self.ranks(document, "--columns=hand"), [1])
        deep = "[" * 200000 + "]" * 200000
        self.assertEqual(self.ranks(f'{{"x": {deep}, "hand": "{ROYAL}"}}\n'), [1])
        for bad, words in [
            (f'{{"hand": "{JUNK}"', "not one JSON object"),
            (f'{{"id": 2 "hand": "{JUNK}"}}', "not one JSON object"),
            (f'{{"hand": "{JUNK}"}} {{"hand": "{JUNK}"}}', "not one JSON object"),
            (f'{{"hand": "{JUNK}", "hand": "{ROYAL}"}}', "this key twice"),
            ('{"id": 2}', "empty or missing"),
        ]:
            self.refuses(words, text + bad + "\n", "rank", "--columns=hand")


class Cells(TableCase):
    def test_a_cell_holds_whole_hands_or_a_part_of_one(self):
        for header in "", "black,white\n", "a,b\n":
            self.refuses("6 and 4 cards", f"{header}2C 3H 4S 8C AH 7D,2H 3D 5S 9C\n", "compare")
        self.refuses("groups of 3, 1 and 3", "As Ah Ks,Kh,2c 7d 9h", "compare", "--game=holdem")
        for line in '"2H 3D","5S 9C KD",2C3H4S8CAH', "2H,3D,5S,9C,KD 2C,3H,4S,8C,AH":
            self.assertEqual(self.firsts(line, "compare"), ["White"])

    def test_cells_decide_how_omaha_divides(self):
        for line in "Ah Kh 9c 8d 2h,3h 7h Qs Jc", "Ah Kh 9c 8d 2h;3h 7h Qs;Jc":
            self.assertEqual(self.ranks(line, "--game=omaha"), [6188])
        self.assertEqual(self.ranks("As Ks,Qd Jd,2s 7s 9s 3c", "--game=omaha"), [441])
        self.assertEqual(self.ranks("Ad,8h,Qs,Td,6d Jc,Qc,8s,6c,Kh", "--game=omaha"), [1600])


class Rows(TableCase):
    def test_rows_without_cards_are_rows(self):
        for header in "id,hand\n", "Title\nid,hand\nnumber,five cards\n":
            text = header + "1,\n" * 12 + f"2,fold\n3,{ROYAL}\n"
            for flags in [], ["--columns=2"]:
                self.assertEqual(
                    self.ranks(text, *flags, "--on-error=mark", status=1), [0] * 13 + [1]
                )

    def test_a_hash_is_text(self):
        text = (
            f"name,hand\nTable #1 final,{ROYAL}\n#1 fan,{JUNK}\n#A17,{DEUCES}\n#note\n# x,{JUNK}\n"
        )
        self.assertEqual(self.ranks(text, "--columns=2"), [1, 7438, 6157])
        self.assertIn("skipped 1 comment", run("rank", stdin=text).err)
        self.assertIn("skipped 2 comment", run("rank", stdin=f"#{JUNK}\n{ROYAL}\n# {JUNK}").err)
        self.refuses(":3:3: '#2' is not", f"id,hand\n1,{ROYAL}\n2,#2\n", "annotate")

    def test_a_comment_may_end_a_row(self):
        text = f"id,hand\n1,{ROYAL}\n2,{JUNK}, # a, b\n"
        self.assertEqual(self.ranks(text, "--columns=2"), [1, 7438])
        text = "hand;flop;turn;river\nAsKs;QsJsTs;2c;3c\nAsKs;QsJsTs;; # n\n"
        self.assertEqual(self.ranks(text, "--game=holdem", "--mixed"), [1, 1])
        self.refuses("'#' is not", text.replace("; # n", "# n;3c"), "annotate")

    def test_more_cells_than_the_header(self):
        self.refuses(":3:18: this row has 3 cells", f"id,hand\n1,{ROYAL}\n2,{JUNK},x\n", "rank")
        self.assertEqual(self.ranks(f"id,hand\n1,{ROYAL},\n,\n2,{JUNK},,\n"), [1, 7438])

    def test_joined_files(self):
        part = f"\ufeffid,hand\r\n1,{ROYAL}\r\n"
        self.assertEqual(self.ranks(part * 3), [1] * 3)

    def test_a_header_alone_has_no_rows(self):
        self.assertEqual(self.firsts("black,white\n", "compare"), [])

    def test_shards_of_utf16(self):
        text = "note\thand\n" + f'"a\nb"\t{ROYAL}\nx\t{JUNK}\n' * 50
        path = self.file(text.encode("utf-16"))
        parts = [self.ok("rank", f"--shard={k}/7", path).out for k in range(1, 8)]
        self.assertEqual("".join(parts), "1\tstraight flush\n7438\thigh card\n" * 50)


class Showdowns(TableCase):
    def rows(self, text, *flags):
        result = self.ok("showdown", "--file=-", *flags, stdin=text)
        return [line.split("\t")[:2] for line in result.out.splitlines()]

    def test_columns_are_seats_and_then_the_board(self):
        text = (
            "id;flop;a;b;c;turn;river\n1,5;2c7d9h;AsAh=50;KsKh=80;fold=5;Js;3c\n"
            "2;2c7d9h;;KsKh=9;AsAh=9;Js;3c\n"
        )
        for columns in "a,b,c,flop,turn,river", "2-7":
            self.assertEqual(
                self.rows(text, "--columns", columns), [["1", "105,30,0"], ["3", "0,0,18"]]
            )

    def test_roles(self):
        self.assertEqual(self.rows("board,white,black\n2c7d9h,AsAh,KsKh\n"), [["2", "-"]])
        self.assertEqual(
            self.rows("black,white,third,board\nQsQh,KsKh,AsAh,2c7d9h\n"), [["3", "-"]]
        )
        text = '{"id": 1, "black": "KsKh=5", "white": "AsAh=5", "board": ["2c", "7d", "9h"]}\n'
        self.assertEqual(self.rows(text), [["2", "0,10"]])


class OutputNames(Case):
    def test_a_name_that_suggests_a_format_gets_a_note(self):
        for ending in "csv", "npy", "jsonl":
            out = self.folder / f"out.{ending}"
            self.assertIn(f"--format {ending}", self.ok("rank", "-o", out, stdin=ROYAL).err)
            self.assertEqual(out.read_text(), "1\tstraight flush\n")
            self.assertEqual(self.ok("rank", "-o", out, "--format=text", stdin=ROYAL).err, "")
        self.assertIn("--format npy", self.ok("deal", "--all", "-o", self.folder / "x.npy").err)
        self.assertEqual(
            self.ok("annotate", "-o", self.folder / "x.csv", stdin=f"hand\n{ROYAL}").err, ""
        )


if __name__ == "__main__":
    unittest.main()
