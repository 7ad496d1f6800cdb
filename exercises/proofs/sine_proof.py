r"""Four points that the sine cannot shatter

The class $h(x) = sign(\sin \alpha x)$, with $\alpha$ any real number, has infinite VC dimension.
Prove that it nevertheless does not shatter the equally spaced points $x = 1, 2, 3, 4$. Then say in
a sentence why the two facts do not conflict.

sign(v) is +1 for $v > 0$ and −1 otherwise, so your proof must also cover every $\alpha$ for which
one of the sines is exactly zero. A plot or a search over sample values of $\alpha$ is not a proof.
"""

from grader import Question

exercise = Question(
    points=6,
    topic="VC dimension is not the number of parameters",
    rubric="""
    - **1 point.** Names an impossible labelling: (+, +, −, +) or (−, +, +, +). Their opposites
      earn this point too, but see the point for zeros.
    - **3 points.** Shows that no α gives it. One route for (+, +, −, +): sin α > 0 and
      sin 2α = 2·sin α·cos α > 0 give cos α > 0. Then sin 4α = 2·sin 2α·cos 2α > 0 gives cos 2α > 0,
      so sin 3α = sin 2α·cos α + cos 2α·sin α > 0, a contradiction. A complete table of the signs
      between the zeros in one period of α is as good. Give 1 for a sound start, and 2 if one step
      or one interval is missing.
    - **1 point.** The argument holds where a sine is zero. The lecture's 0010, which is
      (−, −, +, −), and (+, −, −, −) cannot earn this: α = 3π/2 and α = π/2 give them, since
      sign(0) = −1.
    - **1 point.** Infinite VC dimension asks for some shattered set of each size, not that every
      set is shattered.

    Do not ask for a proof about all equally spaced points: 2, 3, 4, 5 are shattered.
    """,
)
