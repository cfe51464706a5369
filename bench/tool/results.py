"""Measurements, and their form on disk: Google Benchmark's JSON."""

from __future__ import annotations

import json
import math
import statistics
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}

Json = dict[str, Any]


class Trouble(Exception):
    """The work could not be done: exit status 3."""


class WrongResult(Exception):
    """A benchmark's results do not have the expected digest: exit status 1."""


def say(text: str) -> None:
    print(f"bench: {text}", file=sys.stderr)


def data_lines(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def printable(value: object) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))


@dataclass(frozen=True)
class Sample:
    name: str  # "random/high-5/avx2"
    items: int  # in one pass
    digest: str
    seconds: float  # of processor time for one pass
    entry: Json  # as Google Benchmark wrote it

    @staticmethod
    def of(entry: Json) -> Sample:
        name = plain_name(printable(entry["name"]))
        if entry.get("error_occurred"):
            raise WrongResult(f"{name}: {printable(entry['error_message'])}")
        seconds = entry["cpu_time"] * SECONDS[entry["time_unit"]]
        if not 0 < seconds < math.inf:
            raise ValueError(f"{name} has no time")
        return Sample(name, int(entry["items"]), printable(entry["label"]), seconds, entry)


def plain_name(name: str) -> str:
    return name.removesuffix("/process_time")


def workload_of(name: str) -> str:
    return "/".join(name.split("/")[:2])


def way_of(name: str) -> str:
    return name.split("/")[2]


@dataclass
class Results:
    context: Json = field(default_factory=dict)
    samples: dict[str, list[Sample]] = field(default_factory=dict)

    @staticmethod
    def parse(text: str) -> Results:
        document = json.loads(text)
        results = Results(dict(document["context"]))
        for entry in document["benchmarks"]:
            if entry["run_type"] == "iteration":
                results.add(Sample.of(entry))
        return results

    @staticmethod
    def load(path: Path) -> Results:
        try:
            return Results.parse(path.read_text(encoding="utf-8"))
        except (ValueError, KeyError, TypeError) as error:
            raise Trouble(f"{path} does not hold handrank's benchmarks: {error!r}") from error

    def add(self, sample: Sample) -> None:
        self.samples.setdefault(sample.name, []).append(sample)

    def times(self, name: str) -> list[float]:
        return [sample.seconds for sample in self.samples[name]]

    def rate(self, name: str) -> float:
        """Items a second, in the median round."""
        return self.samples[name][0].items / statistics.median(self.times(name))

    def save(self, path: Path) -> None:
        """Each round becomes one repetition."""
        entries = [
            sample.entry
            | {"family_index": family, "repetitions": len(samples), "repetition_index": index}
            for family, samples in enumerate(self.samples.values())
            for index, sample in enumerate(samples)
        ]
        document = {"context": self.context, "benchmarks": entries}
        path.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")
