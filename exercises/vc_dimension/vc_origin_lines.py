r"""The VC dimension of lines through the origin

An oriented line through the origin labels a point of the plane with $s \cdot sign(m x_1 - x_2)$.
The slope $m$ is any real number, and $s$ is +1 or −1. sign(v) is +1 for $v > 0$ and −1 otherwise.

Set `vc_origin_lines` to the VC dimension of this class, an integer.
"""

from grader import Exercise

exercise = Exercise(2, topic="VC dimension: oriented lines")
exercise.matches("The VC dimension is right", points=1)


@exercise.mistake
def too_low() -> int:
    """Points on one ray from the origin always share a label, but you may choose the points.
    Remember too that s swaps the sides."""
    return 1


@exercise.mistake
def too_high() -> int:
    """These lines cannot be moved off the origin. Turn one through a full circle, and count how
    often the labels of that many points change."""
    return 3
