"""The benchmarks and the tool around them. Times are simulated or ignored: none is asserted."""

import contextlib
import io
import json
import math
import os
import random
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support import PROGRAM, ROOT, Case

TOOL = ROOT / "bench" / "tool"
sys.path.insert(0, str(TOOL))

from budget import fault_of  # noqa: E402
from comparison import compare, lost_ways  # noqa: E402
from intervals import median_interval, paired_ratio  # noqa: E402
from program import Program  # noqa: E402
from results import Results, Sample, WrongResult, data_lines  # noqa: E402
from sampling import alternate  # noqa: E402
from tables import print_speeds  # noqa: E402

BENCH = Path(PROGRAM).parent / "bench" / "handrank-bench"
SPOILT = Path(PROGRAM).parent / "tests" / "verify" / "spoilt.so"
NAME = "random/high-5/scalar"
needs_benchmarks = unittest.skipUnless(BENCH.exists(), "Google Benchmark is missing")


def tool(*arguments):
    command = [sys.executable, "-B", TOOL / "main.py", *arguments]
    environment = os.environ | {"HANDRANK_BENCH": str(BENCH)}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


class Intervals(unittest.TestCase):
    def test_the_sign_tests_published_critical_values(self):
        # Two-sided, at 1%: how many values may lie beyond each end.
        for count, beyond in {8: 0, 11: 0, 12: 1, 16: 2, 20: 3, 24: 5, 40: 11}.items():
            interval = median_interval(range(count))
            self.assertEqual((interval.low, interval.high), (beyond, count - 1 - beyond))

    def test_seven_values_promise_nothing(self):
        self.assertEqual(median_interval([2.0] * 7), (2.0, 0.0, math.inf))


class NoisyMachine:
    """Its speed jumps by up to two times, and one sample in ten is disturbed besides."""

    def __init__(self, seed):
        self.random, self.load = random.Random(seed), 1.0

    def time(self, cost):
        if self.random.random() < 0.1:
            self.load = self.random.uniform(1, 2)
        spike = self.random.uniform(1, 3) if self.random.random() < 0.1 else 1
        return cost * self.load * spike * self.random.gauss(1, 0.02)


class SimulatedProgram:
    def __init__(self, machine, costs, digest="0"):
        self.machine, self.costs, self.digest = machine, costs, digest

    def sample_into(self, results, name):
        results.add(Sample(name, 1, self.digest, self.machine.time(self.costs.get(name, 1)), {}))


class Verdicts(unittest.TestCase):
    def passes(self, seed, costs, digest="0", count=70):
        names = [f"random/{index}/scalar" for index in range(count)]
        machine = NoisyMachine(seed)
        sides = SimulatedProgram(machine, {}), SimulatedProgram(machine, costs, digest)
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            return compare(*alternate(*sides, names, 1.05), names, paired_ratio, 1.05)

    def test_a_slowdown_of_15_percent_is_caught(self):
        slow = {"random/0/scalar": 1.15}
        self.assertLessEqual(sum(self.passes(seed, slow, count=1) for seed in range(100)), 10)

    def test_equal_programs_raise_no_alarm(self):
        self.assertGreaterEqual(sum(self.passes(seed, {}) for seed in range(20)), 18)

    def test_a_speed_up_passes_but_a_changed_digest_fails(self):
        self.assertTrue(self.passes(1, {"random/0/scalar": 0.5}, count=1))
        self.assertFalse(self.passes(1, {"random/0/scalar": 0.5}, digest="1", count=1))

    def test_a_lost_kernel_fails_but_a_retired_workload_does_not(self):
        with contextlib.redirect_stderr(io.StringIO()):
            lost = lost_ways([NAME, "random/high-5/avx2", "random/whist/avx2"], [NAME])
        self.assertEqual(lost, ["random/high-5/avx2"])


class Budget(unittest.TestCase):
    def test_each_fault_is_named(self):
        name = "random/high-5/avx2"
        for count, fault in [
            (9, ""),
            (10.1, "OVER"),
            (60, "OVER: the vector path is not in use"),
            (4, "FAR UNDER: lower the budget"),
        ]:
            self.assertEqual(fault_of(name, {name: count, NAME: 60}, {name: 10}), fault)
        self.assertIn("NOT RUN", fault_of(name, {}, {name: 10}))
        self.assertEqual(fault_of(name, {name: 10}, {}), "NO BUDGET")


class SavedResults(Case):
    def saved(self, name, nanoseconds=100, rounds=8, label="0", items=1, host="one"):
        entry = {"name": NAME, "run_type": "iteration", "time_unit": "ns", "label": label}
        entries = [entry | {"items": items, "cpu_time": nanoseconds + i / 8} for i in range(rounds)]
        return self.file(json.dumps({"context": {"host_name": host}, "benchmarks": entries}), name)

    def expect(self, status, words, *flags, **changes):
        result = tool("--compare", self.saved("old"), self.saved("new", **changes), *flags)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(words, result.stdout + result.stderr)
        return result

    def test_verdicts_and_statuses(self):
        self.assertEqual(self.expect(0, "1 ok").stderr, "")
        self.expect(0, "1 faster", nanoseconds=80)
        self.expect(1, "1 slower", nanoseconds=115)
        self.expect(0, "1 ok", "--threshold=20", nanoseconds=115)
        self.expect(1, "1 digest changed", label="1")
        self.expect(0, "too few", nanoseconds=200, rounds=3)
        self.expect(3, "different amounts of work", items=16)

    def test_another_machine_is_a_warning(self):
        self.expect(0, "the machines differ in host_name: one, then \\x1b[2J", host="\x1b[2J")

    def test_a_file_of_something_else_is_refused(self):
        for content in ["", "[]", "{}", '{"context": {}, "benchmarks": [{}]}', b"\xff"]:
            result = tool("--compare", self.saved("old"), self.file(content))
            self.assertEqual(result.returncode, 3, result.stderr)
            self.assertIn("is not Google Benchmark JSON", result.stderr)

    def test_mistakes_in_the_flags(self):
        for flags in ["--rounds=0", "--filter=(", "--threshold=9", "--against=x --threshold=nan"]:
            self.assertEqual(tool(*flags.split()).returncode, 2, flags)
        for flags in [
            "--baseline=a:b",
            "--hand-size=7",
            "--library=a",
            "--library=a:b --threshold=1",
        ]:
            self.assertEqual(tool(*flags.split()).returncode, 2, flags)


class OthersResults(Case):
    def saved(self, name, cpu_time=2.0, real_time=5.0, rounds=8):
        def entry(name, **more):
            times = {"cpu_time": cpu_time, "real_time": real_time, "time_unit": "us"}
            return {"name": name, "run_name": name, "run_type": "iteration"} | times | more

        median = {"run_type": "aggregate", "aggregate_name": "median"}
        entries = [
            *[entry("BM_Sort", label=f"built as {name}")] * rounds,
            entry("BM_Sort", cpu_time=1e9, **median),
            *[entry("BM_Wait/real_time/threads:2", items=len(name))] * rounds,
            *[entry("BM_Eval/reference")] * rounds,
            entry("BM_Summed", **median),
            entry("BM_Skipped", skipped=True, cpu_time=0),
            {"name": "BM_Sort_BigO", "run_type": "aggregate", "aggregate_name": "BigO"},
        ]
        return self.file(json.dumps({"context": {}, "benchmarks": entries}), name)

    def rows(self, status, **changes):
        result = tool("--compare", self.saved("before"), self.saved("after", **changes))
        self.assertEqual(result.returncode, status, result.stderr)
        return [" ".join(line.split()) for line in result.stdout.splitlines()[1:-2]]

    def test_each_is_judged_by_its_own_clock(self):
        self.assertEqual(
            self.rows(1, cpu_time=3.0),
            [
                "BM_Sort 2 us 3 us 1.500 1.500 to 1.500 8 SLOWER",
                "BM_Wait/real_time/threads:2 5 us 5 us 1.000 1.000 to 1.000 8 ok",
                "BM_Eval/reference 2 us 3 us 1.500 1.500 to 1.500 8 SLOWER",
                "BM_Summed 2 us 3 us 1.500 too few 1 unclear",
            ],
        )
        self.assertRegex(self.rows(1, real_time=5000.0)[1], " 5 ms .* SLOWER$")

    def test_a_single_run_gives_no_verdict(self):
        self.assertEqual(
            {row.split()[-1] for row in self.rows(0, cpu_time=9, rounds=1)}, {"unclear"}
        )


class Speeds(unittest.TestCase):
    def test_every_group_is_shown_with_or_without_a_title(self):
        results = Results({"processor": "", "compiler": ""})
        for name in ("table/compare/scalar", "untitled/work/scalar"):
            results.add(Sample(name, 10**6, "0", 0.5, {}))
        with contextlib.redirect_stdout(io.StringIO()) as out:
            print_speeds(results)
        self.assertRegex(out.getvalue(), r"rows of a table +scalar\n +compare +2.00 M/s")
        self.assertRegex(out.getvalue(), r"untitled +scalar\n +work +2.00 M/s")


@needs_benchmarks
class Libraries(Case):
    def time(self, symbol, *flags):
        return tool(
            "--quick", "--rounds=1", "--hand-size=6", f"--library={SPOILT}:{symbol}", *flags
        )

    def test_it_stands_beside_ours_and_may_number_hands_unlike_its_baseline(self):
        result = self.time("talkative", f"--baseline={SPOILT}:upside_down", "--threshold=1e9")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(
            result.stdout, r"random hands +library .* scalar +reference +single\n +high-6"
        )
        self.assertRegex(result.stdout, r"\nrandom/high-6/library .* 8 +ok\n")

    def test_wrong_answers_are_not_timed(self):
        result = self.time("wraps_around")
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn("wrap-arounds: ", result.stdout)
        self.assertNotIn("M/s", result.stdout)

    def test_a_missing_symbol(self):
        result = self.time("absent")
        self.assertEqual(result.returncode, 3)
        self.assertIn("no function 'absent'", result.stderr)


@needs_benchmarks
class Benchmarks(Case):
    def test_every_benchmark_gives_its_expected_digest(self):
        result = tool("--quick", "--rounds=1")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"high-5 +[\d.]+ M/s +\(\d+x\)")

    def test_a_wrong_or_missing_digest_fails(self):
        lines = data_lines(ROOT / "data" / "bench-digests.txt")
        for content in ["", "".join(f"{line[:-16]}{'0' * 16}\n" for line in lines)]:
            program = Program(BENCH, ("--quick", f"--digests={self.file(content)}"))
            self.assertRaisesRegex(WrongResult, "expected (none|0{16})", program.run, [NAME])

    def test_saved_results_can_be_compared_later(self):
        path, flags = self.folder / "saved.json", ["--quick", f"--filter={NAME}"]
        self.assertEqual(tool(*flags, "--save", path).returncode, 0)
        self.assertEqual(len(json.loads(path.read_text())["benchmarks"]), 8)
        result = tool(*flags, "--against", path, "--threshold=1e9")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn(NAME, result.stdout)

    def test_the_plot_is_svg_with_both_panels(self):
        path = self.folder / "speed.svg"
        self.assertEqual(tool("--quick", "--rounds=1", "--plot", path).returncode, 0)
        words = list(ElementTree.parse(path).getroot().itertext())
        self.assertEqual((words.count("scalar kernel"), words.count("65536")), (2, 2))


if __name__ == "__main__":
    unittest.main()
