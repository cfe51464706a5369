"""Arrays in and out. The files are built by hand, so that these tests need no NumPy."""

import ast
import struct
import unittest

from support import Case, kernels, run


def npy(rows, descr="|u1", fortran=False, version=1, shape=None):
    shape = shape or (len(rows), len(rows[0]))
    header = repr({"descr": descr, "fortran_order": fortran, "shape": shape}).encode() + b"  \n"
    values = [v for line in (zip(*rows, strict=True) if fortran else rows) for v in line]
    size, order = int(descr[2:]), "big" if descr[0] == ">" else "little"
    data = b"".join(v.to_bytes(size, order, signed=descr[1] == "i") for v in values)
    length = len(header).to_bytes(2 if version == 1 else 4, "little")
    return b"\x93NUMPY" + bytes([version, 0]) + length + header + data


def parse(data):
    """The header and the items of a file that handrank wrote."""
    end = 10 + int.from_bytes(data[8:10], "little")
    assert data[:8] == b"\x93NUMPY\1\0" and end % 64 == 0 and data[end - 1] == ord("\n")
    return ast.literal_eval(data[10:end].decode()), data[end:]


class Arrays(Case):
    def setUp(self):
        super().setUp()
        header, cards = parse(self.ok("deal", "--count=1200", "--seed=5", "--format=npy").raw)
        self.assertEqual(header, {"descr": "|u1", "fortran_order": False, "shape": (1200, 10)})
        self.rows = [list(cards[i : i + 10]) for i in range(0, len(cards), 10)]
        self.expected = self.ok(
            "compare", stdin=self.ok("deal", "--count=1200", "--seed=5").raw
        ).out

    def test_every_type_order_and_version(self):
        types = ["|u1", "|i1"] + [o + k + s for o in "<>" for k in "iu" for s in "248"]
        for i, descr in enumerate(types):
            for fortran in [False, True]:
                data = npy(self.rows, descr, fortran, 1 + i % 3)
                self.assertTrue(self.ok("compare", self.file(data)).out == self.expected, descr)
                if fortran:
                    self.fails(1, "Fortran order", "compare", stdin=data)
                else:
                    self.assertTrue(self.ok("compare", stdin=data).out == self.expected, descr)

    def test_kernels_columns_and_shards(self):
        path = self.file(npy(self.rows))
        for kernel in kernels():
            self.assertTrue(self.ok("compare", "--kernel", kernel, path).out == self.expected)
        for fortran in [False, True]:
            path = self.file(npy([[999, *r[5:], *r[:5]] for r in self.rows], "<i2", fortran))
            parts = [
                self.ok("compare", "--columns=7-11,2-6", f"--shard={k}/7", path).out
                for k in range(1, 8)
            ]
            self.assertTrue("".join(parts) == self.expected)
        self.fails(1, "--columns", "compare", path)
        self.fails(1, "column 12 was chosen", "compare", "--columns=3-12", path)

    def test_values_never_wrap(self):
        for value, descr in [
            (52, "|u1"),
            (-1, "|i1"),
            (256, "<u2"),
            (-256, ">i4"),
            (2**32, "<i8"),
            (2**63, ">u8"),
        ]:
            rows = [list(row) for row in self.rows]
            rows[700][3] = value
            path = self.file(npy(rows, descr))
            result = self.fails(1, f":701:4: '{value}' is not a card number", "compare", path)
            self.assertEqual(result.out.splitlines(), self.expected.splitlines()[:700])
            self.fails(1, ":701:4: ", "compare", "--shard=2/2", path)
            marked = run("compare", "--on-error=mark", path).out.splitlines()
            self.assertEqual((len(marked), marked.index("Invalid.")), (1200, 700))

    def test_what_is_not_an_array_of_hands(self):
        whole = npy(self.rows)
        for words, data in [
            ("must be integers", npy([[0] * 10], "<f8")),
            ("type is '=i4'", npy(self.rows, "=i4")),  # the byte order of an unknown machine
            ("1 dimension,", npy([[0] * 10], shape=(10,))),
            ("3 dimensions", npy([[0] * 10], shape=(1, 2, 5))),
            ("version 4.0", npy(self.rows, version=4)),
            ("damaged", whole[:40]),
            ("damaged", npy([[0] * 10], shape=(2**63, 10))),
            ("cut short", whole[:-1]),
            ("cut short", whole[:-10]),
            ("followed by other data", whole + whole),
        ]:
            self.fails(1, words, "compare", self.file(data))
            self.fails(1, words, "compare", stdin=data)

    def test_writing(self):
        out = self.folder / "out.npy"
        self.ok("compare", "--format=npy", "-o", out, stdin=npy(self.rows))
        header, items = parse(out.read_bytes())
        self.assertEqual((header["descr"], header["shape"]), ("|u1", (1200,)))
        self.assertEqual(items, self.ok("compare", "--format=raw", stdin=npy(self.rows)).raw)

        text = "As 2d 3c 4h 5s\nAs As\n"
        self.fails(
            1,
            "marked",
            "rank",
            "--game=stud8",
            "--format=npy",
            "--on-error=mark",
            "-o",
            out,
            stdin=text,
        )
        header, items = parse(out.read_bytes())
        self.assertEqual((header["descr"], header["shape"]), ("<u2", (2, 2)))
        self.assertEqual(items, struct.pack("<4H", 1609, 1, 0, 0))
        self.fails(2, "seekable", "rank", "--format=npy", stdin=text)


if __name__ == "__main__":
    unittest.main()
