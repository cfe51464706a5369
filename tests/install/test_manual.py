"""The man page and the completions say what --help says."""

import os
import re
import shutil
import subprocess
import sys
import unittest

from installed import BUILD, output_of
from support import PROGRAM, ROOT, Case, run

PAGE = ROOT / "share" / "handrank.1"
COMPLETIONS = ROOT / "share" / "completions"
ON_PATH = os.environ | {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}


def listed(heading, *command):
    body = run(*command, "--help").out.split(f"\n{heading}:\n")[1].split("\n\n")[0]
    return set(re.findall(r"^  (\S+)", body, re.MULTILINE))


COMMANDS = listed("Commands")


class ManPage(Case):
    def test_it_is_in_step_with_the_help(self):
        fresh = output_of(sys.executable, "-B", ROOT / "scripts/lib/manual.py", PROGRAM)
        self.assertEqual(PAGE.read_text(), fresh, "run scripts/update-manual")

    @unittest.skipUnless(shutil.which("groff"), "groff is missing")
    def test_it_renders_without_a_warning_and_has_every_flag(self):
        command = ["groff", "-man", "-ww", "-Tutf8", "-P-cbou", PAGE]
        process = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
        self.assertEqual(process.stderr, "")
        words = set(process.stdout.replace("\N{MINUS SIGN}", "-").split())
        for name in COMMANDS:
            self.assertLessEqual({name} | listed("Flags", name) | listed("Games"), words)


class Completion:
    """For each shell, `offers` gives the words that Tab would offer after a line."""

    def test_commands(self):
        self.assertEqual(self.offers("handrank ") - {"help", "--help", "--version"}, COMMANDS)
        self.assertEqual(self.offers("handrank help "), COMMANDS)
        self.assertEqual(self.offers("handrank com"), {"compare"})

    def test_every_flag_of_every_command(self):
        for name in COMMANDS:
            self.assertEqual(self.offers(f"handrank {name} -"), listed("Flags", name), name)

    def test_values(self):
        kernels = set(run("--version").out.split("kernels:")[1].split())
        self.assertEqual(self.offers("handrank rank --game "), listed("Games"))
        self.assertEqual(self.offers("handrank rank --game=ra"), {"razz"})
        self.assertEqual(self.offers("handrank rank --kernel "), kernels)
        self.assertEqual(self.offers("handrank rank --on-error "), {"stop", "mark", "skip"})
        self.assertEqual(self.offers("handrank rank --threads "), set())
        self.assertEqual(self.offers("handrank judge "), {"poker", "rounds", "points", "stones"})


class Bash(Completion, Case):
    SCRIPT = """
        source "$0"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _handrank "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[@]}"
    """

    def offers(self, line):
        words = line.replace("=", " = ").split(" ")
        command = ["bash", "-c", self.SCRIPT, COMPLETIONS / "handrank.bash", *words]
        return set(output_of(*command, env=ON_PATH).split())


@unittest.skipUnless(shutil.which("zsh"), "zsh is missing")
class Zsh(Completion, Case):
    # Zsh completes only on a terminal. This types into one, and records what compadd is given.
    START = """
        fpath=($PWD $fpath)
        autoload -U compinit && compinit -u -D
        compadd() {
            local -a found
            if ((!${@[(I)-[ADO]]})); then
                builtin compadd -O found "$@"
                print -rl -- $found >>offers
            fi
            builtin compadd "$@"
        }
        complete_and_leave() { zle complete-word; exit }
        zle -N complete_and_leave
        bindkey '^I' complete_and_leave
    """
    DRIVER = r"""
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell 'source ./start; PS1=rea"dy"'
        zpty -r shell seen '*ready*'
        zpty -w -n shell "$1"$'\t'
        while zpty -r shell seen; do :; done
    """

    def offers(self, line):
        shutil.copy(COMPLETIONS / "handrank.zsh", self.folder / "_handrank")
        self.file(self.START, "start")
        offers = self.file("", "offers")
        output_of("zsh", "-fc", self.DRIVER, "zsh", line, cwd=self.folder, env=ON_PATH, timeout=60)
        return set(offers.read_text().split())

    def test_files(self):
        self.file("", "hands.txt")
        self.assertEqual(self.offers("handrank compare han"), {"hands.txt"})
        self.assertEqual(self.offers("handrank showdown --file han"), {"hands.txt"})


if __name__ == "__main__":
    unittest.main()
