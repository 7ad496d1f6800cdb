r"""Geometric mean

Write `geometric_mean(x)`: $(x_1 x_2 \cdots x_n)^{1/n}$ for a vector of $n$ positive numbers.
"""

import math

import numpy as np

from grader import Exercise, expect


def geometric_mean(x):
    return float(np.exp(np.mean(np.log(x))))


exercise = Exercise(geometric_mean, topic="Lecture 1: averages")


@exercise.inputs
def inputs(draw):
    return (draw.array(draw.count(2, 20), low=1, high=9),)


exercise.matches("The value is right", points=2)


def doubled(geometric_mean, x):
    return geometric_mean(x), geometric_mean(2 * x)


@exercise.check(points=1, calls=doubled)
def scales(x, got):
    """It lies between the smallest and the largest number, and doubles when they do"""
    expect(x.min() - 1e-9 <= got[0] <= x.max() + 1e-9, f"{got[0]:g} lies outside the numbers.")
    expect(math.isclose(2 * got[0], got[1]), f"It goes from {got[0]:g} to {got[1]:g}.")


@exercise.mistake
def arithmetic_mean(x):
    """This is the arithmetic mean. Multiply the numbers, and take the n-th root."""
    return float(np.mean(x))


@exercise.solution
def by_product(x):
    return math.prod(x) ** (1 / len(x))
