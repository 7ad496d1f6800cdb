"""Learning a Markov chain

Write the class `NextStop`. `NextStop(n)` is a model of journeys between the stops $0, …, n - 1$.
`fit(journey)` counts how often each stop follows each other stop in a list of stops.
`predict(stop)` returns the vector of the probabilities of the next stop: those counts, each plus
one, divided by their sum.
"""

from itertools import pairwise

import numpy as np

from grader import Exercise


class NextStop:
    def __init__(self, n):
        self.counts = np.ones((n, n))

    def fit(self, journey):
        np.add.at(self.counts, (journey[:-1], journey[1:]), 1)

    def predict(self, stop):
        return self.counts[stop] / self.counts[stop].sum()


exercise = Exercise(NextStop, topic="Random walks")


@exercise.calls
def fit_and_predict(NextStop, n, journey):
    model = NextStop(n)
    model.fit(journey)
    return [model.predict(stop) for stop in range(n)]


@exercise.inputs
def inputs(draw):
    n = draw.count(2, 5)
    return n, [draw.integer(0, n - 1) for _ in range(draw.count(3, 40))]


exercise.matches("The probabilities are right for every stop", points=4)


@exercise.mistake
class Backwards(NextStop):
    """Your model gives the stop before, not the stop after. Swap the two indices of the counts."""

    def fit(self, journey):
        super().fit(journey[::-1])


@exercise.solution
class Lazy:
    def __init__(self, n):
        self.n = n

    def fit(self, journey):
        self.moves = list(pairwise(journey))

    def predict(self, stop):
        counts = [self.moves.count((stop, other)) + 1 for other in range(self.n)]
        return [count / sum(counts) for count in counts]
