"""What each release's `scripts/bench --quick --save` wrote still serves as a baseline."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

from recording import RELEASES
from support import PROGRAM, ROOT

BENCH = Path(PROGRAM).parent / "bench" / "handrank-bench"
# How each release compared its own two files.
ROWS = {
    "0.1": "random/high-5/scalar 161 M/s 187 M/s 0.862 0.498 to 1.287 8 unclear",
    "0.2": "table/annotate/scalar 4.71 M/s 4.72 M/s 0.997 0.952 to 1.041 8 ok",
}


class SavedBenchmarks(unittest.TestCase):
    def row_of(self, name, *arguments):
        """The benchmark's line in the table, with single spaces."""
        process = subprocess.run(
            [sys.executable, "-B", ROOT / "bench" / "tool" / "main.py", *arguments],
            env=os.environ | {"HANDRANK_BENCH": str(BENCH)},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(process.returncode, 0, process.stdout + process.stderr)
        [row] = [line for line in process.stdout.splitlines() if line.startswith(name)]
        return " ".join(row.split())

    def test_two_of_them_compare_as_they_did(self):
        for release in RELEASES:
            with self.subTest(release.name):
                row = ROWS[release.name]
                files = (release / "files" / f"bench-{side}.json" for side in ("old", "new"))
                self.assertEqual(self.row_of(row.split()[0], "--compare", *files), row)

    @unittest.skipUnless(BENCH.exists(), "the benchmarks are not built")
    def test_todays_benchmark_has_the_same_name_work_and_digest(self):
        for release in RELEASES:
            with self.subTest(release.name):
                name, speed = ROWS[release.name].split()[:2]
                old = release / "files" / "bench-old.json"
                # No time could pass this threshold.
                flags = ("--against", old, "--quick", "--filter", name, "--threshold", "1e6")
                self.assertRegex(self.row_of(name, *flags), f"^{name} {speed} M/s .* ok$")


if __name__ == "__main__":
    unittest.main()
