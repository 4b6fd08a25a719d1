"""Newton's method for logistic and softmax regression, with either penalty."""

import math

import numpy as np
from scipy import sparse

from ...arrays import Array
from ...cancel import checkpoint
from ..penalties import Penalty
from .lasso import minimise_with_l1
from .likelihood import Likelihood
from .linalg import solve_semidefinite
from .quasi_newton import quasi_newton

TOLERANCE = 1e-9  # on the decrease still to be had, as a share of the objective
MAX_STEPS = 200
CHEAP_HESSIAN = 300  # parameters, past which L-BFGS is tried first
LARGEST_HESSIAN = 3000  # and past which it is used alone
FEW_CLASSES = (
    3  # with more, L-BFGS is tried first under a plain L2 penalty: the Hessian grows with their square
)


def minimise(likelihood: Likelihood, penalty: Penalty, start: Array | None = None) -> tuple[Array, bool]:
    """The best θ, and whether it was reached."""
    parameters, is_sparse = math.prod(likelihood.shape), sparse.issparse(likelihood.design.X)
    few_classes = likelihood.classes <= FEW_CLASSES or penalty.l1 or not penalty.l2
    if parameters <= CHEAP_HESSIAN and few_classes and not is_sparse:
        return newton(likelihood, penalty, _guess(likelihood, penalty) if start is None else start)
    theta = np.zeros(likelihood.shape) if start is None else start
    last_resort = is_sparse or parameters > LARGEST_HESSIAN
    theta, converged = quasi_newton(likelihood, penalty, theta, steps=5000 if last_resort else 200)
    return (theta, converged) if converged or last_resort else newton(likelihood, penalty, theta)


def _guess(likelihood: Likelihood, penalty: Penalty) -> Array:
    """With many rows, the fit to a sample of them. It saves most of the full steps."""
    zeros, enough = np.zeros(likelihood.shape), 5 * likelihood.shape[1] + 100
    for stride in (13, 5):
        if np.bincount(likelihood.codes[::stride], minlength=likelihood.classes).min() >= enough:
            # The added penalty keeps the guess moderate if the sample happens to be separable.
            return newton(likelihood.every(stride), Penalty(l2=penalty.l2 + 1), zeros, tolerance=1e-3)[0]
    return zeros


def newton(
    likelihood: Likelihood, penalty: Penalty, theta: Array, tolerance: float = TOLERANCE
) -> tuple[Array, bool]:
    """Jump to the minimum of the local quadratic, again and again, halving any jump that disappoints."""
    penalised = np.ones(theta.shape)
    penalised[:, 0] = 0
    l2, l1 = penalty.l2 * penalised.ravel(), penalty.l1 * penalised.ravel()
    f = likelihood.design.scores(theta)
    objective = likelihood.value(f) + penalty.value(theta[:, 1:])
    H, before = None, np.inf
    for _ in range(MAX_STEPS):
        checkpoint()
        gradient = likelihood.gradient(f).ravel() + l2 * theta.ravel()
        # The Hessian is the costly part, so the last one serves for as long as it keeps converging fast.
        if H is not None:
            step, promised = _step(H, gradient, l1, theta)
        if H is None or promised > before / 100:
            H = likelihood.hessian(f)
            H.flat[:: len(H) + 1] += l2
            step, promised = _step(H, gradient, l1, theta)
        if promised <= tolerance * (objective + likelihood.floor):
            return theta + step, True
        change = likelihood.design.scores(step)
        for halvings in range(50):
            length = 0.5**halvings
            moved, moved_f = theta + length * step, f + length * change
            value = likelihood.value(moved_f) + penalty.value(moved[:, 1:])
            if value <= objective - 1e-4 * length * promised:
                break
        else:
            break
        theta, f, objective, before = moved, moved_f, value, promised
        if promised > 0.02 * objective:  # after a long jump the old Hessian is no guide
            H = None
    return theta, False


def _step(H: Array, gradient: Array, l1: Array, theta: Array) -> tuple[Array, float]:
    """The step to the quadratic's minimum, and the decrease that its slope promises (Newton's decrement)."""
    now = theta.ravel()
    if l1.any():
        step = minimise_with_l1(H, H @ now - gradient, l1, now)[0] - now
    else:
        step = -solve_semidefinite(H, gradient)
    return step.reshape(theta.shape), -float(gradient @ step + l1 @ (np.abs(now + step) - np.abs(now)))
