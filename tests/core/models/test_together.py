from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from core.errors import DataError
from core.models import (
    RBF,
    SVM,
    Baseline,
    KernelRidge,
    LinearRegression,
    LogisticRegression,
    Perceptron,
    Polynomial,
    Sigmoid,
    fit_together,
)
from tests.core.models.problems import classification, regression, weights_for

CLASSIFIERS = [
    *(SVM(C=C, kernel=k) for C in (1, 0.1, 10, 1) for k in (RBF(), RBF(0.5), Polynomial(), Sigmoid(0.02))),
    *(LogisticRegression(l2=l2, l1=l1) for l2 in (0.01, 100, 1) for l1 in (0, 3)),
    LogisticRegression(degree=2),
    SVM(kernel=RBF(), class_weight="balanced"),
    SVM(C=0.1),
    SVM(),
    Perceptron(),
    Baseline(),
]
REGRESSORS = [
    *(KernelRidge(l2=l2, kernel=k) for l2 in (1, 0.01, 10, 0.1) for k in (RBF(), Polynomial(), Sigmoid(1))),
    *(KernelRidge(l2=l2, kernel=RBF(0.5)) for l2 in (1e-5, 1)),  # too hard for single precision
    *(LinearRegression(l2=l2, l1=l1, degree=d) for l2 in (0, 5) for l1 in (0, 1, 50) for d in (1, 2)),
    Baseline(),
]


@pytest.mark.slow
@pytest.mark.parametrize(("classes", "rows"), [(2, 150), (3, 150), (2, 1000), (0, 150), (0, 1000)])
def test_equals_separate_fits(classes, rows):
    X, y = classification("one-hot", classes, rows) if classes else regression("one-hot", rows)
    models, test, X, y = CLASSIFIERS if classes else REGRESSORS, X[:50], X[50:], y[50:]
    for model, fitted in zip(models, fit_together(models, X, y, test, weights_for(y)), strict=True):
        alone = replace(model).fit(X, y, weights_for(y))
        assert fitted.model == model and fitted.model.converged_ and not hasattr(model, "converged_")
        np.testing.assert_allclose(fitted.predicted, fitted.model.predict(test), atol=1e-7)
        if not classes:
            np.testing.assert_allclose(fitted.predicted, alone.predict(test), atol=2e-3 * y.std())
            assert fitted.scores is None and fitted.probabilities is None
            continue
        np.testing.assert_allclose(fitted.scores, alone.decision_function(test), atol=5e-3)
        if hasattr(model, "predict_proba"):
            np.testing.assert_allclose(fitted.probabilities, alone.predict_proba(test), atol=1e-4)
        else:
            assert fitted.probabilities is None


def test_a_kernel_is_evaluated_once_for_training_and_once_for_testing(monkeypatch):
    X, y = classification()
    calls, gram = [], RBF.gram
    monkeypatch.setattr(RBF, "gram", lambda self, X, *rest: calls.append(len(X)) or gram(self, X, *rest))
    results = fit_together([SVM(C=C, kernel=RBF()) for C in (0.1, 1, 10)], X, y, X[:7])
    assert calls == [150, 7]
    assert max(np.size(value) for fitted in results for value in vars(fitted.model).values()) <= X.size


def test_threads_get_the_same_answers():
    def scores(seed):
        X, y = classification(seed=seed)
        return [fitted.scores for fitted in fit_together(CLASSIFIERS, X, y, X)]

    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_allclose(list(pool.map(scores, range(4))), list(map(scores, range(4))), atol=1e-9)


def test_bad_test_rows_are_refused():
    X, y = classification()
    with pytest.raises(DataError, match="fitted on 5"):
        fit_together([SVM(kernel=RBF())], X, y, X[:, :2])
