r"""The VC dimension of lines in the plane

An oriented line labels a point of the plane with $s \cdot sign(m x_1 + c - x_2)$. The slope $m$ and
the intercept $c$ are any real numbers, and $s$ is +1 or −1. sign(v) is +1 for $v > 0$ and −1
otherwise.

Set `vc_oriented_lines` to the VC dimension of this class, an integer.
"""

from grader import Exercise

exercise = Exercise(3, topic="VC dimension: oriented lines")
exercise.matches("The VC dimension is right", points=1)


@exercise.mistake
def too_low() -> int:
    """The VC dimension is not the size up to which every set is shattered. Points in a row are a
    poor choice, and you may place them as you like."""
    return 2


@exercise.mistake
def too_high() -> int:
    """A line must give every labelling of the set, not just most of them. With that many points,
    try the labellings in which the two classes cross or one surrounds the other."""
    return 4
