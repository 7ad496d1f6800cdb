"""The picture for growth functions. It goes into the students' kit, so it holds no formula."""

from grader import Plot


def growth_picture(subject: str, N: int, got: int, expected: int) -> Plot | None:
    """Both counts against all 2ᴺ labellings, where N is small enough for a linear axis."""
    if not 3 <= N <= 8 or expected < 2:
        return None
    if not 0 <= got <= 4 * 2**N or abs(got - expected) < 2**N / 20:
        return None
    miss = f"{abs(got - expected)} too {'few' if got < expected else 'many'}"
    caption = f"N = {N} points have {2**N} labellings. {subject} {expected}. You count {miss}."
    sizes = list(range(1, N + 1))
    return (
        Plot(caption, "number of points, N", "labellings")
        .curve(sizes, [2**n for n in sizes], f"the ceiling 2ᴺ, up to {2**N}", "data")
        .points([N], [expected], f"the right count, {expected}", "expected")
        .points([N], [got], f"your count, {got}", "yours")
    )
