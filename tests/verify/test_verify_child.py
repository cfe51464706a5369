"""Whatever the command does, verify --against says so, ends, and leaves nothing running."""

import os
import shlex
import signal
import subprocess
import sys
import time
import unittest

from support import PROGRAM, Case, needs_sh, run
from suspects import suspect, verify

CORRECT = suspect("pairs")
SOON = ("--timeout", 0.5)


def python(code):
    return shlex.join([sys.executable, "-c", code])


def is_alive(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


@needs_sh
class Manners(Case):
    def test_it_may_read_everything_before_answering(self):
        self.ok("verify", "--against", f"cat > {self.folder}/all; {CORRECT} < {self.folder}/all")

    def test_it_may_answer_line_by_line(self):
        flush_each = python("import os, sys\nfor line in sys.stdin.buffer: os.write(1, line)")
        self.ok("verify", "--against", f"{CORRECT} | {flush_each}", "--count", 0)

    def test_it_may_answer_everything_before_reading(self):
        self.ok("verify", "--against", f"{CORRECT} | tee {self.folder}/answers")
        self.ok("verify", "--against", f"cat {self.folder}/answers; cat > /dev/null")
        self.ok("verify", "--against", f"cat {self.folder}/answers")

    def test_line_ends_and_spellings(self):
        for command in (
            f"{CORRECT} | awk '{{ printf \"%s\\r\\n\", $0 }}'",
            f"{CORRECT} | tr A-Z a-z | sed 's/ wins.//'",
            f'printf %s "$({CORRECT})"',
            f"{CORRECT}; echo; echo",
        ):
            self.ok("verify", "--against", command, "--count", 0)

    def test_its_stderr_passes_through(self):
        self.assertEqual(self.ok("verify", "--against", f"echo hi >&2; {CORRECT}").err, "hi\n")

    def test_closed_standard_input_and_ignored_children(self):
        def prepare():
            os.close(0)
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        self.ok("verify", "--against", CORRECT, preexec_fn=prepare)


@needs_sh
class Misbehaviour(Case):
    def assert_trouble(self, trouble, words, command, *flags):
        result = self.fails(1, words, "verify", "--against", command, "--format", "jsonl", *flags)
        ending = result.objects()[-1]
        self.assertEqual((ending["result"], ending["trouble"]), ("failed", trouble))
        return result

    def test_a_crash_names_the_signal_and_the_line(self):
        command = f"head -n 7 | {CORRECT}; printf Bla; kill -KILL $$"
        result = self.assert_trouble("signal", "signal 9 (Killed", command)
        self.assertIn("after answering 7 of", result.err)
        self.assertRegex(result.err, r"without an answer is line 8: (\w\w ){9}\w\w\n")

    def test_exit_statuses(self):
        self.assert_trouble("status", "exited with status 3 after answering 0 of", "exit 3")
        self.assert_trouble("status", "exited with status 4", f"{CORRECT}; exit 4")
        self.assert_trouble("status", "status 127 (not found)", f"{self.folder}/missing")
        self.assert_trouble("status", "killed by signal 9", "sh -c 'kill -KILL $$'; exit $?")

    def test_hangs(self):
        for command in ("sleep 600", "cat > /dev/null; sleep 600", "exec >&- <&-; sleep 600"):
            self.assert_trouble("timeout", "neither read nor answered for 0.5 s", command, *SOON)

    def test_hangs_after_the_last_answer(self):
        for ending in ("sleep 600", "yes ''"):
            command = f"{CORRECT}; {ending}"
            self.assert_trouble("timeout", "did not exit", command, "--timeout", 1.5)

    def test_too_few_lines(self):
        self.assert_trouble("too few lines", "after answering 0 of", "true")
        self.assert_trouble("too few lines", "after answering 100 of", f"{CORRECT} | head -n 100")

    def test_a_lost_line_is_not_reported_as_thousands_of_failures(self):
        result = self.assert_trouble("too few lines", "to line 1001;", f"{CORRECT} | sed 1001d")
        self.assertEqual(len(result.objects()), 1)

    def test_too_many_lines(self):
        self.assert_trouble(
            "too many lines", "the first extra one is 'Done'", f"{CORRECT}; printf Done"
        )
        self.assert_trouble("too many lines", "the first extra one is 'Tie.'", "yes Tie.")

    def test_rubbish(self):
        self.assert_trouble(
            "rubbish", "'Oops', which is not 'Black", f"{CORRECT} | sed 5s/.*/Oops/"
        )
        self.assert_trouble("rubbish", "wrote ''", "yes ''")
        self.assert_trouble("rubbish", "which is not one number", "cat", "--protocol", "scores")

    def test_rubbish_without_end_or_with_control_codes(self):
        self.assert_trouble("rubbish", r"'\x00\x00", "cat /dev/zero")
        self.assert_trouble("rubbish", r"'\x1b[2J\xff'", r"printf '\033[2J\377\n'")

    def test_failures_before_a_crash_are_shown(self):
        status, groups, result = verify(suspect("pairs", "no-wheel") + "; exit 1")
        self.assertEqual((status, list(groups), result["trouble"]), (1, ["A-2-3-4-5"], "status"))


@needs_sh
class NothingIsLeft(Case):
    def setUp(self):
        super().setUp()
        self.record = self.file("", "processes")
        sleep = f"sh -c 'echo $$ >> {self.record}; exec sleep 600'"
        new_session = python("import os, sys; os.setsid(); os.execvp('sh', sys.argv[1:])")
        starts = [f"{sleep} &", f"(trap '' TERM INT HUP; {sleep} &) &"]
        if sys.platform == "linux":
            starts.append(f"{new_session} {sleep} &")
        self.count = len(starts)
        all_started = f'until [ "$(wc -l < {self.record})" -eq {self.count} ]; do sleep 0.01; done;'
        self.litter = " ".join([*starts, all_started])

    def processes(self):
        return [int(line) for line in self.record.read_text().split()]

    def assert_all_gone(self):
        self.assertEqual(len(self.processes()), self.count)
        if sys.platform != "linux":
            wait_until(lambda: not any(map(is_alive, self.processes())))
        self.assertEqual(list(filter(is_alive, self.processes())), [])
        self.record.write_text("")

    def start(self):
        process = subprocess.Popen(
            [PROGRAM, "verify", "--against", f"{self.litter} sleep 600"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(process.kill)
        wait_until(lambda: len(self.processes()) == self.count)
        return process

    def test_after_each_way_to_end(self):
        for ending, status in ((CORRECT, 0), ("exit 9", 1), ("echo rubbish; sleep 600", 1)):
            self.assertEqual(run("verify", "--against", f"{self.litter} {ending}").status, status)
            self.assert_all_gone()

    def test_after_a_timeout(self):
        self.fails(1, "timed out", "verify", "--against", f"{self.litter} wait", "--timeout", 2)
        self.assert_all_gone()

    def test_after_ctrl_c_and_other_signals(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start()
            os.killpg(process.pid, number)
            self.assertEqual(process.wait(), -number)
            self.assert_all_gone()

    def test_even_after_sigkill(self):
        process = self.start()
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        wait_until(lambda: not any(map(is_alive, self.processes())))


if __name__ == "__main__":
    unittest.main()
