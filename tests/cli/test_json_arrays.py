"""A file that is one JSON array of objects is read as those objects."""

import gzip
import json
import random
import unittest

from support import Case, converse, pieces_of, run, run_in_pieces

HANDS = {"As Ks Qs Js Ts": 1, "2c 3d 5h 7s 9c": 7438}
ROYAL, JUNK = HANDS
ONE = json.dumps({"hand": ROYAL})
ANSWER = "1\tstraight flush\n"
ANNOTATE = ["annotate", "--add=rank"]


def some_objects(count):
    choose = random.Random(count).choice
    notes = [None, 1.5, "", "\\", '\\"', '"}],[{', "a\n  b", "♠🂡", [], {}, [[1], {"hand": "]"}]]
    return [
        {"a": choose(notes), "hand": choose(list(HANDS)), "z": choose(notes)} for _ in range(count)
    ]


def ranked(objects):
    return [row | {"hand_rank": HANDS[row["hand"]]} for row in objects]


def layouts(objects):
    yield json.dumps(objects, separators=(",", ":"))
    yield json.dumps(objects, indent=2, ensure_ascii=False) + "\n"
    yield " \n" + json.dumps(objects, indent="\t").replace("\n", "\r\n")


class Arrays(Case):
    def test_any_layout_from_any_source(self):
        objects = some_objects(3000)
        for text in layouts(objects):
            for data in text.encode(), text.encode("utf-8-sig"), text.encode("utf-16"):
                for result in (
                    self.ok(*ANNOTATE, self.file(data)),
                    self.ok(*ANNOTATE, self.file(gzip.compress(data, 1))),
                    self.ok(*ANNOTATE, stdin=data),
                ):
                    result.out = result.out.removeprefix("\ufeff")
                    self.assertTrue(result.objects() == ranked(objects))

    def test_pieces_of_any_size(self):
        objects = some_objects(12)
        for text in layouts(objects):
            for size in 1, 2, 5:
                result = run_in_pieces(pieces_of(text.lstrip().encode(), size), *ANNOTATE)
                self.assertEqual(result.objects(), ranked(objects))

    def test_only_line_breaks_and_indentation_are_dropped(self):
        text = f'[ {{ "n" : 1.50e0, \n\t "hand":  "{ROYAL}"\r\n}} ]'
        wanted = f'{{ "n" : 1.50e0, "hand":  "{ROYAL}","hand_rank":1}}\n'
        self.assertEqual(self.ok(*ANNOTATE, stdin=text).out, wanted)

    def test_more_arrays_may_follow(self):
        self.assertEqual(self.ok("rank", stdin=f"[{ONE}][]\n[\n{ONE},{ONE}]\n").out, ANSWER * 3)

    def test_lines_count_the_elements(self):
        text = json.dumps([*some_objects(4), {"hand": "Zz"}], indent=1)
        self.fails(1, ":5:11: 'Zz'", "rank", stdin=text)

    def test_an_element_that_is_no_object_is_a_bad_row(self):
        for element in "7", "null", '"a,]"', '[1, {"b": 2}]':
            text = f"[{ONE}, {element}, {ONE}]"
            for command in "rank", "annotate":
                result = self.fails(1, ":2:", command, "--on-error=skip", stdin=text)
                self.assertEqual(len(result.out.splitlines()), 2)

    def test_an_element_that_is_too_long_is_a_bad_row(self):
        path = self.file(f'[{ONE}, {{"a": "{"x" * 3_000_000}"}}, {ONE}]')
        result = self.fails(1, "longer than 1 MiB", "rank", "--on-error=skip", path)
        self.assertEqual(result.out, ANSWER * 2)

    def test_a_flaw_is_told_after_the_earlier_answers(self):
        for rest, words in [
            ("", "is cut short after element 2"),
            (",", "is cut short after element 2"),
            (', {"hand": "As', "is cut short in element 3"),
            ("] and more", "is followed by other text after element 2"),
            ("]]", "is followed by other text after element 2"),
            (f" {ONE}]", "lacks a comma after element 2"),
            (",]", "lacks a value after element 2"),
            (', {"hand": "As\nKs"}]', "has a line break inside a string in element 3"),
        ]:
            text = f"[{ONE}, {ONE}{rest}"
            self.assertEqual(self.fails(1, words, "rank", stdin=text).out, ANSWER * 2)
            self.assertEqual(self.fails(1, words, "rank", self.file(text)).out, ANSWER * 2)
            first = self.ok("rank", "--shard=1/2", self.file(text))
            last = self.fails(1, words, "rank", "--shard=2/2", self.file(text))
            self.assertEqual(first.out + last.out, ANSWER * 2)

    def test_a_cut_anywhere_is_found(self):
        text = json.dumps(some_objects(2))
        for length in range(3, len(text)):
            self.fails(1, "the JSON array is cut short", *ANNOTATE, stdin=text[:length])

    def test_shards_are_even_and_join_to_the_whole(self):
        objects = some_objects(2000)
        for text in layouts(objects):
            for encoding in "utf-8", "utf-16":
                path = self.file(text.encode(encoding))
                shards = [self.ok(*ANNOTATE, f"--shard={k}/4", path).objects() for k in range(1, 5)]
                self.assertTrue([row for shard in shards for row in shard] == ranked(objects))
                for shard in shards:
                    self.assertAlmostEqual(len(shard), 500, delta=50)

    def test_a_co_process_gets_its_answers(self):
        self.assertEqual(converse([f"[{ROYAL}]\n"] * 2, "rank"), [ANSWER] * 2)
        self.assertEqual(converse([f"[{ONE}", f",{ONE}", f"]\n[{ONE}]"], "rank"), [ANSWER] * 3)
        marked = ["rank", "--every-line", "--on-error=mark"]
        self.assertEqual(converse(["\n"], *marked), [run(*marked, stdin="\n").out])


if __name__ == "__main__":
    unittest.main()
