r"""What an upper bound takes

Which statement says the same as $d_{vc} \le d + 1$?

- (a) Some set of $d + 1$ points is not shattered.
- (b) Some set of $d + 2$ points is not shattered.
- (c) No set of $d + 1$ points is shattered.
- (d) No set of $d + 2$ points is shattered.

Set `upper_bound_needs` to the letter, in quotes.
"""

from grader import Exercise

exercise = Exercise("d", topic="VC dimension of linear classifiers: the two halves of the proof")
exercise.matches("The choice is right", points=1)


@exercise.mistake
def some_smaller_set() -> str:
    """Even a very rich class fails on some sets, such as those that hold one point twice. Your
    choice would bound the VC dimension of every class."""
    return "a"


@exercise.mistake
def some_larger_set() -> str:
    """Hyperplanes in a hundred dimensions cannot shatter four points that lie on a line. Ask
    whether that makes their VC dimension small."""
    return "b"


@exercise.mistake
def no_smaller_set() -> str:
    """Your choice claims too much. Try it on a class whose VC dimension is exactly d + 1, which
    does meet the bound."""
    return "c"
