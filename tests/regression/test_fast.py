import re
import tracemalloc
import warnings

import mpmath
import numpy as np
import pytest

from pyport import DivergenceWarning, gradientdescent


def high_precision(x, Y, Theta, Alpha, noi):
    with mpmath.workdps(60):
        x, Y, Theta = (mpmath.matrix(a.tolist()) for a in (x, Y, Theta))
        gram, moment, rate = x.T * x, x.T * Y, mpmath.mpf(Alpha) / x.rows
        for _ in range(noi):
            Theta -= rate * (gram * Theta - moment)
        return np.array(Theta.tolist(), float).ravel()


def problem(kind, seed):
    rng = np.random.default_rng(seed)
    x = np.column_stack([np.ones(40), rng.normal(size=(40, 2))])
    if kind == "badly scaled":
        x *= [1, 1e6, 1e-6]
    if kind == "collinear":
        x[:, 2] = 3 * x[:, 1] + 1
    limit = 2 * 40 / np.linalg.norm(x, 2) ** 2
    return (
        x,
        x @ rng.normal(size=3) + rng.normal(size=40),
        rng.normal(size=3),
        limit * (1.1 if kind == "diverging" else 0.6),
    )


@pytest.mark.filterwarnings("ignore::pyport.DivergenceWarning")
@pytest.mark.parametrize("kind", ["ordinary", "badly scaled", "collinear", "diverging"])
@pytest.mark.parametrize(("seed", "noi"), [(0, 1), (1, 37), (2, 512), (3, 1500)])
def test_against_sixty_digits(kind, seed, noi):
    expected = high_precision(*problem(kind, seed), noi)
    error = gradientdescent(*problem(kind, seed), noi, method="fast") - expected
    assert np.abs(error).max() <= 1e-12 * np.abs(expected).max()


@pytest.mark.parametrize(("rows", "columns", "noi"), [(5, 400, 3), (5, 400, 300), (70000, 3, 40)])
def test_wide_and_tall(rows, columns, noi):
    rng = np.random.default_rng(0)
    args = rng.normal(size=(rows, columns)), rng.normal(size=rows), np.zeros(columns), 1e-3, noi
    exact = gradientdescent(*args, method="exact")
    assert np.abs(gradientdescent(*args, method="fast") - exact).max() <= 1e-12 * np.abs(exact).max()


@pytest.mark.parametrize("noi", [*range(155, 168), 10**9])
def test_overflow_comes_at_the_same_step_as_in_the_loop(trucks, noi):
    with pytest.warns(DivergenceWarning):
        fast, exact = (gradientdescent(*trucks, [0, 0], 1.0, noi, method=m) for m in ("fast", "exact"))
    np.testing.assert_allclose(fast, exact, rtol=1e-12)


def test_auto_changes_method_at_the_documented_size(monkeypatch):
    rng = np.random.default_rng(0)
    args = rng.normal(size=(10000, 2)), rng.normal(size=10000), [0, 0], 0.001
    for noi, chosen, other in (1000, "exact", "fast"), (1001, "fast", "exact"):
        auto = gradientdescent(*args, noi).tolist()
        assert auto == gradientdescent(*args, noi, method=chosen).tolist()
        assert auto != gradientdescent(*args, noi, method=other).tolist()


def test_the_default_does_not_copy_large_data():
    x, Y = np.ones((500_000, 2)), np.ones(500_000)
    tracemalloc.start()
    gradientdescent(x, Y, [0, 0], 0.01, 1500)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < Y.nbytes / 4


@pytest.mark.parametrize("method", ["exact", "fast"])
@pytest.mark.parametrize(("shape", "noi"), [((97, 2), 1500), ((30, 300), 3)])
def test_one_warning_names_a_rate_that_is_stable_and_nearly_the_largest(method, shape, noi):
    rng = np.random.default_rng(1)
    args = rng.normal(size=shape), rng.normal(size=shape[0]), np.zeros(shape[1])
    with warnings.catch_warnings(record=True, action="always") as caught:
        gradientdescent(*args, 50, noi, method=method)
    (warning,) = caught
    assert warning.filename == __file__
    named = float(re.findall(r"Alpha = ([\d.e-]+)", str(warning.message))[-1])
    assert 0.999 < named / (2 * shape[0] / np.linalg.norm(args[0], 2) ** 2) < 1
    gradientdescent(*args, named, noi, method=method)  # any warning is an error in this suite
