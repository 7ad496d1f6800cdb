"""Finite classes, as tables with a row for each hypothesis and a column for each point."""

from itertools import product

import numpy as np

from grader import Draw
from reference.arrays import Labels


def all_labellings(N: int) -> Labels:
    return np.array(list(product((-1, 1), repeat=N)))


def shuffled(draw: Draw, H: Labels, repeats: int) -> Labels:
    """The same class in a random order, with this many repeated rows."""
    return draw.rng.permutation(np.vstack([H, draw.rng.choice(H, repeats)]))


def has_repeats(H: Labels) -> bool:
    return len(np.unique(H, axis=0)) < len(H)
