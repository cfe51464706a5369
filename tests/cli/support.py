"""What the command line tests share."""

import fcntl
import json
import os
import select
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("HANDRANK", ROOT / "build" / "handrank"))
ON_WINE = BINARY.suffix == ".exe"
PROGRAM = str(ROOT / "tests" / "windows" / "handrank" if ON_WINE else BINARY)
CORPUS = ROOT / os.environ["HANDRANK_CORPUS"] if os.environ.get("HANDRANK_CORPUS") else None

needs_corpus = unittest.skipUnless(CORPUS, "HANDRANK_CORPUS is not set")


def not_on_wine(reason):
    return unittest.skipIf(ON_WINE, reason)


needs_sh = not_on_wine("its commands are for sh; tests/windows has those for cmd")
needs_limits = not_on_wine("setrlimit would limit Wine, and not the program")


class Result:
    def __init__(self, process):
        self.status = process.returncode
        self.raw = process.stdout or b""
        self.out = self.raw.decode(errors="replace")
        self.err = process.stderr.decode()

    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments, stdin=b"", **options):
    options.setdefault("stdout", subprocess.PIPE)
    process = subprocess.run(
        [PROGRAM, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        stderr=subprocess.PIPE,
        timeout=120,
        check=False,
        **options,
    )
    return Result(process)


def run_in_pieces(pieces, *arguments):
    """Pipes each piece only once the one before has been read."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        reading, writing = os.pipe()
        child = subprocess.Popen([PROGRAM, *arguments], stdin=reading, stdout=out, stderr=err)
        for piece in pieces:
            if child.poll() is None:
                os.write(writing, piece)
            while any(fcntl.ioctl(reading, termios.FIONREAD, bytes(4))) and child.poll() is None:
                os.sched_yield()
        os.close(writing)
        os.close(reading)
        status = child.wait(120)
        out.seek(0)
        err.seek(0)
        return Result(subprocess.CompletedProcess(arguments, status, out.read(), err.read()))


def pieces_of(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


def converse(questions, *arguments):
    """Sends each question once the one before is answered. None for an answer that never came."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    answers = []
    with subprocess.Popen([PROGRAM, *arguments], bufsize=0, **pipes) as child:
        for question in questions:
            child.stdin.write(question.encode())
            has_come = select.select([child.stdout], [], [], 60)[0]
            answers.append(child.stdout.readline().decode() if has_come else None)
    return answers


def kernels():
    """The names of the kernels that run here, the reference among them."""
    return run("--version").out.splitlines()[-1].split()[1:]


class Case(unittest.TestCase):
    """A test with a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, content, name="hands.txt"):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def ok(self, *arguments, **options):
        result = run(*arguments, **options)
        self.assertEqual(result.status, 0, result.err)
        return result

    def fails(self, status, words, *arguments, **options):
        """Runs the program, and expects this status and these words on stderr."""
        result = run(*arguments, **options)
        self.assertEqual(result.status, status, result.err)
        self.assertIn(words, result.err)
        return result
