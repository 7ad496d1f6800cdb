"""Where everything in a `Plot` goes on the page. A template turns that into SVG."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from grader.results.plot import Layer, Plot

WIDTH, HEIGHT = 320, 210
"""The area inside the axes."""
FLAT_HEIGHT = 60
"""For points that all lie on the x axis."""
REACH = 2
"""By how many times its size a picture grows, at most, to take in a line or a student's curve."""
CELL = 36
SHADES = 12
MAX_NUMBERED = 6
MARKERS = {
    "yours": "m0-5.5 5.5 5.5-5.5 5.5-5.5-5.5z",
    "expected": "m-5-5h10v10h-10z",
    "positive": "m-4.5 0a4.5 4.5 0 1 0 0-.01z",
    "negative": "m-4-4 8 8m0-8-8 8",
    "wrong": "m-9 0a9 9 0 1 0 0-.01z",
    "data": "m-3 0a3 3 0 1 0 0-.01z",
}


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    is_whole: bool
    length: int

    def share(self, value: float) -> float:
        """0 at the low end and 1 at the high one. Far outside, browsers would draw nothing."""
        share = (value - self.low) / (self.high - self.low)
        return share if -50 < share < 50 else math.copysign(50, share)

    def ticks(self) -> list[tuple[int, str]]:
        """A few round values, each with its distance from the low end."""
        rough = (self.high - self.low) / 6
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * m for m in (1, 2, 5, 10, 20) if power * m >= rough)
        step = max(step, self.is_whole)
        values = (
            i * step for i in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        )
        return [(round(self.length * self.share(v)), _number(v, ".6g")) for v in values]


@dataclass(frozen=True)
class Stroke:
    """One layer: its path, and a sample for the legend. `repeat` counts earlier ones like it."""

    layer: Layer
    path: str
    sample: str
    remark: str
    repeat: int


@dataclass(frozen=True)
class Chart:
    strokes: list[Stroke]
    x_ticks: list[tuple[int, str]]
    y_ticks: list[tuple[int, str]]
    margin: int
    width: int
    height: int


@dataclass(frozen=True)
class HeatMap:
    """`shades` maps a strength from -1 to 1 to the path of its cells; `largest` has strength 1."""

    label: str
    width: int
    height: int
    shades: dict[float, str]
    numbers: list[tuple[int, int, str]]
    largest: str
    extent: str


def chart(plot: Plot) -> Chart | None:
    """The points, curves and boundaries, on one pair of axes."""
    layers = [layer for layer in plot.layers if layer.kind != "matrix" and layer.rows]
    if not layers:
        return None
    x, y = _axis(layers, 0), _axis(layers, 1)
    if near := _near_points(layers, x, y):
        x, y = _axis([*layers, *near], 0), _axis([*layers, *near], 1)
    is_flat = not any(row[1] for layer in layers if layer.kind != "boundary" for row in layer.rows)
    if is_flat and not plot.y_label:
        y = Axis(y.low, y.high, y.is_whole, FLAT_HEIGHT)
    strokes, seen = [], Counter[tuple[bool, str]]()
    for layer in sorted(layers, key=_depth):
        is_points = layer.kind == "points"
        path, remark = _boundary(layer, x, y) if layer.kind == "boundary" else _trace(layer, x, y)
        sample = f"M13 10{MARKERS[layer.role]}" if is_points else "M0 10h26"
        strokes.append(Stroke(layer, path, sample, remark, seen[is_points, layer.role]))
        seen[is_points, layer.role] += 1
    y_ticks = y.ticks() if y.length == HEIGHT else []
    margin = 26 + 7 * max((len(label) for _, label in y_ticks), default=0)
    return Chart(strokes, x.ticks(), y_ticks, margin, x.length, y.length)


def _depth(layer: Layer) -> tuple[bool, bool]:
    """Markers lie on lines, and the dashed expected line on the student's, so that both show."""
    return layer.kind == "points", layer.role == "expected"


def _axis(layers: list[Layer], column: int) -> Axis:
    """Room for everything, except that a student's wild curve may not flatten the rest."""
    firm: list[float] = []
    loose: list[float] = []
    for layer in layers:
        if layer.kind != "boundary":
            is_loose = layer.kind == "curve" and layer.role == "yours" and column == 1
            (loose if is_loose else firm).extend([row[column] for row in layer.rows])
    values = firm + loose or [0.0]
    low, high = min(values), max(values)
    if loose and firm and (reach := REACH * (max(firm) - min(firm))):
        low, high = max(low, min(firm) - reach), min(high, max(firm) + reach)
    pad = 0.08 * (high - low) if high - low > 1e-100 else max(1, 0.1 * abs(high))
    is_whole = all(value % 1 == 0 for value in values)
    return Axis(low - pad, high + pad, is_whole, (WIDTH, HEIGHT)[column])


def _near_points(layers: list[Layer], x: Axis, y: Axis) -> list[Layer]:
    """Of each boundary that misses the picture narrowly, the point nearest to its middle."""
    points = []
    width, height = x.high - x.low, y.high - y.low
    middle_x, middle_y = x.low + width / 2, y.low + height / 2
    for layer in layers:
        if layer.kind == "boundary" and not _boundary(layer, x, y)[0]:
            a, b, c = layer.rows[0]
            norm = math.hypot(a * width, b * height)
            if norm and abs(distance := (a * middle_x + b * middle_y + c) / norm) < REACH + 0.5:
                across, up = distance * (a * width / norm), distance * (b * height / norm)
                points.append([middle_x - across * width, middle_y - up * height])
    rounded = [[float(f"{value:.6g}") for value in point] for point in points]
    return [Layer("points", "", "data", rounded)] if points else []


def _trace(layer: Layer, x: Axis, y: Axis) -> tuple[str, str]:
    heights = [y.share(row[1]) for row in layer.rows]
    pairs = zip(layer.rows, heights, strict=True)
    places = [_place(x.share(row[0]), height, y) for row, height in pairs]
    if layer.kind == "points":
        return "".join(f"M{place}{MARKERS[layer.role]}" for place in dict.fromkeys(places)), ""
    is_inside = min(heights) >= 0 and max(heights) <= 1
    return f"M{' '.join(places)}h0", "" if is_inside else "runs off the picture"


def _boundary(layer: Layer, x: Axis, y: Axis) -> tuple[str, str]:
    """The line meets the frame on the sides between corners of opposite sign."""
    a, b, c = layer.rows[0]
    if a == b == 0:
        return "", "not a line: both of its coefficients are 0"
    corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    levels = [a * (x.low, x.high)[u] + b * (y.low, y.high)[v] + c for u, v in corners]
    ends = []
    for i in range(4):
        if (levels[i] > 0) != (levels[i + 1] > 0):
            t = levels[i] / (levels[i] - levels[i + 1])
            (u, v), (next_u, next_v) = corners[i : i + 2]
            ends.append(_place(u + t * (next_u - u), v + t * (next_v - v), y))
    return (f"M{' '.join(ends)}", "") if ends else ("", "lies outside the picture")


def _place(across: float, up: float, y: Axis) -> str:
    return f"{across * WIDTH:.1f} {(1 - up) * y.length:.1f}"


def heat_maps(plot: Plot) -> list[HeatMap]:
    """The matrices, on one colour scale."""
    layers = [layer for layer in plot.layers if layer.kind == "matrix" and any(layer.rows)]
    largest = max((abs(v) for layer in layers for row in layer.rows for v in row), default=0)
    return [_heat_map(layer, largest or 1) for layer in layers]


def _heat_map(layer: Layer, largest: float) -> HeatMap:
    rows, columns = len(layer.rows), len(layer.rows[0])
    shades: defaultdict[float, str] = defaultdict(str)
    numbers = []
    for i, row in enumerate(layer.rows):
        for j, value in enumerate(row):
            if strength := round(round(SHADES * value / largest) / SHADES, 2):
                shades[strength] += f"M{j * CELL} {i * CELL}h{CELL}v{CELL}h-{CELL}z"
            if max(rows, columns) <= MAX_NUMBERED:
                numbers.append((j * CELL + CELL // 2, i * CELL + CELL // 2, _entry(value)))
    low, high = min(map(min, layer.rows)), max(map(max, layer.rows))
    extent = f"from {_number(low)} to {_number(high)}"
    size = columns * CELL, rows * CELL
    return HeatMap(layer.label, *size, shades, numbers, _number(largest), extent)


def _entry(value: float) -> str:
    """Short enough for a cell."""
    if value and not 0.01 <= abs(value) < 999:
        return _number(value, ".0e")
    return _number(value, ".3g" if abs(value) >= 1 else ".2g")


def _number(value: float, form: str = ".3g") -> str:
    mantissa, _, exponent = format(value + 0.0, form).partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")
