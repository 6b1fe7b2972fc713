import tracemalloc

import mpmath
import numpy as np
import pandas as pd
import pytest

from pyport import ConvergenceError, computecost, fit, gradientdescent

METHODS = ["direct", "descent"]


@pytest.fixture
def housing(root):
    data = np.loadtxt(root / "data/housing.txt", delimiter=",")
    return data[:, :2], data[:, 2]


def exact_solution(X, y):
    with mpmath.workdps(400):
        A = mpmath.matrix(np.c_[np.ones(len(y)), X].tolist())
        return np.array(mpmath.lu_solve(A.T * A, A.T * mpmath.matrix(y.tolist())).tolist(), float).ravel()


@pytest.mark.parametrize("method", METHODS)
def test_housing_against_octave(parity, housing, method):
    def solve(x, y):
        return fit(x[:, 1:], y, method=method).theta

    X, y = housing
    theta = parity(solve, np.c_[np.ones(47), X], y, name="mldivide")
    assert [float(f"{value:.12g}") for value in theta] == [89597.9095428, 139.210674018, -8738.01911233]


def test_the_history_is_that_of_octaves_descent_on_scaled_features(parity, housing):
    X, y = housing
    model = fit(X, y, method="descent", alpha=0.1)
    x = np.c_[np.ones(47), (X - X.mean(axis=0)) / X.std(axis=0)]
    assert (len(model.history), model.history[-1], model.alpha) == (model.steps + 1, model.cost, 0.1)
    for steps in (0, 1, 30):
        theta = parity(gradientdescent, x, y, np.zeros(3), 0.1, steps, name="gradientdescentmulti")
        assert model.history[steps] == pytest.approx(computecost(x, y, theta), rel=1e-12)


@pytest.mark.parametrize(
    "kind", ["plain", "timestamps", "powers", "powers and noise", "scaled", "nearly collinear"]
)
def test_eleven_digits_in_every_coefficient(kind):
    rng = np.random.default_rng(3)
    t, noise = np.linspace(1, 9, 60), rng.normal(size=(60, 3))
    X = {
        "plain": noise,
        "timestamps": 1.7e9 + noise * 100,
        "powers": t[:, None] ** np.arange(1, 10),
        "powers and noise": t[:, None] ** np.arange(1, 6),
        "scaled": noise * [1e-60, 1, 1e60],
        "nearly collinear": np.c_[t, t + 1e-9 * noise[:, 0]],
    }[kind]
    y = (X / np.abs(X).max(axis=0)).sum(axis=1) + rng.normal(size=60) * (1e4 if "noise" in kind else 0.01)
    np.testing.assert_allclose(fit(X, y).theta, exact_solution(X, y), rtol=1e-11)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("intercept", [True, False])
def test_cost_r2_and_predictions_across_blocks(method, intercept):
    rng = np.random.default_rng(0)
    X = rng.normal(1, 2, (40000, 3))
    y = X @ [1, 2, 3] + rng.normal(4, 1, 40000)
    model = fit(X, y, method=method, intercept=intercept)
    A = np.c_[np.ones(40000), X] if intercept else X
    np.testing.assert_allclose(model.theta, np.linalg.lstsq(A, y)[0], rtol=1e-11)
    squares = np.sum((y - model.predict(X)) ** 2)
    assert model.cost == pytest.approx(squares / 80000, rel=1e-12)
    assert model.r2 == pytest.approx(1 - squares / np.sum((y - intercept * y.mean()) ** 2), rel=1e-12)


@pytest.mark.parametrize("method", METHODS)
def test_a_near_perfect_fit_keeps_its_cost(method):
    x = np.arange(8.0)
    model = fit(x, 1000 * x + 2.0**-20 * np.array([1, -1, -1, 1, 1, -1, -1, 1]), method=method)
    assert model.cost == pytest.approx(2.0**-41, rel=1e-5, abs=0)


@pytest.mark.parametrize("method", METHODS)
def test_a_constant_target(method):
    model = fit([1, 2, 4], [0.1, 0.1, 0.1], method=method)
    np.testing.assert_allclose(model.theta, [0.1, 0], atol=1e-14)
    assert np.isnan(model.r2)


def test_a_data_frame_is_predicted_by_name(housing):
    frame = pd.DataFrame(housing[0], columns=["area", "rooms"])
    model = fit(frame, housing[1])
    assert model.predict(frame[["rooms", "area"]])[0] == model.predict([2104, 3])[0]
    assert model.predict(pd.Series({"rooms": 3, "area": 2104})) == model.predict([2104, 3])
    with pytest.raises(ValueError, match="features are"):
        model.predict(frame.rename(columns={"area": "age"}))
    with pytest.raises(ValueError, match="needs 2 values"):
        model.predict([1, 2, 3])


a, b = np.array([0.1, 0.7, 0.4, 1.9, 1.3]), np.array([3.0, 1, 4, 1, 5])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("X", "message"),
    [
        ({"a": a, "k": 0.1}, "column k is constant"),
        ({"a": a, "b": b, "f": 1.8 * a + 32}, "column f is collinear with column a,"),
        ({"a": a + 1e6, "b": b, "c": a + 1e6 - b}, "column c is collinear with column a, column b"),
        ({"a": a, "b": [1, 2, np.nan, 4, 5]}, "row 3 .* nan in column b"),
        ({"a": [1, 2, 3, np.inf, 5]}, "row 4 .* inf in column a"),
        ({"a": a * 1e200}, "column a is outside"),
        ({"a": a, "town": list("vwxyz")}, "text.*'town'"),
        ({str(k): a**k for k in range(1, 6)}, "too few rows"),
    ],
)
def test_unfit_data_is_named(X, message, method):
    with pytest.raises((ValueError, TypeError), match=message):
        fit(pd.DataFrame(X), b + a**2, method=method)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alpha": 1.3}, r"largest stable.* 1\.282"),
        ({"alpha": 1e-12}, "Try alpha"),
        ({"max_steps": 20}, "20 steps"),
    ],
)
def test_an_unfinished_descent_is_no_answer(housing, options, message):
    with pytest.raises(ConvergenceError, match=message):
        fit(*housing, method="descent", **options)


def test_extra_memory_is_well_under_a_copy():
    X = np.random.default_rng(0).normal(size=(300_000, 5))
    tracemalloc.start()
    fit(X[:, :4], X[:, 4])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 5


@pytest.mark.parametrize("gap", [1e-2, 1e-3, 1e-4, 1e-7])
def test_large_ill_conditioned_data_keeps_its_digits(gap):
    """Repeating the rows makes the data large, and leaves the solution as it was."""
    t, noise, error = np.random.default_rng(1).normal(size=(3, 60))
    X, y = np.c_[t, t + gap * noise], 1 + t + error
    np.testing.assert_allclose(
        fit(np.tile(X, (1000, 1)), np.tile(y, 1000)).theta, exact_solution(X, y), rtol=3e-11
    )
