"""Runs `meson test`, which counts programs, and closes with the count of their test cases.

Usage: run_tests.py BUILD_FOLDER [ARGUMENTS OF meson test]
"""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def cmocka_cases(output: str) -> Counter[str]:
    # A case is named when it starts, when it ends, and again in the closing lists.
    def named(mark: str) -> set[str]:
        return set(re.findall(rf"\[ +{mark} +\] (\w+)$", output, re.MULTILINE))

    passed = len(re.findall(r"\[ +OK \] ", output))
    return Counter(passed=passed, failed=len(named("FAILED")), skipped=len(named("SKIPPED")))


def unittest_cases(output: str) -> Counter[str]:
    closing = re.search(r"^Ran (\d+) tests? in .*\n\n(?:OK|FAILED)(.*)$", output, re.MULTILINE)
    if not closing:
        return Counter()
    # The closing line counts each failing subtest, so failures are counted by name.
    failed = len(set(re.findall(r"^(?:FAIL|ERROR): (\w+ \(\S+\))", output, re.MULTILINE)))
    skipped = sum(map(int, re.findall(r"skipped=(\d+)", closing[2])))
    passed = max(0, int(closing[1]) - failed - skipped)
    return Counter(passed=passed, failed=failed, skipped=skipped)


def cases_of(result: str, output: str) -> Counter[str]:
    """A program that crashes, leaks, times out or runs no case has failed at least once."""
    cases = cmocka_cases(output) + unittest_cases(output)
    if result != "OK" or not cases:
        cases["failed"] = max(1, cases["failed"])
    return cases


def closing_line(cases: Counter[str]) -> str:
    skips = f", {cases['skipped']} skipped" if cases["skipped"] else ""
    return f"{cases['passed']} passed, {cases['failed']} failed{skips}"


def logs_in(build: str) -> list[Path]:
    return list(Path(build, "meson-logs").glob("cases*.json"))  # Meson adds a wrapper's name


def main(build: str, *arguments: str) -> int:
    for stale in logs_in(build):
        stale.unlink()
    command = ["meson", "test", "-C", build, "--print-errorlogs", "--logbase=cases", *arguments]
    status = subprocess.run(command, check=False).returncode
    total: Counter[str] = Counter()
    for path in logs_in(build):
        for test in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            cases = cases_of(test["result"], test["stdout"] + "\n" + test.get("stderr", ""))
            if cases["failed"]:
                print(f"failed: {test['name']}")
            total += cases
    if status != 0 or not total:
        total["failed"] = max(1, total["failed"])
    print(closing_line(total))
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
