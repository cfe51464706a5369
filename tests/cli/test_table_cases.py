"""Ordinary tables that were once misread: their rows, headers, streets and empty cells."""

import csv
import io
import itertools
import json
import unittest

from support import Case, converse, kernels, run
from table_oracle import DAMAGED, DELIMITERS, EMPTY

ROYAL = "AsKsQsJsTs"
MARK = ["--on-error", "mark"]
RANK = ["annotate", "--add", "rank"]
SHOWDOWN = ["showdown", "--file", "-"]


def records(result, delimiter=","):
    return list(csv.reader(io.StringIO(result.out), delimiter=delimiter))


def column(result, name):
    return [row[name] for row in csv.DictReader(io.StringIO(result.out))]


def lines_of(*objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


class FirstRows(Case):
    EQUITY = ["annotate", "--game", "holdem", "--add", "equity"]
    DEALS = "black,white,board\nAsKs,QdQc,{}\nAhKh,2c2d,QhJhTh\n"

    def test_an_empty_board_does_not_switch_the_board_off(self):
        for empty in ["-", "", "N/A", "\\N"]:
            result = self.ok(*self.EQUITY, stdin=self.DEALS.format(empty))
            self.assertEqual(records(result)[2][3:], ["1.000000", "0.000000"])

    def test_a_word_on_the_board_is_bad_unless_it_is_called_empty(self):
        for word in DAMAGED:
            text = self.DEALS.format(word)
            result = self.fails(1, "<stdin>:2:", *self.EQUITY, *MARK, stdin=text)
            self.assertEqual(column(result, "black_equity"), ["", "1.000000"])
            result = self.ok(*self.EQUITY, "--na", word, stdin=text)
            plain = self.ok(*self.EQUITY, stdin=self.DEALS.format(""))
            self.assertEqual(result.out.replace(word, ""), plain.out)

    def test_streets_count_in_whichever_object_has_them(self):
        flop = {"black": "AsKs", "white": "QhQd", "flop": "2c7d9h"}
        for count, (words, first, last) in itertools.product(
            [1, 1200],
            [
                (["annotate", "--add", "winners"], '"winners":"2"', '"winners":"1"'),
                (["compare", "--game", "holdem", "--mixed"], "White wins.", "Black wins."),
                ([*SHOWDOWN, "--mixed"], "2\t", "1\t"),
            ],
        ):
            with self.subTest(words[0], count=count):
                text = lines_of(*[flop] * count, flop | {"turn": "3s", "river": "Ac"})
                lines = self.ok(*words, stdin=text).out.splitlines()
                self.assertIn(first, lines[0])
                self.assertIn(last, lines[count])

    def test_damaged_rows_are_no_second_header(self):
        text = "name,hand,board\nann,AK,\nbob,XxXx,\ncy,AsKs,QsJsTs\n"
        result = self.fails(1, "2 invalid lines", *RANK, *MARK, stdin=text)
        self.assertEqual(column(result, "hand_rank"), ["", "", "1"])
        for hand, board in itertools.product(DAMAGED, DAMAGED + ["-"]):
            with self.subTest(hand=hand, board=board):
                text = f"name,hand,board\nann,{hand},{board}\ncy,AsKs,QsJsTs\n"
                result = self.fails(1, "<stdin>:2:", *RANK, *MARK, stdin=text)
                self.assertEqual(column(result, "hand_rank"), ["", "1"])

    def test_a_damaged_row_is_no_title_where_there_is_no_header(self):
        for hand in DAMAGED:
            with self.subTest(hand):
                flags = ["--hand", "2", "--board", "3", *MARK]
                result = run(*RANK, *flags, stdin=f"ann,{hand},-\ncy,AsKs,QsJsTs\n")
                self.assertEqual((result.status, len(records(result))), (1, 2), result.out)

    def test_a_row_with_no_cards_stays(self):
        for empty in EMPTY:
            result = self.ok(*RANK, stdin=f"name,hand,pot\nann,{empty},{empty}\nbob,{ROYAL},5\n")
            self.assertEqual(column(result, "hand_rank"), ["", "1"], empty)

    def test_a_row_that_starts_like_a_comment_is_never_dropped_in_silence(self):
        good = f"bob,{ROYAL}\n"
        for start, hand, at in itertools.product(
            ["#2 x", "#2"], ["AsKsQsJsTx", "AxKsQsJsTs"], [0, 1]
        ):
            with self.subTest(start=start, hand=hand, at=at):
                result = run(*RANK, stdin=f"name,hand\n{good * at}{start},{hand}\n{good}")
                self.assertRegex(result.err, "is not a card|skipped 1 comment")

    def test_rows_that_start_like_comments_choose_the_default_game(self):
        result = self.ok(*RANK, stdin="name,hand\n#a,AsKs\n#b,AhKh\n")
        self.assertEqual(column(result, "hand"), ["AsKs", "AhKh"])


class SecondHeaders(Case):
    def test_words_directly_below_the_header_are_skipped_and_quoted(self):
        for words, delimiter in itertools.product([RANK, ["rank"]], DELIMITERS):
            text = f"name,hand\nwho,five cards\nann,{ROYAL}\n"
            result = self.ok(*words, stdin=text.replace(",", delimiter))
            self.assertRegex(result.err, "note: .*second header.*who.*five cards")
            self.assertEqual(len(result.out.splitlines()), 2 if words == RANK else 1)

    def test_any_other_line_of_words_is_a_bad_row(self):
        good = f"ann,{ROYAL}\n"
        for rows, ranks in [
            (f"{good}who,five cards\n", ["1", ""]),
            (f",five cards\n{good}", ["", "1"]),
            (f"7,five cards\n{good}", ["", "1"]),
            (f"-2.5,five cards\n{good}", ["", "1"]),
            (f"bob,pocket aces\n{good}", ["", "1"]),
            (f"bob,ace king\n{good}", ["", "1"]),
            (f"who,five cards\nwhom,more words\n{good}", ["", "1"]),
        ]:
            with self.subTest(rows):
                result = self.fails(1, "1 invalid line", *RANK, *MARK, stdin=f"name,hand\n{rows}")
                self.assertEqual(column(result, "hand_rank"), ranks)


class Streets(Case):
    GAPS = ["2c7d9h,,Js", ",Td,Js", "2c7d,Td,Js", "2c7d9h,-,Js", "2c7d9h3c,Td,", ",Td,", ",,Js"]

    def test_a_gap_makes_a_bad_row(self):
        for gap, (words, names, hands) in itertools.product(
            self.GAPS,
            [
                (["annotate"], "hand", "AsKs"),
                (["rank", "--game", "holdem", "--mixed"], "hand", "AsKs"),
                (["compare", "--game", "holdem", "--mixed"], "black,white", "AsKs,QdQc"),
                ([*SHOWDOWN, "--mixed"], "black,white", "AsKs,QdQc"),
            ],
        ):
            with self.subTest(words[0], gap=gap):
                text = f"{names},flop,turn,river\n{hands},{gap}\n"
                self.fails(1, "<stdin>:2:", *words, stdin=text)
                given = csv.DictReader(io.StringIO(text))
                objects = [{key: cell for key, cell in row.items() if cell} for row in given]
                self.fails(1, "<stdin>:1:", *words, stdin=lines_of(*objects))

    def test_three_columns_may_be_the_flop(self):
        rows = ["Qs,Js,Ts,,", "2c,Js,Ts,3d,Qs", ",,,,", "Qs,,Ts,Js,", "Qs,Js,Ts,,2c"]
        text = "hand,flop1,flop2,flop3,turn,river\n" + "".join(f"AsKs,{row}\n" for row in rows)
        objects = lines_of(*csv.DictReader(io.StringIO(text)))
        result = self.fails(1, "2 invalid lines", *RANK, *MARK, stdin=text)
        self.assertEqual(column(result, "hand_rank"), ["1", "1", "", "", ""])
        result = self.fails(1, "2 invalid lines", *RANK, *MARK, stdin=objects)
        self.assertEqual([item["hand_rank"] for item in result.objects()], [1, 1, None, None, None])


class EmptyCells(Case):
    NA = ["--na", "not dealt", "--na", "?", "--na", "-1"]
    SPELLINGS = [*EMPTY, "not dealt", "?", "-1"]

    def test_each_spelling_is_an_empty_cell_in_each_command(self):
        for words, names, hands, answer in [
            (RANK, "hand", "AsKs", ",1"),
            (["rank", "--game", "holdem"], "hand", "AsKs", "1\tstraight flush"),
            (["compare", "--game", "holdem"], "black,white", "AsKs,2c2d", "Black wins."),
            (SHOWDOWN, "black,white", "AsKs,2c2d", "1\t-\t"),
        ]:
            with self.subTest(words[0]):
                rows = "".join(f"{hands},QsJsTs,{empty},{empty}\n" for empty in self.SPELLINGS)
                result = self.ok(*words, *self.NA, stdin=f"{names},flop,turn,river\n{rows}")
                self.assertEqual(result.out.count(answer), len(self.SPELLINGS), result.out)

    def test_long_tables_of_text_and_of_numbers(self):
        for kernel, (kind, cards) in itertools.product(
            kernels(), [("text", "As,Ks,Qs,Js,Ts"), ("ids", "51,47,43,39,35")]
        ):
            with self.subTest(kind, kernel=kernel):
                last = "2c" if kind == "text" else "0"
                rows = [f"{cards},{last}\n" * 150 + f"{cards},{na}\n" for na in self.SPELLINGS]
                flags = ["--hand", "h=a,b", "--board", "c,d,e,f", "--input", kind, *self.NA]
                text = "a,b,c,d,e,f\n" + "".join(rows)
                result = self.ok(*RANK, *flags, "--kernel", kernel, stdin=text)
                self.assertEqual(column(result, "h_rank"), ["1"] * 151 * len(rows))

    def test_a_card_may_be_called_empty(self):
        for kind, cards, na in [("text", "As,Ks,Qs,Js", "Ts"), ("ids", "51,47,43,39", "35")]:
            with self.subTest(kind):
                text = "a,b,c,d,e\n" + f"{cards},{na}\n" * 3000
                flags = ["--hand", "h=a,b", "--board", "c,d,e", "--input", kind, "--na", na]
                self.assertEqual(column(self.ok(*RANK, *flags, stdin=text), "h_rank"), [""] * 3000)

    def test_only_a_whole_cell_is_empty(self):
        for cell in ["??", "not", "---", "N/As"]:
            self.fails(1, "<stdin>:2:", *RANK, *self.NA, stdin=f"id,hand,board\n1,AsKs,{cell}\n")


class RaggedRows(Case):
    def test_surplus_cells_join_the_last_column(self):
        for between, surplus in itertools.product(
            DELIMITERS, [["250"], ["", "x"], ['a "b"', "c\nd"]]
        ):
            with self.subTest(between=between, surplus=surplus):
                text = io.StringIO()
                rows = [["hand", "board", "pot"], ["QdQc", "2c7d9h", "1", *surplus]]
                csv.writer(text, delimiter=between, lineterminator="\n").writerows(rows)
                result = self.fails(1, "<stdin>:2:", *RANK, *MARK, stdin=text.getvalue())
                *cells, error = records(result, between)[1]
                self.assertEqual(cells, ["QdQc", "2c7d9h", between.join(["1", *surplus]), ""])
                self.assertIn("cells", error)

    def test_added_cells_stay_in_one_column_without_a_header(self):
        for rows in itertools.permutations(["AsKs,QsJsTs,x,y\n", "AsKs,QsJsTs\n"]):
            result = self.ok(*RANK, "--hand", "1", "--board", "2", stdin="".join(rows))
            self.assertEqual([cells[4:] for cells in records(result)], [["1"], ["1"]])

    def test_a_late_wide_row_does_not_move_its_added_cells(self):
        text = "AsKs,QsJsTs\n" * 20000 + "AsKs,QsJsTs,x,y\n"
        result = run(*RANK, "--hand", "1", "--board", "2", *MARK, stdin=text)
        self.assertEqual(len(records(result)), 20001)
        self.assertEqual(len({len(cells) for cells in records(result)}), 1)

    def test_a_comma_in_the_first_row_does_not_part_a_table_of_tabs(self):
        text = "a, b\t7\tAsKs\tQsJsTs\nann\t8\tAsKs\tQsJsTs\n"
        result = self.ok(*RANK, "--hand", "3", "--board", "4", stdin=text)
        self.assertEqual(result.out, text.replace("\n", "\t1\n"))

    def test_a_line_break_in_the_first_cell_of_a_file(self):
        text = '"two\nlines",AsKs,QsJsTs\nbob,AsKs,QsJsTs\n'
        result = self.ok(*RANK, "--hand", "2", "--board", "3", stdin=text)
        self.assertEqual([cells[0] for cells in records(result)], ["two\nlines", "bob"])


class CoProcess(Case):
    def test_a_table_with_a_header_is_answered_row_by_row(self):
        for between in DELIMITERS:
            for words, header, row in [
                (["rank"], "id,hand", f"1,{ROYAL}"),
                (["rank", "--game", "holdem"], "hand,flop,turn,river", "AsKs,QsJsTs,-,-"),
                (["compare", "--game", "holdem"], "id,black,white,board", "1,AsKs,2c2d,QsJsTs"),
                (["compare", "--columns", "a,b"], "a,b,pot", f"{ROYAL},2c2d3c3d4h,5"),
                (SHOWDOWN, "id,black,white,board", "1,AsKs,2c2d,QsJsTs"),
            ]:
                header, row = (f"{line}\n".replace(",", between) for line in (header, row))
                self.answered(words, [header + row, row, row])

    def test_annotate_answers_row_by_row(self):
        for between, first in itertools.product(DELIMITERS, ["1,AsKs,QsJsTs", "1,AsKs,-", "1,-,"]):
            rows = [f"id,hand,board\n{first}\n", "2,AsKs,QsJsTs\n", "3,AhKh,QsJsTs\n"]
            header_and_first, second, third = (row.replace(",", between) for row in rows)
            # The empty question reads the second line, as the header is answered too.
            self.answered(RANK, [header_and_first, "", second, third])

    def test_json_lines_are_answered_object_by_object(self):
        one = lines_of({"hand": "AsKs", "board": "QsJsTs"})
        two = lines_of({"black": "AsKs", "white": "2c2d", "flop": "QsJsTs"})
        for words, line in [
            (RANK, one),
            (RANK, two),
            (RANK, lines_of({"hand": ROYAL})),
            ([*RANK, "--hand", "a.b"], lines_of({"a": {"b": ROYAL}})),
            (["rank", "--game", "holdem"], one),
            (["compare", "--game", "holdem"], two),
            (SHOWDOWN, two),
        ]:
            self.answered(words, [line] * 3)

    def answered(self, words, questions):
        with self.subTest(words=words, first=questions[0]):
            owed = self.ok(*words, stdin="".join(questions)).out.splitlines(keepends=True)
            self.assertEqual(converse(questions, *words), owed)


if __name__ == "__main__":
    unittest.main()
