"""Prints the table of speeds."""

from collections.abc import Sequence

from results import SECONDS, Results, way_of, workload_of

TITLES = {
    "random": "random hands",
    "sequential": "sequential hands",
    "one-board": "holdings on one board",
    "text": "lines of text",
    "table": "rows of a table",
    "showdown": "showdowns",
    "equity": "equity, deals",
}


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    """The first column is set to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True)]
        print("   ".join([first.ljust(widths[0]), *cells]).rstrip())


def rate_text(rate: float) -> str:
    millions = rate / 1e6
    return f"{millions:.0f} M/s" if millions >= 100 else f"{millions:#.3g} M/s"


def speed_text(results: Results, name: str) -> str:
    """Ours count items. Of another benchmark, only the time of an iteration is sure to be known."""
    if results.is_ours(name):
        return rate_text(results.rate(name))
    seconds = 1 / results.rate(name)
    unit = next((unit for unit, size in SECONDS.items() if seconds < 1000 * size), "s")
    return f"{seconds / SECONDS[unit]:.4g} {unit}"


def cell_for(results: Results, workload: str, way: str) -> str:
    name, reference = f"{workload}/{way}", f"{workload}/reference"
    if name not in results.samples:
        return "-"
    text = rate_text(results.rate(name))
    if way != "reference" and reference in results.samples:
        text += f"({results.rate(name) / results.rate(reference):.0f}x)".rjust(9)
    return text


def print_speeds(results: Results) -> None:
    print(f"{results.context['processor']}, compiler {results.context['compiler']}, one thread.")
    print("Millions a second, and in brackets the ratio to the reference. All digests match.")
    for group in dict.fromkeys(name.split("/")[0] for name in results.samples):
        names = [name for name in results.samples if name.startswith(f"{group}/")]
        ways = list(dict.fromkeys(map(way_of, names)))
        rows = [[TITLES.get(group, group), *ways]]
        for workload in dict.fromkeys(map(workload_of, names)):
            cells = [cell_for(results, workload, way) for way in ways]
            rows.append(["  " + workload.split("/")[1], *cells])
        print()
        print_rows(rows)
