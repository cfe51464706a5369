"""Counts instructions with callgrind, which gives the same number however busy the machine is."""

import math
import platform
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from program import Program, processor_info
from results import ROOT, Trouble, data_lines, way_of
from tables import print_rows

BUDGET_FILE = ROOT / "data" / "instruction-budget.txt"
HEADROOM = 1.10
HEADER = """\
# Instructions allowed for each hand, line or deal, on x86-64 with gcc 12: the count plus 10%.
# scripts/bench --instructions checks them, and scripts/bench --update-budget writes them.
"""


def count_instructions(program: Program, names: Sequence[str]) -> dict[str, float]:
    """Instructions for each item. Valgrind hides AVX-512, so that kernel gets no count."""
    with tempfile.TemporaryDirectory() as folder:
        callgrind = [
            *("valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={folder}/pass"),
            *("--zero-before=timed_pass", "--dump-after=timed_pass"),
        ]
        samples = program.run(names, wrapper=callgrind).samples
        if len(list(Path(folder).glob("pass.*"))) != len(samples):
            raise Trouble("callgrind did not see exactly one pass of each benchmark")
        return {
            name: total_in(Path(folder, f"pass.{number}")) / sample.items
            for number, (name, [sample]) in enumerate(samples.items(), start=1)
        }


def total_in(dump: Path) -> int:
    [total] = re.findall(rb"^totals: (\d+)", dump.read_bytes(), re.MULTILINE)
    return int(total)


def read_budget(pattern: str) -> dict[str, float]:
    """What this processor is able to run, by its own word and not by the library's."""
    if platform.machine() != "x86_64":
        raise Trouble("the instruction budget is for x86-64")
    has_avx2 = "avx2" in processor_info("flags").split()
    return {
        name: float(allowed)
        for name, allowed in map(str.split, data_lines(BUDGET_FILE))
        if re.search(pattern, name) and (has_avx2 or way_of(name) in ("scalar", "single"))
    }


def write_budget(counts: dict[str, float]) -> None:
    lines = [f"{name} {count * HEADROOM:.4g}\n" for name, count in counts.items()]
    BUDGET_FILE.write_text(HEADER + "".join(lines), encoding="utf-8")


def fault_of(name: str, counts: dict[str, float], budget: dict[str, float]) -> str:
    if name not in counts:
        return "NOT RUN: is its kernel still chosen?"
    if name not in budget:
        return "NO BUDGET"
    if counts[name] > budget[name]:
        scalar = counts.get(name.replace("/avx2", "/scalar"), math.inf)
        fell_back = way_of(name) == "avx2" and counts[name] > 0.9 * scalar
        return "OVER: the vector path is not in use" if fell_back else "OVER"
    # A budget that has grown slack would let the gain be lost again unnoticed.
    return "FAR UNDER: lower the budget" if counts[name] < budget[name] / 2 else ""


def check_budget(counts: dict[str, float], budget: dict[str, float]) -> bool:
    rows = [["instructions an item", "counted", "budget", ""]]
    for name in counts | budget:
        numbers = [f"{of[name]:.4g}" if name in of else "-" for of in (counts, budget)]
        rows.append([name, *numbers, fault_of(name, counts, budget)])
    print_rows(rows)
    failed = sum(1 for row in rows[1:] if row[-1])
    print(f"\n{len(rows) - 1 - failed} within the budget, {failed} not")
    return failed == 0
