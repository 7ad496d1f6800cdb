"""The VC dimension of positive rays

A positive ray labels a real number $x$ with +1 if $x > a$, and with −1 otherwise. The threshold $a$
is any real number.

Set `vc_rays` to the VC dimension of this class, an integer.
"""

from grader import Exercise

exercise = Exercise(1, topic="VC dimension: examples")
exercise.matches("The VC dimension is right", points=1)


@exercise.mistake
def too_low() -> int:
    """VC dimension 0 would mean that every ray gives each point the same label. Move the threshold
    and see."""
    return 0


@exercise.mistake
def too_high() -> int:
    """A positive ray always points to the right. List the labellings of that many points, and look
    for a threshold for each."""
    return 2
