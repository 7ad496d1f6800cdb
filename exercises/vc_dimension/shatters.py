"""Shattering

A class shatters a set of points if it gives them every possible labelling. Write `shatters(H)`,
which returns `True` if a finite class shatters all of its points, and `False` if not.

`H` is an integer array of shape `(M, N)`, with 1 to 100 hypotheses and 1 to 6 points. `H[h, i]` is
the label, +1 or −1, that hypothesis `h` gives point `i`. Rows come in any order, and may repeat.

Example: `shatters(np.array([[1], [-1], [1]]))` is `True`, and
`shatters(np.array([[1, 1], [1, -1], [-1, -1]]))` is `False`.
"""

from itertools import product

import numpy as np

from exercises.vc_dimension._tables import all_labellings, has_repeats, shuffled
from grader import Draw, Exercise
from reference.arrays import Labels
from reference.shattering import distinct_rows, shatters

exercise = Exercise(shatters, topic="VC dimension: the definition", cases=50)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Labels]:
    N = draw.count(1, 6)
    missing = draw.choice([0, 0, 0, 1, 1, draw.integer(1, 2**N - 1)])
    H = draw.rng.permutation(all_labellings(N))[missing:]
    repeats = draw.choice([0, 0, missing, missing + draw.integer(1, 4)])
    return (shuffled(draw, H, repeats),)


for H in (all_labellings(N) for N in (1, 2, 3, 5)):
    for rows in (H, H[1:], H[:-1], [*H, H[0]], [*H[1:], H[1]], [*H[:-1], H[0], H[0]]):
        exercise.example(np.array(rows))
# Every two of these three points are shattered.
exercise.example(np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]))

exercise.matches(
    "The answer is right for a table of distinct rows", points=1, when=lambda H: not has_repeats(H)
)
exercise.matches("A repeated row is no new labelling", points=1, when=has_repeats)


@exercise.mistake
def exactly_enough_rows(H: Labels) -> bool:
    """You test whether there are exactly 2ᴺ rows. Rows may repeat, so their number says little:
    count the different ones."""
    return bool(len(H) == 2 ** H.shape[1])


@exercise.mistake
def enough_rows(H: Labels) -> bool:
    """You test whether there are at least 2ᴺ rows. That is needed, but not enough: two hypotheses
    that agree on every point give only one labelling."""
    return bool(len(H) >= 2 ** H.shape[1])


@exercise.mistake
def each_point_alone(H: Labels) -> bool:
    """You test that each point gets both labels. Shattering asks for every combination of labels
    on all the points together."""
    return all(len(set(column)) == 2 for column in H.T)


@exercise.mistake
def squared(H: Labels) -> bool:
    """You look for N² labellings. Each of N points has two choices, which makes 2ᴺ."""
    return bool(distinct_rows(H) == H.shape[1] ** 2)


@exercise.mistake
def doubled(H: Labels) -> bool:
    """You look for 2N labellings. The points' choices multiply, which makes 2ᴺ."""
    return bool(distinct_rows(H) == 2 * H.shape[1])


@exercise.mistake
def never_true(H: Labels) -> bool:
    """Your code never finds a shattered set. That happens when it looks for labellings made of 0
    and 1, whereas the table holds −1 and +1, or when it takes the rows for the points. Each point
    is a column."""
    return set(product((0, 1), repeat=H.shape[1])) <= set(map(tuple, H))


@exercise.mistake(only=has_repeats)
def trips_on_repeats(H: Labels) -> bool:
    """You go wrong only on tables with repeated rows. A repeat neither adds a labelling nor spoils
    one: all that counts is which rows occur."""
    return shatters(H) and not has_repeats(H)


@exercise.mistake
def counts_entries(H: Labels) -> bool:
    """You count the different entries, of which there are at most two. A labelling is a whole row,
    and `np.unique` flattens a table unless it is given an axis."""
    return bool(len(np.unique(H)) == 2 ** H.shape[1])


@exercise.mistake(only=lambda H: distinct_rows(H) == 2 ** H.shape[1] - 1)
def overlooks_one(H: Labels) -> bool:
    """You go wrong only when exactly one labelling is missing. All 2ᴺ must occur, among them the
    two that give every point the same label."""
    return shatters(np.vstack([H, np.ones_like(H[0])]))


@exercise.solution
def by_counting(H: Labels) -> bool:
    return bool(len({tuple(row) for row in H}) == 2 ** H.shape[1])


@exercise.solution
def by_definition(H: Labels) -> bool:
    return all(list(y) in H.tolist() for y in product((-1, 1), repeat=H.shape[1]))
