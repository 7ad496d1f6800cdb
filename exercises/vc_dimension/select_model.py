r"""Choosing a model by its risk bound

Several models have been trained on the same $l$ points. Model $k$ has the training error
`errors[k]` and the VC dimension `hs[k]`. Write `select_model(errors, hs, l, delta)`. It returns the
index, counted from 0, of the model with the least bound

$$error + \sqrt{\frac{h (\ln(2l/h) + 1) - \ln(\delta/4)}{l}}.$$

This is the number that `risk_bound` returns, and it is not clipped at 1.

`errors` and `hs` are arrays of shape `(K,)`, with $K \ge 1$, in no particular order. Each $h$ is an
integer from 1 to $l$, and $0 < \delta < 1$. Bounds may be close, but there are no ties.

Example: `select_model(np.array([0.3, 0.1, 0.0]), np.array([1, 10, 100]), 1000, 0.05)` is `1`.
"""

import numpy as np
from numpy.typing import NDArray

from grader import Draw, Exercise
from reference.arrays import Array
from reference.bounds import select_model, vc_confidence

Counts = NDArray[np.int64]
exercise = Exercise(select_model, topic="VC dimension: a bound on the risk", cases=80)


def bounds(errors: Array, hs: Counts, l: int, delta: float) -> Array:
    return np.array([e + vc_confidence(h, l, delta) for e, h in zip(errors, hs, strict=True)])


def lead(errors: Array, hs: Counts, l: int, delta: float) -> float:
    """How far the best model's bound lies below the next."""
    best, second = np.sort(np.append(bounds(errors, hs, l, delta), np.inf))[:2]
    return float(second - best)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Counts, int, float]:
    K, l = draw.count(2, 7), draw.choice([50, 100, 200, 1000, 5000])
    hs = draw.rng.choice(np.unique(np.geomspace(1, l // 8, 12).astype(int)), K)
    delta = draw.choice([0.001, 0.01, 0.05, 0.1, 0.5])
    # Errors that nearly offset the square roots let even a small slip change the winner.
    roots = bounds(np.zeros(K), hs, l, delta)
    spread, decimals = draw.choice([(0.001, 4), (0.2, 2)])
    errors = (roots.max() - roots + draw.rng.uniform(0, spread, K)).round(decimals)
    draw.assume(errors.max() <= 1 and lead(errors, hs, l, delta) > 1e-4)
    return errors, hs, l, delta


for errors, hs, l in [
    ([0.2], [3], 100),
    ([0.3, 0.1, 0.0], [1, 10, 100], 1000),
    ([0.3, 0.3, 0.0], [1, 5, 10], 1000),
    ([0.0, 0.5, 0.1], [10, 2, 4], 10),
]:
    exercise.example(np.array(errors), np.array(hs), l, 0.05)


def is_close(errors: Array, hs: Counts, l: int, delta: float) -> bool:
    return lead(errors, hs, l, delta) < 0.02


exercise.matches(
    "A clear winner is found",
    points=1,
    when=lambda errors, hs, l, delta: not is_close(errors, hs, l, delta),
)
exercise.matches("The winner is found among close bounds", points=1, when=is_close)


@exercise.mistake
def least_error(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You pick the least training error. That favours the richest class; the bound charges each
    model for its VC dimension."""
    return int(errors.argmin())


@exercise.mistake
def simplest(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You pick the least VC dimension. The bound also counts the training error."""
    return int(hs.argmin())


@exercise.mistake
def largest_bound(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You pick the largest bound. It bounds an error, so less is better."""
    return int(bounds(errors, hs, l, delta).argmax())


@exercise.mistake
def counts_from_one(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You number the models from 1. The index starts at 0."""
    return by_formula(errors, hs, l, delta) + 1


@exercise.mistake
def returns_the_bound(errors: Array, hs: Counts, l: int, delta: float) -> float:
    """You return the least bound. The index of its model is asked for."""
    return float(bounds(errors, hs, l, delta).min())


@exercise.mistake
def returns_h(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You return the best model's VC dimension. Its index is asked for."""
    return int(hs[by_formula(errors, hs, l, delta)])


@exercise.mistake
def clipped(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You go wrong when every bound exceeds 1, as if they were clipped there or your search
    began with 1 as the best so far."""
    return int(bounds(errors, hs, l, delta).clip(max=1).argmin())


@exercise.mistake(only=is_close)
def inexact_bound(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You go wrong only where bounds are close, so yours are slightly off. Compare your formula
    with the statement's term by term, and do not round."""
    return by_formula(errors, hs, l, delta / 4)


@exercise.mistake
def charges_too_little(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """Your bound charges too little for the VC dimension, so you pick too rich a model. Check that
    the logarithms are natural, not to base 10, and that h multiplies all of ln(2l/h) + 1."""
    roots = np.sqrt((hs * (np.log10(2 * l / hs) + 1) - np.log10(delta / 4)) / l)
    return int(np.argmin(errors + roots))


@exercise.mistake
def first_dip(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You stop as soon as the bound rises. The models come in no order, so a later one may still be
    the best."""
    return int(np.argmax(np.diff(bounds(errors, hs, l, delta), append=np.inf) > 0))


@exercise.mistake
def no_root(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """You rank the models as if the bound had no square root. The root is missing, or it takes in
    the training error too, which belongs outside it."""
    return int(np.argmin(errors + (bounds(errors, hs, l, delta) - errors) ** 2))


@exercise.mistake
def charges_too_much(errors: Array, hs: Counts, l: int, delta: float) -> int:
    """Your bound charges too much for the VC dimension, so you pick too simple a model. Check that
    the logarithms are natural, not to base 2."""
    roots = np.sqrt((hs * (np.log2(2 * l / hs) + 1) - np.log2(delta / 4)) / l)
    return int(np.argmin(errors + roots))


@exercise.solution
def by_formula(errors: Array, hs: Counts, l: int, delta: float) -> int:
    return int(np.argmin(errors + np.sqrt((hs * (np.log(2 * l / hs) + 1) - np.log(delta / 4)) / l)))


@exercise.solution
def by_sorting(errors: Array, hs: Counts, l: int, delta: float) -> int:
    return sorted((bound, k) for k, bound in enumerate(bounds(errors, hs, l, delta)))[0][1]
