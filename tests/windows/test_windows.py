"""What only the Windows build does, under Wine: names, wildcards, cmd, and the zip."""

import gzip
import os
import re
import signal
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path

from support import BINARY, PROGRAM, ROOT, Case, run

sys.path += [str(ROOT / "tests" / name) for name in ("install", "verify")]

from installed import ROYAL_FLUSH, ROYAL_FLUSH_OUTPUT, STRICT, output_of
from suspects import BUILT, command_line, suspect
from test_installed import EXPORTS, INLINE, INLINE_OUTPUT

ROYAL, JUNK = "As Ks Qs Js Ts\n", "2c 3d 5h 7s 9c\n"
NAME = "手札 é 🂡"
CORRECT = suspect("pairs")
FEW = ("--count", 0)


def misfit(lines, fault):
    return command_line(BINARY.parent / "tests" / "windows" / "misfit", lines, fault)


class Names(Case):
    def files_read(self, *paths):
        rows = self.ok("rank", "--format=jsonl", *paths, cwd=self.folder).objects()
        return [row["file"] for row in rows]

    def test_any_unicode_in_every_kind_of_path(self):
        self.file(ROYAL, NAME)
        self.file(gzip.compress(JUNK.encode()), f"{NAME}.gz")
        self.ok("rank", NAME, f"{NAME}.gz", "-o", f"{NAME}.out", cwd=self.folder)
        out = (self.folder / f"{NAME}.out").read_bytes()
        self.assertEqual(out, b"1\tstraight flush\n7438\thigh card\n")
        self.fails(3, f"{NAME}x: cannot open: No such file", "rank", f"{NAME}x")
        self.file((BUILT / "spoilt.so").read_bytes(), f"{NAME}.dll")
        self.ok("verify", f"--library={NAME}.dll:sound", cwd=self.folder)
        wrong = ("verify", "--against", suspect("pairs", "no-wheel"))
        self.fails(1, "", *wrong, *FEW, "--save", NAME, cwd=self.folder)
        self.assertIn("saved lines", self.fails(1, "", *wrong, "--replay", self.folder / NAME).out)

    def test_cards_and_commands_in_unicode(self):
        self.assertEqual(self.ok("rank", "--cards", "A♠ K♠ Q♠ J♠ 10♠").out, "1\tstraight flush\n")
        self.file((BUILT / "suspect.exe").read_bytes(), f"{NAME}.exe")
        self.ok("verify", "--against", f'"{NAME}.exe" pairs none', *FEW, cwd=self.folder)

    def test_a_path_longer_than_max_path(self):
        deep = Path(*["d" * 100] * 4)
        (self.folder / deep).mkdir(parents=True)
        self.file(ROYAL, deep / "in.txt")
        for _ in range(2):
            self.ok("rank", deep / "i*.txt", "-o", deep / "out", cwd=self.folder)
            self.assertEqual((self.folder / deep / "out").read_text(), "1\tstraight flush\n")

    def test_wildcards(self):
        (self.folder / "sub").mkdir()
        for name in "b.txt", "a.TXT", "🂡.txt", "a.txt2", ".a.txt", "ab.csv", "sub/c.txt":
            self.file(ROYAL, name)
        self.assertEqual(self.files_read("*.txt"), ["a.TXT", "b.txt", "🂡.txt"])
        self.assertEqual(self.files_read("b.txt", "a*"), ["b.txt", "a.TXT", "a.txt2", "ab.csv"])
        self.assertEqual(self.files_read("?.txt", ".*"), ["a.TXT", "b.txt", "🂡.txt", ".a.txt"])
        self.assertEqual(self.files_read("s*\\*.txt", "*/c.txt"), ["sub\\c.txt", "sub/c.txt"])
        self.fails(3, "*.log: cannot open: No such file", "rank", "*.log", cwd=self.folder)
        self.fails(2, "overwrite the input", "rank", "*.txt", "-o", "B.txt", cwd=self.folder)

    def test_a_folder_of_histories(self):
        (self.folder / NAME / "inner").mkdir(parents=True)
        history = ROOT / "data" / "histories" / "pokerstars.txt"
        self.file(history.read_bytes(), f"{NAME}/inner/{NAME}.txt")
        wanted = self.ok("history", history).out
        self.assertIn("pokerstars,1001", wanted)
        for path in NAME, f"{NAME}\\", "手*":
            self.assertEqual(self.ok("history", path, cwd=self.folder).out, wanted)

    def test_a_range_is_no_pattern(self):
        self.file("", "AAKK")
        arguments = ("range", "--game=omaha", "AA**")
        self.assertEqual(self.ok(*arguments, cwd=self.folder).out, self.ok(*arguments).out)

    def test_nul_is_no_terminal_and_no_file(self):
        self.ok("deal", "--count=1", "--format=npy", "-o", "NUL", cwd=self.folder)
        self.assertEqual(os.listdir(self.folder), [])

    def test_an_unpacker_in_the_current_folder_is_not_run(self):
        self.file((BUILT / "suspect.exe").read_bytes(), "gzip.exe")
        self.file(gzip.compress(ROYAL.encode()), "in.gz")
        options = {"cwd": self.folder, "env": os.environ | {"WINEPATH": ""}}
        self.fails(3, "gzip cannot be run: it is not installed", "rank", "in.gz", **options)


class Commands(Case):
    """Each run returns only once nothing holds its stderr, so none leaves a process behind."""

    def assert_trouble(self, trouble, words, command, *flags):
        result = self.fails(1, words, "verify", "--against", command, "--format=jsonl", *flags)
        self.assertEqual(result.objects()[-1]["trouble"], trouble)

    def test_it_may_read_everything_before_answering(self):
        self.ok("verify", "--against", f"{CORRECT} > all & type all", cwd=self.folder)

    def test_a_crash_names_the_exception(self):
        words = "crashed with exception 0xC0000005 (access violation) after answering 7 of"
        self.assert_trouble("signal", words, misfit(7, "crash"))

    def test_exit_statuses(self):
        self.assert_trouble("status", "exited with status 3 after answering 0 of", "exit 3")
        self.assert_trouble("status", "exited with status 4", f"{CORRECT} & exit 4", *FEW)
        self.assert_trouble("status", "after answering 0 of", "missing")

    def test_hangs(self):
        self.assert_trouble("timeout", "neither read", misfit(0, "hang"), "--timeout", 1)
        self.assert_trouble("timeout", "did not exit", misfit(10**9, "hang"), *FEW, "--timeout", 3)

    def test_wrong_numbers_of_lines_and_rubbish(self):
        self.assert_trouble("too few lines", "after answering 100 of", misfit(100, "exit"))
        self.assert_trouble("too few lines", "after answering 5 of", misfit(5, "litter"))
        self.assert_trouble("too many lines", "extra one is 'Tie.'", misfit(0, "flood"), *FEW)
        self.assert_trouble("rubbish", "wrote 'Oops", misfit(5, "rubbish"))

    def test_ctrl_c_and_a_kill_end_the_command(self):
        for number, message in (signal.SIGINT, b"handrank: interrupted\n"), (signal.SIGKILL, b""):
            with subprocess.Popen(
                [PROGRAM, "verify", "--against", misfit(0, "hang")],
                stderr=subprocess.PIPE,
                bufsize=0,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                self.assertEqual(process.stderr.readline(), b"hanging\r\n")
                process.send_signal(number)
                self.assertEqual(process.communicate(timeout=60)[1], message)


@unittest.skipUnless("HANDRANK_LINUX" in os.environ, "HANDRANK_LINUX names no program")
class SameAsLinux(Case):
    def test_byte_for_byte(self):
        deals = run("deal", "--game=holdem", "--count=3000", "--seed=1").raw
        for command in (
            "deal --count=3000 --seed=2 --format=npy",
            "compare --game=holdem --format=raw",
            "compare --game=holdem --summary",
            "annotate --add=equity --hand=hero --hand=villain --board=board data/hands.csv",
            "history --format=jsonl data/histories",
            "equity AA-TT,AKs 22+,A2s+ --board=2c7d9h --format=jsonl",
            "equity random random random --trials=100000 --seed=3 --format=jsonl",
            "range 30% --board=2c7d9h",
            "verify --game=razz --count=8",
        ):
            linux = [os.environ["HANDRANK_LINUX"], *command.split()]
            wanted = subprocess.check_output(linux, input=deals, cwd=ROOT)
            self.assertTrue(self.ok(*command.split(), stdin=deals, cwd=ROOT).raw == wanted, command)


@unittest.skipUnless("HANDRANK_ZIP" in os.environ, "HANDRANK_ZIP names no file")
class Zip(Case):
    def setUp(self):
        super().setUp()
        with zipfile.ZipFile(os.environ["HANDRANK_ZIP"]) as archive:
            archive.extractall(self.folder)
        [self.top] = self.folder.iterdir()

    def test_a_program_links_with_the_dll(self):
        program = self.top / "bin" / "example.exe"
        # Without auto-import, as Microsoft's linker is, the tables need their dllimport.
        flags = [f"-I{self.top}/include", f"-L{self.top}/lib", "-Wl,--disable-auto-import"]
        for source, printed in (INLINE, INLINE_OUTPUT), (ROYAL_FLUSH, ROYAL_FLUSH_OUTPUT):
            compiler = ["x86_64-w64-mingw32-gcc-win32", "-std=c11", *STRICT, *flags]
            output_of(*compiler, "-xc", "-", "-lhandrank", "-o", program, input=source)
            self.assertEqual(output_of(os.environ["WINELOADER"], program), printed)

    def test_the_dll_exports_the_list_and_needs_only_windows(self):
        for name in "handrank.exe", "libhandrank-0.dll":
            lines = output_of("x86_64-w64-mingw32-objdump", "-p", self.top / "bin" / name)
            needed = {name.lower() for name in re.findall(r"DLL Name: (\w+)", lines)}
            self.assertLessEqual({"kernel32"}, needed)
            self.assertLessEqual(needed, {"advapi32", "kernel32", "msvcrt", "ntdll"})
        names = lines.partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[0]
        self.assertEqual(set(re.findall(r"\] (\w+)", names)), EXPORTS)

    def test_no_wide_vector_counts_on_an_aligned_stack(self):
        code = output_of("x86_64-w64-mingw32-objdump", "-d", self.top / "bin" / "libhandrank-0.dll")
        moves = set(re.findall(r"\b(vmov\w+) (?=.*%[yz]mm)(?=.*\(%r[sb]p)", code))
        self.assertTrue(moves)
        self.assertEqual([move for move in moves if re.match("vmov(dqa|ap)", move)], [])


if __name__ == "__main__":
    unittest.main()
