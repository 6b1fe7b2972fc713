"""Least squares, with as much care as the conditioning needs."""

import numpy as np

from pyport.regression.centred import Centred
from pyport.regression.extended import residual_products
from pyport.regression.inputs import Array

EPS = np.finfo(float).eps
WELL_CONDITIONED = 1e4  # of the scaled Gram matrix; below it, refining in doubles leaves about 12 digits
MOST_REFINEMENTS = 4


def solve(table: Centred, gram: Array, names: list[str]) -> tuple[Array, float]:
    """Return theta and the sum of the squared residuals."""
    inverse = well_conditioned_inverse(gram)
    if inverse is None:
        return _by_qr(table, names)
    theta = inverse @ gram[:-1, -1]
    products = table.residuals(theta)
    correction = inverse @ products[:-1]
    return table.uncentre(theta + correction), max(0.0, products[-1] - correction @ products[:-1])


def well_conditioned_inverse(gram: Array) -> Array | None:
    """Return the inverse of the features' Gram matrix, unless too many digits would be lost."""
    norms = np.sqrt(gram.diagonal()[:-1])
    scales = np.outer(norms, norms)
    scaled = gram[:-1, :-1] / scales
    eigenvalues = np.linalg.eigvalsh(scaled)
    return np.linalg.inv(scaled) / scales if eigenvalues[-1] < WELL_CONDITIONED * eigenvalues[0] else None  # type: ignore[no-any-return]


def triangle(table: Centred, names: list[str]) -> Array:
    """Return R of the QR factorisation, y's column included. Refuse a column that others determine."""
    R = np.zeros((table.size + 1, table.size + 1))
    for block in table.blocks():
        R = np.linalg.qr(np.vstack([R, block]), mode="r")

    # Each value has a rounding error in proportion to its own size, before it was shifted.
    sizes = np.hypot(np.linalg.norm(R, axis=0), np.r_[[0] * table.ones, table.shift] * np.sqrt(len(table.y)))
    labels = ["the intercept"] * table.ones + [f"column {name}" for name in names]
    inverse = np.zeros_like(R)
    for k in range(table.size):
        weights = inverse[:k, :k] @ R[:k, k]
        shares = np.abs(weights) * sizes[:k]
        if abs(R[k, k]) <= 16 * EPS * (sizes[k] + np.linalg.norm(shares)):
            others = [
                label for label, share in zip(labels, shares, strict=False) if share > 1e-8 * shares.max()
            ]
            others = [label for label in others if label != "the intercept"] or ["the intercept"]
            raise ValueError(
                f"{labels[k]} is collinear with {', '.join(others)}, so their coefficients are not "
                "determined; remove one of these columns"
            )
        inverse[: k + 1, k] = np.append(-weights, 1) / R[k, k]
    return R


def _by_qr(table: Centred, names: list[str]) -> tuple[Array, float]:
    """Solve by QR, and correct that with residuals in extended precision, on the data as it was given."""
    R, shift, ones = triangle(table, names), table.shift[:-1], table.ones
    factor = R[:-1, :-1]
    theta = table.uncentre(np.linalg.solve(factor, R[:-1, -1]))
    for _ in range(MOST_REFINEMENTS):
        products, squares = residual_products(table.X, table.y, theta, bool(ones))
        products[ones:] -= shift * products[0]
        # R' is solved flipped, as an upper triangle, which pivoting leaves in its order.
        half = np.linalg.solve(factor.T[::-1, ::-1], products[::-1])[::-1]
        correction = np.linalg.solve(factor, half)
        correction[:ones] -= shift @ correction[ones:]
        theta = theta + correction
        if (np.abs(correction) <= 1e-11 * np.abs(theta)).all():
            break
    return theta, max(0.0, squares - half @ half)
