r"""What one shattered set shows

You have found one set of $d + 1$ points that a class shatters. What follows from this alone?

- (a) $d_{vc} = d + 1$
- (b) $d_{vc} \le d + 1$
- (c) $d_{vc} \ge d + 1$
- (d) Nothing follows about $d_{vc}$.

Set `shattering_implies` to the letter, in quotes.
"""

from grader import Exercise

exercise = Exercise("c", topic="VC dimension of linear classifiers: the two halves of the proof")
exercise.matches("The choice is right", points=1)


@exercise.mistake
def equality() -> str:
    """An equality makes two claims, one about sets of this size and one about all larger sets. Ask
    what your one example can support."""
    return "a"


@exercise.mistake
def upper_bound() -> str:
    """A class that shatters a million points also shatters d + 1 of them. Try your choice on that
    class."""
    return "b"


@exercise.mistake
def nothing() -> str:
    """The definition of the VC dimension does not ask that every set of a size be shattered, so one
    set does count as evidence."""
    return "d"
