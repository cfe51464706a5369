"""The set-up step, against stand-ins for the system's tools, the build, and the count of cases."""

import os
import pty
import shutil
import subprocess
import sys
import unittest
from collections import Counter
from pathlib import Path

from support import PROGRAM, ROOT, Case

sys.path.insert(0, str(ROOT / "scripts" / "lib"))

from needed_targets import needed_targets  # noqa: E402
from run_tests import cases_of, closing_line  # noqa: E402

CMOCKA = """
[ RUN      ] one
[       OK ] one
[ RUN      ] two
[  FAILED  ] two
[ RUN      ] three
[  SKIPPED ] three
[  PASSED  ] 1 test(s).
[  SKIPPED ] 1 test(s), listed below:
[  SKIPPED ] three
[  FAILED  ] 1 test(s), listed below:
[  FAILED  ] two
"""
UNITTEST = """
FAIL: test_a (__main__.A.test_a) (line=1)
FAIL: test_a (__main__.A.test_a) (line=2)
ERROR: test_b (__main__.A.test_b)
Ran 7 tests in 0.1s

FAILED (failures=2, errors=1, skipped=3)
"""


class Counting(unittest.TestCase):
    def test_cases_are_counted_once(self):
        self.assertEqual(cases_of("FAIL", CMOCKA), Counter(passed=1, failed=1, skipped=1))
        self.assertEqual(closing_line(cases_of("FAIL", UNITTEST)), "2 passed, 2 failed, 3 skipped")
        self.assertEqual(
            closing_line(cases_of("OK", "Ran 1 test in 0s\n\nOK")), "1 passed, 0 failed"
        )

    def test_a_crash_or_an_empty_program_is_a_failure(self):
        self.assertEqual(cases_of("FAIL", "[       OK ] one\n"), Counter(passed=1, failed=1))
        self.assertEqual(cases_of("OK", "Ran 0 tests in 0s\n\nOK"), Counter(failed=1))


class SetUp(Case):
    def install_missing(self, packages="git zsh", **stand_ins):
        """Asks for the packages, with nothing on the PATH but the stand-ins."""
        for name in ("dirname", "env"):
            (self.folder / name).symlink_to(shutil.which(name))
        for name, body in ({"sudo": 'exec "$@"'} | stand_ins).items():
            self.file(f"#!/bin/sh\n{body}\n", name.replace("_", "-")).chmod(0o755)
        script = f'source "$0"; install_missing {packages}; read -r line; echo "$line"'
        return subprocess.run(
            [shutil.which("bash"), "-c", script, ROOT / "scripts" / "lib" / "setup.sh"],
            env={"PATH": str(self.folder)},
            input="the caller's input\n",
            capture_output=True,
            text=True,
            check=False,
        )

    def test_it_installs_only_what_is_missing_and_leaves_stdin_and_stdout_alone(self):
        result = self.install_missing(git="", apt_get='read -r line; echo "apt-get $*"')
        self.assertEqual(result.stdout, "the caller's input\n")
        self.assertRegex(result.stderr, r"(?s)installing zsh\n.* install .*recommends zsh\n")

    def test_meson_comes_with_what_tells_it_where_libraries_go(self):
        result = self.install_missing("meson", apt_get='echo "apt-get $*"')
        self.assertIn("recommends meson dpkg-dev\n", result.stderr)

    def test_it_is_silent_when_nothing_is_missing(self):
        self.assertEqual(self.install_missing(git="", zsh="", apt_get="echo called").stderr, "")

    def test_without_apt_it_names_the_packages(self):
        result = self.install_missing()
        self.assertEqual((result.returncode, result.stdout), (3, ""))
        self.assertIn("git zsh", result.stderr)

    def test_a_failed_install_stops_the_script(self):
        result = self.install_missing(apt_get="exit 100")
        self.assertEqual((result.returncode, result.stdout), (3, ""))
        self.assertIn("apt-get install git zsh", result.stderr)


class Progress(Case):
    def compile(self, *commands, stderr=subprocess.PIPE):
        """Builds a chain of steps, one for each command."""
        steps = [
            f"build s{i + 1}: step s{i}\n  job = {command}\n" for i, command in enumerate(commands)
        ]
        rule = "rule step\n  command = $job && touch $out\n"
        self.file(rule + "".join(steps), "build.ninja")
        if not (self.folder / "s0").exists():
            self.file("", "s0")
        return subprocess.run(
            [ROOT / "scripts" / "lib" / "compile", self.folder],
            env=os.environ | {"TERM": "xterm"},
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            check=False,
        )

    def test_a_pipe_gets_a_line_now_and_then(self):
        result = self.compile("echo a warning", "sleep 5", *["true"] * 8)
        self.assertEqual((result.returncode, result.stdout), (0, ""))
        lines = result.stderr.splitlines()
        self.assertEqual(lines[:2], [f"handrank: building, step {n} of 10" for n in (1, 2)])
        self.assertLess(len(lines), 10)

    def test_a_terminal_gets_one_line_that_is_wiped_at_the_end(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertEqual(self.compile("true", "true", stderr=terminal).stdout, "")
        os.write(terminal, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(screen, 1000)
        steps = [b"handrank: building, step %d of 2" % n for n in (1, 2)]
        self.assertEqual(shown.split(b"\r\x1b[K"), [b"", *steps, b"end"])

    def test_it_is_silent_when_there_is_nothing_to_do(self):
        self.assertIn("building", self.compile("true").stderr)
        self.assertEqual(self.compile("true").stderr, "")

    def test_a_failure_shows_what_the_compiler_said(self):
        result = self.compile("expr 6 '*' 7007 && false")
        self.assertEqual((result.returncode, result.stdout), (3, ""))
        self.assertIn("42042", result.stderr)


class NeededTargets(unittest.TestCase):
    def needed(self, *arguments):
        return needed_targets(str(Path(PROGRAM).parent), *arguments)

    def test_only_what_the_chosen_tests_run_is_built(self):
        self.assertEqual(self.needed("--suite", "cli"), ["handrank"])
        self.assertIn("tests/verify/suspect", self.needed("test_verify_child"))

    def test_bad_arguments_build_nothing(self):
        self.assertEqual(self.needed("no_such_test"), [])
        self.assertEqual(self.needed("--no-such-flag"), [])


if __name__ == "__main__":
    unittest.main()
