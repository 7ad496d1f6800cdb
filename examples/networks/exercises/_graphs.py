"""Inputs that several exercises share."""

from itertools import combinations

from reference.graphs import components


def connected_graph(draw, smallest, largest):
    n = draw.count(smallest, largest)
    edges = [pair for pair in combinations(range(n), 2) if draw.chance(0.6)]
    draw.assume(not any(components(n, edges)))
    return n, edges
