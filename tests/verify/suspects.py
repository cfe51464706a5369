"""What the tests of verify --against share."""

import os
import shlex
from pathlib import Path

from support import PROGRAM, run

HANDRANK = shlex.quote(PROGRAM)
SUSPECT = os.environ.get("SUSPECT", str(Path(PROGRAM).parent / "tests" / "verify" / "suspect"))


def suspect(protocol, *fault):
    return shlex.join([SUSPECT, protocol, *(fault or ["none"])])


def verify(command, *flags):
    """The exit status, the groups of failures by kind, and the result."""
    finished = run("verify", "--against", command, "--format", "jsonl", *flags)
    *groups, result = finished.objects()
    return finished.status, {group["kind"]: group for group in groups}, result
