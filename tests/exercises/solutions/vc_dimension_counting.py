"""Sample solutions to the exercises on counts and bounds, named EXERCISE__METHOD.

One without a docstring is right. The docstring of a wrong one is the mistake that it must be told
of, or "unexplained".
"""

import itertools
import math
from functools import cache

import numpy as np
from scipy.optimize import brentq
from scipy.special import comb


def choose(n, i):
    return math.factorial(n) // (math.factorial(i) * math.factorial(n - i))


def shatters__unique(H):
    return np.unique(H, axis=0).shape[0] == 1 << H.shape[1]


def shatters__all_rows_differ(H):
    """trips_on_repeats"""
    return len(H) == len(np.unique(H, axis=0)) == 2 ** H.shape[1]


def shatters__flat_unique(H):
    """counts_entries"""
    return len(np.unique(H)) == 2 ** H.shape[1]


def shatters__pairs(H):
    """unexplained"""
    sets = itertools.combinations(range(H.shape[1]), min(2, H.shape[1]))
    return all(shatters__unique(H[:, s]) for s in sets)


def shatters__row_count(H):
    """enough_rows"""
    return H.shape[0] >= 2 ** H.shape[1]


def shatters__codes_from_one(H):
    """overlooks_one"""
    return set(range(1, 2 ** H.shape[1])) <= set((H > 0) @ 2 ** np.arange(H.shape[1]))


def vc_dimension__downwards(H):
    for k in range(H.shape[1], 0, -1):
        for s in itertools.combinations(range(H.shape[1]), k):
            if shatters__unique(H[:, s]):
                return k
    return 0


def vc_dimension__windows(H):
    """adjacent_columns"""
    ends = itertools.combinations(range(H.shape[1] + 1), 2)
    return max([b - a for a, b in ends if shatters__unique(H[:, a:b])] + [0])


def vc_dimension__log(H):
    """logarithm"""
    return int(np.log2(len(np.unique(H, axis=0))))


def vc_dimension__log_of_rows(H):
    """logarithm_of_rows"""
    return int(np.log2(len(H)))


def vc_dimension__up_to_four(H):
    """stops_early"""
    return min(4, vc_dimension__downwards(H))


def break_point__all_at_once(growth):
    return np.argmax([growth(k) != 2**k for k in np.arange(40)])


def break_point__close(growth):
    """stops_early"""
    return next(k for k in range(1, 99) if not np.isclose(growth(k), 2**k))


def break_point__up_to_twenty(growth):
    """stops_early"""
    return next((k for k in range(1, 21) if growth(k) < 2**k), -1)


def break_point__squares(growth):
    """unexplained"""
    return next((k for k in range(1, 31) if growth(k) < k**2), None)


def growth_intervals__scipy(N):
    return comb(N + 1, 2) + 1


def growth_intervals__pairs(N):
    """no_empty_interval"""
    return N * (N + 1) / 2


def growth_hyperplanes__scipy(N, d):
    return 2**N if d + 1 >= N else 2 * comb(N - 1, np.arange(d + 1)).sum()


def growth_hyperplanes__short_range(N, d):
    """no_bias"""
    return 2 * sum(math.comb(N - 1, i) for i in range(d))


def growth_hyperplanes__one_too_many_shattered(N, d):
    """one_point_too_many"""
    return 2**N if d + 2 >= N else growth_hyperplanes__scipy(N, d)


def growth_hyperplanes__factorials(N, d):
    """few_points"""
    return 2 * sum(choose(N - 1, i) for i in range(d + 1))


def growth_bound__exact(N, d_vc):
    return sum(comb(N, i, exact=True) for i in range(d_vc + 1))


@cache
def growth_bound__memo(N, d_vc):
    if N == 0 or d_vc == 0:
        return 1
    return growth_bound__memo(N - 1, d_vc) + growth_bound__memo(N - 1, d_vc - 1)


def growth_bound__scipy(N, d_vc):
    """floats"""
    return int(sum(comb(N, i) for i in range(d_vc + 1)))


def growth_bound__true_division(N, d_vc):
    """floats"""
    f = math.factorial
    return sum(int(f(N) / f(i) / f(N - i)) for i in range(min(N, d_vc) + 1)) if N < 170 else 0


def growth_bound__one_division(N, d_vc):
    """floats"""
    f = math.factorial
    return sum(int(f(N) / (f(i) * f(N - i))) for i in range(min(N, d_vc) + 1))


def growth_bound__int64(N, d_vc):
    """overflows"""
    row = np.zeros(d_vc + 1, dtype=np.int64)
    row[0] = 1
    for _ in range(N):
        row[1:] = row[1:] + row[:-1]
    return row.sum()


def growth_bound__no_last_term(N, d_vc):
    """beyond_n"""
    return sum(math.comb(N, i) for i in range(min(d_vc + 1, N)))


def vc_failure_bound__floats(N, d_vc, eps):
    return 4 * comb(2 * N, np.arange(d_vc + 1)).sum() * np.exp(-0.125 * eps * eps * N)


def vc_failure_bound__sum_ends_at_n(N, d_vc, eps):
    """sum_ends_at_n"""
    return vc_failure_bound__floats(N, min(N, d_vc), eps)


def vc_failure_bound__factorials(N, d_vc, eps):
    """beyond_two_n"""
    return 4 * sum(choose(2 * N, i) for i in range(d_vc + 1)) * math.exp(-(eps**2) * N / 8)


def vc_failure_bound__rounded(N, d_vc, eps):
    """rounded"""
    return round(vc_failure_bound__floats(N, d_vc, eps), 12)


def vc_failure_bound__power_of_n(N, d_vc, eps):
    """power_of_n"""
    return 4 * N**d_vc * math.exp(-(eps**2) * N / 8)


def vc_failure_bound__single_sample(N, d_vc, eps):
    """growth_at_n"""
    return 4 * growth_bound__exact(N, d_vc) * math.exp(-(eps**2) * N / 8)


def iterate(m, eps, delta, steps):
    N = 1
    for _ in range(steps):
        N = math.ceil(8 / eps**2 * math.log(4 * m(2 * N) / delta))
    return N


def sample_size__fixed_point(d_vc, eps, delta):
    return iterate(lambda n: growth_bound__exact(n, d_vc), eps, delta, 50)


def sample_size__root(d_vc, eps, delta):
    def excess(N):
        return np.log(4 * comb(2 * N, np.arange(d_vc + 1)).sum() / delta) - eps**2 * N / 8

    return np.ceil(brentq(excess, 10, 1e9))


def sample_size__few_steps(d_vc, eps, delta):
    """just_short"""
    return iterate(lambda n: growth_bound__exact(n, d_vc), eps, delta, 4)


def sample_size__nearest(d_vc, eps, delta):
    """just_short"""
    N = 1
    for _ in range(50):
        N = round(8 / eps**2 * math.log(4 * growth_bound__exact(2 * N, d_vc) / delta))
    return N


def sample_size__in_tens(d_vc, eps, delta):
    """coarse_steps"""
    N = 1
    while 4 * growth_bound__exact(2 * N, d_vc) * math.exp(-(eps**2) * N / 8) > delta:
        N += 10
    return N


def sample_size__last_term(d_vc, eps, delta):
    """just_short"""
    return iterate(lambda n: max(1, math.comb(n, d_vc)), eps, delta, 50)


def sample_size__textbook(d_vc, eps, delta):
    """power"""
    return iterate(lambda n: n**d_vc, eps, delta, 50)


def sample_size__doubling(d_vc, eps, delta):
    """doubling"""
    return next(2**k for k in range(40) if vc_failure_bound__floats(2**k, d_vc, eps) <= delta)


def sample_size__limited(d_vc, eps, delta):
    """stops_early"""
    N = sample_size__fixed_point(d_vc, eps, delta)
    return N if N < 10_000 else None


def risk_bound__numpy(error, h, l, delta):
    return error + np.sqrt((h * np.log(2 * l / h) + h + np.log(4) - np.log(delta)) / l)


def risk_bound__floor_division(error, h, l, delta):
    """floor_division"""
    return error + np.sqrt((h * (np.log(2 * l // h) + 1) - np.log(delta / 4)) / l)


def risk_bound__common_logarithm(error, h, l, delta):
    """base_ten"""
    return error + np.sqrt((h * (np.log10(2 * l / h) + 1) - np.log10(delta / 4)) / l)


def select_model__lists(errors, hs, l, delta):
    bounds = [risk_bound__numpy(errors[k], hs[k], l, delta) for k in range(len(hs))]
    return bounds.index(min(bounds))


def select_model__common_logarithm(errors, hs, l, delta):
    """charges_too_little"""
    return np.argmin(risk_bound__common_logarithm(errors, hs, l, delta))


def select_model__whole_delta(errors, hs, l, delta):
    """inexact_bound"""
    return np.argmin(risk_bound__numpy(errors, hs, l, 4 * delta))


def select_model__first_dip(errors, hs, l, delta):
    """first_dip"""
    return np.argmax(np.diff(risk_bound__numpy(errors, hs, l, delta), append=99) > 0)


def vc_failure_bound__shatters_n(N, d_vc, eps):
    """sum_ends_at_n"""
    m = 2**N if d_vc >= N else sum(math.comb(2 * N, i) for i in range(d_vc + 1))
    return 4 * m * math.exp(-(eps**2) * N / 8)


def select_model__unrooted(errors, hs, l, delta):
    """no_root"""
    return np.argmin(errors + (hs * (np.log(2 * l / hs) + 1) - np.log(delta / 4)) / l)
