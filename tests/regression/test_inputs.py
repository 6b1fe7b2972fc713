from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from pyport import computecost, gradientdescent, plotdata

x, Y = [[1, 2], [1, 3], [1, 5]], [3, 5, 8]
FORMS = [list, tuple, np.array, pd.Series, pd.DataFrame, lambda v: np.c_[v], lambda v: np.c_[v].T]


@pytest.mark.parametrize("method", ["exact", "fast"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_numbers(form, method):
    clean = gradientdescent(np.array(x, float), np.array(Y, float), np.ones(2), 0.01, 200, method=method)
    Theta = gradientdescent(pd.DataFrame(x), form(Y), form([1, 1]), np.float64(0.01), 200.0, method=method)
    assert Theta.shape == np.shape(form([1, 1]))
    assert Theta.ravel().tolist() == clean.tolist()
    assert computecost(np.array(x, np.uint8), form(Y), form([1, 1])) == (1 / 6) * 5


def test_nullable_and_decimal_numbers():
    assert computecost(pd.DataFrame(x, dtype="Int64"), [Decimal(v) for v in Y], [1, 1]) == (1 / 6) * 5


@pytest.mark.parametrize("method", ["exact", "fast"])
@pytest.mark.parametrize("noi", [0, 1, 500])
def test_arguments_are_neither_changed_nor_returned(method, noi):
    arrays = [np.array(x, float), np.array(Y, float), np.ones(2)]
    for array in arrays:
        array.flags.writeable = False
    assert not np.shares_memory(gradientdescent(*arrays, 0.01, noi, method=method), arrays[2])


@pytest.mark.parametrize(
    ("args", "error", "message"),
    [
        (([2, 3, 5], Y, [0, 0], 0.1, 1), ValueError, r"shape \(3,\).*column of ones"),
        (([[2], [3], [5]], Y, [0, 0], 0.1, 1), ValueError, "column of ones"),
        ((np.transpose(x), Y, [0, 0], 0.1, 1), ValueError, "transposed"),
        ((x, [1], [0, 0], 0.1, 1), ValueError, r"\(3, 2\), Y has 1 values"),
        ((x, x, [0, 0], 0.1, 1), ValueError, r"Y must be a vector.*\(3, 2\)"),
        ((np.empty((0, 2)), [], [0, 0], 0.1, 1), ValueError, "no rows"),
        (([[1, 2], [1]], Y, [0, 0], 0.1, 1), ValueError, "equally long"),
        ((x, [1j, 2, 3], [0, 0], 0.1, 1), TypeError, "complex"),
        ((x, ["1", "2", "3"], [0, 0], 0.1, 1), TypeError, "text"),
        ((x, [1, None, 3], [0, 0], 0.1, 1), TypeError, r"None at \[1\]"),
        ((x, np.ma.array(Y, mask=[0, 1, 0]), [0, 0], 0.1, 1), ValueError, "masked"),
        ((x, Y, [0, 0], [0.1, 0.2], 1), ValueError, "Alpha must be one number"),
        *[((x, Y, [0, 0], 0.1, noi), ValueError, f"noi.*{noi}") for noi in (-1, 1.5, np.nan, np.inf)],
    ],
)
def test_bad_input_shows_what_was_found(args, error, message):
    with pytest.raises(error, match=message):
        gradientdescent(*args)


def test_unknown_method():
    with pytest.raises(ValueError, match="'quick'"):
        gradientdescent(x, Y, [0, 0], 0.1, 1, method="quick")


def test_plotdata_needs_equal_lengths():
    with pytest.raises(ValueError, match="x has 2 values and Y has 3"):
        plotdata([1, 2], Y)
