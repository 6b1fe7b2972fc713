"""Least squares, with as much care as the conditioning needs."""

import numpy as np

from pyport.regression.centred import Centred
from pyport.regression.extended import residual_products
from pyport.regression.inputs import Array

EPS = np.finfo(float).eps
# Condition numbers of the scaled Gram matrix. Below the first, one refinement in doubles leaves about
# 12 digits. Below the second, a further one shows whether it has.
WELL_CONDITIONED, WORTH_TRYING = 1e4, 1e9
SMALL = 100_000  # values of X; the careful way costs little on so few
SETTLED = 1e-11
MOST_REFINEMENTS = 4


def solve(table: Centred, gram: Array, names: list[str]) -> tuple[Array, float]:
    """Return theta and the sum of the squared residuals."""
    scaled, scales = _scaled(gram)
    condition = condition_number(gram)
    if condition < (WORTH_TRYING if table.X.size > SMALL else WELL_CONDITIONED):
        inverse = np.linalg.inv(scaled) / scales
        theta = inverse @ gram[:-1, -1]
        for refinement in range(2):
            products = table.residuals(theta)
            correction = inverse @ products[:-1]
            before, after = table.uncentre(theta), table.uncentre(theta := theta + correction)
            if condition < WELL_CONDITIONED or (refinement and _is_settled(after - before, after)):
                return after, max(0.0, products[-1] - correction @ products[:-1])
    return _by_qr(table, names)


def condition_number(gram: Array) -> float:
    """Return that of the features' Gram matrix, with each column scaled to length 1."""
    eigenvalues = np.linalg.eigvalsh(_scaled(gram)[0])
    return eigenvalues[-1] / eigenvalues[0] if eigenvalues[0] > 0 else np.inf


def _scaled(gram: Array) -> tuple[Array, Array]:
    norms = np.sqrt(gram.diagonal()[:-1])
    scales = norms[:, None] * norms
    return gram[:-1, :-1] / scales, scales


def _is_settled(correction: Array, theta: Array) -> bool:
    return bool((np.abs(correction) <= SETTLED * np.abs(theta)).all())


def triangle(table: Centred, names: list[str]) -> Array:
    """Return R of the QR factorisation, y's column included. Refuse a column that others determine."""
    R = np.zeros((table.size + 1, table.size + 1))
    for block in table.blocks():
        R = np.asarray(np.linalg.qr(np.vstack([R, block]), mode="r"))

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
        if _is_settled(correction, theta):
            break
    return theta, max(0.0, squares - float(half @ half))
