"""The busiest stop

`trams.csv` lists the links of a tram network. Set `busiest_stop` to the name of the stop that has
the most links.
"""

import csv

import pandas as pd

from grader import Exercise

exercise = Exercise(pd.read_csv("trams.csv").stack().mode()[0], topic="Graphs")
exercise.matches("It is the stop with the most links", points=1)


@exercise.mistake
def most_departures():
    """That stop is the commonest in the column `start`. Links count at both of their ends."""
    return pd.read_csv("trams.csv")["start"].mode()[0]


@exercise.solution
def by_counting():
    with open("trams.csv") as file:
        stops = [stop for row in csv.DictReader(file) for stop in row.values()]
    return max(stops, key=stops.count)
