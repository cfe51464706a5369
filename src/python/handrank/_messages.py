"""The readers word their hints for the command line. Here they get Python's names."""

import re

_FLAG = re.compile(
    r"(?<= )--(hand-size|board-size|columns|header|input|game|shard|mixed|one-deck)\b"
    r"(?: (N|\d+|ids|uci|text|holdem|omaha)\b)?"
)
_COMMAND = re.compile(r"'handrank (rank|compare)'")
_HINT_FOR_FILES = re.compile(r"; [^;']*--(columns|header|input)[^;'(]*?(?= \(column|$)")


def _as_keyword(flag: re.Match[str]) -> str:
    name, value = flag[1].replace("-", "_"), flag[2]
    if name in ("mixed", "one_deck"):
        return f"{name}=True"
    if value is None:
        return name
    return f"{name}={value}" if value == "N" or value.isdigit() else f"{name}={value!r}"


def reword_for_files(message: str) -> str:
    return _COMMAND.sub(r"\1_file", _FLAG.sub(_as_keyword, message))


def reword_for_memory(message: str) -> str:
    return _COMMAND.sub(r"handrank.\1", _FLAG.sub(_as_keyword, _HINT_FOR_FILES.sub("", message)))
