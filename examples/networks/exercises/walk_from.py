r"""Where a random walk will be

A walk moves from node $i$ to node $j$ with probability $P_{ij}$. Write `walk_from(P, start)`, where
`P` is a scipy sparse array. It returns a function that takes a number of steps $t \ge 0$, and
returns the vector of the probabilities of being at each node after $t$ steps from `start`.
"""

import numpy as np
from exercises._graphs import connected_graph
from scipy import sparse

from grader import Exercise


def walk_from(P, start):
    return lambda steps: np.linalg.matrix_power(P.toarray(), steps)[start]


exercise = Exercise(walk_from, topic="Random walks", cases=40)


@exercise.calls
def at_several_times(walk_from, P, start, times):
    after = walk_from(P, start)
    return [after(steps) for steps in times]


@exercise.inputs
def inputs(draw):
    n, edges = connected_graph(draw, 2, 7)
    weights = np.zeros((n, n))
    for a, b in edges:
        weights[a, b] = weights[b, a] = 1
    P = sparse.csr_array(weights / weights.sum(axis=1, keepdims=True))
    return P, draw.integer(0, n - 1), [draw.count(1, 9), draw.integer(0, 3)]


exercise.matches("The probabilities are right, whatever was asked before", points=3)


@exercise.mistake
def column_for_row(P, start):
    """You compute a column of the power of P. Probabilities from `start` are in its row."""
    return lambda steps: np.linalg.matrix_power(P.toarray(), steps)[:, start]


@exercise.solution
def step_by_step(P, start):
    def after(steps):
        p = np.eye(P.shape[0])[start]
        for _ in range(steps):
            p = p @ P
        return p

    return after
