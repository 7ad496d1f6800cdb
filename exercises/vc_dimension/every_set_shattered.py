"""Which sets are shattered

True or false: a class of VC dimension $h$ shatters every set of $h$ distinct points.

Set `every_set_shattered` to `True` or `False`, without quotes.
"""

from grader import Exercise

exercise = Exercise(False, topic="VC dimension: the definition")
exercise.matches("The answer is right", points=1)


@exercise.mistake
def some_for_every() -> bool:
    """Reread the definition for the words 'some' and 'every'. Then test the claim on lines in the
    plane, with the points placed in a row."""
    return True
