"""Measurements, and their form on disk: Google Benchmark's JSON."""

from __future__ import annotations

import json
import math
import re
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
    digest: str  # empty if the benchmark is not one of ours
    seconds: float  # of processor time for one pass, unless the benchmark asks for another clock
    entry: Json  # as Google Benchmark wrote it

    @staticmethod
    def of(entry: Json) -> Sample:
        name = plain_name(printable(entry.get("run_name", entry["name"])))
        if entry.get("error_occurred"):
            raise WrongResult(f"{name}: {printable(entry['error_message'])}")
        clock = "real_time" if re.search("/(real|manual)_time(/|$)", name) else "cpu_time"
        seconds = entry[clock] * SECONDS[entry["time_unit"]]
        if not 0 <= seconds < math.inf:
            raise ValueError(f"{name} has no time")
        label = entry.get("label", "")
        if "items" in entry and name.count("/") >= 2 and re.fullmatch("[0-9a-f]+", label):
            return Sample(name, int(entry["items"]), label, seconds, entry)
        return Sample(name, 1, "", seconds, entry)


def timed_entries(entries: list[Json]) -> list[Json]:
    """The repetitions; of a benchmark that reported only aggregates, the median."""
    runs = [e for e in entries if e.get("run_type") != "aggregate" and not e.get("skipped")]
    repeated = {entry.get("run_name") for entry in runs}
    medians = [entry for entry in entries if entry.get("aggregate_name") == "median"]
    return runs + [entry for entry in medians if entry["run_name"] not in repeated]


def plain_name(name: str) -> str:
    return name.removesuffix("/process_time")


def workload_of(name: str) -> str:
    return "/".join(name.split("/")[:2])


def way_of(name: str) -> str:
    return name.split("/")[2]


def is_yardstick(name: str) -> bool:
    """Nobody depends on the reference's speed."""
    return name.endswith("/reference")


@dataclass
class Results:
    context: Json = field(default_factory=dict)
    samples: dict[str, list[Sample]] = field(default_factory=dict)

    @staticmethod
    def parse(text: str) -> Results:
        document = json.loads(text)
        results = Results(dict(document.get("context", {})))
        for sample in map(Sample.of, timed_entries(document["benchmarks"])):
            if sample.seconds > 0:
                results.add(sample)
            else:
                say(f"warning: a run of {sample.name} took no time, and is left out")
        return results

    @staticmethod
    def load(path: Path) -> Results:
        try:
            return Results.parse(path.read_text(encoding="utf-8"))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise Trouble(f"{path} is not Google Benchmark JSON: {error!r}") from error

    def add(self, sample: Sample) -> None:
        self.samples.setdefault(sample.name, []).append(sample)

    def is_ours(self, name: str) -> bool:
        return bool(self.samples[name][0].digest)

    def names_to_compare(self) -> list[str]:
        return [name for name in self.samples if not (self.is_ours(name) and is_yardstick(name))]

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
