"""Rewrites the expected digests, after a workload has been added or changed on purpose."""

from program import Program
from results import ROOT, WrongResult, data_lines, workload_of

DIGEST_FILE = ROOT / "data" / "bench-digests.txt"
HEADER = """\
# Workload, items, and XXH3-64 of the results. scripts/bench --update-digests writes this file.
"""


def agreed_digests(program: Program, pattern: str) -> dict[tuple[str, int], str]:
    """The reference's full size is the others' quick size, so it has a say in each workload."""
    digests: dict[tuple[str, int], str] = {}
    for size in (program.with_flags("--digests="), program.with_flags("--digests=", "--quick")):
        for name, [sample] in size.run(size.names(pattern)).samples.items():
            if (
                digests.setdefault((workload_of(name), sample.items), sample.digest)
                != sample.digest
            ):
                raise WrongResult(f"{name} disagrees with another way of doing the same work")
    return digests


def update_digests(program: Program, pattern: str) -> None:
    """With a filter, the lines that it does not reach are kept."""
    kept = map(str.split, data_lines(DIGEST_FILE) if pattern else [])
    digests = {(workload, int(items)): digest for workload, items, digest in kept}
    digests |= agreed_digests(program, pattern)
    lines = [f"{name} {items} {digest}\n" for (name, items), digest in sorted(digests.items())]
    DIGEST_FILE.write_text(HEADER + "".join(lines), encoding="utf-8")
