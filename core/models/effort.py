"""Roughly how many CPU seconds one fit takes, from its rows n, inputs d and classes k (0 in regression).

They are good to a factor of about three. That is enough to choose between one core and several, and to
refuse a job that would hold a shared server for minutes.
"""

from collections.abc import Callable

Effort = Callable[[int, int, int], float]


def linear(n: int, d: int, k: int) -> float:
    if k > 2:
        return 0.01 + n * d * k * 1.5e-8
    return 2e-3 + n * d * min(d + 30, 150) * (6e-10 if k else 1e-10)


def linear_svm(n: int, d: int, k: int) -> float:
    return 3 * linear(n, d, k) + 3e-3 * k * (k - 1)


def kernel_svm(n: int, d: int, k: int) -> float:
    return 5e-3 + n * n * (d + 100) * 1e-10 + (n * 1e-4 if k > 2 else 0)


def kernel_ridge(n: int, d: int, k: int) -> float:
    return 2e-3 + n * n * (n / 3 + d + 300) * 3e-11


def boosted(n: int, d: int, k: int) -> float:
    return (0.04 + n * (d + 10) * 1e-6) * (2 * k**0.5 if k > 2 else 1)


def forest(n: int, d: int, k: int) -> float:
    return 0.05 + (min(n, 2_500) * (14 if k > 2 else 4 if k else 6) + n) * (d + 10) * 1e-6


def one_tree(n: int, d: int, k: int) -> float:
    return boosted(n, d, k) / 10


def neighbours(n: int, d: int, k: int) -> float:
    return 2e-3 + n * n / 8 * (d + 100) * 1e-10
