"""Why logarithms?

Why is the geometric mean of many numbers better computed from their logarithms than from their
product? Answer in two or three sentences.
"""

from grader import Question

exercise = Question(
    points=4,
    rubric="""
    - 2 points: the product can overflow or underflow although the mean does not.
    - 2 points: logarithms turn the product into a sum, which stays in range.
    """,
)
