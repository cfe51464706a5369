"""Reads and writes each release's commands.txt. The first lines of 0.1's explain the form.

Usage: recording.py PROGRAM    records afresh every command of the release that PROGRAM is
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
RELEASES = sorted(path.parent for path in HERE.glob("*/commands.txt"))
ENTRY = re.compile(r"^(?P<mark>[$~]) (?P<command>.*)\n(?P<record>(?:[>=?].*\n)*)", re.MULTILINE)
WHOLE_LINES_OF_TEXT = re.compile(r"([^\0-\x08\n-\x1f\ufffd]*\n)*")
MOST_BYTES_SHOWN = 2000


def run(program, release, command):
    """Runs the command in a copy of its release's files/, with the program as `handrank`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "handrank").symlink_to(Path(program).resolve())
        return subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=shutil.copytree(release / "files", Path(folder, "files")),
            env=os.environ | {"PATH": folder + os.pathsep + os.environ["PATH"]},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=120,
            check=False,
        )


def exact_lines(output):
    text = output.decode(errors="replace")
    if len(output) <= MOST_BYTES_SHOWN and WHOLE_LINES_OF_TEXT.fullmatch(text):
        return [f"> {line}" if line else ">" for line in text.splitlines()]
    return [f"= {len(output)} bytes, SHA-256 {hashlib.sha256(output).hexdigest()}"]


def typed_keys(value, path):
    """The path to every value, with its type."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from typed_keys(member, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from typed_keys(item, f"{path}[]")
    else:
        yield f"> {path}: {'null' if value is None else type(value).__name__}"


def key_lines(output):
    objects = map(json.loads, output.splitlines())
    return sorted({line for each in objects for line in typed_keys(each, each["type"])})


def record_of(entry, process):
    describe = exact_lines if entry["mark"] == "$" else key_lines
    return [*describe(process.stdout), f"? {process.returncode}"]


def main(program):
    version = subprocess.check_output([Path(program).resolve(), "--version"], text=True).split()[1]
    release = HERE / version.rpartition(".")[0]
    if release not in RELEASES:
        sys.exit(f"{program} is handrank {version}, which has no record")

    def recorded(entry):
        record = record_of(entry, run(program, release, entry["command"]))
        return "\n".join([f"{entry['mark']} {entry['command']}", *record, ""])

    commands = release / "commands.txt"
    commands.write_text(ENTRY.sub(recorded, commands.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
