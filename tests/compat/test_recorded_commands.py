"""The commands of commands.txt give 0.1's standard output and status."""

import unittest

from recording import COMMANDS, ENTRY, record_of, run
from support import PROGRAM


class RecordedCommands(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.text = COMMANDS.read_text("utf-8")

    def test_every_line_is_a_comment_or_part_of_an_entry(self):
        rest = ENTRY.sub("", self.text).splitlines()
        self.assertEqual([line for line in rest if line and not line.startswith("#")], [])

    def test_each_gives_what_it_gave(self):
        for entry in ENTRY.finditer(self.text):
            with self.subTest(entry["command"]):
                expected = entry["record"].splitlines()
                self.assertTrue(expected, "not recorded yet")
                process = run(PROGRAM, entry["command"])
                found = record_of(entry, process)
                if entry["mark"] == "~":
                    found = [line for line in found if line in expected]
                self.assertEqual(expected, found, process.stderr.decode(errors="replace"))


if __name__ == "__main__":
    unittest.main()
