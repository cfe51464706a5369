"""What 0.1's `scripts/bench --quick --save` wrote still serves as a baseline."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

from support import PROGRAM, ROOT

BENCH = Path(PROGRAM).parent / "bench" / "handrank-bench"
OLD, NEW = (Path(__file__).parent / "files" / f"bench-{side}.json" for side in ("old", "new"))
NAME = "random/high-5/scalar"


class SavedBenchmarks(unittest.TestCase):
    def row_of(self, *arguments):
        """The benchmark's line in the table, with single spaces."""
        process = subprocess.run(
            [sys.executable, "-B", ROOT / "bench" / "tool" / "main.py", *arguments],
            env=os.environ | {"HANDRANK_BENCH": str(BENCH)},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(process.returncode, 0, process.stdout + process.stderr)
        [row] = [line for line in process.stdout.splitlines() if line.startswith(NAME)]
        return " ".join(row.split())

    def test_two_of_them_compare_as_they_did(self):
        self.assertEqual(
            self.row_of("--compare", OLD, NEW),
            f"{NAME} 161 M/s 187 M/s 0.862 0.498 to 1.287 8 unclear",
        )

    @unittest.skipUnless(BENCH.exists(), "the benchmarks are not built")
    def test_todays_benchmark_has_the_same_name_work_and_digest(self):
        # No time could pass this threshold.
        row = self.row_of("--against", OLD, "--quick", "--filter", NAME, "--threshold", "1e6")
        self.assertRegex(row, f"^{NAME} 161 M/s .* ok$")


if __name__ == "__main__":
    unittest.main()
