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


class WrongHand(NamedTuple):
    """A hand that was not paid as the rules say, and the line where it starts."""

    file: str
    line: int
    hand_id: str
    reason: str


@dataclass
class Audit:
    """How many hands have each `audit`, and the wrong ones."""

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


def _batches(request: _Request, audit: Audit) -> Iterator[bytes]:
    """The output, a part at a time. Fills in the audit on the way."""
    run = _core.open_history(*request)
    totals = None
    while totals is None:
        output, notices, totals, failure = interruptibly(
            lambda _: _core.read_history(run, _BATCH_BYTES)
        )
        for kind, name, line, column, hand_id, message in notices:
            if kind == _WRONG:
                audit.wrong_hands.append(WrongHand(os.fsdecode(name), line, hand_id, message))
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
    audit.ok, audit.wrong, audit.unknown, invalid, notes = totals
    audit.hands = audit.ok + audit.wrong + audit.unknown
    for note in notes.splitlines():
        warn(note)
    if invalid > 100:
        warn(f"invalid hands: {invalid}; only the first 100 of a file were shown")


class History:
    """A table for any reader of Arrow streams, such as `pyarrow.table` or `polars.DataFrame`.

    The files are read a batch at a time, and anew by each reader.
    """

    def __init__(self, request: _Request) -> None:
        self._request = request

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        batches = _batches(self._request, Audit(0, 0, 0, 0, []))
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
    """The rows of `handrank history` for files or folders, as an Arrow stream.

    It reads PokerStars and GGPoker text, PokerNow logs and PHH. Amounts are decimals with four
    places, and empty cells are null. The options are the command's flags: game, player, on_error
    and threads. summary=True gives the summary's rows, audit=True an Audit, and format="svg" the
    picture of a player's luck as text.

    A missing path raises an OSError at once. A bad hand ends the stream with an error that starts
    with FILE:LINE:COLUMN. One that is skipped, marked or cut off gives a warning.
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
    counts = Audit(0, 0, 0, 0, [])
    output = b"".join(_batches(request, counts))
    return output.decode() if draws else counts
