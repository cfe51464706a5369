"""Runs a build of handrank-bench."""

from __future__ import annotations

import functools
import platform
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from results import Results, Sample, Trouble, plain_name

# A sample is the fastest of a few short repetitions, since noise only ever adds time.
REPETITIONS = 3
QUICK_SECONDS, FULL_SECONDS = 0.001, 0.01


@functools.cache
def processor_info(key: str) -> str:
    """A line of /proc/cpuinfo; empty where there is none."""
    path = Path("/proc/cpuinfo")
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    found = re.search(rf"^{key}\s*: (.*)$", text, re.MULTILINE)
    return found[1] if found else ""


def capture(*command: str | Path, allowed: Sequence[int] = (0,)) -> str:
    process = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if process.returncode not in allowed:
        words = " ".join(map(str, command))
        raise Trouble(f"{process.stdout}{process.stderr}status {process.returncode} from {words}")
    return process.stdout


@dataclass(frozen=True)
class Program:
    path: Path
    flags: tuple[str, ...] = ()

    def with_flags(self, *flags: str) -> Program:
        return Program(self.path, self.flags + flags)

    def names(self, pattern: str = "") -> list[str]:
        listed = capture(self.path, *self.flags, "--benchmark_list_tests").split()
        return [name for name in map(plain_name, listed) if re.search(pattern, name)]

    @functools.cached_property
    def time_suffix(self) -> str:
        """Google Benchmark refuses a unit before version 1.8, and wants one from then on."""
        return "s" if "<float>s" in capture(self.path, *self.flags, "--help") else ""

    def run(
        self,
        names: Sequence[str],
        seconds: float = 1e-9,
        repetitions: int = 1,
        wrapper: Sequence[str] = (),
    ) -> Results:
        """One process. By default it makes a single pass of each benchmark."""
        output = capture(
            *wrapper,
            self.path,
            *self.flags,
            f"--benchmark_filter=^({'|'.join(names)})/process_time$",
            f"--benchmark_min_time={seconds}{self.time_suffix}",
            f"--benchmark_repetitions={repetitions}",
            "--benchmark_format=json",
            allowed=(0, 1),  # 1 is a wrong digest, which the output explains
        )
        results = Results.parse(output)
        results.context["processor"] = processor_info("model name") or platform.machine()
        return results

    def sample_into(self, results: Results, name: str) -> Sample:
        """A process for each sample, so that no lucky memory layout colours them all."""
        seconds = QUICK_SECONDS if "--quick" in self.flags else FULL_SECONDS
        run = self.run([name], seconds, REPETITIONS)
        best = min(run.samples[name], key=lambda sample: sample.seconds)
        results.context |= run.context
        results.add(best)
        return best
