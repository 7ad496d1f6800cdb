"""The VC dimension of positive intervals

A positive interval labels a real number $x$ with +1 if $a < x < b$, and with −1 otherwise. The ends
$a < b$ are any real numbers.

Set `vc_intervals` to the VC dimension of this class, an integer.
"""

from grader import Exercise

exercise = Exercise(2, topic="VC dimension: examples")
exercise.matches("The VC dimension is right", points=1)


@exercise.mistake
def too_low() -> int:
    """A larger set can be shattered. Both ends of the interval move, and it may hold no point at
    all."""
    return 1


@exercise.mistake
def too_high() -> int:
    """The label +1 is always on the inside. List the labellings of that many points, and look for
    an interval for each."""
    return 3
