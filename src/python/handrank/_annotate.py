"""Giving a table back with ranks and winners added."""

import importlib
import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import blocks_of, is_arrow, is_from
from ._equity import equity_options
from ._frames import Frame, Sample, as_frame
from ._messages import BadRow, naming_rows
from ._options import facts_of, listed, make_job, optional_count, stops_at_fault
from ._ranges import RangeFile, player_texts
from ._results import FRACTION, STORAGE, Added, for_pyarrow, join, present
from ._roles import find_ignored, warn_of_ignored
from ._types import OnError

ColumnNames: TypeAlias = str | Sequence[str]
HandColumns: TypeAlias = str | Sequence[ColumnNames] | Mapping[str, ColumnNames]
Ranges: TypeAlias = str | RangeFile | Sequence[str | RangeFile]

_TABLES = [
    ("pandas", "DataFrame"),
    ("polars", "DataFrame"),
    ("pyarrow", "Table"),
    ("pyarrow", "RecordBatch"),
]


def _given_columns(
    hands: HandColumns | None, board: ColumnNames | None
) -> list[tuple[str, int, str]]:
    """Each column's name, its part and its hand's name."""
    seats = list(hands.items()) if isinstance(hands, Mapping) else None
    if seats is None:
        seats = [("", columns) for columns in ([] if hands is None else listed(hands))]
    if hands is not None and not 1 <= len(seats) <= _core.MAX_HANDS:
        raise ValueError(f"hands must list 1 to {_core.MAX_HANDS} hands, not {len(seats)}")
    parts = [(seat, str(name), listed(columns)) for seat, (name, columns) in enumerate(seats)]
    if board is not None:
        parts.append((_core.THE_BOARD, "", listed(board)))
    if not all(columns and "" not in columns for _, _, columns in parts):
        raise ValueError("each hand and the board must name at least one column")
    given = [(str(column), part, name) for part, name, columns in parts for column in columns]
    names = [column for column, _, _ in given]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"{twice[0]!r} is listed twice")
    return given


class EquityOptions(NamedTuple):
    """Checked, and with the ranges as text, so that the parts of a table can all use them."""

    against: tuple[str, ...] = ()
    opponents: int = 0
    opponents_column: str | None = None
    seed: int = 0
    trials: int = 0
    target_error: float = 0.0
    threads: int = 1


def equity_options_for(
    game: str | None,
    against: Ranges | None,
    opponents: int | str | None,
    seed: int,
    trials: int | None,
    target_error: float | None,
    threads: int | None,
) -> EquityOptions:
    ranges = [against] if isinstance(against, str | os.PathLike) else against or ()
    _, _, most_threads, _, most_trials, target, _ = equity_options(
        "holdem", None, None, threads, False, trials, target_error, seed
    )
    return EquityOptions(
        player_texts(ranges, game or "holdem"),
        0 if isinstance(opponents, str) else optional_count("opponents", opponents, 9),
        opponents if isinstance(opponents, str) else None,
        seed,
        most_trials,
        target,
        most_threads,
    )


class Request(NamedTuple):
    """The options of `annotate`."""

    hands: HandColumns | None
    board: ColumnNames | None
    add: str | Sequence[str] | None
    game: str | None
    mixed: bool
    on_error: OnError
    na: str | Sequence[str] = ()
    equity: EquityOptions = EquityOptions()


class Decided(NamedTuple):
    """What the top of a table has decided, for the parts that are annotated elsewhere."""

    paths: list[str]
    hand_size: int
    warned: list[str] | None  # the columns that need no warning; None if none does


def _paths_among(names: list[str], sample: Sample) -> list[str]:
    """The names such as "hero.cards" that are no column's, but that some row has."""
    lower = [name.lower() for name in sample.names]
    return [
        name
        for name in names
        if name.lower() not in lower
        and any(name.lower().startswith(f"{column}.") for column in lower)
        and any(part.find(name) is not None for part in sample)
    ]


def _place_of(opponents: str, names: list[str]) -> int:
    lower = [name.lower() for name in names]
    if opponents.lower() not in lower:
        raise ValueError(
            "the opponents must be a number or a column's name, "
            f"but there is no column {opponents!r}"
        )
    return lower.index(opponents.lower())


class Annotator:
    """Plans a table from its names and first rows, and then serves all its parts in order."""

    def __init__(
        self,
        sample: Sample,
        request: Request,
        must_size: bool = False,
        decided: Decided | None = None,
    ) -> None:
        given = _given_columns(request.hands, request.board)
        counts = [name for name in [request.equity.opponents_column] if name is not None]
        wanted = [name for name, _, _ in given] + counts
        self._paths = decided.paths if decided else _paths_among(wanted, sample)
        self._marks = not stops_at_fault(request.on_error)
        self._rows_done = 0
        names = sample.names + self._paths
        board_text = " ".join(name for name, part, _ in given if part == _core.THE_BOARD)
        kinds = None if request.add is None else ",".join(listed(request.add))
        self._table, self._chosen, warns, is_game_open = _core.open_table(
            make_job(request.game or "high", 1, mixed=request.mixed, na=request.na),
            names,
            sample.runs,
            (request.game is None, self._marks, given, board_text, kinds, request.equity),
        )
        self._places = [place for place, _ in self._chosen] + [_place_of(c, names) for c in counts]
        self._parts: dict[int, list[str]] = {}
        for place, part in self._chosen:
            self._parts.setdefault(part, []).append(names[place])
        self._board = self._parts.pop(_core.THE_BOARD, [])
        if decided is None:
            size = self._find_hand_size(sample) if is_game_open or must_size else 0
            known = [names[place] for place, _ in self._chosen]
            decided = Decided(self._paths, size, known if warns else None)
        self._warned = None if decided.warned is None else decided.warned[:]
        self._game, self._added = _core.add_columns(self._table, decided.hand_size)
        self._decided = decided
        self._request = request._replace(game=self._game)
        if request.hands is None:
            hands = [columns[0] for columns in self._parts.values()]
            self._request = self._request._replace(hands=hands, board=self._board or request.board)

    def for_parts(self) -> tuple[Request, Decided]:
        return self._request, self._decided._replace(warned=self._warned)

    def _blocks_of(self, frame: Frame) -> Any:
        frame = frame.with_paths(self._paths)
        return blocks_of([frame.cards(place) for place in self._places])

    def _find_hand_size(self, sample: Sample) -> int:
        """The first valid row fixes it, and with it the default game, however late it comes."""
        invalid = 0
        for rows, slices in itertools.chain.from_iterable(map(self._blocks_of, sample)):
            size, more = _core.find_first_row(self._table, slices, rows.stop - rows.start)
            invalid += more
            if size or (invalid >= _core.SAMPLE_ROWS and not self._marks):
                return size
        return 0

    def facts(self, sample: Sample) -> dict[str, str]:
        facts = dict(facts_of(_core.list_facts(self._table)))
        for first in itertools.islice(sample, 0 if self._warned is None else 1):
            found = dict(find_ignored(self._table, first, self._warned or []))
            facts["ignored with cards"] = ", ".join(found) or "none"
        return facts

    def _argument_for(self, name: str, cards: int) -> str:
        """A street joins those before it, and a second board takes the first one's place."""
        role = _core.role_of(name)
        may_be_hand = role >= _core.ROLE_BLACK or cards == 2 or (cards > 3 and self._board)
        if role < _core.ROLE_BOARD and may_be_hand:
            hands = [each[0] if len(each) == 1 else each for each in self._parts.values()]
            return f"hands={[*hands, name]}"
        if role < _core.ROLE_BOARD:
            return f"board={[*self._board, name]}"
        is_start = name.lower() in ("board", "flop", "flop1")
        self._board = [name] if is_start else [*self._board, name]
        return f"board={self._board}"

    def warn_of_ignored(self, frame: Frame) -> None:
        if self._warned is not None:
            for name, cards in list(find_ignored(self._table, frame, self._warned)):
                self._warned.append(name)
                warn_of_ignored(name, f"use {self._argument_for(name, cards)}")

    def values_for(self, frame: Frame | None) -> tuple[list[NDArray[Any]], Iterable[str]]:
        """Each added column as numbers, and the messages that "error" indexes. Raises BadRow."""
        blocks = [] if frame is None else list(self._blocks_of(frame))
        count = blocks[-1][0].stop if blocks else 0
        stored = [
            np.full(count, np.nan) if kind == FRACTION else np.zeros(count, STORAGE[kind])
            for _, kind, _ in self._added
        ]
        if frame is not None:
            self.warn_of_ignored(frame)
        messages: dict[str, int] = {}
        for rows, slices in blocks:
            outputs = tuple(values[rows] for values in stored)
            for row, message in _core.annotate(self._table, slices, len(outputs[0]), outputs):
                if not self._marks:
                    raise BadRow(self._rows_done + rows.start + row, message)
                outputs[-1][row] = messages.setdefault(message, len(messages) + 1)
            del outputs
        self._rows_done += count
        return stored, messages

    def columns_for(self, frame: Frame | None) -> Iterable[tuple[str, Added]]:
        """Converts the columns one at a time, and releases each one's raw values to save memory."""
        stored, messages = self.values_for(frame)
        return (
            (name, present(stored.pop(0), form, self._game, kind, messages))
            for name, form, kind in self._added
        )


def frame_of(table: object) -> Frame:
    if (frame := as_frame(table)) is None:
        raise TypeError(f"expected a DataFrame or an Arrow stream, not {type(table).__name__}")
    return frame


def _annotate_stream(source: object, request: Request, dry_run: bool) -> Any:
    try:
        pa = importlib.import_module("pyarrow")
    except ImportError as error:
        raise ImportError("annotating a stream needs PyArrow: pip install pyarrow") from error
    reader = pa.RecordBatchReader.from_stream(source)
    batches = (batch for batch in reader if batch.num_rows)
    sampled: list[Any] = []

    def sampled_frame(batch: Any) -> Frame:
        sampled.append(batch)
        return frame_of(batch)

    sample = Sample(reader.schema.names, map(sampled_frame, batches))
    annotator = Annotator(sample, request, dry_run)
    if dry_run:
        return annotator.facts(sample)
    schema = reader.schema
    for name, values in annotator.columns_for(None):
        schema = schema.append(pa.field(name, for_pyarrow(values).type))

    def annotate_batch(batch: Any) -> Any:
        with naming_rows():
            added = [for_pyarrow(values) for _, values in annotator.columns_for(frame_of(batch))]
        return pa.RecordBatch.from_arrays([*batch.columns, *added], schema=schema)

    every_batch = itertools.chain((sampled.pop(0) for _ in range(len(sampled))), batches)
    return pa.RecordBatchReader.from_batches(schema, map(annotate_batch, every_batch))


def annotate(
    table: Any,
    hands: HandColumns | None = None,
    board: ColumnNames | None = None,
    *,
    add: str | Sequence[str] | None = None,
    game: str | None = None,
    mixed: bool = False,
    on_error: OnError = "stop",
    na: str | Sequence[str] = (),
    against: Ranges | None = None,
    opponents: int | str | None = None,
    seed: int = 0,
    trials: int | None = None,
    target_error: float | None = None,
    threads: int | None = None,
    dry_run: bool = False,
) -> Any:
    """Return the table with result columns added, as `handrank annotate` does for a file.

    A pandas, Polars or PyArrow table gives a table of the same type. Any other Arrow stream gives a
    pyarrow.RecordBatchReader, which annotates each batch as it is read. Empty results are null.

    `hands` says which columns hold the hands. Without it, columns with standard names such as
    "hand" and "board" are used.

    - hands=["hero", "villain"] is two hands, with one column each.
    - hands=[["c1", "c2"]] is one hand, spread over two columns.
    - hands={"h": "hero.cards"} is the field "cards" inside the column "hero". The added columns are
      then named "h_rank" and so on.

    `board` is a column, a list of columns, or the cards of one board for all rows, as in
    board="QsJsTs". A hand that is null, "-" or "fold" is not scored and cannot win. `na` adds
    further strings that mean an empty cell.

    `add` lists the new columns, from "rank", "category", "low_rank", "best", "description",
    "strength", "equity", "made", "draw", "nut_rank", "texture", "starting_hand", "index" and
    "winners". The default is "rank" and "category", and "winners" if there are several hands.

    `game` defaults to "holdem" if there is a board or the hands have two cards, and otherwise to
    "high". All hands must have the same size, unless `mixed` is set. A bad row raises a ValueError.
    With on_error="mark" it is kept, and a last column, "error", has its message.

    These options are for the "equity" column:

    - `against` is an opponent's range, such as "QQ+,AK", or a list with a range for each opponent.
      "strength" also takes one range.
    - `opponents` is a number of opponents with random hands, or the name of a column that has each
      row's number.
    - `seed`, `trials` and `target_error` control the rows that are sampled, as in `equity`.
    - `threads` limits the number of threads. The default is one for each core.

    If "equity" is the only column added, a hand may also be a starting hand such as "AKs".

    `dry_run=True` scores nothing, and returns a dict that says how the table would be read.
    """
    equity = equity_options_for(game, against, opponents, seed, trials, target_error, threads)
    request = Request(hands, board, add, game, mixed, on_error, na, equity)
    is_lazy = is_from("polars", "LazyFrame", table)
    table = table.collect() if is_lazy else table
    if not any(is_from(library, kind, table) for library, kind in _TABLES):
        if not is_arrow(table) or is_from("pandas", "Series", table):
            raise TypeError(f"expected a DataFrame in memory or an Arrow stream, not {type(table)}")
        return _annotate_stream(table, request, dry_run)
    frame = frame_of(table)
    sample = Sample(frame.names, [frame])
    annotator = Annotator(sample, request, dry_run)
    if dry_run:
        return annotator.facts(sample)
    with naming_rows():
        result = join(table, annotator.columns_for(frame))
    return result.lazy() if is_lazy else result
