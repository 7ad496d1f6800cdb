"""The picture for growth functions. It goes into the students' kit, so it holds no formula."""

import math

from grader import Plot


def growth_picture(N: int, got: int, expected: int) -> Plot | None:
    # On a logarithmic axis, values within a few per cent of each other would be one dot.
    if N < 2 or got < 1 or abs(math.log2(got) - math.log2(expected)) < N / 50:
        return None
    plot = Plot(f"Your count for N = {N}, the right one, and the ceiling 2ᴺ.", "N", "log₂ m(N)")
    plot.curve([0, N + 1], [0, N + 1], "all 2ᴺ labellings", "data")
    plot.points([N], [math.log2(expected)], "the right count", "expected")
    return plot.points([N], [math.log2(got)], "your count", "yours")
