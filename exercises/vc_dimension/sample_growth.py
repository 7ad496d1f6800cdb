r"""How the sample grows with the VC dimension

Fix $\epsilon$ and $\delta$, and let $N$ be the number of points that the VC inequality asks for.
How does $N$ grow with $d_{vc}$?

- (a) About like $\ln d_{vc}$
- (b) About like $d_{vc}$
- (c) About like $d_{vc}^2$
- (d) About like $2^{d_{vc}}$

Set `sample_growth` to the letter, in quotes.
"""

from grader import Exercise

exercise = Exercise("b", topic="VC dimension: the number of data points needed")
exercise.matches("The choice is right", points=1)


@exercise.mistake
def logarithmic() -> str:
    """With fewer than d_vc points the class may fit any labels at all, and then the bound promises
    nothing. Compare your choice with that."""
    return "a"


@exercise.mistake
def quadratic() -> str:
    """The square in the bound belongs to ε. Work out the sample size for d_vc = 5, 10 and 20, and
    compare the three."""
    return "c"


@exercise.mistake
def exponential() -> str:
    """d_vc is an exponent in the growth function, but N is an exponent in the factor that has to
    beat it. Take the logarithm of the bound."""
    return "d"
