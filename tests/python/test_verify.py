"""handrank.verify passes a right function, and says what is wrong with another."""

import itertools
import subprocess
import sys

import handrank
import numpy as np
import pytest


def badugi(cards):
    return handrank.rank(cards, "badugi")


@pytest.mark.parametrize("score", [int, lambda rank: -rank / 4, np.int32], ids=["int", "-", "np"])
def test_any_numbering_passes(score):
    report = handrank.verify(lambda cards: score(badugi(cards)), "badugi")
    assert report
    assert (report.result, report.hands, report.failures) == ("ok", 270_725, 0)


def test_a_wrong_class_fails():
    report = handrank.verify(lambda cards: min(badugi(cards), 1091), "badugi")
    assert not report
    assert str(report).endswith("result: mismatch, 1 failure") and report.failures == 1


def test_high_and_low():
    def both(cards):
        pairs, threes = itertools.combinations(cards[:4], 2), itertools.combinations(cards[4:], 3)
        fives = [pair + three for pair, three in itertools.product(pairs, threes)]
        low = min(handrank.rank(five, "razz") for five in fives)
        return min(map(handrank.rank, fives)), low if low <= 56 else None

    assert handrank.verify(both, "omaha8", board_size=3, count=10)
    report = handrank.verify(lambda cards: 1, "omaha8", count=10)
    assert report.result == "failed" and "not a pair (high, low)" in report.text


@pytest.mark.parametrize("answer", [None, "seven", float("nan"), (1, 2)], ids=type)
def test_what_is_no_score_fails(answer):
    report = handrank.verify(lambda cards: answer, "badugi")
    assert not report and "which is not one number, for " in report.text


def test_an_exception_names_its_hand():
    with pytest.raises(ZeroDivisionError, match="was asking for [2-9TJQKA][CDHS] "):
        handrank.verify(lambda cards: 1 / 0)


def test_bad_arguments():
    with pytest.raises(TypeError):
        handrank.verify("./solution")
    for options in {"hand_size": 3}, {"game": "omaha", "exhaustive": True}, {"count": -1}:
        with pytest.raises(ValueError):
            handrank.verify(badugi, **options)


def test_a_failed_assertion_shows_the_report(tmp_path):
    test = "import handrank\ndef test():\n    assert handrank.verify(sum, 'badugi')\n"
    (tmp_path / "test_mine.py").write_text(test)
    run = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 1
    assert handrank.verify(sum, "badugi").text in run.stdout.decode().replace("\r\n", "\n")
