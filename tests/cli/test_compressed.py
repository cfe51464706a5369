"""Compressed files: what is read, what is refused, and that damage is named as the cause."""

import bz2
import gzip
import io
import lzma
import os
import random
import shutil
import signal
import subprocess
import tarfile
import unittest

from support import ON_WINE, Case, needs_sh, not_on_wine

ROYAL, JUNK = "As Ks Qs Js Ts", "2c 3d 5h 7s 9c"
ROWS = 30000
IDS = random.Random(1).sample(range(10**9), ROWS)
TEXT = ("id,hand\n" + "".join(f"{i},{JUNK}\n" for i in IDS)).encode()
RANKS = "7438\thigh card\n" * ROWS


def zstd(data):
    return subprocess.run(["zstd"], input=data, capture_output=True, check=True).stdout


def packed(data):
    """The data under each program that is installed."""
    packers = {
        "gzip": lambda data: gzip.compress(data, 1, mtime=0),
        "bzip2": lambda data: bz2.compress(data, 1),
        "xz": lambda data: lzma.compress(data, preset=0),
        "zstd": zstd,
    }
    if ON_WINE:
        del packers["bzip2"]  # neither Debian nor conda-forge has the program for Windows
    return [(program, pack(data)) for program, pack in packers.items() if shutil.which(program)]


def overwritten(data, at):
    return data[:at] + bytes(byte ^ 0x55 for byte in data[at : at + 4]) + data[at + 4 :]


def ignore_children():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)


class Compression(Case):
    def test_each_kind_is_read_whatever_its_name(self):
        for program, data in packed(TEXT):
            self.assertTrue(self.ok("rank", self.file(data, "-x; y")).out == RANKS)
            nowhere = os.environ | {"PATH": str(self.folder), "WINEPATH": ""}
            self.fails(3, f"{program} cannot be run", "rank", self.file(data), env=nowhere)
            self.fails(1, f"'{program} -dc'", "rank", stdin=data)

    def test_what_is_inside_is_recognised(self):
        path = self.file(gzip.compress(f"hand\r\n{ROYAL}\r\n".encode("utf-16")))
        self.assertEqual(self.ok("rank", path).out, "1\tstraight flush\n")
        self.fails(1, ":2:1: 'Zz'", "rank", self.file(gzip.compress(b"hand\nZz 1\n" + TEXT * 9, 1)))

    @not_on_wine("Windows has no SIGCHLD")
    def test_sigchld_may_be_ignored(self):
        for _, data in packed(TEXT):
            result = self.ok("rank", self.file(data), preexec_fn=ignore_children)
            self.assertTrue(result.out == RANKS)
            bad = self.file(overwritten(data, len(data) // 2))
            self.fails(3, "damaged", "rank", bad, preexec_fn=ignore_children)

    def test_bytes_may_follow_a_gzip_file(self):
        self.assertTrue(self.ok("rank", self.file(gzip.compress(TEXT) + b"more")).out == RANKS)

    @unittest.skipUnless(shutil.which("zstd"), "zstd is missing")
    def test_zstd_may_start_with_any_skippable_frame(self):
        for first in range(0x50, 0x60):
            path = self.file(bytes([first]) + b"\x2a\x4d\x18\2\0\0\0hi" + zstd(ROYAL.encode()))
            self.assertEqual(self.ok("rank", path).out, "1\tstraight flush\n")

    def test_tar_is_refused_by_name(self):
        for kind in tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT:
            archive = io.BytesIO()
            with tarfile.open(fileobj=archive, mode="w", format=kind) as tar:
                member = tarfile.TarInfo("hands.csv")
                member.size = 1000
                tar.addfile(member, io.BytesIO(TEXT))
            self.fails(1, "tar archive", "rank", stdin=archive.getvalue())
            for _, data in [("", archive.getvalue()), *packed(archive.getvalue())]:
                self.fails(1, "tar archive", "rank", self.file(data))
        text = "#".ljust(256) + f"mustard\n{ROYAL}\n"
        self.assertEqual(self.ok("rank", self.file(text)).out, "1\tstraight flush\n")

    def test_lz4_is_refused_by_name(self):
        for start in b"\x04\x22\x4d\x18", b"\x02\x21\x4c\x18":
            self.fails(1, "an lz4 file", "rank", self.file(start + TEXT[:99]))
            self.fails(1, "an lz4 file", "rank", stdin=start + TEXT[:99])


class Damage(Case):
    def is_blamed(self, data, *arguments):
        out = self.folder / "out"
        result = self.fails(3, "damaged", *arguments, self.file(data), "-o", out)
        self.assertFalse(out.exists())
        return result

    def test_bytes_overwritten_anywhere(self):
        places = random.Random(2)
        for _, data in packed(TEXT):
            for _ in range(4):
                bad = overwritten(data, places.randrange(100, len(data) - 100))
                self.assertNotIn("is not a card", self.is_blamed(bad, "rank").err)
            self.is_blamed(bad, "annotate", "--on-error=mark")
            self.is_blamed(data[: len(data) // 2], "rank")

    def test_whatever_failure_comes_first(self):
        for status, text, command in [
            (1, f"{ROYAL}\nZz\n".encode(), ["rank"]),
            (1, b"hand\nZz\n" + TEXT * 4, ["rank"]),
            (2, TEXT * 4, ["rank", "--columns=absent"]),
            (2, TEXT, ["rank", "--shard=1/2"]),
            (1, b'id,hand\n"' + TEXT * 4, ["annotate"]),
            (1, f'[{{"hand": "{ROYAL}"}}]'.encode() + TEXT * 4, ["annotate"]),
            (1, b"AsKs Zz\n" + TEXT, ["showdown", "--game=holdem", "--file"]),
        ]:
            data = gzip.compress(text, 1)
            self.assertNotIn("damaged", self.fails(status, "", *command, self.file(data)).err)
            self.is_blamed(overwritten(data, len(data) - 8), *command)  # the checksum

    @needs_sh
    def test_an_unpacker_that_is_killed_between_rows(self):
        self.file(f"#!/bin/sh\necho {JUNK}\nkill -9 $$\n", "gzip").chmod(0o755)
        path = self.file(gzip.compress(TEXT))
        here = os.environ | {"PATH": str(self.folder)}
        self.fails(3, "gzip could not unpack", "rank", path, env=here)


if __name__ == "__main__":
    unittest.main()
