from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core.errors import DataError
from core.models import SVM, GlobalAlignment, TimeAlignment


def alignments(n, m):
    """Every path from the first pair of frames to the last."""
    if min(n, m) == 0:
        return []
    if n == m == 1:
        return [[(0, 0)]]
    earlier = alignments(n - 1, m) + alignments(n, m - 1) + alignments(n - 1, m - 1)
    return [[*path, (n - 1, m - 1)] for path in earlier]


def similarities(x, y, path):
    return np.array([np.exp(-((x[i] - y[j]) ** 2).sum() / 2) for i, j in path])


def product(x, y, path):
    k = similarities(x, y, path)
    return np.prod(k / (2 - k))


def mean(x, y, path):
    return similarities(x, y, path) @ np.diff(np.sum(path, axis=1), prepend=-2) / (len(x) + len(y))


def total(x, y):
    return sum(product(x, y, path) for path in alignments(len(x), len(y)))


def by_enumeration(kernel, x, y):
    if isinstance(kernel, GlobalAlignment):
        return total(x, y) / np.sqrt(total(x, x) * total(y, y))
    return max(mean(x, y, path) for path in alignments(len(x), len(y)))


def short_sequences(count):
    rng = np.random.default_rng(0)
    return [rng.normal(size=(length, 2)) for length in rng.integers(1, 5, count)]


@pytest.mark.parametrize("kernel", [GlobalAlignment(1), TimeAlignment(1)], ids=repr)
def test_equals_a_search_through_every_alignment(kernel):
    sequences = short_sequences(110)  # several groups, each of mixed lengths
    expected = [[by_enumeration(kernel, x, y) for y in sequences[::11]] for x in sequences[::7]]
    np.testing.assert_allclose(kernel(sequences)[::7, ::11], expected)
    np.testing.assert_allclose(kernel(sequences, sequences[::11])[::7], expected)


@pytest.mark.parametrize(("kernel", "worth"), [(GlobalAlignment(1), product), (TimeAlignment(1), mean)])
def test_the_path_is_the_best_alignment(kernel, worth):
    sequences = short_sequences(20)
    for x, y in zip(sequences[:10], sequences[10:], strict=True):
        best = max(alignments(len(x), len(y)), key=lambda path: worth(x, y, path))
        np.testing.assert_array_equal(kernel.path(x, y), best)


def test_the_value_that_tslearn_documents():
    assert GlobalAlignment(2)([[1, 2, 2, 3]], [[1, 2, 3, 4]]).item() == pytest.approx(0.65629661, abs=1e-8)


@pytest.mark.slow
def test_long_sequences_do_not_overflow():
    t = np.linspace(0, 1, 450)
    K = GlobalAlignment(5)([t, t**2])
    assert K[0, 0] == 1 and 0 < K[0, 1] < 1


@pytest.mark.parametrize("sequences", [[], [[]], [[1, np.nan]], [np.ones((2, 2)), np.ones((2, 3))], 3])
def test_bad_sequences_are_refused(sequences):
    with pytest.raises(DataError):
        TimeAlignment()(sequences)


@cache
def vowels(split):
    frame = pd.read_csv(Path(__file__).parents[3] / "sample_data" / "japanese_vowels.csv")
    groups = frame[frame.split == split].groupby("sequence")
    return [steps.loc[:, "c1":].to_numpy() for _, steps in groups], groups.speaker.first().to_numpy()


@pytest.mark.slow
@pytest.mark.parametrize(
    "model", [SVM(C=10, kernel=GlobalAlignment()), SVM(kernel=TimeAlignment())], ids=repr
)
def test_recognises_the_speakers_of_japanese_vowels(model):
    sequences, speakers = vowels("test")
    assert len(sequences) == 370
    assert (model.fit(*vowels("train")).predict(sequences) == speakers).mean() >= 0.96
