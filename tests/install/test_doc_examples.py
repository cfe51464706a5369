"""Runs the examples of README.md and docs/, one test for each page.

A ```c block is a whole program. If "prints:" and a ```text block follow, that is its output.
A ```console block has `$ command` lines, each followed by its exact stdout.
"""

import os
import re
import subprocess
import unittest

from installed import BUILD, build_and_run
from support import ROOT, Case

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(c|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PRINTS = re.compile(r"\s*[^\n]*prints:\s*```text\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# A command goes on after a backslash or a bar, and to the end of a here-document.
COMMAND = re.compile(
    r"^\$ ((?:.*[\\|]\n)*(?:.*<< ?'?(\w+)'?.*\n(?:.*\n)*?\2|.*))\n((?:(?!\$ ).*\n)*)", re.MULTILINE
)
# Marks where a command's output ends, and keeps its status for `echo $?`.
MARK = '\nstatus=$?; printf "\\0%d\\0" $status; (exit $status)\n'


class Examples(Case):
    maxDiff = None

    def setUp(self):
        """The folder looks like the project's root, but takes the files that examples write."""
        super().setUp()
        for path in ROOT.iterdir():
            if path.is_dir() and path.name != "build":
                (self.folder / path.name).symlink_to(path)
        (self.folder / "build").symlink_to(BUILD)

    def check_session(self, block):
        self.assertTrue(block.startswith("$ "), "a console block starts with a command")
        steps = COMMAND.findall(block)
        process = subprocess.run(
            ["bash", "-c", "".join(command + MARK for command, _, _ in steps)],
            cwd=self.folder,
            env=os.environ | {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        fields = process.stdout.split("\0")
        self.assertEqual(len(fields), 2 * len(steps) + 1, process.stderr)
        for index, (command, _, expected) in enumerate(steps):
            printed, status = fields[2 * index : 2 * index + 2]
            self.assertEqual(printed, expected, f"$ {command}\n{process.stderr}")
            if not expected and "$?" not in block:
                self.assertEqual(status, "0", f"$ {command}\n{process.stderr}")

    def check_program(self, source, following):
        printed = build_and_run(self.folder, source)
        if expected := PRINTS.match(following):
            self.assertEqual(printed, expected[1])

    def check_page(self, page):
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            with self.subTest(line=text.count("\n", 0, block.start()) + 1):
                if block[1] == "c":
                    self.check_program(block[2], text[block.end() :])
                else:
                    self.check_session(block[2])

    def test_the_checks_catch_a_wrong_example(self):
        self.check_session("$ cat <<END\none\nEND\none\n$ false\n$ echo \\\n  $?\n1\n")
        for wrong in ["$ echo one\ntwo\n", "$ echo one\n", "$ handrank rnak\n", "$ exit\n"]:
            self.assertRaises(AssertionError, self.check_session, wrong)
        for wrong in [("int main(void) { return 1; }", ""), ("not C", "")]:
            self.assertRaises(AssertionError, self.check_program, *wrong)
        silent, claim = "int main(void) { return 0; }", "\n\nIt prints:\n\n```text\n1\n```\n"
        self.assertRaises(AssertionError, self.check_program, silent, claim)

    def test_links_lead_to_files(self):
        for page in PAGES:
            prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"))
            for target in re.findall(r"\]\((?!\w+:)([^)#]+)", prose):
                with self.subTest(page=page.name):
                    self.assertTrue((page.parent / target).exists(), target)


for each in PAGES:
    if BLOCK.search(each.read_text(encoding="utf-8")):
        name = "test_" + re.sub(r"\W", "_", str(each.relative_to(ROOT)))
        setattr(Examples, name, lambda self, page=each: self.check_page(page))

if __name__ == "__main__":
    unittest.main()
