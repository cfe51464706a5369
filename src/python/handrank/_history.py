"""Hand histories, through the command line's reader."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypedDict, Unpack, overload

from . import _core
from ._files import Path, interruptibly
from ._messages import warn, with_file_place
from ._options import check_keywords, choice, thread_count

# The extension's history_product and notice_kind.
_ROWS, _SUMMARY, _AUDIT, _PICTURE = range(4)
_BAD, _PASSED_OVER, _WRONG = range(3)

_BATCH_BYTES = 16 << 20  # of the files' text


class HistoryOptions(TypedDict, total=False):
    """The command line's flags of the same names."""

    game: str | None
    player: str | bytes | None
    on_error: Literal["stop", "mark", "skip"]
    threads: int | None


@dataclass(frozen=True, slots=True)
class WrongHand:
    """A hand that was not paid as the rules say. `line` is where it starts in the file."""

    file: str
    line: int
    hand_id: str
    reason: str


@dataclass(frozen=True, slots=True)
class Audit:
    """The result of read_history(audit=True).

    Of all the `hands`, `ok` were paid as the rules say and `wrong` were not. The `unknown` ones
    could not be checked, for example because a winner's cards were not shown.
    """

    hands: int
    ok: int
    wrong: int
    unknown: int
    wrong_hands: list[WrongHand]


class _Request(NamedTuple):
    """The extension reads the fields in this order."""

    paths: tuple[bytes, ...]
    product: int
    game: str | None
    player: bytes | None
    threads: int
    on_error: int


def _batches(request: _Request, audits: list[Audit]) -> Iterator[bytes]:
    """Yields the output in batches. At the end, appends the run's audit to `audits`."""
    wrong_hands: list[WrongHand] = []
    run = _core.open_history(*request)
    totals = None
    while totals is None:
        output, notices, totals, failure = interruptibly(
            lambda _: _core.read_history(run, _BATCH_BYTES)
        )
        for kind, name, line, column, hand_id, message in notices:
            if kind == _WRONG:
                wrong_hands.append(WrongHand(os.fsdecode(name), line, hand_id, message))
            else:
                prefix = "skipped: " if kind == _PASSED_OVER else ""
                warn(with_file_place(name, line, column, prefix + message))
        if output:
            yield output
        if failure is not None:
            cause, source, line, column, message = failure
            if cause:
                raise OSError(cause, message, source and os.fsdecode(source))
            raise ValueError(with_file_place(source, line, column, message))
    ok, wrong, unknown, invalid, notes = totals
    audits.append(Audit(ok + wrong + unknown, ok, wrong, unknown, wrong_hands))
    for note in notes.splitlines():
        warn(note)
    if invalid > 100:
        warn(f"invalid hands: {invalid}; only the first 100 of a file were shown")


class History:
    """A table for any reader of Arrow streams, such as `pyarrow.table` or `polars.DataFrame`.

    It holds no rows itself. Each reader reads the files again, one batch at a time.
    """

    def __init__(self, request: _Request) -> None:
        self._request = request

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        batches = _batches(self._request, [])
        return _core.history_stream(self._request.product, batches)


def _request(paths: Path | Iterable[Path], product: int, options: HistoryOptions) -> _Request:
    check_keywords(options, HistoryOptions.__optional_keys__)
    listed = [paths] if isinstance(paths, str | bytes | os.PathLike) else paths
    player = options.get("player")
    return _Request(
        tuple(map(os.fsencode, listed)),
        product,
        options.get("game"),
        player.encode(errors="surrogateescape") if isinstance(player, str) else player,
        thread_count(options.get("threads")),
        choice("on_error", options.get("on_error", "stop"), ("stop", "mark", "skip")),
    )


@overload
def read_history(
    paths: Path | Iterable[Path], *, summary: bool = False, **options: Unpack[HistoryOptions]
) -> History: ...
@overload
def read_history(
    paths: Path | Iterable[Path], *, audit: Literal[True], **options: Unpack[HistoryOptions]
) -> Audit: ...
@overload
def read_history(
    paths: Path | Iterable[Path], *, format: Literal["svg"], **options: Unpack[HistoryOptions]
) -> str: ...
def read_history(
    paths: Path | Iterable[Path],
    *,
    summary: bool = False,
    audit: bool = False,
    format: Literal["svg"] | None = None,
    **options: Unpack[HistoryOptions],
) -> History | Audit | str:
    """Read hand histories from files or folders, as `handrank history` does.

    The formats are PokerStars and GGPoker text, PokerNow logs and PHH. The result is an Arrow
    stream with a row for each hand and player: pass it to `pyarrow.table` or `polars.DataFrame`.
    Amounts are decimals with four places, and empty cells are null. The options are the command's
    flags: game, player, on_error and threads. One of these gives another result:

    - summary=True gives a stream with each player's total winnings in each currency.
    - audit=True checks the payouts, and returns an Audit.
    - format="svg" returns the SVG text of a chart of winnings and all-in luck. It needs `player`.

    A missing path raises an OSError at once. A bad hand ends the stream with an error that starts
    with FILE:LINE:COLUMN, or with on_error="skip" or "mark" gives a warning. A hand that is cut off
    only ever gives a warning.
    """
    draws = format is not None and choice("format", format, ("svg",)) == 0
    if summary + audit + draws > 1:
        raise ValueError("choose one of summary=True, audit=True and format='svg'")
    if draws and options.get("player") is None:
        raise ValueError("format='svg' draws one player's winnings, so it needs player=")
    product = _SUMMARY if summary else _AUDIT if audit else _PICTURE if draws else _ROWS
    request = _request(paths, product, options)
    if product in (_ROWS, _SUMMARY):
        _core.open_history(*request)  # so that a wrong path or game fails here
        return History(request)
    audits: list[Audit] = []
    output = b"".join(_batches(request, audits))
    return output.decode() if draws else audits[0]
