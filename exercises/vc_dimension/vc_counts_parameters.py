"""VC dimension and parameters

True or false: the VC dimension of a class always equals the number of its real parameters.

Set `vc_counts_parameters` to `True` or `False`, without quotes.
"""

from grader import Exercise

exercise = Exercise(False, topic="VC dimension is not the number of parameters")
exercise.matches("The answer is right", points=1)


@exercise.mistake
def from_examples() -> bool:
    """The two agree for rays, intervals and hyperplanes, but examples are no proof. Test the claim
    on sign(sin αx), and on a ray whose threshold is written as a + b."""
    return True
