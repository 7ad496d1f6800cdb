"""The graph Laplacian

Write `laplacian(n, edges)`: the matrix $L = D - A$ of an undirected graph on the nodes
$0, …, n - 1$, where $D$ holds the degrees and $A$ is the adjacency matrix. `edges` lists each edge
once, as a pair. Return a scipy sparse matrix or an array. Build it yourself, without networkx or
`scipy.sparse.csgraph`.
"""

import numpy as np
from exercises._graphs import connected_graph
from scipy import sparse

from grader import Exercise


def laplacian(n, edges):
    incidence = sparse.lil_array((len(edges), n))
    for row, (a, b) in enumerate(edges):
        incidence[row, a], incidence[row, b] = 1, -1
    return (incidence.T @ incidence).tocsr()


exercise = Exercise(laplacian, topic="Graphs", forbid=["networkx", "scipy.sparse.csgraph"])


@exercise.inputs
def inputs(draw):
    return connected_graph(draw, 2, 9)


exercise.example(3, [(0, 1)])
exercise.example(5, [(3, 1), (2, 0)])
exercise.matches("The matrix is right, also where a node has no edges", points=3)


@exercise.mistake
def one_direction(n, edges):
    """Each edge is listed once, but joins both of its ends. The matrix must be symmetric."""
    A = np.zeros((n, n))
    for a, b in edges:
        A[a, b] = 1
    return np.diag(A.sum(axis=1)) - A


@exercise.solution
def dense(n, edges):
    A = np.zeros((n, n))
    for a, b in edges:
        A[a, b] = A[b, a] = 1
    return np.diag(A.sum(axis=1)) - A
