"""Shattering, by enumeration, for a finite class: H[h, i] is hypothesis h's label for point i.

Rows may repeat. `reference.dichotomies` writes out such a table for each family of the course.
"""

from itertools import combinations

from numpy.typing import ArrayLike

from reference.arrays import Labels, as_count, as_labels


def distinct_rows(H: Labels) -> int:
    """The number of different labellings in a table."""
    return len({row.tobytes() for row in H})


def shatters(H: ArrayLike) -> bool:
    """Whether all 2ᴺ labellings of the N points occur among the rows.

    >>> shatters([[1], [-1], [1]]), shatters([[1, 1], [1, -1], [-1, 1], [1, 1]])
    (True, False)
    """
    H = as_labels(H, "H", None, None)
    return bool(distinct_rows(H) == 2 ** H.shape[1])


def growth_function(H: ArrayLike, N: int) -> int:
    """m(N): the most labellings that the class gives any N of its points.

    >>> growth_function([[-1, -1, -1], [-1, -1, 1], [-1, 1, 1], [1, 1, 1]], 2)
    3
    """
    H, N = as_labels(H, "H", None, None), as_count(N, "N")
    if H.shape[1] < N:
        raise ValueError(f"N must be at most the {H.shape[1]} points of H, not {N}")
    most, ceiling = 0, min(2**N, distinct_rows(H))
    for columns in combinations(range(H.shape[1]), N):
        most = max(most, distinct_rows(H[:, list(columns)]))
        if most == ceiling:
            break
    return most


def vc_dimension(H: ArrayLike) -> int:
    """The largest N with m(N) = 2ᴺ: the size of the largest shattered set of columns.

    A subset of a shattered set is shattered, so the first size that fails ends the search.

    >>> vc_dimension([[-1, -1, -1], [-1, -1, 1], [-1, 1, 1], [1, 1, 1]])
    1
    """
    H = as_labels(H, "H", None, None)
    size = 0
    while size < H.shape[1] and growth_function(H, size + 1) == 2 ** (size + 1):
        size += 1
    return size
