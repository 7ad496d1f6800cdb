"""The VC dimension of a finite class

Write `vc_dimension(H)`. It returns the size of the largest set of points that the class shatters,
that is, gives every possible labelling. The points of that set can be any of the columns. If not
even one point is shattered, the answer is 0.

`H` is an integer array of shape `(M, N)`, with 1 to 70 hypotheses and 1 to 7 points. `H[h, i]` is
the label, +1 or −1, that hypothesis `h` gives point `i`. Rows come in any order, and may repeat.

Example: `vc_dimension(np.array([[-1, -1], [-1, 1], [1, 1]]))` is `1`.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from exercises.vc_dimension._tables import all_labellings, has_repeats, shuffled
from grader import Draw, Exercise
from reference.arrays import Labels
from reference.dichotomies import interval_dichotomies, ray_dichotomies
from reference.shattering import distinct_rows, shatters, vc_dimension

exercise = Exercise(vc_dimension, topic="VC dimension: the definition", cases=50)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Labels]:
    N = draw.count(1, 7)
    if draw.chance(0.4):
        H = draw.labels(N * draw.count(1, 24)).reshape(-1, N)
    else:
        # A shattered core, hidden among columns that are mostly −1.
        core = all_labellings(draw.integer(1, min(N, 4)))
        others = draw.rng.choice([-1, -1, -1, 1], (len(core), N - core.shape[1]))
        H = draw.rng.permutation(np.hstack([core, others]), axis=1)
    return (shuffled(draw, H, draw.choice([0, 0, 1, len(H)])),)


for H in [
    [[1]],
    [[1, -1], [1, -1]],
    [[-1, -1], [-1, 1], [1, 1], [1, 1]],
    # Only columns 1 and 3 are shattered together, which a greedy search misses from either end.
    [[-1, -1, -1, -1, -1], [-1, -1, -1, 1, -1], [-1, 1, -1, -1, -1], [1, 1, 1, 1, 1]],
]:
    exercise.example(np.array(H))
for N in (1, 2, 3, 4, 6):
    exercise.example(all_labellings(N))
exercise.example(all_labellings(3)[1:])
exercise.example(np.column_stack([np.ones(32, dtype=int), all_labellings(5)]))
exercise.example(ray_dichotomies([1, 2, 3]))
exercise.example(interval_dichotomies([1, 2, 3, 4]))

exercise.matches(
    "The VC dimension is right for classes on up to three points",
    points=1,
    when=lambda H: H.shape[1] <= 3,
)
exercise.matches(
    "The largest shattered set is found among any columns",
    points=2,
    when=lambda H: H.shape[1] > 3 and not has_repeats(H),
)
exercise.matches("Repeated rows change nothing", points=1, when=has_repeats)


def subsets(H: Labels) -> list[list[int]]:
    N = H.shape[1]
    return [list(chosen) for k in range(1, N + 1) for chosen in combinations(range(N), k)]


def largest(H: Labels, candidates: Iterable[list[int]]) -> int:
    return max((len(columns) for columns in candidates if shatters(H[:, columns])), default=0)


@exercise.mistake
def first_columns(H: Labels) -> int:
    """You try only the first k columns. A shattered set may be made of any k of them."""
    return largest(H, (list(range(k + 1)) for k in range(H.shape[1])))


@exercise.mistake
def adjacent_columns(H: Labels) -> int:
    """You try only columns that stand side by side. A shattered set may skip columns."""
    return largest(H, (c for c in subsets(H) if c[-1] - c[0] < len(c)))


@exercise.mistake
def greedy(H: Labels) -> int:
    """You grow one set a column at a time, and never drop a column again. An early choice can
    block a larger shattered set, so other sets must be tried too."""
    chosen: list[int] = []
    for column in range(H.shape[1]):
        chosen += [column] * shatters(H[:, [*chosen, column]])
    return len(chosen)


@exercise.mistake
def every_set(H: Labels) -> int:
    """You ask that every set of k points be shattered. One such set is enough."""
    failing = (len(columns) - 1 for columns in subsets(H) if not shatters(H[:, columns]))
    return min(failing, default=int(H.shape[1]))


@exercise.mistake
def logarithm(H: Labels) -> int:
    """You return log₂ of the number of different rows. That is only an upper bound: 2ᵏ labellings
    need not contain all the labellings of any k points."""
    return distinct_rows(H).bit_length() - 1


@exercise.mistake
def counts_repeats(H: Labels) -> int:
    """You go by the number of rows. On a few columns many rows look alike, and only the different
    ones count as labellings."""
    return int(min(len(H).bit_length() - 1, H.shape[1]))


@exercise.mistake
def break_point(H: Labels) -> int:
    """You return the first size that is not shattered, which is the break point. The VC dimension
    is the last size that is."""
    return vc_dimension(H) + 1


@exercise.mistake
def never_all_columns(H: Labels) -> int:
    """You are one short when the class shatters all of its points. The set of all N columns must
    be tried too."""
    return largest(H, subsets(H)[:-1])


@exercise.mistake
def at_least_one(H: Labels) -> int:
    """You never return 0. If all hypotheses agree everywhere, not even one point is shattered."""
    return max(1, vc_dimension(H))


@exercise.mistake
def logarithm_of_rows(H: Labels) -> int:
    """You return log₂ of the number of rows. That is only an upper bound: it is the different
    labellings on a set of columns that count."""
    return len(H).bit_length() - 1


@exercise.mistake(only=lambda expected: expected >= 4)
def stops_early(H: Labels) -> int:
    """You go wrong only when a large set is shattered. Look for a fixed limit on the size of the
    sets that you try."""
    return min(vc_dimension(H), 3)


@exercise.solution
def by_definition(H: Labels) -> int:
    best = 0
    for columns in subsets(H):
        if len({tuple(row) for row in H[:, columns]}) == 2 ** len(columns):
            best = len(columns)
    return best


@exercise.solution
def by_binary_codes(H: Labels) -> int:
    codes = (H > 0) @ 2 ** np.arange(H.shape[1])
    masks = range(2 ** H.shape[1])
    return max(m.bit_count() for m in masks if len(set(codes & m)) == 2 ** m.bit_count())
