"""Draws hands a second by kernel and batch size, as SVG."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from xml.sax.saxutils import escape

from results import Results, way_of

PANELS = {"random/high-5": "Five random cards", "random/high-7": "Seven random cards"}
VECTOR_COLOUR = "#0072b2"  # these stay apart for colour-blind readers
COLOURS = {"avx512": "#009e73", "scalar": "#d55e00", "single": "#555555"}
WIDTH, HEIGHT = 900, 400
PANEL_WIDTH, TOP, BOTTOM = 350, 78, 322


def text(x: float, y: float, words: str, style: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def line(points: list[tuple[float, float]], colour: str, style: str = "") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" {style}/>'


def tick_step(top_rate: float) -> float:
    """1, 2 or 5 times a power of ten, for at most six ticks."""
    power = 10.0 ** math.floor(math.log10(top_rate / 6))
    return next(power * factor for factor in (1, 2, 5, 10) if top_rate / (power * factor) <= 6)


@dataclass
class Panel:
    left: float
    single: float  # the rate of one call a hand
    rates: dict[str, dict[int, float]]  # by kernel and batch size

    def __post_init__(self) -> None:
        self.batches = sorted({batch for curve in self.rates.values() for batch in curve})
        highest = max(self.single, *(max(curve.values()) for curve in self.rates.values()))
        self.step = tick_step(highest)
        self.ticks = math.ceil(highest * 1.05 / self.step)

    def x(self, batch: int) -> float:
        return self.left + PANEL_WIDTH * math.log(batch) / math.log(self.batches[-1])

    def y(self, rate: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * rate / (self.ticks * self.step)

    def level(self, rate: float, colour: str, style: str = "") -> str:
        ends = [(self.left, self.y(rate)), (self.left + PANEL_WIDTH, self.y(rate))]
        return line(ends, colour, style)

    def axes(self, title: str) -> Iterator[str]:
        middle = self.left + PANEL_WIDTH / 2
        yield text(middle, TOP - 14, title, 'text-anchor="middle" font-weight="bold"')
        yield text(middle, BOTTOM + 38, "hands in one call")
        for rate in (tick * self.step for tick in range(self.ticks + 1)):
            yield self.level(rate, "#e3e3e3" if rate else "#888888")
            yield text(self.left - 8, self.y(rate) + 4, f"{rate / 1e6:g}", 'text-anchor="end"')
        for batch in self.batches:
            yield text(self.x(batch), BOTTOM + 18, str(batch))

    def curves(self) -> Iterator[str]:
        yield self.level(self.single, COLOURS["single"], 'stroke-dasharray="5 4"')
        for kernel, curve in self.rates.items():
            colour = COLOURS.get(kernel, VECTOR_COLOUR)
            points = [(self.x(batch), self.y(rate)) for batch, rate in curve.items()]
            yield line(points, colour, 'stroke-width="2.5"')
            for x, y in points:
                yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>'

    def legend(self) -> Iterator[str]:
        labels = {kernel: f"{kernel} kernel" for kernel in self.rates}
        for row, (way, label) in enumerate((labels | {"single": "hr_eval"}).items()):
            x, y, colour = self.left + 8, TOP + 14 + 17 * row, COLOURS.get(way, VECTOR_COLOUR)
            style = 'stroke-dasharray="5 4"' if way == "single" else 'stroke-width="2.5"'
            yield line([(x, y), (x + 22, y)], colour, style)
            yield text(x + 28, y + 4, label, f'fill="{colour}"')


def panel_for(results: Results, workload: str, left: float) -> Panel:
    rates: dict[str, dict[int, float]] = {}
    for name in results.samples:
        if name.startswith(f"{workload}/") and "/batch:" in name:
            rates.setdefault(way_of(name), {})[int(name.split(":")[1])] = results.rate(name)
    return Panel(left, results.rate(f"{workload}/single"), rates)


def draw(results: Results) -> str:
    title = "Millions of hands a second, on one thread, with every card checked"
    machine = f"{results.context['processor']}, compiler {results.context['compiler']}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" role="img"'
        f' viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12" fill="#222222">',
        f"<title>{title}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(WIDTH / 2, 30, title, 'text-anchor="middle" font-size="16"'),
        text(WIDTH / 2, HEIGHT - 12, machine, 'text-anchor="middle" fill="#666666"'),
    ]
    for index, (workload, heading) in enumerate(PANELS.items()):
        panel = panel_for(results, workload, left=64 + index * (WIDTH / 2 - 10))
        parts += [*panel.axes(heading), *panel.curves(), *panel.legend()]
    return "\n".join([*parts, "</svg>\n"])
