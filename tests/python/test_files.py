"""Reading and scoring files."""

import os
import re
import sys
import threading

import handrank
import numpy as np
import pytest
from helpers import CORPUS, as_lines, needs_corpus

PAIRS = handrank.deal(30_000, seed=6)
VERDICTS = handrank.compare(PAIRS)


@pytest.fixture
def write(tmp_path):
    def write(lines, encoding="utf-8"):
        path = tmp_path / "händs.txt"
        path.write_text("".join(f"{line}\n" for line in lines), encoding)
        return path

    return write


@pytest.mark.filterwarnings("ignore:.*title or header lines")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_text_gives_what_its_cards_give(write, encoding):
    path = write(["A title", *as_lines(PAIRS)], encoding)
    assert np.array_equal(handrank.compare_file(path), VERDICTS)
    assert np.array_equal(handrank.compare_file(bytes(path), threads=3, header=2), VERDICTS[1:])
    assert np.array_equal(
        handrank.rank_file(str(path), columns="6-10"), handrank.rank(PAIRS[:, 5:])
    )
    assert np.array_equal(handrank.read_cards(path, hands=2), PAIRS)
    for read, whole in (handrank.compare_file, VERDICTS), (handrank.read_cards, PAIRS):
        options = {"hands": 2} if whole is PAIRS else {}
        parts = [read(path, shard=(k, 7), **options) for k in range(1, 8)]
        assert np.array_equal(np.concatenate(parts), whole)


def test_arrays_ids_and_lows(tmp_path, write):
    cards = handrank.deal(500, seed=1, hands=1, game="omaha8")
    np.save(tmp_path / "cards.npy", cards)
    ids = write(",".join(map(str, row)) for row in cards)
    for low in False, True:
        expected = handrank.rank(cards, "omaha8", low=low)
        for path, options in (tmp_path / "cards.npy", {}), (ids, {"input": "ids"}):
            ranks = handrank.rank_file(path, game="omaha8", low=low, **options)
            assert (ranks.dtype, ranks.tolist()) == (np.uint16, expected.tolist())


def test_an_empty_file(write):
    assert handrank.rank_file(write([])).shape == (0,)
    assert handrank.read_cards(write([])).shape == (0, 5)


def test_bad_lines(write):
    path = write(["As Ks Qs Js Ts", "As Ks Qs Js Js", "As Ks Qs Js Ts 2c"])
    for read in handrank.rank_file, handrank.read_cards:
        with pytest.raises(ValueError, match=f"^{re.escape(str(path))}:2:13: Js appears twice$"):
            read(path)
        with pytest.warns(UserWarning, match="invalid lines skipped: 2"):
            assert len(read(path, on_error="skip")) == 1
    assert handrank.rank_file(path, on_error="mark").tolist() == [1, 0, 0]
    assert handrank.rank_file(path, on_error="mark", mixed=True).tolist() == [1, 0, 1]


def test_hints_use_the_names_of_keywords(write):
    for lines, hint in [
        (["As Ks Qs Js Ts", "As Ks Qs Js Ts 2c"], "use mixed=True$"),
        (["1 2 3 4 5"], "use input='ids' for card numbers, or input='uci' for"),
        (as_lines(PAIRS[:1]), "use compare_file$"),
    ]:
        with pytest.raises(ValueError, match=hint):
            handrank.rank_file(write(lines))


def test_shared_cards_give_a_warning(write):
    path = write(["As Ks Qs Js Ts As 2c 3c 4c 5c"])
    with pytest.warns(UserWarning, match="a card in both hands: 1"):
        assert handrank.compare_file(path).tolist() == [1]
    with pytest.raises(ValueError, match="As is in both hands, which one_deck=True forbids"):
        handrank.compare_file(path, one_deck=True)


def test_mistakes(tmp_path, write):
    with pytest.raises(FileNotFoundError):
        handrank.rank_file(tmp_path / "missing")
    with pytest.raises(IsADirectoryError):
        handrank.rank_file(tmp_path)
    with pytest.raises(TypeError, match="unexpected keyword argument 'thread'"):
        handrank.rank_file(write([]), thread=1)
    for options in {"shard": (0, 2)}, {"shard": (3, 2)}, {"columns": "2-1"}, {"hand_size": 3}:
        with pytest.raises(ValueError):
            handrank.rank_file(write([]), **options)


@pytest.mark.skipif(
    sys.platform != "linux" or not os.path.exists("/proc/self/io"),
    reason="this system does not count reads",
)
def test_a_file_cut_short_is_an_error_and_no_crash(write):
    """The cut comes once the process has read 4 MiB, of a file that would take far longer."""
    path = write(as_lines(PAIRS))
    os.truncate(path, 1 << 36)  # a hole, which reads as one endless line

    def bytes_read():
        with open("/proc/self/io") as counters:
            return int(counters.readline().split()[1])

    def cut(start):
        while bytes_read() < start + (1 << 22):
            pass
        os.truncate(path, 100)

    cutter = threading.Thread(target=cut, args=[bytes_read()], daemon=True)
    cutter.start()
    with pytest.raises(OSError, match="cut short"):
        handrank.compare_file(path, on_error="mark")
    cutter.join()


@needs_corpus
def test_project_euler():
    assert np.count_nonzero(handrank.compare_file(CORPUS / "euler54.txt") == 1) == 376


def test_skipped_lines_are_told(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text("My hands\nAs Ks Qs Js Ts\n")
    with pytest.warns(UserWarning, match="title or header lines skipped above the data: 1"):
        assert handrank.rank_file(path).tolist() == [1]
    assert handrank.rank_file(path, header=1).tolist() == [1]
    path.write_text("As Ks Qs Js Ts\n# 2c 3c 4c 5c 7d\n# no cards\n")
    with pytest.warns(UserWarning, match="header lines that contain cards: 1"):
        assert handrank.rank_file(path).tolist() == [1]


def test_tables_by_name_and_delimiter(tmp_path):
    path = tmp_path / "hands.csv"
    path.write_text("n|b|a\n1|2c 3c 4c 5c 7d|As Ks Qs Js Ts\n")
    assert handrank.compare_file(path, columns="A,b", delimiter="|").tolist() == [1]
    with pytest.raises(ValueError, match="no column 'c'"):
        handrank.rank_file(path, columns="c", delimiter="|")
    with pytest.raises(ValueError, match="^delimiter: "):
        handrank.rank_file(path, delimiter="ab")
