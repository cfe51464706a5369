"""What the tests of hand histories share."""

import csv
import io

from support import ROOT, Case

SAMPLE = ROOT / "data" / "histories" / "pokerstars.txt"
FIRST, SECOND = (hand.strip() + "\n\n" for hand in SAMPLE.read_text().split("\n\n\n"))


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.raw.decode(), newline="")))


class HistoryCase(Case):
    maxDiff = None

    def rows(self, text, *flags):
        return rows_of(self.ok("history", *flags, stdin=text))

    def check(self, text, columns, *expected, audit="ok"):
        """Compares these columns of every row, each given as cells between commas."""
        rows = self.rows(text)
        found = [",".join(row[name] for name in columns.split(",")) for row in rows]
        self.assertEqual(found, list(expected))
        self.assertEqual({row["audit"] for row in rows}, {audit})

    def refused(self, text, words):
        return self.fails(1, words, "history", stdin=text)
