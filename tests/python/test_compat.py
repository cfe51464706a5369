"""Each release's Python calls keep their signatures, and read the files that it wrote.

Run as a script where a release is installed, this prints its python-api.json for tests/compat.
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
RELEASES = sorted(path.parent.name for path in COMPAT.glob("*/commands.txt"))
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


def recorded_api(release):
    return json.loads((COMPAT / release / "python-api.json").read_text())


def by_position(words):
    end = next((i for i, word in enumerate(words) if word.startswith("*")), len(words))
    return words[:end]


@pytest.mark.parametrize("release", RELEASES)
def test_every_name_keeps_its_signature(release):
    today = todays_api()
    for name, parts in recorded_api(release).items():
        for part, old in parts.items():
            new = today[name][part]
            assert set(old) - {"*"} <= set(new), name
            if part == "parameters":
                assert by_position(new)[: len(by_position(old))] == by_position(old), name
                added = set(new) - set(old)
                assert all("=" in word or word.startswith("*") for word in added), name


@pytest.mark.parametrize("release", RELEASES)
def test_file_options_are_all_optional_and_still_taken(release):
    assert not file_options().__required_keys__
    options = {
        "game": "high",
        "hand_size": 5,
        "board_size": None,
        "input": "text",
        "columns": "1-10",
        "delimiter": None,
        "header": 0,
        "every_line": True,
        "mixed": False,
        "one_deck": False,
        "on_error": "mark",
        "shard": (1, 1),
        "threads": 1,
    }
    recorded = {key: options[key] for key in recorded_api(release)["FileOptions"]["keys"]}
    pairs = COMPAT / "0.1" / "files" / "pairs.txt"
    assert handrank.compare_file(pairs, **recorded).tolist() == [2, 1, 1, 0]


@pytest.mark.parametrize(
    ("release", "game", "ranks", "low"),
    [
        ("0.1", "omaha8", "ranks.npy", False),
        ("0.1", "omaha8", "ranks.npy", True),
        ("0.2", "joker", "joker-ranks.npy", False),
    ],
)
def test_saved_deals_get_their_saved_ranks(release, game, ranks, low):
    files = COMPAT / release / "files"
    deals = files / f"{game}.npy"
    saved = np.column_stack([np.load(files / ranks)])[:, int(low)].tolist()
    assert handrank.rank(np.load(deals), game, low=low).tolist() == saved
    assert handrank.rank_file(deals, game=game, low=low).tolist() == saved


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in todays_api().items()]
    print("{\n  " + ",\n  ".join(lines) + "\n}")
