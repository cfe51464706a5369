"""read_history against the program."""

import gc
import json
from decimal import Decimal

import duckdb
import handrank
import polars as pl
import pyarrow as pa
import pytest
from helpers import ROOT, program

SAMPLE = ROOT / "data" / "histories" / "pokerstars.txt"
TEXT = SAMPLE.read_text() + "\n"


def rows_of_program(*flags):
    lines = program("history", "--format", "jsonl", *flags).splitlines()
    return [json.loads(line, parse_float=Decimal) for line in lines]


@pytest.mark.parametrize(
    "options, flags",
    [({}, []), ({"summary": True}, ["--summary"]), ({"player": "Bob"}, ["--player", "Bob"])],
)
def test_the_rows_are_the_programs(options, flags):
    history = handrank.read_history(SAMPLE, game="holdem", **options)
    table = pa.table(history)
    table.validate(full=True)
    assert table.to_pylist() == rows_of_program(SAMPLE, *flags)
    assert pl.DataFrame(history).to_dicts() == table.to_pylist()


def test_other_readers():
    hands = handrank.read_history([str(SAMPLE.parent), bytes(SAMPLE)])
    query = "select sum(won - put_in) from hands where player = 'Ann'"
    assert duckdb.sql(query).fetchall() == [(Decimal("-19.82"),)]
    assert (
        pa.table(handrank.annotate(pa.table(hands), add="category"))["hand_category"][1].as_py()
        == "flush"
    )


def test_a_long_file_comes_in_batches(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text(TEXT * 12000)
    batches = list(pa.RecordBatchReader.from_stream(handrank.read_history(path, threads=3)))
    assert len(batches) > 1 and sum(map(len, batches)) == 6 * 12000
    players = batches[-1]["player"]
    del batches
    gc.collect()
    assert players[-1].as_py() == "Cy"


def test_audit_and_picture(tmp_path):
    path = tmp_path / "wrong.txt"
    path.write_text(TEXT.replace("Bob collected", "Ann collected"))
    reason = "Ann won 19.36 and is due 0; Bob won 0 and is due 19.36"
    wrong = handrank.WrongHand(str(path), 1, "1001", reason)
    assert handrank.read_history(path, audit=True) == handrank.Audit(2, 1, 1, 0, [wrong])
    drawn = program("history", "--player", "Ann", "--format", "svg", SAMPLE).decode()
    assert handrank.read_history(SAMPLE, player="Ann", format="svg") == drawn


def test_names_are_valid_text(tmp_path):
    path = tmp_path / "latin.txt"
    path.write_bytes(TEXT.encode().replace(b"Ann", b"=Jos\xe9"))
    for player in b"=Jos\xe9", "=Jos\\xe9":
        table = pa.table(handrank.read_history(path, player=player))
        assert table["player"].to_pylist() == ["=Jos\\xe9"] * 2


def test_bad_hands(tmp_path):
    path = tmp_path / "bad.txt"
    path.write_text(TEXT.replace("Bob: checks", "Bob: donates $1"))
    with pytest.raises(ValueError, match="bad.txt:14:1: this line is not understood"):
        pa.table(handrank.read_history(path))
    for policy, audits in ("skip", []), ("mark", ["invalid"]):
        with pytest.warns(UserWarning, match="bad.txt:14:1"):
            table = pa.table(handrank.read_history(path, on_error=policy))
        assert table["audit"].to_pylist() == audits + ["ok"] * 3
    with pytest.warns(UserWarning, match="repeated hands that were counted only once: 2"):
        pa.table(handrank.read_history([SAMPLE, SAMPLE], summary=True))


def test_wrong_arguments(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        handrank.read_history([SAMPLE, tmp_path / "missing"])
    for options in {"game": "snap"}, {"format": "svg"}, {"summary": True, "audit": True}:
        with pytest.raises(ValueError):
            handrank.read_history(SAMPLE, **options)
    with pytest.raises(TypeError, match="players"):
        handrank.read_history(SAMPLE, players="Ann")
