"""Degrees from a table

Write `degree_table(links)`. `links` is a DataFrame with the columns `start` and `end`, one row for
each undirected link between two stops. Return a DataFrame with the columns `stop` and `degree`,
one row for each stop, in alphabetical order.
"""

from collections import Counter

import pandas as pd
from exercises._graphs import connected_graph

from grader import Exercise


def degree_table(links):
    counts = pd.concat([links["start"], links["end"]]).value_counts().sort_index()
    return pd.DataFrame({"stop": counts.index, "degree": counts.to_numpy()})


exercise = Exercise(degree_table, topic="Graphs", cases=30)


@exercise.inputs
def inputs(draw):
    _, edges = connected_graph(draw, 2, 8)
    names = draw.rng.permutation(list("ABCDEFGH")).tolist()
    return (pd.DataFrame([(names[a], names[b]) for a, b in edges], columns=["start", "end"]),)


exercise.matches("Every stop has its degree", points=3)


@exercise.mistake
def only_starts(links):
    """You count only the column `start`. A link also adds to the degree of its `end`."""
    return links.groupby("start").size().rename_axis("stop").reset_index(name="degree")


@exercise.solution
def by_counter(links):
    counts = Counter([*links["start"], *links["end"]])
    return pd.DataFrame(sorted(counts.items()), columns=["stop", "degree"])
