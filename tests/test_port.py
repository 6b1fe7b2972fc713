"""The four ports against the four .m files, in live Octave."""

import warnings

import numpy as np
import pytest

from pyport import DivergenceWarning, computecost, gradientdescent, plotdata


def random_problem(seed, columns=2):
    rng = np.random.default_rng(seed)
    rows = int(rng.choice([1, 2, 3, 7, 8, 9, 97, 130, 1000]))
    x = rng.normal(size=(rows, columns)) * 10.0 ** rng.integers(-2, 3)
    if seed % 4:
        x[:, 0] = 1
    Alpha = rng.uniform(0.05, 1.9) * rows / np.linalg.norm(x, 2) ** 2
    return x, rng.normal(size=rows) * 10, rng.normal(size=columns), Alpha, int(rng.integers(0, 60))


@pytest.mark.parametrize(("Theta", "cost"), [([0, 0], 32.07), ([-1, 2], 54.24)])
def test_cost(parity, identical, trucks, Theta, cost):
    assert round(parity(computecost, *trucks, Theta, **identical), 2) == cost


def test_theta(parity, identical, trucks):
    Theta = parity(gradientdescent, *trucks, np.zeros(2), 0.01, 1500, **identical)
    assert Theta.tolist() == [-3.6302914394043602, 1.166362350335582]


def test_cost_and_theta_through_plain_oct2py(python, root, identical):
    """The same proof with none of our own machinery between the two sides."""
    program = """
import sys, numpy as np, pyport
from oct2py import octave
octave.addpath(sys.argv[1] + "/octave_ref")
data = np.loadtxt(sys.argv[1] + "/data/data_.txt", delimiter=",")
x, Y, start = np.c_[np.ones(97), data[:, 0]], data[:, 1:], np.zeros((2, 1))
for name, rest in ("computecost", ()), ("gradientdescent", (0.01, 1500)):
    ours, theirs = getattr(pyport, name)(x, Y, start, *rest), octave.feval(name, x, Y, start, *rest)
    np.testing.assert_allclose(ours, theirs, rtol=float(sys.argv[2]))
"""
    done = python("-c", program, root, identical.get("rtol", 0))
    assert done.returncode == 0, done.stderr


def test_figure(parity, trucks):
    x, Y = trucks
    axes = parity(plotdata, x[:, 1], Y, exact=True, styles=True)
    (line,) = axes.lines
    assert (line.get_marker(), line.get_markersize(), line.get_color()) == ("x", 10, "r")


def test_driver(parity, identical, root):
    """Its output byte for byte, its variables, and its figure."""
    variables = ["data", "x", "Y", "n", "Theta", "noi", "Alpha", "j", "predict1", "predict2"]
    script = root / "pyport/RunLinearRegression.py"
    run = parity.script("RunLinearRegression", script, variables=variables, styles=True, **identical)
    assert run.printed.encode() == (root / "tests/expected_output.txt").read_bytes()

    assert run.figures[0].legend == ["Training data", "Linear regression"]


def test_random_problems(parity, identical):
    problems = [random_problem(seed) for seed in range(200)]  # a failure's index is its seed
    parity.each(gradientdescent, problems, **identical)
    parity.each(computecost, [problem[:3] for problem in problems], **identical)


@pytest.mark.parametrize("rows", [16384, 16385, 50001])
def test_sums_keep_their_order_across_blocks(parity, identical, rows):
    rng = np.random.default_rng(rows)
    x, Y = rng.normal(size=(rows, 2)), rng.normal(size=rows)
    x[:20000, 0] = 1
    parity(gradientdescent, x, Y, [1, 2], 0.1, 4, **identical)
    parity(computecost, np.asfortranarray(x), Y, [1, 2], **identical)


def test_divergence_to_inf_and_nan(parity, identical, trucks):
    cases = [(*trucks, [0, 0], 1.0, noi) for noi in (*range(155, 168), 1500)]
    with pytest.warns(DivergenceWarning):
        results = np.array(parity.each(gradientdescent, cases, expect_nan=True, **identical))
    assert np.isfinite(results[0]).all()
    assert np.isinf(results).any()
    assert np.isnan(results[-1]).all()


def test_nan_and_inf_in_the_data(parity, identical):
    cases = [([[1, 2], [1, bad]], [1, 2], [0, 1]) for bad in (np.nan, np.inf, 1e200)]
    parity.each(computecost, cases, expect_nan=True, **identical)
    with warnings.catch_warnings(action="ignore", category=DivergenceWarning):
        parity.each(gradientdescent, [(*case, 0.1, 3) for case in cases], expect_nan=True, **identical)


@pytest.mark.parametrize("columns", [1, 3, 4, 40])
def test_any_number_of_columns(parity, columns):
    # Beyond two columns Octave's own bits depend on its BLAS.
    problems = [random_problem(seed, columns) for seed in range(20)]
    parity.each(gradientdescent, problems, name="gradientdescentmulti")
    parity.each(computecost, [problem[:3] for problem in problems])
