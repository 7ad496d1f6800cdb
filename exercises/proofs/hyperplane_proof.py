r"""Hyperplanes have VC dimension d + 1

Prove that the class of functions $h(x) = sign(w_0 + w_1 x_1 + \dots + w_d x_d)$ on $R^d$ has VC
dimension exactly $d + 1$, for every $d \ge 1$. Here sign(v) is +1 for $v > 0$ and −1 otherwise.

Prove both inequalities, and say for each whether it concerns one set of points or every set. Do
not assume that points are distinct or in general position. You may use linear algebra freely, but
prove any result on convex sets that you need.
"""

from grader import Question

exercise = Question(
    points=10,
    topic="VC dimension of linear classifiers",
    rubric="""
    - **1 point.** The plan is right: one shattered set of d + 1 points gives d_vc ≥ d + 1, and
      d_vc ≤ d + 1 needs an impossible labelling of every set of d + 2 points.
    - **1 point.** Names d + 1 points, such as the origin and the unit vectors.
    - **2 points.** Gives weights for an arbitrary labelling of them, and shows that they work:
      w = X⁻¹y with a reason why X is invertible, or w₀ = y₀ and wᵢ = yᵢ − y₀.
    - **2 points.** With a leading coordinate 1, any d + 2 points are linearly dependent, so some
      xⱼ = Σ aᵢxᵢ over i ≠ j. Give 1 if the leading 1 is left out.
    - **1 point.** Chooses the labels yᵢ = sign(aᵢ) and yⱼ = −1.
    - **2 points.** Shows that weights which fit the other points have wᵀxⱼ > 0, a contradiction.
    - **1 point.** Covers the zeros: terms with aᵢ = 0 drop out whatever their label, and the sum is
      strictly positive because Σ aᵢ = 1 forces some aᵢ > 0.

    Another complete argument for either half, such as one that proves Radon's theorem, earns that
    half's points.
    """,
)
