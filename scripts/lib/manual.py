"""Prints the man page: share/handrank.1.in, filled in from the program's --help.

Usage: manual.py PROGRAM
"""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

TEMPLATE = Path(__file__).resolve().parents[2] / "share" / "handrank.1.in"
NOTICE = '.\\" Written by scripts/update-manual. Edit handrank.1.in or the --help texts instead.\n'
ESCAPES = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "^": r"\(ha", "~": r"\(ti"}


def help_of(program: str, *command: str) -> str:
    return subprocess.check_output([program, *command, "--help"], encoding="utf-8")


def roff(text: str) -> str:
    escaped = "".join(ESCAPES.get(c, c if c.isascii() else rf"\[u{ord(c):04X}]") for c in text)
    return re.sub(r"^\.", r"\\&.", escaped, flags=re.MULTILINE)


def entries(help_text: str, heading: str) -> list[tuple[str, str]]:
    """The names and descriptions under a heading."""
    body = help_text.split(f"\n{heading}:\n")[1].split("\n\n")[0]
    pairs = (re.split(r"\s{2,}", entry, maxsplit=1) for entry in re.split(r"\n  (?=\S)", body[2:]))
    return [(name, " ".join(about.split())) for name, about in pairs]


def tagged(items: list[tuple[str, str]]) -> list[str]:
    lines = []
    for usage, about in items:
        name, *value = map(roff, usage.split(" ", 1))
        lines += [".TP", " ".join([rf"\fB{name}\fR", *(rf"\fI{v}\fR" for v in value)]), roff(about)]
    return lines


def example(text: str) -> list[str]:
    return [".IP", ".EX", roff(textwrap.dedent(text).rstrip()), ".EE"]


def prose(text: str) -> list[str]:
    """Indented lines keep their layout, and the others are filled."""
    lines = []
    for part in re.findall(r"(?:^ .*\n?)+|(?:^\S.*\n?)+", text, re.MULTILINE):
        lines += example(part) if part.startswith(" ") else [".PP", roff(part.rstrip())]
    return lines


def synopsis(name: str, help_text: str) -> list[str]:
    operands = help_text.splitlines()[0].removeprefix(f"Usage: handrank {name} ")
    return [f'.SY "handrank {name}"', roff(operands), ".YS"]


def section(name: str, help_text: str) -> list[str]:
    about = help_text.split("\n\n", 1)[1].split("\nFlags:\n")[0]
    flags = [entry for entry in entries(help_text, "Flags") if entry[0] != "--help"]
    examples = help_text.split("\nExamples:\n")[1]
    return [
        f".SS {name}",
        *prose(about)[1:],
        *tagged(flags),
        ".PP",
        "Examples:",
        *example(examples),
    ]


def manual(program: str) -> str:
    overview = help_of(program)
    helps = {name: help_of(program, name) for name, _ in entries(overview, "Commands")}
    parts = {
        "SYNOPSIS": [line for command in helps.items() for line in synopsis(*command)],
        "COMMANDS": [line for command in helps.items() for line in section(*command)],
        "GAMES": tagged(entries(overview, "Games")),
    }
    template = TEMPLATE.read_text(encoding="utf-8")
    return NOTICE + re.sub(r"@([A-Z]+)@", lambda mark: "\n".join(parts[mark[1]]), template)


if __name__ == "__main__":
    sys.stdout.write(manual(sys.argv[1]))
