"""Builds the benchmarks of another revision, and leaves the working tree alone."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from program import capture
from results import ROOT, Trouble, say

TARGET = "bench/handrank-bench"


def commit_of(revision: str) -> str:
    query = ["rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"]
    commit = capture("git", "-C", ROOT, *query, allowed=(0, 1)).strip()
    if not commit:
        raise Trouble(f"{revision!r} is neither a revision nor a file of saved results")
    return commit


def unpack(commit: str, folder: Path) -> None:
    """The folder appears whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        archive, tree = Path(scratch, "tree.tar"), Path(scratch, "tree")
        tree.mkdir()
        capture("git", "-C", ROOT, "archive", "--output", archive, commit)
        capture("tar", "-xf", archive, "-C", tree)
        tree.rename(folder)


def build_revision(revision: str, cache: Path) -> Path:
    commit = commit_of(revision)
    tree = cache / commit
    build = tree / "build"
    if not tree.exists():
        unpack(commit, tree)
    if not (tree / "bench" / "main.c").exists():
        shutil.rmtree(tree)
        raise Trouble(f"{revision} has no benchmarks")
    if not (build / TARGET).exists():
        say(f"building {commit[:12]} in {tree}")
        shutil.rmtree(build, ignore_errors=True)
        capture("meson", "setup", build, tree)
        compiling = subprocess.run(
            [ROOT / "scripts" / "lib" / "compile", build, TARGET], check=False
        )
        if compiling.returncode != 0:
            raise Trouble(f"cannot build {revision}")
    return build / TARGET
