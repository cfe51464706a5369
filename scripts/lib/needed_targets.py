"""Prints the ninja targets that the chosen tests need, one a line.

Usage: needed_targets.py BUILD_FOLDER [ARGUMENTS OF meson test]
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any


def introspect(build: str, part: str) -> Any:
    return json.loads(Path(build, "meson-info", f"intro-{part}.json").read_text(encoding="utf-8"))


def needed_targets(build: str, *arguments: str) -> list[str]:
    # Bad arguments choose nothing here, and the real run then says what is wrong with them.
    command = ["meson", "test", "-C", build, "--list", "--no-rebuild", *arguments]
    listed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    names = set(re.findall(r"\w+$", listed, re.MULTILINE))
    tests = [test for test in introspect(build, "tests") if test["name"] in names]
    needed = {target for test in tests for target in test["depends"]}
    return sorted(
        os.path.relpath(os.path.realpath(target["filename"][0]), os.path.realpath(build))
        for target in introspect(build, "targets")
        if target["id"] in needed
    )


if __name__ == "__main__":
    for target in needed_targets(*sys.argv[1:]):
        print(target)
