"""Sets two runs side by side, and says what got slower."""

from collections import Counter
from collections.abc import Callable, Sequence

from intervals import CONFIDENCE, FEWEST_ROUNDS, Interval
from results import Results, Trouble, printable, say, workload_of
from tables import print_rows, speed_text

Ratio = Callable[[Sequence[float], Sequence[float]], Interval]

MACHINE_KEYS = ("host_name", "processor", "num_cpus", "caches", "compiler")
FAILURES = ("SLOWER", "DIGEST CHANGED")


def warn_if_machines_differ(old: Results, new: Results) -> None:
    for key in MACHINE_KEYS:
        before, after = old.context.get(key), new.context.get(key)
        if before != after:
            values = "" if key == "caches" else printable(f": {before}, then {after}")
            say(f"warning: the machines differ in {key}{values}")


def verdict_on(ratio: Interval, limit: float) -> str:
    if ratio.low > limit:
        return "SLOWER"
    if ratio.high > limit:
        return "unclear"
    return "faster" if ratio.high < 1 / limit else "ok"


def shared_names(old: Sequence[str], new: Sequence[str]) -> list[str]:
    for name in sorted(set(old) ^ set(new)):
        say(f"warning: only the {'old' if name in old else 'new'} side has {name}")
    shared = [name for name in new if name in old]
    if not shared:
        raise Trouble("the two sides have no benchmark in common")
    return shared


def lost_ways(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """A kernel that is no longer chosen is a slowdown, though no time shows it."""
    workloads = set(map(workload_of, new))
    lost = [name for name in old if name not in new and workload_of(name) in workloads]
    for name in lost:
        say(f"failure: {name} no longer runs")
    return lost


def compare(
    old: Results, new: Results, names: Sequence[str], ratio_of: Ratio, limit: float
) -> bool:
    """Prints the table. False on a slowdown or a changed digest."""
    warn_if_machines_differ(old, new)
    rows = [["benchmark", "old", "new", "time ratio", f"{CONFIDENCE:.0%} interval", "rounds", ""]]
    for name in names:
        before, after = old.samples[name], new.samples[name]
        if before[0].items != after[0].items:
            raise Trouble(f"{name} did different amounts of work; was only one side --quick?")
        ratio = ratio_of(old.times(name), new.times(name))
        changed = len({sample.digest for sample in before + after}) > 1
        rounds = min(len(before), len(after))
        rows.append(
            [
                name,
                speed_text(old, name),
                speed_text(new, name),
                f"{ratio.middle:.3f}",
                f"{ratio.low:.3f} to {ratio.high:.3f}" if rounds >= FEWEST_ROUNDS else "too few",
                str(rounds),
                "DIGEST CHANGED" if changed else verdict_on(ratio, limit),
            ]
        )
    print_rows(rows)
    verdicts = Counter(row[-1] for row in rows[1:])
    counts = ", ".join(f"{count} {verdict.lower()}" for verdict, count in verdicts.most_common())
    print(f"\n{counts}; the threshold is {100 * (limit - 1):g}%")
    if any("too few" in row for row in rows):
        say(f"warning: a verdict needs {FEWEST_ROUNDS} repetitions of each side, not as aggregates")
    return not any(verdicts[failure] for failure in FAILURES)
