"""No row is lost, no answer depends on another row, and nothing is ignored in silence."""

import csv
import io
import random
import re
import unittest

from support import Case, run
from table_oracle import (
    CATEGORIES,
    DECK,
    DELIMITERS,
    JSON_FORMS,
    make_table,
    rounds,
    value_of,
)

FORMS = DELIMITERS + JSON_FORMS
LAYOUTS = [(form, header) for form in FORMS for header in ["roles", "names"]]
LAYOUTS += [(form, None) for form in DELIMITERS]
WITH_ROLES = [(form, "roles") for form in FORMS]
SCORERS = {"compare": 2, "rank": 1, "showdown --file -": 2}
LONG = 1100


def samples(count, layouts=LAYOUTS, long=0, **options):
    """Tables in each layout by turns. The first few are long."""
    for seed in range(max(rounds(count), len(layouts))):
        form, header = layouts[seed * 7 % len(layouts)]
        size = LONG if seed < rounds(long) else None
        ragged = form in DELIMITERS
        table = make_table(seed, size, roles=header == "roles", ragged=ragged, **options)
        if header is None:  # Without a header, no row is too long.
            for row in table.rows:
                row.surplus = []
        yield seed, table, form, header


def choice(command, table, header):
    """The flags that choose the table's hands and board."""
    if header == "roles":
        return []
    hands, board = (
        [name if header else str(table.names.index(name) + 1) for name in names]
        for names in (table.hands, table.board)
    )
    if command != "annotate":
        return ["--columns", ",".join(hands + board)]
    return [*(word for hand in hands for word in ("--hand", hand)), "--board", ",".join(board)]


def score(command, table, form, header, *flags, on_error="mark"):
    own = ["--add", "category,winners"] if command == "annotate" else ["--game", "holdem"]
    words = [*command.split(), *own, *choice(command, table, header), "--on-error", on_error]
    return run(*words, *flags, stdin=table.text(form, header is not None))


def records(result, form):
    return list(csv.reader(io.StringIO(result.out, newline=""), delimiter=form))


def noted(result):
    return sorted(re.findall(r"note: column '(.*?)' holds cards", result.err))


class NoRowIsLost(Case):
    def check(self, table, form, header, on_error):
        result = score("annotate", table, form, header, on_error=on_error)
        self.assertEqual(result.status, int(any(table.bad())), result.err)
        marks = on_error == "mark"
        kept = [row for row in table.rows if marks or table.answer(row)]
        if form in JSON_FORMS:
            found = [list(item.items()) for item in result.objects()]
            found = [[(k, bool(v) if k == "error" else v) for k, v in item] for item in found]
        else:
            found = records(result, form)
            if header:
                self.assertEqual(found.pop(0), table.names + table.added() + ["error"] * marks)
            found = [[*cells[:-1], bool(cells[-1])] if marks else cells for cells in found]
        self.assertEqual(len(found), len(kept), result.err)
        for row, cells in zip(kept, found, strict=True):
            self.assertEqual(cells, self.owed(table, row, form, marks))

    def owed(self, table, row, form, marks):
        answer = table.answer(row)
        added = answer or [None] * len(table.added())
        if form in JSON_FORMS:
            members = [*row.cells.items(), *zip(table.added(), added, strict=True)]
            return members + [("error", not answer)] * marks
        width = len(table.names)
        cells = table.record(row)
        cells += [""] * (width - len(cells))
        cells[width - 1 :] = [form.join(cells[width - 1 :])]
        return cells + [cell or "" for cell in added] + [not answer] * marks

    def test_every_row_comes_back_with_its_answer_or_marked(self):
        for seed, table, form, header in samples(260, long=3):
            with self.subTest(seed=seed, form=form, header=header):
                self.check(table, form, header, "mark")

    def test_skip_leaves_out_just_the_bad_rows(self):
        for seed, table, form, header in samples(52):
            with self.subTest(seed=seed, form=form, header=header):
                self.check(table, form, header, "skip")


class RowsStandAlone(Case):
    def answers(self, command, table, form, header):
        flags = [] if command == "annotate" else ["--mixed"]
        result = score(command, table, form, header, *flags)
        self.assertIn(result.status, (0, 1), result.err)
        if command == "annotate" and form in DELIMITERS:
            answers = records(result, form)[header is not None :]
        else:
            answers = result.out.splitlines()
        self.assertEqual(len(answers), len(table.rows), result.err)
        return answers

    def check(self, command, tables):
        for seed, table, form, header in tables:
            with self.subTest(command, seed=seed, form=form, header=header):
                before = self.answers(command, table, form, header)
                bad = table.bad()
                order = random.Random(seed).sample(range(len(bad)), len(bad))
                if seed % 2 == 0:
                    order.sort(key=lambda at, bad=bad: not bad[at])
                moved = table.with_rows(table.rows[at] for at in order)
                after = self.answers(command, moved, form, header)
                for at, answer in zip(order, after, strict=True):
                    self.assertEqual(answer, before[at], table.rows[at])

    def test_reordering_rows_reorders_what_annotate_writes(self):
        self.check("annotate", samples(78, long=2))

    def test_reordering_rows_reorders_the_other_commands_answers(self):
        for command, hands in SCORERS.items():
            self.check(command, samples(39, long=1, hands=hands))

    def test_the_first_valid_row_fixes_the_size_but_changes_no_answer(self):
        for seed in range(rounds(18)):
            rng = random.Random(seed)
            hands = [tuple(rng.sample(DECK, rng.randint(5, 7))) for _ in range(8)]
            rows = [rng.choice(["AK", "-", "AsAsKsQsJs", "AsKsQsJsTx"]), *map("".join, hands)]
            text = "id,hand\n" + "".join(f"7,{row}\n" for row in rows)
            result = run("annotate", "--add", "category", "--on-error", "mark", stdin=text)
            owed = [CATEGORIES[value_of(h)[0]] if len(h) == len(hands[0]) else "" for h in hands]
            self.assertEqual([cells[2] for cells in records(result, ",")[2:]], owed, text)


class NothingIsIgnoredInSilence(Case):
    def test_a_note_names_each_column_with_cards_once(self):
        for command, hands in {"annotate": None, **SCORERS}.items():
            for seed, table, form, header in samples(40, WITH_ROLES, long=2, hands=hands):
                with self.subTest(command, seed=seed, form=form):
                    # The cells of a row that is too long are under no column for certain.
                    table = table.with_rows(row for row in table.rows if not row.surplus)
                    result = score(command, table, form, header)
                    self.assertEqual(noted(result), sorted(table.ignored_with_cards()))

    def test_a_board_that_was_not_chosen_is_named(self):
        layouts = [layout for layout in LAYOUTS if layout[1]]
        for seed, table, form, _ in samples(30, layouts):
            with self.subTest(seed=seed, form=form):
                table = table.with_rows(row for row in table.rows if not row.surplus)
                table.board = []
                flags = [word for hand in table.hands for word in ("--hand", hand)]
                flags += ["--game", "holdem", "--on-error", "mark"]
                result = run("annotate", *flags, stdin=table.text(form))
                self.assertEqual(noted(result), sorted(table.ignored_with_cards()))

    def test_cards_in_one_late_row_are_enough(self):
        for command, hands in {"annotate": 2, **SCORERS}.items():
            table = make_table(1, 3000, hands, flaws=0)
            table.names = [*table.hands, "late", *table.board]
            for row in table.rows:
                row.cells = {name: row.cells.get(name, "") for name in table.names}
            table.rows[-7].cells["late"] = "2c"
            for form in [",", "jsonl", "array"]:
                with self.subTest(command, form=form):
                    result = score(command, table, form, "roles")
                    self.assertEqual((result.status, noted(result)), (0, ["late"]))


if __name__ == "__main__":
    unittest.main()
