"""When the world goes wrong: the right status, one clear line, and no partial file."""

import os
import pty
import resource
import select
import signal
import subprocess
import time
import unittest
from pathlib import Path
from subprocess import PIPE

from support import ON_WINE, PROGRAM, Case, needs_limits, not_on_wine, run

PAIR = b"2H 3D 5S 9C KD 2C 3H 4S 8C AH\n"
BAD = b"2H 3D 5S 9C KD 2C 3H 4S 8C Zz\n"
SANITIZED = any(name in Path(PROGRAM).read_bytes() for name in [b"__asan_init", b"__tsan_init"])
limits_memory = unittest.skipIf(
    SANITIZED or ON_WINE, "sanitizers and Wine need a huge address space"
)
# Windows has no death by a signal. Wine passes on the lowest byte of STATUS_CONTROL_C_EXIT.
BROKEN_PIPE, INTERRUPTED = (141, 0x3A) if ON_WINE else (-signal.SIGPIPE, -signal.SIGINT)


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


class Faults(Case):
    def start(self, *arguments, **options):
        options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "bufsize": 0, **options}
        process = subprocess.Popen(
            [PROGRAM, *map(str, arguments)],
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **options,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def next_bytes(self, descriptor):
        self.assertTrue(select.select([descriptor], [], [], 60)[0], "no answer came")
        return os.read(descriptor, 4096)

    def fails_in_one_line(self, status, words, *arguments, **options):
        self.assertEqual(self.fails(status, words, *arguments, **options).err.count("\n"), 1)

    def test_inputs_that_cannot_be_read(self):
        self.fails_in_one_line(3, "No such file", "compare", self.folder / "absent")
        self.fails_in_one_line(3, "Is a directory", "compare", self.folder)
        self.fails_in_one_line(
            3, "cannot write", "compare", "-o", self.folder / "no" / "out", stdin=PAIR
        )
        if os.path.exists("/proc/self/mem"):
            self.fails_in_one_line(3, "cannot read", "compare", "/proc/self/mem")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            for arguments in [["compare"], ["compare", "--summary"], ["deal", "--all"], ["--help"]]:
                self.fails_in_one_line(3, "No space left", *arguments, stdin=PAIR, stdout=full)

    def test_a_closed_pipe_ends_quietly(self):
        process = self.start("compare", self.file(PAIR * 200000))
        process.stdout.read(1)
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait()), (b"", BROKEN_PIPE))

    def test_a_file_cut_short_while_mapped(self):
        for threads, size in [(1, 0), (4, 0), (2, len(PAIR) * 999999 + 3)]:
            path = self.file(PAIR * 1000000)
            process = self.start("compare", "--threads", threads, path)
            process.stdout.read(1)
            os.truncate(path, size)
            errors = process.communicate()[1]
            self.assertEqual((process.returncode, errors.count(b"\n")), (3, 1), errors)
            self.assertIn(b"cut short", errors)

    def assert_only_the_old_file(self, path):
        self.assertEqual((os.listdir(self.folder), path.read_text()), ([path.name], "old"))

    def test_a_run_that_stops_keeps_the_old_output(self):
        out = self.file("old", "out.txt")
        self.fails(1, "Zz", "compare", "-o", out, stdin=PAIR + BAD)
        self.fails(3, "No such file", "compare", "-o", out, "-", "absent", stdin=PAIR)
        self.fails(2, "overwrite the input", "compare", "-o", out, self.folder / "." / "out.txt")
        self.assert_only_the_old_file(out)

    @needs_limits
    def test_an_output_that_grows_too_large(self):
        out = self.file("old", "out.txt")
        self.fails_in_one_line(
            3,
            "too large",
            "compare",
            "-o",
            out,
            stdin=PAIR * 999,
            preexec_fn=limit(resource.RLIMIT_FSIZE, 100),
        )
        self.assert_only_the_old_file(out)

    @not_on_wine("Wine has other permissions than these")
    def test_the_output_keeps_its_permissions(self):
        out = self.file("old", "out.txt")
        out.chmod(0o640)
        self.fails(1, "skipped", "compare", "--on-error=skip", "-o", out, stdin=PAIR + BAD)
        self.assertEqual((out.read_text(), out.stat().st_mode & 0o777), ("White wins.\n", 0o640))

    @not_on_wine("Wine hides symbolic links")
    def test_the_output_goes_through_links_that_lead_nowhere_yet(self):
        (self.folder / "sub").mkdir()
        link, middle, out = (self.folder / name for name in ["link", "sub/middle", "sub/out"])
        link.symlink_to(middle)
        middle.symlink_to("out")
        self.fails(1, "Zz", "compare", "-o", link, stdin=BAD)
        self.assertEqual(os.listdir(out.parent), ["middle"])
        for count in (1, 2):
            self.ok("compare", "-o", link, stdin=PAIR * count)
            self.assertEqual(out.read_text(), "White wins.\n" * count)
            self.assertTrue(link.is_symlink() and middle.is_symlink())
        out.unlink()
        out.symlink_to(link)
        self.fails_in_one_line(3, "symbolic links", "compare", "-o", link, stdin=PAIR)

    @not_on_wine("Windows has no /dev/fd")
    def test_a_file_behind_a_descriptor_is_not_replaced(self):
        log = self.file("old\n", "log")
        with log.open("ab") as appending:
            self.ok("compare", "-o", "/dev/fd/1", stdin=PAIR, stdout=appending)
        self.assertEqual(log.read_text(), "old\nWhite wins.\n")

    def test_ctrl_c(self):
        out = self.file("old", "out.txt")
        process = self.start("compare", "-o", out)
        process.stdin.write(b"title\n" + PAIR)
        self.assertIn(b"skipped 1 title", self.next_bytes(process.stderr.fileno()))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.stderr.read(), b"handrank: interrupted\n")
        self.assertEqual(process.wait(), INTERRUPTED)
        deadline = time.monotonic() + 30
        while ON_WINE and len(os.listdir(self.folder)) > 1 and time.monotonic() < deadline:
            time.sleep(0.01)  # Wine closes the files of a process after its end
        self.assert_only_the_old_file(out)

    def test_a_co_process_gets_each_answer_at_once(self):
        for threads in [1, 4]:
            process = self.start("compare", "--threads", threads)
            for line in [PAIR, PAIR[:-1] + b"\r", b"\n" + PAIR] * 3:
                for i in range(len(line)):
                    process.stdin.write(line[i : i + 1])
                self.assertEqual(self.next_bytes(process.stdout.fileno()), b"White wins.\n")
            process.stdin.write(BAD)
            self.assertEqual(process.wait(60), 1)
            self.assertIn(b"<stdin>:10:28: ", process.stderr.read())

    @not_on_wine("Wine redraws what is written to a terminal")
    def test_progress_shows_only_on_a_terminal(self):
        path = self.file(PAIR * 100000)
        reader, writer = pty.openpty()
        processes = [self.start("compare", path, stderr=where) for where in [writer, PIPE]]
        # Unread output holds the runs up for as long as it takes progress to be due.
        for process in processes:
            process.stdout.read(1)
        for _ in range(2):
            for process in processes:
                taken = 0
                while taken < 250000:
                    taken += len(process.stdout.read(4096))
            time.sleep(1.1)
        self.assertEqual([process.communicate()[1] for process in processes], [None, b""])
        self.assertRegex(self.next_bytes(reader), rb"reading \d+%")
        os.close(reader)
        os.close(writer)

    def test_the_first_bad_line_is_reported_on_any_number_of_threads(self):
        border = 3 * 512 * 1024 // len(PAIR)
        for good in [border - 1, border, border + 1]:
            data = PAIR * good + (BAD + PAIR * 5000) * 20
            for threads in [1, 2, 64]:
                for inputs in [{"stdin": data}, {}]:
                    path = [] if inputs else [self.file(data)]
                    result = self.fails(
                        1, f":{good + 1}:28: 'Zz'", "compare", "--threads", threads, *path, **inputs
                    )
                    self.assertTrue(result.raw == b"White wins.\n" * good)
                    self.assertEqual(result.err.count("not a card"), 1)

    def test_a_long_line_is_refused_at_once(self):
        self.fails(1, "/dev/zero:1:1: the line is longer than 64 KiB", "compare", "/dev/zero")
        longest = PAIR[:-1].ljust(65536) + b"\r\n"
        data = longest + b" " + longest + b"x" * 3000000 + b"\n" + PAIR
        expected = "White wins.\nInvalid.\nInvalid.\nWhite wins.\n"
        self.assertEqual(run("compare", "--on-error=mark", stdin=data).out, expected)
        self.assertEqual(run("compare", "--on-error=mark", self.file(data)).out, expected)

    @not_on_wine("Windows allows no quote or control character in a name")
    def test_quoted_input_is_escaped_and_cut(self):
        path = self.file(PAIR + b"\x1b]0;x\x07\xff\xc2\x9b" + b"y" * 5000, "a\x1bb.txt")
        errors = self.fails(1, "a\\x1bb.txt:2:1: '\\x1b'", "compare", path).err
        self.assertTrue(errors.replace("\n", "").isprintable() and len(errors) < 500, errors)

    @limits_memory
    def test_threads_that_cannot_start(self):
        cap = limit(resource.RLIMIT_AS, 64 << 20)
        path = self.file(PAIR * 100000)
        self.fails_in_one_line(
            3, "cannot start the threads", "compare", "--threads=1000", path, preexec_fn=cap
        )

    @limits_memory
    def test_many_threads_share_one_allowance_of_memory(self):
        path = self.file(b"id,hand\n" + b"7,AsKsQsJsTs\n" * 3000000)
        for cap in [
            limit(resource.RLIMIT_DATA, 128 << 20),  # half of it is their stacks
            limit(resource.RLIMIT_AS, 512 << 20),
        ]:
            self.ok("annotate", "--threads=64", path, stdout=subprocess.DEVNULL, preexec_fn=cap)

    @limits_memory
    def test_memory_that_runs_out(self):
        path = self.file(b"AsKsQsJsTs\n" * 100000)
        messages = set()
        for size in range(16 << 20, 4 << 20, -128 << 10):
            result = run(
                "rank",
                "--explain",
                "--threads=1",
                path,
                stdout=subprocess.DEVNULL,
                preexec_fn=limit(resource.RLIMIT_AS, size),
            )
            if result.status != 0:
                self.assertEqual((result.status, result.err.count("\n")), (3, 1), result.err)
                messages.add(result.err)
                break
        self.assertIn("Cannot allocate memory", "".join(messages))

    @limits_memory
    def test_a_file_over_4_gib_in_little_memory(self):
        path = self.file(PAIR)
        with path.open("r+b") as file:
            file.seek((1 << 32) + 5000)
            file.write(b"\n" + PAIR * 100 + BAD)
        shard = "--shard=1000/1000"
        for cap in [None, limit(resource.RLIMIT_AS, 64 << 20)]:
            result = self.fails(
                1, ":103:28: 'Zz'", "compare", "--threads=2", shard, path, preexec_fn=cap
            )
            self.assertEqual(result.out, "White wins.\n" * 100)


if __name__ == "__main__":
    unittest.main()
