"""The commands of each commands.txt give their release's standard output and status."""

import re
import unittest

from recording import ENTRY, RELEASES, record_of, run
from support import PROGRAM

# JSON that a command has gained since, which no reader of its older keys notices.
ADDED_KEYS = {"handrank range ": re.compile(rb',"(made|draw)":("[^"]*"|\{[^}]*\})')}


class RecordedCommands(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.texts = {each: (each / "commands.txt").read_text("utf-8") for each in RELEASES}
        self.assertTrue(self.texts)

    def test_every_line_is_a_comment_or_part_of_an_entry(self):
        for text in self.texts.values():
            rest = ENTRY.sub("", text).splitlines()
            self.assertEqual([line for line in rest if line and not line.startswith("#")], [])

    def assert_as_recorded(self, release, entry):
        expected = entry["record"].splitlines()
        self.assertTrue(expected, "not recorded yet")
        process = run(PROGRAM, release, entry["command"])
        for command, keys in ADDED_KEYS.items():
            if command in entry["command"]:
                process.stdout = keys.sub(b"", process.stdout)
        found = record_of(entry, process)
        if entry["mark"] == "~":
            found = [line for line in found if line in expected]
        self.assertEqual(expected, found, process.stderr.decode(errors="replace"))

    def test_each_gives_what_it_gave(self):
        for release, text in self.texts.items():
            for entry in ENTRY.finditer(text):
                with self.subTest(entry["command"], release=release.name):
                    self.assert_as_recorded(release, entry)


if __name__ == "__main__":
    unittest.main()
