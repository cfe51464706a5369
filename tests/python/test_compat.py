"""0.1's Python calls keep their signatures, and read the files that it wrote.

Run as a script where handrank 0.1 is installed, this prints tests/compat/python-api.json.
"""

import dataclasses
import enum
import inspect
import json

import handrank
import handrank.dask
import numpy as np
import pytest
from helpers import ROOT

COMPAT = ROOT / "tests" / "compat"
MODULES = {"handrank": handrank, "handrank.dask": handrank.dask}


def parameters(call):
    """As "name" or "name=default", with "*" before those that cannot be given by position."""
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(call).parameters.values()]
    return str(inspect.Signature(bare))[1:-1].split(", ")


def file_options():
    options = inspect.signature(handrank.rank_file, eval_str=True).parameters["options"]
    return options.annotation.__args__[0]


def describe(value):
    if isinstance(value, enum.EnumType):
        return {"members": [f"{member.name}={member.value}" for member in value]}
    if dataclasses.is_dataclass(value):
        return {"parameters": parameters(value), "fields": list(value.__dataclass_fields__)}
    if callable(value):
        return {"parameters": parameters(value)}
    return {"type": [type(value).__name__]}


def todays_api():
    api = {
        f"{prefix}.{name}": describe(getattr(module, name))
        for prefix, module in MODULES.items()
        for name in module.__all__
    }
    return api | {"FileOptions": {"keys": list(file_options().__annotations__)}}


def recorded_api():
    return json.loads((COMPAT / "python-api.json").read_text())


def by_position(words):
    end = next((i for i, word in enumerate(words) if word.startswith("*")), len(words))
    return words[:end]


def test_every_name_keeps_its_signature():
    today = todays_api()
    for name, parts in recorded_api().items():
        for part, old in parts.items():
            new = today[name][part]
            assert set(old) - {"*"} <= set(new), name
            if part == "parameters":
                assert by_position(new)[: len(by_position(old))] == by_position(old), name
                added = set(new) - set(old)
                assert all("=" in word or word.startswith("*") for word in added), name


def test_file_options_are_all_optional_and_still_taken():
    assert not file_options().__required_keys__
    options = {
        "game": "high",
        "hand_size": 5,
        "board_size": None,
        "input": "text",
        "columns": "1-10",
        "header": 0,
        "every_line": True,
        "mixed": False,
        "one_deck": False,
        "on_error": "mark",
        "shard": (1, 1),
        "threads": 1,
    }
    assert list(options) == recorded_api()["FileOptions"]["keys"]
    assert handrank.compare_file(COMPAT / "files" / "pairs.txt", **options).tolist() == [2, 1, 1, 0]


@pytest.mark.parametrize("low", [False, True])
def test_saved_deals_get_their_saved_ranks(low):
    files = COMPAT / "files"
    saved = np.load(files / "ranks.npy")[:, int(low)].tolist()
    assert handrank.rank(np.load(files / "omaha8.npy"), "omaha8", low=low).tolist() == saved
    assert handrank.rank_file(files / "omaha8.npy", game="omaha8", low=low).tolist() == saved


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in todays_api().items()]
    print("{\n  " + ",\n  ".join(lines) + "\n}")
