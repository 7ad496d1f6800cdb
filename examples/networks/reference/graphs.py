"""Undirected graphs on the nodes 0, …, n − 1, given as a list of pairs."""

from itertools import combinations


def components(n, edges):
    """For each node, the smallest node that it is connected to."""
    label = list(range(n))
    for a, b in edges:
        low, high = sorted((label[a], label[b]))
        label = [low if value == high else value for value in label]
    return label


def is_spanning_tree(n, edges):
    return len(edges) == n - 1 and not any(components(n, edges))


def spanning_trees(n, edges):
    """All of them, by brute force."""
    return [chosen for chosen in combinations(edges, n - 1) if is_spanning_tree(n, chosen)]
