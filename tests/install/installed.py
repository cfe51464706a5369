"""The build, installed into a temporary folder, and a compiler that uses it."""

import atexit
import functools
import os
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from support import PROGRAM, ROOT

BUILD = Path(PROGRAM).parent
CC = shlex.split(os.environ.get("CC", "cc"))
CXX = shlex.split(os.environ.get("CXX", "c++"))
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def output_of(*command, **options):
    process = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if process.returncode != 0:
        words = shlex.join(map(str, command))
        raise AssertionError(f"{words}: {process.returncode}\n{process.stdout}{process.stderr}")
    return process.stdout


@functools.cache
def destination():
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    output_of("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder.name)
    return Path(folder.name)


def installed(pattern):
    [path] = destination().rglob(pattern)
    return path


def pkg_config(*flags):
    places = {
        "PKG_CONFIG_PATH": str(installed("handrank.pc").parent),
        "PKG_CONFIG_SYSROOT_DIR": str(destination()),
    }
    return shlex.split(output_of("pkg-config", *flags, "handrank", env=os.environ | places))


def build_and_run(folder, source, compiler=(*CC, "-std=c11"), static=False):
    """Builds a program as a user would, and returns what it prints."""
    path, program = folder / "example.c", folder / "example"
    path.write_text(source)
    linking = ["-static", *pkg_config("--libs", "--static")] if static else pkg_config("--libs")
    output_of(*compiler, *STRICT, path, *pkg_config("--cflags"), *linking, "-o", program)
    libraries = {"LD_LIBRARY_PATH": str(installed("libhandrank.so").parent)}
    return output_of(program, env=os.environ | libraries, cwd=folder, timeout=120)


def declared_calls():
    text = "".join(path.read_text() for path in (ROOT / "include" / "handrank").glob("*.h"))
    return set(re.findall(r"^(?:extern )?HR_API [^(;]*?(\w+)[(;]", text, re.MULTILINE))


ROYAL_FLUSH = """
#include <handrank/handrank.h>
#include <stdio.h>

int main(void) {
    const hr_card cards[] = {51, 47, 43, 39, 35};
    const char *players[] = {"AsAh", "KsKh"};
    hr_rank rank = 0;
    hr_equity_result result;
    hr_eval_batch(HR_GAME_HIGH, cards, 5, 1, &rank);
    printf("%d %d\\n", rank, (int)hr_equity(HR_GAME_HOLDEM, players, 2, NULL, &result, NULL));
    return 0;
}
"""
ROYAL_FLUSH_OUTPUT = "1 0\n"
