"""Measures handrank's speed or another evaluator's, and compares it with an earlier version's or
with saved results.

Exit status: 0 done, 1 a slowdown, wrong or changed results or a broken budget, 2 bad usage,
3 could not measure. docs/benchmarking.md explains the method.
"""

import argparse
import math
import os
import re
import sys
from pathlib import Path

from budget import check_budget, count_instructions, read_budget, write_budget
from comparison import compare, lost_ways, shared_names
from digests import update_digests
from intervals import FEWEST_ROUNDS, paired_ratio, unpaired_ratio
from library import checked_program
from plot import draw
from program import Program
from results import ROOT, Results, Trouble, WrongResult, is_yardstick, say, workload_of
from revision import build_revision
from sampling import alternate, measure
from tables import print_speeds

# The flags that each mode has no use for. Ignoring one in silence would mislead.
UNUSED = {
    "against": ("rounds",),
    "compare": ("quick", "rounds", "save"),
    "library": ("filter",),
    "plot": ("filter", "threshold"),
    "instructions": ("rounds", "save", "threshold"),
    "update_budget": ("filter", "rounds", "save", "threshold"),
    "update_digests": ("quick", "rounds", "save", "threshold"),
    "speeds": ("threshold",),
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__, allow_abbrev=False)
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--against", metavar="REV|FILE", help="compare with a git revision or saved results")
    mode("--compare", metavar=("OLD", "NEW"), nargs=2, type=Path, help="two Google Benchmark files")
    mode("--library", metavar="FILE:SYMBOL", help="check and time a shared library's function")
    mode("--plot", metavar="FILE.svg", type=Path, help="draw speed by kernel and batch size")
    mode("--instructions", action="store_true", help="check instruction counts against the budget")
    mode("--update-budget", action="store_true", help="rewrite data/instruction-budget.txt")
    mode("--update-digests", action="store_true", help="rewrite data/bench-digests.txt")
    flag = parser.add_argument
    flag("--baseline", metavar="FILE:SYMBOL", help="fail if --library is slower than this one")
    flag("--hand-size", type=int, choices=(5, 6, 7), default=5, help="cards for --library (5)")
    flag("--quick", action="store_true", help="a sixteenth of the hands")
    flag("--filter", metavar="REGEX", default="", help="only benchmarks whose names match")
    flag("--save", metavar="FILE", type=Path, help="save the results as Google Benchmark JSON")
    flag("--threshold", metavar="PERCENT", type=float, default=5, help="slowdown allowed (5)")
    flag("--rounds", metavar="N", type=int, default=FEWEST_ROUNDS, help="samples of each (8)")
    return parser


def parse_options() -> argparse.Namespace:
    parser = make_parser()
    options = parser.parse_args()
    chosen = (mode for mode in UNUSED if getattr(options, mode, None) not in (None, False))
    options.mode = next(chosen, "speeds")
    unused: tuple[str, ...] = UNUSED[options.mode]
    if options.mode != "library":
        unused += ("baseline", "hand_size")
    elif options.baseline is None:
        unused += ("threshold",)
    for name in unused:
        if getattr(options, name) != parser.get_default(name):
            parser.error(f"--{name.replace('_', '-')} has no effect here")
    for function in (options.library, options.baseline):
        if function is not None and not re.fullmatch(".+:[^:]+", function):
            parser.error("name a function as FILE:SYMBOL, as in ./eval.so:evaluate")
    if options.rounds < 1 or not 0 <= options.threshold < math.inf:
        parser.error("--rounds must be 1 or more, and --threshold 0 or more")
    try:
        re.compile(options.filter)
    except re.error as error:
        parser.error(f"--filter: {error}")
    for path in (options.save, options.plot):
        if path and not path.parent.is_dir():
            parser.error(f"there is no folder {path.parent}")
    options.limit = 1 + options.threshold / 100
    return options


def without_reference(names: list[str]) -> list[str]:
    return [name for name in names if not is_yardstick(name)]


def some(names: list[str]) -> list[str]:
    if not names:
        raise Trouble("no benchmark matches the filter")
    return names


def saved(results: Results, options: argparse.Namespace) -> Results:
    if options.save:
        results.save(options.save)
    return results


def compare_saved(old: Results, new: Results, options: argparse.Namespace) -> bool:
    sides = [
        [name for name in side.names_to_compare() if re.search(options.filter, name)]
        for side in (old, new)
    ]
    return compare(old, new, shared_names(*sides), unpaired_ratio, options.limit)


def against(program: Program, options: argparse.Namespace) -> bool:
    names = some(without_reference(program.names(options.filter)))
    if Path(options.against).is_file():
        old = Results.load(Path(options.against))
        return compare_saved(
            old, saved(measure(dict.fromkeys(names, program), options.rounds), options), options
        )
    other = Program(build_revision(options.against, ROOT / "build-bench"), program.flags)
    old_names = without_reference(other.names(options.filter))
    lost = lost_ways(old_names, program.names())
    names = shared_names(old_names, names)
    old, new = alternate(other, program, names, options.limit)
    return compare(old, saved(new, options), names, paired_ratio, options.limit) and not lost


def library(program: Program, options: argparse.Namespace) -> bool:
    new = checked_program(program, options.library, options.hand_size)
    old = options.baseline and checked_program(program, options.baseline, options.hand_size)
    [name] = new.names()
    ours = program.names(f"^{workload_of(name)}/")
    speeds = measure({name: new} | dict.fromkeys(ours, program), options.rounds)
    print_speeds(saved(speeds, options))
    if not old:
        return True
    print()
    return compare(*alternate(old, new, [name], options.limit), [name], paired_ratio, options.limit)


def instructions(program: Program, pattern: str) -> dict[str, float]:
    program = program.with_flags("--quick")
    return count_instructions(program, some(without_reference(program.names(pattern))))


def run(options: argparse.Namespace) -> bool:
    path = Path(os.environ.get("HANDRANK_BENCH", ROOT / "build" / "bench" / "handrank-bench"))
    program = Program(path, ("--quick",) if options.quick else ())
    match options.mode:
        case "against":
            return against(program, options)
        case "compare":
            old, new = map(Results.load, options.compare)
            return compare_saved(old, new, options)
        case "library":
            return library(program, options)
        case "instructions":
            budget = read_budget(options.filter)
            return check_budget(instructions(program, options.filter), budget)
        case "update_budget":
            write_budget(instructions(program, ""))
        case "update_digests":
            some(program.with_flags("--digests=").names(options.filter))
            update_digests(program, options.filter)
        case "plot":
            sweep = program.with_flags("--sweep")
            results = saved(measure(dict.fromkeys(sweep.names(), sweep), options.rounds), options)
            options.plot.write_text(draw(results), encoding="utf-8")
        case _:
            names = some(program.names(options.filter))
            print_speeds(saved(measure(dict.fromkeys(names, program), options.rounds), options))
    return True


def main() -> int:
    try:
        return 0 if run(parse_options()) else 1
    except WrongResult as error:
        say(f"wrong results from {error}")
        return 1
    except (Trouble, OSError) as error:
        say(str(error))
        return 3
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
