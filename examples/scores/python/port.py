"""A port with one mistake, for `pyport check` to find."""

import numpy as np


def standardise(X):
    sigma = np.std(X, axis=0)
    return (X - X.mean(axis=0)) / sigma


def best_student(marks):
    return standardise(marks).sum(axis=1).argmax() + 1
