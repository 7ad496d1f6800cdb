"""The Laplacian's smallest eigenvalue

Show that 0 is an eigenvalue of the Laplacian $L$ of every graph, and that no eigenvalue is smaller.
"""

from grader import Question

exercise = Question(
    points=4,
    topic="Graphs",
    rubric=r"""
    - 2 points: every row of $L$ sums to zero, so $L \mathbf{1} = 0$.
    - 2 points: $x^\top L x = \sum_{(a, b)} (x_a - x_b)^2 \ge 0$, so no eigenvalue is negative.
    """,
)
