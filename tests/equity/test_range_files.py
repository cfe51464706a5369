"""Ranges in files, and as other tools write them."""

import gzip
import itertools
import unittest

from support import Case

FACES = "23456789TJQKA"
OMAHA = "--game=omaha"


def monker_terms():
    """Each class of four cards under suits, once: the faces of each suit, bracketed if several."""

    def groups(left, least):
        if left == 0:
            yield []
        for size in range(1, left + 1):
            for faces in itertools.combinations(FACES, size):
                if (size, faces) >= least:
                    yield from ([faces, *rest] for rest in groups(left - size, (size, faces)))

    for split in groups(4, (0,)):
        yield "".join(f"({''.join(faces)})" if len(faces) > 1 else faces[0] for faces in split)


class Ranges(Case):
    def parsed(self, *arguments, **options):
        return self.ok("range", "--format=jsonl", *arguments, **options).objects()[0]

    def test_a_file_however_it_was_saved(self):
        text = "TT+\r\nAQs+, KQs:0.5\r\n\r\n"
        expected = self.parsed("TT+,AQs+,KQs:0.5")
        for data in (text, "\ufeff" + text, text.encode("utf-16"), gzip.compress(text.encode())):
            self.assertEqual(self.parsed(f"@{self.file(data)}"), expected)
        self.assertEqual(self.parsed("@-", stdin=text), expected)

    def test_every_form_of_equity_takes_a_file(self):
        path = self.file("QQ+\nAK\n")
        for flags in (["AhKh"], ["AhKh", "--holdings"], ["AhKh", "--outs"], ["--heat-map"]):
            spot = ("equity", "--board=2h7hJd", "--format=csv", *flags)
            self.assertEqual(self.ok(*spot, f"@{path}").out, self.ok(*spot, "QQ+,AK").out)
        self.assertIn(" 2  @-  ", self.ok("equity", "@-", "@-", stdin="QQ+").out)
        razz = ("equity", "--game=razz", "--trials=99", "--format=csv", "As2s3sxxxx")
        self.assertEqual(self.ok(*razz, "@-", stdin="random\n").out, self.ok(*razz, "random").out)

    def test_an_error_has_the_file_line_and_column(self):
        path = self.file("AA,KK\r\nQQ, A♠K♠, AKx\nAKx\nAKx:7\n")
        self.fails(1, f"{path}:2:13: 'AKx'", "range", f"@{path}")
        self.fails(1, f"{path}:2:13: player 2: 'AKx'", "equity", "AA", f"@{path}")
        self.fails(1, ":2:3: a range is text", "range", "@" + str(self.file("AA\nKK\0QQ\n")))
        self.fails(1, "the range is empty", "range", "@" + str(self.file("")))
        self.fails(3, "no-such-file: cannot open", "range", "@no-such-file")
        self.fails(2, "a file name", "range", "@")

    def test_the_output_cannot_replace_the_range(self):
        path = self.file("AA\n")
        self.fails(2, path.name, "range", f"@{path}", "-o", path)
        self.fails(2, path.name, "equity", "KK", f"@{path}", "-o", path)

    def test_monkers_terms_cover_every_holding_once(self):
        terms = list(monker_terms())
        self.assertEqual(len(terms), 16432)
        counts = []
        for some in (terms, terms[::2], terms[1::2]):
            out = self.ok("range", OMAHA, "@" + str(self.file("\n".join(some)))).out
            counts.append(int(out.splitlines()[-1].split()[0]))
        self.assertEqual((counts[0], counts[1] + counts[2]), (270725, 270725))

    def test_wide_terms_may_be_repeated(self):
        path = self.file("random:0,AAKK:0.5,random:0," * 100_000 + "AAKKds")
        self.assertEqual(self.parsed(OMAHA, f"@{path}")["weight"], 6)

    def test_too_many_terms(self):
        self.fails(
            1, "-:3000001:1: 'AA': a range can have at most", "range", "@-", stdin="AA\n" * 3000001
        )

    def test_terms_that_other_tools_read_differently_get_one_note(self):
        for flags, text, weight, words in [
            ([], "AQo 50%", self.parsed("50%")["weight"], "write AQo@50"),
            ([], "KK:15%,QQ:15%", 1.8, "ProPokerTools"),
            ([], "55:22", 3.3, "write 55@75"),
            ([], "0.5:AA", 0.03, "is a percentage"),
            ([OMAHA], "AxKx", 17316, "of the same suit"),
            ([OMAHA], "A", 76145, "without spaces"),
        ]:
            result = self.ok("range", "--format=jsonl", *flags, text)
            self.assertAlmostEqual(result.objects()[0]["weight"], weight)
            self.assertRegex(result.err, rf"^handrank: note: .*{words}.*\n$")
        for text in ("AQo,50%", "AQo\n50%", "15% AQo", "KK@15", "22:0.5", "{ 40:22+,AJo }"):
            self.assertEqual(self.ok("range", text).err, "")
        self.assertEqual(self.ok("range", OMAHA, "AAKK,AKQx,KKK,(AK)32").err, "")
        self.assertEqual(self.ok("range", "T9s+,98s+," * 9).err.count("\n"), 2)


if __name__ == "__main__":
    unittest.main()
