"""No row is lost, no answer depends on another row, and nothing is ignored in silence."""

import ast
import random

import pytest
from table_oracle import CATEGORIES, DECK, cards_in, make_table, value_of
from tables import as_dask, call, every_form, ignored_columns

pytestmark = pytest.mark.filterwarnings("ignore:column '.*' holds cards")
OPTIONS = {"add": ["category", "winners"], "on_error": "mark"}
VERDICTS = {"1 2": 0, "1": 1, "2": 2}


def seeds(form, count):
    return range(count // 4 if form is as_dask else count)  # Dask is slow to start a graph


def annotate(form, table, seed):
    chosen = () if table.has_roles else (table.hands, table.board)
    return call("annotate", form(table.columns(), seed), *chosen, **OPTIONS)


def score(form, table, seed):
    function = "rank" if len(table.hands) == 1 else "compare"
    options = {"one_deck": True} if function == "compare" else {}
    frame = form(table.columns(), seed)
    return call(function, frame, game="holdem", na="-", on_error="mark", **options)


def reordered(table, seed):
    """For every other seed, the bad rows come first."""
    bad = table.bad()
    order = random.Random(seed).sample(range(len(bad)), len(bad))
    if seed % 2 == 0:
        order.sort(key=lambda at: not bad[at])
    return order, table.with_rows(table.rows[at] for at in order)


@every_form
def test_every_row_comes_back_with_its_answer_or_marked(form):
    for seed in seeds(form, 40):
        table = make_table(seed, 1100 if seed == 0 else None, roles=seed % 3 > 0)
        found = annotate(form, table, seed)
        assert [error is not None for error in found.pop("error")] == table.bad(), seed
        assert list(found.items()) == list((table.columns() | table.expected()).items()), seed


@every_form
def test_rank_and_compare_answer_for_every_row(form):
    for seed in seeds(form, 30):
        table = make_table(seed)
        found, expected = score(form, table, seed), table.expected()
        if len(table.hands) == 1:
            assert [rank > 0 for rank in found] == list(map(bool, expected["winners"])), seed
        else:
            rows = zip(*expected.values(), strict=True)
            assert found == [VERDICTS[row[2]] if all(row) else 255 for row in rows], seed


@every_form
def test_reordering_and_splitting_rows_only_reorders_the_answers(form):
    for seed in seeds(form, 16):
        table = make_table(seed)
        order, moved = reordered(table, seed)
        before, after = annotate(form, table, seed), annotate(form, moved, seed + 1)
        assert after == {name: [cells[at] for at in order] for name, cells in before.items()}, seed
        before, after = score(form, table, seed), score(form, moved, seed + 1)
        assert after == [before[at] for at in order], seed


@every_form
def test_the_first_valid_row_fixes_the_size_but_changes_no_answer(form):
    for seed in seeds(form, 8):
        rng = random.Random(seed)
        hands = [tuple(rng.sample(DECK, rng.randint(5, 7))) for _ in range(8)]
        cells = [rng.choice(["AK", "-", "AsAsKsQsJs", None]), *map("".join, hands)]
        found = call("annotate", form({"hand": cells}, seed), **OPTIONS)["hand_category"]
        owed = [CATEGORIES[value_of(h)[0]] if len(h) == len(hands[0]) else None for h in hands]
        assert found == [None, *owed], seed


@every_form
@pytest.mark.parametrize("above", ["AK", None])
def test_a_late_first_valid_row_still_fixes_the_game_and_the_size(form, above):
    cells = [above] * 70_000 + ["AsKs", "AsKsQsJsTs"]
    found = call("annotate", form({"hand": cells}, 1), add="rank", on_error="mark")
    assert [error is not None for error in found["error"][-2:]] == [False, True]


def test_a_partition_without_a_gap_may_hold_floats():
    columns = {f"c{card}": [card, card if card > 35 else None] for card in (51, 47, 43, 39, 35)}
    parts = as_dask(columns, runs=[(0, 1), (1, 2)])
    assert call("rank", parts, on_error="mark") == [1, 0]


@every_form
def test_a_warning_names_each_column_with_cards(form):
    for seed in seeds(form, 20):
        table = make_table(seed)
        for run in annotate, score:
            with ignored_columns() as found:
                run(form, table, seed)
            assert set(found) == table.ignored_with_cards(), seed


@every_form
def test_the_argument_in_a_warning_takes_the_column(form):
    for seed in seeds(form, 12):
        table = make_table(seed)
        table.board = []
        options = {"hands": table.hands, "game": "holdem", **OPTIONS}
        with ignored_columns() as found:
            call("annotate", form(table.columns(), seed), **options)
        assert set(found) == table.ignored_with_cards(), seed
        for name, advice in found.items():
            keyword, value = advice.removeprefix("use ").split("=")
            wider = options | {keyword: ast.literal_eval(value)}
            facts = call("annotate", form(table.columns(), seed), dry_run=True, **wider)
            assert name in wider[keyword] and name not in facts["ignored"].split(", "), seed
            assert keyword == "board" or name in ("burnt", "shown"), seed


@every_form
def test_cards_in_one_late_row_are_enough(form):
    table = make_table(1, 3000, flaws=0)
    table.names = [*table.hands, "late", *table.board]
    table.rows[-7].cells["late"] = "2c"
    assert sum(map(bool, map(cards_in, table.columns()["late"]))) == 1
    for run in annotate, score:
        with ignored_columns() as found:
            run(form, table, 0)
        assert list(found) == ["late"]
