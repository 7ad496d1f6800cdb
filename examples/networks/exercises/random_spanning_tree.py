"""A uniformly random spanning tree

Write `random_spanning_tree(n, edges)` for a connected graph on the nodes $0, …, n - 1$. It returns
the $n - 1$ edges of a spanning tree as a list of pairs, in any order and either way round. Every
spanning tree must be equally likely.
"""

import random

import numpy as np
from exercises._graphs import connected_graph
from reference.graphs import is_spanning_tree, spanning_trees

from grader import Exercise, expect

SAMPLES = 3000


def random_spanning_tree(n, edges):
    """Aldous and Broder: walk at random, and keep the edge by which each node is first reached."""
    here, came_from = 0, {0: 0}
    while len(came_from) < n:
        there = random.choice([a + b - here for a, b in edges if here in (a, b)])
        came_from.setdefault(there, here)
        here = there
    return [(came_from[node], node) for node in range(1, n)]


exercise = Exercise(random_spanning_tree, topic="Random walks", cases=40, many_answers=True)


@exercise.inputs
def inputs(draw):
    return connected_graph(draw, 3, 7)


def as_set(tree):
    return frozenset((min(edge), max(edge)) for edge in tree)


@exercise.check(points=1)
def is_a_tree(n, edges, got):
    """The edges are the graph's, and join all of its nodes"""
    expect(as_set(got) <= set(edges), "Some of these pairs are not edges of the graph.")
    expect(is_spanning_tree(n, as_set(got)), "These edges do not join all of the nodes.")


def share_of_each_edge(random_spanning_tree, n, edges):
    trees = [as_set(random_spanning_tree(n, edges)) for _ in range(SAMPLES)]
    return np.mean([[edge in tree for edge in edges] for tree in trees], axis=0)


# Six triangles on one edge: nearly fair methods favour that edge by far more than chance allows.
exercise.example(8, [(0, 1), *((hub, node) for node in range(2, 8) for hub in (0, 1))])


@exercise.check(points=2, calls=share_of_each_edge, when=lambda n: n == 8)
def is_fair(n, edges, got):
    """Each edge is in as many of your trees as it should be

    Call your function many times on a small graph, and count the trees.
    """
    trees = spanning_trees(n, edges)
    for edge, share in zip(edges, got, strict=True):
        fair = np.mean([edge in tree for tree in trees])
        # By Hoeffding's inequality, right work strays this far less than once in 10^9 times.
        expect(
            abs(share - fair) <= np.sqrt(11 / SAMPLES),
            f"The edge {edge} is in {share:.0%} of your trees, but in {fair:.0%} of all trees.",
            mistake="always_the_same" if set(got) <= {0, 1} else "edges_in_random_order",
        )


@exercise.mistake
def always_the_same(n, edges):
    """Your tree is the same on every call. Make random choices, and set no seed in the function."""
    label, tree = list(range(n)), []
    for a, b in edges:
        if label[a] != label[b]:
            tree.append((a, b))
            label = [label[a] if value == label[b] else value for value in label]
    return tree


@exercise.mistake
def edges_in_random_order(n, edges):
    """Your trees are random, but some are likelier than others. Adding the edges in a random
    order does that, and so does a random depth-first search. Try a random walk."""
    return always_the_same(n, random.sample(edges, len(edges)))


@exercise.solution
def wilson(n, edges):
    after, in_tree = {}, {0}
    for start in range(n):
        here = start
        while here not in in_tree:
            after[here] = random.choice([a + b - here for a, b in edges if here in (a, b)])
            here = after[here]
        while start not in in_tree:
            in_tree.add(start)
            start = after[start]
    return list(after.items())
